package queries

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/internal/tabular"
)

// A layout says where a row's numbers are.
type layout struct {
	separator tabular.Separator
	notation  tabular.Notation
	names     []string // nil if there is no header
	numbers   []int    // the columns of the query, in its order
	others    []int
}

func (l *layout) width() int { return len(l.numbers) + len(l.others) }

// mostTitles bounds the lines, comments aside, that may come before the first query.
const mostTitles = 50

var (
	// numberLike matches what is meant as a number, even if no query can use it.
	numberLike = regexp.MustCompile(`(?i)^[-+−]?([.,]?\d[-+\d.,e]*|nan|inf|infinity)$`)
	// unitLike matches a cell of a row of units, or of the rule under a header.
	unitLike = regexp.MustCompile(`(?i)^(|-+|=+|\(.*\)|\[.*\]|[µumck]?m|in|ft|px|pixels?)$`)
)

// A line is one of the table's first, kept until its meaning is known.
type line struct {
	number int
	text   []byte
}

// survey reads up to the first query, which it leaves as the current line, and
// sets the layout. It reports whether there is a query.
func (t *Table) survey(forms []Form) (bool, error) {
	var titles []line
	for len(titles) <= mostTitles && t.lines.Next() {
		text, comment := tabular.Uncomment(t.lines.Bytes())
		switch {
		case isBlank(text):
		case t.useHeader(forms, text, comment):
			t.warnOfTitles(titles)
			return t.findFirstRow()
		case comment:
		case t.useNumbers(forms[0], text):
			return true, t.explainTitles(forms, titles)
		default:
			titles = append(titles, line{t.lines.Number, bytes.Clone(text)})
			if row := widestSplit(text); len(row) > 1 && countNumberLike(row) == len(row) {
				return false, misfit(forms, titles)
			}
		}
	}
	if err := t.lines.Err(); err != nil || len(titles) == 0 {
		return false, err
	}
	return false, misfit(forms, titles)
}

// useHeader takes a row as the header if it has the names of a form.
func (t *Table) useHeader(forms []Form, text []byte, comment bool) bool {
	for _, s := range tabular.Separators {
		names := s.Names(text, comment)
		for len(names) > 0 && names[len(names)-1] == "" {
			names = names[:len(names)-1]
		}
		if columns := findForm(forms, names); columns != nil && (!comment || len(names) == len(columns) || t.fitsNext(len(names))) {
			t.layout = layout{separator: s, names: names, numbers: columns}
			for i := range names {
				if !slices.Contains(columns, i) {
					t.others = append(t.others, i)
				}
			}
			return true
		}
	}
	return false
}

// fitsNext reports whether the line after the current one is a row of some
// width. It tells a header in a comment from a remark that mentions x and y.
func (t *Table) fitsNext(width int) bool {
	_, _ = t.reader.Peek(1) // an error comes back at the next read
	ahead, _ := t.reader.Peek(t.reader.Buffered())
	for next := range scan.Head(ahead) {
		return slices.ContainsFunc(tabular.Separators, func(s tabular.Separator) bool {
			row, _ := s.Split(nil, next)
			return len(row) == width && countNumberLike(row) > 1
		})
	}
	return false
}

// useNumbers takes a row as the first query if it is just the form's numbers.
func (t *Table) useNumbers(form Form, text []byte) bool {
	for _, s := range tabular.Separators {
		row, _ := s.Split(nil, text)
		row = row[:tabular.Filled(row)]
		if len(row) == len(form) && countNumberLike(row) == len(row) {
			t.layout = layout{separator: s}
			for i := range form {
				t.numbers = append(t.numbers, i)
			}
			return true
		}
	}
	return false
}

