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
// Two helpers use the index's own walks: polish improves an early pair, and a
// contactScan ends the search of meshes that cross all over.
//
// The options are passed from call to call: in a pooled struct, their closures
// would escape to the heap.
type closestSearch struct {
	closestPair
	a, b     setTree
	axes     [3]geom.Vec3
	waiting  []waitingSubset // a stack
	polishes int             // so far
	contact  contactScan
}

type waitingSubset struct {
	*subset
	promise float64 // the least goes first
}

var closestSearches = sync.Pool{New: func() any { return new(closestSearch) }}

// search improves a pair to the best that two scenes have.
func (p *closestPair) search(o *ClosestOptions, sceneA, sceneB *Scene) {
	c := closestSearches.Get().(*closestSearch)
	c.closestPair, c.polishes = *p, 0
	var axes *[3]geom.Vec3
	if sceneA.lineAxes(&c.axes) || sceneB.lineAxes(&c.axes) {
		axes = &c.axes
	}
	a, b := c.a.start(sceneA, &o.A, axes), c.b.start(sceneB, &o.B, axes)
	c.contact = contactScan{applies: a.radius+b.radius == 0}
	c.visit(o, a, b)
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
	for !c.contact.found && !c.poll.cancelled() && c.mayImprove(a, b, c.gap(a, b)) && !c.separated(a, b) {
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
	c.scanForContact(o)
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
	gap := math.Sqrt(apart.Dot(apart)) / 2
	if gap-a.radius-b.radius > c.limit || c.a.heading == (geom.Vec3{}) {
		return gap // without reading the index for fronts
	}
	return greater(gap, -c.a.front(a)-c.b.front(b))
}

// mayImprove reports whether two subsets with a gap between their centre lines may hold the best pair.
func (c *closestSearch) mayImprove(a, b *subset, gap float64) bool {
	// The kernels subtract the radii in turn, which for a gap of 0 rounds as this does.
	radii := a.radius + b.radius
	least := greater(gap-radii*(1+boundMargin), -radii)
	switch {
	case least > c.limit || a.empty || b.empty:
		return false
	case c.oneScene && a.oneLine && b.oneLine && a.first.sameLine(b.first):
		return false
	}
	return least < c.limit || c.winsTie(a.first, b.first)
}

// separated looks for a direction along which two subsets are too far apart.
func (c *closestSearch) separated(a, b *subset) bool {
	needed := neededGap(c.limit, a.radius+b.radius)
	from, to := a.middle(), b.middle()
	switch {
	case math.IsInf(needed, 1):
		return false
	case a.figure != nil && b.figure != nil:
		return a.figure.keepsFrom(b.figure, needed)
	case a.figure != nil:
		from = a.figure.nearest(to)
	case b.figure != nil:
		to = b.figure.nearest(from)
	}
	across := roughUnit(to.Sub(from))
	return -c.a.support(a, across)-c.b.support(b, across.Scale(-1)) > needed
}

// neededGap returns the gap between centre lines beyond which surfaces are further apart than a distance.
func neededGap(distance, radii float64) float64 { return greater(distance+radii*(1+boundMargin), 0) }

func (c *closestSearch) measure(o *ClosestOptions, a, b *subset) {
	var onA, onB candidate
	a.load(&onA)
	b.load(&onB)
	if !c.improve(o, &onA, &onB) {
		return
	}
	c.polish(o)
	// A turn forgets every front, and a slight one would gain little.
	heading := roughUnit(alongAxes(c.a.axes, c.best.B.Point.Sub(c.best.A.Point)))
	if turn := heading.Sub(c.a.heading); turn.Dot(turn) > 1e-3 {
		c.a.heading, c.b.heading = heading, heading.Scale(-1)
		c.a.turns++
		c.b.turns++
	}
}

// polish slides the best pair downhill, by going back and forth between nearest
// points. The search would get there too, but by many small steps. Only the first
// few pairs are far enough off to repay it.
func (c *closestSearch) polish(o *ClosestOptions) {
	const mostPolishes, mostSteps, leastGain = 8, 4, 0.01
	c.polishes++
	if c.polishes > mostPolishes {
		return
	}
	var a, b candidate
	for range mostSteps {
		before := c.limit
		if before <= 0 {
			return
		}
		onA, foundA := c.a.scene.Nearest(c.best.B.Point, NearestOptions{Filter: o.A})
		onB, foundB := c.b.scene.Nearest(onA.Point, NearestOptions{Filter: o.B})
		if !foundA || !foundB {
			return
		}
		a.loadElement(c.a.scene.shapes.get(onA.Shape), onA.Kind, onA.Line, onA.Segment)
		b.loadElement(c.b.scene.shapes.get(onB.Shape), onB.Kind, onB.Line, onB.Segment)
		if !c.improve(o, &a, &b) || c.limit > before*(1-leastGain) {
			return
		}
	}
}

// load makes c the element that s is.
func (s *subset) load(c *candidate) {
	c.loadElement(s.figure.shape, s.figure.kind, int(s.first.line), int(s.first.segment))
}

func (c *candidate) loadElement(e *entry, kind Kind, line, segment int) {
	if kind == KindTriangle {
		c.loadTriangle(e, line)
	} else {
		c.loadSegment(e, line, segment)
	}
}
