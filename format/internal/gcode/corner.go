package gcode

import (
	"math"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/geom"
)

// A corner is the end of a straight move that is to be rounded or chamfered. The
// move is held back until the next one shows which way the corner turns.
type corner struct {
	from    point
	size    float64
	rounded bool
	line    int
	modes   modes
}

func (m *machine) startCorner(b *block, to point) {
	if m.corner != nil {
		m.turnCorner(to.vec(), feeding)
	}
	size := math.Abs(b.valueOr(cornerRadius, b.value(cornerChamfer))) * m.unit
	m.corner = &corner{from: m.at, size: size, rounded: b.has(cornerRadius), line: m.cursor.line, modes: m.modes}
	m.at = to
}

// dropCorner draws a held move with its corner sharp, because no straight move follows.
func (m *machine) dropCorner() {
	if m.corner != nil {
		m.turnCorner(m.at.vec(), rapid)
	}
}

// turnCorner draws the held move and its corner, on the way to next.
func (m *machine) turnCorner(next geom.Vec3, p pace) {
	c, tip := m.corner, m.at
	line, now := m.cursor.line, m.modes
	m.corner, m.at, m.cursor.line, m.modes = nil, c.from, c.line, c.modes
	defer func() { m.cursor.line, m.modes = line, now }()

	back, on := c.from.vec().Sub(tip.vec()), next.Sub(tip.vec())
	axis := on.Cross(back)
	angle := math.Atan2(axis.Len(), back.Dot(on))
	setback := c.size
	if c.rounded {
		setback /= math.Tan(angle / 2)
	}
	fits := setback <= min(back.Len(), on.Len())+tolerance
	if p == rapid || !fits {
		m.unsure("a corner's R or C", "is drawn only between two straight moves that it fits")
	}
	if p == rapid || !fits || setback < tolerance || axis.Len() == 0 {
		m.line(tip, feeding)
		return
	}
	towards := func(v geom.Vec3) point {
		q := tip.vec().Add(v.Unit().Scale(setback))
		return point{q.X, q.Y, q.Z}
	}
	m.line(towards(back), feeding)
	if !c.rounded {
		m.line(towards(on), feeding)
		return
	}
	centre := tip.vec().Add(back.Unit().Add(on.Unit()).Unit().Scale(math.Hypot(setback, c.size)))
	m.followArc(curve.ArcAbout(centre, m.at.vec(), axis, math.Pi-angle), towards(on))
}
