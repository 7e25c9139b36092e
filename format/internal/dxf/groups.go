package dxf

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/format/internal/scan"
)

const binarySignature = "AutoCAD Binary DXF\r\n\x1a\x00"

// groups reads the pairs of a code and a value that a file is made of.
type groups struct {
	code  int
	value []byte // trimmed text, or a binary number; valid until the next read
	place int64  // the line or offset of the code

	lines *scan.Lines  // for text
	data  *scan.Binary // for binary
	// narrow is true for R12's binary codes of one byte.
	narrow bool
	text   []byte // holds a binary file's string

	// kept holds, as text, the groups since the last call of take. The current one is kept[current:].
	kept    []byte
	current int
}

func newGroups(r *bufio.Reader) (*groups, error) {
	head, _ := r.Peek(len(binarySignature) + 2)
	first, isBinary := bytes.CutPrefix(head, []byte(binarySignature))
	if !isBinary {
		return &groups{lines: scan.NewLines(r)}, nil
	}
	// The first code is 0, or 999 for a comment.
	g := &groups{data: scan.NewBinary(r, 0), narrow: len(first) == 2 && (first[0] == 255 || first[0] == 0 && first[1] != 0)}
	return g, g.data.Skip(int64(len(binarySignature)), "the signature")
}

// next moves to the next group, which must be there.
func (g *groups) next() error {
	more, err := g.advance()
	if err == nil && !more {
		return g.short()
	}
	return err
}

// advance moves to the next group that is not a comment. There is none after EOF.
func (g *groups) advance() (more bool, err error) {
	if g.code == 0 && g.is("EOF") {
		return true, nil
	}
	for {
		if g.lines != nil {
			more, err = g.readText()
		} else if g.data.AtEnd() {
			more = false
		} else {
			more, err = true, g.readBinary()
		}
		if !more || err != nil || g.code != 999 {
			return more, err
		}
	}
}

// take returns the text of the groups before the current one that have not been taken yet.
func (g *groups) take() string {
	text := string(g.kept[:g.current])
	g.kept, g.current = g.kept[:copy(g.kept, g.kept[g.current:])], 0
	return text
}

// keep adds the current group to g.kept, given its value as text.
func (g *groups) keep(value []byte) {
	g.current = len(g.kept)
	if cap(g.kept)-len(g.kept) < len(value)+8 {
		g.kept = slices.Grow(g.kept, len(g.kept)+len(value)+8)
	}
	g.kept = append(append(appendCode(g.kept, g.code), value...), '\n')
}

// appendCode appends a group's first line, as AutoCAD aligns it.
func appendCode(text []byte, code int) []byte {
	switch {
	case code < 0 || code > 99:
		return append(strconv.AppendInt(text, int64(code), 10), '\n')
	case code > 9:
		return append(text, ' ', '0'+byte(code/10), '0'+byte(code%10), '\n')
	}
	return append(text, ' ', ' ', '0'+byte(code), '\n')
}

// binaryText returns the current value of a binary file as a text file has it.
func (g *groups) binaryText(size int) []byte {
	text := g.text[:0]
	var word [8]byte
	copy(word[:], g.value)
	bits := binary.LittleEndian.Uint64(word[:])
	switch {
	case size == counted:
		text = fmt.Appendf(text, "%X", g.value)
	case size == 8 && (g.code < 160 || g.code > 169):
		text = strconv.AppendFloat(text, math.Float64frombits(bits), 'g', -1, 64)
	default:
		unused := 64 - 8*size
		text = strconv.AppendInt(text, int64(bits<<unused)>>unused, 10)
	}
	g.text = text
	return text
}

func (g *groups) readText() (bool, error) {
	var field []byte
	for len(field) == 0 {
		if !g.lines.Next() {
			return false, g.lines.Err()
		}
		field = bytes.TrimSpace(g.lines.Bytes())
	}
	code, err := strconv.Atoi(string(field))
	if err != nil || code != int(int16(code)) {
		return false, g.lines.Errorf("%s is not a group code", scan.Quote(field))
	}
	g.code, g.place = code, int64(g.lines.Number)
	if !g.lines.Next() {
		return false, g.short()
	}
	// DOS ends a file with Ctrl-Z.
	g.value = bytes.TrimSpace(bytes.TrimSuffix(g.lines.Bytes(), []byte{0x1a}))
	if g.lines.Unended && !g.is("EOF") && !g.is("ENDSEC") {
		return false, g.short()
	}
	if g.code == 0 {
		g.keep(g.value)
	} else {
		g.keep(g.lines.Bytes()) // a text may end in spaces
	}
	return true, nil
}

