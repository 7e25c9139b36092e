package bvh

import "github.com/graze/graze/geom"

// A Measure is what a probe minimises.
type Measure uint8

// The measures. All but FromPoint look along the probe's ray.
const (
	// FromPoint is the distance from Origin.
	FromPoint Measure = iota
	// FromSegment is the distance from the ray's stretch between Near and Far.
	FromSegment
	// Depth is how far along the ray a ball of the probe's Radius first touches.
	Depth
	// Front is the depth of what comes within the View's Reach of the ray.
	Front
	// Gap is the gap in pixels to the ray, then the depth where the gap is 0.
	Gap
)

// A Probe is a query in world space.
type Probe struct {
	Measure Measure
	// Best promises that the caller wants only the best primitive on the layers,
	// would accept any, and judges each as the measure does. The walk may then
	// tighten its own limit, and need not pause at each improvement.
	Best bool

	Origin    geom.Vec3
	Direction geom.Vec3 // unit
	Radius    float64
	// Only depths from Near to Far count. Without a View, depth is along the ray.
	Near, Far float64
	View      // for Front and Gap

	Layers uint64
	// Skipped says that the caller has no use for these primitives. Some may
	// still be found.
	Skipped Span
}

// A View is how a camera sees what lies round a probe's ray.
type View struct {
	// The depth of p is Forward·(p−Origin) + OriginDepth, with Forward unit.
	Forward     geom.Vec3
	OriginDepth float64
	// Within a plane of one depth, a pixel spans at most Pixel + PixelSlope·depth.
	// That many times p's offset in pixels is (X·(p−Origin), Y·(p−Origin)).
	Pixel, PixelSlope float64
	X, Y              geom.Vec3
	// Reach is in pixels, beyond a line's half width. No limit's Gap may exceed it.
	Reach float64
	// Closest promises that a segment between Near and Far is judged at its
	// point nearest the ray in pixels, and not by whatever comes within reach.
	Closest bool
}

// A Span is Count primitives of one owner, from the First.
type Span struct {
	First Ref
	Count uint32
}

// A Limit is the worst result that still matters, inclusive: a distance or a
// depth, and for the measure Gap a gap in pixels before it.
type Limit struct{ Gap, Value float64 }

// A Placement puts a tree in the world. The zero value leaves it as it is.
type Placement struct {
	Transform     *Transform // nil for the identity
	Radius, Width float64    // added to every primitive's
}
