package graze

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
)

// A place is a segment of a line.
type place struct {
	shape         *entry
	line, segment int32
}

func (c *candidate) place() place { return place{c.shape, int32(c.line), int32(c.segment)} }

func (p place) element() Element {
	return Element{Shape: p.shape.id, Kind: KindLine, Line: int(p.line), Segment: int(p.segment), Tag: p.shape.tag}
}

func (p place) sameLine(other place) bool { return p.shape == other.shape && p.line == other.line }

func (p place) compare(other place) int {
	if p.shape != other.shape {
		return cmp.Compare(p.shape.id, other.shape.id)
	}
	return cmp.Or(cmp.Compare(p.line, other.line), cmp.Compare(p.segment, other.segment))
}

func (p place) closed() bool { return p.shape.geometry.isClosed(int(p.line)) }

func (p place) last() bool {
	_, count := p.shape.geometry.span(int(p.line))
	return int(p.segment) == count-2
}

// A cell is a pair of segments that are close enough. The distance between them
// is convex, so the part of the cell that is close enough is in one piece, and
// two cells are connected just if both parts reach the border between them.
type cell struct {
	place    // on side B
	near     geom.Approach
	a, b     borders
	joint    bool
	mirrored bool // its closest place is also found with the sides exchanged
}

// borders says which ends of a segment are close enough to the other segment.
type borders struct{ start, end bool }

// appendRow appends the cells of a segment of side A, in order.
func (c *clash) appendRow(cells []cell, a *candidate, poll *cancelPoll) []cell {
	start, limit, crowded := len(cells), bvh.Limit{Value: c.Within}, workerCells
	// A long segment is found once for each of its pieces.
	tidy := func() {
		row := cells[start:]
		slices.SortFunc(row, func(x, y cell) int { return x.compare(y.place) })
		cells = cells[:start+len(slices.CompactFunc(row, func(x, y cell) bool { return x.place == y.place }))]
	}
	c.partners.search(a, limit, &c.B, KindLine, func(b *candidate) bvh.Limit {
		if poll.cancelled() {
			return enough
		}
		if found, ok := c.cell(member{a, &c.A}, member{b, &c.B}); ok {
			cells = append(cells, found)
		}
		if len(cells)-start >= crowded {
			tidy()
			crowded = max(crowded, 2*(len(cells)-start))
		}
		return limit
	})
	tidy()
	return cells
}

func (c *clash) cell(a, b member) (found cell, ok bool) {
	if c.oneScene && a.lineID() == b.lineID() {
		return found, false
	}
	mirrored := c.oneScene && b.lineID().before(a.lineID()) &&
		c.A.passes(b.candidate, KindLine) && c.B.passes(a.candidate, KindLine)
	if mirrored && c.layersDecide || !c.B.passes(b.candidate, KindLine) {
		return found, false
	}
	found.near, ok = between(a, b, c.oneScene)
	if !ok || found.near.Distance > c.Within {
		return found, false
	}
	found.place = b.place()
	found.a, found.b = c.borders(a, b), c.borders(b, a)
	found.joint = c.oneScene && (c.endsAt(a, found.a, b) || c.endsAt(b, found.b, a))
	found.mirrored = mirrored && a.alsoKept(&c.B, found.near.S) && b.alsoKept(&c.A, found.near.T)
	return found, true
}

func (c *clash) borders(m, other member) borders {
	kept := m.filter.cut(m.candidate)
	axis, _ := other.axis()
	// The radii come off in the order that they do in between, so that a border
	// at the very limit rounds as its cell did.
	first, second := m.radius, other.radius
	if c.oneScene && other.lineID().before(m.lineID()) || !c.oneScene && m.filter == &c.B {
		first, second = second, first
	}
	reaches := func(vertex geom.Vec3) bool {
		return geom.PointSegment(vertex, axis).Distance-second-first <= c.Within
	}
	return borders{kept.from == 0 && reaches(m.a), kept.to == 1 && reaches(m.b)}
}

// endsAt reports whether m's line ends, close enough, at a vertex of other.
func (c *clash) endsAt(m member, reached borders, other member) bool {
	shared := func(vertex geom.Vec3) bool {
		return vertex.Sub(other.a).Len() <= c.Join || vertex.Sub(other.b).Len() <= c.Join
	}
	at := m.place()
	return (reached.start && at.segment == 0 && shared(m.a) || reached.end && at.last() && shared(m.b)) && !at.closed()
}

// alsoKept reports whether another filter's planes leave the point at t, which
// m's own do.
func (m member) alsoKept(other *Filter, t float64) bool {
	kept := other.cut(m.candidate)
	return kept.from <= t && t <= kept.to || kept == m.filter.cut(m.candidate)
}

// maxJoined is the most lines that may be joined to one segment. They are also
// joined to each other, and counting those pairs would look like a hang.
const maxJoined = 1 << 15

func (c *clash) checkJoined(r *row) error {
	if min(len(r.cells), c.summary.LinesA) <= maxJoined {
		return nil
	}
	var last place
	lines := 0
	for i := range r.cells {
		if cell := &r.cells[i]; cell.joint && !cell.sameLine(last) {
			last, lines = cell.place, lines+1
		}
	}
	if lines <= maxJoined {
		return nil
	}
	return fmt.Errorf("graze: %w", fmt.Errorf("%d lines are joined to the segment at (%g, %g, %g), and at most %d can be checked: remove duplicates",
		lines, r.a.X, r.a.Y, r.a.Z, maxJoined))
}
