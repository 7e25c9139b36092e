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
	return len(g.vertices.pages)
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
		dst = e.appendPage(dst, f, page)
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

	vertices := g.vertices.pages[page]
	if e.placed != nil {
		vertices = pageOf(e.placed, page)
	}
	for line := lineOf(g.starts, start); line < g.lines; line++ {
		first, count := g.span(line)
		if first >= start+pageSize {
			break
		}
		// A line's last vertex, alone on a page, begins no segment there.
		if from, to := max(first-start, 0), min(first+count-start, len(vertices)); to-from > 1 || count == 1 {
			ref := bvh.Ref{Owner: uint64(e.id), Line: uint32(line), Segment: uint32(start + from - first)}
			dst = f.AppendPolyline(dst, vertices[from:to], ref)
		}
	}
	traits := f.Traits(e.radius, e.width, e.layers)
	for i := range dst[done:] {
		leaf := &dst[done+i]
		leaf.Traits = traits
		if g.radii != nil {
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
	first, count := g.span(lineOf(g.starts, vertex))
	vertex = max(min(vertex, first+count-2), first)
	return geom.Segment{A: e.vertex(vertex), B: e.vertex(min(vertex+1, first+count-1))}
}
