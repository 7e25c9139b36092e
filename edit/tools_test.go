package edit_test

import (
	"errors"
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/graze/graze"
	"github.com/graze/graze/edit"
	"github.com/graze/graze/geom"
)

func TestRotate(t *testing.T) {
	eachCamera(t, edit.ToolRotate, func(h *host) {
		plain, nested := h.add(line{xy(-1, -1), xy(3, -1)}), h.nested(line{xy(-1, 1), xy(3, 1)})
		h.Options.Constraint = edit.Plane{}
		h.take(h.SetSelection([]edit.LineID{{Shape: plain}, {Shape: nested}}))
		before := shapesOf(h.scene)
		u := h.hold(xy(3, 1), xy(-1, 4))
		h.want(near(*u.Pivot, xy(1, 0)) && near(u.Transform.Point(xy(3, 1)), xy(0, 2)) && len(u.Changes) == 0, "a preview of a quarter turn")
		h.shift = true
		h.at(edit.Release, xy(-1.2, 4))
		h.wantLines(plain, line{xy(2, -2), xy(2, 2)})
		h.wantLines(nested, line{xy(0, -2), xy(0, 2)})
		h.wantUndoable(before)

		h.Options.Pivot, h.Options.Constraint = new(xy(0, 0)), nil
		h.shift = false
		h.drag(xy(2, 2), xy(3, 0))
		got := h.world(plain)[0][1]
		h.want(!near(got, xy(2, 2)) && near(xy(got.Len(), got.Dot(h.cam.Forward())), xy(xy(2, 2).Len(), xy(2, 2).Dot(h.cam.Forward()))), "a turn about the line of sight")
	})
}

func TestQuarterTurnsAreExact(t *testing.T) {
	eachCamera(t, edit.ToolRotate, func(h *host) {
		id := h.add(line{{X: 1, Z: 0.1}, {X: 3, Z: 0.1}})
		h.Options.Constraint, h.Options.Pivot, h.shift = edit.Axis{Direction: up}, new(xy(0, 0)), true
		h.drag(geom.Vec3{X: 3, Z: 0.1}, xy(0.1, 2))
		h.want(slices.Equal(h.mirror[id].lines[0], line{{Y: 1, Z: 0.1}, {Y: 3, Z: 0.1}}), "exact numbers")
	})
}

func TestScale(t *testing.T) {
	eachCamera(t, edit.ToolScale, func(h *host) {
		id := h.nested(square())
		h.Options.Constraint = edit.Plane{}
		before := shapesOf(h.scene)
		h.drag(xy(2, 2), xy(1, 1), xy(-1, -1)) // not through the pivot
		h.wantLines(id, line{xy(-1, -1), xy(1, -1), xy(1, 1), xy(-1, 1), xy(-1, -1)})
		h.wantUndoable(before)
		h.Options.Constraint, h.shift = edit.Axis{Direction: xy(1, 0)}, true
		h.drag(xy(1, 1), xy(3.04, 1))
		h.wantLines(id, line{xy(-3, -1), xy(3, -1), xy(3, 1), xy(-3, 1), xy(-3, -1)})
		h.Options.Pivot = new(xy(3, 1))
		h.want(h.hold(xy(3, 1)).CameraFree, "no hold at the pivot")
	})
}

