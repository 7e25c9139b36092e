package geojson

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/grow"
	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// An object is a collection, a feature or a geometry. Members come in any order,
// so they are gathered before they are interpreted.
type object struct {
	kind           string
	id, crs        model.Value
	nullProperties bool
	hasFeatures    bool
	properties     []model.Field
	foreign        []model.Field
	geometry       *object
	geometries     []*object
	coordinates    coordinates
}

// coordinates holds the nested arrays of a geometry.
type coordinates struct {
	// nesting has '[' and ']' for each array of arrays, and one of the codes below for each other array.
	nesting  []byte
	points   []geom.Vec3
	measures []model.Value // for each position with codeMeasured or codeFlatMeasured
	err      error         // the first fault
}

const (
	codeEmpty        = 'e'
	codeFlat         = '2'
	codeHigh         = '3'
	codeMeasured     = '4'
	codeFlatMeasured = 'm'
)

var errNesting = errors.New("the arrays are not nested as this type needs")

// A decoder reads objects. It reuses their memory from one feature to the next.
type decoder struct {
	json    *jsontext.Decoder
	input   *unseparated
	objects []*object
	used    int
	recent  [1 << 10]string // short texts with no escapes, by hash, so that names are decoded once

	// feature is called at each element of a collection's features, so that they
	// are never all in memory.
	feature func(depth int) error
	// surplus counts the numbers after the fourth of a position.
	surplus int
}

// unseparated turns the record separators of a sequence into spaces.
type unseparated struct {
	r    io.Reader
	done int64
}

func (u *unseparated) Read(p []byte) (int, error) {
	n, err := u.r.Read(p)
	for rest := p[:n]; ; {
		i := bytes.IndexByte(rest, 0x1e)
		if i < 0 {
			break
		}
		rest[i], rest = ' ', rest[i+1:]
	}
	u.done += int64(n)
	return n, err
}

// each reads an array or an object, and calls item for each element or member.
func (d *decoder) each(item func() error) error {
	if _, err := d.json.ReadToken(); err != nil {
		return d.explain(err)
	}
	for kind := d.json.PeekKind(); kind != ']' && kind != '}' && kind != 0; kind = d.json.PeekKind() {
		if err := item(); err != nil {
			return err
		}
	}
	_, err := d.json.ReadToken()
	return d.explain(err)
}

func (d *decoder) explain(err error) error {
	if err == nil {
		return nil
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return scan.AtOffset(d.input.done, errors.New("the file ends inside a JSON value"))
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return scan.AtOffset(syntax.ByteOffset, fmt.Errorf("the JSON is not valid: %w", syntax.Err))
	}
	return d.here(cmp.Or(errors.Unwrap(err), err))
}

func (d *decoder) here(err error) error { return scan.AtOffset(d.json.InputOffset(), err) }

var textSeed = maphash.MakeSeed()

func (d *decoder) value() (model.Value, error) {
	raw, err := d.json.ReadValue()
	switch {
	case err != nil:
		return model.Value{}, d.explain(err)
	case raw[0] != '"' || len(raw) > 32:
		return codec.JSONValue(raw), nil
	}
	spelling := raw[1 : len(raw)-1]
	recent := &d.recent[maphash.Bytes(textSeed, spelling)%uint64(len(d.recent))]
	if *recent == string(spelling) {
		return model.Text(*recent), nil
	}
	text := codec.JSONText(raw)
	if text == string(spelling) {
		*recent = text
	}
	return model.Text(text), nil
}

// object reads an object, or null as nil. The error for anything else says what it should be.
func (d *decoder) object(what string, depth int) (*object, error) {
	if depth > limit.Depth {
		return nil, d.here(limit.ErrDepth)
	}
	if d.json.PeekKind() != '{' {
		v, err := d.value()
		if err != nil || v.Kind() == model.KindNull {
			return nil, err
		}
		return nil, d.here(fmt.Errorf("%s is %s, not an object", what, scan.Quote(v.String())))
	}
	if d.used == len(d.objects) {
		d.objects = append(d.objects, new(object))
	}
	o := d.objects[d.used]
	d.used++
	c := &o.coordinates
	*o = object{
		properties: o.properties[:0], foreign: o.foreign[:0], geometries: o.geometries[:0],
		coordinates: coordinates{nesting: c.nesting[:0], points: c.points[:0], measures: c.measures[:0]},
	}
	return o, d.each(func() error { return d.member(o, depth) })
}

