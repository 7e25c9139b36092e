package graze

import (
	"math"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
	"github.com/graze/graze/internal/parallel"
)

// A scene's trees hold the leaves of small shapes directly, so that many of
// them search as fast as one large one. A large geometry keeps a tree of its
// own, for all its placements to share, and is one leaf in the scene's.
const (
	// mostPlacedLeaves is the limit under a transform, where lines are copied.
	mostPlacedLeaves = 64
	// mostSharedLeaves is the limit without one, where only edits cost more.
	mostSharedLeaves = 2048
)

func keepsOwnTree(g *Geometry, transformed bool) bool {
	return g.usualLeaves() > mostSharedLeaves || transformed && g.usualLeaves() > mostPlacedLeaves
}

// usualLeaves estimates the number of leaves, were none split.
func (g *Geometry) usualLeaves() int { return g.segments/15 + g.lines + len(g.faces) }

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
		leaf := f.Bare(g.ownTree().Bounds(e.world), bvh.Ref{Owner: uint64(e.id)})
		leaf.Traits = f.Traits(e.radius+g.largestRadius, e.width, e.layers)
		return append(dst, leaf)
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
	if g.faces != nil {
		for i := start; i < min(start+pageSize, len(g.faces)); i++ {
			t := e.triangle(i)
			box := geom.Box{Min: t.A.Min(t.B).Min(t.C), Max: t.A.Max(t.B).Max(t.C)}
			leaf := f.Bare(box, bvh.Ref{Owner: uint64(e.id), Line: uint32(i)})
			leaf.Traits = f.Traits(0, 0, e.layers)
			dst = append(dst, leaf)
		}
		return dst
	}

	vertices := g.vertices.page(page).vertices
	if e.placed != nil {
		vertices = pageOf(e.placed, page)
	}
	for s := range g.stretches(page) {
		ref := bvh.Ref{Owner: uint64(e.id), Line: uint32(s.line), Segment: uint32(s.segment)}
		dst = f.AppendPolyline(dst, vertices[s.from:s.to], ref)
	}
	traits := f.Traits(e.radius, e.width, e.layers)
	for i := range dst[done:] {
		leaf := &dst[done+i]
		leaf.Traits = traits
		if g.hasRadii {
			leaf.Traits = f.Traits(e.radius+g.radius(int(leaf.Line), int(leaf.Segment), leaf.Segments()), e.width, e.layers)
		}
	}
	return dst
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
