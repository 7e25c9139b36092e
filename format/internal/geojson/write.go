package geojson

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/crs"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

type writer struct {
	encoder
	out *codec.Output
	m   *model.Model

	fromGeoJSON bool
	crs         []model.Field // none or one
	columns     []*model.Column
	measures    *model.Column // or nil

	sequence        bool
	before, between string // the next feature, and the others

	split, shadowed int // records, and values whose name is taken
}

// write writes a feature for each record, each on a line of text.
func write(out *codec.Output, m *model.Model) error {
	out.Took(codec.Names | codec.Layers | codec.Sources | codec.Radii | codec.Degrees | codec.CRS |
		codec.IDs | codec.Attributes | codec.VertexColumns | codec.Structure | codec.EmptyRecords)
	w := newWriter(out, m)
	if !w.sequence {
		w.startCollection()
	}
	for record, part := range codec.Features(m) {
		w.record(record, part)
		if err := cmp.Or(w.err, out.Err()); err != nil {
			return err
		}
	}
	out.Text("\n")
	if !w.sequence {
		out.Text("]}\n")
	}
	out.Lose("the unity of records whose lines differ in name or layer", w.split)
	out.Lose("names, layers or values of vertices that share their name with an attribute", w.shadowed)
	out.Lose("numbers that are not finite", w.notFinite)
	return w.err
}

func newWriter(out *codec.Output, m *model.Model) *writer {
	hint := codec.Metadata(m, crsHint)
	w := &writer{out: out, m: m, fromGeoJSON: hint != model.Value{}, between: ",\n"}
	switch out.Extension {
	case ".geojsons":
		w.sequence, w.before, w.between = true, "\x1e", "\n\x1e"
	case ".geojsonl", ".jsonl", ".ndjson":
		w.sequence, w.between = true, "\n"
	}
	for _, c := range m.Columns() {
		if w.fromGeoJSON && c.Name == measureColumn && c.Scope == model.PerVertex {
			w.measures = c
		} else if c.Scope != model.PerRecord {
			w.columns = append(w.columns, c)
		}
	}
	// The member keeps plain coordinates from being taken for degrees.
	name := m.CRS
	if name == "" && m.Frame == nil && !m.Geographic {
		name = localCRS
	}
	if crs.FromText([]byte(name)).Unit == m.Unit {
		out.Took(codec.Unit)
	}
	switch {
	case hint.Kind() > model.KindNull && crsName(hint) == name:
		w.crs = []model.Field{{Name: "crs", Value: hint}}
	case name != "":
		quoted, _ := model.Text(name).MarshalJSON() // it never fails
		w.crs = []model.Field{{Name: "crs", Value: model.JSON(fmt.Sprintf(`{"type":"name","properties":{"name":%s}}`, quoted))}}
		if name == localCRS {
			out.Note("the file declares a local system; for longitude and latitude, read with ReadOptions.Degrees")
		}
	}
	return w
}

// startCollection writes all of the collection up to its first feature.
func (w *writer) startCollection() {
	members := append([]model.Field{{Name: "type", Value: model.Text("FeatureCollection")}}, w.crs...)
	for _, field := range w.m.Metadata {
		name, ok := strings.CutPrefix(field.Name, ofCollection)
		if !ok {
			continue
		}
		w.out.TookField(field.Name)
		if name == "bbox" {
			field.Value = w.boundingBox(field.Value, 0, len(w.m.Vertices))
		}
		if i := slices.IndexFunc(members, func(f model.Field) bool { return f.Name == name }); i < 0 {
			members = append(members, model.Field{Name: name, Value: field.Value})
		} else if members[i].Value != field.Value {
			w.out.Lose("a second collection's "+codec.OneLine(name), 1)
		}
	}
	w.object(append(members, model.Field{Name: "features", Value: model.JSON("[]")}))
	w.out.Text(string(bytes.TrimSuffix(w.take(), []byte("]}"))) + "\n")
}

// boundingBox returns a bbox member, widened to hold Vertices[start:end].
func (w *writer) boundingBox(member model.Value, start, end int) model.Value {
	box := elements(member)
	axes, widened := min(len(box)/2, 3), false
	for vertex := start; vertex < end; vertex++ {
		if w.m.Marks(vertex)&model.Subdivided != 0 {
			continue
		}
		p := w.m.FilePosition(vertex)
		for axis, x := range []float64{p.X, p.Y, p.Z}[:axes] {
			low, _ := box[axis].Float()
			high, _ := box[len(box)/2+axis].Float()
			switch {
			case low > high && (x >= low || x <= high): // across the antimeridian
			case x < low:
				box[axis], widened = model.Float(x), true
			case x > high:
				box[len(box)/2+axis], widened = model.Float(x), true
			}
		}
	}
	if !widened {
		return member
	}
	var e encoder
	e.array(box)
	return model.JSON(string(e.take()))
}

