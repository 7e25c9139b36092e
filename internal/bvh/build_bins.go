package bvh

import "math"

const (
	// bins is how many equal parts of each axis a split sorts positions into.
	bins = 8
	// binnedSpan is the positions' extent in bins. It keeps the greatest inside the last.
	binnedSpan = bins - 0.02
	// splitPad is added to each side of a box, relative to the widest. Rays have a
	// thickness, and lines in a row still need a length to be split by.
	splitPad = 0x1p-8
	// leastAspect is how wide an axis must be, relative to the widest, to be weighed.
	// The flat layers of a toolpath are best parted along their narrowest.
	leastAspect = 0x1p-10
)

// A binning weighs the planes by which some items could be split. It has no
// pointers, so the heap aligns it to a cache line.
type binning struct {
	bins      [3][bins]bin
	positions extent
	perSize   [lanes]float32 //nolint:unused // only the assembly reads it
	places    [4]int32       //nolint:unused // likewise
	// stride is the step from one item that is looked at to the next.
	stride int
}

// A bin takes one cache line.
type bin struct {
	extent extent
	count  int32
	// The areas of all the bins before this one, and of the rest.
	areaBelow, areaAbove float32
	_                    [5]int32
}

func (b *binning) boundPositions(items []item) {
	least, negated := splat(infinity), splat(infinity)
	for i := 0; i < len(items); i += b.stride {
		it := &items[i]
		p := vec{it.position(0), it.position(1), it.position(2)}
		least, negated = least.min(p), negated.min(p.negated())
	}
	b.positions.set(least, negated)
}

// fillPortable sets the positions and the bins.
func (b *binning) fillPortable(items []item) {
	b.boundPositions(items)
	sizes := b.positions.size()
	pad := sizes[longestAxis(sizes)] * splitPad
	area := func(e *extent) float32 {
		size := e.size()
		return halfSurface(vec{size[0] + pad, size[1] + pad, size[2] + pad})
	}
	for axis, size := range sizes {
		row, start, perSize := &b.bins[axis], b.positions.least[axis], binnedSpan/(size+tinySquare)
		for i := range row {
			row[i].extent, row[i].count = emptyExtent, 0
		}
		for i := 0; i < len(items); i += b.stride {
			own := &row[int((items[i].position(axis)-start)*perSize)&(bins-1)]
			own.extent.include(&items[i].extent)
			own.count++
		}
		below, above := emptyExtent, emptyExtent
		for i := 1; i < bins; i++ {
			below.include(&row[i-1].extent)
			above.include(&row[bins-i].extent)
			row[i].areaBelow, row[bins-i].areaAbove = area(&below), area(&above)
		}
	}
}

// bestPlane minimises the surface area heuristic: the sum, over both sides, of the
// area of the box times the number of packets. The bins hold count items. It
// returns how far across their positions the plane lies.
func (b *binning) bestPlane(count, capacity int) (axis int, share float32) {
	sizes := b.positions.size()
	narrowest, perItem := sizes[longestAxis(sizes)]*leastAspect, b.stride<<16/capacity
	packets := func(items int) float32 { return float32((items*perItem + 1<<16 - 1) >> 16) }
	// Non-negative floats order as their bits; the plane rides below them.
	best := uint64(math.MaxUint64)
	for axis, size := range sizes {
		if size < narrowest {
			continue
		}
		row, below := &b.bins[axis], 0
		for i := 1; i < bins; i++ {
			below += int(row[i-1].count)
			cost := row[i].areaBelow*packets(below) + row[i].areaAbove*packets(count-below)
			best = min(best, uint64(math.Float32bits(cost))<<32|uint64(axis*bins+i))
		}
	}
	return int(uint32(best) / bins), float32(best%bins) / binnedSpan
}
