package indexed

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/graze/graze/format/internal/chain"
	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/private"
	"github.com/graze/graze/format/model"
)

// An assembly adds a Set to a model.
type assembly struct {
	*Set
	ctx context.Context
	b   *model.Builder

	// The model's columns for the set's VertexColumns and LineColumns.
	ofVertices, ofLines []*model.Column
	// hasRecords is set if each line is one of the file's elements, so that LineColumns are attributes.
	hasRecords bool
	record     int64 // the element of the model's current record

	// For all meshes.
	junctions []uint32
	ofCorners []*model.Column
}

// Cloud adds every vertex as a point. Its record is its index.
func (s *Set) Cloud(in *codec.Input, b *model.Builder) error {
	a := assembly{Set: s, ctx: in.Context, b: b, ofVertices: adopt(b, s.VertexColumns, model.PerVertex)}
	b.HasZ = true
	for i := range s.Vertices {
		b.Begin("", "")
		if err := a.vertex(uint32(i), int64(i)); err != nil {
			return err
		}
	}
	return nil
}

// Build adds the records, in order; a chain takes the place of its first edge.
func (s *Set) Build(in *codec.Input, b *model.Builder) error {
	b.HasZ = true
	s.noteUnused(b)
	s.Begin("", "")
	s.current() // marks the end of the last object
	if err := in.Expand(s.copiedValues() / ValuesPerVertex); err != nil {
		return err
	}
	a := assembly{Set: s, ctx: in.Context, b: b, record: math.MinInt64}
	if len(s.edges)+len(s.lines) > 0 {
		a.hasRecords = len(s.LineColumns) > 0 && !s.hasChains()
		a.ofVertices = adopt(b, s.VertexColumns, model.PerVertex)
		scope := model.PerSegment
		if a.hasRecords {
			scope = model.PerRecord
		}
		a.ofLines = adopt(b, s.LineColumns, scope)
	}
	for i, next := range s.objects[1:] {
		if err := a.addLines(s.objects[i], next); err != nil {
			return err
		}
		if err := a.addMesh(s.objects[i], next); err != nil {
			return err
		}
	}
	return nil
}

// ValuesPerVertex is how many values of a column take the memory of one vertex.
const ValuesPerVertex = 8

// copiedValues bounds the values that the model gets. A vertex's are copied for each use of it.
func (s *Set) copiedValues() float64 {
	values := float64(2*len(s.edges)+len(s.lineIndices)) * float64(len(s.VertexColumns)+len(s.LineColumns))
	if len(s.objects) > 2 {
		values += float64(len(s.faceIndices)) * float64(len(s.VertexColumns))
	}
	return values + float64(len(s.faceIndices))*float64(len(s.FaceColumns))
}

// adopt returns the model's column for each of a file's, in a scope or in its own if that is finer.
func adopt(b *model.Builder, columns []*model.Column, scope model.Scope) []*model.Column {
	own := make([]*model.Column, len(columns))
	for i, c := range columns {
		own[i] = b.Column(c.Name, max(scope, c.Scope))
		own[i].Type = c.Type
	}
	return own
}

// hasChains reports whether any edge is joined to another.
func (s *Set) hasChains() bool {
	for i, next := range s.objects[1:] {
		for steps := range chain.Edges(s.edges[s.objects[i].edges:next.edges]) {
			if len(steps) > 2 {
				return true
			}
		}
	}
	return false
}

func (a *assembly) addLines(o, next object) error {
	lines := a.lines[o.lines:next.lines]
	linesBefore := func(edge int) error {
		for ; len(lines) > 0 && int(lines[0].edgesBefore) <= edge; lines = lines[1:] {
			a.begin(o, lines[0].record)
			for _, index := range a.lineIndices[:lines[0].size] {
				if err := a.junction(index, lines[0].record); err != nil {
					return err
				}
			}
			a.lineIndices = a.lineIndices[lines[0].size:]
		}
		return nil
	}
	edges, records := a.edges[o.edges:next.edges], a.edgeRecords[o.edges:next.edges]
	for steps := range chain.Edges(edges) {
		first := steps[0].Edge
		for _, step := range steps {
			first = min(first, step.Edge)
		}
		if err := linesBefore(o.edges + int(first)); err != nil {
			return err
		}
		a.begin(o, records[first])
		for i, step := range steps {
			if err := a.junction(step.Vertex, records[step.Edge]); err != nil {
				return err
			}
			switch {
			case i == 0 || len(steps) == 2:
			case edges[step.Edge][1] == step.Vertex:
				a.b.Mark(private.Edge)
			default:
				a.b.Mark(private.Edge | private.Backward)
			}
		}
	}
	return linesBefore(next.edges)
}

