package viewer

import (
	"errors"
	"iter"
	"slices"

	"github.com/graze/graze"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/edit"
	"github.com/graze/graze/geom"
)

// A visibility says what is shown, before any plane cuts it. The zero value shows everything.
type visibility struct {
	hiddenLayers map[string]bool
	hiddenFiles  []int
	sources      document.SourceRange
	where        *document.Where
	// isolated, if not nil, has the only lines that are shown. What a new edit makes joins them.
	isolated map[edit.LineID]bool
}

func (v visibility) all() bool {
	return len(v.hiddenLayers) == 0 && len(v.hiddenFiles) == 0 && v.sources.All() && v.where == nil && v.isolated == nil
}

// hides reports whether all of a line or a mesh is hidden.
func (v visibility) hides(id edit.LineID, origin document.Provenance) bool {
	inHiddenFile := origin.Part != nil && slices.Contains(v.hiddenFiles, origin.FileIndex())
	return inHiddenFile || v.hiddenLayers[origin.Layer] || v.isolated != nil && !v.isolated[id]
}

// keeps reports whether a segment is in the range and meets the condition. One that was drawn always is.
func (v visibility) keeps(origin document.Provenance, segment int) bool {
	inRange := v.sources.All() || origin.Part == nil || v.sources.Contains(origin.SourceOf(segment))
	return inRange && v.where.Keeps(origin, segment)
}

// show applies the settings' layers, files, sources and condition, and an isolation.
func (w *workspace) show(isolated map[edit.LineID]bool) {
	s := w.settings
	v := visibility{hiddenLayers: map[string]bool{}, hiddenFiles: s.HiddenFiles, sources: s.sources(), where: w.where, isolated: isolated}
	for _, layer := range s.HiddenLayers {
		v.hiddenLayers[w.doc.Layers[layer]] = true
	}
	w.mirror.show(v)
	w.shownChanged()
}

// shownChanged brings all that depends on what is shown up to date.
func (w *workspace) shownChanged() {
	w.showings++
	w.setOptions()
	// A move must not reach what cannot be seen.
	w.applyUpdate(w.controller.SetSelection(slices.DeleteFunc(w.controller.Selection(), func(id edit.LineID) bool { return !w.isShown(id) })))
}

// isolate shows only the selection, or ends that.
func (w *workspace) isolate() error {
	var isolated map[edit.LineID]bool
	if w.mirror.visible.isolated == nil {
		if len(w.update.Selection) == 0 {
			return errors.New("select some lines to isolate")
		}
		isolated = map[edit.LineID]bool{}
		for _, id := range w.update.Selection {
			isolated[id] = true
		}
	}
	w.show(isolated)
	w.pointer.stale = true
	return nil
}

// planes returns those of the command line and of the section.
func (w *workspace) planes() []geom.Plane {
	if !w.settings.Clip {
		return w.settings.section()
	}
	return slices.Concat(w.clip, w.settings.section())
}

// filter returns what the settings leave of the scene, as a layout has it.
func (w *workspace) filter(l *layout) graze.Filter {
	f := graze.Filter{Planes: w.planes()}
	if !w.mirror.visible.all() {
		f.Accept = l.shows
	}
	return f
}

// shownEnds yields both ends of what is drawn of each segment of a line, or of each
// edge of a mesh, with the slot in which that starts.
func (w *workspace) shownEnds(id edit.LineID, planes []geom.Plane) iter.Seq2[int, vertex] {
	return func(yield func(int, vertex) bool) {
		s := w.mirror.span(id)
		if !slices.ContainsFunc(w.mirror.states[s.first:s.end()], func(s state) bool { return s != 0 }) {
			return
		}
		vertices := w.mirror.vertices(id)
		for i, a := range vertices {
			if w.mirror.states[s.first+i] == 0 {
				continue
			}
			b := vertices[min(i+1, s.count-1)]
			if w.mirror.isMesh(s) && i%3 == 2 {
				b = vertices[i-2]
			}
			from, to := 0.0, 1.0
			for _, plane := range planes {
				from, to = geom.ClipInterval(from, to, plane.Distance(a.Vec3), plane.Distance(b.Vec3))
			}
			if from > to {
				continue
			}
			segment := geom.Segment{A: a.Vec3, B: b.Vec3}
			if !yield(s.first+i, vertex{segment.At(from), a.radius}) || !yield(s.first+i, vertex{segment.At(to), b.radius}) {
				return
			}
		}
	}
}

// isShown reports whether any of a line or a mesh is drawn.
func (w *workspace) isShown(id edit.LineID) bool {
	for range w.shownEnds(id, w.planes()) {
		return true
	}
	return false
}

// subject returns what is drawn of the selection, or of everything.
func (w *workspace) subject(selectionOnly bool) document.Subject {
	return func(yield func(geom.Vec3, float64) bool) {
		planes := w.planes()
		for id := range w.mirror.all() {
			if selectionOnly && !w.mirror.selection[id] {
				continue
			}
			for _, v := range w.shownEnds(id, planes) {
				if !yield(v.Vec3, v.radius) {
					return
				}
			}
		}
	}
}

// everything returns what is shown or, if nothing is, what was read.
func (w *workspace) everything() document.Subject {
	for range w.subject(false) {
		return w.subject(false)
	}
	return func(yield func(geom.Vec3, float64) bool) { yield(w.box.Center(), w.box.Size().Len()/2) }
}

// reveal makes sure that a settled edit does not go unseen: it shows the layer of a
// line that was just drawn, and otherwise says that something hidden has changed.
func (w *workspace) reveal(u edit.Update) {
	if u.Outcome == edit.Committed && u.Changes[0].Kind == edit.Added {
		hidden := w.settings.HiddenLayers
		if i := slices.Index(hidden, w.doc.LayerIndex(document.DrawnLayer)); i >= 0 {
			w.settings.HiddenLayers = slices.Delete(slices.Clone(hidden), i, i+1)
			w.show(w.mirror.visible.isolated)
		}
	} else if u.Outcome != edit.Undone && u.Outcome != edit.Redone {
		return
	}
	hidden := 0
	for _, change := range u.Changes {
		for _, line := range change.Lines {
			id := edit.LineID{Shape: change.ID, Line: line}
			if w.mirror.span(id).count > 0 && !w.isShown(id) {
				hidden++
			}
		}
	}
	if hidden > 0 {
		w.notify("That changed %s that you have hidden or cut away.", count(hidden, "line"))
	}
}
