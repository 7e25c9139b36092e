package graze

import (
	"math"
	"slices"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
	"github.com/graze/graze/internal/parallel"
)

// A scene's trees hold the leaves of small shapes directly, so that many of
// them search as fast as one large one. A large geometry keeps a tree of its
// own, for all its placements to share, and is one leaf in the scene's.
const (
	// mostPlacedLeaves is the limit under a transform, where lines are copied.
	mostPlacedLeaves = 128
	// mostSharedLeaves is the limit without one, where only edits cost more.
	mostSharedLeaves = 2048
)

func keepsOwnTree(g *Geometry, transformed bool) bool {
	return g.usualLeaves() > mostSharedLeaves || transformed && g.usualLeaves() > mostPlacedLeaves
}

// usualLeaves estimates the number of leaves, were none split.
func (g *Geometry) usualLeaves() int { return g.segments/7 + g.lines + len(g.faces) }

// pageCount counts pages of vertices or, for a mesh, of triangles.
func (g *Geometry) pageCount() int {
	if g.faces != nil {
		return parallel.Chunks(len(g.faces), pageSize)
	}
	return g.vertices.pageCount()
}

// appendLeaves appends the leaves that stand for e in a scene's tree: those of
// the given pages, or all for nil.
func (e *entry) appendLeaves(dst []bvh.Leaf, f *bvh.Frame, pages []int) []bvh.Leaf {
	g := e.geometry
	switch {
	case e.instanced:
		traits := f.Traits(e.placement.Radius+g.largestRadius, e.placement.Width, e.layers)
		return f.AppendBare(dst, g.ownTree().Bounds(e.placement.Transform), uint64(e.id), traits)
	case pages == nil:
		for page := range g.pageCount() {
			dst = e.appendPage(dst, f, page)
		}
	}
	for _, page := range pages {
		if page < g.pageCount() { // an edit may list pages that only it adds
			dst = e.appendPage(dst, f, page)
		}
	}
	return dst
}

func (e *entry) appendPage(dst []bvh.Leaf, f *bvh.Frame, page int) []bvh.Leaf {
	g, start, done := e.geometry, page*pageSize, len(dst)
	ref := func(slot int) bvh.Ref { return bvh.Ref{Owner: uint64(e.id), Index: uint32(start + slot)} }
	if g.faces != nil {
		traits := f.Traits(0, 0, e.layers)
		for slot := range min(pageSize, len(g.faces)-start) {
			face := &g.faces[start+slot]
			dst = f.AppendTriangle(dst, e.vertex(int(face[0])), e.vertex(int(face[1])), e.vertex(int(face[2])), ref(slot), traits)
		}
		return dst
	}

	vertices, traits := e.pageVertices(page), f.Traits(e.radius, e.width, e.layers)
	for s := range g.stretches(page) {
		dst = f.AppendPolyline(dst, vertices[s.from:s.to], ref(s.from), traits)
	}
	if radii := g.vertices.page(page).radii; radii != nil {
		for i := range dst[done:] {
			leaf := &dst[done+i]
			thickest := slices.Max(radii[int(leaf.Ref().Index)-start:][:leaf.Segments()+1])
			leaf.Thicken(f.Traits(e.radius+thickest, e.width, e.layers))
		}
	}
	return dst
}

// pageVertices returns a page of lines or points as the index has them.
func (e *entry) pageVertices(page int) []geom.Vec3 {
	if e.placed != nil {
		return pageOf(e.placed, page)
	}
	return e.geometry.vertices.page(page).vertices
}

// sample returns the i-th of a sequence of segments spread evenly over e.
func (e *entry) sample(i int) geom.Segment {
	g := e.geometry
	_, at := math.Modf(float64(i) * math.Phi)
	if g.faces != nil {
		corner := e.triangle(int(at * float64(len(g.faces)))).A
		return geom.Segment{A: corner, B: corner}
	}
	vertex := int(at * float64(g.vertices.count))
	if _, segment := g.locate(vertex); segment > 0 {
		return geom.Segment{A: e.vertex(vertex - 1), B: e.vertex(vertex)}
	}
	next := min(vertex+1, g.vertices.count-1)
	if _, segment := g.locate(next); segment == 0 {
		next = vertex
	}
	return geom.Segment{A: e.vertex(vertex), B: e.vertex(next)}
}
