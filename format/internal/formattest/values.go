package formattest

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/model"
)

// ExpectColumns checks the columns of a model, then those of its meshes. Each is
// its scope, its name and its values as JSON: `vertex radius: 1.0 2.0`.
func ExpectColumns(t testing.TB, m *model.Model, want ...string) {
	t.Helper()
	columns := m.Columns()
	for _, mesh := range m.Meshes {
		columns = append(columns, mesh.Columns...)
	}
	var got []string
	for _, c := range columns {
		row := fmt.Sprintf("%s %s:", [...]string{"record", "vertex", "segment", "triangle"}[c.Scope], c.Name)
		for _, v := range c.All() {
			text, _ := v.MarshalJSON()
			row += " " + string(text)
		}
		got = append(got, row)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got the columns\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// ExpectFile checks what a model is written as, and the losses.
func ExpectFile(t testing.TB, name string, m *model.Model, want string, wantLosses ...string) {
	t.Helper()
	got, losses := Write(t, name, m)
	if got != want || !slices.Equal(losses, wantLosses) {
		t.Errorf("got\n%q\nwith the losses %q, want\n%q\nwith %q", got, losses, want, wantLosses)
	}
}

// Survives checks that content is written back byte for byte, also by way of a copy of its model.
func Survives(t testing.TB, name, content string, wantLosses ...string) {
	t.Helper()
	m := Read(t, name, content, format.ReadOptions{})
	ExpectFile(t, name, m, content, wantLosses...)
	ExpectFile(t, name, Cut(t, m, 0, 0, math.Inf(1)), content, wantLosses...)
}

// Cut returns a copy of m in which a line keeps only the part between two positions.
func Cut(t testing.TB, m *model.Model, line int, from, to float64) *model.Model {
	t.Helper()
	var b model.Builder
	err := b.Rewrite(m, func(i int) error {
		if i == line {
			return b.Copy(m, i, from, to)
		}
		return b.Copy(m, i, 0, float64(len(m.Line(i))))
	}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return b.Model()
}
