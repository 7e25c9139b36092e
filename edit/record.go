package edit

import (
	"cmp"
	"errors"
	"slices"

	"github.com/graze/graze"
	"github.com/graze/graze/geom"
)

// Record calls edit, in which the host may edit the scene in any way but must not
// call the controller, and makes all that it did one step of history. If edit
// returns an error, the scene is put back as it was. A gesture is first cancelled,
// unless it is a polyline between clicks.
//
// The Update lists the changes like any others. Finding them takes time in
// proportion to the number of shapes. A change of Tag is not recorded.
func (c *Controller) Record(edit func() error) (Update, error) {
	if c.phase == holding && !c.keepsDrawing() {
		c.cancel()
	}
	before := c.doc.scene.Clone()
	err := edit()
	step := c.doc.since(before)
	if err != nil {
		err = errors.Join(err, c.doc.takeBack(step))
	} else if len(step) > 0 {
		c.doc.report(step...)
		c.commit(step...)
	}
	return c.update(), err
}

// since returns the revisions that lead from an earlier clone to the scene. Shapes
// come and change parents first, and go children first, so that every scene on the
// way is valid, forwards and backwards.
func (d *document) since(earlier *graze.Scene) []revision {
	var present, gone []revision
	for id := range d.scene.Shapes() {
		before := d.versionIn(earlier, id)
		if d.holds(id, before) {
			continue
		}
		r := revision{id: id, before: before, after: d.version(id)}
		if r.before.shape.Geometry != r.after.shape.Geometry {
			r.lines = allLines(max(r.before.shape.Geometry.Lines(), r.after.shape.Geometry.Lines()))
			r.built = vertexCount(r.before.shape.Geometry)
		}
		present = append(present, r)
	}
	for id, shape := range earlier.Shapes() {
		if _, kept := d.scene.Shape(id); !kept {
			gone = append(gone, revision{id: id, before: d.versionIn(earlier, id), built: vertexCount(shape.Geometry)})
		}
	}
	sortByDepth(present, d.scene)
	sortByDepth(gone, earlier)
	slices.Reverse(gone)
	return append(present, gone...)
}

func sortByDepth(revisions []revision, scene *graze.Scene) {
	depths := map[graze.ID]int{}
	for _, r := range revisions {
		var chain []graze.ID
		for id := r.id; id != 0 && depths[id] == 0; {
			shape, _ := scene.Shape(id)
			chain, id = append(chain, id), shape.Parent
		}
		for _, id := range slices.Backward(chain) {
			shape, _ := scene.Shape(id)
			depths[id] = depths[shape.Parent] + 1
		}
	}
	slices.SortStableFunc(revisions, func(a, b revision) int { return cmp.Compare(depths[a.id], depths[b.id]) })
}

func allLines(count int) []int {
	lines := make([]int, count)
	for i := range lines {
		lines[i] = i
	}
	return lines
}

// vertexCount counts a mesh as a vertex for each triangle, which is about its memory.
func vertexCount(g *graze.Geometry) int {
	count := g.Triangles()
	var line []geom.Vec3
	for i := range g.Lines() {
		line = g.AppendLine(line[:0], i)
		count += len(line)
	}
	return count
}
