// Package formattest helps to test formats through package format.
package formattest

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/model"
)

// Read reads content that must be good.
func Read(t testing.TB, name, content string, options format.ReadOptions) *model.Model {
	t.Helper()
	m, err := format.Read(t.Context(), strings.NewReader(content), name, options)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// Refuse checks that content gets an error that starts with the name and holds want.
func Refuse(t testing.TB, name, content string, options format.ReadOptions, want string) {
	t.Helper()
	_, err := format.Read(t.Context(), strings.NewReader(content), name, options)
	if err == nil || !strings.HasPrefix(err.Error(), name+": ") || !strings.Contains(err.Error(), want) {
		t.Errorf("%.200q: got error %v, want one with %q", content, err, want)
	}
}

// Write returns a model as a file, and the losses.
func Write(t testing.TB, name string, m *model.Model) (content string, losses []string) {
	t.Helper()
	var out strings.Builder
	losses, err := format.Write(t.Context(), &out, name, m, format.WriteOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return out.String(), losses
}

// Describe spells out a model, a row for each line and mesh:
//
//	name/layer: 0 0 0, 1 0 0 @source, 1 1 0 r0.5 @source
//	name/layer @source: [0 0 0, 1 0 0, 0 1 0]
func Describe(m *model.Model) string {
	var rows []string
	for i := range m.Lines() {
		start, end := m.Span(i)
		var vertices []string
		for j, p := range m.Line(i) {
			text := fmt.Sprint(p.X, p.Y, p.Z)
			if m.Radii != nil {
				text += fmt.Sprint(" r", m.Radii[start+j])
			}
			if j > 0 || end-start == 1 {
				text += " @" + m.Source(i, max(j-1, 0)).String()
			}
			vertices = append(vertices, text)
		}
		rows = append(rows, m.Name(i)+"/"+m.Layer(i)+": "+strings.Join(vertices, ", "))
	}
	for _, mesh := range m.Meshes {
		row := fmt.Sprintf("%s/%s @%v:", mesh.Name, mesh.Layer, mesh.Source)
		for _, triangle := range mesh.Triangles {
			a, b, c := mesh.Vertices[triangle[0]], mesh.Vertices[triangle[1]], mesh.Vertices[triangle[2]]
			row += fmt.Sprintf(" [%v %v %v, %v %v %v, %v %v %v]", a.X, a.Y, a.Z, b.X, b.Y, b.Z, c.X, c.Y, c.Z)
		}
		rows = append(rows, row)
	}
	return strings.Join(rows, "\n")
}

// Expect checks a model against the rows of [Describe].
func Expect(t testing.TB, m *model.Model, rows ...string) {
	t.Helper()
	if got, want := Describe(m), strings.Join(rows, "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

var place = regexp.MustCompile(`(line|offset) \d+`)

// Truncate checks that content cut to any length from 1 to longest gets an error with a place.
func Truncate(t testing.TB, name, content string, longest int) {
	t.Helper()
	for n := 1; n <= longest; n++ {
		_, err := format.Read(t.Context(), strings.NewReader(content[:n]), name, format.ReadOptions{})
		if err == nil || !place.MatchString(err.Error()) {
			t.Fatalf("cut to %d of %d bytes, after %q: got error %v", n, len(content), content[max(n-20, 0):n], err)
		}
	}
}

// FuzzWrite fuzzes a format that holds all that it reads, so that what is written
// of any accepted content must have the same lines, points and triangles.
func FuzzWrite(f *testing.F, name string, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	options := format.ReadOptions{Format: name, Raw: true, MaxExpansion: 10_000}
	f.Fuzz(func(t *testing.T, content []byte) {
		m, err := format.Read(t.Context(), bytes.NewReader(content), "fuzz", options)
		if err != nil {
			return
		}
		written, _ := Write(t, "copy."+name, m)
		got, want := model.Summarize(Read(t, "copy."+name, written, format.ReadOptions{Raw: true})), model.Summarize(m)
		if got.Lines+got.Points != want.Lines+want.Points || got.Triangles != want.Triangles {
			t.Fatalf("got %+v, want %+v, from %s", got, want, written)
		}
	})
}

// Fuzz fuzzes the format that options force. Whatever is accepted must be a
// sound model, and must come back from a VTK file as it went in.
func Fuzz(f *testing.F, options format.ReadOptions, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, content []byte) { Probe(t, content, options) })
}

// Probe is what [Fuzz] does with one content.
func Probe(t *testing.T, content []byte, options format.ReadOptions) {
	m, err := format.Read(t.Context(), bytes.NewReader(content), "fuzz", options)
	if err != nil {
		if strings.ContainsFunc(err.Error(), func(r rune) bool { return r < ' ' }) {
			t.Fatalf("the error has a control character: %q", err)
		}
		return
	}
	if len(m.Vertices) > 10_000 {
		return
	}
	written, _ := Write(t, "copy.vtk", m)
	var back format.ReadOptions
	if m.Radii != nil {
		back.TubeField = "radius"
	}
	again := Read(t, "copy.vtk", written, back)
	if got, want := model.Summarize(again), model.Summarize(m); fmt.Sprint(got) != fmt.Sprint(want) {
		t.Fatalf("got %+v, want %+v", got, want)
	}
	m.Meshes, again.Meshes = nil, nil // neighbours with one name come back as one
	Expect(t, again, Describe(m))
}
