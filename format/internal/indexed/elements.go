package indexed

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/graze/graze/format/internal/chain"
	"github.com/graze/graze/format/internal/grow"
	"github.com/graze/graze/format/internal/private"
	"github.com/graze/graze/format/model"
)

// An Element is what a file lists as one thing: points, an edge, a polyline or a face.
type Element struct {
	// Mesh is [Lines], or the position of a face's mesh.
	Mesh int32
	// Number is that of the line, or of the face's first triangle. Points are this line and the next ones.
	Number uint32
	// First and Last are positions in the model's Vertices, or in the mesh's FaceCorners if it has any.
	First, Last uint32
	// Points is set for one or more points, and Backward for an edge that runs from Last to First.
	Points, Backward bool

	place int64 // among its neighbours
}

// Size returns the number of the element's vertices.
func (e Element) Size() int { return int(e.Last-e.First) + 1 }

// IsEdge reports whether the element is one segment.
func (e Element) IsEdge() bool { return e.Size() == 2 && !e.Points }

// Singles returns an element for each of its Points.
func (e Element) Singles() []Element {
	singles := make([]Element, e.Size())
	for i := range uint32(len(singles)) {
		singles[i] = Element{Mesh: Lines, Number: e.Number + i, First: e.First + i, Last: e.First + i, Points: true}
	}
	return singles
}

// Source returns the source of the element's first segment, or of its mesh.
func (e Element) Source(m *model.Model) model.Source {
	if e.Mesh != Lines {
		return m.Meshes[e.Mesh].Source
	}
	start, _ := m.Span(int(e.Number))
	return m.Source(int(e.Number), int(e.First)-start)
}

// Record returns the model's record that the element is part of.
func (e Element) Record(m *model.Model) int {
	if e.Mesh != Lines {
		return m.Meshes[e.Mesh].Record()
	}
	return m.Record(int(e.Number))
}

// Labels returns the element's name and layer.
func (e Element) Labels(m *model.Model) (name, layer string) {
	if e.Mesh != Lines {
		return m.Meshes[e.Mesh].Name, m.Meshes[e.Mesh].Layer
	}
	return m.Name(int(e.Number)), m.Layer(int(e.Number))
}

// Elements returns the model's lines as elements. A chain becomes the edges
// that it was read from, in the file's order and direction. With onlyEdges, every
// segment becomes an edge and every point stands alone.
func Elements(m *model.Model, onlyEdges bool) (elements []Element) {
	// A chain has the place of its first edge, so the places of one object's lines
	// never fall. Within such a run, sorting by source restores the file's order.
	run, place := 0, int64(math.MaxInt64)
	sortRun := func(end int) {
		slices.SortStableFunc(elements[run:end], func(a, b Element) int { return cmp.Compare(a.place, b.place) })
		run = end
	}
	for line := range m.Lines() {
		before := len(elements)
		if !onlyEdges && ContinuesPoints(m, line) {
			elements[before-1].Last++
			continue
		}
		elements = appendLine(elements, m, line, onlyEdges)
		least := slices.MinFunc(elements[before:], func(a, b Element) int { return cmp.Compare(a.place, b.place) }).place
		if line == 0 || least < place || !sameLabels(m, line-1, line) {
			sortRun(before)
		}
		place = least
	}
	sortRun(len(elements))
	return elements
}

func sameLabels(m *model.Model, a, b int) bool {
	return m.Name(a) == m.Name(b) && m.Layer(a) == m.Layer(b)
}

// ContinuesPoints reports whether a line and the one before are points that a file listed as one element.
func ContinuesPoints(m *model.Model, line int) bool {
	if line == 0 || len(m.Line(line)) > 1 || len(m.Line(line-1)) > 1 {
		return false
	}
	vertex, _ := m.Span(line)
	return m.Junction(vertex) != 0 && m.Source(line, 0) == m.Source(line-1, 0) && m.Record(line) == m.Record(line-1) && sameLabels(m, line-1, line)
}

