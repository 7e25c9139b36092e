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
	probe          bvh.Probe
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
	p.probe.Measure, p.probe.Reach = bvh.Gap, o.Radius
	if o.Rank == RankFront {
		p.probe.Measure = bvh.Front
	}
	if !(o.Radius >= 0 && o.Bias >= 0 && o.Rank <= RankFront && o.Count >= 0 && o.Filter.valid() && p.cursorView.set(cam, at, &p.probe)) {
		return false
	}
	p.probe.Closest = p.Square && !p.vertices
	return true
}

// turnToTriangles narrows the probe to the cursor's ray, if triangles matter.
func (p *picker) turnToTriangles(s *Scene, f *Filter) bool {
	p.probe.Measure, p.probe.Reach = bvh.Front, 0
	return !p.vertices && f.kinds()&KindTriangle != 0 && s.trees[triangleTree].Len() > 0
}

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
	return p.xray || !s.occluded(p.Rows, m.seen, p.bias, f)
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

// settle moves a hit to neighbouring segments for as long as they are nearer
// the cursor. Without it, rank would hit a finely divided line at the rim of
// the radius. A shared vertex goes to the lower segment, as every tie does.
func (p *picker) settle(s *Scene, h *PickHit, f *Filter) {
	if h.Kind != KindLine || p.vertices {
		return
	}
	e, cameFrom := s.shapes.get(h.Shape), 0
	var c candidate
	var m mark
	for {
		from, moved := h.Segment, 0
		for _, step := range [...]int{-1, 1} {
			if step == cameFrom || !c.loadNeighbour(e, h.Line, from, step) || !f.passes(&c, KindLine) || !p.mark(&c, 0, f, &m) {
				continue
			}
			tie := m.pixels == h.Pixels && m.point == h.Point && c.segment < h.Segment
			if (m.pixels < h.Pixels || tie) && p.visible(s, &m, f) {
				h.set(&c, &m)
				moved = step
			}
		}
		if moved == 0 {
			return
		}
		cameFrom = -moved
	}
}

// loadNeighbour makes c the first segment with a length before (step -1) or
// after (step 1) the given one, round the seam of a closed line.
func (c *candidate) loadNeighbour(e *entry, line, segment, step int) bool {
	_, count := e.geometry.span(line)
	segments := count - 1
	for range segments - 1 {
		segment += step
		if segment < 0 || segment == segments {
			if !e.geometry.isClosed(line) {
				return false
			}
			segment = (segment + segments) % segments
		}
		c.loadSegment(e, line, segment)
		if c.a != c.b {
			return true
		}
	}
	return false
}
