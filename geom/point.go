package geom

import "math"

// Approach is where two objects come closest. Parameters are fractions of a
// segment or multiples of a direction, and 0 for a point or a triangle.
type Approach struct {
	S, T     float64 // parameters on the first and on the second object
	From, To Vec3    // closest points on the first and on the second object
	// Distance comes from differences of the inputs. Far from the origin it has
	// more correct digits than the distance between the rounded From and To.
	Distance float64
}

func (a Approach) swapped() Approach { return Approach{a.T, a.S, a.To, a.From, a.Distance} }

// PointSegment returns the closest approach of p and s. If that is at an end, To
// and Distance depend on that vertex alone. A zero-length segment gives T = 0.
func PointSegment(p Vec3, s Segment) (closest Approach) {
	closest.From = p
	closest.T, closest.To, closest.Distance = pointSegment(p, s.A, s.B)
	return
}

// pointSegment takes and returns values that stay in registers. An Approach does
// not, and copying one costs as much as the arithmetic.
func pointSegment(p, a, b Vec3) (t float64, to Vec3, distance float64) {
	w, u := p.Sub(a), b.Sub(a)
	t = foot(w, u)
	switch {
	case t <= 0:
		return 0, a, w.Len()
	case t >= 1:
		return 1, b, p.Sub(b).Len()
	}
	return t, a.Add(u.Scale(t)), height(w, u, t)
}

// PointRay returns the closest approach of p and r.
func PointRay(p Vec3, r Ray) Approach {
	if a := PointLine(p, Line(r)); a.T > 0 {
		return a
	}
	return Approach{From: p, To: r.Origin, Distance: p.Sub(r.Origin).Len()}
}

// PointLine returns the closest approach of p and l.
func PointLine(p Vec3, l Line) Approach {
	w := p.Sub(l.Origin)
	t := foot(w, l.Direction)
	return Approach{T: t, From: p, To: l.At(t), Distance: height(w, l.Direction, t)}
}

// foot returns the t for which t·u is nearest w, or 0 if u is zero.
func foot(w, u Vec3) float64 {
	if uu := u.Dot(u); isSafeSquare(uu) {
		return w.Dot(u) / uu
	}
	if u == (Vec3{}) {
		return 0
	}
	u, k := u.rescaled()
	return float64(w.Dot(u) / u.Dot(u) * k)
}

// roundingGap is the largest gap, relative to the lengths it was computed from,
// that rounding alone leaves between objects that touch.
const roundingGap = 0x1p-49

// height returns the distance from w to its foot t·u.
func height(w, u Vec3, t float64) float64 {
	gap := w.Sub(u.Scale(t))
	if sq := gap.Dot(gap); isSafeSquare(sq) && sq > roundingGap*roundingGap*w.Dot(w) {
		return math.Sqrt(sq)
	}
	// The rounding of t must not lift a point off a line that it lies on.
	w, _ = w.rescaled()
	u, _ = u.rescaled()
	if t != 0 && w.Cross(u) == (Vec3{}) {
		return 0
	}
	return gap.Len()
}
