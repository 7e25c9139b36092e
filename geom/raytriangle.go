package geom

import "math"

// RayTriangle returns the t ≥ 0 at which r meets tri, from either side, edges
// included. It is watertight: no ray slips between triangles that share an edge
// or a vertex. A triangle seen exactly edge-on has no area to hit.
func RayTriangle(r Ray, tri Triangle) (t float64, ok bool) {
	return rayTriangle(r.Origin, r.Direction, tri.A, tri.B, tri.C)
}

// rayTriangle keeps to registers, as pointSegment does.
func rayTriangle(origin, d, a, b, c Vec3) (t float64, ok bool) {
	a, b, c = a.Sub(origin), b.Sub(origin), c.Sub(origin)
	lengthScale, speedScale := 1.0, 1.0
	if !isSafeSquare(a.Dot(a)+b.Dot(b)+c.Dot(c)) || !isSafeSquare(d.Dot(d)) {
		k := unitScale(max(a.maxAbs(), b.maxAbs(), c.maxAbs()))
		a, b, c = a.Scale(k), b.Scale(k), c.Scale(k)
		d, speedScale = d.rescaled()
		lengthScale = k
	}
	switch x, y, z := math.Abs(d.X), math.Abs(d.Y), math.Abs(d.Z); {
	case x > y && x > z:
		a, b, c, d = a.xLast(), b.xLast(), c.xLast(), d.xLast()
	case y > z:
		a, b, c, d = a.yLast(), b.yLast(), c.yLast(), d.yLast()
	}

	// Shear the ray onto the z axis (Woop, Benthin and Wald). A vertex lands in
	// the same place for all its triangles, and the signs of the weights are
	// exact, so neighbours agree about which side of an edge the ray is on.
	sa, sb, sc := a.sheared(d), b.sheared(d), c.sheared(d)
	wa := determinant(sb.X, sb.Y, sc.X, sc.Y)
	wb := determinant(sc.X, sc.Y, sa.X, sa.Y)
	wc := determinant(sa.X, sa.Y, sb.X, sb.Y)
	area := wa + wb + wc
	if (wa < 0 || wb < 0 || wc < 0) && (wa > 0 || wb > 0 || wc > 0) || area == 0 {
		return 0, false
	}
	z := a.Z + (float64(wb*(b.Z-a.Z))+float64(wc*(c.Z-a.Z)))/area
	if math.Abs(z) <= roundingGap*(math.Abs(a.Z)+math.Abs(b.Z)+math.Abs(c.Z)) && b.Sub(a).Cross(c.Sub(a)).Dot(a) == 0 {
		return 0, true // the ray starts on the triangle, whichever way z was rounded
	}
	t = z / d.Z * speedScale / lengthScale
	if t >= 0 && t <= math.MaxFloat64 {
		return t, true
	}
	return 0, false
}

func (v Vec3) xLast() Vec3 { return Vec3{v.Y, v.Z, v.X} }
func (v Vec3) yLast() Vec3 { return Vec3{v.Z, v.X, v.Y} }

// sheared slides v along d to z = 0, times d.Z so that nothing is divided.
func (v Vec3) sheared(d Vec3) Vec3 {
	return Vec3{X: float64(v.X*d.Z) - float64(d.X*v.Z), Y: float64(v.Y*d.Z) - float64(d.Y*v.Z)}
}
