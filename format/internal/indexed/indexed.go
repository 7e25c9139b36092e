// Package indexed serves the formats whose elements (points, edges, polylines and
// faces) refer to a shared list of vertices. A [Set] turns elements into lines and
// meshes: it chains loose edges and triangulates faces. [ListVertices],
// [Elements] and [Faces] turn them back.
package indexed

import (
	"fmt"

	"github.com/graze/graze/format/internal/grow"
	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// A Set collects a file's records. They may come before their vertices, but the
// reader must have checked every index by the time it calls Build.
type Set struct {
	Vertices []geom.Vec3
	// Source, if set, gives the source of a vertex as one record uses it. By
	// default that is the record's number.
	Source func(vertex uint32, record int64) model.Source
	// VertexColumns have a row for each vertex. LineColumns and FaceColumns have
	// one for each record of their kind, by its number. A column of
	// vertices may be PerSegment: a vertex then has the value of the segment that ends there.
	VertexColumns, LineColumns, FaceColumns []*model.Column

	objects     []object
	name, layer string // of the next object
	open        bool   // the last object takes more records
	edges       [][2]uint32
	edgeRecords []int64
	lines       []line
	lineIndices []uint32
	faceSizes   []uint32
	faceIndices []uint32
	faceRecords []uint32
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
	s.faceRecords = grow.Append(s.faceRecords, uint32(record))
	for _, index := range indices {
		s.faceIndices = grow.Append(s.faceIndices, index)
	}
	return nil
}

// Strips is what a reader counts as ignored for each [Set.Strip].
const Strips = "joins of triangles into strips"

// Strip adds a triangle strip, with every triangle wound the same way.
func (s *Set) Strip(indices []uint32, record int64) error {
	for i := 2; i < len(indices); i++ {
		if err := s.Face([]uint32{indices[i-2+i%2], indices[i-1-i%2], indices[i]}, record); err != nil {
			return err
		}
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
