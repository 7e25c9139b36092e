package kml

import (
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/markup"
	"github.com/graze/graze/format/model"
)

// A label is what the lines of a placemark share.
type label struct {
	name, layer string
	source      model.Source
}

// placemark reads a record. Its name may follow its geometry, which therefore waits.
func (r *reader) placemark(e markup.Element, layer string) error {
	r.attributes.Reset()
	l := label{layer: layer, source: model.Number(int64(r.records))}
	var shapes []shape
	err := r.Children(func(child markup.Element) error {
		isGeometry, err := r.geometry(child, &shapes)
		if isGeometry {
			return err
		}
		return r.property(child, &l)
	})
	if err != nil {
		return err
	}
	var id model.Value
	if text := e.Attribute("id"); text != "" {
		id, l.source = model.Text(text), model.ParseSource(text)
	}
	r.b.BeginRecord(id)
	r.records++
	for _, field := range r.attributes.List {
		r.b.Attribute(field.Name, field.Value)
	}
	if len(shapes) == 0 {
		r.b.Skip(codec.NullGeometries, 1)
	}
	return r.addAll(shapes, l)
}

// property reads a child of a placemark that is no geometry.
func (r *reader) property(e markup.Element, l *label) error {
	switch name := e.Name.Local; name {
	case "name", "description", "styleUrl", "address", "phoneNumber", "Snippet", "snippet", "when", "begin", "end":
		text, err := r.String()
		if name == "name" {
			l.name = text
		}
		r.attributes.Add(strings.Replace(name, "Snippet", "snippet", 1), model.Text(text))
		return err
	case "TimeStamp", "TimeSpan":
		return r.Children(func(child markup.Element) error { return r.property(child, l) })
	case "ExtendedData":
		return r.extendedData("", nil)
	case "visibility":
		return r.Flatten(e, &r.attributes)
	}
	r.ignore(e)
	return nil
}

// extendedData reads the author's own values. Arrays belong to the vertices of a track, which may be nil.
func (r *reader) extendedData(schema string, track *shape) error {
	return r.Children(func(e markup.Element) error {
		name := e.Attribute("name")
		switch e.Name.Local {
		case "SchemaData":
			link := e.Attribute("schemaUrl")
			return r.extendedData(link[strings.LastIndexByte(link, '#')+1:], track)
		case "SimpleData":
			v, err := r.value(schemaField{schema, name})
			r.attributes.Add(name, v)
			return err
		case "Data":
			return r.eachValue(schemaField{schema, name}, func(v model.Value) { r.attributes.Add(name, v) })
		case "SimpleArrayData":
			if track == nil {
				r.ignore(e)
				return nil
			}
			return r.eachValue(schemaField{schema, name}, func(v model.Value) { track.note(name, v) })
		}
		return r.Flatten(e, &r.attributes)
	})
}

func (r *reader) eachValue(field schemaField, take func(model.Value)) error {
	return r.Children(func(e markup.Element) error {
		if e.Name.Local != "value" {
			r.ignore(e)
			return nil
		}
		v, err := r.value(field)
		take(v)
		return err
	})
}

// value reads the current element's text as the type that a schema gives it, or else that it seems to have.
func (r *reader) value(field schemaField) (model.Value, error) {
	text, err := r.Text()
	switch declared := strings.TrimPrefix(r.types[field], "xsd:"); {
	case declared == "string":
		return model.Text(string(text)), err
	case len(text) == 0:
		return model.Null(), err
	case declared == "int" || declared == "uint" || declared == "short" || declared == "ushort":
		return markup.Whole(text), err
	case declared == "float" || declared == "double":
		return markup.Real(text), err
	case declared == "bool" || declared == "boolean":
		return model.Bool(string(text) == "1" || strings.EqualFold(string(text), "true")), err
	}
	return markup.Infer(field.name, text), err
}
