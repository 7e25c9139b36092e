package graze

import (
	"math"

	"github.com/graze/graze/geom"
)

// settle moves a hit to neighbouring segments for as long as they are nearer
// the cursor. Without it, rank would hit a finely divided line at the rim of
// the radius. A shared vertex goes to the lower segment, as every tie does.
func (p *picker) settle(s *Scene, h *PickHit, f *Filter) {
	if h.Kind != KindLine || p.vertices {
		return
	}
	e, cameFrom := s.shapes.get(h.Shape), 0
	if !s.linear && p.Square && f.Accept == nil && len(f.Planes) == 0 && !p.mayBeHidden(s) &&
		e.radius == 0 && !e.hasRadii && e.world == nil {
		var settled bool
		cameFrom, settled = p.slide(e, h)
		if settled {
			return
		}
	}
	var c candidate
	var m mark
	for {
		from, moved := h.Segment, 0
		for _, step := range [...]int{-1, 1} {
			if step == cameFrom || !c.loadNeighbour(e, h.Line, from, step) || !f.passes(&c, KindLine) || !p.mark(&c, 0, f, &m) {
				continue
			}
			tie := m.pixels == h.Pixels && m.point == h.Point && c.segment < h.Segment
			if (m.pixels < h.Pixels || tie) && p.visible(s, &m, f) {
				h.set(&c, &m)
				moved = step
			}
		}
		if moved == 0 {
			return
		}
		cameFrom = -moved
	}
}

// loadNeighbour makes c the first segment with a length before (step -1) or
// after (step 1) the given one, round the seam of a closed line.
func (c *candidate) loadNeighbour(e *entry, line, segment, step int) bool {
	_, count := e.geometry.span(line)
	segments := count - 1
	for range segments - 1 {
		segment += step
		if segment < 0 || segment == segments {
			if !e.geometry.isClosed(line) {
				return false
			}
			segment = (segment + segments) % segments
		}
		c.loadSegment(e, line, segment)
		if c.a != c.b {
			return true
		}
	}
	return false
}

// slide is settle for a line that nothing filters, hides or thickens. It gives the
// same bits, but takes only one new vertex to the screen at each step. At anything
// unusual, such as a seam or a clipping plane, it leaves the rest to settle, and
// returns the step that would lead back.
func (p *picker) slide(e *entry, h *PickHit) (cameFrom int, settled bool) {
	first, count := e.geometry.span(h.Line)
	at := slider{cursorView: &p.cursorView, shape: e, first: first, last: first + count - 1, line: h.Line}
	at.segment, at.t, at.pixels = first+h.Segment, h.T, h.Pixels
	// No vertex is further from the eye than this, so closest takes none above it for end-on.
	at.noise = 2 * p.noise() * (3*e.geometry.vertices.largest + norm(p.Origin))
	at.far = p.Far.D
	if p.Far.N == (geom.Vec3{}) {
		at.far = math.Inf(1)
	}
	start := at.segment
	a, okA := at.project(start)
	b, okB := at.project(start + 1)
	if !okA || !okB {
		return 0, false
	}
	// The first step tries both ways, so it is all or nothing.
	before, back := at.step(start, a, -1, 1)
	after, forth := at.step(start+1, b, 1, 1)
	switch {
	case back == unusual || forth == unusual:
		return 0, false
	case forth == moved:
		_, forth = at.step(start+2, after, 1, math.MaxInt)
		cameFrom, settled = -1, forth != unusual
	case back == moved:
		_, back = at.step(start-1, before, -1, math.MaxInt)
		cameFrom, settled = 1, back != unusual
	default:
		return 0, true
	}
	h.Segment, h.T, h.Point = at.segment-first, at.t, at.point(at.segment, at.t)
	h.Pixels, h.Gap, h.Depth = at.pixels, max(at.pixels-e.width/2, 0), at.depth
	return cameFrom, settled
}

// A slider is a hit on its way along a line. Vertices go by their index in the geometry.
type slider struct {
	*cursorView
	shape       *entry
	first, last int
	line        int
	noise, far  float64

	segment          int
	t, pixels, depth float64

	page      []geom.Vec3
	pageStart int
}

type stepResult uint8

const (
	stopped stepResult = iota
	moved
	unusual
)

func (s *slider) vertex(index int) *geom.Vec3 {
	if uint(index-s.pageStart) >= uint(len(s.page)) {
		s.page, s.pageStart = s.shape.pageVertices(index/pageSize), index-index%pageSize
	}
	return &s.page[index-s.pageStart]
}

