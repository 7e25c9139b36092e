package graze

import (
	"iter"
	"slices"
	"sync/atomic"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
)

// A Scene is a set of shapes, always ready to be queried: each edit brings the
// index up to date, and one that fails changes nothing. The zero Scene is empty.
// Copy a Scene only through [Scene.Clone].
//
// Like a map, a Scene serves any number of readers at once, but an edit needs
// it to itself. Queries and Clone are reads.
type Scene struct {
	shapes shapeMap
	// Triangles have a tree of their own, so that a search for lines does not
	// wade through them, nor a test of visibility through lines.
	trees    [2]bvh.Tree
	shortcut shortcut

	// edit marks the nodes that only this scene can reach. Clone drops it.
	edit atomic.Pointer[bvh.Edit]
	// lastID is shared with every clone.
	lastID atomic.Pointer[atomic.Uint64]

	oldLeaves, freshLeaves []bvh.Leaf // scratch for edits

	// linear makes queries scan every primitive: the reference for the index.
	linear bool
}

// Clone returns a copy of the scene in constant time. The two share storage
// until they are edited, and are independent: either can be read while the
// other is edited.
func (s *Scene) Clone() *Scene {
	s.edit.Store(nil)
	clone := &Scene{shapes: s.shapes, trees: s.trees, shortcut: s.shortcut, linear: s.linear}
	clone.lastID.Store(s.ids())
	return clone
}

func (s *Scene) ids() *atomic.Uint64 {
	if s.lastID.Load() == nil {
		s.lastID.CompareAndSwap(nil, new(atomic.Uint64))
	}
	return s.lastID.Load()
}

func (s *Scene) token() *bvh.Edit {
	if s.edit.Load() == nil {
		s.edit.Store(new(bvh.Edit))
	}
	return s.edit.Load()
}

// Len returns the number of shapes, hidden ones included.
func (s *Scene) Len() int { return s.shapes.count }

// Shape returns a shape, with the zero Transform and Layers spelled out, or
// false if the scene does not have it.
func (s *Scene) Shape(id ID) (Shape, bool) {
	e := s.shapes.get(id)
	if e == nil {
		return Shape{}, false
	}
	return e.shape(), true
}

// Shapes yields every shape in order of ID, as the scene was when the loop
// began. The loop may edit the scene.
func (s *Scene) Shapes() iter.Seq2[ID, Shape] {
	return func(yield func(ID, Shape) bool) {
		for e := range s.Clone().shapes.all() {
			if !yield(e.id, e.shape()) {
				return
			}
		}
	}
}

// Children returns the IDs of a shape's children, in order.
func (s *Scene) Children(id ID) []ID {
	var children []ID
	if e := s.shapes.get(id); e != nil {
		for child := e.firstChild; child != 0; child = s.shapes.get(child).next {
			children = append(children, child)
		}
	}
	slices.Sort(children)
	return children
}

// World returns the matrix that takes a shape's geometry to the world, or false
// if the scene does not have the shape.
func (s *Scene) World(id ID) (geom.Mat4, bool) {
	e := s.shapes.get(id)
	if e == nil {
		return geom.Mat4{}, false
	}
	return orIdentity(e.world), true
}

// Bounds returns the least box around all that is not hidden, radii included.
// It is empty if there is nothing. It reads every vertex.
func (s *Scene) Bounds() geom.Box {
	bounds := geom.EmptyBox()
	s.scan(&Filter{}, anyKind, func(c *candidate) bvh.Limit {
		r := geom.Vec3{X: c.radius, Y: c.radius, Z: c.radius}
		bounds = bounds.Union(geom.Box{Min: c.a.Min(c.b).Sub(r), Max: c.a.Max(c.b).Add(r)})
		if c.kind == KindTriangle {
			bounds = bounds.Extend(c.c)
		}
		return unlimited
	})
	return bounds
}
