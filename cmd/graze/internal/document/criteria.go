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
	// Where, if not nil, keeps the segments and triangles for which it holds.
	Where *Where
}

// All reports whether the criteria keep everything.
func (c Criteria) All() bool {
	return len(c.Layers) == 0 && len(c.Planes) == 0 && c.Sources.All() && c.Where == nil
}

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

// Resolve returns c ready for use on the files, with Where evaluated and the layers
// spelled as in the files: a name that is not there stands for those that differ from
// it in case, and failing that for the names between its commas. It is an error if
// it still matches none.
func (c Criteria) Resolve(files []File) (Criteria, error) {
	if c.Where != nil {
		resolved, err := c.Where.resolve(files)
		if err != nil {
			return c, fmt.Errorf("where: %w", err)
		}
		c.Where = resolved
	}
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

// A matcher applies resolved criteria, all but the planes.
type matcher struct {
	Criteria
	layers map[string]bool
}

func (c Criteria) matcher() *matcher {
	layers := make(map[string]bool, len(c.Layers))
	for _, layer := range c.Layers {
		layers[layer] = true
	}
	return &matcher{c, layers}
}

// A run is the segments of a part's line from first up to end.
type run struct{ line, first, end int }

// runs returns the longest runs that are kept of a part.
func (t *matcher) runs(p *Part) (runs []run) {
	for line := range p.lines() {
		runs = t.appendRuns(runs, p, line)
	}
	return runs
}

// appendRuns appends those of one line.
func (t *matcher) appendRuns(runs []run, p *Part, line int) []run {
	if len(t.layers) > 0 && !t.layers[p.layer(line)] {
		return runs
	}
	var holds segmentSet
	if t.Where != nil {
		holds = t.Where.holds[p.key()]
	}
	first := len(runs)
	for i := range p.segments(line) {
		if t.Where != nil && !holds.has(p.row(line, i)) || !t.Sources.All() && !t.Sources.Contains(p.source(line, i)) {
			continue
		}
		last := len(runs) - 1
		if last >= first && runs[last].end == i {
			runs[last].end++
		} else {
			runs = append(runs, run{line, i, i + 1})
		}
	}
	return runs
}
