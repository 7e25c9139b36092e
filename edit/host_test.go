package edit_test

import (
	"maps"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/graze/graze"
	"github.com/graze/graze/camera"
	"github.com/graze/graze/curve"
	"github.com/graze/graze/edit"
	"github.com/graze/graze/geom"
)

type line = []geom.Vec3

func xy(x, y float64) geom.Vec3 { return geom.Vec3{X: x, Y: y} }

var up = geom.Vec3{Z: 1}

func look(t testing.TB, eye geom.Vec3, orthographic bool) *camera.Camera {
	t.Helper()
	reach := geom.Vec3{X: 30, Y: 30, Z: 30}
	cam, err := camera.Orbit{Eye: eye, Up: up, Orthographic: orthographic}.
		Camera(camera.Viewport{Width: 800, Height: 600}, geom.Box{Min: reach.Scale(-1), Max: reach})
	if err != nil {
		t.Fatal(err)
	}
	return cam
}

// oblique sees the XY plane at about 50 pixels to the unit.
var oblique = geom.Vec3{X: 2, Y: -7, Z: 12}

func eachProjection(t *testing.T, test func(t *testing.T, orthographic bool)) {
	t.Run("perspective", func(t *testing.T) { test(t, false) })
	t.Run("orthographic", func(t *testing.T) { test(t, true) })
}

func eachCamera(t *testing.T, tool edit.Tool, test func(h *host)) {
	eachProjection(t, func(t *testing.T, orthographic bool) {
		h := newHost(t, look(t, oblique, orthographic))
		h.use(tool)
		test(h)
	})
}

// A copied shape is what a host keeps of one.
type copied struct {
	shape   graze.Shape // without its geometry
	lines   []line
	radii   [][]float64
	origins map[int]edit.Origin
	traces  map[int]edit.Trace
}

func (c *copied) read(shape graze.Shape, lines []int) {
	g := shape.Geometry
	c.shape, c.shape.Geometry = shape, nil
	c.lines = append(c.lines, make([]line, g.Lines())...)[:g.Lines()]
	c.radii = append(c.radii, make([][]float64, g.Lines())...)[:g.Lines()]
	for _, i := range lines {
		c.lines[i], c.radii[i] = g.AppendLine(nil, i), g.AppendRadii(nil, i)
	}
}

func copyOf(shape graze.Shape) *copied {
	var c copied
	all := make([]int, shape.Geometry.Lines())
	for i := range all {
		all[i] = i
	}
	c.read(shape, all)
	return &c
}

// A host forwards events, and after each checks that the copy of the scene that it
// keeps from the changes alone is right.
type host struct {
	testing.TB
	*edit.Controller
	scene         *graze.Scene
	cam           *camera.Camera
	mirror        map[graze.ID]*copied
	shift, detach bool
	last          edit.Update
}

func newHost(t testing.TB, cam *camera.Camera) *host {
	scene := new(graze.Scene)
	return &host{TB: t, Controller: edit.New(scene), scene: scene, cam: cam, mirror: map[graze.ID]*copied{}}
}

// own notes the result of an edit that the host made itself.
func (h *host) own(id graze.ID, err error) graze.ID {
	h.Helper()
	if err != nil {
		h.Fatal(err)
	}
	if shape, ok := h.scene.Shape(id); ok {
		h.mirror[id] = copyOf(shape)
	}
	maps.DeleteFunc(h.mirror, func(id graze.ID, _ *copied) bool { _, ok := h.scene.Shape(id); return !ok })
	return id
}

func (h *host) addShape(shape graze.Shape) graze.ID { return h.own(h.scene.Add(shape)) }

func (h *host) add(lines ...line) graze.ID {
	return h.addShape(graze.Shape{Geometry: graze.Polylines(lines)})
}

func (h *host) take(u edit.Update) edit.Update {
	h.Helper()
	for _, change := range u.Changes {
		if _, had := h.mirror[change.ID]; had == (change.Kind == edit.Added) {
			h.Fatalf("change of kind %d to shape %d; had it: %v", change.Kind, change.ID, had)
		}
		switch change.Kind {
		case edit.Removed:
			delete(h.mirror, change.ID)
			continue
		case edit.Added:
			h.mirror[change.ID] = &copied{}
		}
		h.mirror[change.ID].read(change.Shape, change.Lines)
		h.mirror[change.ID].origins, h.mirror[change.ID].traces = change.Origins, change.Traces
	}
	if len(h.mirror) != h.scene.Len() {
		h.Fatalf("the mirror has %d shapes, the scene %d", len(h.mirror), h.scene.Len())
	}
	for id, shape := range h.scene.Shapes() {
		got, want := h.mirror[id], copyOf(shape)
		if got == nil || !reflect.DeepEqual(got.shape, want.shape) ||
			!slices.EqualFunc(got.lines, want.lines, slices.Equal) || !slices.EqualFunc(got.radii, want.radii, slices.Equal) {
			h.Fatalf("shape %d: the mirror has %v, the scene %v", id, got, want)
		}
		for i, trace := range got.traces {
			if len(trace.At) != len(got.lines[i]) || !slices.IsSorted(trace.At) {
				h.Fatalf("shape %d: line %d has %d vertices and the trace %v", id, i, len(got.lines[i]), trace)
			}
		}
	}
	if !u.SelectionChanged && !slices.Equal(u.Selection, h.last.Selection) {
		h.Fatalf("the selection went from %v to %v unannounced", h.last.Selection, u.Selection)
	}
	h.last = u
	return u
}

