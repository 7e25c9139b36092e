package curve

import (
	"errors"
	"slices"

	"github.com/graze/graze/geom"
)

// A Bezier is the Bézier curve of two or more control points. Its parameter runs
// from 0, exactly on the first, to 1, exactly on the last.
type Bezier []geom.Vec3

// Domain returns 0 and 1.
func (b Bezier) Domain() (start, end float64) { return 0, 1 }

// At returns the point at a parameter.
func (b Bezier) At(t float64) geom.Vec3 {
	p, q := b.lastPair(t)
	return blend(p, q, t).point
}

// Derivative returns the rate at which At changes with the parameter.
func (b Bezier) Derivative(t float64) geom.Vec3 {
	p, q := b.lastPair(t)
	return q.point.Sub(p.point).Scale(float64(len(b) - 1))
}

// lastPair runs de Casteljau's algorithm up to its last step.
func (b Bezier) lastPair(t float64) (p, q weighted) {
	var buffer [8]weighted
	d := b.appendWeighted(buffer[:0])
	for n := len(d); n > 2; n-- {
		reduce(d[:n], t)
	}
	return d[0], d[1]
}

// Transformed returns the curve under an affine map.
func (b Bezier) Transformed(m geom.Mat4) Curve { return Bezier(transformedPoints(b, m)) }

// Trimmed returns the part between two parameters. Its own runs from 0 to 1 again.
func (b Bezier) Trimmed(start, end float64) Curve {
	knots := append(make([]float64, len(b)), slices.Repeat([]float64{1}, len(b))...)
	return Bezier(NURBS{Degree: len(b) - 1, Control: b, Knots: knots}.Trimmed(start, end).(NURBS).Control)
}

func (b Bezier) clone() Curve { return slices.Clone(b) }

func (b Bezier) check() error {
	if len(b) < 2 {
		return errors.New("a Bézier curve needs at least two control points")
	}
	return checkFinite(b...)
}

func (b Bezier) flatten(f *flattener) error {
	f.add(b[0], 0)
	return f.halve(b.appendWeighted(nil), 0, 1, 0)
}

func (b Bezier) appendWeighted(dst []weighted) []weighted {
	for _, p := range b {
		dst = append(dst, weighted{p, 1})
	}
	return dst
}

// weighted is a control point of a rational curve. It is not premultiplied, so
// that end points come back exactly.
type weighted struct {
	point  geom.Vec3
	weight float64
}

// blend interpolates from a at t = 0 to b at t = 1, in homogeneous space.
func blend(a, b weighted, t float64) weighted {
	if t == 1 {
		return b
	}
	weight := float64((1-t)*a.weight) + float64(t*b.weight)
	return weighted{a.point.Add(b.point.Sub(a.point).Scale(t * b.weight / weight)), weight}
}

// reduce is one step of de Casteljau's algorithm. The last point stays as it was.
func reduce(d []weighted, t float64) {
	for i := range len(d) - 1 {
		d[i] = blend(d[i], d[i+1], t)
	}
}
