package swc_test

import (
	"testing"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/internal/formattest"
)

const banner = "# SWC, written by graze\n"

func TestOffsetIsAdded(t *testing.T) {
	for _, comment := range []string{"# OFFSET 5000.000000 3000 -1.2e3", "#offset\t5000, 3000, -1200", "## Offset: (5000 3000 -1200)"} {
		m := formattest.Read(t, "a.swc", comment+"\r\n1 0 -10 0 0 1 -1\r\n", format.ReadOptions{})
		formattest.Expect(t, m, "undefined/undefined: 4990 3000 -1200 @1")
	}
	m := formattest.Read(t, "a.swc", "# OFFSET 5,5 3,5 1,5\n# offset of the stack unknown\n1 0 -10 0 0 1 -1\n", format.ReadOptions{})
	if len(m.Warnings) != 1 || m.Vertices[0].X != -10 {
		t.Errorf("got %v and the warnings %q", m.Vertices, m.Warnings)
	}
}

func TestColumnsAndUnit(t *testing.T) {
	m := formattest.Read(t, "a.swc", "# Meta: {\"units\": \"8 nanometer\"}\n1 1 0 0 0 4 -1 a\n2 3 1 0 0 2 1 7\n", format.ReadOptions{})
	formattest.ExpectColumns(t, m, "record type: 3", "vertex radius: 4.0 2.0", `vertex column_8: "a" 7`)
	if m.Unit != 8e-9 {
		t.Errorf("got the unit %v", m.Unit)
	}
}

func TestFilesSurvive(t *testing.T) {
	for _, file := range []string{tree, "# OFFSET 5000.3 0 1200\n0 1 -10.1 0 0.07 NaN -1 x 2\n40 6 10.123456 0 0 1 0 y 0.5\n"} {
		formattest.Survives(t, "a.swc", banner+file)
	}
}

func TestACutBranchGetsANewNode(t *testing.T) {
	m := formattest.Read(t, "a.swc", "7 1 0 0 0 4 -1\n8 3 2 0 0 2 7\n9 3 4 0 0 1 8\n", format.ReadOptions{})
	formattest.ExpectFile(t, "a.swc", formattest.Cut(t, m, 0, 0, 1.5), banner+"7 1 0 0 0 4 -1\n8 3 2 0 0 2 7\n9 3 3 0 0 1.5 8\n")
}

func TestAGraphBecomesATree(t *testing.T) {
	m := formattest.Read(t, "a.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 5 5 5\nl 1 2 3 1\nl 4 2\n", format.ReadOptions{})
	formattest.ExpectFile(t, "a.swc", m, banner+"1 0 0 0 0 0 -1\n2 0 1 0 0 0 1\n3 0 1 1 0 0 2\n4 0 0 0 0 0 3\n5 0 5 5 5 0 2\n",
		"sources of lines left out: 2", "junctions that close a loop left out: 1")
}

func TestDamage(t *testing.T) {
	formattest.Damage(t, "a.swc", "a.swc", tree)
}
