// Package ply reads and writes the Stanford polygon format, as text or in either byte order.
package ply

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/indexed"
	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// Format is PLY.
var Format = &codec.Format{Name: "ply", Extensions: []string{".ply"}, Sniff: sniff, Read: read, Write: write}

func sniff(head []byte) codec.Match {
	for line := range scan.Head(head) {
		return codec.SureIf(bytes.EqualFold(line, []byte("ply")))
	}
	return codec.No
}

// The names of metadata. There is none if graze wrote the header by itself.
const (
	headerField   = "ply" + codec.Hint + "header"
	commentsField = "ply.comments"
)

// PLY has no element for points among edges or faces, so this one is graze's own.
const pointElement, pointIndex = "point", "vertex_index"

const banner = "comment written by graze"

// A role is what a property is used for. Those before attribute index reader.position.
type role int

const (
	x role = iota
	y
	z
	attribute // a value for a column
	index     // of a vertex, or a list of them
	unused
)

type reader struct {
	values   *scan.Values
	b        *model.Builder
	set      indexed.Set
	vertices int64 // as declared
	hasZ     bool

	// Edges and points are numbered on from one element to the next, and so are faces and strips.
	lineRows, faceRows int64

	position [attribute]float64
	indices  []uint32 // of the current row
	list     []byte   // scratch
}

// A plan says how to read an element.
type plan struct {
	roles   []role          // of each property
	columns []*model.Column // of each that is an attribute
	first   int64           // the number of its first row
	add     func(row int64) error
}

// restart is the index -1, which parts triangle strips.
const restart = math.MaxUint32

func read(in *codec.Input, b *model.Builder) error {
	lines := scan.NewLines(in.Reader)
	h, err := readHeader(lines)
	if err != nil {
		return err
	}
	if !slices.Equal(h.comments, []string{banner}) {
		b.Metadata(headerField, model.Text(string(h.text)))
		if len(h.comments) > 0 {
			b.Metadata(commentsField, model.Text(strings.Join(h.comments, "\n")+"\n"))
		}
	}
	r := reader{values: scan.NewValues(lines), b: b, vertices: h.element("vertex").count}
	if order := orders[h.format]; order != nil {
		r.values.Order = order
	}
	if r.vertices > limit.Vertices {
		return lines.Wrap(limit.ErrVertices)
	}
	for _, e := range h.elements {
		if err := r.element(&e); err != nil {
			return err
		}
	}
	if r.values.Order == nil {
		if word, _ := r.values.Word(""); len(word) > 0 {
			return r.values.Errorf("there are more rows than the header counts")
		}
	}
	if r.set.Empty() {
		err = r.set.Cloud(in, b)
	} else {
		r.set.Source = func(_ uint32, row int64) model.Source { return model.Number(max(row, ^row)) }
		err = r.set.Build(in, b)
	}
	b.HasZ = r.hasZ
	return err
}

func (r *reader) element(e *element) error {
	p, err := r.plan(e)
	if err != nil && e.count > 0 {
		return r.values.Wrap(err)
	}
	what := "the element " + scan.Quote(e.name)
	if len(e.properties) == 0 {
		return nil
	}
	for row := p.first; row < p.first+e.count; row++ {
		if err := r.readRow(e, &p, row, what); err != nil {
			return err
		}
		if p.add == nil {
			continue
		}
		if err := p.add(row); err != nil {
			return r.values.Wrap(err)
		}
	}
	if p.add == nil {
		r.b.Skip(e.name+" elements", int(e.count))
	}
	return nil
}

