package geom

import "math"

// Impact is the first contact of a capsule that moves without turning.
type Impact struct {
	// T is the time, in multiples of the velocity. It is 0 for a capsule that
	// starts in contact.
	T float64
	// Normal is the unit normal of the contact. It points towards the capsule.
	Normal Vec3
	// Depth is how far the capsule must move along Normal, from where it starts,
	// to be out of the other object. It is 0 unless they overlap by more than
	// rounding, and is set even if there is no impact.
	Depth float64
}

// TimeOfImpact returns the first contact of two capsules that move at constant
// velocities from time 0. The normal points from b to a.
//
// A contact that the motion does not deepen is no impact: capsules may graze,
// slide along each other and part, even if they start overlapping. Deepening
// counts once it exceeds the rounding of the inputs, which is taken as 2⁻⁴⁵ of
// their extent plus 2⁻⁴⁸ of their distance from the origin.
func TimeOfImpact(a Capsule, velocityA Vec3, b Capsule, velocityB Vec3) (Impact, bool) {
	var s sweep
	a.Radius += b.Radius
	s.set(&a, velocityA.Sub(velocityB), b.A, b.B, b.B)
	s.edges = 1
	return s.impact()
}

// SweepTriangle returns the first contact of a moving capsule with a triangle,
// by the rule of [TimeOfImpact]. If the capsule's axis starts through the
// triangle, the way out is along the triangle's normal, to the nearer side or
// else to the front.
func SweepTriangle(c Capsule, velocity Vec3, tri Triangle) (Impact, bool) {
	var s sweep
	s.set(&c, velocity, tri.A, tri.B, tri.C)
	s.edges = 3
	s.setFace(tri.Normal())
	return s.impact()
}

// A sweep is a moving capsule and a fixed target, a segment or a triangle.
// Positions are relative to the first end of the capsule's axis.
type sweep struct {
	axis   Vec3
	radius float64 // the capsule's and the target's together
	// The step is the velocity times speedScale, and the heading has length 1.
	step, heading Vec3
	speedScale    float64

	corners [3]Vec3
	edges   int
	// The face is the target's unit normal on the capsule's side, or zero if it
	// has no area. The height is that of the axis's lower end above it.
	face   Vec3
	height float64

	reach     float64 // more than the capsule can travel before it is past the target
	tolerance float64 // the overlap that rounding alone can cause
}

func (s *sweep) set(c *Capsule, velocity, p, q, r Vec3) {
	s.axis, s.radius = c.B.Sub(c.A), c.Radius
	s.step, s.speedScale = velocity.rescaled()
	s.heading = s.step.Unit()
	s.corners = [3]Vec3{p.Sub(c.A), q.Sub(c.A), r.Sub(c.A)}
	extent := max(s.axis.maxAbs(), s.corners[0].maxAbs(), s.corners[1].maxAbs(), s.corners[2].maxAbs()) + s.radius
	s.reach, s.tolerance = 4*extent, float64(extent*0x1p-45)+float64(c.A.maxAbs()*0x1p-48)
}

func (s *sweep) setFace(normal Vec3) {
	start, rise := -normal.Dot(s.corners[0]), normal.Dot(s.axis)
	s.face, s.height = normal, start+min(rise, 0)
	if behind := -start - max(rise, 0); behind > s.height+s.tolerance {
		s.face, s.height = Vec3{}.Sub(normal), behind
	}
}

func (s *sweep) hasFace() bool { return s.face != Vec3{} }

func (s *sweep) edge(i int) Segment { return Segment{s.corners[i], s.corners[(i+1)%3]} }

// isTiny reports whether a distance is too small to have a direction.
func (s *sweep) isTiny(distance float64) bool { return distance <= 2*s.tolerance }

func (s *sweep) impact() (Impact, bool) {
	descent := float64(max(-s.face.Dot(s.heading), 0) * s.reach)
	if s.hasFace() && s.height-descent >= s.radius-float64(s.tolerance/2) {
		return Impact{}, false
	}
	if !s.hasFace() || s.height <= s.radius+s.tolerance {
		distance := s.distance(s.axis, &s.corners)
		if distance <= s.radius+s.tolerance {
			return s.impactAtStart(distance)
		}
	}
	first := s.firstTouch()
	t := first.t * s.speedScale
	if !(t <= math.MaxFloat64) || !s.deepens(first.normal, s.radius) {
		return Impact{}, false
	}
	return Impact{T: t, Normal: first.normal}, true
}

