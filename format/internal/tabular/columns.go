package tabular

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/graze/graze/format/internal/scan"
)

// NumericColumns returns the columns that have a number in any row of the sample.
func (l *Layout) NumericColumns() (columns []int) {
	for i := range l.Width {
		if slices.ContainsFunc(l.Sample, func(row Row) bool { return IsNumber(row.Cell(i)) }) {
			columns = append(columns, i)
		}
	}
	return columns
}

// Column returns the position of a column given by name, or by number from 1; or -1.
func (l *Layout) Column(wanted string) int {
	if i := FindName(l.Names, wanted); i >= 0 {
		return i
	}
	if n, err := strconv.Atoi(strings.TrimSpace(wanted)); err == nil && n >= 1 && n <= l.Width {
		return n - 1
	}
	return -1
}

// Name returns a column's name, or else its number from 1.
func (l *Layout) Name(column int) string {
	if column < len(l.Names) && l.Names[column] != "" {
		return l.Names[column]
	}
	return strconv.Itoa(column + 1)
}

// Label names a column for a message.
func (l *Layout) Label(column int) string {
	if column < len(l.Names) && l.Names[column] != "" {
		return scan.Quote(l.Names[column])
	}
	return strconv.Itoa(column + 1)
}

// Labels names all the columns for a message.
func (l *Layout) Labels() string {
	const most = 30
	var labels []string
	for i := range min(l.Width, most) {
		labels = append(labels, l.Label(i))
	}
	if l.Width > most {
		labels = append(labels, fmt.Sprintf("and %d more", l.Width-most))
	}
	return strings.Join(labels, ", ")
}
