package render

import (
	"context"
	"math"

	"github.com/graze/graze"
	"github.com/graze/graze/camera"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/geom"
)

// Marks are results of queries on the document's scene. They are drawn over it,
// so what is hidden shows.
type Marks struct {
	// Picked is a hit whose line turns white, with a dot at its point.
	Picked *graze.Hit
	// Selected spans turn yellow.
	Selected []graze.Span
	// Clashes each get a ring, and a line between their two points.
	Clashes []graze.Pair
	// Paths are thin lines on the screen, such as a lasso.
	Paths [][]camera.Pixel
	// Boxes are drawn by their edges, like paths.
	Boxes []geom.Box
}

// Sizes in pixels.
const (
	casingWidth = 3 // what the dark edge of a mark adds to its width
	pathWidth   = 1.5
	clashRadius = 11
)

// Circle returns a closed path.
func Circle(centre camera.Pixel, radius float64) []camera.Pixel {
	return closedPath(func(sin, cos float64) camera.Pixel {
		return camera.Pixel{X: centre.X + radius*cos, Y: centre.Y + radius*sin}
	})
}

// Silhouette returns the outline of a ball, or nil if it is not all ahead of the eye.
func Silhouette(cam *camera.Camera, centre geom.Vec3, radius float64) []camera.Pixel {
	axis := cam.Forward()
	m := cam.Config().Projection
	if m[3] != 0 || m[7] != 0 || m[11] != 0 {
		// In perspective, the rays from the eye touch the ball on a smaller and nearer circle.
		axis = centre.Sub(cam.Eye())
		if axis.Dot(cam.Forward()) <= radius {
			return nil
		}
		sine := radius / axis.Len()
		centre, radius = centre.Sub(axis.Scale(sine*sine)), radius*math.Sqrt(1-sine*sine)
	}
	axis = axis.Unit()
	aside := geom.Vec3{X: 1}
	if math.Abs(axis.X) > 0.5 {
		aside = geom.Vec3{Y: 1}
	}
	u := axis.Cross(aside).Unit().Scale(radius)
	return closedPath(func(sin, cos float64) camera.Pixel {
		pixel, _, _ := cam.Project(centre.Add(u.Scale(cos)).Add(axis.Cross(u).Scale(sin)))
		return pixel
	})
}

func closedPath(at func(sin, cos float64) camera.Pixel) []camera.Pixel {
	const sides = 64
	path := make([]camera.Pixel, sides+1)
	for i := range path {
		path[i] = at(math.Sincos(2 * math.Pi * float64(i) / sides))
	}
	return path
}

func (d *drawing) drawMarks(ctx context.Context) {
	plain := func(c colour) func(graze.Hit) colour { return func(graze.Hit) colour { return c } }
	width := d.lineWidth() + 1
	for _, span := range d.Marks.Selected {
		d.drawSpan(ctx, span, d.lineWidth(), selectionLevel, plain(selected))
	}
	for _, path := range d.Marks.Paths {
		d.markPath(path, white)
	}
	for _, box := range d.Marks.Boxes {
		d.markBox(box)
	}
	for _, clash := range d.Marks.Clashes {
		a, b, seen := d.project(geom.Segment{A: clash.A.Point, B: clash.B.Point}, nil, clashRadius)
		if seen && ctx.Err() == nil {
			d.mark(a, b, selected, width+1)
			d.markPath(Circle(camera.Pixel{X: (a.X + b.X) / 2, Y: (a.Y + b.Y) / 2}, clashRadius), selected)
		}
	}
	hit := d.Marks.Picked
	if hit == nil {
		return
	}
	if hit.Kind != graze.KindTriangle {
		line := wholeLine(document.PartOf(hit.Element), hit.Line)
		d.drawSpan(ctx, line, width+casingWidth, casingLevel, plain(background))
		d.drawSpan(ctx, line, width, markLevel, plain(white))
	}
	at, _, seen := d.project(geom.Segment{A: hit.Point, B: hit.Point}, nil, width)
	if seen {
		d.stroke(at, at, pen{selected, width + 4, dotLevel})
	}
}

// mark draws a stroke with a dark casing, which shows against anything.
func (d *drawing) mark(a, b end, c colour, width float64) {
	d.stroke(a, b, pen{background, width + casingWidth, casingLevel})
	d.stroke(a, b, pen{c, width, markLevel})
}

func (d *drawing) markPath(path []camera.Pixel, c colour) {
	for i, to := range path {
		d.mark(end{Pixel: path[max(i-1, 0)], w: 1}, end{Pixel: to, w: 1}, c, pathWidth)
	}
}

func (d *drawing) markBox(box geom.Box) {
	ends := [2]geom.Vec3{box.Min, box.Max}
	corner := func(bits int) geom.Vec3 {
		return geom.Vec3{X: ends[bits&1].X, Y: ends[bits>>1&1].Y, Z: ends[bits>>2].Z}
	}
	for from := range 8 {
		for _, axis := range []int{1, 2, 4} {
			a, b, seen := d.project(geom.Segment{A: corner(from), B: corner(from | axis)}, nil, casingWidth)
			if seen && from&axis == 0 {
				d.mark(a, b, white, pathWidth)
			}
		}
	}
}
