package graze

import (
	"cmp"
	"fmt"

	"github.com/graze/graze/geom"
)

// A Kind is a kind of element or, in a [Filter], a set of kinds joined by |.
type Kind uint8

// The kinds of element.
const (
	KindLine Kind = 1 << iota
	KindPoint
	KindTriangle

	anyKind = KindLine | KindPoint | KindTriangle
)

// String returns "line", "point" or "triangle", several joined by "|", or "none" for zero.
func (k Kind) String() string {
	return enumName(k, "Kind", "none", "line", "point", "line|point", "triangle", "line|triangle", "point|triangle", "line|point|triangle")
}

// An Element is one segment, point or triangle of a shape.
type Element struct {
	Shape ID
	Kind  Kind
	// Line is the number of the line, point or triangle in the shape's geometry.
	Line int
	// Segment counts from 0 along a line. It is 0 for a point or a triangle.
	Segment int
	// Tag is the shape's.
	Tag any
}

// compare gives the order in which ties are broken.
func (e *Element) compare(other *Element) int {
	if order := e.compareLines(other); order != 0 {
		return order
	}
	return cmp.Compare(e.Segment, other.Segment)
}

func (e *Element) compareLines(other *Element) int {
	return lineID{e.Shape, e.Line}.compare(lineID{other.Shape, other.Line})
}

// A Hit is a place on an element.
type Hit struct {
	Element
	// T runs from 0 to 1 along the whole segment, in the world and not on the
	// screen, whatever planes cut it. It is 0 for a point or a triangle.
	T float64
	// Point is the place in the world. On a tube it is on the centre line.
	Point geom.Vec3
}

// Vertex returns the number in its line of the segment's end nearer to the hit.
// On the edge of a triangle it returns the corner, from 0 to 2.
func (h Hit) Vertex() int {
	switch {
	case !(h.T > 0.5):
		return h.Segment
	case h.Kind == KindTriangle:
		return (h.Segment + 1) % 3
	}
	return h.Segment + 1
}

// enumName returns names[value] or, for a value beyond them, its type and number: "Rank(7)".
func enumName[E ~uint8](value E, typeName string, names ...string) string {
	if int(value) < len(names) {
		return names[value]
	}
	return fmt.Sprintf("%s(%d)", typeName, uint8(value))
}
