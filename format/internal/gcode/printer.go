package gcode

import (
	"bytes"
	"math"
	"math/bits"
	"sort"
	"strings"

	"github.com/graze/graze/format/internal/scan"
)

// printing is the state that only printers have.
type printing struct {
	filament filament
	pushed   float64   // by the current block, in millimetres
	feature  string    // what the slicer says it is printing
	markers  int       // of layers, so far
	heights  []float64 // of the levels up to the current one, where there are no markers
	states   map[string]printerState
	places   map[float64]point // of G60
	repeats  []loop            // of M808
}

// A printerState is what Klipper's SAVE_GCODE_STATE keeps.
type printerState struct {
	modes             modes
	at, shift, origin point
	filament          filament
}

// A filament value holds the coordinates of the extruder axes, by letter from A to E.
type filament [5]float64

// printerRole is role for the codes that cutting machines lack, or use otherwise.
func printerRole(b *block, code float64) role {
	switch {
	case code == 60 || code == 61 && (b.seen|b.bare)&(axisWords|bit('S')) != 0:
		return roleOnce
	case code == 11 || code == 40 || code == 49 || code == 61 || code == 64:
		return roleNone
	}
	return roleUnknown
}

// feedFilament moves the extruders, and notes how much they push out.
func (m *machine) feedFilament(b *block) {
	p := &m.printing
	p.pushed = 0
	if b.seen&m.extruders == 0 {
		return
	}
	relative := m.relativeE || m.relative && m.firmware == klipper
	for rest := b.seen & m.extruders; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros32(uint32(rest))
		e := b.values[i] * m.unit
		if relative {
			p.pushed, p.filament[i] = p.pushed+e, p.filament[i]+e
		} else {
			p.pushed, p.filament[i] = p.pushed+e-p.filament[i], e
		}
	}
	if math.IsNaN(p.pushed) {
		m.unsureOfValue("E")
	}
}

// setFilament is G92 for the extruders.
func (m *machine) setFilament(b *block) {
	for _, letter := range []byte("ABE") {
		if b.has(letter) {
			m.printing.filament[letter-'A'] = b.value(letter) * m.unit
		}
	}
}

func (m *machine) describeExtrusion(s *stroke, fromZ, toZ float64) {
	p := &m.printing
	s.name, s.layer, s.feed, s.power, s.extrusion = "", travel, m.feed, math.NaN(), p.pushed
	if p.pushed > 0 {
		s.name, s.layer = p.feature, extrude
		if m.layerMarker == nil {
			p.noteHeight(fromZ, toZ)
		}
	}
	s.level = float64(max(p.markers, len(p.heights), 1) - 1)
	p.pushed = 0
}

// noteHeight finds the level of an extrusion by its height, so that a hop changes nothing.
func (p *printing) noteHeight(from, to float64) {
	const same = 1e-4 // millimetres; slicers write three decimals or more
	n := len(p.heights)
	switch {
	case n > 0 && to > p.heights[n-1]+same && to > from && to-from < p.lastRise():
		// A spiral vase rises all the time, by one level's height in each turn.
		p.heights = append(p.heights, p.heights[n-1]+p.lastRise())
	case n == 0 || to > p.heights[n-1]+same:
		p.heights = append(p.heights, to)
	case to < p.heights[n-1]-same && to == from: // the next object starts, or the first after a priming line
		level := sort.SearchFloat64s(p.heights, to-same)
		if level == 0 || level < n-1 {
			p.heights = append(p.heights[:level], to)
		}
	}
}

func (p *printing) lastRise() float64 {
	n := len(p.heights)
	if n == 1 {
		return p.heights[0]
	}
	return p.heights[n-1] - p.heights[n-2]
}

// noteComment takes the feature and the level from a slicer's comment.
func (m *machine) noteComment(comment []byte) {
	if rest, ok := bytes.CutPrefix(comment, m.layerMarker); ok && m.layerMarker != nil {
		// Simplify3D's marker also starts "layer end".
		if len(rest) == 0 || !isLetter(rest[0]) && rest[0] != '_' {
			m.printing.markers++
		}
		return
	}
	comment = bytes.TrimPrefix(comment, []byte(" "))
	if len(comment) == 0 || comment[0]|0x20 != 't' && comment[0]|0x20 != 'f' && comment[0] != ' ' {
		return
	}
	key, name, found := bytes.Cut(comment, []byte(":"))
	if !found {
		key, name, _ = bytes.Cut(bytes.TrimSpace(comment), []byte(" "))
		found = string(key) == "feature" // Simplify3D
	}
	key = bytes.TrimSpace(key)
	if found && (bytes.EqualFold(key, []byte("TYPE")) || bytes.EqualFold(key, []byte("FEATURE"))) {
		m.printing.feature = scan.Text(bytes.TrimSpace(name))
	}
}

