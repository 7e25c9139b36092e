package graze

import (
	"context"
	"fmt"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
)

// A Stray is a stretch of a line, or a point, that is too far from the other side.
type Stray struct {
	// Pair is its furthest place, with the nearest to that on the other side.
	// The pair's A is on side A.
	Pair
	// OnB is whether the stretch is on side B, and so on the line of Pair.B.
	OnB bool
	// From and To count segments from the line's start, as those of a [Span] do.
	From, To float64
}

// Strays reports the longest stretches of each side's lines, and the points, that
// are further than a distance from the other side; see [Scene.Deviation]. Those of
// side A come first, in order of shape, line and position. A stretch runs on across
// vertices, but not across the first vertex of a closed line.
//
// The tolerance applies to how far a stretch strays, and not to whether it does or
// where it ends: those are right to within the rounding of the coordinates.
//
// If report returns false, Strays stops without an error. It may edit the scenes:
// Strays goes on with them as they were. The errors are those of Deviation.
func (s *Scene) Strays(ctx context.Context, o DeviationOptions, within float64, report func(Stray) bool) error {
	if within < 0 {
		return fmt.Errorf("graze: the distance to look within is %g: it must be 0 or more", within)
	}
	poll := cancelPoll{ctx: ctx}
	directions, err := s.directions(&poll, &o, within)
	if err != nil {
		return err
	}
	for _, d := range directions {
		finder := strayFinder{direction: d, within: min(within, greatestDistance), report: report}
		d.source.members(&poll, &d.from, finder.add)
		if poll.err != nil || !finder.flush() {
			break
		}
	}
	return poll.err
}

// A strayFinder finds the strays of one side, segment after segment.
type strayFinder struct {
	*direction
	within  float64
	report  func(Stray) bool
	stopped bool

	// The latest stray may go on in the next segment.
	latest  Stray
	line    lineID
	pending bool

	covered, gaps []interval
}

// add takes the next segment or point, and reports whether to go on.
func (r *strayFinder) add(c *candidate) bool {
	axis, kept := member{c, &r.from}.axis()
	for _, gap := range r.findGaps(axis) {
		part := interval{kept.at(gap.from), kept.at(gap.to)}
		from, to := float64(c.segment)+part.from, float64(c.segment)+part.to
		if c.kind == KindPoint {
			to = 0
		}
		if !r.pending || r.line != c.lineID() || r.latest.To != from || part.from != 0 {
			if !r.flush() {
				return false
			}
			r.latest, r.line, r.pending, r.search.found = Stray{OnB: r.fromB, From: from}, c.lineID(), true, false
		}
		r.latest.To = to
		if r.search.extend(gap.segment(axis), &r.to) {
			r.latest.Pair = r.bestPair(c, part)
		}
	}
	return true
}

// flush reports the latest stray, and whether to go on.
func (r *strayFinder) flush() bool {
	if r.pending && r.report != nil {
		r.stopped = !r.report(r.latest)
	}
	r.pending = false
	return !r.stopped
}

// findGaps returns the parts of a segment that are not within the distance of anything.
func (r *strayFinder) findGaps(axis geom.Segment) []interval {
	open := r.search.followNearest(axis, &r.to, r.within)
	if open.empty() {
		return nil
	}
	r.covered = append(r.covered[:0], interval{0, open.from})
	var probe bvh.Probe
	rest := open.segment(axis)
	probeAround(&probe, &candidate{a: rest.A, b: rest.B})
	limit := bvh.Limit{Value: r.within + marginOf(axis)}
	r.search.scene.search(&probe, limit, &r.to, r.to.kinds(), func(c *candidate) bvh.Limit {
		centre := *c
		centre.radius = 0
		var near geom.Approach
		if !approach(&rest, &centre, &r.to, &near) || near.Distance > limit.Value {
			return limit
		}
		part := partWithin(axis, c, &r.to, r.within+marginBetween(axis, c))
		if !part.empty() {
			r.covered = append(r.covered, part)
		}
		if part.from <= open.from && part.to == 1 {
			return enough
		}
		return limit
	})
	r.gaps = appendGaps(r.gaps[:0], r.covered)
	return r.gaps
}
