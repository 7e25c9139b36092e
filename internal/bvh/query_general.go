package bvh

import (
	"math"

	"github.com/graze/graze/geom"
)

// setGeneral prepares a general loop, or reports false if float32 cannot hold the probe.
func (q *query) setGeneral(t *Tree, s *site, place *Placement, p *Probe, planes []geom.Plane) bool {
	var scratch Transform
	m := place.Transform.at(s, &scratch)
	center, magnitude := m.center(s)
	scale := s.scale / m.stretch

	// Along a ray, the point nearest the site keeps the numbers small.
	offset, travel := center.Sub(p.Origin), 0.0
	if p.Measure != FromPoint {
		travel = offset.Dot(p.Direction)
	}
	if p.Measure == FromSegment {
		travel = clamp(travel, p.Near, p.Far)
	}
	shift := offset.Sub(p.Direction.Scale(travel)).Scale(scale)
	margin := marginOf(norm1(offset)+math.Abs(travel)+math.Abs(p.OriginDepth), magnitude, scale, shift)
	if m != &identity {
		// A flattening matrix also flattens the boxes' padding, which must then
		// not be relied on for the float64 rounding of the rows.
		margin += float64(t.reach) * 0x1p-40
	}
	own := (p.Radius + place.Radius) * scale
	pad, thickest := margin+own*(1+2*slack), float64(t.most.radius)/m.stretch
	if !(margin < huge*slack && pad+thickest < huge) || thickest > 0 && m.stretch < 0x1p-100 {
		return false
	}
	q.measure, q.scale, q.radiusScale = p.Measure, scale, roundUp(min(1/m.stretch, 0x1p100))
	q.pad, q.sure = float32(pad), float32(own*(1-2*slack)+roundedDown(t.least.radius)/m.stretch-margin)
	q.setSelection(t, p)
	q.planeCount = uint32(min(len(planes), maxPlanes))
	for i := range q.planeCount {
		normal, from := planes[i].Normal.Unit(), center.Sub(planes[i].Point)
		height := (normal.Dot(from)+norm1(from)*0x1p-44)*scale + margin
		q.planes[i].set(components(&m.columns, normal), float64(roundUp(clamp(height, -maxKey, maxKey))))
		q.selective = true
	}

	x, y, z := m.basis[0], m.basis[1], m.basis[2]
	bound := 2 * (float64(t.reach) + norm1(shift) + pad + thickest)
	ok := true
	switch p.Measure {
	case FromPoint:
		q.loop, q.base, q.ceiling = generalPoint, 0, maxKey
		q.near = -roundUp(pad + thickest)
		q.sureFrom = sureFrom(p, float64(q.near))
		q.setUpright(m, shift, geom.Vec3{})
	case FromSegment:
		q.loop, q.base, q.ceiling = generalSegment, 0, maxKey
		q.near, q.sureFrom = -roundUp(pad+thickest), infinity
		from, to := (p.Near-travel)*scale, (p.Far-travel)*scale
		q.from, q.to = -roundUp(-from), roundUp(to)
		q.setUpright(m, shift.Sub(p.Direction.Scale((from+to)/2)), p.Direction.Scale((to-from)/2))
		x, y = across(p.Direction)
		z, ok = p.Direction, to-from < huge
	case Depth:
		q.loop = generalCast
		q.setDepths(p, travel, bound)
		x, y = across(p.Direction)
		z = p.Direction
	default:
		q.loop = generalPick
		q.setDepths(p, p.OriginDepth+travel*p.Direction.Dot(p.Forward), bound)
		x, y, ok = q.setView(t, place, p, 0)
		z = p.Forward
		if len(planes) > 0 {
			q.closestFrom = infinity
		}
	}
	if len(planes) > 0 {
		q.sureFrom = infinity
	}

	offsets := geom.Vec3{X: x.Dot(shift), Y: y.Dot(shift), Z: z.Dot(shift)}
	if m != &identity {
		x, y, z = components(&m.columns, x), components(&m.columns, y), components(&m.columns, z)
	}
	q.rows[0].set(x, offsets.X)
	q.rows[1].set(y, offsets.Y)
	q.rows[2].set(z, offsets.Z)
	if p.Measure != FromPoint {
		q.depth.set(z, offsets.Z)
		q.outline[0].setSide(x, y, offsets, x.X, y.X)
		q.outline[1].setSide(x, y, offsets, x.Y, y.Y)
		q.outline[2].setSide(x, y, offsets, x.Z, y.Z)
	}
	return ok
}

// setSelection says which nodes can be passed over whatever their boxes.
func (q *query) setSelection(t *Tree, p *Probe) {
	q.layers, q.selective = p.Layers, !t.allOn(p.Layers)
	q.skippedFirst, q.skippedLast = math.MaxUint64, 0
	if first := p.Skipped.First.serial(); p.Skipped.Count > 0 && first != math.MaxUint64 {
		q.skippedFirst, q.skippedLast, q.selective = first, first+uint64(p.Skipped.Count)-1, true
	}
}

// allOn reports whether every leaf is known to be on one of the layers.
func (t *Tree) allOn(layers uint64) bool {
	return layers&t.least.layers != 0 || t.most.layers&^layers == 0
}

// setUpright takes the site's origin as seen from the middle of the probe, and
// half of the probe's span.
func (q *query) setUpright(m *Transform, shift, half geom.Vec3) {
	rounding := norm1(half) * (2 * slack)
	for i, axis := range &m.basis {
		q.upright[i].set(components(&m.columns, axis), axis.Dot(shift))
		q.half[i] = float32(math.Abs(axis.Dot(half)) + rounding)
	}
}

// setSide makes g the normal to the image (dx, dy) of one of a site's axes, given
// the rows x and y. The tiny term leaves it short, never long, if that is end-on.
func (g *gauge) setSide(x, y, offsets geom.Vec3, dx, dy float64) {
	k := 1 / math.Sqrt(dx*dx+dy*dy+0x1p-60)
	dx, dy = dx*k, dy*k
	g.set(x.Scale(dy).Sub(y.Scale(dx)), offsets.X*dy-offsets.Y*dx)
}
