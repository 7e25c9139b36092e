package swc_test

import (
	"strings"
	"testing"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/internal/formattest"
)

// tree has a child before its parent, a fork, a change of type and a lone root.
const tree = `# id type x y z r parent
5 3 2 1 0 0.5 3
1 1 0 0 0 4 -1
2 3 1 0 0 2 1
3 3 2 0 0 1 2
4 3 3 0 0 1 3
6 2 4 0 0 1 4
9 7 9 9 9 3 -1
`

var branches = []string{
	"basal dendrite/basal dendrite: 2 0 0 r1, 2 1 0 r0.5 @5",
	"basal dendrite/basal dendrite: 0 0 0 r4, 1 0 0 r2 @2, 2 0 0 r1 @3",
	"basal dendrite/basal dendrite: 2 0 0 r1, 3 0 0 r1 @4",
	"axon/axon: 3 0 0 r1, 4 0 0 r1 @6",
	"type 7/type 7: 9 9 9 r3 @9",
}

func TestBranches(t *testing.T) {
	for name, file := range map[string]string{
		"plain":          tree,
		"commas":         strings.ReplaceAll(tree, " ", ","),
		"decimal commas": strings.NewReplacer(" ", ";", ".", ",").Replace(tree),
		"bare header":    tree[2:],
		"more columns":   strings.ReplaceAll(tree, "\n", " 7 # note\r\n"),
		"ids as floats":  strings.ReplaceAll(tree, " -1", " -1.000e+00"),
	} {
		t.Run(name, func(t *testing.T) {
			formattest.Expect(t, formattest.Read(t, "-", file, format.ReadOptions{TubeField: "radius"}), branches...)
		})
	}
}

func TestRadiiOnlyOnRequest(t *testing.T) {
	const file = "1 0 0 0 0 NA 0\n2 0 1 0 0 NA 1\n"
	formattest.Expect(t, formattest.Read(t, "a.swc", file, format.ReadOptions{}), "undefined/undefined: 0 0 0, 1 0 0 @2")
	formattest.Refuse(t, "a.swc", file, format.ReadOptions{TubeField: "radius"}, `at source "2": radius NaN`)
}

func TestRefusals(t *testing.T) {
	for rows, want := range map[string]string{
		"10 3 0 0 0 1 77":                  "line 9: node 10 has the parent 77, which is not in the file",
		"3 3 0 0 0 1 1":                    "line 9: node 3 was already given on line 5",
		"10 3 0 0 0 1 11\n11 3 0 0 0 1 10": "line 9: node 10 is its own ancestor",
		"10 3 0 0 0 1 10":                  "line 9: node 10 is its own ancestor",
		"10 3 0 0":                         "line 9: a node needs 7 numbers",
		"10 3 0 NaN 0 1 1":                 `line 9: in y, "NaN" is not a finite number`,
		"10.5 3 0 0 0 1 1":                 `line 9: the id "10.5" is not a whole number`,
	} {
		formattest.Refuse(t, "a.swc", tree+rows, format.ReadOptions{}, want)
	}
}

func FuzzRead(f *testing.F) {
	formattest.Fuzz(f, format.ReadOptions{Format: "swc", TubeField: "radius"}, tree, strings.ReplaceAll(tree, " ", ";"))
}
