package viewer

import (
	"cmp"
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
	findings []graze.Finding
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

// serveClashes searches what is shown: the selection against the rest, or without one all against all.
func (s *Server) serveClashes(rw http.ResponseWriter, r *http.Request) error {
	text := strings.TrimSpace(r.URL.Query().Get("within"))
	distance, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(distance) || math.IsInf(distance, 0) {
		return fmt.Errorf("the distance %q is not a number", text)
	}
	var (
		searched *workspace
		scene    *graze.Scene
		options  graze.ClashOptions
		revision int
	)
	s.with(func(w *workspace) {
		searched, scene, options, revision = w, w.scene.Clone(), w.clashOptions(distance), w.history.current
	})
	var closest []graze.Finding
	summary, err := scene.Clash(r.Context(), options, func(f graze.Finding) bool {
		closest = append(closest, f)
		if len(closest) == 4*mostFindings {
			closest = keepClosest(closest)
		}
		return true
	})
	if err != nil {
		return err
	}
	s.with(func(w *workspace) {
		if w != searched || w.history.current != revision {
			err = errors.New("the scene changed during the search")
			return
		}
		w.listClashes(keepClosest(closest), summary)
	})
	if err == nil {
		rw.WriteHeader(http.StatusNoContent)
	}
	return err
}

func keepClosest(findings []graze.Finding) []graze.Finding {
	slices.SortStableFunc(findings, func(a, b graze.Finding) int { return cmp.Compare(a.Distance, b.Distance) })
	return findings[:min(len(findings), mostFindings)]
}

// clashOptions returns options that stay true to the scene as it is now.
func (w *workspace) clashOptions(distance float64) graze.ClashOptions {
	l, selection := w.mirror.clone(), w.mirror.selection // a selection is replaced, never written
	o := graze.ClashOptions{Within: distance, A: w.filter(l), B: w.filter(l)}
	if len(selection) > 0 {
		o.A.Accept = func(e graze.Element) bool { return selection[lineOf(e)] && l.shows(e) }
	}
	return o
}

func (w *workspace) listClashes(findings []graze.Finding, summary graze.ClashSummary) {
	text := count(summary.Findings, "finding") + " among " + count(summary.LinesB, "line")
	if summary.LinesA < summary.LinesB {
		text += fmt.Sprintf(", for the %d selected", summary.LinesA)
	}
	if summary.Joints > 0 {
		text += "; " + count(summary.Joints, "joint") + " left out"
	}
	if summary.Findings > len(findings) {
		text += fmt.Sprintf(". These are the closest %d", len(findings))
	}
	w.clashes = clashList{w.clashes.searches + 1, w.history.current, findings, clashSection{Summary: text + "."}}
	for _, f := range findings {
		a, b := w.catalog.trace(lineOf(f.A.Element)), w.catalog.trace(lineOf(f.B.Element))
		w.clashes.shown.Findings = append(w.clashes.shown.Findings, shownFinding{a.title(), b.title(), strconv.FormatFloat(f.Distance, 'g', 3, 64)})
	}
}

func (w *workspace) showFinding(i int) error {
	if w.clashes.revision != w.history.current || i < 0 || i >= len(w.clashes.findings) {
		return errors.New("that finding is out of date")
	}
	f := w.clashes.findings[i]
	w.focus = w.focusOnPair("Clash", f.Pair)
	w.focus.lit = []span{w.mirror.span(lineOf(f.A.Element)), w.mirror.span(lineOf(f.B.Element))}
	// A gap too small to see is shown like a touch, with the usual surroundings.
	gap := geom.EmptyBox().Extend(f.A.Point).Extend(f.B.Point)
	w.nav.flyTo(gap.Union(w.withContext(document.Around(gap.Center(), 0))))
	return nil
}
