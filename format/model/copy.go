package model

import (
	"fmt"
	"math"
	"slices"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/format/internal/private"
	"github.com/graze/graze/geom"
)

// Copy adds part of a line of m as a new line, with all that it has: its name,
// layer, sources, radii, columns, curves and junctions. Positions count segments:
// 2.5 is the middle of segment 2. They are clamped to the line, so 0 and +Inf copy
// all of it; equal ones give a point. It is an error if from > to, or either is NaN.
//
// The line gets a copy of its record, which lines that are copied one after
// another from that record share. It keeps as much of its structure as they fit.
func (b *Builder) Copy(m *Model, line int, from, to float64) error {
	if !(from <= to) {
		return fmt.Errorf("line %d has no part from %v to %v", line, from, to)
	}
	first, last := m.place(line, from), m.place(line, to)
	b.beginCopy(m, line)
	for at, before := first.at, first.at; ; at, before = min(math.Floor(at)+1, last.at), at {
		p := m.place(line, at)
		marks := p.marks() &^ Flattened
		if at == first.at || at == last.at {
			marks &^= Subdivided
		}
		if err := b.copyVertex(p, p.point(), (before+at)/2, marks); err != nil {
			return err
		}
		if at == last.at {
			b.copyCurves(first, last)
			return nil
		}
	}
}

// Reshape is [Builder.Copy] for a line that was edited, and is now the path. For
// each of its vertices, at holds the position on the original line from which it
// takes its values: for one that was only moved, its old number. Round a closed
// line, positions may count on past the end.
//
// A vertex that has moved exactly onto a junction joins it, as does one that
// [Builder.Path] adds afterwards.
// A vertex without a height stays so if it is in degrees, or its Z is unchanged.
// In a model with a Frame, curves keep only their vertices.
func (b *Builder) Reshape(m *Model, line int, path curve.Path, at []float64) error {
	if len(at) != len(path.Vertices) || slices.ContainsFunc(at, math.IsNaN) {
		return fmt.Errorf("line %d needs a position for each of its %d vertices", line, len(path.Vertices))
	}
	if err := path.Check(); err != nil {
		return err
	}
	b.beginCopy(m, line)
	start := len(b.m.Vertices)
	for i, point := range path.Vertices {
		p := m.place(line, m.wrapped(line, at[i]))
		marks := p.marks() & NoHeight
		if m.Frame == nil && point.Z != p.point().Z {
			marks = 0
		}
		if path.Derived(i) {
			marks |= p.marks() & Flattened
		}
		if err := b.copyVertex(p, point, m.wrapped(line, (at[max(i-1, 0)]+at[i])/2), marks); err != nil {
			return err
		}
		if point != p.point() {
			b.placed = append(b.placed, start+i)
		}
	}
	for _, piece := range path.Pieces {
		if m.Frame == nil || piece.Curve == nil {
			b.addPiece(piece, start)
		}
	}
	if m.Frame != nil {
		b.Skip(cutCurves, len(m.curvesOf(m.Span(line))))
	}
	return nil
}

// Append adds all of m: records, lines, meshes, metadata, skipped counts and warnings.
// Coordinates are not converted, so files in degrees must have been read with one Frame.
func (b *Builder) Append(m *Model) error { return b.Rewrite(m, nil, nil) }

// Rewrite is [Builder.Append] with changes. In file order, it calls line and mesh
// with the number of each, and they add what takes its place: nothing, or the
// results of [Builder.Copy], [Builder.Reshape] or [Builder.Mesh]. A nil function
// copies. Records that never had geometry are kept.
func (b *Builder) Rewrite(m *Model, line, mesh func(int) error) error {
	if line == nil {
		line = func(i int) error { return b.Copy(m, i, 0, math.Inf(1)) }
	}
	if mesh == nil {
		mesh = func(i int) error { return b.Mesh(m.Meshes[i]) }
	}
	b.EndRecord()
	b.inherit(m)
	var lines, meshes int // done so far
	advance := func(endLine, endMesh int) (err error) {
		for ; lines < endLine && err == nil; lines++ {
			err = line(lines)
		}
		for ; meshes < endMesh && err == nil; meshes++ {
			err = mesh(meshes)
		}
		return err
	}
	for record := range m.Records() {
		firstLine, endLine := m.RecordLines(record)
		firstMesh, endMesh := m.RecordMeshes(record)
		if err := advance(firstLine, firstMesh); err != nil {
			return err
		}
		if firstLine == endLine && firstMesh == endMesh {
			b.follow(m.records, record)
		}
		if err := advance(endLine, endMesh); err != nil {
			return err
		}
	}
	if err := advance(m.Lines(), len(m.Meshes)); err != nil {
		return err
	}
	b.EndRecord()
	for kind, n := range m.Skipped {
		b.Skip(kind, n)
	}
	for kind, n := range m.Ignored {
		b.Ignore(kind, n)
	}
	for _, warning := range m.Warnings {
		b.Warn(warning)
	}
	return nil
}

