package graze

import (
	"cmp"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
)

// A sample is a point of a segment, with the element nearest to it.
type sample struct {
	geom.Approach
	nearest candidate
}

// A furthestSearch finds the point of some segments that is furthest from a scene:
// the directed Hausdorff distance, and the depth in a solid. Radii do not count.
//
// It is a branch and bound. Any one element rules out the part of a segment that
// is within the best distance so far, plus the tolerance. The scene is searched
// only from points that are left over, and what is nearest there rules out more.
//
// Its methods take the filter, always the same, since as a field it would escape
// to the heap.
type furthestSearch struct {
	scene     *Scene
	mesh      ID // if not zero, all else is ignored
	tolerance float64

	best     sample
	found    bool
	improved bool // since extend was last called

	// guide is the element that was last of use, and the likeliest to be again.
	guide    candidate
	step     int // the way along its line that last led on
	searches int // of the scene, for tests to count
}

// extend takes in a segment, and reports whether the best point is now on it.
func (u *furthestSearch) extend(axis geom.Segment, f *Filter) bool {
	u.improved = false
	switch {
	case !u.found || u.guide.shape == nil:
		if u.measure(axis, 0, f) && axis.A != axis.B {
			// The middle too, for a segment so short that rounding rules it all out.
			u.settle(axis, f)
			u.measure(axis, 0.5, f)
			u.measure(axis, 1, f)
		}
	case axis.A != axis.B:
		u.settle(axis, f)
	case distanceAt(axis, 0, &u.guide, f) > u.radius():
		u.measure(axis, 0, f)
	}
	return u.improved
}

// settle rules out or measures every point of a segment.
func (u *furthestSearch) settle(axis geom.Segment, f *Filter) {
	open := u.followNearest(axis, f, u.radius())
	if open.empty() {
		return
	}
	u.measure(axis, open.to, f)
	last := u.guide
	if distanceAt(axis, open.from, &last, f) > u.radius() {
		u.measure(axis, open.from, f)
		u.subdivide(axis, open, last, f)
		u.guide = last
	}
}

// radius is the distance up to which a point is of no interest. The segment that
// has the best point gets no tolerance, so that a result is seldom seen to use it.
func (u *furthestSearch) radius() float64 {
	if u.improved {
		return u.best.Distance
	}
	return u.best.Distance + u.tolerance
}

func distanceAt(axis geom.Segment, t float64, c *candidate, f *Filter) float64 {
	near, _ := fromPoint(axis.At(t), c, f)
	return near.Distance
}

// subdivide settles an open part of a segment, given the elements nearest its two
// ends: the guide and last.
func (u *furthestSearch) subdivide(axis geom.Segment, open interval, last candidate, f *Filter) {
	for {
		end := partWithin(axis, &last, f, u.radius()+marginBetween(axis, &last))
		if end.to >= open.to {
			open.to = min(open.to, end.from)
		}
		if !open.empty() {
			open = u.follow(axis, open, f, u.radius())
		}
		if open.empty() {
			return
		}
		guideAtStart, guideAtEnd := distanceAt(axis, open.from, &u.guide, f), distanceAt(axis, open.to, &u.guide, f)
		lastAtStart, lastAtEnd := distanceAt(axis, open.from, &last, f), distanceAt(axis, open.to, &last, f)
		// By convexity, the greater distance at the two ends bounds all between.
		if max(guideAtStart, guideAtEnd) <= u.radius()+marginBetween(axis, &u.guide) ||
			max(lastAtStart, lastAtEnd) <= u.radius()+marginBetween(axis, &last) {
			return
		}
		// Split where the two distances would meet if they were linear, as they often are.
		share, fall, rise := 0.5, lastAtStart-guideAtStart, guideAtEnd-lastAtEnd
		if rise > 0 && fall > 0 {
			share = min(max(fall/(rise+fall), 0.125), 0.875)
		}
		t, first := open.at(share), u.guide
		if t <= open.from || t >= open.to {
			return
		}
		u.measure(axis, t, f)
		middle := u.guide
		u.guide = first
		u.subdivide(axis, interval{open.from, t}, middle, f)
		u.guide, open.from = middle, t
	}
}

// followNearest is follow for a whole segment, with a new guide if the old one fails.
func (u *furthestSearch) followNearest(axis geom.Segment, f *Filter, radius float64) interval {
	open := u.follow(axis, whole, f, radius)
	if open.empty() {
		return open
	}
	// At a vertex many elements tie. The middle finds the one that runs alongside.
	_, found := u.seek(axis.At(open.at(0.5)), f, radius+marginOf(axis))
	if !found {
		return open
	}
	return u.follow(axis, open, f, radius)
}

// mostFollowed limits the steps along a line, beyond which searching is quicker.
const mostFollowed = 64

// follow returns what is left of an open part of a segment once its start is taken
// away, as far as that stays within a radius of the guide and its line. Lines that
// run together thus need no search, wherever their vertices are.
func (u *furthestSearch) follow(axis geom.Segment, open interval, f *Filter, radius float64) interval {
	advance := func(c *candidate) bool {
		part := partWithin(axis, c, f, radius+marginBetween(axis, c))
		switch {
		case part.from > open.from:
			return false
		case part.to >= open.to:
			open = nowhere
		case part.to > open.from:
			open.from = part.to
		default:
			return false
		}
		return true
	}
	step := func(step int) bool {
		var next candidate
		if !next.loadNeighbour(u.guide.shape, u.guide.line, u.guide.segment, step) || !f.passes(&next, KindLine) || !advance(&next) {
			return false
		}
		u.guide, u.step = next, step
		return true
	}
	if u.guide.shape == nil {
		return open
	}
	advance(&u.guide)
	for range mostFollowed {
		ahead := cmp.Or(u.step, 1)
		if open.empty() || u.guide.kind != KindLine || !step(ahead) && !step(-ahead) {
			break
		}
	}
	return open
}

// measure makes the element nearest the point at t the guide, and the point the
// best if it is. It fails if the filter leaves nothing.
func (u *furthestSearch) measure(axis geom.Segment, t float64, f *Filter) bool {
	near, ok := u.seek(axis.At(t), f, unlimited.Value)
	// The margin keeps rounding alone from parting a line from its copy.
	if ok && (!u.found || near.Distance > max(u.best.Distance, marginOf(axis))) {
		near.S = t
		u.best, u.found, u.improved = sample{near, u.guide}, true, true
	}
	return ok
}

// seek makes the element nearest p the guide, if it is within a distance, and
// returns the approach to it.
func (u *furthestSearch) seek(p geom.Vec3, f *Filter, within float64) (best geom.Approach, found bool) {
	u.searches++
	limit, kinds := bvh.Limit{Value: within}, f.kinds()
	if u.mesh != 0 {
		kinds = KindTriangle
	}
	if u.guide.shape != nil {
		best, _ = fromPoint(p, &u.guide, f)
		found, limit.Value = best.Distance <= within, min(best.Distance, within)
	}
	var probe bvh.Probe
	probeFrom(&probe, &geom.Segment{A: p, B: p})
	u.scene.search(&probe, limit, f, kinds, func(c *candidate) bvh.Limit {
		if u.mesh != 0 && c.shape.id != u.mesh {
			return limit
		}
		near, ok := fromPoint(p, c, f)
		if ok && (near.Distance < limit.Value || near.Distance == limit.Value && (!found || c.ref().compare(u.guide.ref()) < 0)) {
			best, found, u.guide, limit.Value = near, true, *c, near.Distance
		}
		return limit
	})
	return best, found
}
