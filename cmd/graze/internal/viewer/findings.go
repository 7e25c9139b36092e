package viewer

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/graze/graze"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/geom"
)

// A finding is a clash, or the furthest place of a difference.
type finding struct {
	graze.Pair
	// stray is, for a difference, the segments that are too far from the other side. They are of A's line, or with onB of B's.
	stray span
	onB   bool
}

// A findingList is the result of the last search.
type findingList struct {
	searches int
	// revision is the state of the history that was searched, and showing that of the filters.
	revision, showing int
	findings          []finding
	summary           string
	shown             []shownFinding
	// strays are the slots of the differences on side A and on side B.
	strays [2][][2]int
}

type clashSection struct {
	Summary  string         `json:"summary"`
	Stale    bool           `json:"stale"`
	Findings []shownFinding `json:"findings"`
}

type shownFinding struct {
	A string `json:"a"`
	B string `json:"b"`
	// Places gives the file and the source of both.
	Places   string `json:"places"`
	Distance string `json:"distance"`
	// Side is, for a difference, "a" or "b".
	Side string `json:"side"`
}

// list takes up the result of a search of the scene as it is.
func (w *workspace) list(l findingList) {
	l.searches = w.findings.searches + 1
	for _, f := range l.findings {
		a, b := w.doc.Locate(f.A), w.doc.Locate(f.B)
		shown := shownFinding{A: a.Title(), B: b.Title(), Places: w.placeOf(a) + " · " + w.placeOf(b), Distance: rounded(f.Distance, 3)}
		if f.stray.count > 0 {
			side, hit := 0, f.A
			if f.onB {
				side, hit = 1, f.B
			}
			shown.Side = "ab"[side : side+1]
			l.strays[side] = append(l.strays[side], [2]int{w.mirror.span(ownerOf(hit.Element)).first + f.stray.first, f.stray.count})
		}
		l.shown = append(l.shown, shown)
	}
	w.findings, w.focus = l, focus{}
}

// placeOf returns "pipes.obj:12".
func (w *workspace) placeOf(p document.Place) string {
	if p.Part == nil {
		return document.DrawnLayer
	}
	return strings.TrimSuffix(filepath.Base(p.File)+":"+p.Source.String(), ":")
}

// clashSection returns the list. Hiding or cutting leaves the findings there to be
// looked at, but not their count.
func (w *workspace) clashSection() clashSection {
	switch l := w.findings; {
	case l.searches == 0:
		return clashSection{}
	case l.revision != w.history.current:
		return clashSection{Summary: "The scene has changed. Search again.", Stale: true}
	case l.showing != w.showings:
		return clashSection{Summary: "What is shown has changed. Search again.", Stale: true, Findings: l.shown}
	default:
		return clashSection{Summary: l.summary, Findings: l.shown}
	}
}

func (w *workspace) showFinding(i int) error {
	if w.findings.revision != w.history.current || i < 0 || i >= len(w.findings.findings) {
		return errors.New("that finding is out of date")
	}
	f := w.findings.findings[i]
	if f.stray.count > 0 {
		w.focus = w.focusOnPair("Difference", f.Pair)
	} else {
		w.focus = w.focusOnPair("Clash", f.Pair)
		w.focus.lit = []span{w.litBy(f.A.Element), w.litBy(f.B.Element)}
	}
	// A gap too small to see is shown like a touch, with the usual surroundings.
	gap := geom.EmptyBox().Extend(f.A.Point).Extend(f.B.Point)
	w.nav.flyTo(gap.Union(w.withContext(document.Around(gap.Center(), 0))))
	return nil
}
