package render

import (
	"image"
	"math"
	"slices"
)

const (
	// grid is the number of samples along each side of a pixel. It is odd, so
	// that one lies at the centre.
	grid = 3
	// bandPixels bounds memory, whatever the size of the picture.
	bandPixels = 1 << 19
)

// A level covers all lower ones, whatever their depth.
type level uint8

const (
	nothing level = iota
	xrayLevel
	sceneLevel
	selectionLevel
	casingLevel
	markLevel
	dotLevel
)

// A sample is what is seen at one point of the picture.
type sample struct {
	depth  float64
	colour colour
	level  level
}

var empty = sample{colour: background}

// yieldsTo leaves a tie to what was drawn first, as a pick does. Depths that
// differ only by rounding are tied, or lines in one plane would speckle.
func (s *sample) yieldsTo(l level, depth float64) bool {
	return l > s.level || l == s.level && depth < s.depth-1e-12*math.Abs(s.depth)
}

// A band is a depth buffer for some rows of the picture.
type band struct {
	area    image.Rectangle // in pixels
	samples []sample
}

func (b *band) reset(area image.Rectangle) {
	count := area.Dx() * area.Dy() * grid * grid
	b.area, b.samples = area, slices.Grow(b.samples[:0], count)[:count]
	for i := range b.samples {
		b.samples[i] = empty
	}
}

// at returns a sample by its column and row in the whole picture.
func (b *band) at(column, row int) *sample {
	return &b.samples[(row-b.area.Min.Y*grid)*b.area.Dx()*grid+column-b.area.Min.X*grid]
}

// position returns the pixel coordinate of a column or row of samples.
func position(index int) float64 { return (float64(index) + 0.5) / grid }

// between returns the first and last samples from low to high, within the pixels from to to.
func between(low, high float64, from, to int) (first, last int) {
	low, high = max(low, float64(from)), min(high, float64(to))
	if !(low <= high) {
		return 0, -1
	}
	return int(math.Ceil(low*grid - 0.5)), int(math.Floor(high*grid - 0.5))
}

// A pen draws strokes with round ends.
type pen struct {
	colour colour
	width  float64
	level  level
}

// stroke draws the samples within half a pen's width of a segment. Each takes the
// depth of the segment's nearest point, as a pick there would.
func (d *drawing) stroke(a, b end, p pen) {
	if b.depth < a.depth {
		a, b = b, a // seen end-on, a segment is its nearer end
	}
	half, area := p.width/2, d.band.area
	dx, dy := b.X-a.X, b.Y-a.Y
	perLength2 := 1 / max(dx*dx+dy*dy, 1e-12)
	clamp := func(s float64) float64 { return min(max(s, 0), 1) }

	firstRow, lastRow := between(min(a.Y, b.Y)-half, max(a.Y, b.Y)+half, area.Min.Y, area.Max.Y)
	for row := firstRow; row <= lastRow; row++ {
		y, from, to := position(row)-a.Y, 0.0, dx
		if dy != 0 {
			from, to = dx*clamp((y-half)/dy), dx*clamp((y+half)/dy)
		}
		first, last := between(a.X+min(from, to)-half, a.X+max(from, to)+half, area.Min.X, area.Max.X)
		for column := first; column <= last; column++ {
			x := position(column) - a.X
			s := clamp((x*dx + y*dy) * perLength2)
			offX, offY := x-s*dx, y-s*dy
			if offX*offX+offY*offY > half*half {
				continue
			}
			depth := a.depth + (b.depth-a.depth)*(s*a.w/(s*a.w+(1-s)*b.w))
			target := d.band.at(column, row)
			if target.yieldsTo(p.level, depth) {
				*target = sample{depth, p.colour, p.level}
				if p.level < casingLevel {
					target.colour = d.fog(p.colour, depth)
				}
			}
		}
	}
}
