//go:build !wasm

package viewer

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-rod/rod"
	keyboard "github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"github.com/graze/graze"
	"github.com/graze/graze/camera"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/format"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

func TestBrowser(t *testing.T) {
	browser := launch(t)
	t.Run("hover", func(t *testing.T) { testHover(t, visit(t, browser, serve(t, drawing(t)))) })
	t.Run("edit and download", func(t *testing.T) { testEditing(t, browser) })
	t.Run("drawn where picked", func(t *testing.T) { testDrawnWherePicked(t, browser) })
	t.Run("cube", func(t *testing.T) { testCube(t, visit(t, browser, serveFiles(t, "cube.obj", wireCube))) })
	t.Run("map snap", func(t *testing.T) { testMapSnap(t, visit(t, browser, serveFiles(t, "roads.geojson", roads))) })
	t.Run("print level", func(t *testing.T) { testPrintLevel(t, visit(t, browser, serveFiles(t, "cup.gcode", cup()))) })
	t.Run("files and tabs", func(t *testing.T) { testFilesAndTabs(t, browser) })
}

func testHover(t *testing.T, b *tab) {
	draws := b.eval(`() => sceneDraws`)
	b.hover(xy(4, 0))
	equal(t, "the title", b.text("#hit-title"), "rail")
	b.expectFacts("Layer=steel Source=10 Line=0 Segment=0, at t 0.5000")
	b.expectFacts("Point=4.000, 0.000, 0.000")
	equal(t, "the time is shown", strings.HasSuffix(b.text("#hit-time"), " µs"), true)

	// The radius is 5 pixels, from a line that is 2 wide.
	end := b.server.pixelOf(xy(8, 0))
	b.point(camera.Pixel{X: end.X + 5.5, Y: end.Y})
	b.expectFacts("t 1.0000")
	b.point(camera.Pixel{X: end.X + 6.5, Y: end.Y})
	equal(t, "the panel just beyond the end", b.facts(), "")

	b.hover(xy(8, -1.75))
	equal(t, "a name that looks like markup", b.text("#hit-title")+b.text("#layers li"), markup+markup+"only")
	equal(t, "images in the panel", b.eval(`() => document.querySelectorAll("aside img").length`), "0")
	equal(t, "times the scene was drawn", b.eval(`() => sceneDraws`), draws)

	// Within one task no reply can arrive, so all but the first input have to wait.
	b.eval(`() => {
		const canvas = document.querySelector("canvas");
		canvas.setPointerCapture = () => {};
		sent.length = 0;
		const types = [...Array(50).fill("move"), "down", ...Array(3).fill("move"), "up", "move", "move"];
		for (const type of types) canvas.dispatchEvent(new PointerEvent("pointer" + type, { clientX: 60, clientY: 60 }));
	}`)
	b.settle()
	equal(t, "the inputs sent", b.eval(`() => sent.join(" ")`), "hover hover press drag drag drag release hover")

	b.press(keyboard.Key('?'))
	equal(t, "the help lists the lasso", strings.Contains(b.text("dialog[open]"), "Lasso"), true)

	// Firefox refuses a draw of over 30 million vertices.
	equal(t, "a long draw", b.eval(`async () => {
		const { Program } = await import(new URL("draw/gl.js", location.href));
		let next = 6, most = 0, first;
		const calls = {
			getProgramParameter: (_, name) => name === "linked", LINK_STATUS: "linked", getShaderParameter: () => true,
			uniform1i: (_, value) => (first = value),
			drawArrays: (_, from, count) => { if (first + from === next && count % 3 === 0) next += count; most = Math.max(most, from + count); },
		};
		new Program(new Proxy(calls, { get: (own, name) => own[name] ?? (() => {}) }), {}).draw({}, 6, 90e6);
		return [next, most <= 30e6].join();
	}`), "90000006,true")
}