// plan returns how to read an element. For an unknown one, add is nil.
func (r *reader) plan(e *element) (p plan, err error) {
	p.roles = slices.Repeat([]role{unused}, len(e.properties))
	assign := func(to role, property int) bool {
		if property >= 0 {
			p.roles[property] = to
		}
		return property >= 0
	}
	var columns *[]*model.Column
	switch first, second := e.ends(); e.name {
	case "vertex":
		if !assign(x, e.find(false, "x")) || !assign(y, e.find(false, "y")) {
			return p, errors.New("the element vertex has no properties x and y")
		}
		r.hasZ, columns = assign(z, e.find(false, "z")), &r.set.VertexColumns
		p.add = func(int64) error { return r.set.Vertex(geom.FromArray(r.position)) }
	case "edge", "line", pointElement:
		isKnown := assign(index, e.indexList()) || min(first, second) >= 0 && assign(index, first) && assign(index, second) ||
			e.name == pointElement && assign(index, e.find(false, pointIndex))
		if !isKnown && e.name == "edge" {
			return p, errors.New("the element edge has neither vertex1 and vertex2 nor a list vertex_indices")
		} else if !isKnown {
			return p, nil
		}
		columns, p.first, r.lineRows = &r.set.LineColumns, r.lineRows, r.lineRows+e.count
		p.add = func(row int64) error { return r.set.Line(r.indices, row) }
	case "face", "tristrips":
		if !assign(index, e.indexList()) {
			return p, fmt.Errorf("the element %s has no list vertex_indices", e.name)
		}
		columns, p.first, r.faceRows = &r.set.FaceColumns, r.faceRows, r.faceRows+e.count
		p.add = r.addFace
		if e.name == "tristrips" {
			p.add = r.addStrips
		}
	default:
		return p, nil
	}
	p.addColumns(e, columns)
	return p, nil
}

// addColumns makes each property without a role an attribute.
func (p *plan) addColumns(e *element, all *[]*model.Column) {
	p.columns = make([]*model.Column, len(e.properties))
	earlier := slices.Clone(*all)
	for i, property := range e.properties {
		if p.roles[i] != unused {
			continue
		}
		p.roles[i] = attribute
		known := slices.IndexFunc(earlier, func(c *model.Column) bool { return c.Name == property.name })
		if known >= 0 {
			p.columns[i] = earlier[known]
			earlier = slices.Delete(earlier, known, known+1)
			continue
		}
		p.columns[i] = &model.Column{Name: property.name, Type: codec.ColumnType(property.value)}
		*all = append(*all, p.columns[i])
	}
	indexed.Distinguish(*all)
}

func (r *reader) addFace(row int64) error {
	if len(r.indices) >= 3 {
		return r.set.Face(r.indices, row)
	}
	if len(r.set.FaceColumns) > 0 {
		r.b.Ignore("properties of faces with under three corners", 1)
	}
	return r.set.Line(r.indices, ^row) // a number that no edge's properties have
}

func (r *reader) addStrips(row int64) error {
	r.b.Ignore(indexed.Strips, 1)
	for rest := append(r.indices, restart); len(rest) > 0; {
		end := slices.Index(rest, restart)
		if err := r.set.Strip(rest[:end], row); err != nil {
			return err
		}
		rest = rest[end+1:]
	}
	return nil
}

func (r *reader) readRow(e *element, plan *plan, row int64, what string) (err error) {
	r.indices = r.indices[:0]
	for i, p := range e.properties {
		n := int64(1)
		if p.size != 0 {
			n, err = r.values.Below(limit.Vertices, p.size, what)
			if err != nil {
				return err
			}
		}
		switch role := plan.roles[i]; role {
		case unused:
			err = r.values.Skip(n, p.value, what)
		case index:
			err = r.readIndices(n, p.value, e.name == "tristrips", what)
		case attribute:
			var v model.Value
			v, err = r.readAttribute(p, n, what)
			plan.columns[i].Set(int(row), v)
		default:
			r.position[role], err = r.values.Number(p.value, what)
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

// readAttribute reads a number, or a list of n as a JSON array.
func (r *reader) readAttribute(p property, n int64, what string) (model.Value, error) {
	if p.size == 0 {
		return codec.ReadValue(r.values, p.value, what)
	}
	r.list = append(r.list[:0], '[')
	for i := range n {
		v, err := codec.ReadValue(r.values, p.value, what)
		if err != nil {
			return v, err
		}
		if i > 0 {
			r.list = append(r.list, ',')
		}
		text, _ := v.MarshalJSON() // it never fails
		r.list = append(r.list, text...)
	}
	return model.JSON(string(r.list) + "]"), nil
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
