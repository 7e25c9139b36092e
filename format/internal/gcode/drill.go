package gcode

import (
	"math"
)

// peckClearance is how far, in millimetres, a drill backs off between pecks, as in LinuxCNC.
const peckClearance = 0.254

// drilling holds the words that a series of canned cycles shares, as lengths.
type drilling struct {
	initial        float64 // the level at which the series began
	r, depth, peck float64
	hasR, hasDepth bool
}

// startCycle makes a canned cycle the modal motion.
func (m *machine) startCycle(code float64) {
	if m.cycle == 0 {
		m.drilling = drilling{initial: m.at[m.normal]}
	}
	if m.cycle != code {
		m.turning.box, m.turning.taper = m.at, 0
	}
	m.cycle = code
}

func (m *machine) runCycle(b *block) {
	switch {
	case m.cycle >= 90:
		m.boxCycle(b)
	case m.fanucLathe:
		m.drillOnLathe(b)
	default:
		m.drillHoles(b)
	}
}

// drillHoles runs a drilling cycle at the place in a block, L times.
func (m *machine) drillHoles(b *block) {
	d, axis := &m.drilling, m.normal
	letter := axisLetter(axis)
	if b.has('R') {
		d.r, d.hasR = b.value('R')*m.unit, true
	}
	if b.has(letter) {
		d.depth, d.hasDepth = m.length(axis, b.value(letter)), true
	}
	if b.has('Q') {
		d.peck = math.Abs(b.value('Q')) * m.unit
	}
	if b.seen&(axisWords|polarWords|bit('R')) == 0 {
		return
	}
	r, bottom := m.offset[axis]+d.r, m.offset[axis]+d.depth
	if m.relative || !d.hasR {
		r = d.initial + d.r
	}
	if m.relative {
		bottom = r + d.depth
	}
	if !d.hasDepth || math.IsNaN(d.r+d.depth) {
		m.unsure(gCode(m.cycle), "has no known depth")
		bottom = math.NaN()
	}
	retract := max(d.initial, r)
	if m.returnsToR {
		retract = r
	}
	repeats := b.valueOr('L', 1)
	if b.seen&centreWords == bit('K') { // Fanuc's count; with I and J, it is Haas's least peck
		repeats = b.value('K')
	}
	if math.IsNaN(repeats) {
		m.unsureOfValue("L")
		m.lose(b.seen)
	}
	b.seen &^= bit(letter)
	m.given |= bit(letter)
	if d.initial < r {
		m.step(m.at.with(axis, r), rapid)
	}
	for i := 0.0; i < repeats && m.err == nil; i++ {
		over := m.target(b)
		if !(m.at[axis] > r) {
			over[axis] = retract
		}
		m.step(over, rapid)
		m.step(over.with(axis, r), rapid)
		m.drill(axis, r, bottom, retract)
	}
}

// drill makes one hole from the level r, and leaves at the level retract.
func (m *machine) drill(axis int, r, bottom, retract float64) {
	to := func(level float64, p pace) { m.step(m.at.with(axis, level), p) }
	if peck := m.drilling.peck; peck > 0 && (m.cycle == 73 || m.cycle == 83) {
		for depth := r - peck; depth > bottom && m.err == nil; depth -= peck {
			to(depth, feeding)
			if m.cycle == 83 {
				to(r, rapid)
			}
			to(depth+peckClearance, rapid)
		}
	}
	if m.cycle == 76 || m.cycle == 87 {
		m.unsure(gCode(m.cycle), "shifts the tool in the hole, and only the hole's axis is drawn")
	}
	to(bottom, feeding)
	switch m.cycle {
	case 85:
		to(r, feeding)
	case 74, 84, 84.2, 84.3, 89:
		to(retract, feeding)
	}
	to(retract, rapid)
}

// tap is G33.1: over the hole, down and back.
func (m *machine) tap(b *block) {
	bottom := m.target(b)
	top := bottom.with(2, m.at[2])
	m.step(top, rapid)
	m.thread(bottom, b.value('K')*m.unit)
	m.thread(top, b.value('K')*m.unit)
}
