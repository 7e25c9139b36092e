package render

import (
	"image"
	"math"
	"slices"

	"github.com/graze/graze/camera"
)

// A picture gathers the bands.
type picture struct {
	image *image.RGBA
	// depths has each pixel's least, or +Inf where there is nothing or a mark.
	depths []float64
}

func newPicture(width, height int) *picture {
	p := &picture{image.NewRGBA(image.Rect(0, 0, width, height)), make([]float64, width*height)}
	for i := range p.depths {
		p.set(i%width, i/width, background)
		p.depths[i] = math.Inf(1)
	}
	return p
}

func (p *picture) set(x, y int, c colour) { p.image.SetRGBA(x, y, opaque(c)) }

// resolve averages each pixel's samples. Their squares are near enough to linear
// light, without which thin bright lines look knotted.
func (p *picture) resolve(b *band) {
	for y := b.area.Min.Y; y < b.area.Max.Y; y++ {
		for x := b.area.Min.X; x < b.area.Max.X; x++ {
			var light [3]int
			front := &empty
			for i := range grid * grid {
				s := b.at(x*grid+i%grid, y*grid+i/grid)
				for channel, value := range s.colour {
					light[channel] += int(value) * int(value)
				}
				if front.yieldsTo(s.level, s.depth) {
					front = s
				}
			}
			if front.level == nothing {
				continue
			}
			var c colour
			for channel := range c {
				c[channel] = uint8(math.Sqrt(float64(light[channel])/(grid*grid)) + 0.5)
			}
			p.set(x, y, c)
			if front.level == sceneLevel || front.level == selectionLevel {
				p.depths[y*p.image.Rect.Dx()+x] = front.depth
			}
		}
	}
}

// reliefOffsets spiral outwards. Each is used in both directions.
var reliefOffsets = []image.Point{{2, 0}, {-2, 2}, {0, -4}, {4, 5}, {-7, -1}, {8, -5}}

// addRelief darkens what lies behind its neighbours, which gives a tangle of lines its shape.
func (p *picture) addRelief(cam *camera.Camera) {
	bounds := p.image.Rect
	depthAt := func(at image.Point) float64 {
		if !at.In(bounds) {
			return math.Inf(1)
		}
		return p.depths[at.Y*bounds.Dx()+at.X]
	}
	for i, depth := range p.depths {
		pixelSize := cam.PixelSize(depth)
		if math.IsInf(depth, 0) || !(pixelSize > 0) {
			continue
		}
		at, shadow := image.Pt(i%bounds.Dx(), i/bounds.Dx()), 0.0
		for _, offset := range reliefOffsets {
			run := pixelSize * math.Hypot(float64(offset.X), float64(offset.Y))
			ahead, behind := (depth-depthAt(at.Add(offset)))/run, (depth-depthAt(at.Sub(offset)))/run
			// On a slope the two cancel, so only creases and overlaps darken.
			rise := max(ahead, behind) + min(max(min(ahead, behind), -3), 0)
			shadow += min(max(rise/4, 0), 1)
		}
		const reach = 3
		slope := func(step image.Point) float64 {
			return (depthAt(at.Add(step)) - depthAt(at.Sub(step))) / (2 * reach * pixelSize)
		}
		lit := (1 - 0.68*shadow/float64(len(reliefOffsets))) * wallLight(slope(image.Pt(reach, 0)), slope(image.Pt(0, reach)))
		c := p.image.RGBAAt(at.X, at.Y)
		p.set(at.X, at.Y, background.Mix(colour{c.R, c.G, c.B}, lit))
	}
}

// wallLight dims lines so dense that they form a wall, where it turns from the
// lamp. The slopes are how fast it recedes to the right and downwards.
func wallLight(right, down float64) float64 {
	// Anything steeper is a gap between lines.
	const steepest = 6
	if !(math.Abs(right)+math.Abs(down) < steepest) {
		return 1
	}
	facing := (1 - 0.7*right - 0.5*down) / math.Sqrt(1+right*right+down*down)
	return 0.6 + 0.4*min(max(facing, 0), 1)
}

// Blank reports whether a picture from Draw is all background.
func Blank(picture *image.RGBA) bool {
	for pixel := range slices.Chunk(picture.Pix, 4) {
		if colour(pixel) != background {
			return false
		}
	}
	return true
}
