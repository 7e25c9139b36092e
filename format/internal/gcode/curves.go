package gcode

import (
	"errors"
	"fmt"
	"math"
	"math/cmplx"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/geom"
)

const (
	// tolerance is how far, in millimetres, a chord may stray from a curve.
	tolerance = 0.002
	// radiusSlack is the disagreement, in millimetres, that rounding can explain.
	radiusSlack = 0.05
	// closedWithin is how near, in millimetres along the circle, an arc's ends are
	// if it is a full turn. No machine resolves it, and relative moves round by less.
	closedWithin = 1e-6
	// curveCost is the memory that a curve's definition takes, counted in vertices.
	curveCost = 4
)

// toleranceFor is finer for a small curve, so that its length stays within
// 0.04%, and coarser for one of over 2 m, so that its vertices stay few.
func toleranceFor(size float64) float64 { return max(min(tolerance, size*1e-3), size*1e-6) }

// arc is G2 and G3.
func (m *machine) arc(b *block, to point, clockwise bool) {
	m.dropCorner()
	u, v := (m.normal+1)%3, (m.normal+2)%3
	// Points of the plane are complex numbers, measured from the start.
	chord := complex(to[u]-m.at[u], to[v]-m.at[v])
	centre, err := m.centre(b, chord, clockwise)
	radius := cmplx.Abs(centre)
	if err == nil && radius == 0 {
		err = errors.New("the arc's centre is its start, so it has no radius")
	}
	if err != nil {
		m.fail(err)
		return
	}
	if math.Abs(cmplx.Abs(chord-centre)-radius) > radiusSlack {
		m.warn("an arc's end is not on its circle, and is joined to it by a straight segment")
	}
	if b.seen&(bit(cornerRadius)|bit(cornerChamfer)) != 0 {
		m.unsure("a corner's R or C", "is drawn only between two straight moves that it fits")
	}
	direction := 1.0
	if clockwise {
		direction = -1
	}
	sweep := direction * cmplx.Phase((chord-centre)/-centre)
	if sweep < 0 || sweep*radius < closedWithin {
		sweep += 2 * math.Pi
	}
	if math.Abs(sweep-2*math.Pi)*radius < closedWithin {
		sweep = 2 * math.Pi
	}
	further := math.Floor(b.value('P'))
	if m.firmware != marlin { // there P counts the further turns, and elsewhere all
		further--
	}
	middle, cos, sin, rise := m.at, point{}, point{}, point{}
	middle[u], middle[v] = m.at[u]+real(centre), m.at[v]+imag(centre)
	cos[u], cos[v] = -real(centre), -imag(centre)
	sin[u], sin[v] = imag(centre), -real(centre)
	rise[m.normal] = to[m.normal] - m.at[m.normal]
	m.followArc(curve.Arc{
		Center: middle.vec(), U: cos.vec(), V: sin.vec(), Rise: rise.vec(),
		Sweep: direction * (sweep + 2*math.Pi*max(further, 0)),
	}, to)
}

func (m *machine) followArc(a curve.Arc, to point) {
	radius := a.U.Len()
	vertices := math.Abs(a.Sweep) * math.Sqrt(radius/(8*toleranceFor(radius)))
	m.followIfKnown(a, to, toleranceFor(radius), vertices)
}

// followIfKnown is follow for a curve whose count of vertices is NaN if its shape is unknown.
func (m *machine) followIfKnown(c curve.Curve, to point, tolerance, vertices float64) {
	if !math.IsNaN(vertices) {
		m.follow(c, to, tolerance, math.Ceil(vertices)+curveCost)
		return
	}
	if m.at.known() && to.known() {
		m.unsureOfValue("a curve")
	}
	m.at = nowhere
	m.line(to, feeding)
}

