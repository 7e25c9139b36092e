package document

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/graze/graze"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// A Color is red, green and blue in sRGB.
type Color [3]uint8

// Mix goes a fraction, from 0 to 1, of the way to another colour.
func (c Color) Mix(to Color, fraction float64) Color {
	for i := range c {
		c[i] = uint8(float64(float64(c[i])*(1-fraction)) + float64(float64(to[i])*fraction) + 0.5)
	}
	return c
}

// The colours show on a dark background. None is yellow or white, which are for marks.
var (
	// Palette tells layers, or the texts of an attribute, apart.
	Palette = []Color{
		{0x5a, 0xb0, 0xff}, {0xff, 0x8a, 0x65}, {0x5f, 0xd6, 0xa4}, {0xc4, 0x9b, 0xff}, {0xff, 0x7f, 0xb0}, {0x4f, 0xd5, 0xe6},
		{0xa9, 0xd6, 0x5c}, {0x8f, 0x9d, 0xff}, {0xe0, 0xa8, 0x78}, {0xf0, 0x6a, 0x6a}, {0x86, 0xb9, 0xb0}, {0xe0, 0x8a, 0xe8},
	}
	// ramp grows steadily lighter, so that its order needs no colour vision.
	ramp         = []Color{{0x44, 0x52, 0xdc}, {0x9c, 0x54, 0xd8}, {0xe4, 0x64, 0x9c}, {0xff, 0x9c, 0x68}, {0xff, 0xe0, 0xb8}}
	otherColor   = Color{0xb4, 0xbc, 0xcc}
	missingColor = Color{0x56, 0x5e, 0x6e}
)

// A Legend says what the colours of a [Coloring] mean.
type Legend struct {
	// Title is the attribute's name.
	Title string `json:"title"`
	// Ramp has the evenly spaced colours of a scale for numbers, and Ticks the
	// evenly spaced labels, both from the least. For text they are empty.
	Ramp  []Color  `json:"ramp"`
	Ticks []string `json:"ticks"`
	// Swatches has one for each text, and for all others and no value where those occur.
	Swatches []Swatch `json:"swatches"`
}

// A Swatch is a colour and its meaning.
type Swatch struct {
	Label string `json:"label"`
	Color Color  `json:"color"`
}

// A Coloring gives colours by an attribute: a scale for numbers, and a palette
// for anything else. It is safe for concurrent use.
type Coloring struct {
	Legend Legend

	readers   map[*Part]func(position) model.Value
	low, high float64
	texts     map[string]Color // nil for numbers
}

// ColorBy returns the colouring by an attribute, fitted to the values in the subset.
func (s *Subset) ColorBy(name string) (*Coloring, error) {
	attribute, err := FindAttribute(Attributes(s.Files), name)
	if err != nil {
		return nil, err
	}
	c := &Coloring{Legend: Legend{Title: attribute.Name}, readers: map[*Part]func(position) model.Value{}, low: math.Inf(1), high: math.Inf(-1)}
	for _, part := range s.Parts {
		c.readers[part] = part.reader(attribute.Name)
	}
	numbers, missing := true, false
	for v := range s.values(c.readers) {
		x, isNumber := v.Float()
		switch {
		case isMissing(v):
			missing = true
		case isNumber:
			c.low, c.high = min(c.low, x), max(c.high, x)
		default:
			numbers = false
		}
	}
	if numbers && c.low < c.high {
		c.Legend.Ramp, c.Legend.Ticks = ramp, ticks(c.low, c.high)
		if attribute.Kind == model.KindInt {
			c.Legend.Ticks = wholeTicks(c.low, c.high)
		}
	} else {
		c.choosePalette(s)
	}
	if missing {
		c.Legend.Swatches = append(c.Legend.Swatches, Swatch{"no value", missingColor})
	}
	return c, nil
}

func isMissing(v model.Value) bool {
	x, isNumber := v.Float()
	if isNumber {
		return math.IsNaN(x) || math.IsInf(x, 0)
	}
	return v.String() == ""
}

// values yields the value at both ends of each segment in the subset, and in the middle of each triangle.
func (s *Subset) values(readers map[*Part]func(position) model.Value) func(func(model.Value) bool) {
	return func(yield func(model.Value) bool) {
		for _, part := range s.Parts {
			read := readers[part]
			for line := range part.lines() {
				for segment := range part.segments(line) {
					if !s.keeps(part, line, segment) {
						continue
					}
					start, end := part.middle(line, segment), part.middle(line, segment)
					start.t, end.t = 0, 1
					if !yield(read(start)) || !yield(read(end)) {
						return
					}
				}
			}
		}
	}
}