// begin starts a line. The points of one element share a record.
func (a *assembly) begin(o object, record int64) {
	if a.hasRecords && record != a.record {
		a.record = record
		a.b.BeginRecord(model.Value{})
		for _, c := range a.LineColumns {
			a.b.Attribute(c.Name, c.At(int(record)))
		}
	}
	a.b.Begin(o.name, o.layer)
}

// junction adds a vertex that an element refers to.
func (a *assembly) junction(vertex uint32, record int64) error {
	if err := a.vertex(vertex, record); err != nil {
		return err
	}
	a.b.Junction(int(vertex) + 1)
	for i := 0; i < len(a.ofLines) && !a.hasRecords; i++ {
		a.b.Set(a.ofLines[i], a.LineColumns[i].At(int(record)))
	}
	return nil
}

func (a *assembly) vertex(vertex uint32, record int64) error {
	if vertex%4096 == 0 && a.ctx.Err() != nil {
		return a.ctx.Err()
	}
	if err := a.b.Vertex(a.Vertices[vertex], a.source(vertex, record)); err != nil {
		return fmt.Errorf("vertex %d: %w", vertex, err)
	}
	for i, c := range a.ofVertices {
		a.b.Set(c, a.VertexColumns[i].At(int(vertex)))
	}
	return nil
}

func (s *Set) source(vertex uint32, record int64) model.Source {
	if s.Source != nil {
		return s.Source(vertex, record)
	}
	return model.Number(record)
}

func (a *assembly) addMesh(o, next object) error {
	sizes := a.faceSizes[o.faces:next.faces]
	if len(sizes) == 0 {
		return nil
	}
	if a.junctions == nil {
		a.junctions = make([]uint32, len(a.Vertices))
		for i := range a.junctions {
			a.junctions[i] = uint32(i + 1)
		}
		for _, c := range a.VertexColumns {
			if c.Scope != model.PerSegment {
				c.Scope, a.ofCorners = model.PerVertex, append(a.ofCorners, c)
			}
		}
	}
	mesh := model.Mesh{
		Name: o.name, Layer: o.layer, Source: a.source(a.faceIndices[0], o.faceRecord),
		Vertices: a.Vertices, Junctions: a.junctions, Triangles: make([][3]uint32, 0, len(sizes)),
		Columns: slices.Clone(a.ofCorners),
	}
	var cutter triangulator
	corners := a.faceIndices
	for i, size := range sizes {
		if (size > 3 || i%4096 == 0) && a.ctx.Err() != nil {
			return a.ctx.Err()
		}
		mesh.Triangles = cutter.triangulate(mesh.Triangles, a.Vertices, a.faceIndices[:size])
		a.faceIndices = a.faceIndices[size:]
	}
	if len(mesh.Triangles) > len(sizes) {
		mesh.FaceSizes, mesh.FaceCorners = slices.Clip(sizes), slices.Clip(corners[:len(corners)-len(a.faceIndices)])
	}
	for _, c := range a.FaceColumns {
		mesh.Columns = append(mesh.Columns, perTriangle(c, sizes, a.faceRecords[o.faces:next.faces]))
	}
	a.b.EndRecord()
	return a.b.Mesh(mesh)
}

// perTriangle gives each triangle the value of its face.
func perTriangle(ofFaces *model.Column, sizes, records []uint32) *model.Column {
	c := &model.Column{Name: ofFaces.Name, Scope: model.PerTriangle, Type: ofFaces.Type}
	triangle := 0
	for face, size := range sizes {
		v := ofFaces.At(int(records[face]))
		for range size - 2 {
			c.Set(triangle, v)
			triangle++
		}
	}
	return c
}

// Distinguish renames columns until no two have one name. Only the last keeps its own.
func Distinguish(columns []*model.Column) {
	seen := map[string]bool{}
	for i, c := range slices.Backward(columns) {
		for seen[c.Name] {
			c.Name = fmt.Sprint(c.Name, "_", i)
		}
		seen[c.Name] = true
	}
}
