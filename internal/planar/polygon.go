package planar

import (
	"cmp"
	"math"
	"slices"
)

// A crossing is a place where a line meets an outline, and the change there in
// the winding number. That is 0 where the outline only touches.
type crossing struct {
	place float64
	turn  int
}

// inside cuts a chord to a polygon, by counting windings along its line from
// infinitely far behind it.
func (c *Cutter) inside(outline *path, s *chord) []Span {
	c.spans, c.crossings = c.spans[:0], c.crossings[:0]
	c.findEdges(outline, s, math.Inf(-1), 0)
	winding, entered := 0, 0.0
	for _, i := range c.edges {
		a, b := outline.points[i], outline.points[i+1]
		sideA, sideB := s.side(a), s.side(b)
		placeA, placeB := s.place(a), s.place(b)
		first, last := min(placeA, placeB), max(placeA, placeB)
		// A corner on the line counts as below it, so that its two edges cross
		// the line once between them only if the outline does.
		at := crossing{placeA, bit(sideB > 0) - bit(sideA > 0)}
		switch edge := b.sub(a); {
		case sideA == 0 && sideB == 0:
			c.add(s, first, last)
			continue
		case sideA == 0:
		case sideB == 0:
			at.place = placeB
		case at.turn == 0:
			continue
		case s.direction.cross(edge) != 0:
			steps := a.sub(s.from).cross(edge) / s.direction.cross(edge)
			at.place = min(max(steps*s.direction.dot(s.direction), first), last)
		}
		if at.place < 0 {
			winding += at.turn
		} else {
			c.crossings = append(c.crossings, at)
		}
	}
	slices.SortFunc(c.crossings, func(a, b crossing) int { return cmp.Compare(a.place, b.place) })
	for _, at := range c.crossings {
		if winding == 0 {
			entered = at.place
		}
		winding += at.turn
		if winding == 0 {
			c.add(s, entered, at.place)
		}
	}
	if winding != 0 {
		c.add(s, entered, math.Inf(1))
	}
	return c.merged()
}
