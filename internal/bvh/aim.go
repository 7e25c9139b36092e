package bvh

import (
	"math"
	"unsafe"

	"github.com/graze/graze/geom"
)

// maxPlanes is how many section planes prune; the caller applies all of them.
const maxPlanes = 8

// An aim is a probe in the float32 space of one walk: the world, moved so that
// the probe passes through the origin, and scaled to about twice the tree's
// frame, so that a box's centre is lo + hi and its half size hi − lo. The tree
// comes to the probe rather than the reverse, which keeps distances true under
// any affine placement.
type aim struct {
	measure Measure
	placed  bool
	shift   vec

	pad         float32 // the probe's radius, and its share of the rounding error
	radiusScale float32 // from a node's radius to this space

	layers     uint32
	planeCount uint32

	scale, anchorDepth float64 // to bring limits to this space
	origin             geom.Vec3
	vertexScale        float64 // with origin, to bring vertices to twice the frame

	forward   axis
	across    [2]vec // orthonormal, perpendicular to the ray
	near, far float32
	zeroDepth float32 // keys count depth from here, to stay non-negative

	pixel, pixelSlope, reach, halfWidth float32

	faces       [6]face // for the measure slabs: where it enters each axis's, then leaves
	silhouettes [3]axis // for the others: normals of a box's outline, seen along the ray

	middle, half vec // of a box around the probe, for FromSegment

	rows   [3]axis // the placement's linear part, if placed
	planes [maxPlanes]plane
}

// An axis measures boxes along a direction.
type axis struct{ along, abs vec }

func (x *axis) set(v geom.Vec3) { x.along, x.abs = narrow(v), narrow(absolute(v)) }

type plane struct {
	normal axis
	offset float32
}

// A face gives the depth at which the probe's cone passes one side of a box, as
// slope × the side's coordinate + offset.
type face struct {
	row           uintptr // the side's place in a node, from lo
	slope, offset float32
}

func (a *aim) set(t *Tree, site uint8, place *Placement, p *Probe, planes []geom.Plane) {
	root := t.roots[site]
	a.origin, a.vertexScale = t.origins[site], 2*t.scale
	a.measure, a.layers = p.Measure, foldLayers(p.Layers)
	a.placed, a.radiusScale = place.Matrix != nil, 2

	center, scale := a.origin, a.vertexScale
	rounded := norm1(center) // the magnitude at which float64 rounds positions
	margin := 0x1p-50        // covers underflow
	if a.placed {
		m := place.Matrix
		shrink := inversePowerOfTwo(max(stretch(m), 0x1p-200))
		for i := range a.rows {
			a.rows[i].set(row(m, i).Scale(shrink))
		}
		center = m.Point(center)
		rounded = rounded/shrink + norm1(center)
		scale, a.radiusScale = scale*shrink, roundUp(2*shrink)
		// A flattening matrix also flattens the boxes' padding, and float32
		// loses its smallest entries.
		margin += float64(t.reach) * 0x1p-40
	}

	// Along a ray, the point nearest the tree keeps the numbers small.
	offset := center.Sub(p.Origin)
	travel := offset.Dot(p.Direction)
	shift := offset.Sub(p.Direction.Scale(travel)).Scale(scale)
	rounded += (norm1(offset) + math.Abs(p.OriginDepth)) * 0x1p8 // and the kernels' own error
	margin += rounded*scale*0x1p-48 + norm1(shift)*slack
	if !(margin < huge*slack) {
		shift, margin = geom.Vec3{}, math.Inf(1)
	}
	pad := margin + (p.Radius+place.Radius)*scale
	a.scale, a.shift, a.pad = scale, narrow(shift), roundUp(pad)

	a.planeCount = uint32(min(len(planes), maxPlanes))
	for i := range a.planeCount {
		normal, from := planes[i].Normal.Unit(), p.Origin.Sub(planes[i].Point)
		height := normal.Dot(from) + travel*normal.Dot(p.Direction) + norm1(from)*0x1p-44
		a.planes[i].normal.set(normal)
		a.planes[i].offset = roundUp(height*scale + margin)
	}
	if p.Measure == FromPoint {
		return
	}

	cosine := p.Direction.Dot(p.Forward)
	a.anchorDepth = p.OriginDepth + travel*cosine
	a.forward.set(p.Forward)
	a.near, a.far = roundDown((p.Near-a.anchorDepth)*scale), roundUp((p.Far-a.anchorDepth)*scale)
	a.zeroDepth = min(max(a.near, -8*t.reach, -huge), huge)
	pixel := (p.Pixel + p.PixelSlope*a.anchorDepth) * scale
	a.pixel, a.pixelSlope = roundUp(pixel), float32(p.PixelSlope)
	a.reach, a.halfWidth = roundUp(p.Reach), roundUp(place.Width/2)
	a.setAcross(p.Direction)
	if p.Measure == FromSegment {
		a.setStretch(p.Direction, float64(a.near), float64(a.far))
	}

	// The widest line and the thickest tube set one cone for all, so a tube that
	// is thick for the tree's grain rules it out.
	if thickest := float64(root.radius); p.Measure == Depth && !a.placed && len(planes) == 0 && thickest <= t.grain*t.scale {
		pad += 2 * thickest
		reach := (p.Reach + place.Width/2 + float64(root.halfWidth)) * (1 + slack)
		d, spread, girth := p.Direction.Scale(1/cosine), reach*p.PixelSlope, pad+reach*(pixel+math.Abs(pixel)*slack)
		if a.setSlab(0, d.X, spread, shift.X, girth) && a.setSlab(1, d.Y, spread, shift.Y, girth) &&
			a.setSlab(2, d.Z, spread, shift.Z, girth) {
			// A tube's surface may stand out beyond the far plane.
			a.measure, a.far = slabs, roundUp(float64(a.far)+pad)
			return
		}
	}
	a.setSilhouettes(p.Direction)
}