func testCube(t *testing.T, b *tab) {
	corner, there := geom.Vec3{X: 1, Y: 1, Z: 1}, geom.Vec3{X: 1.2, Y: 1.1, Z: 1}
	b.press(keyboard.KeyE)
	b.stroke(corner, there)
	equal(t, "vertices in the file", strings.Count(b.server.downloadText(t, "format=obj"), "v "), 8)
	equal(t, "the corner is still there", slices.Contains(b.server.edited(t).Vertices, corner), false)

	b.press(keyboard.ControlLeft, keyboard.KeyZ)
	check(t, b.page.Keyboard.Press(keyboard.ControlLeft))
	b.stroke(corner, there)
	check(t, b.page.Keyboard.Release(keyboard.ControlLeft))
	equal(t, "vertices after detaching a line", strings.Count(b.server.downloadText(t, "format=obj"), "v "), 9)

	// A button that was clicked last does not take the Enter that finishes a polyline.
	lines := b.server.edited(t).Lines()
	b.press(keyboard.KeyP)
	b.stroke(geom.Vec3{X: 0.3, Y: 0.5, Z: 1})
	b.stroke(geom.Vec3{X: 0.7, Y: 0.6, Z: 1})
	b.eval(`() => document.querySelector("#undo").focus()`)
	b.press(keyboard.Enter)
	equal(t, "lines after Enter", b.server.edited(t).Lines(), lines+1)
}

func testMapSnap(t *testing.T, b *tab) {
	b.press(keyboard.KeyE)
	b.hover(b.server.place(12, 47))
	check(t, b.page.Mouse.Down(proto.InputMouseButtonLeft, 1))
	b.hover(b.server.place(14.13, 48.21))
	equal(t, "the snap marker", b.text(".mark.snap"), "end")
	check(t, b.page.Mouse.Up(proto.InputMouseButtonLeft, 1))
	b.settle()
	contains(t, "the file", compact(b.server.downloadText(t, "format=geojson")), "[[10,46],[14.123456789012344,48.2]]")

	b.press(keyboard.KeyV)
	b.hover(b.server.place(16, 47))
	b.expectFacts("lanes=4")
	b.choose("#colour", "attribute:kind")
	contains(t, "the legend", b.text("#legend"), "motorway")
}

func testPrintLevel(t *testing.T, b *tab) {
	b.click("#level-up")
	b.press(keyboard.BracketRight)
	equal(t, "the level", b.eval(`() => document.querySelector("#level-number").value`), "2")
	b.hover(geom.Vec3{X: 20, Y: 0, Z: 3})
	b.expectFacts("G-code line=")
	equal(t, "the title", b.text("#hit-title"), "extrude move")
	b.expectFacts("level=2")
	b.point(camera.Pixel{X: 2, Y: 2})
	equal(t, "level 2 is drawn", b.isDrawnAt(geom.Vec3{X: 20, Y: 0, Z: 3}), true)
	equal(t, "level 0 is drawn", b.isDrawnAt(geom.Vec3{X: 20, Y: 0, Z: 1}), false)

	// The answer to the first field of a range must not wipe what is being typed in the second.
	b.click("#filter-section summary")
	b.eval(`() => Object.assign(document.querySelector("#source-to"), { value: "4" }).focus()`)
	b.choose("#source-from", "37")
	equal(t, "the second field", b.eval(`() => document.querySelector("#source-to").value`), "4")
}

