package edit_test

import (
	"math"
	"slices"
	"testing"

	"github.com/graze/graze"
	"github.com/graze/graze/curve"
	"github.com/graze/graze/edit"
	"github.com/graze/graze/geom"
)

func flatten(t testing.TB, c curve.Curve, tolerance float64) (p curve.Path) {
	t.Helper()
	if err := p.Append(c, tolerance); err != nil {
		t.Fatal(err)
	}
	return p
}

// chain runs straight from (-4, 0) to (-2, 0), over a half circle to (2, 0), and straight to (4, 0).
func chain(t testing.TB) curve.Path {
	p := curve.Path{Vertices: line{xy(-4, 0), xy(-2, 0)}}
	if err := p.Append(curve.ArcAbout(xy(0, 0), xy(-2, 0), up, -math.Pi), 0.01); err != nil {
		t.Fatal(err)
	}
	p.Vertices = append(p.Vertices, xy(4, 0))
	return p
}

// wavy is a rational spline that is not clamped.
func wavy() curve.NURBS {
	return curve.NURBS{
		Degree: 2, Control: line{xy(-4, -4), xy(-2, -1), xy(0, -4), xy(2, -1), xy(4, -4)},
		Weights: []float64{1, 2, 1, 2, 1}, Knots: []float64{0, 1, 2, 3, 4, 5, 6, 7},
	}
}

func onItsCurves(p curve.Path) bool {
	for _, piece := range p.Pieces {
		for i, t := range piece.Params {
			if piece.Curve.At(t).Sub(p.Vertices[piece.First+i]).Len() > 1e-6 {
				return false
			}
		}
	}
	return true
}

func authored(p curve.Path) (vertices line) {
	for i, v := range p.Vertices {
		if !p.Derived(i) {
			vertices = append(vertices, v)
		}
	}
	return vertices
}

// wantArc requires that a piece of a shape's first line is a circular arc.
func (h *host) wantArc(id graze.ID, piece int, center geom.Vec3, radius, degrees float64) {
	h.Helper()
	p := h.path(id, 0)
	arc, _ := p.Pieces[piece].Curve.(curve.Arc)
	off := math.Abs(arc.U.Len()-radius) + math.Abs(arc.V.Len()-radius) + math.Abs(arc.U.Dot(arc.V)) + math.Abs(math.Abs(arc.Sweep)*180/math.Pi-degrees)
	if !near(arc.Center, center) || !(off < 1e-7) || !onItsCurves(p) {
		h.Fatalf("got %+v, want %g° at %g around %v", arc, degrees, radius, center)
	}
}

func (h *host) wantAuthored(id graze.ID, number int, want ...geom.Vec3) {
	h.Helper()
	if p := h.path(id, number); !nearLine(authored(p), want) || !onItsCurves(p) {
		h.Fatalf("line %d has the authored vertices %v, want %v", number, authored(p), want)
	}
}

func TestDragAnArc(t *testing.T) {
	eachCamera(t, edit.ToolVertex, func(h *host) {
		id := h.nestedPaths(chain(h))
		h.Options.Constraint = edit.Plane{}
		before := shapesOf(h.scene)
		u := h.hold(h.world(id)[0][4])
		h.want(u.Hover != nil && u.Vertex == nil && u.CameraFree, "no hold on a derived vertex")
		h.want(len(u.Handles) == 1 && u.Handles[0].Kind == edit.HandleRadius && near(u.Handles[0].Point, xy(0, 2)), "a handle at the arc's middle")

		u = h.hold(xy(2, 0), xy(3, 1), xy(2, -4))
		h.want(h.world(id)[0][u.Vertex.Index] == u.Vertex.Point, "the held vertex's new index")
		h.at(edit.Release, xy(2, -4))
		h.wantArc(id, 0, xy(0, -2), math.Sqrt(8), 180)
		h.wantAuthored(id, 0, xy(-4, 0), xy(-2, 0), xy(2, -4), xy(4, 0))
		at := h.mirror[id].traces[0].At
		h.want(at[1] == 1 && at[len(at)-1] == float64(len(chain(h).Vertices)-1), "a trace to the old vertices")
		h.wantUndoable(before)
		h.key(edit.Undo)

		h.drag(xy(0, 2), xy(1, 0), xy(0, -1)) // through the chord, where there is no arc
		h.wantArc(id, 0, xy(0, 1.5), 2.5, 2*math.Asin(0.8)*180/math.Pi)
		h.wantAuthored(id, 0, xy(-4, 0), xy(-2, 0), xy(2, 0), xy(4, 0))
		h.wantUndoable(before)
	})
}

func TestACollapsedArcIsASegment(t *testing.T) {
	eachCamera(t, edit.ToolVertex, func(h *host) {
		id := h.addShape(graze.Shape{Geometry: graze.Paths([]curve.Path{chain(h)})})
		h.Options.Snap.Radius = 10
		h.drag(xy(2, 0), xy(-2, 0))
		h.wantLines(id, line{xy(-4, 0), xy(-2, 0), xy(-2, 0), xy(4, 0)})
	})
}

