package bvh

import (
	"math"
	"slices"

	"github.com/graze/graze/internal/parallel"
)

// parallelLeaves is the least work worth another goroutine.
const parallelLeaves = 4096

// Build returns a tree over leaves that were made in the given frame. They come
// in batches, so that callers can make them in parallel without joining them.
func Build(frame Frame, edit *Edit, batches ...[]Leaf) Tree {
	t := Tree{Frame: frame}
	starts := make([]int, len(batches))
	var sites [len(t.roots)]int
	for i, batch := range batches {
		starts[i] = t.leaves
		for j := range batch {
			t.note(&batch[j], t.leaves == 0)
			sites[batch[j].site]++
			t.tally(&batch[j], 1)
		}
	}
	t.built = t.leaves
	b, items := builder{&t.Frame, edit, batches}, make([]item, t.leaves)
	parallel.For(len(batches), func(i int) {
		for j := range batches[i] {
			it, bounds := &items[starts[i]+j], batches[i][j].box()
			it.set(bounds.lo, bounds.hi.negated())
			it.batch, it.number = uint32(i), uint32(j)
		}
	})
	for site, count := range sites {
		if count == 0 {
			continue
		}
		if count < len(items) {
			moveToFront(items, func(it *item) bool { return int(b.leaf(it).site) == site })
		}
		root, height := b.node(b.plan(items[:count], 0, new(binning)))
		t.roots[site], t.height, items = root, max(t.height, height), items[count:]
		t.reach = max(t.reach, root.asBranch().box.magnitude())
	}
	return t
}

func moveToFront(items []item, chosen func(*item) bool) (count int) {
	for i := range items {
		if chosen(&items[i]) {
			items[count], items[i] = items[i], items[count]
			count++
		}
	}
	return count
}

type builder struct {
	*Frame
	edit    *Edit
	batches [][]Leaf
}

func (b *builder) leaf(it *item) *Leaf { return &b.batches[it.batch][it.number] }

// fitOnePacket keeps a bare leaf to itself, since a walk tests only its box.
func (b *builder) fitOnePacket(items []item) bool {
	if len(items) > b.capacity() {
		return false
	}
	return len(items) == 1 || !b.mixed || !slices.ContainsFunc(items, func(it item) bool { return b.leaf(&it).form == bare })
}

// A cluster is a node of the binary tree that splitting makes, down to packets.
type cluster struct {
	left, right *cluster
	box         box
	// cost[k] is the least total area of nodes that can represent the cluster
	// in k+1 lanes of a parent. leftLanes[k] is the left child's share of
	// them, when the cluster is not made a node of its own.
	cost      [lanes]float32
	leftLanes [lanes]uint8

	packet      child // at the bottom, with a summary for its parent
	traits      Traits
	first, last uint64
}

func (b *builder) plan(items []item, depth int, scratch *binning) *cluster {
	if b.fitOnePacket(items) {
		return b.bottom(items)
	}
	c := new(cluster)
	middle := b.split(items, depth, scratch)
	if min(middle, len(items)-middle) < parallelLeaves {
		c.left, c.right = b.plan(items[:middle], depth+1, scratch), b.plan(items[middle:], depth+1, scratch)
	} else {
		sides, halves := [2]**cluster{&c.left, &c.right}, [2][]item{items[:middle], items[middle:]}
		parallel.For(2, func(i int) { *sides[i] = b.plan(halves[i], depth+1, new(binning)) })
	}
	c.box = c.left.box.union(c.right.box)
	c.shareLanes()
	return c
}

func (b *builder) bottom(items []item) *cluster {
	c := &cluster{first: math.MaxUint64}
	var buffer [pointsInPacket]*Leaf
	leaves, bounds := buffer[:len(items)], emptyExtent
	// The leaves are scattered in memory. A tight loop overlaps their misses.
	for i := range items {
		l := b.leaf(&items[i])
		serial := l.Ref().serial()
		leaves[i], c.first, c.last = l, min(c.first, serial), max(c.last, serial)
	}
	for i, l := range leaves {
		bounds.include(&items[i].extent)
		c.traits.include(l.traits)
	}
	c.box = bounds.box()
	c.packet = packetChild(b.pack(leaves, c.box), leaves[0].form)
	return c
}

// shareLanes finds the best division of each number of lanes between the children.
func (c *cluster) shareLanes() {
	left, right := &c.left.cost, &c.right.cost
	for k := 1; k < lanes; k++ {
		// Non-negative floats order as their bits; the share rides in the lowest.
		best := uint32(math.MaxUint32)
		for j := range k {
			best = min(best, math.Float32bits(left[j]+right[k-1-j])&^(lanes-1)|uint32(j))
		}
		c.cost[k], c.leftLanes[k] = math.Float32frombits(best), uint8(best%lanes+1)
	}
	// A node costs something even without area, so that equal points fill theirs.
	c.cost[0] = c.box.area() + tinySquare + c.cost[lanes-1]
	for k := 1; k < lanes-1; k++ {
		if c.cost[0] < c.cost[k] {
			c.cost[k], c.leftLanes[k] = c.cost[0], 0
		}
	}
}

// appendParts divides lanes among the cluster's parts, as its plan says.
func (c *cluster) appendParts(parts []*cluster, lanes int) []*cluster {
	left := int(c.leftLanes[lanes-1])
	if left == 0 {
		return append(parts, c)
	}
	return c.right.appendParts(c.left.appendParts(parts, left), lanes-left)
}

// node makes the cluster a wide node.
func (b *builder) node(c *cluster) (n *node, height int) {
	n = newNode(b.edit)
	var buffer [lanes]*cluster
	for _, part := range c.appendParts(buffer[:0], lanes) {
		if part.left == nil {
			n.append(branch{part.box.padded(), part.packet})
			n.owned |= 1 << (n.count - 1)
			n.include(part.traits)
			n.span(part.first, part.last)
			continue
		}
		below, levels := b.node(part)
		n.append(branch{part.box.padded(), nodeChild(below)})
		n.include(below.Traits)
		n.span(below.first, below.last)
		height = max(height, levels)
	}
	return n, height + 1
}