func (s *slider) point(segment int, t float64) geom.Vec3 {
	return pointAt(*s.vertex(segment), *s.vertex(segment + 1), t)
}

// project reports false for a vertex that is not strictly between the near and far planes.
func (s *slider) project(index int) (image, bool) {
	v := s.vertex(index).Sub(s.Origin)
	along := s.Depth.N.Dot(v)
	at := image{s.x.At(v), s.y.At(v), 1, along + s.Depth.D}
	if s.Perspective {
		at.w = at.depth
	}
	return at, s.between(along)
}

// between reports whether a vertex so far along Depth.N is inside the near and far planes.
func (s *slider) between(along float64) bool {
	return along+s.Near.D > 0 && s.far-along > 0 && along+s.Depth.D > s.MinDepth
}

// step moves the hit from a vertex onwards, by at most so many segments. It returns
// the furthest vertex of the last one that it tried.
func (s *slider) step(index int, here image, way, most int) (image, stepResult) {
	for ; most > 0; most-- {
		if way < 0 && index == s.first || way > 0 && index == s.last {
			if s.shape.geometry.isClosed(s.line) {
				return here, unusual
			}
			return here, stopped
		}
		next, inView := s.project(index + way)
		a, b, segment := here, next, index
		if way < 0 {
			a, b, segment = next, here, index-1
		}
		// What follows is closest and measure, for a whole segment of ordinary size.
		dx, dy := float64(b.x*a.w)-float64(a.x*b.w), float64(b.y*a.w)-float64(a.y*b.w)
		length, noise := dx*dx+dy*dy, s.noise*(a.w+b.w)
		if !inView || !(length > noise*noise && length > 0x1p-590 && length < 0x1p590) {
			return here, unusual
		}
		t, from, to := 0.0, float64(dx*a.x)+float64(dy*a.y), float64(dx*b.x)+float64(dy*b.y)
		switch {
		case from >= 0:
		case to <= 0:
			t, a = 1, b
		default:
			t = from / (from - to)
			a.x, a.y, a.depth = lerp(a.x, b.x, t), lerp(a.y, b.y, t), lerp(a.depth, b.depth, t)
		}
		square := float64(a.x*a.x) + float64(a.y*a.y)
		if !(square > 0x1p-900 && square < 0x1p900 && a.depth > s.MinDepth) {
			return here, unusual
		}
		pixels := math.Sqrt(square)
		if s.Perspective {
			pixels /= a.depth
		}
		if !(pixels < s.pixels || pixels == s.pixels && way < 0 && s.point(segment, t) == s.point(s.segment, s.t)) {
			return next, stopped
		}
		s.segment, s.t, s.pixels, s.depth = segment, t, pixels, a.depth
		index, here = index+way, next
		if most > 1 && t == float64(max(way, 0)) {
			index, here = s.glide(index, here, way)
		}
	}
	return here, moved
}

// glide takes a hit that is at a vertex on through its page, for as long as each
// segment leads towards the cursor by far more than rounding could undo. step would
// move it to the same vertex, with a root and a quotient at every one.
func (s *slider) glide(index int, here image, way int) (int, image) {
	start := index
	from, to := max(s.first, s.pageStart), min(s.last, s.pageStart+len(s.page)-1)
	for next := index + way; next >= from && next <= to; next += way {
		// This is project without the call or the search for a page, which slow a long glide.
		v := s.page[next-s.pageStart].Sub(s.Origin)
		along := s.Depth.N.Dot(v)
		there := image{s.x.At(v), s.y.At(v), 1, along + s.Depth.D}
		if s.Perspective {
			there.w = there.depth
		}
		// On the screen, progress is (here − there)·there, which is 0 at the foot of the perpendicular.
		progress := (here.x*there.w-there.x*here.w)*there.x + (here.y*there.w-there.y*here.w)*there.y
		size := math.Abs(there.x) + math.Abs(there.y)
		doubt := ((math.Abs(here.x)+math.Abs(here.y))*there.w+size*here.w)*0x1p-30 + s.noise*(here.w+there.w)
		if !(progress > doubt*size+0x1p-400 && s.between(along)) {
			break
		}
		index, here = next, there
	}
	if index != start {
		s.segment = index - max(way, 0)
		s.pixels, s.depth = s.measure(here)
	}
	return index, here
}
