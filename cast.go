package graze

import (
	"math"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
)

// CastOptions are the options of [Scene.Cast] and [Scene.CastAll].
type CastOptions struct {
	Filter Filter
	// Radius thickens the ray: it sweeps a ball, in world units. A thin ray all
	// but never meets a line that has no radius of its own.
	Radius float64
	// Within, if not nil, is the greatest distance to report: write new(0.5).
	// Zero finds only what the ray starts in, and a negative distance nothing.
	Within *float64
	// Count is the most results for a list; 0 is no limit.
	Count int
}

// A CastHit is where a ray first meets an element.
type CastHit struct {
	Hit
	// Distance is how far the ray has come, in world units whatever the length
	// of its direction. It is 0 if the ray starts inside.
	Distance float64
	// Entry is the point of the ray at that distance.
	Entry geom.Vec3
	// Normal is the unit normal of the surface there, on the ray's side.
	Normal geom.Vec3
}

// Cast returns the first tube, ball or triangle that a ray enters or touches.
func (s *Scene) Cast(ray geom.Ray, o CastOptions) (best CastHit, found bool) {
	var list bvh.Shortlist
	switch {
	case !s.shortcut.serves(&o.Filter) || !s.shortcut.Cast(&list, &ray, o.Radius, o.length()):
		found = s.cast(&ray, &o, nil, &best)
	case !list.Empty():
		found = s.cast(&ray, &o, &list, &best)
	}
	return
}

// cast finds the first hit on a shortlist or, for nil, in the whole scene.
func (s *Scene) cast(ray *geom.Ray, o *CastOptions, list *bvh.Shortlist, best *CastHit) (found bool) {
	var caster caster
	if !caster.set(ray, o) {
		return false
	}
	limit := bvh.Limit{Value: o.length()}
	keepBest := func(c *candidate) bvh.Limit {
		var met contact
		if caster.meet(c, &o.Filter, &met) && (met.distance < limit.Value || met.distance == limit.Value && (!found || c.precedes(&best.Element))) {
			caster.describe(c, &met, &o.Filter, best)
			found, limit.Value = true, met.distance
		}
		return limit
	}
	if list == nil {
		probe := bvh.Probe{Best: true}
		caster.probe(&probe, limit.Value)
		s.search(&probe, limit, &o.Filter, o.Filter.kinds(), keepBest)
		return found
	}
	var c candidate
	for !list.Empty() {
		s.take(list, &c)
		keepBest(&c)
	}
	return found
}

func (o *CastOptions) length() float64 {
	if o.Within != nil {
		return *o.Within
	}
	return math.Inf(1)
}

// CastAll appends a ray's first entry into each line, point and triangle, in
// order of distance.
func (s *Scene) CastAll(dst []CastHit, ray geom.Ray, o CastOptions) []CastHit {
	var caster caster
	if !caster.set(&ray, &o) {
		return dst
	}
	list := newRanking(dst, o.Count)
	var probe bvh.Probe
	limit := bvh.Limit{Value: o.length()}
	caster.probe(&probe, limit.Value)
	s.search(&probe, limit, &o.Filter, o.Filter.kinds(), func(c *candidate) bvh.Limit {
		var met contact
		if !caster.meet(c, &o.Filter, &met) || met.distance > limit.Value {
			return limit
		}
		if slot, ok := list.wants(c, score{first: met.distance}); ok {
			caster.describe(c, &met, &o.Filter, list.take(slot, c, score{first: met.distance}))
			if list.full() {
				limit.Value = list.last().Distance
			}
		}
		return limit
	})
	return list.finish()
}

// A caster is a cast under way.
type caster struct {
	radius float64
	ray    geom.Ray // as given: normalising it would move it off a line that it meets
	speed  float64  // the length of its direction
}

type contact struct {
	t, distance float64
	normal      geom.Vec3 // unset where a thin ray meets a triangle
}

