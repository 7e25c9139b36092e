package graze

import (
	"math"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
	"github.com/graze/graze/internal/lens"
)

// A sight is a camera centred on a cursor. Its points are relative to the
// lens's origin, which keeps them precise at survey coordinates.
type sight struct {
	*lens.Rows
	x, y lens.Row // over W, the offset in pixels from the cursor
	ray  geom.Ray // through the cursor from the near plane, with a unit direction
}

func rowsOf(cam *camera.Camera) *lens.Rows { return (*lens.Lens)(cam).Rows() }

// set centres the sight, and aims p along its ray. It reports false if the
// cursor is outside the viewport.
func (s *sight) set(cam *camera.Camera, at camera.Pixel, p *bvh.Probe) bool {
	s.Rows = rowsOf(cam)
	if !s.Contains(at.X, at.Y) {
		return false
	}
	s.x = lens.Row{N: s.X.N.Sub(s.W.N.Scale(at.X)), D: s.X.D - float64(s.W.D*at.X)}
	s.y = lens.Row{N: s.Y.N.Sub(s.W.N.Scale(at.Y)), D: s.Y.D - float64(s.W.D*at.Y)}

	origin, step := s.Sight(at.X, at.Y)
	if slope := s.Near.N.Dot(step); slope > 0 {
		origin = origin.Sub(step.Scale(s.Near.At(origin) / slope))
	}
	along, unit := step.Unit(), s.DepthUnit
	s.ray.Origin, s.ray.Direction = origin, along

	p.Origin, p.Direction, p.Forward = s.Origin.Add(origin), along, s.Depth.N.Scale(unit)
	p.OriginDepth, p.Near, p.Far = s.Depth.At(origin)*unit, s.MinDepth*unit, s.MaxDepth*unit
	p.Pixel = s.PixelSpan
	if s.Perspective {
		p.Pixel, p.PixelSlope = 0, s.PixelSpan/unit
	}
	return true
}

// An image is a point as a sight has it, before the division by w. It is linear
// along a segment, so interpolating it is perspective-correct.
type image struct{ x, y, w, depth float64 }

func (s *sight) image(v geom.Vec3) image {
	return image{s.x.At(v), s.y.At(v), s.W.At(v), s.Depth.At(v)}
}

func (a image) towards(b image, t float64) image {
	return image{lerp(a.x, b.x, t), lerp(a.y, b.y, t), lerp(a.w, b.w, t), lerp(a.depth, b.depth, t)}
}

// measure returns how far from the cursor an image in view lies, and its
// depth, which rounding may have taken to just before the near plane.
func (s *sight) measure(i image) (pixels, depth float64) {
	depth = i.depth
	if depth < s.MinDepth {
		depth = s.MinDepth
	}
	if square := float64(i.x*i.x) + float64(i.y*i.y); square > 0x1p-900 && square < 0x1p900 {
		pixels = math.Sqrt(square)
	} else {
		pixels = geom.Vec3{X: i.x, Y: i.y}.Len()
	}
	if s.Perspective {
		if depth <= 0 {
			return math.Inf(1), depth
		}
		pixels /= depth
	}
	return pixels, depth
}

// relative returns a segment of the world as the sight takes it.
func (s *sight) relative(world geom.Segment) geom.Segment {
	return geom.Segment{A: world.A.Sub(s.Origin), B: world.B.Sub(s.Origin)}
}

// inView returns a candidate's ends as the sight takes them, and the part of it
// that the section, near and far planes leave.
func (s *sight) inView(c *candidate, f *Filter) (a, b geom.Vec3, kept interval) {
	a, b = c.a.Sub(s.Origin), c.b.Sub(s.Origin)
	return a, b, s.inDepth(a, b, f.cut(c))
}

// inDepth narrows kept to the part of a segment between the near and far planes.
func (s *sight) inDepth(a, b geom.Vec3, kept interval) interval {
	return kept.cut(s.Near.At(a), s.Near.At(b)).cut(s.Far.At(a), s.Far.At(b))
}

// noise bounds the rounding error of an image, per unit of its point's norm.
func (s *sight) noise() float64 { return s.Gain * 0x1p-50 }

// closest returns the point of part of a segment that is nearest the cursor in
// pixels. The part must be in view.
func (s *sight) closest(start, end geom.Vec3, kept interval) (t, pixels, depth float64) {
	a, b := s.image(start), s.image(end)
	// (dx, dy) points along the segment on the screen, wherever w is positive.
	dx, dy := float64(b.x*a.w)-float64(a.x*b.w), float64(b.y*a.w)-float64(a.y*b.w)
	length := math.Abs(dx) + math.Abs(dy)
	if length <= s.noise()*(float64(norm(start)*math.Abs(b.w))+float64(norm(end)*math.Abs(a.w))) {
		// Seen end-on, to within rounding: the end nearest the eye.
		t = kept.from
		if b.depth < a.depth {
			t = kept.to
		}
	} else {
		// How far a point is past the cursor in that direction, times its w, is
		// linear in t; so its root is the foot of the perpendicular.
		if length < 0x1p-300 || length > 0x1p300 {
			dx, dy = dx/length, dy/length
		}
		pastA, pastB := float64(dx*a.x)+float64(dy*a.y), float64(dx*b.x)+float64(dy*b.y)
		switch from, to := lerp(pastA, pastB, kept.from), lerp(pastA, pastB, kept.to); {
		case from >= 0:
			t = kept.from
		case to <= 0:
			t = kept.to
		default:
			t = min(kept.at(from/(from-to)), kept.to)
		}
	}
	pixels, depth = s.measure(a.towards(b, t))
	return t, pixels, depth
}

// surface returns where the ray enters a tube, with pixels 0, or else the point
// of the tube nearest to the ray.
func (s *sight) surface(axis geom.Segment, radius float64) (point geom.Vec3, pixels, depth float64) {
	if t, _, entered := geom.RayCapsule(s.ray, geom.Capsule{A: axis.A, B: axis.B, Radius: radius}); entered {
		point = s.ray.At(t)
		_, depth = s.measure(s.image(point))
		return point, 0, depth
	}
	near := geom.SegmentRay(axis, s.ray)
	point = geom.Segment{A: near.From, B: near.To}.At(min(radius/near.Distance, 1))
	pixels, depth = s.measure(s.image(point))
	return point, pixels, depth
}
