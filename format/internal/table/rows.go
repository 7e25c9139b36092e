package table

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/internal/tabular"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// cell returns a cell of the current row, which is empty if the column is absent.
func (r *reader) cell(column int) []byte {
	if column == absent || column >= len(r.cells) {
		return nil
	}
	return r.cells[column]
}

func (r *reader) row() error {
	text, comment := tabular.Uncomment(r.lines.Bytes())
	if comment { // counted, since the mark might start a row's name instead
		r.b.Skip("comment rows", 1)
		return nil
	}
	if err := r.split(text); err != nil {
		return err
	}
	switch n := len(r.cells); {
	case tabular.Filled(r.cells) == 0:
		return nil
	case tabular.Filled(r.cells) > r.width, r.separator == ' ' && n != r.width:
		return fmt.Errorf("the row has %d cells, and the table has %d columns", n, r.width)
	case r.lines.Unended && n < min(r.previous, r.width):
		return fmt.Errorf("the file ends inside a row, after %d of %d cells", n, r.width)
	}
	if r.isTotal() {
		r.b.Skip("rows of totals", 1)
		return nil
	}
	r.previous = len(r.cells)
	found := false
	for i, t := range r.tracks {
		if len(r.cell(t[0]))+len(r.cell(t[1]))+len(r.cell(t[2])) == 0 {
			continue // tracks side by side need not be equally long
		}
		found = true
		if err := r.add(i, t); err != nil {
			if r.names != nil && slices.Equal(r.separator.Names(text, false), r.names) { // from joining files
				r.b.Skip("repeated headers", 1)
				return nil
			}
			return err
		}
	}
	if !found {
		r.b.Skip("rows with no coordinates", 1)
	}
	return nil
}

var total = regexp.MustCompile(`(?i)^(grand |sub)?(totals?|sum|mean|average):?$`)

// isTotal reports whether the row is a spreadsheet's closing sum: the last row,
// and the only one to start with such a word.
func (r *reader) isTotal() bool {
	if first := r.cells[0]; r.totalled || len(first) < 3 || first[0] < 'A' || !total.Match(first) {
		return false
	}
	r.totalled = true
	for i, cell := range r.cells { // looking ahead may move the buffer that they lie in
		r.cells[i] = bytes.Clone(cell)
	}
	rest, err := r.in.Peek(1024)
	return err != nil && len(bytes.Trim(rest, ",;| \t\r\n")) == 0
}

// split fills r.cells, reading on where a quoted cell spans lines.
func (r *reader) split(text []byte) (err error) {
	var open bool
	r.cells, open = r.separator.Split(r.cells, text)
	if open {
		text, err = r.separator.Complete(text, r.lines)
		r.cells, _ = r.separator.Split(r.cells, text)
	}
	return err
}

func (r *reader) number(column int) (float64, error) {
	if column == absent {
		return 0, nil
	}
	x, err := r.notation.Parse(r.cell(column))
	if err != nil {
		return 0, fmt.Errorf("in column %s, %w", r.label(column), err)
	}
	return x, nil
}

// add takes one track's vertex from the current row.
func (r *reader) add(index int, t track) (err error) {
	var values [4]float64
	for i, column := range [...]int{t[0], t[1], t[2], r.radius} {
		values[i], err = r.number(column)
		if err != nil {
			return err
		}
	}
	v := vertex{geom.Vec3{X: values[0], Y: values[1], Z: values[2]}, values[3], model.Number(int64(r.line))}
	if v.radius < 0 {
		return fmt.Errorf("in column %s, the radius %v is negative", r.label(r.radius), v.radius)
	}
	if r.source != absent {
		v.source = model.ParseSource(r.text(r.source))
	}
	if !r.points && (r.group != absent || len(r.tracks) > 1) {
		return r.held.add(index, r.cell(r.group), v, func() (string, string) { return r.labels(t) })
	}
	if r.points || !r.begun {
		r.b.Begin(r.labels(t))
		r.begun = true
	}
	return r.emit(v)
}

func (r *reader) labels(t track) (name, layer string) {
	name = r.text(r.name)
	if len(r.tracks) > 1 {
		var columns []string
		for _, column := range t {
			if column != absent && column < len(r.names) {
				columns = append(columns, r.names[column])
			}
		}
		name = strings.TrimSpace(name + " " + strings.Join(columns, ","))
	}
	return name, r.text(r.layer)
}

func (r *reader) text(column int) string {
	text := scan.Text(r.cell(column))
	if r.own {
		return strings.TrimPrefix(text, tabular.TextMark)
	}
	return text
}

func (r *reader) emit(v vertex) error {
	err := r.b.Vertex(v.position, v.source)
	if err == nil && r.radius != absent {
		err = r.b.Radius(v.radius)
	}
	return err
}
