package bvh

import (
	"iter"
	"math"
	"math/bits"
	"unsafe"
)

// An Edit is a token of ownership. Updates change in place the nodes made
// under the same token and copy all others, so dropping it freezes a tree.
type Edit struct{ _ byte }

// A node stores its children's boxes axis by axis, in the first count lanes.
// The others hold the empty box. A plain walk reads only the first four of its
// five cache lines.
type node struct {
	lo, hi   [3][lanes]float32
	children [lanes]child

	// Traits is the union of all that were put below since the last build.
	Traits
	// The range of serials below, which guides removal among equal boxes.
	first, last uint64
	edit        *Edit
	count       int
	// owned has the packets that were made under the same edit, and so may be changed in place.
	owned laneSet
}

// A child points a few bytes into a node or a packet, and how many says which.
type child struct{ tagged unsafe.Pointer }

const (
	packetTag = 1
	// bareTag marks, beside packetTag, a packet that only names a bare leaf.
	bareTag = 2
)

func nodeChild(n *node) child { return child{unsafe.Pointer(n)} }

func packetChild(p *packet, f form) child {
	if f == bare {
		return child{unsafe.Add(unsafe.Pointer(p), packetTag|bareTag)}
	}
	return child{unsafe.Add(unsafe.Pointer(p), packetTag)}
}

func (c child) tag() int        { return int(uintptr(c.tagged) & (packetTag | bareTag)) }
func (c child) isNode() bool    { return c.tag() == 0 }
func (c child) isBare() bool    { return c.tag()&bareTag != 0 }
func (c child) node() *node     { return (*node)(c.tagged) }
func (c child) packet() *packet { return (*packet)(unsafe.Add(c.tagged, -c.tag())) }

// A branch is what one lane of a node holds.
type branch struct {
	box box
	child
}

var emptyNode = func() (n node) {
	for lane := range lanes {
		n.setBox(lane, emptyBox)
	}
	n.first = math.MaxUint64
	return n
}()

func newNode(edit *Edit) *node {
	n := emptyNode
	n.edit = edit
	return &n
}

func (n *node) corners(lane int) (lo, hi vec) {
	lane &= lanes - 1
	return vec{n.lo[0][lane], n.lo[1][lane], n.lo[2][lane]}, vec{n.hi[0][lane], n.hi[1][lane], n.hi[2][lane]}
}

func (n *node) box(lane int) (b box) {
	b.lo, b.hi = n.corners(lane)
	return b
}

func (n *node) setBox(lane int, b box) {
	n.lo[0][lane], n.lo[1][lane], n.lo[2][lane] = b.lo.x, b.lo.y, b.lo.z
	n.hi[0][lane], n.hi[1][lane], n.hi[2][lane] = b.hi.x, b.hi.y, b.hi.z
}

func (n *node) branch(lane int) branch { return branch{n.box(lane), n.children[lane]} }

func (n *node) setBranch(lane int, b branch) {
	n.setBox(lane, b.box)
	n.children[lane], n.owned = b.child, n.owned&^(1<<lane)
}

// setPacket is setBranch for a packet that the node's edit has made.
func (n *node) setPacket(lane int, b branch) {
	n.setBranch(lane, b)
	n.owned |= 1 << lane
}

func (n *node) append(b branch) {
	n.setBranch(n.count, b)
	n.count++
}

func (n *node) vacate(lane int) {
	n.count--
	n.setBranch(lane, n.branch(n.count))
	n.setBranch(n.count, branch{box: emptyBox})
}

// admit widens the node's summary for a leaf that is put below it.
func (n *node) admit(l *Leaf) {
	serial := l.Ref().serial()
	n.include(l.traits)
	n.span(serial, serial)
}

func (n *node) span(first, last uint64) { n.first, n.last = min(n.first, first), max(n.last, last) }

// union returns the least box around the node's children.
func (n *node) union() box {
	// The greatest is minus the least of the negatives: min is the cheaper.
	lo, hi := n.corners(0)
	hi = hi.negated()
	for lane := 1; lane < n.count; lane++ {
		l, h := n.corners(lane)
		lo, hi = lo.min(l), hi.min(h.negated())
	}
	return box{lo, hi.negated()}
}

// asBranch returns what the node's parent holds for it.
func (n *node) asBranch() branch { return branch{n.union().padded(), nodeChild(n)} }

// A laneSet has a bit for each lane.
type laneSet uint32

func lowest(set laneSet) int { return bits.TrailingZeros32(uint32(set)) & (lanes - 1) }

func eachLane(set laneSet) iter.Seq[int] {
	return func(yield func(int) bool) {
		for ; set != 0 && yield(lowest(set)); set &= set - 1 {
		}
	}
}
