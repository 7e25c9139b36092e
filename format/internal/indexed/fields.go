package indexed

import (
	"cmp"
	"slices"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
)

// A Field is the columns of a model that a file holds as one: those of the lines
// and of each mesh that have one name.
type Field struct {
	Name string
	// Type is how the file that was read stored the numbers, or 0.
	Type scan.Type

	m       *model.Model
	columns map[int]*model.Column // by mesh, or for [Lines]
	fill    model.Value           // for the vertices of other meshes
}

// VertexFields returns the fields that have a value for each vertex.
func VertexFields(m *model.Model) []*Field {
	return fields(m, func(s model.Scope) bool { return s == model.PerVertex })
}

// ElementFields returns the others: those of records, segments and faces.
func ElementFields(m *model.Model) []*Field {
	return fields(m, func(s model.Scope) bool { return s != model.PerVertex })
}

func fields(m *model.Model, wanted func(model.Scope) bool) (all []*Field) {
	byName := map[string]*Field{}
	add := func(owner int, columns []*model.Column) {
		for _, c := range columns {
			if !wanted(c.Scope) || c.Count() == 0 {
				continue
			}
			f := byName[c.Name]
			if f == nil {
				f = &Field{Name: c.Name, Type: codec.StoredType(c.Type), m: m, columns: map[int]*model.Column{}}
				byName[c.Name], all = f, append(all, f)
			}
			f.columns[owner] = cmp.Or(f.columns[owner], c)
		}
	}
	add(Lines, m.Columns())
	for i, mesh := range m.Meshes {
		add(i, mesh.Columns)
	}
	return all
}

// Take says that the output holds the field.
func (f *Field) Take(out *codec.Output) {
	for _, c := range f.columns {
		out.TookColumn(c)
	}
}

// OfLines returns the column of the lines, or nil.
func (f *Field) OfLines() *model.Column { return f.columns[Lines] }

// IsNumeric reports whether the field has no text or JSON.
func (f *Field) IsNumeric() bool {
	for _, c := range f.columns {
		if !codec.IsNumeric(c) {
			return false
		}
	}
	return true
}

// AtVertex returns the value at one of the Vertices of a mesh, or of [Lines].
func (f *Field) AtVertex(mesh, vertex int) model.Value {
	c := f.columns[mesh]
	if c == nil || c.Scope == model.PerTriangle {
		return f.fill
	}
	return c.At(vertex)
}

// AtElement returns an element's value: for a polyline, that of its last segment.
func (f *Field) AtElement(e Element) model.Value {
	c, ofLines := f.columns[int(e.Mesh)], f.columns[Lines]
	switch {
	case e.Mesh != Lines && c != nil:
		return c.At(int(e.Number))
	case ofLines == nil:
		return model.Value{}
	case ofLines.Scope == model.PerRecord:
		return ofLines.At(e.Record(f.m))
	case e.Mesh == Lines:
		return ofLines.At(int(e.Last))
	}
	return model.Value{}
}

// Varies reports whether the field's value changes along one of the elements.
func (f *Field) Varies(elements []Element) bool {
	c := f.columns[Lines]
	return c != nil && c.Scope == model.PerSegment && slices.ContainsFunc(elements, func(e Element) bool {
		first, last := int(e.First)+1, c.At(int(e.Last))
		if e.Points {
			first--
		}
		for vertex := first; vertex < int(e.Last); vertex++ {
			if c.At(vertex) != last {
				return true
			}
		}
		return false
	})
}

// Names returns the names of fields.
func Names(fields []*Field) []string {
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.Name
	}
	return names
}

// SameValues reports whether two of the lines' vertices agree in all the fields.
func SameValues(fields []*Field, a, b int) bool {
	return !slices.ContainsFunc(fields, func(f *Field) bool { return f.AtVertex(Lines, a) != f.AtVertex(Lines, b) })
}

// RadiusName is the name under which radii are written.
const RadiusName = "radius"

// WithRadii adds to the fields of vertices one for the radii, unless a column has their name.
func WithRadii(out *codec.Output, m *model.Model, fields []*Field) []*Field {
	if m.Radii == nil || strings.EqualFold(m.RadiusField, RadiusName) || slices.Contains(Names(fields), RadiusName) {
		return fields
	}
	c := &model.Column{Name: RadiusName, Scope: model.PerVertex}
	for vertex, radius := range m.Radii {
		c.Set(vertex, model.Float(radius))
	}
	out.Took(codec.Radii)
	return append(fields, &Field{Name: RadiusName, Type: scan.Float64, m: m, columns: map[int]*model.Column{Lines: c}, fill: model.Float(0)})
}
