package document

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/graze/graze"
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

// keepsLayer returns a test of a layer's name.
func (c Criteria) keepsLayer() func(string) bool {
	kept := make(map[string]bool, len(c.Layers))
	for _, layer := range c.Layers {
		kept[layer] = true
	}
	return func(layer string) bool { return len(kept) == 0 || kept[layer] }
}

// Filter returns the filter for criteria, whose layers must be spelled exactly.
// It has a callback, which slows queries, only if layers or sources call for one.
func (d *Document) Filter(c Criteria) graze.Filter {
	filter := graze.Filter{Planes: c.Planes}
	if len(c.Layers) == 0 && c.Sources.All() {
		return filter
	}
	keeps := c.keepsLayer()
	kept := make([][]bool, len(d.Parts)) // by part, then line; a mesh has one entry
	for i, part := range d.Parts {
		if part.Mesh != nil {
			kept[i] = []bool{keeps(part.Mesh.Layer) && c.Sources.Contains(part.Mesh.Source)}
			continue
		}
		kept[i] = make([]bool, part.Model.Lines())
		for line := range kept[i] {
			kept[i][line] = keeps(part.Model.Layer(line))
		}
	}
	dropsAny := func(lines []bool) bool { return slices.Contains(lines, false) }
	if c.Sources.All() && !slices.ContainsFunc(kept, dropsAny) {
		return filter
	}
	filter.Accept = func(e graze.Element) bool {
		part := PartOf(e)
		if part.Mesh != nil {
			return kept[part.index][0]
		}
		return kept[part.index][e.Line] && (c.Sources.All() || c.Sources.Contains(part.Model.Source(e.Line, e.Segment)))
	}
	return filter
}
