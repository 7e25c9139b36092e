package graze

import (
	"cmp"
	"math"
	"slices"

	"github.com/graze/graze/geom"
)

// A visibility finds what no triangle hides from a viewpoint. The rest of it is
// scratch space.
type visibility struct {
	viewpoint
	shadow               shadow
	hidden, nearlyHidden []interval
	fragments            fragments
}

// keepVisible returns the visible parts of portions, which are in order.
func (r *selector) keepVisible(s *Scene, found []portion, region Region, o *SelectOptions) []portion {
	rows := rowsOf(o.VisibleFrom)
	if !rows.Contains(rows.Left, rows.Top) {
		return nil
	}
	v, c, f := &r.visibility, &r.candidate, &o.Filter
	v.set(rows, o.Bias, f.Planes)
	inRegions := func(t geom.Triangle) bool {
		meets := func(other Region) bool { return other.volume.meets(t, &r.cutter) }
		return meets(region) || slices.ContainsFunc(o.And, meets)
	}
	r.combined, r.found.list = append(r.combined[:0], found...), r.found.list[:0]
	for _, p := range r.combined {
		line := p.lineID()
		e := s.shapes.get(line.shape)
		if e.kindOf(line.line) == KindTriangle {
			if v.showsTriangle(s, f, e.triangle(line.line), inRegions) {
				r.found.push(p)
			}
			continue
		}
		// A portion of no length at a line's last vertex is on the segment before it.
		_, count := e.geometry.span(line.line)
		first := max(min(int(p.from), count-2), 0)
		for segment := first; segment == first || float64(segment) < p.to; segment++ {
			c.loadSegment(e, line.line, segment)
			start := float64(segment)
			r.parts = v.appendVisible(r.parts[:0], s, f, c.ends(), interval{max(p.from-start, 0), min(p.to-start, 1)})
			for _, part := range r.parts {
				r.found.add(e.id, line.line, start+part.from, start+part.to)
			}
		}
	}
	return r.found.list
}

// longestSliver, times a shadow's tolerance, is the most that the shadow can
// take from a segment as rounding. It binds only one that all but lies along it.
const longestSliver = 1024

// appendVisible appends, in order, the visible parts of an interval of a segment.
func (v *visibility) appendVisible(dst []interval, s *Scene, f *Filter, seg geom.Segment, kept interval) []interval {
	a, b := seg.A.Sub(v.Origin), seg.B.Sub(v.Origin)
	kept = kept.cut(v.Near.At(a), v.Near.At(b)).cut(v.Far.At(a), v.Far.At(b))
	if kept.empty() {
		return dst
	}
	a, b = kept.of(a, b)
	subject := []geom.Vec3{a, b}
	if a == b {
		subject = subject[:1]
	}
	length := b.Sub(a).Len()
	// The search can end once shadows have closed in from the two ends.
	open := whole
	v.hidden, v.nearlyHidden = v.hidden[:0], v.nearlyHidden[:0]
	v.eachOccluder(s, f, subject, func(_ lineID, shadow *shadow) bool {
		hidden := shadow.hides(a, b)
		if !(hidden.from < hidden.to) {
			return true
		}
		if hidden.from <= open.from {
			open.from = max(open.from, hidden.to)
		}
		if hidden.to >= open.to {
			open.to = min(open.to, hidden.from)
		}
		if open.from >= open.to {
			return false
		}
		nearly, most := shadow.nearlyHides(a, b), longestSliver*shadow.tolerance/length
		nearly = interval{max(min(nearly.from, hidden.from), hidden.from-most), min(max(nearly.to, hidden.to), hidden.to+most)}
		v.hidden, v.nearlyHidden = append(v.hidden, hidden), append(v.nearlyHidden, nearly)
		return true
	})
	if open.from >= open.to {
		return dst
	}

	// What is visible are the gaps between shadows, less those that are nearly hidden.
	from, nearlyHidden := 0.0, union(v.nearlyHidden)
	v.hidden = append(union(v.hidden), interval{1, math.Inf(1)})
	for _, hidden := range v.hidden {
		for len(nearlyHidden) > 0 && nearlyHidden[0].to < hidden.from {
			nearlyHidden = nearlyHidden[1:]
		}
		sliver := len(nearlyHidden) > 0 && nearlyHidden[0].from <= from
		if !sliver {
			dst = append(dst, interval{kept.at(from), min(kept.at(hidden.from), kept.to)})
		}
		from = hidden.to
	}
	return dst
}

// union sorts intervals in place, and joins those that touch.
func union(list []interval) []interval {
	slices.SortFunc(list, func(a, b interval) int { return cmp.Compare(a.from, b.from) })
	joined := list[:0]
	for _, next := range list {
		if last := len(joined) - 1; last >= 0 && next.from <= joined[last].to {
			joined[last].to = max(joined[last].to, next.to)
		} else {
			joined = append(joined, next)
		}
	}
	return joined
}
