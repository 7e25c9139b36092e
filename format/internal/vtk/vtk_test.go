package vtk_test

import (
	"encoding/binary"
	"strings"
	"testing"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/internal/formattest"
)

const (
	points = "POINTS 4 float\n0 0 0 1 0 0\n1 1 0 0 1 0\n"
	old    = "# vtk DataFile Version 3.0\n\nASCII\nDATASET POLYDATA\n" + points
	modern = "# vtk DataFile Version 5.1\nMETADATA\nASCII\nDATASET POLYDATA\n" + points
	line   = "LINES 1 4\n3 0 1 2\n"

	// attributes has one of each kind before the arrays that matter.
	attributes = old + "METADATA\nCOMPONENT_NAMES\nx\n\nz\nINFORMATION 0\n\n" + line + `POINT_DATA 4
SCALARS heat float 2
LOOKUP_TABLE warm
nan 0 0 0 0 0 0 0
LOOKUP_TABLE warm 1
0 0 0 1
COLOR_SCALARS grey 1
0 0.5 1 1
TEXTURE_COORDINATES u 1 float
0 0 0 0
NORMALS n float
0 0 1 0 0 1 0 0 1 0 0 1
SCALARS Tube%20Radius double
LOOKUP_TABLE default
1 2 3 4
CELL_DATA 1
FIELD FieldData 4
NULL_ARRAY
any 1 1 variant
13 a%20b
Name 1 1 string
left%20arm
source 1 1 int
17
`
)

func packed(parts ...any) string {
	var file []byte
	for _, part := range parts {
		if text, ok := part.(string); ok {
			part = []byte(text)
		}
		file, _ = binary.Append(file, binary.BigEndian, part)
	}
	return string(file)
}

// The first coordinate of both starts with the byte of a line feed.
var (
	oldBinary = packed("# vtk DataFile Version 4.2\nt\nBINARY\nDATASET POLYDATA\nPOINTS 2 int\n", []int32{0x0a000000, 2, 3, 4, 5, 6},
		"\nLINES 1 3\n", []int32{2, 0, 1})
	modernBinary = packed("# vtk DataFile Version 5.1\nt\nBINARY\nDATASET POLYDATA\nFIELD f 1\nTIME 1 1 double\n", 1.5,
		"\nPOINTS 2 short\n", []int16{0x0a00, 2, 3, 4, 5, 6},
		"\nLINES 2 2\nOFFSETS vtktypeint64\n", []int64{0, 2}, "\nCONNECTIVITY vtktypeint32\n", []int32{1, 0},
		"\nCELL_DATA 1\nFIELD f 3\nflags 9 1 bit\n", []byte{1, 2}, "\nname 1 1 string\n\xc2ab\nlayer 1 1 string\n\x80\x01c\n")
)

