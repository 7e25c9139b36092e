package bvh

import "math"

// Worn reports whether the tree, with the given number of leaves to spare, would be
// better built anew: once it has grown by half, or seen twice as many changes as
// it has leaves. Either spreads the build's cost to a few leaves a change.
func (t *Tree) Worn(spare int) bool {
	spare += 32
	// A new root takes over four times the leaves of the last, so few come before the next build.
	return t.leaves > t.built+t.built/2+spare || t.wear > 2*t.leaves+spare || t.height > maxHeight-8
}

// A leaf this many extents from every origin has a wide margin. Such leaves
// hasten the next build, which gives them a site once they are 3% of the tree.
const (
	remote     = 256
	remoteWear = 64
)

// Update takes the old leaves out of the tree, which must hold them, and puts
// the fresh ones in. It is quickest when they correspond by position.
func (t *Tree) Update(edit *Edit, old, fresh []Leaf) {
	for len(old) > 0 && len(fresh) > 0 && old[len(old)-1] == fresh[len(fresh)-1] {
		old, fresh = old[:len(old)-1], fresh[:len(fresh)-1]
	}
	// A fresh leaf takes the lane of an old one of the same name. The others wait
	// until all the old are gone, so that no two leaves ever share a name.
	var waiting []*Leaf
	for i := range old {
		u := update{tree: t, edit: edit, old: &old[i]}
		if i < len(fresh) {
			if old[i] == fresh[i] {
				continue
			}
			if old[i].sameName(&fresh[i]) {
				u.fresh = &fresh[i]
			}
		}
		u.remove()
		switch {
		case u.swapped:
		case u.fresh != nil:
			u.insert()
		case i < len(fresh):
			waiting = append(waiting, &fresh[i])
		}
	}
	for _, l := range waiting {
		(&update{tree: t, edit: edit, fresh: l}).insert()
	}
	for i := len(old); i < len(fresh); i++ {
		(&update{tree: t, edit: edit, fresh: &fresh[i]}).insert()
	}
}

// sameName reports whether find would take one leaf for the other.
func (l *Leaf) sameName(other *Leaf) bool {
	return l.Ref() == other.Ref() && l.piece == other.piece && l.segments == other.segments && l.form == other.form
}

// An update exchanges one leaf for another; either may be nil.
type update struct {
	tree       *Tree
	edit       *Edit
	old, fresh *Leaf
	core       box  // of the old leaf
	box        box  // of the fresh one, padded
	swapped    bool // the fresh leaf has taken the old one's lane
	shrunk     bool // the node last left may need a smaller box
}

func (u *update) own(n *node) *node {
	if n.edit == u.edit {
		return n
	}
	own := *n
	own.edit, own.owned = u.edit, 0
	return &own
}

// ownPacket returns the packet in a lane of a node that the edit owns, fit to be changed.
func (u *update) ownPacket(n *node, lane int) *packet {
	p := n.children[lane].packet()
	if n.owned>>lane&1 == 0 {
		p = u.tree.clonePacket(p)
		n.setPacket(lane, branch{n.box(lane), packetChild(p, chord)})
	}
	return p
}

func (u *update) remove() {
	t, site := u.tree, u.old.site
	u.core = u.old.core()
	fits := u.fresh != nil && u.fresh.site == site
	if fits {
		u.box = u.fresh.box().padded()
	}
	root := u.removeUnder(t.roots[site], fits)
	if root == nil {
		panic("bvh: a leaf to remove is not in the tree")
	}
	if u.swapped {
		u.noteFresh()
	} else {
		t.tally(u.old, -1)
	}
	if !u.swapped || u.old.box() != u.fresh.box() {
		t.wear++
	}
	switch {
	case root.count == 0:
		root = nil
	case root.count == 1 && root.children[0].isNode():
		root = root.children[0].node()
	}
	t.roots[site] = root
}

func (u *update) noteFresh() {
	t := u.tree
	t.note(u.fresh, t.leaves == 0)
	t.reach = max(t.reach, u.box.magnitude())
	if u.box.center().abs().largest() > remote || u.fresh.site == unbounded {
		t.wear += remoteWear
	}
}

