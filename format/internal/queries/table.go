package queries

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/internal/tabular"
)

// blockRows is enough to hide the cost of handing a block on, and few enough to keep all cores busy.
const blockRows = 256

// A Table is a table of queries whose header has been read. It is not safe for concurrent use.
type Table struct {
	// Others names the columns that are not part of the query.
	Others []string
	// Warnings are sentences for the user, without the file's name.
	Warnings []string

	layout
	source  *source
	reader  *bufio.Reader
	lines   *scan.Lines
	hasRows bool
}

// A source counts what it reads, and calls idle before each read, since that may block.
type source struct {
	r      io.Reader
	offset int64
	idle   func() error
}

func (s *source) Read(p []byte) (int, error) {
	if err := s.idle(); err != nil {
		return 0, err
	}
	n, err := s.r.Read(p)
	s.offset += int64(n)
	return n, err
}

// Open reads as far as the first query. A header must have the names of one of
// the forms; without one, the rows must be just the numbers of the first.
func Open(r io.Reader, forms []Form) (t *Table, err error) {
	t = &Table{source: &source{r: r, idle: func() error { return nil }}}
	t.reader = scan.UTF8(bufio.NewReaderSize(t.source, 64<<10))
	t.lines = scan.NewLines(t.reader)
	t.hasRows, err = t.survey(forms)
	if err != nil {
		return nil, err
	}
	for _, column := range t.others {
		t.Others = append(t.Others, t.name(column))
	}
	if t.hasRows {
		t.learnNotation()
	} else {
		t.Warnings = append(t.Warnings, "there are no queries")
	}
	return t, nil
}

// learnNotation looks at the first query, and at the rows that have arrived with it.
func (t *Table) learnNotation() {
	t.notation.CommaSeparated = t.separator == ','
	learn := func(text []byte) {
		row, _ := t.separator.Split(nil, text)
		for _, column := range t.numbers {
			if column < len(row) {
				t.notation.Learn(row[column])
			}
		}
	}
	learn(t.lines.Bytes())
	ahead, _ := t.reader.Peek(min(t.reader.Buffered(), 16<<10))
	for text := range scan.Head(ahead[:bytes.LastIndexAny(ahead, "\r\n")+1]) {
		if !t.isComment(text) {
			learn(text)
		}
	}
	if warning := t.notation.Doubt(); warning != "" {
		t.Warnings = append(t.Warnings, warning)
	}
}

var errStopped = errors.New("stopped")

// Blocks yields the rows in order, until yield returns false. Call it once.
func (t *Table) Blocks(yield func(*Block) bool) error {
	block := &Block{layout: &t.layout}
	var stopped error
	flush := func() error {
		if stopped != nil || len(block.rows) == 0 {
			return stopped
		}
		full := block
		full.Offset = t.source.offset
		block = &Block{layout: full.layout, first: full.first + len(full.rows),
			text: make([]byte, 0, len(full.text)), rows: make([]span, 0, len(full.rows))}
		if !yield(full) {
			stopped = errStopped
		}
		return stopped
	}
	t.source.idle = flush
	var err error
	for more := t.hasRows; more && err == nil; more = err == nil && t.lines.Next() {
		number, text := t.lines.Number, t.lines.Bytes()
		if isBlank(text) || t.isComment(text) {
			continue
		}
		if bytes.IndexByte(text, '"') >= 0 {
			text, err = t.separator.Complete(text, t.lines)
			if err != nil {
				err = scan.AtLine(number, err)
				break
			}
		}
		block.text = append(block.text, text...)
		block.rows = append(block.rows, span{line: number, end: len(block.text)})
		if len(block.rows) == blockRows {
			err = flush()
		}
	}
	err = cmp.Or(flush(), err, t.lines.Err())
	if errors.Is(err, errStopped) {
		return nil
	}
	return err
}

// A Block is some consecutive rows, not yet parsed. It does not depend on the table's further reading.
type Block struct {
	// Offset is how many bytes of the table had been read with it.
	Offset int64

	*layout
	first int // the index of its first query
	text  []byte
	rows  []span
}

// A span is where a row starts in the file, and ends in its block's text.
type span struct{ line, end int }

// A Row is one query.
type Row struct {
	// Index counts the table's queries from 0.
	Index, Line int
	// Numbers are in the order of the form.
	Numbers []float64
	// Others are the cells of [Table.Others].
	Others []string
}

// Rows parses each row and calls use, whose argument is valid during the call
// only. It stops at the first error of either, and gives that its line.
func (b *Block) Rows(use func(Row) error) error {
	row := Row{Numbers: make([]float64, len(b.numbers)), Others: make([]string, len(b.others))}
	var split [][]byte
	start := 0
	for i, span := range b.rows {
		split, _ = b.separator.Split(split, b.text[start:span.end])
		row.Index, row.Line, start = b.first+i, span.line, span.end
		err := b.parse(&row, split)
		if err == nil {
			err = use(row)
		}
		if err != nil {
			return scan.AtLine(span.line, err)
		}
	}
	return nil
}

func (l *layout) parse(row *Row, split [][]byte) error {
	// A spreadsheet may leave out a row's last empty cells, or add some.
	filled := tabular.Filled(split)
	if filled > l.width() || filled < l.width() && (l.names == nil || l.separator == ' ') {
		return fmt.Errorf("want %d cells, not %d", l.width(), filled)
	}
	cell := func(column int) []byte {
		if column < filled {
			return split[column]
		}
		return nil
	}
	for i, column := range l.numbers {
		x, err := l.notation.Parse(cell(column))
		if tooLarge := CheckNumber(x); tooLarge != nil {
			err = fmt.Errorf("%s %w", scan.Quote(cell(column)), tooLarge)
		}
		if err != nil {
			return fmt.Errorf("column %s: %w", l.name(column), err)
		}
		row.Numbers[i] = x
	}
	for i, column := range l.others {
		row.Others[i] = scan.Text(cell(column))
	}
	return nil
}
