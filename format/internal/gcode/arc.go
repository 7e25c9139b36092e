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
)

// toleranceFor is finer for a small curve, so that its length stays within
// 0.04%, and coarser for one of over 2 m, so that its vertices stay few.
func toleranceFor(size float64) float64 { return max(min(tolerance, size*1e-3), size*1e-6) }

// arc flattens a G2 or G3 move into m.curve.
func (m *machine) arc(b *block, to point, clockwise bool) error {
	u, v := (m.normal+1)%3, (m.normal+2)%3
	// Points of the plane are complex numbers, measured from the start.
	chord := complex(to[u]-m.at[u], to[v]-m.at[v])
	centre, err := m.centre(b, chord, clockwise)
	if err != nil {
		return err
	}
	radius := cmplx.Abs(centre)
	if radius == 0 {
		return errors.New("the arc's centre is its start, so it has no radius")
	}
	if math.Abs(cmplx.Abs(chord-centre)-radius) > radiusSlack {
		m.warn("an arc's end is not on its circle, and is joined to it by a straight segment")
	}
	direction := 1.0
	if clockwise {
		direction = -1
	}
	sweep := direction * cmplx.Phase((chord-centre)/-centre)
	if cmplx.Abs(chord) < 1e-9 { // relative moves round
		sweep = 2 * math.Pi
	} else if sweep < 0 {
		sweep += 2 * math.Pi
	}
	turns := max(1, math.Floor(b.value('P')))
	middle, cos, sin, rise := m.at, point{}, point{}, point{}
	middle[u], middle[v] = m.at[u]+real(centre), m.at[v]+imag(centre)
	cos[u], cos[v] = -real(centre), -imag(centre)
	sin[u], sin[v] = imag(centre), -real(centre)
	rise[m.normal] = to[m.normal] - m.at[m.normal]
	path := curve.Path{Vertices: m.curve}
	err = path.Append(curve.Arc{
		Center: middle.vec(), U: cos.vec(), V: sin.vec(), Rise: rise.vec(),
		Sweep: direction * (sweep + 2*math.Pi*(turns-1)),
	}, toleranceFor(radius))
	m.curve = path.Vertices
	if err != nil {
		return err
	}
	m.curve[0], m.curve[len(m.curve)-1] = m.at.vec(), to.vec()
	return nil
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
		x := b.value('I'+axis) * m.unit
		if m.absoluteCentres && b.has('I'+axis) {
			x += m.offset[axis] - m.at[axis]
		}
		return x
	}
	return complex(offset(u), offset(v)), nil
}

// bezier flattens a G5 move into m.curve. I and J lead from its start to the
// second control point, and P and Q from its end to the third. Without I and J it
// goes on smoothly from the G5 before.
func (m *machine) bezier(b *block, to point) (err error) {
	start, end := m.at.vec(), to.vec()
	lead := m.trail.Scale(-1)
	if b.has('I') || b.has('J') {
		lead = geom.Vec3{X: b.value('I'), Y: b.value('J')}.Scale(m.unit)
	}
	m.trail = geom.Vec3{X: b.value('P'), Y: b.value('Q')}.Scale(m.unit)
	size := max(tolerance, end.Sub(start).Len(), lead.Len(), m.trail.Len())
	path := curve.Path{Vertices: m.curve}
	err = path.Append(curve.Bezier{start, start.Add(lead), end.Add(m.trail), end}, toleranceFor(size))
	m.curve = path.Vertices
	return err
}
