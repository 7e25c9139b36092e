package document

import (
	"fmt"

	"github.com/graze/graze"
	"github.com/graze/graze/edit"
)

// DrawnLayer is the layer of lines that the user draws.
const DrawnLayer = "drawn"

// A Draft is a copy of a document whose scene is being edited. It leads from the
// lines as they are now back to their files. It is not safe for concurrent use.
type Draft struct {
	Document
	// Layers has the files' layers, sorted, and after them any that edits have added.
	Layers []string

	layerAt map[string]int
	shapes  map[graze.ID]shapeOrigin
	drawn   int
}

// A shapeOrigin is where a shape's lines came from.
type shapeOrigin struct {
	part   *Part  // nil for a shape that was drawn
	name   string // of a shape that was drawn
	pieces map[int]edit.Origin
}

// Edit returns a draft of the document, which stays as it is.
func (d *Document) Edit() *Draft {
	draft := &Draft{Document: *d.Snapshot(), layerAt: map[string]int{}, shapes: map[graze.ID]shapeOrigin{}}
	for _, layer := range Layers(d.Files) {
		draft.addLayer(layer)
	}
	for _, part := range d.Parts {
		draft.shapes[part.ID] = shapeOrigin{part: part}
	}
	return draft
}

// Snapshot returns a copy that can be searched while the scene is edited.
func (d *Document) Snapshot() *Document {
	clone := *d
	clone.Scene = d.Scene.Clone()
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
	origin.pieces = change.Origins
	d.shapes[change.ID] = origin
}

// Trace returns where a line or a triangle of the edited scene came from.
func (d *Draft) Trace(id edit.LineID) Provenance {
	origin := d.shapes[id.Shape]
	piece, split := origin.pieces[id.Line]
	if !split {
		piece.Line = id.Line
	}
	if origin.part == nil {
		return Provenance{Name: origin.name, Layer: DrawnLayer, Line: piece.Line, From: piece.From}
	}
	return origin.part.provenance(piece.Line, piece.From)
}

// Locate leads from a hit in the edited scene back to the file.
func (d *Draft) Locate(h graze.Hit) Place {
	return d.place(h, d.Trace(edit.LineID{Shape: h.Shape, Line: h.Line}))
}