func testEditing(t *testing.T, browser *rod.Browser) {
	s := serve(t, drawing(t))
	b := visit(t, browser, s)
	const tolerance = 1e-3 // a browser keeps pointer positions in float32

	b.press(keyboard.KeyE)
	b.stroke(xy(2, 4), xy(2, 3.5), xy(1, 3.5))
	near(t, "the dragged vertex", s.edited(t).Line(1)[1], xy(1, 3.5), tolerance)
	b.hover(xy(10, 2))
	check(t, b.page.Mouse.Down(proto.InputMouseButtonLeft, 1))
	b.hover(xy(8.05, 0.05))
	equal(t, "the snap marker", b.text(".mark.snap"), "end")
	check(t, b.page.Mouse.Up(proto.InputMouseButtonLeft, 1))

	b.press(keyboard.KeyL)
	b.stroke(xy(-0.3, -1), xy(5, -1), xy(5, -4.3), xy(-0.3, -4.3))
	equal(t, "the status", b.text("#selected"), "1 selected")
	b.press(keyboard.KeyI)
	equal(t, "what a download holds when isolated", b.eval(`() => document.querySelector("[name=scope]:checked").value`), "shown")
	b.press(keyboard.KeyI)
	b.press(keyboard.Delete)
	equal(t, "lines after deleting", s.edited(t).Lines(), 3)
	b.press(keyboard.ControlLeft, keyboard.KeyZ)

	b.press(keyboard.KeyX)
	b.stroke(xy(4, 0.8), xy(4, -0.8))
	b.stroke(xy(2, -3.5), xy(2, -4.3))
	b.click("#undo")
	equal(t, "the rail is drawn", b.isDrawnAt(xy(3, 0)), true)
	equal(t, "the erased part is drawn", b.isDrawnAt(xy(4, 0)), false)
	equal(t, "the restored part is drawn", b.isDrawnAt(xy(2, -4)), true)

	wait, handle := b.page.HandleDialog()
	go b.page.Eval(`() => location.reload()`) //nolint:errcheck // the dialog blocks it, and the reload cuts it off
	equal(t, "the dialog before leaving", wait().Type, proto.PageDialogTypeBeforeunload)
	check(t, handle(&proto.PageHandleJavaScriptDialog{Accept: true}))
	b.until(`sent.length > 0 && !sent.includes("press")`)
	b.settle()
	equal(t, "the erased part is drawn after a reload", b.isDrawnAt(xy(4, 0)), false)

	folder := t.TempDir()
	check(t, proto.BrowserSetDownloadBehavior{Behavior: "allow", DownloadPath: folder}.Call(browser))
	b.click("#download")
	b.click("#formats [value=csv]")
	b.until(`document.querySelector(".notice .saved")`)
	equal(t, "unsaved until the user has seen the file", s.Unsaved(), true)
	b.click(".notice .saved")
	b.until(`document.querySelector("#unsaved").hidden`)
	path := filepath.Join(folder, "drawing-edited.csv")
	eventually(t, "the file is saved", func() bool { info, err := os.Stat(path); return err == nil && info.Size() > 0 })
	m, err := format.ReadFile(t.Context(), path, format.ReadOptions{})
	check(t, err)
	equal(t, "the file", labels(m), "rail steel 10; rail steel 10; zigzag wire 20 21 22 23; box wire 30 31 32 33; markup markup 40")
	near(t, "the dragged vertex", m.Line(2)[1], xy(1, 3.5), tolerance)
	equal(t, "the snapped vertex", m.Line(2)[4], xy(8, 0))
	near(t, "the middle of the gap", m.Line(0)[1].Add(m.Line(1)[0]).Scale(0.5), xy(4, 0), tolerance)
}

// A picture is the canvas as the screen shows it.
type picture struct {
	image.Image
	corner image.Point
	scale  float64
}

func (b *tab) picture() picture {
	const showRest = `(visibility) => { for (const e of document.querySelectorAll("main > :not(canvas)")) e.style.visibility = visibility; }`
	b.eval(showRest, "hidden")
	defer b.eval(showRest, "")
	data, err := b.page.Screenshot(false, nil)
	check(b.t, err)
	p := picture{}
	p.Image, err = png.Decode(bytes.NewReader(data))
	check(b.t, err)
	_, err = fmt.Sscan(b.eval(`() => devicePixelRatio`), &p.scale)
	check(b.t, err)
	box := b.canvas()
	p.corner = image.Pt(int(box.X*p.scale), int(box.Y*p.scale))
	return p
}

