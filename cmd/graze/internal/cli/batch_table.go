package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/format"
	"github.com/graze/graze/format/model"
)

// pointColumns returns the names x, y and z after each prefix.
func pointColumns(prefixes ...string) (names []string) {
	for _, prefix := range prefixes {
		names = append(names, prefix+"x", prefix+"y", prefix+"z")
	}
	return names
}

// addTextFlags adds the flags that hold for the files and for a table of queries alike.
func addTextFlags(cmd *cobra.Command, options *format.ReadOptions) {
	choiceFlag(cmd, &options.Decimal, "decimal", "a table's decimal mark, where numbers like 1,234 leave it open", "point", "comma")
	cmd.Flags().StringVar(&options.Encoding, "encoding", "", "the `NAME` of the text's encoding if it is not UTF-8, such as windows-1251")
}

// openTable reads the table of queries as far as its first row.
func (a *queryFlags) openTable(ctx context.Context, cmd *cobra.Command) (*format.Table, *feeder, error) {
	options := format.ReadOptions{Decimal: cmd.Flag("decimal").Value.String(), Encoding: cmd.Flag("encoding").Value.String()}
	options.Raw, _ = cmd.Flags().GetBool("raw") // distance has no such flag
	if len(a.columns) > 0 {
		options.Columns = [][]string{a.columns}
	}
	filesUnit := document.UnitOf(a.files)
	for _, file := range a.files {
		options.Frame = cmp.Or(options.Frame, file.Model.Frame)
	}
	if options.Frame != nil {
		filesUnit = model.Metre
	}
	source := &feeder{r: a.table, scale: 1}
	table, err := interruptible(ctx, func() (*format.Table, error) { return format.OpenTable(source, a.forms, options) })
	if err != nil {
		return nil, nil, a.tableError(err)
	}
	if table.Unit() != 0 && filesUnit != 0 {
		source.scale = float64(table.Unit() / filesUnit)
	}
	return table, source, nil
}

// aboutTable makes a message of package format one about the table of queries, which has its own flag for columns.
func (a *queryFlags) aboutTable(message string) string {
	return a.path + ": " + nameFlags(strings.ReplaceAll(message, "ReadOptions.Columns", "ReadOptions.QueryColumns"))
}

func (a *queryFlags) tableError(err error) error {
	if _, ok := errors.AsType[*format.OptionError](err); ok {
		return errors.New(a.aboutTable(err.Error()))
	}
	return fmt.Errorf("%s: %w", a.path, err)
}

// A feeder is the source of a table, and gathers its rows into jobs. It hands on
// what it has before each read, since that may block: so a program can send a
// row and wait for the answer.
type feeder struct {
	r       io.Reader
	scale   float64 // from the table's unit to that of the files
	submit  func(*job) bool
	next    job
	numbers []float64 // hold the slices of the rows of next
	others  []string
}

func (f *feeder) Read(p []byte) (int, error) {
	if !f.flush() {
		return 0, context.Canceled
	}
	n, err := f.r.Read(p)
	f.next.offset += int64(n)
	return n, err
}

// flush submits the rows gathered so far, and reports whether to go on.
func (f *feeder) flush() bool {
	if len(f.next.rows) == 0 {
		return true
	}
	full := f.next
	full.chunks = make(chan []byte, 1)
	f.next.first += len(full.rows)
	f.next.rows = make([]format.Row, 0, len(full.rows))
	f.numbers, f.others = make([]float64, 0, len(f.numbers)), make([]string, 0, len(f.others))
	return f.submit(&full)
}

// feed submits all the rows of a table that reads from f.
func (f *feeder) feed(table *format.Table) error {
	defer f.flush()
	for row, err := range table.Rows() {
		if err != nil {
			return err
		}
		for _, x := range row.Numbers {
			if err := checkNumber(x * f.scale); err != nil {
				return fmt.Errorf("line %d: %g %w", row.Line, x, err)
			}
			f.numbers = append(f.numbers, x*f.scale)
		}
		f.others = append(f.others, row.Others...)
		row.Numbers, row.Others = f.numbers[len(f.numbers)-len(row.Numbers):], f.others[len(f.others)-len(row.Others):]
		f.next.rows = append(f.next.rows, row)
		if len(f.next.rows) == jobRows && !f.flush() {
			break
		}
	}
	return nil
}