// homePrinter puts axes at 0 and clears their shift. The way there is not drawn.
func (m *machine) homePrinter(axes letters) {
	m.skip("G28")
	for axis := range m.at {
		if axes&bit(axisLetter(axis)) != 0 {
			m.at[axis], m.shift[axis] = 0, 0
		}
	}
	m.placeFrames()
}

// specialMove handles RepRapFirmware's moves to a switch or a stored place, and reports whether this is one.
func (m *machine) specialMove(b *block, code float64) bool {
	switch {
	case code > 1:
		return false
	case b.value('H') != 0 && b.value('H') != 2:
		m.unsure("H"+numberLabel(b.value('H')), "stops at a switch")
	case b.has('R'):
		m.unsure("R"+numberLabel(b.value('R')), "goes to a place that only the machine knows")
	default:
		return false
	}
	m.lose(b.seen)
	return true
}

// keepPosition is Marlin's G60, which stores the tool's place, and G61, which goes back there.
func (m *machine) keepPosition(b *block, code float64) {
	p, slot := &m.printing, b.value('S')
	if code == 60 {
		if p.places == nil {
			p.places = map[float64]point{}
		}
		p.places[slot] = m.at
		return
	}
	place, stored := p.places[slot]
	to, axes := m.at, (b.seen|b.bare)&axisWords
	for axis := range to {
		if stored && (axes == 0 || axes&bit(axisLetter(axis)) != 0) {
			to[axis] = place[axis] + b.value(axisLetter(axis))*m.unit
		}
	}
	p.pushed = 0
	m.line(to, rapid)
}

// setting obeys an M code that owns its line.
func (m *machine) setting(b *block) {
	switch code := b.m[0]; {
	case m.kind == laser && (code == 106 || code == 107) && !m.startsOff: // a beam wired to the fan
		m.speed = b.valueOr('S', 255) * truth(code == 106)
	case m.kind != printer:
	case code == 82 || code == 83:
		m.relativeE = code == 83
	case code == 30 && b.fault == nil && b.seen&^bit('N') == bit('M') || code == 112: // with a name, M30 deletes a file
		m.ended = true
	case code == 98 || code == 32:
		m.enter("M"+numberLabel(code), call{}, false)
	case code == 120 && m.firmware == repRap: // in Marlin, it and M121 switch the end stops
		m.saveModes()
	case code == 121:
		m.restoreModes()
	case code == 206:
		for axis := range m.at {
			b.values[axisLetter(axis)-'A'] *= -1
		}
		m.setOrigin(b, &m.systems[m.system].origin, point{})
	case code == 808:
		m.repeatMarker(b)
	}
}

// repeatMarker is Marlin's M808. With L it opens a loop, which L0 makes endless, and without it closes one.
func (m *machine) repeatMarker(b *block) {
	p := &m.printing
	switch n := len(p.repeats); {
	case b.has('L'):
		p.repeats = append(p.repeats, loop{start: m.cursor, left: b.value('L')})
	case n > 0 && p.repeats[n-1].left == 1:
		p.repeats = p.repeats[:n-1]
	case n > 0:
		p.repeats[n-1].left--
		m.cursor = p.repeats[n-1].start
	}
}

// klipperCommand obeys one of Klipper's named commands, and reports whether it is one that is followed.
func (m *machine) klipperCommand(name string, text []byte) bool {
	text, _, _ = bytes.Cut(text, []byte(";"))
	argument := func(key string) string {
		for field := range strings.FieldsSeq(strings.ToUpper(string(text))) {
			if value, ok := strings.CutPrefix(field, key+"="); ok {
				return value
			}
		}
		return ""
	}
	p, origin := &m.printing, &m.systems[m.system].origin
	to := m.at
	switch name {
	case "SAVE_GCODE_STATE":
		if p.states == nil {
			p.states = map[string]printerState{}
		}
		p.states[argument("NAME")] = printerState{m.modes, m.at, m.shift, *origin, p.filament}
		return true
	case "RESTORE_GCODE_STATE":
		state, ok := p.states[argument("NAME")]
		if !ok {
			m.unsure(name, "restores a state that the file did not save")
			return false
		}
		m.modes, to, m.shift, *origin, p.filament = state.modes, state.at, state.shift, state.origin, state.filament
	case "SET_GCODE_OFFSET":
		for axis, old := range origin {
			letter := string(axisLetter(axis))
			if x, err := scan.Float([]byte(argument(letter))); err == nil {
				origin[axis] = x
			} else if step, err := scan.Float([]byte(argument(letter + "_ADJUST"))); err == nil {
				origin[axis] += step
			}
			to[axis] += origin[axis] - old
		}
	case "SET_KINEMATIC_POSITION", "FORCE_MOVE":
		m.unsure(name, "is not followed")
		return false
	default:
		return false
	}
	m.placeFrames()
	if argument("MOVE") == "1" {
		p.pushed = 0
		m.line(to, rapid)
	}
	return true
}
