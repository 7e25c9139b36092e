package wkt

import (
	"math"
	"slices"
	"strings"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/model"
)

// A Writer writes the geometries of one model.
type Writer struct {
	out      *codec.Output
	m        *model.Model
	measures *model.Column // or nil

	hasZ, hasM bool // of the geometry being written

	flattened, filled int
}

// NewWriter returns a Writer, and tells out what it takes. Call Close after the last geometry.
func NewWriter(out *codec.Output, m *model.Model) *Writer {
	out.Took(codec.Triangles | codec.Structure | codec.Curves | codec.Degrees)
	w := &Writer{out: out, m: m, measures: measuresOf(m.Columns())}
	if w.measures != nil {
		out.TookColumn(w.measures)
	}
	return w
}

// Close reports what did not fit.
func (w *Writer) Close() {
	w.out.Lose("definitions of curves other than level circular arcs", w.flattened)
	w.out.Lose("the lack of a height at vertices", w.filled)
}

func measuresOf(columns []*model.Column) *model.Column {
	for _, c := range columns {
		if c.Name == measureColumn && c.Scope == model.PerVertex && (c.Kind() == model.KindFloat || c.Kind() == model.KindInt) {
			return c
		}
	}
	return nil
}

// write puts each record on a line of text.
func write(out *codec.Output, m *model.Model) error {
	w, srid := NewWriter(out, m), sridOf(out, m)
	out.Took(codec.EmptyRecords)
	null := 0
	for _, part := range codec.Features(m) {
		if part.Type == model.NoGeometry {
			null++
			continue
		}
		if srid != 0 {
			out.Text("SRID=")
			out.Int(srid)
			out.Text(";")
		}
		w.Geometry(part)
		out.Text("\n")
		if err := out.Err(); err != nil {
			return err
		}
	}
	out.Lose("records with no geometry", null)
	w.Close()
	return nil
}

// sridOf returns the SRID to write, or 0. Many programs refuse one, so only a
// file that had it or that is called EWKT gets it.
func sridOf(out *codec.Output, m *model.Model) int {
	hint, fromWKT := codec.Metadata(m, sridHint).Int()
	if fromWKT {
		out.Took(codec.Sources) // they are only line numbers
	}
	srid := codec.EPSG(m.CRS)
	if m.Geographic && m.CRS == "" {
		srid = 4326
		if hint == 4979 {
			srid = 4979
		}
	}
	if srid == 0 || hint == 0 && out.Extension != ".ewkt" {
		return 0
	}
	out.Took(codec.CRS)
	return srid
}

// Geometry writes a record's geometry. NoGeometry writes nothing.
func (w *Writer) Geometry(part model.Part) {
	if part.Type == model.NoGeometry {
		return
	}
	w.hasZ, w.hasM = false, false
	for _, leaf := range codec.Leaves(nil, part) {
		if leaf.Mesh >= 0 {
			w.hasZ, w.hasM = w.hasZ || w.m.HasZ, w.hasM || measuresOf(w.m.Meshes[leaf.Mesh].Columns) != nil
			continue
		}
		for vertex, end := w.m.Span(leaf.Line); vertex < end; vertex++ {
			w.hasZ = w.hasZ || w.m.Marks(vertex)&model.NoHeight == 0
			w.hasM = w.hasM || w.measures != nil && w.measures.At(vertex) != model.Value{}
		}
	}
	w.geometry(w.resolve(part), model.NoGeometry)
}

// A geometry is a part with the type that its curves need.
type geometry struct {
	t         model.PartType
	positions []position
	members   []geometry
}

func (w *Writer) resolve(part model.Part) geometry {
	if part.Line >= 0 {
		return w.line(part)
	}
	if part.Mesh >= 0 {
		return w.mesh(part)
	}
	g := geometry{t: part.Type}
	for _, member := range part.Parts {
		g.members = append(g.members, w.resolve(member))
	}
	if slices.ContainsFunc(g.members, func(member geometry) bool { return member.t != memberTypes[g.t] }) {
		switch g.t {
		case model.Polygon:
			g.t = model.CurvePolygon
		case model.MultiLineString:
			g.t = model.MultiCurve
		case model.MultiPolygon, model.PolyhedralSurface:
			g.t = model.MultiSurface
		default:
		}
	}
	return g
}

