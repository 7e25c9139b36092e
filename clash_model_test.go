package graze

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
)

func elementsOf(s *Scene, f Filter) (all []candidate) {
	s.scan(&f, f.kinds(), func(c *candidate) bvh.Limit {
		if (member{c, &f}).remains() {
			all = append(all, *c)
		}
		return unlimited
	})
	return all
}

// A modelSegment is what a filter leaves of a segment.
type modelSegment struct {
	candidate
	kept     interval
	axis     geom.Segment
	segments int // in its line
	closed   bool
	next     int // the segment that goes on from its end, or -1
}

func modelSide(s *Scene, f Filter, kinds Kind) (side []modelSegment, lines int) {
	index, seen := map[[3]int]int{}, map[[2]int]bool{}
	for _, c := range elementsOf(s, f) {
		if c.kind&cmp.Or(kinds, KindLine)&^KindTriangle != 0 {
			g, kept := c.shape.geometry, f.cut(&c)
			index[[3]int{int(c.shape.id), c.line, c.segment}], seen[[2]int{int(c.shape.id), c.line}] = len(side), true
			_, vertices := g.span(c.line)
			side = append(side, modelSegment{c, kept, geom.Segment{A: pointAt(c.a, c.b, kept.from), B: pointAt(c.a, c.b, kept.to)}, vertices - 1, g.Closed(c.line), -1})
		}
	}
	for i, m := range side {
		following := m.segment + 1
		if m.closed {
			following %= m.segments
		}
		if j, ok := index[[3]int{int(m.shape.id), m.line, following}]; ok && m.kept.to == 1 && side[j].kept.from == 0 {
			side[i].next = j
		}
	}
	return side, len(seen)
}

// A clashModel measures every pair of segments, and floods the close ones.
type clashModel struct {
	ClashOptions
	a, b []modelSegment
}

// later reports whether a's line follows b's in the same scene.
func (m *clashModel) later(a, b *modelSegment) bool {
	return m.Other == nil && cmp.Or(cmp.Compare(a.shape.id, b.shape.id), cmp.Compare(a.line, b.line)) > 0
}

func (m *clashModel) accepts(a, b *modelSegment) bool {
	return m.AcceptPair == nil || m.AcceptPair(a.element(), b.element())
}

func (m *clashModel) gap(centres float64, a, b *modelSegment) float64 {
	if m.later(a, b) {
		return centres - a.radius - b.radius
	}
	return centres - b.radius - a.radius
}

func (m *clashModel) measure(a, b *modelSegment) Pair {
	near := geom.SegmentSegment(a.axis, b.axis)
	if m.later(a, b) {
		near = reversed(geom.SegmentSegment(b.axis, a.axis))
	}
	return Pair{Hit{a.element(), a.kept.at(near.S), near.From}, Hit{b.element(), b.kept.at(near.T), near.To}, m.gap(near.Distance, a, b)}
}

// holds reports whether a vertex of a or b is close enough to the one that is across.
func (m *clashModel) holds(vertex geom.Vec3, across, a, b *modelSegment) bool {
	return m.gap(geom.PointSegment(vertex, across.axis).Distance, a, b) <= m.Within
}

func (m *clashModel) isJoint(a, b *modelSegment) bool {
	for _, roles := range [][2]*modelSegment{{a, b}, {b, a}} {
		own, other := roles[0], roles[1]
		var ends []geom.Vec3
		if own.segment == 0 && own.kept.from == 0 {
			ends = append(ends, own.a)
		}
		if own.segment == own.segments-1 && own.kept.to == 1 {
			ends = append(ends, own.b)
		}
		for _, end := range ends {
			if m.Other == nil && !own.closed && m.holds(end, other, a, b) && min(end.Sub(other.a).Len(), end.Sub(other.b).Len()) <= m.Join {
				return true
			}
		}
	}
	return false
}

// alsoOn reports whether the other side has the place at t on a segment.
func alsoOn(side []modelSegment, m *modelSegment, t float64) bool {
	return slices.ContainsFunc(side, func(o modelSegment) bool {
		return o.ref() == m.ref() && (o.kept == m.kept || o.kept.from <= t && t <= o.kept.to)
	})
}

