package geom

import "math"

// Vec3 is a point or a direction. It converts by a cast to and from any struct
// with the same three fields.
type Vec3 struct{ X, Y, Z float64 }

// Add returns v + w.
func (v Vec3) Add(w Vec3) Vec3 { return Vec3{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v − w.
func (v Vec3) Sub(w Vec3) Vec3 { return Vec3{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Scale returns k times v.
func (v Vec3) Scale(k float64) Vec3 {
	// float64() stops the compiler fusing a product into the caller's sum.
	return Vec3{float64(v.X * k), float64(v.Y * k), float64(v.Z * k)}
}

// Dot returns the dot product of v and w.
func (v Vec3) Dot(w Vec3) float64 {
	return float64(v.X*w.X) + float64(v.Y*w.Y) + float64(v.Z*w.Z)
}

// Cross returns the right-handed cross product v × w.
func (v Vec3) Cross(w Vec3) Vec3 {
	return Vec3{
		float64(v.Y*w.Z) - float64(v.Z*w.Y),
		float64(v.Z*w.X) - float64(v.X*w.Z),
		float64(v.X*w.Y) - float64(v.Y*w.X),
	}
}

// Len returns the length of v, without overflow or underflow on the way.
func (v Vec3) Len() float64 {
	if sq := v.Dot(v); isSafeSquare(sq) {
		return math.Sqrt(sq)
	}
	w, k := v.rescaled()
	return math.Sqrt(w.Dot(w)) / k
}

// Unit returns v scaled to length 1. The zero vector stays zero.
func (v Vec3) Unit() Vec3 {
	sq := v.Dot(v)
	if !isSafeSquare(sq) {
		v, _ = v.rescaled()
		sq = v.Dot(v)
		if sq == 0 {
			return Vec3{}
		}
	}
	length := math.Sqrt(sq)
	return Vec3{v.X / length, v.Y / length, v.Z / length}
}

// Min returns the lesser of v and w on each axis.
func (v Vec3) Min(w Vec3) Vec3 { return Vec3{min(v.X, w.X), min(v.Y, w.Y), min(v.Z, w.Z)} }

// Max returns the greater of v and w on each axis.
func (v Vec3) Max(w Vec3) Vec3 { return Vec3{max(v.X, w.X), max(v.Y, w.Y), max(v.Z, w.Z)} }

// IsFinite reports whether no component is NaN or infinite.
func (v Vec3) IsFinite() bool {
	// x − x is 0 for a finite x and NaN for any other.
	return v.Sub(v) == Vec3{}
}

func (v Vec3) maxAbs() float64 { return max(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)) }
