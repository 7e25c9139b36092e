package dxf_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/internal/formattest"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

const header = "SECTION 2=HEADER 9=$ACADVER 1=AC1015 9=$HANDSEED 5=200 9=$INSUNITS 70=4 ENDSEC "

func plainText(groups string) string { return strings.ReplaceAll(asText(groups), "\r", "") }

func TestUntouchedDrawingComesBack(t *testing.T) {
	groups := header + file(blocks, "TEXT 5=A 1=hello INSERT 5=B 2=Pair ATTRIB 2=TAG 1=V1 SEQEND LINE 5=C 62=-3 11=0.5 POINT 67=1")
	for _, content := range []string{asText(groups), asBinary(groups, false)} {
		m := formattest.Read(t, "-", content, format.ReadOptions{})
		if written, losses := formattest.Write(t, "a.dxf", m); written != plainText(groups) || losses != nil || m.Unit != model.Millimetre {
			t.Errorf("got %s, losses %q, unit %v", written, losses, m.Unit)
		}
		if tag := m.Columns()[0]; tag.Name != "TAG" || tag.At(m.Record(0)) != model.Text("V1") {
			t.Errorf("the first attribute is %s", tag.Name)
		}
	}
}

func TestASplitEntityKeepsItsStyle(t *testing.T) {
	m := read(t, header+file("", "TEXT 5=A 1=hello LINE 5=2FF 8=walls 62=3 11=4 1001=APP 1000=note"))
	var b model.Builder
	err := b.Rewrite(m, func(line int) error {
		if err := b.Copy(m, line, 0, 0.25); err != nil {
			return err
		}
		return b.Copy(m, line, 0.5, 1)
	}, nil)
	if err != nil {
		t.Fatal(err)
	}
	written, _ := formattest.Write(t, "a.dxf", b.Model())
	formattest.Expect(t, formattest.Read(t, "-", written, format.ReadOptions{}), "LINE/walls: 0 0 0, 1 0 0 @2FF", "LINE/walls: 2 0 0, 4 0 0 @300")
	for groups, want := range map[string]int{"1=hello": 1, "62=3": 2, "1001=APP 1000=note": 2, "5=200": 0} {
		if got := strings.Count(written, plainText(groups)); got != want {
			t.Errorf("%s occurs %d times, want %d", groups, got, want)
		}
	}
}

func TestCurvesAreSavedAsCurves(t *testing.T) {
	for _, entity := range []string{
		"CIRCLE 10=1 40=2", "ARC 10=5 40=1 50=-90 51=45 230=-1", "ARC 10=5 30=2 40=1 50=10 51=300 210=1 220=2 230=3",
		"ELLIPSE 11=1 21=2 40=0.5 41=1 42=4", "INSERT 2=Ring 41=-2 42=1 50=30", "SPLINE 11=0 11=1 21=1 11=2 31=1",
		"LWPOLYLINE 70=1 38=2 10=1 20=1 10=0 42=-2.4 10=5 42=0.3 210=1 230=-1", "POLYLINE 70=8 VERTEX VERTEX 10=1 30=2 VERTEX 20=1 SEQEND",
	} {
		// In another unit, the file's own text no longer holds.
		m, err := read(t, header+file(blocks, entity)).InUnit(model.Micrometre)
		if err != nil {
			t.Fatal(err)
		}
		written, _ := formattest.Write(t, "a.dxf", m)
		again := formattest.Read(t, "-", written, format.ReadOptions{})
		got, want := model.Summarize(again), model.Summarize(m)
		off := got.Min.Sub(want.Min).Len() + got.Max.Sub(want.Max).Len() + again.Vertices[0].Sub(m.Vertices[0]).Len()
		if again.Curves() != m.Curves() || got.Lines != 1 || again.Unit != m.Unit || off > 1e-6 || math.Abs(got.Length/want.Length-1) > 1e-6 {
			t.Errorf("%s gives %d curves and %+v, want %d and %+v", entity, again.Curves(), got, m.Curves(), want)
		}
	}
}

func TestShortArcAcrossZero(t *testing.T) {
	for angles, want := range map[string]float64{"50=359.9997 51=0.0003": 10.472, "50=360 51=0": 2e6 * math.Pi} {
		if got := model.Summarize(read(t, file("", "ARC 40=1000000 "+angles))).Length; math.Abs(got/want-1) > 1e-4 {
			t.Errorf("%s gives the length %v, want %v", angles, got, want)
		}
	}
}

func TestLayersIgnoreCase(t *testing.T) {
	m := read(t, "SECTION 2=TABLES TABLE 2=LAYER LAYER 2=Walls ENDTAB ENDSEC "+file("", "POINT 5=A 8=WALLS POINT 5=B 8=walls"))
	formattest.Expect(t, m, "POINT/Walls: 0 0 0 @A", "POINT/Walls: 0 0 0 @B")
}

func TestClips(t *testing.T) {
	matrix := func(x float64) string {
		return fmt.Sprintf(" 40=1 40=0 40=0 40=%v 40=0 40=1 40=0 40=0 40=0 40=0 40=1 40=0", x)
	}
	const run = "BLOCK 2=Run LINE 11=100 ENDBLK BLOCK 2=Outer INSERT 360=D 2=Run ENDBLK"
	for _, c := range []struct {
		insert, filter string
		start          geom.Vec3
		length         float64
	}{
		{"360=D 2=Run", "10=10 20=-5 10=30 20=5" + matrix(0), geom.Vec3{X: 10}, 20},
		{"360=D 2=Run", "10=10 20=-5 10=30 20=5 71=0" + matrix(0), geom.Vec3{}, 100},
		{"360=D 2=Run 41=2 50=90", "10=10 20=-5 10=30 20=5" + matrix(-5), geom.Vec3{Y: 10}, 40},
		{"2=Outer 20=7", "10=10 20=1 10=20 20=-1 10=30 20=1 10=40 20=-1 10=50 20=1 10=30 20=9" + matrix(0), geom.Vec3{X: 15, Y: 7}, 20},
	} {
		objects := "SECTION 2=OBJECTS DICTIONARY 5=E 330=D SPATIAL_FILTER 330=E " + c.filter + matrix(0) + " ENDSEC EOF"
		m := read(t, strings.TrimSuffix(file(run, "INSERT "+c.insert), "EOF")+objects)
		if got := model.Summarize(m).Length; math.Abs(got-c.length)+m.Vertices[0].Sub(c.start).Len() > 1e-9 {
			t.Errorf("%+v gives the length %v, from %v", c, got, m.Vertices[0])
		}
	}
}

func FuzzWrite(f *testing.F) {
	formattest.FuzzWrite(f, "dxf", asText(header+sample), asBinary(sample, false))
}
