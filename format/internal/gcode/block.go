package gcode

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/graze/graze/format/internal/scan"
)

// The words that do not start with a letter are stored after Z.
const (
	polarRadius   = 'Z' + 1 + iota // @
	polarAngle                     // ^
	cornerRadius                   // ,R
	cornerChamfer                  // ,C
	lineAngle                      // ,A
	afterLetters
)

// A letters value is a set of address letters.
type letters uint32

func bit(letter byte) letters { return 1 << (letter - 'A') }

const (
	axisWords   letters = 1<<('X'-'A') | 1<<('Y'-'A') | 1<<('Z'-'A')
	centreWords letters = 1<<('I'-'A') | 1<<('J'-'A') | 1<<('K'-'A')
	otherAxes   letters = 1 /* A */ | 1<<('B'-'A') | 1<<('C'-'A') | 1<<('U'-'A') | 1<<('V'-'A') | 1<<('W'-'A')
	polarWords  letters = 1<<(polarRadius-'A') | 1<<(polarAngle-'A')
)

// A block is one line, split into words.
type block struct {
	seen   letters
	bare   letters // those without a number, as in "G28 X Y"
	values [afterLetters - 'A']float64
	g, m   []float64
	powers []float64 // all of a cluster such as S1:2:3

	assignments []assignment
	comment     []byte // after a semicolon
	command     []byte // a line that starts with a name, such as a Klipper macro
	percent     bool   // the line is the mark at either end of a tape

	// A statement of control flow has a keyword in lower case. Fanuc's are given
	// as LinuxCNC's where those match; see [parser.fanucStatement].
	keyword, label string
	arguments      []float64

	// fault says why parsing stopped early. It matters only to some commands:
	// "M0 Press the button" is fine.
	fault error
}

func (b *block) has(letter byte) bool { return b.seen&bit(letter) != 0 }

func (b *block) hasG(codes ...float64) bool {
	return slices.ContainsFunc(b.g, func(g float64) bool { return slices.Contains(codes, g) })
}

// value returns a word's number, or 0 if the block lacks it.
func (b *block) value(letter byte) float64 { return b.valueOr(letter, 0) }

func (b *block) valueOr(letter byte, otherwise float64) float64 {
	if !b.has(letter) {
		return otherwise
	}
	return b.values[letter-'A']
}

func (b *block) set(letter byte, x float64) {
	b.seen |= bit(letter)
	b.values[letter-'A'] = x
}

// isPlainMove reports whether a block has one of G0 to G3, and nothing else that acts.
func (b *block) isPlainMove() bool {
	return len(b.g) == 1 && (b.g[0] == 1 || b.g[0] == 0 || b.g[0] == 2 || b.g[0] == 3) &&
		b.seen&(bit('M')|bit('T')) == 0 && b.keyword == "" && len(b.assignments) == 0 && b.fault == nil
}

// blank reports whether nothing but a line number has been parsed.
func (b *block) blank() bool { return b.seen&^bit('N') == 0 && b.bare == 0 }

// A syntax is what parsing depends on.
type syntax struct {
	printer bool
	// lookup returns a parameter's value, and whether it was ever set. Without it, all are unknown.
	lookup func(parameter) (float64, bool)
	// fanuc rounds FIX and FUP towards and away from zero, and drops a word whose parameter was never set.
	fanuc bool
}

// A parser fills a block from a line, and evaluates expressions as it goes.
type parser struct {
	syntax
	*block
	line  []byte
	at    int
	depth int
}

func (b *block) parse(line []byte, s syntax) {
	b.seen, b.bare, b.percent, b.keyword, b.fault = 0, 0, false, "", nil
	b.g, b.m, b.powers, b.assignments, b.arguments = b.g[:0], b.m[:0], b.powers[:0], b.assignments[:0], b.arguments[:0]
	b.comment, b.command = nil, nil
	p := parser{syntax: s, block: b, line: line}
	p.words()
}

func (p *parser) words() {
	for p.at < len(p.line) {
		switch c := p.line[p.at]; {
		case isLetter(c):
			letter := c &^ ('a' - 'A')
			if !p.plainWord(letter) {
				p.word(letter)
			}
		case c == ' ' || c == '\t' || c == '/' || c == 0 || c == 0x1a: // block delete is off; tapes pad with NUL
			p.at++
		case c == 0xc2 || c == 0xa0: // the no-break space of text copied from a web page
			p.at++
		case c == ';':
			p.comment = p.line[p.at+1:]
			return
		case c == '(':
			p.at = closing(p.line, p.at, '(', ')')
		case c == '*': // a checksum
			return
		case c == '%':
			p.percent = p.blank() && len(bytes.Trim(p.line[p.at+1:], " \t;\x00\x1a")) == 0
			return
		default:
			p.symbol(c)
		}
	}
}

