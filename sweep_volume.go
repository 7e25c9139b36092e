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

// isShort reports whether a length of travel is at most a few times the body's size.
func (v *sweptVolume) isShort(length float64) bool { return length <= 4*(v.radius+norm(v.axis)) }

// misses reports whether a plane surely separates a candidate from the body,
// throughout a length of travel.
func (v *sweptVolume) misses(candidate *candidate, length float64) bool {
	a, b := candidate.a.Sub(v.origin), candidate.b.Sub(v.origin)
	c, middle := b, a.Add(b).Scale(0.5)
	if candidate.kind == KindTriangle {
		c = candidate.c.Sub(v.origin)
		middle = a.Add(b).Add(c).Scale(1.0 / 3)
	}
	size := norm(a) + norm(b) + norm(c) + candidate.radius
	length = clamp(length, 2*(size+norm(v.axis)+v.radius)) // by then the body is past
	separates := func(normal geom.Vec3) bool {
		front := v.support(normal, length, candidate.radius+size*sweepMargin)
		return normal.Dot(a) > front && normal.Dot(b) > front && normal.Dot(c) > front
	}
	towards := v.towards(middle, length)
	switch {
	case separates(towards):
		return true
	case candidate.kind == KindTriangle:
		// The middle of a large triangle says little, but its own plane does.
		return separates(facing(b.Sub(a).Cross(c.Sub(a)).Unit(), a.Scale(-1)))
	}
	// Try again from the point of a segment that is nearest the volume.
	return separates(v.towards(nearestBetween(middle.Sub(towards), a, b), length))
}

// missesBox is misses for a box, given its centre and half its size, and a finite length.
func (v *sweptVolume) missesBox(center, half geom.Vec3, length float64) bool {
	center = center.Sub(v.origin)
	margin := (norm(center) + norm(half)) * sweepMargin
	// Most boxes are clear of the volume's own.
	axis, travel := v.axis.Scale(0.5), v.heading.Scale(length/2)
	gap := unsigned(center.Sub(axis).Sub(travel)).Sub(half).Sub(unsigned(axis)).Sub(unsigned(travel))
	if reach := v.radius + margin; gap.X > reach || gap.Y > reach || gap.Z > reach {
		return true
	}
	normal := v.towards(center, length)
	return normal.Dot(center)-unsigned(normal).Dot(half) > v.support(normal, length, margin)
}

// towards returns a vector to an offset from about the nearest point of the parallelogram.
func (v *sweptVolume) towards(offset geom.Vec3, length float64) geom.Vec3 {
	travel := clamp(offset.Dot(v.perTravel), length)
	offset = offset.Sub(v.axis.Scale(clamp(offset.Sub(v.heading.Scale(travel)).Dot(v.perAxis), 1)))
	return offset.Sub(v.heading.Scale(clamp(offset.Dot(v.heading), length)))
}

// support returns the greatest dot product of a vector with an offset that is
// within a margin of the volume.
func (v *sweptVolume) support(vector geom.Vec3, length, margin float64) float64 {
	return max(vector.Dot(v.axis), 0) + max(vector.Dot(v.heading), 0)*length + (v.radius+margin)*vector.Len()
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
