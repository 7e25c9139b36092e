package bvh

import (
	"math"

	"github.com/graze/graze/geom"
)

// Contents says what the leaves of a tree are.
type Contents uint8

// The contents. A tree of Lines may hold points too, as lines of no length.
const (
	Lines Contents = iota
	Triangles
	Points
)

// A Frame holds what must be settled before leaves can be made: the coordinates
// in which float32 serves the data best, and how finely to cut lines. Any frame
// gives right answers.
type Frame struct {
	contents Contents
	// mixed packets say who owns each leaf, and where its vertices are.
	mixed bool

	sites     []site  // the first has no axis
	scale     float64 // a power of two, which takes a typical extent to 1
	grain     float64 // the length, before scaling, above which segments are split
	runLength int     // the most segments in a leaf
}

// A site is a coordinate system with a root of its own in the tree. Most trees
// have one. Others serve places too far apart to share an origin, or long
// parallel lines, whose boxes are thin only if an axis runs along them.
type site struct {
	origin geom.Vec3
	axes   *[3]geom.Vec3 // orthonormal, the first along the lines; nil for the world's
	// scale is the frame's. scaled is the origin times that, repeated to line up
	// with a run of vertices for the assembly.
	scale  float64
	scaled [4]geom.Vec3
}

const (
	maxSites = 8
	// unbounded stands in for the site of leaves too far out for float32. They
	// have a root too, and every walk visits them all.
	unbounded = maxSites
)

// Contents returns what the frame was made for.
func (f *Frame) Contents() Contents { return f.contents }

func (f *Frame) capacity() int {
	if f.contents == Points {
		return pointsInPacket
	}
	return lanes
}

// nearestSite returns the site without axes whose origin is nearest to p.
func (f *Frame) nearestSite(p geom.Vec3) (nearest uint8) {
	for i := 1; i < len(f.sites) && f.sites[i].axes == nil; i++ {
		if norm1(p.Sub(f.sites[i].origin)) < norm1(p.Sub(f.sites[nearest].origin)) {
			nearest = uint8(i)
		}
	}
	return nearest
}

// siteOfSegment prefers a site whose axis a long segment follows.
func (f *Frame) siteOfSegment(a, b geom.Vec3) uint8 {
	for i := len(f.sites) - 1; f.sites[i].axes != nil; i-- {
		if f.follows(b.Sub(a), f.sites[i].axes[0]) {
			return uint8(i)
		}
	}
	return f.nearestSite(a)
}

// follows reports whether a segment is long, and so nearly along a unit axis
// that its box would be thinner there than that of any piece of it.
func (f *Frame) follows(span, axis geom.Vec3) bool {
	return f.pieces(span) > 2 && span.Cross(axis).Len()*maxPieces < span.Len()
}

// local takes a point to a site's coordinates.
func (s *site) local(p geom.Vec3) geom.Vec3 {
	p = p.Sub(s.origin).Scale(s.scale)
	if s.axes == nil {
		return p
	}
	return components(s.axes, p)
}

func components(axes *[3]geom.Vec3, v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: axes[0].Dot(v), Y: axes[1].Dot(v), Z: axes[2].Dot(v)}
}

// combine is the inverse of components, for orthonormal axes.
func combine(axes *[3]geom.Vec3, v geom.Vec3) geom.Vec3 {
	return axes[0].Scale(v.X).Add(axes[1].Scale(v.Y)).Add(axes[2].Scale(v.Z))
}

// across completes a unit vector to an orthonormal basis, by reflecting the
// axes in the plane that takes ±Z to it.
func across(d geom.Vec3) (x, y geom.Vec3) {
	mirror := geom.Vec3{X: d.X, Y: d.Y, Z: d.Z + math.Copysign(1, d.Z)}
	step := mirror.Scale(1 / math.Abs(mirror.Z))
	return geom.Vec3{X: 1}.Sub(step.Scale(d.X)), geom.Vec3{Y: 1}.Sub(step.Scale(d.Y))
}

// inversePowerOfTwo returns the power of two that takes x > 0 into [0.5, 1).
func inversePowerOfTwo(x float64) float64 {
	_, exponent := math.Frexp(x)
	return math.Ldexp(1, -exponent)
}

// Traits describes primitives of the given world radius, pixel width and layers.
func (f *Frame) Traits(radius, width float64, layers uint64) Traits {
	return Traits{layers, roundUp(min(radius*f.scale, 0x1p120)), roundUp(min(width/2, 0x1p120))}
}