var cases = []struct {
	name, file string
	want       []string
}{
	{"cells count from the vertices on", old + line + "VERTICES 1 3\n2 3 0\n", []string{"/: 0 1 0 @0", "/: 0 0 0 @0", "/: 0 0 0, 1 0 0 @1, 1 1 0 @1"}},
	{"edges are chained", old + "lines 2 6 2 0 1\n2 1 2\n", []string{"/: 0 0 0, 1 0 0 @0, 1 1 0 @1"}},
	{"offsets", modern + "LINES 3 5\nOFFSETS vtktypeint64\n0 3 5\nCONNECTIVITY vtktypeint64\n0 1 2 2 3\n", []string{"/: 0 0 0, 1 0 0 @0, 1 1 0 @0", "/: 1 1 0, 0 1 0 @1"}},
	{"strips", old + "TRIANGLE_STRIPS 1 5\n4 0 1 3 2\n", []string{"/ @0: [0 0 0, 1 0 0, 0 1 0] [0 1 0, 1 0 0, 1 1 0]"}},
	{"grid", strings.Replace(old, "POLYDATA", "UNSTRUCTURED_GRID", 1) + "CELLS 3 12\n4 0 1 2 3\n2 0 2\n3 0 1 2\nCELL_TYPES 3\n10 3 5\n", []string{
		"/: 0 0 0, 1 1 0 @1", "/ @2: [0 0 0, 1 0 0, 1 1 0]",
	}},
	{"a polyhedron has counts among its points", strings.Replace(old, "POLYDATA", "UNSTRUCTURED_GRID", 1) + "CELLS 2 21\n17 4 3 0 1 2 3 0 1 3 3 1 2 3 3 0 2 3\n2 0 2\nCELL_TYPES 2\n42 3\n", []string{"/: 0 0 0, 1 1 0 @1"}},
	{"arrays named like keywords", old + line + "CELL_DATA 1\nFIELD f 4\nMetadata 1 1 int\n1\nnull_array 1 1 int\n2\nPOINTS 1 1 int\n3\nsource 1 1 int\n9\n", []string{"/: 0 0 0, 1 0 0 @9, 1 1 0 @9"}},
	{"cloud", old, []string{"/: 0 0 0 @0", "/: 1 0 0 @1", "/: 1 1 0 @2", "/: 0 1 0 @3"}},
	{"an empty array", old + "CELL_DATA 0\nFIELD f 1\nsource 1 0 int\n", []string{"/: 0 0 0 @0", "/: 1 0 0 @1", "/: 1 1 0 @2", "/: 0 1 0 @3"}},
	{"a late array", old + "VERTICES 1 2 1 0\nCELL_DATA 1\n" + line + "FIELD f 1\nname 1 1 int\n7\n", []string{"/: 0 0 0 @0", "/: 0 0 0, 1 0 0 @1, 1 1 0 @1"}},
	{"attributes", attributes, []string{"left arm/: 0 0 0 r1, 1 0 0 r2 @17, 1 1 0 r3 @17"}},
	{"old binary", oldBinary, []string{"/: 1.6777216e+08 2 3, 4 5 6 @0"}},
	{"modern binary", modernBinary, []string{"ab/c: 4 5 6, 2560 2 3 @0"}},
}

func TestRead(t *testing.T) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			formattest.Expect(t, formattest.Read(t, "-", c.file, format.ReadOptions{TubeField: "tube radius"}), c.want...)
		})
	}
}

func TestRefusals(t *testing.T) {
	for file, want := range map[string]string{
		old + "LINES 1 3\n2 0 4\n":                               "line 9: in LINES, 4 is not a whole number from 0 to 3",
		old + "LINES 2000000000 3\n2 0 1\n":                      "line 9: the file ends inside LINES",
		old + line + "2 0 1\n":                                   "line 10: \"2 0 1\" is not a section",
		old + line + "POINT_DATA 3\n":                            "line 10: POINT_DATA counts 3, and the file has 4",
		old + "CELLS 1 2\n1 0\n":                                 "1 CELLS and 0 CELL_TYPES",
		modern + "LINES 3 2\nOFFSETS int\n0 2 1\n":               "line 10: OFFSETS must rise",
		strings.Replace(old, "1 1 0", "1 nan 0", 1):              "line 7: in POINTS, \"nan\" is not a finite",
		strings.Replace(old, "POLYDATA", "STRUCTURED_POINTS", 1): "line 4: \"DATASET STRUCTURED_POINTS\" is not supported",
		old + "CELLS 1 3\n2 0 4\nCELL_TYPES 1\n3\n":              "cell 0: it uses point 4, and the file has 4",
		oldBinary[:len(oldBinary)-1]:                             "offset 112: the file ends inside LINES",
	} {
		formattest.Refuse(t, "a.vtk", file, format.ReadOptions{}, want)
	}
}

// A file that ends between two sections is a whole file.
func TestTruncated(t *testing.T) {
	formattest.Truncate(t, "a.vtk", old, len(old)-2)
	formattest.Truncate(t, "a.vtk", oldBinary, strings.Index(oldBinary, "\nLINES")-1)
	for n := len(old) + 1; n < len(old+line)-1; n++ {
		formattest.Refuse(t, "a.vtk", (old + line)[:n], format.ReadOptions{}, "line ")
	}
}

func FuzzRead(f *testing.F) {
	var seeds []string
	for _, c := range cases {
		seeds = append(seeds, c.file)
	}
	formattest.Fuzz(f, format.ReadOptions{Format: "vtk", TubeField: "tube radius"}, seeds...)
}