type modelCell [2]int

// graph returns the close pairs in the order of ties, and their neighbours.
func (m *clashModel) graph() (order []modelCell, pairs map[modelCell]Pair, links map[modelCell][]modelCell) {
	pairs, links = map[modelCell]Pair{}, map[modelCell][]modelCell{}
	for i := range m.a {
		for j := range m.b {
			if a, b := &m.a[i], &m.b[j]; (m.Other != nil || a.lineID() != b.lineID()) && m.accepts(a, b) {
				if p := m.measure(a, b); p.Distance <= m.Within {
					order, pairs[modelCell{i, j}] = append(order, modelCell{i, j}), p
				}
			}
		}
	}
	link := func(from, to modelCell) { links[from], links[to] = append(links[from], to), append(links[to], from) }
	for _, at := range order {
		a, b := &m.a[at[0]], &m.b[at[1]]
		if _, near := pairs[modelCell{a.next, at[1]}]; near && m.holds(a.b, b, a, b) && m.holds(a.b, b, &m.a[a.next], b) {
			link(at, modelCell{a.next, at[1]})
		}
		if _, near := pairs[modelCell{at[0], b.next}]; near && m.holds(b.b, a, a, b) && m.holds(b.b, a, a, &m.b[b.next]) {
			link(at, modelCell{at[0], b.next})
		}
	}
	return order, pairs, links
}

func (m *clashModel) stretches() (found []Pair, joints int) {
	order, pairs, links := m.graph()
	// Each flood then starts from its stretch's minimum.
	slices.SortStableFunc(order, func(x, y modelCell) int { return cmp.Compare(pairs[x].Distance, pairs[y].Distance) })
	flooded := map[modelCell]bool{}
	for _, start := range order {
		if flooded[start] {
			continue
		}
		joint := false
		for queue := []modelCell{start}; len(queue) > 0; queue = queue[1:] {
			if at := queue[0]; !flooded[at] {
				flooded[at], queue = true, append(queue, links[at]...)
				joint = joint || m.isJoint(&m.a[at[0]], &m.b[at[1]])
			}
		}
		switch a, b, best := &m.a[start[0]], &m.b[start[1]], pairs[start]; {
		case m.later(a, b) && m.accepts(b, a) && alsoOn(m.b, a, best.A.T) && alsoOn(m.a, b, best.B.T):
		case joint:
			joints++
		default:
			found = append(found, best)
		}
	}
	return found, joints
}

type clashOutcome struct {
	Findings []Finding
	Summary  ClashSummary
	Err      error
}

func clashOf(t testing.TB, s *Scene, o ClashOptions) (out clashOutcome) {
	out.Summary, out.Err = s.Clash(t.Context(), o, func(f Finding) bool {
		out.Findings = append(out.Findings, f)
		return true
	})
	return out
}

// twinOf returns another scene with the same shapes, if asked for one.
func twinOf(s *Scene, wanted bool) *Scene {
	if !wanted {
		return nil
	}
	return s.Clone()
}

