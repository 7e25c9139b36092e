//go:build !wasm

package viewer

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/format"
	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/testenv"
)

const (
	wireCube = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1\n" +
		"l 1 2\nl 2 3\nl 3 4\nl 4 1\nl 5 6\nl 6 7\nl 7 8\nl 8 5\nl 1 5\nl 2 6\nl 3 7\nl 4 8\n"
	// roads are so long that they are subdivided.
	roads = `{"type": "FeatureCollection", "features": [
{"type": "Feature", "id": "a", "properties": {"kind": "track", "lanes": 1}, "geometry": {"type": "LineString", "coordinates": [[10, 46], [12, 47]]}},
{"type": "Feature", "id": "b", "properties": {"kind": "motorway", "lanes": 4}, "geometry": {"type": "LineString", "coordinates": [[14.123456789012344, 48.2], [16, 47], [13, 45]]}},
{"type": "Feature", "id": "c", "properties": {"kind": "planned"}, "geometry": null}]}`
)

func compact(text string) string { return strings.Join(strings.Fields(text), "") }

// place returns a point on the ground of a map.
func (s *Server) place(longitude, latitude float64) (p geom.Vec3) {
	s.with(func(w *workspace) { p = w.doc.Frame().ToMetres(xy(longitude, latitude)) })
	return p
}

type feature struct {
	ID, Properties any
	Geometry       struct {
		Type        string
		Coordinates any
	}
}

func features(t *testing.T, text string) []feature {
	var collection struct{ Features []feature }
	check(t, json.Unmarshal([]byte(text), &collection))
	return collection.Features
}

func corpusFile(t *testing.T, name string) string {
	content, err := os.ReadFile(testenv.Shared(t, "corpus/"+name))
	check(t, err)
	return string(content)
}

func TestMovingAStreetChangesNothingElse(t *testing.T) {
	input := corpusFile(t, "geojson/vienna_streets.geojson")
	s := serveFiles(t, "vienna.geojson", input)
	c := connect(t, s)
	from := s.edited(t).Line(100)[0]
	c.send(set(`{"tool": "move", "snap": false}`))
	c.stroke(from, from.Add(xy(300, 200)))
	before, after := features(t, input), features(t, s.downloadText(t, "format=geojson"))
	equal(t, "features", len(after), len(before))
	moved := 0
	for i := range before {
		if !reflect.DeepEqual(after[i].Geometry, before[i].Geometry) {
			moved++
			equal(t, "numbers in the moved street", len(strings.Fields(fmt.Sprint(after[i].Geometry))), len(strings.Fields(fmt.Sprint(before[i].Geometry))))
			after[i].Geometry = before[i].Geometry
		}
		if !reflect.DeepEqual(after[i], before[i]) {
			t.Fatalf("feature %d is %v, and was %v", i, after[i], before[i])
		}
	}
	c.send()
	equal(t, "streets moved", moved, 1)
	equal(t, "the losses", c.told(), "")
}

func TestWireframeKeepsItsVertices(t *testing.T) {
	s := serveFiles(t, "capillaries.obj", corpusFile(t, "obj/blender_capillaries.obj"))
	c := connect(t, s)
	from := s.edited(t).Line(100)[0]
	c.send(set(`{"tool": "vertex", "snap": false}`), c.at("hover", from))
	press, release := c.at("press", from), c.at("release", from)
	release.At[0] += 20
	c.send(press, release)
	equal(t, "unsaved", c.Status.Unsaved, true)
	equal(t, "vertices", strings.Count("\n"+s.downloadText(t, "format=obj"), "\nv "), 4296)
}

func TestSnappingJoinsLinesInTheFile(t *testing.T) {
	s := serveFiles(t, "two.obj", "v 0 0 0\nv 4 0 0\nv 0 3 0\nv 4 3 0\nl 1 2\nl 3 4\n")
	c := connect(t, s)
	c.send(set(`{"tool": "vertex"}`))
	c.stroke(xy(4, 3), xy(4.01, 0.01))
	c.send(set(`{"tool": "polyline"}`))
	c.clicks(xy(0, 0), xy(0, 3))
	equal(t, "vertices", strings.Count(s.downloadText(t, "format=obj"), "v "), 3)
}

