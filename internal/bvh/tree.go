package bvh

import (
	"slices"
	"unsafe"

	"github.com/graze/graze/geom"
)

const (
	// PageSize is how many segments start in one page of vertices; see [Tree.SetPages].
	PageSize = 255
	// shelfPages is how many pages' addresses an edit copies together.
	shelfPages = 64
)

// A Tree is a value: a copy is a snapshot, provided that later updates to
// either use a new [Edit]. The zero Tree is empty.
type Tree struct {
	Frame
	shelves []*[shelfPages]*geom.Vec3 // the first vertex of each page

	roots  [maxSites + 1]*node // by site, then unbounded; nil where empty
	leaves int
	wear   int     // leaves added, moved or removed since the build
	built  int     // leaves at the build
	bares  int     // leaves that are bare
	height int     // no path from a root has more nodes
	reach  float32 // no box has a coordinate of larger magnitude
	// most and least bound the traits of all leaves since the build.
	most, least Traits
}

// maxHeight sizes a walk's stack. A build stays under it by halving what is
// deep; see maxUneven. A tree that edits take near it is Worn.
const maxHeight = 64

// SetPages tells a tree of lines or points, whose frame is not mixed, where some
// of its pages now are. Vertex i is in page i/PageSize, and so is all of a run
// that starts there. Earlier copies of the tree do not change.
func (t *Tree) SetPages(numbers []int, page func(number int) []geom.Vec3) {
	shared := t.shelves
	t.shelves = slices.Clone(shared)
	for _, number := range numbers {
		i := number / shelfPages
		for i >= len(t.shelves) {
			t.shelves = append(t.shelves, new([shelfPages]*geom.Vec3))
		}
		if i < len(shared) && t.shelves[i] == shared[i] {
			t.shelves[i] = new(*shared[i])
		}
		t.shelves[i][number%shelfPages] = &page(number)[0]
	}
}

// Len returns the number of leaves.
func (t *Tree) Len() int { return t.leaves }

// Sites returns how many coordinate systems the tree has.
func (t *Tree) Sites() int { return len(t.sites) }

// CommonLayers returns layers that every leaf is on.
func (t *Tree) CommonLayers() uint64 { return t.least.layers }

// Sole returns the owner of the only leaf of a mixed tree that has exactly one.
func (t *Tree) Sole() (owner uint64, ok bool) {
	if t.leaves != 1 || t.roots[0] == nil {
		return 0, false
	}
	return t.roots[0].children[0].packet().mixed().owners[0], true
}

func (t *Tree) tally(l *Leaf, change int) {
	t.leaves += change
	if l.form == bare {
		t.bares += change
	}
}

// note widens the tree's summary for a leaf, which may be its first.
func (t *Tree) note(l *Leaf, first bool) {
	traits := Traits{l.traits.layers, l.leastRadius, l.traits.halfWidth}
	switch {
	case first:
		t.most, t.least = l.traits, traits
	case traits != t.least || l.traits != t.most:
		t.most.include(l.traits)
		t.least = Traits{t.least.layers & traits.layers, min(t.least.radius, traits.radius), min(t.least.halfWidth, traits.halfWidth)}
	}
}

// firstVertex returns that of the line or point in a slot.
func (t *Tree) firstVertex(p *packet, slot int) *geom.Vec3 {
	if t.mixed {
		return p.mixed().vertices[slot]
	}
	index := *p.index(slot)
	page := index / PageSize
	return vertexAfter(t.shelves[page/shelfPages][page%shelfPages], int(index%PageSize))
}

func vertexAfter(v *geom.Vec3, steps int) *geom.Vec3 {
	return (*geom.Vec3)(unsafe.Add(unsafe.Pointer(v), steps*int(unsafe.Sizeof(*v))))
}

// vertices returns those of the leaf in a slot: none for a triangle or a bare leaf.
func (t *Tree) vertices(p *packet, slot int) []geom.Vec3 {
	if t.contents == Triangles {
		return nil
	}
	first := t.firstVertex(p, slot)
	if first == nil {
		return nil
	}
	return unsafe.Slice(first, t.segments(p, slot)+1)
}
