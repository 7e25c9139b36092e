//go:build !wasm

package viewer

import (
	"os"
	"os/exec"
	"testing"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/devices"
	keyboard "github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/proto"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/testenv"
)

// launch starts the Chromium on PATH, headless, with WebGL in software.
func launch(t *testing.T) *rod.Browser {
	if testing.Short() {
		t.Skip("it starts a browser")
	}
	program, err := exec.LookPath("chromium")
	if err != nil {
		testenv.Missing(t, "chromium")
	}
	l := launcher.New().Bin(program).Leakless(false).NoSandbox(os.Geteuid() == 0).
		Set("use-angle", "swiftshader").Set("enable-unsafe-swiftshader").
		Set("disable-quic").Set("disable-background-networking").Set("disable-component-update").Set("disable-sync")
	address, err := l.Launch()
	check(t, err)
	browser := rod.New().ControlURL(address).DefaultDevice(devices.Clear)
	t.Cleanup(func() {
		if browser.Close() != nil {
			l.Kill()
		}
		l.Cleanup()
	})
	check(t, browser.Connect())
	return browser
}

// A tab is the page in a real browser, driven as a user would.
type tab struct {
	t      *testing.T
	server *Server
	page   *rod.Page
}

// probe records what the tests cannot see in the page itself.
const probe = `
window.problems = [];
addEventListener("securitypolicyviolation", (e) => problems.push("policy: " + e.violatedDirective));
addEventListener("error", (e) => problems.push(e.message ?? "a file did not load"), true);
addEventListener("unhandledrejection", (e) => problems.push(String(e.reason)));
const count = (prototype, method, counts) => {
  const original = prototype[method];
  prototype[method] = function (...args) { counts(...args); return original.apply(this, args); };
};
window.sceneDraws = 0;
window.sent = [];
count(WebGL2RenderingContext.prototype, "clear", () => sceneDraws++);
count(WebSocket.prototype, "send", (batch) => sent.push(...JSON.parse(batch).map((input) => input.type)));
`

func visit(t *testing.T, browser *rod.Browser, s *Server) *tab {
	page, err := browser.Page(proto.TargetCreateTarget{})
	check(t, err)
	b := &tab{t, s, page.Timeout(3 * patience)}
	t.Cleanup(func() {
		problems, err := page.Eval(`() => problems.join("; ")`)
		if err == nil && problems.Value.Str() != "" {
			t.Errorf("the page had problems: %s", problems.Value.Str())
		}
		// Unlike closing the page, this does not ask about unsaved edits.
		_, _ = proto.TargetCloseTarget{TargetID: page.TargetID}.Call(browser)
	})
	_, err = b.page.EvalOnNewDocument(probe)
	check(t, err)
	check(t, b.page.SetViewport(&proto.EmulationSetDeviceMetricsOverride{Width: 860, Height: 560, DeviceScaleFactor: 1}))
	check(t, b.page.Navigate(s.URL()))
	b.settle()
	return b
}

func (b *tab) eval(js string, args ...any) string {
	b.t.Helper()
	result, err := b.page.Eval(js, args...)
	check(b.t, err)
	return result.Value.String()
}

// until waits for a condition in the page, which may be loading meanwhile.
func (b *tab) until(condition string) {
	b.t.Helper()
	eventually(b.t, condition, func() bool {
		result, err := b.page.Eval("() => Boolean(" + condition + ")")
		return err == nil && result.Value.Bool()
	})
}

// settle waits until every input so far has been answered and drawn.
func (b *tab) settle() {
	b.t.Helper()
	b.until(`document.querySelector("canvas[aria-busy=false], #halt:not([hidden])")`)
	equal(b.t, "the banner", b.text("#halt-text"), "")
}

func (b *tab) text(selector string) string {
	b.t.Helper()
	return b.eval(`(selector) => document.querySelector(selector).textContent`, selector)
}

// facts returns the panel as "Layer=steel Source=10 …".
func (b *tab) facts() string {
	return b.eval(`() => [...document.querySelectorAll("dt")].map((dt) => dt.textContent + "=" + dt.nextSibling.textContent).join(" ")`)
}

// canvas returns where the canvas is in the window.
func (b *tab) canvas() (box camera.Viewport) {
	result, err := b.page.Eval(`() => document.querySelector("canvas").getBoundingClientRect().toJSON()`)
	check(b.t, err)
	check(b.t, result.Value.Unmarshal(&box))
	return box
}

func (b *tab) point(at camera.Pixel) {
	b.t.Helper()
	box := b.canvas()
	check(b.t, b.page.Mouse.MoveTo(proto.Point{X: box.X + at.X, Y: box.Y + at.Y}))
	b.settle()
}

func (b *tab) hover(p geom.Vec3) { b.point(b.server.pixelOf(p)) }

// stroke presses at the first point, drags through the others, and releases at the last.
func (b *tab) stroke(points ...geom.Vec3) {
	b.t.Helper()
	b.hover(points[0])
	check(b.t, b.page.Mouse.Down(proto.InputMouseButtonLeft, 1))
	for _, p := range points[1:] {
		b.hover(p)
	}
	check(b.t, b.page.Mouse.Up(proto.InputMouseButtonLeft, 1))
	b.settle()
}

// press holds down all the keys but the last, and types that.
func (b *tab) press(keys ...keyboard.Key) {
	b.t.Helper()
	last := len(keys) - 1
	check(b.t, b.page.KeyActions().Press(keys[:last]...).Type(keys[last]).Do())
	b.settle()
}

func (b *tab) click(selector string) {
	b.t.Helper()
	element, err := b.page.Element(selector)
	check(b.t, err)
	check(b.t, element.Click(proto.InputMouseButtonLeft, 1))
	b.settle()
}

func (b *tab) expectFacts(want string) {
	b.t.Helper()
	contains(b.t, "the panel", b.facts(), want)
}

// choose picks a value in a list, or types it in a field.
func (b *tab) choose(selector, value string) {
	b.t.Helper()
	b.eval(`(selector, value) => {
		const control = Object.assign(document.querySelector(selector), { value });
		for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
	}`, selector, value)
	b.settle()
}

// drop drops a file on an element.
func (b *tab) drop(selector, name, content string) {
	b.t.Helper()
	b.eval(`(selector, name, content) => {
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([content], name));
		document.querySelector(selector).dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
	}`, selector, name, content)
}
