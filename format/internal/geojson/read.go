package geojson

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/crs"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// A reader adds each feature to a model as a record.
type reader struct {
	decoder
	in *codec.Input
	b  *model.Builder

	count int64 // of the features so far
	crs   model.Value

	// Of the current feature.
	name, layer string
	source      model.Source
	lines       []line
	rest        coordinates // what is left of its current geometry
}

// A line is one of a feature's, or else the opening or the closing of a part.
type line struct {
	opens    model.PartType
	points   []geom.Vec3
	codes    []byte
	measures []model.Value
	apart    bool // each position is a point, which for a large MultiPoint saves most of the memory
	unclosed bool // a ring that must return to its first position
}

func (l *line) vertices() int {
	if l.unclosed {
		return len(l.points) + 1
	}
	return len(l.points)
}

func read(in *codec.Input, b *model.Builder) error {
	r := reader{in: in, b: b, crs: model.Null()}
	input := &unseparated{r: in}
	r.decoder = decoder{json: jsontext.NewDecoder(input, lenient), input: input, feature: r.element}
	in.Geographic = true
	for {
		var err error
		switch r.json.PeekKind() {
		case '{':
			err = r.element(0)
		case '[':
			err = r.each(func() error { return r.element(0) })
		default:
			_, err = r.json.ReadToken()
			if errors.Is(err, io.EOF) {
				b.Metadata(crsHint, r.crs)
				b.Skip("numbers after the fourth of a position", r.surplus)
				return nil
			}
			err = cmp.Or(r.explain(err), r.here(errors.New("GeoJSON is an object, not a single value")))
		}
		if err != nil {
			return err
		}
	}
}

// element reads a collection of features, a feature, or a geometry that stands for one.
func (r *reader) element(depth int) error {
	start, used := r.json.InputOffset(), r.used
	o, err := r.object("a feature", depth)
	if err != nil {
		return err
	}
	r.used = used
	if o == nil {
		o = &object{kind: "Feature"}
	}
	r.noteCRS(o)
	if o.hasFeatures || strings.EqualFold(o.kind, "FeatureCollection") {
		o.eachForeign(func(name string, v model.Value) { r.b.Metadata(ofCollection+name, v) })
		return nil
	}
	if err := r.record(o); err != nil {
		return scan.AtOffset(start, fmt.Errorf("feature %d: %w", r.count, err))
	}
	r.count++
	return nil
}

// eachForeign is for an object that is no feature, so that its id and properties are foreign too.
func (o *object) eachForeign(f func(name string, v model.Value)) {
	if o.id != (model.Value{}) {
		f("id", o.id)
	}
	if len(o.properties) > 0 {
		var e encoder
		e.object(o.properties)
		f("properties", model.JSON(string(e.take())))
	}
	for _, member := range o.foreign {
		f(member.Name, member.Value)
	}
}

func (r *reader) noteCRS(o *object) {
	if o.crs.Kind() <= model.KindNull || o.crs == r.crs {
		return
	}
	name := crsName(o.crs)
	if r.crs != model.Null() && name != crsName(r.crs) {
		r.b.Skip("crs members other than the first", 1)
		r.b.Warn("the features declare different coordinate systems, and are all taken to be in the first")
		return
	}
	r.crs = o.crs
	if name == localCRS {
		r.in.Geographic = false
	} else {
		r.in.OtherCRS, r.b.Unit = name, crs.FromText([]byte(name)).Unit
	}
}

func (r *reader) record(o *object) error {
	b := r.b
	b.BeginRecord(o.id)
	for _, member := range o.foreign {
		codec.SetExtra(b, ofFeature+member.Name, member.Value)
	}
	if o.nullProperties {
		codec.SetExtra(b, propertiesHint, model.Null())
	}
	geometry := o
	if o.geometry != nil || strings.EqualFold(o.kind, "Feature") {
		geometry = o.geometry
	}
	if geometry != nil && geometry != o {
		geometry.eachForeign(func(name string, v model.Value) { codec.SetExtra(b, ofGeometry+name, v) })
	}
	r.lines = r.lines[:0]
	if err := r.geometry(geometry); err != nil {
		return err
	}
	r.name, r.layer, r.source = labels(o.id, o.properties)
	if r.source == (model.Source{}) {
		r.source = model.Number(r.count)
	}
	along, err := r.attributes(o.properties)
	if err != nil {
		return err
	}
	return r.addLines(&along)
}

// memberTypes gives the type of the arrays within each type's coordinates.
var memberTypes = [model.GeometryCollection]model.PartType{
	model.Polygon: model.LineString, model.MultiPoint: model.Point, model.MultiLineString: model.LineString, model.MultiPolygon: model.Polygon,
}

