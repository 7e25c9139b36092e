package viewer

import (
	"github.com/graze/graze"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/geom"
)

// A focus is what stays marked and described while nothing is hovered: a
// click, a measurement, a clash or a record. An edit clears it.
type focus struct {
	inspection inspection
	lit        []span
	// points has one to mark, or two to join.
	points []geom.Vec3
	label  string
	// measuring is the first click of a measurement, until the second.
	measuring *graze.Hit
}

// pin keeps what was clicked in the panel, where its figures can be copied.
func (w *workspace) pin() {
	w.focus = focus{}
	if hit := w.update.Hover; hit != nil {
		w.focus = focus{inspection: w.inspectHover(*hit), points: []geom.Vec3{hit.Point}}
	}
}

func (w *workspace) focusOnPair(title string, pair graze.Pair) focus {
	return focus{
		inspection: w.inspectPair(title, pair),
		points:     []geom.Vec3{pair.A.Point, pair.B.Point},
		label:      length(pair.Distance),
	}
}

// withContext grows a small box, so that flying to it leaves some surroundings in view.
func (w *workspace) withContext(box geom.Box) geom.Box {
	const least, most = 0.03, 30 // times the scene's diagonal, and the box's
	size, room := box.Size().Len(), least*w.box.Size().Len()
	if size > 0 {
		room = min(room, most*size)
	}
	if size >= room {
		return box
	}
	return box.Union(document.Around(box.Center(), room/2))
}
