package edit

import (
	"math"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
)

// leastSine is the sine of 2°. A sight line that meets a plane or an axis at less
// than this turns each pixel of pointer motion into a leap.
const leastSine = 0.0349

// A Constraint is the directions in which a dragged point may move: a [Plane],
// an [Axis], or nil for the view plane, which faces the camera.
type Constraint interface {
	// follow returns where a point that starts at from goes to be under a pixel.
	follow(cam *camera.Camera, from geom.Vec3, at camera.Pixel) (geom.Vec3, bool)
	// nearest returns the closest place to p that a point can reach from from.
	nearest(from, p geom.Vec3) geom.Vec3
}

// A Plane is a virtual plane with coordinates of its own: (u, v) is the world
// point Origin + u·U + v·V. U and V may have any length and meet at any angle.
// If both are zero they stand for X and Y. It is a plain value.
//
// As a [Constraint] it keeps a point in the parallel plane where the point began.
type Plane struct{ Origin, U, V geom.Vec3 }

// ViewPlane returns the plane through origin that faces the camera. U is the unit
// vector to the right on the screen, and V the one square to it, upwards.
func ViewPlane(cam *camera.Camera, origin geom.Vec3) Plane {
	corner := cam.Unproject(camera.Pixel{}, 1)
	// A long step keeps its direction far from the world's origin.
	const step = 1 << 16
	u := cam.Unproject(camera.Pixel{X: step}, 1).Sub(corner).Unit()
	v := u.Cross(cam.Forward())
	if v.Dot(cam.Unproject(camera.Pixel{Y: step}, 1).Sub(corner)) > 0 {
		v = v.Scale(-1)
	}
	return Plane{origin, u, v}
}

// At returns the world point with the coordinates u and v.
func (p Plane) At(u, v float64) geom.Vec3 {
	uAxis, vAxis := p.axes()
	return p.Origin.Add(uAxis.Scale(u).Add(vAxis.Scale(v)))
}

// Locate returns the point of the plane under a pixel, and its coordinates. It
// reports false past the horizon, where the sight line is within 2° of edge-on,
// and if U and V are parallel or anything is not finite.
func (p Plane) Locate(cam *camera.Camera, at camera.Pixel) (point geom.Vec3, u, v float64, ok bool) {
	ray, normal := cam.Ray(at), p.normal()
	sine := ray.Direction.Dot(normal)
	t := p.Origin.Sub(ray.Origin).Dot(normal) / sine
	if !(math.Abs(sine) >= leastSine) || !ahead(cam, t) {
		return geom.Vec3{}, 0, 0, false
	}
	uAxis, vAxis := p.axes()
	u, v = coordinates(ray.At(t).Sub(p.Origin), uAxis, vAxis)
	// Rebuilt from u and v, a point is exactly on an axis-aligned plane.
	point = p.At(u, v)
	if !point.IsFinite() {
		return geom.Vec3{}, 0, 0, false
	}
	return point, u, v, true
}

func (p Plane) axes() (u, v geom.Vec3) {
	if p.U == (geom.Vec3{}) && p.V == (geom.Vec3{}) {
		return geom.Vec3{X: 1}, geom.Vec3{Y: 1}
	}
	return p.U, p.V
}

func (p Plane) normal() geom.Vec3 {
	u, v := p.axes()
	return u.Unit().Cross(v.Unit()).Unit()
}

func (p Plane) follow(cam *camera.Camera, from geom.Vec3, at camera.Pixel) (geom.Vec3, bool) {
	// If the eye is all but in the plane, steep sight lines meet it at the eye's feet.
	pixel, _, _ := cam.Project(from)
	if !(math.Abs(cam.Ray(pixel).Direction.Dot(p.normal())) >= leastSine) {
		return geom.Vec3{}, false
	}
	p.Origin = from
	point, _, _, ok := p.Locate(cam, at)
	return point, ok
}

func (p Plane) nearest(from, to geom.Vec3) geom.Vec3 {
	normal := p.normal()
	return to.Sub(normal.Scale(to.Sub(from).Dot(normal)))
}

// An Axis is a [Constraint] that keeps a point on the line through where it
// began. The point goes to the place on that line that is nearest the pointer on
// the screen. Direction may have any length; if it is zero, nothing moves. It is
// a plain value.
type Axis struct{ Direction geom.Vec3 }

func (a Axis) follow(cam *camera.Camera, from geom.Vec3, at camera.Pixel) (geom.Vec3, bool) {
	direction := a.Direction.Unit()
	steep := func(r geom.Ray) bool { return r.Direction.Cross(direction).Len() >= leastSine }
	start, depth, _ := cam.Project(from)
	if !steep(cam.Ray(start)) {
		return geom.Vec3{}, false
	}
	// The point of the axis nearest the pointer's own ray can run backwards, so
	// the pointer is first brought onto the image of the axis.
	next, _, _ := cam.Project(from.Add(direction.Scale(cam.PixelSize(depth))))
	dx, dy := next.X-start.X, next.Y-start.Y
	along := ((at.X-start.X)*dx + (at.Y-start.Y)*dy) / (dx*dx + dy*dy)
	ray := cam.Ray(camera.Pixel{X: start.X + along*dx, Y: start.Y + along*dy})
	if !steep(ray) {
		return geom.Vec3{}, false
	}
	meeting := geom.LineLine(geom.Line(ray), geom.Line{Origin: from, Direction: direction})
	return meeting.To, ahead(cam, meeting.S) && meeting.To.IsFinite()
}

func (a Axis) nearest(from, to geom.Vec3) geom.Vec3 {
	return geom.PointLine(to, geom.Line{Origin: from, Direction: a.Direction}).To
}

// ahead reports whether a parameter along one of the camera's rays is in front
// of the viewer. With parallel sight lines, every one is.
func ahead(cam *camera.Camera, t float64) bool {
	return t >= 0 || cam.PixelSize(1) == cam.PixelSize(2)
}

// coordinates returns the multiples of u and v whose sum is nearest to d.
func coordinates(d, u, v geom.Vec3) (s, t float64) {
	uUnit, vUnit := u.Unit(), v.Unit()
	normal := uUnit.Cross(vUnit)
	area := normal.Dot(normal)
	return d.Cross(vUnit).Dot(normal) / area / u.Len(), uUnit.Cross(d).Dot(normal) / area / v.Len()
}
