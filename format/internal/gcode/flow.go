package gcode

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/graze/graze/format/internal/scan"
)

// A flow is where a machine is in its program.
type flow struct {
	ctx     context.Context
	program *program
	syntax  syntax

	previous, cursor cursor // before and after the current block
	furthest         int    // the offset up to which blocks have been fetched
	fetched          int

	calls       []call // the main program is first
	globals     map[parameter]float64
	lastUnknown parameter // the last that was read and had no known value
	jumped      bool      // there has been a call or a GOTO

	opened bool // a % or a slicer's signature has promised an orderly end
	ended  bool
}

// A call is a running program or subprogram.
type call struct {
	start, back cursor
	repeats     float64 // that are still to come
	locals      map[parameter]float64
	loops       map[string]*loop // by label
	saved       *modes           // by M70 or M73
	restores    bool             // them on return
}

// A loop is a running "while", "do" or "repeat".
type loop struct {
	keyword string
	start   cursor
	left    float64
}

func (f *flow) call() *call { return &f.calls[len(f.calls)-1] }

// bytesPerVertex prices a block that is read again, so that a loop which draws
// nothing still exhausts the budget, and as quickly as one that draws.
const bytesPerVertex = 8

// fetch parses the next block, and reports whether there is one.
func (m *machine) fetch(b *block) bool {
	if m.err != nil || m.program.ended(m.cursor) {
		return false
	}
	m.previous = m.cursor
	line := m.program.next(&m.cursor)
	if m.cursor.offset <= m.furthest {
		if err := m.expand(float64(2 + len(line)/bytesPerVertex)); err != nil {
			m.fail(fmt.Errorf("a loop or a call may never end: %w", err))
		}
	}
	m.furthest = max(m.furthest, m.cursor.offset)
	m.fetched++
	if m.fetched%4096 == 0 {
		m.fail(m.ctx.Err())
	}
	m.lastUnknown = parameter{}
	b.parse(line, m.syntax)
	return m.err == nil
}

// percent opens a tape, or closes it.
func (m *machine) percent() {
	m.ended = m.opened && m.given != 0
	m.opened = m.given == 0
}

// checkCut refuses a file that stops inside a move. G-code has no end mark that
// is always there, but a slicer ends its last line, and a tape that opens with % closes.
func (m *machine) checkCut(b *block) {
	if m.cursor.line <= signatureLines && b.seen == 0 {
		m.opened = m.opened || slicerPattern.Match(m.program.text[m.previous.offset:min(m.previous.offset+64, len(m.program.text))])
	}
	unended := m.cursor.offset > len(m.program.text)
	if unended && !m.ended && (m.opened && len(b.m) == 0 && b.seen&axisWords != 0 && !b.hasG(28) || b.hasG(1) && (m.opened || b.bare != 0)) {
		m.fail(errors.New("the file ends in the middle of a move"))
	}
}

// countRest counts the moves after the end, unless they may be subprograms that ran.
func (m *machine) countRest(b *block) {
	for !m.jumped && m.fetch(b) {
		if b.seen&axisWords != 0 {
			m.skip("moves after the program's end")
		}
	}
}

// statement follows a statement of control flow. It reports whether the block's words are to be run too.
func (m *machine) statement(b *block) bool {
	if b.fault != nil && b.keyword != "header" {
		m.fail(b.fault)
		return false
	}
	switch b.keyword {
	case "header":
		return m.header(b)
	case "sub":
		m.passSub(b)
	case "call":
		m.callNamed(b)
	case "return", "endsub":
		m.returnNamed(b)
	case "if":
		m.branch(b)
	case "elseif", "else": // a branch before it has run
		m.seek(b, "endif")
	case "then":
		return m.conditional(b)
	case "goto":
		m.conditionalGoto(b)
	case "do", "while", "repeat":
		m.enterLoop(b)
	case "endwhile", "endrepeat":
		m.repeatLoop(b)
	case "break", "continue":
		m.leaveLoop(b)
	}
	return false
}

// seek fetches blocks into b up to one with b's label and one of the keywords.
func (m *machine) seek(b *block, keywords ...string) { m.seekEach(b, nil, keywords...) }

// seekEach is seek, and shows each block before that one to visit.
func (m *machine) seekEach(b *block, visit func(*block), keywords ...string) {
	label, keyword, from := b.label, b.keyword, m.cursor
	for m.fetch(b) {
		if b.label == label && slices.Contains(keywords, b.keyword) {
			return
		}
		if visit != nil {
			visit(b)
		}
	}
	m.cursor = from
	m.fail(fmt.Errorf("the %q of %s has no %q", keyword, scan.Quote(label), keywords[len(keywords)-1]))
}

// argument returns a statement's first argument, which is NaN if it is unknown.
func (m *machine) argument(b *block) float64 {
	if len(b.arguments) == 0 || b.fault != nil {
		m.fail(b.fault)
		m.fail(fmt.Errorf("%q needs a value in brackets", b.keyword))
		return 0
	}
	if math.IsNaN(b.arguments[0]) {
		m.unsureOfValue(fmt.Sprintf("%q", b.keyword))
	}
	return b.arguments[0]
}

