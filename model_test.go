package graze

import (
	"errors"
	"maps"
	"slices"
	"sync"
	"testing"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/geom"
)

// A model is a scene as plainly as it can be put: shapes in a map, with every
// consequence worked out afresh when it is needed.
type model map[ID]Shape

func (m model) ids() []ID { return slices.Sorted(maps.Keys(m)) }

func (m model) descends(id, ancestor ID) bool {
	return id != 0 && (id == ancestor || m.descends(m[id].Parent, ancestor))
}

func (m model) hidden(id ID) bool { return id != 0 && (m[id].Hidden || m.hidden(m[id].Parent)) }

func (m model) world(id ID) geom.Mat4 {
	own := m[id].Transform
	if own == (geom.Mat4{}) {
		own = geom.Identity()
	}
	if m[id].Parent == 0 {
		return own
	}
	return m.world(m[id].Parent).Mul(own)
}

// reference returns a scene with no hierarchy and no history, which scans.
func (m model) reference(t *testing.T) *Scene {
	s := new(Scene)
	s.ids().Store(1 << 62)
	for _, id := range m.ids() {
		shape := m[id]
		shape.Transform, shape.Hidden, shape.Parent = m.world(id), m.hidden(id), 0
		if err := s.Restore(id, shape); err != nil {
			t.Fatal(err)
		}
	}
	return linear(s)
}

// withVertex rebuilds a geometry with one vertex moved.
func withVertex(g *Geometry, line, vertex int, to geom.Vec3) *Geometry {
	moved := g.AppendLine(nil, line)
	if last := len(moved) - 1; g.Closed(line) && (vertex == 0 || vertex == last) {
		moved[0], moved[last] = to, to
	}
	moved[vertex] = to
	pieces := slices.DeleteFunc(g.Path(line).Pieces, func(p curve.Piece) bool {
		seam := g.Closed(line) && vertex%(len(moved)-1) == 0
		return p.First <= vertex && vertex <= p.Last || seam && (p.First == 0 || p.Last == len(moved)-1)
	})
	rebuilt := withLines(g, LineEdit{line, curve.Path{Vertices: moved, Pieces: pieces}, g.AppendRadii(nil, line)})
	if !g.Closed(line) { // ends that come to meet do not close a line
		rebuilt.spans.base[line] &^= spanClosed
	}
	return rebuilt
}

// withLines rebuilds a geometry with some lines replaced or added.
func withLines(g *Geometry, edits ...LineEdit) *Geometry {
	var paths []curve.Path
	var radii [][]float64
	var open []bool
	for i := range g.Lines() {
		paths, radii, open = append(paths, g.Path(i)), append(radii, g.AppendRadii(nil, i)), append(open, !g.Closed(i))
	}
	tubes := g != nil && g.hasRadii
	for _, e := range edits {
		paths, radii, open = padded(paths, e.Line+1), padded(radii, e.Line+1), padded(open, e.Line+1)
		paths[e.Line], radii[e.Line], open[e.Line], tubes = e.Path, e.Radii, false, tubes || len(e.Radii) > 0
	}
	rebuilt := Paths(paths)
	for i, path := range paths {
		radii[i] = padded(radii[i], len(path.Vertices))
		if open[i] {
			rebuilt.spans.base[i] &^= spanClosed
		}
	}
	if tubes {
		return rebuilt.WithRadii(slices.Concat(radii...))
	}
	return rebuilt
}

// withMeshVertex rebuilds a mesh with one vertex moved.
func withMeshVertex(g *Geometry, vertex int, to geom.Vec3) *Geometry {
	vertices, indices := g.vertices.transformed(new(geom.Identity())), []int{}
	for i := range g.Triangles() {
		corners := g.Corners(i)
		indices = append(indices, corners[:]...)
	}
	vertices[vertex] = to
	return Mesh(vertices, indices)
}

