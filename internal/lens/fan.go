package lens

import (
	"math"

	"github.com/graze/graze/geom"
)

// A Fan is the rays of an ordinary perspective camera, in the form that the index
// takes them. Lengths and depths are in world units.
type Fan struct {
	// The ray of the pixel (x, y) leaves Eye, and moves by Step + x·StepX + y·StepY
	// in each unit of depth along Forward.
	Eye, Forward       geom.Vec3
	Step, StepX, StepY geom.Vec3
	// A point's offset from that ray is its dot product with X + x·PerCursor and
	// with Y + y·PerCursor. Those lengthen nothing, and a pixel is Slope·depth of it.
	X, Y, PerCursor geom.Vec3
	// Depths holds the near plane's and the far one's.
	Depths [3]float64
	// Spread is the most that a pixel spans in the world, for each unit of depth.
	Slope, Spread float32
	// Usable is false for a camera that is orthographic, oblique or very wide.
	Usable bool
}

func (r *Rows) setFan() {
	if !r.Perspective || !r.Square {
		return
	}
	f, perDepth := &r.Fan, 1/r.DepthUnit
	f.Eye, f.Forward = r.Origin, r.Depth.N.Scale(r.DepthUnit)
	f.Step, f.StepX, f.StepY = r.PerDepth.Scale(perDepth), r.PerX.Scale(perDepth), r.PerY.Scale(perDepth)
	x, y, w := r.X.N.Scale(r.PixelSpan), r.Y.N.Scale(r.PixelSpan), r.W.N.Scale(-r.PixelSpan)
	// The gain is convex in the cursor, and so greatest at a corner.
	gain := 0.0
	for _, corner := range [4][2]float64{{r.Left, r.Top}, {r.Right, r.Top}, {r.Left, r.Bottom}, {r.Right, r.Bottom}} {
		gain = max(gain, Gain(x.Add(w.Scale(corner[0])), y.Add(w.Scale(corner[1]))))
	}
	f.X, f.Y, f.PerCursor = x.Scale(1/gain), y.Scale(1/gain), w.Scale(1/gain)
	f.Depths = [3]float64{r.MinDepth * r.DepthUnit, r.MaxDepth * r.DepthUnit}
	spread := r.PixelSpan * perDepth
	f.Slope, f.Spread = float32(spread/gain), float32(spread)
	f.Usable = gain < 2.5 && spread > 0x1p-30 && spread < 1
}

// Gain bounds how much longer (x·v, y·v) can be than v.
func Gain(x, y geom.Vec3) float64 {
	xx, yy := x.Dot(x), y.Dot(y)
	return math.Sqrt((xx+yy+math.Abs(xx-yy))/2 + math.Abs(x.Dot(y)))
}
