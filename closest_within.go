package graze

import (
	"cmp"
	"math"
	"slices"

	"github.com/graze/graze/geom"
)

// The distance to a point, segment or triangle is convex along a segment, so the
// part of the segment that is within a radius of it is one interval. Clash, solids
// and deviation all work by joining such intervals.

// nowhere is an empty interval that any other absorbs in a hull.
var nowhere = interval{math.Inf(1), math.Inf(-1)}

// greatestDistance is further than any two points in range are apart.
const greatestDistance = 4 * maxCoordinate

func (i interval) hull(other interval) interval {
	return interval{min(i.from, other.from), max(i.to, other.to)}
}

func (i interval) overlap(other interval) interval {
	return interval{max(i.from, other.from), min(i.to, other.to)}
}

// segment returns the part of a segment.
func (i interval) segment(of geom.Segment) (part geom.Segment) {
	part.A, part.B = i.of(of.A, of.B)
	return part
}

// appendGaps appends, in order, the intervals from 0 to 1 that none of the covered
// ones holds. It sorts those.
func appendGaps(gaps, covered []interval) []interval {
	slices.SortFunc(covered, func(x, y interval) int { return cmp.Compare(x.from, y.from) })
	reached := 0.0
	for _, part := range covered {
		if part.from > reached {
			gaps = append(gaps, interval{reached, part.from})
		}
		reached = max(reached, part.to)
	}
	if reached < 1 {
		gaps = append(gaps, interval{reached, 1})
	}
	return gaps
}

// roundingMargin is a length that exceeds the rounding of the kernels, and of
// points along a segment, relative to the largest coordinate.
const roundingMargin = 0x1p-47

func marginOf(axis geom.Segment) float64 {
	return float64(roundingMargin * max(magnitude(axis.A), magnitude(axis.B)))
}

// marginBetween exceeds the error of a distance between a segment and c. With it
// added to the radius, the intervals of elements that meet are sure to overlap.
func marginBetween(axis geom.Segment, c *candidate) float64 {
	size := max(magnitude(c.a), magnitude(c.b))
	if c.kind == KindTriangle {
		size = max(size, magnitude(c.c))
	}
	return max(marginOf(axis), float64(roundingMargin*size))
}

// partWithin returns the part of a segment that is within a radius of what the
// planes leave of c, whose own radius does not count.
func partWithin(axis geom.Segment, c *candidate, f *Filter, radius float64) interval {
	part := nowhere
	if c.kind != KindTriangle {
		kept := f.cut(c)
		if kept.empty() {
			return part
		}
		a, b := kept.of(c.a, c.b)
		return partInCapsule(axis, geom.Capsule{A: a, B: b, Radius: radius})
	}
	eachPiece(c.corners(), f.Planes, func(t geom.Triangle) {
		part = part.hull(partOverFace(axis, t, radius))
		for _, edge := range edgesOf(t) {
			if part != whole {
				part = part.hull(partInCapsule(axis, geom.Capsule{A: edge.A, B: edge.B, Radius: radius}))
			}
		}
	})
	return part
}

func edgesOf(t geom.Triangle) [3]geom.Segment {
	return [...]geom.Segment{{A: t.A, B: t.B}, {A: t.B, B: t.C}, {A: t.C, B: t.A}}
}

func partInCapsule(axis geom.Segment, capsule geom.Capsule) interval {
	entry, _, enters := geom.RayCapsule(geom.Ray{Origin: axis.A, Direction: axis.B.Sub(axis.A)}, capsule)
	if !enters || entry > 1 {
		return nowhere
	}
	exit, _, leaves := geom.RayCapsule(geom.Ray{Origin: axis.B, Direction: axis.A.Sub(axis.B)}, capsule)
	if !leaves {
		return interval{entry, entry}
	}
	return interval{entry, max(entry, 1-exit)}
}

// partOverFace returns the part of a segment in the prism that reaches a radius
// to either side of a triangle.
func partOverFace(axis geom.Segment, t geom.Triangle, radius float64) interval {
	normal := t.Normal()
	if normal == (geom.Vec3{}) {
		return nowhere
	}
	part, a, b, ab, ac := whole, axis.A.Sub(t.A), axis.B.Sub(t.A), t.B.Sub(t.A), t.C.Sub(t.A)
	keepSlab := func(direction geom.Vec3, margin float64) {
		atB, atC, start, end := ab.Dot(direction), ac.Dot(direction), a.Dot(direction), b.Dot(direction)
		low, high := min(0, atB, atC)-margin, max(0, atB, atC)+margin
		part = part.cut(start-low, end-low).cut(high-start, high-end)
	}
	keepSlab(normal, radius)
	for _, edge := range edgesOf(t) {
		if part.empty() {
			break
		}
		along := edge.B.Sub(edge.A).Unit()
		keepSlab(normal.Cross(along), 0)
		// Rounding lengthens the tips of a sliver far more than it widens the sides.
		keepSlab(along, 0)
	}
	if part.empty() {
		return nowhere
	}
	return part
}

// toTriangle measures from a segment to what the planes leave of a triangle, if that
// is close enough. It differs from approach in two ways. Of equally close places it
// gives the earliest, and a segment through an edge is at 0 however the kernel
// rounds, so that none slips between two triangles.
func toTriangle(axis geom.Segment, c *candidate, f *Filter, closeEnough func(distance float64) bool) (near geom.Approach, ok bool) {
	if axis.A == axis.B {
		near, ok = fromPoint(axis.A, c, f)
		return near, ok && closeEnough(near.Distance)
	}
	if !approach(&axis, c, f, &near) {
		return near, false
	}
	if near.Distance > 0 && near.Distance <= marginBetween(axis, c) && pierces(axis, c.corners()) {
		near.Distance = 0
	}
	if !closeEnough(near.Distance) {
		return near, false
	}
	if near.S > 0 {
		eachPiece(c.corners(), f.Planes, func(t geom.Triangle) {
			for _, edge := range edgesOf(t) {
				other := geom.SegmentSegment(axis, edge)
				if other.Distance == near.Distance && other.S < near.S {
					near.S, near.From, near.To = other.S, other.From, other.To
				}
			}
		})
	}
	return near, true
}

// fromPoint measures from p to what the planes leave of c, whose radius does not count.
func fromPoint(p geom.Vec3, c *candidate, f *Filter) (near geom.Approach, ok bool) {
	if c.kind == KindTriangle {
		eachPiece(c.corners(), f.Planes, func(piece geom.Triangle) {
			other := geom.PointTriangle(p, piece)
			if !ok || other.Distance < near.Distance {
				near, ok = other, true
			}
		})
		return near, ok
	}
	kept := f.cut(c)
	if kept.empty() {
		return near, false
	}
	near = geom.PointSegment(p, kept.segment(c.ends()))
	near.T = kept.at(near.T)
	return near, true
}
