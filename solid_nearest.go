package graze

import (
	"cmp"
	"slices"

	"github.com/graze/graze/geom"
)

// nearestSigned is nearest with the option Solid.
func (s *Scene) nearestSigned(from *geom.Segment, o *NearestOptions, best *NearestHit) bool {
	unsigned := *o
	unsigned.Solid = false
	found := s.nearest(from, &unsigned, best)
	s.eachSolidEntered(from, o, func(hit NearestHit) {
		if !found || hit.compareDistance(best) < 0 {
			*best, found = hit, true
		}
	})
	return found
}

// nearestAllSigned is NearestAllToSegment with the option Solid.
func (s *Scene) nearestAllSigned(dst []NearestHit, from *geom.Segment, o *NearestOptions) []NearestHit {
	start := len(dst)
	s.eachSolidEntered(from, o, func(hit NearestHit) { dst = append(dst, hit) })
	entered, rest := dst[start:], *o
	rest.Solid = false
	rest.Filter.Accept = func(e Element) bool {
		_, listed := slices.BinarySearchFunc(entered, e.Shape, func(h NearestHit, id ID) int { return cmp.Compare(h.Shape, id) })
		return !listed && (o.Filter.Accept == nil || o.Filter.Accept(e))
	}
	dst = s.NearestAllToSegment(dst, *from, rest)
	slices.SortFunc(dst[start:], func(x, y NearestHit) int { return x.compareDistance(&y) })
	if o.Count > 0 && len(dst)-start > o.Count {
		dst = slices.Delete(dst, start+o.Count, len(dst))
	}
	return dst
}

func (h *NearestHit) compareDistance(other *NearestHit) int {
	return cmp.Or(cmp.Compare(h.Distance, other.Distance), h.compare(&other.Element))
}

// eachSolidEntered visits, in order, the deepest place of a query in each solid
// that it enters, if that is within the options' limit.
func (s *Scene) eachSolidEntered(from *geom.Segment, o *NearestOptions, visit func(NearestHit)) {
	limit, ok := o.limit(from)
	if !ok || o.Filter.kinds()&KindTriangle == 0 {
		return
	}
	finder := insideFinders.Get().(*insideFinder)
	for parts := finder.penetrations(s, *from, &o.Filter, 0); len(parts) > 0; {
		var hit NearestHit
		for solid := parts[0].solid; len(parts) > 0 && parts[0].solid == solid; parts = parts[1:] {
			deepest, ok := parts[0].deepest(s, *from, &o.Filter)
			if ok && deepest.Distance < hit.Distance {
				hit.set(&deepest.nearest, &deepest.Approach)
			}
		}
		if hit.Distance < 0 && hit.Distance <= limit.Value {
			visit(hit)
		}
	}
	insideFinders.Put(finder)
}