// removeUnder returns n without the old leaf, or nil if it is not under n. If
// the fresh leaf fits in every box above, it may take the old one's place.
func (u *update) removeUnder(n *node, fits bool) *node {
	if serial := u.old.Ref().serial(); serial < n.first || serial > n.last {
		return nil
	}
	for lane := range eachLane(n.containing(&u.core)) {
		if c := n.children[lane]; c.isNode() {
			below := u.removeUnder(c.node(), fits && n.box(lane).holds(u.box))
			if below == nil {
				continue
			}
			n = u.own(n)
			u.relink(n, lane, below)
		} else {
			slot := u.tree.find(c.packet(), u.old)
			if slot < 0 || c.isBare() != (u.old.form == bare) {
				continue
			}
			n = u.own(n)
			u.removeFromPacket(n, lane, slot, fits)
		}
		if u.swapped {
			n.admit(u.fresh)
		}
		return n
	}
	return nil
}

// mostGrowth is how many times its area a packet may grow to keep a leaf that has moved.
const mostGrowth = 1.5

func (u *update) removeFromPacket(n *node, lane, slot int, fits bool) {
	t, b := u.tree, n.box(lane)
	only := t.count(n.children[lane].packet()) == 1
	u.swapped = fits && (only || b.union(u.box).area() <= mostGrowth*b.area())
	u.shrunk = !u.swapped
	switch {
	case only && u.swapped:
		n.setPacket(lane, u.alone())
	case only:
		n.vacate(lane)
	case u.swapped:
		n.setBox(lane, u.join(u.ownPacket(n, lane), slot, b))
	default:
		p := u.ownPacket(n, lane)
		t.drop(p, slot)
		n.setBox(lane, t.tighten(p, b))
	}
}

// alone returns a packet of just the fresh leaf.
func (u *update) alone() branch {
	return branch{u.box, packetChild(u.tree.pack([]*Leaf{u.fresh}, u.box), u.fresh.form)}
}

// join puts the fresh leaf in a slot of a packet that lies in b, and returns its new box.
func (u *update) join(p *packet, slot int, b box) box {
	if !b.holds(u.box) {
		b = b.union(u.box).padded()
	}
	u.tree.add(p, slot, u.fresh, b)
	return b
}

// containing returns a bit for each lane whose box contains b. Signs of
// differences stand in for comparisons, whose branches could not be predicted.
func (n *node) containing(b *box) (set laneSet) {
	sign := math.Float32bits
	for lane := range lanes {
		outside := sign(b.lo.x-n.lo[0][lane]) | sign(b.lo.y-n.lo[1][lane]) | sign(b.lo.z-n.lo[2][lane]) |
			sign(n.hi[0][lane]-b.hi.x) | sign(n.hi[1][lane]-b.hi.y) | sign(n.hi[2][lane]-b.hi.z)
		set = set>>1 | laneSet(^outside&(1<<31))
	}
	return set >> (32 - lanes)
}

// relink puts a changed node back in its lane. One with a single lane left gives
// way to what that holds, so no node but the root is ever emptied.
func (u *update) relink(n *node, lane int, below *node) {
	n.children[lane] = nodeChild(below)
	if below.count == 1 {
		n.setBranch(lane, below.branch(0))
	} else if u.shrunk {
		bounds := below.asBranch().box
		u.shrunk = bounds != n.box(lane)
		n.setBox(lane, bounds)
	}
}

func (u *update) insert() {
	t, site := u.tree, u.fresh.site
	u.box = u.fresh.box().padded()
	u.noteFresh()
	t.tally(u.fresh, 1)
	t.wear++
	root := t.roots[site]
	if root == nil {
		root, t.height = newNode(u.edit), max(t.height, 1)
	}
	root = u.own(root)
	if sibling := u.insertUnder(root); sibling != nil {
		halves := [2]*node{root, sibling}
		root = sibling.emptyTwin()
		for _, half := range halves {
			root.append(half.asBranch())
			root.span(half.first, half.last)
		}
		t.height++
	}
	t.roots[site] = root
}