func (s *caster) set(ray *geom.Ray, o *CastOptions) bool {
	direction := ray.Direction
	if !inRange(ray.Origin) || !isDirection(direction) || !isLength(o.Radius) || !(o.length() >= 0) || o.Count < 0 || !o.Filter.valid() {
		return false
	}
	s.speed = direction.Len()
	if s.speed < 0x1p-100 {
		direction, s.speed = direction.Unit(), 1 // or parameters along it could overflow
	}
	s.ray.Origin, s.ray.Direction, s.radius = ray.Origin, direction, o.Radius
	return true
}

func (s *caster) probe(p *bvh.Probe, length float64) {
	probeAlong(p, s.ray.Origin, s.ray.Direction.Scale(1/s.speed), length)
	p.Radius = s.radius
}

// probeAlong makes p measure distances along a ray with a unit direction.
func probeAlong(p *bvh.Probe, origin, direction geom.Vec3, length float64) {
	p.Measure, p.Origin, p.Direction, p.Far = bvh.Depth, origin, direction, length
}

func (s *caster) meet(c *candidate, f *Filter, met *contact) (ok bool) {
	switch radius := s.radius; {
	case c.kind != KindTriangle:
		kept := f.cut(c)
		if kept.empty() {
			return false
		}
		a, b := kept.of(c.a, c.b)
		met.t, met.normal, ok = geom.RayCapsule(s.ray, geom.Capsule{A: a, B: b, Radius: c.radius + radius})
	case radius == 0:
		met.t, ok = geom.RayTriangle(s.ray, c.corners())
		if ok {
			ok = len(f.Planes) == 0 || f.keeps(s.ray.At(met.t))
		}
	default:
		eachPiece(c.corners(), f.Planes, func(piece geom.Triangle) {
			if swept, hit := sweepTriangle(s.ray, radius, piece); hit && (!ok || swept.t < met.t) {
				*met, ok = swept, true
			}
		})
	}
	met.distance = met.t * s.speed
	return ok
}

func (s *caster) describe(c *candidate, met *contact, f *Filter, hit *CastHit) {
	entry := s.ray.At(met.t)
	hit.Distance, hit.Entry = met.distance, entry
	if c.kind == KindTriangle && s.radius == 0 {
		hit.set(c, 0, entry)
		hit.Normal = facing(c.corners().Normal(), s.ray.Direction)
		return
	}
	var near geom.Approach
	approach(&geom.Segment{A: entry, B: entry}, c, f, &near)
	hit.set(c, near.T, near.To)
	hit.Normal = met.normal
}

// facing turns a unit normal against a direction, which also stands in for it
// if it is zero.
func facing(normal, direction geom.Vec3) geom.Vec3 {
	if normal == (geom.Vec3{}) {
		normal = direction.Unit()
	}
	if normal.Dot(direction) > 0 {
		return geom.Vec3{}.Sub(normal)
	}
	return normal
}

// sweepTriangle finds where a ball moving along the ray first touches t: on an
// edge, or on the face raised by the radius.
func sweepTriangle(ray geom.Ray, radius float64, t geom.Triangle) (first contact, ok bool) {
	// Relative to the ray's origin, raising the face loses nothing to a survey offset.
	t = geom.Triangle{A: t.A.Sub(ray.Origin), B: t.B.Sub(ray.Origin), C: t.C.Sub(ray.Origin)}
	ray.Origin = geom.Vec3{}
	if near := geom.PointTriangle(ray.Origin, t); near.Distance <= radius {
		if near.Distance == 0 {
			return contact{normal: facing(t.Normal(), ray.Direction)}, true
		}
		return contact{normal: ray.Origin.Sub(near.To).Unit()}, true
	}
	first.normal = facing(t.Normal(), ray.Direction)
	up := first.normal.Scale(radius)
	first.t, ok = geom.RayTriangle(ray, geom.Triangle{A: t.A.Add(up), B: t.B.Add(up), C: t.C.Add(up)})
	for _, edge := range [...]geom.Capsule{{A: t.A, B: t.B}, {A: t.B, B: t.C}, {A: t.C, B: t.A}} {
		edge.Radius = radius
		if at, normal, hit := geom.RayCapsule(ray, edge); hit && (!ok || at < first.t) {
			first, ok = contact{t: at, normal: normal}, true
		}
	}
	return first, ok
}