func (w *Writer) mesh(part model.Part) geometry {
	mesh := &w.m.Meshes[part.Mesh]
	measures := measuresOf(mesh.Columns)
	if measures != nil {
		w.out.TookColumn(measures)
	}
	tin := geometry{t: model.TIN}
	for _, triangle := range mesh.Triangles {
		corners := make([]position, 4)
		for i := range corners {
			corner := int(triangle[i%3])
			corners[i] = position{point: mesh.Vertices[corner], measure: measureAt(measures, corner)}
			if w.m.Frame != nil {
				corners[i].point = w.m.Frame.ToDegrees(corners[i].point)
			}
		}
		tin.members = append(tin.members, geometry{t: model.Triangle, members: []geometry{{t: model.LineString, positions: corners}}})
	}
	if part.Type == model.Triangle && len(tin.members) == 1 {
		return tin.members[0]
	}
	return tin
}

func measureAt(measures *model.Column, row int) float64 {
	if measures != nil {
		if x, ok := measures.At(row).Float(); ok && !math.IsInf(x, 0) {
			return x
		}
	}
	return math.NaN()
}

// line returns a line as straight and circular stretches.
func (w *Writer) line(part model.Part) geometry {
	path, vertices := codec.FilePath(w.m, part.Line)
	at := func(i int) position {
		p := position{point: path.Vertices[i], measure: measureAt(w.measures, vertices[i])}
		if w.hasZ && w.m.Marks(vertices[i])&(model.NoHeight|model.Derived) == model.NoHeight {
			w.filled++
		}
		return p
	}
	if part.Type == model.Point {
		return geometry{t: model.Point, positions: []position{at(0)}}
	}
	arcs := slices.DeleteFunc(path.Pieces, func(piece curve.Piece) bool {
		if isLevelArc(piece.Curve) {
			return false
		}
		w.flattened++
		return true
	})
	compound := geometry{t: model.CompoundCurve}
	last := at(0)
	extend := func(t model.PartType, positions ...position) {
		if n := len(compound.members); n == 0 || compound.members[n-1].t != t {
			compound.members = append(compound.members, geometry{t: t, positions: []position{last}})
		}
		stretch := &compound.members[len(compound.members)-1]
		stretch.positions, last = append(stretch.positions, positions...), positions[len(positions)-1]
	}
	for i := 0; i < len(vertices)-1; {
		next := len(vertices) - 1
		if len(arcs) > 0 {
			next = arcs[0].First
		}
		switch {
		case i+2 <= next && part.Type == model.CircularString && isStraight(path.Vertices[i:]):
			extend(model.CircularString, at(i+1), at(i+2))
			i += 2
		case i < next:
			extend(model.LineString, at(i+1))
			i++
		case len(arcs) > 1 && isOneArc(arcs[0], arcs[1], path.Vertices):
			extend(model.CircularString, at(arcs[0].Last), at(arcs[1].Last))
			i, arcs = arcs[1].Last, arcs[2:]
		default:
			extend(model.CircularString, arcPositions(arcs[0], last, at(arcs[0].Last))...)
			i, arcs = arcs[0].Last, arcs[1:]
		}
	}
	switch {
	case len(compound.members) == 0:
		return geometry{t: model.LineString, positions: []position{last}}
	case len(compound.members) == 1 && part.Type != model.CompoundCurve:
		return compound.members[0]
	}
	return compound
}

// geometry writes a member of a type, and names its own unless that goes without saying.
func (w *Writer) geometry(g geometry, parent model.PartType) {
	out := w.out
	if g.t != memberTypes[parent] && parent != model.Triangle {
		out.Text(strings.ToUpper(g.t.String()))
		switch {
		case w.hasZ && w.hasM:
			out.Text(" ZM")
		case w.hasZ:
			out.Text(" Z")
		case w.hasM:
			out.Text(" M")
		}
		out.Text(" ")
	}
	if len(g.positions)+len(g.members) == 0 {
		out.Text("EMPTY")
		return
	}
	before := "("
	for _, p := range g.positions {
		out.Text(before)
		w.position(p)
		before = ", "
	}
	for _, member := range g.members {
		out.Text(before)
		w.geometry(member, g.t)
		before = ", "
	}
	out.Text(")")
}

func (w *Writer) position(p position) {
	for i, x := range [...]float64{p.point.X, p.point.Y, p.point.Z, p.measure} {
		if i == 2 && !w.hasZ || i == 3 && !w.hasM {
			continue
		}
		if i > 0 {
			w.out.Text(" ")
		}
		w.out.Float(x)
	}
}
