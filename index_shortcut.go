package graze

import "github.com/graze/graze/internal/bvh"

// A shortcut serves the single-result queries of a scene whose elements are all in
// one tree; see [bvh.Shortcut]. Whatever it declines goes through Scene.search.
type shortcut struct {
	bvh.Shortcut
	owner  *entry // of every element, or nil if the tree names the owners
	kinds  Kind   // that the tree may hold
	layers uint64 // that every element is on
}

// updateShortcut must follow each change of the trees.
func (s *Scene) updateShortcut() {
	c, tree, place := &s.shortcut, &s.trees[lineTree], &unplaced
	c.owner, c.kinds = nil, KindLine|KindPoint
	if s.trees[triangleTree].Len() > 0 {
		if tree.Len() > 0 {
			*c = shortcut{}
			return
		}
		tree, c.kinds = &s.trees[triangleTree], KindTriangle
	}
	c.layers = tree.CommonLayers()
	if e := s.soleInstance(tree); e != nil {
		c.owner, tree, place = e, e.geometry.ownTree(), &e.placement
	}
	c.Set(tree, place)
}

// serves reports whether a filter lets every element through.
func (c *shortcut) serves(f *Filter) bool {
	return f.Accept == nil && len(f.Planes) == 0 && (f.Layers == 0 || f.Layers&c.layers != 0) && (f.Kinds == 0 || c.kinds&^f.Kinds == 0)
}

// take loads c with one element from a list that is not empty.
func (s *Scene) take(list *bvh.Shortlist, c *candidate) {
	var found bvh.Found
	s.shortcut.Take(list, &found)
	e := s.shortcut.owner
	if e == nil {
		e = s.shapes.get(ID(found.Owner))
	}
	c.load(e, &found)
}
