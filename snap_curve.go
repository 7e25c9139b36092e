package graze

import (
	"math"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/geom"
)

// offerCurve offers the places of the kind looked for on the curve that c stands for.
func (p *snapper) offerCurve(s *Scene, c *candidate, f *Filter) {
	a, b, kept := p.inView(c, f)
	if kept.empty() {
		return
	}
	_, pixels, depth := p.closest(a, b, kept)
	if !p.wants(pixels, depth) {
		return
	}
	part, _ := c.shape.curvePart(c.line, c.segment)
	if !p.clip(&part, f) {
		return
	}
	offer := func(u float64) {
		target := part.hit(c.element(), u)
		p.offerPoint(s, SnapHit{Point: target.Point, Pixels: pixels, Target: target}, f)
	}
	switch p.kind {
	case SnapMidpoint:
		start, end := part.curve.Domain()
		if middle := (start + end) / 2; part.holds(middle, 0) && !c.shape.geometry.isLoop(c.line, part.piece) {
			offer(middle)
		}
	case SnapQuadrant:
		part.eachQuadrant(offer)
	case SnapTangent:
		p.eachTangent(&part, offer)
	case SnapPerpendicular:
		if !part.eachFoot(p.anchor, offer) {
			p.eachNearest(&part, offer)
		}
	case SnapNearest:
		p.eachNearest(&part, offer)
	}
}

// isLoop reports whether a piece of a line ends where it starts.
func (g *Geometry) isLoop(line, piece int) bool {
	first, _ := g.span(line)
	ends := &g.piecesOf(line)[piece]
	return g.vertices.at(first+ends.First) == g.vertices.at(first+ends.Last)
}

// clip narrows a part to what the section, near and far planes leave, if anything.
func (p *snapper) clip(part *curvePart, f *Filter) bool {
	for _, plane := range f.Planes {
		if !part.keep(plane.Distance) {
			return false
		}
	}
	return part.keep(func(q geom.Vec3) float64 { return p.Near.At(q.Sub(p.Origin)) }) &&
		part.keep(func(q geom.Vec3) float64 { return p.Far.At(q.Sub(p.Origin)) })
}

// offerPoint makes a hit's Point the best, if it is.
//
// The index knows only the segments of a curve. For its bounds to hold, a place is
// ranked as no nearer than the segment, whose Pixels the hit comes with, and as
// infinitely deep. Its true pixels and depth then break ties.
func (p *snapper) offerPoint(s *Scene, hit SnapHit, f *Filter) {
	seen := hit.Point.Sub(p.Origin)
	pixels, depth := p.measure(p.image(seen))
	hit.Kind, hit.Pixels, hit.Depth = p.kind, max(hit.Pixels, pixels), math.Inf(1)
	if !p.wants(hit.Pixels, hit.Depth) {
		return
	}
	actual, better := score{first: pixels, second: depth}, p.beats(&hit)
	if p.found() && hit.Pixels == p.best.Pixels && actual != p.actual {
		better = actual.compare(p.actual) < 0
	}
	if better && p.shows(hit.Point, f) && p.visible(s, seen, f) {
		p.best, p.actual = hit, actual
	}
}

// shows reports whether the section, near and far planes leave a point of the world.
func (p *snapper) shows(point geom.Vec3, f *Filter) bool {
	seen := point.Sub(p.Origin)
	return p.Near.At(seen) >= 0 && p.Far.At(seen) >= 0 && f.keeps(point)
}

// onScreen returns a world point's offset in pixels from the cursor, and the rate
// at which that changes as the point moves with a velocity. Both have Z = 0.
func (v *cursorView) onScreen(point, velocity geom.Vec3) (offset, rate geom.Vec3) {
	i := v.image(point.Sub(v.Origin))
	offset = geom.Vec3{X: i.x / i.w, Y: i.y / i.w}
	rate = geom.Vec3{X: v.x.N.Dot(velocity), Y: v.y.N.Dot(velocity)}.Sub(offset.Scale(v.W.N.Dot(velocity)))
	return offset, geom.Vec3{X: rate.X / i.w, Y: rate.Y / i.w}
}

