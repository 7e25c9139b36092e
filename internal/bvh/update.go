package bvh

import (
	"cmp"
	"math"
	"slices"
	"unsafe"
)

// Worn reports whether the tree, after the given number of further changes,
// would be better built anew. Waiting for half as many changes as there are
// leaves spreads the build's cost to two leaves a change.
func (t *Tree) Worn(changes int) bool { return t.wear+changes > t.leaves/2+32 }

// A leaf this many extents from every origin has a wide margin. Such leaves
// hasten the next build, which gives them a site once they are 3% of the tree.
const (
	remote     = 256
	remoteWear = 16
)

// Update takes the old leaves out of the tree, which must hold them, and puts
// the fresh ones in. It is quickest when they correspond by position.
func (t *Tree) Update(edit *Edit, old, fresh []Leaf) {
	for i := range max(len(old), len(fresh)) {
		u := update{edit: edit}
		if i < len(fresh) {
			u.fresh = &fresh[i]
			t.reach = max(t.reach, u.fresh.box.magnitude())
			if u.fresh.box.center().abs().largest() > remote {
				t.wear += remoteWear
			}
		}
		if i < len(old) {
			u.old = &old[i]
			t.remove(&u)
		}
		if u.fresh != nil && !u.swapped {
			t.insert(&u)
		}
		if !u.swapped || u.old.box != u.fresh.box {
			t.wear++
		}
	}
}

// An update exchanges one leaf for another; either may be nil.
type update struct {
	edit       *Edit
	old, fresh *Leaf
	swapped    bool // the fresh leaf has taken the old one's lane
	shrunk     bool // the node last left may need a smaller box
}

func (u *update) own(n *node) *node {
	if n.edit == u.edit {
		return n
	}
	own := *n
	own.edit = u.edit
	return &own
}

func (t *Tree) remove(u *update) {
	root := u.removeUnder(t.roots[u.old.site], u.fresh != nil && u.fresh.site == u.old.site)
	if root == nil {
		panic("bvh: a leaf to remove is not in the tree")
	}
	if !u.swapped {
		t.leaves--
	}
	switch {
	case root.count == 0:
		root = nil
	case root.count == 1 && root.run[0] == inner:
		root = root.below(0)
	}
	t.roots[u.old.site] = root
}

// removeUnder returns n without the old leaf, or nil if it is not under n. If
// the fresh leaf fits in every box above, it takes the old one's place.
func (u *update) removeUnder(n *node, fits bool) *node {
	old := u.old
	if serial := old.serial(); serial < n.first || serial > n.last {
		return nil
	}
	for lane := range eachLane(n.containing(&old.box)) {
		if n.run[lane] != inner {
			if n.slot(lane) != old.slot {
				continue
			}
			n = u.own(n)
			u.swapped = fits
			if fits {
				n.setSlot(lane, &u.fresh.slot)
			} else {
				n.vacate(lane)
				u.shrunk = true
			}
		} else {
			child := u.removeUnder(n.below(lane), fits && n.box(lane).holds(u.fresh.box))
			if child == nil {
				continue
			}
			n = u.own(n)
			u.relink(n, lane, child)
		}
		if u.swapped {
			n.admit(u.fresh)
		}
		return n
	}
	return nil
}

// containing returns a bit for each lane whose box contains b. Signs of
// differences stand in for comparisons, whose branches could not be predicted.
func (n *node) containing(b *box) (lanes laneSet) {
	sign := math.Float32bits
	for lane := range fanout {
		outside := sign(b.lo.x-n.lo[0][lane]) | sign(b.lo.y-n.lo[1][lane]) | sign(b.lo.z-n.lo[2][lane]) |
			sign(n.hi[0][lane]-b.hi.x) | sign(n.hi[1][lane]-b.hi.y) | sign(n.hi[2][lane]-b.hi.z)
		lanes = lanes>>1 | ^outside&(1<<31)
	}
	return lanes >> (32 - fanout) & (1<<n.count - 1)
}