func (h *host) use(tool edit.Tool) edit.Update { return h.take(h.SetTool(tool)) }

func (h *host) try(kind edit.EventKind, at camera.Pixel) (edit.Update, error) {
	h.Helper()
	u, err := h.Handle(h.cam, edit.Event{Kind: kind, At: at, Shift: h.shift, Detach: h.detach})
	return h.take(u), err
}

func (h *host) send(kind edit.EventKind, at camera.Pixel) edit.Update {
	h.Helper()
	u, err := h.try(kind, at)
	if err != nil {
		h.Fatal(err)
	}
	return u
}

func pixelOf(cam *camera.Camera, p geom.Vec3) camera.Pixel {
	pixel, _, _ := cam.Project(p)
	return pixel
}

func (h *host) key(kind edit.EventKind) edit.Update { h.Helper(); return h.send(kind, camera.Pixel{}) }

func (h *host) at(kind edit.EventKind, p geom.Vec3) edit.Update {
	h.Helper()
	return h.send(kind, pixelOf(h.cam, p))
}

// hold presses at the first point and moves through the rest.
func (h *host) hold(points ...geom.Vec3) edit.Update {
	h.Helper()
	u := h.at(edit.Press, points[0])
	for _, p := range points[1:] {
		u = h.at(edit.Move, p)
	}
	return u
}

// drag is hold and a release. With one point it is a click.
func (h *host) drag(points ...geom.Vec3) edit.Update {
	h.Helper()
	h.hold(points...)
	return h.at(edit.Release, points[len(points)-1])
}

// world returns a shape's lines in the world.
func (h *host) world(id graze.ID) []line {
	shape, _ := h.scene.Shape(id)
	m, _ := h.scene.World(id)
	lines := copyOf(shape).lines
	for _, l := range lines {
		for i, v := range l {
			l[i] = m.Point(v)
		}
	}
	return lines
}

func near(a, b geom.Vec3) bool { return a.Sub(b).Len() < 1e-9 }

func nearLine(a, b line) bool { return slices.EqualFunc(a, b, near) }

func (h *host) wantLines(id graze.ID, want ...line) {
	h.Helper()
	if got := h.world(id); !slices.EqualFunc(got, want, nearLine) {
		h.Fatalf("shape %d has %v, want %v", id, got, want)
	}
}

func (h *host) wantSelected(id graze.ID, lines ...int) {
	h.Helper()
	var want []edit.LineID
	for _, l := range lines {
		want = append(want, edit.LineID{Shape: id, Line: l})
	}
	if !slices.Equal(h.last.Selection, want) || !slices.Equal(h.Selection(), want) {
		h.Fatalf("selected %v, want %v", h.last.Selection, want)
	}
}

func (h *host) want(ok bool, what string) {
	h.Helper()
	if !ok {
		h.Fatalf("want %s; the last update is %+v", what, h.last)
	}
}

func (h *host) selectLines(id graze.ID, lines ...int) {
	var ids []edit.LineID
	for _, l := range lines {
		ids = append(ids, edit.LineID{Shape: id, Line: l})
	}
	h.take(h.SetSelection(ids))
}

// nested adds lines, given in the world, under two transforms.
func (h *host) nested(lines ...line) graze.ID {
	paths := make([]curve.Path, len(lines))
	for i, l := range lines {
		paths[i].Vertices = l
	}
	return h.nestedPaths(paths...)
}

func (h *host) nestedPaths(paths ...curve.Path) graze.ID {
	outer := geom.Translation(geom.Vec3{X: 1, Y: 2, Z: 3}).Mul(geom.Rotation(geom.Vec3{X: 1, Y: 1}, 0.7))
	inner := geom.Rotation(up, math.Pi/5).Mul(geom.Scaling(geom.Vec3{X: 2, Y: -0.5, Z: 3}))
	inverse, _ := outer.Mul(inner).Inverse()
	local := make([]curve.Path, len(paths))
	for i, p := range paths {
		local[i] = p.Transformed(inverse)
	}
	parent := h.addShape(graze.Shape{Transform: outer})
	return h.addShape(graze.Shape{Geometry: graze.Paths(local), Transform: inner, Parent: parent})
}

// path returns a line of a shape in the world.
func (h *host) path(id graze.ID, line int) curve.Path {
	shape, _ := h.scene.Shape(id)
	m, _ := h.scene.World(id)
	return shape.Geometry.Path(line).Transformed(m)
}

// wantUndoable requires that the last event committed a step, which Undo takes back to the scene given.
func (h *host) wantUndoable(before map[graze.ID]graze.Shape) {
	h.Helper()
	h.want(h.last.Outcome == edit.Committed, "a step of history")
	after := shapesOf(h.scene)
	h.key(edit.Undo)
	h.want(maps.Equal(shapesOf(h.scene), before), "the scene undone")
	h.key(edit.Redo)
	h.want(maps.Equal(shapesOf(h.scene), after), "the scene redone")
}

// rungs are three lines along X, at y = -2, 0 and 2.
func rungs() []line {
	return []line{{xy(-2, -2), xy(2, -2)}, {xy(-2, 0), xy(0, 0), xy(2, 0)}, {xy(-2, 2), xy(2, 2)}}
}

func square() line { return line{xy(-2, -2), xy(2, -2), xy(2, 2), xy(-2, 2), xy(-2, -2)} }

func shapesOf(scene *graze.Scene) map[graze.ID]graze.Shape { return maps.Collect(scene.Shapes()) }
