package render

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"strings"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/graze/graze/cmd/graze/internal/document"
)

// longestLabel is in characters.
const longestLabel = 28

var (
	panelColor = color.NRGBA{0x1c, 0x21, 0x2b, 0xe0}
	textColor  = color.RGBA{0xdd, 0xe2, 0xea, 0xff}
)

// DrawLegend puts a legend in the corner of a picture where it covers least.
func DrawLegend(picture *image.RGBA, legend document.Legend) error {
	size := min(max(picture.Rect.Dy()/54, 11), 96) // of the letters, in pixels
	typeface, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: float64(size), DPI: 72})
	if err != nil {
		return err
	}
	// Each row has a label. The scale runs beside the ticks, with the greatest at the top.
	labels := []string{legend.Title}
	for i := range legend.Ticks {
		labels = append(labels, legend.Ticks[len(legend.Ticks)-1-i])
	}
	for _, swatch := range legend.Swatches {
		labels = append(labels, swatch.Label)
	}
	row, indent, width := 3*size/2, 3*size/2, 0
	for i, label := range labels {
		labels[i] = shorten(label)
		width = max(width, min(i, 1)*indent+font.MeasureString(face, labels[i]).Ceil())
	}
	panel := image.Rect(0, 0, width, (len(labels)-1)*row+size).Inset(-size * 3 / 4)
	corner := emptiestCorner(picture, panel.Size(), size).Sub(panel.Min)
	fill := func(area image.Rectangle, c color.Color) {
		draw.Draw(picture, area.Add(corner), image.NewUniform(c), image.Point{}, draw.Over)
	}
	fill(panel, panelColor)
	pen := font.Drawer{Dst: picture, Src: image.NewUniform(textColor), Face: face}
	for i, label := range labels {
		pen.Dot = fixed.P(corner.X+min(i, 1)*indent, corner.Y+i*row+size*7/8)
		pen.DrawString(label)
	}
	steps := len(legend.Ticks) - 1
	if steps > 0 {
		for y := range steps*row + size {
			c := document.RampAt(legend.Ramp, 1-float64(y-size/2)/float64(steps*row))
			fill(image.Rect(0, row+y, size, row+y+1), opaque(c))
		}
	}
	for i, swatch := range legend.Swatches {
		top := (1 + len(legend.Ticks) + i) * row
		fill(image.Rect(0, top, size, top+size), opaque(swatch.Color))
	}
	return nil
}

// emptiestCorner returns where to put the top left of a panel, a margin from two of the picture's edges.
func emptiestCorner(picture *image.RGBA, size image.Point, margin int) (best image.Point) {
	far, least := picture.Rect.Max.Sub(size).Sub(image.Pt(margin, margin)), math.MaxInt
	far = image.Pt(max(far.X, margin), max(far.Y, margin))
	for _, corner := range []image.Point{{margin, margin}, {far.X, margin}, {margin, far.Y}, far} {
		covered := 0
		for i := range size.X * size.Y {
			if picture.RGBAAt(corner.X+i%size.X, corner.Y+i/size.X) != opaque(background) {
				covered++
			}
		}
		if covered < least {
			best, least = corner, covered
		}
	}
	return best
}

// shorten fits a label on one short line.
func shorten(label string) string {
	letters := []rune(strings.Join(strings.FieldsFunc(label, unicode.IsControl), " "))
	if len(letters) > longestLabel {
		return string(letters[:longestLabel-1]) + "…"
	}
	return string(letters)
}
