package geom

import "math"

// RayCapsule returns the least t ≥ 0 at which r is in c, its surface included, and
// the outward unit normal there. A ray that starts in c gives 0. Then, and for a
// zero radius, the normal is the reverse of the ray's direction. An entry through
// an end cap depends on that vertex alone.
func RayCapsule(r Ray, c Capsule) (t float64, normal Vec3, ok bool) {
	a, b, axis := c.A.Sub(r.Origin), c.B.Sub(r.Origin), c.B.Sub(c.A)
	d, rr := r.Direction, float64(c.Radius*c.Radius)
	lengthScale, speedScale := 1.0, 1.0
	if !isSafeSquare(a.Dot(a)+b.Dot(b)+rr) || !isSafeSquare(d.Dot(d)) || !isSafeSquare(axis.Dot(axis)) {
		k := unitScale(max(a.maxAbs(), b.maxAbs(), c.Radius))
		a, b, rr = a.Scale(k), b.Scale(k), float64((c.Radius*k)*(c.Radius*k))
		axis, _ = axis.rescaled()
		d, speedScale = d.rescaled()
		lengthScale = k
	}
	t, normal, ok = enterCapsule(a, b, axis, d, rr)
	t = t * speedScale / lengthScale
	if !ok || !(t <= math.MaxFloat64) {
		return 0, Vec3{}, false
	}
	if normal == (Vec3{}) {
		normal = normal.Sub(d)
	}
	return t, normal.Unit(), true
}

// enterCapsule casts t·d at the capsule from a to b with squared radius rr. The axis
// points from a to b. The axis and the outward vector may have any length.
func enterCapsule(a, b, axis, d Vec3, rr float64) (t float64, outward Vec3, ok bool) {
	if axis == (Vec3{}) {
		return enterBall(a, d, rr)
	}
	// Crossing with the axis flattens the unbounded cylinder into a disc.
	p, q := a.Cross(axis), d.Cross(axis)
	t, outward, ok = enterBall(p, q, rr*axis.Dot(axis))
	if !ok {
		// Rounding may still let the ray graze an end, and it must do so for
		// every capsule that shares the vertex.
		if d.Dot(axis) < 0 {
			a, b = b, a
		}
		t, outward, ok = enterBall(a, d, rr)
		if ok {
			return t, outward, true
		}
		return enterBall(b, d, rr)
	}

	climb := d.Dot(axis)
	end, approaching := a, climb > 0
	if level := t * climb; level > a.Dot(axis) {
		if level < b.Dot(axis) {
			return t, axis.Cross(outward), true
		}
		end, approaching = b, climb < 0
	}
	if t, outward, ok := enterBall(end, d, rr); ok {
		return t, outward, true
	}
	// Rounding can hide the ball from a ray that skims the cap's rim on its way in.
	if rim := end.Dot(axis) / climb; approaching && rim*q.Dot(q) < p.Dot(q) {
		return max(t, rim), axis.Cross(q.Scale(rim).Sub(p)), true
	}
	return 0, Vec3{}, false
}

// enterBall casts t·d at the ball with centre c and squared radius rr. The outward
// vector has any length, and is zero if the ray starts in the ball or rr is 0.
func enterBall(c, d Vec3, rr float64) (t float64, outward Vec3, ok bool) {
	if c.Dot(c) <= rr {
		return 0, Vec3{}, true
	}
	// The usual discriminant cd² − dd·(cc − rr) loses a small radius in cc.
	cd, dd, miss := c.Dot(d), d.Dot(d), c.Cross(d)
	discriminant := float64(rr*dd) - miss.Dot(miss)
	if discriminant < 0 || cd <= 0 || dd == 0 {
		return 0, Vec3{}, false
	}
	root := math.Sqrt(discriminant)
	return max(0, cd-root) / dd, miss.Cross(d).Sub(d.Scale(root)), true
}
