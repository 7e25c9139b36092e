package graze

import (
	"iter"
	"math/bits"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
)

// pageSize is how many segments start in one page: the unit that an edit copies.
// A page also repeats the first vertex of the next, so that every segment lies
// whole in one page, where the index reads it.
const pageSize = bvh.PageSize

// A page is some consecutive vertices of a geometry, and says whose they are.
// A vertex's slot is its index in the page.
type page struct {
	vertices []geom.Vec3
	// lines is nil if the page's lines are numbered consecutively. Otherwise it
	// lists them, and groups hold indices into it.
	lines  []uint32
	groups [4]slotGroup
	radii  []float64 // nil if all are 0
}

// A slotGroup tells the lines of 64 slots.
type slotGroup struct {
	begins        uint64 // a bit for each slot but the first, set where a line begins
	line, segment uint32 // at the first slot
}

// locate returns the line that a vertex of the geometry belongs to, and the
// vertex's number in it, which is that of the segment that starts there.
func (g *Geometry) locate(vertex int) (line, segment int) {
	return g.vertices.page(int(uint(vertex) / pageSize)).locate(uint(vertex) % pageSize)
}

func (p *page) locate(slot uint) (line, segment int) {
	group := &p.groups[slot/64%4]
	begun := group.begins << (63 - slot%64)
	line, segment = int(group.line)+bits.OnesCount64(begun), bits.LeadingZeros64(begun)
	if begun == 0 {
		segment = int(group.segment) + int(slot%64)
	}
	if p.lines != nil {
		line = int(p.lines[line])
	}
	return line, segment
}

// claim gives the first free slots, from one up to another, to a line. The
// first of them holds the start of the given segment.
func (p *page) claim(from, to, line, segment int) {
	if from > 0 && p.lines == nil {
		if last, _ := p.locate(uint(from - 1)); line != last+1 {
			p.listLines(last)
		}
	}
	if p.lines != nil {
		p.lines, line = append(p.lines, uint32(line)), len(p.lines)
	}
	p.groups[from/64].begins |= 1 << (from % 64) &^ 1
	for group := (from + 63) / 64; group*64 < to; group++ {
		p.groups[group].line, p.groups[group].segment = uint32(line), uint32(segment+group*64-from)
	}
}

// listLines spells out the page's consecutive lines, up to the last.
func (p *page) listLines(last int) {
	first := p.groups[0].line
	for line := first; line <= uint32(last); line++ {
		p.lines = append(p.lines, line)
	}
	for i := range p.groups {
		p.groups[i].line -= first
	}
}

// A lineStretch is the part of a line that lies in one page: a point, or at
// least one segment.
type lineStretch struct {
	line, segment int // the first segment
	from, to      int // the slots of its vertices
}

// stretches yields what a page holds of the geometry's lines. It passes over the
// vertices that edits have left behind.
func (g *Geometry) stretches(number int) iter.Seq[lineStretch] {
	return func(yield func(lineStretch) bool) {
		p := g.vertices.page(number)
		for slot := 0; slot < min(len(p.vertices), pageSize); {
			line, segment := p.locate(uint(slot))
			first, count := g.span(line)
			if segment >= count || first+segment != number*pageSize+slot {
				slot++
				continue
			}
			end := min(slot+count-segment, len(p.vertices))
			// A line's last vertex, alone on a page, begins no segment there.
			if (end-slot > 1 || count == 1) && !yield(lineStretch{line, segment, slot, end}) {
				return
			}
			slot = end
		}
	}
}
