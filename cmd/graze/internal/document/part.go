package document

import (
	"github.com/graze/graze"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// A Part is what one shape holds: all lines and points of a file, or one mesh.
// As in a hit, a point or a triangle is a line of one segment.
type Part struct {
	File
	ID graze.ID
	// Mesh is nil for the lines.
	Mesh *model.Mesh

	index         int // in Document.Parts
	file          int // in Document.Files
	firstTriangle int // the number of triangles in the file's earlier meshes
	columns       *columnIndex
}

// parts returns a file's parts in the order of [format.Shapes], with no shapes yet.
func (f File) parts() (parts []*Part) {
	columns := newColumnIndex(f.Model)
	if f.Model.Lines() > 0 {
		parts = append(parts, &Part{File: f, columns: columns})
	}
	triangles := 0
	for i := range f.Model.Meshes {
		parts = append(parts, &Part{File: f, Mesh: &f.Model.Meshes[i], firstTriangle: triangles, columns: columns})
		triangles += len(f.Model.Meshes[i].Triangles)
	}
	return parts
}

// PartOf returns the part that an element of a document's scene belongs to, or
// nil for a line that was drawn in a [Draft].
func PartOf(e graze.Element) *Part {
	part, _ := e.Tag.(*Part)
	return part
}

func (p *Part) lines() int {
	if p.Mesh != nil {
		return len(p.Mesh.Triangles)
	}
	return p.Model.Lines()
}

func (p *Part) segments(line int) int {
	if p.Mesh != nil {
		return 1
	}
	return max(len(p.Model.Line(line))-1, 1)
}

// A segmentSet has a flag for each segment of a part, in its row. Nil is empty.
type segmentSet []bool

func (s segmentSet) has(row int) bool { return s != nil && s[row] }

func (p *Part) newSegmentSet() segmentSet {
	if p.Mesh != nil {
		return make(segmentSet, len(p.Mesh.Triangles))
	}
	return make(segmentSet, len(p.Model.Vertices))
}

// row returns the number of a segment's first vertex, or of a triangle.
func (p *Part) row(line, segment int) int {
	if p.Mesh != nil {
		return line
	}
	start, _ := p.Model.Span(line)
	return start + segment
}

func (p *Part) name(line int) string {
	if p.Mesh != nil {
		return p.Mesh.Name
	}
	return p.Model.Name(line)
}

func (p *Part) layer(line int) string {
	if p.Mesh != nil {
		return p.Mesh.Layer
	}
	return p.Model.Layer(line)
}

func (p *Part) source(line, segment int) model.Source {
	if p.Mesh != nil {
		return p.Mesh.Source
	}
	return p.Model.Source(line, segment)
}

func (p *Part) record(line int) int {
	if p.Mesh != nil {
		return p.Mesh.Record()
	}
	return p.Model.Record(line)
}

// Triangle returns the corners of a triangle of a mesh.
func (p *Part) Triangle(i int) [3]geom.Vec3 {
	v, corners := p.Mesh.Vertices, p.Mesh.Triangles[i]
	return [3]geom.Vec3{v[corners[0]], v[corners[1]], v[corners[2]]}
}

// Segment returns a segment of a line, or a point as a segment of no length.
func (p *Part) Segment(line, segment int) geom.Segment {
	vertices := p.Model.Line(line)
	return geom.Segment{A: vertices[segment], B: vertices[min(segment+1, len(vertices)-1)]}
}

func (p *Part) element(line, segment int) graze.Element {
	e := graze.Element{Shape: p.ID, Kind: graze.KindLine, Line: line, Segment: segment, Tag: p}
	if p.Mesh != nil {
		e.Kind = graze.KindTriangle
	} else if len(p.Model.Line(line)) == 1 {
		e.Kind = graze.KindPoint
	}
	return e
}
