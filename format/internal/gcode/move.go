package gcode

import (
	"math"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/geom"
)

// A pace says whether a move is at the machine's top speed or at the feed rate.
type pace bool

const (
	rapid   pace = true
	feeding pace = false
)

// move carries out a block under a motion code.
func (m *machine) move(b *block, code float64) {
	m.feedFilament(b)
	const plainWords = axisWords | 1<<('E'-'A') | 1<<('F'-'A') | 1<<('G'-'A') | 1<<('N'-'A')
	if code <= 1 && b.seen&^plainWords == 0 && b.seen&axisWords != 0 && !m.polar {
		m.given |= b.seen & axisWords
		m.straight(geom.Vec3{X: m.coordinate(b, 0), Y: m.coordinate(b, 1), Z: m.coordinate(b, 2)}, code == 0)
		return
	}
	if b.seen&otherAxes&^m.extruders != 0 {
		m.noteOtherAxes(b)
	}
	curved := code >= 2 && code < 6
	switch {
	case code == 5.2:
		m.addNURBS(b)
		return
	case b.seen&(axisWords|polarWords) == 0 && (!curved || b.seen&centreWords == 0):
		return
	case m.kind == printer && m.specialMove(b, code):
		return
	}
	to := m.target(b)
	switch {
	case code == 2 || code == 3:
		m.arc(b, to, code == 2)
	case curved:
		m.bezier(b, to, code)
	case code > 5:
		m.thread(to, b.valueOr('K', math.NaN())*m.unit)
	case len(b.powers) > 0:
		m.cluster(b, to, code == 0)
	case b.seen&(bit(cornerRadius)|bit(cornerChamfer)) != 0 && code == 1:
		m.startCorner(b, to)
	default:
		m.line(to, code == 0)
	}
}

func (m *machine) noteOtherAxes(b *block) {
	m.skip("words for axes other than X, Y and Z")
	for _, letter := range []byte("ABCUVW") {
		if b.value(letter) != 0 && m.kind != printer {
			m.unsure(string(letter), "moves an axis that is not drawn")
		}
	}
}

// target returns the place that a block's words give.
func (m *machine) target(b *block) point {
	to := point{m.coordinate(b, 0), m.coordinate(b, 1), m.coordinate(b, 2)}
	m.given |= b.seen & axisWords
	switch {
	case b.seen&polarWords != 0:
		m.placePolar(b, &to, polarRadius, polarAngle)
	case m.polar:
		m.placePolar(b, &to, axisLetter((m.normal+1)%3), axisLetter((m.normal+2)%3))
	}
	if b.has(lineAngle) {
		m.unsure(",A", "gives a line by its angle")
		to[(m.normal+1)%3], to[(m.normal+2)%3] = math.NaN(), math.NaN()
	}
	return to
}

// coordinate returns where a block's own word for an axis leads.
func (m *machine) coordinate(b *block, axis int) float64 {
	letter, base := axisLetter(axis), m.at[axis]
	if !b.has(letter) {
		return base
	}
	x := b.values[letter-'A']
	if math.IsNaN(x) {
		m.unsureOfValue(string(letter))
	}
	if !m.relative && m.steps&bit(letter) == 0 {
		base = m.offset[axis]
	}
	return base + m.length(axis, x)
}

// placePolar sets the coordinates in the plane from a radius and an angle about the origin.
func (m *machine) placePolar(b *block, to *point, radiusWord, angleWord byte) {
	if !b.has(radiusWord) && !b.has(angleWord) {
		return
	}
	u, v := (m.normal+1)%3, (m.normal+2)%3
	x, y := m.at[u]-m.offset[u], m.at[v]-m.offset[v]
	radius, angle := math.Hypot(x, y), math.Atan2(y, x)/degree
	if m.relative {
		if m.polar && b.has(radiusWord) { // Fanuc then measures from the tool
			m.unsure("G16", "has a relative radius")
			radius = math.NaN()
		}
		radius, angle = radius+b.value(radiusWord)*m.unit, angle+b.value(angleWord)
	} else {
		radius, angle = b.valueOr(radiusWord, radius/m.unit)*m.unit, b.valueOr(angleWord, angle)
	}
	sin, cos := sincos(angle)
	to[u], to[v] = m.offset[u]+float64(radius*cos), m.offset[v]+float64(radius*sin)
	m.given |= bit(axisLetter(u)) | bit(axisLetter(v))
}

