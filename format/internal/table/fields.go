package table

import (
	"slices"
	"strconv"
	"strings"

	"github.com/graze/graze/format/internal/tabular"
	"github.com/graze/graze/format/model"
)

// A field is a column that holds no coordinate. It becomes an attribute or a vertex column.
type field struct {
	position int
	name     string
	isText   bool // even where a cell looks like a number
	value    model.Value
	column   *model.Column

	// While rows are grouped: its values so far, and whether they differ within a group.
	byVertex model.Column
	varies   bool
}

func (f *field) declare(b *model.Builder, perVertex bool) {
	scope := model.PerRecord
	if perVertex {
		scope = model.PerVertex
	}
	f.column = b.Column(f.name, scope)
}

// A namer gives out names that differ in more than case.
type namer map[string]bool

func (taken namer) unique(name string) string {
	free := name
	for n := 2; taken[strings.ToLower(free)]; n++ {
		free = name + "_" + strconv.Itoa(n)
	}
	taken[strings.ToLower(free)] = true
	return free
}

func (r *reader) planFields() {
	used := append(columnsOf(r.tracks), r.shape)
	if r.survey {
		used = nil
	}
	if r.source != absent {
		used = append(used, r.group, r.name, r.layer, r.source)
	}
	names := namer{}
	for position := range r.rows.Width {
		if slices.Contains(used, position) {
			continue
		}
		name := "field_" + strconv.Itoa(position+1) // as GDAL has it
		if position < len(r.rows.Names) && r.rows.Names[position] != "" {
			name = r.rows.Names[position]
		}
		if r.own {
			name = strings.TrimPrefix(name, tabular.TextMark)
		}
		f := field{position: position, name: names.unique(name)}
		f.isText = slices.ContainsFunc(r.rows.Sample, func(row tabular.Row) bool { return isText(row.Cell(position)) })
		if !r.isGrouped() || r.shape != absent {
			f.declare(r.b, !r.points && r.shape == absent)
		}
		r.fields = append(r.fields, f)
	}
}

// isText reports whether a cell can only be text. A code like 007 or +41 would not come back from a number.
func isText(cell string) bool {
	if cell == "" || cell == "true" || cell == "false" {
		return false
	}
	if !tabular.IsNumber(cell) {
		return !tabular.IsMissing(cell)
	}
	return isCode(cell)
}

func isCode(cell string) bool {
	return len(cell) > 1 && (cell[0] == '0' || cell[0] == '+') && !strings.ContainsAny(cell, ".,")
}

// readFields gives each field its value in the current row.
func (r *reader) readFields() {
	for i := range r.fields {
		f := &r.fields[i]
		value, isTyped := r.typed(f)
		if isTyped {
			f.value = value
		} else if text := r.text(f.position); model.Text(text) != f.value {
			f.value = model.Text(strings.Clone(text))
		}
	}
}

// typed returns a field's value in the current row, unless it is text.
func (r *reader) typed(f *field) (model.Value, bool) {
	cell := r.rows.Cell(f.position)
	switch {
	case cell == "":
		return model.Value{}, true
	case f.isText, isCode(cell):
		return model.Value{}, false
	case cell == "true", cell == "false":
		return model.Bool(cell == "true"), true
	case strings.Trim(cell, "-0123456789") == "":
		n, err := strconv.ParseInt(cell, 10, 64)
		return model.Int(n), err == nil
	}
	if x, ok := r.rows.Quantity(cell); ok {
		return model.Float(x), true
	}
	if r.missing == "" && tabular.IsMissing(cell) {
		r.missing = strings.Clone(cell)
	}
	return model.Null(), cell == r.missing
}

func (r *reader) addAttributes() {
	for i := range r.fields {
		if f := &r.fields[i]; f.column.Scope == model.PerRecord && f.value.Kind() != model.KindNone {
			r.b.Attribute(f.name, f.value)
		}
	}
}
