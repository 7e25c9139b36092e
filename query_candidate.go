package graze

import (
	"cmp"

	"github.com/graze/graze/geom"
)

// A candidate is an element in the world, ready for a kernel.
type candidate struct {
	shape         *entry
	kind          Kind
	line, segment int
	a, b, c       geom.Vec3 // a point has b = a; only a triangle has c
	radius        float64
}

func (c *candidate) element() Element {
	return Element{Shape: c.shape.id, Kind: c.kind, Line: c.line, Segment: c.segment, Tag: c.shape.tag}
}

// set fills a hit in place: building one and copying it costs more than a kernel.
func (h *Hit) set(c *candidate, t float64, point geom.Vec3) {
	h.Shape, h.Kind, h.Line, h.Segment, h.Tag = c.shape.id, c.kind, c.line, c.segment, c.shape.tag
	h.T, h.Point = t, point
}

func (c *candidate) ends() geom.Segment     { return geom.Segment{A: c.a, B: c.b} }
func (c *candidate) corners() geom.Triangle { return geom.Triangle{A: c.a, B: c.b, C: c.c} }

// A lineID names a line, point or triangle of a scene.
type lineID struct {
	shape ID
	line  int
}

func (c *candidate) lineID() lineID { return lineID{c.shape.id, c.line} }

// compare gives the order in which ties between lines are broken.
func (l lineID) compare(other lineID) int {
	if l.shape != other.shape {
		return cmp.Compare(l.shape, other.shape)
	}
	return cmp.Compare(l.line, other.line)
}

func (l lineID) before(other lineID) bool { return l.compare(other) < 0 }

// precedes reports whether a tie between c and an element goes to c.
func (c *candidate) precedes(e *Element) bool {
	own := Element{Shape: c.shape.id, Line: c.line, Segment: c.segment}
	return own.compare(e) < 0
}

// loadSegment makes c a segment of a line, or the point that the line is.
func (c *candidate) loadSegment(e *entry, line, segment int) {
	first, count := e.geometry.span(line)
	c.a, c.b = e.vertex(first+segment), e.vertex(first+min(segment+1, count-1))
	c.name(e, line, segment, count == 1)
}

// name fills in all of a segment or point but its ends.
func (c *candidate) name(e *entry, line, segment int, point bool) {
	c.shape, c.kind, c.line, c.segment, c.radius = e, KindLine, line, segment, e.radius
	segments := 1
	if point {
		c.kind, segments = KindPoint, 0
	}
	if e.hasRadii {
		c.radius += e.geometry.radius(line, segment, segments)
	}
}

func (c *candidate) loadTriangle(e *entry, i int) {
	face := &e.geometry.faces[i]
	c.shape, c.kind, c.line, c.segment, c.radius = e, KindTriangle, i, 0, 0
	c.a, c.b, c.c = e.vertex(int(face[0])), e.vertex(int(face[1])), e.vertex(int(face[2]))
}

// triangle returns one of e's triangles in the world.
func (e *entry) triangle(i int) geom.Triangle {
	t := e.geometry.triangle(i)
	return geom.Triangle{A: e.toWorld(t.A), B: e.toWorld(t.B), C: e.toWorld(t.C)}
}
