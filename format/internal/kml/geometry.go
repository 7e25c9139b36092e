package kml

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/grow"
	"github.com/graze/graze/format/internal/markup"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// A shape is a line, or a group of shapes.
type shape struct {
	kind    model.PartType
	line    codec.Positions
	members []shape
	track   *track // or nil
}

// A track is what a gx:Track has besides positions: arrays with a value for each.
type track struct {
	names  []string
	arrays map[string][]model.Value
	gaps   []int // where in the arrays the position is unknown
}

func (s *shape) note(name string, v model.Value) {
	t := s.track
	if t.arrays[name] == nil {
		t.names = append(t.names, name)
	}
	t.arrays[name] = grow.Append(t.arrays[name], v)
}

// geometry reads the current element into list, if it is a geometry.
func (r *reader) geometry(e markup.Element, list *[]shape) (isGeometry bool, err error) {
	var s shape
	switch e.Name.Local {
	case "Point":
		s.kind = model.Point
	case "LineString", "LinearRing":
		s.kind = model.LineString
	case "Track":
		s.kind, s.track = model.LineString, &track{arrays: map[string][]model.Value{}}
	case "Polygon":
		s.kind = model.Polygon
	case "MultiGeometry", "MultiTrack", "MultiPoint", "MultiLineString", "MultiPolygon", "GeometryCollection":
		s.kind = model.GeometryCollection
	case "Model":
		r.b.Skip("3D models", 1)
		return true, nil
	default:
		return false, nil
	}
	err = r.Children(func(child markup.Element) error { return r.detail(child, &s) })
	if e.Name.Local == "LinearRing" {
		s.line.Close()
	}
	*list = append(*list, s)
	return true, err
}

// detail reads a child of a geometry.
func (r *reader) detail(e markup.Element, s *shape) error {
	if s.kind >= model.Polygon {
		isGeometry, err := r.geometry(e, &s.members)
		if isGeometry {
			return err
		}
	}
	switch name := e.Name.Local; {
	case name == "coordinates" && s.kind < model.Polygon && s.track == nil:
		text, err := r.Text()
		if err != nil {
			return err
		}
		return parseCoordinates(text, &s.line)
	case (name == "outerBoundaryIs" || name == "innerBoundaryIs") && s.kind == model.Polygon:
		holes := len(s.members)
		err := r.Children(func(child markup.Element) error { return r.detail(child, s) })
		if name == "outerBoundaryIs" && 0 < holes && holes < len(s.members) {
			s.members[0], s.members[holes] = s.members[holes], s.members[0]
		}
		return err
	case name == "altitudeMode" || name == "extrude" || name == "tessellate":
		return r.setting(name)
	case name == "coordinates" || name == "coord" && s.track == nil:
		r.b.Skip("coordinates outside a line or a point", 1)
		return nil
	case s.track != nil:
		return r.trackDetail(e, s)
	}
	r.ignore(e)
	return nil
}

// setting makes an attribute of what the first of a placemark's geometries says about itself.
func (r *reader) setting(name string) error {
	text, err := r.Text()
	if bytes.HasPrefix(text, []byte("relativeTo")) {
		r.b.Warn("some heights are measured from the ground, whose own height the file does not give; they are taken as they are")
	}
	if !r.attributes.Has(name) {
		r.attributes.Add(name, markup.Infer(name, text))
	}
	return err
}

func (r *reader) trackDetail(e markup.Element, s *shape) error {
	switch name := e.Name.Local; name {
	case "when", "angles":
		text, err := r.String()
		s.note(name, model.Text(text))
		return err
	case "ExtendedData":
		return r.extendedData("", s)
	case "coord":
		text, err := r.Text()
		if err != nil || len(text) == 0 {
			s.track.gaps = append(s.track.gaps, len(s.track.gaps)+len(s.line.Points))
			return err
		}
		return parseCoord(text, &s.line)
	}
	r.ignore(e)
	return nil
}

var errTuple = errors.New("a position needs a longitude, a latitude and perhaps a height, and decimals need a point")

// parseCoord parses a track's position, whose numbers are parted by spaces.
func parseCoord(text []byte, line *codec.Positions) error {
	var xyz [3]float64
	n := 0
	for word := range bytes.FieldsFuncSeq(text, func(c rune) bool { return c <= ' ' || c == ',' }) {
		if n == len(xyz) {
			return errTuple
		}
		x, err := scan.Float(word)
		if err != nil {
			return err
		}
		xyz[n] = x
		n++
	}
	if n < 2 {
		return errTuple
	}
	line.Append(geom.FromArray(xyz), n == 3)
	return nil
}

