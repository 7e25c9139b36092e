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
	// large scene by Layers if you can: Accept must be asked of every element.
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
// It searches from each element of the smaller set, whichever that is. It
// allocates nothing.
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
	limit := unlimited
	if o.Within != nil {
		limit.Value = *o.Within
	}
	if err := checkSets(&o.A, &o.B, limit.Value); err != nil {
		return best, false, err
	}
	if other == nil {
		other = s
	}
	poll, oneScene := cancelPoll{ctx: ctx}, other == s

	// Lines that all meet would tie n² times. Once the best gap is the least that
	// the radii allow, only the order of ties matters: search from A, up to the best.
	// That may scan all of A, so the floor is set only after about as many visits.
	visitsLeft, floor := s.trees[lineTree].Len()+s.trees[triangleTree].Len(), math.Inf(-1)
	searchFrom := func(source *Scene, from *Filter, target *Scene, to *Filter, swapped bool) (finished bool) {
		finished = true
		source.members(&poll, from, func(c *candidate) bool {
			if found && best.Distance <= floor && (swapped || best.A.compare(new(c.element())) < 0) {
				finished = false
				return false
			}
			target.searchPartners(c, oneScene, limit, to, to.kinds(), func(partner *candidate) bvh.Limit {
				if poll.cancelled() {
					return enough
				}
				visitsLeft--
				if visitsLeft == 0 {
					floor = -s.thickest(&o.A) - other.thickest(&o.B)
				}
				if oneScene && partner.lineID() == c.lineID() {
					return limit
				}
				a, b := c, partner
				if swapped {
					a, b = b, a
				}
				if to.passes(partner, to.kinds()) && o.improve(&best, found, a, b, oneScene, limit.Value) {
					found, limit.Value = true, best.Distance
				}
				return limit
			})
			return true
		})
		return finished
	}
	if !outnumbers(&poll, s, &o.A, other, &o.B) || !searchFrom(other, &o.B, s, &o.A, true) {
		searchFrom(s, &o.A, other, &o.B, false)
	}
	if poll.err != nil {
		return Pair{}, false, poll.err
	}
	return best, found, nil
}

// improve makes a and b the best pair, if they are.
func (o *ClosestOptions) improve(best *Pair, found bool, a, b *candidate, oneScene bool, limit float64) bool {
	elementA, elementB := a.element(), b.element()
	if o.AcceptPair != nil && !o.AcceptPair(elementA, elementB) {
		return false
	}
	near, ok := between(member{a, &o.A}, member{b, &o.B}, oneScene)
	if !ok || near.Distance > limit {
		return false
	}
	if found && near.Distance == limit {
		if order := elementA.compare(&best.A.Element); order > 0 || order == 0 && !b.precedes(&best.B.Element) {
			return false
		}
	}
	*best = pairAt(elementA, elementB, &near)
	return true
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

// outnumbers reports whether set a is larger than set b. It counts no further
// than a multiple of the smaller.
func outnumbers(poll *cancelPoll, sceneA *Scene, a *Filter, sceneB *Scene, b *Filter) bool {
	count := func(s *Scene, f *Filter, most int) (n int) {
		s.members(poll, f, func(*candidate) bool { n++; return n < most })
		return n
	}
	for most := 64; ; most *= 16 {
		sizeA := count(sceneA, a, most)
		if sizeB := count(sceneB, b, sizeA); sizeB < most {
			return sizeB < sizeA
		}
	}
}

// thickest returns the largest radius on a filter's layers.
func (s *Scene) thickest(f *Filter) (radius float64) {
	for e := range s.shapes.all() {
		if e.layers&f.layers() != 0 && e.searchable() {
			radius = max(radius, e.radius+e.geometry.largestRadius)
		}
	}
	return radius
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
