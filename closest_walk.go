package graze

import "github.com/graze/graze/internal/bvh"

// hasFewSegments reports whether a filter's layers plainly have no mesh and only
// a few vertices. The index's own walks are vectorised, so one from each segment
// then costs less than a closestSearch.
func (s *Scene) hasFewSegments(f *Filter) bool {
	const mostShapes, mostVertices = 64, 12
	if s.shapes.count > mostShapes {
		return false
	}
	vertices := 0
	for e := range s.shapes.all() {
		if e.layers&f.layers() == 0 || !e.searchable() {
			continue
		}
		vertices += e.geometry.vertices.count
		if vertices > mostVertices || e.geometry.faces != nil {
			return false
		}
	}
	return true
}

// walkFromEach improves p to the best that two scenes have. The source holds set B if swapped.
func (p *closestPair) walkFromEach(o *ClosestOptions, source, target *Scene, swapped bool) {
	filter := &o.A
	if swapped {
		filter = &o.B
	}
	source.members(&p.poll, filter, func(from *candidate) bool {
		p.walkFrom(o, from, target, swapped)
		return true
	})
}

// includes reports whether f plainly passes all that another filter does.
func (f *Filter) includes(other *Filter) bool {
	return f.Accept == nil && len(f.Planes) == 0 && other.layers()&^f.layers() == 0 && other.kinds()&^f.kinds() == 0
}

// walkUntilContact improves p to the best that a scene has, where set B includes A.
// No part of A is then far from B, so a search would open it all, and more slowly.
// But n lines that meet tie n² times, which only the search can pass over.
func (p *closestPair) walkUntilContact(o *ClosestOptions, s *Scene) {
	contact := false
	s.members(&p.poll, &o.A, func(from *candidate) bool {
		p.walkFrom(o, from, s, false)
		contact = p.found && p.limit <= 0
		return !contact
	})
	if contact {
		p.search(o, s, s)
	}
}

// walkFrom improves p by the pairs of one element, which is of set B if swapped.
func (p *closestPair) walkFrom(o *ClosestOptions, from *candidate, target *Scene, swapped bool) {
	var own, other figure
	own.set(from, nil)
	filter := &o.B
	if swapped {
		filter = &o.A
	}
	target.searchPartners(from, p.oneScene, bvh.Limit{Value: p.limit}, filter, filter.kinds(), func(partner *candidate) bvh.Limit {
		if p.poll.cancelled() {
			return enough
		}
		other.set(partner, nil)
		apart := own.keepsFrom(&other, neededGap(p.limit, from.radius+partner.radius))
		if !apart && filter.passes(partner, filter.kinds()) {
			a, b := from, partner
			if swapped {
				a, b = b, a
			}
			p.improve(o, a, b)
		}
		return bvh.Limit{Value: p.limit}
	})
}

// A contactScan tries A's elements in order, for the first that touches B. Without
// radii no pair can beat that one. Where meshes cross all over it is soon met, while
// the search is lost among pairs that are all nearly as good.
type contactScan struct {
	applies, found bool
	splits, tried  int
}

// scanForContact is called at each split, and gives the scan a share of the time.
func (c *closestSearch) scanForContact(o *ClosestOptions) {
	const splitsPerElement = 16
	scan := &c.contact
	scan.splits++
	// The turns double, so passing over what was tried before costs little.
	seen, most := 0, 2*scan.tried+1
	if !scan.applies || scan.splits < most*splitsPerElement {
		return
	}
	// The limit stays 0. Elements that A's Accept rejects count towards the turn.
	touching := closestPair{oneScene: c.oneScene, poll: c.poll}
	c.a.scene.members(&touching.poll, &Filter{Layers: o.A.Layers, Kinds: o.A.Kinds}, func(a *candidate) bool {
		seen++
		if seen > scan.tried && o.A.passes(a, o.A.kinds()) {
			touching.walkFrom(o, a, c.b.scene, false)
		}
		return !touching.found && seen < most
	})
	scan.tried, scan.found, c.poll = most, touching.found, touching.poll
	if touching.found {
		c.closestPair = touching
	}
}
