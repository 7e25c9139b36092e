package wkt

import (
	"bytes"
	"fmt"
	"strconv"

	"github.com/graze/graze/format/internal/scan"
)

// tokens splits text into words, numbers and punctuation. Quotes count as
// spaces, so that a geometry copied from SQL or a spreadsheet can be read.
type tokens struct {
	lines *scan.Lines // nil for the cell of a table
	token []byte      // nil at the end
	rest  []byte      // of the line
}

// isSpace includes the bytes of the no-break space.
func isSpace(c byte) bool { return c <= ' ' || c == '"' || c == '\'' || c == 0xc2 || c == 0xa0 }

func isPunctuation(c byte) bool { return c == ',' || c == '(' || c == ')' || c == ';' || c == '=' }

func (t *tokens) next() {
	for len(t.rest) == 0 || isSpace(t.rest[0]) {
		switch {
		case len(t.rest) > 0:
			t.rest = t.rest[1:]
		case t.lines == nil || !t.lines.Next():
			t.token = nil
			return
		case !isComment(bytes.TrimSpace(t.lines.Bytes())):
			t.rest = t.lines.Bytes()
		}
	}
	end := 1
	for !isPunctuation(t.rest[0]) && end < len(t.rest) && !isSpace(t.rest[end]) && !isPunctuation(t.rest[end]) {
		end++
	}
	t.token, t.rest = t.rest[:end], t.rest[end:]
}

// is compares the token with a word, in any case.
func (t *tokens) is(word string) bool {
	return len(t.token) == len(word) && bytes.EqualFold(t.token, []byte(word))
}

// accept passes over the token if it is the given word.
func (t *tokens) accept(word string) bool {
	found := t.is(word)
	if found {
		t.next()
	}
	return found
}

func (t *tokens) expect(word string) error {
	if !t.accept(word) {
		return t.unexpected(strconv.Quote(word))
	}
	return nil
}

func (t *tokens) unexpected(wanted string) error {
	switch {
	case t.token != nil:
		return t.wrap(fmt.Errorf("found %s where %s should be", scan.Quote(t.token), wanted))
	case t.lines == nil:
		return fmt.Errorf("the cell ends before the geometry does: %s should follow", wanted)
	}
	return t.lines.Short("the geometry does: " + wanted + " should follow")
}

// line returns the number of the current line, or 0 in a cell.
func (t *tokens) line() int {
	if t.lines == nil {
		return 0
	}
	return t.lines.Number
}

// wrap gives an error the current line. It returns nil for nil.
func (t *tokens) wrap(err error) error { return t.wrapAt(t.line(), err) }

func (t *tokens) wrapAt(line int, err error) error {
	if t.lines == nil {
		return err
	}
	return scan.AtLine(line, err)
}
