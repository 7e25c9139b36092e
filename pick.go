package graze

import (
	"github.com/graze/graze/camera"
	"github.com/graze/graze/internal/bvh"
)

// A Rank decides between the elements within a pick's radius.
type Rank uint8

// The ranks. Any other value finds nothing.
const (
	// RankNearest prefers the least gap, then depth, then pixels: what is drawn
	// under the cursor wins, or else what is closest to it.
	RankNearest Rank = iota
	// RankFront prefers the least depth, then pixels. It suits lines so dense
	// that they form walls.
	RankFront
)

// String returns "nearest" or "front".
func (r Rank) String() string { return enumName(r, "Rank", "nearest", "front") }

// PickOptions are the options of [Scene.Pick] and [Scene.PickAll].
type PickOptions struct {
	Filter Filter
	// Radius is the greatest gap, in pixels, between the cursor and what is
	// drawn. It may be infinite. At 0 the cursor must be within a line's width.
	Radius float64
	Rank   Rank
	// Vertices picks only points, and the vertices of lines that are not derived; see [Hit.Vertex].
	Vertices bool
	// XRay stops triangles from hiding what is behind them.
	XRay bool
	// Bias is how far behind a triangle's plane, in world units, a line may be
	// and still count as lying on it. Zero allows for rounding to float32.
	Bias float64
	// Count is the most results for a list; 0 is no limit.
	Count int
}

// A PickHit is the place on an element that is nearest the cursor in pixels.
type PickHit struct {
	Hit
	// Pixels is the distance from the cursor to Point on the screen.
	Pixels float64
	// Gap is the distance in pixels to what is drawn: Pixels less half the width,
	// or from a tube's surface, and never below 0.
	Gap float64
	// Depth is along the viewing direction, in view-space units. For a tube it
	// is that of the surface.
	Depth float64
}

// Pick returns what is under or near a cursor. A cursor outside the viewport
// hits nothing.
//
// The rank chooses a segment, and the hit then settles along its line for as
// long as that brings it nearer the cursor. A triangle is hit only directly
// under the cursor, and only if no line or point in reach is visible.
func (s *Scene) Pick(cam *camera.Camera, at camera.Pixel, o PickOptions) (best PickHit, found bool) {
	var list bvh.Shortlist
	switch {
	case !s.shortlistPick(&list, cam, at, &o):
		found = s.pick(cam, at, &o, nil, &best)
	case !list.Empty():
		found = s.pick(cam, at, &o, &list, &best)
	}
	return
}

// shortlistPick reports whether the shortcut could list all that may win a pick.
func (s *Scene) shortlistPick(list *bvh.Shortlist, cam *camera.Camera, at camera.Pixel, o *PickOptions) bool {
	rows := rowsOf(cam)
	reach, gap := 0.0, o.Radius
	if o.Rank == RankFront {
		reach, gap = gap, reach
	}
	return !o.Vertices && s.shortcut.kinds&KindLine != 0 && s.shortcut.serves(&o.Filter) &&
		rows.Fan.Usable && rows.Contains(at.X, at.Y) && s.shortcut.Pick(list, &rows.Fan, at.X, at.Y, reach, gap)
}

// pick finds the best hit on a shortlist or, for nil, in the whole scene.
func (s *Scene) pick(cam *camera.Camera, at camera.Pixel, o *PickOptions, list *bvh.Shortlist, best *PickHit) (found bool) {
	var p picker
	if !p.set(cam, at, o) {
		return false
	}
	limit := p.limit(nil)
	keepBest := func(c *candidate) bvh.Limit {
		var m mark
		for part := range p.parts(c) {
			if p.mark(c, part, &o.Filter, &m) && (!found || p.beats(&m, c, best)) && p.visible(s, &m, &o.Filter) {
				best.set(c, &m)
				found, limit = true, p.limit(best)
			}
		}
		return limit
	}
	if list != nil {
		var c candidate
		for !list.Empty() {
			s.take(list, &c)
			keepBest(&c)
		}
	} else {
		var probe bvh.Probe
		p.probe(&probe, at)
		probe.Best = probe.Closest && !p.mayBeHidden(s)
		s.search(&probe, limit, &o.Filter, o.Filter.kinds()&^KindTriangle, keepBest)
		if !found && p.turnToTriangles(s, &probe, &o.Filter) {
			s.search(&probe, limit, &o.Filter, KindTriangle, keepBest)
		}
	}
	if found {
		p.settle(s, best, &o.Filter)
	}
	return found
}

// PickAll appends a hit for each visible line and point within the radius, in
// order of rank, and then the visible triangles under the cursor. The first is
// what Pick returns.
func (s *Scene) PickAll(dst []PickHit, cam *camera.Camera, at camera.Pixel, o PickOptions) []PickHit {
	var p picker
	if !p.set(cam, at, &o) {
		return dst
	}
	var probe bvh.Probe
	p.probe(&probe, at)
	collect := func(dst []PickHit, count int, kinds Kind) []PickHit {
		list, limit := newRanking(dst, count), p.limit(nil)
		s.search(&probe, limit, &o.Filter, kinds, func(c *candidate) bvh.Limit {
			var m mark
			for part := range p.parts(c) {
				if !p.mark(c, part, &o.Filter, &m) {
					continue
				}
				score := p.rank.score(m.gap, m.depth, m.pixels)
				if slot, ok := list.wants(c, score); ok && p.visible(s, &m, &o.Filter) {
					list.take(slot, c, score).set(c, &m)
					if list.full() {
						limit = p.limit(list.last())
					}
				}
			}
			return limit
		})
		return list.finish()
	}
	start := len(dst)
	dst = collect(dst, o.Count, o.Filter.kinds()&^KindTriangle)
	for i := range dst[start:] {
		p.settle(s, &dst[start+i], &o.Filter)
	}
	if left := o.Count - (len(dst) - start); (o.Count == 0 || left > 0) && p.turnToTriangles(s, &probe, &o.Filter) {
		dst = collect(dst, max(left, 0), KindTriangle)
	}
	return dst
}