// eachNearest visits every place that could be the nearest to the cursor.
func (p *snapper) eachNearest(part *curvePart, visit func(u float64)) {
	visit(part.from)
	visit(part.to)
	part.eachRoot(func(u float64) float64 {
		offset, rate := p.onScreen(part.at(u), part.derivative(u))
		return offset.Dot(rate)
	}, 0, visit)
}

// eachTangent visits the places where the anchor lies in the plane of the tangent
// and the line of sight. For an anchor in a flat curve's plane, those are the true
// points of tangency, whatever the camera.
func (p *snapper) eachTangent(part *curvePart, visit func(u float64)) {
	part.eachRoot(func(u float64) float64 {
		point, sight := part.at(u), p.ray.Direction
		if p.Perspective {
			sight = point.Sub(p.Origin).Unit()
		}
		return point.Sub(p.anchor).Dot(sight.Cross(part.tangent(u)))
	}, part.noiseFrom(p.anchor), visit)
}

// eachQuadrant visits the quadrants of an arc; see [SnapQuadrant].
func (c *curvePart) eachQuadrant(visit func(u float64)) {
	arc, isArc := c.curve.(curve.Arc)
	if !isArc {
		return
	}
	u, v := c.shape.directionToWorld(arc.U), c.shape.directionToWorld(arc.V)
	size := max(u.Len(), v.Len())
	if size == 0 {
		return
	}
	u, v = u.Scale(1/size), v.Scale(1/size)
	const (
		quarter = math.Pi / 2
		// Below this, an arc's difference from round or level is taken for rounding.
		negligible = 0x1p-36
	)
	var first float64
	switch skew, excess := 2*u.Dot(v), u.Dot(u)-v.Dot(v); {
	case math.Abs(skew)+math.Abs(excess) > negligible:
		first = math.Atan2(skew, excess) / 2
	case math.Abs(u.Z)+math.Abs(v.Z) > negligible:
		first = math.Atan2(v.Z, u.Z)
	default:
		first = math.Atan2(v.X, u.X)
	}
	before := math.Floor((min(c.from, c.to) - first) / quarter)
	for i := range 5 {
		angle := first + float64((before+float64(i))*quarter)
		if c.holds(angle, (4+math.Abs(angle))*0x1p-50) {
			visit(c.clamp(angle))
		}
	}
}

// toCenter reads every arc of the scene, since the index holds no centres.
func (p *snapper) toCenter(s *Scene, f *Filter) {
	for e := range s.shapes.all() {
		if !e.searchable() || !e.geometry.hasPieces || e.layers&f.layers() == 0 {
			continue
		}
		for line := range e.geometry.lines {
			pieces := e.geometry.piecesOf(line)
			for i := range pieces {
				p.offerCenter(s, e, line, &pieces[i], f)
			}
		}
	}
}

// offerCenter offers the centre of an arc of which the filter leaves anything.
func (p *snapper) offerCenter(s *Scene, e *entry, line int, piece *curve.Piece, f *Filter) {
	arc, isArc := piece.Curve.(curve.Arc)
	if !isArc {
		return
	}
	center := e.toWorld(arc.Center)
	pixels, depth := p.measure(p.image(center.Sub(p.Origin)))
	if !p.wants(pixels, depth) || !inRange(center) {
		return
	}
	var c candidate
	for segment := piece.First; segment < piece.Last; segment++ {
		c.loadSegment(e, line, segment)
		if f.passes(&c, f.kinds()) && !f.cut(&c).empty() {
			p.offerPoint(s, SnapHit{Point: center, Target: Hit{c.element(), 0, c.a}}, f)
			return
		}
	}
}
