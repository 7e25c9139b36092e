package graze

import (
	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/curve"
)

// Bezier returns the Bézier curve of the control points, of any degree, as one
// line that stays within tolerance of it. The tolerance must be positive, and
// is in the geometry's units: a transform scales it.
func Bezier(control []geom.Vec3, tolerance float64) *Geometry {
	return flattened(curve.Bezier(nil, control, tolerance))
}

// Arc returns the path of start as it turns about an axis through center,
// anticlockwise seen from the axis's tip, as one line that stays within
// tolerance of it (see [Bezier]). A full turn is a closed line.
func Arc(center, start, axis geom.Vec3, radians, tolerance float64) *Geometry {
	return flattened(curve.Arc(nil, center, start, axis, radians, tolerance))
}

func flattened(vertices []geom.Vec3, err error) *Geometry {
	if err != nil {
		return &Geometry{err: err}
	}
	return Polyline(vertices)
}
