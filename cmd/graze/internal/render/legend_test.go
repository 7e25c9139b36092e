package render

import (
	"image"
	"testing"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/geom"
)

func TestLinesHaveTheColoursOfTheLegend(t *testing.T) {
	// The lines run through both top corners, at different depths.
	lines := [][]geom.Vec3{{{Y: 20.5}, {X: 300, Y: 20.5}}, {{Y: 40.5, Z: 500}, {X: 300, Y: 40.5, Z: 500}}}
	doc := open(document.Style{Width: 3}, lines).Subset(document.Criteria{})
	for _, name := range []string{"layer", "source"} {
		coloring := must(doc.ColorBy(name))
		legend := coloring.Legend
		picture := must(Draw(t.Context(), doc, flat(camera.Viewport{Width: 300, Height: 300}), Options{ColorBy: coloring}))
		must(0, DrawLegend(picture, legend))
		inLegend := map[colour]bool{}
		for area, i := image.Rect(0, 150, 150, 300), 0; i < area.Dx()*area.Dy(); i++ {
			inLegend[colourAt(picture, area.Min.X+i%area.Dx(), area.Min.Y+i/area.Dx())] = true
		}
		first, second := colourAt(picture, 20, 20), colourAt(picture, 20, 40)
		if first == second || !inLegend[first] || !inLegend[second] || !inLegend[colour{textColor.R, textColor.G, textColor.B}] {
			t.Errorf("by %s the lines are %v and %v, and the bottom left corner has %d colours", name, first, second, len(inLegend))
		}
	}
}
