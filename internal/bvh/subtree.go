package bvh

import (
	"iter"
	"math"

	"github.com/graze/graze/geom"
)

// MostPrimitives is the most segments, points or triangles in one packet.
const MostPrimitives = max(lanes*maxRun, pointsInPacket)

// A Subtree is a node or a packet, for a caller that chooses its own way down.
type Subtree struct{ child }

// IsPacket reports whether the subtree has leaves, and no further subtrees.
func (s Subtree) IsPacket() bool { return !s.isNode() }

// IsBare reports whether the subtree is one bare leaf.
func (s Subtree) IsBare() bool { return s.isBare() }

// A Summary is what is known of a subtree without opening it.
type Summary struct {
	Subtree
	// Center and Half give a box round its centre lines. Half may be infinite.
	Center, Half geom.Vec3
	// Radius is in world units, and no leaf has a greater one.
	Radius float64
	// First comes no later than any leaf, by owner and then by index. That holds
	// for what a bare leaf stands for too.
	First Ref
}

// A Site is the share of a tree that is under one root, placed in the world.
type Site struct {
	Root   Subtree
	tree   *Tree
	placer placer
}

// AppendSites appends those of the tree, placed by m. Their boxes are measured
// along orthonormal axes, or along the world's for nil.
func (t *Tree) AppendSites(dst []Site, m *Transform, axes *[3]geom.Vec3) []Site {
	for site, root := range &t.roots {
		if root == nil {
			continue
		}
		p := t.placer(site, m)
		if axes != nil {
			p.center, p.upright = components(axes, p.center), false
			for i, column := range p.columns {
				p.columns[i] = components(axes, column)
				p.abs[i] = absolute(p.columns[i])
			}
		}
		dst = append(dst, Site{Subtree{nodeChild(root)}, t, p})
	}
	return dst
}

// LineAxes returns orthonormal axes of which the first runs along the tree's long
// parallel lines, as m places them, or false if it has none.
func (t *Tree) LineAxes(m *Transform) (axes [3]geom.Vec3, ok bool) {
	for i := range t.sites {
		if t.sites[i].axes != nil && t.roots[i] != nil {
			var scratch Transform
			axes[0] = m.at(&t.sites[i], &scratch).columns[0].Unit()
			axes[1], axes[2] = across(axes[0])
			return axes, axes[0] != geom.Vec3{}
		}
	}
	return axes, false
}

// Contents says what the leaves are.
func (s *Site) Contents() Contents { return s.tree.contents }

// Children yields those of a node that may have leaves on the layers.
func (s *Site) Children(parent Subtree, layers uint64) iter.Seq[Summary] {
	return func(yield func(Summary) bool) {
		n := parent.node()
		for lane := range n.count {
			// A packet has no summary but its parent's.
			c, summary := n.children[lane], n
			if c.isNode() {
				summary = c.node()
			}
			if summary.layers&layers == 0 {
				continue
			}
			center, half := s.box(n, lane)
			if !yield(Summary{Subtree{c}, center, half, s.tree.worldRadius(summary.radius), s.tree.firstRef(c, summary)}) {
				return
			}
		}
	}
}

func (s *Site) box(n *node, lane int) (center, half geom.Vec3) {
	if s.placer.site == nil {
		return center, geom.Vec3{X: math.Inf(1), Y: math.Inf(1), Z: math.Inf(1)}
	}
	return s.placer.box(n.box(lane))
}

// worldRadius undoes [Frame.Traits], which caps a radius and may underflow.
func (f *Frame) worldRadius(radius float32) float64 {
	switch {
	case f.contents == Triangles:
		return 0
	case radius >= 0x1p120:
		return math.Inf(1)
	}
	return (float64(radius) + 0x1p-100) / f.scale
}

func (f *Frame) firstRef(c child, summary *node) Ref {
	first := summary.first
	if f.contents == Triangles && !c.isNode() {
		first = math.MaxUint64
		for slot := range f.count(c.packet()) {
			first = min(first, f.ref(c.packet(), slot).serial())
		}
	}
	if uint32(first) >= math.MaxInt32 { // a bare leaf, or an owner that does not fit
		return Ref{Owner: first >> 32}
	}
	return Ref{first >> 32, uint32(first)}
}

// Support returns how far a subtree's centre lines may reach along a unit vector,
// from its own node or packet alone. It may be infinite.
func (s *Site) Support(of Subtree, direction geom.Vec3) float64 {
	place := &s.placer
	if place.site == nil || of.IsPacket() && (s.tree.contents != Triangles || of.IsBare()) {
		return math.Inf(1)
	}
	local := components(&place.columns, direction).Scale(2)
	// A corner, as a packet's origin plus an offset, sums magnitudes of at most 9 × reach.
	offset := direction.Dot(place.center) + 2*(place.margin+18*float64(s.tree.reach)*place.growth)
	if of.IsPacket() {
		return offset + of.packet().support(local)
	}
	return offset + of.node().support(local)
}

// support returns the greatest dot product of v with a corner of a child's box.
func (n *node) support(v geom.Vec3) float64 {
	x, y, z := &n.hi[0], &n.hi[1], &n.hi[2]
	if v.X < 0 {
		x = &n.lo[0]
	}
	if v.Y < 0 {
		y = &n.lo[1]
	}
	if v.Z < 0 {
		z = &n.lo[2]
	}
	least := math.Inf(1) // of the negatives, since min is the cheaper
	for lane := range x[:n.count] {
		least = min(least, -v.Dot(widen(vec{x[lane], y[lane], z[lane]})))
	}
	return -least
}

// support is that of a node, for the corners of a packet's triangles. Integers are
// the quicker. Rounding v to them costs less than a unit of the grid.
func (p *packet) support(v geom.Vec3) float64 {
	step := norm1(v)*0x1p-30 + 0x1p-1000
	x, y, z, best := int64(v.X/step), int64(v.Y/step), int64(v.Z/step), int64(math.MinInt64)
	rows := &p.rows
	for lane := range lanes {
		best = max(best,
			x*int64(rows[0][lane])+y*int64(rows[1][lane])+z*int64(rows[2][lane]),
			x*int64(rows[3][lane])+y*int64(rows[4][lane])+z*int64(rows[5][lane]),
			x*int64(rows[6][lane])+y*int64(rows[7][lane])+z*int64(rows[8][lane]))
	}
	return v.Dot(widen(p.origin)) + (float64(best)+(packetMargin+1)*0x1p30)*step*float64(p.unit)
}

// Leaves yields those of a packet, each with its vertices as in [Tree.Visit].
func (s *Site) Leaves(parent Subtree) iter.Seq2[Ref, []geom.Vec3] {
	return func(yield func(Ref, []geom.Vec3) bool) {
		t, p := s.tree, parent.packet()
		for slot := range t.count(p) {
			if !yield(t.ref(p, slot), t.vertices(p, slot)) {
				return
			}
		}
	}
}
