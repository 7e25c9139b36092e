package viewer

import (
	"slices"

	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/edit"
	"github.com/graze/graze/geom"
)

// A paint is a slot's colour, with red in the lowest byte.
type paint uint32

// blends says that a segment's colour runs into that of the next slot.
const blends paint = 1 << 24

func paintOf(c document.Color) paint { return paint(c[0]) | paint(c[1])<<8 | paint(c[2])<<16 }

// A scheme says what colours show. The page works out those of directions itself.
type scheme struct {
	// by is "layer", "file", "line" or "direction", unless there is an attribute.
	by        string
	attribute *document.Coloring
}

// setScheme changes the colours, which the next flush sends.
func (m *mirror) setScheme(s scheme) {
	m.paintsStale = m.paintsStale || s != m.scheme
	m.scheme = s
}

// paints returns one for each slot of a line or a mesh.
func (m *mirror) paints(id edit.LineID) []paint {
	s, origin := m.span(id), m.doc.Trace(id)
	if m.scheme.attribute != nil {
		return m.attributePaints(id, origin)
	}
	colour := document.PaletteColor(m.doc.LayerIndex(origin.Layer))
	if m.scheme.by == "file" && origin.Part != nil {
		colour = document.PaletteColor(origin.FileIndex())
	}
	if origin.IsMesh() {
		colour = colour.Muted()
	} else if m.scheme.by == "line" || m.scheme.by == "direction" {
		colour = document.LineColor(id.Shape, origin.Line)
	}
	return slices.Repeat([]paint{paintOf(colour)}, s.count)
}

func (m *mirror) attributePaints(id edit.LineID, origin document.Provenance) []paint {
	coloring, paints := m.scheme.attribute, make([]paint, m.span(id).count)
	if origin.IsMesh() {
		for i, corner := range m.vertices(id) {
			triangle := m.doc.Trace(edit.LineID{Shape: id.Shape, Line: i / 3})
			paints[i] = paintOf(coloring.At(triangle, 0, 0, corner.Vec3))
		}
		return paints
	}
	for i := range max(len(paints)-1, 1) {
		start, end := paintOf(coloring.At(origin, i, 0, geom.Vec3{})), paintOf(coloring.At(origin, i, 1, geom.Vec3{}))
		if start != end {
			start |= blends
		}
		paints[min(i+1, len(paints)-1)], paints[i] = end, start
	}
	return paints
}

// schemeOf returns the colours that settings ask for. Those of an attribute are
// fitted to the layers that are shown, and stay as they are from one print level to the next.
func (w *workspace) schemeOf(s settings) (scheme, error) {
	name, isAttribute := s.attribute()
	if !isAttribute {
		return scheme{by: s.Colour}, nil
	}
	where, err := w.resolve(s.Where)
	if err != nil {
		return scheme{}, err
	}
	coloring, err := w.doc.Subset(document.Criteria{Layers: s.shownLayers(w.doc.Layers), Where: where}).ColorBy(name)
	return scheme{attribute: coloring}, err
}
