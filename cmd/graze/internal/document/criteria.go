package document

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// Criteria say what to keep of a document. The zero value keeps everything.
type Criteria struct {
	// Layers keeps these layers, or all if it is empty. "" is the unnamed one.
	Layers []string
	// Planes each keep the side that their normal points to.
	Planes []geom.Plane
	// Sources keeps a range of records.
	Sources SourceRange
}

// All reports whether the criteria keep everything.
func (c Criteria) All() bool { return len(c.Layers) == 0 && len(c.Planes) == 0 && c.Sources.All() }

// A SourceRange holds the records From to To, inclusive. A zero end is open.
type SourceRange struct{ From, To model.Source }

// All reports whether the range is open at both ends.
func (r SourceRange) All() bool { return r == SourceRange{} }

// Contains reports whether s is in the range. What has no source is only in the range of all.
func (r SourceRange) Contains(s model.Source) bool {
	var none model.Source
	if s == none {
		return r.All()
	}
	return s.Compare(r.From) >= 0 && (r.To == none || s.Compare(r.To) <= 0)
}

// Layers returns the sorted names of the layers in the files, with "" for the unnamed one.
func Layers(files []File) []string {
	seen := map[string]bool{}
	for _, file := range files {
		for line := range file.Model.Lines() {
			seen[file.Model.Layer(line)] = true
		}
		for _, mesh := range file.Model.Meshes {
			seen[mesh.Layer] = true
		}
	}
	return slices.Sorted(maps.Keys(seen))
}

// Resolve returns c with its layers spelled as in the files: a name that is not
// there stands for those that differ from it in case, and failing that for the
// names between its commas. It is an error if it still matches none.
func (c Criteria) Resolve(files []File) (Criteria, error) {
	if len(c.Layers) == 0 {
		return c, nil
	}
	known, wanted := Layers(files), c.Layers
	c.Layers = nil
	for _, entry := range wanted {
		names := []string{entry}
		if matchLayer(known, entry) == nil {
			names = strings.Split(entry, ",")
		}
		for _, name := range names {
			matches := matchLayer(known, name)
			if matches == nil {
				return c, unknownLayer(known, name)
			}
			c.Layers = append(c.Layers, matches...)
		}
	}
	return c, nil
}

func matchLayer(known []string, name string) (matches []string) {
	if _, ok := slices.BinarySearch(known, name); ok {
		return []string{name}
	}
	for _, layer := range known {
		if strings.EqualFold(layer, name) {
			matches = append(matches, layer)
		}
	}
	return matches
}

func unknownLayer(known []string, name string) error {
	const listed = 20
	switch {
	case len(known) == 1 && known[0] == "":
		return fmt.Errorf("there is no layer %q: the input has no layers", name)
	case len(known) > listed:
		return fmt.Errorf("there is no layer %q; the layers are %q and %d more", name, known[:listed], len(known)-listed)
	}
	return fmt.Errorf("there is no layer %q; the layers are %q", name, known)
}

// A matcher applies all criteria but the planes to one model.
type matcher struct {
	Criteria
	m      *model.Model
	layers map[string]bool
}

// matcher returns the test for a model. Layers must be spelled exactly.
func (c Criteria) matcher(m *model.Model) *matcher {
	layers := make(map[string]bool, len(c.Layers))
	for _, layer := range c.Layers {
		layers[layer] = true
	}
	return &matcher{c, m, layers}
}

func (t *matcher) keepsLayer(layer string) bool { return len(t.layers) == 0 || t.layers[layer] }

func (t *matcher) keepsMesh(mesh *model.Mesh) bool {
	return t.keepsLayer(mesh.Layer) && t.Sources.Contains(mesh.Source)
}

// A run is the segments of a line from first up to end. A point is segment 0.
type run struct{ line, first, end int }

// appendRuns appends the longest runs that are kept of a line.
func (t *matcher) appendRuns(runs []run, line int) []run {
	if !t.keepsLayer(t.m.Layer(line)) {
		return runs
	}
	segments := segmentCount(t.m, line)
	if t.Sources.All() {
		return append(runs, run{line, 0, segments})
	}
	for i := range segments {
		if !t.Sources.Contains(t.m.Source(line, i)) {
			continue
		}
		if n := len(runs) - 1; n >= 0 && runs[n].line == line && runs[n].end == i {
			runs[n].end++
		} else {
			runs = append(runs, run{line, i, i + 1})
		}
	}
	return runs
}

// segmentCount counts a point as one segment.
func segmentCount(m *model.Model, line int) int { return max(len(m.Line(line))-1, 1) }