func (m *machine) unsureOfValue(word string) {
	source := "a value"
	if m.lastUnknown != (parameter{}) && m.lastUnknown != unknownParameter {
		source = scan.Quote(m.lastUnknown.String()) + ","
	}
	m.unsure(word, "depends on "+source+" which only the machine knows")
}

// doubt passes over a block that may or may not run, and forgets all that it would change.
func (m *machine) doubt(b *block) {
	for _, a := range b.assignments {
		if a.to.number != alarmParameter {
			m.assign(a.to, math.NaN())
		}
	}
	if b.keyword == "call" || slices.Contains(b.m, 98) || b.hasG(65) {
		m.lose(m.given)
	}
	if len(b.m) == 0 && b.seen&axisWords != 0 {
		m.skip("moves that may not run")
		m.lose(b.seen)
	}
}

func (m *machine) branch(b *block) {
	for m.err == nil && (b.keyword == "if" || b.keyword == "elseif") {
		switch condition := m.argument(b); {
		case math.IsNaN(condition):
			m.seekEach(b, m.doubt, "endif")
		case condition == 0:
			m.seek(b, "elseif", "else", "endif")
		default:
			return
		}
	}
}

func (m *machine) conditional(b *block) bool {
	condition := m.argument(b)
	if math.IsNaN(condition) {
		m.doubt(b)
		return false
	}
	return condition != 0
}

func (m *machine) conditionalGoto(b *block) {
	condition := m.argument(b)
	if condition == 0 {
		return
	}
	target, found := m.findNumbered("GOTO", b.arguments[1])
	switch {
	case !found:
	case math.IsNaN(condition):
		for m.cursor.offset < target.offset && m.fetch(b) {
			m.doubt(b)
		}
	default:
		m.jump(target)
	}
}

// findNumbered returns the place before the block with an N word: the next in
// this program, or else the nearest before. If there is none, the run ends.
func (m *machine) findNumbered(word string, n float64) (cursor, bool) {
	m.program.index()
	places := m.program.numbered[n]
	if len(places) == 0 {
		m.unsure(word, "leads to N"+numberLabel(n)+", which is not in the file")
		m.ended = true
		return cursor{}, false
	}
	i := sort.Search(len(places), func(i int) bool { return places[i].offset >= m.cursor.offset })
	if i == len(places) || i > 0 && m.program.partAt(places[i]) != m.program.partAt(m.cursor) {
		i--
	}
	return places[i], true
}

func (m *machine) jump(to cursor) { m.cursor, m.jumped = to, true }

func (m *machine) enterLoop(b *block) {
	c := m.call()
	if c.loops == nil {
		c.loops = map[string]*loop{}
	}
	if l := c.loops[b.label]; l != nil && l.keyword == "do" && b.keyword == "while" {
		if condition := m.argument(b); condition != 0 && !math.IsNaN(condition) {
			m.cursor = l.start
		} else {
			delete(c.loops, b.label)
		}
		return
	}
	l := &loop{keyword: b.keyword, start: m.cursor, left: 1}
	switch b.keyword {
	case "while":
		l.start, l.left = m.previous, math.Abs(m.argument(b))
	case "repeat":
		l.left = math.Round(m.argument(b))
	}
	switch {
	case math.IsNaN(l.left):
		m.seekEach(b, m.doubt, l.closer())
	case l.left <= 0:
		m.seek(b, l.closer())
	default:
		c.loops[b.label] = l
	}
}

func (l *loop) closer() string {
	if l.keyword == "do" {
		return "while"
	}
	return "end" + l.keyword
}

func (m *machine) runningLoop(b *block) *loop {
	l := m.call().loops[b.label]
	if l == nil {
		m.fail(fmt.Errorf("the %q of %s is in no loop", b.keyword, scan.Quote(b.label)))
	}
	return l
}

func (m *machine) repeatLoop(b *block) {
	if l := m.runningLoop(b); l != nil {
		l.left--
		if l.keyword == "while" || l.left > 0 {
			m.cursor = l.start
		}
	}
}

func (m *machine) leaveLoop(b *block) {
	l := m.runningLoop(b)
	if l == nil {
		return
	}
	continues := b.keyword == "continue"
	m.seek(b, l.closer())
	if continues {
		m.cursor = m.previous
	} else {
		delete(m.call().loops, b.label)
	}
}

// passIndented passes over the body of a RepRapFirmware "if" or "while", which is not evaluated.
func (m *machine) passIndented(word string) {
	indent := func(c cursor) int {
		line := m.program.next(&c)
		text := bytes.TrimLeft(line, " \t")
		if len(text) == 0 || text[0] == ';' {
			return math.MaxInt
		}
		return len(line) - len(text)
	}
	m.unsure(word, "is not evaluated")
	var b block
	for outer := indent(m.previous); !m.program.ended(m.cursor) && indent(m.cursor) > outer && m.fetch(&b); {
		m.doubt(&b)
	}
}
