package viewer

import (
	"errors"
	"fmt"

	"github.com/graze/graze"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/edit"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// mostLit bounds the runs that a record lights, as each is a draw call at every hover.
const mostLit = 500

// A shownRecord is what is drawn of one record of the files.
type shownRecord struct {
	source model.Source
	start  graze.Hit
	box    geom.Box
	runs   []span
}

// jump flies to a record of the files or, if none of it is shown, to the next that is.
func (w *workspace) jump(text string) error {
	if text == "" {
		return errors.New("name a record to jump to")
	}
	wanted, noun := model.ParseSource(text), w.contents.SourceName
	record := w.findRecord(wanted)
	if record == nil {
		return fmt.Errorf("nothing that is shown comes from %s %s or a later one", noun, text)
	}
	if record.source.Compare(wanted) != 0 {
		w.notify("Nothing that is shown comes from %s %s. The next is %s.", noun, wanted, record.source)
	}
	w.focus = focus{inspection: w.inspect(record.start), points: []geom.Vec3{record.start.Point}, lit: record.runs}
	w.nav.flyTo(w.withContext(record.box))
	return nil
}

// findRecord returns the first record that is shown, from a source on, or nil.
func (w *workspace) findRecord(from model.Source) (found *shownRecord) {
	planes := w.planes()
	for id, s := range w.mirror.all() {
		origin := w.doc.Trace(id)
		for slot, v := range w.shownEnds(id, planes) {
			source := origin.SourceOf(slot - s.first)
			if source.Compare(from) < 0 {
				continue
			}
			if found == nil || source.Compare(found.source) < 0 {
				found = &shownRecord{source: source, start: w.hitAt(id, slot, v.Vec3), box: geom.EmptyBox()}
			}
			if source == found.source {
				found.add(slot, v)
			}
		}
	}
	return found
}

func (r *shownRecord) add(slot int, v vertex) {
	r.box = r.box.Union(document.Around(v.Vec3, v.radius))
	if last := len(r.runs) - 1; last >= 0 && slot >= r.runs[last].first && slot <= r.runs[last].end() {
		r.runs[last].count = slot + 1 - r.runs[last].first
	} else if len(r.runs) < mostLit {
		r.runs = append(r.runs, span{slot, 1})
	}
}

// hitAt returns the hit at a point of what is drawn from a slot.
func (w *workspace) hitAt(id edit.LineID, slot int, p geom.Vec3) graze.Hit {
	s := w.mirror.span(id)
	h := graze.Hit{Element: graze.Element{Shape: id.Shape, Kind: graze.KindPoint, Line: id.Line}, Point: p}
	if w.mirror.isMesh(s) {
		h.Kind, h.Line = graze.KindTriangle, (slot-s.first)/3
	} else if s.count > 1 {
		h.Kind, h.Segment = graze.KindLine, slot-s.first
		ends := w.mirror.vertices(id)[h.Segment:]
		if before := p.Sub(ends[0].Vec3).Len(); before > 0 {
			h.T = before / ends[1].Sub(ends[0].Vec3).Len()
		}
	}
	return h
}
