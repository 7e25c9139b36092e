package model

import (
	"fmt"
	"math"
	"slices"

	"github.com/graze/graze/format/internal/grow"
	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/geom"
)

// A Builder makes a Model, line by line. The zero Builder is ready to use; it
// is not safe for concurrent use.
//
// A method that adds geometry fails on a coordinate that is not finite, and
// beyond 200 million vertices or triangles. What was added before the fault stays.
//
// Copy and Append take the other model's Frame if the Builder has none. They take
// its CRS, Geographic and Unit if the Builder is empty, and drop each if the two differ.
type Builder struct {
	// HasZ, Frame, Geographic and Unit are passed to the Model. A Z other than 0 sets HasZ.
	HasZ       bool
	Frame      *Frame
	Geographic bool
	Unit       Unit

	m           Model
	recentTexts []textID // by hash
	name, layer string   // of the current line
	open        bool     // the current line has a vertex
	triangles   int
	renumbered  []uint32 // scratch for Mesh; all 0 between calls

	columns   map[columnKey]*Column
	record    openRecord
	structure string // of the last record that had one

	donor         *donor // of the current line, if that is a copy
	origin        int    // its position in the record that it is copied from
	donors        map[*Model]*donor
	junctionBases map[*identity]int
	placed        []int // the vertices that edits have moved or drawn, in order
}

// Begin ends the current line and starts another. A line that gets no vertex is dropped.
func (b *Builder) Begin(name, layer string) {
	if b.record.from != nil {
		b.EndRecord()
	}
	b.begin(name, layer)
}

func (b *Builder) begin(name, layer string) {
	b.name, b.layer, b.open = name, layer, false
}

// Vertex extends the current line. The source is that of the segment which ends
// at p. That of a line's first vertex matters only if the line stays a point.
func (b *Builder) Vertex(p geom.Vec3, source Source) error {
	m := &b.m
	if !p.IsFinite() {
		return notFinite(p)
	}
	if len(m.Vertices) >= limit.Vertices {
		return limit.ErrVertices
	}
	if !b.open {
		b.recordLabel()
		m.ends = grow.Append(m.ends, 0)
		b.open = true
		b.note(lineCode)
		if b.record.from != nil {
			b.record.origins = append(b.record.origins, b.origin)
		}
	}
	b.recordSource(source)
	m.Vertices = grow.Append(m.Vertices, p)
	m.ends[len(m.ends)-1] = uint32(len(m.Vertices))
	if m.Radii != nil {
		m.Radii = grow.Append(m.Radii, 0)
	}
	b.HasZ = b.HasZ || p.Z != 0
	return nil
}

// Radius gives the vertex added last a radius, which must be finite and not
// negative. Vertices that are given none have 0.
func (b *Builder) Radius(r float64) error {
	m := &b.m
	if !(r >= 0 && r <= math.MaxFloat64) {
		return fmt.Errorf("radius %v is not a finite number of 0 or more", r)
	}
	if len(m.Vertices) == 0 {
		return fmt.Errorf("radius %v has no vertex", r)
	}
	if m.Radii == nil {
		m.Radii = make([]float64, len(m.Vertices))
	}
	m.Radii[len(m.Radii)-1] = r
	return nil
}

// Line adds a whole line from one record: [Builder.Begin], then [Builder.Vertex] for each point.
func (b *Builder) Line(name, layer string, source Source, points ...geom.Vec3) error {
	b.Begin(name, layer)
	for _, p := range points {
		if err := b.Vertex(p, source); err != nil {
			return err
		}
	}
	return nil
}

// Skip counts n more things of a kind that were left out. An n of 0 or less does nothing.
func (b *Builder) Skip(kind string, n int) { tally(&b.m.Skipped, kind, n) }

// Ignore is [Builder.Skip] for one of [Model.Ignored].
func (b *Builder) Ignore(kind string, n int) { tally(&b.m.Ignored, kind, n) }

func tally(counts *map[string]int, kind string, n int) {
	if n <= 0 {
		return
	}
	if *counts == nil {
		*counts = map[string]int{}
	}
	(*counts)[kind] += n
}

// Warn adds a warning, unless it is empty, a repeat, or 20 have been added.
func (b *Builder) Warn(warning string) {
	if warning != "" && len(b.m.Warnings) < limit.Warnings && !slices.Contains(b.m.Warnings, warning) {
		b.m.Warnings = append(b.m.Warnings, warning)
	}
}

// Metadata adds one of [Model.Metadata].
func (b *Builder) Metadata(name string, v Value) {
	b.m.Metadata = append(b.m.Metadata, Field{name, v})
}

// Model returns what has been built, and leaves the Builder as new.
func (b *Builder) Model() *Model {
	b.EndRecord()
	m := b.m
	m.HasZ, m.Frame, m.Geographic, m.Unit = b.HasZ, b.Frame, b.Geographic, b.Unit
	m.identity = &identity{m.lastJunction}
	for i := range m.Meshes {
		m.Meshes[i].owner = m.identity
	}
	if m.records != nil {
		m.records.trim()
	}
	for _, c := range m.columns {
		c.trim()
	}
	m.marks.trim()
	m.joinJunctions(b.placed)
	m.junctions.trim()
	m.shareDegrees()
	m.Vertices, m.Radii, m.ends, m.sources = grow.Trim(m.Vertices), grow.Trim(m.Radii), grow.Trim(m.ends), grow.Trim(m.sources)
	m.texts = grow.Trim(m.texts)
	*b = Builder{}
	return &m
}

func notFinite(p geom.Vec3) error {
	return fmt.Errorf("the point (%v, %v, %v) is not finite", p.X, p.Y, p.Z)
}
