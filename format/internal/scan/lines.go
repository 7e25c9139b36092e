// Package scan splits text into lines, fields and numbers, reads binary records,
// and gives errors their place.
package scan

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/graze/graze/format/internal/limit"
)

// Lines reads text line by line. A line ends in LF, CRLF or CR. It consumes no
// more than it returns, so binary data may follow a text header.
type Lines struct {
	// Number is that of the current line, from 1.
	Number int
	// Offset counts the bytes consumed.
	Offset int64
	// Unended is true if the current line met the end of the file with no line end.
	Unended bool

	r    *bufio.Reader
	line []byte
	long []byte // holds a line that spans two fills of r
	err  error
}

// NewLines returns a Lines that is before the first line of r.
func NewLines(r *bufio.Reader) *Lines { return &Lines{r: r} }

// Next moves to the next line. After false, call [Lines.Err].
func (l *Lines) Next() bool {
	l.long = l.long[:0]
	for l.err == nil {
		if l.r.Buffered() == 0 {
			_, l.err = l.r.Peek(1)
			if l.err != nil {
				break
			}
		}
		window, _ := l.r.Peek(l.r.Buffered())
		end, next := lineEnd(window)
		l.skip(next)
		if end < len(window)-1 || end == len(window)-1 && window[end] == '\n' {
			l.line = window[:end]
			if len(l.long) > 0 {
				l.long = append(l.long, l.line...)
				l.line = l.long
			}
			l.Number++
			return true
		}
		l.long = append(l.long, window[:end]...)
		if end < len(window) { // a CR ends the window, and its LF may start the next
			var after []byte
			after, l.err = l.r.Peek(1)
			if l.err == nil && after[0] == '\n' {
				l.skip(1)
			}
			l.line = l.long
			l.Number++
			return true
		}
		if len(l.long) > limit.LineBytes {
			l.err = limit.ErrLine
		}
	}
	if len(l.long) == 0 || l.Err() != nil {
		return false
	}
	l.line, l.Unended = l.long, true
	l.Number++
	return true
}

func (l *Lines) skip(n int) {
	_, _ = l.r.Discard(n) // they are buffered
	l.Offset += int64(n)
}

// lineEnd returns where the first line of text ends and the second starts.
func lineEnd(text []byte) (end, next int) {
	// Search in short steps, or text with only one kind of line end would be
	// searched to its end for the other kind at every line.
	for from := 0; from < len(text); from += 256 {
		step := text[from:min(from+256, len(text))]
		lf := bytes.IndexByte(step, '\n')
		if lf >= 0 {
			step = step[:lf]
		}
		if cr := bytes.IndexByte(step, '\r'); cr >= 0 {
			end = from + cr
			if end+1 < len(text) && text[end+1] == '\n' {
				return end, end + 2
			}
			return end, end + 1
		}
		if lf >= 0 {
			return from + lf, from + lf + 1
		}
	}
	return len(text), len(text)
}

// Bytes returns the current line without its end. It is valid until the next read.
func (l *Lines) Bytes() []byte { return l.line }

// Err returns what stopped Next, with its line, or nil at the end of the file.
func (l *Lines) Err() error {
	if l.err == nil || errors.Is(l.err, io.EOF) {
		return nil
	}
	return AtLine(l.Number+1, l.err)
}

// Wrap gives an error the current line. It returns nil for nil.
func (l *Lines) Wrap(err error) error { return AtLine(l.Number, err) }

// Errorf returns an error at the current line.
func (l *Lines) Errorf(format string, args ...any) error {
	return l.Wrap(fmt.Errorf(format, args...))
}

// Short returns the error for Next having failed while more was needed.
func (l *Lines) Short(needed string) error {
	if err := l.Err(); err != nil {
		return err
	}
	return AtLine(max(l.Number, 1), fmt.Errorf("the file ends before %s", needed))
}

// CutWarning returns a warning if the file may have been cut inside its last
// line, else "". Programs end that line; people, whose files are short, may not.
func (l *Lines) CutWarning() string {
	if !l.Unended || l.Number < 100 {
		return ""
	}
	return fmt.Sprintf("line %d, the last, has no line end: the file may be cut short", l.Number)
}

// AtLine gives an error a line. It returns nil for nil.
func AtLine(line int, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("line %d: %w", line, err)
}

// Head yields the lines of the start of a file, trimmed, without the empty ones.
// The last may be cut short.
func Head(head []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for rest := head; len(rest) > 0; {
			end, next := lineEnd(rest)
			if line := bytes.TrimSpace(rest[:end]); len(line) > 0 && !yield(line) {
				return
			}
			rest = rest[next:]
		}
	}
}
