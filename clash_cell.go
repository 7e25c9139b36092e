package graze

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
)

// A segmentRef names a segment of a line, or a point. With line 0 it also names a mesh.
type segmentRef struct {
	shape         *entry
	line, segment int32
}

func (c *candidate) ref() segmentRef { return segmentRef{c.shape, int32(c.line), int32(c.segment)} }

func (p segmentRef) kind() Kind {
	if p.shape.geometry.faces != nil {
		return KindTriangle
	}
	if _, count := p.shape.geometry.span(int(p.line)); count == 1 {
		return KindPoint
	}
	return KindLine
}

func (p segmentRef) element() Element {
	return Element{Shape: p.shape.id, Kind: p.kind(), Line: int(p.line), Segment: int(p.segment), Tag: p.shape.tag}
}

// along is [Scene.Along].
func (p segmentRef) along(t float64) float64 {
	if p.kind() != KindLine {
		return 0
	}
	return p.shape.along(int(p.line), int(p.segment), t)
}

func (p segmentRef) sameLine(other segmentRef) bool {
	return p.shape == other.shape && p.line == other.line
}

func (p segmentRef) compare(other segmentRef) int {
	if p.shape != other.shape {
		return cmp.Compare(p.shape.id, other.shape.id)
	}
	return cmp.Or(cmp.Compare(p.line, other.line), cmp.Compare(p.segment, other.segment))
}

func (p segmentRef) closed() bool { return p.shape.geometry.isClosed(int(p.line)) }

func (p segmentRef) last() bool {
	_, count := p.shape.geometry.span(int(p.line))
	return int(p.segment) >= count-2
}

// A cell is a pair of segments that are close enough. The distance between them
// is convex, so the part of the cell that is close enough is in one piece, and
// two cells are connected just if both parts reach the border between them.
// Against a mesh, a cell is a connected part of the row, and there may be several.
type cell struct {
	segmentRef // on side B
	near       geom.Approach
	a, b       borders
	triangle   int32 // the nearest, in a mesh
	joint      bool
	mirrored   bool // its closest place is also found with the sides exchanged
}

// borders says which ends of a segment are close enough to the other segment.
type borders struct{ start, end bool }

// appendRow appends the cells of a segment or point of side A to a worker's, in order.
func (c *clash) appendRow(w *worker, a *candidate) {
	start := len(w.cells)
	if c.b.rows > 0 && !c.exchanged {
		w.cells = c.appendLineCells(w.cells, a, &w.poll)
	}
	if c.b.triangles > 0 {
		c.appendMeshCells(w, member{a, &c.A})
		slices.SortStableFunc(w.cells[start:], func(x, y cell) int { return x.compare(y.segmentRef) })
	}
}

func (c *clash) appendLineCells(cells []cell, a *candidate, poll *cancelPoll) []cell {
	start, limit, crowded := len(cells), bvh.Limit{Value: c.Within}, workerCells
	// A long segment is found once for each of its pieces.
	compact := func() {
		row := cells[start:]
		slices.SortFunc(row, func(x, y cell) int { return x.compare(y.segmentRef) })
		cells = cells[:start+len(slices.CompactFunc(row, func(x, y cell) bool { return x.segmentRef == y.segmentRef }))]
	}
	c.sceneB.searchPartners(a, c.oneScene, limit, &c.B, c.KindsB&^KindTriangle, func(b *candidate) bvh.Limit {
		if poll.cancelled() {
			return enough
		}
		if found, ok := c.cell(member{a, &c.A}, member{b, &c.B}); ok {
			cells = append(cells, found)
		}
		if len(cells)-start >= crowded {
			compact()
			crowded = max(crowded, 2*(len(cells)-start))
		}
		return limit
	})
	compact()
	return cells
}

func (c *clash) cell(a, b member) (found cell, ok bool) {
	if c.oneScene && a.lineID() == b.lineID() {
		return found, false
	}
	mirrored := b.lineID().before(a.lineID()) && c.passesExchanged(a.candidate, b.candidate)
	if mirrored && c.layersDecide || !c.B.passes(b.candidate, c.KindsB) || !c.accepts(a.candidate, b.candidate) {
		return found, false
	}
	found.near, ok = between(a, b, c.oneScene)
	if !ok || found.near.Distance > c.Within {
		return found, false
	}
	found.segmentRef = b.ref()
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
	at := m.ref()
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

// A JoinLimitError says that more lines are joined to one segment than
// [Scene.Clash] can check, which is 32,768.
type JoinLimitError struct {
	// Lines is how many are.
	Lines int
	// At is the start of the segment, in the world.
	At geom.Vec3
}

// Error names the place and the cause.
func (e *JoinLimitError) Error() string {
	return fmt.Sprintf("%d lines are joined to the segment at (%g, %g, %g), and at most %d can be checked: remove duplicates",
		e.Lines, e.At.X, e.At.Y, e.At.Z, maxJoined)
}

func (c *clash) checkJoined(r *row) error {
	if min(len(r.cells), c.summary.LinesA+c.summary.PointsA) <= maxJoined {
		return nil
	}
	var last segmentRef
	lines := 0
	for i := range r.cells {
		if cell := &r.cells[i]; cell.joint && !cell.sameLine(last) {
			last, lines = cell.segmentRef, lines+1
		}
	}
	if lines <= maxJoined {
		return nil
	}
	return fmt.Errorf("graze: %w", &JoinLimitError{Lines: lines, At: r.a})
}
