package geom_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/graze/graze/geom"
)

var caseCount = flag.Int("cases", 400, "random cases for each property test")

func vec(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func segment(a, b geom.Vec3) geom.Segment { return geom.Segment{A: a, B: b} }

func rayThrough(a, b geom.Vec3) geom.Ray { return geom.Ray{Origin: a, Direction: b.Sub(a)} }

// source draws awkward input.
type source struct{ *rand.Rand }

func newSource(seed int) source { return source{rand.New(rand.NewPCG(uint64(seed), 1))} }

func (s source) signed() float64 { return 2*s.Float64() - 1 }
func (s source) vec() geom.Vec3  { return vec(s.signed(), s.signed(), s.signed()) }

// small returns 0, or a number of any order from 1 down to below rounding.
func (s source) small() float64 {
	if s.IntN(8) == 0 {
		return 0
	}
	return math.Pow(10, -18*s.Float64())
}

// points returns five points in one of several near-degenerate arrangements, at an
// ordinary, an extreme or a survey position.
func (s source) points() (p [5]geom.Vec3) {
	for i := range p {
		p[i] = s.vec()
	}
	noise := s.small()
	nudge := func(v geom.Vec3) geom.Vec3 { return v.Add(s.vec().Scale(noise)) }
	first := segment(p[0], p[1])
	switch s.IntN(8) {
	case 0: // on a grid
		for i := range p {
			p[i] = vec(float64(s.IntN(4)), float64(s.IntN(4)), float64(s.IntN(3)))
		}
	case 1: // nearly collinear
		for i := range p {
			p[i] = nudge(first.At(s.signed()))
		}
	case 2: // nearly parallel, and apart
		apart := s.vec().Scale(s.small())
		for i := 2; i < len(p); i++ {
			p[i] = nudge(first.At(0.5 + s.signed()).Add(apart))
		}
	case 3: // nearly coplanar
		tilt := geom.Rotation(s.vec(), s.signed())
		for i := range p {
			p[i] = nudge(tilt.Point(vec(p[i].X, p[i].Y, 0)))
		}
	case 4: // nearly coincident
		p[s.IntN(5)] = nudge(p[s.IntN(5)])
		p[s.IntN(5)] = nudge(p[s.IntN(5)])
	case 5: // aimed at a sliver, or just past its tip
		p[4] = nudge(segment(p[2], p[3]).At(s.Float64()))
		p[s.IntN(2)] = nudge(segment(p[2], p[3]).At(s.signed() * s.small()))
	case 6: // aimed into a triangle
		p[1] = segment(segment(p[2], p[3]).At(s.Float64()), p[4]).At(s.small())
	}
	scale, offset := 1.0, geom.Vec3{}
	switch s.IntN(6) {
	case 0:
		scale = math.Pow(10, 140*s.signed())
	case 1:
		scale = []float64{1e-140, 0x1p-50, 0x1p49, 1e140}[s.IntN(4)]
	case 2:
		offset = vec(5e5, 5e6, 2e3)
	}
	for i := range p {
		p[i] = p[i].Scale(scale).Add(offset)
	}
	return p
}

// forEachCase runs a property on seeded cases, and stops at the first that fails.
func forEachCase(t *testing.T, property func(s source, p [5]geom.Vec3)) {
	t.Helper()
	for seed := range *caseCount {
		s := newSource(seed)
		p := s.points()
		property(s, p)
		if t.Failed() {
			t.Fatalf("seed %d: %v", seed, p)
		}
	}
}

// tolerance is the promised error: 1e-14 times the longest side of the points' box.
func tolerance(points ...geom.Vec3) float64 {
	box := geom.EmptyBox()
	for _, p := range points {
		box = box.Extend(p)
	}
	size := box.Size()
	return 1e-14 * max(size.X, size.Y, size.Z)
}

func checkNear(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %g, want %g ± %.2g (off by %.2g)", what, got, want, tolerance, got-want)
	}
}

func checkEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %+v, want %+v", what, got, want)
	}
}
