package curve

import (
	"errors"
	"math"
	"slices"

	"github.com/graze/graze/geom"
)

const (
	turn = 2 * math.Pi

	// maxStep, in radians, keeps a circle from collapsing under a coarse tolerance.
	maxStep = turn / 4

	// minStep, in radians, is how near a vertex must be to stand in for an
	// extreme. It then misses it by less than 1e-12 of the radius.
	minStep = 1e-6
)

// Arc appends the path of start as it turns about the axis through center,
// anticlockwise for positive radians when the axis points at the viewer.
// It begins exactly on start, and after whole turns it ends there too.
func Arc(dst []geom.Vec3, center, start, axis geom.Vec3, radians, tolerance float64) ([]geom.Vec3, error) {
	if err := check(tolerance, center, start, axis); err != nil {
		return dst, err
	}
	if axis.Len() == 0 {
		return dst, errors.New("the arc's axis has no length")
	}
	axis = axis.Unit()
	offset := start.Sub(center)
	along := axis.Scale(offset.Dot(axis))
	u := offset.Sub(along)
	out, err := Ellipse{Center: center.Add(along), U: u, V: axis.Cross(u), Sweep: radians}.Append(dst, tolerance)
	if err != nil {
		return dst, err
	}
	out[len(dst)] = start
	if wholeTurns(radians) {
		out[len(out)-1] = start
	}
	return out, nil
}

// An Ellipse is a circular, elliptical or helical arc: the points
//
//	Center + U cos θ + V sin θ + Rise (θ − From) / Sweep
//
// for θ from From to From + Sweep, in radians. U and V need not be
// perpendicular, so an affine map of the four vectors maps the arc.
type Ellipse struct {
	Center, U, V, Rise geom.Vec3
	From, Sweep        float64
}

// Append appends the arc, as one segment or more. Wherever a coordinate that
// Rise leaves alone has an extreme there is a vertex, so that the polyline has
// the arc's bounding box. Whole turns without Rise end exactly on their start.
func (e Ellipse) Append(dst []geom.Vec3, tolerance float64) ([]geom.Vec3, error) {
	if err := check(tolerance, e.Center, e.U, e.V, e.Rise, geom.Vec3{X: e.From, Y: e.Sweep}); err != nil {
		return dst, err
	}
	// A chord over the angle h is within h²/8 · max|p″| of the arc, and
	// max|p″| is the semi-major axis.
	step := min(maxStep, math.Sqrt(8*tolerance/e.SemiMajor()))
	sweep := math.Abs(e.Sweep)
	var buffer [3]float64
	extremes := e.extremes(buffer[:0])
	if !(sweep/step+(sweep/math.Pi+1)*float64(len(extremes)) < MaxSegments) {
		return dst, errTooFine
	}
	start, end := e.Ends()
	dst = append(dst, start)
	done := 0.0
	advance := func(to float64) {
		n := math.Ceil((to - done) / step)
		for i := 1.0; i < n; i++ {
			dst = append(dst, e.at(done+(to-done)*i/n))
		}
		dst, done = append(dst, e.at(to)), to
	}
	for half := 0.0; half*math.Pi < sweep; half++ {
		for _, extreme := range extremes {
			if to := half*math.Pi + extreme; to > done+minStep && to < sweep-minStep {
				advance(to)
			}
		}
	}
	advance(sweep)
	dst[len(dst)-1] = end
	return dst, nil
}

// Ends returns the arc's first and last point, as [Ellipse.Append] does.
func (e Ellipse) Ends() (start, end geom.Vec3) {
	start = e.at(0)
	if wholeTurns(e.Sweep) {
		return start, start.Add(e.Rise)
	}
	return start, e.at(math.Abs(e.Sweep))
}

// SemiMajor returns the whole ellipse's greatest distance from its centre.
func (e Ellipse) SemiMajor() float64 {
	uu, vv := e.U.Dot(e.U), e.V.Dot(e.V)
	return math.Sqrt((uu+vv)/2 + math.Hypot((uu-vv)/2, e.U.Dot(e.V)))
}

// at returns the point reached after an unsigned angle from the start.
func (e *Ellipse) at(angle float64) geom.Vec3 {
	angle = math.Copysign(angle, e.Sweep)
	sin, cos := math.Sincos(e.From + angle)
	// On an axis the other term is only the rounding of π, and would leave 6e-17 for 0.
	if math.Abs(sin) < 1e-15 {
		sin = 0
	} else if math.Abs(cos) < 1e-15 {
		cos = 0
	}
	p := e.Center.Add(e.U.Scale(cos).Add(e.V.Scale(sin)))
	if angle != 0 {
		p = p.Add(e.Rise.Scale(angle / e.Sweep))
	}
	return p
}

// extremes appends, in order, the unsigned angles from the start at which a
// coordinate first turns back. Each recurs every π.
func (e *Ellipse) extremes(dst []float64) []float64 {
	for _, c := range [3][2]float64{{e.U.X, e.V.X}, {e.U.Y, e.V.Y}, {e.U.Z, e.V.Z}} {
		if c != [2]float64{} {
			angle := (math.Atan2(c[1], c[0]) - e.From) * math.Copysign(1, e.Sweep)
			dst = append(dst, angle-math.Pi*math.Floor(angle/math.Pi))
		}
	}
	slices.Sort(dst)
	return dst
}

// wholeTurns reports whether an angle is a multiple of 2π, but for its rounding.
func wholeTurns(radians float64) bool {
	return radians != 0 && math.Abs(radians-turn*math.Round(radians/turn)) <= 0x1p-50*math.Abs(radians)
}