// insertUnder puts the fresh leaf under n, which the edit owns. If n had to
// split, it returns the other half.
func (u *update) insertUnder(n *node) *node {
	n.admit(u.fresh)
	lane := u.cheapestLane(n)
	// A box larger than the subtree stays here: below, it would swell every level.
	if lane < 0 || u.box.area() > 2*n.box(lane).area() && n.children[lane].isNode() {
		return u.addOrSplit(n, u.alone())
	}
	if !n.children[lane].isNode() {
		return u.insertBeside(n, lane)
	}
	below := u.own(n.children[lane].node())
	n.children[lane] = nodeChild(below)
	sibling := u.insertUnder(below)
	if sibling == nil {
		if b := n.box(lane); !b.holds(u.box) {
			n.setBox(lane, b.union(u.box).padded())
		}
		return nil
	}
	n.setBranch(lane, below.asBranch())
	return u.addOrSplit(n, sibling.asBranch())
}

// insertBeside puts the fresh leaf in the packet of a lane, or in a new one.
func (u *update) insertBeside(n *node, lane int) *node {
	t, b := u.tree, n.branch(lane)
	if b.isBare() || u.fresh.form == bare {
		return u.addOrSplit(n, u.alone())
	}
	if count := t.count(b.packet()); count < t.capacity() {
		n.setBox(lane, u.join(u.ownPacket(n, lane), count, b.box))
		return nil
	}
	var halves [2]branch
	for i, p := range t.halve(b.packet()) {
		halves[i] = branch{t.tighten(p, b.box), packetChild(p, chord)}
	}
	if growth(halves[0].box, u.box) < growth(halves[1].box, u.box) {
		halves[0], halves[1] = halves[1], halves[0]
	}
	n.setPacket(lane, halves[0])
	halves[1].box = u.join(halves[1].packet(), t.capacity()/2, halves[1].box)
	return u.addOrSplit(n, halves[1])
}

// growth is the area that b gains by taking in more, and a little of its own.
func growth(b, more box) float32 { return b.union(more).area() - b.area()*(1-0x1p-6) }

// cheapestLane returns the lane whose area grows least by taking the fresh leaf,
// or -1 in an empty node. Ties go to the smaller box, then to the nearer serials.
func (u *update) cheapestLane(n *node) int {
	serial := u.fresh.Ref().serial()
	distance := func(lane int) uint64 {
		first, last := u.tree.serials(n.children[lane])
		return max(first, serial) - min(last, serial)
	}
	choices := n.containing(&u.box)
	if choices == 0 {
		choices = 1<<n.count - 1
	}
	best, least := -1, infinity
	for lane := range eachLane(choices) {
		cost := growth(n.box(lane), u.box)
		// The allowance is for the padding of boxes that hold the same thing.
		if cost < least*(1-0x1p-10) || cost <= least*(1+0x1p-10) && distance(lane) < distance(best) {
			best, least = lane, cost
		}
	}
	return best
}

// serials returns the range of those in a child.
func (f *Frame) serials(c child) (first, last uint64) {
	if c.isNode() {
		return c.node().first, c.node().last
	}
	first = math.MaxUint64
	for slot := range f.count(c.packet()) {
		serial := f.ref(c.packet(), slot).serial()
		first, last = min(first, serial), max(last, serial)
	}
	return first, last
}

func (n *node) emptyTwin() *node {
	twin := newNode(n.edit)
	twin.Traits = n.Traits
	return twin
}

// addOrSplit adds a branch to n. A full node is halved across its longest axis,
// and the new half returned.
func (u *update) addOrSplit(n *node, added branch) *node {
	if n.count < lanes {
		n.append(added)
		return nil
	}
	var branches [lanes + 1]branch
	var order [lanes + 1]placed
	var last [lanes + 1]uint64
	for i := range branches {
		branches[i] = added
		if i < lanes {
			branches[i] = n.branch(i)
		}
		order[i] = placed{center: branches[i].box.center(), number: i}
		order[i].serial, last[i] = u.tree.serials(branches[i].child)
	}
	sortAlongLongestAxis(order[:])
	*n = *n.emptyTwin()
	sibling := n.emptyTwin()
	for i, item := range order {
		half := [2]*node{n, sibling}[2*i/len(order)]
		half.append(branches[item.number])
		half.span(item.serial, last[item.number])
	}
	return sibling
}
