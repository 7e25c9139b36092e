package dxf

import (
	"bytes"
	"math"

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
	name    string // of a block, or the block to insert
	numbers []number
}

// A header is what every record has.
type header struct {
	kind, layer string
	place       int64
	source      model.Source
	onPaper     bool
}

type number struct {
	code  int
	value float64
}

// record reads the record whose code 0 is the current group, and stops on the next.
func (r *records) record() error {
	g := r.groups
	kind := r.names.decode(bytes.ToUpper(g.value[:min(len(g.value), 40)]))
	r.header = header{kind: kind, layer: "0", place: g.place, source: model.Number(g.place)}
	r.name, r.numbers = "", r.numbers[:0]
	// Numbers that nothing uses cannot make a file unreadable.
	wanted := builders[kind] != nil || kind == "POLYLINE" || kind == "VERTEX" || kind == "BLOCK"
	for {
		if err := g.next(); err != nil || g.code == 0 {
			return err
		}
		switch {
		case g.code == 2 && wanted:
			r.name = r.names.decode(g.value)
		case g.code == 5 && len(g.value) > 0:
			r.source = model.ParseSource(scan.Text(g.value))
		case g.code == 8 && len(g.value) > 0:
			r.layer = r.names.decode(g.value)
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

// plane returns the record's object coordinate system, by the arbitrary axis algorithm.
func (r *records) plane() geom.Mat4 {
	z, world := r.extrusion(), geom.Vec3{Z: 1}
	if math.Abs(z.X) < 1.0/64 && math.Abs(z.Y) < 1.0/64 {
		world = geom.Vec3{Y: 1}
	}
	x := world.Cross(z).Unit()
	y := z.Cross(x)
	return geom.Mat4{x.X, x.Y, x.Z, 0, y.X, y.Y, y.Z, 0, z.X, z.Y, z.Z, 0, 0, 0, 0, 1}
}
