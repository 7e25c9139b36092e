package gcode

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
)

const inch = 25.4

// The modes are the state that a program can save and restore.
type modes struct {
	unit     float64 // in millimetres
	normal   int     // the axis that is not in the plane of arcs
	system   int     // of work offsets; 0 is G54
	feed     float64 // the F word, in millimetres unless it is an inverse time
	feedMode float64 // G93, G94 or G95
	speed    float64 // the S word

	relative, relativeE, absoluteCentres bool
	diameter, polar                      bool
	returnsToR                           bool // G99
	spindleOn, surfaceSpeed              bool
}

// A machine runs a program, and draws its moves.
type machine struct {
	dialect
	modes
	flow
	frames
	path     path
	drilling drilling
	turning  turning
	printing printing
	splines  splines
	corner   *corner

	at             point
	given          letters // the axes that the program has moved
	steps          letters // the axes that this block gives as steps, by U and W
	motion         float64 // the modal G code, at first G0
	cycle          float64 // the canned cycle that stands in for it, or 0
	tool, nextTool float64
	blindUntil     float64 // the G code that ends a mode in which nothing can be drawn, or 0

	b          *model.Builder
	expand     func(vertices float64) error
	rehearsing bool  // nothing is drawn
	err        error // the first, which ends the run
	warned     map[string]bool
	skipped    map[string]int
	inPlace    int
}

func newMachine(ctx context.Context, p *program, d dialect, b *model.Builder) *machine {
	m := &machine{dialect: d, b: b, path: path{b: b}, warned: map[string]bool{}, skipped: map[string]int{}}
	m.modes = modes{unit: 1, normal: 2, feedMode: 94, feed: math.NaN(), speed: math.NaN(), spindleOn: d.kind == laser && !d.startsOff}
	m.flow = flow{ctx: ctx, program: p, globals: map[parameter]float64{}, calls: []call{{locals: map[parameter]float64{}}}}
	m.syntax = syntax{printer: d.kind == printer, lookup: m.lookup, fanuc: d.fanucMacros}
	m.frames = newFrames()
	m.returnsToR = !d.numbered && !d.fanucMacros // LinuxCNC starts in G99, and Fanuc in G98
	if d.kind == lathe {
		m.normal = 1
	}
	if d.fanucLathe {
		m.diameter, m.feedMode = true, 95
	}
	return m
}

// run runs the whole program.
func (m *machine) run() error {
	var b block
	for !m.ended && m.fetch(&b) {
		m.execute(&b)
		if m.cursor.line <= signatureLines || m.program.ended(m.cursor) {
			m.checkCut(&b)
		}
	}
	m.dropCorner()
	if m.err != nil {
		return m.err
	}
	m.path.finish()
	m.countRest(&b)
	m.b.Skip("moves that go nowhere", m.inPlace)
	for kind, n := range m.skipped {
		m.b.Skip(kind, n)
	}
	return nil
}

func (m *machine) execute(b *block) {
	switch {
	case b.isPlainMove(): // nearly all blocks are, so they go the short way
		m.motion, m.cycle = b.g[0], 0
		m.rename(b)
		m.setRates(b, m.motion)
		m.move(b, m.motion)
		return
	case b.command != nil:
		m.command(b)
		return
	case b.percent:
		m.percent()
		return
	case b.keyword != "" && !m.statement(b):
		return
	case b.seen == 0 && len(b.assignments) == 0 && b.fault == nil:
		m.noteComment(b.comment)
		return
	}
	if len(b.m) > 0 && len(b.g) == 0 && m.ownsLine(b) {
		m.setting(b)
		return
	}
	for _, a := range b.assignments {
		m.assign(a.to, a.value)
	}
	m.rename(b)
	m.before(b)
	code := m.applyModes(b)
	switch {
	case b.fault != nil && code != noMotion && (len(b.m) == 0 || len(b.g) > 0 || b.seen&axisWords != 0):
		m.fail(b.fault)
	case code != noMotion:
		m.setRates(b, code)
		m.act(b, code)
	}
	m.after(b)
}

// ownsLine reports whether the words after an M code are its own, as the speed
// in "M203 X500" is. Mills and lasers run on printers' firmware too.
func (m *machine) ownsLine(b *block) bool {
	code := b.m[0]
	if m.kind == printer {
		return code < 2 || code > 9
	}
	return code >= 100 || code == 17 || code == 18 || code == 84 || code == 92
}

// before obeys the T word and the M codes that precede a block's motion.
func (m *machine) before(b *block) {
	if b.has('T') && !b.hasG(65, 66) {
		m.selectTool(b)
	}
	for _, code := range b.m {
		switch code {
		case 3, 4, 5:
			m.spindleOn = code != 5
		case 6:
			m.tool = m.nextTool
		case 61:
			m.tool = b.valueOr('Q', m.tool)
		case 70, 73:
			m.saveModes()
			m.call().restores = code == 73
		case 71:
			m.call().saved = nil
		case 72:
			m.restoreModes()
		}
	}
}

