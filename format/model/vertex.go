package model

import (
	"slices"

	"github.com/graze/graze/geom"
)

// Marks say how a vertex differs from one that the file gives in full. They are
// bits, to be tested with &: those without a name here serve the writers.
type Marks uint8

const (
	// Flattened is a vertex that was added to follow a curve; see [Builder.Path].
	Flattened Marks = 1 << iota
	// Subdivided is a vertex that was added so that a long segment in degrees follows the Earth.
	Subdivided
	// NoHeight is a vertex for which the file gives only two coordinates.
	NoHeight

	// Derived is a vertex that the file does not have. It is no handle and no snap target.
	Derived = Flattened | Subdivided
)

// Marks returns the marks of one of Vertices. Without HasZ, all have NoHeight.
func (m *Model) Marks(vertex int) Marks {
	marks := Marks(m.marks.at(vertex))
	if !m.HasZ {
		marks |= NoHeight
	}
	return marks
}

// Mark adds marks to the vertex added last.
func (b *Builder) Mark(marks Marks) {
	if vertex := len(b.m.Vertices) - 1; vertex >= 0 {
		b.m.marks.set(vertex, b.m.marks.at(vertex)|uint64(marks))
	}
}

// Junction returns the number, from 1, by which the file shares one of Vertices:
// its index or its node. It returns 0 if there is none. Vertices of lines and
// meshes that have the same number and the same position are one vertex.
func (m *Model) Junction(vertex int) int { return m.junctions.int(vertex) }

// Junction gives the vertex added last its number for [Model.Junction].
func (b *Builder) Junction(number int) {
	if vertex := len(b.m.Vertices) - 1; vertex >= 0 && number > 0 {
		b.m.junctions.set(vertex, uint64(number))
		b.m.lastJunction = max(b.m.lastJunction, number)
	}
}

// joinJunctions gives some vertices, which are in order, the junction of another
// that they lie exactly on, so that lines which were snapped together share a vertex in the file.
func (m *Model) joinJunctions(placed []int) {
	if m.lastJunction == 0 {
		return
	}
	at := map[geom.Vec3][]int{}
	for _, vertex := range placed {
		at[m.Vertices[vertex]] = append(at[m.Vertices[vertex]], vertex)
	}
	join := func(p geom.Vec3, junction int) {
		if junction == 0 {
			return
		}
		for _, vertex := range at[p] {
			m.junctions.set(vertex, uint64(junction))
		}
		delete(at, p)
	}
	for vertex := 0; vertex < len(m.Vertices) && len(at) > 0; vertex++ {
		if _, moved := slices.BinarySearch(placed, vertex); !moved {
			join(m.Vertices[vertex], m.Junction(vertex))
		}
	}
	for _, vertex := range placed {
		join(m.Vertices[vertex], m.Junction(vertex))
	}
}

// FilePosition returns one of Vertices in the file's own terms. With a Frame that is
// longitude, latitude and altitude: the very numbers that were read, unless the
// vertex has moved since.
func (m *Model) FilePosition(vertex int) geom.Vec3 {
	if m.Frame == nil {
		return m.Vertices[vertex]
	}
	if m.hasDegrees(vertex) {
		return m.degrees[vertex]
	}
	return m.Frame.ToDegrees(m.Vertices[vertex])
}

func (m *Model) hasDegrees(vertex int) bool {
	return vertex < len(m.degrees) && m.Frame.ToMetres(m.degrees[vertex]) == m.Vertices[vertex]
}

// setDegrees notes the numbers from which the vertex added last was converted.
func (b *Builder) setDegrees(p geom.Vec3) {
	m := &b.m
	m.degrees = append(m.degrees, make([]geom.Vec3, len(m.Vertices)-len(m.degrees))...)
	m.degrees[len(m.Vertices)-1] = p
}

// shareDegrees gives a new vertex that lies exactly on one that was read the
// same numbers, so that lines which were snapped together meet in the file too.
func (m *Model) shareDegrees() {
	if m.Frame == nil || len(m.degrees) == 0 {
		return
	}
	m.degrees = append(m.degrees, make([]geom.Vec3, len(m.Vertices)-len(m.degrees))...)
	added := map[geom.Vec3][]int{}
	for vertex, p := range m.degrees {
		if p == (geom.Vec3{}) && m.Marks(vertex)&Derived == 0 {
			added[m.Vertices[vertex]] = append(added[m.Vertices[vertex]], vertex)
		}
	}
	for vertex := 0; vertex < len(m.Vertices) && len(added) > 0; vertex++ {
		twins := added[m.Vertices[vertex]]
		if twins == nil || !m.hasDegrees(vertex) {
			continue
		}
		for _, twin := range twins {
			m.degrees[twin] = m.degrees[vertex]
		}
		delete(added, m.Vertices[vertex])
	}
}
