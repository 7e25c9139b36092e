package graze

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/graze/graze/geom"
)

// The predicates here are exact for any coordinates in range. Each tries float64
// first, and falls back on integers if the result is within its error bound.

const (
	// determinantError is twice the relative error of the determinants below.
	determinantError = 0x1p-49
	// underflowError exceeds the least float64 times the largest difference.
	underflowError = 0x1p-580
)

// crossesAbove reports whether the ray that rises from p passes through t. The ray
// is moved by (ε, ε², 0), for an ε too small to change any other answer. So it
// meets no edge or vertex, and of the triangles around one, it crosses just
// those that a ray close by would. A triangle that holds p is not above it.
func crossesAbove(p geom.Vec3, t geom.Triangle) bool {
	side := func(a, b geom.Vec3) int {
		return cmp.Or(orient2D(a, b, p), cmp.Compare(a.Y, b.Y), cmp.Compare(b.X, a.X))
	}
	turn := side(t.A, t.B)
	return turn != 0 && side(t.B, t.C) == turn && side(t.C, t.A) == turn && orient3D(t.A, t.B, t.C, p) == turn
}

// pierces reports whether s meets t, edges included, without lying in its plane.
func pierces(s geom.Segment, t geom.Triangle) bool {
	if orient3D(t.A, t.B, t.C, s.A) == orient3D(t.A, t.B, t.C, s.B) {
		return false
	}
	ab, bc, ca := orient3D(s.A, s.B, t.A, t.B), orient3D(s.A, s.B, t.B, t.C), orient3D(s.A, s.B, t.C, t.A)
	return min(ab, bc, ca) >= 0 || max(ab, bc, ca) <= 0
}

// orient2D returns 1 if a, b and c run anticlockwise seen from above, -1 if they
// run clockwise, and 0 if they are in line.
func orient2D(a, b, c geom.Vec3) int {
	left, right := float64((a.X-c.X)*(b.Y-c.Y)), float64((a.Y-c.Y)*(b.X-c.X))
	if math.Abs(left-right) > float64(determinantError*(math.Abs(left)+math.Abs(right)))+underflowError {
		return cmp.Compare(left, right)
	}
	var sum exactSum
	a.Z, b.Z, c.Z = 1, 1, 1
	sum.addDeterminant(a, b, c)
	return sum.sign()
}

// orient3D returns 1 if a, b and c run clockwise seen from d, -1 if they run
// anticlockwise, and 0 if the four are in one plane.
func orient3D(a, b, c, d geom.Vec3) int {
	u, v, w := a.Sub(d), b.Sub(d), c.Sub(d)
	// If the volume overflows, so does its bound, and the test fails.
	volume, bound := u.Dot(v.Cross(w)), norm(u)*(norm(v)*norm(w))
	if math.Abs(volume) > float64(determinantError*bound)+underflowError {
		return cmp.Compare(volume, 0)
	}
	var sum exactSum
	sum.addDeterminant(a, b, c)
	sum.addDeterminant(b, a, d)
	sum.addDeterminant(c, b, d)
	sum.addDeterminant(a, c, d)
	return sum.sign()
}

// An exactSum adds products of three float64s without rounding: a long
// accumulator. It holds the positive terms and the negative ones as two integers,
// least significant word first, each wide enough for any such product.
type exactSum [2][3*2048/64 + 4]uint64

// addDeterminant adds a · (b × c).
func (s *exactSum) addDeterminant(a, b, c geom.Vec3) {
	s.add(a.X, b.Y, c.Z)
	s.add(a.Y, b.Z, c.X)
	s.add(a.Z, b.X, c.Y)
	s.add(-a.X, b.Z, c.Y)
	s.add(-a.Y, b.X, c.Z)
	s.add(-a.Z, b.Y, c.X)
}

func (s *exactSum) add(x, y, z float64) {
	const fractionBits = 52
	product, exponent, negative := [4]uint64{1}, uint64(0), uint64(0)
	multiply := func(factor uint64) {
		carry := uint64(0)
		for i, word := range product {
			high, low := bits.Mul64(word, factor)
			product[i], carry = bits.Add64(low, carry, 0)
			carry += high
		}
	}
	for _, factor := range [...]float64{x, y, z} {
		pattern := math.Float64bits(factor)
		biased := pattern >> fractionBits & 0x7ff
		multiply(pattern&(1<<fractionBits-1) | min(biased, 1)<<fractionBits)
		exponent, negative = exponent+max(biased, 1), negative^pattern>>63
	}
	multiply(1 << (exponent % 64))

	words, carry := s[negative][exponent/64:], uint64(0)
	for i, word := range product {
		words[i], carry = bits.Add64(words[i], word, carry)
	}
	for i := len(product); carry != 0; i++ {
		words[i], carry = bits.Add64(words[i], 0, carry)
	}
}

func (s *exactSum) sign() int {
	for i := len(s[0]) - 1; i >= 0; i-- {
		if s[0][i] != s[1][i] {
			return cmp.Compare(s[0][i], s[1][i])
		}
	}
	return 0
}
