// Package render draws a document without a GPU. Lines are rasterised; tubes and
// meshes are found by casting rays at the scene itself. A pixel of the picture
// is the camera's logical pixel, and so the cursor to pick with.
package render

import (
	"context"
	"fmt"
	"image"
	"math"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/cmd/graze/internal/document"
)

// The limits, in pixels.
const (
	MaxSide  = 8192
	MaxWidth = 64 // of a line; the time to draw one grows with its square
)

// Options say how to draw. The zero value has no marks.
type Options struct {
	Coloring Coloring
	// ColorBy, if not nil, takes the place of Coloring. Colours then do not fade with
	// depth, so that they can be read against the legend.
	ColorBy *document.Coloring
	// XRay puts meshes behind everything else.
	XRay  bool
	Marks Marks
	// Progress, if not nil, is told how many rows are done.
	Progress func(done, total int64)
}

// A drawing is a picture under way.
type drawing struct {
	Options
	doc *document.Subset
	view
	palette
	band band
}

// Draw returns what a camera sees of a subset. The picture runs from the
// window's top left corner to the viewport's bottom right one.
func Draw(ctx context.Context, doc *document.Subset, cam *camera.Camera, o Options) (*image.RGBA, error) {
	d := drawing{Options: o, doc: doc, view: newView(cam, doc.Scene.Bounds()), palette: newPalette(doc.Document, o.Coloring, o.ColorBy)}
	if o.ColorBy != nil {
		d.fogDepth = math.Inf(1)
	}
	width, height := math.Ceil(d.viewport.X+d.viewport.Width), math.Ceil(d.viewport.Y+d.viewport.Height)
	if !(min(width, height) >= 1 && max(width, height) <= MaxSide) {
		return nil, fmt.Errorf("the camera's viewport ends at %g×%g, and a picture's sides must be from 1 to %d pixels", width, height, MaxSide)
	}
	if doc.Style.Width > MaxWidth {
		return nil, fmt.Errorf("lines can be drawn at most %d pixels wide, not %g", MaxWidth, doc.Style.Width)
	}
	area := image.Rect(int(max(d.viewport.X, 0)), int(max(d.viewport.Y, 0)), int(width), int(height))
	if err := d.checkEffort(ctx, area); err != nil {
		return nil, err
	}
	p := newPicture(int(width), int(height))
	rows := bandPixels / area.Dx()
	for top := area.Min.Y; top < area.Max.Y; top += rows {
		d.band.reset(area.Intersect(image.Rect(0, top, area.Max.X, top+rows)))
		d.drawSurfaces(ctx)
		d.drawLines(ctx)
		d.drawMarks(ctx)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p.resolve(&d.band)
		if o.Progress != nil {
			o.Progress(int64(d.band.area.Max.Y), int64(area.Max.Y))
		}
	}
	p.addRelief(cam)
	return p.image, nil
}
