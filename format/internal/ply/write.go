package ply

import (
	"bufio"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/grow"
	"github.com/graze/graze/format/internal/indexed"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
)

type writer struct {
	codec.Rows
	m        *model.Model
	original header // of the file that was read; else empty
	vertices *indexed.Vertices
	indices  []uint32 // scratch

	held, refused []*indexed.Field // by any table
}

// A table is an element to write. Its rows are vertices, of which only Number is
// set, or elements of the model.
type table struct {
	name       string
	rows       iter.Seq[indexed.Element]
	leading    []property // the position or the indices
	lead       func(indexed.Element)
	attributes []outgoing
}

// An outgoing property is one that holds a field.
type outgoing struct {
	property
	at func(indexed.Element) model.Value
}

var typeNames = [...]string{
	scan.Int8: "char", scan.Uint8: "uchar", scan.Int16: "short", scan.Uint16: "ushort", scan.Int32: "int",
	scan.Uint32: "uint", scan.Int64: "int64", scan.Uint64: "uint64", scan.Float32: "float", scan.Float64: "double",
}

// write keeps the encoding, the comments and the words of a PLY file that was
// read. For anything else it is binary.
func write(out *codec.Output, m *model.Model) error {
	m = indexed.WithUnused(out, m)
	w := writer{Rows: codec.Rows{Output: out}, m: m}
	comments := out.TookMetadata(m, commentsField)
	var err error
	w.original, err = readHeader(scan.NewLines(bufio.NewReader(strings.NewReader(codec.Metadata(m, headerField).String()))))
	if err != nil {
		w.original, comments = header{format: "binary_little_endian"}, banner+"\n"
	}
	if order := orders[w.original.format]; order != nil {
		w.Order = order
	}
	tables := w.withEmpty(w.tables())
	fmt.Fprintf(w, "ply\nformat %s 1.0\n%s", w.original.format, comments)
	for _, t := range tables {
		w.declare(t)
	}
	w.Text("end_header\n")
	for _, t := range tables {
		w.rows(t)
	}
	for _, f := range w.held {
		if !slices.Contains(w.refused, f) {
			f.Take(out)
		}
	}
	out.Took(codec.Triangles | codec.Faces | codec.Sources | codec.Junctions)
	out.Lose("junctions", w.vertices.Parted)
	return nil
}

func (w *writer) tables() []*table {
	m := w.m
	ofVertices, ofElements := indexed.WithRadii(w.Output, m, indexed.VertexFields(m)), indexed.ElementFields(m)
	w.vertices = indexed.ListVertices(m, func(a, b int) bool { return indexed.SameValues(ofVertices, a, b) })
	edge := w.original.element("edge", "line")
	elements := indexed.Elements(m, edge.indexList() < 0)
	vertices := w.vertexTable()
	w.addFields(vertices, ofVertices, func(f *indexed.Field, e indexed.Element) model.Value {
		return f.AtVertex(w.vertices.Use(int(e.Number)))
	})
	if w.vertices.IsCloud() {
		w.addFields(vertices, ofElements, func(f *indexed.Field, e indexed.Element) model.Value {
			return f.AtElement(indexed.WholeLine(m, int(e.Number)))
		})
		w.loseSources(indexed.Elements(m, true))
		return []*table{vertices}
	}
	var edges, points []indexed.Element
	for _, e := range elements {
		if e.Points {
			points = append(points, e.Singles()...)
		} else {
			edges = grow.Append(edges, e)
		}
	}
	w.loseSources(slices.Concat(edges, points))
	w.Lose(indexed.LineEnds, w.vertices.Rechained(edges, false))
	ofElements = slices.DeleteFunc(ofElements, func(f *indexed.Field) bool { return f.Varies(edges) })
	tables := []*table{vertices}
	for _, t := range []*table{
		w.indexTable(w.original.element("face"), indexed.Faces(m, 0, len(m.Meshes))),
		w.indexTable(edge, slices.Values(edges)),
		w.indexTable(&element{name: pointElement}, slices.Values(points)),
	} {
		if t != nil {
			w.addFields(t, ofElements, (*indexed.Field).AtElement)
			tables = append(tables, t)
		}
	}
	return tables
}

// withEmpty adds the elements that the original declared with no rows.
func (w *writer) withEmpty(tables []*table) []*table {
	for _, e := range w.original.elements {
		if e.count == 0 && !slices.ContainsFunc(tables, func(t *table) bool { return t.name == e.name }) {
			tables = append(tables, &table{name: e.name, leading: e.properties, rows: slices.Values([]indexed.Element{})})
		}
	}
	return tables
}

// loseSources reports the lines whose sources are not the numbers of their rows.
func (w *writer) loseSources(rows []indexed.Element) {
	lost := make([]bool, w.m.Lines())
	n := 0
	for row, e := range rows {
		source := e.Source(w.m)
		if source != model.Number(int64(row)) && source != (model.Source{}) && !lost[e.Number] {
			lost[e.Number] = true
			n++
		}
	}
	w.Lose("sources of lines", n)
}

func (w *writer) vertexTable() *table {
	t, original := scan.Float64, w.original.element("vertex")
	i := original.find(false, "x")
	if i >= 0 && original.properties[i].value == scan.Float32 && w.vertices.FitFloat32(w.Order == nil) {
		t = scan.Float32
	}
	leading := []property{{name: "x", value: t}, {name: "y", value: t}, {name: "z", value: t}}
	if !w.m.HasZ && len(original.properties) > 0 { // few programs read a PLY without z, so only one that had none stays so
		leading = leading[:2]
	}
	return &table{
		name: "vertex", leading: leading,
		rows: func(yield func(indexed.Element) bool) {
			for i := 0; i < w.vertices.Count() && yield(indexed.Element{Number: uint32(i)}); {
				i++
			}
		},
		lead: func(e indexed.Element) {
			p := w.vertices.Position(int(e.Number))
			for _, coordinate := range []float64{p.X, p.Y, p.Z}[:len(leading)] {
				w.Real(t, coordinate)
			}
		},
	}
}

