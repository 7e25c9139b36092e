package document

import (
	"slices"
	"sync"

	"github.com/graze/graze"
	"github.com/graze/graze/curve"
	"github.com/graze/graze/format"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// A Subset is what a filter keeps of a document. Queries are its methods, and
// their hits are those of the document's scene. It is safe for concurrent use.
type Subset struct {
	*Document
	// Filter picks the subset out of the document's scene.
	Filter graze.Filter

	criteria Criteria
	// runs has, by part, what is kept. It is nil
	// unless criteria other than planes leave something out.
	runs [][]run
	// compact returns a scene of only those runs. A search for the best hit would
	// otherwise have to visit, and reject, all that is better.
	compact func() *graze.Scene
}

// Filtered returns what a filter on the document's scene keeps.
func (d *Document) Filtered(filter graze.Filter) *Subset { return &Subset{Document: d, Filter: filter} }

// Subset returns what resolved criteria keep.
func (d *Document) Subset(c Criteria) *Subset {
	s := &Subset{Document: d, Filter: graze.Filter{Planes: c.Planes}, criteria: c}
	c.Planes = nil
	if c.All() {
		return s
	}
	runs, kept := make([][]run, len(d.Parts)), make([]segmentSet, len(d.Parts))
	test, keepsAll := c.matcher(), true
	for i, part := range d.Parts {
		runs[i], kept[i] = test.runs(part), part.newSegmentSet()
		for _, r := range runs[i] {
			for segment := r.first; segment < r.end; segment++ {
				kept[i][part.row(r.line, segment)] = true
			}
		}
		keepsAll = keepsAll && part.isWhole(runs[i])
	}
	if keepsAll {
		return s
	}
	s.runs, s.compact = runs, sync.OnceValue(s.buildCompact)
	s.Filter.Accept = func(e graze.Element) bool {
		part := PartOf(e)
		return kept[part.index][part.row(e.Line, e.Segment)]
	}
	return s
}

// isWhole reports whether runs are all of the part.
func (p *Part) isWhole(runs []run) bool {
	return len(runs) == p.lines() && !slices.ContainsFunc(runs, func(r run) bool { return r.end-r.first < p.segments(r.line) })
}

// Clipped returns the subset cut by more planes.
func (s *Subset) Clipped(planes ...geom.Plane) *Subset {
	clipped := *s
	clipped.Filter.Planes = slices.Concat(s.Filter.Planes, planes)
	return &clipped
}

// whole returns the same subset without its compact index, which does not know
// which runs are one line.
func (s *Subset) whole() *Subset { return s.Filtered(s.Filter) }

// buildCompact makes each run a line. Shapes keep their order and tags, so ties fall as before.
func (s *Subset) buildCompact() *graze.Scene {
	scene := new(graze.Scene)
	for i, part := range s.Parts {
		if s.runs[i] == nil {
			continue
		}
		shape, _ := s.Scene.Shape(part.ID)
		if !part.isWhole(s.runs[i]) {
			shape.Geometry = part.geometryOf(s.runs[i])
		}
		_, _ = scene.Add(shape) // the document's scene took the same numbers
	}
	return scene
}

func (p *Part) geometryOf(runs []run) *graze.Geometry {
	if p.Mesh != nil {
		kept := model.Mesh{Vertices: p.Mesh.Vertices}
		for _, r := range runs {
			kept.Triangles = append(kept.Triangles, p.Mesh.Triangles[r.line])
		}
		return format.Shapes(&model.Model{Meshes: []model.Mesh{kept}})[0].Geometry
	}
	paths := make([]curve.Path, len(runs))
	var radii []float64
	for i, r := range runs {
		start, end := p.Model.Span(r.line)
		start, end = start+r.first, min(start+r.end+1, end)
		paths[i] = curve.Path{Vertices: p.Model.Vertices[start:end], Pieces: p.piecesOf(r)}
		if p.Model.Radii != nil {
			radii = append(radii, p.Model.Radii[start:end]...)
		}
	}
	if radii == nil {
		return graze.Paths(paths)
	}
	return graze.Paths(paths).WithRadii(radii)
}

// piecesOf returns pieces that mark the derived vertices between a run's ends.
func (p *Part) piecesOf(r run) (pieces []curve.Piece) {
	authored := r.first
	for vertex := r.first + 1; vertex <= r.end; vertex++ {
		if vertex < r.end && p.isDerived(r.line, vertex) {
			continue
		}
		if vertex > authored+1 {
			pieces = append(pieces, curve.Piece{First: authored - r.first, Last: vertex - r.first})
		}
		authored = vertex
	}
	return pieces
}

func (p *Part) isDerived(line, vertex int) bool {
	return p.Mesh == nil && p.Model.Marks(p.row(line, vertex))&model.Derived != 0
}

// index returns the scene in which to search for the best hits, and completes a
// query's filter for it. Pass each hit to restore.
func (s *Subset) index(f *graze.Filter) *graze.Scene {
	f.Planes = s.Filter.Planes
	if s.compact != nil {
		return s.compact()
	}
	f.Accept = both(f.Accept, s.Filter.Accept)
	return s.Scene
}

// restore renumbers an element of the index as one of the document's scene.
func (s *Subset) restore(e *graze.Element) {
	part := PartOf(*e)
	if s.compact == nil || part == nil {
		return
	}
	r := s.runs[part.index][e.Line]
	e.Shape, e.Line, e.Segment = part.ID, r.line, r.first+e.Segment
}

// both returns a test that two pass. Either may be nil, which passes everything.
func both(a, b func(graze.Element) bool) func(graze.Element) bool {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	return func(e graze.Element) bool { return a(e) && b(e) }
}
