package graze

import (
	"math"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
)

// A picker is a pick under way.
type picker struct {
	cursorView
	radius, bias   float64
	rank           Rank
	vertices, xray bool
}

// A mark is where on a candidate the cursor falls.
type mark struct {
	t, pixels, gap, depth float64
	point                 geom.Vec3
	seen                  geom.Vec3 // what must be visible, relative to the view
}

func (h *PickHit) set(c *candidate, m *mark) {
	h.Hit.set(c, m.t, m.point)
	h.Pixels, h.Gap, h.Depth = m.pixels, m.gap, m.depth
}

func (p *picker) set(cam *camera.Camera, at camera.Pixel, o *PickOptions) bool {
	p.radius, p.bias, p.rank, p.vertices, p.xray = o.Radius, o.Bias, o.Rank, o.Vertices, o.XRay
	return o.Radius >= 0 && o.Bias >= 0 && o.Rank <= RankFront && o.Count >= 0 && o.Filter.valid() && p.center(cam, at)
}

// probe makes the probe for lines and points.
func (p *picker) probe(probe *bvh.Probe, at camera.Pixel) {
	p.setRay(at, probe)
	probe.Measure, probe.Reach, probe.Closest = bvh.Gap, p.radius, p.Square && !p.vertices
	if p.rank == RankFront {
		probe.Measure = bvh.Front
	}
}

// turnToTriangles narrows the probe to the cursor's ray, if triangles matter.
func (p *picker) turnToTriangles(s *Scene, probe *bvh.Probe, f *Filter) bool {
	probe.Measure, probe.Reach = bvh.Front, 0
	return !p.vertices && f.kinds()&KindTriangle != 0 && s.trees[triangleTree].Len() > 0
}

func (p *picker) mayBeHidden(s *Scene) bool { return !p.xray && s.trees[triangleTree].Len() > 0 }

// limit is what it takes to equal a hit or, for nil, to be one.
func (p *picker) limit(h *PickHit) bvh.Limit {
	if h == nil {
		return bvh.Limit{Gap: p.radius, Value: math.Inf(1)}
	}
	return bvh.Limit{Gap: h.Gap, Value: h.Depth * p.DepthUnit}
}

func (r Rank) score(gap, depth, pixels float64) score {
	if r == RankFront {
		gap = 0
	}
	return score{gap, depth, pixels}
}

func (p *picker) beats(m *mark, c *candidate, best *PickHit) bool {
	order := p.rank.score(m.gap, m.depth, m.pixels).compare(p.rank.score(best.Gap, best.Depth, best.Pixels))
	return order < 0 || order == 0 && c.precedes(&best.Element)
}

func (p *picker) visible(s *Scene, m *mark, f *Filter) bool {
	return !p.mayBeHidden(s) || !s.occluded(p.Rows, m.seen, p.bias, f)
}

// parts is how many chances c has: in vertex mode, one for each end.
func (p *picker) parts(c *candidate) int {
	if p.vertices && c.a != c.b {
		return 2
	}
	return 1
}

// mark reports whether a part of c is within the radius, and if so where.
func (p *picker) mark(c *candidate, part int, f *Filter, m *mark) bool {
	if c.kind == KindTriangle {
		return p.markTriangle(c, f, m)
	}
	a, b, kept := p.inView(c, f)
	if end := float64(part); p.vertices {
		kept = interval{max(kept.from, end), min(kept.to, end)}
	}
	if kept.empty() || p.vertices && c.derived(part) {
		return false
	}
	t, pixels, depth := p.closest(a, b, kept)
	m.t, m.pixels, m.gap, m.depth = t, pixels, pixels, depth
	if c.radius > 0 {
		m.seen, m.gap, m.depth = p.surface(geom.Segment{A: pointAt(a, b, kept.from), B: pointAt(a, b, kept.to)}, c.radius)
	}
	m.gap = max(m.gap-c.shape.width/2, 0)
	if !(m.gap <= p.radius) || math.IsInf(m.gap+pixels, 0) {
		return false
	}
	m.point = pointAt(c.a, c.b, t)
	if c.radius == 0 {
		m.seen = pointAt(a, b, t)
	}
	return true
}

func (p *picker) markTriangle(c *candidate, f *Filter, m *mark) bool {
	t, crosses := geom.RayTriangle(p.ray, geom.Triangle{A: c.a.Sub(p.Origin), B: c.b.Sub(p.Origin), C: c.c.Sub(p.Origin)})
	if !crosses {
		return false
	}
	*m = mark{seen: p.ray.At(t)}
	_, m.depth = p.measure(p.image(m.seen))
	m.point = p.Origin.Add(m.seen)
	return p.Far.At(m.seen) >= 0 && f.keeps(m.point)
}
