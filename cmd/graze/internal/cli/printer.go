package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"github.com/spf13/cobra"
)

// The values of --format.
const (
	formatTable = "table"
	formatCSV   = "csv"
	formatJSON  = "json"
)

// chunkBytes is about the most output that is held before it is written.
const chunkBytes = 256 << 10

func addFormat(cmd *cobra.Command) *string {
	format := formatTable
	choiceFlag(cmd, &format, "format", "how results are printed", formatTable, formatCSV, formatJSON)
	return &format
}

// A printer prints records to standard output, in chunks. Any goroutine may
// encode a chunk; one at a time may write.
type printer struct {
	encode func([]byte, *record) []byte

	ctx    context.Context
	w      io.Writer
	format string
	header record
	begun  bool
	table  aligner
}

// newPrinter returns a printer for records with the fields of header.
func newPrinter(cmd *cobra.Command, format string, header record) *printer {
	encoders := map[string]func([]byte, *record) []byte{formatTable: appendTabbed, formatCSV: appendCSV, formatJSON: appendJSON}
	return &printer{encode: encoders[format], ctx: cmd.Context(), w: cmd.OutOrStdout(), format: format, header: header}
}

// printOne prints a command's only record. A table has a row for each field.
func printOne(cmd *cobra.Command, format string, r *record) error {
	p := newPrinter(cmd, format, *r)
	chunk := p.encode(nil, r)
	if format != formatTable {
		return p.write(chunk, true)
	}
	cells, indent := bytes.Split(chunk[:len(chunk)-1], []byte{'\t'}), 0
	for i, f := range r.fields {
		if f.minor && f.kind == kindFlag {
			cells[i] = nil // a pair's "hit", which is always true
		}
		if len(cells[i]) > 0 {
			indent = max(indent, len(f.label()))
		}
	}
	var text []byte
	for i, f := range r.fields {
		if len(cells[i]) > 0 {
			text = fmt.Appendf(text, "%-*s  %s\n", indent, f.label(), cells[i])
		}
	}
	return p.send(text)
}

// printList prints a record for each result that produce adds, as they come.
// Describe also gets a blank record, for the header.
func printList[R any](cmd *cobra.Command, format string, describe func(*record, R), produce func(add func(R) bool) error) error {
	var none R
	header := record{blank: true}
	describe(&header, none)
	p := newPrinter(cmd, format, header)
	var chunk []byte
	var r record
	var writeErr error
	err := produce(func(result R) bool {
		r.reset()
		describe(&r, result)
		chunk = p.encode(chunk, &r)
		if len(chunk) > chunkBytes {
			chunk, writeErr = chunk[:0], p.write(chunk, false)
		}
		return writeErr == nil
	})
	if err := cmp.Or(writeErr, err); err != nil {
		return err
	}
	return p.write(chunk, true)
}

// each returns a producer of the results for printList.
func each[R any](results []R) func(func(R) bool) error {
	return func(add func(R) bool) error {
		slices.Values(results)(add)
		return nil
	}
}

// write prints a chunk, after the header if it is the first. If it is also the
// last, a table leaves out its empty columns.
func (p *printer) write(chunk []byte, last bool) error {
	switch {
	case p.format == formatTable && len(chunk) == 0:
		return nil
	case p.format == formatTable:
		chunk = p.table.align(chunk, &p.header, last)
	case p.format == formatCSV && !p.begun:
		chunk = append([]byte(csvHeader(&p.header)), chunk...)
	}
	p.begun = true
	return p.send(chunk)
}

func (p *printer) send(text []byte) error {
	if err := p.ctx.Err(); err != nil {
		return err
	}
	_, err := p.w.Write(text)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("standard output: %w", pathError.Err)
	}
	return err
}