// ink returns how much brighter than the background a device pixel is, from 0 to 255.
func (p picture) ink(x, y int) float64 {
	brightness := func(x, y int) float64 {
		r, g, b, _ := p.At(p.corner.X+x, p.corner.Y+y).RGBA()
		return float64(max(r, g, b) >> 8)
	}
	return max(brightness(x, y)-brightness(0, 0), 0)
}

func (b *tab) isDrawnAt(point geom.Vec3) bool {
	at := b.server.pixelOf(point)
	return b.picture().ink(int(at.X), int(at.Y)) > 40
}

// farFromOrigin returns lines and a tube at survey coordinates, and a far point that pulls the local origin 50 km away.
func farFromOrigin(t *testing.T) (*model.Model, geom.Vec3) {
	site := geom.Vec3{X: 4.5e6, Y: 300, Z: 5.5e6}
	at := func(x, y, z float64) geom.Vec3 { return site.Add(geom.Vec3{X: x, Y: y, Z: z}.Scale(0.01)) }
	var b model.Builder
	check(t, b.Line("wire", "", model.Number(1), at(-4, 3, 3), at(4, 4, -3)))
	check(t, b.Line("bend", "", model.Number(1), at(-4, 0, 0), at(0, 1, 2), at(3, -1, -3)))
	b.Begin("tube", "")
	for _, p := range []geom.Vec3{at(-3, -3, 1), at(2, -3, 3), at(4, -4, -2)} {
		check(t, b.Vertex(p, model.Number(1)))
		check(t, b.Radius(0.004))
	}
	check(t, b.Line("benchmark", "", model.Number(2), site.Add(geom.Vec3{X: 1e5})))
	return b.Model(), site
}

func testDrawnWherePicked(t *testing.T, browser *rod.Browser) {
	m, site := farFromOrigin(t)
	s := serve(t, m)
	s.with(func(w *workspace) {
		w.nav.opening = w.everything().Within(document.Around(site, 1))
		w.nav.orbit.Eye = w.nav.orbit.Target.Add(geom.Vec3{X: 0.3, Y: 0.3, Z: 1})
	})
	b := visit(t, browser, s)
	for _, window := range []struct {
		width, height int
		scale         float64
		key           keyboard.Key
	}{{860, 560, 1, keyboard.Escape}, {800, 490, 2, keyboard.Escape}, {901, 523, 1, keyboard.KeyO}} {
		check(t, b.page.SetViewport(&proto.EmulationSetDeviceMetricsOverride{
			Width: window.width, Height: window.height, DeviceScaleFactor: window.scale,
		}))
		b.until(fmt.Sprintf(`innerWidth == %d && canvas.width == canvas.clientWidth * %g`, window.width, window.scale))
		b.press(window.key)
		b.point(camera.Pixel{X: 2, Y: 2})
		p := b.picture()
		comparePixels(t, s, p)

		// The real pointer, put on the middle of the ink, is on the line.
		for _, along := range []float64{0.2, 0.8} {
			guess := s.pixelOf(geom.Segment{A: m.Line(0)[0], B: m.Line(0)[1]}.At(along))
			x, sum, moment := int(guess.X*p.scale), 0.0, 0.0
			for y := int((guess.Y - 12) * p.scale); y < int((guess.Y+12)*p.scale); y++ {
				sum, moment = sum+p.ink(x, y), moment+p.ink(x, y)*(float64(y)+0.5)
			}
			b.point(camera.Pixel{X: (float64(x) + 0.5) / p.scale, Y: moment / sum / p.scale})
			equal(t, "the title", b.text("#hit-title"), "wire")
			equal(t, "all of a long point shows", b.eval(`() => {
				const [point, panel] = ["#hit-facts dd", "#inspector"].map((selector) => document.querySelector(selector));
				return point.scrollWidth <= point.clientWidth && point.getBoundingClientRect().bottom <= panel.getBoundingClientRect().bottom;
			}`), "true")
			s.with(func(w *workspace) {
				if off := w.update.Hover.Pixels; off > 0.3 {
					t.Errorf("in %v the line is drawn %.2f pixels from where it is picked", window, off)
				}
			})
		}
	}
}

