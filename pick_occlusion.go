package graze

import (
	"math"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
	"github.com/graze/graze/internal/lens"
)

// occluded reports whether a triangle crosses the line of sight of a point, which
// is relative to the lens's origin. A bias of 0 asks for the default.
func (s *Scene) occluded(rows *lens.Rows, point geom.Vec3, bias float64, f *Filter) (hidden bool) {
	if s.trees[triangleTree].Len() == 0 {
		return false
	}
	back := towardsEye(rows, point)
	length := math.Inf(1)
	if slope := rows.Near.N.Dot(back); slope < 0 {
		length = rows.Near.At(point) / -slope
	}
	ray := geom.Ray{Origin: rows.Origin.Add(point), Direction: back}
	var probe bvh.Probe
	probeAlong(&probe, ray.Origin, back, length)
	s.search(&probe, unlimited, f, KindTriangle, func(c *candidate) bvh.Limit {
		t, crosses := geom.RayTriangle(ray, c.corners())
		hidden = crosses && t <= length && f.keeps(ray.At(t)) && !liesIn(c.corners(), ray.Origin, point, bias)
		if hidden {
			return enough
		}
		return unlimited
	})
	return hidden
}

// towardsEye returns the unit direction in which a point's pixel stays the same
// and its depth falls. The point is relative to the lens's origin.
func towardsEye(rows *lens.Rows, point geom.Vec3) geom.Vec3 {
	back := point.Unit()
	if !rows.Perspective {
		back = rows.X.N.Unit().Cross(rows.Y.N.Unit()).Unit()
	}
	if back.Dot(rows.Depth.N) > 0 {
		return back.Scale(-1)
	}
	return back
}

// liesIn reports whether p, at fromEye from the eye, is in the triangle's plane.
func liesIn(t geom.Triangle, p, fromEye geom.Vec3, bias float64) bool {
	if bias == 0 {
		bias = defaultBias(t, magnitude(fromEye))
	}
	return math.Abs(t.Normal().Dot(p.Sub(t.A))) <= bias
}

// defaultBias is how far a line drawn on a face may be off it: by the rounding of
// their coordinates, which is usually float32's. Where that would be coarse for
// the triangle the data must be finer, so the triangle's size caps it.
func defaultBias(t geom.Triangle, fromEye float64) float64 {
	size, reach := max(magnitude(t.B.Sub(t.A)), magnitude(t.C.Sub(t.A))), magnitude(t.A)
	return max(size*0x1p-20, min(reach*0x1p-21, size*0x1p-12), (reach+fromEye)*0x1p-46)
}
