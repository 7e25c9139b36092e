package graze

import (
	"cmp"
	"context"
	"fmt"

	"github.com/graze/graze/geom"
)

// defaultTolerance is relative to the diagonal of the two sides.
const defaultTolerance = 1e-6

// DeviationOptions are the options of [Scene.Deviation] and [Scene.Strays].
type DeviationOptions struct {
	// A and B choose the two sides.
	A, B Filter
	// Other is the scene of side B. If it is nil, both sides are in one scene.
	Other *Scene
	// Tolerance is by how much a greatest distance may fall short of the true one.
	// Zero means a millionth of the diagonal of the box around both sides.
	Tolerance float64
}

// A Deviation says how far two sides are from being the same.
type Deviation struct {
	// Distance is the greater of the two below: the Hausdorff distance.
	Distance float64
	// AToB is the place on side A's lines and points that is furthest from side B,
	// with the place on B that is nearest to it. BToA is the reverse. In both, the
	// pair's A is on side A. Each is nil if it would start from only triangles.
	AToB, BToA *Pair
}

// Deviation returns the greatest distance from any point on the lines and points
// of each side to the lines, points and triangles of the other. It looks at the
// whole of each segment, so it does not matter where lines have their vertices.
// It goes by centre lines, whatever their radii. Equal sides give exactly 0.
//
// The error is the context's, or says which option means nothing, or wraps
// [ErrNoLines] if a side is empty or both have only triangles.
func (s *Scene) Deviation(ctx context.Context, o DeviationOptions) (Deviation, error) {
	poll := cancelPoll{ctx: ctx}
	directions, err := s.directions(&poll, &o, 0)
	if err != nil {
		return Deviation{}, err
	}
	var result Deviation
	for _, d := range directions {
		pair := d.furthest(&poll)
		if d.fromB {
			result.BToA = &pair
		} else {
			result.AToB = &pair
		}
		result.Distance = max(result.Distance, pair.Distance)
	}
	if poll.err != nil {
		return Deviation{}, poll.err
	}
	return result, nil
}

// A direction is the measuring of one side's lines and points against the other side.
type direction struct {
	source   *Scene
	from, to Filter
	fromB    bool
	search   furthestSearch
}

// directions checks the options, and returns the directions that have something to measure.
func (s *Scene) directions(poll *cancelPoll, o *DeviationOptions, within float64) ([]*direction, error) {
	if err := checkSets(&o.A, &o.B, within); err != nil {
		return nil, err
	}
	if !isLength(o.Tolerance) {
		return nil, fmt.Errorf("graze: %w", notLength("tolerance", o.Tolerance))
	}
	// Clones, so that a callback may edit the scenes.
	a, b := s.Clone(), cmp.Or(o.Other, s).Clone()
	box := geom.EmptyBox()
	kindsA, kindsB := a.addBounds(poll, &o.A, &box), b.addBounds(poll, &o.B, &box)
	switch {
	case poll.err != nil:
		return nil, poll.err
	case kindsA == 0:
		return nil, fmt.Errorf("graze: side A has %w, nor points or triangles", ErrNoLines)
	case kindsB == 0:
		return nil, fmt.Errorf("graze: side B has %w, nor points or triangles", ErrNoLines)
	case kindsA|kindsB == KindTriangle:
		return nil, fmt.Errorf("graze: both sides have only triangles, and %w", ErrNoLines)
	}
	tolerance := cmp.Or(o.Tolerance, defaultTolerance*box.Size().Len())
	var directions []*direction
	if kindsA != KindTriangle {
		directions = append(directions, &direction{a, o.A, o.B, false, furthestSearch{scene: b, tolerance: tolerance}})
	}
	if kindsB != KindTriangle {
		directions = append(directions, &direction{b, o.B, o.A, true, furthestSearch{scene: a, tolerance: tolerance}})
	}
	for _, d := range directions {
		d.from.Kinds = d.from.kinds() &^ KindTriangle
	}
	return directions, nil
}

// addBounds extends a box by what a filter leaves, and returns the kinds of that.
func (s *Scene) addBounds(poll *cancelPoll, f *Filter, box *geom.Box) (kinds Kind) {
	add := func(a, b geom.Vec3) { box.Min, box.Max = box.Min.Min(a.Min(b)), box.Max.Max(a.Max(b)) }
	s.members(poll, f, func(c *candidate) bool {
		kinds |= c.kind
		if c.kind == KindTriangle {
			eachPiece(c.corners(), f.Planes, func(t geom.Triangle) { add(t.A, t.B); add(t.A, t.C) })
		} else {
			add(f.cut(c).of(c.a, c.b))
		}
		return true
	})
	return kinds
}

func (d *direction) furthest(poll *cancelPoll) (pair Pair) {
	d.source.members(poll, &d.from, func(c *candidate) bool {
		axis, kept := member{c, &d.from}.axis()
		if d.search.extend(axis, &d.to) {
			pair = d.bestPair(c, kept)
		}
		return true
	})
	return pair
}

// bestPair returns the search's best point, which it found on a part of c.
func (d *direction) bestPair(c *candidate, part interval) Pair {
	best := d.search.best
	best.S = part.at(best.S)
	pair := pairAt(c.element(), best.nearest.element(), &best.Approach)
	if d.fromB {
		pair.A, pair.B = pair.B, pair.A
	}
	return pair
}
