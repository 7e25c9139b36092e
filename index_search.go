package graze

import (
	"math"
	"sync"

	"github.com/graze/graze/internal/bvh"
)

// A visitor measures a candidate, which it must not keep, and returns the worst
// result that it still cares for. That limit must never grow.
type visitor func(*candidate) bvh.Limit

var (
	unlimited = bvh.Limit{Gap: math.Inf(1), Value: math.Inf(1)}
	// enough ends a search at once.
	enough = bvh.Limit{Gap: -1}
)

// A searcher is the scratch space of one search. Pooling it is cheaper than
// zeroing it on the stack.
type searcher struct {
	candidate       candidate
	limit           bvh.Limit
	scene, instance bvh.Walker
}

var searchers = sync.Pool{New: func() any { return new(searcher) }}

// search visits every element of the given kinds that passes the filter (its
// planes aside) and might be within the limit, roughly best first. It may visit
// others too, and some more than once. A probe may ask for the Best whatever the
// filter and the kinds are.
func (s *Scene) search(p *bvh.Probe, limit bvh.Limit, f *Filter, kinds Kind, visit visitor) {
	if s.linear {
		s.scan(f, kinds, visit)
		return
	}
	r, best := searchers.Get().(*searcher), p.Best
	r.limit, p.Layers = limit, f.layers()
	if lines := kinds &^ KindTriangle; lines != 0 && s.trees[lineTree].Len() > 0 {
		p.Best = best && f.Accept == nil && lines == KindLine|KindPoint
		r.searchTree(s, &s.trees[lineTree], p, f, kinds, visit)
	}
	if kinds&KindTriangle != 0 && s.trees[triangleTree].Len() > 0 {
		p.Best = best && f.Accept == nil
		r.searchTree(s, &s.trees[triangleTree], p, f, kinds, visit)
	}
	r.candidate.shape, p.Best = nil, best
	searchers.Put(r)
}

var unplaced bvh.Placement

// soleInstance returns the shape with a tree of its own that is all of one of the scene's, or nil.
func (s *Scene) soleInstance(tree *bvh.Tree) *entry {
	if owner, sole := tree.Sole(); sole {
		if e := s.shapes.get(ID(owner)); e.instanced {
			return e
		}
	}
	return nil
}

func (r *searcher) searchTree(s *Scene, tree *bvh.Tree, p *bvh.Probe, f *Filter, kinds Kind, visit visitor) {
	if e := s.soleInstance(tree); e != nil {
		r.searchInstance(e, p, f, kinds, visit)
		return
	}
	w := &r.scene
	w.Start(tree, &unplaced, p, f.Planes)
	for r.limit != enough && w.Next(r.limit) {
		e := s.shapes.get(ID(w.Found.Owner))
		if e.instanced {
			r.searchInstance(e, p, f, kinds, visit)
			continue
		}
		r.candidate.load(e, &w.Found)
		if f.passes(&r.candidate, kinds) {
			r.limit = visit(&r.candidate)
		}
	}
	w.Stop()
}

func (r *searcher) searchInstance(e *entry, p *bvh.Probe, f *Filter, kinds Kind, visit visitor) {
	if e.layers&p.Layers == 0 {
		return
	}
	// A geometry's own tree names no owner.
	w, skipped := &r.instance, p.Skipped
	if skipped.First.Owner == uint64(e.id) {
		p.Skipped.First.Owner = 0
	} else {
		p.Skipped.Count = 0
	}
	w.Start(e.geometry.ownTree(), &e.placement, p, f.Planes)
	p.Skipped = skipped
	for r.limit != enough && w.Next(r.limit) {
		r.candidate.load(e, &w.Found)
		if f.passes(&r.candidate, kinds) {
			r.limit = visit(&r.candidate)
		}
	}
	w.Stop()
}

// load makes c what a walk found.
func (c *candidate) load(e *entry, found *bvh.Found) {
	if found.A == nil {
		c.loadTriangle(e, int(found.Index))
		return
	}
	c.a, c.b = *found.A, *found.B
	if e.instanced && e.world != nil {
		c.a, c.b = e.world.Point(c.a), e.world.Point(c.b)
	}
	line, segment := 0, int(found.Index)
	if !e.oneLine {
		line, segment = e.geometry.locate(segment)
	}
	c.name(e, line, segment, found.A == found.B)
}

// scan is search without the index: it visits every element that passes the
// filter once, in the order of ties, and heeds no limit but enough.
func (s *Scene) scan(f *Filter, kinds Kind, visit visitor) {
	r := searchers.Get().(*searcher)
	for e := range s.shapes.all() {
		if e.searchable() && e.layers&f.layers() != 0 && !r.candidate.scan(e, f, kinds, visit) {
			break
		}
	}
	r.candidate.shape = nil
	searchers.Put(r)
}

func (c *candidate) scan(e *entry, f *Filter, kinds Kind, visit visitor) (more bool) {
	g := e.geometry
	for line := range g.lines {
		_, count := g.span(line)
		for segment := range max(count-1, min(count, 1)) {
			c.loadSegment(e, line, segment)
			if f.passes(c, kinds) && visit(c) == enough {
				return false
			}
		}
	}
	for i := range g.faces {
		c.loadTriangle(e, i)
		if f.passes(c, kinds) && visit(c) == enough {
			return false
		}
	}
	return true
}
