// Package ply reads the Stanford polygon format, as text or in either byte order.
package ply

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/grow"
	"github.com/graze/graze/format/internal/indexed"
	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// Format is PLY.
var Format = &codec.Format{Name: "ply", Extensions: []string{".ply"}, Sniff: sniff, Read: read}

func sniff(head []byte) codec.Match {
	for line := range scan.Head(head) {
		return codec.SureIf(bytes.EqualFold(line, []byte("ply")))
	}
	return codec.No
}

// A role is what a property is used for. Those before unused index reader.row.
type role int

const (
	x role = iota
	y
	z
	radius
	unused
	index // of a vertex, or a list of them
)

type reader struct {
	values    *scan.Values
	set       indexed.Set
	vertices  int64 // as declared
	tubeField string
	hasZ      bool

	row                    [unused]float64
	indices                []uint32 // of the current row
	vertexRadii, edgeRadii []float64
}

// restart is the index -1, which parts triangle strips.
const restart = math.MaxUint32

func read(in *codec.Input, b *model.Builder) error {
	lines := scan.NewLines(in.Reader)
	h, err := readHeader(lines)
	if err != nil {
		return err
	}
	r := reader{values: scan.NewValues(lines), tubeField: strings.ToLower(in.TubeField)}
	r.values.Order = h.order
	if i := slices.IndexFunc(h.elements, func(e element) bool { return e.name == "vertex" }); i >= 0 {
		r.vertices = h.elements[i].count
	}
	if r.vertices > limit.Vertices {
		return lines.Wrap(limit.ErrVertices)
	}
	for _, e := range h.elements {
		if err := r.element(&e, b); err != nil {
			return err
		}
	}
	if h.order == nil {
		if word, _ := r.values.Word(""); len(word) > 0 {
			return r.values.Errorf("there are more rows than the header counts")
		}
	}
	if r.vertexRadii != nil {
		r.set.Radius = func(vertex uint32, _ int64) float64 { return r.vertexRadii[vertex] }
	} else if r.edgeRadii != nil {
		r.set.Radius = r.edgeRadius
	}
	if r.set.Empty() {
		err = r.set.Cloud(in.Context, b)
	} else {
		err = r.set.Build(in.Context, b)
	}
	b.HasZ = r.hasZ
	return err
}

func (r *reader) edgeRadius(_ uint32, edge int64) float64 {
	if edge >= int64(len(r.edgeRadii)) { // a face of two corners
		return 0
	}
	return r.edgeRadii[edge]
}

func (r *reader) element(e *element, b *model.Builder) error {
	roles, add, err := r.plan(e)
	if err != nil && e.count > 0 {
		return r.values.Wrap(err)
	}
	what := "the element " + scan.Quote(e.name)
	if len(e.properties) == 0 {
		return nil
	}
	for i := range e.count {
		if err := r.readRow(e, roles, what); err != nil {
			return err
		}
		if add == nil {
			continue
		}
		if err := add(i); err != nil {
			return r.values.Wrap(err)
		}
	}
	if add == nil {
		b.Skip(scan.Text([]byte(e.name))+" elements", int(e.count))
	}
	return nil
}

// plan returns the role of each property, and what to do with a row: nil for an unknown element.
func (r *reader) plan(e *element) (roles []role, add func(row int64) error, err error) {
	roles = slices.Repeat([]role{unused}, len(e.properties))
	assign := func(to role, list bool, names ...string) bool {
		i := e.find(list, names...)
		if i >= 0 && roles[i] == unused {
			roles[i] = to
			return true
		}
		return false
	}
	hasList := func() bool { return assign(index, true, "vertex_indices", "vertex_index") }
	switch e.name {
	case "vertex":
		if !assign(x, false, "x") || !assign(y, false, "y") {
			return nil, nil, errors.New("the element vertex has no properties x and y")
		}
		r.hasZ = assign(z, false, "z")
		hasRadius := assign(radius, false, r.tubeField)
		r.row[z] = 0
		return roles, func(int64) error {
			if hasRadius {
				r.vertexRadii = grow.Append(r.vertexRadii, r.row[radius])
			}
			return r.set.Vertex(geom.Vec3{X: r.row[x], Y: r.row[y], Z: r.row[z]})
		}, nil
	case "edge":
		if !hasList() && (!assign(index, false, "vertex1", "v1", "source") || !assign(index, false, "vertex2", "v2", "target")) {
			return nil, nil, errors.New("the element edge has neither vertex1 and vertex2 nor a list vertex_indices")
		}
		hasRadius := assign(radius, false, r.tubeField)
		return roles, func(row int64) error {
			if hasRadius {
				r.edgeRadii = grow.Append(r.edgeRadii, r.row[radius])
			}
			return r.set.Line(r.indices, row)
		}, nil
	case "face", "tristrips":
		if !hasList() {
			return nil, nil, fmt.Errorf("the element %s has no list vertex_indices", e.name)
		}
		if e.name == "tristrips" {
			return roles, r.addStrips, nil
		}
		return roles, func(row int64) error { return r.set.Face(r.indices, row) }, nil
	}
	return roles, nil, nil
}

func (r *reader) addStrips(row int64) error {
	for rest := append(r.indices, restart); len(rest) > 0; {
		end := slices.Index(rest, restart)
		if err := r.set.Strip(rest[:end], row); err != nil {
			return err
		}
		rest = rest[end+1:]
	}
	return nil
}

func (r *reader) readRow(e *element, roles []role, what string) (err error) {
	r.indices = r.indices[:0]
	for i, p := range e.properties {
		n := int64(1)
		if p.size != 0 {
			n, err = r.values.Below(limit.Vertices, p.size, what)
			if err != nil {
				return err
			}
		}
		switch roles[i] {
		case unused:
			err = r.values.Skip(n, p.value, what)
		case index:
			err = r.readIndices(n, p.value, e.name == "tristrips", what)
		default:
			r.row[roles[i]], err = r.values.Number(p.value, what)
		}
		if err != nil {
			return err
		}
	}
	// A row of the wrong length would shift all that follow.
	if extra, _ := scan.Field(r.values.TakeRest()); len(extra) > 0 {
		return r.values.Errorf("a row of %s, here or just before, does not have the values that the header lists", what)
	}
	return nil
}

func (r *reader) readIndices(n int64, t scan.Type, mayRestart bool, what string) error {
	for range n {
		switch v, err := r.values.Number(t, what); {
		case err != nil:
			return err
		case v == -1 && mayRestart:
			r.indices = append(r.indices, restart)
		case v >= 0 && v < float64(r.vertices) && v == math.Trunc(v):
			r.indices = append(r.indices, uint32(v))
		default:
			return r.values.Errorf("vertex %.16g is used, and the file has %d, counted from 0", v, r.vertices)
		}
	}
	return nil
}