func (m *machine) selectTool(b *block) {
	number := b.value('T')
	if m.kind == printer && (len(b.g) > 0 || number >= 255) { // another code's word, or a maker's own signal
		return
	}
	if m.fanucLathe && number >= 100 { // the last two digits pick an offset
		number = math.Floor(number / 100)
	}
	m.nextTool = number
	if !m.changesTool || m.fanucLathe {
		m.tool = number
	}
}

func (m *machine) saveModes() {
	saved := m.modes
	m.call().saved = &saved
}

func (m *machine) restoreModes() {
	if saved := m.call().saved; saved != nil {
		m.modes = *saved
		m.placeFrames()
	}
}

// after obeys the M codes that follow a block's motion.
func (m *machine) after(b *block) {
	for _, code := range b.m {
		switch code {
		case 2, 30:
			m.ended = true
		case 97, 98:
			m.callNumbered(b, code)
		case 99:
			m.returnNumbered(b)
		}
	}
}

// setRates takes the F and S words, unless they belong to the code.
func (m *machine) setRates(b *block, code float64) {
	if code == 4 || code == 10 || code == 50 || code == 65 {
		return
	}
	m.speed = b.valueOr('S', m.speed)
	if b.has('F') {
		m.feed = b.value('F')
		if m.feedMode != 93 {
			m.feed *= m.unit
		}
	}
}

// act carries out the G code that takes a block's words.
func (m *machine) act(b *block, code float64) {
	switch {
	case code == m.cycle && code != 0:
		m.runCycle(b)
		return
	case code <= 3 || code == 5 || code == 5.1 || code == 5.2 || code == 32 || code == 33 || code == 34:
		m.move(b, code)
		return
	}
	switch code {
	case 5.3:
		m.endNURBS()
	case 10:
		m.setOffsets(b)
	case 28, 30:
		m.home(b, code)
	case 28.1, 30.1:
		m.homes[homeIndex(code)] = m.drawn(m.at)
	case 31, 38.2, 38.3, 38.4, 38.5:
		m.probe(b, code)
	case 33.1:
		m.tap(b)
	case 50, 92:
		m.setPosition(b, code)
	case 50.1, 51, 51.1, 68:
		m.setWarp(b, code)
	case 52:
		m.setShift(b)
	case 53:
		m.moveInMachine(b)
	case 60, 61:
		m.keepPosition(b, code)
	case 65:
		m.callMacro(b)
	case 70, 71, 71.1, 71.2, 72, 72.1, 72.2, 73, 74, 75, 76:
		m.latheCycle(b, code)
	}
}

// command handles a line that starts with a name.
func (m *machine) command(b *block) {
	field, rest := scan.Field(b.command)
	field = field[:min(len(field), 40)]
	name, _, _ := strings.Cut(strings.ToUpper(scan.Text(field)), "(")
	name, _, _ = strings.Cut(name, ";")
	if m.kind == printer && m.klipperCommand(name, rest) {
		return
	}
	m.skip(name)
	switch {
	case slices.Contains([]string{"IF", "ELIF", "ELSE", "WHILE"}, name):
		m.passIndented(name)
	case strings.HasPrefix(name, "$H"): // Grbl's homing
		m.loseGiven(name, "goes to a place that only the machine knows", axisWords)
	case m.kind != printer && name != "" && name[0] != '$' && name != "MSG":
		m.unsure(scan.Quote(name), "is not known")
	}
}

func gCode(code float64) string { return "G" + numberLabel(code) }

// fail ends the run with an error at the current line.
func (m *machine) fail(err error) {
	if placed, ok := errors.AsType[placedError](err); ok && m.err == nil {
		m.err = placed.error
	}
	if m.err == nil {
		m.err = scan.AtLine(m.cursor.line, err)
	}
}

// spend takes vertices from the budget, and reports whether the run goes on.
func (m *machine) spend(vertices float64) bool {
	if m.err == nil {
		m.fail(m.expand(vertices))
	}
	return m.err == nil
}

// skip counts something that is left out.
func (m *machine) skip(kind string) {
	const mostKinds = 100
	if len(m.skipped) >= mostKinds && m.skipped[kind] == 0 {
		kind = "other commands"
	}
	m.skipped[kind]++
}

// unsure warns that a word cannot be followed.
func (m *machine) unsure(word, reason string) {
	m.warn("the path is unsure from here: " + word + " " + reason)
}

// warn reports a problem at the first line that has it.
func (m *machine) warn(problem string) {
	if !m.warned[problem] && len(m.warned) < limit.Warnings {
		m.warned[problem] = true
		m.b.Warn(fmt.Sprintf("line %d: %s", m.cursor.line, problem))
	}
}
