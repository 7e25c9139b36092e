package bvh

import "math"

// Why float32 never loses a result.
//
// Every test replaces a primitive by a stand-in, and allows a margin m such that
// no point of either is further than m from the other. A distance then changes
// by at most m, and whatever enters a tube of radius r round the primitive has
// entered one of r+m round the stand-in. The tests are arranged so that their
// own rounding acts as one more such displacement: a parameter is clamped to its
// segment before it is used, so a badly conditioned one still names a point of
// the segment, and where a direction is needed, any direction gives a true bound.
//
// With u = 2⁻²⁴, and P and Q the lengths of the position vectors of a primitive
// and of the probe in their site:
//
//	the nearest point of a segment: a dot product, a
//	quotient, a product and a length                          9u (P+Q)
//	rounding the probe's position                              u Q
//	taking a point to probe space: three products on
//	each of three axes, and the rows' offsets                 7u P + 10u Q
//	the rows themselves, if set up in float32                 7u (P+Q)
//
// So slack, 32u, times P+Q covers the arithmetic, and pointSlack does where only
// the first two apply. The probe's pad holds Q's share, with the float64 rounding
// of a survey offset and of the caller's kernels. A box holds P's share as
// padding, and a packet as part of its unit.
const (
	slack      = 0x1p-19
	pointSlack = 12 * 0x1p-24
	// boxSlack is relative to a box's largest coordinate, which P may exceed by √3.
	boxSlack = 2 * slack
	// leastUnit is the finest grid of a packet, relative to its origin's 1-norm. P
	// is then at most 2²¹ + √3·2¹⁵ units.
	leastUnit = 0x1p-21
	// runMargin and pointRunMargin are P's share in units, with 1/8 for narrowing a
	// vertex. They serve the segments of a run, which are read from their vertices.
	runMargin      = 4.25
	pointRunMargin = 1.75
	// packetMargin adds the grid. Rounding to it moves a point by √3/2. Edits may
	// round it again, each time to a grid at least twice as coarse: under 2 in all.
	packetMargin = runMargin + 2
	// leastMargin covers underflow, and the term that keeps divisors from zero.
	leastMargin = 0x1p-44
	tinySquare  = 0x1p-100
	// huge is the magnitude below which no square overflows and so no NaN arises.
	// Primitives and probes beyond it are not tested in float32 at all.
	huge = 0x1p50
)

// roundUp returns a float32 that exceeds x by enough to absorb a relative error
// of slack. Zero stays zero, and nothing else comes near it: underflow is slow.
func roundUp(x float64) float32 {
	if x == 0 {
		return 0
	}
	return float32(x + math.Abs(x)*(2*slack) + tinySquare)
}

// roundedDown takes what roundUp made of x ≥ 0 to a number as far below x.
func roundedDown(up float32) float64 { return float64(up)*(1-5*slack) - 2*tinySquare }

// clamp is max(lo, min(x, hi)), by branches that are nearly always predicted.
func clamp[T float32 | float64](x, lo, hi T) T {
	if x < lo {
		return lo
	}
	if x > hi {
		return hi
	}
	return x
}
