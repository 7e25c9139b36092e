package graze

import (
	"math"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
)

// longLine is the number of vertices from which a search passes over the line
// that it starts from. A shorter one costs less to wade through.
const longLine = 16

// searchPartners visits what might be within the limit of from's surface. Of the
// filter it applies only the layers: the visitor must apply the rest. If from is
// in s, the visitor must have no use for from's own line.
func (s *Scene) searchPartners(from *candidate, inScene bool, limit bvh.Limit, f *Filter, kinds Kind, visit visitor) {
	var probe bvh.Probe
	probeAround(&probe, from)
	if inScene && from.kind == KindLine {
		if first, count := from.shape.geometry.span(from.line); count >= longLine {
			probe.Skipped = bvh.Span{First: bvh.Ref{Owner: uint64(from.shape.id), Index: uint32(first)}, Count: uint32(count)}
		}
	}
	s.search(&probe, limit, &Filter{Layers: f.Layers, Planes: f.Planes}, kinds, visit)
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