// relink puts a changed child back in its lane. One with a single lane left
// gives way to what that holds, so no node but the root is ever emptied.
func (u *update) relink(n *node, lane int, child *node) {
	n.child[lane] = unsafe.Pointer(child)
	if child.count == 1 {
		only := child.slot(0)
		n.setSlot(lane, &only)
	} else if u.shrunk {
		bounds := child.bounds()
		u.shrunk = bounds != n.box(lane)
		n.setBox(lane, bounds)
	}
}

func (n *node) vacate(lane int) {
	n.count--
	last := n.slot(int(n.count))
	n.setSlot(lane, &last)
	n.setSlot(int(n.count), &slot{})
}

func (t *Tree) insert(u *update) {
	t.leaves++
	root := t.roots[u.fresh.site]
	if root == nil {
		root = newNode(u.edit)
	}
	root = u.own(root)
	if sibling := u.insertUnder(root); sibling != nil {
		left, right := root.asSlot(), sibling.asSlot()
		root = sibling.emptyTwin()
		root.append(&left)
		root.append(&right)
	}
	t.roots[u.fresh.site] = root
}

// insertUnder puts the fresh leaf under n, which the edit owns. If n had to
// split, it returns the other half.
func (u *update) insertUnder(n *node) *node {
	leaf := u.fresh
	n.admit(leaf)
	lane := n.cheapestLane(leaf)
	// A box larger than the subtree stays here: below, it would swell every level.
	if lane < 0 || n.run[lane] != inner || leaf.box.area() > n.box(lane).area() {
		return n.addOrSplit(&leaf.slot)
	}
	child := u.own(n.below(lane))
	n.child[lane] = unsafe.Pointer(child)
	sibling := u.insertUnder(child)
	if sibling == nil {
		if b := n.box(lane); !b.holds(leaf.box) {
			n.setBox(lane, b.union(leaf.box).padded())
		}
		return nil
	}
	n.setBox(lane, child.bounds())
	half := sibling.asSlot()
	return n.addOrSplit(&half)
}

// cheapestLane returns the lane whose area grows least by taking a leaf, or -1
// in an empty node. Ties go to the smaller box, then to the nearer serials.
func (n *node) cheapestLane(leaf *Leaf) int {
	distance := func(lane int) uint64 {
		first, last := new(n.slot(lane)).serials()
		return max(first, leaf.serial()) - min(last, leaf.serial())
	}
	best, least := -1, math.Inf(1)
	for lane := range int(n.count) {
		own := n.box(lane)
		cost := own.union(leaf.box).area() - own.area()*(1-0x1p-6)
		// The allowance is for the padding of boxes that hold the same thing.
		if cost < least*(1-0x1p-6) || cost <= least*(1+0x1p-6) && distance(lane) < distance(best) {
			best, least = lane, cost
		}
	}
	return best
}

func (n *node) emptyTwin() *node {
	twin := newNode(n.edit)
	twin.Traits = n.Traits
	return twin
}

// addOrSplit adds a slot to n. A full node is halved across its longest axis,
// and the new half returned.
func (n *node) addOrSplit(s *slot) *node {
	if n.count < fanout {
		n.append(s)
		return nil
	}
	var slots [fanout + 1]slot
	slots[fanout] = *s
	lo, hi := s.box.center(), s.box.center()
	for lane := range fanout {
		slots[lane] = n.slot(lane)
		c := slots[lane].box.center()
		lo, hi = lo.min(c), hi.max(c)
	}
	axis := vec{z: 1}
	if size := hi.sub(lo); size.x == size.largest() {
		axis = vec{x: 1}
	} else if size.y == size.largest() {
		axis = vec{y: 1}
	}
	slices.SortFunc(slots[:], func(a, b slot) int {
		if order := cmp.Compare(a.box.center().dot(axis), b.box.center().dot(axis)); order != 0 {
			return order
		}
		firstA, _ := a.serials()
		firstB, _ := b.serials()
		return cmp.Compare(firstA, firstB)
	})
	*n = *n.emptyTwin()
	sibling := n.emptyTwin()
	for i := range slots {
		[2]*node{n, sibling}[2*i/len(slots)].append(&slots[i])
	}
	return sibling
}
