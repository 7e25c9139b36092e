package render

import (
	"context"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/graze/graze"
	"github.com/graze/graze/camera"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/internal/parallel"
)

// drawSurfaces fills the band with tubes, balls and meshes. It casts one ray for
// each pixel, and one for each sample only at an edge.
func (d *drawing) drawSurfaces(ctx context.Context) {
	if !d.hasSurfaces() {
		return
	}
	surfaces := d.surfaces()
	area := d.band.area
	around := area.Inset(-1)
	centres := make([]sample, around.Dx()*around.Dy())
	centre := func(x, y int) *sample { return &centres[(y-around.Min.Y)*around.Dx()+x-around.Min.X] }
	eachPixel(ctx, around, func(x, y int) {
		*centre(x, y) = d.surfaceAt(surfaces, camera.Pixel{X: float64(x) + 0.5, Y: float64(y) + 0.5})
	})
	eachPixel(ctx, area, func(x, y int) {
		here := centre(x, y)
		flat := alike(here, centre(x-1, y)) && alike(here, centre(x+1, y)) && alike(here, centre(x, y-1)) && alike(here, centre(x, y+1))
		for row := y * grid; row < (y+1)*grid; row++ {
			for column := x * grid; column < (x+1)*grid; column++ {
				if flat {
					*d.band.at(column, row) = *here
				} else {
					*d.band.at(column, row) = d.surfaceAt(surfaces, camera.Pixel{X: position(column), Y: position(row)})
				}
			}
		}
	})
}

func (d *drawing) hasSurfaces() bool {
	return slices.ContainsFunc(d.doc.Parts, func(p *document.Part) bool {
		return p.Mesh != nil || p.Model.Radii != nil || d.doc.Style.Tube > 0
	})
}

// surfaces adds the near and far planes, which cut a tube's centre line, as for a pick.
func (d *drawing) surfaces() *document.Subset { return d.doc.Clipped(d.nearFar...) }

// A picture is refused if its rays would test more elements than both of these
// allow. Ordinary scenes take a few tests a ray.
const (
	mostTestsPerRay = 100
	mostTests       = 5e8
)

// checkEffort casts a few rays across an area, to see if all of them would take too long.
func (d *drawing) checkEffort(ctx context.Context, area image.Rectangle) error {
	if !d.hasSurfaces() {
		return nil
	}
	const side = 24
	allowed := max(mostTestsPerRay, mostTests/float64(area.Dx()*area.Dy()))
	surfaces, tests := d.surfaces(), 0.0
	counting := graze.Filter{Accept: func(graze.Element) bool {
		tests++
		return true
	}}
	for i := 0; i < side*side && ctx.Err() == nil; i++ {
		at := area.Min.Add(image.Pt((2*(i%side)+1)*area.Dx()/(2*side), (2*(i/side)+1)*area.Dy()/(2*side)))
		surfaces.Cast(d.cam.Ray(camera.Pixel{X: float64(at.X) + 0.5, Y: float64(at.Y) + 0.5}), graze.CastOptions{Filter: counting})
		if tests > allowed*side*side {
			return fmt.Errorf("over %.0f tubes or triangles overlap at a typical pixel, too many to draw at %d×%d: "+
				"use a smaller radius or a smaller picture", allowed, area.Dx(), area.Dy())
		}
	}
	return ctx.Err()
}

// alike reports whether the step between two samples is too slight to need smoothing.
func alike(a, b *sample) bool {
	const step = 20
	for i := range a.colour {
		if max(a.colour[i], b.colour[i])-min(a.colour[i], b.colour[i]) > step {
			return false
		}
	}
	return a.level == b.level
}

func (d *drawing) surfaceAt(surfaces *document.Subset, pixel camera.Pixel) sample {
	ray, o := d.cam.Ray(pixel), graze.CastOptions{}
	if d.XRay {
		o.Filter.Kinds = graze.KindLine | graze.KindPoint
	}
	l := sceneLevel
	hit, found := surfaces.Cast(ray, o)
	if d.XRay && !found {
		l, o.Filter.Kinds = xrayLevel, graze.KindTriangle
		hit, found = surfaces.Cast(ray, o)
	}
	if !found {
		return empty
	}
	_, depth, _ := d.cam.Project(hit.Entry)
	facing := math.Abs(hit.Normal.Dot(ray.Direction))
	brightness := 0.2 + 0.2*facing + 0.6*max(hit.Normal.Dot(d.light), 0)
	c := background.Mix(d.colourOf(hit.Hit), min(brightness, 1))
	c = d.fog(c, depth)
	if hit.Kind == graze.KindTriangle {
		// A line that lies on a face must show at its full width, so the face
		// moves back by as much as it rises across half of that.
		const steepest = 4
		slope := min(math.Sqrt(max(1-facing*facing, 0))/max(facing, 0.01), steepest)
		depth += d.cam.PixelSize(depth) * (0.1 + slope*(d.lineWidth()/2+1))
	}
	return sample{depth, c, l}
}

// eachPixel shares the rows of an area between the cores, until ctx ends.
func eachPixel(ctx context.Context, area image.Rectangle, visit func(x, y int)) {
	parallel.For(area.Dy(), func(row int) {
		for x := area.Min.X; x < area.Max.X && ctx.Err() == nil; x++ {
			visit(x, area.Min.Y+row)
		}
	})
}