func (g *groups) readBinary() (err error) {
	g.place, g.code = g.data.Offset, 255
	if g.narrow {
		g.code, err = g.unsigned(1)
		if err != nil {
			return err
		}
	}
	if g.code == 255 {
		g.code, err = g.unsigned(2)
		if err != nil {
			return err
		}
	}
	size := binarySize(g.code)
	if size == 0 {
		return g.readString()
	}
	length := size
	if size == counted {
		length, err = g.unsigned(1)
		if err != nil {
			return err
		}
	}
	g.value, err = g.data.Take(length, "a group")
	if err == nil {
		g.keep(g.binaryText(size))
	}
	return err
}

func (g *groups) unsigned(size int) (int, error) {
	var word [2]byte
	taken, err := g.data.Take(size, "a group")
	copy(word[:], taken)
	return int(binary.LittleEndian.Uint16(word[:])), err
}

func (g *groups) readString() error {
	for g.text = g.text[:0]; len(g.text) < limit.LineBytes; {
		c, err := g.data.Take(1, "a group")
		if err != nil || c[0] == 0 {
			g.value = bytes.TrimSpace(g.text)
			if bytes.ContainsAny(g.text, "\r\n") {
				g.keep([]byte(caretEscapes.Replace(string(g.text))))
			} else {
				g.keep(g.text)
			}
			return err
		}
		g.text = append(g.text, c[0])
	}
	return g.at(g.place, fmt.Errorf("a string is longer than the limit of %d MiB", limit.LineBytes>>20))
}

var caretEscapes = strings.NewReplacer("\r", "^M", "\n", "^J")

// counted is the size of a value whose first byte is its length.
const counted = -1

// binarySize returns the size of a code's value, or 0 for a string that ends in NUL.
func binarySize(code int) int {
	in := func(low, high int) bool { return low <= code && code <= high }
	switch {
	case in(10, 59), in(110, 149), in(160, 169), in(210, 239), in(460, 469), in(1010, 1059):
		return 8
	case in(90, 99), in(420, 429), in(440, 459), code == 1071:
		return 4
	case in(60, 79), in(170, 179), in(270, 289), in(370, 389), in(400, 409), in(1060, 1070):
		return 2
	case in(290, 299):
		return 1
	case in(310, 319), code == 1004:
		return counted
	}
	return 0
}

// isGeometry reports whether a code is one of the numbers that entities are made of.
func isGeometry(code int) bool { return 10 <= code && code <= 79 || 210 <= code && code <= 230 }

// number returns the value of a code for which isGeometry holds.
func (g *groups) number() (float64, error) {
	if g.lines != nil {
		x, err := scan.Float(g.value)
		return x, g.lines.Wrap(err)
	}
	if len(g.value) == 2 {
		return float64(int16(binary.LittleEndian.Uint16(g.value))), nil
	}
	x := math.Float64frombits(binary.LittleEndian.Uint64(g.value))
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return 0, g.data.Errorf("%v is not a finite number", x)
	}
	return x, nil
}

// textValue returns the current value as a text file has it.
func (g *groups) textValue() []byte {
	line := g.kept[g.current:]
	return bytes.TrimSpace(line[bytes.IndexByte(line, '\n'):])
}

// is compares the value with a word, in any case.
func (g *groups) is(word string) bool {
	return len(g.value) == len(word) && bytes.EqualFold(g.value, []byte(word))
}

func (g *groups) short() error {
	if g.lines != nil {
		return g.lines.Short("its EOF mark")
	}
	return scan.AtOffset(g.data.Offset, errors.New("the file ends before its EOF mark"))
}

// at gives an error a place. It returns nil for nil.
func (g *groups) at(place int64, err error) error {
	if g.lines != nil {
		return scan.AtLine(int(place), err)
	}
	return scan.AtOffset(place, err)
}