func TestMapsStayOnTheGround(t *testing.T) {
	for _, orthographic := range []bool{false, true} {
		s := serveFiles(t, "roads.geojson", roads)
		c := connect(t, s)
		c.send(set(fmt.Sprintf(`{"tool": "vertex", "orthographic": %v}`, orthographic)))
		c.stroke(s.place(15.99, 47.007), s.place(15.49, 46.507)) // near the corner, on a subdivision vertex
		c.send(set(`{"tool": "polyline"}`))
		c.clicks(s.place(11, 45.5), s.place(14.13, 48.21))
		c.send(set(`{"tool": "move", "snap": false}`))
		c.stroke(s.place(11, 46.5), s.place(11, 47.5))
		c.send(set(`{"tool": "rotate"}`))
		c.stroke(s.place(10, 47), s.place(11, 47))

		m := s.edited(t)
		for i, p := range m.Vertices {
			if altitude := m.Frame.ToDegrees(p).Z; math.Abs(altitude) > 1e-6 {
				t.Fatalf("vertex %d is at an altitude of %g", i, altitude)
			}
		}
		text := s.downloadText(t, "format=geojson")
		saved := parse(t, "saved.geojson", text, format.ReadOptions{Raw: true})
		equal(t, "vertices, records and heights", fmt.Sprint(len(saved.Vertices), saved.Records(), saved.HasZ), "7 4 false")
		near(t, "the corner", saved.Line(1)[1], xy(15.5, 46.5), 0.01)
		near(t, "the drawn start", saved.Line(2)[0], xy(11, 45.5), 1e-6)
		equal(t, "the snapped end", saved.Line(2)[1], xy(14.123456789012344, 48.2))
		equal(t, "the rotated line's attributes", fmt.Sprint(features(t, text)[0].Properties), "map[kind:track lanes:1]")
		equal(t, "edits", s.work.history.last, 4)
	}
}

func TestCurvesAreDraggedAndSavedAsCurves(t *testing.T) {
	s := serveFiles(t, "arch.wkt", "CIRCULARSTRING (0 0, 6.4 3.2, 8 0)\nLINESTRING (-2 -2, 10 -2)\n")
	c := connect(t, s)
	c.send(c.at("hover", xy(4, 4)))
	equal(t, "the curve", c.fact("Curve"), "126.9° arc, radius 4")
	c.send(set(`{"tool": "polyline"}`), c.at("hover", xy(4.01, 0.01)))
	equal(t, "the markers at its centre", c.marks(), "(snap center)")
	c.send(c.at("hover", xy(4.01, 4)))
	equal(t, "the markers at its top", c.marks(), "(snap quadrant)")

	handle := xy(4-4/math.Sqrt(5), 8/math.Sqrt(5))
	c.send(set(`{"tool": "vertex", "snap": false}`), c.at("hover", handle))
	contains(t, "the markers", c.marks(), "(handle held)")
	c.stroke(handle, xy(2, 3), xy(1.2, 2.6))
	saved := s.download(t, "format=wkt")
	equal(t, "the line is all arcs", saved.Curves() >= 2 && len(saved.Path(0).Pieces) == saved.Curves(), true)
	arc := saved.Path(0).Pieces[0].Curve.(curve.Arc)
	for _, p := range []geom.Vec3{xy(0, 0), xy(1.2, 2.6), xy(6.4, 3.2)} {
		equal(t, fmt.Sprint("the arc passes through ", p), math.Abs(p.Sub(arc.Center).Len()-arc.SemiMajor()) < 1e-6, true)
	}
	s.with(func(w *workspace) { c.matches(t, w) })
}

func TestReshapingTools(t *testing.T) {
	s := serve(t, drawing(t))
	c := connect(t, s)
	c.send(set(`{"tool": "insert-vertex", "snap": false}`))
	c.stroke(xy(3, 3), xy(3, 1))
	c.send(set(`{"tool": "delete-vertex"}`))
	c.stroke(xy(0, 2))
	contains(t, "the lines", labels(s.edited(t)), "zigzag wire 21 21 22 23;")
	c.send(set(`{"tool": "select"}`))
	equal(t, "the source after renumbering", c.hovered(xy(3.5, 1.5))+c.fact("Source"), "zigzag21")

	c.send(set(`{"tool": "rotate"}`), c.at("press", xy(8, 0)), c.at("drag", xy(4, 3)))
	equal(t, "the angle", c.fact("By"), "90.0°")
	view := c.View.Camera.View
	near(t, "the previewed end", c.View.Preview.Point(view.Point(xy(8, 0))), view.Point(xy(4, 4)), 1e-9)
	c.send(input{Type: "escape"}, c.at("release", xy(4, 3)), set(`{"tool": "scale"}`), c.at("press", xy(8, 0)), c.at("drag", xy(6, 0)))
	equal(t, "the factor", c.fact("By"), "0.5")
	c.send(c.at("release", xy(6, 0)))
	near(t, "the scaled start", s.edited(t).Line(0)[0], xy(2, 0), 1e-9)
}

func TestBoxCanStopAtMeshes(t *testing.T) {
	s := serveFiles(t, "wall.obj", "v 0 0 0\nv 4 0 0\nv 4 4 0\nv 0 4 0\nf 1 2 3 4\nv 1 1 .5\nv 3 1 .5\nl 5 6\nv 1 3 -.5\nv 3 3 -.5\nl 7 8\n")
	c := connect(t, s)
	for visibleOnly, want := range map[bool]int{false: 2, true: 1} {
		c.send(input{Type: "look", Text: "z"}, set(fmt.Sprintf(`{"tool": "box", "visibleOnly": %v}`, visibleOnly)))
		c.stroke(xy(0.2, 0.2), xy(3.8, 3.8))
		equal(t, "selected", c.Status.Selected, want)
	}
}

