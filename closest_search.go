package graze

import (
	"math"
	"sync"

	"github.com/graze/graze/geom"
)

// A closestSearch descends the trees of two sets at once, and passes over each
// pair of subsets that cannot hold a better pair of elements.
//
// Boxes alone are loose where two surfaces face each other at a slant. So the
// search also keeps, for each subset, how far it reaches along the line between
// the best pair so far. That bound becomes exact as the subset unfolds.
//
// The options are passed from call to call: in a pooled struct, their closures
// would escape to the heap.
type closestSearch struct {
	closestPair
	a, b    setTree
	axes    [3]geom.Vec3
	waiting []waitingSubset // a stack
	// share is the part of a positive best distance that a pair must be able to beat.
	share float64
}

// roughShare serves a first pass that looks only for much better pairs, so that no
// time goes on refining one that is about to be beaten elsewhere.
const roughShare = 0.75

type waitingSubset struct {
	*subset
	promise float64 // the least goes first
}

var closestSearches = sync.Pool{New: func() any { return new(closestSearch) }}

// search improves a pair to the best that two scenes have.
func (p *closestPair) search(o *ClosestOptions, sceneA, sceneB *Scene) {
	c := closestSearches.Get().(*closestSearch)
	c.closestPair = *p
	var axes *[3]geom.Vec3
	if sceneA.lineAxes(&c.axes) || sceneB.lineAxes(&c.axes) {
		axes = &c.axes
	}
	a, b := c.a.start(sceneA, &o.A, axes), c.b.start(sceneB, &o.B, axes)
	c.share = roughShare
	c.visit(o, a, b)
	if c.found && c.limit > 0 {
		c.share = 1
		c.visit(o, a, b)
	}
	*p, c.closestPair = c.closestPair, closestPair{}
	c.a.stop()
	c.b.stop()
	closestSearches.Put(c)
}

// lineAxes finds axes in which the boxes of long parallel lines are thin, if there are such lines.
func (s *Scene) lineAxes(axes *[3]geom.Vec3) (ok bool) {
	tree, place := &s.trees[lineTree], &unplaced
	if e := s.soleInstance(tree); e != nil {
		tree, place = e.geometry.ownTree(), &e.placement
	}
	*axes, ok = tree.LineAxes(place.Transform)
	return ok
}

func (c *closestSearch) visit(o *ClosestOptions, a, b *subset) {
	for !c.poll.cancelled() && c.mayImprove(a, b, c.gap(a, b)) && !c.separated(a, b) {
		if a.figure != nil && b.figure != nil {
			c.measure(o, a, b)
			return
		}
		tree, filter, larger := &c.a, &o.A, a
		if a.figure != nil || b.figure == nil && b.squaredSize() > a.squaredSize() {
			tree, filter, larger = &c.b, &o.B, b
		}
		if tree.isUnfolded(larger) {
			c.split(o, tree, larger, a, b)
			return
		}
		tree.unfold(larger, filter)
	}
}

// split visits the pairs in which a child stands for its parent, which is a or b.
func (c *closestSearch) split(o *ClosestOptions, tree *setTree, parent, a, b *subset) {
	base, lessons, child := len(c.waiting), tree.lessons, &b
	if tree == &c.a {
		child = &a
	}
	floor := -(a.radius + b.radius)
	for i := range parent.children {
		*child = &parent.children[i]
		if gap := c.gap(a, b); c.mayImprove(a, b, gap) {
			between := b.middle().Sub(a.middle())
			c.waiting = append(c.waiting, waitingSubset{*child, gap + math.Sqrt(between.Dot(between))/8})
		}
	}
	for len(c.waiting) > base {
		// Once nothing here can be closer than the best, only the order of ties matters.
		*child = c.takeNext(base, c.found && c.limit <= floor)
		c.visit(o, a, b)
	}
	if tree.lessons != lessons {
		tree.refit(parent)
	}
}

func (c *closestSearch) takeNext(base int, earliest bool) *subset {
	waiting := c.waiting[base:]
	next := &waiting[0]
	for i := range waiting {
		if w := &waiting[i]; earliest && w.first.before(next.first) || !earliest && w.promise < next.promise {
			next = w
		}
	}
	taken := next.subset
	*next, c.waiting = waiting[len(waiting)-1], c.waiting[:len(c.waiting)-1]
	return taken
}

// gap returns a distance, not negative, that the centre lines of two subsets keep.
func (c *closestSearch) gap(a, b *subset) float64 {
	apart := greaterEach(a.low.Sub(b.high), b.low.Sub(a.high))
	apart = apart.Add(unsigned(apart)) // twice what is positive
	return greater(math.Sqrt(apart.Dot(apart))/2, -c.a.front(a)-c.b.front(b))
}

// worthwhile returns the greatest distance that this pass cares for.
func (c *closestSearch) worthwhile() float64 {
	if c.found && c.limit > 0 {
		return c.limit * c.share
	}
	return c.limit
}

// mayImprove reports whether two subsets with a gap between their centre lines may hold the best pair.
func (c *closestSearch) mayImprove(a, b *subset, gap float64) bool {
	// The kernels subtract the radii in turn, which for a gap of 0 rounds as this does.
	radii := a.radius + b.radius
	least := greater(gap-radii*(1+boundMargin), -radii)
	switch {
	case least > c.worthwhile() || a.empty || b.empty:
		return false
	case c.oneScene && a.oneLine && b.oneLine && a.first.sameLine(b.first):
		return false
	}
	return least < c.limit || c.winsTie(a.first, b.first)
}

// separated looks for a direction along which an element is too far from a subset.
func (c *closestSearch) separated(a, b *subset) bool {
	own, other, tree := a.figure, b, &c.b
	if own == nil {
		own, other, tree = b.figure, a, &c.a
	}
	if own == nil || other.figure != nil && own.kind != KindTriangle && other.figure.kind != KindTriangle {
		return false // the kernel for two segments costs little more
	}
	needed := greater(c.worthwhile()+(a.radius+b.radius)*(1+boundMargin), 0)
	separates := func(direction geom.Vec3) bool {
		direction = roughUnit(direction)
		return -own.support(direction)-tree.support(other, direction.Scale(-1)) > needed
	}
	eitherWay := func(normal, towards geom.Vec3) bool {
		return separates(normal.Scale(math.Copysign(1, normal.Dot(towards))))
	}
	to := other.middle()
	from := own.nearest(to)
	if other.figure == nil {
		return separates(to.Sub(from))
	}
	to = other.figure.nearest(from)
	if separates(to.Sub(from)) {
		return true
	}
	from = own.nearest(to)
	towards := to.Sub(from)
	return separates(towards) || eitherWay(own.normal(), towards) || eitherWay(other.figure.normal(), towards)
}

func (c *closestSearch) measure(o *ClosestOptions, a, b *subset) {
	var onA, onB candidate
	a.load(&onA)
	b.load(&onB)
	if !c.improve(o, &onA, &onB) {
		return
	}
	// A turn forgets every front, and a slight one would gain little.
	heading := roughUnit(c.a.along(c.best.B.Point.Sub(c.best.A.Point)))
	if turn := heading.Sub(c.a.heading); turn.Dot(turn) > 1e-4 {
		c.a.heading, c.b.heading = heading, heading.Scale(-1)
		c.a.turns++
		c.b.turns++
	}
}

// load makes c the element that s is.
func (s *subset) load(c *candidate) {
	if s.figure.kind == KindTriangle {
		c.loadTriangle(s.figure.shape, int(s.first.line))
	} else {
		c.loadSegment(s.figure.shape, int(s.first.line), int(s.first.segment))
	}
}