func TestInsertVertex(t *testing.T) {
	eachCamera(t, edit.ToolInsertVertex, func(h *host) {
		id := h.addShape(graze.Shape{Geometry: graze.Polylines(rungs()[:1]).WithRadii([]float64{0, 0.04})})
		h.Options.Constraint = edit.Plane{}
		before := shapesOf(h.scene)
		h.hold(xy(1, -2), xy(1, 0))
		h.key(edit.Escape)
		h.want(maps.Equal(shapesOf(h.scene), before), "nothing inserted")
		h.drag(xy(-1, -2), xy(-1, 1))
		h.wantLines(id, line{xy(-2, -2), xy(-1, 1), xy(2, -2)})
		h.want(near(xy(h.mirror[id].radii[0][1], h.mirror[id].traces[0].At[1]), xy(0.01, 0.25)), "a radius and a trace a quarter along")
		h.wantUndoable(before)
		h.Options.Snap.Radius = 10
		h.drag(xy(0.55, -0.55))
		h.wantLines(id, line{xy(-2, -2), xy(-1, 1), xy(0.5, -0.5), xy(2, -2)})
		h.drag(xy(2, -2), xy(3, -3))
		h.wantLines(id, line{xy(-2, -2), xy(-1, 1), xy(0.5, -0.5), xy(3, -3)})
	})
}

func TestDeleteVertex(t *testing.T) {
	a, b, c, d := square()[0], square()[1], square()[2], square()[3]
	for name, test := range map[string]struct {
		from, want line
		at         geom.Vec3
		trace      []float64
	}{
		"inner":             {line{a, b, c}, line{a, c}, b, []float64{0, 2}},
		"first":             {line{a, b, c}, line{b, c}, a, []float64{1, 2}},
		"last":              {line{a, b, c}, line{a, b}, c, nil},
		"of a segment":      {line{a, b}, nil, b, nil},
		"a point":           {line{a}, nil, a, nil},
		"of a loop":         {square(), line{a, b, d, a}, c, []float64{0, 1, 3, 4}},
		"a loop's seam":     {square(), line{b, c, d, b}, a, []float64{1, 2, 3, 5}},
		"of a triangle":     {line{a, b, c, a}, line{c, a}, b, []float64{2, 3}},
		"a triangle's seam": {line{a, b, c, a}, line{b, c}, a, []float64{1, 2}},
	} {
		t.Run(name, func(t *testing.T) {
			eachCamera(t, edit.ToolDeleteVertex, func(h *host) {
				id := h.nested(test.from, line{xy(4, 4)})
				before := shapesOf(h.scene)
				h.want(h.drag(test.at, xy(0, 1)).Outcome == 0, "nothing from a drag")
				h.drag(test.at)
				h.wantLines(id, test.want, line{xy(4, 4)})
				h.want(slices.Equal(h.mirror[id].traces[0].At, test.trace), "that trace")
				h.wantUndoable(before)
			})
		})
	}
}

func TestSelectOnlyWhatIsVisible(t *testing.T) {
	for _, tool := range []edit.Tool{edit.ToolBox, edit.ToolLasso} {
		eachCamera(t, tool, func(h *host) {
			var corners line
			for i := range 8 {
				corners = append(corners, geom.Vec3{X: float64(i&1*2 - 1), Y: float64(i&2 - 1), Z: float64(i&4/2 - 1)})
			}
			cube := graze.Mesh(corners, []int{0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 3, 7, 1, 7, 5})
			h.addShape(graze.Shape{Geometry: cube})
			h.addShape(graze.Shape{Geometry: cube.FeatureEdges(0.5)})
			around := line{xy(-4, -4), xy(4, -4), xy(4, 4), xy(-4, 4)}
			if tool == edit.ToolBox {
				around = around[:3]
			}
			h.want(len(h.drag(around...).Selection) == 12, "all edges")
			h.Options.VisibleOnly = true
			h.want(len(h.drag(around...).Selection) == 9, "the edges of three faces")
		})
	}
}

