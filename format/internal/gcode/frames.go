package gcode

import (
	"math"

	"github.com/graze/graze/geom"
)

// A point is X, Y and Z in millimetres, by number because arcs permute them.
type point [3]float64

var nowhere = point{math.NaN(), math.NaN(), math.NaN()}

func (p point) vec() geom.Vec3 { return geom.Vec3{X: p[0], Y: p[1], Z: p[2]} }

func (p point) known() bool { return !math.IsNaN(p[0] + p[1] + p[2]) }

// with returns p with one coordinate replaced.
func (p point) with(axis int, x float64) point {
	p[axis] = x
	return p
}

func axisLetter(axis int) byte { return 'X' + byte(axis) }

// A system is a work coordinate system. Its origin is taken as 0 until the program sets it.
type system struct {
	origin   point
	rotation float64 // about Z, in degrees
	set      bool    // by G10
	surveyed letters // the axes whose origin is known on the machine
}

// The frames lead from a program's coordinates to those that are drawn. The
// tool's place includes the offset, and the warp is applied as it is drawn.
type frames struct {
	systems      [9 + 99]system // G54 to G59.3, then the numbered ones
	shift, saved point          // of G92, and what G92.3 brings back
	offset       point          // the system's origin and the shift
	homes        [2]point       // of G28 and G30, as drawn

	rotation, scaling, mirror geom.Mat4
	warp                      geom.Mat4
	warped                    bool
}

func newFrames() frames {
	identity := geom.Identity()
	return frames{homes: [2]point{nowhere, nowhere}, rotation: identity, scaling: identity, mirror: identity, warp: identity}
}

// placeFrames brings the offset and the warp up to date. The tool does not move.
func (m *machine) placeFrames() {
	s := &m.systems[m.system]
	for axis := range m.offset {
		m.offset[axis] = s.origin[axis] + m.shift[axis]
	}
	warp := about(s.origin, rotation(2, s.rotation)).Mul(m.rotation).Mul(m.scaling).Mul(m.mirror)
	if warp == m.warp {
		return
	}
	m.dropCorner()
	inverse, ok := warp.Inverse()
	if !ok {
		m.unsure("G51", "has a scale that cannot be followed")
		m.blindUntil = 50
		return
	}
	m.at = transform(inverse, m.drawn(m.at))
	m.warp, m.warped = warp, warp != geom.Identity()
}

// drawn returns where a place is drawn.
func (m *machine) drawn(p point) point {
	if !m.warped {
		return p
	}
	return transform(m.warp, p)
}

// transform is Mat4.Point, in which an unknown spreads only to the axes that depend on it.
func transform(t geom.Mat4, p point) (q point) {
	for row := range q {
		q[row] = t[12+row]
		for column, x := range p {
			if factor := t[4*column+row]; factor != 0 {
				q[row] += float64(factor * x)
			}
		}
	}
	return q
}

func about(centre point, t geom.Mat4) geom.Mat4 {
	if t == geom.Identity() {
		return t
	}
	return geom.Translation(centre.vec()).Mul(t).Mul(geom.Translation(centre.vec().Scale(-1)))
}

// rotation turns about an axis.
func rotation(axis int, degrees float64) geom.Mat4 {
	u, v := (axis+1)%3, (axis+2)%3
	sin, cos := sincos(degrees)
	t := geom.Identity()
	t[4*u+u], t[4*u+v], t[4*v+u], t[4*v+v] = cos, sin, -sin, cos
	return t
}

// sincos is exact for right angles.
func sincos(degrees float64) (sin, cos float64) {
	sin, cos = math.Sincos(degrees * degree)
	if math.Mod(degrees, 90) == 0 {
		return math.Round(sin) + 0, math.Round(cos) + 0
	}
	return sin, cos
}

// length returns an axis word's number in millimetres along its axis.
func (m *machine) length(axis int, x float64) float64 {
	if axis == 0 && m.diameter {
		x /= 2
	}
	return float64(x * m.unit)
}

// programmed returns a coordinate of the tool as the program would give it.
func (m *machine) programmed(axis int) float64 { return (m.at[axis] - m.offset[axis]) / m.unit }

// lose forgets where the tool is on some axes.
func (m *machine) lose(axes letters) {
	m.dropCorner()
	for axis := range m.at {
		if axes&bit(axisLetter(axis)) != 0 {
			m.at[axis] = math.NaN()
		}
	}
}

