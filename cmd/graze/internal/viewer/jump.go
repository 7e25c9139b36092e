package viewer

import (
	"errors"
	"fmt"
	"iter"

	"github.com/graze/graze"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/edit"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// mostLit bounds the runs that a record lights, as each is a draw call at every hover.
const mostLit = 500

// jump flies to a record of the files or, if it drew nothing, to the next that did.
func (w *workspace) jump(text string) error {
	if text == "" {
		return errors.New("name a record to jump to")
	}
	wanted := model.ParseSource(text)
	var record model.Source
	var runs []run
	for r, source := range w.runs() {
		if source.Compare(wanted) < 0 {
			continue
		}
		if runs == nil || source.Compare(record) < 0 {
			record, runs = source, nil
		}
		if source == record {
			runs = append(runs, r)
		}
	}
	if runs == nil {
		return fmt.Errorf("nothing that is shown comes from record %s or a later one", text)
	}
	if record.Compare(wanted) != 0 {
		w.notify("Nothing that is shown comes from record %s. The next is %s.", wanted, record)
	}
	w.focusOnRuns(runs)
	return nil
}

// A run is consecutive slots of a line or a mesh.
type run struct {
	id edit.LineID
	span
}

// runs yields what is shown, in runs that each come from one record.
func (w *workspace) runs() iter.Seq2[run, model.Source] {
	return func(yield func(run, model.Source) bool) {
		for id, s := range w.mirror.all() {
			l, states := w.doc.Trace(id), w.mirror.states[s.first:s.end()]
			for first, end := 0, 0; first < s.count; first = max(end, first+1) {
				source := l.SourceOf(first)
				for end = first; end < s.count && states[end]&shown != 0 && l.SourceOf(end) == source; {
					end++
				}
				if end > first && !yield(run{id, span{s.first + first, end - first}}, source) {
					return
				}
			}
		}
	}
}

// focusOnRuns lights runs, describes the start of the first, and flies to them all.
func (w *workspace) focusOnRuns(runs []run) {
	w.focus = focus{}
	box := geom.EmptyBox()
	for _, r := range runs[:min(len(runs), mostLit)] {
		for slot, v := range w.mirror.vertices(r.id) {
			if slot == runs[0].first {
				w.focus.points, w.focus.inspection = []geom.Vec3{v.Vec3}, w.inspect(w.startOf(r, v.Vec3))
			}
			if slot >= r.first && slot <= r.end() {
				box = box.Union(document.Around(v.Vec3, v.radius))
			}
		}
		if !w.mirror.isMesh(r.span) {
			w.focus.lit = append(w.focus.lit, r.span)
		}
	}
	w.nav.flyTo(w.withContext(box))
}

// startOf returns the hit at a run's first vertex, which is p.
func (w *workspace) startOf(r run, p geom.Vec3) graze.Hit {
	whole := w.mirror.span(r.id)
	e := graze.Element{Shape: r.id.Shape, Kind: graze.KindLine, Line: r.id.Line, Segment: r.first - whole.first}
	if w.mirror.isMesh(whole) {
		e.Kind = graze.KindTriangle
	} else if whole.count == 1 {
		e.Kind = graze.KindPoint
	}
	return graze.Hit{Element: e, Point: p}
}