func TestErasingSparesWhatIsHidden(t *testing.T) {
	eachCamera(t, edit.ToolErase, func(h *host) {
		id := h.nested(line{xy(-4, 0), xy(-2, 0), xy(0, 0), xy(4, 0)}, line{xy(3, 3), xy(4, 3)}, line{xy(0, 2)}, line{xy(4, 2)})
		h.Options.KeepHidden = true
		h.Options.Pick.Filter = graze.Filter{
			Planes: []geom.Plane{{Point: xy(1, 0), Normal: xy(-1, 0)}},
			Accept: func(e graze.Element) bool { return e.Line != 0 || e.Segment > 0 },
		}
		before := shapesOf(h.scene)
		h.selectLines(id, 0, 1, 2, 3)
		h.want(len(h.key(edit.Delete).Selection) == 0, "nothing left selected")
		h.wantLines(id, line{xy(-4, 0), xy(-2, 0)}, line{xy(3, 3), xy(4, 3)}, nil, line{xy(4, 2)}, line{xy(1, 0), xy(4, 0)})
		h.wantUndoable(before)
		h.key(edit.Undo)
		u := h.hold(xy(-1, 0))
		h.want(len(u.Erasing) == 1 && nearLine(u.Erasing[0], line{xy(-2, 0), xy(0, 0), xy(1, 0)}), "a preview of what is shown")
		h.at(edit.Release, xy(-1, 0))
		h.wantLines(id, line{xy(-4, 0), xy(-2, 0)}, line{xy(3, 3), xy(4, 3)}, line{xy(0, 2)}, line{xy(4, 2)}, line{xy(1, 0), xy(4, 0)})
	})
}

func TestKeepDrawing(t *testing.T) {
	eachCamera(t, edit.ToolPolyline, func(h *host) {
		h.Options.KeepDrawing = true
		h.drag(xy(0, 0))
		h.want(!h.drag(xy(2, 0)).CanClose, "no closing of two vertices")
		h.drag(xy(2, 2))
		h.want(h.drag(xy(0, 2)).CanClose && !h.last.Closing && h.at(edit.Move, xy(0.02, 0)).Closing, "a first vertex to close on")
		h.key(edit.Undo)
		h.selectLines(0)
		h.want(nearLine(h.key(edit.Leave).Drawing, line{xy(0, 0), xy(2, 0), xy(2, 2)}), "all but the last vertex")
		u := h.use(edit.ToolSelect)
		h.want(u.Outcome == edit.Committed, "the line finished")
		h.wantLines(u.Changes[0].ID, line{xy(0, 0), xy(2, 0), xy(2, 2)})
	})
}

func TestRecord(t *testing.T) {
	eachCamera(t, edit.ToolErasePart, func(h *host) {
		id := h.nested(rungs()...)
		first := shapesOf(h.scene)
		h.drag(xy(1, 2))
		second, origins := shapesOf(h.scene), h.mirror[id].origins
		record := func(edit func() error) error {
			u, err := h.Record(edit)
			h.take(u)
			return err
		}
		refusal := errors.New("refused")
		err := record(func() error { return errors.Join(h.scene.Remove(second[id].Parent), refusal) })
		h.want(errors.Is(err, refusal) && maps.Equal(shapesOf(h.scene), second) && h.last.Outcome == 0, "a failed edit taken back")
		h.want(record(func() error { return nil }) == nil && h.last.Outcome == 0, "no step for no edit")

		h.want(record(func() error { return h.scene.SetTransform(id, geom.Translation(up)) }) == nil, "a recorded transform")
		h.wantUndoable(second)
		third := shapesOf(h.scene)
		h.want(record(func() error { return h.scene.Remove(second[id].Parent) }) == nil && len(h.mirror) == 0, "a family removed")
		h.wantUndoable(third)
		h.key(edit.Undo)
		h.want(reflect.DeepEqual(h.mirror[id].origins, origins), "the origins back")
		h.key(edit.Undo)
		h.key(edit.Undo)
		h.want(maps.Equal(shapesOf(h.scene), first), "the first scene")
	})
}

func TestTheHostHearsOfForgottenSteps(t *testing.T) {
	eachCamera(t, edit.ToolStroke, func(h *host) {
		h.Options.History = 2
		for i, want := range []int{0, 0, 1, 1} {
			h.want(h.drag(xy(0, float64(i)), xy(1, float64(i))).DroppedSteps == want && h.key(edit.Move).DroppedSteps == 0, "each dropped step told once")
		}
	})
}