// holdClash holds one query to the reference on every path, and that to the model.
func holdClash(t *testing.T, s, reference *Scene, o ClashOptions, twoScenes bool) clashOutcome {
	t.Helper()
	what := fmt.Sprintf("clash with %+v, two scenes: %t", o, twoScenes)
	got := agree(t, s, reference, what, func(s *Scene) clashOutcome {
		o.Other = twinOf(s, twoScenes)
		return clashOf(t, s, o)
	})
	m, want := clashModel{ClashOptions: o}, got.Summary
	var linesA, linesB int
	m.a, linesA = modelSide(reference, o.A, o.KindsA)
	m.b, linesB = modelSide(reference, o.B, o.KindsB)
	want.LinesA, want.LinesB = linesA-want.PointsA, linesB-want.PointsB
	pairs, joints := m.stretches()
	want.Findings, want.Joints = len(pairs), joints
	if got.Summary != want || (got.Err != nil) != (linesA*linesB == 0) {
		t.Fatalf("%s:\n got %+v, %v\nwant %+v", what, got.Summary, got.Err, want)
	}
	if !slices.IsSortedFunc(got.Findings, func(x, y Finding) int { return x.A.compareLines(&y.A.Element) }) {
		t.Fatalf("%s: the findings are not in order of line", what)
	}
	byPlace := func(x, y Pair) int { return cmp.Or(x.A.compare(&y.A.Element), x.B.compare(&y.B.Element)) }
	slices.SortFunc(pairs, byPlace)
	for i, f := range slices.SortedFunc(slices.Values(got.Findings), func(x, y Finding) int { return byPlace(x.Pair, y.Pair) }) {
		alongA, _ := s.Along(pairs[i].A)
		alongB, _ := s.Along(pairs[i].B)
		if want := (Finding{pairs[i], alongA, alongB}); !reflect.DeepEqual(f, want) {
			t.Fatalf("%s:\n got %+v\nwant %+v", what, f, want)
		}
	}
	return got
}

// few narrows a filter to a run of at most n elements, to keep all pairs few.
func (w *world) few(s *Scene, f Filter, n int) Filter {
	all := elementsOf(s, f)
	if len(all) <= n {
		return f
	}
	start, accept := w.IntN(len(all)-n+1), f.Accept
	first, last := all[start].element(), all[start+n-1].element()
	f.Accept = func(e Element) bool {
		return e.compare(&first) >= 0 && e.compare(&last) <= 0 && (accept == nil || accept(e))
	}
	return f
}

func (w *world) acceptPair() func(a, b Element) bool {
	return oneOf(w, nil, nil, nil,
		func(a, b Element) bool { return b.compare(&a) < 0 },
		func(a, b Element) bool { return (a.Segment/3+b.Segment/2+b.Line)%4 != 0 })
}

func (w *world) clashOptions() ClashOptions {
	o := ClashOptions{Within: oneOf(w, -0.004, 0, 0.01, 0.05, 0.125) * w.unit, Join: oneOf(w, 0, 0, 0.02, 0.125) * w.unit, A: w.filter()}
	o.B = oneOf(w, o.A, w.filter())
	o.KindsA, o.KindsB = oneOf(w, 0, 0, KindLine|KindPoint), oneOf(w, 0, 0, KindLine|KindPoint, KindPoint)
	o.AcceptPair = w.acceptPair()
	return o
}

func checkClash(t *testing.T, w *world, s, reference *Scene) bool {
	o := w.clashOptions()
	o.A, o.B = w.few(reference, o.A, 20), w.few(reference, o.B, 250)
	if w.chance(0.5) {
		o.A, o.B = o.B, o.A
	}
	summary := holdClash(t, s, reference, o, w.chance(0.3)).Summary
	return summary.Findings+summary.Joints > 0
}

func TestClashAgreesWithModel(t *testing.T) {
	var findings, joints int
	eachWorld(t, 4, func(t *testing.T, w *world) {
		s := new(Scene)
		for range 3 {
			shape := w.shape(nil)
			lines := [][]geom.Vec3{w.line(oneOf(w, 5, 20, longLine+9)), w.line(12), w.line(4), w.line(2), w.line(1)}
			lines[2][0] = oneOf(w, lines[1]...)
			radii := make([]float64, len(slices.Concat(lines...)))
			for i := range radii {
				radii[i] = oneOf(w, 0, 0, 0.03125) * w.unit
			}
			shape.Geometry = oneOf(w, Polylines(lines), Polylines(lines), Polylines(lines).WithRadii(radii))
			mustAdd(t, s, shape)
		}
		for range 2 {
			summary := holdClash(t, s, linear(s), w.clashOptions(), w.chance(0.2)).Summary
			findings, joints = findings+summary.Findings, joints+summary.Joints
		}
		s = w.scene(t)
		for range 3 {
			checkClash(t, w, s, linear(s))
		}
	})
	if findings < 100 || joints < 20 {
		t.Errorf("only %d findings and %d joints: the test has lost its teeth", findings, joints)
	}
}
