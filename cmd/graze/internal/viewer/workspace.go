package viewer

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/graze/graze"
	"github.com/graze/graze/camera"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/edit"
	"github.com/graze/graze/geom"
)

// maxClipPlanes is what the page's shaders have room for, beside the section.
const maxClipPlanes = 15

// A workspace is one document being viewed and edited. It is not safe for concurrent use.
type workspace struct {
	doc      *document.Draft
	contents contents
	// box is around the files as they were read.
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
	nav      navigator
	cam      *camera.Camera
	pointer  pointer
	// anchor is the point that the axis planes for drawing pass through.
	anchor geom.Vec3

	focus   focus
	clashes clashList
	notices []notice
	// sent is the JSON of each section of the frame, as the page has it.
	sent map[string]string
}

func newWorkspace(doc *document.Document, c document.Criteria) (*workspace, error) {
	if len(c.Planes) > maxClipPlanes {
		return nil, fmt.Errorf("the viewer takes at most %d clip planes, not %d", maxClipPlanes, len(c.Planes))
	}
	w := &workspace{doc: doc.Edit(), clip: c.Planes, sent: map[string]string{}}
	w.mirror = newMirror(w.doc)
	w.box, w.anchor = w.mirror.bounds, w.mirror.origin
	if size := w.box.Size().Len(); size != 0 && (size < smallestScene || size > largestScene) {
		return nil, fmt.Errorf("the scene is %.3g across; the viewer draws sizes from %g to %g", size, smallestScene, largestScene)
	}
	w.contents = describe(doc, len(c.Planes))
	w.tubes = doc.Style.Tube > 0 || slices.ContainsFunc(doc.Files, func(f document.File) bool { return f.Model.Radii != nil })
	w.controller = edit.New(w.doc.Scene)
	w.controller.Options.Template = graze.Shape{Width: doc.Style.Width, Radius: doc.Style.Tube}

	w.nav = navigator{orbit: doc.Orbit(document.Viewport()), viewport: document.Viewport()}
	if err := w.updateCamera(); err != nil {
		return nil, err
	}
	s := defaultSettings(doc, w.doc.Layers, c)
	if back := w.nav.orbit.Eye.Sub(w.nav.orbit.Target); back.X == 0 && back.Y == 0 {
		s.Plane = "xy" // a drawing or a map
	}
	w.configure(s)
	w.nav.opening = w.everything()
	if doc.Files[0].Model.Format == "gcode" && w.mirror.visible.all() {
		w.nav.opening = w.nav.opening.Within(workpiece(w.box, document.Models(doc.Files)))
	}
	return w, nil
}

// everything returns what is shown or, if nothing is, what was read.
func (w *workspace) everything() document.Subject {
	for range w.mirror.subject(shown) {
		return w.mirror.subject(shown)
	}
	return func(yield func(geom.Vec3, float64) bool) { yield(w.box.Center(), w.box.Size().Len()/2) }
}

// The squares of lengths must fit the float32 of a shader.
const smallestScene, largestScene = 1e-12, 1e15

// updateCamera makes the camera for the navigator's orbit. On an error the old camera stays.
func (w *workspace) updateCamera() error {
	cam, err := w.nav.orbit.Camera(w.nav.viewport, w.mirror.bounds)
	if err == nil {
		w.cam = cam
	}
	return err
}

// configure takes up valid settings.
func (w *workspace) configure(s settings) {
	old := w.settings
	w.settings = s
	w.nav.setOrthographic(s.Orthographic)
	if s.sources() != old.sources() || !slices.Equal(s.HiddenLayers, old.HiddenLayers) {
		w.show(w.mirror.visible.isolated)
	}
	w.setOptions()
	if s.Tool != old.Tool || s.tool() != old.tool() {
		w.applyUpdate(w.controller.SetTool(s.tool()))
		w.focus = focus{}
		w.measure()
	}
}

