package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/graze/graze"
	"github.com/graze/graze/camera"
	"github.com/graze/graze/cmd/graze/internal/document"
)

// A region is the flags that say what to select.
type region struct {
	box, lasso, brush, sphere []float64
	brushRadius               float64
	mode                      string
}

func addRegion(cmd *cobra.Command) *region {
	r := &region{brushRadius: 10, mode: "crossing"}
	tupleFlag(cmd, &r.box, "box", "x0,y0,x1,y1", "a rectangle, by two corners in pixels")
	pathFlag(cmd, &r.lasso, "lasso", 3, "an outline, in pixels")
	pathFlag(cmd, &r.brush, "brush", 1, "the path of a round brush, in pixels")
	sizeFlag(cmd, &r.brushRadius, "brush-radius", "PIXELS", "the size of the brush")
	funcFlag(cmd, "sphere", "x,y,z,r", "a ball in the world", func(text string) (err error) {
		r.sphere, err = parseTuple(text, "x,y,z,r")
		if err == nil && r.sphere[3] < 0 {
			return errors.New("the radius cannot be negative")
		}
		return err
	})
	choiceFlag(cmd, &r.mode, "mode", "take lines that are partly, or only those wholly, inside", "crossing", "window")
	cmd.MarkFlagsMutuallyExclusive("box", "lasso", "brush", "sphere")
	return r
}

// pathFlag adds a flag for at least some number of pixels.
func pathFlag(cmd *cobra.Command, p *[]float64, name string, least int, usage string) {
	funcFlag(cmd, name, "x,y:x,y:...", usage, func(text string) (err error) {
		*p, err = parseList(text)
		if err == nil && (len(*p)%2 != 0 || len(*p) < 2*least) {
			return fmt.Errorf("want x,y for %s or more, not %s", count(least, "point"), count(len(*p), "number"))
		}
		return err
	})
}

func (r *region) given() bool { return len(r.box)+len(r.lasso)+len(r.brush)+len(r.sphere) > 0 }

// spans returns what is in the region.
func (r *region) spans(doc *document.Subset, cam *camera.Camera) []graze.Span {
	var shape graze.Region
	switch {
	case r.box != nil:
		corners := pixels(r.box)
		shape = graze.RectangleRegion(cam, corners[0], corners[1])
	case r.lasso != nil:
		shape = graze.LassoRegion(cam, pixels(r.lasso))
	case r.brush != nil:
		shape = graze.BrushRegion(cam, pixels(r.brush), r.brushRadius)
	case r.sphere != nil:
		shape = graze.SphereRegion(vec(r.sphere), r.sphere[3])
	}
	var o graze.SelectOptions
	if r.mode == "window" {
		o.Mode = graze.SelectWindow
	}
	return doc.Select(shape, o)
}

func pixels(numbers []float64) (path []camera.Pixel) {
	for i := 0; i < len(numbers); i += 2 {
		path = append(path, camera.Pixel{X: numbers[i], Y: numbers[i+1]})
	}
	return path
}
