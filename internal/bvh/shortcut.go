package bvh

import (
	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/lens"
)

// A Shortcut answers the commonest probes on the commonest trees in one call of
// the assembly, which sets the probe up, walks for the Best in its own stack
// frame, and leaves a [Shortlist]. In a small scene a [Walker]'s set-up would cost
// as much as the search. The zero Shortcut declines every probe.
type Shortcut struct {
	usable bool
	// These are as in a query, but for the probe's own share.
	margin, radius, sureRadius, halfWidth, sureHalfWidth float32
	negatedScale                                         float64
	tree                                                 Tree
}

// Set makes s serve a tree that is not transformed, if it can.
func (s *Shortcut) Set(t *Tree, place *Placement) {
	if t.leaves == 0 || t.bares > 0 || len(t.sites) > 1 || t.roots[unbounded] != nil || place.Transform != nil || !t.evenlyThick() {
		*s = Shortcut{}
		return
	}
	radius, halfWidth := place.Radius*t.scale, place.Width/2
	s.tree, s.negatedScale = *t, -t.scale
	s.margin = roundUp(marginOf(0, norm1(t.sites[0].origin), t.scale, geom.Vec3{}))
	s.radius, s.sureRadius = roundUp(radius+float64(t.most.radius)), float32(radius*(1-4*slack)+roundedDown(t.least.radius))
	s.halfWidth, s.sureHalfWidth = roundUp(halfWidth+float64(t.most.halfWidth)), float32(halfWidth*(1-4*slack)+roundedDown(t.least.halfWidth))
	s.usable = s.margin+s.radius < shortcutReach && s.halfWidth < huge
}

// shortcutReach is, in extents of the site, the furthest that a ray may start and the
// thickest that it may be. Further out a Walker's anchor keeps margins smaller.
const shortcutReach = 32

// A Shortlist holds the few primitives that may be the best.
type Shortlist struct {
	// numbers and cursor are the probe's. count is −1 if it was declined.
	numbers [3]float64
	cursor  [2]float64
	count   int32
	finds   [6]finds
}

// Empty reports whether nothing is left on the list.
func (l *Shortlist) Empty() bool { return l.count <= 0 }

// Nearest lists what may be nearest to p, within a distance. Like the other
// probes, it reports false if it declines, as it does any that means nothing.
func (s *Shortcut) Nearest(l *Shortlist, p *geom.Vec3, within float64) bool {
	if !s.usable || !vector {
		return false
	}
	l.numbers[1] = within
	nearestShortcut(s, l, p)
	return l.count >= 0
}

// Cast lists what a ball may touch first along a ray, within a distance.
func (s *Shortcut) Cast(l *Shortlist, ray *geom.Ray, radius, within float64) bool {
	if !s.usable || !vector {
		return false
	}
	l.numbers[0], l.numbers[1] = radius, within
	castShortcut(s, l, ray)
	return l.count >= 0
}

// Pick lists what may be best by the measure Gap, up to a gap, at a pixel in the
// viewport. Lines count as wider by reach, so with a gap of 0 it is Front.
func (s *Shortcut) Pick(l *Shortlist, view *lens.Fan, x, y, reach, gap float64) bool {
	if !s.usable || !vector || s.radius > 0 {
		return false
	}
	l.numbers[0], l.numbers[1], l.cursor[0], l.cursor[1] = reach, gap, x, y
	pickShortcut(s, l, view)
	return l.count >= 0
}

// Take moves one primitive from a list that is not empty to f.
func (s *Shortcut) Take(l *Shortlist, f *Found) {
	last := &l.finds[l.count-1]
	s.tree.resolve(f, last, lowest(last.set))
	last.set &= last.set - 1
	if last.set == 0 {
		l.count--
	}
}