// show applies the settings' layers and sources, and an isolation.
func (w *workspace) show(isolated map[edit.LineID]bool) {
	v := visibility{hiddenLayers: map[string]bool{}, sources: w.settings.sources(), isolated: isolated}
	for _, layer := range w.settings.HiddenLayers {
		v.hiddenLayers[w.doc.Layers[layer]] = true
	}
	w.mirror.show(v)
	w.setOptions()
	// Delete must not reach what cannot be seen.
	w.applyUpdate(w.controller.SetSelection(slices.DeleteFunc(w.controller.Selection(), func(id edit.LineID) bool {
		s := w.mirror.span(id)
		return slices.Max(w.mirror.states[s.first:s.end()]) == 0
	})))
}

// filter returns what the settings leave of the scene, as a layout has it.
func (w *workspace) filter(l *layout) graze.Filter {
	var f graze.Filter
	if w.settings.Clip {
		f.Planes = slices.Clone(w.clip)
	}
	if plane, ok := w.settings.section(w.box); ok {
		f.Planes = append(f.Planes, plane)
	}
	if !w.mirror.visible.all() {
		f.Accept = l.shows
	}
	return f
}

// snapRadius is in pixels.
const snapRadius = 9

func (w *workspace) setOptions() {
	s, o := w.settings, &w.controller.Options
	o.Pick = graze.PickOptions{Filter: w.filter(&w.mirror.layout), Radius: s.Radius, Rank: ranks[s.Rank], XRay: s.XRay}
	o.Snap = graze.SnapOptions{Filter: o.Pick.Filter, XRay: s.XRay}
	o.Mode, o.Brush, o.Constraint = graze.SelectCrossing, s.Brush, s.constraint()
	if s.Window {
		o.Mode = graze.SelectWindow
	}
	if s.Snap {
		o.Snap.Radius = snapRadius
	}
}

// drawingPlane returns the plane of the settings through the anchor, or the view plane through the target.
func (w *workspace) drawingPlane() edit.Plane {
	plane, ok := planes[w.settings.Plane]
	if !ok {
		return edit.ViewPlane(w.cam, w.nav.orbit.Target)
	}
	plane.Origin = w.anchor
	return plane
}

// stay is a position that tells the controller that the pointer has not moved.
var stay = camera.Pixel{X: math.NaN()}

// forward passes an event to the controller.
func (w *workspace) forward(kind edit.EventKind, at camera.Pixel) {
	if len(w.update.Drawing) == 0 { // a line keeps its plane while the camera moves
		w.controller.Options.Plane = w.drawingPlane()
	}
	start := time.Now()
	update, err := w.controller.Handle(w.cam, edit.Event{Kind: kind, At: at, Shift: w.pointer.shift})
	w.queryTime = time.Since(start)
	w.notifyError(err)
	w.applyUpdate(update)
}

// applyUpdate acts on what the controller has done.
func (w *workspace) applyUpdate(u edit.Update) {
	w.update = u
	for _, change := range u.Changes {
		w.doc.Follow(change)
		w.mirror.follow(change)
	}
	if u.SelectionChanged {
		w.mirror.choose(u.Selection)
	}
	w.history.follow(u.Outcome)
	if len(u.Changes) > 0 {
		w.focus = focus{}
		w.pointer.stale = true
	}
	if u.SelectionChanged || u.Outcome != 0 {
		w.measure()
	}
}

// A notice is a message for the user.
type notice struct {
	Text  string `json:"text"`
	Error bool   `json:"error"`
}

func (w *workspace) notify(format string, args ...any) {
	w.notices = append(w.notices, notice{Text: fmt.Sprintf(format, args...)})
}

func (w *workspace) notifyError(err error) {
	if err != nil {
		w.notices = append(w.notices, notice{Text: err.Error(), Error: true})
	}
}

// detach ends what a page was in the middle of, and forgets what it was sent.
func (w *workspace) detach() {
	w.pointer = pointer{}
	w.forward(edit.Leave, stay)
	w.mirror.forget()
	w.sketch = sketch{}
	clear(w.sent)
}
