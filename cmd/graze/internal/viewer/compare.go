package viewer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"slices"

	"github.com/graze/graze"
	"github.com/graze/graze/cmd/graze/internal/document"
)

// A comparison is a search for clashes or differences. It stays true to the scene
// as it was, so it runs while the workspace goes on.
type comparison struct {
	shown  *document.Subset
	a, b   side
	within float64
}

// A search runs a comparison, and returns its first findings with a sentence about them all.
type search func(comparison, context.Context) ([]finding, string, error)

// serveComparison runs a search between the sides that a request names, and lists what it finds.
func (s *Server) serveComparison(run search) action {
	return func(rw http.ResponseWriter, r *http.Request) error {
		query := r.URL.Query()
		within, err := parseNumber(query.Get("within"))
		if err != nil {
			return fmt.Errorf("the distance: %w", err)
		}
		var searched *workspace
		var list findingList
		c := comparison{within: within}
		s.with(func(w *workspace) {
			searched, list = w, findingList{revision: w.history.current, showing: w.showings}
			c.shown = w.doc.Snapshot().Filtered(w.filter(w.mirror.clone()))
			c.a, c.b, err = w.sidesOf(query)
		})
		if err != nil {
			return err
		}
		list.findings, list.summary, err = run(c, r.Context())
		if err != nil {
			return err
		}
		mixed := document.CheckSystems(c.shown.Files)
		if mixed != nil {
			list.summary += fmt.Sprintf(" But %v.", mixed)
		}
		s.with(func(w *workspace) {
			if w != searched || w.history.current != list.revision {
				err = errors.New("the scene changed during the search")
				return
			}
			w.list(list)
		})
		if err == nil {
			rw.WriteHeader(http.StatusNoContent)
		}
		return err
	}
}

// withUnit adds the files' unit to a distance, if they declare one.
func withUnit(distance string, files []document.File) string {
	unit := document.UnitOf(files)
	if unit == 0 {
		return distance
	}
	return fmt.Sprint(distance, " ", unit)
}

// mostFindings is how many findings are listed.
const mostFindings = 200

// A shortlist keeps the findings that come first: the least apart, or with furthest the most.
type shortlist struct {
	furthest bool
	kept     []finding
	total    int
}

func (s *shortlist) add(f finding) {
	s.kept, s.total = append(s.kept, f), s.total+1
	if len(s.kept) == 4*mostFindings {
		s.trim()
	}
}

func (s *shortlist) trim() {
	slices.SortStableFunc(s.kept, func(a, b finding) int {
		if s.furthest {
			a, b = b, a
		}
		return cmp.Compare(a.Distance, b.Distance)
	})
	s.kept = s.kept[:min(len(s.kept), mostFindings)]
}

// finish returns the findings, and ends their summary.
func (s *shortlist) finish(summary, first string) ([]finding, string, error) {
	s.trim()
	if s.total > len(s.kept) {
		summary += fmt.Sprintf(". These are the %s %d", first, len(s.kept))
	}
	return s.kept, summary + ".", nil
}

// clashes searches as "graze clash" would. It fails if every pair of files has an empty side.
func (c comparison) clashes(ctx context.Context) ([]finding, string, error) {
	var found shortlist
	joints, lines, checked := 0, 0, false
	for _, sides := range c.shown.Between(c.a.accept, c.b.accept) {
		sides.A.Kinds, sides.B.Kinds = c.a.kinds, c.b.kinds
		summary, err := document.Check{Sides: sides, Within: c.within}.Clash(ctx, func(pair graze.Pair) bool {
			found.add(finding{Pair: pair})
			return true
		})
		if errors.Is(err, graze.ErrNoLines) {
			continue
		}
		if err != nil {
			return nil, "", err
		}
		joints, lines, checked = joints+summary.Joints, summary.LinesB, true
	}
	if !checked {
		return nil, "", errors.New("a side has nothing to check: none of its kind is shown")
	}
	text := count(found.total, "finding") + " within " + withUnit(exact(c.within), c.shown.Files)
	switch {
	case c.a.accept != nil || c.b.accept != nil || c.a.kinds|c.b.kinds != 0:
		text += fmt.Sprintf(" between %s and %s", c.a.title, c.b.title)
	case len(c.shown.Files) > 1:
		text += " between " + count(len(c.shown.Files), "file")
	default:
		text += " among " + count(lines, "line")
	}
	if joints > 0 {
		text += "; " + count(joints, "joint") + " left out"
	}
	return found.finish(text, "closest")
}

// differences searches as "graze diff" would. A side that names no file is of the first for A, and the last for B.
func (c comparison) differences(ctx context.Context) ([]finding, string, error) {
	sideOf := func(s side, file int) document.Side {
		if s.file >= 0 {
			file = s.file
		}
		ofKind := func(e graze.Element) bool { return s.kinds == 0 || s.kinds&e.Kind != 0 }
		return document.Side{Subset: c.shown.Narrowed(s.accept).Narrowed(ofKind), File: file}
	}
	sides := document.Sides{A: sideOf(c.a, 0), B: sideOf(c.b, len(c.shown.Files)-1)}
	if sides.OneFile() && c.a.title == c.b.title {
		return nil, "", errors.New("choose two different sides, or add a second file")
	}
	if c.within < 0 {
		return nil, "", errors.New("the distance cannot be negative")
	}
	deviation, err := sides.Deviation(ctx, 0)
	if err != nil {
		return nil, "", err
	}
	found := shortlist{furthest: true}
	err = sides.Strays(ctx, c.within, 0, func(stray graze.Stray) bool {
		first := int(stray.From)
		found.add(finding{Pair: stray.Pair, stray: span{first, max(int(math.Ceil(stray.To))-first, 1)}, onB: stray.OnB})
		return true
	})
	if err != nil {
		return nil, "", err
	}
	text := fmt.Sprintf("%s beyond %s. The sides are at most %s apart", count(found.total, "difference"),
		withUnit(exact(c.within), c.shown.Files), withUnit(length(deviation.Distance), c.shown.Files))
	return found.finish(text, "furthest")
}
