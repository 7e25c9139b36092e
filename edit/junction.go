package edit

import (
	"slices"

	"github.com/graze/graze"
	"github.com/graze/graze/geom"
)

// verticesAt returns the authored vertices at a world point that a filter leaves,
// ordered by line. Under different transforms, they may be apart by its rounding.
func (c *Controller) verticesAt(point geom.Vec3, f graze.Filter) []Vertex {
	reach := point.Len() * 0x1p-48
	var found []Vertex
	for _, hit := range c.doc.scene.NearestAll(nil, point, graze.NearestOptions{Filter: withoutTriangles(f), Within: &reach}) {
		shape, _ := c.doc.scene.Shape(hit.Shape)
		world, _ := c.doc.scene.World(hit.Shape)
		p := shape.Geometry.Path(hit.Line)
		for i, v := range p.Vertices {
			if at := world.Point(v); at.Sub(point).Len() <= reach && !p.Derived(i) {
				found = append(found, Vertex{lineOf(hit.Element), i, at})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b Vertex) int { return compareLines(a.LineID, b.LineID) })
	return found
}

// joinedPoint is localPoint for a point that may have been snapped to a vertex.
// Under the same transform that vertex's own numbers are taken, so that the two
// coincide whatever the transform would round.
func (c *Controller) joinedPoint(world geom.Mat4, nearby, point geom.Vec3) geom.Vec3 {
	if world == geom.Identity() || c.Options.Snap.Radius == 0 {
		return localPoint(world, nearby, point)
	}
	for _, v := range c.verticesAt(point, c.snapOptions().Filter) {
		if theirs, _ := c.doc.scene.World(v.Shape); theirs == world && v.Point == point {
			shape, _ := c.doc.scene.Shape(v.Shape)
			return shape.Geometry.AppendLine(nil, v.Line)[v.Index]
		}
	}
	return localPoint(world, nearby, point)
}
