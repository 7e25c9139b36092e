package bvh

import (
	"math"
	"slices"

	"github.com/graze/graze/geom"
)

const (
	// maxRun is the most segments in a leaf: their vertices fill one register.
	maxRun = lanes - 1
	// Overread is how many vertices may be read beyond the end of a run. Lines
	// whose storage has no such capacity to spare are indexed less compactly.
	Overread = maxRun - 2
	// maxPieces is the most leaves that one long segment becomes.
	maxPieces = 24
	// runGrains is the girth, in grains, above which a run is halved.
	runGrains = 3
)

// A Ref names a primitive in the caller's terms. A run's segments count up from it.
type Ref struct {
	Owner uint64 // 0 unless the frame is mixed
	Index uint32 // of the first vertex, or of the triangle; under 2³¹
}

// serial orders refs as callers make them. Owners that do not fit share the last.
func (r Ref) serial() uint64 {
	if r.Owner >= math.MaxUint32 {
		return math.MaxUint64
	}
	return r.Owner<<32 | uint64(r.Index)
}

// Traits are what a walk must know of primitives besides where they are.
type Traits struct {
	layers    uint64
	radius    float32 // in world units times the frame's scale; boxes exclude it
	halfWidth float32 // pixels
}

func (t *Traits) include(other Traits) {
	if *t != other {
		*t = Traits{t.layers | other.layers, max(t.radius, other.radius), max(t.halfWidth, other.halfWidth)}
	}
}

// A Leaf is a point, a triangle, a run of consecutive segments, a piece of one
// long segment, or a bare box around anything else. The same arguments always
// give the same leaves, which is how a caller finds them again.
type Leaf struct {
	// A run is kept as its chord from a to b. No point of it is further than
	// deviation from the chord, nor further than c outside the chord's box.
	a, b, c   vec
	deviation float32

	traits   Traits
	owner    uint64
	vertices *geom.Vec3 // the first, in a mixed frame
	index    uint32
	// leastRadius is one that each segment has; the traits hold the greatest.
	leastRadius float32
	form        form
	segments    uint8
	piece       uint8 // from 1; 0 for a whole
	site        uint8
}

type form uint8

const (
	chord form = iota
	triangle
	bare
)

// Ref returns the name of the leaf's first primitive.
func (l *Leaf) Ref() Ref { return Ref{l.owner, l.index} }

// Segments returns the length of a run, and 0 for any other leaf.
func (l *Leaf) Segments() int { return int(l.segments) }

// Thicken raises the leaf's radius, where its segments have radii of their own, to that of the thickest.
func (l *Leaf) Thicken(thickest Traits) { l.traits.radius = thickest.radius }

// core returns a box around points of the leaf, which each box above it contains.
func (l *Leaf) core() box { return box{l.a.min(l.b), l.a.max(l.b)} }

func (l *Leaf) box() box {
	if l.form == triangle {
		return l.core().union(box{l.c, l.c})
	}
	return l.core().grown(l.c)
}

// UsualLeaves estimates the leaves of so many segments, and so many lines, points or triangles.
func (f *Frame) UsualLeaves(segments, others int) int { return segments/f.runLength + others }

// appendLeaf appends a leaf like another with the given corners, in its site's coordinates. It
// copies field by field: a wider load would wait for the stores that wrote them.
func appendLeaf(dst []Leaf, like *Leaf, a, b, c geom.Vec3) []Leaf {
	dst = slices.Grow(dst, 1)[:len(dst)+1]
	l := &dst[len(dst)-1]
	l.traits, l.leastRadius, l.owner, l.vertices, l.index = like.traits, like.leastRadius, like.owner, like.vertices, like.index
	l.form, l.segments, l.piece = like.form, like.segments, like.piece
	l.a, l.b, l.c, l.deviation, l.site = narrow(a), narrow(b), narrow(c), like.deviation, like.site
	if !(norm1(a)+norm1(b)+norm1(c) < huge) {
		l.a, l.b, l.c, l.deviation, l.site = vec{}, vec{}, vec{}, 0, unbounded
	}
	return dst
}

// AppendBare appends a leaf whose contents the index knows nothing about. The
// frame must be mixed. Its index is one that no Span reaches.
func (f *Frame) AppendBare(dst []Leaf, b geom.Box, owner uint64, traits Traits) []Leaf {
	l := Leaf{form: bare, owner: owner, index: math.MaxInt32, traits: traits, leastRadius: traits.radius, site: f.nearestSite(b.Min)}
	s := &f.sites[l.site]
	return appendLeaf(dst, &l, s.local(b.Min), s.local(b.Max), geom.Vec3{})
}

// AppendTriangle appends the leaf of a triangle.
func (f *Frame) AppendTriangle(dst []Leaf, a, b, c geom.Vec3, ref Ref, traits Traits) []Leaf {
	l := Leaf{form: triangle, owner: ref.Owner, index: ref.Index, traits: traits, leastRadius: traits.radius, site: f.nearestSite(a)}
	s := &f.sites[l.site]
	return appendLeaf(dst, &l, s.local(a), s.local(b), s.local(c))
}

