package geom

import "math"

// A touch is a contact after t steps of a sweep. With t infinite there is none.
type touch struct {
	t      float64
	normal Vec3
}

func (first *touch) keepEarlier(t float64, normal Vec3, ok bool) {
	if ok && t < first.t {
		first.t, first.normal = t, normal
	}
}

// firstTouch finds where a capsule that starts clear of the target reaches it.
// That is a ray cast at their Minkowski difference, whose surface has a flat or
// a round part for each pair of features.
func (s *sweep) firstTouch() touch {
	first := touch{t: math.Inf(1)}
	if s.hasFace() && s.height > s.radius {
		// The lower end on the face. Nothing else can come before it.
		var lower Vec3
		if s.face.Dot(s.axis) < 0 {
			lower = s.axis
		}
		lift := s.face.Scale(s.radius)
		raised := Triangle{s.corners[0].Add(lift), s.corners[1].Add(lift), s.corners[2].Add(lift)}
		if t, ok := RayTriangle(Ray{lower, s.step}, raised); ok {
			return touch{t, s.face}
		}
	}
	for i := range s.edges {
		edge := s.edge(i)
		tube := Capsule{edge.A, edge.B, s.radius}
		first.keepEarlier(RayCapsule(Ray{Direction: s.step}, tube))
		if s.axis != (Vec3{}) {
			first.keepEarlier(RayCapsule(Ray{s.axis, s.step}, tube))
			first.keepEarlier(s.sideOnCorner(edge.A))
			first.keepEarlier(s.sideOnEdge(edge))
		}
	}
	if s.edges == 1 && s.axis != (Vec3{}) {
		first.keepEarlier(s.sideOnCorner(s.corners[1]))
	}
	return first
}

// sideOnCorner casts a corner of the target backwards at the capsule.
func (s *sweep) sideOnCorner(corner Vec3) (t float64, normal Vec3, ok bool) {
	t, normal, ok = RayCapsule(Ray{corner, s.step.Scale(-1)}, Capsule{B: s.axis, Radius: s.radius})
	return t, Vec3{}.Sub(normal), ok
}

// sideOnEdge casts at the parallelogram that an edge and the axis span, raised
// by the radius. If they are parallel it has no area, and their ends touch first.
func (s *sweep) sideOnEdge(edge Segment) (t float64, normal Vec3, ok bool) {
	normal = against(s.commonNormal(edge), s.step)
	if normal == (Vec3{}) {
		return 0, normal, false
	}
	lift, ray := normal.Scale(s.radius), Ray{Direction: s.step}
	a, b := edge.A.Add(lift), edge.B.Add(lift)
	opposite := b.Sub(s.axis)
	t, ok = RayTriangle(ray, Triangle{a, b, opposite})
	if !ok {
		t, ok = RayTriangle(ray, Triangle{a, opposite, a.Sub(s.axis)})
	}
	return t, normal, ok
}
