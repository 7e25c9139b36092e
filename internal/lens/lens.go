// Package lens reduces a camera to affine functions of a world point. Queries
// read them directly; package camera wraps them without exporting them.
package lens

import (
	"errors"
	"math"

	"github.com/graze/graze/geom"
)

// Settings describe a camera; see camera.Config.
type Settings struct {
	View, Projection    geom.Mat4
	X, Y, Width, Height float64 // the viewport in framebuffer pixels
	Scale               float64 // framebuffer pixels per logical pixel; 0 means 1
	NearZ, FarZ         float64 // z/w on the near and far planes
	YDown               bool
}

// Lens is an immutable camera. In the zero Lens, no cursor is inside the viewport.
type Lens struct {
	rows     Rows
	settings Settings
}

// Rows returns the camera's functions, which must not be changed. A nil Lens has zero Rows.
func (l *Lens) Rows() *Rows {
	if l == nil {
		return new(Rows)
	}
	return &l.rows
}

// Settings returns what the lens was made from.
func (l *Lens) Settings() Settings { return l.settings }

// Sight returns the points drawn at a pixel, as offsets from Origin. The line's
// parameter is depth.
func (l *Lens) Sight(x, y float64) geom.Line {
	origin, step := l.rows.Sight(x, y)
	return geom.Line{Origin: origin, Direction: step}
}

// PixelSize returns the longer side, in world units, of a logical pixel at a depth.
func (l *Lens) PixelSize(depth float64) float64 {
	size := max(l.rows.PerX.Len(), l.rows.PerY.Len())
	if l.rows.Perspective {
		return size * math.Abs(depth)
	}
	return size
}

var (
	errSingularView       = errors.New("the view matrix is singular")
	errSingularProjection = errors.New("the projection matrix is singular")
)

// New checks the settings and derives the rows.
//
// It never forms Projection × View, whose translation would round away the near
// plane at survey coordinates. It works in view space, measured from the eye.
func New(s Settings) (*Lens, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	l := &Lens{settings: s}
	r := &l.rows
	x, y, z, w := matrixRow(&s.Projection, 0), matrixRow(&s.Projection, 1), matrixRow(&s.Projection, 2), matrixRow(&s.Projection, 3)
	r.Perspective = w.N != geom.Vec3{}

	viewX, viewY, viewZ := matrixRow(&s.View, 0), matrixRow(&s.View, 1), matrixRow(&s.View, 2)
	toWorld, ok := invert(viewX, viewY, viewZ)
	if !ok {
		return nil, errSingularView
	}
	var eye geom.Vec3
	if r.Perspective {
		fromClip, ok := invert(x, y, w)
		if !ok {
			return nil, errSingularProjection
		}
		eye = fromClip.Point(geom.Vec3{})
	}
	r.Origin = toWorld.Point(eye)
	origin := geom.Vec3{X: viewX.from(r.Origin).D, Y: viewY.from(r.Origin).D, Z: viewZ.from(r.Origin).D}
	x, y, z, w = x.from(origin), y.from(origin), z.from(origin), w.from(origin)

	rising := math.Copysign(1, s.FarZ-s.NearZ)
	r.Near = z.add(w.scale(-s.NearZ)).scale(rising)
	r.Far = w.scale(s.FarZ).add(z.scale(-1)).scale(rising)
	unit := w.D
	if r.Perspective {
		unit = w.N.Len()
		r.Depth = w.divide(unit)
		if r.Near.D > r.Far.D {
			// Whatever the convention says, the near plane is the one that hides the eye.
			r.Near, r.Far = r.Far, r.Near
		}
	} else {
		forward := x.N.Unit().Cross(y.N.Unit()).Unit()
		r.Depth = Row{N: forward.Scale(math.Copysign(1, forward.Dot(r.Near.N)))}.from(origin)
	}
	if unit <= 0 {
		return nil, errors.New("the projection matrix shows nothing: its w is negative everywhere")
	}
	r.setDepthRange(z.N.Len() + w.N.Len())
	r.setPixels(&s, x.divide(unit), y.divide(unit), w.divide(unit))

	for _, row := range []*Row{&r.X, &r.Y, &r.W, &r.Depth, &r.Near, &r.Far} {
		*row = row.inWorld(&s.View)
		if !row.isFinite() {
			return nil, errors.New("the matrices and the viewport overflow when combined")
		}
	}
	if !r.setInverse() {
		return nil, errors.New("the matrices and the viewport are singular when combined")
	}
	r.setFan()
	return l, nil
}

// setDepthRange normalises Near and Far and derives the depths between them.
// The planes' normals are sums of terms of the given size.
func (r *Rows) setDepthRange(terms float64) {
	r.MinDepth, r.MaxDepth = math.Inf(-1), math.Inf(1)
	if r.Perspective {
		r.MinDepth = 0
	}
	// A plane that is oblique by more than rounding reaches every depth somewhere.
	forward := r.Depth.N
	isSquare := func(plane Row) bool { return plane.N.Cross(forward).Len() <= 0x1p-50*terms }

	r.Square = isSquare(r.Near) && r.Near.N.Dot(forward) > 0 && isSquare(r.Far)
	if slope := r.Near.N.Dot(forward); isSquare(r.Near) && slope > 0 {
		r.Near = Row{forward, r.Near.D / slope}
		r.MinDepth = max(r.MinDepth, r.Depth.D-r.Near.D)
	} else {
		r.Near = r.Near.divide(r.Near.N.Len())
	}
	switch slope := -r.Far.N.Dot(forward); {
	case !isSquare(r.Far):
		r.Far = r.Far.divide(r.Far.N.Len())
	case slope > 0:
		r.Far = Row{forward.Scale(-1), r.Far.D / slope}
		r.MaxDepth = r.Depth.D + r.Far.D
	default:
		r.Far = Row{D: 1}
	}
}

// setPixels maps the clip rows onto the viewport.
func (r *Rows) setPixels(s *Settings, x, y, w Row) {
	scale := s.Scale
	if scale == 0 {
		scale = 1
	}
	r.Left, r.Right = s.X/scale, (s.X+s.Width)/scale
	r.Top, r.Bottom = s.Y/scale, (s.Y+s.Height)/scale
	if !s.YDown {
		y = y.scale(-1)
	}
	r.X = x.scale((r.Right - r.Left) / 2).add(w.scale((r.Right + r.Left) / 2))
	r.Y = y.scale((r.Bottom - r.Top) / 2).add(w.scale((r.Bottom + r.Top) / 2))
	r.W = w
}
