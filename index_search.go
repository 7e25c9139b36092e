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
// zeroing it on the stack, and lets its buffers keep what they have grown to.
type searcher struct {
	scene, instance bvh.Walker
	candidate       candidate
	limit           bvh.Limit
}

var searchers = sync.Pool{New: func() any { return new(searcher) }}

// search visits every element of the given kinds that passes the filter (its
// planes aside) and might be within the limit, roughly best first. It may visit
// others too, and some more than once.
func (s *Scene) search(p *bvh.Probe, limit bvh.Limit, f *Filter, kinds Kind, visit visitor) {
	if s.linear {
		s.scan(f, kinds, visit)
		return
	}
	p.Layers = f.layers()
	r := searchers.Get().(*searcher)
	r.limit = limit
	for which, offered := range [...]Kind{lineTree: KindLine | KindPoint, triangleTree: KindTriangle} {
		tree := &s.trees[which]
		if kinds&offered == 0 || tree.Len() == 0 {
			continue
		}
		if ref, sole := tree.Sole(); sole {
			if e := s.shapes.get(ID(ref.Owner)); e.instanced {
				r.searchInstance(e, p, f, kinds, visit)
				continue
			}
		}
		r.scene.Start(tree, &bvh.Placement{}, p, f.Planes)
		var found bvh.Found
		for r.limit != enough && r.scene.Next(r.limit, &found) {
			e := s.shapes.get(ID(found.Owner))
			if e.instanced {
				r.searchInstance(e, p, f, kinds, visit)
				continue
			}
			r.candidate.load(e, &found)
			if f.passes(&r.candidate, kinds) {
				r.limit = visit(&r.candidate)
			}
		}
		r.scene.Stop()
	}
	r.candidate.shape = nil
	searchers.Put(r)
}

func (r *searcher) searchInstance(e *entry, p *bvh.Probe, f *Filter, kinds Kind, visit visitor) {
	if e.layers&p.Layers == 0 {
		return
	}
	r.instance.Start(e.geometry.ownTree(), &bvh.Placement{Matrix: e.world, Radius: e.radius, Width: e.width}, p, f.Planes)
	var found bvh.Found
	for r.limit != enough && r.instance.Next(r.limit, &found) {
		r.candidate.load(e, &found)
		if f.passes(&r.candidate, kinds) {
			r.limit = visit(&r.candidate)
		}
	}
	r.instance.Stop()
}

// load makes c what a walk found. Its vertices come from the leaf, which the
// walk has just brought into the cache.
func (c *candidate) load(e *entry, found *bvh.Found) {
	if found.A == nil {
		c.loadTriangle(e, int(found.Line))
		return
	}
	c.a, c.b = *found.A, *found.B
	if e.instanced && e.world != nil {
		c.a, c.b = e.world.Point(c.a), e.world.Point(c.b)
	}
	c.name(e, int(found.Line), int(found.Segment), found.A == found.B)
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
