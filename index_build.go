package graze

import (
	"math"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
	"github.com/graze/graze/internal/parallel"
)

// The scene's trees.
const (
	lineTree = iota
	triangleTree
)

// inTree reports whether e, which may be nil, has leaves in one of the trees.
func (e *entry) inTree(which int) bool {
	return e.searchable() && (e.geometry.faces != nil) == (which == triangleTree)
}

func (e *entry) usualLeaves() int {
	if e.instanced {
		return 1
	}
	return e.geometry.usualLeaves()
}

// replace exchanges one entry for another of the same ID, in the shape map and in
// the index. Either may be nil. If pages is not nil, only they differ.
func (s *Scene) replace(old, fresh *entry, pages []int) {
	if fresh != nil {
		s.shapes.set(s.token(), fresh.id, fresh)
	} else {
		s.shapes.set(s.token(), old.id, nil)
	}
	for which := range s.trees {
		tree, leaving, coming := &s.trees[which], old.inTree(which), fresh.inTree(which)
		switch {
		case !leaving && !coming:
		case tree.Len() == 0:
			*tree = buildTree(s.token(), []*entry{fresh})
		// A rebuild reads every entry, so a tree with few leaves waits longer.
		case tree.Worn(s.shapes.count/8) || coming && pages == nil && fresh.usualLeaves() > 2*tree.Len()+s.shapes.count:
			s.rebuild(which)
		default:
			if leaving {
				s.oldLeaves = old.appendLeaves(s.oldLeaves, &tree.Frame, pages)
			}
			if coming {
				s.freshLeaves = fresh.appendLeaves(s.freshLeaves, &tree.Frame, pages)
			}
			tree.Update(s.token(), s.oldLeaves, s.freshLeaves)
			clear(s.oldLeaves)
			clear(s.freshLeaves)
			s.oldLeaves, s.freshLeaves = s.oldLeaves[:0], s.freshLeaves[:0]
		}
	}
	s.updateShortcut()
}

func (s *Scene) rebuild(which int) {
	entries := make([]*entry, 0, s.shapes.count)
	for e := range s.shapes.all() {
		if e.inTree(which) {
			entries = append(entries, e)
		}
	}
	s.trees[which] = buildTree(s.token(), entries)
}

// batchLeaves is about how many leaves one goroutine makes at a time.
const batchLeaves = 2048

func buildTree(edit *bvh.Edit, entries []*entry) bvh.Tree {
	if len(entries) == 0 {
		return bvh.Tree{}
	}
	frame := chooseFrame(entries, true)
	starts, sizes := []int{0}, []int{0}
	for i, e := range entries {
		if sizes[len(sizes)-1] >= batchLeaves {
			starts, sizes = append(starts, i), append(sizes, 0)
		}
		sizes[len(sizes)-1] += e.usualLeaves()
	}
	starts = append(starts, len(entries))
	batches := make([][]bvh.Leaf, len(sizes))
	parallel.For(len(batches), func(i int) {
		leaves := make([]bvh.Leaf, 0, sizes[i]+sizes[i]/8)
		for _, e := range entries[starts[i]:starts[i+1]] {
			leaves = e.appendLeaves(leaves, &frame, nil)
		}
		batches[i] = leaves
	})
	return bvh.Build(frame, edit, batches...)
}

// chooseFrame suits a frame to the entries of a scene's tree, which is mixed, or
// to the one of a geometry's own.
func chooseFrame(entries []*entry, mixed bool) bvh.Frame {
	sample, vertices := bvh.Sample{Contents: entries[0].geometry.contents(), Mixed: mixed}, 0
	if mixed && sample.Contents == bvh.Points {
		sample.Contents = bvh.Lines
	}
	for _, e := range entries {
		g := e.geometry
		vertices += g.vertices.count
		if e.instanced {
			sample.Count++
		} else {
			sample.Count += max(g.segments, g.usualLeaves())
		}
	}
	sample.Segments = make([]geom.Segment, min(vertices, bvh.SampleSize))
	for i := range sample.Segments {
		sample.Segments[i] = entries[i*len(entries)/len(sample.Segments)].sample(i)
	}
	sample.Polylines = func(yield func([]geom.Vec3) bool) {
		for _, e := range entries {
			for page := 0; !e.instanced && e.geometry.segments > 0 && page < e.geometry.pageCount(); page++ {
				for s := range e.geometry.stretches(page) {
					if !yield(e.pageVertices(page)[s.from:s.to]) {
						return
					}
				}
			}
		}
	}
	return bvh.NewFrame(sample)
}

func (g *Geometry) contents() bvh.Contents {
	switch {
	case g.faces != nil:
		return bvh.Triangles
	case g.segments == 0:
		return bvh.Points
	}
	return bvh.Lines
}

// asIs returns an entry that adds nothing to the geometry, for its own tree.
func (g *Geometry) asIs() *entry { return &entry{geometry: g, layers: math.MaxUint64} }

func (g *Geometry) ownTree() *bvh.Tree {
	if tree := g.tree.Load(); tree != nil {
		return tree
	}
	e, pages := g.asIs(), g.pageCount()
	frame := chooseFrame([]*entry{e}, false)
	batches := make([][]bvh.Leaf, parallel.Chunks(pages, blockPages))
	parallel.For(len(batches), func(i int) {
		leaves := make([]bvh.Leaf, 0, (frame.UsualLeaves(g.segments, g.lines+len(g.faces))/pages+2)*min(pages, blockPages))
		for page := i * blockPages; page < min((i+1)*blockPages, pages); page++ {
			leaves = e.appendPage(leaves, &frame, page)
		}
		batches[i] = leaves
	})
	tree := bvh.Build(frame, nil, batches...)
	all := make([]int, pages)
	for i := range all {
		all[i] = i
	}
	g.lendPages(&tree, all)
	// If two scenes race to build it, both must use the same one.
	g.tree.CompareAndSwap(nil, &tree)
	return g.tree.Load()
}

// deriveTree gives g the tree of a geometry that differs only in some pages,
// unless a new one is due.
func (g *Geometry) deriveTree(from *Geometry, pages []int) {
	if built := from.tree.Load(); built != nil && !built.Worn(0) && built.Contents() == g.contents() {
		tree := *built
		old, fresh := from.asIs().appendLeaves(nil, &tree.Frame, pages), g.asIs().appendLeaves(nil, &tree.Frame, pages)
		tree.Update(new(bvh.Edit), old, fresh)
		g.lendPages(&tree, pages)
		g.tree.Store(&tree)
	}
}

// lendPages tells g's own tree where some pages of vertices are.
func (g *Geometry) lendPages(tree *bvh.Tree, pages []int) {
	if g.faces == nil {
		tree.SetPages(pages, g.asIs().pageVertices)
	}
}
