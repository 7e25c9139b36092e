package graze

import (
	"math"
	"slices"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
	"github.com/graze/graze/internal/parallel"
)

// blockPages is how many pages are allocated, and worked on, at a time.
const blockPages = 128

// A vertexStore is an immutable sequence of vertices. After edits, some belong
// to no line any more.
type vertexStore struct {
	pages   table[page]
	count   int
	largest float64 // no coordinate has a greater magnitude
}

func (v *vertexStore) pageCount() int { return parallel.Chunks(v.count, pageSize) }

func (v *vertexStore) page(number int) *page {
	if v.pages.changed == nil { // saves a call
		return &v.pages.base[number]
	}
	return v.editedPage(number)
}

// editedPage stays apart so that page is small enough to be inlined.
//
//go:noinline
func (v *vertexStore) editedPage(number int) *page { return v.pages.at(number) }

func (v *vertexStore) at(i int) geom.Vec3 {
	return v.page(int(uint(i) / pageSize)).vertices[uint(i)%pageSize]
}

// newVertices returns storage with the spare capacity that the index needs to
// read a run at its end. Two vertices make no run.
func newVertices(count int) []geom.Vec3 {
	if count <= 2 {
		return make([]geom.Vec3, count)
	}
	return make([]geom.Vec3, count, count+bvh.Overread)
}

// pageOf returns one page's share of a value for each vertex.
func pageOf[T any](values []T, page int) []T {
	return values[page*pageSize : min((page+1)*pageSize+1, len(values))]
}

// gather copies the lines, which begin at starts, into an empty store. It
// returns the index of the first vertex that is out of range, or -1.
func (v *vertexStore) gather(lines [][]geom.Vec3, starts []uint32) int {
	v.count = int(starts[len(lines)])
	v.pages.base = make([]page, v.pageCount())
	if blocks := parallel.Chunks(v.pageCount(), blockPages); blocks == 1 {
		v.largest = v.gatherBlock(0, lines, starts)
	} else if blocks > 1 {
		largest, lines := make([]float64, blocks), slices.Clone(lines)
		parallel.For(blocks, func(block int) { largest[block] = v.gatherBlock(block, lines, starts) })
		v.largest = slices.Max(largest)
	}
	if v.largest <= maxCoordinate {
		return -1
	}
	bad := 0
	for inRange(v.at(bad)) {
		bad++
	}
	return bad
}

// gatherBlock returns the largest magnitude in the block, or NaN.
func (v *vertexStore) gatherBlock(block int, lines [][]geom.Vec3, starts []uint32) float64 {
	first := block * blockPages * pageSize
	vertices := newVertices(min(blockPages*pageSize+1, v.count-first))
	pages := v.pages.base[block*blockPages : min((block+1)*blockPages, len(v.pages.base))]
	after, _ := slices.BinarySearch(starts, uint32(first)+1)
	for line, done := after-1, 0; done < len(vertices); line++ {
		segment := first + done - int(starts[line])
		end := done + copy(vertices[done:], lines[line][segment:])
		for at := done; at < min(end, len(pages)*pageSize); at += pageSize - at%pageSize {
			slot := at % pageSize
			pages[at/pageSize].claim(slot, min(slot+end-at, pageSize), line, segment+at-done)
		}
		done = end
	}
	for i := range pages {
		pages[i].vertices = pageOf(vertices, i)
	}
	// With the sign shifted out, magnitudes order as integers, NaN last.
	var x, y, z uint64
	for i := range vertices {
		p := &vertices[i]
		x, y, z = max(x, math.Float64bits(p.X)<<1), max(y, math.Float64bits(p.Y)<<1), max(z, math.Float64bits(p.Z)<<1)
	}
	return math.Float64frombits(max(x, y, z) >> 1)
}

// separate makes each vertex of a new store a line of its own.
func (v *vertexStore) separate() {
	for i := range v.pages.base {
		p := &v.pages.base[i]
		for slot := 0; slot < min(len(p.vertices), pageSize); slot += 64 {
			slots := min(len(p.vertices), pageSize) - slot
			p.groups[slot/64] = slotGroup{begins: uint64(1)<<slots - 2, line: uint32(i*pageSize + slot)}
		}
	}
}

// transformed returns all the vertices times m.
func (v *vertexStore) transformed(m *geom.Mat4) []geom.Vec3 {
	world := newVertices(v.count)
	for i := range world {
		world[i] = m.Point(v.at(i))
	}
	return world
}
