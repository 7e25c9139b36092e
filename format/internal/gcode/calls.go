package gcode

import (
	"fmt"
	"math"
	"slices"

	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/format/internal/scan"
)

// header meets the number of a program. One that is called is not run where it stands.
func (m *machine) header(b *block) bool {
	if !m.called[b.label] || len(m.calls) > 1 {
		return b.fault == nil
	}
	for m.fetch(b) && !slices.Contains(b.m, 99) {
	}
	return false
}

func (m *machine) passSub(b *block) {
	label := b.label
	m.seek(b, "endsub")
	m.program.index()
	if !m.program.calls[label] {
		m.skip("subprograms that are never called")
	}
}

// enter starts a subprogram, or warns that it is not in the file.
func (m *machine) enter(word string, c call, found bool) {
	switch {
	case !found:
		m.skip("calls to other files")
		m.unsure(word, "calls a subprogram that is not in the file")
		if m.kind != printer {
			m.lose(m.given)
		}
	case len(m.calls) > limit.Depth:
		m.fail(fmt.Errorf("the calls may never end: they are %w", limit.ErrDepth))
	case m.spend(4) && c.repeats >= 0:
		c.back = m.cursor
		m.calls = append(m.calls, c)
		m.jump(c.start)
	}
}

// callNamed is LinuxCNC's "o<name> call".
func (m *machine) callNamed(b *block) {
	m.program.index()
	start, found := m.program.subs[b.label]
	locals := map[parameter]float64{}
	for i, x := range b.arguments {
		locals[parameter{number: i + 1}] = x
	}
	m.setResult(nil)
	if !found {
		m.setResult([]float64{math.NaN()})
	}
	m.enter("O"+scan.Quote(b.label), call{start: start, locals: locals}, found)
}

func (m *machine) setResult(values []float64) {
	m.globals[parameter{name: "_value_returned"}] = truth(len(values) > 0)
	m.globals[parameter{name: "_value"}] = append(values, 0)[0]
}

func (m *machine) returnNamed(b *block) {
	if len(m.calls) == 1 {
		m.fail(fmt.Errorf("the %q of %s is in no subprogram", b.keyword, scan.Quote(b.label)))
		return
	}
	m.setResult(b.arguments)
	m.leave()
}

func (m *machine) leave() {
	if m.call().restores {
		m.restoreModes()
	}
	m.cursor = m.call().back
	m.calls = m.calls[:len(m.calls)-1]
}

// callNumbered is M98, and Haas's M97, which calls a block by its N word.
func (m *machine) callNumbered(b *block, code float64) {
	m.program.index()
	number, count := b.valueOr('P', -1), b.valueOr('L', 1)
	start, found := m.program.headers[numberLabel(number)]
	switch {
	case code == 97 && b.has('P'):
		start, found = m.findNumbered("M97", number)
	case !found && number > 9999: // the count may stand before four digits
		start, found = m.program.headers[numberLabel(math.Mod(number, 10000))]
		count = math.Floor(number / 10000)
	}
	m.enter("M"+numberLabel(code), call{start: start, repeats: count - 1, locals: m.call().locals}, found && !math.IsNaN(count))
}

// macroArguments lists G65's letters, at the numbers of their parameters.
const macroArguments = "-ABCIJKDEF-H-M---QRSTUVWXYZ"

// callMacro is G65.
func (m *machine) callMacro(b *block) {
	m.program.index()
	start, found := m.program.headers[numberLabel(b.value('P'))]
	locals := map[parameter]float64{}
	for number, letter := range []byte(macroArguments) {
		if isLetter(letter) && b.has(letter) {
			locals[parameter{number: number}] = b.value(letter)
		}
	}
	b.m = b.m[:0]
	m.enter("G65", call{start: start, repeats: b.valueOr('L', 1) - 1, locals: locals}, found)
}

// returnNumbered is M99. With P it goes on at that block.
func (m *machine) returnNumbered(b *block) {
	switch c := m.call(); {
	case c.repeats >= 1:
		c.repeats--
		m.cursor = c.start
		return
	case len(m.calls) > 1:
		m.leave()
	case !b.has('P'):
		m.warn("M99 would start the program again, and it is drawn once")
		m.ended = true
	}
	if b.has('P') {
		if target, found := m.findNumbered("M99", b.value('P')); found {
			m.jump(target)
		}
	}
}
