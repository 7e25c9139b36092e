package ply_test

import (
	"encoding/binary"
	"slices"
	"testing"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/internal/formattest"
)

const (
	coloured = "ply\nformat ascii 1.0\ncomment by hand\n" + vertices + `property uchar Red
element face 1
property list uchar int vertex_index
property list uchar float uv
element line 2
property int v1
property int v2
property double flow
end_header
0 0 0 255
1 0 0 0
1 0.1 0 7
4 0 1 2 1 2 0.5 1
1 2 2.5
1 0 -1
`
	lists = text + "element edge 1\nproperty list uchar int vertex_indices\n" + rows + "3 2 0 1\n"
)

func TestPropertiesBecomeColumns(t *testing.T) {
	formattest.ExpectColumns(t, formattest.Read(t, "-", coloured, format.ReadOptions{}),
		"vertex Red: 255 0 7", "segment flow: -1.0 -1.0 2.5", "vertex Red: 255 0 7", "triangle uv: [0.5,1.0] [0.5,1.0]")
}

func TestFilesSurvive(t *testing.T) {
	binaryCloud, _ := binary.Append([]byte("ply\nformat binary_big_endian 1.0\nelement vertex 1\nproperty float x\nproperty float y\nproperty short n\nend_header\n"),
		binary.BigEndian, []int16{0x3f80, 0, 0x4000, 0, -5})
	for name, file := range map[string]string{
		"properties": coloured, "polylines": lists, "binary in 2D": string(binaryCloud),
		"no faces": text + "element face 0\nproperty list uchar int vertex_indices\n" + rows,
	} {
		t.Run(name, func(t *testing.T) { formattest.Survives(t, "a.ply", file) })
	}
}

func TestOtherFormatsBecomeEdgesAndPoints(t *testing.T) {
	m := formattest.Read(t, "a.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 5 5 5\nl 1 2 3\np 4\nl 3 4\n", format.ReadOptions{})
	file, losses := formattest.Write(t, "a.ply", m)
	formattest.Expect(t, formattest.Read(t, "-", file, format.ReadOptions{}), "/: 0 0 0, 1 0 0 @0, 1 1 0 @1, 5 5 5 @2", "/: 5 5 5 @3")
	if want := []string{"sources of lines left out: 3", "the grouping of edges into lines left out: 1"}; !slices.Equal(losses, want) {
		t.Errorf("got the losses %q", losses)
	}
}

func TestDamage(t *testing.T) {
	formattest.Damage(t, "a.ply", "a.ply", coloured, lists, edgeRadii, packed(binary.BigEndian, "binary_big_endian", 1))
}
