package viewer

import (
	"math"
	"slices"
	"time"

	"github.com/graze/graze"
	"github.com/graze/graze/camera"
	"github.com/graze/graze/edit"
)

// snapRadius is in pixels.
const snapRadius = 9

var snapKinds = []graze.SnapKind{
	graze.SnapEnd, graze.SnapVertex, graze.SnapCenter, graze.SnapQuadrant, graze.SnapMidpoint,
	graze.SnapCrossing, graze.SnapPerpendicular, graze.SnapTangent, graze.SnapNearest,
}

func (w *workspace) setOptions() {
	s, o := w.settings, &w.controller.Options
	o.Pick = graze.PickOptions{Filter: w.filter(&w.mirror.layout), Radius: s.Radius, Rank: ranks[s.Rank], XRay: s.XRay}
	o.Snap = graze.SnapOptions{Filter: o.Pick.Filter, XRay: s.XRay, Priority: snapKinds, Meshes: s.SnapMeshes}
	if !w.contents.curved { // a centre is found by looking at every shape
		o.Snap.Priority = slices.DeleteFunc(slices.Clone(snapKinds), func(k graze.SnapKind) bool { return k == graze.SnapCenter })
	}
	o.Mode, o.Brush, o.Constraint, o.VisibleOnly = graze.SelectCrossing, s.Brush, s.constraint(), s.VisibleOnly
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
	if !ok && !w.doc.IsMap() { // on a map it only gives the axes to lock to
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
	if w.settings.Rank == rankToolpath {
		w.controller.Options.Pick.Rank = w.toolpathRank()
	}
	update, err := w.controller.Handle(w.cam, edit.Event{Kind: kind, At: at, Shift: w.pointer.shift, Detach: w.pointer.detach})
	w.queryTime = time.Since(start)
	w.notifyError(err)
	w.applyUpdate(update)
}

// applyUpdate acts on what the controller has done.
func (w *workspace) applyUpdate(u edit.Update) {
	w.update = u
	isNew := u.Outcome != edit.Undone && u.Outcome != edit.Redone
	for _, change := range u.Changes {
		w.doc.Follow(change)
		w.mirror.follow(change, isNew)
	}
	if u.SelectionChanged {
		w.mirror.choose(u.Selection)
	}
	w.history.follow(u.Outcome)
	if u.DroppedSteps > 0 && !w.history.truncated {
		w.history.truncated = true
		w.notices = append(w.notices, notice{Text: "The history is full, so the oldest edits can no longer be undone.", Stays: true})
	}
	if len(u.Changes) > 0 {
		w.focus = focus{}
		w.pointer.stale = true
		w.reveal(u)
	}
}

// isDrawing reports whether a polyline is under way.
func (w *workspace) isDrawing() bool {
	return w.controller.Tool() == edit.ToolPolyline && len(w.update.Drawing) > 0
}

// finishDrawing makes a polyline that is under way part of the scene.
func (w *workspace) finishDrawing() {
	if w.isDrawing() {
		w.forward(edit.Enter, stay)
	}
}

// unsaved reports whether there is work that no download holds.
func (w *workspace) unsaved() bool { return w.history.unsaved() || w.isDrawing() }
