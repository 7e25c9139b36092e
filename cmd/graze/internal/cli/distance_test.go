package cli

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/graze/graze/geom"
)

// On a small grid, a ray or a line is as good as a very long segment.
func TestApproachAgreesWithLongSegments(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	point := func() geom.Vec3 {
		return geom.Vec3{X: float64(rng.IntN(3)), Y: float64(rng.IntN(3)), Z: float64(rng.IntN(3))}
	}
	from, to := [...]float64{asLine: -1024}, [...]float64{asSegment: 1, asRay: 1024, asLine: 1024}
	long := func(s geom.Segment, r extent) geom.Segment { return geom.Segment{A: s.At(from[r]), B: s.At(to[r])} }
	for i := range 9000 {
		a, b := geom.Segment{A: point(), B: point()}, geom.Segment{A: point(), B: point()}
		extentA, extentB := extent(i%3), extent(i/3%3)
		got, want := approach(a, b, extentA, extentB), geom.SegmentSegment(long(a, extentA), long(b, extentB)).Distance
		inRange := from[extentA] <= got.S && got.S <= to[extentA] && from[extentB] <= got.T && got.T <= to[extentB]
		worst := max(math.Abs(got.Distance-want), a.At(got.S).Sub(got.From).Len(), b.At(got.T).Sub(got.To).Len(), math.Abs(got.From.Sub(got.To).Len()-want))
		if !inRange || !(worst < 1e-9) {
			t.Fatalf("%v as %d and %v as %d: got %+v, want %v", a, extentA, b, extentB, got, want)
		}
	}
}
