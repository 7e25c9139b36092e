package edit_test

import (
	"slices"
	"testing"

	"github.com/graze/graze"
	"github.com/graze/graze/edit"
	"github.com/graze/graze/geom"
)

// cubeEdges returns the 12 edges of the cube from -1 to 1.
func cubeEdges() (edges []line) {
	for axis := range 3 {
		for corner := range 4 {
			var a [3]float64
			a[axis], a[(axis+1)%3], a[(axis+2)%3] = -1, float64(corner%2*2-1), float64(corner/2*2-1)
			b := a
			b[axis] = 1
			edges = append(edges, line{geom.FromArray(a), geom.FromArray(b)})
		}
	}
	return edges
}

// countAt counts the vertices of the scene near a point.
func (h *host) countAt(p geom.Vec3) (count int) {
	for id := range h.scene.Shapes() {
		for _, v := range slices.Concat(h.world(id)...) {
			if near(v, p) {
				count++
			}
		}
	}
	return count
}

func TestJunctionsMoveAsOne(t *testing.T) {
	corner, to := geom.Vec3{X: 1, Y: 1, Z: 1}, geom.Vec3{X: 3, Y: 2, Z: 1}
	for name, c := range map[string]struct {
		junctions, detach bool
		moved             int
	}{"off": {false, false, 1}, "on": {true, false, 3}, "detached": {true, true, 1}} {
		t.Run(name, func(t *testing.T) {
			eachCamera(t, edit.ToolVertex, func(h *host) {
				h.add(cubeEdges()[:8]...)
				h.nested(cubeEdges()[8:]...)
				h.Options.Junctions, h.Options.Constraint, h.detach = c.junctions, edit.Plane{}, c.detach
				before := shapesOf(h.scene)
				h.hold(corner, to)
				h.want(h.key(edit.Escape).Outcome == edit.Cancelled && h.countAt(corner) == 3, "the corner back")
				h.drag(corner, to)
				h.want(h.countAt(to) == c.moved && h.countAt(corner) == 3-c.moved, "that many edges moved")
				h.wantUndoable(before)
			})
		})
	}
}

func TestSnappingJoins(t *testing.T) {
	eachCamera(t, edit.ToolVertex, func(h *host) {
		id := h.nested(line{xy(-3, 0), xy(0.1, 0.3), xy(-3, 3), xy(-3, -3), xy(0.1, 0.3)}, line{xy(4, 0), xy(2, 0)})
		locked := h.addShape(graze.Shape{Geometry: graze.Polyline(line{xy(0.1, 0.3), xy(0, 4)}), Layers: 2})
		h.Options.Junctions, h.Options.Snap.Radius, h.Options.Pick.Filter.Layers = true, 10, 1
		h.drag(xy(2, 0), xy(0.15, 0.3))
		h.want(h.mirror[id].lines[1][1] == h.mirror[id].lines[0][1], "identical numbers")
		h.Options.Constraint = edit.Plane{}
		h.drag(xy(0.1, 0.3), xy(0.5, 0.2), xy(1, -2))
		h.want(h.countAt(xy(1, -2)) == 3 && h.mirror[id].lines[1][1] == h.mirror[id].lines[0][4], "one junction, which a line visits twice")
		h.wantLines(locked, line{xy(0.1, 0.3), xy(0, 4)})
	})
}
