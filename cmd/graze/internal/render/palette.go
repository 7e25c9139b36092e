package render

import (
	"math"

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

// A colour is red, green and blue in sRGB.
type colour [3]uint8

// The colours are the viewer's. No layer is yellow or white, which are for marks.
var (
	background   = colour{0x12, 0x15, 0x1c}
	grey         = colour{0x80, 0x88, 0x98}
	selected     = colour{0xff, 0xd2, 0x3f}
	white        = colour{0xff, 0xff, 0xff}
	layerColours = []colour{
		{0x5a, 0xb0, 0xff}, {0xff, 0x8a, 0x65}, {0x5f, 0xd6, 0xa4}, {0xc4, 0x9b, 0xff}, {0xff, 0x7f, 0xb0}, {0x4f, 0xd5, 0xe6},
		{0xa9, 0xd6, 0x5c}, {0x8f, 0x9d, 0xff}, {0xe0, 0xa8, 0x78}, {0xf0, 0x6a, 0x6a}, {0x86, 0xb9, 0xb0}, {0xe0, 0x8a, 0xe8},
	}
)

// mix goes a fraction, from 0 to 1, of the way to another colour.
func (c colour) mix(to colour, fraction float64) colour {
	for i := range c {
		c[i] = uint8(float64(c[i])*(1-fraction) + float64(to[i])*fraction + 0.5)
	}
	return c
}

type palette struct {
	coloring Coloring
	layers   map[string]colour
}

func newPalette(doc *document.Document, coloring Coloring) palette {
	p := palette{coloring, map[string]colour{}}
	for i, layer := range document.Layers(doc.Files) {
		p.layers[layer] = layerColours[i%len(layerColours)]
	}
	if coloring == "" && len(p.layers) == 1 {
		p.coloring = ByLine
		if format := doc.Files[0].Model.Format; format == "trk" || format == "tck" {
			p.coloring = ByDirection
		}
	}
	return p
}

func (p *palette) colourOf(part *document.Part, line, segment int) colour {
	switch {
	case part.Mesh != nil:
		// Muted, so that lines show against their own layer's faces.
		return p.layers[part.Mesh.Layer].mix(grey, 0.7)
	case p.coloring == ByLine:
		return lineColour(line + int(part.ID) - 1)
	case p.coloring == ByDirection && len(part.Model.Line(line)) > 1:
		s := segmentOf(part, line, segment)
		along := s.B.Sub(s.A).Unit()
		channel := func(x float64) uint8 { return uint8(255 * (0.2 + 0.8*math.Abs(x))) }
		return colour{channel(along.X), channel(along.Y), channel(along.Z)}
	}
	return p.layers[part.Model.Layer(line)]
}

// lineColour steps round the hues by the golden ratio, which keeps neighbours
// apart, and leaves out yellow.
func lineColour(line int) (c colour) {
	fraction := func(x float64) float64 { return x - math.Floor(x) }
	hue := 0.27 + 0.8*fraction(0.4+float64(line)/math.Phi)
	for i := range c {
		pure := min(max(math.Abs(6*fraction(hue-float64(i)/3)-3)-1, 0), 1)
		c[i] = uint8(255 * (0.36 + 0.62*pure))
	}
	return c
}
