package graze

import (
	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
)

// A leaf is a run of segments, or a point, as the index holds it.
type leaf struct {
	shape *entry
	index uint32 // of the first vertex, or of the triangle
	run   []geom.Vec3
}

// A boxTest tells how a box lies to a region, given its centre and half its size.
type boxTest func(center, half geom.Vec3) bvh.Overlap

// visitLeaves is [bvh.Tree.Visit] for one of the scene's trees and the trees of
// the geometries in it.
func (s *Scene) visitLeaves(tree *bvh.Tree, f *Filter, test boxTest, visit func(l leaf, inside bool)) {
	tree.Visit(nil, f.layers(), test, func(ref bvh.Ref, vertices []geom.Vec3, inside bool) {
		e := s.shapes.get(ID(ref.Owner))
		switch {
		case e.layers&f.layers() == 0:
		case e.instanced:
			e.geometry.ownTree().Visit(e.placement.Transform, f.layers(), test, func(ref bvh.Ref, vertices []geom.Vec3, inside bool) {
				visit(leaf{e, ref.Index, vertices}, inside)
			})
		default:
			visit(leaf{e, ref.Index, vertices}, inside)
		}
	})
}

// visitTriangles visits, in no useful order, the triangles that pass the filter
// (its planes aside) and are in no box that misses rules out.
func (s *Scene) visitTriangles(f *Filter, misses func(center, half geom.Vec3) bool, visit func(*candidate)) {
	r := searchers.Get().(*searcher)
	test := func(center, half geom.Vec3) bvh.Overlap {
		if misses(center, half) {
			return bvh.Outside
		}
		return bvh.Partly
	}
	s.visitLeaves(&s.trees[triangleTree], f, test, func(l leaf, _ bool) {
		r.candidate.loadTriangle(l.shape, int(l.index))
		if f.passes(&r.candidate, KindTriangle) {
			visit(&r.candidate)
		}
	})
	r.candidate.shape = nil
	searchers.Put(r)
}
