//go:build !wasm

package viewer

import (
	"fmt"
	"strings"
	"testing"

	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/geom"
)

// cup prints four levels, a millimetre apart, of three walls that are 0.4 apart. Each level is quicker.
func cup() string {
	var b strings.Builder
	b.WriteString("G90\nM83\n")
	for level := range 4 {
		fmt.Fprintf(&b, ";LAYER:%d\n", level)
		for _, in := range []float64{0, 0.4, 0.8} {
			fmt.Fprintf(&b, "G0 X%g Y%[1]g Z%d F%d\nG1 X%g E1\nG1 Y%[4]g E1\nG1 X%[1]g E1\nG1 Y%[1]g E1\n", in, level+1, 1000*(level+1), 40-in)
		}
	}
	return b.String()
}

func TestMoveUnderTheCursorWins(t *testing.T) {
	// One level, by each means.
	for _, show := range []input{{Type: "step", Amount: 1}, set(`{"sourceFrom": "20", "sourceTo": "34"}`), set(`{"section": "z", "sectionFrom": "2", "sectionTo": "2"}`)} {
		c := connect(t, serveFiles(t, "cup.gcode", cup()))
		c.send(show)
		for wall, in := range []float64{0, 0.4, 0.8} {
			for side, p := range []geom.Vec3{{X: 20, Y: in, Z: 2}, {X: 40 - in, Y: 20, Z: 2}, {X: 20, Y: 40 - in, Z: 2}, {X: in, Y: 20, Z: 2}} {
				c.send(c.at("hover", p))
				equal(t, fmt.Sprint("the move at ", p), c.fact(gcodeLine), fmt.Sprint(21+5*wall+side))
				equal(t, "the segments that light", c.Overlay.Lit[0][1], 1)
			}
		}
	}
}

func TestLevelStepper(t *testing.T) {
	c := connect(t, serveFiles(t, "cup.gcode", cup()))
	shownLevels := func() (levels string) {
		for _, z := range []float64{1, 2, 3, 4} {
			c.send(c.at("hover", geom.Vec3{X: 20, Z: z}))
			if strings.HasSuffix(c.fact("Point"), fmt.Sprintf("0.000, %.3f", z)) {
				levels += fmt.Sprint(z - 1)
			}
		}
		return levels
	}
	equal(t, "at first", shownLevels(), "0123")
	c.send(input{Type: "step", Amount: 1}, input{Type: "step", Amount: 1})
	equal(t, "two steps up", shownLevels(), "2")
	c.send(set(`{"levels": "upTo", "where": "feed > 1000"}`))
	equal(t, "up to it, with a condition", shownLevels(), "12")
	c.send(input{Type: "step", Amount: 9})
	equal(t, "the top level", c.Settings.Level, 3)
}

func TestColoursShowAnAttribute(t *testing.T) {
	c := connect(t, serveFiles(t, "depths.csv", "x,y,depth,rock\n0,0,10,clay\n1,0,20,clay\n2,1,50,sand\n"))
	paintAt := func(slot int) paint { return paint(c.stores[storeScene].vertices[slot][7]) }
	c.send(set(`{"colour": "attribute:depth"}`))
	equal(t, "the legend", fmt.Sprint(c.Legend.Title, c.Legend.Ticks), "depth[10 20 30 40 50]")
	equal(t, "the paints", [3]paint{paintAt(0), paintAt(1), paintAt(2)},
		[3]paint{paintOf(c.Legend.Ramp[0]) | blends, paintOf(c.Legend.Ramp[1]) | blends, paintOf(c.Legend.Ramp[4])})
	c.send(c.at("hover", xy(0.25, 0)))
	equal(t, "the attributes", fmt.Sprint(c.Inspection.Attributes), "[[depth 12.5] [rock clay]]")
	c.send(set(`{"colour": "layer"}`))
	equal(t, "the legend by layer", c.Legend.Title, "")
	equal(t, "the paint by layer", paintAt(1), paintOf(document.Palette[0]))
}
