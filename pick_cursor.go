package graze

import (
	"math"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
	"github.com/graze/graze/internal/lens"
)

// A cursorView is a camera centred on a cursor. Its points are relative to the
// lens's origin, which keeps them precise at survey coordinates.
type cursorView struct {
	*lens.Rows
	x, y lens.Row // over W, the offset in pixels from the cursor
	ray  geom.Ray // through the cursor from the near plane, with a unit direction
}

func rowsOf(cam *camera.Camera) *lens.Rows { return (*lens.Lens)(cam).Rows() }

// center reports false if the cursor is outside the viewport. It leaves the ray unset.
func (v *cursorView) center(cam *camera.Camera, at camera.Pixel) bool {
	v.Rows = rowsOf(cam)
	if !v.Contains(at.X, at.Y) {
		return false
	}
	v.x = lens.Row{N: v.X.N.Sub(v.W.N.Scale(at.X)), D: v.X.D - float64(v.W.D*at.X)}
	v.y = lens.Row{N: v.Y.N.Sub(v.W.N.Scale(at.Y)), D: v.Y.D - float64(v.W.D*at.Y)}
	return true
}

// setRay works out the ray, and points p along it.
func (v *cursorView) setRay(at camera.Pixel, p *bvh.Probe) {
	origin, step := v.Sight(at.X, at.Y)
	if slope := v.Near.N.Dot(step); slope > 0 {
		origin = origin.Sub(step.Scale(v.Near.At(origin) / slope))
	}
	along, unit := step.Unit(), v.DepthUnit
	v.ray.Origin, v.ray.Direction = origin, along

	p.Origin, p.Direction, p.Forward = v.Origin.Add(origin), along, v.Depth.N.Scale(unit)
	p.OriginDepth, p.Near, p.Far = v.Depth.At(origin)*unit, v.MinDepth*unit, v.MaxDepth*unit
	p.Pixel, p.X, p.Y = v.PixelSpan, v.x.N.Scale(v.PixelSpan), v.y.N.Scale(v.PixelSpan)
	if v.Perspective {
		p.Pixel, p.PixelSlope = 0, v.PixelSpan/unit
	}
}

// An image is a point as a view has it, before the division by w. It is linear
// along a segment, so interpolating it is perspective-correct.
type image struct{ x, y, w, depth float64 }

func (v *cursorView) image(p geom.Vec3) image {
	return image{v.x.At(p), v.y.At(p), v.W.At(p), v.Depth.At(p)}
}

func (a image) towards(b image, t float64) image {
	return image{lerp(a.x, b.x, t), lerp(a.y, b.y, t), lerp(a.w, b.w, t), lerp(a.depth, b.depth, t)}
}

// measure returns how far from the cursor an image in view lies, and its
// depth, which rounding may have taken to just before the near plane.
func (v *cursorView) measure(i image) (pixels, depth float64) {
	depth = i.depth
	if depth < v.MinDepth {
		depth = v.MinDepth
	}
	if square := float64(i.x*i.x) + float64(i.y*i.y); square > 0x1p-900 && square < 0x1p900 {
		pixels = math.Sqrt(square)
	} else {
		pixels = geom.Vec3{X: i.x, Y: i.y}.Len()
	}
	if v.Perspective {
		if depth <= 0 {
			return math.Inf(1), depth
		}
		pixels /= depth
	}
	return pixels, depth
}

// relative returns a segment of the world as the view takes it.
func (v *cursorView) relative(world geom.Segment) geom.Segment {
	return geom.Segment{A: world.A.Sub(v.Origin), B: world.B.Sub(v.Origin)}
}

// inView returns a candidate's ends as the view takes them, and the part of it
// that the section, near and far planes leave.
func (v *cursorView) inView(c *candidate, f *Filter) (a, b geom.Vec3, kept interval) {
	a, b = c.a.Sub(v.Origin), c.b.Sub(v.Origin)
	return a, b, v.inDepth(a, b, f.cut(c))
}

// inDepth narrows kept to the part of a segment between the near and far planes.
func (v *cursorView) inDepth(a, b geom.Vec3, kept interval) interval {
	return kept.cut(v.Near.At(a), v.Near.At(b)).cut(v.Far.At(a), v.Far.At(b))
}

// noise bounds the rounding error of an image, per unit of its point's norm.
func (v *cursorView) noise() float64 { return v.Gain * 0x1p-50 }

// closest returns the point of part of a segment that is nearest the cursor in
// pixels. The part must be in view.
func (v *cursorView) closest(start, end geom.Vec3, kept interval) (t, pixels, depth float64) {
	a, b := v.image(start), v.image(end)
	// (dx, dy) points along the segment on the screen, wherever w is positive.
	dx, dy := float64(b.x*a.w)-float64(a.x*b.w), float64(b.y*a.w)-float64(a.y*b.w)
	length := math.Abs(dx) + math.Abs(dy)
	if length <= v.noise()*(float64(norm(start)*math.Abs(b.w))+float64(norm(end)*math.Abs(a.w))) {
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
	pixels, depth = v.measure(a.towards(b, t))
	return t, pixels, depth
}

// surface returns where the ray enters a tube, with pixels 0, or else the point
// of the tube nearest to the ray.
func (v *cursorView) surface(axis geom.Segment, radius float64) (point geom.Vec3, pixels, depth float64) {
	if t, _, entered := geom.RayCapsule(v.ray, geom.Capsule{A: axis.A, B: axis.B, Radius: radius}); entered {
		point = v.ray.At(t)
		_, depth = v.measure(v.image(point))
		return point, 0, depth
	}
	near := geom.SegmentRay(axis, v.ray)
	point = geom.Segment{A: near.From, B: near.To}.At(min(radius/near.Distance, 1))
	pixels, depth = v.measure(v.image(point))
	return point, pixels, depth
}
