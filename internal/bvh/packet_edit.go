package bvh

import (
	"cmp"
	"slices"
)

func (f *Frame) clonePacket(p *packet) *packet {
	switch {
	case f.mixed:
		return &new(*p.mixed()).packet
	case f.contents == Points:
		return &new(*p.points()).packet
	}
	return new(*p)
}

// find returns the slot of a leaf, or -1.
func (f *Frame) find(p *packet, l *Leaf) int {
	for slot := range f.capacity() {
		if *p.index(slot) != l.index || f.ref(p, slot).Owner != l.owner {
			continue
		}
		if f.contents != Lines || p.rows[pieceRow][slot] == int16(l.piece) && p.rows[segmentsRow][slot] == int16(l.segments) {
			return slot
		}
	}
	return -1
}

// add puts a leaf in a slot, which is in use or the first that is vacant. b is a
// box around p and the leaf.
func (f *Frame) add(p *packet, slot int, l *Leaf, b box) {
	if !p.covers(l.box()) || l.deviation > gridSteps*p.unit {
		f.regrid(p, b)
	}
	f.put(p, slot, l)
	if slot == 0 {
		f.vacateFrom(p, f.count(p))
	}
}

// regrid rounds the leaves to a coarser grid over b; see packetMargin.
func (f *Frame) regrid(p *packet, b box) {
	old := *p
	p.setGrid(b, 2*old.unit)
	corners, perUnit := 3, 1/float64(p.unit)
	for lane := range lanes {
		if f.contents == Lines {
			corners = 2
			if units := old.deviation(lane); units > 1 {
				p.setDeviation(lane, float64(units)*float64(old.unit)*perUnit)
			}
		}
		for corner := range corners {
			p.setCorner(corner, lane, widen(old.cell(corner, lane)).Scale(float64(old.unit)).Add(widen(old.origin)), perUnit)
		}
	}
}

// drop takes the leaf out of a slot. It must not be the only one.
func (f *Frame) drop(p *packet, slot int) {
	last := f.count(p) - 1
	f.copySlot(p, slot, p, last)
	if slot == 0 {
		f.vacateFrom(p, last)
	} else {
		f.vacate(p, last)
	}
}

// halve divides a full packet across its longest axis. The halves keep its grid.
func (f *Frame) halve(p *packet) (halves [2]*packet) {
	var buffer [pointsInPacket]placed
	order := buffer[:f.capacity()]
	for slot := range order {
		order[slot] = placed{f.slotBox(p, slot).center(), f.ref(p, slot).serial(), slot}
	}
	sortAlongLongestAxis(order)
	for i, own := range [2][]placed{order[:len(order)/2], order[len(order)/2:]} {
		halves[i] = f.newPacket()
		halves[i].origin, halves[i].unit = p.origin, p.unit
		for slot, source := range own {
			f.copySlot(halves[i], slot, p, source.number)
		}
		f.vacateFrom(halves[i], len(own))
	}
	return halves
}

// tighten returns a box for a packet that has lost leaves since it was in b.
func (f *Frame) tighten(p *packet, b box) box {
	least := f.slotBox(p, 0)
	for slot := f.count(p) - 1; slot > 0; slot-- {
		least = least.union(f.slotBox(p, slot))
	}
	return least.padded().intersection(b)
}

// A placed is something to be divided by position or, failing that, by serial.
type placed struct {
	center vec
	serial uint64
	number int
}

func sortAlongLongestAxis(items []placed) {
	b := emptyBox
	for _, item := range items {
		b = b.union(box{item.center, item.center})
	}
	axis := vec{z: 1}
	if size := b.hi.sub(b.lo); size.x == size.largest() {
		axis = vec{x: 1}
	} else if size.y == size.largest() {
		axis = vec{y: 1}
	}
	slices.SortFunc(items, func(a, b placed) int {
		return cmp.Or(cmp.Compare(a.center.dot(axis), b.center.dot(axis)), cmp.Compare(a.serial, b.serial))
	})
}