var types = []model.PartType{
	model.Point, model.LineString, model.Polygon, model.MultiPoint, model.MultiLineString, model.MultiPolygon, model.GeometryCollection,
}

// geometry adds to r.lines.
func (r *reader) geometry(o *object) error {
	if o == nil {
		r.b.Skip(codec.NullGeometries, 1)
		return nil
	}
	r.noteCRS(o)
	i := slices.IndexFunc(types, func(t model.PartType) bool { return strings.EqualFold(o.kind, t.String()) })
	switch {
	case o.kind == "":
		return errors.New(`the object has no "type", so it is not GeoJSON`)
	case i < 0 && strings.EqualFold(o.kind, "Topology"):
		return errors.New("this is TopoJSON; convert it to GeoJSON first")
	case i < 0:
		return fmt.Errorf("%s is not a GeoJSON geometry", scan.Quote(o.kind))
	case types[i] == model.GeometryCollection:
		return r.collection(o.geometries)
	case len(o.coordinates.nesting) == 0 && o.coordinates.err == nil:
		return fmt.Errorf(`a %s has no "coordinates"`, o.kind)
	}
	r.rest = o.coordinates
	err := r.rest.err
	if err == nil {
		err = r.part(types[i], false)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", o.kind, err)
	}
	return nil
}

func (r *reader) collection(members []*object) error {
	r.lines = append(r.lines, line{opens: model.GeometryCollection})
	if len(members) == 0 {
		r.b.Skip(codec.EmptyGeometries, 1)
	}
	for _, member := range members {
		if err := r.geometry(member); err != nil {
			return err
		}
		if member != nil {
			member.eachForeign(func(string, model.Value) { r.b.Skip("foreign members within a GeometryCollection", 1) })
		}
	}
	r.lines = append(r.lines, line{})
	return nil
}

// part takes the next array of r.rest as a geometry of a type.
func (r *reader) part(t model.PartType, isRing bool) error {
	c := &r.rest
	r.lines = append(r.lines, line{opens: t})
	switch code := c.nesting[0]; {
	case code == codeEmpty:
		r.b.Skip(codec.EmptyGeometries, 1)
	case (code == '[') == (t == model.Point):
		return errNesting
	case t == model.Point:
		r.takeLine(c.nesting[:1], false)
	case t == model.MultiPoint && c.nextIsPositions():
		end := slices.Index(c.nesting, ']')
		l := c.take(c.nesting[1:end])
		l.apart = true
		r.lines, c.nesting = append(r.lines, l), c.nesting[end:]
	case t == model.LineString:
		end := slices.Index(c.nesting, ']')
		codes := c.nesting[1:end]
		if slices.Contains(codes, '[') {
			return errNesting
		}
		positions := slices.DeleteFunc(codes, func(code byte) bool { return code == codeEmpty })
		r.b.Skip(codec.EmptyGeometries, len(codes)-len(positions))
		r.takeLine(positions, isRing)
		c.nesting = c.nesting[end:]
	default:
		for c.nesting = c.nesting[1:]; c.nesting[0] != ']'; {
			if err := r.part(memberTypes[t], t == model.Polygon); err != nil {
				return err
			}
		}
	}
	c.nesting = c.nesting[1:]
	r.lines = append(r.lines, line{})
	return nil
}

// nextIsPositions reports whether the array of arrays that starts c holds only positions.
func (c *coordinates) nextIsPositions() bool {
	return c.nesting[1+bytes.IndexAny(c.nesting[1:], "[]"+string(codeEmpty))] == ']'
}

// take removes the positions with these codes from c.
func (c *coordinates) take(codes []byte) line {
	n := len(codes)
	l := line{points: c.points[:n], codes: codes, measures: c.measures}
	c.points = c.points[n:]
	for i := 0; i < n && len(c.measures) > 0; i++ {
		if isMeasured(codes[i]) {
			c.measures = c.measures[1:]
		}
	}
	return l
}

// takeLine moves the positions with these codes from r.rest to r.lines.
func (r *reader) takeLine(codes []byte, isRing bool) {
	n := len(codes)
	if n == 0 {
		return
	}
	l := r.rest.take(codes)
	codec.FillHeights(r.b, l.points, func(i int) bool { return hasHeight(codes[i]) })
	first, last := l.points[0], l.points[n-1]
	if isRing && first.X == last.X && first.Y == last.Y && !hasHeight(codes[0]) && !hasHeight(codes[n-1]) {
		l.points[n-1] = first
	}
	l.unclosed = isRing && l.points[0] != l.points[n-1]
	r.lines = append(r.lines, l)
}

