package graze

import "slices"

// combine returns the portions that a region and the options' And and Not
// select, in order. They are valid until r.found changes.
func (r *selector) combine(s *Scene, region Region, o *SelectOptions) []portion {
	found := r.inRegion(s, region, o.Mode, o)
	if len(o.And)+len(o.Not) == 0 {
		return found
	}
	r.combined = append(r.combined[:0], found...)
	for _, other := range o.And {
		found = r.inRegion(s, other, o.Mode, o)
		r.combined = filterLines(r.combined, found, true)
		r.found.list = append(filterLines(found, r.combined, true), r.combined...)
		r.combined = append(r.combined[:0], r.found.merged()...)
	}
	for _, other := range o.Not {
		r.combined = filterLines(r.combined, r.inRegion(s, other, SelectCrossing, o), false)
	}
	return r.combined
}

// inRegion returns the portions that one region selects, in order.
func (r *selector) inRegion(s *Scene, region Region, mode SelectMode, o *SelectOptions) []portion {
	r.volume, r.found.list = region.volume, r.found.list[:0]
	if r.volume != nil {
		r.gather(s, &o.Filter, o.kinds())
	}
	found := r.found.merged()
	if mode == SelectWindow {
		found = slices.DeleteFunc(found, func(p portion) bool { return !p.isWhole(s) })
	}
	return found
}

func (p *portion) isWhole(s *Scene) bool {
	line := p.lineID()
	e := s.shapes.get(line.shape)
	if e.kindOf(line.line) == KindTriangle {
		return p.to == 1
	}
	_, count := e.geometry.span(line.line)
	return count == 1 || p.from == 0 && p.to == float64(count-1)
}

// filterLines keeps, in place, the portions whose lines are among those of
// others, or else those whose lines are not. Both lists must be in order.
func filterLines(list, others []portion, among bool) []portion {
	kept := list[:0]
	for _, p := range list {
		for len(others) > 0 && others[0].lineID().before(p.lineID()) {
			others = others[1:]
		}
		shared := len(others) > 0 && others[0].key == p.key
		if shared == among {
			kept = append(kept, p)
		}
	}
	return kept
}