// member reads a name and its value. A name in another case will do for a member that is still missing.
func (d *decoder) member(o *object, depth int) (err error) {
	key, err := d.value()
	if err != nil {
		return err
	}
	name, next := key.String(), d.json.PeekKind()
	is := func(member string, missing bool) bool {
		return len(name) == len(member) && (name == member || missing && strings.EqualFold(name, member))
	}
	var v model.Value
	switch {
	case is("type", o.kind == ""):
		v, err = d.value()
		o.kind = v.String()
	case is("id", o.id == model.Value{}):
		o.id, err = d.value()
	case is("crs", o.crs == model.Value{}):
		o.crs, err = d.value()
	case is("properties", len(o.properties) == 0) && next == '{':
		err = d.each(func() error { return d.property(o) })
	case name == "properties":
		v, err = d.value()
		o.nullProperties = v.Kind() == model.KindNull
		if !o.nullProperties && v != model.JSON("[]") { // which PHP writes for {}
			o.foreign = append(o.foreign, model.Field{Name: name, Value: v})
		}
	case is("coordinates", len(o.coordinates.nesting) == 0):
		err = d.coordinates(&o.coordinates, 0)
	case is("geometry", o.geometry == nil):
		o.geometry, err = d.object("a geometry", depth+1)
	case is("geometries", len(o.geometries) == 0):
		err = d.array(name, func() error {
			member, err := d.object("a geometry", depth+1)
			o.geometries = append(o.geometries, member)
			return err
		})
	case is("features", !o.hasFeatures) && (o.kind == "" || !strings.EqualFold(o.kind, "Feature")):
		o.hasFeatures = true
		err = d.array(name, func() error { return d.feature(depth + 1) })
	default:
		v, err = d.value()
		o.foreign = append(o.foreign, model.Field{Name: name, Value: v})
	}
	return err
}

// array is each for a member that must be an array or null.
func (d *decoder) array(name string, item func() error) error {
	if d.json.PeekKind() == '[' {
		return d.each(item)
	}
	v, err := d.value()
	if err != nil || v.Kind() == model.KindNull {
		return err
	}
	return d.here(fmt.Errorf("%s is not an array", scan.Quote(name)))
}

func (d *decoder) property(o *object) error {
	key, err := d.value()
	if err != nil {
		return err
	}
	v, err := d.value()
	o.properties = append(o.properties, model.Field{Name: key.String(), Value: v})
	return err
}

// coordinates reads an array of arrays, or a position. A fault other than the JSON's goes to c.err.
func (d *decoder) coordinates(c *coordinates, depth int) error {
	if depth > limit.Depth {
		return d.here(limit.ErrDepth)
	}
	if d.json.PeekKind() != '[' {
		v, err := d.value()
		if v.Kind() != model.KindNull || depth > 0 {
			c.err = cmp.Or(c.err, errNesting)
		}
		c.nesting = append(c.nesting, codeEmpty)
		return err
	}
	var p position
	nested := false
	err := d.each(func() error {
		if !nested && (p.numbers > 0 || d.json.PeekKind() != '[') {
			return d.number(c, &p)
		}
		if !nested {
			c.nesting, nested = append(c.nesting, '['), true
		}
		return d.coordinates(c, depth+1)
	})
	switch {
	case nested:
		c.nesting = append(c.nesting, ']')
	case p.numbers == 0:
		c.nesting = append(c.nesting, codeEmpty)
	case p.numbers == 1:
		c.err = cmp.Or(c.err, errors.New("a position has only one number"))
	default:
		c.nesting = grow.Append(c.nesting, p.code())
		c.points = grow.Append(c.points, geom.Vec3{X: p.xyz[0], Y: p.xyz[1], Z: p.xyz[2]})
	}
	return err
}

// A position is one that is being read.
type position struct {
	xyz     [3]float64
	numbers int
	hasZ    bool
}

func (p *position) code() byte {
	switch {
	case p.numbers > 3 && p.hasZ:
		return codeMeasured
	case p.numbers > 3:
		return codeFlatMeasured
	case p.hasZ:
		return codeHigh
	}
	return codeFlat
}

func (d *decoder) number(c *coordinates, p *position) error {
	raw, err := d.json.ReadValue()
	if err != nil {
		return d.explain(err)
	}
	axis := p.numbers
	p.numbers++
	switch {
	case axis > 3:
		d.surplus++
	case axis == 3:
		c.measures = grow.Append(c.measures, codec.JSONValue(raw))
	case raw[0] == '[':
		c.err = cmp.Or(c.err, errNesting)
	case axis < 2 || raw[0] != 'n':
		if raw[0] == '"' { // from a spreadsheet
			raw = raw[1 : len(raw)-1]
		}
		p.xyz[axis], err = scan.Float(raw)
		c.err, p.hasZ = cmp.Or(c.err, err), axis == 2
	}
	return nil
}