func hasHeight(code byte) bool  { return code == codeHigh || code == codeMeasured }
func isMeasured(code byte) bool { return code == codeMeasured || code == codeFlatMeasured }

// along holds the properties that have a value for each vertex or segment of a feature.
type along struct {
	sources      []model.Value // none, or one for each segment and point
	radii        []model.Value // none, or as many as are used in turn
	radiusColumn *model.Column // if radii is not an attribute
	tubes        bool          // radii are the model's
}

// attributes gives the record its properties, except those that run along its lines.
func (r *reader) attributes(properties []model.Field) (a along, err error) {
	var vertices, segments int
	for i := range r.lines {
		n := r.lines[i].vertices()
		vertices, segments = vertices+n, segments+n
		if n > 1 && !r.lines[i].apart {
			segments--
		}
	}
	radiusField := cmp.Or(r.in.TubeField, radiusProperty)
	radius := property(properties, radiusField)
	for _, p := range properties {
		switch {
		case p.Name == segmentSources && segments > 0 && len(elements(p.Value)) == segments:
			a.sources = elements(p.Value)
		case p.Value == radius && strings.EqualFold(p.Name, radiusField) && vertices > 1 && len(elements(radius)) == vertices:
			a.radii, a.radiusColumn = elements(radius), r.b.Column(p.Name, model.PerVertex)
		default:
			r.b.Attribute(p.Name, p.Value)
		}
	}
	a.tubes = r.in.TubeField != "" && radius.Kind() > model.KindNull
	if !a.tubes || a.radii != nil {
		return a, nil
	}
	a.radii = elements(radius)
	if a.radii == nil {
		a.radii = []model.Value{radius}
	}
	for i := range r.lines {
		n := r.lines[i].vertices()
		if r.lines[i].apart {
			n = 1
		}
		if n > 0 && len(a.radii) > 1 && len(a.radii) != n {
			return a, fmt.Errorf("there are %d radii for %d positions", len(a.radii), n)
		}
	}
	return a, nil
}

// elements returns those of an array, and nil for any other value.
func elements(v model.Value) []model.Value {
	var raw []jsontext.Value
	if v.Kind() != model.KindJSON || json.Unmarshal([]byte(v.String()), &raw, lenient) != nil {
		return nil
	}
	list := make([]model.Value, len(raw))
	for i := range raw {
		list[i] = codec.JSONValue(raw[i])
	}
	return list
}

func (r *reader) addLines(a *along) error {
	if len(r.lines) == 3 && (len(r.lines[1].points) > 1) == (r.lines[0].opens == model.LineString) && r.lines[0].opens <= model.LineString {
		return r.addLine(&r.lines[1], a) // its length says what it is
	}
	for i := range r.lines {
		switch l := &r.lines[i]; {
		case l.opens != model.NoGeometry:
			r.b.BeginPart(l.opens)
		case l.points == nil:
			r.b.EndPart()
		case l.apart:
			if err := r.addPoints(l, a); err != nil {
				return err
			}
		default:
			if err := r.addLine(l, a); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *reader) addPoints(l *line, a *along) error {
	rest := coordinates{points: l.points, measures: l.measures}
	for i := range l.codes {
		point := rest.take(l.codes[i : i+1])
		if err := r.addLine(&point, a); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) addLine(l *line, a *along) error {
	b, n, measured := r.b, l.vertices(), 0
	b.Begin(r.name, r.layer)
	for i := range n {
		source, at := r.source, i
		if a.sources != nil {
			source = sourceOf(a.sources[max(i-1, 0)])
		}
		if i == len(l.points) {
			at, measured = 0, 0
		}
		if err := b.Vertex(l.points[at], source); err != nil {
			return err
		}
		if hasHeight(l.codes[at]) {
			b.HasZ = true
		} else {
			b.Mark(model.NoHeight)
		}
		if isMeasured(l.codes[at]) {
			b.Set(b.Column(measureColumn, model.PerVertex), l.measures[measured])
			measured++
		}
		if len(a.radii) > 0 {
			if err := r.addRadius(a, a.radii[i%len(a.radii)]); err != nil {
				return fmt.Errorf("the property %s: %w", scan.Quote(r.in.TubeField), err)
			}
		}
	}
	if a.sources != nil {
		a.sources = a.sources[max(n-1, 1):]
	}
	if a.radiusColumn != nil {
		a.radii = a.radii[n:]
	}
	return nil
}

func (r *reader) addRadius(a *along, v model.Value) error {
	if a.radiusColumn != nil {
		r.b.Set(a.radiusColumn, v)
	}
	if !a.tubes {
		return nil
	}
	radius, err := codec.Radius(v)
	if err != nil {
		return err
	}
	return r.b.Radius(radius)
}