// AppendPolyline appends the leaves of a polyline, or of a point if there is
// one vertex. ref names the first vertex. The vertices must never change.
func (f *Frame) AppendPolyline(dst []Leaf, vertices []geom.Vec3, ref Ref, traits Traits) []Leaf {
	l := Leaf{owner: ref.Owner, traits: traits, leastRadius: traits.radius}
	for runs := max(1, (len(vertices)+f.runLength-2)/f.runLength); runs > 0; runs-- {
		length := 1
		if left := len(vertices) - 1; left != runs {
			length = left / runs
		}
		dst = f.appendRun(dst, &l, vertices[:length+1], ref.Index)
		vertices, ref.Index = vertices[length:], ref.Index+uint32(length)
	}
	return dst
}

func (f *Frame) appendRun(dst []Leaf, l *Leaf, vertices []geom.Vec3, index uint32) []Leaf {
	segments := len(vertices) - 1
	l.index, l.segments, l.deviation = index, uint8(segments), 0
	if f.mixed {
		l.vertices = &vertices[0]
	}
	if segments <= 1 {
		return f.appendPieces(dst, l, vertices[0], vertices[segments])
	}
	l.site = f.nearestSite(vertices[0])
	s := &f.sites[l.site]
	a, b := s.local(vertices[0]), s.local(vertices[segments])
	deviation, overshoot := bulge(vertices, f.scale)
	size := absolute(b.Sub(a)).Add(overshoot)
	if girth(size) <= runGrains*f.grain*f.scale && cap(vertices) >= lanes {
		l.deviation = float32(deviation)
		return appendLeaf(dst, l, a, b, overshoot)
	}
	half := segments / 2
	dst = f.appendRun(dst, l, vertices[:half+1], index)
	return f.appendRun(dst, l, vertices[half:], index+uint32(half))
}

// bulge returns how far a run strays from its chord, and from the chord's box on
// each axis, both times scale. They may be NaN only for a run that is huge.
func bulge(vertices []geom.Vec3, scale float64) (deviation float64, overshoot geom.Vec3) {
	start, last := vertices[0], len(vertices)-1
	half := vertices[last].Sub(start).Scale(scale / 2)
	inverse := 1 / (half.Dot(half) + tinySquare)
	// Floats that are not negative order as their bits, whose max is cheaper.
	var square, x, y, z uint64
	for _, vertex := range vertices[1:last] {
		v := vertex.Sub(start).Scale(scale).Sub(half)
		aside := v.Sub(half.Scale(clamp(v.Dot(half)*inverse, -1, 1)))
		square = max(square, math.Float64bits(aside.Dot(aside)))
		x, y, z = max(x, math.Float64bits(v.X)<<1), max(y, math.Float64bits(v.Y)<<1), max(z, math.Float64bits(v.Z)<<1)
	}
	beyond := func(most uint64, half float64) float64 {
		return math.Float64frombits(max(most, math.Float64bits(half)<<1)>>1) - math.Abs(half)
	}
	return math.Sqrt(math.Float64frombits(square)), geom.Vec3{X: beyond(x, half.X), Y: beyond(y, half.Y), Z: beyond(z, half.Z)}
}

// appendPieces enters one segment under several boxes along it, since the box
// of a long diagonal is nearly all empty. A walk may yield it once for each.
func (f *Frame) appendPieces(dst []Leaf, l *Leaf, a, b geom.Vec3) []Leaf {
	l.site = 0
	if len(f.sites) > 1 {
		l.site = f.siteOfSegment(a, b)
	}
	s := &f.sites[l.site]
	whole := geom.Segment{A: s.local(a), B: s.local(b)}
	// The float64 rounding of a cut is relative to the ends, which must be near.
	if norm1(whole.B.Sub(whole.A)) < 1.5*f.grain*f.scale || !(norm1(whole.A)+norm1(whole.B) < huge) {
		return appendLeaf(dst, l, whole.A, whole.B, geom.Vec3{})
	}
	n := f.pieces(whole.B.Sub(whole.A).Scale(1 / f.scale))
	for i := range n {
		if n > 1 {
			l.piece = uint8(i + 1)
		}
		dst = appendLeaf(dst, l, whole.At(float64(i)/float64(n)), whole.At(float64(i+1)/float64(n)), geom.Vec3{})
	}
	l.piece = 0
	return dst
}

func (f *Frame) pieces(span geom.Vec3) int {
	return max(1, int(min(girth(absolute(span))/f.grain+0.5, maxPieces)))
}

// girth measures the empty space in a box around a line. That is its middle
// dimension: a long thin box wastes little, except in its ancestors.
func girth(size geom.Vec3) float64 {
	longest := max(size.X, size.Y, size.Z)
	middle := max(min(size.X, size.Y), min(max(size.X, size.Y), size.Z))
	return max(middle, longest/4)
}
