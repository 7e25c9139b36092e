package graze

import (
	"errors"
	"fmt"
	"math"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
)

// An ID names a shape in a scene and in the scene's clones, which between them
// never issue one twice. Later shapes have greater IDs. Zero is no shape.
type ID uint64

// A Shape places a geometry in a scene.
type Shape struct {
	// Geometry may be nil, for a shape that only groups others.
	Geometry *Geometry
	// Transform takes the geometry to the parent's coordinates. It must be
	// affine, and may shear, mirror or flatten. The zero matrix is the identity.
	Transform geom.Mat4
	// Parent, if not zero, is the shape that this one moves, hides and is
	// removed with.
	Parent ID
	// Width is how wide lines and points are drawn, in pixels.
	Width float64
	// Radius makes lines tubes and points balls. It is in world units: no
	// transform scales it. Triangles have neither width nor radius.
	Radius float64
	// Layers has a bit for each layer that the shape is on. Zero means 1.
	Layers uint64
	// Hidden takes the shape and its descendants out of every query.
	Hidden bool
	// Tag is the caller's. It comes back in filters and results.
	Tag any
}

// An entry is a shape as a scene holds it. Once in a scene it never changes, so
// clones can share it.
type entry struct {
	id            ID
	tag           any
	geometry      *Geometry
	layers        uint64
	radius, width float64

	// These follow from the ancestors; see inherit.
	world     *geom.Mat4 // nil for the identity
	shown     bool
	instanced bool          // the geometry is searched through its own tree,
	placement bvh.Placement // which this puts in the world
	// These two save a query the cache misses of asking the geometry.
	hasRadii bool
	oneLine  bool         // its vertices are those of one line, in order
	placed   []geom.Vec3  // its lines' world vertices, if they differ and it is not instanced
	lengths  *lineLengths // nil if no line is long

	hidden bool
	local  *geom.Mat4 // nil for the identity
	parent ID
	// A shape's children form a doubly linked list.
	firstChild, previous, next ID
}

func newEntry(id ID, shape *Shape) (*entry, error) {
	e := &entry{
		id: id, tag: shape.Tag, geometry: shape.Geometry, layers: max(shape.Layers, 1),
		hidden: shape.Hidden, parent: shape.Parent, radius: shape.Radius, width: shape.Width,
	}
	switch {
	case e.geometry != nil && e.geometry.err != nil:
		return nil, e.geometry.err
	case !isLength(e.radius):
		return nil, notLength("radius", e.radius)
	case !isLength(e.width):
		return nil, notLength("width", e.width)
	}
	if m := &shape.Transform; *m != (geom.Mat4{}) && *m != geom.Identity() {
		// The allowance is for a last row that an inversion has rounded.
		if !(math.Abs(m[3])+math.Abs(m[7])+math.Abs(m[11]) <= 1e-12 && math.Abs(m[15]-1) <= 1e-6) {
			return nil, fmt.Errorf("the transform's last row is (%g, %g, %g, %g), not (0, 0, 0, 1): "+
				"if the matrix is row-major, use geom.RowMajor", m[3], m[7], m[11], m[15])
		}
		local := *m
		local[3], local[7], local[11], local[15] = 0, 0, 0, 1
		e.local = &local
	}
	return e, nil
}

func (e *entry) shape() Shape {
	return Shape{
		Geometry: e.geometry, Transform: orIdentity(e.local), Parent: e.parent,
		Width: e.width, Radius: e.radius, Layers: e.layers, Hidden: e.hidden, Tag: e.tag,
	}
}

func orIdentity(m *geom.Mat4) geom.Mat4 {
	if m == nil {
		return geom.Identity()
	}
	return *m
}

func (e *entry) copy() *entry {
	c := *e
	return &c
}

var errWorldRange = errors.New("the world transform is not finite, or takes the geometry beyond ±1e145")

// inherit derives what depends on the parent, which may be nil.
func (e *entry) inherit(parent *entry) error {
	e.world, e.shown = e.local, !e.hidden && (parent == nil || parent.shown)
	if parent != nil && parent.world != nil {
		e.world = parent.world
		if e.local != nil {
			e.world = new(parent.world.Mul(*e.local))
		}
	}
	return e.place()
}

// place derives what depends on the geometry and the world matrix.
func (e *entry) place() error {
	g, m := e.geometry, e.world
	if m != nil {
		largest := 0.0
		if g != nil {
			largest = g.vertices.largest
		}
		for row := range 3 {
			stretch := math.Abs(m[row]) + math.Abs(m[4+row]) + math.Abs(m[8+row])
			if !(stretch <= maxCoordinate && stretch*largest+math.Abs(m[12+row]) <= maxCoordinate) {
				return errWorldRange
			}
		}
	}
	e.instanced, e.hasRadii, e.placed = g != nil && keepsOwnTree(g, m != nil), g != nil && g.hasRadii, nil
	e.lengths = newLineLengths(g)
	e.oneLine, e.placement = g.Lines() == 1 && g.abandoned == 0, bvh.Placement{}
	if e.instanced {
		e.placement.Transform = bvh.NewTransform(m)
	}
	if e.instanced && g.faces == nil {
		e.placement.Radius, e.placement.Width = e.radius, e.width
	}
	if m != nil && e.searchable() && !e.instanced && g.faces == nil {
		e.placed = g.vertices.transformed(m)
	}
	return nil
}

// searchable reports whether queries can find anything of e, which may be nil.
func (e *entry) searchable() bool {
	return e != nil && e.shown && e.geometry != nil && e.geometry.pageCount() > 0
}

// toWorld takes a stored vertex to the world.
func (e *entry) toWorld(p geom.Vec3) geom.Vec3 {
	if e.world == nil {
		return p
	}
	return e.world.Point(p)
}

// vertex returns a vertex in the world, by its index in the whole geometry.
func (e *entry) vertex(i int) geom.Vec3 { return e.toWorld(e.geometry.vertices.at(i)) }
