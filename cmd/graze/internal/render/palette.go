package render

import (
	"image/color"
	"math"

	"github.com/graze/graze"
	"github.com/graze/graze/cmd/graze/internal/document"
)

// A Coloring says what the colour of a line shows. Meshes go by their layer.
type Coloring string

// The colourings. The zero value is by layer if there are several, else by
// direction for tractography, as is its custom, else by line.
const (
	ByLayer Coloring = "layer"
	ByLine  Coloring = "line"
	// ByDirection has red for X, green for Y and blue for Z.
	ByDirection Coloring = "direction"
)

type colour = document.Color

// The colours are the viewer's.
var (
	background = colour{0x12, 0x15, 0x1c}
	selected   = colour{0xff, 0xd2, 0x3f}
	white      = colour{0xff, 0xff, 0xff}
)

func opaque(c colour) color.RGBA { return color.RGBA{c[0], c[1], c[2], 0xff} }

type palette struct {
	coloring  Coloring
	layers    map[string]colour
	attribute *document.Coloring
}

func newPalette(doc *document.Document, coloring Coloring, attribute *document.Coloring) palette {
	p := palette{coloring, map[string]colour{}, attribute}
	for i, layer := range document.Layers(doc.Files) {
		p.layers[layer] = document.PaletteColor(i)
	}
	if coloring == "" && len(p.layers) == 1 {
		p.coloring = ByLine
		format := doc.Files[0].Model.Format
		if format == "trk" || format == "tck" {
			p.coloring = ByDirection
		}
	}
	return p
}

func (p *palette) colourOf(h graze.Hit) colour {
	part, line := document.PartOf(h.Element), h.Line
	switch {
	case p.attribute != nil:
		return p.attribute.AtHit(h)
	case part.Mesh != nil:
		return p.layers[part.Mesh.Layer].Muted()
	case p.coloring == ByLine:
		return document.LineColor(part.ID, line)
	case p.coloring == ByDirection && len(part.Model.Line(line)) > 1:
		s := part.Segment(line, h.Segment)
		along := s.B.Sub(s.A).Unit()
		channel := func(x float64) uint8 { return uint8(255 * (0.2 + 0.8*math.Abs(x))) }
		return colour{channel(along.X), channel(along.Y), channel(along.Z)}
	}
	return p.layers[part.Model.Layer(line)]
}
