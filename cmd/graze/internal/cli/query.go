package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/graze/graze/cmd/graze/internal/document"
)

// A query finds results for a row of numbers, such as a point or a ray. Its
// functions are called from several goroutines.
type query[R any] struct {
	// find appends the results for the numbers.
	find func(dst []R, numbers []float64) ([]R, error)
	// describe adds a result's fields. For a miss, the record is blank.
	describe func(*record, R)
	// list says that there may be any number of results, so that a miss has no row.
	list bool
	// closest, if not nil, says in a table what a miss came closest to.
	closest func(numbers []float64) string
}

// found appends a result if there is one.
func found[R any](dst []R, result R, ok bool) []R {
	if ok {
		return append(dst, result)
	}
	return dst
}

// queryFlags are the flags of a command that takes one query or a table of them.
type queryFlags struct {
	forms   [][]string
	path    string
	columns []string
	format  *string
	// files are those whose frame and unit the queries are in, unless they are pixels.
	files []document.File
	// table is set by begin, if there is a path.
	table io.Reader
}

// addQueryFlags gives a command --queries, whose rows have one of the forms, and --format.
func addQueryFlags(cmd *cobra.Command, forms ...[]string) *queryFlags {
	a := &queryFlags{forms: forms}
	cmd.Flags().StringVar(&a.path, "queries", "", fmt.Sprintf("a table `FILE` with a query in each row: %s", strings.Join(forms[0], ",")))
	cmd.Flags().StringSliceVar(&a.columns, "query-columns", nil, "the `COLUMNS` of that table to use, by name or number from 1")
	a.format = addFormat(cmd)
	return a
}

// begin checks, before any long load, that there is either a table or one
// query, which the flags named in usage give. Call end when done.
func (a *queryFlags) begin(cmd *cobra.Command, paths []string, hasOne bool, usage string) (end func(), err error) {
	switch {
	case hasOne == (a.path != ""):
		return nil, fmt.Errorf("give either %s or --queries FILE (see %s --help)", usage, cmd.CommandPath())
	case a.path == "-" && slices.Contains(paths, "-"):
		return nil, errStdinTwice
	case a.path == "-":
		a.path, a.table = stdinName, cmd.InOrStdin()
	case a.path != "":
		// Opening a named pipe waits for its writer.
		file, err := interruptible(cmd.Context(), func() (*os.File, error) { return os.Open(a.path) })
		if err != nil {
			return nil, fmt.Errorf("--queries: %w", err)
		}
		a.table = file
		return func() { file.Close() }, nil
	}
	return func() {}, nil
}

// answer prints the results for the table, or else for the numbers.
func (q query[R]) answer(cmd *cobra.Command, a *queryFlags, numbers []float64) error {
	if *a.format != formatTable || q.list && a.table != nil {
		q.closest = nil
	}
	if a.table != nil {
		return q.answerTable(cmd, a)
	}
	results, err := q.find(nil, numbers)
	if err != nil {
		return err
	}
	// For a reader, an empty list is better shown as a miss than as nothing.
	if q.list && (len(results) > 0 || *a.format != formatTable) {
		return printList(cmd, *a.format, q.describe, each(results))
	}
	var r record
	q.describeAt(&r, results, 0, numbers)
	return printOne(cmd, *a.format, &r)
}

// describeAt adds the fields of a result, or of a miss if there is none. The header has no numbers.
func (q query[R]) describeAt(r *record, results []R, i int, numbers []float64) {
	var result R
	r.blank = i >= len(results)
	if !r.blank {
		result = results[i]
	}
	q.describe(r, result)
	missed := r.blank && numbers != nil
	r.blank, r.group = false, ""
	if q.closest != nil {
		r.text("closest", "")
		if missed {
			r.last().text = q.closest(numbers)
		}
	}
}

// countFlag adds -k.
func countFlag(cmd *cobra.Command, count *int, usage string) {
	cmd.Flags().VarP(&flagValue{form: "N", parse: func(text string) error {
		x, err := parseNumber(text)
		*count = int(min(x, 1<<30))
		if err == nil && (x < 1 || x < 1<<30 && x != float64(*count)) {
			return errors.New("want a whole number from 1")
		}
		return err
	}}, "count", "k", usage)
}
