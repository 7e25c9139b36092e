// Package indexed turns records that refer to a shared list of vertices into
// lines and meshes: it chains loose edges and triangulates faces.
package indexed

import (
	"context"
	"fmt"

	"github.com/graze/graze/format/internal/chain"
	"github.com/graze/graze/format/internal/grow"
	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// A Set collects a file's records. They may come before their vertices, but the
// reader must have checked every index by the time it calls Build.
type Set struct {
	Vertices []geom.Vec3
	// Source and Radius, if set, describe a vertex as one record uses it. By
	// default the source is the record's number, and there is no radius.
	Source func(vertex uint32, record int64) model.Source
	Radius func(vertex uint32, record int64) float64

	objects     []object
	name, layer string // of the next object
	open        bool   // the last object takes more records
	edges       [][2]uint32
	edgeRecords []int64
	lines       []line
	lineIndices []uint32
	faceSizes   []uint32
	faceIndices []uint32
}

// An object owns the records from its counts to those of the next.
type object struct {
	name, layer         string
	edges, lines, faces int
	faceRecord          int64 // of its first face
}

// A line is a record of any length but two.
type line struct {
	record      int64
	size        uint32
	edgesBefore uint32 // places it among the chains
}

// Begin starts an object. Edges are chained within one, and its faces form one mesh.
func (s *Set) Begin(name, layer string) { s.name, s.layer, s.open = name, layer, false }

func (s *Set) current() *object {
	if !s.open {
		s.objects = grow.Append(s.objects, object{name: s.name, layer: s.layer, edges: len(s.edges), lines: len(s.lines), faces: len(s.faceSizes)})
		s.open = true
	}
	return &s.objects[len(s.objects)-1]
}

// Empty reports whether no record has been added.
func (s *Set) Empty() bool { return len(s.objects) == 0 }

// Line adds a point, an edge or a polyline. No indices add nothing.
func (s *Set) Line(indices []uint32, record int64) error {
	if len(indices) == 0 {
		return nil
	}
	if len(s.edges)+len(s.lineIndices)+len(indices) > limit.Vertices {
		return limit.ErrVertices
	}
	s.current()
	if len(indices) == 2 {
		s.edges = grow.Append(s.edges, [2]uint32(indices))
		s.edgeRecords = grow.Append(s.edgeRecords, record)
		return nil
	}
	s.lines = grow.Append(s.lines, line{record, uint32(len(indices)), uint32(len(s.edges))})
	for _, index := range indices {
		s.lineIndices = grow.Append(s.lineIndices, index)
	}
	return nil
}

// Face adds a polygon. One of fewer than three corners is added as a line.
func (s *Set) Face(indices []uint32, record int64) error {
	if len(indices) < 3 {
		return s.Line(indices, record)
	}
	if len(indices) > limit.Corners {
		return fmt.Errorf("a face is over the limit of %d corners", limit.Corners)
	}
	if len(s.faceIndices)+len(indices)-2*(len(s.faceSizes)+1) > limit.Triangles {
		return limit.ErrTriangles
	}
	if o := s.current(); o.faces == len(s.faceSizes) {
		o.faceRecord = record
	}
	s.faceSizes = grow.Append(s.faceSizes, uint32(len(indices)))
	for _, index := range indices {
		s.faceIndices = grow.Append(s.faceIndices, index)
	}
	return nil
}

// Strip adds a triangle strip, with every triangle wound the same way.
func (s *Set) Strip(indices []uint32, record int64) error {
	for i := 2; i < len(indices); i++ {
		if err := s.Face([]uint32{indices[i-2+i%2], indices[i-1-i%2], indices[i]}, record); err != nil {
			return err
		}
	}
	return nil
}

// Cloud adds every vertex as a point. Its record is its index.
func (s *Set) Cloud(ctx context.Context, b *model.Builder) error {
	b.HasZ = true
	for i := range s.Vertices {
		b.Begin("", "")
		if err := s.emit(ctx, b, uint32(i), int64(i)); err != nil {
			return err
		}
	}
	return nil
}

// Build adds the records, in order; a chain takes the place of its first edge.
func (s *Set) Build(ctx context.Context, b *model.Builder) error {
	b.HasZ = true
	b.Skip("unused vertices", s.unused())
	s.Begin("", "")
	s.current() // marks the end of the last object
	for i, next := range s.objects[1:] {
		if err := s.buildLines(ctx, b, s.objects[i], next); err != nil {
			return err
		}
		if err := s.buildMesh(ctx, b, s.objects[i], next); err != nil {
			return err
		}
	}
	return nil
}

func (s *Set) unused() int {
	used := make([]bool, len(s.Vertices))
	for _, edge := range s.edges {
		used[edge[0]], used[edge[1]] = true, true
	}
	for _, indices := range [][]uint32{s.lineIndices, s.faceIndices} {
		for _, index := range indices {
			used[index] = true
		}
	}
	n := 0
	for _, u := range used {
		if !u {
			n++
		}
	}
	return n
}

func (s *Set) buildLines(ctx context.Context, b *model.Builder, o, next object) error {
	lines := s.lines[o.lines:next.lines]
	linesBefore := func(edge int) error {
		for ; len(lines) > 0 && int(lines[0].edgesBefore) <= edge; lines = lines[1:] {
			b.Begin(o.name, o.layer)
			for _, index := range s.lineIndices[:lines[0].size] {
				if err := s.emit(ctx, b, index, lines[0].record); err != nil {
					return err
				}
			}
			s.lineIndices = s.lineIndices[lines[0].size:]
		}
		return nil
	}
	for steps := range chain.Edges(s.edges[o.edges:next.edges]) {
		first := steps[0].Edge
		for _, step := range steps {
			first = min(first, step.Edge)
		}
		if err := linesBefore(o.edges + int(first)); err != nil {
			return err
		}
		b.Begin(o.name, o.layer)
		for _, step := range steps {
			if err := s.emit(ctx, b, step.Vertex, s.edgeRecords[o.edges+int(step.Edge)]); err != nil {
				return err
			}
		}
	}
	return linesBefore(next.edges)
}

func (s *Set) buildMesh(ctx context.Context, b *model.Builder, o, next object) error {
	sizes := s.faceSizes[o.faces:next.faces]
	if len(sizes) == 0 {
		return nil
	}
	mesh := model.Mesh{
		Name: o.name, Layer: o.layer, Source: s.source(s.faceIndices[0], o.faceRecord),
		Vertices: s.Vertices, Triangles: make([][3]uint32, 0, len(sizes)),
	}
	var cutter triangulator
	for _, size := range sizes {
		if err := ctx.Err(); err != nil {
			return err
		}
		mesh.Triangles = cutter.triangulate(mesh.Triangles, s.Vertices, s.faceIndices[:size])
		s.faceIndices = s.faceIndices[size:]
	}
	return b.Mesh(mesh)
}

func (s *Set) source(vertex uint32, record int64) model.Source {
	if s.Source != nil {
		return s.Source(vertex, record)
	}
	return model.Number(record)
}

func (s *Set) emit(ctx context.Context, b *model.Builder, vertex uint32, record int64) error {
	if vertex%4096 == 0 && ctx.Err() != nil {
		return ctx.Err()
	}
	err := b.Vertex(s.Vertices[vertex], s.source(vertex, record))
	if err == nil && s.Radius != nil {
		err = b.Radius(s.Radius(vertex, record))
	}
	if err != nil {
		return fmt.Errorf("vertex %d: %w", vertex, err)
	}
	return nil
}

// Vertex adds a vertex.
func (s *Set) Vertex(p geom.Vec3) error {
	if !p.IsFinite() {
		return fmt.Errorf("the point (%v, %v, %v) is not finite", p.X, p.Y, p.Z)
	}
	if len(s.Vertices) >= limit.Vertices {
		return limit.ErrVertices
	}
	s.Vertices = grow.Append(s.Vertices, p)
	return nil
}
