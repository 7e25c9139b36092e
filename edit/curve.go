package edit

import (
	"math"
	"math/cmplx"
	"slices"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/geom"
)

// refitted returns a curve whose ends have moved from one chord to another. An arc
// keeps its angle, and any other curve its inner control points. It returns nil for
// an arc that has collapsed.
func refitted(c curve.Curve, from, to geom.Segment) curve.Curve {
	if arc, isArc := c.(curve.Arc); isArc {
		arc = refittedArc(arc, from, to)
		if !hasPlane(arc) {
			return nil
		}
		return arc
	}
	if spline, isSpline := c.(curve.NURBS); isSpline {
		c = spline.Trimmed(spline.Domain()) // clamped, its ends are control points
	}
	control := slices.Clone(controlPoints(c))
	control[0], control[len(control)-1] = to.A, to.B
	return withControlPoints(c, control)
}

// controlPoints returns nil for an arc.
func controlPoints(c curve.Curve) []geom.Vec3 {
	switch c := c.(type) {
	case curve.Bezier:
		return c
	case curve.NURBS:
		return c.Control
	}
	return nil
}

func withControlPoints(c curve.Curve, control []geom.Vec3) curve.Curve {
	if spline, isSpline := c.(curve.NURBS); isSpline {
		spline.Control = control
		return spline
	}
	return curve.Bezier(control)
}

// withControlPoint moves one control point. A spline that is closed smoothly
// repeats its first few at its end, and those move as one.
func withControlPoint(c curve.Curve, index int, to geom.Vec3) curve.Curve {
	old := controlPoints(c)
	control := slices.Clone(old)
	control[index] = to
	if spline, isSpline := c.(curve.NURBS); isSpline {
		period := len(old) - spline.Degree
		if slices.Equal(old[:spline.Degree], old[period:]) {
			for i := index % period; i < len(old); i += period {
				control[i] = to
			}
		}
	}
	return withControlPoints(c, control)
}

// An arcPlane takes directions in an arc's plane as complex numbers, with U as 1
// and V as i. Even an elliptical arc is then part of the unit circle.
type arcPlane struct{ u, v geom.Vec3 }

func (p arcPlane) number(d geom.Vec3) complex128 { return complex(coordinates(d, p.u, p.v)) }

func (p arcPlane) vector(z complex128) geom.Vec3 { return p.u.Scale(real(z)).Add(p.v.Scale(imag(z))) }

// times turns and scales an arc about its centre.
func (p arcPlane) times(arc curve.Arc, k complex128) curve.Arc {
	arc.U, arc.V = p.vector(k), p.vector(k*1i)
	return arc
}

func wholeTurns(arc curve.Arc) bool { return math.Abs(math.Remainder(arc.Sweep, 2*math.Pi)) < 1e-9 }

func refittedArc(arc curve.Arc, from, to geom.Segment) curve.Arc {
	plane, chord := arcPlane{arc.U, arc.V}, to.B.Sub(to.A)
	start, end := cmplx.Rect(1, arc.From), cmplx.Rect(1, arc.From+arc.Sweep)
	switch flat := arc.Rise == (geom.Vec3{}); {
	case wholeTurns(arc) && flat && to.A == to.B: // a circle's one vertex sets its radius
		arc = plane.times(arc, plane.number(to.A.Sub(arc.Center))/start)
	case wholeTurns(arc):
		arc.Rise = chord
	case !flat:
		across := plane.number(chord)
		arc = plane.times(arc, across/(end-start))
		arc.Rise = chord.Sub(plane.vector(across))
	default:
		// The arc turns and grows in its plane, and that tilts to hold the new chord.
		level := plane.vector(plane.number(chord)).Unit()
		if level == (geom.Vec3{}) {
			level = from.B.Sub(from.A).Unit()
		}
		arc = plane.times(arc, plane.number(level.Scale(chord.Len()))/(end-start))
		if axis := level.Cross(chord.Unit()); axis.Len() > 0x1p-48 {
			tilt := geom.Rotation(axis, math.Atan2(axis.Len(), level.Dot(chord.Unit())))
			arc.U, arc.V = tilt.Direction(arc.U), tilt.Direction(arc.V)
		}
	}
	arc.Center = to.A.Sub(arcPlane{arc.U, arc.V}.vector(start))
	return arc
}

func hasPlane(arc curve.Arc) bool { return arc.U.Unit().Cross(arc.V.Unit()).Len() > 0 }

// resizable reports whether an arc has a radius that can be dragged.
func resizable(arc curve.Arc) bool {
	return hasPlane(arc) && arc.Sweep != 0 &&
		(math.Abs(arc.Sweep) < 2*math.Pi-1e-9 || wholeTurns(arc) && arc.Rise == geom.Vec3{})
}

// throughPoint returns the arc with the same ends that passes through a point, as
// seen along its axis. A circle keeps its centre instead. It reports false if the
// point is in line with the ends, or at the circle's centre.
func throughPoint(arc curve.Arc, point geom.Vec3) (curve.Arc, bool) {
	plane := arcPlane{arc.U, arc.V}
	z := plane.number(point.Sub(arc.Center).Sub(arc.Rise.Scale(0.5)))
	if wholeTurns(arc) {
		return plane.times(arc, complex(cmplx.Abs(z), 0)), cmplx.Abs(z) > 0
	}
	// By the inscribed angle theorem, the arc turns twice as far as the way through z does.
	start, end := cmplx.Rect(1, arc.From), cmplx.Rect(1, arc.From+arc.Sweep)
	sweep := 2 * cmplx.Phase((end-z)/(z-start))
	if !(math.Abs(math.Sin(sweep/2)) > 1e-6) {
		return arc, false
	}
	radius := (end - start) / (cmplx.Rect(1, sweep) - 1) // from the centre to the start
	center := arc.Center.Add(plane.vector(start - radius))
	arc = plane.times(arc, complex(cmplx.Abs(radius), 0))
	arc.Center, arc.From, arc.Sweep = center, cmplx.Phase(radius), sweep
	return arc, true
}
