package document

import (
	"fmt"
	"strings"
	"testing"

	"github.com/graze/graze"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// findings returns the names of each pair that a check finds.
func findings(t *testing.T, c Check) (names []string) {
	must(c.Clash(t.Context(), func(pair graze.Pair) bool {
		names = append(names, c.A.Locate(pair.A).Name+"-"+c.B.Locate(pair.B).Name)
		return true
	}))
	return names
}

// There are more files than layer bits, and every file has the same line.
func TestSidesAreOneFileEach(t *testing.T) {
	files := make([]File, lastBit+3)
	for i := range files {
		var b model.Builder
		must(0, b.Line(fmt.Sprint(i), "", model.Source{}, geom.Vec3{}, geom.Vec3{X: 1}))
		files[i] = File{"f", b.Model()}
	}
	all := must(New(files, Style{})).Subset(Criteria{})
	for _, pair := range [][2]int{{0, 1}, {2, lastBit}, {lastBit + 1, lastBit + 2}} {
		check := Check{Sides: Sides{Side{Subset: all, File: pair[0]}, Side{Subset: all, File: pair[1]}}}
		same(t, "findings", findings(t, check), []string{fmt.Sprint(pair[0], "-", pair[1])})
	}
}

// A scene has a file's lines before its meshes, whatever their order in the file.
func TestEarlierFollowsTheFile(t *testing.T) {
	for _, records := range []bool{false, true} {
		var b model.Builder
		for i, name := range []string{"first", "mesh", "last"} {
			source := model.Number(int64(1 + i))
			if records {
				b.BeginRecord(model.Value{})
				source = model.Number(int64(9 - i)) // ids are in no order
			}
			x := float64(1 + i)
			if name == "mesh" {
				must(0, b.Mesh(model.Mesh{Name: name, Source: source, Vertices: []geom.Vec3{{}, {X: 9}, {Y: 9}}, Triangles: [][3]uint32{{0, 1, 2}}}))
			} else {
				must(0, b.Line(name, "", source, geom.Vec3{X: x, Y: 1, Z: -1}, geom.Vec3{X: x, Y: 1, Z: 1}))
			}
		}
		side := Side{Subset: open(b.Model()).Subset(Criteria{})}
		got := findings(t, Check{Sides: Sides{side, side}, Kinds: AllKinds, Earlier: true})
		if strings.Join(got, " ") != "last-mesh mesh-first" {
			t.Errorf("with records %v, the findings are %v", records, got)
		}
	}
}