// lineEdits replaces, empties or appends a few lines.
func (w *world) lineEdits(g *Geometry) (edits []LineEdit) {
	for lines := g.Lines(); len(edits) == 0 || w.chance(0.5); {
		e := LineEdit{Line: w.IntN(lines + 1)}
		count := oneOf(w, 0, 1, 2, w.IntN(20), w.IntN(600))
		if e.Line < g.Lines() && w.chance(0.3) {
			_, count = g.span(e.Line)
		}
		if count > 0 {
			e.Path.Vertices = w.line(count)
		}
		for range len(e.Path.Vertices) * oneOf(w, 0, 0, 1) {
			e.Radii = append(e.Radii, w.Float64()*w.point().Sub(w.point()).Len()/100)
		}
		edits, lines = append(edits, e), max(lines, e.Line+1)
	}
	return edits
}

// A pair is a scene and the model of it.
type pair struct {
	scene *Scene
	model model
}

// edit makes one random edit to both. issued holds every ID ever seen.
func (p pair) edit(t *testing.T, w *world, issued *[]ID) {
	s, m := p.scene, p.model
	if len(m) < 3 || len(m) < 14 && w.chance(0.25) {
		shape := w.shape(m.ids())
		id := mustAdd(t, s, shape)
		if slices.Contains(*issued, id) {
			t.Fatalf("ID %d was issued twice", id)
		}
		*issued, m[id] = append(*issued, id), shape
		return
	}
	if stale := oneOf(w, *issued...); !m.has(stale) && w.chance(0.2) {
		if err := s.SetHidden(stale, true); !errors.Is(err, ErrNoShape) {
			t.Fatalf("editing stale shape %d: %v", stale, err)
		}
		m[stale] = w.shape(m.ids())
		if err := s.Restore(stale, m[stale]); err != nil {
			t.Fatal(err)
		}
		return
	}

	id := oneOf(w, m.ids()...)
	shape := m[id]
	var err error
	switch w.IntN(12) {
	case 0:
		doomed := slices.DeleteFunc(m.ids(), func(other ID) bool { return !m.descends(other, id) })
		maps.DeleteFunc(m, func(other ID, _ Shape) bool { return slices.Contains(doomed, other) })
		if err := s.Remove(id); err != nil {
			t.Fatal(err)
		}
		return
	case 1:
		shape.Geometry = oneOf(w, w.geometry(), m[oneOf(w, m.ids()...)].Geometry, nil)
		err = s.SetGeometry(id, shape.Geometry)
	case 2:
		shape.Transform = oneOf(w, w.transform(), geom.Identity())
		err = s.SetTransform(id, shape.Transform)
	case 3:
		shape.Parent = oneOf(w, append(m.ids(), 0)...)
		err = s.SetParent(id, shape.Parent)
	case 4:
		shape.Hidden = !shape.Hidden && w.chance(0.5)
		err = s.SetHidden(id, shape.Hidden)
	case 5:
		shape = w.shape(m.ids())
		err = s.Set(id, shape)
	case 6, 7, 8:
		if g := shape.Geometry; g == nil || g.faces == nil {
			edits := w.lineEdits(g)
			shape.Geometry, err = withLines(g, edits...), s.SetLines(id, edits...)
		} else if g.vertices.count > 0 {
			vertex, to := w.IntN(g.vertices.count), w.point()
			shape.Geometry, err = withMeshVertex(g, vertex, to), s.MoveMeshVertex(id, vertex, to)
		}
	default:
		if shape.Geometry.Lines() == 0 {
			return
		}
		line := w.IntN(shape.Geometry.Lines())
		if _, count := shape.Geometry.span(line); count > 0 {
			vertex, to := oneOf(w, 0, count-1, w.IntN(count), min(pageSize, count-1)), w.point()
			shape.Geometry = withVertex(shape.Geometry, line, vertex, to)
			err = s.MoveVertex(id, line, vertex, to)
		}
	}
	if cycle := m.descends(shape.Parent, id); cycle != (err != nil) {
		t.Fatalf("editing shape %d (cycle: %t): %v", id, cycle, err)
	} else if !cycle {
		m[id] = shape
	}
}

func (m model) has(id ID) bool {
	_, ok := m[id]
	return ok
}

