package graze

import (
	"math"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
	"github.com/graze/graze/internal/lens"
)

// A search for occluders follows a ray as thick as its subject is long. That is
// quick for a small subject, but meets the square of the number of triangles that
// a long segment crosses. So after this many triangles that are smaller than
// the ray's radius, the search starts again with a box test.
const mostSmallTriangles = 64

// eachOccluder calls visit with the shadow of each triangle that may hide part of
// a subject, perhaps repeatedly, until it returns false. The subject is a point,
// a segment or a convex polygon, relative to the lens's origin and in its depths.
func (v *visibility) eachOccluder(s *Scene, f *Filter, subject []geom.Vec3, visit func(lineID, *shadow) bool) {
	if s.trees[triangleTree].Len() == 0 {
		return
	}
	var sight frustum
	var probe bvh.Probe
	sight.set(v.Rows, subject)
	v.probeToEye(&probe, subject, sight.margin)
	more, small := true, 0
	try := func(c *candidate) {
		if more && !sight.misses(c) && v.cast(&v.shadow, c.corners(), subject) {
			more = visit(c.lineID(), &v.shadow)
		}
	}
	tooMany := func() bool { return small > mostSmallTriangles && !s.linear }
	s.search(&probe, unlimited, f, KindTriangle, func(c *candidate) bvh.Limit {
		if norm(c.b.Sub(c.a))+norm(c.c.Sub(c.a)) < probe.Radius {
			small++
		}
		try(c)
		if !more || tooMany() {
			return enough
		}
		return unlimited
	})
	if more && tooMany() {
		s.visitTriangles(f, func(center, half geom.Vec3) bool { return !more || sight.missesBox(center, half) }, try)
	}
}

// probeToEye makes p a thick ray that holds the lines of sight of a subject.
func (v *viewpoint) probeToEye(p *bvh.Probe, subject []geom.Vec3, margin float64) {
	var middle geom.Vec3
	for _, corner := range subject {
		middle = middle.Add(corner.Scale(1 / float64(len(subject))))
	}
	back, length := v.back, math.Inf(1)
	if v.Perspective {
		back, length = v.toEye(middle).Unit(), middle.Len()
	}
	rear, front, radius := 0.0, length, 0.0
	for _, corner := range subject {
		offset := corner.Sub(middle)
		along := offset.Dot(back)
		rear, front, radius = min(rear, along), max(front, along), max(radius, offset.Sub(back.Scale(along)).Len())
	}
	probeAlong(p, v.Origin.Add(middle.Add(back.Scale(rear))), back, front-rear)
	p.Radius = radius + margin
}

// A frustum holds the lines of sight of a subject, from the near plane to its
// greatest depth. It is drawn as a rectangle along the subject's first edge.
type frustum struct {
	origin geom.Vec3
	rows   [6]lens.Row // none is negative inside
	margin float64     // a length that covers the rounding of the subject
}

func (f *frustum) set(rows *lens.Rows, subject []geom.Vec3) {
	pixel := func(p geom.Vec3) (x, y float64) { return rows.X.At(p) / rows.W.At(p), rows.Y.At(p) / rows.W.At(p) }
	fromX, fromY := pixel(subject[0])
	toX, toY := pixel(subject[min(1, len(subject)-1)])
	along := geom.Vec3{X: toX - fromX, Y: toY - fromY}.Unit()
	if along == (geom.Vec3{}) {
		along.X = 1
	}
	bounds, reach, inFront := geom.EmptyBox(), 0.0, true
	for _, p := range subject {
		x, y := pixel(p)
		turned := geom.Vec3{X: float64(along.X*x) + float64(along.Y*y), Y: float64(along.X*y) - float64(along.Y*x), Z: rows.Depth.At(p)}
		bounds, reach, inFront = bounds.Extend(turned), max(reach, norm(p)), inFront && rows.W.At(p) > 0
	}
	f.origin, f.margin = rows.Origin, float64((norm(rows.Origin)+reach)*boxMargin)
	f.rows = [6]lens.Row{4: {N: rows.Depth.N.Scale(-1), D: bounds.Max.Z - rows.Depth.D}, 5: rows.Near}
	side := func(x, y, w float64) lens.Row {
		return lens.Row{
			N: rows.X.N.Scale(x).Add(rows.Y.N.Scale(y)).Add(rows.W.N.Scale(w)),
			D: float64(rows.X.D*x) + float64(rows.Y.D*y) + float64(rows.W.D*w),
		}
	}
	if inFront { // rounding may have taken a corner on the near plane behind the eye
		f.rows[0], f.rows[1] = side(-along.Y, along.X, -bounds.Min.Y), side(along.Y, -along.X, bounds.Max.Y)
		f.rows[2], f.rows[3] = side(along.X, along.Y, -bounds.Min.X), side(-along.X, -along.Y, bounds.Max.X)
	}
	for i := range f.rows {
		f.rows[i].D += float64(norm(f.rows[i].N) * f.margin)
	}
}

func (f *frustum) misses(triangle *candidate) bool {
	a, b, c := triangle.a.Sub(f.origin), triangle.b.Sub(f.origin), triangle.c.Sub(f.origin)
	for i := range f.rows {
		if row := &f.rows[i]; row.At(a) < 0 && row.At(b) < 0 && row.At(c) < 0 {
			return true
		}
	}
	return false
}

func (f *frustum) missesBox(center, half geom.Vec3) bool {
	center, half = relativeBox(f.origin, center, half)
	for i := range f.rows {
		if row := &f.rows[i]; row.At(center) < -unsigned(row.N).Dot(half) {
			return true
		}
	}
	return false
}
