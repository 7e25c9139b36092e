package graze

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"sync"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
)

// strandCounts are how many segments each attempt at a crossing pairs. The first
// nearly always settles it; the last keeps a dense scene from taking quadratic time.
var strandCounts = [...]int{8, 64, 512}

// A strand is a segment that passes within a snap's radius.
type strand struct {
	pixels, depth float64 // where it is nearest the cursor
	t             float64 // of that place
	world         geom.Segment
	kept          interval
	element       Element
}

// A trace is a strand as drawn: its ends, and the line through them.
type trace struct {
	*strand
	a, b image
	// The line is where normalX·x + normalY·y = offset, in pixels from the cursor.
	normalX, normalY, offset float64
	// noise bounds the error of an image's x and y, and blur that of the line in pixels.
	noise, blur float64

	curved bool
	part   curvePart
	bulge  float64 // the most pixels by which the curve strays from the line
}

// A bundle is the scratch space for crossings.
type bundle struct {
	strands []strand
	traces  []trace
}

var bundles = sync.Pool{New: func() any { return new(bundle) }}

// toCrossing pairs the segments nearest the cursor. No crossing is nearer than
// either of its segments, so one that beats the last of them is the best of all.
func (p *snapper) toCrossing(s *Scene, f *Filter) {
	b := bundles.Get().(*bundle)
	for _, count := range strandCounts {
		p.best = SnapHit{}
		p.gatherStrands(s, b, count, f)
		p.pairStrands(s, b, f)
		settled := len(b.strands) < count || p.found() && p.best.Pixels < b.strands[count-1].pixels
		clear(b.strands)
		clear(b.traces)
		b.strands, b.traces = b.strands[:0], b.traces[:0]
		if settled {
			break
		}
	}
	bundles.Put(b)
}

// gatherStrands fills a bundle with the nearest count strands, in order.
func (p *snapper) gatherStrands(s *Scene, b *bundle, count int, f *Filter) {
	limit := p.limit(p.radius, math.Inf(1))
	gather := func(c *candidate) {
		start, end, kept := p.inView(c, f)
		if kept.empty() || c.a == c.b {
			return
		}
		if t, pixels, depth := p.closest(start, end, kept); pixels <= limit.Gap && pixels < math.Inf(1) {
			b.insert(&strand{pixels, depth, t, c.ends(), kept, c.element()}, count)
			if len(b.strands) == count {
				limit = p.limit(b.strands[count-1].pixels, b.strands[count-1].depth)
			}
		}
	}
	s.search(&p.probe, limit, f, p.kinds&^KindPoint, func(c *candidate) bvh.Limit {
		for i := range c.edges() {
			edge := c.edge(i)
			gather(&edge)
		}
		return limit
	})
}

// insert keeps the first count strands, and of copies the one that wins ties.
func (b *bundle) insert(s *strand, count int) {
	if len(b.strands) == count && s.compare(&b.strands[count-1]) > 0 {
		return
	}
	at, copied := sort.Find(len(b.strands), func(i int) int { return s.compare(&b.strands[i]) })
	switch {
	case !copied:
		b.strands = slices.Insert(b.strands[:min(len(b.strands), count-1)], at, *s)
	case s.element.compare(&b.strands[at].element) < 0:
		b.strands[at] = *s
	}
}

func (s *strand) compare(other *strand) int {
	if s.pixels != other.pixels {
		return cmp.Compare(s.pixels, other.pixels)
	}
	key := func(s *strand) []float64 {
		return []float64{s.depth, s.world.A.X, s.world.A.Y, s.world.A.Z, s.world.B.X, s.world.B.Y, s.world.B.Z}
	}
	return slices.Compare(key(s), key(other))
}

func (p *snapper) pairStrands(s *Scene, b *bundle, f *Filter) {
	for i := range b.strands {
		if p.found() && b.strands[i].pixels > p.best.Pixels {
			return
		}
		latest, drawn := p.trace(&b.strands[i])
		if !drawn || !p.bend(s, &latest, f) {
			continue
		}
		for j := range b.traces {
			if earlier := &b.traces[j]; earlier.curved || latest.curved {
				p.offerCurvedCrossings(s, earlier, &latest, f)
			} else {
				p.offerCrossing(s, earlier, &latest, f)
			}
		}
		b.traces = append(b.traces, latest)
	}
}

