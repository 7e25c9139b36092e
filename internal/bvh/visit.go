package bvh

import (
	"math"

	"github.com/graze/graze/geom"
)

// An Overlap says how a box lies to a region.
type Overlap uint8

// The overlaps. Partly is always a safe answer, and the least of several is
// the overlap with all their regions at once.
const (
	Outside Overlap = iota
	Partly
	Inside
)

// Visit walks the tree, placed by m (nil for the identity), in no useful order.
//
// It gives test the centre and half size of a finite world box around centre
// lines. Nothing under a box that is Outside is visited, and nothing under one
// that is Inside is tested.
//
// It gives leaf a leaf's vertices as stored (none for a triangle or a bare leaf),
// and whether all of it is Inside. A long segment may come once for each of its pieces.
func (t *Tree) Visit(m *Transform, layers uint64, test func(center, half geom.Vec3) Overlap, leaf func(ref Ref, vertices []geom.Vec3, inside bool)) {
	var place placer
	overlap := func(b box, parent Overlap) Overlap {
		if parent == Inside || place.site == nil {
			return parent
		}
		return test(place.box(b))
	}
	visitPacket := func(c child, parent Overlap) {
		p := c.packet()
		for slot := range t.count(p) {
			own := parent
			if !c.isBare() && parent != Inside {
				own = overlap(t.slotBox(p, slot), parent)
			}
			if own != Outside {
				leaf(t.ref(p, slot), t.vertices(p, slot), own == Inside && (t.contents != Lines || p.rows[pieceRow][slot] == 0))
			}
		}
	}
	var visit func(n *node, parent Overlap)
	visit = func(n *node, parent Overlap) {
		if n.layers&layers == 0 {
			return
		}
		// The tests come first, so that none waits on a branch taken for another.
		var overlaps [lanes]Overlap
		for lane := range overlaps[:n.count] {
			overlaps[lane] = overlap(n.box(lane), parent)
		}
		for lane, own := range overlaps[:n.count] {
			switch c := n.children[lane]; {
			case own == Outside:
			case c.isNode():
				visit(c.node(), own)
			default:
				visitPacket(c, own)
			}
		}
	}
	for site, root := range &t.roots {
		if root != nil {
			place = t.placer(site, m)
			visit(root, Partly)
		}
	}
}

// A placer takes boxes from a site to the world.
type placer struct {
	site   *site // nil for the unbounded leaves, which have no boxes
	center geom.Vec3
	// columns take twice a site's coordinates to the world, and so lo+hi to a centre.
	columns, abs [3]geom.Vec3
	upright      bool // they are the world's axes, scaled alike
	// A box is grown by margin, and by growth times its own coordinates.
	margin, growth float64
}

func (t *Tree) placer(site int, m *Transform) (p placer) {
	if site == unbounded {
		return p
	}
	var scratch Transform
	p.site = &t.sites[site]
	m = m.at(p.site, &scratch)
	unit := m.stretch / t.scale
	for i, column := range m.columns {
		p.columns[i] = column.Scale(unit / 2)
		p.abs[i] = absolute(p.columns[i])
	}
	p.center, p.margin = m.center(p.site)
	p.upright, p.margin, p.growth = m == &identity, (p.margin+unit)*0x1p-47, unit*0x1p-46
	return p
}

// box returns the centre and half size of a world box that holds whatever b
// does, float64 rounding included.
func (p *placer) box(b box) (center, half geom.Vec3) {
	lo, hi, margin := widen(b.lo), widen(b.hi), p.margin
	center, half = lo.Add(hi), hi.Sub(lo)
	if p.upright { // the box's padding then covers what grows with its coordinates
		center, half = center.Scale(p.columns[0].X), half.Scale(p.columns[0].X)
	} else {
		margin += (norm1(center) + norm1(half)) * p.growth
		center, half = combine(&p.columns, center), combine(&p.abs, half)
	}
	return center.Add(p.center), half.Add(geom.Vec3{X: margin, Y: margin, Z: margin})
}

// Bounds returns a world box around the centre lines in the tree, placed by m.
func (t *Tree) Bounds(m *Transform) geom.Box {
	if t.roots[unbounded] != nil {
		far := geom.Vec3{X: math.MaxFloat64, Y: math.MaxFloat64, Z: math.MaxFloat64}
		return geom.Box{Min: far.Scale(-1), Max: far}
	}
	bounds := geom.EmptyBox()
	for site, root := range &t.roots {
		if root == nil {
			continue
		}
		place := t.placer(site, m)
		for lane := range root.count {
			center, half := place.box(root.box(lane))
			bounds = bounds.Union(geom.Box{Min: center.Sub(half), Max: center.Add(half)})
		}
	}
	return bounds
}
