package format

import (
	"io"
	"iter"

	"github.com/graze/graze/format/internal/queries"
	"github.com/graze/graze/format/internal/tabular"
)

// TableOptions say what [OpenTable] looks for.
type TableOptions struct {
	// Layouts are the sets of column names that may hold a row's numbers, such
	// as {"x", "y", "z"}. The first that the header has is used. A table with
	// no header must have just the columns of the first, in that order.
	Layouts [][]string
}

// A Table is a table of numbers that is read row by row. It is not safe for concurrent use.
type Table struct{ table *queries.Table }

// A Row is one row of a [Table].
type Row struct {
	// Line is where the row starts in the file, from 1.
	Line int
	// Numbers are finite, and in the order of the layout.
	Numbers []float64
	// Others are the cells of the columns that [Table.Others] names.
	Others []string
}

// OpenTable reads r as far as the first row.
func OpenTable(r io.Reader, options TableOptions) (*Table, error) {
	var forms []queries.Form
	for _, layout := range options.Layouts {
		forms = append(forms, layout)
	}
	table, err := queries.Open(r, forms)
	if err != nil {
		return nil, err
	}
	return &Table{table}, nil
}

// Others names the columns that are not in the layout.
func (t *Table) Others() []string { return t.table.Others }

// Warnings are sentences for the user.
func (t *Table) Warnings() []string { return t.table.Warnings }

// Rows yields each row as it arrives, and ends after an error. A row's slices are valid until the next.
func (t *Table) Rows() iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		var rowErr error
		err := t.table.Blocks(func(b *queries.Block) bool {
			rowErr = b.Rows(func(row queries.Row) error {
				if !yield(Row{row.Line, row.Numbers, row.Others}, nil) {
					yield = func(Row, error) bool { return false }
					return io.EOF
				}
				return nil
			})
			return rowErr == nil
		})
		if rowErr != nil {
			err = rowErr
		}
		if err != nil {
			yield(Row{}, err)
		}
	}
}

// CSVCell returns text as one cell of a CSV file: quoted if it must be, and after
// an apostrophe if a spreadsheet would run it as a formula. A number stays one.
func CSVCell(text string) string {
	if !tabular.IsNumber([]byte(text)) {
		text = tabular.Defuse(text)
	}
	return tabular.Quote(text)
}
