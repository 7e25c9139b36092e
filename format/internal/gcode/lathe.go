package gcode

import "math"

// turning holds what the blocks of a lathe's cycle share.
type turning struct {
	box       point   // the far corner of G90, G92 or G94, or the bottom of a hole
	taper     float64 // R, in millimetres
	inProfile bool
}

const onlyLastPass = "makes passes that the control works out, and only the last is drawn"

// latheRole is role for G90, G92 and G94, which are cycles on a Fanuc lathe.
// One whose program has G91 uses the codes of a mill.
func (m *machine) latheRole(b *block, code float64) role {
	reaches := b.seen&axisWords != 0
	switch {
	case m.fanucLathe && reaches && !b.hasG(0, 1, 2, 3) && (!m.usesG91 || code == 92 && b.has('F')):
		return roleCycle
	case code == 92:
		return roleOnce
	}
	return roleMode
}

// rename gives the words of a Fanuc lathe their meaning: U and W are X and Z as
// steps, and a straight move may end in a corner without a comma.
func (m *machine) rename(b *block) {
	m.steps = 0
	if !m.fanucLathe || b.hasG(65, 66, 71, 72, 73) {
		return
	}
	for _, pair := range [][2]byte{{'U', 'X'}, {'W', 'Z'}} {
		if b.has(pair[0]) {
			b.set(pair[1], b.value(pair[0]))
			b.seen &^= bit(pair[0])
			m.steps |= bit(pair[1])
		}
	}
	if !b.hasG(1) && (len(b.g) > 0 || m.motion != 1 || m.cycle != 0) {
		return
	}
	if b.has('R') {
		b.set(cornerRadius, b.value('R'))
	}
	if b.seen&(centreWords|bit('C')) != 0 {
		b.set(cornerChamfer, b.valueOr('C', b.valueOr('I', b.value('K'))))
		b.seen &^= bit('C')
	}
}

// thread is a straight move in step with the spindle. Without a pitch, F is the pitch.
func (m *machine) thread(to point, pitch float64) {
	feed, mode := m.feed, m.feedMode
	if !math.IsNaN(pitch) {
		m.feed = pitch
	}
	m.feedMode = 95
	m.step(to, feeding)
	m.feed, m.feedMode = feed, mode
}

// reach updates the cycle's far corner from a block, and reports whether that names an axis.
func (m *machine) reach(b *block) bool {
	to := m.target(b)
	for axis := range to {
		if b.has(axisLetter(axis)) {
			m.turning.box[axis] = to[axis]
		}
	}
	return b.seen&axisWords != 0
}

// boxCycle is G90, G92 or G94: in, along, out and back to the start.
func (m *machine) boxCycle(b *block) {
	t := &m.turning
	t.taper = b.valueOr('R', b.valueOr('I', b.valueOr('K', t.taper/m.unit))) * m.unit
	if m.reach(b) {
		m.box(m.cycle)
	}
}

func (m *machine) box(code float64) {
	start, corner, in := m.at, m.turning.box, 0
	if code == 94 {
		in = 2
	}
	m.step(start.with(in, corner[in]+m.turning.taper), rapid)
	if code == 92 {
		m.thread(corner, math.NaN())
	} else {
		m.step(corner, feeding)
	}
	m.step(corner.with(in, start[in]), code == 92)
	m.step(start, rapid)
}

// drillOnLathe drills along Z, or from G87 on along X. Fanuc and Haas measure R
// differently, so the stroke is drawn from where the tool stands.
func (m *machine) drillOnLathe(b *block) {
	axis := 2
	if m.cycle >= 87 {
		axis = 0
	}
	if !m.reach(b) {
		return
	}
	top := m.turning.box.with(axis, m.at[axis])
	m.step(top, rapid)
	m.step(m.turning.box, feeding)
	m.step(top, rapid)
}

// latheCycle is one of G70 to G76 that works once.
func (m *machine) latheCycle(b *block, code float64) {
	word := gCode(code)
	switch {
	case code == 76 && !m.fanucLathe:
		m.threadingPasses(b)
	case code == 70 && !m.fanucLathe && b.has('Q') && b.value('E') == 0:
		m.finishingPass(b)
	case !m.fanucLathe:
		m.skip(word)
		m.unsure(word, "makes moves that the control works out")
		m.lose(m.given | b.seen)
	case code <= 73 && b.has('P') && b.has('Q'):
		m.profile(b, code)
	case code >= 74 && b.seen&axisWords != 0: // a block without them only sets the cycle up
		m.turning.box, m.turning.taper = m.at, 0
		m.reach(b)
		m.lastPass(b, code)
	}
}

