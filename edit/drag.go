package edit

import (
	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
)

// A Drag is a world point held by the pointer. Make one with [Grab]. It is not
// safe for concurrent use.
type Drag struct {
	constraint   Constraint
	start, point geom.Vec3
	offset       camera.Pixel // from the pointer to the point
}

// Grab takes hold of a point that the camera sees. The pointer need not be right
// on it: the two keep their offset in pixels, so that the point does not jump.
func Grab(cam *camera.Camera, point geom.Vec3, pointer camera.Pixel, c Constraint) Drag {
	if c == nil {
		c = ViewPlane(cam, point)
	}
	pixel, _, _ := cam.Project(point)
	return Drag{c, point, point, camera.Pixel{X: pixel.X - pointer.X, Y: pixel.Y - pointer.Y}}
}

// To moves the pointer and returns where the point now is. If the plane or axis
// is seen within 2° of edge-on, or the pointer is past its vanishing point or is
// not finite, the point stays where it last was and followed is false.
func (d *Drag) To(cam *camera.Camera, pointer camera.Pixel) (point geom.Vec3, followed bool) {
	if d.constraint == nil {
		return d.point, false
	}
	point, followed = d.constraint.follow(cam, d.start, d.aim(pointer))
	if followed {
		d.point = point
	}
	return d.point, followed
}

// aim returns the pixel where the point belongs.
func (d *Drag) aim(pointer camera.Pixel) camera.Pixel {
	return camera.Pixel{X: pointer.X + d.offset.X, Y: pointer.Y + d.offset.Y}
}
