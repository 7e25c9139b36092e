package graze

import (
	"math"

	"github.com/graze/graze/geom"
)

// bend makes t the trace of the curve that its segment stands for, if there is one.
// It reports false if the planes leave nothing of that curve.
func (p *snapper) bend(s *Scene, t *trace, f *Filter) bool {
	t.part, t.curved = s.shapes.get(t.element.Shape).curvePart(t.element.Line, t.element.Segment)
	if !t.curved {
		// A straight segment has its own parameter.
		t.part = curvePart{chord: t.world, end: 1, from: t.kept.from, to: t.kept.to}
		return true
	}
	if !p.clip(&t.part, f) {
		return false
	}
	for _, share := range [...]float64{0, 0.25, 0.5, 0.75, 1} {
		offset, _ := p.onScreen(t.part.at(lerp(t.part.from, t.part.to, share)), geom.Vec3{})
		t.bulge = max(t.bulge, 2*math.Abs(float64(t.normalX*offset.X)+float64(t.normalY*offset.Y)-t.offset))
	}
	return true
}

// clears reports whether t is too far to one side of another's line for their
// curves to cross.
func (t *trace) clears(line *trace) bool {
	if t.a.w <= 0 || t.b.w <= 0 {
		return false
	}
	a, b := line.side(&t.a)/t.a.w, line.side(&t.b)/t.b.w
	margin := t.bulge + line.bulge + t.blur + line.blur
	return min(a, b) > margin || max(a, b) < -margin
}

// at returns a point of a trace in the world, and its derivative.
func (t *trace) at(u float64) (point, derivative geom.Vec3) {
	if t.curved {
		return t.part.at(u), t.part.derivative(u)
	}
	return t.world.At(u), t.world.B.Sub(t.world.A)
}

func (t *trace) hitAt(u float64) Hit {
	if t.curved {
		return t.part.hit(t.element, u)
	}
	return t.hit(u)
}

// offerCurvedCrossings offers the crossings of two traces, of which one or both
// are curved. Being nearly straight, they have two at most, and searches from the
// cursor and from the ends find them.
func (p *snapper) offerCurvedCrossings(s *Scene, a, b *trace, f *Filter) {
	if a.clears(b) || b.clears(a) || a.joins(b.strand) {
		return
	}
	if b.element.compare(&a.element) < 0 {
		a, b = b, a
	}
	for _, share := range [...][2]float64{{a.t, b.t}, {0, 0}, {0, 1}, {1, 0}, {1, 1}} {
		u, v := a.part.clamp(lerp(a.part.start, a.part.end, share[0])), b.part.clamp(lerp(b.part.start, b.part.end, share[1]))
		u, v, crosses := p.solveCrossing(a, b, u, v)
		if !crosses {
			continue
		}
		front, back := a.hitAt(u), b.hitAt(v)
		// Depth along a line of sight is less sure than place on the screen.
		apart := back.Point.Sub(front.Point)
		if apart.Len() > (a.part.noise+b.part.noise)*0x1p10 && p.Depth.N.Dot(apart) < 0 {
			front, back = back, front
		}
		if p.shows(back.Point, f) && p.visible(s, back.Point.Sub(p.Origin), f) {
			p.offerPoint(s, SnapHit{Point: front.Point, Pixels: max(a.pixels, b.pixels), Target: front, Other: back}, f)
		}
	}
}

// leastCrossingSine is the sine of the angle below which curves run along each other.
// Rounding blurs a point of tangency by the square root of its error.
const leastCrossingSine = 0x1p-20

// solveCrossing runs Newton's method on the screen, from a parameter on each trace.
// It goes on for as long as the gap shrinks, so it ends as near as rounding allows.
func (p *snapper) solveCrossing(a, b *trace, u, v float64) (bestU, bestV float64, crosses bool) {
	least, blur := math.Inf(1), 0.0
	for step := range 40 {
		point, derivative := a.at(u)
		onA, alongA := p.onScreen(point, derivative)
		onB, alongB := p.onScreen(b.at(v))
		gap, sine := onB.Sub(onA), alongA.Unit().Cross(alongB.Unit()).Z
		if !(math.Abs(sine) >= leastCrossingSine) {
			return 0, 0, false
		}
		if gap.Len() < least {
			bestU, bestV, least = u, v, gap.Len()
			blur = 2 * (a.blur + b.blur + p.Gain*(a.part.noise+b.part.noise)/p.W.At(point.Sub(p.Origin)))
		} else if least <= blur || step > 8 {
			break
		}
		u = a.part.clamp(u + gap.Cross(alongB.Unit()).Z/sine/alongA.Len())
		v = b.part.clamp(v + gap.Cross(alongA.Unit()).Z/sine/alongB.Len())
	}
	return bestU, bestV, least <= blur
}
