package lens

import (
	"math"

	"github.com/graze/graze/geom"
)

// Row is an affine function of a point's offset from Rows.Origin.
type Row struct {
	N geom.Vec3
	D float64
}

// At returns N·v + D, where v is a world point less Rows.Origin.
func (r Row) At(v geom.Vec3) float64 { return r.N.Dot(v) + r.D }

// Rows is a camera as affine functions of a world point.
type Rows struct {
	// Origin is the eye, rounded. What the rounding loses is kept in the D terms.
	Origin geom.Vec3
	// A point is drawn at (X/W, Y/W) in logical pixels, origin top left, y down.
	// W is Depth in perspective, and otherwise the constant 1.
	X, Y, W Row
	// Depth is distance along the viewing direction, in view-space units.
	Depth Row
	// Near and Far are ≥ 0 on the visible side. An infinite far plane is the constant 1.
	Near, Far Row
	// Every point between Near and Far has its depth in this range, which may be
	// infinite. MinDepth ≥ 0 in perspective.
	MinDepth, MaxDepth float64
	Perspective        bool
	// Square says that the near and far planes each lie at one depth.
	Square bool
	// The viewport, in logical pixels.
	Left, Top, Right, Bottom float64

	// The inverse: the offset at which X, Y and Depth have given values is
	// Zero + X·PerX + Y·PerY + Depth·PerDepth.
	Zero, PerX, PerY, PerDepth geom.Vec3
	// DepthUnit is the world length of one unit of depth.
	DepthUnit float64
	// PixelSpan is the most that one pixel spans in the world, in any direction
	// within a plane of one depth, where W is 1.
	PixelSpan float64
	// Gain bounds the gradients of X − x·W and Y − y·W together, over the viewport.
	Gain float64

	Fan Fan
}

// Sight returns the points drawn at a pixel, as offsets from Origin: the one at
// depth 0, and the step to the one at depth 1.
func (r *Rows) Sight(x, y float64) (origin, step geom.Vec3) {
	across := r.PerX.Scale(x).Add(r.PerY.Scale(y))
	if r.Perspective {
		return r.Zero, across.Add(r.PerDepth)
	}
	return across.Add(r.Zero), r.PerDepth
}

// setInverse reports false if the rows have none.
func (r *Rows) setInverse() bool {
	m, ok := invert(r.X, r.Y, r.Depth)
	if !ok {
		return false
	}
	column := func(i int) geom.Vec3 { return geom.Vec3{X: m[4*i], Y: m[4*i+1], Z: m[4*i+2]} }
	r.PerX, r.PerY, r.PerDepth, r.Zero = column(0), column(1), column(2), column(3)
	r.DepthUnit = 1 / r.Depth.N.Len()
	// The larger singular value of (PerX, PerY), from that of its two rotations.
	turned := r.Depth.N.Unit().Cross(r.PerY)
	r.PixelSpan = (r.PerX.Add(turned).Len() + r.PerX.Sub(turned).Len()) / 2 * (1 + 0x1p-20)
	corner := max(-r.Left, r.Right) + max(-r.Top, r.Bottom)
	r.Gain = r.X.N.Len() + r.Y.N.Len() + float64(corner*r.W.N.Len())
	return true
}

// Contains reports whether a cursor is in the viewport, edges included. It is
// false for NaN and for the zero Rows.
func (r *Rows) Contains(x, y float64) bool {
	return x >= r.Left && x <= r.Right && y >= r.Top && y <= r.Bottom && r.Left < r.Right
}

func matrixRow(m *geom.Mat4, r int) Row {
	return Row{geom.Vec3{X: m[r], Y: m[4+r], Z: m[8+r]}, m[12+r]}
}

func (r Row) add(s Row) Row       { return Row{r.N.Add(s.N), r.D + s.D} }
func (r Row) scale(k float64) Row { return Row{r.N.Scale(k), float64(r.D * k)} }
func (r Row) isFinite() bool      { return r.N.IsFinite() && isFinite(r.D) }

func (r Row) divide(k float64) Row {
	return Row{geom.Vec3{X: r.N.X / k, Y: r.N.Y / k, Z: r.N.Z / k}, r.D / k}
}

// from returns the same function for offsets from origin. Its terms may be millions
// and their sum a nanometre, so the rounding of each is recovered and added back.
func (r Row) from(origin geom.Vec3) Row {
	sum, lost := r.D, 0.0
	for _, term := range [3][2]float64{{r.N.X, origin.X}, {r.N.Y, origin.Y}, {r.N.Z, origin.Z}} {
		product := float64(term[0] * term[1])
		next := sum + product
		added := next - sum
		lost += math.FMA(term[0], term[1], -product) + ((sum - (next - added)) + (product - added))
		sum = next
	}
	return Row{r.N, sum + lost}
}

// inWorld turns a function of view-space offsets into one of world offsets.
func (r Row) inWorld(view *geom.Mat4) Row {
	x, y, z := matrixRow(view, 0).N, matrixRow(view, 1).N, matrixRow(view, 2).N
	return Row{x.Scale(r.N.X).Add(y.Scale(r.N.Y)).Add(z.Scale(r.N.Z)), r.D}
}

// invert returns the affine map from the values of three rows back to the point.
func invert(x, y, z Row) (geom.Mat4, bool) {
	return geom.RowMajor([16]float64{
		x.N.X, x.N.Y, x.N.Z, x.D,
		y.N.X, y.N.Y, y.N.Z, y.D,
		z.N.X, z.N.Y, z.N.Z, z.D,
		0, 0, 0, 1,
	}).Inverse()
}

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
