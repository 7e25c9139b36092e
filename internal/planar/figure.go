// Package planar cuts segments to figures in the plane: filled polygons and
// round strokes, measured in pixels. Each product that reaches a span is rounded
// before it is summed, so spans have the same bits on every instruction set.
package planar

import (
	"cmp"
	"slices"
)

// MaxCoordinate bounds the coordinates and radii that the package takes. It
// leaves room for products of several.
const MaxCoordinate = 1e30

// A Point is a place or a direction.
type Point struct{ X, Y float64 }

func (p Point) sub(q Point) Point     { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) dot(q Point) float64   { return float64(p.X*q.X) + float64(p.Y*q.Y) }
func (p Point) cross(q Point) float64 { return float64(p.X*q.Y) - float64(p.Y*q.X) }

// A Rect includes its edges.
type Rect struct{ Min, Max Point }

func around(points []Point) Rect {
	r := Rect{points[0], points[0]}
	for _, p := range points[1:] {
		r = Rect{Point{min(r.Min.X, p.X), min(r.Min.Y, p.Y)}, Point{max(r.Max.X, p.X), max(r.Max.Y, p.Y)}}
	}
	return r
}

func (r Rect) grown(by float64) Rect {
	return Rect{Point{r.Min.X - by, r.Min.Y - by}, Point{r.Max.X + by, r.Max.Y + by}}
}

// A Span is the part of a segment between two parameters, both included.
type Span struct{ From, To float64 }

// A Figure is a closed set of points. It is immutable.
type Figure struct {
	path   path
	filled bool
	radius float64
	// margin is how far from the boundary a point must be for its side to be sure.
	margin float64
	bounds Rect
	raster raster
}

// Polygon returns the closed outline through one or more corners, and all that
// it winds round.
func Polygon(corners []Point) *Figure {
	return newFigure(append(slices.Clip(corners), corners[0]), 0, true)
}

// Stroke returns all that is within a radius of the path through one or more points.
func Stroke(points []Point, radius float64) *Figure {
	return newFigure(append(slices.Clip(points), points[len(points)-1]), radius, false)
}

func newFigure(points []Point, radius float64, filled bool) *Figure {
	box := around(points).grown(radius)
	// The margin dwarfs the rounding of Cut, and of its callers' pixels.
	margin := 1.0/64 + float64(max(-box.Min.X, -box.Min.Y, box.Max.X, box.Max.Y)*0x1p-32)
	f := &Figure{path: newPath(points, margin), filled: filled, radius: radius, margin: margin, bounds: box.grown(margin)}
	f.rasterise(box)
	return f
}

// Bounds returns a Rect that holds the figure with room to spare.
func (f *Figure) Bounds() *Rect { return &f.bounds }

// A Cutter is the scratch space for cutting segments. The zero Cutter is ready.
type Cutter struct {
	spans     []Span
	crossings []crossing
	// edges are those that findEdges found, and parents is its scratch.
	edges, parents []int
}

// Cut returns the maximal spans of the segment from a to b that are in a
// figure, in order, between 0 and 1. They are valid until the next call.
// Both ends must be within the figure's bounds.
func (c *Cutter) Cut(f *Figure, a, b Point) []Span {
	switch some, all := f.Covers(a, b); {
	case all:
		c.spans = append(c.spans[:0], Span{0, 1})
		return c.spans
	case !some:
		return nil
	case f.filled:
		return c.inside(&f.path, newChord(a, b))
	}
	return c.within(&f.path, f.radius, newChord(a, b))
}

// A chord is a segment, and the line through it. Places on the line are
// measured by their dot product with the direction, which needs no division.
type chord struct {
	from, to, direction Point
	end                 float64 // the place of to
}

func newChord(a, b Point) *chord {
	c := chord{from: a, to: b, direction: b.sub(a)}
	c.end = c.direction.dot(c.direction)
	if c.end < 0x1p-400 {
		c.direction, c.end = Point{X: 1}, 0 // any line through a point will do
	}
	return &c
}

func (c *chord) place(p Point) float64 { return c.direction.dot(p.sub(c.from)) }
func (c *chord) side(p Point) float64  { return c.direction.cross(p.sub(c.from)) }

// add keeps what the chord has of its line between two places.
func (c *Cutter) add(s *chord, from, to float64) {
	switch {
	case !(from <= to && from <= s.end && to >= 0):
	case s.end == 0:
		c.spans = append(c.spans, Span{0, 1})
	default:
		c.spans = append(c.spans, Span{max(from, 0) / s.end, min(to, s.end) / s.end})
	}
}

// merged joins the spans that touch.
func (c *Cutter) merged() []Span {
	slices.SortFunc(c.spans, func(a, b Span) int { return cmp.Compare(a.From, b.From) })
	joined := c.spans[:0]
	for _, s := range c.spans {
		if last := len(joined) - 1; last >= 0 && s.From <= joined[last].To {
			joined[last].To = max(joined[last].To, s.To)
		} else {
			joined = append(joined, s)
		}
	}
	return joined
}
