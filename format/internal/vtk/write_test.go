package vtk_test

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/internal/formattest"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

const (
	start = "# vtk DataFile Version 4.2\na network\nASCII\nDATASET POLYDATA\n"
	// network has every kind of array, a chain with an edge that runs backward, and a quad.
	network = start + `FIELD FieldData 2
TIME 1 1 double
1.5
by 1 1 string
a%20b
POINTS 4 float
0 0 0
1 0 0
1 1 0
0 0.1 0
VERTICES 1 3
2 3 0
LINES 2 6
2 1 2
2 1 0
POLYGONS 1 5
4 0 1 2 3
CELL_DATA 4
GLOBAL_IDS id vtkIdType
7
8
9
10
FIELD FieldData 1
neuron 1 4 vtktypeint64
720575940626407426
1
2
3
POINT_DATA 4
TEXTURE_COORDINATES uv 2 float
0 1
2 3
4 5
6 7
COLOR_SCALARS grey 1
0
0.2
0.4
1
`
	polylines = start + "POINTS 3 double\n0 0 0\n1 0 0\n2 0 0\nLINES 2 7\n3 0 1 2\n2 1 0\nCELL_DATA 2\nFIELD FieldData 1\nNAME 1 2 string\nNile\n\n" +
		"POINT_DATA 3\nSCALARS depth double\nLOOKUP_TABLE default\n1\n2\n4\n"
)

func TestArraysBecomeColumns(t *testing.T) {
	formattest.ExpectColumns(t, formattest.Read(t, "-", polylines, format.ReadOptions{}), `record NAME: "Nile" ""`, "vertex depth: 1.0 2.0 4.0 2.0 1.0")
	formattest.ExpectColumns(t, formattest.Read(t, "-", network, format.ReadOptions{}),
		"vertex uv[0]: 6.0 0.0 0.0 2.0 4.0", "vertex uv[1]: 7.0 1.0 1.0 3.0 5.0", "vertex grey: 255 0 0 51 102",
		"segment id: 7 7 9 9 8", "segment neuron: 720575940626407426 720575940626407426 2 2 1",
		"vertex uv[0]: 0.0 2.0 4.0 6.0", "vertex uv[1]: 1.0 3.0 5.0 7.0", "vertex grey: 0 51 102 255", "triangle id: 10 10", "triangle neuron: 3 3")
}

func TestAWordAmongNumbersStaysText(t *testing.T) {
	m := formattest.Read(t, "-", strings.Replace(polylines, "\n4\n", "\n****\n", 1), format.ReadOptions{})
	formattest.ExpectColumns(t, m, `record NAME: "Nile" ""`, `vertex depth: 1.0 2.0 "****" 2.0 1.0`)
}

func TestFilesSurvive(t *testing.T) {
	for name, file := range map[string]string{
		"network":               network,
		"polylines":             polylines,
		"a name like a keyword": strings.Replace(polylines, "NAME", "%4Detadata", 1),
		"a cloud":               start + "POINTS 2 double\n0 0 0\n1 0 0\n",
		"an unused point":       start + "POINTS 3 double\n0 0 0\n1 0 0\n2 0 0\nLINES 1 3\n2 2 0\n",
		"NaN needs binary": packed(strings.Replace(start, "ASCII", "BINARY", 1), "POINTS 1 float\n", []float32{1, 2, 3}, "\nPOINT_DATA 1\nFIELD FieldData 2\nx 1 1 double\n",
			math.NaN(), "\nnote 1 1 string\n\xc2ab\n"),
	} {
		t.Run(name, func(t *testing.T) { formattest.Survives(t, "a.vtk", file) })
	}
}

func TestACutLineKeepsItsValues(t *testing.T) {
	cut := formattest.Cut(t, formattest.Read(t, "-", polylines, format.ReadOptions{}), 0, 0, 1.5)
	file, _ := formattest.Write(t, "a.vtk", cut)
	formattest.ExpectColumns(t, formattest.Read(t, "-", file, format.ReadOptions{}), `record NAME: "Nile" ""`, "vertex depth: 1.0 2.0 3.0 2.0 1.0")
}

func TestValuesOfSegmentsComeBackAsSuch(t *testing.T) {
	var b model.Builder
	feed := b.Column("feed", model.PerSegment)
	for i := range int64(3) {
		if err := b.Vertex(geom.Vec3{X: float64(i)}, model.Number(i)); err != nil {
			t.Fatal(err)
		}
		b.Set(feed, model.Int(100*i))
	}
	file, losses := formattest.Write(t, "a.vtk", b.Model())
	m := formattest.Read(t, "-", file, format.ReadOptions{})
	formattest.Expect(t, m, "/: 0 0 0, 1 0 0 @1, 2 0 0 @2")
	formattest.ExpectColumns(t, m, "segment feed: 0 100 200")
	if losses != nil {
		t.Errorf("got the losses %q", losses)
	}
}

// The files in testdata were written by the first release.
func TestReleasedFilesOpenWhole(t *testing.T) {
	for name, want := range map[string][]string{
		"released_point_sources.vtk": {
			"main/water: 0 0 0 r0.25, 1 0 0 r0.25 @7, 1 1 0 r0.25 @8", "valve 1/water: 0 1 0 r0.25 @10", "floor/7 @13: [0 0 0, 1 0 0, 1 1 0] [0 0 0, 1 1 0, 0 1 0]",
		},
		"released_cell_sources.vtk": {"main/water: 0 0 0, 1 0 0 @7, 1 1 0 @7", "valve 1/water: 0 1 0 @9", "floor/7 @12: [0 0 0, 1 0 0, 1 1 0] [0 0 0, 1 1 0, 0 1 0]"},
	} {
		file, err := os.ReadFile(filepath.Join("testdata", name))
		if err != nil {
			t.Fatal(err)
		}
		m := formattest.Read(t, name, string(file), format.ReadOptions{TubeField: "radius"})
		formattest.Expect(t, m, want...)
		formattest.ExpectFile(t, name, m, string(file))
	}
}

func TestDamage(t *testing.T) {
	formattest.Damage(t, "a.vtk", "a.vtk", network, polylines, attributes, modernBinary)
	formattest.Damage(t, "a.vtp", "a.vtk", grid, storage{format: "ascii"}.file(), storage{format: "appended", encoding: "raw", compressed: true}.file(), storage{format: "binary", wide: true}.file())
}