// findFirstRow moves from the header to the first query, past a row of units.
func (t *Table) findFirstRow() (bool, error) {
	for _, column := range t.numbers {
		if name := t.names[column]; tabular.FindName(slices.Delete(slices.Clone(t.names), column, column+1), name) >= 0 {
			return false, t.lines.Errorf("two columns are named %s", scan.Quote(name))
		}
	}
	for t.lines.Next() {
		text := t.lines.Bytes()
		row, _ := t.separator.Split(nil, text)
		if t.isComment(text) || !slices.ContainsFunc(row, func(cell []byte) bool { return !unitLike.Match(cell) }) {
			continue
		}
		// A header that was typed by hand may not have the separator of the rows.
		for _, s := range tabular.Separators {
			if other, _ := s.Split(nil, text); len(row) == 1 && len(other) == t.width() {
				t.separator = s
				break
			}
		}
		return true, nil
	}
	return false, t.lines.Err()
}

// explainTitles accounts for the lines above a first query that no header names.
func (t *Table) explainTitles(forms []Form, titles []line) error {
	if len(titles) == 0 {
		return nil
	}
	last := titles[len(titles)-1]
	names := t.separator.Names(last.text, false)
	isKnown := func(form Form) bool { return slices.Max(form.find(names)) >= 0 }
	if slices.ContainsFunc(forms, isKnown) || slices.ContainsFunc(titles, func(l line) bool { return t.isDamagedRow(l.text) }) {
		return misfit(forms, titles)
	}
	if len(names) == t.width() {
		t.Warnings = append(t.Warnings, fmt.Sprintf("line %d: the columns %s are taken as %v, in that order", last.number, scan.Quote(last.text), forms[0]))
		titles = titles[:len(titles)-1]
	}
	t.warnOfTitles(titles)
	return nil
}

// isDamagedRow reports whether a line that is not a query has a number in a cell of its own.
func (t *Table) isDamagedRow(text []byte) bool {
	row, _ := t.separator.Split(nil, text)
	numbers := countNumberLike(row)
	return numbers > 0 && (t.separator != ' ' || 2*numbers >= len(row))
}

func (t *Table) warnOfTitles(titles []line) {
	if len(titles) > 0 {
		t.Warnings = append(t.Warnings, fmt.Sprintf("title rows skipped: %d, from line %d", len(titles), titles[0].number))
	}
}

// misfit returns the error for first lines that hold neither a header nor a query.
func misfit(forms []Form, titles []line) error {
	form := forms[0]
	first := max(slices.IndexFunc(titles, func(l line) bool { return countNumberLike(widestSplit(l.text)) > 0 }), 0)
	header := titles[max(first-1, 0)]
	if countNumberLike(widestSplit(header.text)) > 0 {
		return scan.AtLine(header.number, fmt.Errorf("%s is not the %d numbers %v; a table with other columns needs a header", scan.Quote(header.text), len(form), form))
	}
	var names []string
	for _, cell := range widestSplit(header.text) {
		names = append(names, scan.Text(cell))
	}
	missing := form[max(slices.Index(form.find(names), -1), 0)]
	return scan.AtLine(header.number, fmt.Errorf("the header %s has no column %q; it needs %v", scan.Quote(header.text), missing, form))
}

// widestSplit returns the cells under the separator that gives the most.
func widestSplit(text []byte) (widest [][]byte) {
	for _, s := range tabular.Separators {
		if row, _ := s.Split(nil, text); tabular.Filled(row) > len(widest) {
			widest = row[:tabular.Filled(row)]
		}
	}
	return widest
}

func countNumberLike(row [][]byte) (n int) {
	for _, cell := range row {
		if numberLike.Match(cell) || tabular.IsNumber(cell) {
			n++
		}
	}
	return n
}

// isBlank reports whether a line is empty, or a spreadsheet's row of empty cells.
func isBlank(text []byte) bool { return len(bytes.TrimLeft(text, " \t,;|\"\x1a")) == 0 }

// isComment tells a comment from a row whose first cell is a name like #12.
func (l *layout) isComment(text []byte) bool {
	if _, marked := tabular.Uncomment(text); !marked || slices.Contains(l.numbers, 0) {
		return marked
	}
	row, _ := l.separator.Split(nil, text)
	return len(row) != l.width() || !tabular.IsNumber(row[l.numbers[0]])
}

// name returns a column's name, or else its number from 1.
func (l *layout) name(column int) string {
	if column < len(l.names) {
		return cmp.Or(l.names[column], strconv.Itoa(column+1))
	}
	return strconv.Itoa(column + 1)
}
