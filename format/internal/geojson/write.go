package geojson

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/model"
)

// write writes a feature for each line, each on a line of text.
func write(out *codec.Output, m *model.Model) error {
	out.Took(codec.Names | codec.Layers | codec.Sources | codec.Radii | codec.Degrees | codec.CRS)
	w := writer{out, m}
	before, between, after := `{"type":"FeatureCollection",`+w.crs()+`"features":[`+"\n", ",\n", "\n]}\n"
	prefix := "{"
	switch out.Extension {
	case ".geojsons":
		prefix = "\x1e{"
		fallthrough
	case ".geojsonl", ".jsonl", ".ndjson":
		before, between, after, prefix = "", "\n", "\n", prefix+w.crs()
	}
	w.Text(before)
	for line := range m.Lines() {
		if line > 0 {
			w.Text(between)
		}
		w.Text(prefix)
		w.feature(line)
		if err := out.Err(); err != nil {
			return err
		}
	}
	w.Text(after)
	if m.Frame == nil && m.CRS == "" {
		out.Note("the file declares a local system; for longitude and latitude, read with --degrees and without --raw")
	}
	return nil
}

type writer struct {
	*codec.Output
	m *model.Model
}

// crs returns the member that keeps plain coordinates from being taken for degrees.
func (w writer) crs() string {
	if w.m.Frame != nil {
		return ""
	}
	return `"crs":{"type":"name","properties":{"name":` + quote(cmp.Or(w.m.CRS, localCRS)) + `}},`
}

// feature writes a line's feature after its opening brace.
func (w writer) feature(line int) {
	w.Text(`"type":"Feature",`)
	if source := w.m.Source(line, 0); source != (model.Source{}) {
		w.Text(`"id":` + sourceValue(source) + ",")
	}
	w.Text(`"properties":{`)
	w.properties(line)
	start, end := w.m.Span(line)
	if end-start == 1 {
		w.Text(`},"geometry":{"type":"Point","coordinates":`)
		w.position(start)
	} else {
		w.Text(`},"geometry":{"type":"LineString","coordinates":`)
		w.array(start, end, w.position)
	}
	w.Text("}}")
}

func (w writer) properties(line int) {
	m, comma := w.m, ""
	key := func(name string) {
		w.Text(comma + `"` + name + `":`)
		comma = ","
	}
	if name := m.Name(line); name != "" {
		key("name")
		w.Text(quote(name))
	}
	if layer := m.Layer(line); layer != "" {
		key("layer")
		w.Text(quote(layer))
	}
	start, end := m.Span(line)
	if !codec.OneSource(m, line) {
		key(segmentSources)
		w.array(0, end-start-1, func(segment int) { w.Text(sourceValue(m.Source(line, segment))) })
	}
	if m.Radii == nil {
		return
	}
	key("radius")
	if radii := m.Radii[start:end]; slices.Min(radii) == slices.Max(radii) {
		w.Float(radii[0])
	} else {
		w.array(start, end, func(vertex int) { w.Float(m.Radii[vertex]) })
	}
}

func (w writer) position(vertex int) {
	p := w.m.Vertices[vertex]
	if w.m.Frame != nil {
		p = w.m.Frame.ToDegrees(p)
	}
	xyz, n := [3]float64{p.X, p.Y, p.Z}, 2
	if w.m.HasZ {
		n = 3
	}
	w.array(0, n, func(axis int) { w.Float(xyz[axis]) })
}

func (w writer) array(from, to int, element func(int)) {
	w.Text("[")
	for i := from; i < to; i++ {
		if i > from {
			w.Text(",")
		}
		element(i)
	}
	w.Text("]")
}

func sourceValue(source model.Source) string {
	if _, numbered := source.Int(); numbered {
		return source.String()
	}
	return quote(source.String())
}

func quote(s string) string {
	quoted, _ := json.Marshal(s) // a string always has an encoding
	return string(quoted)
}
