package viewer

import (
	"fmt"
	"slices"
	"time"

	"github.com/graze/graze"
	"github.com/graze/graze/camera"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/edit"
	"github.com/graze/graze/format"
	"github.com/graze/graze/geom"
)

// maxClipPlanes is what the page's shaders have room for, beside the section.
const maxClipPlanes = 15

// mostSteps is how many edits can be undone, unless they are so large that memory sets the limit.
const mostSteps = 10_000

// A workspace is one document being viewed and edited. It is not safe for concurrent use.
type workspace struct {
	doc      *document.Draft
	contents contents
	// paths and read are as in [Options].
	paths []string
	read  format.ReadOptions
	// box is around the scene as it was when files were last opened.
	box   geom.Box
	clip  []geom.Plane
	tubes bool

	controller *edit.Controller
	update     edit.Update // the controller's last
	queryTime  time.Duration
	history    history
	mirror     *mirror
	sketch     sketch

	settings settings
	// where is the settings' condition, and showings counts the changes to what is shown.
	where    *document.Where
	showings int
	nav      navigator
	cam      *camera.Camera
	pointer  pointer
	// anchor is the point that the axis planes for drawing pass through.
	anchor geom.Vec3

	focus    focus
	findings findingList
	notices  []notice
	// sent is the JSON of each section of the frame, as the page has it.
	sent map[string]string
}

func newWorkspace(doc *document.Document, o Options) (*workspace, error) {
	if planes := len(o.Criteria.Planes); planes > maxClipPlanes {
		return nil, fmt.Errorf("the viewer takes at most %d clip planes, not %d", maxClipPlanes, planes)
	}
	if err := checkSize(doc.Scene.Bounds().Size().Len()); err != nil {
		return nil, err
	}
	w := &workspace{doc: doc.Edit(), clip: o.Criteria.Planes, read: o.Read, paths: make([]string, len(doc.Files)), sent: map[string]string{}}
	copy(w.paths, o.Paths)
	w.controller = edit.New(w.doc.Scene)
	w.controller.Options = edit.Options{
		Template: graze.Shape{Width: doc.Style.Width, Radius: doc.Style.Tube},
		History:  mostSteps, Junctions: true, KeepHidden: true, KeepDrawing: true,
	}
	w.load()
	w.anchor = w.mirror.origin
	w.nav = navigator{orbit: doc.Orbit(document.Viewport()), viewport: document.Viewport()}
	if err := w.updateCamera(); err != nil {
		return nil, err
	}
	s := defaultSettings(doc, w.doc.Layers, o)
	if back := w.nav.orbit.Eye.Sub(w.nav.orbit.Target); back.X == 0 && back.Y == 0 && !doc.IsMap() {
		s.Plane = "xy" // a drawing
	}
	if err := w.configure(s, true); err != nil {
		return nil, err
	}
	w.nav.opening = w.everything()
	if isToolpath(doc.Files[0]) && w.mirror.visible.all() && len(w.clip) == 0 {
		w.nav.opening = w.nav.opening.Within(workpiece(w.box, document.Models(doc.Files)))
	}
	return w, nil
}

// load lays out the scene's files afresh, for a page to be sent whole. Settings must then be applied.
func (w *workspace) load() {
	w.mirror = newMirror(w.doc)
	w.mirror.choose(w.update.Selection)
	w.box, w.sketch, w.focus = w.mirror.bounds, sketch{}, focus{}
	w.findings = findingList{searches: w.findings.searches, revision: neverReached}
	w.contents = describe(&w.doc.Document, w.box, len(w.clip))
	w.tubes = w.doc.Style.Tube > 0 || slices.ContainsFunc(w.doc.Files, func(f document.File) bool { return f.Model.Radii != nil })
	w.controller.Options.Surface = w.doc.Ground()
	clear(w.sent)
}

// checkSize refuses a scene whose squared lengths do not fit the float32 of a shader.
func checkSize(size float64) error {
	const smallest, largest = 1e-12, 1e15
	if size != 0 && (size < smallest || size > largest) {
		return fmt.Errorf("the scene is %.3g across; the viewer draws sizes from %g to %g", size, smallest, largest)
	}
	return nil
}

// updateCamera makes the camera for the navigator's orbit. On an error the old camera stays.
func (w *workspace) updateCamera() error {
	cam, err := w.nav.orbit.Camera(w.nav.viewport, w.mirror.bounds)
	if err == nil {
		w.cam = cam
	}
	return err
}

// configure takes up settings: those that have changed, or after a load all. On an error the old ones stay.
func (w *workspace) configure(s settings, loaded bool) (err error) {
	old, where, colours := w.settings, w.where, w.mirror.scheme
	newCondition, newLayers := loaded || s.condition() != old.condition(), !slices.Equal(s.HiddenLayers, old.HiddenLayers)
	if newCondition {
		where, err = w.resolve(s.condition())
	}
	if err == nil && (loaded || newLayers || s.Colour != old.Colour || s.Where != old.Where) {
		colours, err = w.schemeOf(s)
	}
	if err != nil {
		return err
	}
	w.settings, w.where = s, where
	w.mirror.setScheme(colours)
	w.nav.setOrthographic(s.Orthographic)
	if newCondition || newLayers || s.sources() != old.sources() || !slices.Equal(s.HiddenFiles, old.HiddenFiles) {
		w.show(w.mirror.visible.isolated)
	} else if s.Clip != old.Clip || !slices.Equal(s.section(), old.section()) {
		w.shownChanged()
	}
	w.setOptions()
	if s.Tool != old.Tool || s.tool() != old.tool() {
		w.applyUpdate(w.controller.SetTool(s.tool()))
		w.focus = focus{}
	}
	return nil
}

// resolve evaluates a condition for the files. An empty one gives nil.
func (w *workspace) resolve(condition string) (*document.Where, error) {
	if condition == "" {
		return nil, nil
	}
	where, err := document.ParseWhere(condition)
	if err != nil {
		return nil, fmt.Errorf("where: %w", err)
	}
	c, err := document.Criteria{Where: where}.Resolve(w.doc.Files)
	return c.Where, err
}

// A notice is a message for the user.
type notice struct {
	Text  string `json:"text"`
	Error bool   `json:"error"`
	// Stays keeps it up until it is closed, as an error is. AsksSaved adds a button for the input "saved".
	Stays     bool `json:"stays"`
	AsksSaved bool `json:"asksSaved"`
}

func (w *workspace) notify(format string, args ...any) {
	w.notices = append(w.notices, notice{Text: fmt.Sprintf(format, args...)})
}

func (w *workspace) notifyError(err error) {
	if err != nil {
		w.notices = append(w.notices, notice{Text: err.Error(), Error: true})
	}
}

// detach ends any gesture of a page but a polyline, and forgets what it was sent.
func (w *workspace) detach() {
	w.pointer = pointer{}
	w.forward(edit.Leave, stay)
	w.mirror.forget()
	w.sketch = sketch{}
	clear(w.sent)
}
