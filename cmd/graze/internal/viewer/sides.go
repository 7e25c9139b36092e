package viewer

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/graze/graze"
	"github.com/graze/graze/cmd/graze/internal/document"
)

// A side is one of the two parts of what is shown that the user compares.
type side struct {
	title string
	// accept is nil for all, and does not read the workspace.
	accept func(graze.Element) bool
	// file is the only one on the side, or -1.
	file int
	// kinds is zero for the command's default.
	kinds graze.Kind
}

var kinds = map[string]graze.Kind{
	"": 0, "lines": graze.KindLine, "points": graze.KindPoint, "meshes": graze.KindTriangle, "all": document.AllKinds,
}

// sidesOf returns the sides that a request names. By default A is the selection, if there is one.
func (w *workspace) sidesOf(query url.Values) (a, b side, err error) {
	nameA := "all"
	if len(w.update.Selection) > 0 {
		nameA = "selection"
	}
	a, errA := w.sideOf(cmp.Or(query.Get("a"), nameA), query.Get("kindsA"))
	b, errB := w.sideOf(cmp.Or(query.Get("b"), "all"), query.Get("kindsB"))
	return a, b, cmp.Or(errA, errB)
}

// sideOf reads "all", "selection", "file:N" or "layer:N", and a key of kinds.
func (w *workspace) sideOf(name, kind string) (side, error) {
	s, known := side{file: -1}, false
	s.kinds, known = kinds[kind]
	if !known {
		return s, fmt.Errorf("there is no kind %q", kind)
	}
	group, number, _ := strings.Cut(name, ":")
	i, err := strconv.Atoi(number)
	numbered := err == nil && i >= 0
	switch {
	case name == "all":
		s.title = "all that is shown"
	case name == "selection":
		selection := w.mirror.selection // it is replaced, never written
		if len(selection) == 0 {
			return s, errors.New("nothing is selected")
		}
		s.title, s.accept = fmt.Sprintf("the %d selected", len(selection)), func(e graze.Element) bool { return selection[ownerOf(e)] }
	case group == "file" && numbered && i < len(w.doc.Files):
		s.title, s.file = w.contents.Files[i], i
		s.accept = w.chosen(func(origin document.Provenance) bool { return origin.FileIndex() == i })
	case group == "layer" && numbered && i < len(w.doc.Layers):
		s.title = fmt.Sprintf("layer %q", w.doc.Layers[i])
		s.accept = w.chosen(func(origin document.Provenance) bool { return origin.Layer == w.doc.Layers[i] })
	default:
		return s, fmt.Errorf("there is no side %q", name)
	}
	if s.kinds != 0 && s.kinds != document.AllKinds {
		s.title = "the " + kind + " of " + s.title
	}
	return s, nil
}

// chosen returns a test for the lines and meshes that pass another now.
func (w *workspace) chosen(passes func(document.Provenance) bool) func(graze.Element) bool {
	passed := map[graze.ID][]bool{}
	for id := range w.mirror.all() {
		if passed[id.Shape] == nil {
			passed[id.Shape] = make([]bool, len(w.mirror.rooms[id.Shape]))
		}
		passed[id.Shape][id.Line] = passes(w.doc.Trace(id))
	}
	return func(e graze.Element) bool { return passed[e.Shape][ownerOf(e).Line] }
}
