package document

import (
	"fmt"
	"slices"
	"strings"

	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// builtIn are the names that every file has, unless it has an attribute so called.
var builtIn = []string{"name", "layer", "source", "id"}

// A columnIndex finds the columns of a model's lines and records.
type columnIndex struct {
	byName map[string][]*model.Column
	// alongLines are those that are not PerRecord, in order.
	alongLines []*model.Column
}

func newColumnIndex(m *model.Model) *columnIndex {
	index := &columnIndex{byName: map[string][]*model.Column{}}
	for _, c := range m.Columns() {
		index.byName[c.Name] = append(index.byName[c.Name], c)
		if c.Scope != model.PerRecord {
			index.alongLines = append(index.alongLines, c)
		}
	}
	return index
}

// A position is a place on a part: t on a line's segment, or a point of a triangle.
type position struct {
	line, segment int
	t             float64
	point         geom.Vec3
}

// middle returns the position that stands for a whole segment or triangle.
func (p *Part) middle(line, segment int) position {
	at := position{line: line, segment: segment, t: 0.5}
	if p.Mesh != nil {
		corners := p.Triangle(line)
		at.point = corners[0].Add(corners[1]).Add(corners[2]).Scale(1.0 / 3)
	}
	return at
}

func (p *Part) cell(c *model.Column, at position) model.Value {
	if p.Mesh != nil {
		return p.Mesh.Value(c, at.line, at.point)
	}
	return p.Model.Value(c, at.line, at.segment, at.t)
}

// reader returns a function that gives the value of an attribute, a column or a
// built-in name, which is the zero Value where there is none.
func (p *Part) reader(name string) func(position) model.Value {
	columns := p.columns.byName[name]
	if p.Mesh != nil {
		columns = slices.Concat(columns, p.Mesh.Columns)
		columns = slices.DeleteFunc(columns, func(c *model.Column) bool { return c.Name != name || slices.Contains(p.columns.alongLines, c) })
	}
	if len(columns) == 0 {
		return func(at position) model.Value { return p.builtIn(name, at) }
	}
	return func(at position) (v model.Value) {
		for i := 0; i < len(columns) && v.Kind() == model.KindNone; i++ {
			v = p.cell(columns[i], at)
		}
		return v
	}
}

func (p *Part) builtIn(name string, at position) model.Value {
	switch name {
	case "name":
		return model.Text(p.name(at.line))
	case "layer":
		return model.Text(p.layer(at.line))
	case "source":
		return p.sourceValue(p.source(at.line, at.segment))
	case "id":
		record := p.record(at.line)
		if record != model.NoRecord {
			return p.Model.ID(record)
		}
	}
	return model.Value{}
}

// sourceValue returns a source with its type. DXF handles are hexadecimal, so even one like 20 is text.
func (p *Part) sourceValue(s model.Source) model.Value {
	n, isNumber := s.Int()
	switch {
	case s == model.Source{}:
		return model.Value{}
	case isNumber && p.Model.Format != "dxf":
		return model.Int(n)
	}
	return model.Text(s.String())
}

// SourceValue returns the place's source as a number or a text, or the zero Value.
func (p Place) SourceValue() model.Value {
	if p.Part == nil {
		return model.Value{}
	}
	return p.Part.sourceValue(p.Source)
}

// Value returns an attribute of the place, or the zero Value. Vertex columns are interpolated.
func (p Place) Value(name string) model.Value {
	if p.Part == nil {
		return model.Value{}
	}
	return p.Part.reader(name)(p.position(p.Segment, p.T, p.Point))
}

// Attributes returns those of the place's record in the file's order, and then
// the columns that have a value there.
func (p Place) Attributes() (fields []model.Field) {
	if p.Part == nil {
		return nil
	}
	at, columns := p.position(p.Segment, p.T, p.Point), p.Part.columns.alongLines
	if p.IsMesh() {
		columns = p.Part.Mesh.Columns
	}
	record := p.Part.record(at.line)
	if record != model.NoRecord {
		for name, v := range p.Part.Model.Attributes(record) {
			fields = append(fields, model.Field{Name: name, Value: v})
		}
	}
	for _, c := range columns {
		v := p.Part.cell(c, at)
		if v.Kind() != model.KindNone && !slices.ContainsFunc(fields, func(f model.Field) bool { return f.Name == c.Name }) {
			fields = append(fields, model.Field{Name: c.Name, Value: v})
		}
	}
	return fields
}

// An Attribute describes the values that share a name in some files.
type Attribute struct {
	Name string
	// Kind is KindJSON for a mixture.
	Kind model.Kind
	// Scope is that of the first column with the name.
	Scope model.Scope
	// Count is how many records, vertices, segments or triangles have a value.
	Count int
}

// Attributes lists the attributes and columns of the files, in order.
func Attributes(files []File) (all []Attribute) {
	at := map[string]int{}
	for _, file := range files {
		columns := file.Model.Columns()
		for _, mesh := range file.Model.Meshes {
			columns = append(columns, mesh.Columns...)
		}
		for _, c := range columns {
			if c.Count() == 0 {
				continue
			}
			i, known := at[c.Name]
			if !known {
				i, at[c.Name], all = len(all), len(all), append(all, Attribute{Name: c.Name, Kind: model.KindNull, Scope: c.Scope})
			}
			all[i].Kind, all[i].Count = commonKind(all[i].Kind, c.Kind()), all[i].Count+c.Count()
		}
	}
	return all
}

func commonKind(a, b model.Kind) model.Kind {
	a, b = min(a, b), max(a, b)
	if a == b || a == model.KindNull || a == model.KindInt && b == model.KindFloat {
		return b
	}
	return model.KindJSON
}

// An UnknownAttributeError says that no record has a name.
type UnknownAttributeError struct {
	Name string
	// Known are the names that there are.
	Known []string
}

func (e *UnknownAttributeError) Error() string {
	const listed = 40
	text := fmt.Sprintf("there is no attribute %q; there are %s", e.Name, strings.Join(e.Known[:min(len(e.Known), listed)], ", "))
	if len(e.Known) > listed {
		text += fmt.Sprintf(" and %d more", len(e.Known)-listed)
	}
	return text
}

// FindAttribute returns the attribute with a name or, failing that, the only one that
// differs from it in case. Of a built-in name it gives no kind.
func FindAttribute(attributes []Attribute, name string) (Attribute, error) {
	var known []string
	var alike []Attribute
	for _, a := range attributes {
		if a.Name == name {
			return a, nil
		}
		if strings.EqualFold(a.Name, name) {
			alike = append(alike, a)
		}
		known = append(known, a.Name)
	}
	switch {
	case slices.Contains(builtIn, name):
		return Attribute{Name: name}, nil
	case len(alike) == 1:
		return alike[0], nil
	}
	others := slices.DeleteFunc(slices.Clone(builtIn), func(name string) bool { return slices.Contains(known, name) })
	return Attribute{}, &UnknownAttributeError{name, append(known, others...)}
}
