package graze

import (
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/geom"
)

func geometryOf(s *Scene, id ID) *Geometry {
	shape, _ := s.Shape(id)
	return shape.Geometry
}

// sameLines also holds locate and stretches to the spans.
func sameLines(t *testing.T, got, want *Geometry) {
	t.Helper()
	if got.Lines() != want.Lines() || got.segments != want.segments || got.used() != want.used() {
		t.Fatalf("%d lines, %d segments and %d vertices, want %d, %d and %d", got.Lines(), got.segments, got.used(), want.Lines(), want.segments, want.used())
	}
	listed := make([]int, got.Lines())
	for number := range got.pageCount() {
		for s := range got.stretches(number) {
			listed[s.line] += max(s.to-s.from-1, 1)
			if !slices.Equal(got.vertices.page(number).vertices[s.from:s.to], want.AppendLine(nil, s.line)[s.segment:][:s.to-s.from]) {
				t.Fatalf("page %d has the wrong vertices for %+v", number, s)
			}
		}
	}
	for line := range got.Lines() {
		if !reflect.DeepEqual(got.Path(line), want.Path(line)) || got.Closed(line) != want.Closed(line) ||
			!slices.Equal(got.AppendRadii(nil, line), want.AppendRadii(nil, line)) {
			t.Fatalf("line %d is %v, want %v", line, got.Path(line), want.Path(line))
		}
		first, count := got.span(line)
		if listed[line] != max(count-1, min(count, 1)) {
			t.Fatalf("the pages list %d elements of line %d, which has %d vertices", listed[line], line, count)
		}
		for i := range count {
			if l, segment := got.locate(first + i); l != line || segment != i {
				t.Fatalf("vertex %d of line %d is located as %d of %d", i, line, segment, l)
			}
		}
	}
}

func TestSetLinesEqualsRebuilding(t *testing.T) {
	eachWorld(t, 1, func(t *testing.T, w *world) {
		for _, want := range []*Geometry{nil, Points(w.line(600)), Polylines([][]geom.Vec3{w.line(255), nil, w.line(3), w.line(252)})} {
			var s Scene
			id := mustAdd(t, &s, Shape{Geometry: want})
			for range 40 {
				edits := w.lineEdits(want)
				before, wantBefore := geometryOf(&s, id), want
				must(t, s.SetLines(id, edits...))
				want = withLines(want, edits...)
				got := geometryOf(&s, id)
				sameLines(t, got, want)
				if before != nil {
					sameLines(t, before, wantBefore)
				}
				if got.wasteful() {
					t.Fatalf("%d of %d vertices are abandoned", got.abandoned, got.vertices.count)
				}
			}
			radii := make([]float64, want.used())
			for i := range radii {
				radii[i] = float64(i)
			}
			sameLines(t, geometryOf(&s, id).WithRadii(radii), want.WithRadii(radii))
		}
	})
}

func TestEditingALineCopiesLittle(t *testing.T) {
	lines := make([][]geom.Vec3, 20_000)
	for i := range lines {
		for j := range 10 {
			lines[i] = append(lines[i], v3(float64(i%200), float64(i/200), float64(j)))
		}
	}
	var s Scene
	id := mustAdd(t, &s, Shape{Geometry: Polylines(lines).WithRadii(make([]float64, 200_000))})
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for i := range 10 {
		must(t, s.SetLines(id, LineEdit{Line: i * 1999, Path: curve.Path{Vertices: lines[i*1999][:i]}}))
	}
	runtime.ReadMemStats(&after)
	if each := (after.TotalAlloc - before.TotalAlloc) / 10; each > 300_000 {
		t.Errorf("an edit of a geometry of 6.4 MB allocates %d bytes", each)
	}
}

func TestBadLineEditsChangeNothing(t *testing.T) {
	var s Scene
	line, mesh := mustAdd(t, &s, Shape{Geometry: Polyline(unitX)}), mustAdd(t, &s, Shape{Geometry: Mesh(unitX, []int{0, 1, 1})})
	before, good := geometryOf(&s, line), LineEdit{Line: 1, Path: curve.Path{Vertices: unitX}}
	for want, err := range map[string]error{
		"no such shape":            s.SetLines(9),
		"a mesh has no lines":      s.SetLines(mesh, good),
		"no line 3 among its 2":    s.SetLines(line, good, LineEdit{Line: 3}),
		"line 0: vertex 0 is (NaN": s.SetLines(line, good, LineEdit{Path: curve.Path{Vertices: []geom.Vec3{{X: math.NaN()}}}}),
		"1 radii for 2 vertices":   s.SetLines(line, LineEdit{Path: good.Path, Radii: []float64{1}}),
		"piece 0":                  s.SetLines(line, LineEdit{Path: curve.Path{Vertices: unitX, Pieces: []curve.Piece{{Last: 2}}}}),
		"not a mesh":               s.MoveMeshVertex(line, 0, geom.Vec3{}),
		"no vertex 2 among its 2":  s.MoveMeshVertex(mesh, 2, geom.Vec3{}),
		"vertex 1 is (+Inf":        s.MoveMeshVertex(mesh, 1, v3(math.Inf(1), 0, 0)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want one with %q", err, want)
		}
	}
	if geometryOf(&s, line) != before {
		t.Error("the geometry changed")
	}
	sameLines(t, before, Polyline(unitX))
}
