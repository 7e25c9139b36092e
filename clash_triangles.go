package graze

import (
	"cmp"
	"slices"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
)

// A meshCell is a part of a row that is close enough to a mesh, with its closest
// place. Parameters refer to what the planes leave of the row.
type meshCell struct {
	mesh     *entry
	part     interval
	triangle int
	near     geom.Approach
}

// absorb adds a cell that overlaps m.
func (m *meshCell) absorb(other *meshCell) {
	m.part = m.part.hull(other.part)
	order := cmp.Or(cmp.Compare(other.near.Distance, m.near.Distance), cmp.Compare(other.near.S, m.near.S), other.triangle-m.triangle)
	if order < 0 {
		m.triangle, m.near = other.triangle, other.near
	}
}

// mergeCells joins the cells that overlap, and puts them in order.
func mergeCells(cells []meshCell) []meshCell {
	slices.SortFunc(cells, func(x, y meshCell) int {
		return cmp.Or(cmp.Compare(x.mesh.id, y.mesh.id), cmp.Compare(x.part.from, y.part.from))
	})
	merged := cells[:min(1, len(cells))]
	for i := 1; i < len(cells); i++ {
		if last := &merged[len(merged)-1]; last.mesh.id == cells[i].mesh.id && cells[i].part.from <= last.part.to {
			last.absorb(&cells[i])
		} else {
			merged = append(merged, cells[i])
		}
	}
	return merged
}

// appendMeshCells appends the cells that a segment or point has with meshes.
func (c *clash) appendMeshCells(w *worker, a member) {
	axis, kept := a.axis()
	triangles := c.B
	if c.AcceptPair != nil {
		row := a.element()
		triangles.Accept = func(e Element) bool { return (c.B.Accept == nil || c.B.Accept(e)) && c.acceptsElements(row, e) }
	}
	w.parts = w.parts[:0]
	if c.Within+a.radius >= 0 {
		c.findNearSurfaces(w, a, axis, &triangles)
	}
	if c.Solid {
		c.findInsideSolids(w, a, axis, &triangles)
	}
	for _, found := range mergeCells(w.parts) {
		var b candidate
		b.loadTriangle(found.mesh, found.triangle)
		found.near.S = kept.at(found.near.S)
		w.cells = append(w.cells, cell{
			segmentRef: segmentRef{shape: found.mesh}, triangle: int32(found.triangle), near: found.near,
			a: borders{kept.from == 0 && found.part.from == 0, kept.to == 1 && found.part.to == 1},
			mirrored: c.exchanged && c.passesExchanged(a.candidate, &b) &&
				a.alsoKept(&c.B, found.near.S) && c.keptOnBothSides(found.near.To),
		})
	}
}

// keptOnBothSides reports whether a point that one side's planes leave is left by the other's too.
func (c *clash) keptOnBothSides(p geom.Vec3) bool {
	return slices.Equal(c.A.Planes, c.B.Planes) || c.A.keeps(p) && c.B.keeps(p)
}

func (c *clash) findNearSurfaces(w *worker, a member, axis geom.Segment, triangles *Filter) {
	var probe bvh.Probe
	probeAround(&probe, a.candidate)
	limit, crowded := bvh.Limit{Value: c.Within}, workerCells
	c.sceneB.search(&probe, limit, triangles, KindTriangle, func(b *candidate) bvh.Limit {
		if w.poll.cancelled() {
			return enough
		}
		near, ok := toTriangle(axis, b, triangles, func(distance float64) bool { return distance-a.radius <= limit.Value })
		if !ok {
			return limit
		}
		near.Distance -= a.radius
		found, last := meshCell{b.shape, whole, b.line, near}, len(w.parts)-1
		if last >= 0 && w.parts[last].mesh.id == b.shape.id && w.parts[last].part == whole {
			w.parts[last].absorb(&found)
		} else {
			if axis.A != axis.B {
				radius := min(c.Within+a.radius, greatestDistance)
				found.part = partWithin(axis, b, triangles, radius+marginBetween(axis, b)).hull(interval{near.S, near.S})
			}
			w.parts = append(w.parts, found)
		}
		if len(w.parts) >= crowded {
			w.parts = mergeCells(w.parts)
			crowded = max(crowded, 2*len(w.parts))
		}
		// With the whole row close enough to the only mesh, just its closest place is unknown.
		if latest := &w.parts[len(w.parts)-1]; latest.part == whole && len(c.b.meshes) == 1 {
			limit.Value = min(limit.Value, latest.near.Distance)
		}
		return limit
	})
}

func (c *clash) findInsideSolids(w *worker, a member, axis geom.Segment, triangles *Filter) {
	finder, scene := insideFinders.Get().(*insideFinder), c.sceneB
	depth := min(max(-(c.Within+a.radius), 0), greatestDistance)
	for _, inside := range finder.penetrations(scene, axis, triangles, depth) {
		if !c.b.hasMesh[inside.solid] || w.poll.cancelled() {
			continue
		}
		deepest, ok := inside.deepest(scene, axis, triangles)
		deepest.Distance -= a.radius
		if !ok || deepest.Distance > c.Within {
			continue
		}
		part := inside.part
		if depth == 0 {
			part = inside.reach
		}
		w.parts = append(w.parts, meshCell{deepest.nearest.shape, part, deepest.nearest.line, deepest.Approach})
	}
	insideFinders.Put(finder)
}
