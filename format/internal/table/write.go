package table

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
)

// ownHeader starts the header for a model that is not from a table. A table that has
// these names is read with no options: grouped by line, with its names, layers and sources.
var ownHeader = []string{"x", "y", "z", "line", "name", "layer", "source"}

func write(out *codec.Output, m *model.Model) error {
	switch w := newRewriter(out, m); {
	case w != nil:
		w.write()
	case out.Extension == ".xyz":
		writeXYZ(out, m)
	default:
		writeOwn(out, m)
	}
	return nil
}

// writeOwn gives each vertex a row, with the source of the segment that ends there.
func writeOwn(out *codec.Output, m *model.Model) {
	out.Took(codec.Names | codec.Layers | codec.Sources | codec.Radii | codec.IDs | codec.Attributes | codec.VertexColumns)
	w := newCellWriter(out)
	w.own = true
	more := moreColumns(out, m)
	header := slices.Clone(ownHeader)
	for _, c := range more {
		header = append(header, c.name)
	}
	w.textRow(header)
	for line := range m.Lines() {
		number, name, layer := strconv.Itoa(line), m.Name(line), m.Layer(line)
		for i, p := range m.Line(line) {
			w.number(p.X)
			w.number(p.Y)
			w.number(p.Z)
			w.raw(number)
			w.text(name)
			w.text(layer)
			source := m.Source(line, max(i-1, 0))
			if _, numbered := source.Int(); numbered {
				w.raw(source.String())
			} else {
				w.text(source.String())
			}
			for _, c := range more {
				c.write(w, line, i)
			}
			w.endRow()
			if out.Err() != nil {
				return
			}
		}
	}
	w.close()
}

// A column follows those of ownHeader. It writes the cell of a line's i-th vertex.
type column struct {
	name  string
	write func(w *cellWriter, line, i int)
}

// moreColumns returns the columns for a model's radii, ids, attributes and vertex columns.
func moreColumns(out *codec.Output, m *model.Model) (columns []column) {
	names := namer{}
	for _, name := range ownHeader {
		names.unique(name)
	}
	if m.Radii != nil {
		columns = append(columns, column{names.unique("radius"), func(w *cellWriter, line, i int) {
			start, _ := m.Span(line)
			w.number(m.Radii[start+i])
		}})
	}
	for _, c := range m.Columns() {
		if c.Count() == 0 || c.Name == "radius" && m.RadiusField == c.Name && m.Radii != nil || repeatsLabels(m, c) {
			continue
		}
		name := names.unique(c.Name)
		if name != c.Name {
			out.Note(fmt.Sprintf("the name %s is taken, so that column is written as %s", scan.Quote(c.Name), scan.Quote(name)))
		}
		columns = append(columns, column{name, func(w *cellWriter, line, i int) { w.value(valueAt(m, c, line, i)) }})
	}
	for record := range m.Records() {
		if m.ID(record).Kind() != model.KindNone {
			return append(columns, column{names.unique("id"), func(w *cellWriter, line, _ int) { w.value(m.ID(m.Record(line))) }})
		}
	}
	return columns
}

// repeatsLabels reports whether a column holds just the names or the layers of the lines.
func repeatsLabels(m *model.Model, c *model.Column) bool {
	label := map[string]func(int) string{"name": m.Name, "layer": m.Layer}[c.Name]
	if label == nil || c.Scope != model.PerRecord {
		return false
	}
	for line := range m.Lines() {
		if m.Value(c, line, 0, 0).String() != label(line) {
			return false
		}
	}
	return true
}

// writeXYZ writes bare points, which is all that programs expect of that extension.
func writeXYZ(out *codec.Output, m *model.Model) {
	for i := 0; i < len(m.Vertices) && out.Err() == nil; i++ {
		out.Point(m.Vertices[i], " ")
		out.Text("\n")
	}
	out.Lose("segments between the points", len(m.Vertices)-m.Lines())
}
