package bvh

import (
	"math"

	"github.com/graze/graze/geom"
)

// A Transform is an affine matrix, possibly singular, made ready to place a
// tree. Probes never need its inverse: each is a few linear functions of a
// point, and those compose with any matrix.
type Transform struct {
	matrix *geom.Mat4
	// columns is the linear part over stretch, so that it lengthens no vector.
	columns [3]geom.Vec3
	stretch float64
	// basis is the orthonormal one in which placed boxes are most nearly upright.
	basis [3]geom.Vec3
}

var worldAxes = [3]geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}}

var identity = Transform{matrix: new(geom.Identity()), columns: worldAxes, stretch: 1, basis: worldAxes}

// NewTransform returns nil for nil. The matrix must never change.
func NewTransform(m *geom.Mat4) *Transform {
	if m == nil {
		return nil
	}
	t := &Transform{matrix: m}
	longest := 0x1p-200
	for i := range t.columns {
		t.columns[i] = geom.Vec3{X: m[4*i], Y: m[4*i+1], Z: m[4*i+2]}
		longest = max(longest, t.columns[i].Len())
	}
	// No eigenvalue of the columns' Gram matrix exceeds its largest row sum.
	square := 1.0
	for _, column := range t.columns {
		square = max(square, norm1(components(&t.columns, column.Scale(1/longest)))/longest)
	}
	t.stretch = longest * math.Sqrt(square) * (1 + 0x1p-40)
	for i, column := range t.columns {
		t.columns[i] = column.Scale(1 / t.stretch)
	}
	t.chooseBasis()
	return t
}

// chooseBasis orthonormalises the columns, longest first.
func (t *Transform) chooseBasis() {
	longest := func(fallback, normal geom.Vec3) geom.Vec3 {
		// What is left of a column must be long enough for its rounding not to tilt it.
		most := 0x1p-20
		for _, column := range t.columns {
			left := column.Sub(normal.Scale(column.Dot(normal)))
			if length := left.Len(); length > most {
				most, fallback = length, left.Scale(1/length)
			}
		}
		return fallback
	}
	x := longest(worldAxes[0], geom.Vec3{})
	perpendicular, _ := across(x)
	y := longest(perpendicular, x)
	t.basis = [3]geom.Vec3{x, y, x.Cross(y)}
}

// at returns the transform, which may be nil, as it acts on a site's axes. It
// may use the scratch space.
func (t *Transform) at(s *site, scratch *Transform) *Transform {
	switch {
	case s.axes == nil && t == nil:
		return &identity
	case s.axes == nil:
		return t
	case t == nil:
		*scratch = Transform{identity.matrix, *s.axes, 1 + 0x1p-40, *s.axes}
		return scratch
	}
	scratch.matrix, scratch.stretch = t.matrix, t.stretch
	for i, axis := range s.axes {
		scratch.columns[i] = combine(&t.columns, axis)
	}
	scratch.chooseBasis()
	return scratch
}

// center returns a site's origin in the world, and the magnitude at which
// float64 rounds positions near it.
func (t *Transform) center(s *site) (center geom.Vec3, magnitude float64) {
	if t.matrix == identity.matrix {
		return s.origin, norm1(s.origin)
	}
	center = t.matrix.Point(s.origin)
	return center, 2*norm1(s.origin)*t.stretch + norm1(center)
}
