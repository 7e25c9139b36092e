package geojson

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/graze/graze/format/internal/codec"

	"github.com/graze/graze/format/model"
)

// A description is what a feature that is being written has besides its geometry.
type description struct {
	id                       model.Value
	properties               []model.Field
	arrays                   []array // further properties
	nullProperties           bool
	foreign, geometryForeign []model.Field
}

// An array is a property with a value for each position, or for each segment and point.
type array struct {
	name   string
	values []model.Value
}

// describe returns the description of a record's lines from first to end.
func (w *writer) describe(record, first, end int) description {
	m := w.m
	f := description{id: m.ID(record)}
	for name, v := range m.Attributes(record) {
		f.properties = append(f.properties, model.Field{Name: name, Value: v})
	}
	var positions, segments []int // the rows of their values
	var sources []model.Value
	for line := first; line < end; line++ {
		start, end := m.Span(line)
		for vertex := start; vertex < end; vertex++ {
			if m.Frame != nil && m.Marks(vertex)&model.Subdivided != 0 {
				continue
			}
			positions = append(positions, vertex)
			if vertex > start || end-start == 1 {
				segments, sources = append(segments, vertex), append(sources, sourceValue(m.Source(line, max(vertex-start-1, 0))))
			}
		}
	}
	w.addExtras(&f, record, positions)
	if first < end {
		w.addLabels(&f, record, first, sources)
		w.addColumns(&f, positions, segments)
	}
	return f
}

func (w *writer) addExtras(f *description, record int, positions []int) {
	for key, v := range codec.Extras(w.m, record) {
		list := &f.foreign
		name, ok := strings.CutPrefix(key, ofFeature)
		if !ok {
			list = &f.geometryForeign
			name, ok = strings.CutPrefix(key, ofGeometry)
		}
		f.nullProperties = f.nullProperties || key == propertiesHint
		if !ok || key == ofFeature+"properties" { // those that are no object
			continue
		}
		if name == "bbox" && len(positions) > 0 && codec.Edited(w.m, record) {
			v = w.boundingBox(v, positions[0], positions[len(positions)-1]+1)
		}
		*list = append(*list, model.Field{Name: name, Value: v})
		w.out.TookField(key)
	}
}

// addLabels adds what a reader needs to give the lines their name, layer and sources again.
func (w *writer) addLabels(f *description, record, line int, sources []model.Value) {
	name, layer, source := labels(f.id, f.properties)
	if own := w.m.Name(line); own != "" && own != name {
		w.add(f, "name", model.Text(own))
	}
	if own := w.m.Layer(line); own != "" && own != layer {
		w.add(f, "layer", model.Text(own))
	}
	own := w.m.Source(line, 0)
	// A feature that was read without an id has only its place in the file.
	if source == (model.Source{}) && (!w.fromGeoJSON || record == model.NoRecord) && own != source {
		f.id, source = sources[0], own
	}
	if !isConstant(sources) || own != cmp.Or(source, own) && own != (model.Source{}) {
		w.add(f, segmentSources, sources...)
	}
}

// addColumns adds radii and the columns of vertices and segments.
func (w *writer) addColumns(f *description, positions, segments []int) {
	m := w.m
	gather := func(rows []int, at func(int) model.Value) []model.Value {
		values := make([]model.Value, len(rows))
		for i, row := range rows {
			values[i] = at(row)
		}
		return values
	}
	for _, c := range w.columns {
		rows := positions
		if c.Scope == model.PerSegment {
			rows = segments
		}
		values := gather(rows, c.At)
		if isConstant(values) && (c.Scope == model.PerSegment || values[0] == model.Value{}) {
			values = values[:1]
		}
		w.add(f, c.Name, values...)
	}
	if m.Radii == nil || m.RadiusField != "" {
		return
	}
	radii := gather(positions, func(vertex int) model.Value { return model.Float(m.Radii[vertex]) })
	if isConstant(radii) {
		radii = radii[:1]
	}
	w.add(f, radiusProperty, radii...)
}

// add adds a property, unless the feature has one with that name. One value is not put in an array.
func (w *writer) add(f *description, name string, values ...model.Value) {
	switch {
	case len(values) == 1 && values[0] == model.Value{}:
	case slices.ContainsFunc(f.properties, func(p model.Field) bool { return p.Name == name }),
		slices.ContainsFunc(f.arrays, func(a array) bool { return a.name == name }):
		w.shadowed++
	case len(values) == 1 && name != segmentSources:
		f.properties = append(f.properties, model.Field{Name: name, Value: values[0]})
	default:
		f.arrays = append(f.arrays, array{name, values})
	}
}

func (w *writer) properties(f *description) {
	w.name("properties")
	if f.nullProperties && len(f.properties)+len(f.arrays) == 0 {
		w.token(jsontext.Null)
		return
	}
	w.token(jsontext.BeginObject)
	w.members(f.properties...)
	for _, a := range f.arrays {
		w.name(a.name)
		w.array(a.values)
	}
	w.token(jsontext.EndObject)
}

func isConstant(values []model.Value) bool {
	return !slices.ContainsFunc(values, func(v model.Value) bool { return v != values[0] })
}

func sourceValue(source model.Source) model.Value {
	if n, numbered := source.Int(); numbered {
		return model.Int(n)
	}
	return model.Text(source.String())
}
