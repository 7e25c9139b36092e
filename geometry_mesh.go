package graze

import (
	"slices"
	"sync"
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
