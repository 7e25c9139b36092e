package table

import (
	"bufio"
	"bytes"
	"errors"
	"slices"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/internal/tabular"
)

// A layout is what the start of a table shows of its shape.
type layout struct {
	separator  tabular.Separator
	names      []string   // nil if there is no header
	width      int        // in columns
	headerLine int        // or the first line of data, if there is no header
	firstLine  int        // the lines before it are not data
	titles     int        // rows before it that are not the header, a comment or empty
	sample     [][][]byte // the first rows of data, in cells
	commented  bool       // the header is in a comment
	inDegrees  bool
}

// A row is a line of the table's start that is not blank.
type row struct {
	line    int
	text    []byte // without the marks of a comment
	comment bool
	cells   [][]byte
	numbers int // how many of its cells are
}

const (
	sampleRows = 200
	maxColumns = 4096
)

func (r *row) isData() bool { return !r.comment && r.numbers >= 2 }

func (r *row) split(s tabular.Separator) {
	r.cells, _ = s.Split(nil, r.text)
	r.numbers = countNumbers(r.cells)
}

func countNumbers(cells [][]byte) (n int) {
	for _, cell := range cells {
		if tabular.IsNumber(cell) {
			n++
		}
	}
	return n
}

// survey works out the layout from the start of the content. A header must hold
// the wanted names or, if there are none, names for x and y.
func survey(head []byte, wanted []string) (*layout, error) {
	rows := sampleOf(head)
	l := &layout{separator: chooseSeparator(rows)}
	for i := range rows {
		rows[i].split(l.separator)
	}
	rows = slices.DeleteFunc(rows, func(r row) bool { return tabular.Filled(r.cells) == 0 })
	header, first := l.findHeader(rows, wanted)
	if header < 0 {
		first = firstData(rows)
		if first < 0 {
			return nil, scan.AtLine(1, errors.New("the start of the table has no row with two numbers"))
		}
		l.width = tabular.Filled(rows[first].cells)
		// Names that say nothing are still a header: the user has to choose among them.
		if above := first - 1; above >= 0 && !rows[above].comment && tabular.Filled(rows[above].cells) == l.width {
			header, l.names = above, l.separator.Names(rows[above].text, false)
		}
	}
	l.firstLine, l.headerLine = rows[first].line, rows[first].line
	for i, r := range rows {
		switch {
		case i == header:
			l.headerLine, l.commented = r.line, r.comment
		case r.comment:
		case i < first:
			l.titles++
		default:
			l.sample = append(l.sample, r.cells)
			if header < 0 && l.separator != ' ' {
				l.width = max(l.width, tabular.Filled(r.cells))
			}
		}
	}
	return l, nil
}

func sampleOf(head []byte) (rows []row) {
	lines := scan.NewLines(bufio.NewReader(bytes.NewReader(head)))
	for plain := 0; plain < sampleRows && lines.Next(); {
		if lines.Unended && len(head) == codec.HeadBytes {
			break // it is cut short
		}
		if text, comment := tabular.Uncomment(lines.Bytes()); len(bytes.TrimSpace(text)) > 0 {
			rows = append(rows, row{line: lines.Number, text: bytes.Clone(text), comment: comment})
			if !comment && bytes.ContainsAny(text, "0123456789") {
				plain++
			}
		}
	}
	return rows
}

// chooseSeparator prefers the one that gives the most rows with numbers. Commas
// and spaces also occur inside cells, so they must give clearly more than the
// others; between them, the share of cells that are numbers decides.
func chooseSeparator(rows []row) tabular.Separator {
	best, most := tabular.Separators[0], 0.0
	for _, s := range tabular.Separators {
		score := 0.0
		for _, r := range rows {
			r.split(s)
			if !r.isData() {
				continue
			}
			if s == ',' || s == ' ' {
				score += 0.5 + 0.25*float64(r.numbers)/float64(len(r.cells))
			} else {
				score++
			}
		}
		if score > most {
			best, most = s, score
		}
	}
	return best
}

// findHeader returns the last row with the right names before the data, and the
// row at which the data starts; or -1.
func (l *layout) findHeader(rows []row, wanted []string) (header, first int) {
	header = -1
	data := 0 // the next row of it
	for i, r := range rows {
		for data < len(rows) && (data <= i || !rows[data].isData()) {
			data++
		}
		if data == len(rows) || header >= 0 && r.isData() {
			break
		}
		if names := l.namesAbove(r, rows[data], wanted); names != nil {
			header, l.names, l.width = i, names, len(names)
		}
	}
	if header < 0 {
		return -1, -1
	}
	// Only a row of units may come between: anything else there is bad data, and must get its error.
	if next := rows[header+1]; !next.comment && isUnits(next.cells) {
		return header, header + 2
	}
	return header, header + 1
}

// namesAbove returns a row's names if it is a header for the data, else nil.
func (l *layout) namesAbove(r, data row, wanted []string) []string {
	choices := []tabular.Separator{l.separator}
	if r.comment || l.separator == '\t' { // written by hand, not always with the data's separator
		choices = append(choices, tabular.Separators...)
	}
	for _, s := range choices {
		names := s.Names(r.text, r.comment)
		if len(names) > maxColumns || r.numbers == len(r.cells) {
			continue
		}
		// A comment may just mention x and y, and spaces may part one name in two.
		if (r.comment || s != l.separator) && (len(names) < tabular.Filled(data.cells) || len(names) > len(data.cells)) {
			continue
		}
		if hasNames(names, wanted) {
			return names
		}
	}
	return nil
}

func hasNames(names, wanted []string) bool {
	if len(wanted) > 0 && !slices.ContainsFunc(wanted, func(name string) bool { return tabular.FindName(names, name) == absent }) {
		return true
	}
	tracks, _ := findTracks(names)
	return len(tracks) > 0
}

// isUnits reports whether a row has only units, or the dashes that underline a header.
func isUnits(cells [][]byte) bool {
	return !slices.ContainsFunc(cells, func(cell []byte) bool {
		lower := bytes.ToLower(bytes.TrimLeft(cell, "+-"))
		return tabular.IsNumber(cell) || bytes.HasPrefix(lower, []byte("na")) || bytes.HasPrefix(lower, []byte("inf"))
	})
}

// firstData returns the first row of a table with no header, or -1. A title may
// hold two numbers as well, but among words, and not in the shape of the data.
func firstData(rows []row) int {
	widths := map[int]int{}
	usual := 0
	for _, r := range rows {
		if width := tabular.Filled(r.cells); r.isData() {
			widths[width]++
			if widths[width] >= widths[usual] {
				usual = width
			}
		}
	}
	return slices.IndexFunc(rows, func(r row) bool {
		return r.isData() && (tabular.Filled(r.cells) == usual || r.numbers == tabular.Filled(r.cells))
	})
}

// numericColumns returns the columns that have a number in any row of the sample.
func (l *layout) numericColumns() (columns []int) {
	for i := range l.width {
		if slices.ContainsFunc(l.sample, func(cells [][]byte) bool { return i < len(cells) && tabular.IsNumber(cells[i]) }) {
			columns = append(columns, i)
		}
	}
	return columns
}
