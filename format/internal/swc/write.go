package swc

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/indexed"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

type writer struct {
	*codec.Output
	*forest
	m      *model.Model
	offset geom.Vec3
	kinds  []int64 // of each line
	ids    []int64 // of each node

	radius  func(treeNode) model.Value
	further []*indexed.Field
}

func write(out *codec.Output, m *model.Model) error {
	lines := *m
	lines.Meshes = nil
	w := writer{Output: out, m: &lines}
	fields := indexed.WithRadii(out, w.m, indexed.VertexFields(w.m))
	w.chooseColumns(fields)
	vertices := indexed.ListVertices(w.m, nil)
	w.forest = plant(w.m, vertices)
	w.chooseKinds()
	w.chooseIDs()

	comments := out.KeepUnit(m, out.TookMetadata(m, commentsField), unitIn)
	w.offset, _ = offsetIn(comments)
	w.Text(banner + "\n")
	w.Comments(comments)
	for i := 0; i < len(w.order) && w.Err() == nil; i++ {
		w.row(w.order[i])
	}
	out.Took(codec.Names | codec.Layers | codec.Sources | codec.Junctions)
	out.TookField(rootField)
	out.Lose("junctions that close a loop", w.loops)
	return nil
}

func (w *writer) chooseColumns(fields []*indexed.Field) {
	find := func(fields []*indexed.Field, name string) *indexed.Field {
		i := slices.IndexFunc(fields, func(f *indexed.Field) bool { return f.Name == name })
		if i < 0 || name == indexed.RadiusName && !fields[i].IsNumeric() {
			return nil
		}
		fields[i].Take(w.Output)
		return fields[i]
	}
	w.radius = func(treeNode) model.Value { return model.Value{} }
	if f := find(fields, indexed.RadiusName); f != nil {
		w.radius = func(n treeNode) model.Value { return f.AtVertex(indexed.Lines, int(n.vertex)) }
	} else if w.m.Radii != nil {
		w.Took(codec.Radii)
		w.radius = func(n treeNode) model.Value { return model.Float(w.m.Radii[n.vertex]) }
	}
	for f := find(fields, furtherName(0)); f != nil; f = find(fields, furtherName(len(w.further))) {
		w.further = append(w.further, f)
	}
}

// chooseKinds takes each line's type from its layer, or else from its attribute.
func (w *writer) chooseKinds() {
	m := w.m
	attribute := new(model.Column)
	for _, c := range m.Columns() {
		if c.Name == typeName && c.Scope == model.PerRecord {
			attribute = c
		}
	}
	w.kinds = make([]int64, m.Lines())
	names, layers, holdsAttribute := 0, 0, true
	for line := range w.kinds {
		v := attribute.At(m.Record(line))
		kind, isNamed := kindOf(m.Layer(line))
		if !isNamed {
			kind, _ = v.Int()
		}
		w.kinds[line], holdsAttribute = kind, holdsAttribute && (v == model.Int(kind) || v.Kind() == model.KindNone)
		if name := m.Name(line); name != "" && name != kindName(kind) {
			names++
		}
		if layer := m.Layer(line); layer != "" && !isNamed {
			layers++
		}
	}
	if holdsAttribute {
		w.TookColumn(attribute)
	}
	w.Lose("names of lines", names)
	w.Lose("layers of lines", layers)
}

// root returns the id and the type of a root. The id is 0 if it had none.
func (w *writer) root(n treeNode) (id, kind int64) {
	m, line := w.m, int(n.line)
	id, kind = int64(m.Junction(int(n.vertex))), w.kinds[line]
	start, end := m.Span(line)
	if end == start+1 {
		id, _ = m.Source(line, 0).Int()
	}
	for name, v := range codec.Extras(m, m.Record(line)) {
		if name == rootField && id != 0 && int(n.vertex) == start {
			_, _ = fmt.Sscan(v.String(), &id, &kind) // if it fails, they stay
		}
	}
	return id, kind
}

// chooseIDs keeps the ids and the order of nodes that were read from SWC, which
// have a junction and the name of a type. Otherwise the rows count from 1, parents first.
func (w *writer) chooseIDs() {
	m := w.m
	w.ids = slices.Repeat([]int64{none}, len(w.nodes))
	used, next := map[int64]bool{}, int64(1)
	for _, roots := range []bool{false, true} { // what an edit made a root must not take another's id
		for i, n := range w.nodes {
			if (n.parent == none) != roots || !w.wasNode(n) {
				continue
			}
			id, _ := m.Source(int(n.line), int(n.segment)).Int()
			if roots {
				id, _ = w.root(n)
			}
			if id >= 0 && !used[id] {
				w.ids[i], used[id], next = id, true, max(next, id+1)
			}
		}
	}
	for _, i := range w.order {
		if w.ids[i] == none {
			w.ids[i], next = next, next+1
		}
	}
	if len(used) > 0 {
		w.order = w.originalOrder()
	}
	w.loseSources()
}

func (w *writer) wasNode(n treeNode) bool {
	_, isNamed := kindOf(w.m.Layer(int(n.line)))
	return isNamed && w.m.Junction(int(n.vertex)) != 0
}

// originalOrder returns the nodes in the order of the file that was read, with
// each new one just before its first child that is not.
func (w *writer) originalOrder() (order []int32) {
	placed := make([]bool, len(w.nodes))
	for i := range int32(len(w.nodes)) {
		start := len(order)
		for at := i; at != none && !placed[at] && (at == i || !w.wasNode(w.nodes[at])); at = w.nodes[at].parent {
			order, placed[at] = append(order, at), true
		}
		slices.Reverse(order[start:])
	}
	return order
}

// loseSources reports the lines with a source that is not the id of its node.
func (w *writer) loseSources() {
	lost := map[int32]bool{}
	for i, n := range w.nodes {
		source := w.m.Source(int(n.line), int(n.segment))
		hasSource := source != model.Source{} && (n.parent != none || len(w.m.Line(int(n.line))) == 1)
		if hasSource && source != model.Number(w.ids[i]) {
			lost[n.line] = true
		}
	}
	w.Lose("sources of lines", len(lost))
}

func (w *writer) row(i int32) {
	n, rows := w.nodes[i], codec.Rows{Output: w.Output}
	kind, parent := w.kinds[n.line], int64(none)
	if n.parent == none {
		_, kind = w.root(n)
	} else {
		parent = w.ids[n.parent]
	}
	rows.Whole(scan.Int64, w.ids[i])
	rows.Whole(scan.Int64, kind)
	p := w.m.Vertices[n.vertex]
	rows.Vector(scan.Float64, geom.Vec3{X: less(p.X, w.offset.X), Y: less(p.Y, w.offset.Y), Z: less(p.Z, w.offset.Z)})
	radius, _ := w.radius(n).Float()
	rows.Real(scan.Float64, radius)
	rows.Whole(scan.Int64, parent)
	for _, f := range w.further {
		text := strings.Join(strings.Fields(codec.OneLine(f.AtVertex(indexed.Lines, int(n.vertex)).String())), "_")
		if text == "" {
			break
		}
		w.Text(" " + text)
	}
	rows.EndRow()
}

// less returns x - offset in the fewest decimals that give x back, which are those that were read.
func less(x, offset float64) float64 {
	for scale := 1.0; offset != 0 && scale < 1e16; scale *= 10 {
		if short := math.Round((x-offset)*scale) / scale; short+offset == x {
			return short
		}
	}
	return x - offset
}