func TestDragAnArcOutOfItsPlane(t *testing.T) {
	eachCamera(t, edit.ToolVertex, func(h *host) {
		id := h.addShape(graze.Shape{Geometry: graze.Paths([]curve.Path{chain(h)})})
		helix := curve.Arc{Center: xy(0, -3), U: xy(1, 0), V: xy(0, 1), Rise: up, Sweep: math.Pi}
		coil := h.addShape(graze.Shape{Geometry: graze.Paths([]curve.Path{flatten(h, helix, 0.01)})})
		h.Options.Constraint = edit.Axis{Direction: up}
		h.drag(xy(2, 0), geom.Vec3{X: 2, Z: 3})
		h.wantArc(id, 0, geom.Vec3{Z: 1.5}, 2.5, 180)
		h.drag(geom.Vec3{X: -1, Y: -3, Z: 1}, geom.Vec3{X: -1, Y: -3, Z: 2})
		h.wantArc(coil, 0, xy(0, -3), 1, 180)
		h.want(near(h.path(coil, 0).Pieces[0].Curve.(curve.Arc).Rise, up.Scale(2)), "a steeper helix")
	})
}

func TestDragACircle(t *testing.T) {
	eachCamera(t, edit.ToolVertex, func(h *host) {
		id := h.addShape(graze.Shape{Geometry: graze.Arc(xy(1, 0), xy(3, 0), up, 2*math.Pi, 0.01)})
		h.Options.Constraint = edit.Plane{}
		h.drag(xy(-1, 0), xy(1, 3))
		h.wantArc(id, 0, xy(1, 0), 3, 360)
		h.drag(xy(4, 0), xy(1, -1))
		h.wantArc(id, 0, xy(1, 0), 1, 360)
		shape, _ := h.scene.Shape(id)
		h.want(shape.Geometry.Closed(0), "a closed line")
	})
}

func TestDragControlPoints(t *testing.T) {
	eachCamera(t, edit.ToolVertex, func(h *host) {
		control := line{xy(-3, 0), xy(-1, 4), xy(1, 4), xy(3, 0)}
		id := h.nestedPaths(flatten(h, curve.Bezier(control), 0.01), flatten(h, wavy(), 0.01))
		h.Options.Constraint = edit.Plane{}
		h.want(h.drag(xy(-1, 4), xy(-2, 3)).Outcome == 0, "no handle on a line that was never hovered")
		h.at(edit.Move, xy(0, 3))
		u := h.at(edit.Move, xy(-1, 4))
		h.want(len(u.Handles) == 2 && u.Handle != nil && u.Handle.Index == 1 && u.Hover == nil, "handles that outlast the hover")
		before := shapesOf(h.scene)
		h.drag(xy(-1, 4), xy(-2, 3))
		h.wantUndoable(before)
		h.drag(xy(3, 0), xy(4, 1))
		control[1], control[3] = xy(-2, 3), xy(4, 1)
		h.want(nearLine(h.path(id, 0).Pieces[0].Curve.(curve.Bezier), control), "a Bézier curve with two points moved")

		h.selectLines(id, 1)
		h.drag(xy(-4, -4), xy(-4, -1)) // the spline's end follows its first control point
		h.wantAuthored(id, 1, xy(-8.0/3, -1), xy(8.0/3, -2))
		h.drag(xy(8.0/3, -2), xy(4, -2))
		h.wantAuthored(id, 1, xy(-8.0/3, -1), xy(4, -2))

		h.Options.Pick.Filter.Layers = 2
		h.want(len(h.at(edit.Move, xy(0, 0)).Handles) == 0, "no handles on a hidden layer")
	})
}

func TestAClosedSplineStaysSmooth(t *testing.T) {
	eachCamera(t, edit.ToolVertex, func(h *host) {
		ring := curve.NURBS{Degree: 2, Control: append(square(), square()[1]), Knots: []float64{0, 1, 2, 3, 4, 5, 6, 7, 8}}
		id := h.addShape(graze.Shape{Geometry: graze.Paths([]curve.Path{flatten(h, ring, 0.01)})})
		h.Options.Constraint = edit.Plane{}
		h.selectLines(id, 0)
		h.drag(xy(-2, -2), xy(-4, -3))
		h.wantAuthored(id, 0, xy(-1, -2.5), xy(-1, -2.5))
		c := h.path(id, 0).Pieces[0].Curve
		h.want(near(c.Derivative(2), c.Derivative(6)), "no corner at the seam")
	})
}

func TestOtherToolsKeepCurves(t *testing.T) {
	eachCamera(t, edit.ToolInsertVertex, func(h *host) {
		id := h.nestedPaths(chain(h))
		h.Options.Snap = graze.SnapOptions{Radius: 10, Priority: []graze.SnapKind{graze.SnapQuadrant}}
		h.drag(xy(0.05, 2))
		h.wantArc(id, 0, xy(0, 0), 2, 90)
		h.wantArc(id, 1, xy(0, 0), 2, 90)

		h.Options.Constraint = edit.Plane{}
		h.use(edit.ToolMove)
		h.drag(xy(-3, 0), xy(-3, -1))
		h.wantArc(id, 1, xy(0, -1), 2, 90)

		h.use(edit.ToolErasePart)
		h.drag(xy(1.2, 0.6))
		for number := range 2 {
			p := h.path(id, number)
			cut := p.Vertices[(len(p.Vertices)-1)*(1-number)]
			h.want(len(p.Pieces) == 2-number && onItsCurves(p) && math.Abs(cut.Sub(xy(0, -1)).Len()-2) < 1e-9, "arcs that end on the circle")
		}

		h.use(edit.ToolDeleteVertex)
		h.drag(xy(-2, -1))
		h.want(slices.EqualFunc(h.world(id)[0][:2], line{xy(-4, -1), xy(0, 1)}, near) && len(h.path(id, 0).Pieces) == 1, "a straight link for an arc")
	})
}
