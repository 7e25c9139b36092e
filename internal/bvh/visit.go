package bvh

import (
	"unsafe"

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
// It gives leaf a leaf's vertices as stored (none for a bare leaf), and whether
// its box is Inside. A leaf of one segment may be one of several pieces, each
// with a box around part of it.
func (t *Tree) Visit(m *geom.Mat4, layers uint64, test func(center, half geom.Vec3) Overlap, leaf func(ref Ref, vertices []geom.Vec3, inside bool)) {
	var place placer
	var visit func(n *node, parent Overlap)
	visit = func(n *node, parent Overlap) {
		if n.layers&foldLayers(layers) == 0 {
			return
		}
		// The tests come first, so that none waits on a branch taken for another.
		var overlaps [fanout]Overlap
		for lane := range overlaps[:n.count] {
			overlaps[lane] = parent
			if parent != Inside && n.hi[0][lane] != everything.hi.x {
				overlaps[lane] = test(place.box(n, lane))
			}
		}
		for lane, overlap := range overlaps[:n.count] {
			switch {
			case overlap == Outside:
			case n.run[lane] == inner:
				visit(n.below(lane), overlap)
			case n.child[lane] == nil:
				leaf(n.ref[lane], nil, overlap == Inside)
			default:
				leaf(n.ref[lane], unsafe.Slice((*geom.Vec3)(n.child[lane]), n.run[lane]+1), overlap == Inside)
			}
		}
	}
	for site, origin := range t.origins {
		if root := t.roots[site]; root != nil {
			place = placer{&t.Frame, origin, m, 0.5 / t.scale, (norm1(origin) + 1/t.scale) * 0x1p-47}
			visit(root, Partly)
		}
	}
}

// A placer takes many boxes from a frame to the world.
type placer struct {
	*Frame
	origin           geom.Vec3
	matrix           *geom.Mat4
	halfUnit, margin float64
}

// box returns the centre and half size of [Frame.worldBox]. Without a matrix one
// margin serves all: a box's padding covers what grows with its coordinates.
func (p *placer) box(n *node, lane int) (center, half geom.Vec3) {
	lane %= fanout
	if p.matrix != nil {
		b := p.worldBox(p.origin, n.box(lane), p.matrix)
		return b.Min.Add(b.Max).Scale(0.5), b.Max.Sub(b.Min).Scale(0.5)
	}
	lo, hi := widen(vec{n.lo[0][lane], n.lo[1][lane], n.lo[2][lane]}), widen(vec{n.hi[0][lane], n.hi[1][lane], n.hi[2][lane]})
	return lo.Add(hi).Scale(p.halfUnit).Add(p.origin), hi.Sub(lo).Scale(p.halfUnit).Add(geom.Vec3{X: p.margin, Y: p.margin, Z: p.margin})
}

// Bounds returns a world box around the centre lines in the tree, placed by m.
func (t *Tree) Bounds(m *geom.Mat4) geom.Box {
	bounds := geom.EmptyBox()
	for site, root := range t.roots {
		for lane := 0; root != nil && lane < int(root.count); lane++ {
			bounds = bounds.Union(t.worldBox(t.origins[site], root.box(lane), m))
		}
	}
	return bounds
}
