package graze

import (
	"math"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
)

// NearestOptions are the options of [Scene.Nearest] and its relatives.
type NearestOptions struct {
	Filter Filter
	// Within, if not nil, is the greatest distance to report: write new(0.5).
	// Zero finds what touches, and a negative distance what is deep in a tube.
	Within *float64
	// Count is the most results for a list; 0 is no limit.
	Count int
	// Solid gives closed meshes an inside; [Scene.CheckSolids] tells if any is open,
	// and so has none. A query that enters a solid is at minus its depth from the
	// nearest triangle, and a list then has no other triangle of that solid. The
	// depth of a segment is its greatest.
	Solid bool
}

// A NearestHit is the place on an element that is closest to the query.
type NearestHit struct {
	Hit
	// Distance is to the element's surface, so negative inside a tube.
	Distance float64
	// From is the query's own closest point.
	From geom.Vec3
}

// Nearest returns the line, point or triangle closest to p.
func (s *Scene) Nearest(p geom.Vec3, o NearestOptions) (best NearestHit, found bool) {
	found = s.nearest(&geom.Segment{A: p, B: p}, &o, &best)
	return
}

// NearestToSegment returns the line, point or triangle closest to a segment.
func (s *Scene) NearestToSegment(from geom.Segment, o NearestOptions) (best NearestHit, found bool) {
	found = s.nearest(&from, &o, &best)
	return
}

// NearestAll appends the closest place of each line, point and triangle to p,
// closest first, as far as the options' Within and Count allow.
func (s *Scene) NearestAll(dst []NearestHit, p geom.Vec3, o NearestOptions) []NearestHit {
	return s.NearestAllToSegment(dst, geom.Segment{A: p, B: p}, o)
}

// NearestAllToSegment is [Scene.NearestAll] from a segment.
func (s *Scene) NearestAllToSegment(dst []NearestHit, from geom.Segment, o NearestOptions) []NearestHit {
	if o.Solid {
		return s.nearestAllSigned(dst, &from, &o)
	}
	limit, ok := o.limit(&from)
	if !ok {
		return dst
	}
	list := newRanking(dst, o.Count)
	var probe bvh.Probe
	probeFrom(&probe, &from)
	s.search(&probe, limit, &o.Filter, o.Filter.kinds(), func(c *candidate) bvh.Limit {
		var near geom.Approach
		if !approach(&from, c, &o.Filter, &near) || near.Distance > limit.Value {
			return limit
		}
		if slot, ok := list.wants(c, score{first: near.Distance}); ok {
			list.take(slot, c, score{first: near.Distance}).set(c, &near)
			if list.full() {
				limit.Value = list.last().Distance
			}
		}
		return limit
	})
	return list.finish()
}

func (s *Scene) nearest(from *geom.Segment, o *NearestOptions, best *NearestHit) (found bool) {
	if o.Solid {
		return s.nearestSigned(from, o, best)
	}
	limit, ok := o.limit(from)
	if !ok {
		return false
	}
	keepBest := func(c *candidate) bvh.Limit {
		var near geom.Approach
		if approach(from, c, &o.Filter, &near) && (near.Distance < limit.Value || near.Distance == limit.Value && (!found || c.precedes(&best.Element))) {
			best.set(c, &near)
			found, limit.Value = true, near.Distance
		}
		return limit
	}
	var list bvh.Shortlist
	if from.A == from.B && s.shortcut.serves(&o.Filter) && s.shortcut.Nearest(&list, &from.A, limit.Value) {
		var c candidate
		for !list.Empty() {
			s.take(&list, &c)
			keepBest(&c)
		}
		return found
	}
	probe := bvh.Probe{Best: true}
	probeFrom(&probe, from)
	s.search(&probe, limit, &o.Filter, o.Filter.kinds(), keepBest)
	return found
}

// limit returns the options' limit, and whether the query means anything.
func (o *NearestOptions) limit(from *geom.Segment) (bvh.Limit, bool) {
	limit := unlimited
	if o.Within != nil {
		limit.Value = *o.Within
	}
	return limit, inRange(from.A) && inRange(from.B) && !math.IsNaN(limit.Value) && o.Count >= 0 && o.Filter.valid()
}

func (h *NearestHit) set(c *candidate, near *geom.Approach) {
	h.Hit.set(c, near.T, near.To)
	h.Distance, h.From = near.Distance, near.From
}

// probeFrom makes p measure distances from a segment, or from the point that it is.
func probeFrom(p *bvh.Probe, from *geom.Segment) {
	p.Measure, p.Origin = bvh.FromPoint, from.A
	if from.A != from.B {
		span := from.B.Sub(from.A)
		p.Measure, p.Direction, p.Far = bvh.FromSegment, span.Unit(), span.Len()
	}
}

// approach measures from a segment to the surface of what the filter's planes
// leave of a candidate. T refers to the uncut candidate.
func approach(from *geom.Segment, c *candidate, f *Filter, near *geom.Approach) (ok bool) {
	if c.kind == KindTriangle && len(f.Planes) == 0 {
		*near = approachTriangle(from, c.corners())
		return true
	}
	if c.kind == KindTriangle {
		eachPiece(c.corners(), f.Planes, func(piece geom.Triangle) {
			if a := approachTriangle(from, piece); !ok || a.Distance < near.Distance {
				*near, ok = a, true
			}
		})
		return ok
	}
	kept := f.cut(c)
	if kept.empty() {
		return false
	}
	if a, b := kept.of(c.a, c.b); from.A == from.B {
		*near = geom.PointSegment(from.A, geom.Segment{A: a, B: b})
	} else {
		*near = geom.SegmentSegment(*from, geom.Segment{A: a, B: b})
	}
	near.T, near.Distance = kept.at(near.T), near.Distance-c.radius
	return true
}

func approachTriangle(from *geom.Segment, t geom.Triangle) geom.Approach {
	if from.A == from.B {
		return geom.PointTriangle(from.A, t)
	}
	return geom.SegmentTriangle(*from, t)
}
