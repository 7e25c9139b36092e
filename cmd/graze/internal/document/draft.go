package document

import (
	"fmt"
	"slices"

	"github.com/graze/graze"
	"github.com/graze/graze/edit"
)

// DrawnLayer is the layer of lines that the user draws.
const DrawnLayer = "drawn"

// A Draft is a copy of a document whose scene is being edited. It leads from the
// lines as they are now back to their files. It is not safe for concurrent use.
type Draft struct {
	Document
	// Layers has the files' layers, sorted, and after them any that have been added.
	Layers []string

	layerAt map[string]int
	shapes  map[graze.ID]shapeOrigin
	drawn   int
}

// A shapeOrigin is where a shape's lines came from.
type shapeOrigin struct {
	part   *Part  // nil for a shape that was drawn
	name   string // of a shape that was drawn
	traces map[int]edit.Trace
}

// Edit returns a draft of the document, which stays as it is.
func (d *Document) Edit() *Draft {
	draft := &Draft{Document: *d.Snapshot(), layerAt: map[string]int{}, shapes: map[graze.ID]shapeOrigin{}}
	draft.adopt(d.Files, d.Parts)
	return draft
}

// Add brings more files into the scene. On an error the draft is as it was.
func (d *Draft) Add(files []File) error {
	grown := d.Snapshot()
	for _, file := range files {
		if err := grown.add(file); err != nil {
			return err
		}
	}
	parts := grown.Parts[len(d.Parts):]
	for _, part := range parts { // a controller holds the scene, so it must stay the same one
		shape, _ := grown.Scene.Shape(part.ID)
		part.ID, _ = d.Scene.Add(shape) // its clone took the same shape
	}
	d.Files, d.Parts = grown.Files, grown.Parts
	d.adopt(files, parts)
	return nil
}

func (d *Draft) adopt(files []File, parts []*Part) {
	for _, layer := range Layers(files) {
		d.addLayer(layer)
	}
	for _, part := range parts {
		d.shapes[part.ID] = shapeOrigin{part: part}
	}
}

// Snapshot returns a copy that can be searched while the scene is edited.
func (d *Document) Snapshot() *Document {
	clone := *d
	clone.Scene, clone.Files, clone.Parts = d.Scene.Clone(), slices.Clip(d.Files), slices.Clip(d.Parts)
	return &clone
}

func (d *Draft) addLayer(name string) {
	if _, known := d.layerAt[name]; !known {
		d.layerAt[name], d.Layers = len(d.Layers), append(d.Layers, name)
	}
}

// LayerIndex returns the place of a layer in Layers.
func (d *Draft) LayerIndex(name string) int { return d.layerAt[name] }

// Follow takes note of an edit to the scene. A removed shape stays listed, as undo may bring it back.
func (d *Draft) Follow(change edit.Change) {
	origin, known := d.shapes[change.ID]
	if !known {
		d.drawn++
		d.addLayer(DrawnLayer)
		origin.name = fmt.Sprintf("drawn %d", d.drawn)
	}
	origin.traces = change.Traces
	d.shapes[change.ID] = origin
}

// Trace returns where a line or a triangle of the edited scene came from.
func (d *Draft) Trace(id edit.LineID) Provenance {
	origin := d.shapes[id.Shape]
	trace, renumbered := origin.traces[id.Line]
	if !renumbered {
		trace.Line = id.Line
	}
	p := Provenance{Name: origin.name, Layer: DrawnLayer, Line: trace.Line}
	if origin.part != nil {
		p = origin.part.provenance(trace.Line)
	}
	p.trace = trace.At
	return p
}

// Locate leads from a hit in the edited scene back to the file.
func (d *Draft) Locate(h graze.Hit) Place {
	return d.place(h, d.Trace(edit.LineID{Shape: h.Shape, Line: h.Line}))
}
