package geom

// ClipInterval returns the part of the interval [from, to] where a linear
// function is not negative, given its values a at 0 and b at 1. The interval
// must lie within [0, 1]. If nothing is left, the result has from > to.
//
// To clip a segment to a plane, pass [Plane.Distance] of its two ends.
func ClipInterval(from, to, a, b float64) (float64, float64) {
	switch {
	case a < 0 && b < 0:
		return 1, 0
	case a < 0:
		from = max(from, a/(a-b))
	case b < 0:
		to = min(to, a/(a-b))
	}
	return from, to
}

// ClipPolygon appends the corners of the part of a convex polygon that lies on
// the plane or on the side that its normal points to. Each appears once, in the
// polygon's order, so a mere touch leaves fewer than three. dst must not
// overlap polygon.
func (pl Plane) ClipPolygon(dst, polygon []Vec3) []Vec3 {
	normal := pl.Normal.Unit()
	for i, a := range polygon {
		b := polygon[0]
		if i+1 < len(polygon) {
			b = polygon[i+1]
		}
		heightA, heightB := a.Sub(pl.Point).Dot(normal), b.Sub(pl.Point).Dot(normal)
		if heightA >= 0 {
			dst = append(dst, a)
		}
		if heightA < 0 && heightB > 0 || heightA > 0 && heightB < 0 {
			dst = append(dst, Segment{A: a, B: b}.At(heightA/(heightA-heightB)))
		}
	}
	return dst
}
