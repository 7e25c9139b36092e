package dxf

import (
	"bytes"
	"cmp"
	"math"
	"strings"

	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// records reads the groups from one code 0 to the next, and holds the last such record.
type records struct {
	expand func(vertices float64) error
	groups *groups
	names  names

	header
	name    string // of a block, of the block to insert, or of an attribute
	text    string // an attribute's value
	owner   string // a handle
	numbers []number
	built   entity // scratch, which spares an allocation for each

	layers map[string]string // the spelling that came first, by any other and by upper case
}

// A header is what every record has.
type header struct {
	kind, layer string
	place       int64
	source      model.Source
	handle      string
	onPaper     bool
	// dictionary is the handle of an insert's extension dictionary, which may lead to a clip.
	dictionary string
	attributes []model.Field
}

type number struct {
	code  int
	value float64
}

// record reads the record whose code 0 is the current group, and stops on the next.
func (r *records) record() error {
	g := r.groups
	kind := r.kind
	if !g.is(kind) {
		kind = r.names.decode(bytes.ToUpper(g.value[:min(len(g.value), 40)]))
	}
	r.header = header{kind: kind, layer: "0", place: g.place, source: model.Number(g.place)}
	r.name, r.text, r.owner, r.numbers = "", "", "", r.numbers[:0]
	// Numbers that nothing uses cannot make a file unreadable.
	wanted := builders[kind] != nil || kind == "POLYLINE" || kind == "VERTEX" || kind == "BLOCK" || kind == "SPATIAL_FILTER"
	for {
		if err := g.next(); err != nil || g.code == 0 {
			return err
		}
		switch {
		case wanted && g.code >= 10 && g.code < 39: // coordinates, which are most groups
			x, err := g.number()
			if err != nil {
				return err
			}
			r.numbers = append(r.numbers, number{g.code, x})
		case g.code == 2 && (wanted || kind == "ATTRIB" || kind == "LAYER") && r.name == "":
			r.name = r.names.decode(g.value)
		case g.code == 1 && kind == "ATTRIB" && r.text == "":
			r.text = r.names.decode(g.value)
		case g.code == 330 && (kind == "DICTIONARY" || kind == "SPATIAL_FILTER"):
			r.owner = string(g.value)
		case g.code == 360 && kind == "INSERT":
			r.dictionary = string(g.value)
		case wanted && attributeName(g.code) != "":
			r.attribute()
		case g.code == 5 && len(g.value) > 0:
			r.handle = scan.Text(g.value)
			r.source = model.ParseSource(r.handle)
		case g.code == 8 && len(g.value) > 0:
			r.layer = r.layerName(r.names.decode(g.value))
		case g.code == 101, g.code == 100 && g.is("AcDbHelix"): // what follows reuses the codes
			wanted = false
		case g.code == 67, wanted && isGeometry(g.code):
			x, err := g.number()
			if err != nil {
				return err
			}
			r.onPaper = r.onPaper || g.code == 67 && x == 1
			r.numbers = append(r.numbers, number{g.code, x})
		}
	}
}

// layerName returns the one spelling of a layer, whose name ignores case.
func (r *records) layerName(name string) string {
	if first, ok := r.layers[name]; ok {
		return first
	}
	upper := strings.ToUpper(name)
	first := cmp.Or(r.layers[upper], name)
	r.layers[name], r.layers[upper] = first, first
	return first
}

// attributeName returns the name of a group that becomes an attribute, or "".
func attributeName(code int) string {
	switch code {
	case 6:
		return "linetype"
	case 39:
		return "thickness"
	case 62:
		return "color"
	case 370:
		return "lineweight"
	case 420:
		return "true_color"
	}
	return ""
}

// attribute adds the current group as an attribute: a number if it is one, or else a text.
func (r *records) attribute() {
	g := r.groups
	x, err := 0.0, scan.ErrNoNumber
	if g.code != 6 {
		x, err = scan.Float(g.textValue())
	}
	v := model.Float(x)
	if err != nil {
		v = model.Text(r.names.decode(g.textValue()))
	} else if g.code != 39 && x == float64(int32(x)) {
		v = model.Int(int64(x))
	}
	r.attributes = append(r.attributes, model.Field{Name: attributeName(g.code), Value: v})
}

// real returns the number with a code, or the default.
func (r *records) real(code int, otherwise float64) float64 {
	for _, n := range r.numbers {
		if n.code == code {
			return n.value
		}
	}
	return otherwise
}

func (r *records) integer(code int) int {
	return int(max(-math.MaxInt32, min(r.real(code, 0), math.MaxInt32)))
}

func (r *records) has(code int) bool { return !math.IsNaN(r.real(code, math.NaN())) }

// point returns the point whose X has a code.
func (r *records) point(code int) geom.Vec3 {
	return geom.Vec3{X: r.real(code, 0), Y: r.real(code+10, 0), Z: r.real(code+20, 0)}
}

// reals returns all numbers with a code.
func (r *records) reals(code int) (list []float64) {
	for _, n := range r.numbers {
		if n.code == code {
			list = append(list, n.value)
		}
	}
	return list
}

// points returns all points whose X has a code, and the bulge that follows each.
func (r *records) points(code int) (points []geom.Vec3, bulges []float64) {
	for _, n := range r.numbers {
		switch last := len(points) - 1; {
		case n.code == code:
			points, bulges = append(points, geom.Vec3{X: n.value}), append(bulges, 0)
		case last < 0:
		case n.code == code+10:
			points[last].Y = n.value
		case n.code == code+20:
			points[last].Z = n.value
		case n.code == 42:
			bulges[last] = n.value
		}
	}
	return points, bulges
}

// extrusion returns the unit normal of a planar entity.
func (r *records) extrusion() geom.Vec3 {
	normal := geom.Vec3{X: r.real(210, 0), Y: r.real(220, 0), Z: r.real(230, 1)}
	if normal.Len() == 0 {
		return geom.Vec3{Z: 1}
	}
	return normal.Unit()
}

// plane returns the record's object coordinate system.
func (r *records) plane() geom.Mat4 { return planeOf(r.extrusion()) }

// planeOf returns the coordinate system with a unit normal, by the arbitrary axis algorithm.
func planeOf(z geom.Vec3) geom.Mat4 {
	world := geom.Vec3{Z: 1}
	if math.Abs(z.X) < 1.0/64 && math.Abs(z.Y) < 1.0/64 {
		world = geom.Vec3{Y: 1}
	}
	x := world.Cross(z).Unit()
	y := z.Cross(x)
	return geom.Mat4{x.X, x.Y, x.Z, 0, y.X, y.Y, y.Z, 0, z.X, z.Y, z.Z, 0, 0, 0, 0, 1}
}
