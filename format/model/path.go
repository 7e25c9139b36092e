package model

import (
	"fmt"
	"slices"
	"sort"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/format/internal/grow"
	"github.com/graze/graze/geom"
)

// A storedCurve is a piece with a Curve, whose First and Last count in Vertices.
// With a Frame the curve is in degrees, and Params leaves out Subdivided vertices.
type storedCurve struct {
	curve.Piece
	ends [2]geom.Vec3 // if those in Vertices differ, the caller has moved them
}

// Curves returns how many arcs, Bézier curves and splines the lines have.
func (m *Model) Curves() int { return len(m.curves) }

// curvesOf returns the curves that share a segment with Vertices[start:end].
func (m *Model) curvesOf(start, end int) []storedCurve {
	first := sort.Search(len(m.curves), func(i int) bool { return m.curves[i].Last > start })
	last := sort.Search(len(m.curves), func(i int) bool { return m.curves[i].First >= end-1 })
	return m.curves[first:max(first, last)]
}

func (m *Model) holds(c storedCurve) bool {
	return c.ends == [2]geom.Vec3{m.Vertices[c.First], m.Vertices[c.Last]}
}

// Path returns a line with its curves, without copying them. With a Frame, each
// stretch of derived vertices is a piece without a curve.
func (m *Model) Path(line int) curve.Path {
	start, end := m.Span(line)
	path := curve.Path{Vertices: m.Line(line)}
	if m.Frame == nil {
		for _, c := range m.curvesOf(start, end) {
			if m.holds(c) {
				c.First, c.Last = c.First-start, c.Last-start
				path.Pieces = append(path.Pieces, c.Piece)
			}
		}
		return path
	}
	authored := 0
	for i := 1; i < end-start; i++ {
		if m.Marks(start+i)&Derived != 0 {
			continue
		}
		if i > authored+1 {
			path.Pieces = append(path.Pieces, curve.Piece{First: authored, Last: i})
		}
		authored = i
	}
	return path
}

// filePath returns a line in the file's own terms: each [Model.FilePosition] that is
// not Subdivided, and the curves among them. The list gives each one's place in Vertices.
func (m *Model) filePath(line int) (path curve.Path, vertices []int) {
	start, end := m.Span(line)
	path.Vertices, vertices = make([]geom.Vec3, 0, end-start), make([]int, 0, end-start)
	for vertex := start; vertex < end; vertex++ {
		if m.Frame == nil || m.Marks(vertex)&Subdivided == 0 {
			path.Vertices, vertices = append(path.Vertices, m.FilePosition(vertex)), append(vertices, vertex)
		}
	}
	for _, c := range m.curvesOf(start, end) {
		if m.holds(c) {
			c.First, c.Last = sort.SearchInts(vertices, c.First), sort.SearchInts(vertices, c.Last)
			path.Pieces = append(path.Pieces, c.Piece)
		}
	}
	return path, vertices
}

// Path is [Builder.Line] for a line with curves. It keeps the pieces' slices.
func (b *Builder) Path(name, layer string, source Source, path curve.Path) error {
	if err := path.Check(); err != nil {
		return err
	}
	start := len(b.m.Vertices)
	if err := b.Line(name, layer, source, path.Vertices...); err != nil {
		return err
	}
	for _, piece := range path.Pieces {
		b.addPiece(piece, start)
	}
	for vertex := start; b.donors != nil && vertex < len(b.m.Vertices); vertex++ {
		b.placed = append(b.placed, vertex)
	}
	return nil
}

// Curve says that the last vertices of the current line are a piece of a path.
// Only the difference of its First and Last matters. It is an error if the line
// has too few vertices since its last curve.
func (b *Builder) Curve(piece curve.Piece) error {
	m := &b.m
	free := len(m.Vertices)
	if b.open {
		free, _ = m.Span(m.Lines() - 1)
	}
	if len(m.curves) > 0 {
		free = max(free, m.curves[len(m.curves)-1].Last)
	}
	shift := len(m.Vertices) - 1 - free - piece.Last
	piece.First, piece.Last = piece.First+shift, piece.Last+shift
	if err := (curve.Path{Vertices: m.Vertices[free:], Pieces: []curve.Piece{piece}}).Check(); err != nil {
		return fmt.Errorf("the curve does not fit its line: %w", err)
	}
	b.addPiece(piece, free)
	return nil
}

// addPiece adds a piece whose First and Last count from a position in Vertices.
func (b *Builder) addPiece(piece curve.Piece, start int) {
	m := &b.m
	piece.First, piece.Last = piece.First+start, piece.Last+start
	for vertex := piece.First + 1; vertex < piece.Last; vertex++ {
		marks := Marks(m.marks.at(vertex))
		switch {
		case marks&Derived != 0:
		case piece.Curve == nil:
			marks |= Subdivided
		default:
			marks |= Flattened
		}
		m.marks.set(vertex, uint64(marks))
	}
	if piece.Curve != nil {
		m.curves = grow.Append(m.curves, storedCurve{piece, [2]geom.Vec3{m.Vertices[piece.First], m.Vertices[piece.Last]}})
	}
}

// cutCurves is what [Model.Skipped] counts a curve under when only its flattening is left.
const cutCurves = "definitions of edited curves"

// copyCurves gives the last line, which is a copy of m's between two places, its curves.
func (b *Builder) copyCurves(from, to place) {
	m := from.m
	start, _ := b.m.Span(b.m.Lines() - 1)
	for _, c := range m.curvesOf(from.before, to.after+1) {
		piece, ok := c.Piece, m.holds(c) && from.at < to.at
		if ok && (c.First < from.after || c.Last > to.before) {
			piece, ok = trim(piece, from, to)
		}
		if ok {
			b.addPiece(piece, start-from.before)
		} else {
			b.Skip(cutCurves, 1)
		}
	}
}

// trim returns the part of a stored piece that lies between two places.
func trim(piece curve.Piece, from, to place) (curve.Piece, bool) {
	if len(piece.Params) != piece.Last-piece.First+1 {
		return piece, false
	}
	first, last := max(piece.First, from.before), min(piece.Last, to.after)
	all := piece.Params[first-piece.First : last-piece.First+1]
	params, n := slices.Clone(all), len(all)-1
	if first == from.before {
		params[0] = mix(all[0], all[1], from.t)
	}
	if last == to.after && to.t > 0 {
		params[n] = mix(all[n-1], all[n], to.t)
	}
	if params[0] == params[n] {
		return piece, false
	}
	piece.First, piece.Last, piece.Curve, piece.Params = first, last, piece.Curve.Trimmed(params[0], params[n]), params
	return piece, true
}
