package render

import (
	"cmp"
	"math"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
)

// A view takes the world to the picture.
type view struct {
	cam    *camera.Camera
	config camera.Config
	// viewport is in logical pixels.
	viewport camera.Viewport
	// Fog thickens from fogStart over fogDepth.
	fogStart, fogDepth float64
	// light points at a lamp above the viewer's left shoulder.
	light geom.Vec3
	// nearFar are the near plane and, unless it is at infinity, the far one.
	nearFar []geom.Plane
}

func newView(cam *camera.Camera, bounds geom.Box) view {
	v := view{cam: cam, config: cam.Config()}
	port, scale := v.config.Viewport, cmp.Or(v.config.Scale, 1)
	v.viewport = camera.Viewport{X: port.X / scale, Y: port.Y / scale, Width: port.Width / scale, Height: port.Height / scale}

	_, middle, _ := cam.Project(bounds.Center())
	size, forward := bounds.Size(), cam.Forward()
	depthOf := func(distance float64) float64 {
		_, depth, _ := cam.Project(bounds.Center().Add(forward.Scale(distance)))
		return depth - middle
	}
	thickness := math.Abs(size.X*forward.X) + math.Abs(size.Y*forward.Y) + math.Abs(size.Z*forward.Z)
	// The floor keeps a drawing that is seen face on clear of fog.
	v.fogStart, v.fogDepth = middle-depthOf(thickness/2), depthOf(max(thickness, size.Len()/2))

	centre := camera.Pixel{X: v.viewport.X + v.viewport.Width/2, Y: v.viewport.Y + v.viewport.Height/2}
	upLeft := cam.Unproject(camera.Pixel{X: centre.X - 200, Y: centre.Y - 300}, middle).Sub(cam.Unproject(centre, middle))
	v.light = upLeft.Unit().Scale(0.66).Sub(forward.Scale(0.75))

	// A row of the matrix is the gradient of a clip coordinate, so oblique planes come out right.
	m := v.config.Projection.Mul(v.config.View)
	z, w := geom.Vec3{X: m[2], Y: m[6], Z: m[10]}, geom.Vec3{X: m[3], Y: m[7], Z: m[11]}
	normals := map[camera.Depth][2]geom.Vec3{camera.GL: {w.Add(z), w.Sub(z)}, camera.ZeroToOne: {z, w.Sub(z)}, camera.Reversed: {w.Sub(z), z}}[v.config.Depth]
	near, far, bounded := cam.NearFar(centre)
	v.nearFar = []geom.Plane{{Point: near, Normal: normals[0]}}
	if bounded {
		v.nearFar = append(v.nearFar, geom.Plane{Point: far, Normal: normals[1]})
	}
	return v
}

// fog fades a colour towards the background with depth.
func (v *view) fog(c colour, depth float64) colour {
	thickness := (depth - v.fogStart) / v.fogDepth
	if thickness > 0 {
		return c.Mix(background, 0.5*min(thickness, 1))
	}
	return c
}

// An end is where a stroke begins or ends.
type end struct {
	camera.Pixel
	depth float64
	// w is that of clip space. Depth over w is linear on the screen.
	w float64
}

// inside returns how far a point is inside each side of the view, with a margin
// in pixels, and its w. All are linear along a segment.
func (v *view) inside(p geom.Vec3, margin float64) (sides [6]float64, w float64) {
	p, m := v.config.View.Point(p), &v.config.Projection
	row := func(r int) float64 { return m[r]*p.X + m[4+r]*p.Y + m[8+r]*p.Z + m[12+r] }
	x, y, z, w := row(0), row(1), row(2), row(3)
	right, top, lowest := w*(1+2*margin/v.viewport.Width), w*(1+2*margin/v.viewport.Height), 0.0
	if v.config.Depth == camera.GL {
		lowest = -w
	}
	return [6]float64{right - x, right + x, top - y, top + y, z - lowest, w - z}, w
}

// project returns the ends of what the planes and the view leave of a segment.
func (v *view) project(s geom.Segment, planes []geom.Plane, margin float64) (a, b end, seen bool) {
	from, to := 0.0, 1.0
	for _, plane := range planes {
		from, to = geom.ClipInterval(from, to, plane.Distance(s.A), plane.Distance(s.B))
	}
	sidesA, wA := v.inside(s.A, margin)
	sidesB, wB := v.inside(s.B, margin)
	for i := range sidesA {
		from, to = geom.ClipInterval(from, to, sidesA[i], sidesB[i])
	}
	if !(from <= to) {
		return a, b, false
	}
	at := func(t float64) end {
		pixel, depth, _ := v.cam.Project(s.At(t))
		return end{pixel, depth, wA*(1-t) + wB*t}
	}
	a, b = at(from), at(to)
	return a, b, a.w > 0 && b.w > 0
}
