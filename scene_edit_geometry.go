package graze

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/geom"
)

// A LineEdit is what one line is to become; see [Scene.SetLines].
type LineEdit struct {
	// Line is the number of the line to replace or, to append one, the number of lines.
	Line int
	// Path is in the geometry's own coordinates. Without vertices it empties the
	// line, which keeps its number.
	Path curve.Path
	// Radii has a world radius for each vertex. If it is empty they are 0.
	Radii []float64
}

// SetLines replaces, empties or appends lines of a shape, in the order given.
// Averaged over many edits, it takes time in proportion to those lines, whatever
// the size of the geometry.
//
// The shape gets a new Geometry, which shares the other lines with the old one.
// Other shapes that use the old one do not change.
func (s *Scene) SetLines(id ID, edits ...LineEdit) error {
	return s.reshape(id, func(d draft) ([]int, error) {
		if d.faces != nil {
			return nil, errors.New("a mesh has no lines")
		}
		for i := range edits {
			if err := d.setLine(&edits[i]); err != nil {
				return nil, err
			}
		}
		return d.stalePages(), nil
	})
}

// MoveVertex moves one vertex of a line to a position in the geometry's own
// coordinates. The shape gets a new Geometry, as in [Scene.SetLines].
//
// A closed line stays closed, and an open one open even if its ends meet. A curved
// piece that holds the vertex becomes plain segments: to reshape a curve, set its line.
func (s *Scene) MoveVertex(id ID, line, vertex int, to geom.Vec3) error {
	return s.reshape(id, func(d draft) ([]int, error) {
		if line < 0 || line >= d.lines {
			return nil, fmt.Errorf("no line %d among its %d", line, d.lines)
		}
		_, count := d.span(line)
		if vertex < 0 || vertex >= count {
			return nil, fmt.Errorf("line %d: no vertex %d among its %d", line, vertex, count)
		}
		if err := checkVertex(vertex, to); err != nil {
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
		d.moveVertex(line, vertex, to)
		if d.isClosed(line) && (vertex == 0 || vertex == count-1) {
			d.moveVertex(line, count-1-vertex, to)
		}
		return d.stalePages(), nil
	})
}

// MoveMeshVertex moves one vertex of a mesh, and so every triangle that has it as
// a corner (see [Geometry.Corners]), to a position in the geometry's own
// coordinates. The shape gets a new Geometry, as in [Scene.SetLines]. The first
// move reads the whole mesh once, to learn which triangles meet where.
func (s *Scene) MoveMeshVertex(id ID, vertex int, to geom.Vec3) error {
	return s.reshape(id, func(d draft) ([]int, error) {
		if d.faces == nil {
			return nil, errors.New("it is not a mesh")
		}
		if vertex < 0 || vertex >= d.vertices.count {
			return nil, fmt.Errorf("no vertex %d among its %d", vertex, d.vertices.count)
		}
		if err := checkVertex(vertex, to); err != nil {
			return nil, err
		}
		d.write(vertex, []geom.Vec3{to}, nil)
		return d.trianglePagesAt(vertex), nil
	})
}

// reshape gives a shape the geometry that change makes of a draft. change returns
// the pages whose leaves differ.
func (s *Scene) reshape(id ID, change func(draft) (pages []int, err error)) error {
	old := s.shapes.get(id)
	if old == nil {
		return shapeError(id, ErrNoShape)
	}
	g := cmp.Or(old.geometry, noLines)
	d := g.draft()
	pages, err := change(d)
	if err != nil {
		return shapeError(id, err)
	}
	fresh := old.copy()
	fresh.geometry = d.Geometry
	// A build costs about as much as exchanging a tenth of the leaves.
	few := len(pages) <= g.pageCount()/10+4 && !d.wasteful()
	if d.wasteful() {
		fresh.geometry = d.compacted()
	}
	if err := fresh.place(); err != nil {
		return shapeError(id, err)
	}
	if few && fresh.instanced {
		fresh.geometry.deriveTree(g, pages)
	}
	if !few || old.instanced || fresh.instanced || fresh.placed != nil {
		pages = nil
	}
	s.replace(old, fresh, pages)
	return nil
}

var noLines = new(Geometry)
