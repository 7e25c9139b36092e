package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/graze/graze"
	"github.com/graze/graze/camera"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/cmd/graze/internal/render"
	"github.com/graze/graze/geom"
)

// A region is one flag's part of the screen or the world.
type region struct {
	// shape is the flag's name, without "not-".
	shape    string
	numbers  []float64
	excludes bool
}

// selectFlags are the flags that say what to select.
type selectFlags struct {
	regions     []region
	brushRadius float64
	mode        string
	visible     bool
}

func addSelectFlags(cmd *cobra.Command) *selectFlags {
	s := &selectFlags{brushRadius: 10, mode: "crossing"}
	add := func(prefix, shape, form, usage string) {
		funcFlag(cmd, prefix+shape, form, usage, func(text string) error {
			numbers, err := parseRegion(shape, form, text)
			s.regions = append(s.regions, region{shape, numbers, prefix != ""})
			return err
		})
	}
	add("", "box", "x0,y0,x1,y1", "a rectangle, by two corners in pixels")
	add("", "lasso", "x,y:x,y:...", "an outline, in pixels")
	add("", "brush", "x,y:x,y:...", "the path of a round brush, in pixels")
	sizeFlag(cmd, &s.brushRadius, "brush-radius", "PIXELS", "the size of the brush")
	add("", "sphere", "x,y,z,r", "a ball in the world")
	add("", "world-box", "x,y,z:x,y,z", "a box in the world, by two corners")
	add("not-", "sphere", "x,y,z,r", "leave out the lines that meet this ball")
	add("not-", "world-box", "x,y,z:x,y,z", "leave out the lines that meet this box")
	choiceFlag(cmd, &s.mode, "mode", "take lines that are partly, or only those wholly, inside", "crossing", "window")
	cmd.Flags().BoolVar(&s.visible, "visible", false, "keep only the parts that no triangle hides from the camera")
	return s
}

func parseRegion(shape, form, text string) ([]float64, error) {
	least, isPath := map[string]int{"lasso": 3, "brush": 1}[shape]
	if isPath {
		n, err := parseList(text)
		if err == nil && (len(n)%2 != 0 || len(n) < 2*least) {
			return nil, fmt.Errorf("want x,y for %s or more, not %s", count(least, "point"), count(len(n), "number"))
		}
		return n, err
	}
	n, err := parseTuple(text, form)
	if err == nil && shape == "sphere" && n[3] < 0 {
		return nil, errors.New("the radius cannot be negative")
	}
	return n, err
}

func (s *selectFlags) given() bool { return len(s.regions) > 0 || s.visible }

// spans returns what is selected. Zero kinds are lines and points.
func (s *selectFlags) spans(doc *document.Subset, cam *camera.Camera, kinds graze.Kind) []graze.Span {
	o := graze.SelectOptions{Filter: graze.Filter{Kinds: kinds}, Triangles: kinds&graze.KindTriangle != 0}
	if s.mode == "window" {
		o.Mode = graze.SelectWindow
	}
	if s.visible {
		o.VisibleFrom = cam
	}
	for _, r := range s.regions {
		if r.excludes {
			o.Not = append(o.Not, s.region(r, cam))
		} else {
			o.And = append(o.And, s.region(r, cam))
		}
	}
	first := graze.SphereRegion(geom.Vec3{}, math.Inf(1))
	if o.And != nil {
		first, o.And = o.And[0], o.And[1:]
	}
	return doc.Select(first, o)
}

func (s *selectFlags) region(r region, cam *camera.Camera) graze.Region {
	switch r.shape {
	case "box":
		corners := pixels(r.numbers)
		return graze.RectangleRegion(cam, corners[0], corners[1])
	case "lasso":
		return graze.LassoRegion(cam, pixels(r.numbers))
	case "brush":
		return graze.BrushRegion(cam, pixels(r.numbers), s.brushRadius)
	case "sphere":
		return graze.SphereRegion(vec(r.numbers), r.numbers[3])
	}
	return graze.BoxRegion(r.worldBox())
}

func (r region) worldBox() geom.Box {
	return geom.EmptyBox().Extend(vec(r.numbers)).Extend(vec(r.numbers[3:]))
}

// outline adds marks that show the regions.
func (s *selectFlags) outline(cam *camera.Camera, marks *render.Marks) {
	for _, r := range s.regions {
		n := r.numbers
		switch r.shape {
		case "box":
			marks.Paths = append(marks.Paths, pixels([]float64{n[0], n[1], n[2], n[1], n[2], n[3], n[0], n[3], n[0], n[1]}))
		case "lasso":
			marks.Paths = append(marks.Paths, pixels(slices.Concat(n, n[:2])))
		case "brush":
			path := pixels(n)
			marks.Paths = append(marks.Paths, path, render.Circle(path[0], s.brushRadius), render.Circle(path[len(path)-1], s.brushRadius))
		case "sphere":
			marks.Paths = append(marks.Paths, render.Silhouette(cam, vec(n), n[3]))
		default:
			marks.Boxes = append(marks.Boxes, r.worldBox())
		}
	}
}

func pixels(numbers []float64) (path []camera.Pixel) {
	for i := 0; i < len(numbers); i += 2 {
		path = append(path, camera.Pixel{X: numbers[i], Y: numbers[i+1]})
	}
	return path
}
