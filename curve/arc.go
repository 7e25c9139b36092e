package curve

import (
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

// An Arc is a circular, elliptical or helical arc: the points
//
//	Center + U cos t + V sin t + Rise (t − From) / Sweep
//
// for t from From to From + Sweep, in radians. It is circular if U and V are
// perpendicular and equally long. They need not be, so an affine map of the four
// vectors maps the arc.
//
// Flattened, it has a vertex wherever a coordinate that Rise leaves alone has an
// extreme, so the polyline has the arc's bounding box. Whole turns without Rise
// end exactly on their start.
type Arc struct {
	Center, U, V, Rise geom.Vec3
	From, Sweep        float64
}

// ArcAbout returns the path of start as it turns about the axis through center,
// anticlockwise for positive radians when the axis points at the viewer. The
// axis must have a length.
func ArcAbout(center, start, axis geom.Vec3, radians float64) Arc {
	axis = axis.Unit()
	offset := start.Sub(center)
	along := axis.Scale(offset.Dot(axis))
	u := offset.Sub(along)
	return Arc{Center: center.Add(along), U: u, V: axis.Cross(u), Sweep: radians}
}

// Domain returns From and From + Sweep, which is less for a negative Sweep.
func (a Arc) Domain() (start, end float64) { return a.From, a.From + a.Sweep }

// At returns the point at an angle.
func (a Arc) At(t float64) geom.Vec3 {
	sin, cos := math.Sincos(t)
	// On an axis the other term is only the rounding of π, and would leave 6e-17 for 0.
	if math.Abs(sin) < 1e-15 {
		sin = 0
	} else if math.Abs(cos) < 1e-15 {
		cos = 0
	}
	p := a.Center.Add(a.U.Scale(cos).Add(a.V.Scale(sin)))
	if t != a.From && a.Sweep != 0 {
		p = p.Add(a.Rise.Scale((t - a.From) / a.Sweep))
	}
	return p
}

// Derivative returns the rate at which At changes with the angle.
func (a Arc) Derivative(t float64) geom.Vec3 {
	sin, cos := math.Sincos(t)
	d := a.V.Scale(cos).Sub(a.U.Scale(sin))
	if a.Sweep != 0 {
		d = d.Add(a.Rise.Scale(1 / a.Sweep))
	}
	return d
}

// Transformed returns the arc under an affine map.
func (a Arc) Transformed(m geom.Mat4) Curve {
	a.Center, a.U, a.V, a.Rise = m.Point(a.Center), m.Direction(a.U), m.Direction(a.V), m.Direction(a.Rise)
	return a
}

// Trimmed returns the part between two angles, with the same parameter.
func (a Arc) Trimmed(start, end float64) Curve {
	if a.Sweep != 0 {
		a.Center, a.Rise = a.Center.Add(a.Rise.Scale((start-a.From)/a.Sweep)), a.Rise.Scale((end-start)/a.Sweep)
	}
	a.From, a.Sweep = start, end-start
	return a
}

func (a Arc) clone() Curve { return a }

func (a Arc) check() error {
	return checkFinite(a.Center, a.U, a.V, a.Rise, geom.Vec3{X: a.From, Y: a.Sweep})
}

func (a Arc) flatten(f *flattener) error {
	// A chord over the angle h is within h²/8 · max|p″| of the arc, and
	// max|p″| is the semi-major axis.
	step := min(maxStep, math.Sqrt(8*f.tolerance/a.SemiMajor()))
	sweep := math.Abs(a.Sweep)
	var buffer [3]float64
	extremes := a.extremes(buffer[:0])
	most := sweep/step + (sweep/math.Pi+1)*float64(len(extremes))
	if !(most < maxSegments) {
		return errTooFine
	}
	f.params = make([]float64, 0, int(most)+2)
	add := func(angle float64) {
		t := a.From + math.Copysign(angle, a.Sweep)
		f.add(a.At(t), t)
	}
	add(0)
	first, done := f.vertices[len(f.vertices)-1], 0.0
	advance := func(to float64) {
		n := math.Ceil((to - done) / step)
		for i := 1.0; i < n; i++ {
			add(done + (to-done)*i/n)
		}
		add(to)
		done = to
	}
	for half := 0.0; half*math.Pi < sweep; half++ {
		for _, extreme := range extremes {
			if to := half*math.Pi + extreme; to > done+minStep && to < sweep-minStep {
				advance(to)
			}
		}
	}
	advance(sweep)
	if wholeTurns(a.Sweep) {
		f.vertices[len(f.vertices)-1] = first.Add(a.Rise)
	}
	return nil
}

// Ends returns the arc's first and last point, as flattening gives them.
func (a Arc) Ends() (start, end geom.Vec3) {
	start = a.At(a.From)
	if wholeTurns(a.Sweep) {
		return start, start.Add(a.Rise)
	}
	return start, a.At(a.From + a.Sweep)
}

// SemiMajor returns the whole ellipse's greatest distance from its centre.
func (a Arc) SemiMajor() float64 {
	uu, vv := a.U.Dot(a.U), a.V.Dot(a.V)
	return math.Sqrt((uu+vv)/2 + math.Hypot((uu-vv)/2, a.U.Dot(a.V)))
}

// extremes appends, in order, the unsigned angles from the start at which a
// coordinate first turns back. Each recurs every π.
func (a *Arc) extremes(dst []float64) []float64 {
	for _, c := range [3][2]float64{{a.U.X, a.V.X}, {a.U.Y, a.V.Y}, {a.U.Z, a.V.Z}} {
		if c != [2]float64{} {
			angle := (math.Atan2(c[1], c[0]) - a.From) * math.Copysign(1, a.Sweep)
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
