// Package curve defines arcs, Bézier curves and splines, and flattens them into
// polylines that remember them.
//
// A [Curve] is a definition. A [Path] is a polyline in which some stretches of
// vertices, its pieces, stand for curves. Scenes, files and the editor all hand
// curves to one another as paths.
//
// All types are plain values, safe to read concurrently. Copies share their slices.
package curve

import (
	"errors"
	"math"

	"github.com/graze/graze/geom"
)

// A Curve is an [Arc], a [Bezier] or a [NURBS], and nothing else. Each has a
// parameter of its own, t. The methods may panic on a curve that
// [Path.Append] refuses.
type Curve interface {
	// Domain returns the parameter at the start and at the end.
	Domain() (start, end float64)
	// At returns the point at a parameter.
	At(t float64) geom.Vec3
	// Derivative returns the rate at which At changes with the parameter.
	Derivative(t float64) geom.Vec3
	// Transformed returns the curve under an affine map, with the same parameter.
	Transformed(m geom.Mat4) Curve
	// Trimmed returns the part between two different parameters, which must be in
	// the domain and in its order.
	Trimmed(start, end float64) Curve

	check() error
	clone() Curve
	flatten(f *flattener) error
}

var errNotFinite = errors.New("the curve has a number that is not finite, or too large")

// maxCoordinate keeps squared lengths finite.
const maxCoordinate = 1e150

func checkFinite(vectors ...geom.Vec3) error {
	for _, v := range vectors {
		if !(math.Abs(v.X)+math.Abs(v.Y)+math.Abs(v.Z) <= maxCoordinate) {
			return errNotFinite
		}
	}
	return nil
}

func transformedPoints(points []geom.Vec3, m geom.Mat4) []geom.Vec3 {
	out := make([]geom.Vec3, len(points))
	for i, p := range points {
		out[i] = m.Point(p)
	}
	return out
}
