package gcode

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// A point is X, Y and Z in millimetres, by number because arcs permute them.
type point [3]float64

func (p point) vec() geom.Vec3 { return geom.Vec3{X: p[0], Y: p[1], Z: p[2]} }

// unfollowed stands for any G code that takes axis words and is not a known move.
const unfollowed = -1

// A machine is the modal state of a program, and draws its moves.
type machine struct {
	path path

	at     point   // where the tool is
	offset point   // from G92: at, less the program's coordinates
	fed    float64 // the extruder's coordinate
	unit   float64 // in millimetres
	motion float64 // the modal G code, at first G0
	normal int     // the axis that is not in the plane of arcs

	relative, relativeE, absoluteCentres bool
	unfinished                           bool // the program promised an orderly end

	trail    geom.Vec3   // from the end of the last G5 to its third control point
	curve    []geom.Vec3 // scratch
	expand   func(float64) error
	inPlace  int
	skipped  map[string]int
	warnings []string
}

func newMachine(b *model.Builder, expand func(float64) error) *machine {
	return &machine{path: path{b: b}, expand: expand, unit: 1, normal: 2, skipped: map[string]int{}}
}

func (m *machine) execute(b *block) error {
	switch {
	case b.macro != nil:
		m.skip(scan.Text(bytes.ToUpper(b.macro[:min(len(b.macro), 40)])))
		return nil
	case b.percent:
		m.unfinished = !m.path.started
	case b.seen == 0:
		m.noteFeature(b.comment)
	}
	for _, code := range b.m {
		m.miscellaneous(code)
	}
	motion := m.modes(b)
	switch {
	case motion == unfollowed:
		return nil
	case errors.Is(b.fault, errVariable):
		m.skip("lines with variables")
		m.warn("variables and expressions are not evaluated, so such lines are left out")
		return nil
	case len(b.m) > 0 && len(b.g) == 0 && b.seen&axisWords == 0: // lasers take a bare letter: "M3 I"
		return nil
	case b.fault != nil:
		return b.fault
	case motion == 92:
		m.setPosition(b)
		return nil
	case b.seen&otherAxes != 0:
		m.skip("words for axes other than X, Y and Z")
	}
	return m.move(b, motion)
}

// modes applies a block's G codes, and returns the one that takes its axis words.
func (m *machine) modes(b *block) (motion float64) {
	owner, explicit, unknown := 0.0, false, false
	for _, code := range b.g {
		switch code {
		case 0, 1, 2, 3, 5, 38.2, 38.3, 38.4, 38.5, 73, 74, 76, 81, 82, 83, 84, 85, 86, 87, 88, 89:
			m.motion, explicit = code, true
		case 80: // in practice the mode from before the cycle, which is rapid
			if m.motion > 5 {
				m.motion = 0
			}
		case 17, 18, 19:
			m.normal = 19 - int(code)
		case 20:
			m.unit = 25.4
		case 21:
			m.unit = 1
		case 90, 91:
			m.relative = code == 91
		case 90.1, 91.1:
			m.absoluteCentres = code == 90.1
		case 92:
			owner = code
		case 92.1, 92.2:
			m.offset = point{}
		case 4: // a dwell, whose time may be an X word
			owner = unfollowed
		case 9, 11, 15, 40, 43, 44, 49, 54, 61, 61.1, 64, 69, 93, 94, 95, 96, 97, 98, 99: // the programmed path stays
		case 7, 16, 41, 42, 55, 56, 57, 58, 59:
			m.skipCode('G', code)
		case 10, 28, 30, 51, 52, 53, 68: // places and offsets that only the machine knows
			m.skipCode('G', code)
			owner = unfollowed
		default:
			m.skipCode('G', code)
			unknown = true
		}
	}
	switch {
	case owner != 0:
		return owner
	case unknown && !explicit:
		return unfollowed
	}
	return m.motion
}

