package graze

import (
	"math"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
)

// SweepOptions are the options of [Scene.Sweep].
type SweepOptions struct {
	Filter Filter
	// Within, if not nil, is how far the body moves: write new(0.5). Zero finds
	// only what stops it at once, and a negative distance nothing.
	Within *float64
}

// A SweepHit is the place on an element that a moving body first runs into.
type SweepHit struct {
	Hit
	// Distance is how far the body has come, in world units whatever the length
	// of its direction.
	Distance float64
	// Normal is the unit normal of the contact. It points towards the body.
	Normal geom.Vec3
	// Depth is how far along Normal a body that starts embedded in the element
	// must move to be out of it. For any other body it is 0.
	Depth float64
}

// Sweep moves a capsule along a direction, without turning it, and returns the
// first line, tube, point, ball or triangle that stops it.
//
// A contact that the motion does not deepen is no hit, so a body that rests on
// a floor can slide or jump; see [geom.TimeOfImpact]. A body that starts embedded
// and moves further in hits at distance 0, and of such hits the deepest wins.
// An embedded body also passes whatever it would overlap by no more than its
// depth, up to half its radius. So a body that has sunk a little into a floor
// does not catch on the edges between the floor's triangles.
func (s *Scene) Sweep(body geom.Capsule, direction geom.Vec3, o SweepOptions) (best SweepHit, found bool) {
	var w sweeper
	if !w.set(body, direction, &o) {
		return best, false
	}
	found = w.search(s, &o.Filter, &best)
	if found && w.deepest > 0 {
		w.allowance, best = min(w.deepest, body.Radius/2), SweepHit{}
		found = w.search(s, &o.Filter, &best)
	}
	return best, found
}

// A sweeper is a sweep under way.
type sweeper struct {
	body      geom.Capsule
	direction geom.Vec3 // as given: normalising it would move it off a line that it meets
	speed     float64   // the length of the direction
	length    float64   // how far the body moves
	volume    sweptVolume

	deepest   float64 // the greatest overlap at the start, of those seen
	allowance float64 // the overlap that is no hit
}

func (w *sweeper) set(body geom.Capsule, direction geom.Vec3, o *SweepOptions) bool {
	w.length = math.Inf(1)
	if o.Within != nil {
		w.length = *o.Within
	}
	if !inRange(body.A) || !inRange(body.B) || !isLength(body.Radius) || !isDirection(direction) || !(w.length >= 0) || !o.Filter.valid() {
		return false
	}
	w.body, w.direction, w.speed = body, direction, direction.Len()
	if w.speed < 0x1p-100 {
		w.direction, w.speed = direction.Unit(), 1 // or times could overflow
	}
	w.volume.set(&body, w.direction.Scale(1/w.speed))
	return true
}

// The index's probes are rounder and larger than the volume that a body sweeps.
// Once they have offered this many triangles in vain, a short sweep starts again
// with a box test of its own. That is tighter, but slower and in no order.
const mostMissedTriangles = 8

func (w *sweeper) search(s *Scene, f *Filter, best *SweepHit) (found bool) {
	var winner candidate
	limit, missed := w.length, 0
	try := func(c *candidate) {
		if w.volume.misses(c, limit) {
			if c.kind == KindTriangle {
				missed++
			}
			return
		}
		impact, ok := w.meet(c, f)
		distance := float64(impact.T * w.speed)
		if ok && distance <= limit && (!found || best.losesTo(c, distance, impact.Depth)) {
			best.Element, best.Distance, best.Normal, best.Depth = c.element(), distance, impact.Normal, impact.Depth
			winner, limit, found = *c, distance, true
		}
	}
	tooMany := func() bool { return missed > mostMissedTriangles && w.volume.isShort(limit) && !s.linear }
	var probe bvh.Probe
	lead := w.volume.probe(&probe, limit)
	// Triangles come last, so giving up on them loses nothing else.
	s.search(&probe, bvh.Limit{Value: limit + lead}, f, f.kinds(), func(c *candidate) bvh.Limit {
		try(c)
		if c.kind == KindTriangle && tooMany() {
			return enough
		}
		return bvh.Limit{Value: limit + lead}
	})
	if tooMany() {
		s.visitTriangles(f, func(center, half geom.Vec3) bool { return w.volume.missesBox(center, half, limit) }, try)
	}
	if found {
		moved := w.volume.heading.Scale(best.Distance)
		var near geom.Approach
		approach(&geom.Segment{A: w.body.A.Add(moved), B: w.body.B.Add(moved)}, &winner, f, &near)
		best.T, best.Point = near.T, near.To
	}
	return found
}

// losesTo ranks hits: by distance, then the deeper, then in the order of ties.
func (h *SweepHit) losesTo(c *candidate, distance, depth float64) bool {
	switch {
	case distance != h.Distance:
		return distance < h.Distance
	case depth != h.Depth:
		return depth > h.Depth
	}
	return c.precedes(&h.Element)
}

// meet returns the impact with a candidate, unless it is within the allowance.
func (w *sweeper) meet(c *candidate, f *Filter) (geom.Impact, bool) {
	impact, ok := w.impact(w.body, c, f)
	w.deepest = max(w.deepest, impact.Depth)
	if ok && w.allowance > 0 {
		thinner := w.body
		thinner.Radius -= w.allowance
		_, ok = w.impact(thinner, c, f)
	}
	return impact, ok
}

// impact is the kernel: it sweeps a body at what the planes leave of a candidate.
func (w *sweeper) impact(body geom.Capsule, c *candidate, f *Filter) (first geom.Impact, ok bool) {
	if c.kind != KindTriangle {
		kept := f.cut(c)
		if kept.empty() {
			return first, false
		}
		a, b := kept.of(c.a, c.b)
		return geom.TimeOfImpact(body, w.direction, geom.Capsule{A: a, B: b, Radius: c.radius}, geom.Vec3{})
	}
	eachPiece(c.corners(), f.Planes, func(piece geom.Triangle) {
		impact, hit := geom.SweepTriangle(body, w.direction, piece)
		deeper := hit == ok && impact.T == first.T && impact.Depth > first.Depth
		if deeper || hit && (!ok || impact.T < first.T) {
			first, ok = impact, hit
		}
	})
	return first, ok
}