// cluster is a laser's move with several powers, each for an equal part.
func (m *machine) cluster(b *block, to point, p pace) {
	from := m.at.vec()
	for i, power := range b.powers {
		left := float64(len(b.powers)-1-i) / float64(len(b.powers))
		end := to.vec().Add(from.Sub(to.vec()).Scale(left))
		m.speed = power
		m.line(point{end.X, end.Y, end.Z}, p)
	}
}

// line moves the tool straight.
func (m *machine) line(to point, p pace) { m.straight(to.vec(), p) }

// straight is line for a vector, which unlike a point is passed in registers.
func (m *machine) straight(to geom.Vec3, p pace) {
	if m.corner != nil {
		m.turnCorner(to, p)
	}
	from := geom.Vec3{X: m.at[0], Y: m.at[1], Z: m.at[2]}
	if to == from {
		m.inPlace++
		return
	}
	m.at[0], m.at[1], m.at[2] = to.X, to.Y, to.Z
	if !m.drawable(from, to) {
		return
	}
	if m.warped {
		from, to = m.warp.Point(from), m.warp.Point(to)
	}
	if err := m.path.line(from, to, m.stroke(from.Z, to.Z, p)); err != nil {
		m.fail(err)
	}
}

// step is line for a move that a cycle makes up.
func (m *machine) step(to point, p pace) {
	// Each may start a line of its own, which takes more than its two vertices.
	const cost = 4
	if m.spend(cost) && to != m.at {
		m.line(to, p)
	}
}

// follow moves the tool along a curve, which becomes about so many vertices.
func (m *machine) follow(c curve.Curve, to point, tolerance, vertices float64) {
	m.dropCorner()
	from := m.at
	m.at = to
	if !m.spend(vertices) || !m.drawable(from.vec(), to.vec()) {
		return
	}
	if m.warped {
		c = c.Transformed(m.warp)
	}
	start, end := m.drawn(from).vec(), m.drawn(to).vec()
	m.fail(m.path.curve(c, start, end, tolerance, m.stroke(start.Z, end.Z, feeding)))
}

func (m *machine) drawable(from, to geom.Vec3) bool {
	if math.IsNaN(from.X+from.Y+from.Z) || math.IsNaN(to.X+to.Y+to.Z) || m.blindUntil != 0 {
		m.skip("moves from or to an unknown place")
		return false
	}
	return !m.rehearsing && m.err == nil
}

// stroke describes the move that is being made.
func (m *machine) stroke(fromZ, toZ float64, p pace) *stroke {
	s, none := &m.path.next, math.NaN()
	s.line, s.tool = m.cursor.line, m.tool
	if m.kind == printer {
		m.describeExtrusion(s, fromZ, toZ)
		return s
	}
	s.layer, s.feed, s.power, s.extrusion, s.level = cut, m.feed, 0, none, none
	if m.spindleOn {
		s.power = m.speed
	}
	s.perLength = m.feedMode == 93
	if m.feedMode == 95 {
		s.feed *= m.turnsPerMinute()
	}
	if m.kind == laser && p == rapid {
		s.power = 0
	}
	if p == rapid {
		s.feed = none
	}
	if p == rapid || m.kind == laser && s.power == 0 {
		s.layer = travel
	}
	return s
}

// turnsPerMinute is unknown at constant surface speed, where it changes along a move.
func (m *machine) turnsPerMinute() float64 {
	if m.surfaceSpeed {
		return math.NaN()
	}
	return m.speed
}