// distance measures from an axis that starts at the origin to the target, given its corners.
func (s *sweep) distance(axis Vec3, corners *[3]Vec3) float64 {
	if s.edges == 1 {
		return SegmentSegment(Segment{B: axis}, Segment{corners[0], corners[1]}).Distance
	}
	return SegmentTriangle(Segment{B: axis}, Triangle{corners[0], corners[1], corners[2]}).Distance
}

// deepens reports whether the motion brings the axis nearer the target than it
// is at a contact, by more than rounding.
func (s *sweep) deepens(normal Vec3, distance float64) bool {
	closing := -normal.Dot(s.heading)
	switch {
	case closing <= 0:
		return false
	case s.isTiny(distance):
		// The axis can come no nearer, but it can pass through.
		return closing*s.reach > s.tolerance
	case closing > 1.0/8 && distance > 1024*s.tolerance:
		return true // the two points in contact alone come near enough
	}
	// The least distance on the whole path is the distance as seen along it.
	flatten := func(p Vec3) Vec3 { return p.Sub(s.heading.Scale(p.Dot(s.heading))) }
	outline := [3]Vec3{flatten(s.corners[0]), flatten(s.corners[1]), flatten(s.corners[2])}
	return s.distance(flatten(s.axis), &outline) < distance-s.tolerance
}

// impactAtStart answers for a capsule that already touches or overlaps the target.
func (s *sweep) impactAtStart(distance float64) (Impact, bool) {
	normal, separation := s.wayOut(distance)
	var impact Impact
	if depth := s.radius - separation; depth > s.tolerance/2 {
		impact.Depth = depth
	}
	if !s.deepens(normal, min(distance, s.radius)) {
		return impact, false
	}
	impact.Normal = normal
	return impact, true
}

// wayOut returns the normal of a contact at the start, and how far the axis is
// from the target along it. The normal is zero between segments that cross.
func (s *sweep) wayOut(distance float64) (normal Vec3, separation float64) {
	if s.hasFace() && distance <= s.height+s.tolerance {
		return s.face, distance
	}
	nearest, near := 0, Approach{Distance: math.Inf(1)}
	for i := range s.edges {
		if approach := SegmentSegment(Segment{B: s.axis}, s.edge(i)); approach.Distance < near.Distance {
			nearest, near = i, approach
		}
	}
	edge := s.edge(nearest)
	switch {
	case !s.isTiny(distance):
		return s.edgeNormal(edge, &near), distance
	case !s.hasFace():
		return Vec3{}, distance
	case s.isTiny(s.radius) && s.isTiny(near.Distance):
		// A bare segment leans on the edge.
		inwards := s.corners[(nearest+2)%3].Sub(edge.A)
		return against(s.commonNormal(edge), inwards), distance
	}
	return s.face, s.height
}

// edgeNormal returns the direction from an edge to the axis, where they are
// closest. Those points are rounded along their segments, and that error would
// steer a capsule into a long rail that it slides on. So it is taken out.
func (s *sweep) edgeNormal(edge Segment, near *Approach) Vec3 {
	offset := near.From.Sub(near.To)
	squareTo := func(along Vec3) Vec3 { return offset.Sub(along.Scale(foot(offset, along))).Unit() }
	onSide, onEdge := near.S > 0 && near.S < 1, near.T > 0 && near.T < 1
	common := against(s.commonNormal(edge), offset.Scale(-1))
	switch {
	case onSide && onEdge && common.Dot(offset) >= near.Distance-s.tolerance:
		return common
	case onEdge:
		return squareTo(edge.B.Sub(edge.A))
	case onSide:
		return squareTo(s.axis)
	}
	return offset.Unit()
}

// commonNormal returns a unit vector square to the axis and an edge, or zero if
// they are parallel.
func (s *sweep) commonNormal(edge Segment) Vec3 {
	return Triangle{B: s.axis, C: edge.B.Sub(edge.A)}.Normal()
}

// against returns whichever of ±normal does not point along a direction.
func against(normal, direction Vec3) Vec3 {
	if normal.Dot(direction) > 0 {
		return Vec3{}.Sub(normal)
	}
	return normal
}
