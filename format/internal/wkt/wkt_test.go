package wkt_test

import (
	"math"
	"strings"
	"testing"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/internal/formattest"
	"github.com/graze/graze/format/model"
)

func read(t *testing.T, text string) *model.Model {
	t.Helper()
	return formattest.Read(t, "-", text, format.ReadOptions{})
}

func TestGeometries(t *testing.T) {
	for text, want := range map[string]string{
		"# note\npoint(1\u00a02)\n\nLineString (0 0 1,\n 1e1 -.5 2);":            "/: 1 2 0 @2\n/: 0 0 1, 10 -0.5 2 @4",
		"POINT Z (1 2 3) POINT M (1 2 3) POINTM(1 2 3) POINT ZM (1 2 3 NaN)":     "/: 1 2 3 @1\n/: 1 2 0 @1\n/: 1 2 0 @1\n/: 1 2 3 @1",
		`"SRID=25832;MULTIPOINT (1 2, (3 4), EMPTY)"`:                            "/: 1 2 0 @1\n/: 3 4 0 @1",
		"MULTILINESTRING M ((0 0 9, 1 1 9), EMPTY, (2 2 9, 3 3 9))":              "/: 0 0 0, 1 1 0 @1\n/: 2 2 0, 3 3 0 @1",
		"MULTIPOLYGON (((0 0, 4 0, 0 4, 0 0), (1 1, 2 1, 1 2)))":                 "/: 0 0 0, 4 0 0 @1, 0 4 0 @1, 0 0 0 @1\n/: 1 1 0, 2 1 0 @1, 1 2 0 @1, 1 1 0 @1",
		"GEOMETRYCOLLECTION (POINT EMPTY, GEOMETRYCOLLECTION (POINT (1 2 3 4)))": "/: 1 2 3 @1",
		"TIN Z (((0 0 0, 1 0 0, 0 1 5, 0 0 0)))":                                 "/ @1: [0 0 0, 1 0 0, 0 1 5]",
		"COMPOUNDCURVE ((0 0, 1 0), CIRCULARSTRING (1 0, 2 0, 3 0), (3 0, 3 1))": "/: 0 0 0, 1 0 0 @1, 2 0 0 @1, 3 0 0 @1, 3 1 0 @1",
	} {
		formattest.Expect(t, read(t, text), want)
	}
}

func TestArcs(t *testing.T) {
	for text, want := range map[string]struct{ length, low, high float64 }{
		"CIRCULARSTRING (0 0, 1 1, 2 0)":                                          {math.Pi, 0, 1},
		"CIRCULARSTRING (0 0, 1 -1, 1 1)":                                         {1.5 * math.Pi, -1, 1},
		"CIRCULARSTRING (0 0, 2 0, 0 0)":                                          {2 * math.Pi, -1, 1},
		"CIRCULARSTRING Z (0 0 1, 1 1 2, 2 0 3)":                                  {math.Hypot(math.Pi, 2), 0, 1},
		"CURVEPOLYGON (COMPOUNDCURVE (CIRCULARSTRING (0 0,1 -1,2 0), (2 0,0 0)))": {math.Pi + 2, -1, 0},
	} {
		s := model.Summarize(read(t, text))
		if s.Lines != 1 || math.Abs(s.Length/want.length-1) > 1e-4 || math.Abs(s.Min.Y-want.low)+math.Abs(s.Max.Y-want.high) > 1e-12 {
			t.Errorf("%s gives %+v, want %v", text, s, want)
		}
	}
}

func TestNotes(t *testing.T) {
	if m := read(t, "POINT (1 2) POLYGON EMPTY"); m.HasZ || m.Skipped["empty geometries"] != 1 {
		t.Errorf("got HasZ %v, skipped %v", m.HasZ, m.Skipped)
	}
	if m := read(t, "SRID=4326;POINT (1 2 0)"); !m.HasZ || m.Frame != nil || len(m.Warnings) != 1 {
		t.Errorf("got HasZ %v, frame %v, warnings %q", m.HasZ, m.Frame, m.Warnings)
	}
	degrees := format.ReadOptions{Degrees: true}
	if m := formattest.Read(t, "-", "SRID=4326;POINT (1 2)", degrees); m.Frame == nil || len(m.Warnings) != 0 {
		t.Errorf("got frame %v, warnings %q", m.Frame, m.Warnings)
	}
	if m := formattest.Read(t, "-", "SRID=3857;POINT (1 2)", degrees); m.Frame != nil || len(m.Warnings) != 1 {
		t.Errorf("got frame %v, warnings %q", m.Frame, m.Warnings)
	}
}

