package curve

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/graze/graze/geom"
)

// maxDegree bounds the work per span, which grows with the degree's cube.
const maxDegree = 32

// A NURBS is a non-uniform rational B-spline, clamped or not. Its parameter is
// that of its knots. Flattened, it has a vertex at every knot, and a clamped end
// lies exactly on its control point.
type NURBS struct {
	Degree  int
	Control []geom.Vec3
	Weights []float64 // positive, one per control point; or none
	Knots   []float64 // never decreasing, len(Control) + Degree + 1 of them
}

// Domain returns Knots[Degree] and Knots[len(Control)].
func (s NURBS) Domain() (start, end float64) { return s.Knots[s.Degree], s.Knots[len(s.Control)] }

// At returns the point at a parameter.
func (s NURBS) At(t float64) geom.Vec3 {
	p, q, share, _ := s.lastPair(t)
	return blend(p, q, share).point
}

// Derivative returns the rate at which At changes with the parameter. At a knot
// it is the rate just after, except at the spline's end.
func (s NURBS) Derivative(t float64) geom.Vec3 {
	p, q, share, width := s.lastPair(t)
	weight := blend(p, q, share).weight
	return q.point.Sub(p.point).Scale(float64(s.Degree) / width * (p.weight / weight) * (q.weight / weight))
}

// lastPair runs de Boor's algorithm up to its last step. It also returns how far
// t is through its span of knots, and that span's width.
func (s *NURBS) lastPair(t float64) (p, q weighted, share, width float64) {
	start, end := s.Domain()
	t = min(max(t, start), end)
	span := s.spanAt(t)
	var buffer [maxDegree + 1]weighted
	d := s.load(span, buffer[:s.Degree+1])
	for level := 1; level < s.Degree; level++ {
		s.deBoor(span, level, t, d)
	}
	width = s.Knots[span+1] - s.Knots[span]
	return d[s.Degree-1], d[s.Degree], (t - s.Knots[span]) / width, width
}

// spanAt returns the index of the knot that starts the span, not empty, that holds t.
func (s *NURBS) spanAt(t float64) int {
	inner, end := s.Knots[s.Degree+1:len(s.Control)], s.Knots[len(s.Control)]
	return s.Degree + sort.Search(len(inner), func(i int) bool { return inner[i] > t || inner[i] == end })
}

// Trimmed returns the part between two parameters, clamped, with the same parameter.
func (s NURBS) Trimmed(start, end float64) Curve {
	s = s.clone().(NURBS)
	for _, t := range [...]float64{start, end} {
		repeats := s.knotsUpTo(t) - sort.SearchFloat64s(s.Knots, t)
		for range s.Degree + 1 - repeats {
			s.insertKnot(t)
		}
	}
	first, last := s.knotsUpTo(start)-s.Degree-1, sort.SearchFloat64s(s.Knots, end)
	s.Control, s.Knots = s.Control[first:last], s.Knots[first:last+s.Degree+1]
	if len(s.Weights) > 0 {
		s.Weights = s.Weights[first:last]
	}
	return s
}

// knotsUpTo counts the knots that are at most t.
func (s *NURBS) knotsUpTo(t float64) int {
	return sort.Search(len(s.Knots), func(i int) bool { return s.Knots[i] > t })
}

// insertKnot is Boehm's algorithm, which is one step of de Boor's. It writes to the slices.
func (s *NURBS) insertKnot(t float64) {
	span := s.spanAt(t)
	d := s.load(span, make([]weighted, s.Degree+1))
	s.deBoor(span, 1, t, d)
	s.Knots, s.Control = slices.Insert(s.Knots, span+1, t), slices.Insert(s.Control, span, geom.Vec3{})
	if len(s.Weights) > 0 {
		s.Weights = slices.Insert(s.Weights, span, 0)
	}
	for j, c := range d {
		s.Control[span-s.Degree+j] = c.point
		if len(s.Weights) > 0 {
			s.Weights[span-s.Degree+j] = c.weight
		}
	}
}

// Transformed returns the spline under an affine map.
func (s NURBS) Transformed(m geom.Mat4) Curve {
	s.Control = transformedPoints(s.Control, m)
	return s
}

func (s NURBS) clone() Curve {
	return NURBS{s.Degree, slices.Clone(s.Control), slices.Clone(s.Weights), slices.Clone(s.Knots)}
}

func (s NURBS) flatten(f *flattener) error {
	bezier, scratch := make([]weighted, s.Degree+1), make([]weighted, s.Degree+1)
	for span := s.Degree; span < len(s.Control); span++ {
		start, end := s.Knots[span], s.Knots[span+1]
		if start == end {
			continue
		}
		for i := range bezier {
			bezier[i] = s.blossom(span, i, scratch)
		}
		// A knot repeated more often than the degree lets the spline jump.
		jumps := s.Knots[span-s.Degree] == start
		if len(f.params) == 0 || jumps && f.vertices[len(f.vertices)-1] != bezier[0].point {
			f.add(bezier[0].point, start)
		}
		if err := f.halve(bezier, start, end, 0); err != nil {
			return err
		}
	}
	return nil
}

// blossom returns Bézier control point i of a span: de Boor's algorithm, run
// i times at the span's end and otherwise at its start.
func (s *NURBS) blossom(span, i int, d []weighted) weighted {
	s.load(span, d)
	for level := 1; level <= s.Degree; level++ {
		t := s.Knots[span]
		if level <= i {
			t = s.Knots[span+1]
		}
		s.deBoor(span, level, t, d)
	}
	return d[s.Degree]
}

// load fills d with the control points that shape a span.
func (s *NURBS) load(span int, d []weighted) []weighted {
	first := span - s.Degree
	for j := range d {
		d[j] = weighted{s.Control[first+j], 1}
		if len(s.Weights) > 0 {
			d[j].weight = s.Weights[first+j]
		}
	}
	return d
}

// deBoor is one step of de Boor's algorithm.
func (s *NURBS) deBoor(span, level int, t float64, d []weighted) {
	for j := s.Degree; j >= level; j-- {
		low, high := s.Knots[span-s.Degree+j], s.Knots[span+1+j-level]
		d[j] = blend(d[j-1], d[j], (t-low)/(high-low))
	}
}

func (s NURBS) check() error {
	n := len(s.Control)
	switch {
	case s.Degree < 1 || s.Degree > maxDegree:
		return fmt.Errorf("the spline's degree is %d, not from 1 to %d", s.Degree, maxDegree)
	case n <= s.Degree:
		return fmt.Errorf("a spline of degree %d needs more than %d control points", s.Degree, n)
	case len(s.Knots) != n+s.Degree+1:
		return fmt.Errorf("the spline has %d knots, where its degree and control points need %d", len(s.Knots), n+s.Degree+1)
	case len(s.Weights) != 0 && len(s.Weights) != n:
		return fmt.Errorf("the spline has %d weights for %d control points", len(s.Weights), n)
	case s.Knots[s.Degree] == s.Knots[n]:
		return errors.New("the spline's knots span no interval")
	}
	for i, knot := range s.Knots {
		if !(math.Abs(knot) <= maxCoordinate) {
			return errNotFinite
		}
		if i > 0 && knot < s.Knots[i-1] {
			return fmt.Errorf("the spline's knots decrease, from %g to %g", s.Knots[i-1], knot)
		}
	}
	for _, weight := range s.Weights {
		if !(weight >= 1/maxCoordinate && weight <= maxCoordinate) {
			return fmt.Errorf("the spline has the weight %g; weights must be positive and finite", weight)
		}
	}
	return checkFinite(s.Control...)
}
