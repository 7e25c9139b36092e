package viewer

import (
	"context"

	"github.com/graze/graze"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/edit"
	"github.com/graze/graze/geom"
)

// measure takes a click of the measuring tool. The first marks a line or a mesh,
// and the second finds the least distance to another, or to another side of the same line.
func (w *workspace) measure() {
	from, hover := w.focus.measuring, w.update.Hover
	w.focus = focus{}
	if hover == nil {
		return
	}
	if from == nil {
		w.focus = focus{measuring: &hover.Hit, inspection: w.inspect(hover.Hit), points: []geom.Vec3{hover.Point}}
		return
	}
	a, b := w.mirror.span(ownerOf(from.Element)), w.mirror.span(ownerOf(hover.Element))
	if a == b {
		a, b = w.sideAt(from.Element), w.sideAt(hover.Element)
	}
	// In one scene, no line is its own partner.
	sides := document.Sides{A: w.measured(&w.doc.Document, from.Element, a), B: w.measured(w.doc.Snapshot(), hover.Element, b)}
	pair, found, err := sides.Closest(context.Background(), document.ClosestOptions{})
	w.notifyError(err)
	if found {
		w.focus = w.focusOnPair("Least distance", pair)
		w.focus.lit = []span{a, b}
		w.focus.inspection.add("Clicks", length(hover.Point.Sub(from.Point).Len())+" apart")
	}
}

// sideAt returns the slots of an element, or of the whole curve that it is part of.
func (w *workspace) sideAt(e graze.Element) span {
	if e.Kind == graze.KindTriangle {
		return span{w.mirror.slotOf(e), 3}
	}
	shape, _ := w.doc.Scene.Shape(e.Shape)
	path := shape.Geometry.Path(e.Line)
	if i, curved := path.PieceAt(e.Segment); curved {
		piece := path.Pieces[i]
		return span{w.mirror.span(ownerOf(e)).first + piece.First, piece.Last - piece.First}
	}
	return span{w.mirror.slotOf(e), 1}
}

// measured returns what is shown of some slots, which are of the same file as an element.
func (w *workspace) measured(doc *document.Document, e graze.Element, slots span) document.Side {
	inSlots := func(e graze.Element) bool { return slots.has(w.mirror.slotOf(e)) }
	subset := doc.Filtered(w.filter(&w.mirror.layout)).Narrowed(inSlots)
	return document.Side{Subset: subset, File: w.doc.Trace(edit.LineID{Shape: e.Shape, Line: e.Line}).FileIndex()}
}
