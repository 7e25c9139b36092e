package viewer

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/edit"
	"github.com/graze/graze/geom"
)

// An input is one thing that happened in the page, which sends them as a JSON array.
type input struct {
	Type string `json:"type"`
	// At is the pointer, or the canvas's size, in CSS pixels.
	At     [2]float64 `json:"at"`
	Button int        `json:"button"`
	Shift  bool       `json:"shift"`
	Alt    bool       `json:"alt"`
	// Control is Ctrl, or ⌘.
	Control  bool            `json:"control"`
	Amount   float64         `json:"amount"`
	Text     string          `json:"text"`
	Settings json.RawMessage `json:"settings"`
}

func (in input) pixel() camera.Pixel { return camera.Pixel{X: in.At[0], Y: in.At[1]} }

// The buttons, as a browser numbers them.
const (
	leftButton = iota
	middleButton
	rightButton
)

// keys are the inputs that the controller takes as they are.
var keys = map[string]edit.EventKind{
	"escape": edit.Escape, "enter": edit.Enter, "delete": edit.Delete, "cycle": edit.Cycle, "undo": edit.Undo, "redo": edit.Redo,
}

// A pointer is what the inputs so far say of the mouse.
type pointer struct {
	at            camera.Pixel
	shift, detach bool
	// stale says that the camera, the scene or the settings changed since the controller's last look.
	stale bool

	// editing says that the controller heard the press that is being held.
	editing bool
	// steer, if not nil, is how that press moves the camera, and steering says that it has begun to.
	steer    func(dx, dy float64)
	steering bool
	from     camera.Pixel
}

// clickSlop is how far, in pixels, a click may wander without moving the camera. The controller's is the same.
const clickSlop = 3

// handle acts on a batch of inputs.
func (w *workspace) handle(inputs []input) {
	for _, in := range inputs {
		before := w.nav
		w.notifyError(w.dispatch(in))
		if w.nav.orbit == before.orbit && w.nav.viewport == before.viewport {
			continue
		}
		w.pointer.stale = true
		if w.updateCamera() != nil { // as after zooming out for ever
			w.nav = before
		}
	}
	if w.pointer.stale && !w.pointer.steering {
		_ = w.updateCamera() // the bounds may have grown; failing that, the old camera will do
		w.forward(edit.Move, stay)
		w.pointer.stale = false
	}
}

func (w *workspace) dispatch(in input) error {
	if kind, ok := keys[in.Type]; ok {
		if kind == edit.Escape {
			w.focus = focus{}
		}
		w.forward(kind, stay)
		return nil
	}
	switch in.Type {
	case "hover", "press", "drag", "release", "wheel", "double":
		w.point(in)
	case "leave":
		if len(w.update.Drawing) == 0 { // a polyline waits for the pointer's return
			w.forward(edit.Leave, stay)
		}
	case "cancel":
		w.pointer = pointer{}
		w.forward(edit.Leave, stay)
	case "shift":
		w.pointer.shift, w.pointer.stale = in.Shift, true
	case "resize":
		w.nav.resize(in.At[0], in.At[1])
	case "tick":
		w.nav.advance(time.Now())
	case "land":
		w.nav.advance(time.Now().Add(flightTime))
	case "fit":
		w.fit()
	case "look":
		w.nav.look(in.Text, w.everything())
	case "settings":
		err := w.changeSettings(in.Settings)
		if err != nil {
			delete(w.sent, "settings") // so that the page's controls go back
		}
		return err
	case "step":
		return w.changeSettings(fmt.Appendf(nil, `{"level": %d}`, w.settings.Level+int(in.Amount)))
	case "saved":
		w.history.saved = w.history.offered
	case "isolate":
		return w.isolate()
	case "jump":
		return w.jump(in.Text)
	case "finding":
		return w.showFinding(int(in.Amount))
	case "refresh":
	default:
		return fmt.Errorf("the page sent an unknown input, %q", in.Type)
	}
	return nil
}

func (w *workspace) point(in input) {
	p, at := &w.pointer, in.pixel()
	p.at, p.shift, p.detach = at, in.Shift, in.Control
	switch in.Type {
	case "hover":
		w.forward(edit.Move, at)
	case "press":
		w.press(in)
	case "drag":
		w.drag()
	case "release":
		w.release()
	case "wheel":
		if !w.update.CameraFree {
			return
		}
		towards := w.cam.Unproject(at, w.nav.distance())
		w.forward(edit.Move, at)
		if w.update.Hover != nil {
			towards = w.cam.Unproject(at, w.update.Hover.Depth)
		}
		w.nav.zoom(in.Amount, towards)
	case "double":
		if hit := w.update.Hover; hit != nil && w.settings.Tool == "select" {
			w.anchor = hit.Point
			w.nav.centre(hit.Point)
		}
	}
}

func (w *workspace) press(in input) {
	p := &w.pointer
	p.from, p.steer, p.steering = p.at, w.nav.turn, false
	if in.Button == rightButton || in.Shift {
		p.steer = w.nav.pan
	}
	p.editing = in.Button == leftButton && !in.Alt
	if p.editing && w.settings.Tool != toolMeasure { // which leaves the selection alone
		w.forward(edit.Press, p.at)
		if !w.update.CameraFree {
			p.steer = nil
		}
	}
}

func (w *workspace) drag() {
	p := &w.pointer
	if p.editing && !p.steering {
		w.forward(edit.Move, p.at)
	}
	dx, dy := p.at.X-p.from.X, p.at.Y-p.from.Y
	if p.steer != nil && (p.steering || math.Hypot(dx, dy) > clickSlop) {
		p.steer(dx, dy)
		p.from, p.steering = p.at, true
	}
}

func (w *workspace) release() {
	p := &w.pointer
	clicked := p.editing && !p.steering
	kind := edit.Move
	if p.editing && w.settings.Tool != toolMeasure {
		kind = edit.Release
	}
	w.forward(kind, p.at)
	if clicked && w.settings.Tool == "select" {
		w.pin()
	} else if clicked && w.settings.Tool == toolMeasure {
		w.measure()
	}
	p.editing, p.steer, p.steering = false, nil, false
}

// fit flies to the selection, or without one to all that is shown.
func (w *workspace) fit() {
	s := w.everything()
	if slices.ContainsFunc(w.update.Selection, w.isShown) {
		s = w.subject(true)
	}
	if box := s.Bounds(); box.Size() == (geom.Vec3{}) {
		w.nav.flyTo(w.withContext(box))
	} else {
		w.nav.fly(s.Fit(w.nav.orbit, w.nav.viewport))
	}
}
