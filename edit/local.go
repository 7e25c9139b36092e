package edit

import "github.com/graze/graze/geom"

// localShift returns the shift in a geometry's own coordinates that comes nearest
// to a shift in the world. A transform that flattens cannot follow every shift:
// its geometry then moves within the plane or along the line that is left.
func localShift(world geom.Mat4, shift geom.Vec3) geom.Vec3 {
	if inverse, ok := world.Inverse(); ok {
		return inverse.Direction(shift)
	}
	var u, v, uImage, vImage geom.Vec3
	for _, axis := range unitAxes {
		if image := world.Direction(axis); image.Len() > uImage.Len() {
			u, uImage = axis, image
		}
	}
	if u == (geom.Vec3{}) {
		return geom.Vec3{}
	}
	widest := 1e-12 * uImage.Len() // any less could be rounding
	for _, axis := range unitAxes {
		image := world.Direction(axis)
		if width := image.Cross(uImage.Unit()).Len(); width > widest {
			v, vImage, widest = axis, image, width
		}
	}
	if v == (geom.Vec3{}) {
		return u.Scale(shift.Dot(uImage.Unit()) / uImage.Len())
	}
	s, t := coordinates(shift, uImage, vImage)
	return u.Scale(s).Add(v.Scale(t))
}

// localPoint returns the point of a geometry's own space that comes nearest to a
// world point, by the way from a local point nearby.
func localPoint(world geom.Mat4, nearby, point geom.Vec3) geom.Vec3 {
	if world == geom.Identity() { // no rounding, so that snapped vertices coincide
		return point
	}
	return nearby.Add(localShift(world, point.Sub(world.Point(nearby))))
}
