package graze

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/graze/graze/geom"
)

// Corners returns the indices of a triangle's corners among the mesh's vertices.
func (g *Geometry) Corners(triangle int) [3]int {
	checkIndex("triangle", triangle, g.Triangles())
	f := &g.faces[triangle]
	return [3]int{int(f[0]), int(f[1]), int(f[2])}
}

// An incidence lists the triangles at each vertex of a mesh. It is made when a
// vertex is first moved, and shared by all geometries with the same faces.
type incidence struct {
	once      sync.Once
	starts    []uint32 // vertex i has the triangles from starts[i] up to starts[i+1]
	triangles []uint32
}

// trianglePagesAt returns the pages of the triangles that use a vertex.
func (g *Geometry) trianglePagesAt(vertex int) []int {
	in := g.incidence
	in.once.Do(func() { in.fill(g.faces, g.vertices.count) })
	pages := []int{}
	for _, triangle := range in.triangles[in.starts[vertex]:in.starts[vertex+1]] {
		pages = append(pages, int(triangle)/pageSize)
	}
	return slices.Compact(pages)
}

// fill is a counting sort, so each vertex's triangles are in order.
func (in *incidence) fill(faces [][3]uint32, vertices int) {
	in.starts, in.triangles = make([]uint32, vertices+1), make([]uint32, 3*len(faces))
	for _, face := range faces {
		for _, corner := range face {
			in.starts[corner]++
		}
	}
	for i := range vertices {
		in.starts[i+1] += in.starts[i]
	}
	for i, face := range slices.Backward(faces) {
		for _, corner := range face {
			in.starts[corner]--
			in.triangles[in.starts[corner]] = uint32(i)
		}
	}
}

// FeatureEdges returns the edges of a mesh that a drawing of it would show, each
// as a line of two vertices: those where the surface bends by more than an angle,
// those on its border, and those where more than two triangles meet. Vertices at
// the same position count as one, and the triangles may be wound either way.
func (g *Geometry) FeatureEdges(radians float64) *Geometry {
	switch {
	case g != nil && g.err != nil:
		return g
	case g == nil || g.faces == nil:
		return &Geometry{err: errors.New("only a mesh has feature edges")}
	case !(radians >= 0):
		return &Geometry{err: fmt.Errorf("the angle of feature edges is %g, and must be 0 or more", radians)}
	}
	var ends []geom.Vec3
	for sides := g.edgeSides(); len(sides) > 0; {
		edge, count := sides[0], 1
		for count < len(sides) && sides[count].from == edge.from && sides[count].to == edge.to {
			count++
		}
		a, b := g.vertices.at(int(edge.from)), g.vertices.at(int(edge.to))
		if count != 2 || bendAt(a, b, g.vertices.at(int(edge.opposite)), g.vertices.at(int(sides[1].opposite))) > radians {
			ends = append(ends, a, b)
		}
		sides = sides[count:]
	}
	return Polylines(slices.Collect(slices.Chunk(ends, 2)))
}

// An edgeSide is a triangle as seen from one of its edges, which has from < to.
type edgeSide struct{ from, to, opposite uint32 }

// edgeSides returns the distinct sides of all edges, in order. Each position is
// named by the first vertex that has it.
func (g *Geometry) edgeSides() []edgeSide {
	firstAt, first := make(map[geom.Vec3]uint32, g.vertices.count), make([]uint32, g.vertices.count)
	for i := g.vertices.count - 1; i >= 0; i-- {
		firstAt[g.vertices.at(i)] = uint32(i)
	}
	for i := range first {
		first[i] = firstAt[g.vertices.at(i)]
	}
	sides := make([]edgeSide, 0, 3*len(g.faces))
	for _, face := range g.faces {
		corners := []uint32{first[face[0]], first[face[1]], first[face[2]]}
		slices.Sort(corners)
		if a, b, c := corners[0], corners[1], corners[2]; a != b && b != c {
			sides = append(sides, edgeSide{a, b, c}, edgeSide{a, c, b}, edgeSide{b, c, a})
		}
	}
	slices.SortFunc(sides, func(a, b edgeSide) int {
		return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to), cmp.Compare(a.opposite, b.opposite))
	})
	return slices.Compact(sides)
}

// bendAt returns the angle by which two triangles on the edge from a to b depart
// from one plane, or 0 if either has no area.
func bendAt(a, b, left, right geom.Vec3) float64 {
	m, n := geom.Triangle{A: a, B: b, C: left}.Normal(), geom.Triangle{A: b, B: a, C: right}.Normal()
	if m == (geom.Vec3{}) || n == (geom.Vec3{}) {
		return 0
	}
	return math.Atan2(m.Cross(n).Len(), m.Dot(n))
}
