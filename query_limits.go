package graze

import (
	"fmt"
	"math"

	"github.com/graze/graze/geom"
)

// maxCoordinate leaves room for the square of a distance in pixels.
const maxCoordinate = 1e145

func magnitude(p geom.Vec3) float64 { return max(math.Abs(p.X), math.Abs(p.Y), math.Abs(p.Z)) }

func norm(p geom.Vec3) float64 { return math.Abs(p.X) + math.Abs(p.Y) + math.Abs(p.Z) }

func inRange(p geom.Vec3) bool {
	return math.Abs(p.X) <= maxCoordinate && math.Abs(p.Y) <= maxCoordinate && math.Abs(p.Z) <= maxCoordinate
}

func isDirection(v geom.Vec3) bool { return inRange(v) && v != geom.Vec3{} }

func isLength(x float64) bool { return x >= 0 && x <= maxCoordinate }

func checkVertex(index int, p geom.Vec3) error {
	if inRange(p) {
		return nil
	}
	return fmt.Errorf("vertex %d is (%g, %g, %g): coordinates must be finite and within ±%g", index, p.X, p.Y, p.Z, maxCoordinate)
}

func notLength(name string, x float64) error {
	return fmt.Errorf("the %s is %g: it must be from 0 to %g", name, x, maxCoordinate)
}
