package bvh

import (
	"cmp"
	"math"
)

// An extent is a box as the least of each coordinate and of its negative, so that a
// union is one minimum of vectors. Only an item uses the spare lanes.
type extent struct {
	least   [3]float32
	batch   uint32
	negated [3]float32
	number  uint32 // in the batch
}

func (e *extent) set(least, negated vec) {
	e.least[0], e.least[1], e.least[2] = least.x, least.y, least.z
	e.negated[0], e.negated[1], e.negated[2] = negated.x, negated.y, negated.z
}

func (e *extent) size() [3]float32 {
	return [3]float32{-e.negated[0] - e.least[0], -e.negated[1] - e.least[1], -e.negated[2] - e.least[2]}
}

var emptyExtent = extent{least: [3]float32{infinity, infinity, infinity}, negated: [3]float32{infinity, infinity, infinity}}

func (e *extent) include(f *extent) {
	e.least[0], e.least[1], e.least[2] = min(e.least[0], f.least[0]), min(e.least[1], f.least[1]), min(e.least[2], f.least[2])
	e.negated[0], e.negated[1], e.negated[2] = min(e.negated[0], f.negated[0]), min(e.negated[1], f.negated[1]), min(e.negated[2], f.negated[2])
}

func (e *extent) box() box {
	return box{vec{e.least[0], e.least[1], e.least[2]}, vec{-e.negated[0], -e.negated[1], -e.negated[2]}}
}

// position is twice the centre.
func (e *extent) position(axis int) float32 { return e.least[axis] - e.negated[axis] }

// An item stands for a leaf, by its batch and number, while a build moves it about.
type item struct{ extent }

const (
	// maxUneven is the depth from which splits halve, which bounds a tree's height.
	maxUneven = 24
	// splitSample is about how many items a split looks at.
	splitSample = 64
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
// Portable Go weighs a plane several times more slowly, and so weighs fewer.
func (f *Frame) effort() effort {
	runs := f.contents == Lines && f.runLength > 1
	switch {
	case f.contents == Points:
		return effort{longestStride: 255, weighAbove: 64, fillUpTo: 16}
	case runs && vector:
		return effort{longestStride: 63, weighAbove: 1, fillUpTo: 2}
	case runs:
		return effort{longestStride: 255, weighAbove: 32, fillUpTo: 2}
	case vector:
		return effort{longestStride: 7, weighAbove: 1, fillUpTo: 16}
	}
	return effort{longestStride: 15, weighAbove: 8, fillUpTo: 16}
}

// split reorders items so that the two sides of the place that it returns are
// apart in space.
func (f *Frame) split(items []item, depth int, b *binning) (middle int) {
	capacity, effort := f.capacity(), f.effort()
	var axis int
	if depth < maxUneven {
		weigh, stride := len(items) > effort.weighAbove*capacity, min(len(items)/splitSample|1, effort.longestStride)
		axis, middle = b.cut(items, stride, capacity, weigh)
		if middle == 0 && stride > 1 {
			axis, middle = b.cut(items, 1, capacity, weigh)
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
func (b *binning) cut(items []item, stride, capacity int, weigh bool) (axis, middle int) {
	b.stride = stride
	if weigh {
		b.fill(items)
	} else {
		b.boundPositions(items)
	}
	size := b.positions.size()
	axis = longestAxis(size)
	if size[axis] < 0x1p-58 {
		return 0, 0
	}
	share := float32(0.5)
	if weigh {
		axis, share = b.bestPlane((len(items)+stride-1)/stride, capacity)
	}
	return axis, partition(items, axis, b.positions.least[axis]+size[axis]*share) % len(items)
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