// indexTable returns the table of rows that refer to vertices, in the words of
// the original element. It returns nil if there are none.
func (w *writer) indexTable(original *element, rows iter.Seq[indexed.Element]) *table {
	longest := 0
	for e := range rows {
		longest = max(longest, e.Size())
	}
	if longest == 0 {
		return nil
	}
	t := &table{name: original.name, rows: rows}
	add := func(usual string, i int, size scan.Type) {
		if i >= 0 {
			usual = original.properties[i].name
		}
		t.leading = append(t.leading, property{name: usual, value: scan.Int32, size: size})
	}
	switch first, second := original.ends(); {
	case t.name == "face" || original.indexList() >= 0:
		add("vertex_indices", original.indexList(), sizeType(longest))
	case t.name == pointElement:
		add(pointIndex, -1, 0)
	default:
		add("vertex1", first, 0)
		add("vertex2", second, 0)
	}
	t.lead = func(e indexed.Element) {
		w.indices = w.vertices.Indices(w.indices[:0], e)
		if size := t.leading[0].size; size != 0 {
			w.Whole(size, int64(len(w.indices)))
		}
		for _, index := range w.indices {
			w.Whole(scan.Int32, int64(index))
		}
	}
	return t
}

func sizeType(longest int) scan.Type {
	if longest > math.MaxUint8 {
		return scan.Int32
	}
	return scan.Uint8
}

// reserved holds the names that a reader would take for coordinates or indices.
var reserved = map[string][]string{
	"vertex":     {"x", "y", "z"},
	pointElement: {"vertex1", "v1", "source", "vertex2", "v2", "target"},
}

// addFields adds a property for each field that has numbers, or lists of them, in the table.
func (w *writer) addFields(t *table, fields []*indexed.Field, value func(*indexed.Field, indexed.Element) model.Value) {
	for _, f := range fields {
		o := outgoing{at: func(e indexed.Element) model.Value { return value(f, e) }}
		o.name = f.Name
		if t.isFree(f.Name) && o.chooseTypes(t.rows, f.Type, w.Order == nil) {
			w.held = append(w.held, f)
			t.attributes = append(t.attributes, o)
			continue
		}
		for e := range t.rows {
			if o.at(e).Kind() > model.KindNull {
				w.refused = append(w.refused, f)
				break
			}
		}
	}
}

// isFree reports whether a name can be that of a further property.
func (t *table) isFree(name string) bool {
	same := func(other string) bool { return strings.EqualFold(name, other) }
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }) &&
		!slices.ContainsFunc(reserved[t.name], same) && !same("vertex_indices") && !same("vertex_index") &&
		!slices.ContainsFunc(t.leading, func(p property) bool { return same(p.name) }) &&
		!slices.ContainsFunc(t.attributes, func(o outgoing) bool { return o.name == name })
}

// chooseTypes reports whether the rows have any value, and PLY can hold them all.
func (o *outgoing) chooseTypes(rows iter.Seq[indexed.Element], preferred scan.Type, inText bool) bool {
	var singles, items codec.Range
	hasSingles, longest := false, -1
	for e := range rows {
		v := o.at(e)
		list, isList := parseList(v)
		if !isList {
			singles.Add(v)
			hasSingles = hasSingles || v.Kind() > model.KindNull
			continue
		}
		longest = max(longest, len(list))
		for _, item := range list {
			items.Add(item)
		}
	}
	o.value = singles.Type(preferred, inText)
	if longest >= 0 {
		o.value, o.size = items.Type(preferred, inText), sizeType(longest)
	}
	return o.value != 0 && hasSingles != (longest >= 0)
}

// parseList returns the numbers of a JSON array that has nothing else but nulls.
func parseList(v model.Value) (list []model.Value, ok bool) {
	if v.Kind() != model.KindJSON || !strings.HasPrefix(v.String(), "[") {
		return nil, false
	}
	inner := strings.TrimSuffix(v.String()[1:], "]")
	for _, word := range strings.Fields(strings.ReplaceAll(inner, ",", " ")) {
		item, err := codec.ParseValue(scan.Int64, []byte(strings.Replace(word, "null", "nan", 1)))
		if err != nil {
			return nil, false
		}
		list = append(list, item)
	}
	return list, true
}

func (w *writer) declare(t *table) {
	count := 0
	for range t.rows {
		count++
	}
	fmt.Fprintf(w, "element %s %d\n", t.name, count)
	properties := slices.Clone(t.leading)
	for _, o := range t.attributes {
		properties = append(properties, o.property)
	}
	for _, p := range properties {
		w.Text("property ")
		if p.size != 0 {
			w.Text("list " + typeNames[p.size] + " ")
		}
		w.Text(typeNames[p.value] + " " + p.name + "\n")
	}
}

func (w *writer) rows(t *table) {
	for e := range t.rows {
		if w.Err() != nil {
			return
		}
		t.lead(e)
		for _, o := range t.attributes {
			values := []model.Value{o.at(e)}
			if o.size != 0 {
				values, _ = parseList(values[0])
				w.Whole(o.size, int64(len(values)))
			}
			for _, v := range values {
				w.Value(o.value, v)
			}
		}
		w.EndRow()
	}
}
