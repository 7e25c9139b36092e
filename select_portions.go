package graze

import (
	"cmp"
	"slices"
)

// A portion is a part of a line that is selected.
type portion struct {
	key      [2]uint64
	from, to float64
}

// The parts of a portion's key, the less significant first.
const (
	byLine = iota
	byShape
)

func (p *portion) lineID() lineID { return lineID{ID(p.key[byShape]), int(p.key[byLine])} }

// portions collects portions in any order. They may touch or repeat each other.
type portions struct{ list, spare []portion }

func (p *portions) add(shape ID, line int, from, to float64) {
	p.push(portion{[2]uint64{byLine: uint64(line), byShape: uint64(shape)}, from, to})
}

// push joins a portion to the last one if it starts within it.
func (p *portions) push(next portion) {
	if len(p.list) > 0 {
		if last := &p.list[len(p.list)-1]; last.key == next.key && last.from <= next.from && next.from <= last.to {
			last.to = max(last.to, next.to)
			return
		}
	}
	p.list = append(p.list, next)
}

// merged returns the portions in order, with those that touch joined.
func (p *portions) merged() []portion {
	if len(p.list) == 0 {
		return nil
	}
	p.sortBy(byLine)
	p.sortBy(byShape)
	rest := p.list
	for p.list = p.list[:0]; len(rest) > 0; {
		count := 1
		for count < len(rest) && rest[count].key == rest[0].key {
			count++
		}
		slices.SortFunc(rest[:count], func(a, b portion) int { return cmp.Compare(a.from, b.from) })
		for _, next := range rest[:count] {
			p.push(next)
		}
		rest = rest[count:]
	}
	return p.list
}

// sortBy is a stable radix sort on the bytes that differ. A sort by comparison
// would take a third of a large selection's time.
func (p *portions) sortBy(part int) {
	var differing uint64
	for i := range p.list {
		differing |= p.list[i].key[part] ^ p.list[0].key[part]
	}
	for shift := 0; differing>>shift != 0; shift += 8 {
		var next [256]int
		for i := range p.list {
			next[uint8(p.list[i].key[part]>>shift)]++
		}
		start := 0
		for digit, count := range &next {
			next[digit], start = start, start+count
		}
		sorted := slices.Grow(p.spare[:0], len(p.list))[:len(p.list)]
		for i := range p.list {
			at := &next[uint8(p.list[i].key[part]>>shift)]
			sorted[*at] = p.list[i]
			*at++
		}
		p.list, p.spare = sorted, p.list
	}
}
