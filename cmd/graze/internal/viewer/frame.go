package viewer

import (
	"encoding/json"
	"fmt"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/geom"
)

// A reply answers a batch of inputs: binary messages, and then a frame. The
// frame is a JSON object of the sections that changed; page/types.js lists them.
type reply struct {
	geometry [][]byte
	frame    []byte
}

type view struct {
	Camera camera.Config `json:"camera"`
	// Eye is from the local origin.
	Eye [3]float64 `json:"eye"`
	// Preview is how to move the selection while it is dragged, in view space.
	Preview    geom.Mat4  `json:"preview"`
	DepthRange [2]float64 `json:"depthRange"`
	// Planes are in view space, where they have digits to spare.
	Planes    []float64 `json:"planes"`
	MeshSlots int       `json:"meshSlots"`
	Slots     int       `json:"slots"`
	Tubes     bool      `json:"tubes"`
	Width     float64   `json:"width"`
}

type status struct {
	CanUndo  bool `json:"canUndo"`
	CanRedo  bool `json:"canRedo"`
	Unsaved  bool `json:"unsaved"`
	Isolated bool `json:"isolated"`
	Flying   bool `json:"flying"`
	Selected int  `json:"selected"`
	Drawing  bool `json:"drawing"`
	// Warning says why nothing is shown, or is empty.
	Warning string `json:"warning"`
}

func (w *workspace) reply() (reply, error) {
	sketched := w.update.Erasing
	if len(w.update.Drawing) > 0 {
		sketched = [][]geom.Vec3{w.update.Drawing}
	}
	r := reply{geometry: append(w.mirror.flush(), w.sketch.flush(sketched, w.mirror.origin)...)}

	sections := map[string]any{
		"settings": w.settings, "view": w.view(), "status": w.status(), "inspection": w.inspection(), "overlay": w.overlay(),
		"legend": w.legend(),
	}
	// These may be long, so a hover must not pay for encoding them.
	if w.isNew("contents", true) {
		sections["contents"] = w.contents
	}
	if w.isNew("layers", len(w.doc.Layers)) {
		sections["layers"] = w.doc.Layers
	}
	if w.isNew("clashes", [3]int{w.findings.searches, w.history.current, w.showings}) {
		sections["clashes"] = w.clashSection()
	}
	frame := map[string]any{}
	for name, section := range sections {
		text, err := json.Marshal(section)
		if err != nil {
			return r, fmt.Errorf("the %s: %w", name, err)
		}
		if w.sent[name] != string(text) {
			w.sent[name], frame[name] = string(text), json.RawMessage(text)
		}
	}
	if len(w.notices) > 0 {
		frame["notices"], w.notices = w.notices, nil
	}
	var err error
	r.frame, err = json.Marshal(frame)
	return r, err
}

// isNew reports whether a section's version differs from when it was last asked.
func (w *workspace) isNew(section string, version any) bool {
	key, text := section+" version", fmt.Sprint(version)
	isNew := w.sent[key] != text
	w.sent[key] = text
	return isNew
}

func array(v geom.Vec3) [3]float64 { return [3]float64{v.X, v.Y, v.Z} }

func (w *workspace) view() view {
	m, config, eye, forward := w.mirror, w.cam.Config(), w.cam.Eye(), w.cam.Forward()
	v := view{
		Camera: config, Eye: array(eye.Sub(m.origin)), Preview: w.preview(config.View), Planes: []float64{},
		MeshSlots: m.meshSlots, Slots: len(m.states), Tubes: w.tubes, Width: w.doc.Style.Width,
	}
	for _, plane := range w.controller.Options.Pick.Filter.Planes {
		// A plane keeps what lies in it, however a shader rounds.
		normal, slack := config.View.Direction(plane.Normal.Unit()), 0x1p-20*w.nav.distance()
		v.Planes = append(v.Planes, normal.X, normal.Y, normal.Z, plane.Distance(eye)+slack)
	}
	// Fading starts a little before the target, and takes as long as the scene or the view is deep.
	middle, reach := w.nav.orbit.Target.Sub(eye).Dot(forward), min(w.box.Size().Len(), w.nav.distance())
	if reach == 0 {
		reach = w.nav.distance()
	}
	v.DepthRange = [2]float64{middle - reach/8, middle + reach/2}
	return v
}

// preview returns the gesture's transform of the selection, in the space of a view matrix.
func (w *workspace) preview(view geom.Mat4) geom.Mat4 {
	toWorld, ok := view.Inverse()
	if w.update.Transform == nil || !ok {
		return geom.Translation(view.Direction(w.update.Offset))
	}
	return view.Mul(*w.update.Transform).Mul(toWorld)
}

// legend has no title unless the colours show an attribute.
func (w *workspace) legend() document.Legend {
	if coloring := w.mirror.scheme.attribute; coloring != nil {
		return coloring.Legend
	}
	return document.Legend{}
}

func (w *workspace) status() status {
	return status{
		CanUndo: w.update.CanUndo || w.isDrawing(), CanRedo: w.update.CanRedo, Unsaved: w.unsaved(), Drawing: w.isDrawing(),
		Isolated: w.mirror.visible.isolated != nil, Flying: w.nav.flight != nil, Selected: len(w.update.Selection),
		Warning: w.settings.emptyRange(),
	}
}