// lastPass draws the last pass of Fanuc's G74, G75 or G76, which ends at the block's place.
func (m *machine) lastPass(b *block, code float64) {
	if code == 76 || b.has('X') && b.has('Z') {
		m.unsure(gCode(code), onlyLastPass)
	}
	if code == 76 {
		m.turning.taper = b.valueOr('R', b.value('I')) * m.unit
		m.box(92)
		return
	}
	along := 2
	if code == 75 {
		along = 0
	}
	start := m.at
	top := m.turning.box.with(along, start[along])
	m.step(top, rapid)
	m.step(m.turning.box, feeding)
	m.step(top, rapid)
	m.step(start, rapid)
}

// profile is Fanuc's G70, which runs the blocks from P to Q and returns. G71 to G73
// rough that profile, and end with a pass along it that leaves U and W.
func (m *machine) profile(b *block, code float64) {
	word, last := gCode(code), b.value('Q')
	first, found := m.findNumbered(word, b.value('P'))
	if !found || m.turning.inProfile {
		return
	}
	if code != 70 {
		m.unsure(word, onlyLastPass)
	}
	start, next, motion := m.at, m.cursor, m.motion
	m.offset[0] += m.length(0, b.value('U'))
	m.offset[2] += m.length(2, b.value('W'))
	m.turning.inProfile = true
	m.jump(first)
	var inner block
	for done := false; !done && !m.ended && m.fetch(&inner); {
		done = inner.has('N') && inner.value('N') == last
		m.execute(&inner)
	}
	m.turning.inProfile, m.motion = false, motion
	m.placeFrames()
	after := m.cursor
	m.cursor = next
	m.step(start, rapid)
	if code != 70 && first.offset >= next.offset {
		m.cursor = after
	}
}

// finishingPass is LinuxCNC's G70, which runs the subprogram Q.
func (m *machine) finishingPass(b *block) {
	m.unsure("G70", onlyLastPass)
	m.lose(bit('X') | bit('Z'))
	b.label = numberLabel(b.value('Q'))
	m.callNamed(b)
}

// threadingPasses is LinuxCNC's G76. I leads from the tool to the crest, J is the
// first cut and K the full depth. R lessens the later cuts, Q slants the infeed,
// H adds passes at full depth, and E and L taper the ends.
func (m *machine) threadingPasses(b *block) {
	start, end := m.at, m.target(b)
	crest := m.length(0, b.value('I'))
	inwards := math.Copysign(1, crest)
	first, height := m.length(0, math.Abs(b.value('J'))), m.length(0, math.Abs(b.value('K')))
	along := math.Copysign(1, end[2]-start[2])
	slant := along * math.Tan(b.value('Q')*degree)
	pitch, taper, ends := b.value('P')*m.unit, along*b.value('E')*m.unit, b.value('L')
	if !(first > 0) || math.IsNaN(crest+height+slant+taper) {
		m.loseGiven("G76", "has no known depths", axisWords)
		return
	}
	pass := func(depth float64) {
		x, shift := start[0]+crest+inwards*depth, slant*(depth-height)
		retracted, top := start[0]+inwards*(depth-height), x-inwards*height
		from, to := start[2]+slant*depth, end[2]+shift
		at := func(x, z float64) point { return point{x, start[1], z} }
		m.step(at(retracted, from), rapid)
		if taper != 0 && (ends == 1 || ends == 3) {
			m.thread(at(top, from), pitch)
			m.thread(at(x, from+taper), pitch)
		} else {
			m.step(at(x, from), rapid)
		}
		if taper != 0 && ends >= 2 {
			m.thread(at(x, to-taper), pitch)
			x = top
		}
		m.thread(at(x, to), pitch)
		m.step(at(retracted, to), rapid)
	}
	for n, depth := 2.0, first; depth < height && m.err == nil; n++ {
		pass(depth)
		depth = first * math.Pow(n, 1/max(1, b.value('R')))
	}
	for n := 0.0; n <= b.value('H') && m.err == nil; n++ {
		pass(height)
	}
	m.step(end, rapid)
}