// setSlab works out where a cone passes the sides of boxes on one axis. Per unit
// of depth the cone moves by d and widens by spread; at depth 0 its radius is
// girth. A cone that widens faster than it moves never leaves a slab on one
// side, and then setSlab reports false.
func (a *aim) setSlab(axis int, d, spread, shift, girth float64) bool {
	const hi = unsafe.Offsetof(node{}.hi) - unsafe.Offsetof(node{}.lo)
	speed, sign := math.Abs(d)+0x1p-40, math.Copysign(1, d)
	flipped := hi * uintptr(math.Float64bits(d)>>63)
	first := uintptr(axis)*(hi/3) + flipped
	in, out := 1/(speed+spread), 1/(speed-spread)
	a.faces[axis] = face{first, float32(2 * sign * in), float32((sign*shift - girth) * in)}
	a.faces[3+axis] = face{first + hi - 2*flipped, float32(2 * sign * out), float32((sign*shift + girth) * out)}
	return speed-spread >= 0x1p-40 && math.Abs(girth) < huge
}

func (a *aim) setStretch(d geom.Vec3, from, to float64) {
	size := math.Abs(from) + math.Abs(to)
	a.middle, a.half = narrow(d.Scale((from+to)/2)), narrow(absolute(d).Scale((to-from)/2+size*slack))
	if !(size < huge) {
		a.middle, a.half = vec{}, everything.hi
	}
}

// setAcross completes a unit vector to an orthonormal basis, by reflecting the
// axes in the plane that takes ±Z to it.
func (a *aim) setAcross(d geom.Vec3) {
	mirror := geom.Vec3{X: d.X, Y: d.Y, Z: d.Z + math.Copysign(1, d.Z)}
	step := mirror.Scale(1 / math.Abs(mirror.Z))
	a.across[0] = narrow(geom.Vec3{X: 1}.Sub(step.Scale(d.X)))
	a.across[1] = narrow(geom.Vec3{Y: 1}.Sub(step.Scale(d.Y)))
}

// setSilhouettes uses that, seen along the ray, a box is a hexagon whose sides
// follow the three axes. The tiny term leaves a normal short, never long, where
// an axis is end-on.
func (a *aim) setSilhouettes(d geom.Vec3) {
	x := 1 / math.Sqrt(d.Y*d.Y+d.Z*d.Z+0x1p-60)
	y := 1 / math.Sqrt(d.Z*d.Z+d.X*d.X+0x1p-60)
	z := 1 / math.Sqrt(d.X*d.X+d.Y*d.Y+0x1p-60)
	a.silhouettes[0].set(geom.Vec3{Y: d.Z * x, Z: -d.Y * x})
	a.silhouettes[1].set(geom.Vec3{X: -d.Z * y, Z: d.X * y})
	a.silhouettes[2].set(geom.Vec3{X: d.Y * z, Y: -d.X * z})
}
