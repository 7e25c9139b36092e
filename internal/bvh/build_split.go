package bvh

import (
	"cmp"
	"math"
)

// An extent is a box as the least of each coordinate and of its negative, so
// that a union is six minima: Go's max of floats costs twice as much.
type extent struct{ least, negated [3]float32 }

var emptyExtent = extent{[3]float32{infinity, infinity, infinity}, [3]float32{infinity, infinity, infinity}}

func (e *extent) include(f *extent) {
	e.least[0], e.least[1], e.least[2] = min(e.least[0], f.least[0]), min(e.least[1], f.least[1]), min(e.least[2], f.least[2])
	e.negated[0], e.negated[1], e.negated[2] = min(e.negated[0], f.negated[0]), min(e.negated[1], f.negated[1]), min(e.negated[2], f.negated[2])
}

func (e *extent) box() box {
	return box{vec{e.least[0], e.least[1], e.least[2]}, vec{-e.negated[0], -e.negated[1], -e.negated[2]}}
}

// position is twice the centre.
func (e *extent) position(axis int) float32 { return e.least[axis] - e.negated[axis] }

// An item stands for a leaf while a build moves it about.
type item struct {
	extent
	batch  uint32
	number uint32 // in the batch
}

const (
	// bins is how many places on each axis a split considers.
	bins = 8
	// maxUneven is the depth from which splits halve, which bounds a tree's height.
	maxUneven = 24
	// splitSample is about how many items a split looks at.
	splitSample = 32
	// leastAspect is how wide an axis must be, relative to the widest, to be weighed.
	// The flat layers of a toolpath are best parted along their narrowest.
	leastAspect = 0x1p-10
)

// An effort says how carefully a build splits.
type effort struct {
	// longestStride enlarges the sample of a split near the root, which every query meets.
	longestStride int
	// Above so many packets it weighs planes by area. Below, it halves the widest axis.
	weighAbove int
	// Up to so many it keeps packets full, which saves memory and swells boxes.
	fillUpTo int
}

// effort is least for runs and points: they are alike in size, and take little memory.
func (f *Frame) effort() effort {
	switch {
	case f.contents == Points:
		return effort{longestStride: 255, weighAbove: 64, fillUpTo: 16}
	case f.contents == Lines && f.runLength > 1:
		return effort{longestStride: 255, weighAbove: 32, fillUpTo: 4}
	}
	return effort{longestStride: 15, weighAbove: 8, fillUpTo: 16}
}

// split reorders items so that the two sides of the place that it returns are
// apart in space.
func (f *Frame) split(items []item, depth int) (middle int) {
	capacity, effort := f.capacity(), f.effort()
	var axis int
	if depth < maxUneven {
		weigh, stride := len(items) > effort.weighAbove*capacity, min(len(items)/splitSample|1, effort.longestStride)
		axis, middle = cut(items, stride, capacity, weigh)
		if middle == 0 && stride > 1 {
			axis, middle = cut(items, 1, capacity, weigh)
		}
	}
	switch {
	case len(items) <= capacity:
		return cmp.Or(middle, len(items)/2)
	case middle == 0:
		return (len(items)/2 + capacity - 1) / capacity * capacity
	case len(items) <= effort.fillUpTo*capacity:
		return fillPackets(items, middle, axis, capacity)
	}
	return middle
}

// cut partitions items by a plane, which it chooses from every so many of them.
// middle is 0 if those have one centre.
func cut(items []item, stride, capacity int, weigh bool) (axis, middle int) {
	lo, size := spread(items, stride)
	axis = longestAxis(size)
	if size[axis] < 0x1p-58 {
		return 0, 0
	}
	plane := lo[axis] + size[axis]/2
	if weigh {
		axis, plane = bestPlane(items, stride, capacity, lo, size)
	}
	return axis, partition(items, axis, plane) % len(items)
}

// spread returns the box round the positions of every so many items.
func spread(items []item, stride int) (lo, size [3]float32) {
	least, negated := splat(infinity), splat(infinity)
	for i := 0; i < len(items); i += stride {
		it := &items[i]
		p := vec{it.position(0), it.position(1), it.position(2)}
		least, negated = least.min(p), negated.min(p.negated())
	}
	return [3]float32{least.x, least.y, least.z}, [3]float32{-negated.x - least.x, -negated.y - least.y, -negated.z - least.z}
}

func longestAxis(size [3]float32) (axis int) {
	if size[1] > size[0] {
		axis = 1
	}
	if size[2] > size[axis] {
		axis = 2
	}
	return axis
}

// bestPlane minimises the surface area heuristic: the sum, over both sides, of
// the area of the box times the number of packets.
func bestPlane(items []item, stride, capacity int, starts, sizes [3]float32) (axis int, plane float32) {
	widest := sizes[longestAxis(sizes)]
	// Rays have a thickness, and lines in a row still need a length to be split by.
	pad := widest * 0x1p-8
	perPacket, least := float32(stride)/float32(capacity), infinity
	cost := func(e *extent, count int) float32 {
		size := vec{pad - e.negated[0] - e.least[0], pad - e.negated[1] - e.least[1], pad - e.negated[2] - e.least[2]}
		return halfSurface(size) * float32(int(float32(count)*perPacket+0.99))
	}
	for a, size := range sizes {
		if size < widest*leastAspect {
			continue
		}
		var extents [bins]extent
		var counts [bins]int
		for bin := range extents {
			extents[bin] = emptyExtent
		}
		start, perSize := starts[a], (bins-0.01)/size
		for i := 0; i < len(items); i += stride {
			it := &items[i].extent
			bin := int((it.position(a)-start)*perSize) & (bins - 1)
			extents[bin].include(it)
			counts[bin]++
		}
		var above [bins]float32
		side, count := emptyExtent, 0
		for bin := bins - 1; bin > 0; bin-- {
			side.include(&extents[bin])
			count += counts[bin]
			above[bin] = cost(&side, count)
		}
		side, count = emptyExtent, 0
		for bin := 1; bin < bins; bin++ {
			side.include(&extents[bin-1])
			count += counts[bin-1]
			if total := cost(&side, count) + above[bin]; total < least {
				least, axis, plane = total, a, start+float32(bin)/perSize
			}
		}
	}
	return axis, plane
}

// partition moves the items below a plane to the front, without a branch.
func partition(items []item, axis int, plane float32) (below int) {
	for i := range items {
		it := items[i]
		step := math.Float32bits(items[i].position(axis)-plane) >> 31
		items[i], items[below] = items[below], it
		below += int(step)
	}
	return below
}

// fillPackets moves the few items nearest a split across it, if that saves a packet.
func fillPackets(items []item, middle, axis, capacity int) int {
	left, right := middle%capacity, (len(items)-middle)%capacity
	if left == 0 || right == 0 || left+right > capacity {
		return middle
	}
	if middle > capacity && (left <= right || len(items)-middle < capacity) {
		for range left {
			last := furthest(items[:middle], axis, 1)
			middle--
			items[last], items[middle] = items[middle], items[last]
		}
		return middle
	}
	for range right {
		first := middle + furthest(items[middle:], axis, -1)
		items[first], items[middle] = items[middle], items[first]
		middle++
	}
	return middle
}

// furthest returns the item that lies furthest along an axis, or against it for sign -1.
func furthest(items []item, axis int, sign float32) int {
	best := int64(math.MinInt64)
	for i := range items {
		bits := int32(math.Float32bits(sign * items[i].position(axis)))
		best = max(best, int64(bits^(bits>>31&math.MaxInt32))<<32|int64(i))
	}
	return int(uint32(best))
}