func (p pair) check(t *testing.T, w *world) {
	var ids []ID
	for id, shape := range p.scene.Shapes() {
		ids = append(ids, id)
		children := slices.DeleteFunc(p.model.ids(), func(child ID) bool { return p.model[child].Parent != id })
		if want := p.model[id]; shape.Parent != want.Parent || shape.Hidden != want.Hidden || !slices.Equal(p.scene.Children(id), children) {
			t.Fatalf("shape %d is %+v with children %v, want %+v with %v", id, shape, p.scene.Children(id), want, children)
		}
	}
	if !slices.Equal(ids, p.model.ids()) || p.scene.Len() != len(ids) {
		t.Fatalf("the scene has shapes %v, want %v", ids, p.model.ids())
	}
	reference := p.model.reference(t)
	for _, check := range everyCheck {
		check(t, w, p.scene, reference)
	}
}

var everyCheck = []check{checkPick, checkNearest, checkCast, checkSweep, checkSelect, checkSnap, checkClash, checkClosest}

// TestEditsAndClones edits a family of clones at random, and holds each one to
// its own model.
func TestEditsAndClones(t *testing.T) {
	eachWorld(t, 2, func(t *testing.T, w *world) {
		family, issued := []pair{{new(Scene), model{}}}, []ID{}
		for range 150 {
			p := oneOf(w, family[0], oneOf(w, family...))
			if w.chance(0.1) {
				family = append(family[:min(len(family), 4)], pair{p.scene.Clone(), maps.Clone(p.model)})
			}
			p.edit(t, w, &issued)
			if w.chance(0.2) {
				oneOf(w, p, oneOf(w, family...)).check(t, w)
			}
		}
	})
}

// TestClonesAreReadWhileTheOriginalIsEdited has its teeth under -race.
func TestClonesAreReadWhileTheOriginalIsEdited(t *testing.T) {
	eachWorld(t, 1, func(t *testing.T, w *world) {
		p, issued := pair{new(Scene), model{}}, []ID{}
		var readers sync.WaitGroup
		defer readers.Wait()
		for range 10 {
			clone, from := p.scene.Clone(), w.point()
			want := p.model.reference(t).NearestAll(nil, from, NearestOptions{})
			for range 2 {
				readers.Go(func() {
					if got := clone.Clone().NearestAll(nil, from, NearestOptions{}); !slices.Equal(got, want) {
						t.Errorf("a clone changed: got %v, want %v", got, want)
					}
				})
			}
			for range 10 {
				p.edit(t, w, &issued)
			}
		}
	})
}

// TestLargeScenes reaches what small ones cannot: parallel builds, deep trees,
// own trees without a transform, splits and rebuilds.
func TestLargeScenes(t *testing.T) {
	eachWorld(t, 1, func(t *testing.T, w *world) {
		lines := make([][]geom.Vec3, 400)
		for i := range lines {
			lines[i] = w.line(90)
		}
		s := new(Scene)
		large := mustAdd(t, s, Shape{Geometry: Polylines(lines), Tag: 0})
		var small []ID
		for range 1500 {
			switch {
			case len(small) < 200 || w.chance(0.2):
				small = append(small, mustAdd(t, s, Shape{Geometry: Polyline(w.line(6)), Tag: 1}))
			case w.chance(0.3):
				i := w.IntN(len(small))
				must(t, s.Remove(small[i]))
				small = slices.Delete(small, i, i+1)
			case w.chance(0.5):
				must(t, s.SetTransform(oneOf(w, small...), w.transform()))
			case w.chance(0.3):
				must(t, s.SetLines(large, LineEdit{Line: w.IntN(len(lines)), Path: curve.Path{Vertices: w.line(90 + w.IntN(3))}}))
			default:
				must(t, s.MoveVertex(large, w.IntN(len(lines)), w.IntN(90), w.point()))
			}
		}
		for _, check := range []check{checkPick, checkNearest, checkCast, checkSweep, checkSelect} {
			w.roam()
			check(t, w, s, linear(s))
		}
	})
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
