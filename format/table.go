package format

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/internal/table"
	"github.com/graze/graze/format/internal/tabular"
	"github.com/graze/graze/format/model"
)

// A Table is a table of points, rays or the like that is read row by row, in
// bounded memory. It is not safe for concurrent use.
type Table struct{ rows *table.Numbers }

// A Row is one row of a [Table]. It is a plain value.
type Row struct {
	// Line is where the row starts in the file, from 1.
	Line int
	// Numbers are finite, and in the order of the layout.
	Numbers []float64
	// Others are the cells of the columns that [Table.Others] names.
	Others []string
}

// OpenTable reads r as far as the first row, by the rules that [Read] has for tables.
//
// A layout names the columns that hold a row's numbers, such as {"x", "y", "z"};
// each three are a point or a vector. The first layout that the header has is used.
// A table with none of their names must have just the columns of the first, in order.
//
// Of the options, Encoding, Decimal and Raw apply. Columns picks the columns of a
// layout. If Frame is set, a longitude and a latitude are converted to it.
func OpenTable(r io.Reader, layouts [][]string, options ReadOptions) (*Table, error) {
	if len(layouts) == 0 || slices.ContainsFunc(layouts, func(names []string) bool { return len(names) == 0 }) {
		return nil, errors.New("a table needs a layout, and each layout a column")
	}
	e, err := findEncoding(options.Encoding)
	if err != nil {
		return nil, err
	}
	text := bufio.NewReaderSize(&narrowText{r: scan.UTF8(r, e)}, codec.HeadBytes)
	rows, err := table.OpenNumbers(text, layouts, codec.Options(options))
	if err != nil {
		return nil, err
	}
	return &Table{rows}, nil
}

// Others names the columns that are not in the layout. One without a name has its number, from 1.
func (t *Table) Others() (names []string) {
	for _, column := range t.rows.Others {
		names = append(names, t.rows.Name(column))
	}
	return names
}

// Unit returns the unit of the numbers, or 0 if the header gives none.
func (t *Table) Unit() model.Unit { return t.rows.Unit }

// Warnings returns the sentences for the user so far. Reading rows may add to their end.
func (t *Table) Warnings() []string { return slices.Clone(t.rows.Warnings) }

// Rows yields each row as soon as it has arrived, so a program can write one and
// wait for an answer. Only a number whose decimal mark is in doubt, and a row that
// may be a closing total, wait for further rows. The sequence ends after an error,
// which gives the line. A row's slices are valid until the next.
func (t *Table) Rows() iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		rows, row := t.rows, Row{Others: make([]string, len(t.rows.Others))}
		for rows.Next() {
			numbers, err := rows.Append(row.Numbers[:0])
			if err != nil {
				yield(Row{}, scan.AtLine(rows.Line, err))
				return
			}
			row.Line, row.Numbers = rows.Line, numbers
			for i, column := range rows.Others {
				row.Others[i] = scan.Text(rows.Cell(column))
			}
			if !yield(row, nil) {
				return
			}
		}
		for _, kind := range slices.Sorted(maps.Keys(rows.Skipped)) {
			if kind != tabular.Comments {
				rows.Warn(fmt.Sprintf("%s skipped: %d", kind, rows.Skipped[kind]))
			}
		}
		if err := rows.Err(); err != nil {
			yield(Row{}, err)
		}
	}
}

// CSVCell returns text as one cell of a CSV file: quoted if it must be, and after
// an apostrophe if a spreadsheet would run it as a formula. A number stays one.
func CSVCell(text string) string {
	if defused := tabular.Defuse(text); defused != text && !tabular.IsNumber(text) {
		text = defused
	}
	return tabular.Quote(text, ',')
}
