package bvh

import "math"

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
)

var (
	// splitSample is about how many items a split looks at.
	splitSample = 64
	// fillBelow is the number of packets below which a split keeps them full.
	fillBelow = 16
)

// split reorders items so that the two sides of the place that it returns are
// apart in space. It minimises the surface area heuristic: the sum, over both
// sides, of the area of the box times the number of packets.
func split(items []item, capacity, depth int) (middle int) {
	if depth < maxUneven {
		stride := len(items)/splitSample | 1
		axis, plane, ok := bestPlane(items, stride, capacity)
		if !ok && stride > 1 {
			axis, plane, ok = bestPlane(items, 1, capacity)
		}
		if ok {
			middle = partition(items, axis, plane)
		}
		if middle > 0 && middle < len(items) {
			return fillPackets(items, middle, axis, capacity)
		}
	}
	if len(items) <= capacity {
		return len(items) / 2
	}
	return (len(items)/2 + capacity - 1) / capacity * capacity
}

// bestPlane reports false if the items that it looks at have one centre.
func bestPlane(items []item, stride, capacity int) (axis int, plane float32, ok bool) {
	lo, hi := splat(infinity), splat(infinity)
	for i := 0; i < len(items); i += stride {
		it := &items[i]
		p := vec{it.position(0), it.position(1), it.position(2)}
		lo, hi = lo.min(p), hi.min(p.negated())
	}
	size := hi.negated().sub(lo)
	starts, sizes := [3]float32{lo.x, lo.y, lo.z}, [3]float32{size.x, size.y, size.z}
	// Rays have a thickness, and lines in a row still need a length to be split by.
	pad := splat(size.largest() * 0x1p-8)
	perPacket, least := float32(stride)/float32(capacity), infinity
	cost := func(e *extent, count int) float32 {
		b := e.box()
		return halfSurface(b.hi.sub(b.lo).add(pad)) * float32(int(float32(count)*perPacket+0.99))
	}
	for a, size := range sizes {
		if size < 0x1p-60 || size < pad.x*splitAspect {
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
				least, axis, plane, ok = total, a, start+float32(bin)/perSize, true
			}
		}
	}
	return axis, plane, ok
}

var splitAspect float32 = 64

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
	if len(items) > fillBelow*capacity || len(items) <= capacity || left == 0 || right == 0 || left+right > capacity {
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