// keeps reports whether the filter leaves something of a segment or a triangle.
func (s *Subset) keeps(part *Part, line, segment int) bool {
	if s.Filter.Accept != nil && !s.Filter.Accept(part.element(line, segment)) {
		return false
	}
	if len(s.Filter.Planes) == 0 {
		return true
	}
	if part.Mesh != nil {
		return len(clipTriangle(part.Triangle(line), s.Filter.Planes)) > 0
	}
	from, to := clipSegment(part.Segment(line, segment), s.Filter.Planes)
	return from <= to
}

// choosePalette gives the commonest texts a colour each.
func (c *Coloring) choosePalette(s *Subset) {
	counts := map[string]int{}
	for v := range s.values(c.readers) {
		if !isMissing(v) {
			counts[v.String()]++
		}
	}
	texts := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	c.texts = map[string]Color{}
	for i, text := range texts[:min(len(texts), len(Palette))] {
		c.texts[text], c.Legend.Swatches = Palette[i], append(c.Legend.Swatches, Swatch{text, Palette[i]})
	}
	others := len(texts) - len(Palette)
	if others > 0 {
		c.Legend.Swatches = append(c.Legend.Swatches, Swatch{strconv.Itoa(others) + " more", otherColor})
	}
}

// ticks labels a scale with enough digits to tell its steps apart.
func ticks(low, high float64) (labels []string) {
	const steps = 4
	magnitude := func(x float64) int { return int(math.Floor(math.Log10(x))) }
	largest := magnitude(max(-low, high))
	digits := min(max(largest-magnitude(max(high/2-low/2, math.SmallestNonzeroFloat64))+3, min(largest+1, 9)), 17)
	for i := range steps + 1 {
		t := float64(i) / steps
		labels = append(labels, strconv.FormatFloat(float64(low*(1-t))+float64(high*t), 'g', digits, 64))
	}
	return labels
}

// wholeTicks labels a scale of integers: each of a few, or else five.
func wholeTicks(low, high float64) (labels []string) {
	steps := math.Ceil(high - low)
	if steps > 8 {
		steps = 4
	}
	for i := range int(steps) + 1 {
		t := float64(i) / steps
		labels = append(labels, strconv.FormatFloat(math.Round(float64(low*(1-t))+float64(high*t))+0, 'f', 0, 64))
	}
	return labels
}

// At returns the colour at t on a segment, or at a point of a triangle.
func (c *Coloring) At(p Provenance, segment int, t float64, point geom.Vec3) Color {
	if p.Part == nil {
		return missingColor
	}
	return c.of(c.readers[p.Part](p.position(segment, t, point)))
}

// AtHit returns the colour of a hit in the document's scene.
func (c *Coloring) AtHit(h graze.Hit) Color {
	return c.of(c.readers[PartOf(h.Element)](position{h.Line, h.Segment, h.T, h.Point}))
}

func (c *Coloring) of(v model.Value) Color {
	x, isNumber := v.Float()
	switch {
	case isMissing(v):
		return missingColor
	case c.texts != nil:
		return cmp.Or(c.texts[v.String()], otherColor)
	case !isNumber:
		return otherColor
	}
	return RampAt(ramp, (x/2-c.low/2)/(c.high/2-c.low/2)) // halves cannot overflow
}

// RampAt returns the colour a fraction of the way along a legend's ramp.
func RampAt(ramp []Color, fraction float64) Color {
	if !(fraction > 0) {
		return ramp[0]
	}
	at := min(fraction, 1) * float64(len(ramp)-1)
	i := min(int(at), len(ramp)-2)
	return ramp[i].Mix(ramp[i+1], at-float64(i))
}

// PaletteColor returns the colour of a layer or a file, by its place in the order.
func PaletteColor(index int) Color { return Palette[index%len(Palette)] }

// Muted returns a colour for a mesh, against which lines of the colour itself still show.
func (c Color) Muted() Color { return c.Mix(Color{0x80, 0x88, 0x98}, 0.7) }

// LineColor steps round the hues by the golden ratio, which keeps neighbours
// apart, and leaves out yellow.
func LineColor(shape graze.ID, line int) (c Color) {
	fraction := func(x float64) float64 { return x - math.Floor(x) }
	hue := 0.27 + 0.8*fraction(0.4+float64(line+int(shape)-1)/math.Phi)
	for i := range c {
		pure := min(max(math.Abs(6*fraction(hue-float64(i)/3)-3)-1, 0), 1)
		c[i] = uint8(255 * (0.36 + 0.62*pure))
	}
	return c
}
