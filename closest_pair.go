package graze

import (
	"context"

	"github.com/graze/graze/geom"
)

// A Pair is where an element of a set A and one of a set B come closest.
type Pair struct {
	A, B Hit
	// Distance is between the surfaces, in world units: negative where tubes
	// or balls overlap.
	Distance float64
}

// A member is an element of one of two sets, with the filter of that set.
type member struct {
	*candidate
	filter *Filter
}

// remains reports whether the filter's planes leave anything of m.
func (m member) remains() (left bool) {
	if m.kind != KindTriangle {
		return !m.filter.cut(m.candidate).empty()
	}
	eachPiece(m.corners(), m.filter.Planes, func(geom.Triangle) { left = true })
	return left
}

// between measures from the surface of a to that of b, as far as their filters'
// planes leave them. Within one scene the kernel takes the earlier line first,
// so that rounding does not depend on which set a line is in.
func between(a, b member, oneScene bool) (geom.Approach, bool) {
	switch {
	case a.kind != KindTriangle && (b.kind == KindTriangle || !oneScene || a.lineID().before(b.lineID())):
		return fromTube(a, b)
	case b.kind != KindTriangle:
		near, ok := fromTube(b, a)
		return reversed(near), ok
	}
	// Two triangles are closest on an edge of one of them.
	near, ok := fromEdges(a, b)
	if back, _ := fromEdges(b, a); back.Distance < near.Distance ||
		back.Distance == near.Distance && oneScene && b.lineID().before(a.lineID()) {
		near = reversed(back)
	}
	return near, ok
}

// axis returns what the planes leave of a segment or point, and which part that is.
func (m member) axis() (axis geom.Segment, kept interval) {
	kept = m.filter.cut(m.candidate)
	axis.A, axis.B = kept.of(m.a, m.b)
	return axis, kept
}

func fromTube(a, b member) (near geom.Approach, ok bool) {
	axis, kept := a.axis()
	if kept.empty() {
		return near, false
	}
	ok = approach(&axis, b.candidate, b.filter, &near)
	near.S, near.Distance = kept.at(near.S), near.Distance-a.radius
	return near, ok
}

func fromEdges(a, b member) (best geom.Approach, found bool) {
	eachPiece(a.corners(), a.filter.Planes, func(t geom.Triangle) {
		for _, edge := range edgesOf(t) {
			var near geom.Approach
			if approach(&edge, b.candidate, b.filter, &near) && (!found || near.Distance < best.Distance) {
				best, found = near, true
			}
		}
	})
	best.S = 0
	return best, found
}

func reversed(a geom.Approach) geom.Approach {
	return geom.Approach{S: a.T, T: a.S, From: a.To, To: a.From, Distance: a.Distance}
}

func pairAt(a, b Element, near *geom.Approach) Pair {
	return Pair{Hit{a, near.S, near.From}, Hit{b, near.T, near.To}, near.Distance}
}

// A cancelPoll watches a context from an inner loop, by asking it now and then.
type cancelPoll struct {
	ctx   context.Context
	calls uint8
	err   error
}

func (l *cancelPoll) cancelled() bool {
	if l.calls == 0 && l.err == nil {
		l.err = l.ctx.Err()
	}
	l.calls++
	return l.err != nil
}
