package graze

import (
	"cmp"
	"slices"

	"github.com/graze/graze/geom"
)

// A loneMesh is a mesh of one side, which can be searched without the rest of its scene.
type loneMesh struct {
	sideMesh
	box   geom.Box
	alone *Scene // made when first needed
}

func (m *loneMesh) scene(linear bool) *Scene {
	if m.alone == nil {
		m.alone = &Scene{linear: linear}
		m.alone.replace(nil, m.entry, nil)
	}
	return m.alone
}

// ball returns the centre and radius of a ball that holds the mesh, with room for rounding.
func (m *loneMesh) ball() (geom.Vec3, float64) {
	radius := m.box.Size().Len()/2 + marginOf(geom.Segment{A: m.box.Min, B: m.box.Max})
	return m.box.Center(), min(radius, maxCoordinate)
}

// boxesWithin reports whether two boxes might be within a distance of each other.
func boxesWithin(a, b geom.Box, distance float64) bool {
	gap, both := a.Min.Sub(b.Max).Max(b.Min.Sub(a.Max)).Max(geom.Vec3{}), a.Union(b)
	return gap.Len() <= distance+marginOf(geom.Segment{A: both.Min, B: both.Max})
}

// checkMeshes reports the pairs of meshes. It finds the likely ones in a scene
// that has a ball around each mesh of side B.
func (c *clash) checkMeshes() {
	if len(c.b.meshes) == 0 {
		c.advance(c.a.triangles)
		return
	}
	others, centres, radii := make([]loneMesh, len(c.b.meshes)), make([]geom.Vec3, len(c.b.meshes)), make([]float64, len(c.b.meshes))
	for i, mesh := range c.b.meshes {
		others[i] = loneMesh{sideMesh: mesh, box: mesh.bounds()}
		centres[i], radii[i] = others[i].ball()
	}
	balls := Scene{linear: c.scene.linear}
	if _, err := balls.Add(Shape{Geometry: Points(centres).WithRadii(radii)}); err != nil {
		c.poll.err = err
	}
	var likely []NearestHit
	for _, mesh := range c.a.meshes {
		a, reach := &loneMesh{sideMesh: mesh, box: mesh.bounds()}, max(c.Within, 0)
		centre, radius := a.ball()
		likely = balls.NearestAll(likely[:0], centre, NearestOptions{Within: new(radius + reach)})
		slices.SortFunc(likely, func(x, y NearestHit) int { return cmp.Compare(x.Line, y.Line) })
		for _, hit := range likely {
			if b := &others[hit.Line]; !c.over() && boxesWithin(a.box, b.box, reach) {
				c.checkMeshPair(a, b)
			}
		}
		if c.over() {
			return
		}
		c.advance(mesh.triangles)
	}
}

func (c *clash) checkMeshPair(a, b *loneMesh) {
	mirrored := c.oneScene && b.id < a.id && c.a.hasMesh[b.id] && c.b.hasMesh[a.id]
	if c.oneScene && a.id == b.id || mirrored && c.layersDecide {
		return
	}
	var pair Pair
	if c.Solid {
		pair = c.deepestEdge(a, b, &c.A, &c.B, c.AcceptPair)
		var reversed func(b, a Element) bool
		if c.AcceptPair != nil {
			reversed = func(b, a Element) bool { return c.AcceptPair(a, b) }
		}
		if other := c.deepestEdge(b, a, &c.B, &c.A, reversed); other.Distance < pair.Distance {
			pair = Pair{other.B, other.A, other.Distance}
		}
	}
	found := pair.Distance < 0 && pair.Distance <= c.Within
	if !found && c.Within >= 0 && c.poll.err == nil {
		o := ClosestOptions{A: c.A, B: c.B, Within: &c.Within, AcceptPair: c.AcceptPair}
		pair, found, c.poll.err = a.scene(c.scene.linear).ClosestTo(c.poll.ctx, b.scene(c.scene.linear), o)
	}
	if !found || c.over() {
		return
	}
	var onA, onB candidate
	onA.loadTriangle(a.entry, pair.A.Line)
	onB.loadTriangle(b.entry, pair.B.Line)
	if !mirrored || !c.passesExchanged(&onA, &onB) || !c.keptOnBothSides(pair.A.Point) || !c.keptOnBothSides(pair.B.Point) {
		c.send(Finding{Pair: pair})
	}
}

// deepestEdge returns the deepest place in a solid of any edge of a mesh, as A, or
// a zero Pair if none enters it.
func (c *clash) deepestEdge(mesh, solid *loneMesh, from, to *Filter, accept func(a, b Element) bool) (deepest Pair) {
	finder, scene := insideFinders.Get().(*insideFinder), solid.scene(c.scene.linear)
	search := furthestSearch{scene: scene}
	var triangle candidate
	surface := *to
	if accept != nil {
		surface.Accept = func(e Element) bool { return (to.Accept == nil || to.Accept(e)) && accept(triangle.element(), e) }
	}
	// Each edge has two triangles. Unless AcceptPair tells them apart, one will do.
	seenOnce := map[geom.Box]geom.Segment{}
	triangle.members(&c.poll, mesh.entry, from, func(*candidate) bool {
		if accept != nil {
			search.guide = candidate{} // it may be no partner of this triangle
			clear(seenOnce)
		}
		for _, edge := range edgesOf(triangle.corners()) {
			kept, box := from.cut(&candidate{a: edge.A, b: edge.B}), geom.Box{Min: edge.A.Min(edge.B), Max: edge.A.Max(edge.B)}
			if kept.empty() || !boxesWithin(box, solid.box, 0) {
				continue
			}
			if twin, seen := seenOnce[box]; seen && (twin.A == edge.A || twin.A == edge.B) {
				delete(seenOnce, box)
				continue
			}
			seenOnce[box], edge = edge, kept.segment(edge)
			// An edge that stays near the surface is no deeper, whichever side it is on.
			if search.followNearest(edge, &surface, search.best.Distance).empty() {
				continue
			}
			for _, inside := range finder.penetrations(scene, edge, &surface, 0) {
				if search.extend(inside.part.segment(edge), &surface) {
					best := &search.best
					deepest = Pair{Hit{triangle.element(), 0, best.From}, Hit{best.nearest.element(), 0, best.To}, -best.Distance}
				}
			}
		}
		return true
	})
	insideFinders.Put(finder)
	return deepest
}
