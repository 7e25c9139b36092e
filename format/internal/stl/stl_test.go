package stl_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/internal/formattest"
)

const (
	lower = "facet normal 0 0 1\n outer loop\n  vertex 0 0 0\n  vertex 1 0 0\n  vertex 1.0E+000 1 0\n endloop\nendfacet\n"
	upper = "facet normal nan nan nan\n outer loop\n  vertex 0 0 0\n  vertex 1 1 0\n  vertex 0 1 0\n endloop\nendfacet\n"
	text  = "solid a plate\n" + lower + upper + "endsolid a plate\n"

	square = " @0: [0 0 0, 1 0 0, 1 1 0] [0 0 0, 1 1 0, 0 1 0]"
)

func packed(header string, count uint32, x float32) string {
	file := fmt.Appendf(nil, "%-80s", header)
	for _, value := range []any{count, []float32{0, 0, 1, 0, 0, 0, x, 0, 0, 1, 1, 0}, uint16(0), []float32{0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0}, uint16(0x7c00)} {
		file, _ = binary.Append(file, binary.LittleEndian, value)
	}
	return string(file)
}

var cases = []struct{ name, file, want string }{
	{"text", text, "a plate/" + square},
	{"capitals and CR", strings.ReplaceAll(strings.ToUpper(text), "\n", "\r"), "A PLATE/" + square},
	{"one line", strings.ReplaceAll(text, "\n", " "), "a plate/" + square},
	{"two solids", "solid\ta\n" + lower + "endsolid\nsolid\ncolor 1 0 0\n" + upper + "endsolid", "a/ @0: [0 0 0, 1 0 0, 1 1 0]\n/ @1: [0 0 0, 1 1 0, 0 1 0]"},
	{"binary", packed("", 2, 1), "/" + square},
	{"binary that starts like text", packed("solid a\nfacet normal 0 0 1\nouter loop\n", 2, 1), "/" + square},
}

func TestRead(t *testing.T) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			formattest.Expect(t, formattest.Read(t, "-", c.file, format.ReadOptions{}), c.want)
		})
	}
}

func TestEqualCornersAreOneVertex(t *testing.T) {
	for _, file := range []string{text, packed("", 2, 1), strings.Replace(text, "x 0 0 0", "x -0 0 -0", 1)} {
		if got := formattest.Read(t, "a.stl", file, format.ReadOptions{}).Meshes[0].Vertices; len(got) != 4 {
			t.Errorf("got the vertices %v", got)
		}
	}
}

func TestWrongCounts(t *testing.T) {
	formattest.Expect(t, formattest.Read(t, "a.stl", packed("", 0, 1), format.ReadOptions{}), "/"+square)
	m := formattest.Read(t, "a.stl", packed("", 1, 1), format.ReadOptions{})
	if len(m.Warnings) != 1 || !strings.Contains(m.Warnings[0], "offset 134 is not read") {
		t.Errorf("got the warnings %q", m.Warnings)
	}
}

func TestRefusals(t *testing.T) {
	for file, want := range map[string]string{
		packed("", math.MaxUint32, 1):                     "offset 184: the file ends inside its 4294967295 facets",
		packed("", 2, float32(math.Inf(1))):               "offset 84: facet 0 has a corner that is not finite",
		strings.Replace(text, "vertex 1 0 0\n", "", 1):    "line 6: a facet needs 3 vertices, and has 2",
		strings.Replace(text, "x 1 0 0", "x 1,5 0 0", 1):  `line 5: in a vertex, "1,5" is not a number`,
		strings.Replace(text, "outer", "inner", 1):        `line 3: "inner" is not a word of STL`,
		"solid\nfacet outer loop vertex 0 0 0\nendsolid ": `line 3: a facet has no "endloop"`,
		text + lower: `line 17: a solid starts with "solid"`,
	} {
		formattest.Refuse(t, "a.stl", file, format.ReadOptions{}, want)
	}
}

func TestTruncated(t *testing.T) {
	formattest.Truncate(t, "a.stl", text, strings.Index(text, "endsolid")+7)
	formattest.Truncate(t, "a.stl", packed("solid a", 2, 1), 183)
}

func TestDamage(t *testing.T) { formattest.Damage(t, "a.stl", "a.ply", text, packed("", 2, 1)) }

func FuzzRead(f *testing.F) {
	var seeds []string
	for _, c := range cases {
		seeds = append(seeds, c.file)
	}
	formattest.Fuzz(f, format.ReadOptions{Format: "stl"}, seeds...)
}
