package planar

import (
	"math"
	"math/bits"
)

const fanout = 8

// A path is a polyline under a tree of boxes. Edges that follow each other lie
// together, so the tree needs no sorting.
type path struct {
	points []Point
	// The first level has a box for each edge, the next one for every fanout
	// of those, and so on up to a level of one.
	levels [][]box
}

// A box is a centre and half a size.
type box struct{ center, half Point }

// newPath grows each box by a margin, which must cover all rounding.
func newPath(points []Point, margin float64) path {
	p, edges := path{points: points}, len(points)-1
	for span := 1; ; span *= fanout {
		level := make([]box, (edges+span-1)/span)
		for i := range level {
			r := around(points[i*span : min((i+1)*span, edges)+1]).grown(margin)
			level[i] = boxOf(r.Min, r.Max)
		}
		p.levels = append(p.levels, level)
		if len(level) == 1 {
			return p
		}
	}
}

func boxOf(a, b Point) box {
	return box{Point{(a.X + b.X) / 2, (a.Y + b.Y) / 2}, Point{math.Abs(b.X-a.X) / 2, math.Abs(b.Y-a.Y) / 2}}
}

// An axis measures boxes by their dot product with a direction.
type axis struct{ direction, unsigned Point }

func axisAlong(d Point) axis { return axis{d, Point{math.Abs(d.X), math.Abs(d.Y)}} }

// meets reports whether a box has a measure from low to high.
func (a *axis) meets(b *box, low, high float64) bool {
	middle, spread := a.direction.dot(b.center), a.unsigned.dot(b.half)
	return bit(middle+spread >= low)&bit(middle-spread <= high) != 0
}

// bit lets a test that is hard to predict do without a branch.
func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

// findEdges sets c.edges to the edges whose boxes come within a radius of a
// chord's line, from a given place up to the chord's end.
func (c *Cutter) findEdges(p *path, s *chord, start, radius float64) {
	along, across := axisAlong(s.direction), axisAlong(Point{-s.direction.Y, s.direction.X})
	reach := float64(radius * math.Sqrt(s.direction.dot(s.direction)))
	place, side := along.direction.dot(s.from), across.direction.dot(s.from)
	found, parents := append(c.edges[:0], 0), c.parents
	for depth := len(p.levels) - 2; depth >= 0; depth-- {
		parents, found = found, parents[:0]
		for _, parent := range parents {
			children := p.levels[depth][parent*fanout:]
			met := uint(0)
			for i := range min(fanout, len(children)) {
				met |= uint(bit(across.meets(&children[i], side-reach, side+reach))) << i
			}
			for ; met != 0; met &= met - 1 {
				if i := bits.TrailingZeros(met); along.meets(&children[i], place+start-reach, place+s.end+reach) {
					found = append(found, parent*fanout+i)
				}
			}
		}
	}
	c.edges, c.parents = found, parents
}