// loseGiven is lose with a warning. An axis that the program has not moved yet
// stays at 0, which stands for wherever the machine starts.
func (m *machine) loseGiven(word, reason string, axes letters) {
	if axes&m.given != 0 {
		m.unsure(word, reason)
		m.lose(axes & m.given)
	}
}

// setFrameMode obeys a code that changes the frames, and leaves the axis words to a move.
func (m *machine) setFrameMode(b *block, code float64) {
	switch code {
	case 54, 55, 56, 57, 58, 59:
		m.selectSystem(code, code-54)
	case 59.1, 59.2, 59.3:
		m.selectSystem(code, math.Round(10*code)-585)
	case 54.1, 154:
		m.selectSystem(code, 8+b.value('P'))
	case 92.1:
		m.shift, m.saved = point{}, point{}
	case 92.2:
		m.shift = point{}
	case 92.3:
		m.shift = m.saved
	case 50:
		m.scaling = geom.Identity()
	case 69:
		m.rotation = geom.Identity()
	default:
		return
	}
	m.placeFrames()
}

func (m *machine) selectSystem(code, number float64) {
	valid := number >= 0 && number < float64(len(m.systems))
	if !valid || int(number) != m.system && m.given != 0 && !m.systems[int(number)].set {
		m.unsure(gCode(code), "has an offset that only the machine knows, which is taken as 0")
	}
	if valid {
		m.system = int(number)
	}
}

// redefine gives the tool's place the coordinates in a block, by changing a
// part of the offset. Where the place is unknown, it takes them as they are.
func (m *machine) redefine(b *block, at, offset point, part *point) {
	for axis := range at {
		if !b.has(axisLetter(axis)) {
			continue
		}
		wanted := m.length(axis, b.value(axisLetter(axis)))
		switch {
		case math.IsNaN(wanted):
			m.unsureOfValue(string(axisLetter(axis)))
			m.at[axis] = wanted
		case math.IsNaN(at[axis]):
			m.at[axis] = offset[axis] + wanted
		default:
			part[axis] = at[axis] - wanted - (offset[axis] - part[axis])
		}
	}
	m.placeFrames()
}

// setPosition is G92, and G50 on a lathe. With no words, G92 makes the tool's place the origin.
func (m *machine) setPosition(b *block, code float64) {
	if code == 50 { // it says where the tool starts
		m.lose(b.seen &^ m.given)
	} else if b.seen&(axisWords|otherAxes|bit('E')|bit('S')) == 0 {
		for _, letter := range []byte("XYZE") {
			b.set(letter, 0)
		}
	}
	m.setFilament(b)
	if b.seen&axisWords != 0 {
		m.redefine(b, m.at, m.offset, &m.shift)
		m.saved = m.shift
	}
}

// setShift is G52.
func (m *machine) setShift(b *block) {
	m.setOrigin(b, &m.shift, point{})
	m.saved = m.shift
}

func (m *machine) setOrigin(b *block, origin *point, base point) {
	for axis := range origin {
		switch x := b.value(axisLetter(axis)); {
		case math.IsNaN(x):
			m.unsureOfValue(string(axisLetter(axis)))
			m.at[axis] = x
		case b.has(axisLetter(axis)):
			origin[axis] = base[axis] + m.length(axis, x)
		}
	}
	m.placeFrames()
}

// setOffsets is G10. Without L2 or L20 it sets up a tool, or retracts filament.
func (m *machine) setOffsets(b *block) {
	kind, number := b.value('L'), b.value('P')-1
	if kind != 2 && kind != 20 {
		return
	}
	if kind == 20 && m.fanucMacros { // Fanuc's L2 for the numbered systems
		kind, number = 2, number+9
	}
	if number == -1 {
		number = float64(m.system)
	}
	if !(number >= 0 && number < float64(len(m.systems))) {
		m.unsure("G10", "names a system that is not known")
		return
	}
	s := &m.systems[int(number)]
	s.set = true
	if kind == 2 {
		if r := b.valueOr('R', s.rotation); !math.IsNaN(r) {
			s.rotation = r
		}
		s.surveyed |= b.seen & axisWords
		m.setOrigin(b, &s.origin, point{})
		return
	}
	if s.rotation != 0 {
		m.unsure("G10 L20", "moves a rotated system")
	}
	offset := s.origin
	for axis := range offset {
		offset[axis] += m.shift[axis]
	}
	m.redefine(b, m.at, offset, &s.origin)
}

