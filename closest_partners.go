package graze

import (
	"math"
	"math/bits"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
)

// longLine is the number of segments above which a line may have too many
// neighbours of its own for every search from it to wade through.
const longLine = 128

// partners searches a scene from one element after another.
type partners struct {
	scene *Scene
	// coded, if not nil, is the scene under an index whose layers are the codes
	// of its long lines. A search from such a line asks for every layer outside
	// its code, and so prunes each node that holds nothing but that line.
	coded *Scene
	codes map[lineID]uint64
}

// search visits what might be within the limit of from's surface. Of the filter
// it applies only the layers: the visitor must apply the rest.
func (p *partners) search(from *candidate, limit bvh.Limit, f *Filter, kinds Kind, visit visitor) {
	var probe bvh.Probe
	probeAround(&probe, from)
	code, long := p.codes[from.lineID()]
	if !long {
		p.scene.search(&probe, limit, &Filter{Layers: f.Layers, Planes: f.Planes}, kinds, visit)
		return
	}
	p.coded.search(&probe, limit, &Filter{Layers: code ^ math.MaxUint32, Planes: f.Planes}, kinds, func(c *candidate) bvh.Limit {
		c.shape = p.scene.shapes.get(c.shape.id)
		return visit(c)
	})
}

// probeAround makes p measure distances from a capsule that holds c.
func probeAround(p *bvh.Probe, c *candidate) {
	axis, radius := c.ends(), c.radius
	if c.kind == KindTriangle {
		radius = math.Inf(1)
		for _, t := range [...]geom.Triangle{{A: c.a, B: c.b, C: c.c}, {A: c.b, B: c.c, C: c.a}, {A: c.c, B: c.a, C: c.b}} {
			edge := geom.Segment{A: t.A, B: t.B}
			if height := geom.PointSegment(t.C, edge).Distance; height < radius {
				axis, radius = edge, height
			}
		}
	}
	probeFrom(p, &axis)
	// The margin is for the kernels' error, and the rounding of a cut end.
	p.Radius = radius + (magnitude(axis.B.Sub(axis.A))+radius)*0x1p-40 + magnitude(axis.A)*0x1p-48
}

// codeLongLines indexes the shapes on the given layers anew; see coded. There
// must be a line among them.
func (p *partners) codeLongLines(layers uint64) {
	p.coded, p.codes = &Scene{linear: p.scene.linear}, map[lineID]uint64{}
	var entries [len(p.coded.trees)][]*entry
	for e := range p.scene.shapes.all() {
		for which := range entries {
			if e.inTree(which) && e.layers&layers != 0 {
				entries[which] = append(entries[which], p.admit(e))
			}
		}
	}
	p.coded.trees[triangleTree] = buildTree(nil, entries[triangleTree])
	frame := chooseFrame(entries[lineTree])
	var leaves []bvh.Leaf
	for _, e := range entries[lineTree] {
		done := len(leaves)
		leaves = e.appendLeaves(leaves, &frame, nil)
		for i := range leaves[done:] {
			leaf := &leaves[done+i]
			if code, long := p.codes[lineID{e.id, int(leaf.Line)}]; long {
				radius := e.radius + e.geometry.radius(int(leaf.Line), int(leaf.Segment), leaf.Segments())
				leaf.Traits = frame.Traits(radius, 0, code)
			}
		}
	}
	p.coded.trees[lineTree] = bvh.Build(frame, nil, leaves)
}

// admit gives the coded scene a copy of e that is on every layer and, if it has
// long lines, has its leaves in the scene's own tree.
func (p *partners) admit(e *entry) *entry {
	e = e.copy()
	e.layers = math.MaxUint64
	for line := range e.geometry.lines {
		if _, count := e.geometry.span(line); count-1 > longLine && len(p.codes) < 1<<codeBits {
			p.codes[lineID{e.id, line}], e.instanced = bergerCode(len(p.codes)), false
		}
	}
	if !e.instanced && e.world != nil && e.placed == nil && e.geometry.faces == nil {
		e.placed = e.geometry.vertices.transformed(e.world)
	}
	p.coded.shapes.set(p.coded.token(), e.id, e)
	return e
}

// codeBits leaves five of the index's 32 layers to count them.
const codeBits = 27

// bergerCode returns n with the count of its zero bits above it. Of two such
// codes, each has a bit that the other lacks.
func bergerCode(n int) uint64 {
	return uint64(n) | uint64(codeBits-bits.OnesCount(uint(n)))<<codeBits
}
