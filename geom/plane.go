package geom

import "math"

// Side returns the signed distance of p from l within a plane that has the given
// normal: positive to the left of l, seen from the side the normal points to.
// Height above the plane is ignored. It is 0 if l runs along the normal.
func Side(p Vec3, l Line, normal Vec3) float64 {
	normal, _ = normal.rescaled()
	direction, _ := l.Direction.rescaled()
	return Plane{l.Origin, preciseCross(normal, direction)}.Distance(p)
}

// RayPlane returns the least t ≥ 0 at which r is on pl, from either side. A ray
// that starts on the plane gives 0, even if it runs within it. A zero Normal is a miss.
func RayPlane(r Ray, pl Plane) (t float64, ok bool) {
	normal, _ := pl.Normal.rescaled()
	rise := pl.Point.Sub(r.Origin).Dot(normal)
	if rise == 0 {
		return 0, normal != Vec3{}
	}
	t = rise / r.Direction.Dot(normal)
	if t > 0 && t <= math.MaxFloat64 {
		return t, true
	}
	return 0, false
}

// PlanePlane returns the line where two planes meet, or false if they are parallel.
// Its Direction is the unit vector along a.Normal × b.Normal, and its Origin is
// its point nearest a.Point.
func PlanePlane(a, b Plane) (Line, bool) {
	na, _ := a.Normal.rescaled()
	nb, _ := b.Normal.rescaled()
	cross := preciseCross(na, nb)
	direction := cross.Unit()
	// A step of direction × na stays in a and climbs b's normal by |na × nb|.
	steps := b.Point.Sub(a.Point).Dot(nb) / cross.Len()
	origin := a.Point.Add(direction.Cross(na).Scale(steps))
	if !origin.IsFinite() {
		return Line{}, false
	}
	return Line{origin, direction}, true
}
