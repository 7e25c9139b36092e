//go:build !wasm

package viewer

import (
	"fmt"
	"math"
	"net/http"
	"strings"
	"testing"

	"github.com/graze/graze"
	"github.com/graze/graze/camera"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/cmd/graze/internal/sample"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// labels lists each line as its name, its layer and its segments' sources.
func labels(m *model.Model) string {
	var lines []string
	for line := range m.Lines() {
		text := m.Name(line) + " " + m.Layer(line)
		for segment := range len(m.Line(line)) - 1 {
			text += " " + m.Source(line, segment).String()
		}
		lines = append(lines, strings.TrimSpace(strings.ReplaceAll(text, markup, "markup")))
	}
	return strings.Join(lines, "; ")
}

func (c *client) hovered(p geom.Vec3) string {
	c.send(c.at("hover", p))
	return c.Inspection.Title
}

func TestDownloadKeepsTheLabelsOfPieces(t *testing.T) {
	s := serve(t, drawing(t))
	c := connect(t, s)
	c.send(set(`{"tool": "erase"}`))
	c.stroke(xy(3, 3))  // segment 1 of the zigzag
	c.stroke(xy(8, 3))  // and segment 3, now of a piece
	c.stroke(xy(4, -3)) // the closed box, whose one piece runs through its start
	c.send(set(`{"tool": "vertex"}`))
	c.stroke(xy(6, 4), xy(6, 3))
	c.send(set(`{"tool": "stroke"}`))
	c.stroke(xy(5, -2), xy(6, -3))

	equal(t, "the hovered piece", c.hovered(xy(2, -2)), "")
	c.send(set(`{"tool": "select"}`))
	equal(t, "the hovered piece", c.hovered(xy(2, -2))+" "+c.fact("Source"), "box 30")
	c.stroke(xy(5, 2.5))
	equal(t, "the selection", labels(s.download(t, "format=csv&selection=true")), "zigzag wire 21 22 23")
	equal(t, "unsaved after downloading the selection", s.Unsaved(), true)

	equal(t, "the scene", labels(s.download(t, "format=csv")),
		"rail steel 10; zigzag wire 20 21; zigzag wire 21 22 23; zigzag wire 23; box wire 31 32 33 30 31; markup markup 40; drawn 1 drawn")
	equal(t, "unsaved after downloading the scene", s.Unsaved(), false)
	c.send(input{Type: "undo"})
	equal(t, "unsaved after undo", c.Status.Unsaved, true)
	c.send(input{Type: "redo"})
	equal(t, "unsaved after redo", c.Status.Unsaved, false)
}

func TestDownloadKeepsTheCoordinateSystem(t *testing.T) {
	m := strokes(t, 200)
	m.CRS = "EPSG:27700"
	equal(t, "the CRS", serve(t, m).download(t, "format=geojson").CRS, m.CRS)
}

func TestDownloadReportsLosses(t *testing.T) {
	s := serve(t, sample.Model())
	c := dial(t, s)
	want := model.Summarize(sample.Model())
	equal(t, "the totals in OBJ", model.Summarize(s.download(t, "format=obj")), want)
	s.download(t, "format=tck")
	c.send()
	last := c.Notices[len(c.Notices)-1].Text
	if !strings.Contains(last, "drawing-edited.tck") || !strings.Contains(last, fmt.Sprint(want.Triangles)) {
		t.Errorf("the notice %q does not name the file and count the triangles", last)
	}
	for _, query := range []string{"format=gcode", "format=obj&selection=true"} {
		response, _ := s.request(t, "POST", "download?"+query, nil, nil)
		equal(t, query, response.StatusCode, http.StatusBadRequest)
	}
}

func TestWhatIsHiddenIsNotPicked(t *testing.T) {
	for _, test := range []struct {
		hide          input
		hidden, shown geom.Vec3
	}{
		{set(`{"hiddenLayers": [2]}`), xy(1, 3), xy(4, 0)},
		{set(`{"sourceFrom": "21", "sourceTo": "22"}`), xy(1, 3), xy(3, 3)},
		{set(`{"section": "x", "sectionTo": "3"}`), xy(4, 0), xy(2, 0)},
		{set(`{"section": "x", "sectionFrom": "2,5", "sectionTo": "6"}`), xy(2, 0), xy(4, 0)},
		{set(`{"section": "x", "sectionFrom": "2,5", "sectionTo": "6"}`), xy(7, 0), xy(4, 0)},
		{set(`{"where": "name != \"zigzag\" || source > 20"}`), xy(1, 3), xy(3, 3)},
		{input{Type: "isolate"}, xy(1, 3), xy(4, 0)},
	} {
		c := connect(t, serve(t, drawing(t)))
		c.stroke(xy(4, 0))
		c.send(input{Type: "escape"})
		if test.hide.Type == "isolate" {
			c.stroke(xy(4, 0))
			c.send(input{Type: "isolate"}, input{Type: "escape"})
		} else {
			c.send(test.hide)
		}
		if c.hovered(test.hidden) != "" || c.hovered(test.shown) == "" {
			t.Errorf("after %s %s, %v is picked or %v is not", test.hide.Type, test.hide.Settings, test.hidden, test.shown)
		}
	}
}

func TestHidingDeselects(t *testing.T) {
	c := connect(t, serve(t, drawing(t)))
	c.stroke(xy(1, 3))
	equal(t, "selected", c.Status.Selected, 1)
	c.send(set(`{"hiddenLayers": [2]}`), input{Type: "delete"})
	equal(t, "the status", c.Status, status{})
}

func TestCriteriaAreWhereTheControlsStart(t *testing.T) {
	w, err := newWorkspace(documentOf(t, drawing(t)), Options{Criteria: document.Criteria{
		Layers:  []string{"wire"},
		Planes:  []geom.Plane{{Point: xy(1.5, 0), Normal: xy(1, 0)}},
		Sources: document.SourceRange{To: model.Number(30)},
	}})
	check(t, err)
	for p, want := range map[geom.Vec3]bool{xy(3, 3): true, xy(2, -2): true, xy(4, 0): false, xy(1, 3): false, xy(4, -3): false} {
		at, _, _ := w.cam.Project(p)
		w.handle([]input{{Type: "hover", At: pair(at)}})
		equal(t, fmt.Sprint("hovered at ", p), w.update.Hover != nil, want)
	}
}

func TestMeasure(t *testing.T) {
	c := connect(t, serve(t, drawing(t)))
	c.stroke(xy(4, 0)) // a selection is no part of a measurement
	c.send(set(`{"tool": "measure"}`))
	c.stroke(xy(1, 3))
	c.stroke(xy(2, -4))
	equal(t, "the measurement", c.fact("From")+" "+c.fact("To")+" "+c.fact("Distance"), "zigzag box 4")
	c.stroke(xy(4, 0))
	equal(t, "the distance after a third click", c.fact("Distance"), "")
	c.stroke(xy(8, -1.75))
	equal(t, "the second measurement", c.fact("Distance"), length(3.5/math.Hypot(2, 2.5)))
	c.clicks(xy(1, -2), xy(2, -4))
	equal(t, "between two sides of the box", c.fact("Distance")+", "+c.fact("Clicks"), "2, 2.23607 apart")
}

func (c *client) land() geom.Vec3 {
	equal(c.t, "flying", c.Status.Flying, true)
	c.send(input{Type: "land"})
	cam, err := camera.New(c.View.Camera)
	check(c.t, err)
	return cam.Unproject(camera.Pixel{X: 400, Y: 300}, cam.Eye().Z)
}

func TestJumpToARecord(t *testing.T) {
	c := connect(t, serve(t, drawing(t)))
	c.send(input{Type: "jump", Text: "22"})
	equal(t, "the panel", c.Inspection.Title+" "+c.fact("Segment"), "zigzag 2, at t 0.0000")
	equal(t, "the slots lit", fmt.Sprint(c.Overlay.Lit), "[[4 1]]")
	near(t, "the middle of the view", c.land(), xy(5, 3), 1e-9)
	c.send(input{Type: "jump", Text: "25"})
	equal(t, "the next record", c.fact("Source"), "30")
	equal(t, "notices", len(c.Notices), 1)
}

func TestFitAndJumpKeepToTheSection(t *testing.T) {
	c := connect(t, serve(t, drawing(t)))
	c.send(set(`{"section": "x", "sectionFrom": "5", "sectionTo": "7"}`), input{Type: "fit"})
	near(t, "the middle of the view", c.land(), xy(6, 0.5), 1e-9)
	c.send(input{Type: "jump", Text: "20"})
	equal(t, "the first record that is not cut away", c.fact("Source")+" "+c.fact("Segment"), "22 2, at t 0.5000")
	near(t, "the middle of the view", c.land(), xy(5.5, 3.5), 1e-9)
}

func TestRangeIsTypedFromLeftToRight(t *testing.T) {
	c := connect(t, serve(t, drawing(t)))
	c.send(set(`{"sourceFrom": "10", "sourceTo": "20"}`), set(`{"sourceFrom": "30"}`))
	equal(t, "the notices and the warning", c.told()+c.Status.Warning, "Nothing is shown: 30 comes after 20.")
	c.send(set(`{"sourceTo": "31"}`))
	equal(t, "the warning and the hover", c.Status.Warning+c.hovered(xy(2, -2)), "box")
}

func TestNumbers(t *testing.T) {
	for text, want := range map[string]float64{"0,5": 0.5, " 0,125": 0.125, "-12,25": -12.25, "1234,567": 1234.567, "1e3": 1000} {
		got, err := parseNumber(text)
		check(t, err)
		equal(t, text, got, want)
	}
	for text, want := range map[string]string{"1,234": "1.234 or 1234", "1,2,3": "not a number", "Inf": "not a number"} {
		_, err := parseNumber(text)
		contains(t, text, fmt.Sprint(err), want)
	}
	for x, want := range map[float64]string{1234: "1234", -999.7: "-999.7", 5432109.8: "5432110", 1.0932: "1.09", 0: "0", 2e-9: "2e-09"} {
		equal(t, "rounded", rounded(x, 3), want)
	}
}

func TestNavigation(t *testing.T) {
	s := serve(t, drawing(t))
	c := connect(t, s)
	p := xy(6, 4)
	before := s.pixelOf(p)
	apart := func(a, b camera.Pixel) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }
	span := apart(before, s.pixelOf(xy(0, 0)))

	c.send(input{Type: "wheel", At: pair(before), Amount: -300})
	if apart(s.pixelOf(p), before) > 1e-6 || apart(before, s.pixelOf(xy(0, 0))) < 1.5*span {
		t.Errorf("zooming in moved %v from %v to %v, or did not magnify", p, before, s.pixelOf(p))
	}
	c.send(input{Type: "press", Button: rightButton}, input{Type: "drag", At: [2]float64{30, 40}}, input{Type: "release"})
	if want := (camera.Pixel{X: before.X + 30, Y: before.Y + 40}); apart(s.pixelOf(p), want) > 1e-6 {
		t.Errorf("panning moved %v to %v, want %v", p, s.pixelOf(p), want)
	}
	c.stroke(p, xy(6, 4.5))
	equal(t, "selected by orbiting from a line", c.Status.Selected, 0)

	// The camera that the page offers to copy picks what the page does.
	cam, err := camera.New(c.View.Camera)
	check(t, err)
	hit, ok := s.work.doc.Scene.Pick(cam, s.pixelOf(p), graze.PickOptions{})
	equal(t, "a hit, and a tilted view", ok && cam.Forward().Z > -0.99, true)
	near(t, "the hit", hit.Point, p, 1e-9)
}