// A place is a position on a line: the fraction t of the way between two vertices.
type place struct {
	m             *Model
	line          int
	at, t         float64
	before, after int // in Vertices; the same if t is 0
}

func (m *Model) place(line int, at float64) place {
	start, end := m.Span(line)
	at = min(max(at, 0), float64(end-start-1))
	whole := math.Floor(at)
	return place{m, line, at, at - whole, start + int(whole), start + int(math.Ceil(at))}
}

// wrapped takes a position past the end of a closed line round to its start.
func (m *Model) wrapped(line int, at float64) float64 {
	vertices := m.Line(line)
	end := len(vertices) - 1
	if at <= float64(end) || math.IsInf(at, 0) || end == 0 || vertices[0] != vertices[end] {
		return at
	}
	return math.Mod(at, float64(end))
}

func (p place) point() geom.Vec3 {
	a, b := p.m.Vertices[p.before], p.m.Vertices[p.after]
	return geom.Vec3{X: mix(a.X, b.X, p.t), Y: mix(a.Y, b.Y, p.t), Z: mix(a.Z, b.Z, p.t)}
}

func (p place) marks() Marks { return p.m.Marks(p.before) & p.m.Marks(p.after) }

// A donor is a model that a Builder has copied from.
type donor struct {
	columns      []*Column // the Builder's own, for each of the model's
	junctionBase int       // keeps its junctions apart from those of other models
}

func (b *Builder) beginCopy(m *Model, line int) {
	b.inherit(m)
	record := m.Record(line)
	b.follow(m.records, record)
	b.begin(m.Name(line), m.Layer(line))
	if record != NoRecord {
		b.origin = line - m.records.firstLine.int(record)
	}
}

// copyVertex adds a point with the values of a place. Its segment has those of
// the segment that holds the position middle.
func (b *Builder) copyVertex(p place, point geom.Vec3, middle float64, marks Marks) error {
	m, d := p.m, b.donor
	start, _ := m.Span(p.line)
	segmentEnd := m.place(p.line, middle).after
	hadZ := b.HasZ
	if err := b.Vertex(point, m.Source(p.line, max(segmentEnd-start-1, 0))); err != nil {
		return err
	}
	const ofSegment = private.Edge | private.Backward
	b.Mark(marks&^ofSegment | m.Marks(segmentEnd)&ofSegment)
	if marks&NoHeight != 0 {
		b.HasZ = hadZ
	}
	for i, c := range m.columns {
		if c.Scope == PerSegment {
			b.Set(d.columns[i], c.At(segmentEnd))
		} else {
			b.Set(d.columns[i], c.between(p.before, p.after, p.t))
		}
	}
	if junction := m.Junction(p.before); p.t == 0 && junction != 0 {
		b.Junction(d.junctionBase + junction)
	}
	if p.t == 0 && p.before < len(m.degrees) && point == m.Vertices[p.before] {
		b.setDegrees(m.degrees[p.before])
	}
	if m.Radii == nil {
		return nil
	}
	return b.Radius(mix(m.Radii[p.before], m.Radii[p.after], p.t))
}

// inherit takes what holds for the whole of m, and makes it the donor.
func (b *Builder) inherit(m *Model) {
	b.HasZ = b.HasZ || m.HasZ
	if b.Frame == nil {
		b.Frame = m.Frame
	}
	if len(b.m.Vertices) == 0 && len(b.m.Meshes) == 0 {
		b.m.CRS, b.Geographic, b.Unit, b.m.RadiusField = m.CRS, m.Geographic, m.Unit, m.RadiusField
	}
	b.Geographic = b.Geographic && m.Geographic
	if b.m.CRS != m.CRS {
		b.m.CRS = ""
	}
	if b.Unit != m.Unit {
		b.Unit = 0
	}
	if b.m.RadiusField != m.RadiusField {
		b.m.RadiusField = ""
	}
	b.donor = b.donors[m]
	if b.donor != nil {
		return
	}
	b.donor = &donor{junctionBase: b.junctionBase(m.identity)}
	if b.donors == nil {
		b.donors = map[*Model]*donor{}
	}
	b.donors[m] = b.donor
	for _, c := range m.Columns() {
		own := b.Column(c.Name, c.Scope)
		if own.count == 0 {
			own.Type = c.Type
		} else if own.Type != c.Type {
			own.Type = 0
		}
		if c.Scope != PerRecord {
			b.donor.columns = append(b.donor.columns, own)
		}
	}
	for _, field := range m.Metadata {
		if !slices.Contains(b.m.Metadata, field) {
			b.Metadata(field.Name, field.Value)
		}
	}
}

// An identity tells the lines and meshes of one built model from those of another.
type identity struct{ lastJunction int }

// junctionBase returns what to add to the junctions of a model.
func (b *Builder) junctionBase(of *identity) int {
	base, known := b.junctionBases[of]
	if of != nil && !known {
		if b.junctionBases == nil {
			b.junctionBases = map[*identity]int{}
		}
		base = b.m.lastJunction
		b.junctionBases[of] = base
		b.m.lastJunction += of.lastJunction
	}
	return base
}
