// Package tabular reads and writes the rows of tables as people save them.
//
// A Reader decides everything from whole lines that it has asked for, never from
// what happens to have arrived. So a slow pipe gives what a file gives.
package tabular

import (
	"bufio"
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/graze/graze/format/internal/scan"
)

// Options say what a Reader looks for.
type Options struct {
	// IsHeader reports whether a row has names that the caller can use. Below is the next row of data, or nil.
	IsHeader func(names, below []string) bool
	// IsShape, if set, reports whether a cell is a whole geometry. One makes a row data, as two numbers do.
	IsShape func(cell string) bool
	// Decimal is the decimal mark of numbers that do not show theirs, or 0 to work it out.
	Decimal byte
	// Stream is for a writer that may wait for the answer to a row: the Reader
	// then reads beyond a row only where it could not tell what the row means.
	Stream bool
}

// Comments is the kind under which [Reader.Skipped] counts the comments among the data.
const Comments = "comment rows"

// A Row is the cells of one row.
type Row struct {
	// Line is where the row starts, from 1.
	Line  int
	Cells []string

	unended bool  // the file ends in it, with no line end
	err     error // what was met instead of a row
}

// Cell returns a cell, which is empty if the column is negative or the row too short.
func (r *Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// A Reader yields a table's rows of data.
type Reader struct {
	Layout
	// Row is the current one. Its slice of cells is valid until the next.
	Row
	// Coordinates are the columns that [Reader.Number] is for. Set them before the first row.
	Coordinates []int
	// Skipped counts the rows that are not data, by kind.
	Skipped map[string]int
	// Warnings are sentences for the user.
	Warnings []string

	options  Options
	notation notation
	lines    *scan.Lines
	head     []line // read to find the layout, and not yet split
	ahead    []Row  // split, and not yet handed out
	splitter *splitter
	more     func() ([]byte, bool)
	last     line // that was taken

	previous  int    // the number of cells in the row before
	firstCell string // of the last row that was split
	totalled  bool   // a row has started with a word like Total
}

type line struct {
	number  int
	text    []byte
	unended bool
}

// Open finds the layout of the table in UTF-8 that text holds.
func Open(text *bufio.Reader, options Options) (*Reader, error) {
	r := &Reader{options: options, lines: scan.NewLines(text), Skipped: map[string]int{}}
	start, err := r.readHead()
	if err != nil {
		return nil, err
	}
	r.head, r.splitter, r.more = r.head[start:], newSplitter(r.Separator), r.takeLine
	if r.countedRows {
		r.Warn("the header is one name short, so the first column is taken as row numbers")
	}
	return r, nil
}

// Warn adds a warning, unless it is empty or a repeat.
func (r *Reader) Warn(warning string) {
	if warning != "" && !slices.Contains(r.Warnings, warning) {
		r.Warnings = append(r.Warnings, warning)
	}
}

func (r *Reader) takeLine() ([]byte, bool) {
	switch {
	case len(r.head) > 0:
		r.last, r.head = r.head[0], r.head[1:]
	case r.lines.Next():
		r.last = line{r.lines.Number, r.lines.Bytes(), r.lines.Unended}
	default:
		return nil, false
	}
	return r.last.text, true
}

// Next moves to the next row. After false, call [Reader.Err].
func (r *Reader) Next() bool {
	r.previous = len(r.Cells)
	if len(r.ahead) > 0 {
		r.Row, r.ahead = r.ahead[0], r.ahead[1:]
	} else {
		r.Row = r.readRow()
	}
	if r.Cells != nil && r.isTotal() {
		r.Skipped["rows of totals"]++
		return r.Next()
	}
	return r.Cells != nil
}

// Err returns what stopped Next, with its line, or nil at the end of the table.
func (r *Reader) Err() error { return r.err }

// peek returns the row that is n+1 after the current one, or the end.
func (r *Reader) peek(n int) *Row {
	if len(r.ahead) == 0 {
		r.Cells = slices.Clone(r.Cells)
	}
	for len(r.ahead) <= n {
		row := r.readRow()
		row.Cells = slices.Clone(row.Cells)
		r.ahead = append(r.ahead, row)
	}
	return &r.ahead[n]
}

// readRow returns the next row of data, or one with no cells at the end.
func (r *Reader) readRow() Row {
	for {
		text, ok := r.takeLine()
		if !ok {
			return Row{err: r.lines.Err()}
		}
		number := r.last.number
		if rest, marked := uncomment(text); marked && !r.isMarkedName(text, rest) {
			r.Skipped[Comments]++
			continue
		}
		cells, err := r.splitter.split(text, r.more)
		switch {
		case err != nil && r.lines.Err() != nil:
			return Row{err: r.lines.Err()}
		case err != nil:
			return Row{err: scan.AtLine(number, err)}
		case Filled(cells) == 0:
		case r.isHeaderAgain(cells):
			r.Skipped["repeated headers"]++
		default:
			r.firstCell = cells[0]
			return Row{Line: number, Cells: cells, unended: r.last.unended}
		}
	}
}

// isMarkedName tells a full row whose first cell is a name like #12 from a
// comment, and from a row that has been commented out.
func (r *Reader) isMarkedName(text, rest []byte) bool {
	if !isAttached(rest) || slices.Contains(r.Coordinates, 0) {
		return false
	}
	cells, _ := r.splitter.split(text, noMore)
	row := Row{Cells: cells}
	if Filled(cells) > r.Width || len(cells) < r.Width {
		return false
	}
	name := strings.TrimLeft(cells[0], "#%/")
	if IsNumber(name) && (IsNumber(r.firstCell) || strings.ContainsAny(name, ".,")) {
		return false
	}
	if !slices.ContainsFunc(r.Coordinates, func(column int) bool { return IsNumber(row.Cell(column)) || r.isShape(row.Cell(column)) }) {
		return false
	}
	r.Warn(fmt.Sprintf("full rows that start with %c are read as data, not as comments", bytes.TrimSpace(text)[0]))
	return true
}

// isAttached reports whether what follows the mark of a comment does so with no space.
func isAttached(rest []byte) bool { return len(rest) > 0 && rest[0] > ' ' }

func (r *Reader) isShape(cell string) bool {
	return r.options.IsShape != nil && r.options.IsShape(cell)
}

// isHeaderAgain finds the header of a file that was joined on.
func (r *Reader) isHeaderAgain(cells []string) bool {
	if r.Names == nil || len(r.Coordinates) == 0 {
		return false
	}
	row := Row{Cells: cells}
	if cell := row.Cell(r.Coordinates[0]); cell != "" && cell[0] != '\'' && cell[0] < 'A' {
		return false // the usual case: a number
	}
	return slices.Equal(toNames(cells, r.Separator), r.header)
}

var total = regexp.MustCompile(`(?i)^(grand |sub)?(totals?|sum|mean|average):?$`)

// isTotal reports whether the row is a spreadsheet's closing sum: the last of
// several, and the only one to start with such a word.
func (r *Reader) isTotal() bool {
	if first := r.Cells[0]; r.totalled || len(first) < 3 || first[0] < 'A' || !total.MatchString(first) {
		return false
	}
	r.totalled = true
	return r.previous > 0 && r.peek(0).Cells == nil && r.peek(0).err == nil
}

// CheckWidth returns an error if the current row does not fit the table. A
// spreadsheet may leave out a row's last empty cells, or add some.
func (r *Reader) CheckWidth() error {
	switch n := len(r.Cells); {
	case n > r.Width && Filled(r.Cells) > r.Width, r.Separator == ' ' && n != r.Width:
		return fmt.Errorf("the row has %d cells, and the table has %d columns", n, r.Width)
	case r.unended && n < min(r.previous, r.Width):
		return fmt.Errorf("the file ends inside a row, after %d of %d cells", n, r.Width)
	}
	return nil
}
