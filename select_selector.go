package graze

import (
	"math/bits"
	"sync"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
	"github.com/graze/graze/internal/planar"
)

// A selector is a selection under way, and its scratch space.
type selector struct {
	volume    volume // the region that is being gathered
	found     portions
	candidate candidate
	waiting   []leaf  // to be classified
	touched   float64 // keeps flush's reads from being optimised away
	placed    [runLength]geom.Vec3
	parts     []interval
	cutter    planar.Cutter
	// A combination of regions sets these aside while it gathers the next.
	combined   []portion
	visibility visibility
}

var selectors = sync.Pool{New: func() any { return new(selector) }}

func (r *selector) release() {
	r.volume, r.candidate.shape, r.found.list = nil, nil, r.found.list[:0]
	r.visibility.Rows = nil
	selectors.Put(r)
}

// gather finds every portion of the given kinds that is in the volume, in no order.
func (r *selector) gather(s *Scene, f *Filter, kinds Kind) {
	if s.linear {
		s.scan(f, kinds, func(c *candidate) bvh.Limit {
			if c.kind == KindTriangle {
				r.takeTriangle(c, f)
			} else {
				r.cut(c, f)
			}
			return unlimited
		})
		return
	}
	test := r.volume.overlap
	if len(f.Planes) > 0 {
		test = func(center, half geom.Vec3) bvh.Overlap {
			return min(r.volume.overlap(center, half), f.overlap(center, half))
		}
	}
	if kinds&^KindTriangle != 0 {
		s.visitLeaves(&s.trees[lineTree], f, test, func(l leaf, inside bool) { r.take(l, inside, f) })
		r.flush(f)
	}
	if kinds&KindTriangle != 0 {
		misses := func(center, half geom.Vec3) bool { return test(center, half) == bvh.Outside }
		s.visitTriangles(f, misses, func(c *candidate) { r.takeTriangle(c, f) })
	}
}

// overlap tells how a box lies to what the planes keep.
func (f *Filter) overlap(center, half geom.Vec3) bvh.Overlap {
	overlap := bvh.Inside
	for _, plane := range f.Planes {
		offset, half := relativeBox(plane.Point, center, half)
		normal := plane.Normal.Unit()
		overlap = min(overlap, sideOf(normal.Dot(offset), unsigned(normal).Dot(half)))
	}
	return overlap
}

// leafBatch is how many leaves are fetched from memory together.
const leafBatch = 24

func (r *selector) take(l leaf, boxInside bool, f *Filter) {
	switch {
	case !boxInside || len(l.run) == 1:
		r.waiting = append(r.waiting, l)
		if len(r.waiting) == leafBatch {
			r.flush(f)
		}
	case f.Accept == nil && f.kinds()&KindLine != 0:
		line, first := l.shape.geometry.locate(int(l.index))
		r.found.add(l.shape.id, line, float64(first), float64(first+len(l.run)-1))
	default:
		r.keep(&l, everySegment(l.run), 0, f)
	}
}

// flush classifies the waiting leaves. It first reads from each of their cache lines,
// so that the misses overlap.
func (r *selector) flush(f *Filter) {
	sum := 0.0
	for _, l := range r.waiting {
		for i := 0; i < len(l.run); i += 2 {
			sum += l.run[i].X
		}
	}
	r.touched = sum
	for _, l := range r.waiting {
		if e := l.shape; e.instanced && e.world != nil {
			for i, vertex := range l.run {
				r.placed[i] = e.world.Point(vertex)
			}
			l.run = r.placed[:len(l.run)]
		}
		inside, unsure := uint32(0), uint32(1)
		if len(l.run) > 1 {
			inside, unsure = r.volume.classify(l.run)
		}
		if len(f.Planes) > 0 {
			inside, unsure = 0, inside|unsure
		}
		r.keep(&l, inside, unsure, f)
	}
	clear(r.waiting)
	r.waiting = r.waiting[:0]
}

// keep selects the segments of a leaf that are inside, and cuts those that are
// unsure. If there are such, its vertices must be in the world.
func (r *selector) keep(l *leaf, inside, unsure uint32, f *Filter) {
	if inside|unsure == 0 {
		return
	}
	c, e, run := &r.candidate, l.shape, l.run
	line, first := e.geometry.locate(int(l.index))
	for left := inside | unsure; left != 0; {
		i, count := bits.TrailingZeros32(left), 1
		c.name(e, line, first+i, len(run) == 1)
		switch {
		case !f.passes(c, f.kinds()):
		case unsure>>i&1 != 0:
			c.a, c.b = run[i], run[min(i+1, len(run)-1)]
			r.cut(c, f)
		default:
			if f.Accept == nil {
				count = bits.TrailingZeros32(^(inside >> i))
			}
			r.found.add(e.id, line, float64(first+i), float64(first+i+count))
		}
		left = left >> (i + count) << (i + count)
	}
}

// cut is the kernel: it selects from one segment or point.
func (r *selector) cut(c *candidate, f *Filter) {
	kept := f.cut(c)
	if kept.empty() {
		return
	}
	r.parts = r.volume.cut(r.parts[:0], c.ends(), kept, &r.cutter)
	for _, part := range r.parts {
		r.found.add(c.shape.id, c.line, float64(c.segment)+part.from, float64(c.segment)+part.to)
	}
}

// takeTriangle is the kernel for a triangle. Its portion runs from 0 to 1 if its
// edges are wholly in the volume, and from 0 to 0 if it only meets it.
func (r *selector) takeTriangle(c *candidate, f *Filter) {
	if r.encloses(c, f) {
		r.found.add(c.shape.id, c.line, 0, 1)
		return
	}
	meets := false
	eachPiece(c.corners(), f.Planes, func(piece geom.Triangle) {
		meets = meets || r.volume.meets(piece, &r.cutter)
	})
	if meets {
		r.found.add(c.shape.id, c.line, 0, 0)
	}
}

// encloses reports whether the planes and the volume keep all of a triangle's edges.
func (r *selector) encloses(c *candidate, f *Filter) bool {
	if !f.keeps(c.a) || !f.keeps(c.b) || !f.keeps(c.c) {
		return false
	}
	outline := append(r.placed[:0], c.a, c.b, c.c, c.a)
	inside, unsure := r.volume.classify(outline)
	if inside|unsure != everySegment(outline) {
		return false
	}
	for i, edge := range edgesOf(c.corners()) {
		if unsure>>i&1 == 0 {
			continue
		}
		r.parts = r.volume.cut(r.parts[:0], edge, whole, &r.cutter)
		if len(r.parts) == 0 || r.parts[0] != whole {
			return false
		}
	}
	return true
}