func TestFirstViewIsTheCommands(t *testing.T) {
	doc := documentOf(t, strokes(t, 2000))
	w, err := newWorkspace(doc, Options{})
	check(t, err)
	w.handle([]input{{Type: "resize", At: [2]float64{300, 900}}})
	want := doc.Orbit(camera.Viewport{Width: 300, Height: 900})
	near(t, "the eye", w.nav.orbit.Eye, want.Eye, 1e-9)
	near(t, "the target", w.nav.orbit.Target, want.Target, 1e-9)
}

func TestOpeningView(t *testing.T) {
	opened := func(format string, lines ...[]geom.Vec3) *workspace {
		var b model.Builder
		for _, line := range lines {
			check(t, b.Line("", "", model.Source{}, line...))
		}
		m := b.Model()
		m.Format = format
		w, err := newWorkspace(documentOf(t, m), Options{})
		check(t, err)
		w.handle([]input{{Type: "resize", At: [2]float64{800, 600}}})
		return w
	}
	const far = -3e6
	slope := opened("gltf", []geom.Vec3{{X: far + 90, Y: far, Z: far}, {X: far, Y: far + 90, Z: far}, {X: far, Y: far, Z: far + 90}})
	near(t, "the direction to a tilted slope", slope.cam.Forward(), geom.Vec3{X: 1, Y: 1, Z: 1}.Unit(), 1e-9)

	var vase []geom.Vec3
	for i := range 20_000 {
		sin, cos := math.Sincos(float64(i) / 2)
		vase = append(vase, geom.Vec3{X: 100 + 10*cos, Y: 100 + 10*sin, Z: float64(i) / 1000})
	}
	toolpath := opened("gcode", []geom.Vec3{{}, xy(200, 0), vase[0]}, vase)
	near(t, "the target for a toolpath", toolpath.nav.orbit.Target, geom.Vec3{X: 100, Y: 100, Z: 10}, 3)

	for _, w := range []*workspace{opened("gcode", []geom.Vec3{xy(1, 1)}), opened("obj", []geom.Vec3{{}, {X: 1, Y: 1, Z: 1}})} {
		at, _, _ := w.cam.Project(w.box.Center())
		w.handle([]input{{Type: "hover", At: pair(at)}})
		equal(t, "a lone point or segment is hovered", w.update.Hover != nil && at.X > 0 && at.X < 800, true)
	}
}
