package formattest

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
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

// Damage changes a few bytes of each file, many times over. What is still read
// must be written as the target, and come back from it with the same totals.
func Damage(t *testing.T, name, target string, files ...string) {
	const alphabet = "0123456789012 -.\n\x00\xff"
	rounds := 400
	if testing.Short() {
		rounds /= 10
	}
	random := rand.New(rand.NewPCG(1, 2))
	for round := range rounds {
		content := []byte(files[round%len(files)])
		for range 1 + random.IntN(3) {
			at := random.IntN(len(content))
			for at < len(content)-1 && round%4 > 0 && content[at]-'0' >= 10 { // mostly a digit, which leaves more files readable
				at++
			}
			content[at] = alphabet[random.IntN(len(alphabet))]
		}
		m, err := format.Read(t.Context(), bytes.NewReader(content), name, format.ReadOptions{})
		if err != nil {
			continue
		}
		written, _ := Write(t, target, m)
		again, err := format.Read(t.Context(), strings.NewReader(written), target, format.ReadOptions{})
		if err != nil {
			t.Fatalf("%q is written as %q: %v", content, written, err)
		}
		got, want := model.Summarize(again), model.Summarize(m)
		if got.Segments != want.Segments || got.Points != want.Points || got.Triangles != want.Triangles || got.Min != want.Min || got.Max != want.Max {
			t.Fatalf("%q is written as %q: got %+v, want %+v", content, written, got, want)
		}
	}
}
