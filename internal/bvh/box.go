package bvh

import (
	"math"

	"github.com/graze/graze/geom"
)

type vec struct{ x, y, z float32 }

func (a vec) add(b vec) vec       { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) sub(b vec) vec       { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec) scale(k float32) vec { return vec{a.x * k, a.y * k, a.z * k} }
func (a vec) dot(b vec) float32   { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) negated() vec        { return vec{-a.x, -a.y, -a.z} }
func (a vec) abs() vec            { return vec{abs(a.x), abs(a.y), abs(a.z)} }
func (a vec) min(b vec) vec       { return vec{min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)} }
func (a vec) max(b vec) vec       { return vec{max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)} }
func (a vec) largest() float32    { return max(a.x, a.y, a.z) }

func (a vec) cross(b vec) vec {
	return vec{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

func splat(x float32) vec    { return vec{x, x, x} }
func abs(x float32) float32  { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func narrow(v geom.Vec3) vec { return vec{float32(v.X), float32(v.Y), float32(v.Z)} }
func widen(v vec) geom.Vec3  { return geom.Vec3{X: float64(v.x), Y: float64(v.y), Z: float64(v.z)} }

func norm1(v geom.Vec3) float64 { return math.Abs(v.X) + math.Abs(v.Y) + math.Abs(v.Z) }

func absolute(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: math.Abs(v.X), Y: math.Abs(v.Y), Z: math.Abs(v.Z)}
}

// A box is in the coordinates of a site.
type box struct{ lo, hi vec }

var infinity = float32(math.Inf(1))

// emptyBox fails every test, and is the identity of union.
var emptyBox = box{splat(infinity), splat(-infinity)}

func (b box) union(c box) box        { return box{b.lo.min(c.lo), b.hi.max(c.hi)} }
func (b box) intersection(c box) box { return box{b.lo.max(c.lo), b.hi.min(c.hi)} }
func (b box) grown(by vec) box       { return box{b.lo.sub(by), b.hi.add(by)} }
func (b box) center() vec            { return b.lo.add(b.hi).scale(0.5) }
func (b box) magnitude() float32     { return b.hi.max(b.lo.negated()).largest() }

// padded grows the box by the error that a bound computed from it can have.
// The margin follows the box's own coordinates, so a far outlier blunts only
// its ancestors.
func (b box) padded() box { return b.grown(splat(b.magnitude()*boxSlack + leastMargin)) }

// holds reports whether c lies in b, clear of the padding that b needs.
func (b box) holds(c box) bool {
	m := b.magnitude() * boxSlack
	return b.lo.x+m <= c.lo.x && c.hi.x <= b.hi.x-m &&
		b.lo.y+m <= c.lo.y && c.hi.y <= b.hi.y-m &&
		b.lo.z+m <= c.lo.z && c.hi.z <= b.hi.z-m
}

// area is half the surface: in proportion, the chance that a ray meets the box.
func (b box) area() float32 { return halfSurface(b.hi.sub(b.lo)) }

func halfSurface(size vec) float32 { return size.x*size.y + size.z*(size.x+size.y) }
