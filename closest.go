package graze

import (
	"context"
	"errors"
	"math"

	"github.com/graze/graze/internal/bvh"
)

// ClosestOptions are the options of [Scene.Closest] and [Scene.ClosestTo].
type ClosestOptions struct {
	// A and B choose the two sets, which may overlap. Choose a small part of a
	// large scene by Layers if you can: Accept may have to be asked of every element.
	// To take B from another scene, call [Scene.ClosestTo].
	A, B Filter
	// Within, if not nil, is the greatest distance to report: write new(0.5).
	Within *float64
	// AcceptPair, if not nil, keeps the pairs for which it returns true, as to
	// leave out neighbouring links of an arm. Like a filter, it must be pure.
	AcceptPair func(a, b Element) bool
}

// Closest returns the least gap between two sets of lines, points and triangles,
// or false if there is no pair. No line, point or triangle is its own partner,
// but two triangles of one mesh are a pair. Ties go by A's element, then B's.
//
// It allocates nothing, once earlier calls have left it enough scratch space.
//
// The error is the context's, or says which option means nothing.
func (s *Scene) Closest(ctx context.Context, o ClosestOptions) (Pair, bool, error) {
	return s.ClosestTo(ctx, s, o)
}

// ClosestTo is [Scene.Closest] with set B taken from another scene. If that is
// nil or s, it is the same as Closest.
func (s *Scene) ClosestTo(ctx context.Context, other *Scene, o ClosestOptions) (best Pair, found bool, err error) {
	// Were other one of the options, escape analysis would move their closures
	// to the heap along with it.
	if other == nil {
		other = s
	}
	p := closestPair{limit: math.Inf(1), oneScene: other == s, poll: cancelPoll{ctx: ctx}}
	if o.Within != nil {
		p.limit = *o.Within
	}
	if err := checkSets(&o.A, &o.B, p.limit); err != nil {
		return best, false, err
	}
	switch {
	case s.linear:
		p.scan(&o, s, other)
	case s.hasFewSegments(&o.A):
		p.walkFromEach(&o, s, other, false)
	case other.hasFewSegments(&o.B):
		p.walkFromEach(&o, other, s, true)
	case p.oneScene && o.B.includes(&o.A):
		p.walkUntilContact(&o, s)
	default:
		p.search(&o, s, other)
	}
	if p.poll.err != nil {
		return best, false, p.poll.err
	}
	return p.best, p.found, nil
}

// A closestPair is the best so far of a call of Closest.
type closestPair struct {
	best           Pair
	orderA, orderB tieOrder
	found          bool
	limit          float64 // the best's distance, once there is one
	oneScene       bool
	poll           cancelPoll
}

// scan is search without the index.
func (p *closestPair) scan(o *ClosestOptions, sceneA, sceneB *Scene) {
	sceneA.members(&p.poll, &o.A, func(a *candidate) bool {
		sceneB.members(&p.poll, &o.B, func(b *candidate) bool {
			p.improve(o, a, b)
			return true
		})
		return true
	})
}

// improve makes a and b the best pair, if they are.
func (p *closestPair) improve(o *ClosestOptions, a, b *candidate) bool {
	if p.oneScene && a.lineID() == b.lineID() || o.AcceptPair != nil && !o.AcceptPair(a.element(), b.element()) {
		return false
	}
	near, ok := between(member{a, &o.A}, member{b, &o.B}, p.oneScene)
	if !ok || near.Distance > p.limit || near.Distance == p.limit && !p.winsTie(a.tieOrder(), b.tieOrder()) {
		return false
	}
	p.best, p.orderA, p.orderB = pairAt(a.element(), b.element(), &near), a.tieOrder(), b.tieOrder()
	p.found, p.limit = true, near.Distance
	return true
}

// winsTie reports whether a pair just at the limit would become the best.
func (p *closestPair) winsTie(a, b tieOrder) bool {
	return !p.found || a.before(p.orderA) || a == p.orderA && b.before(p.orderB)
}

func checkSets(a, b *Filter, within float64) error {
	switch {
	case math.IsNaN(within):
		return errors.New("graze: the distance to look within is NaN")
	case !a.valid():
		return errors.New("graze: a section plane of side A is out of range or has no normal")
	case !b.valid():
		return errors.New("graze: a section plane of side B is out of range or has no normal")
	}
	return nil
}

// members visits, in order, each element of which a filter leaves something,
// until visit returns false or the context is cancelled.
func (s *Scene) members(poll *cancelPoll, f *Filter, visit func(*candidate) bool) {
	r := searchers.Get().(*searcher)
	for e := range s.shapes.all() {
		if e.layers&f.layers() != 0 && e.searchable() && !r.candidate.members(poll, e, f, visit) {
			break
		}
	}
	r.candidate.shape = nil
	searchers.Put(r)
}

// members is [Scene.members] for one shape. It reports whether to go on.
func (c *candidate) members(poll *cancelPoll, e *entry, f *Filter, visit func(*candidate) bool) bool {
	kinds, offered := f.kinds(), KindLine|KindPoint
	if e.geometry.faces != nil {
		offered = KindTriangle
	}
	// The scan is given no filter, so that the poll also sees what is rejected.
	return kinds&offered == 0 || c.scan(e, &Filter{}, anyKind, func(c *candidate) bvh.Limit {
		if poll.cancelled() || f.passes(c, kinds) && (member{c, f}).remains() && !visit(c) {
			return enough
		}
		return unlimited
	})
}
