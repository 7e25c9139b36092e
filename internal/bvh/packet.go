package bvh

import (
	"math"
	"unsafe"

	"github.com/graze/graze/geom"
)

const (
	// lanes is the width of a vector: the children of a node, the leaves of a packet.
	lanes = 8
	// pointsInPacket fills the nine rows, as three groups of eight.
	pointsInPacket = 3 * lanes
	// vacant is the index in a lane without a leaf. Such a lane repeats the
	// coordinates of one that has, so that any bound taken from it is true.
	vacant = math.MaxUint32
	// gridSteps is how many units a packet's box spans. It leaves half as many on
	// each side, for edits.
	gridSteps = 32000
)

// The rows of a packet of lines that follow the chord's two ends.
const (
	// deviationRow is in units, rounded up. It is 0 just for a whole segment or
	// a point, and 1 just for a piece.
	deviationRow = 6 + iota
	segmentsRow
	pieceRow
)

// A packet holds a few neighbouring leaves, rounded to a 16-bit grid, in three
// cache lines. Each three rows are a corner.
type packet struct {
	origin  vec
	unit    float32
	rows    [9][lanes]int16
	indices [lanes]uint32
}

// A pointPacket is a packet of a frame of Points.
type pointPacket struct {
	packet
	_ [pointsInPacket - lanes]uint32 // more indices
}

// A mixedPacket is a packet of a mixed frame.
type mixedPacket struct {
	packet
	owners   [lanes]uint64
	vertices [lanes]*geom.Vec3
}

func (p *packet) mixed() *mixedPacket  { return (*mixedPacket)(unsafe.Pointer(p)) }
func (p *packet) points() *pointPacket { return (*pointPacket)(unsafe.Pointer(p)) }

// index returns the place of a leaf's index, which for a point may be beyond p.indices.
func (p *packet) index(slot int) *uint32 {
	return (*uint32)(unsafe.Add(unsafe.Pointer(&p.indices), 4*slot))
}

// cell returns one corner of a lane, in units from the origin.
func (p *packet) cell(corner, lane int) vec {
	rows := (*[3][lanes]int16)(p.rows[3*corner:])
	lane &= lanes - 1
	return vec{float32(rows[0][lane]), float32(rows[1][lane]), float32(rows[2][lane])}
}

func (p *packet) corner(corner, lane int) vec {
	return p.cell(corner, lane).scale(p.unit).add(p.origin)
}

func (f *Frame) newPacket() *packet {
	switch {
	case f.mixed:
		return &new(mixedPacket).packet
	case f.contents == Points:
		return &new(pointPacket).packet
	}
	return new(packet)
}

// pack returns a packet of leaves that lie in b.
func (f *Frame) pack(leaves []*Leaf, b box) *packet {
	p := f.newPacket()
	p.setGrid(b, 0)
	for slot, l := range leaves {
		f.put(p, slot, l)
	}
	f.vacateFrom(p, len(leaves))
	return p
}

func (p *packet) setGrid(b box, finest float32) {
	p.origin = b.center()
	size := p.origin.abs()
	p.unit = max(b.hi.sub(b.lo).largest()/gridSteps, (size.x+size.y+size.z)*leastUnit, leastMargin, finest)
}

// covers reports whether the grid reaches all of b.
func (p *packet) covers(b box) bool {
	return box{b.lo.sub(p.origin), b.hi.sub(p.origin)}.magnitude() <= gridSteps*p.unit
}

// setCorner rounds in float64, so that only the grid's own error enters.
func (p *packet) setCorner(corner, lane int, v geom.Vec3, perUnit float64) {
	rows := (*[3][lanes]int16)(p.rows[3*corner:])
	v, lane = v.Sub(widen(p.origin)).Scale(perUnit), lane&(lanes-1)
	round := func(x float64) int16 { return int16(math.Float64bits(x + 0x1.8p52)) }
	rows[0][lane], rows[1][lane], rows[2][lane] = round(v.X), round(v.Y), round(v.Z)
}

// put stores a leaf, which the grid must cover.
func (f *Frame) put(p *packet, slot int, l *Leaf) {
	perUnit := 1 / float64(p.unit)
	*p.index(slot) = l.index
	if f.contents == Points {
		p.setCorner(slot/lanes, slot, widen(l.a), perUnit)
		return
	}
	if f.mixed {
		p.mixed().owners[slot], p.mixed().vertices[slot] = l.owner, l.vertices
	}
	p.setCorner(0, slot, widen(l.a), perUnit)
	p.setCorner(1, slot, widen(l.b), perUnit)
	if l.form == triangle {
		p.setCorner(2, slot, widen(l.c), perUnit)
		return
	}
	p.rows[deviationRow][slot] = int16(min(l.piece, 1))
	if l.segments > 1 {
		p.setDeviation(slot, float64(l.deviation)*perUnit)
	}
	p.rows[segmentsRow][slot], p.rows[pieceRow][slot] = int16(l.segments), int16(l.piece)
}

// setDeviation stores that of a run. It is at most √3 × gridSteps, so it is unsigned.
func (p *packet) setDeviation(lane int, units float64) {
	p.rows[deviationRow][lane] = int16(int32(units) + 2)
}

func (p *packet) deviation(lane int) float32 { return float32(uint16(p.rows[deviationRow][lane])) }

// copySlot copies a leaf between packets of one grid.
func (f *Frame) copySlot(to *packet, slot int, from *packet, source int) {
	*to.index(slot) = *from.index(source)
	if f.contents == Points {
		for axis := range 3 {
			to.rows[slot/lanes*3+axis][slot%lanes] = from.rows[source/lanes*3+axis][source%lanes]
		}
		return
	}
	for row := range to.rows {
		to.rows[row][slot] = from.rows[row][source]
	}
	if f.mixed {
		to.mixed().owners[slot], to.mixed().vertices[slot] = from.mixed().owners[source], from.mixed().vertices[source]
	}
}

// vacate makes a slot repeat the first.
func (f *Frame) vacate(p *packet, slot int) {
	f.copySlot(p, slot, p, 0)
	*p.index(slot) = vacant
}

func (f *Frame) vacateFrom(p *packet, first int) {
	for slot := first; slot < f.capacity(); slot++ {
		f.vacate(p, slot)
	}
}

func (f *Frame) count(p *packet) int {
	count := f.capacity()
	for *p.index(count - 1) == vacant {
		count--
	}
	return count
}

func (f *Frame) ref(p *packet, slot int) Ref {
	if f.mixed {
		return Ref{p.mixed().owners[slot], *p.index(slot)}
	}
	return Ref{Index: *p.index(slot)}
}

// segments returns the length of the run in a slot, and 0 for any other leaf.
func (f *Frame) segments(p *packet, slot int) int {
	if f.contents != Lines {
		return 0
	}
	return int(p.rows[segmentsRow][slot])
}

// slotBox returns a box around the leaf in a slot.
func (f *Frame) slotBox(p *packet, slot int) box {
	a, margin := p.cell(slot/lanes, slot), float32(packetMargin)
	cells := box{a, a}
	switch f.contents {
	case Triangles:
		b, c := p.cell(1, slot), p.cell(2, slot)
		cells = box{a.min(b).min(c), a.max(b).max(c)}
	case Lines:
		b := p.cell(1, slot)
		cells, margin = box{a.min(b), a.max(b)}, margin+p.deviation(slot)
	}
	cells = cells.grown(splat(margin))
	return box{cells.lo.scale(p.unit).add(p.origin), cells.hi.scale(p.unit).add(p.origin)}
}