func (m *machine) miscellaneous(code float64) {
	switch code {
	case 2, 30:
		m.unfinished = false
	case 82, 83:
		m.relativeE = code == 83
	case 97, 98:
		m.skipCode('M', code)
		m.warn("calls to subprograms are not followed")
	}
}

// setPosition is G92, which renames the tool's place without moving it. With no
// words, that place becomes the origin.
func (m *machine) setPosition(b *block) {
	all := b.seen&(axisWords|otherAxes) == 0 && !b.has('E')
	for axis := range byte(3) {
		if all || b.has('X'+axis) {
			m.offset[axis] = m.at[axis] - b.value('X'+axis)*m.unit
		}
	}
	if all || b.has('E') {
		m.fed = b.value('E') * m.unit
	}
}

func (m *machine) move(b *block, motion float64) error {
	extrudes := m.feed(b)
	curved := motion == 2 || motion == 3 || motion == 5
	if b.seen&axisWords == 0 && (!curved || b.seen&centreWords == 0) {
		return nil
	}
	to := m.target(b)
	var err error
	m.curve = m.curve[:0]
	switch {
	case motion == 5:
		err = m.bezier(b, to)
	case curved:
		err = m.arc(b, to, motion == 2)
	case motion >= 73: // a canned cycle: only the rapid move to its place is known
		m.skipCode('G', motion)
		to[m.normal], motion = m.at[m.normal], 0
	case motion > 5: // a probe stops wherever it touches
		m.skipCode('G', motion)
		return nil
	}
	if err == nil {
		err = m.expand(float64(len(m.curve)))
	}
	if err != nil {
		return err
	}
	if !curved {
		if to == m.at {
			m.inPlace++
			return nil
		}
		m.curve = append(m.curve, m.at.vec(), to.vec())
	}
	m.at = to
	return m.path.add(m.curve, motion == 0, extrudes)
}

// feed moves the extruder, and reports whether it pushes filament out.
func (m *machine) feed(b *block) bool {
	if !b.has('E') {
		return false
	}
	before, e := m.fed, b.value('E')*m.unit
	if m.relative || m.relativeE {
		m.fed += e
		return e > 0
	}
	m.fed = e
	return e > before
}

func (m *machine) target(b *block) point {
	to, base := m.at, &m.offset
	if m.relative {
		base = &m.at
	}
	for axis := range byte(3) {
		if b.has('X' + axis) {
			to[axis] = base[axis] + float64(b.value('X'+axis)*m.unit)
		}
	}
	return to
}

// noteFeature takes the name of what is printed next from a slicer's comment.
func (m *machine) noteFeature(comment []byte) {
	key, name, _ := bytes.Cut(comment, []byte(":"))
	key = bytes.TrimSpace(key)
	if bytes.EqualFold(key, []byte("TYPE")) || bytes.EqualFold(key, []byte("FEATURE")) {
		m.path.feature = scan.Text(bytes.TrimSpace(name))
	}
}

func (m *machine) skipCode(letter byte, code float64) {
	m.skip(string(letter) + strconv.FormatFloat(code, 'g', -1, 64))
}

func (m *machine) skip(kind string) {
	const mostKinds = 100
	if len(m.skipped) >= mostKinds && m.skipped[kind] == 0 {
		kind = "other commands"
	}
	m.skipped[kind]++
}

// warn reports a problem at the first line that has it.
func (m *machine) warn(problem string) {
	for _, known := range m.warnings {
		if strings.HasSuffix(known, problem) {
			return
		}
	}
	m.warnings = append(m.warnings, fmt.Sprintf("first at line %d: %s", m.path.line, problem))
}

// finish hands over the counts and warnings, which wait here because the path
// may start its builder afresh.
func (m *machine) finish() {
	b := m.path.b
	b.HasZ = true
	b.Skip("moves that go nowhere", m.inPlace)
	for kind, n := range m.skipped {
		b.Skip(kind, n)
	}
	for _, warning := range m.warnings {
		b.Warn(warning)
	}
}
