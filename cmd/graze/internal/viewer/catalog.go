package viewer

import (
	"cmp"
	"fmt"

	"github.com/graze/graze"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/edit"
	"github.com/graze/graze/format/model"
)

// drawnLayer is the layer of lines that the user draws.
const drawnLayer = "drawn"

// A catalog leads from the lines of the edited scene back to their files.
type catalog struct {
	layers  []string
	layerAt map[string]int
	shapes  map[graze.ID]ancestry
	drawn   int
}

// An ancestry is where a shape's lines came from.
type ancestry struct {
	part    *document.Part // nil for a shape that was drawn
	name    string         // of a shape that was drawn
	origins map[int]edit.Origin
}

func newCatalog(doc *document.Document) *catalog {
	c := &catalog{layerAt: map[string]int{}, shapes: map[graze.ID]ancestry{}}
	for _, layer := range document.Layers(doc.Files) {
		c.addLayer(layer)
	}
	for _, part := range doc.Parts {
		c.shapes[part.ID] = ancestry{part: part}
	}
	return c
}

func (c *catalog) addLayer(name string) {
	if _, known := c.layerAt[name]; !known {
		c.layerAt[name], c.layers = len(c.layers), append(c.layers, name)
	}
}

// follow takes note of an edit. A removed shape stays listed, as undo may bring it back.
func (c *catalog) follow(change edit.Change) {
	a, known := c.shapes[change.ID]
	if !known {
		c.drawn++
		c.addLayer(drawnLayer)
		a.name = fmt.Sprintf("drawn %d", c.drawn)
	}
	a.origins = change.Origins
	c.shapes[change.ID] = a
}

// A lineage is a line, a piece of one, or a mesh, as its file knows it.
type lineage struct {
	part        *document.Part // nil for a line that was drawn
	name, layer string
	line        int     // in the file
	from        float64 // where a piece starts on that line, in segments
}

func (c *catalog) trace(id edit.LineID) lineage {
	a := c.shapes[id.Shape]
	l := lineage{part: a.part, line: id.Line}
	if origin, split := a.origins[id.Line]; split {
		l.line, l.from = origin.Line, origin.From
	}
	switch {
	case a.part == nil:
		l.name, l.layer = a.name, drawnLayer
	case a.part.Mesh != nil:
		l.name, l.layer = a.part.Mesh.Name, a.part.Mesh.Layer
	default:
		l.name, l.layer = a.part.Model.Name(l.line), a.part.Model.Layer(l.line)
	}
	return l
}

// source returns the record that a segment came from.
func (l lineage) source(segment int) model.Source {
	switch {
	case l.part == nil:
		return model.Source{}
	case l.part.Mesh != nil:
		return l.part.Mesh.Source
	}
	start, end := l.part.Model.Span(l.line)
	segments := max(end-start-1, 1)
	// A piece of a closed line may run on through its start.
	return l.part.Model.Source(l.line, (min(int(l.from), segments-1)+segment)%segments)
}

// title returns the name, or something to call it by.
func (l lineage) title() string {
	if l.part != nil && l.part.Mesh != nil {
		return cmp.Or(l.name, "mesh")
	}
	return cmp.Or(l.name, fmt.Sprintf("line %d", l.line))
}

func lineOf(e graze.Element) edit.LineID { return edit.LineID{Shape: e.Shape, Line: e.Line} }