// symbol parses what starts with neither a letter nor a comment's mark.
func (p *parser) symbol(c byte) {
	var next byte
	if p.at+1 < len(p.line) {
		next = p.line[p.at+1]
	}
	switch corner := strings.IndexByte("rca", next|0x20); {
	case c == '#':
		p.assignment()
	case c == ':' && p.blank() && isDigit(next): // O in the ISO tape code
		p.word('O')
	case p.blank() && (strings.IndexByte("$_:{", c) >= 0 || c == '@' && isLetter(next)):
		p.name(p.at)
	case c == '@':
		p.word(polarRadius)
	case c == '^':
		p.word(polarAngle)
	case c == ',' && corner >= 0:
		p.at++
		p.word(cornerRadius + byte(corner))
	case c == ',' && isDigit(next):
		p.fail("%s is not a G-code word; decimals need a point", p.at)
	default:
		p.fail("%s is not a G-code word", p.at)
	}
}

// plainWord parses a word that is only a letter and a short number, with the space after it.
// Nearly all are. It reports false, and parses nothing, for any other.
func (p *parser) plainWord(letter byte) bool {
	const special = 1<<('M'-'A') | 1<<('O'-'A')
	rest, b := p.line[p.at+1:], p.block
	x, n, ok := scan.Decimal(rest)
	if !ok || (special|b.seen&axisWords)&bit(letter) != 0 || n < len(rest) && (rest[n] != ' ' || n+1 < len(rest) && rest[n+1] < ';') {
		return false
	}
	p.at += n + 2
	b.set(letter, x)
	if letter == 'G' {
		b.g = append(b.g, x)
	}
	return true
}

// word parses the word that starts here.
func (p *parser) word(letter byte) {
	start, first := p.at, p.blank()
	p.at++
	x, ok := p.number()
	if !ok {
		x, ok = p.otherValue(letter, start)
	}
	if !ok {
		return
	}
	if axisWords&p.seen&bit(letter) != 0 {
		p.stop(fmt.Errorf("there are two %c words", letter))
		return
	}
	p.set(letter, x)
	switch letter {
	case 'G':
		p.g = append(p.g, x)
	case 'M':
		p.m = append(p.m, x)
		if first && takesText(x) {
			p.at = len(p.line)
		}
	case 'O':
		if first {
			p.statement(numberLabel(x))
		}
	case 'E': // a mixing extruder lists its drives
		for p.accept(':') {
			more, _ := p.number()
			p.values['E'-'A'] += more
		}
	case 'S':
		for p.accept(':') {
			if len(p.powers) == 0 {
				p.powers = append(p.powers, x)
			}
			x, _ = p.number()
			p.powers = append(p.powers, x)
		}
	}
}

// takesText reports whether the rest of an M code's line is a message or a file's name.
func takesText(m float64) bool {
	return m == 117 || m == 118 || m == 23 || m == 28 || m == 32 || m >= 810 && m <= 819
}

// otherValue parses what follows a letter in place of a plain number. It returns
// false if that makes no word.
func (p *parser) otherValue(letter byte, start int) (float64, bool) {
	alone := p.at == len(p.line) || p.line[p.at] <= ' ' || p.line[p.at] == ';'
	next := p.peek()
	switch {
	case next == '{' || next == '[' && p.printer: // RepRapFirmware's expression, or a slicer's placeholder
		p.at = closing(p.line, p.at, next, next+2)
		return math.NaN(), true
	case letter == 'O' && next == '<' && p.blank():
		p.statement(p.angled())
	case p.atValue():
		return p.wordValue(next)
	case p.blank() && !isDigit(next) && (isLetter(next) || next == '_' || letter == 'T' || letter == 'O'):
		p.name(start)
	case alone && (p.printer && !isDigit(next) || !p.hasG(0, 1, 2, 3) && !p.blank()) || p.hasG(28):
		p.bare |= bit(letter)
	default:
		p.fail("the word %s has no valid number", start)
	}
	return 0, false
}

func (p *parser) wordValue(first byte) (float64, bool) {
	if first == '#' && p.fanuc && p.lookup != nil {
		p.at++
		return p.lookup(p.parameter())
	}
	x := p.operand()
	return x, p.fault == nil
}

// name takes the line from start as a statement of Fanuc's, or else as a command.
func (p *parser) name(start int) {
	p.at = start
	if p.keyword != "" {
		p.fail("%s is not a G-code word", start)
	} else if p.printer || !p.fanucStatement() {
		p.command, p.at = p.line[start:], len(p.line)
	}
}

// statement parses what follows an O word's label: "call [1] [2]", or nothing at a program's head.
func (p *parser) statement(label string) {
	p.label, p.keyword = label, "header"
	for _, keyword := range keywords {
		if p.acceptWord(keyword) {
			p.keyword = keyword
			break
		}
	}
	for p.peek() == '[' {
		p.arguments = append(p.arguments, p.operand())
	}
}

