package gcode

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/graze/graze/format/internal/scan"
)

// A letters value is a set of address letters.
type letters uint32

const (
	axisWords   letters = 1<<('X'-'A') | 1<<('Y'-'A') | 1<<('Z'-'A')
	centreWords letters = 1<<('I'-'A') | 1<<('J'-'A') | 1<<('K'-'A')
	otherAxes   letters = 1 /* A */ | 1<<('B'-'A') | 1<<('C'-'A') | 1<<('U'-'A') | 1<<('V'-'A') | 1<<('W'-'A')
)

// A block is one line, split into words.
type block struct {
	seen    letters
	values  [26]float64
	g, m    []float64
	comment []byte // after a semicolon
	macro   []byte // the first word of a line that is not made of words
	percent bool   // the line is the mark at either end of a tape
	// fault says why parsing stopped early. It matters only to some commands:
	// "G28 X Y" is fine.
	fault error
}

var errVariable = errors.New("variables and expressions are not evaluated")

func (b *block) has(letter byte) bool { return b.seen&(1<<(letter-'A')) != 0 }

func (b *block) hasCode(g float64) bool { return slices.Contains(b.g, g) }

// value returns a word's number, or 0 if the block lacks it.
func (b *block) value(letter byte) float64 {
	if !b.has(letter) {
		return 0
	}
	return b.values[letter-'A']
}

func (b *block) parse(line []byte) {
	b.seen, b.g, b.m, b.comment, b.macro, b.percent, b.fault = 0, b.g[:0], b.m[:0], nil, nil, false, nil
	for i := 0; i < len(line); {
		switch c := line[i]; {
		case isLetter(c):
			i = b.word(line, i)
		case c == ' ' || c == '\t' || c == '/' || c == 0 || c == 0x1a: // block delete is off; tapes pad with NUL
			i++
		case c == 0xc2 || c == 0xa0: // the no-break space of text copied from a web page
			i++
		case c == ';':
			b.comment = line[i+1:]
			return
		case c == '(':
			i = commentEnd(line, i)
		case c == '*': // a checksum
			return
		case c == '%':
			b.percent = true
			return
		case b.blank() && (c == '$' || c == '@' || c == '_' || c == ':'):
			b.macro, _ = scan.Field(line[i:])
			return
		default:
			b.stop(line[i:], "%s is not a G-code word", line[i:])
			return
		}
	}
}

// blank reports whether nothing but a line number has been parsed.
func (b *block) blank() bool { return b.seen&^(1<<('N'-'A')) == 0 }

// word parses the word at line[at], and returns where parsing goes on.
func (b *block) word(line []byte, at int) int {
	letter := line[at] &^ ('a' - 'A')
	start := at + 1
	for start < len(line) && (line[start] == ' ' || line[start] == '\t') {
		start++
	}
	end := numberEnd(line, at, start)
	x, err := scan.Float(line[start:end])
	switch {
	case err == nil:
	case b.blank() && start < len(line) && start == end && (isLetter(line[start]) || line[start] == '_' || letter == 'T' || letter == 'O'):
		b.macro, _ = scan.Field(line[at:])
		return len(line)
	default:
		b.stop(line[end:], "the word %s has no valid number", line[at:])
		return len(line)
	}
	first := b.blank()
	if axisWords&b.seen&(1<<(letter-'A')) != 0 {
		b.fault = fmt.Errorf("there are two %c words", letter)
		return len(line)
	}
	b.seen |= 1 << (letter - 'A')
	b.values[letter-'A'] = x
	switch letter {
	case 'G':
		b.g = append(b.g, x)
	case 'M':
		b.m = append(b.m, x)
		// Only the spindle, tool and coolant codes lead a move. The others own
		// their line: "M203 X500" is a speed, and "M117 G1 X5" a message.
		if first && (x < 3 || x > 9) {
			return len(line)
		}
	case 'O': // a program's number, or with a keyword its control flow
		if keyword, _ := scan.Field(line[end:]); first && len(keyword) > 1 && isLetter(keyword[0]) && isLetter(keyword[1]) {
			b.macro = append([]byte("O "), keyword...)
			return len(line)
		}
	case 'E': // a mixing extruder lists its drives, as in E1:0.5
		for end < len(line) && line[end] == ':' {
			end = numberEnd(line, end, end+1)
		}
	}
	return end
}

// stop records the fault at rest, in a message about the word that text starts with.
func (b *block) stop(rest []byte, message string, text []byte) {
	if len(rest) > 0 && bytes.IndexByte([]byte("#[{<"), rest[0]) >= 0 {
		b.fault = errVariable
		return
	}
	word, _ := scan.Field(text)
	if len(word) == 0 {
		word = text[:1]
	}
	if text[0] == ',' {
		message += "; decimals need a point"
	}
	b.fault = fmt.Errorf(message, scan.Quote(word))
}

// numberEnd returns the end of the number at line[start], whose letter is at line[letter].
func numberEnd(line []byte, letter, start int) int {
	i := start
	if i < len(line) && (line[i] == '-' || line[i] == '+') {
		i++
	}
	for i < len(line) && (isDigit(line[i]) || line[i] == '.') {
		i++
	}
	// G-code has no exponents, and "X1E-2" retracts the filament. Yet scripts
	// print "X1e-7" and "G1 X1E-07", which no slicer would.
	if i+2 >= len(line) || line[i]|0x20 != 'e' || line[i+1] != '-' && line[i+1] != '+' {
		return i
	}
	end := i + 2
	for end < len(line) && isDigit(line[end]) {
		end++
	}
	mixedCase := line[i] == 'e' && line[letter] < 'a'
	spaced := letter > 0 && line[letter-1] == ' ' && end-i > 3
	if (mixedCase || spaced) && (end == len(line) || line[end] != '.') {
		return end
	}
	return i
}

// commentEnd returns the end of the bracketed comment at line[i].
func commentEnd(line []byte, i int) int {
	for depth := 0; i < len(line); i++ {
		switch line[i] {
		case '(':
			depth++
		case ')':
			depth--
			if depth == 0 {
				return i + 1
			}
		}
	}
	return i
}

func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }
func isDigit(c byte) bool  { return c-'0' < 10 }
