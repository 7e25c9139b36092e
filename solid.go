package graze

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/graze/graze/geom"
)

// An OpenMeshError says that a mesh is not closed, and so has no inside.
type OpenMeshError struct {
	// Element is the first triangle that has an open edge.
	Element
	// Edge is that edge, in the world.
	Edge geom.Segment
	// OpenEdges is how many the mesh has.
	OpenEdges int
}

// Error names the edge.
func (e *OpenMeshError) Error() string {
	a, b := e.Edge.A, e.Edge.B
	return fmt.Sprintf("the mesh is not closed: the edge of triangle %d from (%g, %g, %g) to (%g, %g, %g) is open (open edges: %d)",
		e.Line, a.X, a.Y, a.Z, b.X, b.Y, b.Z, e.OpenEdges)
}

// CheckSolids returns an error that wraps an [OpenMeshError] for the first mesh
// that is not a solid, among those of which the filter leaves something.
//
// A solid is a closed mesh: once equal positions are taken as one vertex, each of
// its edges belongs to an even number of triangles. A point is inside if a ray
// from it crosses an odd number of them. So winding does not matter, and a shell
// within another of the same mesh is a cavity, as is the overlap of two.
//
// The answer is kept with each [Geometry], so only the first call takes time.
func (s *Scene) CheckSolids(f Filter) error {
	if !f.valid() {
		return errors.New("graze: a section plane is out of range or has no normal")
	}
	if f.kinds()&KindTriangle == 0 {
		return nil
	}
	poll := cancelPoll{ctx: context.Background()}
	for e := range s.shapes.all() {
		if !e.inTree(triangleTree) || e.layers&f.layers() == 0 || e.geometry.isSolid() {
			continue
		}
		left := false
		new(candidate).members(&poll, e, &f, func(*candidate) bool { left = true; return false })
		if left {
			return e.openError()
		}
	}
	return nil
}

// openError describes a mesh that is not closed.
func (e *entry) openError() error {
	boundary := e.geometry.findBoundary()
	var c candidate
	c.loadTriangle(e, boundary.first/3)
	return shapeError(e.id, &OpenMeshError{c.element(), edgesOf(c.corners())[boundary.first%3], boundary.openEdges})
}

// A meshBoundary says whether a mesh is closed. It holds under any transform,
// since equal positions stay equal.
type meshBoundary struct {
	openEdges int
	first     int // open edge, counting three for each triangle
}

func (g *Geometry) isSolid() bool { return g.findBoundary().openEdges == 0 }

func (g *Geometry) findBoundary() *meshBoundary {
	if known := g.boundary.Load(); known != nil {
		return known
	}
	type edge struct {
		ends  uint64
		index int
	}
	boundary := &meshBoundary{first: 3 * len(g.faces)}
	welded, edges := g.weldedVertices(), make([]edge, 0, 3*len(g.faces))
	for i, face := range g.faces {
		for corner, vertex := range face {
			a, b := uint64(welded[vertex]), uint64(welded[face[(corner+1)%3]])
			if a != b {
				edges = append(edges, edge{min(a, b)<<32 | max(a, b), 3*i + corner})
			}
		}
	}
	slices.SortFunc(edges, func(x, y edge) int { return cmp.Compare(x.ends, y.ends) })
	for len(edges) > 0 {
		uses, first := 1, edges[0].index
		for ; uses < len(edges) && edges[uses].ends == edges[0].ends; uses++ {
			first = min(first, edges[uses].index)
		}
		if uses%2 != 0 {
			boundary.openEdges, boundary.first = boundary.openEdges+1, min(boundary.first, first)
		}
		edges = edges[uses:]
	}
	g.boundary.Store(boundary)
	return boundary
}

// weldedVertices returns, for each vertex, the first that has its position.
func (g *Geometry) weldedVertices() []uint32 {
	welded, firstAt := make([]uint32, g.vertices.count), map[geom.Vec3]uint32{}
	for i := range welded {
		first, seen := firstAt[g.vertices.at(i)]
		if !seen {
			first = uint32(i)
			firstAt[g.vertices.at(i)] = first
		}
		welded[i] = first
	}
	return welded
}
