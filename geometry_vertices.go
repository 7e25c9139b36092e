package graze

import (
	"math"
	"slices"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/parallel"
)

const (
	// pageSize is how many segments start in one page: the unit that moving a
	// vertex copies. A page also repeats the first vertex of the next, so that
	// every segment lies whole in one page, where the index reads it.
	pageSize = 255
	// blockPages is how many pages are allocated, and worked on, at a time.
	blockPages = 128
)

// A vertexStore is an immutable sequence of vertices.
type vertexStore struct {
	pages   [][]geom.Vec3
	count   int
	largest float64 // no coordinate has a greater magnitude
}

func (v *vertexStore) at(i int) geom.Vec3 { return v.pages[uint(i)/pageSize][uint(i)%pageSize] }

// pageOf returns a page of consecutive vertices.
func pageOf(vertices []geom.Vec3, page int) []geom.Vec3 {
	return vertices[page*pageSize : min((page+1)*pageSize+1, len(vertices))]
}

// gather copies the lines, which begin at starts, into an empty store. It
// returns the index of the first vertex that is out of range, or -1.
func (v *vertexStore) gather(lines [][]geom.Vec3, starts []uint32) int {
	v.count = int(starts[len(lines)])
	v.pages = make([][]geom.Vec3, parallel.Chunks(v.count, pageSize))
	if blocks := parallel.Chunks(len(v.pages), blockPages); blocks == 1 {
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
	vertices := make([]geom.Vec3, min(blockPages*pageSize+1, v.count-first))
	for line, done := lineOf(starts, first), 0; done < len(vertices); line++ {
		done += copy(vertices[done:], lines[line][first+done-int(starts[line]):])
	}
	for page := range min(blockPages, len(v.pages)-block*blockPages) {
		v.pages[block*blockPages+page] = pageOf(vertices, page)
	}
	// With the sign shifted out, magnitudes order as integers, NaN last.
	var x, y, z uint64
	for i := range vertices {
		p := &vertices[i]
		x, y, z = max(x, math.Float64bits(p.X)<<1), max(y, math.Float64bits(p.Y)<<1), max(z, math.Float64bits(p.Z)<<1)
	}
	return math.Float64frombits(max(x, y, z) >> 1)
}

// moved returns the store with some vertices set to p, and the pages that differ.
func (v vertexStore) moved(p geom.Vec3, vertices ...int) (vertexStore, []int) {
	v.pages, v.largest = slices.Clone(v.pages), max(v.largest, magnitude(p))
	var changed []int
	for _, i := range vertices {
		for page := max(i-1, 0) / pageSize; page <= i/pageSize; page++ {
			if !slices.Contains(changed, page) {
				v.pages[page] = slices.Clone(v.pages[page])
				changed = append(changed, page)
			}
			v.pages[page][i-page*pageSize] = p
		}
	}
	return v, changed
}

// transformed returns all the vertices times m.
func (v *vertexStore) transformed(m *geom.Mat4) []geom.Vec3 {
	world := make([]geom.Vec3, v.count)
	for i := range world {
		world[i] = m.Point(v.at(i))
	}
	return world
}
