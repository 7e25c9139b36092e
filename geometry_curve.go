package graze

import (
	"errors"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/geom"
)

// Bezier returns the Bézier curve of the control points, of any degree, as one
// line that stays within tolerance of it. The tolerance must be positive, and
// is in the geometry's units: a transform scales it.
func Bezier(control []geom.Vec3, tolerance float64) *Geometry {
	return flattened(curve.Path{}, curve.Bezier(control), tolerance)
}

// Arc returns the path of start as it turns about an axis through center,
// anticlockwise seen from the axis's tip, as one line that stays within
// tolerance of it (see [Bezier]). A full turn is a closed line.
func Arc(center, start, axis geom.Vec3, radians, tolerance float64) *Geometry {
	if axis.Len() == 0 {
		return &Geometry{err: errors.New("the arc's axis has no length")}
	}
	return flattened(curve.Path{Vertices: []geom.Vec3{start}}, curve.Turn(center, start, axis, radians), tolerance)
}

func flattened(path curve.Path, c curve.Curve, tolerance float64) *Geometry {
	if err := path.Append(c, tolerance); err != nil {
		return &Geometry{err: err}
	}
	return Polyline(path.Vertices)
}