// trace reports false for a strand that is seen exactly end-on.
func (p *snapper) trace(s *strand) (trace, bool) {
	seg := p.relative(s.world)
	a, b := p.image(seg.A), p.image(seg.B)
	normal := geom.Vec3{X: float64(a.y*b.w) - float64(b.y*a.w), Y: float64(b.x*a.w) - float64(a.x*b.w)}.Unit()
	nearest := a.towards(b, s.t)
	// The world's coordinates count too: a line drawn to end on another is off
	// it by their rounding.
	noise := float64(p.noise() * max(norm(seg.A), norm(seg.B), norm(s.world.A), norm(s.world.B)))
	offset := (float64(normal.X*nearest.x) + float64(normal.Y*nearest.y)) / nearest.w
	t := trace{strand: s, a: a, b: b, normalX: normal.X, normalY: normal.Y, offset: offset, noise: noise, blur: noise / nearest.w}
	return t, normal != geom.Vec3{} && nearest.w > 0
}

// side returns an image's distance from t's line, times its w. Along a segment,
// that is linear in the parameter.
func (t *trace) side(i *image) float64 {
	return float64(t.normalX*i.x) + float64(t.normalY*i.y) - float64(t.offset*i.w)
}

// meets returns the parameter at which the part of t in view meets the line of
// another trace. It reports false if it does not, or lies along it.
func (t *trace) meets(line *trace) (float64, bool) {
	side := func(i *image) float64 {
		side := line.side(i)
		if math.Abs(side) <= t.noise+float64(line.blur*math.Abs(i.w)) {
			return 0
		}
		return side
	}
	a, b := side(&t.a), side(&t.b)
	at := a / (a - b)
	return math.Abs(at), at >= t.kept.from && at <= t.kept.to
}

// joins reports whether two strands of one line, or of one mesh, share a vertex.
func (s *strand) joins(other *strand) bool {
	a, b := &s.world, &other.world
	together := s.element.Shape == other.element.Shape && (s.element.Kind == KindTriangle || s.element.Line == other.element.Line)
	return together && (a.A == b.A || a.A == b.B || a.B == b.A || a.B == b.B)
}

// offerCrossing makes the crossing of two traces the best, if it is.
func (p *snapper) offerCrossing(s *Scene, front, back *trace, f *Filter) {
	frontT, crosses := front.meets(back)
	if !crosses {
		return
	}
	backT, crosses := back.meets(front)
	if !crosses || front.joins(back.strand) {
		return
	}
	pixels, depth := p.measure(front.a.towards(front.b, frontT))
	pixels = max(pixels, front.pixels, back.pixels)
	if !p.wants(pixels, math.Inf(-1)) {
		return
	}
	if back.element.compare(&front.element) < 0 {
		front, back, frontT, backT = back, front, backT, frontT
		_, depth = p.measure(front.a.towards(front.b, frontT))
	}
	size := max(magnitude(front.world.A), magnitude(front.world.B), magnitude(back.world.A), magnitude(back.world.B))
	if meeting := geom.SegmentSegment(front.world, back.world); meeting.Distance <= size*0x1p-48 {
		frontT, backT = meeting.S, meeting.T
	} else if _, behind := p.measure(back.a.towards(back.b, backT)); behind < depth {
		front, back, frontT, backT, depth = back, front, backT, frontT, behind
	}
	hit := SnapHit{Kind: SnapCrossing, Pixels: pixels, Depth: depth, Target: front.hit(frontT), Other: back.hit(backT)}
	hit.Point = hit.Target.Point
	if p.wants(pixels, depth) && p.beats(&hit) &&
		p.visible(s, p.relative(back.world).At(backT), f) && p.visible(s, p.relative(front.world).At(frontT), f) {
		p.best = hit
	}
}

func (s *strand) hit(t float64) Hit { return Hit{s.element, t, s.world.At(t)} }
