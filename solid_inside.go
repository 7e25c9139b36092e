package graze

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
)

// A penetration is a part of a segment that is inside a solid.
type penetration struct {
	solid ID
	part  interval
	// reach is the part, with what lies on the surface at either end of it.
	reach interval
}

// A surfacePart is a part of a segment that is on a mesh, or not deep enough in it.
type surfacePart struct {
	mesh ID
	part interval
}

// An insideFinder finds what is inside solids. It is scratch space: each result
// lasts until the next call.
type insideFinder struct {
	crossings     []lineID
	holders       []ID
	onSurface     []surfacePart
	covered, gaps []interval
	found         []penetration
}

var insideFinders = sync.Pool{New: func() any { return new(insideFinder) }}

// solidsAround returns, in order, the solids on some layers that have p inside.
// One that has p on its surface may be among them.
func (r *insideFinder) solidsAround(s *Scene, p geom.Vec3, layers uint64) []ID {
	var probe bvh.Probe
	probeAlong(&probe, p, geom.Vec3{Z: 1}, math.Inf(1))
	r.crossings, r.holders = r.crossings[:0], r.holders[:0]
	s.search(&probe, unlimited, &Filter{Layers: layers}, KindTriangle, func(c *candidate) bvh.Limit {
		if crossesAbove(p, c.corners()) {
			r.crossings = append(r.crossings, c.lineID())
		}
		return unlimited
	})
	slices.SortFunc(r.crossings, lineID.compare)
	for _, crossing := range slices.Compact(r.crossings) {
		if last := len(r.holders) - 1; last >= 0 && r.holders[last] == crossing.shape {
			r.holders = r.holders[:last]
		} else {
			r.holders = append(r.holders, crossing.shape)
		}
	}
	return slices.DeleteFunc(r.holders, func(id ID) bool { return !s.shapes.get(id).geometry.isSolid() })
}

// penetrations returns the parts of a segment that are inside a solid, and about
// depth or more from what the filter leaves of its surface, in order of solid and
// position. The whole mesh decides what is inside, and the planes then cut that.
func (r *insideFinder) penetrations(s *Scene, axis geom.Segment, f *Filter, depth float64) []penetration {
	r.found, r.onSurface = r.found[:0], r.onSurface[:0]
	kept := f.cut(&candidate{a: axis.A, b: axis.B})
	if kept.empty() {
		return nil
	}
	if axis.A != axis.B {
		r.findSurfaceParts(s, axis, f, depth)
	}
	// Between its parts on a surface, and all along if it has none, a segment stays on one side.
	for _, solid := range r.solidsAround(s, axis.A, f.Layers) {
		_, met := slices.BinarySearchFunc(r.onSurface, solid, func(p surfacePart, id ID) int { return cmp.Compare(p.mesh, id) })
		if !met {
			r.found = append(r.found, penetration{solid, kept, kept})
		}
	}
	for parts := r.onSurface; len(parts) > 0; {
		mesh := parts[0].mesh
		for r.covered = r.covered[:0]; len(parts) > 0 && parts[0].mesh == mesh; parts = parts[1:] {
			r.covered = append(r.covered, parts[0].part)
		}
		r.gaps = appendGaps(r.gaps[:0], r.covered)
		for i, gap := range r.gaps {
			part, reach := gap.overlap(kept), kept
			if part.empty() || !slices.Contains(r.solidsAround(s, axis.At(gap.at(0.5)), f.Layers), mesh) {
				continue
			}
			if i > 0 {
				reach.from = max(reach.from, r.gaps[i-1].to)
			}
			if i+1 < len(r.gaps) {
				reach.to = min(reach.to, r.gaps[i+1].from)
			}
			r.found = append(r.found, penetration{mesh, part, reach})
		}
	}
	slices.SortStableFunc(r.found, func(x, y penetration) int { return cmp.Compare(x.solid, y.solid) })
	return r.found
}

// findSurfaceParts fills onSurface, in order of mesh.
func (r *insideFinder) findSurfaceParts(s *Scene, axis geom.Segment, f *Filter, depth float64) {
	var probe bvh.Probe
	var uncut Filter
	probeAround(&probe, &candidate{a: axis.A, b: axis.B})
	limit := bvh.Limit{Value: depth + marginOf(axis)}
	s.search(&probe, limit, &Filter{Layers: f.Layers}, KindTriangle, func(c *candidate) bvh.Limit {
		near, ok := toTriangle(axis, c, &uncut, func(distance float64) bool { return distance <= limit.Value })
		if !ok {
			return limit
		}
		margin := marginBetween(axis, c)
		if near.Distance <= marginOf(axis) {
			r.onSurface = append(r.onSurface, surfacePart{c.shape.id, partWithin(axis, c, &uncut, margin).hull(interval{near.S, near.S})})
		}
		if margin < depth && f.passes(c, KindTriangle) {
			// Less the margin, so that what is exactly deep enough is left over.
			shallow := partWithin(axis, c, f, depth-margin)
			if !shallow.empty() {
				r.onSurface = append(r.onSurface, surfacePart{c.shape.id, shallow})
			}
		}
		return limit
	})
	slices.SortFunc(r.onSurface, func(x, y surfacePart) int { return cmp.Compare(x.mesh, y.mesh) })
}

// deepest returns the deepest place of a penetration, with its parameter on the
// whole segment and a distance that is negative, and the nearest triangle there.
// It fails if the filter leaves nothing of the solid.
func (p *penetration) deepest(s *Scene, axis geom.Segment, f *Filter) (sample, bool) {
	search := furthestSearch{scene: s, mesh: p.solid}
	search.extend(p.part.segment(axis), f)
	deepest := search.best
	// Subtracting never gives −0.
	deepest.S, deepest.Distance = p.part.at(deepest.S), 0-deepest.Distance
	return deepest, search.found
}
