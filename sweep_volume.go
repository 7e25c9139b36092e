package graze

import (
	"math"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
)

// A sweptVolume is the space that a moving capsule passes through: a
// parallelogram, thickened by the radius. It only prunes.
type sweptVolume struct {
	origin, axis, heading geom.Vec3
	radius                float64 // with room for the kernel's tolerance at this origin
	// An offset's dot product with perAxis is the fraction of the axis at which
	// its foot lies. With perTravel it is the travel that brings the axis's line
	// nearest to it.
	perAxis, perTravel geom.Vec3
}

// sweepMargin, times the size of coordinates, covers the kernel's tolerance.
const sweepMargin = 0x1p-42

func (v *sweptVolume) set(body *geom.Capsule, heading geom.Vec3) {
	v.origin, v.axis, v.heading = body.A, body.B.Sub(body.A), heading
	v.radius = body.Radius + float64((norm(v.origin)+norm(v.axis)+body.Radius)*sweepMargin)
	if square := v.axis.Dot(v.axis); square > 0x1p-1000 {
		v.perAxis = v.axis.Scale(1 / square)
	}
	across := heading.Sub(v.axis.Scale(v.perAxis.Dot(heading)))
	v.perTravel = across.Scale(1 / max(across.Dot(across), 0x1p-40))
}

// probe makes p find what the body may touch within a length of travel. What it
// touches after a distance d has a measure of at most d + lead.
func (v *sweptVolume) probe(p *bvh.Probe, length float64) (lead float64) {
	along := v.axis.Dot(v.heading)
	across := v.axis.Sub(v.heading.Scale(along))
	halfWidth := across.Len() / 2
	if length < halfWidth {
		// On a short move the body stays near where its axis starts.
		probeFrom(p, &geom.Segment{A: v.origin, B: v.origin.Add(v.axis)})
		return v.radius
	}
	// A ball as wide as the body covers it on the way from its rear to its front.
	rear := v.origin.Add(across.Scale(0.5)).Add(v.heading.Scale(min(along, 0)))
	lead = math.Abs(along)
	probeAlong(p, rear, v.heading, length+lead)
	p.Radius = v.radius + halfWidth
	return lead
}

// misses reports whether a plane surely separates a candidate from the body,
// throughout a length of travel. It tries one plane, which faces the candidate's
// middle from about the nearest point of the parallelogram.
func (v *sweptVolume) misses(candidate *candidate, length float64) bool {
	a, b := candidate.a.Sub(v.origin), candidate.b.Sub(v.origin)
	c, middle := b, a.Add(b).Scale(0.5)
	if candidate.kind == KindTriangle {
		c = candidate.c.Sub(v.origin)
		middle = a.Add(b).Add(c).Scale(1.0 / 3)
	}
	size := norm(a) + norm(b) + norm(c) + candidate.radius
	length = clamp(length, 2*(size+norm(v.axis)+v.radius)) // by then the body is past

	travel := clamp(middle.Dot(v.perTravel), length)
	normal := middle.Sub(v.axis.Scale(clamp(middle.Sub(v.heading.Scale(travel)).Dot(v.perAxis), 1)))
	normal = normal.Sub(v.heading.Scale(clamp(normal.Dot(v.heading), length)))

	front := max(normal.Dot(v.axis), 0) + max(normal.Dot(v.heading), 0)*length
	front += (v.radius + candidate.radius + size*sweepMargin) * normal.Len()
	return normal.Dot(a) > front && normal.Dot(b) > front && normal.Dot(c) > front
}

// clamp brings x to between 0 and most.
func clamp(x, most float64) float64 {
	switch {
	case x > most:
		return most
	case x > 0:
		return x
	}
	return 0
}
