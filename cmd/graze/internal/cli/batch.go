package cli

import (
	"context"
	"fmt"
	"io/fs"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/graze/graze/format"
)

// jobRows is enough to hide the cost of handing a job on, and few enough to keep all cores busy.
const jobRows = 256

// A job is some consecutive queries on their way from the reader, through a worker, to the writer.
type job struct {
	first  int // the index of its first query
	rows   []format.Row
	offset int64 // how many bytes of the table had been read with it
	// chunks carries the output. It is short, so a worker that is ahead of the
	// writer waits, and memory is bounded however many results a query has.
	chunks chan []byte
	err    error // set before chunks is closed
}

// A batch answers a table of queries on all cores, and prints the results in order.
type batch[R any] struct {
	query[R]
	printer *printer
	passed  []string // the names of the columns that are passed through
	spare   chan []byte
}

func (q query[R]) answerTable(cmd *cobra.Command, a *queryFlags) error {
	ctx, cancel := context.WithCancel(cmd.Context())
	defer cancel()
	table, source, err := a.openTable(ctx, cmd)
	if err != nil {
		return err
	}
	warned := 0
	warnOfNew := func() {
		for _, warning := range table.Warnings()[warned:] {
			warn(cmd, "%s", a.aboutTable(warning))
			warned++
		}
	}
	warnOfNew()
	workers := runtime.GOMAXPROCS(0)
	b := &batch[R]{query: q, spare: make(chan []byte, 8*workers)}
	var header record
	b.describeRow(&header, 0, format.Row{}, nil, 0)
	b.passed = distinctNames(table.Others(), &header)
	header.reset()
	b.describeRow(&header, 0, format.Row{Others: b.passed}, nil, 0)
	bar := newProgress(cmd, "answering queries")
	bar.giveWay(cmd)
	b.printer = newPrinter(cmd, *a.format, header)

	work, ordered := make(chan *job, 4*workers), make(chan *job, 4*workers)
	var readErr error
	go func() {
		defer close(work)
		defer close(ordered)
		source.submit = func(j *job) bool { return send(ctx, ordered, j) && send(ctx, work, j) }
		readErr = source.feed(table)
	}()
	for range workers {
		go func() {
			for j := range work {
				j.err = b.run(ctx, j)
				close(j.chunks)
			}
		}()
	}
	rowErr, err := b.print(ctx, bar, ordered, sizeOf(a.table))
	switch {
	case err != nil:
		return err
	case rowErr != nil:
		return fmt.Errorf("%s: %w", a.path, rowErr)
	}
	warnOfNew() // the reader has ended
	if readErr != nil {
		return a.tableError(readErr)
	}
	if source.next.first == 0 {
		warn(cmd, "%s: there are no queries", a.path)
	}
	return b.printer.write(nil, true) // CSV has its header even with no rows
}

// run answers a job's queries, as far as the first that is bad.
func (b *batch[R]) run(ctx context.Context, j *job) (err error) {
	var results []R
	var r record
	chunk := b.buffer()
	defer func() { send(ctx, j.chunks, chunk) }()
	for n, row := range j.rows {
		if err := ctx.Err(); err != nil {
			return err
		}
		results, err = b.find(results[:0], row.Numbers)
		if err != nil {
			return fmt.Errorf("line %d: %w", row.Line, err)
		}
		for i := 0; i < len(results) || i == 0 && !b.list; i++ {
			r.reset()
			b.describeRow(&r, j.first+n, row, results, i)
			chunk = b.printer.encode(chunk, &r)
			if len(chunk) > chunkBytes {
				if !send(ctx, j.chunks, chunk) {
					return ctx.Err()
				}
				chunk = b.buffer()
			}
		}
	}
	return nil
}

func (b *batch[R]) buffer() []byte {
	select {
	case chunk := <-b.spare:
		return chunk[:0]
	default:
		return nil
	}
}

func (b *batch[R]) describeRow(r *record, index int, row format.Row, results []R, i int) {
	r.integer("query", index)
	for column, text := range row.Others {
		r.text(b.passed[column], text)
	}
	b.describeAt(r, results, i, row.Numbers)
}

// print writes the jobs' output in order, until a row is bad or there is another error.
func (b *batch[R]) print(ctx context.Context, bar *progress, jobs <-chan *job, size int64) (rowErr, err error) {
	defer bar.clear()
	for j, ok := receive(ctx, jobs); ok; j, ok = receive(ctx, jobs) {
		for chunk, ok := receive(ctx, j.chunks); ok; chunk, ok = receive(ctx, j.chunks) {
			if err := b.printer.write(chunk, false); err != nil {
				return nil, err
			}
			select {
			case b.spare <- chunk:
			default:
			}
		}
		if ctx.Err() != nil {
			break
		}
		if j.err != nil {
			return j.err, nil
		}
		bar.set(j.offset, size)
	}
	return nil, ctx.Err()
}

// distinctNames renames the columns that are passed through where a result, or
// another of them, has the name: "name" becomes "input_name".
func distinctNames(names []string, result *record) (distinct []string) {
	taken := map[string]bool{}
	for _, name := range columns(result) {
		taken[name] = true
	}
	for _, f := range result.fields {
		taken[f.name] = true
	}
	for _, name := range names {
		free := name
		for n := 1; taken[strings.ToLower(free)]; n++ {
			free = "input_" + name
			if n > 1 {
				free = fmt.Sprintf("input_%s_%d", name, n)
			}
		}
		taken[strings.ToLower(free)] = true
		distinct = append(distinct, free)
	}
	return distinct
}

// sizeOf returns the size of a regular file, or -1.
func sizeOf(stream any) int64 {
	if file, ok := stream.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size()
		}
	}
	return -1
}

func send[T any](ctx context.Context, c chan<- T, value T) bool {
	select {
	case c <- value:
		return true
	case <-ctx.Done():
		return false
	}
}

func receive[T any](ctx context.Context, c <-chan T) (value T, ok bool) {
	select {
	case value, ok = <-c:
	case <-ctx.Done():
	}
	return value, ok
}
