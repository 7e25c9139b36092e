package dxf

import (
	"cmp"
	"errors"
	"slices"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/geom"
)

// splineTolerance is how far a chord may stray from a spline, as a fraction of
// the diagonal of the box around its control points.
const splineTolerance = 1e-5

func buildSpline(r *records, e *entity) (err error) {
	s := curve.NURBS{Degree: cmp.Or(r.integer(71), 3), Knots: r.reals(40), Weights: r.reals(41)}
	s.Control, _ = r.points(10)
	if len(s.Control) == 0 {
		fit, _ := r.points(11)
		s, err = through(fit, r.point(12), r.point(13), r.integer(70)&closed != 0)
		if err != nil {
			return err
		}
	} else if len(s.Knots) == 0 && s.Degree > 0 && s.Degree < len(s.Control) { // uniform and clamped
		for i := range len(s.Control) + s.Degree + 1 {
			s.Knots = append(s.Knots, float64(min(max(i, s.Degree), len(s.Control))))
		}
	}
	low, high := s.Control[0], s.Control[0]
	for _, p := range s.Control {
		low, high = low.Min(p), high.Max(p)
	}
	if low == high {
		return errors.New("its control points are all the same")
	}
	// The second term keeps a speck far from the origin above the rounding error.
	var path curve.Path
	err = path.Append(s, splineTolerance*high.Sub(low).Len()+1e-14*high.Len())
	e.points, e.spline = path.Vertices, path.Pieces
	return err
}

// chargeSpline takes a spline from the budget as it is flattened, even in a block
// that is never inserted. The time for a vertex grows with the square of the degree.
func (r *records) chargeSpline(e *entity) error {
	if e.kind != "SPLINE" && e.kind != "HELIX" {
		return nil
	}
	degree := float64(max(r.integer(71), 3))
	return r.groups.at(e.place, r.expand(float64(len(e.points))*degree*degree/9))
}

// through returns the spline that AutoCAD draws through fit points: a cubic with
// continuous curvature, parametrised by chord length. An open end follows its
// tangent, or if that is zero has no curvature.
func through(points []geom.Vec3, startTangent, endTangent geom.Vec3, isClosed bool) (curve.NURBS, error) {
	points = slices.Compact(points)
	if len(points) < 2 {
		return curve.NURBS{}, errors.New("it has neither control points nor two fit points")
	}
	if isClosed && points[0] != points[len(points)-1] {
		points = append(points, points[0])
	}
	n := len(points) - 1
	length, slope := make([]float64, n), make([]geom.Vec3, n)
	for i := range n {
		chord := points[i+1].Sub(points[i])
		length[i], slope[i] = chord.Len(), chord.Unit()
	}
	derivative := make([]geom.Vec3, n+1)
	end := func(tangent, slope, neighbour geom.Vec3) geom.Vec3 {
		if tangent.Len() > 0 {
			return tangent.Unit()
		}
		return slope.Scale(1.5).Sub(neighbour.Scale(0.5))
	}
	// Each equation gives its neighbours half its own weight, so a sweep at least
	// halves the error. That serves open and closed splines alike.
	for range 56 {
		for i := range derivative {
			switch before, after := (i+n-1)%n, i%n; {
			case i == 0 && !isClosed:
				derivative[i] = end(startTangent, slope[0], derivative[1])
			case i == n && !isClosed:
				derivative[i] = end(endTangent, slope[n-1], derivative[n-1])
			default:
				share := length[after] / (length[before] + length[after])
				fromBefore := slope[before].Scale(3).Sub(derivative[before]).Scale(share / 2)
				derivative[i] = fromBefore.Add(slope[after].Scale(3).Sub(derivative[after+1]).Scale((1 - share) / 2))
			}
		}
	}
	// With triple knots, the control points are those of the Bézier pieces.
	s := curve.NURBS{Degree: 3, Control: []geom.Vec3{points[0]}, Knots: []float64{0, 0, 0, 0}}
	for i, h := range length {
		s.Control = append(s.Control, points[i].Add(derivative[i].Scale(h/3)), points[i+1].Sub(derivative[i+1].Scale(h/3)), points[i+1])
		s.Knots = append(s.Knots, float64(i+1), float64(i+1), float64(i+1))
	}
	s.Knots = append(s.Knots, float64(n))
	return s, nil
}