func TestUnfinishedPolylineIsNotLost(t *testing.T) {
	points := []geom.Vec3{xy(5, -2), xy(6, -3), xy(5, -3.5)}
	for name, test := range map[string]struct {
		interrupt func(*client)
		vertices  int
	}{
		"undo":     {func(c *client) { c.send(input{Type: "undo"}, input{Type: "enter"}) }, 2},
		"tool":     {func(c *client) { c.send(set(`{"tool": "box"}`)) }, 3},
		"layers":   {func(c *client) { c.send(set(`{"hiddenLayers": [1]}`), input{Type: "enter"}) }, 3},
		"reload":   {func(c *client) { connect(t, c.server).send(input{Type: "enter"}) }, 3},
		"download": {func(c *client) { c.server.download(t, "format=obj") }, 3},
		"add":      {func(c *client) { upload(t, c.server, "add=true", true, "a.obj", oneLine) }, 3},
		"open": {func(c *client) {
			upload(t, c.server, "", true, "a.obj", oneLine)
			c.send(input{Type: "enter"})
		}, 3},
	} {
		s := serve(t, drawing(t))
		c := connect(t, s)
		c.send(set(`{"tool": "polyline", "snap": false}`))
		c.clicks(points...)
		equal(t, "the markers", c.marks(), "(start)")
		c.send(c.at("hover", points[0]))
		equal(t, "the markers over the first vertex", c.marks(), "(snap close)")
		test.interrupt(c)
		m := s.edited(t)
		equal(t, "the line after "+name, fmt.Sprint(m.Name(m.Lines()-1), len(m.Line(m.Lines()-1))), fmt.Sprint("drawn 1", test.vertices))
	}
}

func TestDeleteSparesWhatIsHidden(t *testing.T) {
	for hide, want := range map[string]string{
		`{"section": "x", "sectionFrom": "3"}`:   "zigzag wire 20 21;",
		`{"sourceFrom": "21", "sourceTo": "22"}`: "zigzag wire 20; zigzag wire 23;",
	} {
		s := serve(t, drawing(t))
		c := connect(t, s)
		c.send(set(hide))
		c.stroke(xy(5, 3))
		c.send(input{Type: "delete"})
		contains(t, "the lines", labels(s.edited(t)), "rail steel 10; "+want+" box")
	}
}

func TestDownloadIsSavedOnceConfirmed(t *testing.T) {
	s := serve(t, drawing(t))
	c := connect(t, s)
	c.stroke(xy(4, 0))
	c.send(input{Type: "delete"})
	s.download(t, "format=obj&confirm=true")
	c.send()
	equal(t, "unsaved, and asking", c.Status.Unsaved && c.Notices[len(c.Notices)-1].AsksSaved, true)
	c.send(input{Type: "undo"}, input{Type: "saved"})
	equal(t, "unsaved in another state than the file's", c.Status.Unsaved, true)
	c.send(input{Type: "redo"})
	equal(t, "unsaved in the file's state", c.Status.Unsaved, false)
}

func TestIsolation(t *testing.T) {
	s := serve(t, drawing(t))
	c := connect(t, s)
	c.stroke(xy(4, 0))
	c.send(input{Type: "delete"})
	c.stroke(xy(1, 3))
	c.send(input{Type: "isolate"}, input{Type: "escape"}, input{Type: "undo"})
	contains(t, "the notice", c.told(), "1 line that you have hidden")
	equal(t, "the line that undo brought back", c.hovered(xy(4, 0)), "")
	equal(t, "what is shown", labels(s.download(t, "format=csv&shown=true")), "zigzag wire 20 21 22 23")
}

func TestDrawingShowsItsLayer(t *testing.T) {
	c := connect(t, serve(t, drawing(t)))
	c.send(set(`{"tool": "stroke"}`))
	c.stroke(xy(5, -2), xy(6, -3))
	c.send(set(`{"hiddenLayers": [1, 3]}`))
	c.stroke(xy(5, -3), xy(6, -4))
	equal(t, "the hidden layers", slices.Equal(c.Settings.HiddenLayers, []int{1}), true)
	c.send(set(`{"section": "y", "sectionFrom": "0"}`))
	c.stroke(xy(5, -1), xy(6, -2))
	contains(t, "the notice", c.told(), "cut away")
}

func TestHistoryIsLongAndSaysWhenItIsFull(t *testing.T) {
	s := serve(t, drawing(t))
	c := connect(t, s)
	c.send(set(`{"tool": "stroke", "snap": false}`))
	stroke := []input{c.at("press", xy(5, -2)), c.at("drag", xy(6, -3)), c.at("release", xy(6, -3))}
	c.send(slices.Repeat(stroke, 150)...)
	c.send(slices.Repeat([]input{{Type: "undo"}}, 150)...)
	equal(t, "lines after undoing 150 strokes", s.edited(t).Lines(), 4)
	s.with(func(w *workspace) { w.controller.Options.History = 2 })
	c.send(slices.Repeat(stroke, 4)...)
	equal(t, "the notices", strings.Count(c.told(), "can no longer be undone"), 1)
}
