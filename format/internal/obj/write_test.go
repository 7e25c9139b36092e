package obj_test

import (
	"slices"
	"testing"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/internal/formattest"
	"github.com/graze/graze/format/model"
)

const banner = "# Wavefront OBJ, written by graze\n"

func TestFilesSurvive(t *testing.T) {
	for name, c := range map[string]struct {
		file   string
		losses []string
	}{
		"edges keep their order and direction": {square + "l 2 3\np 1 3\nl 4 3\nl 1 2\n", []string{"sources of lines left out: 3"}},
		"groups, quads and shared vertices":    {square + "g a\nf 1 2 3 4\ng b\nl 4 2 1\no c\nf 3 2 1\n", []string{"sources of lines left out: 1"}},
		"an unused vertex":                     {square + "f 1 3 4\n", nil},
		"comments, a unit and colours":         {"# Units = mm\nv 0 0 0 1 0.5 0\nv 1 0 0\nv 0 1 0 0 0 1\nf 1 2 3\n", nil},
		"a cloud":                              {square, []string{"sources of lines left out: 4"}},
	} {
		t.Run(name, func(t *testing.T) { formattest.Survives(t, "a.obj", banner+c.file, c.losses...) })
	}
}

func TestACutChainKeepsItsOtherEdges(t *testing.T) {
	m := formattest.Read(t, "a.obj", square+"l 1 2\nl 3 2\nl 3 4\n", format.ReadOptions{})
	formattest.ExpectFile(t, "a.obj", formattest.Cut(t, m, 0, 0, 1.5), banner+"v 0 0 0\nv 1 0 0\nv 1 0.5 0\nl 1 2\nl 3 2\n", "sources of lines left out: 1")
}

func TestShadingIsLostWithoutAWarning(t *testing.T) {
	m := formattest.Read(t, "a.obj", "# This file uses centimeters as units\n"+square+"vn 0 0 1\nusemtl red\nf 1//1 2//1 3//1 4//1\n", format.ReadOptions{})
	_, losses := formattest.Write(t, "a.obj", m)
	want := []string{"materials (not read) left out: 1", "normals (not read) left out: 1"}
	if !slices.Equal(losses, want) || m.Skipped != nil || m.Unit != model.Centimetre {
		t.Errorf("got the losses %q, skipped %v and the unit %v", losses, m.Skipped, m.Unit)
	}
}

func TestAScaledModelDropsItsOldUnit(t *testing.T) {
	m, err := formattest.Read(t, "a.obj", "# a\n# units: cm\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\n", format.ReadOptions{}).InUnit(model.Millimetre)
	if err != nil {
		t.Fatal(err)
	}
	formattest.ExpectFile(t, "a.obj", m, banner+"# a\nv 10 0 0\nv 0 10 0\nv 0 0 10\nf 1 2 3\n", "the unit left out: mm", "comments that give another unit left out: 1")
}

func TestDamage(t *testing.T) {
	for _, target := range []string{"a.obj", "a.ply", "a.vtk"} {
		formattest.Damage(t, "a.obj", target, square+"l 2 3\np 1 3\nl 4 3\ng a\nl 1 2 3 1\nf 1 2 3 4\nl 1 2\n")
	}
	formattest.Damage(t, "a.obj", "a.swc", square+"l 2 3\nl 4 3\nl 1 2 3 1\nl 1 2\n")
}