// comparePixels picks at every device pixel. One with ink is within a pixel of a
// hit, and one without is not inside by more than a quarter.
func comparePixels(t *testing.T, s *Server, p picture) {
	s.with(func(w *workspace) {
		hits := func(x, y, radius float64) bool {
			at := camera.Pixel{X: (x + 0.5) / p.scale, Y: (y + 0.5) / p.scale}
			_, found := w.doc.Scene.Pick(w.cam, at, graze.PickOptions{Radius: radius / p.scale})
			return found
		}
		viewport := w.cam.Config().Viewport
		inked, wrong := 0, []image.Point{}
		for row := range int(viewport.Height * p.scale) {
			for column := range int(viewport.Width * p.scale) {
				x, y, ink := float64(column), float64(row), p.ink(column, row) > 0
				inside := hits(x-0.25, y, 0) && hits(x+0.25, y, 0) && hits(x, y-0.25, 0) && hits(x, y+0.25, 0)
				if ink {
					inked++
				}
				if ink && !hits(x, y, 1) || !ink && inside {
					wrong = append(wrong, image.Pt(column, row))
				}
			}
		}
		if least := 2000 * p.scale * p.scale; len(wrong) > 0 || float64(inked) < least {
			t.Errorf("at scale %g, %d pixels have ink, and %d disagree with the pick: %v", p.scale, inked, len(wrong), wrong[:min(len(wrong), 5)])
		}
	})
}

func testFilesAndTabs(t *testing.T, browser *rod.Browser) {
	s := serve(t, drawing(t))
	b := visit(t, browser, s)
	drop := func(name, content string) { b.drop("body", name, content) }
	drop("bad.obj", "v 0 0 0\nl 1 7\n")
	b.until(`document.querySelector(".notice.error")?.textContent.includes("bad.obj")`)

	b.click(".notice.error .close")
	equal(t, "the notices after closing one", b.text("#notices"), "")

	b.click("#clash-section summary")
	b.eval(`() => { document.querySelector("#clash-within").value = "1,5"; }`)
	b.click("#clash-find")
	b.click("#clashes button")
	b.expectFacts("Distance=1.09322 From=rail")

	b.stroke(xy(8, 0))
	b.press(keyboard.Delete)
	drop("bad.obj", "v 0 0 0\nl 1 7\n")
	b.click("#discard [value=discard]")
	b.until(`document.querySelector(".notice.error")`)
	drop("good.obj", oneLine)
	b.click("#discard [value=keep]")
	equal(t, "unsaved after keeping the edits", s.Unsaved(), true)
	drop("good.obj", oneLine)
	b.click("#discard [value=discard]")
	b.until(`document.querySelector("#files").textContent == "good.obj"`)
	b.hover(xy(0.5, 0.5))
	equal(t, "the title", b.text("#hit-title"), "wire")
	equal(t, "the notices after a good file", b.text("#notices"), "")

	b.drop("#drop-add", "pipes.csv", pipeTable)
	b.click("#table[open] [value=open]")
	b.until(`document.querySelector("#files").textContent == "good.obj, pipes.csv"`)
	equal(t, "the lines", s.edited(t).Lines(), 3)
	b.click("#file-list input")
	b.hover(xy(0.5, 0.5))
	equal(t, "the panel over a hidden file", b.facts(), "")

	second := visit(t, browser, s)
	b.until(`document.querySelector("#halt-title").textContent == "Open in another tab"`)
	b.eval(`() => { window.fetch = () => problems.push("a tab without the view sent a file"); }`)
	drop("good.obj", oneLine)
	s.with(func(*workspace) { _ = s.tab.CloseNow() })
	second.until(`document.querySelector("#halt-title").textContent == "Connection lost"`)
}