// centre returns an arc's centre, from its radius or from two of I, J and K.
func (m *machine) centre(b *block, chord complex128, clockwise bool) (complex128, error) {
	u, v := byte(m.normal+1)%3, byte(m.normal+2)%3
	switch {
	case b.has('R'):
		radius, half := b.value('R')*m.unit, cmplx.Abs(chord)/2
		if half == 0 {
			return 0, errors.New("an arc given by R cannot end where it starts; a full circle needs I, J or K")
		}
		if half > math.Abs(radius)+radiusSlack {
			m.warn("an arc's R is too small to reach its end, so it is drawn as a half circle")
		}
		// The centre is left of the chord for the short way anticlockwise. A
		// negative radius asks for the long way.
		left := math.Sqrt(max(0, (radius-half)*(radius+half)))
		if clockwise != (radius < 0) {
			left = -left
		}
		return chord * complex(0.5, left/(2*half)), nil
	case !b.has('I'+u) && !b.has('I'+v):
		return 0, fmt.Errorf("an arc in the plane of G%d needs %c, %c or R", 19-m.normal, 'I'+min(u, v), 'I'+max(u, v))
	}
	offset := func(axis byte) float64 {
		x := b.value('I' + axis)
		if m.absoluteCentres && b.has('I'+axis) {
			return m.length(int(axis), x) + m.offset[axis] - m.at[axis]
		}
		return x * m.unit
	}
	return complex(offset(u), offset(v)), nil
}

// splines is what one block of a spline leaves for the next.
type splines struct {
	trail geom.Vec3   // from the end of the last G5 to its third control point
	nurbs curve.NURBS // between G5.2 and G5.3
	start point       // of that
}

// bezier is G5 and G5.1. I and J lead from the start to the second control point.
// G5's P and Q lead from its end to the third; without I and J it goes on smoothly.
func (m *machine) bezier(b *block, to point, code float64) {
	start, end := m.at.vec(), to.vec()
	lead := m.splines.trail.Scale(-1)
	if b.has('I') || b.has('J') {
		lead = geom.Vec3{X: b.value('I'), Y: b.value('J')}.Scale(m.unit)
	}
	control := curve.Bezier{start, start.Add(lead), end}
	if code == 5 {
		m.splines.trail = geom.Vec3{X: b.value('P'), Y: b.value('Q')}.Scale(m.unit)
		control = curve.Bezier{start, start.Add(lead), end.Add(m.splines.trail), end}
	}
	m.followSpline(control, control, to, 1)
}

// followSpline follows a curve that takes so many times as long to flatten as a cubic does.
func (m *machine) followSpline(c curve.Curve, control []geom.Vec3, to point, effort float64) {
	size := tolerance
	for _, p := range control {
		size = max(size, p.Sub(control[0]).Len())
	}
	// Halving a span quarters its distance from the chord.
	fine, vertices := toleranceFor(size), 0.0
	for i, p := range control[1 : len(control)-1] {
		bend := control[i].Add(control[i+2]).Sub(p.Scale(2)).Len()
		vertices += 1 + math.Sqrt(bend/fine)
	}
	m.followIfKnown(c, to, fine, vertices*effort)
}

// addNURBS is a block between G5.2 and G5.3. It gives a control point and its weight.
func (m *machine) addNURBS(b *block) {
	s := &m.splines.nurbs
	if len(s.Control) == 0 {
		*s = curve.NURBS{Degree: 2, Control: []geom.Vec3{m.at.vec()}, Weights: []float64{1}}
		m.splines.start = m.at
	}
	if order := b.value('L'); order > 3 {
		s.Degree = int(min(order, 1000)) - 1
	}
	if b.seen&axisWords != 0 {
		m.at = m.target(b)
		s.Control, s.Weights = append(s.Control, m.at.vec()), append(s.Weights, 1)
	}
	last := &s.Weights[len(s.Weights)-1]
	*last = b.valueOr('P', *last)
}

// endNURBS is G5.3. The knots are uniform and clamped.
func (m *machine) endNURBS() {
	s, to := m.splines.nurbs, m.at
	if len(s.Control) <= s.Degree || len(s.Control) == 0 {
		m.fail(errors.New("G5.3 follows too few control points"))
		return
	}
	for i := range len(s.Control) + s.Degree + 1 {
		s.Knots = append(s.Knots, float64(min(max(i, s.Degree), len(s.Control))))
	}
	m.at, m.splines.nurbs, m.motion = m.splines.start, curve.NURBS{}, 1
	m.followSpline(s, s.Control, to, max(1, float64(s.Degree*s.Degree)/9))
}
