package viewer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/graze/graze"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/geom"
)

// mostFindings is how many of the closest findings are listed.
const mostFindings = 200

// A clashList is the result of the last search.
type clashList struct {
	searches int
	// revision is the state of the history that was searched.
	revision int
	findings []graze.Pair
	shown    clashSection
}

type clashSection struct {
	Summary  string         `json:"summary"`
	Findings []shownFinding `json:"findings"`
}

type shownFinding struct {
	A        string `json:"a"`
	B        string `json:"b"`
	Distance string `json:"distance"`
}

func (c *clashList) section(revision int) clashSection {
	if c.searches > 0 && revision != c.revision {
		return clashSection{Summary: "The scene has changed. Search again."}
	}
	return c.shown
}

// serveClashes searches what is shown as "graze clash" would, or with a selection only from that.
func (s *Server) serveClashes(rw http.ResponseWriter, r *http.Request) error {
	text := strings.TrimSpace(r.URL.Query().Get("within"))
	distance, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(distance) || math.IsInf(distance, 0) {
		return fmt.Errorf("the distance %q is not a number", text)
	}
	var (
		searched *workspace
		sides    []document.Sides
		revision int
		selected int
	)
	s.with(func(w *workspace) {
		searched, sides, revision, selected = w, w.clashSides(), w.history.current, len(w.mirror.selection)
	})
	closest, total, err := findClashes(r.Context(), sides, distance)
	if err != nil {
		return err
	}
	s.with(func(w *workspace) {
		if w != searched || w.history.current != revision {
			err = errors.New("the scene changed during the search")
			return
		}
		w.listClashes(closest, total, selected)
	})
	if err == nil {
		rw.WriteHeader(http.StatusNoContent)
	}
	return err
}

// clashSides returns sides that stay true to the scene as it is now.
func (w *workspace) clashSides() []document.Sides {
	var chosen func(graze.Element) bool
	if selection := w.mirror.selection; len(selection) > 0 { // a selection is replaced, never written
		chosen = func(e graze.Element) bool { return selection[lineOf(e)] }
	}
	return w.doc.Snapshot().Filtered(w.filter(w.mirror.clone())).DefaultSides(chosen)
}

// findClashes returns the closest findings, and the totals. It fails if every comparison has an empty side.
func findClashes(ctx context.Context, sides []document.Sides, distance float64) (closest []graze.Pair, total graze.ClashSummary, err error) {
	var empty error
	for _, s := range sides {
		summary, err := document.Check{Sides: s, Within: distance}.Clash(ctx, func(pair graze.Pair) bool {
			closest = append(closest, pair)
			if len(closest) == 4*mostFindings {
				closest = keepClosest(closest)
			}
			return true
		})
		if errors.Is(err, graze.ErrNoLines) {
			empty = err
			continue
		}
		if err != nil {
			return nil, total, err
		}
		total.Findings, total.Joints, total.LinesB = total.Findings+summary.Findings, total.Joints+summary.Joints, summary.LinesB
	}
	if total.LinesB == 0 {
		return nil, total, empty
	}
	return keepClosest(closest), total, nil
}

func keepClosest(findings []graze.Pair) []graze.Pair {
	slices.SortStableFunc(findings, func(a, b graze.Pair) int { return cmp.Compare(a.Distance, b.Distance) })
	return findings[:min(len(findings), mostFindings)]
}

func (w *workspace) listClashes(findings []graze.Pair, total graze.ClashSummary, selected int) {
	text := count(total.Findings, "finding") + " among " + count(total.LinesB, "line")
	if len(w.doc.Files) > 1 {
		text = count(total.Findings, "finding") + " between " + count(len(w.doc.Files), "file")
	}
	if selected > 0 {
		text += fmt.Sprintf(", for the %d selected", selected)
	}
	if total.Joints > 0 {
		text += "; " + count(total.Joints, "joint") + " left out"
	}
	if total.Findings > len(findings) {
		text += fmt.Sprintf(". These are the closest %d", len(findings))
	}
	w.clashes = clashList{w.clashes.searches + 1, w.history.current, findings, clashSection{Summary: text + "."}}
	for _, f := range findings {
		shown := shownFinding{w.doc.Locate(f.A).Title(), w.doc.Locate(f.B).Title(), strconv.FormatFloat(f.Distance, 'g', 3, 64)}
		w.clashes.shown.Findings = append(w.clashes.shown.Findings, shown)
	}
}

func (w *workspace) showFinding(i int) error {
	if w.clashes.revision != w.history.current || i < 0 || i >= len(w.clashes.findings) {
		return errors.New("that finding is out of date")
	}
	f := w.clashes.findings[i]
	w.focus = w.focusOnPair("Clash", f)
	w.focus.lit = []span{w.mirror.span(lineOf(f.A.Element)), w.mirror.span(lineOf(f.B.Element))}
	// A gap too small to see is shown like a touch, with the usual surroundings.
	gap := geom.EmptyBox().Extend(f.A.Point).Extend(f.B.Point)
	w.nav.flyTo(gap.Union(w.withContext(document.Around(gap.Center(), 0))))
	return nil
}