// record writes a record as one feature, or as one for each line if they differ in name or layer.
func (w *writer) record(record int, part model.Part) {
	m := w.m
	leaves := slices.DeleteFunc(codec.Leaves(nil, part), func(leaf model.Part) bool { return leaf.Line < 0 })
	differs := func(leaf model.Part) bool {
		return m.Name(leaf.Line) != m.Name(leaves[0].Line) || m.Layer(leaf.Line) != m.Layer(leaves[0].Line)
	}
	switch {
	case len(leaves) == 0 && record == model.NoRecord:
	case len(leaves) == 0:
		w.feature(record, part, 0, 0)
	case !slices.ContainsFunc(leaves, differs):
		w.feature(record, part, leaves[0].Line, leaves[0].Line+len(leaves))
	default:
		w.split++
		for _, leaf := range leaves {
			w.feature(record, leaf, leaf.Line, leaf.Line+1)
		}
	}
}

// feature writes a part of a record, which has the lines from first to end.
func (w *writer) feature(record int, part model.Part, first, end int) {
	f := w.describe(record, first, end)
	w.token(jsontext.BeginObject)
	w.members(model.Field{Name: "type", Value: model.Text("Feature")})
	if w.sequence {
		w.members(w.crs...)
	}
	if f.id != (model.Value{}) {
		w.members(model.Field{Name: "id", Value: f.id})
	}
	w.members(f.foreign...)
	w.properties(&f)
	w.name("geometry")
	w.geometry(part, f.geometryForeign)
	w.token(jsontext.EndObject)
	w.out.Text(w.before)
	_, _ = w.out.Write(w.take())
	w.before = w.between
}

// geometryTypes gives the types that GeoJSON has in place of those it lacks.
var geometryTypes = map[model.PartType]model.PartType{
	model.CircularString: model.LineString, model.CompoundCurve: model.LineString, model.CurvePolygon: model.Polygon,
	model.MultiCurve: model.MultiLineString, model.MultiSurface: model.MultiPolygon, model.PolyhedralSurface: model.MultiPolygon,
}

// geometryType returns the type to write a part as, which is NoGeometry for triangles.
func geometryType(part model.Part) model.PartType {
	t := cmp.Or(geometryTypes[part.Type], part.Type)
	switch {
	case t == model.Triangle || t == model.TIN:
		return model.NoGeometry
	case t != model.GeometryCollection && slices.ContainsFunc(part.Parts, func(p model.Part) bool { return geometryType(p) != memberTypes[t] }):
		return model.GeometryCollection
	}
	return t
}

func (w *writer) geometry(part model.Part, foreign []model.Field) {
	t := geometryType(part)
	if t == model.NoGeometry {
		w.token(jsontext.Null)
		return
	}
	w.token(jsontext.BeginObject)
	w.members(model.Field{Name: "type", Value: model.Text(t.String())})
	w.members(foreign...)
	if t == model.GeometryCollection {
		w.token(jsontext.String("geometries"), jsontext.BeginArray)
		for _, member := range part.Parts {
			if geometryType(member) != model.NoGeometry {
				w.geometry(member, nil)
			}
		}
		w.token(jsontext.EndArray)
	} else {
		w.name("coordinates")
		w.coordinates(part)
	}
	w.token(jsontext.EndObject)
}

func (w *writer) coordinates(part model.Part) {
	if part.Type == model.Point && part.Line >= 0 {
		vertex, _ := w.m.Span(part.Line)
		w.position(w.m.FilePosition(vertex), vertex)
		return
	}
	w.token(jsontext.BeginArray)
	if part.Line >= 0 {
		path, vertices := codec.FilePath(w.m, part.Line)
		for i, p := range path.Vertices {
			w.position(p, vertices[i])
		}
	}
	for _, member := range part.Parts {
		w.coordinates(member)
	}
	w.token(jsontext.EndArray)
}

func (w *writer) position(p geom.Vec3, vertex int) {
	var measure model.Value
	if w.measures != nil {
		measure = w.measures.At(vertex)
	}
	w.token(jsontext.BeginArray, jsontext.Float(p.X), jsontext.Float(p.Y))
	if w.m.Marks(vertex)&model.NoHeight == 0 {
		w.token(jsontext.Float(p.Z))
	} else if measure != (model.Value{}) {
		w.token(jsontext.Null)
	}
	if measure != (model.Value{}) {
		w.value(measure)
	}
	w.token(jsontext.EndArray)
}
