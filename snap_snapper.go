package graze

import (
	"math"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
)

// A snapper is a snap under way. It looks for one kind at a time.
type snapper struct {
	cursorView
	probe          bvh.Probe
	radius, bias   float64
	anchor         geom.Vec3
	anchored, xray bool
	kinds          Kind // of the elements to snap to

	kind SnapKind
	best SnapHit
	// actual holds the true pixels and depth of a best whose Depth is infinite;
	// see offerPoint.
	actual score
	// deserted means that a search met nothing, so another would not.
	deserted bool
}

func (p *snapper) set(cam *camera.Camera, at camera.Pixel, o *SnapOptions) bool {
	p.radius, p.bias, p.xray = o.Radius, o.Bias, o.XRay
	p.kinds = o.Filter.kinds()
	if !o.Meshes {
		p.kinds &^= KindTriangle
	}
	p.anchored = o.Anchor != nil && inRange(*o.Anchor)
	if p.anchored {
		p.anchor = *o.Anchor
	}
	p.probe.Measure, p.probe.Reach = bvh.Gap, o.Radius
	if !(o.Radius >= 0 && o.Bias >= 0 && o.Filter.valid() && p.center(cam, at)) {
		return false
	}
	p.setRay(at, &p.probe)
	return true
}

func (p *snapper) found() bool { return p.best.Kind != 0 }

// limit is what it takes to equal a place. No segment's gap exceeds the pixels
// of a place on it, so the bounds that serve a pick serve here.
func (p *snapper) limit(pixels, depth float64) bvh.Limit {
	return bvh.Limit{Gap: pixels, Value: depth * p.DepthUnit}
}

// wants reports whether a place is within the radius, and as good as the best.
func (p *snapper) wants(pixels, depth float64) bool {
	if p.found() {
		return pixels < p.best.Pixels || pixels == p.best.Pixels && depth <= p.best.Depth
	}
	return pixels <= p.radius && pixels < math.Inf(1)
}

// beats reports whether a place that is wanted should replace the best.
func (p *snapper) beats(h *SnapHit) bool {
	if !p.found() || h.Pixels != p.best.Pixels || h.Depth != p.best.Depth {
		return true
	}
	if order := h.Target.compare(&p.best.Target.Element); order != 0 {
		return order < 0
	}
	return h.Other.compare(&p.best.Other.Element) < 0
}

func (p *snapper) visible(s *Scene, seen geom.Vec3, f *Filter) bool {
	return p.xray || !s.occluded(p.Rows, seen, p.bias, f)
}

// toSegment looks for a kind of place that one segment or point defines.
func (p *snapper) toSegment(s *Scene, f *Filter) {
	limit := p.limit(p.radius, math.Inf(1))
	p.deserted = true
	s.search(&p.probe, limit, f, p.kinds, func(c *candidate) bvh.Limit {
		p.deserted = false
		for i := range c.edges() {
			edge := c.edge(i)
			p.offerPlaces(s, &edge, f)
		}
		if p.found() {
			limit = p.limit(p.best.Pixels, p.best.Depth)
		}
		return limit
	})
}

func (p *snapper) offerPlaces(s *Scene, c *candidate, f *Filter) {
	piece, _ := c.shape.geometry.pieceAt(c.line, c.segment)
	if piece != nil && piece.Curve != nil && p.kind != SnapEnd && p.kind != SnapVertex {
		p.offerCurve(s, c, f)
		return
	}
	first, second := p.places(c, f)
	for _, t := range [...]float64{first, second} {
		if t >= 0 {
			p.offer(s, c, t, f)
		}
	}
}

// noPlace stands in for a parameter that a segment does not have.
const noPlace = -1

// places returns the parameters of up to two places on c of the kind looked for.
func (p *snapper) places(c *candidate, f *Filter) (first, second float64) {
	first, second = noPlace, noPlace
	switch g := c.shape.geometry; {
	case p.kind == SnapNearest:
		if a, b, kept := p.inView(c, f); !kept.empty() {
			first, _, _ = p.closest(a, b, kept)
		}
	case p.kind == SnapEnd && c.kind != KindTriangle:
		if c.segment == 0 && !g.isClosed(c.line) {
			first = 0
		}
		if _, count := g.span(c.line); c.segment == count-2 && !g.isClosed(c.line) {
			second = 1
		}
	case p.kind == SnapVertex:
		if !c.derived(0) {
			first = 0
		}
		if !c.derived(1) {
			second = 1
		}
	case c.a == c.b:
	case p.kind == SnapMidpoint:
		first = c.middle()
	case p.kind == SnapPerpendicular:
		if along := c.b.Sub(c.a); p.anchor.Sub(c.a).Dot(along) >= 0 && p.anchor.Sub(c.b).Dot(along) <= 0 {
			first = geom.PointSegment(p.anchor, c.ends()).T
		}
	}
	return first, second
}

// middle returns where on c its middle lies, or that of the piece without a curve
// that holds it.
func (c *candidate) middle() float64 {
	g := c.shape.geometry
	piece, index := g.pieceAt(c.line, c.segment)
	if piece == nil {
		return 0.5
	}
	t := float64(piece.First+piece.Last)/2 - float64(c.segment)
	if t > 1 || g.isLoop(c.line, index) {
		return noPlace
	}
	return t
}

// offer makes the place at t on c the best, if it is.
func (p *snapper) offer(s *Scene, c *candidate, t float64, f *Filter) {
	a, b, kept := p.inView(c, f)
	pixels, depth := p.measure(p.image(a).towards(p.image(b), t))
	if t < kept.from || t > kept.to || !p.wants(pixels, depth) {
		return
	}
	point := c.ends().At(t)
	hit := SnapHit{Kind: p.kind, Point: point, Pixels: pixels, Depth: depth, Target: Hit{c.element(), t, point}}
	if p.beats(&hit) && p.visible(s, pointAt(a, b, t), f) {
		p.best = hit
	}
}

func (p *snapper) toGrid(s *Scene, g *Grid, f *Filter) {
	if !inRange(g.Origin) || !isDirection(g.U) || !isDirection(g.V) {
		return
	}
	u, v, origin := g.U.Unit(), g.V.Unit(), g.Origin.Sub(p.Origin)
	normal := u.Cross(v)
	area := normal.Dot(normal)
	if area < 0x1p-90 { // parallel, to within rounding
		return
	}
	t, meets := geom.RayPlane(p.ray, geom.Plane{Point: origin, Normal: normal})
	if !meets {
		return
	}
	offset := p.ray.At(t).Sub(origin)
	i := math.Floor(offset.Cross(v).Dot(normal) / area / g.U.Len())
	j := math.Floor(u.Cross(offset).Dot(normal) / area / g.V.Len())
	for corner := range 4 {
		point := g.Origin.Add(g.U.Scale(i + float64(corner%2))).Add(g.V.Scale(j + float64(corner/2)))
		seen := point.Sub(p.Origin)
		if !inRange(point) || p.Near.At(seen) < 0 || p.Far.At(seen) < 0 {
			continue
		}
		if pixels, depth := p.measure(p.image(seen)); p.wants(pixels, depth) && p.visible(s, seen, f) {
			p.best = SnapHit{Kind: SnapGrid, Point: point, Pixels: pixels, Depth: depth}
		}
	}
}
