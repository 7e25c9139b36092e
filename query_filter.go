package graze

import (
	"cmp"

	"github.com/graze/graze/geom"
)

// A Filter narrows a query. The zero Filter lets everything through.
//
// What Layers, Planes and Accept leave out is as if it were not in the scene,
// so a triangle that they reject hides nothing. Kinds only limits the results.
type Filter struct {
	// Layers keeps the shapes that are on any of these layers. Zero keeps all.
	Layers uint64
	// Kinds keeps these kinds. Zero keeps all.
	Kinds Kind
	// Planes are section planes. Each keeps the side that its normal points to,
	// and the plane itself. They cut a tube's centre line, not its surface.
	Planes []geom.Plane
	// Accept, if not nil, keeps the elements for which it returns true. It must
	// be pure: it is called for some elements only, in any order, perhaps
	// repeatedly, and by [Scene.Clash] from several goroutines.
	Accept func(Element) bool
}

func (f *Filter) valid() bool {
	for _, p := range f.Planes {
		if !inRange(p.Point) || !isDirection(p.Normal) {
			return false
		}
	}
	return true
}

func (f *Filter) layers() uint64 { return cmp.Or(f.Layers, ^uint64(0)) }

func (f *Filter) kinds() Kind { return cmp.Or(f.Kinds, anyKind) }

// passes applies all but the planes, with kinds in place of the filter's own.
func (f *Filter) passes(c *candidate, kinds Kind) bool {
	return c.kind&kinds != 0 && (f.Layers == 0 || f.Layers&c.shape.layers != 0) &&
		(f.Accept == nil || f.Accept(c.element()))
}

// keeps reports whether the planes leave a point.
func (f *Filter) keeps(p geom.Vec3) bool {
	for _, plane := range f.Planes {
		if plane.Distance(p) < 0 {
			return false
		}
	}
	return true
}

// cut returns what the planes leave of a segment or point.
func (f *Filter) cut(c *candidate) interval {
	if len(f.Planes) == 0 {
		return whole
	}
	return f.cutByPlanes(c)
}

func (f *Filter) cutByPlanes(c *candidate) interval {
	kept := whole
	for _, plane := range f.Planes {
		kept = kept.cut(plane.Distance(c.a), plane.Distance(c.b))
	}
	return kept
}

// An interval is the part of a segment between two parameters.
type interval struct{ from, to float64 }

var whole = interval{0, 1}

func (i interval) empty() bool { return i.from > i.to }

// cut keeps the part where a linear function is not negative, given its values
// at the segment's ends.
func (i interval) cut(a, b float64) interval {
	i.from, i.to = geom.ClipInterval(i.from, i.to, a, b)
	return i
}

// of returns the ends of the part. Here and in the kernels a segment travels as
// two vectors, which stay in registers; a geom.Segment would not.
func (i interval) of(a, b geom.Vec3) (from, to geom.Vec3) {
	if i == whole {
		return a, b
	}
	return pointAt(a, b, i.from), pointAt(a, b, i.to)
}

// pointAt is geom.Segment.At.
func pointAt(a, b geom.Vec3, t float64) geom.Vec3 {
	if t == 1 {
		return b
	}
	return a.Add(b.Sub(a).Scale(t))
}

// at takes a parameter on the part to one on the whole segment.
func (i interval) at(t float64) float64 { return lerp(i.from, i.to, t) }

// lerp is exactly a at 0 and exactly b at 1.
func lerp(a, b, t float64) float64 {
	if t == 1 {
		return b
	}
	return a + float64(t*(b-a))
}

// eachPiece calls visit with triangles that cover what the planes leave of t.
func eachPiece(t geom.Triangle, planes []geom.Plane, visit func(geom.Triangle)) {
	if len(planes) == 0 {
		visit(t)
		return
	}
	// Each plane adds at most one corner, so a few planes need no allocation.
	var buffers [2][16]geom.Vec3
	polygon, clipped := append(buffers[0][:0], t.A, t.B, t.C), buffers[1][:0]
	for _, plane := range planes {
		polygon, clipped = plane.ClipPolygon(clipped, polygon), polygon[:0]
	}
	if n := len(polygon); n == 1 || n == 2 { // a touch is kept, as a triangle of no area
		visit(geom.Triangle{A: polygon[0], B: polygon[n-1], C: polygon[n-1]})
	}
	for i := 2; i < len(polygon); i++ {
		visit(geom.Triangle{A: polygon[0], B: polygon[i-1], C: polygon[i]})
	}
}