// parseCoordinates parses positions that are parted by spaces, and their numbers
// by commas. People also put spaces around those commas, and one after a position.
func parseCoordinates(text []byte, line *codec.Positions) error {
	for len(text) > 0 {
		var xyz [3]float64
		n, more := 0, true
		rest := text
		var err error
		for ; more && n < len(xyz) && len(rest) > 0 && err == nil; n++ {
			end := 0
			for end < len(rest) && rest[end] > ' ' && rest[end] != ',' {
				end++
			}
			xyz[n], err = scan.Float(rest[:end])
			rest, more = bytes.CutPrefix(skipSpace(rest[end:]), []byte(","))
			if more && n == 2 && len(rest) > 0 && rest[0] > ' ' {
				err = errTuple
			}
			rest = skipSpace(rest)
		}
		if err == nil && n < 2 {
			err = errTuple
		}
		if err != nil {
			word, _ := scan.Field(text)
			return &markup.TextError{LinesBack: bytes.Count(text, []byte("\n")), Err: fmt.Errorf("in the position %s: %w", scan.Quote(word), err)}
		}
		line.Append(geom.FromArray(xyz), n == 3)
		text = rest
	}
	return nil
}

func skipSpace(text []byte) []byte {
	for len(text) > 0 && text[0] <= ' ' {
		text = text[1:]
	}
	return text
}

func (r *reader) addAll(shapes []shape, l label) error {
	for i := range shapes {
		if err := r.add(&shapes[i], l); err != nil {
			return err
		}
	}
	return nil
}

// add gives the current record a shape.
func (r *reader) add(s *shape, l label) error {
	if s.kind >= model.Polygon || len(s.line.Points) == 0 {
		if len(s.members) == 0 {
			r.b.Skip(codec.EmptyGeometries, 1)
		}
		r.b.BeginPart(s.exactKind())
		defer r.b.EndPart()
		return r.addAll(s.members, l)
	}
	if s.track != nil {
		r.addArrays(s.track, len(s.line.Points))
	}
	r.vertices += len(s.line.Points)
	return s.line.AddTo(r.b, l.name, l.layer, l.source)
}

var collections = map[model.PartType]model.PartType{
	model.Point: model.MultiPoint, model.LineString: model.MultiLineString, model.Polygon: model.MultiPolygon,
}

// exactKind returns the narrowest type that a shape fits.
func (s *shape) exactKind() model.PartType {
	if s.kind == model.Polygon && slices.ContainsFunc(s.members, func(m shape) bool { return m.kind != model.LineString || m.isMisshapen() }) {
		return model.GeometryCollection
	}
	if s.kind != model.GeometryCollection || len(s.members) == 0 {
		return s.kind
	}
	first := s.members[0].kind
	if collections[first] == 0 || slices.ContainsFunc(s.members, func(m shape) bool { return m.kind != first || m.isMisshapen() }) {
		return model.GeometryCollection
	}
	return collections[first]
}

// isMisshapen reports whether a shape becomes another type than its own: a line of one position, or a point of several.
func (s *shape) isMisshapen() bool {
	if s.kind >= model.Polygon {
		return s.kind == model.Polygon && s.exactKind() != model.Polygon
	}
	n := len(s.line.Points)
	return n > 0 && (n == 1) != (s.kind == model.Point)
}

// addArrays gives the next n vertices a track's values.
func (r *reader) addArrays(t *track, n int) {
	r.b.Ignore("times of a track that have no position", len(t.gaps))
	for _, name := range t.names {
		values, gaps := t.arrays[name], t.gaps
		if len(values) != n+len(gaps) {
			r.b.Warn(fmt.Sprintf("a track has %d positions and %d values of %s, which are left out", n+len(gaps), len(values), scan.Quote(name)))
			r.b.Ignore("arrays that do not fit their track", 1)
			continue
		}
		column, row := r.b.Column(name, model.PerVertex), r.vertices
		for i, v := range values {
			if len(gaps) > 0 && gaps[0] == i {
				gaps = gaps[1:]
				continue
			}
			column.Set(row, v)
			row++
		}
	}
}