// WholeLine returns a line as one element, even if it is a chain.
func WholeLine(m *model.Model, line int) Element {
	start, end := m.Span(line)
	return Element{Mesh: Lines, Number: uint32(line), First: uint32(start), Last: uint32(end - 1), Points: end == start+1}
}

func appendLine(elements []Element, m *model.Model, line int, onlyEdges bool) []Element {
	start, end := m.Span(line)
	whole := WholeLine(m, line)
	whole.place, _ = m.Source(line, 0).Int()
	isChain := m.Marks(end-1)&private.Edge != 0
	if whole.Points || !isChain && !onlyEdges {
		return grow.Append(elements, whole)
	}
	for vertex := start + 1; vertex < end; vertex++ {
		edge := whole
		edge.First, edge.Last, edge.Backward = uint32(vertex-1), uint32(vertex), m.Marks(vertex)&private.Backward != 0
		if isChain {
			edge.place, _ = m.Source(line, vertex-1-start).Int()
		}
		elements = grow.Append(elements, edge)
	}
	return elements
}

// Faces yields the faces of the meshes from first up to end.
func Faces(m *model.Model, first, end int) iter.Seq[Element] {
	return func(yield func(Element) bool) {
		for i := first; i < end; i++ {
			mesh := &m.Meshes[i]
			e := Element{Mesh: int32(i)}
			for face := 0; int(e.Number) < len(mesh.Triangles); face++ {
				size := uint32(3)
				if mesh.FaceSizes != nil {
					size = mesh.FaceSizes[face]
				}
				e.Last = e.First + size - 1
				if !yield(e) {
					return
				}
				e.Number, e.First = e.Number+size-2, e.First+size
			}
		}
	}
}

// Indices appends the places of an element's vertices in the file's list.
func (v *Vertices) Indices(indices []uint32, e Element) []uint32 {
	if e.Backward {
		return append(indices, v.indices[e.Last], v.indices[e.First])
	}
	if e.Mesh == Lines {
		return append(indices, v.indices[e.First:e.Last+1]...)
	}
	mesh := &v.m.Meshes[e.Mesh]
	corners := mesh.Triangles[e.Number][:]
	if mesh.FaceSizes != nil {
		corners = mesh.FaceCorners[e.First : e.Last+1]
	}
	for _, corner := range corners {
		indices = append(indices, v.indices[v.meshStarts[e.Mesh]+int(corner)])
	}
	return indices
}

// IsCloud reports whether the list of vertices says all: each is a point, in order, and there is nothing else.
func (v *Vertices) IsCloud() bool {
	return len(v.m.Meshes) == 0 && v.m.Lines() == len(v.m.Vertices) && v.Count() == len(v.m.Vertices) && slices.IsSorted(v.uses)
}

// LineEnds is the loss that [Vertices.Rechained] counts.
const LineEnds = "the grouping of edges into lines"

// Rechained returns how many of the chains that a reader makes of the edges are
// not exactly one line. With labels, it chains only where name and layer stay the same.
func (v *Vertices) Rechained(elements []Element, labels bool) (n int) {
	var edges [][2]uint32
	var lines []uint32
	for i, e := range elements {
		if e.IsEdge() {
			edges, lines = grow.Append(edges, [2]uint32{v.indices[e.First], v.indices[e.Last]}), grow.Append(lines, e.Number)
		}
		if len(edges) == 0 || i+1 < len(elements) && (!labels || sameLabels(v.m, int(e.Number), int(elements[i+1].Number))) {
			continue
		}
		for steps := range chain.Edges(edges) {
			line := lines[steps[0].Edge]
			if len(steps) != len(v.m.Line(int(line))) || slices.ContainsFunc(steps, func(s chain.Step) bool { return lines[s.Edge] != line }) {
				n++
			}
		}
		edges, lines = edges[:0], lines[:0]
	}
	return n
}