// setWarp is G68, which rotates, G51, which scales, and G51.1 and G50.1, which mirror.
func (m *machine) setWarp(b *block, code float64) {
	centre, factors := m.at, point{1, 1, 1}
	for axis := range centre {
		named := b.has(axisLetter(axis))
		switch {
		case code == 51:
			factors[axis] = scaleFactor(b.valueOr('I'+byte(axis), b.valueOr('P', 1)))
		case code == 51.1 && named:
			factors[axis] = -1
		}
		if named {
			centre[axis] = m.offset[axis] + m.length(axis, b.value(axisLetter(axis)))
		} else if code == 68 && axis == m.normal || code != 68 && factors[axis] == 1 {
			centre[axis] = 0
		}
	}
	unknown := !centre.known() || !factors.known() || math.IsNaN(b.value('R'))
	switch {
	case code == 68 && (unknown || b.seen&centreWords != 0):
		m.goBlind(code, 69)
	case code == 51 && (unknown || b.seen&(centreWords|bit('P')) == 0):
		m.goBlind(code, 50)
	case code == 68:
		m.rotation = about(centre, rotation(m.normal, b.value('R')))
	case code == 51:
		m.scaling = about(centre, geom.Scaling(factors.vec()))
	case unknown:
		m.unsureOfValue(gCode(code))
	default:
		for axis, factor := range factors {
			if b.has(axisLetter(axis)) || b.seen&axisWords == 0 {
				m.mirror[5*axis], m.mirror[12+axis] = factor, centre[axis]*(1-factor)
			}
		}
	}
	m.placeFrames()
}

// scaleFactor reads G51's factor, which Fanuc gives in thousandths.
func scaleFactor(x float64) float64 {
	if math.Abs(x) >= 100 {
		return x / 1000
	}
	return x
}

// probe is a move that stops where it touches something.
func (m *machine) probe(b *block, code float64) {
	m.skip(gCode(code))
	m.unsure(gCode(code), "stops where the probe touches")
	m.lose(b.seen)
	for n := firstProbed; n <= lastProbed; n++ {
		delete(m.globals, parameter{number: n})
	}
}

func homeIndex(code float64) int { return int(truth(code >= 30)) }

// home is G28 and G30. They go by way of the place in the block, on the axes
// that it names or else on all, to where G28.1 or G30.1 was.
func (m *machine) home(b *block, code float64) {
	axes := (b.seen | b.bare) & axisWords
	if axes == 0 && (m.kind == printer || b.seen&otherAxes == 0) {
		axes = axisWords
	}
	if m.kind == printer {
		m.homePrinter(axes)
		return
	}
	if b.seen&axisWords != 0 {
		given := m.given
		via := m.target(b)
		if via == m.at { // G91 G28 Z0
			m.given = given
		} else {
			m.line(via, rapid)
		}
	}
	m.goInMachine(gCode(code), axes, m.homes[homeIndex(code)])
}

// moveInMachine is G53, whose coordinates are the machine's own.
func (m *machine) moveInMachine(b *block) {
	to := nowhere
	for axis := range to {
		if m.systems[m.system].surveyed&bit(axisLetter(axis)) != 0 {
			to[axis] = m.length(axis, b.value(axisLetter(axis)))
		}
	}
	m.goInMachine("G53", b.seen&axisWords, to)
}

// goInMachine moves some axes to a place that is given as it is drawn, where that is known.
func (m *machine) goInMachine(word string, axes letters, place point) {
	to, lost := m.drawn(m.at), letters(0)
	for axis, x := range place {
		switch letter := bit(axisLetter(axis)); {
		case axes&letter == 0:
		case math.IsNaN(x):
			lost |= letter
		default:
			to[axis] = x
		}
	}
	if lost != 0 {
		m.skip(word)
		m.loseGiven(word, "goes to a place that only the machine knows", lost)
	}
	if lost != axes {
		inverse, _ := m.warp.Inverse()
		to = transform(inverse, to)
		m.line(to, rapid)
		m.lose(lost & m.given)
	}
}