func TestTitlesAreNotGeometries(t *testing.T) {
	for _, title := range []string{"Polygon", "Point (mm)"} {
		if m := formattest.Read(t, "a.csv", title+"\nx,y,z\n1,2,3\n", format.ReadOptions{}); m.Format == "wkt" {
			t.Errorf("%q is taken for WKT", title)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"POINT (1 2)\nSQUARE (1 2)":                   `line 2: found "SQUARE" where a geometry`,
		"LINESTRING (1,5 2,5)":                        `found "," where a number`,
		"LINESTRING (1 2 3 4 5 6)":                    `found "5" where ","`,
		"POINT (1 NaN)":                               "not a finite number",
		"POINT Z (1 2)":                               "has 2 numbers, not 3",
		"POINT (1 2, 3 4)":                            "a POINT has 2 positions",
		"CIRCULARSTRING (0 0, 1 1)":                   "it needs 3",
		"TRIANGLE ((0 0, 1 1))":                       "three corners",
		"SRID=x;POINT (1 2)":                          "the number of an SRID",
		strings.Repeat("GEOMETRYCOLLECTION (", 10000): "nested deeper",
	} {
		formattest.Refuse(t, "a.wkt", text, format.ReadOptions{}, want)
	}
}

const sample = "SRID=1;GEOMETRYCOLLECTION Z (MULTIPOINT (1 2 3, (4 5 6)),\nTIN (((0 0 0, 1 0 0, 0 1 0))), POINT EMPTY,\n" +
	"CURVEPOLYGON (COMPOUNDCURVE (CIRCULARSTRING (0 0 0, 1 1 0, 2 0 0), (2 0 0, 0 0 0))))"

func TestTruncation(t *testing.T) { formattest.Truncate(t, "a.wkt", sample, len(sample)-1) }

func FuzzRead(f *testing.F) {
	formattest.Fuzz(f, format.ReadOptions{Format: "wkt"}, sample, "POLYGON M ((0 0 1, 1 0 1, 0 1 1))")
}

func TestUntouchedGeometriesComeBack(t *testing.T) {
	const plain = `POINT M (1 2 3)
LINESTRING ZM (0 0 1 5, 1 1 2 NaN)
MULTIPOINT ((1 2), EMPTY)
MULTIPOLYGON (((0 0, 4 0, 0 4, 0 0), (1 1, 2 1, 1 2, 1 1)))
GEOMETRYCOLLECTION (POINT EMPTY, MULTILINESTRING ((0 0, 1 1)))
CIRCULARSTRING ZM (0 0 1 0, 0.2 0.6 2 5, 2 0 3 6, 3 0 3 7, 4 0 3 8)
CIRCULARSTRING (0 0, 2 0, 0 0)
CURVEPOLYGON (COMPOUNDCURVE (CIRCULARSTRING (0 0, 1 -1, 2 0), (2 0, 0 0)))
TIN Z (((0 0 0, 1 0 0, 0 1 5, 0 0 0)))
POLYGON EMPTY
`
	for text, options := range map[string]format.ReadOptions{
		plain: {}, "SRID=3857;POINT (1 2)\n": {}, "SRID=4326;CIRCULARSTRING (0 0, 1 1, 2 0)\n": {Degrees: true},
	} {
		var b model.Builder
		if err := b.Append(formattest.Read(t, "-", text, options)); err != nil {
			t.Fatal(err)
		}
		if written, losses := formattest.Write(t, "a.wkt", b.Model()); written != text || losses != nil {
			t.Errorf("got %s, losses %q", written, losses)
		}
	}
}

// The binary forms were made with GDAL.
func TestBinaryCells(t *testing.T) {
	for _, c := range [][2]string{
		{"POINT ZM (1 2 3 4)", "0000000bb93ff0000000000000400000000000000040080000000000004010000000000000"},
		{"POLYGON ((0 0, 4 0, 0 4, 0 0))", "0103000000010000000400000000000000000000000000000000000000000000000000104000000000000000000000000000000000000000000000104000000000000000000000000000000000"},
		{"GEOMETRYCOLLECTION (POINT EMPTY, COMPOUNDCURVE (CIRCULARSTRING (0 0, 1 1, 2 0)))", "0107000000020000000101000000000000000000f87f000000000000f87f01090000000100000001080000000300000000000000000000000000000000000000000000000000f03f000000000000f03f00000000000000400000000000000000"},
	} {
		m := formattest.Read(t, "a.csv", "name,geom\na,"+c[1]+"\n", format.ReadOptions{})
		if written, _ := formattest.Write(t, "a.wkt", m); written != c[0]+"\n" {
			t.Errorf("got %s, want %s", written, c[0])
		}
		formattest.Refuse(t, "a.csv", "name,geom\na,"+c[1][:len(c[1])-2]+"\n", format.ReadOptions{}, "ends before")
	}
}

func FuzzWrite(f *testing.F) {
	formattest.FuzzWrite(f, "wkt", sample, "MULTICURVE M ((0 0 1, 1 0 1), CIRCULARSTRING (0 0 1, 2 0 1, 0 0 1))")
}