var keywords = []string{
	"sub", "endsub", "call", "return", "if", "elseif", "else", "endif",
	"do", "while", "endwhile", "repeat", "endrepeat", "break", "continue",
}

func numberLabel(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

// fanucStatement parses a statement of Fanuc's macro language, if there is one:
//
//	WHILE [c] DO1, or DO1   as "while" with the argument c
//	END1                    as "endwhile"
//	IF [c] GOTO n, or GOTO  as "goto" with the arguments c and n
//	IF [c] THEN words       as "then" with the argument c
func (p *parser) fanucStatement() bool {
	condition, conditional := 1.0, false
	if (p.acceptWord("if") || p.acceptWord("while")) && p.peek() == '[' {
		condition, conditional = p.operand(), true
	}
	p.arguments = append(p.arguments, condition)
	switch {
	case p.acceptNumbered("goto"):
		p.keyword, p.arguments = "goto", append(p.arguments, p.operand())
	case p.acceptNumbered("do"):
		p.keyword, p.label = "while", "DO"+numberLabel(p.operand())
	case p.acceptNumbered("end"):
		p.keyword, p.label = "endwhile", "DO"+numberLabel(p.operand())
	case conditional:
		p.acceptWord("then") // Haas leaves it out
		p.keyword = "then"
		if condition == 0 {
			p.at = len(p.line)
		}
	}
	return p.keyword != ""
}

// acceptNumbered is acceptWord for a word that a value must follow.
func (p *parser) acceptNumbered(word string) bool {
	start := p.at
	if p.acceptWord(word) && (isDigit(p.peek()) || p.atValue()) {
		return true
	}
	p.at = start
	return false
}

// acceptWord skips a word, given in lower case, if it comes next.
func (p *parser) acceptWord(word string) bool {
	if p.peek()|0x20 != word[0]|0x20 || len(p.line)-p.at < len(word) {
		return false
	}
	found := strings.EqualFold(string(p.line[p.at:p.at+len(word)]), word)
	if found {
		p.at += len(word)
	}
	return found
}

func (p *parser) accept(c byte) bool {
	found := p.peek() == c
	if found {
		p.at++
	}
	return found
}

// peek skips spaces, and returns the next character, or 0 at the end.
func (p *parser) peek() byte {
	for ; p.at < len(p.line); p.at++ {
		if c := p.line[p.at]; c != ' ' && c != '\t' {
			return c
		}
	}
	return 0
}

// number parses a plain number, if one comes next.
func (p *parser) number() (float64, bool) {
	start := p.at
	if c := p.peek(); c == '-' || c == '+' {
		p.at++
	}
	spaced := false
	for {
		for p.at < len(p.line) && (isDigit(p.line[p.at]) || p.line[p.at] == '.') {
			p.at++
		}
		end := p.at
		if c := p.peek(); p.printer || !isDigit(c) && c != '.' {
			p.at = p.exponentEnd(start-1, end)
			break
		}
		spaced = true // RS274/NGC ignores spaces, even in a number
	}
	text := p.line[start:p.at]
	if spaced || len(text) > 0 && text[0] <= ' ' {
		text = bytes.Join(bytes.Fields(text), nil)
	}
	x, err := scan.Float(text)
	if err != nil {
		p.at = start
	}
	return x, err == nil
}

// exponentEnd returns the end of any exponent at line[at], in the word that
// starts at line[letter]. G-code has no exponents, and "X1E-2" retracts the
// filament. Yet scripts print "X1e-7" and "G1 X1E-07", which no slicer would.
func (p *parser) exponentEnd(letter, at int) int {
	line := p.line
	if at+2 >= len(line) || line[at]|0x20 != 'e' || line[at+1] != '-' && line[at+1] != '+' {
		return at
	}
	end := at + 2
	for end < len(line) && isDigit(line[end]) {
		end++
	}
	mixedCase := line[at] == 'e' && line[letter] < 'a'
	spaced := letter > 0 && line[letter-1] == ' ' && end-at > 3
	if (mixedCase || spaced) && (end == len(line) || line[end] != '.') {
		return end
	}
	return at
}

// fail stops with a message about the text from start up to a space.
func (p *parser) fail(message string, start int) {
	word, _ := scan.Field(p.line[start:])
	if len(word) == 0 {
		word = p.line[start:]
	}
	p.stop(fmt.Errorf(message, scan.Quote(word)))
}

// stop ends parsing, and keeps the first fault.
func (p *parser) stop(fault error) {
	if p.fault == nil {
		p.fault = fault
	}
	p.at = len(p.line)
}

// closing returns the end of the bracket that opens at line[at].
func closing(line []byte, at int, left, right byte) int {
	for depth := 0; at < len(line); at++ {
		switch line[at] {
		case left:
			depth++
		case right:
			depth--
			if depth == 0 {
				return at + 1
			}
		}
	}
	return at
}

func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }
func isDigit(c byte) bool  { return c-'0' < 10 }
