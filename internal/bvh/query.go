package bvh

import (
	"math"
	"unsafe"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/lens"
)

// A loop is one way to walk a site: a test of boxes, and a test of packets.
type loop uint8

const (
	// The plain loops serve a tree that is not placed and that nothing is
	// filtered from. They give all its leaves the greatest radius and width.
	plainPoint loop = iota
	plainCast
	plainPick

	generalPoint
	generalSegment
	generalCast
	generalPick

	// exhaustive tests nothing. It serves what float32 cannot hold.
	exhaustive
)

// maxPlanes is how many section planes prune; the caller applies all of them.
const maxPlanes = 8

// Keys order what a walk finds: they are lower bounds of the measure, in probe
// space. For plainPoint they are squared. For a pick, a gap of g pixels counts
// as g × gapScale, which puts it after every depth unless it is next to nothing.
const (
	gapScale = 0x1p80
	maxDepth = 64 * huge
	maxKey   = 0x1p120
)

// A query is a probe as the loops take it, for one site. They measure in probe
// space, which is the world moved so that the probe lies at the origin and looks
// along z, at about the site's scale. The rows that lead there lengthen nothing,
// so a margin or a radius is no larger there than in the site.
type query struct {
	limit float32 // the greatest key that matters
	near  float32 // the least key
	far   float32
	// sureFrom is the least upper bound that a loop may make its limit. It is
	// infinite unless the probe is for the Best.
	sureFrom float32
	rows     [3]row

	// pad is the probe's margin, plus any radius that nodes do not supply. sure is
	// the radius that every primitive surely has, less that margin.
	pad, sure float32

	// For plainCast and plainPick, where the probe enters the slab of each axis, and where it leaves.
	in, out faces
	cone    cone // for plainPick

	// A pixel spans pixel + pixelSlope·z, but never under leastPixel. A line's half
	// width includes the reach of a Front probe.
	pixel, pixelSlope, leastPixel float32
	halfWidth, sureHalfWidth      float32
	// A segment between these depths is judged at its point nearest the ray.
	closestFrom, closestTo float32

	// The rest is for the general loops.
	radiusScale float32 // from a node's radius to probe space
	selective   bool    // layers, planes or skipped primitives may prune

	layers                    uint64
	skippedFirst, skippedLast uint64
	planeCount                uint32
	planes                    [maxPlanes]gauge

	depth gauge
	// Seen along the ray a box is a hexagon, and outline holds its sides' normals.
	// Each has no component along its own axis.
	outline [3]gauge
	// upright leads to a space like probe space but turned to suit the boxes,
	// in which the probe lies in a box of this half size round the origin.
	upright [3]gauge
	half    [3]float32
	// from and to are the depths of a FromSegment probe's ends.
	from, to float32

	// A Limit's value v is the key (v − base)·scale, up to ceiling.
	base, scale float64
	ceiling     float32
	measure     Measure
	loop        loop
}

// A row is an affine function of a site's coordinates.
type row struct {
	along  vec
	offset float32
}

func (r *row) at(p vec) float32 { return r.along.dot(p) + r.offset }

func (r *row) set(along geom.Vec3, offset float64) {
	r.along, r.offset = narrow(along), float32(offset)
}

// A gauge is a row that measures boxes: it takes lo+hi to the row's value at the
// centre, and abs takes hi−lo to the most by which that varies in the box.
type gauge struct {
	row
	abs vec
}

func (g *gauge) set(along geom.Vec3, offset float64) {
	along = along.Scale(0.5)
	g.along, g.abs, g.offset = narrow(along), narrow(absolute(along)), float32(offset)
}

// faces gives the depth at which the probe's cone passes a side of a box on each
// axis, as slope × the side's coordinate + offset. The fourth lanes are spare.
type faces struct {
	side          [4]uint32 // its place in a node
	slope, offset [4]float32
}

// A cone holds all that is within some pixels of a pick's ray. It narrows as the
// limit falls.
type cone struct {
	// The ray moves by step in each unit of depth, and the site's origin is at shift from it.
	step, shift [lanes]float32
	// For each pixel, the cone's radius is girth at depth 0, and grows by spread.
	girth, spread float32
	limit         float32 // that the faces were last set for
}

// farOrigin is the distance, in extents, from which a ray is anchored at its
// point nearest the site. That keeps margins small, but takes time.
const farOrigin = 8

// marginOf returns the probe's share of the margin. offset is the 1-norm from the
// probe to the site, and magnitude the site's own, both in the world. shift is
// from the probe's anchor to the site, in probe space.
func marginOf(offset, magnitude, scale float64, shift geom.Vec3) float64 {
	// The kernels' error is under 2⁻⁴⁰ of the distances within a query.
	return (magnitude*0x1p-48+offset*0x1p-40)*scale + norm1(shift)*slack + leastMargin
}

// setPlain prepares a plain loop, or reports false if none will do.
func (q *query) setPlain(t *Tree, s *site, place *Placement, p *Probe) bool {
	scale := s.scale
	offset := s.origin.Sub(p.Origin)
	shift, travel := offset.Scale(scale), 0.0
	if p.Measure != FromPoint && !(norm1(shift) < farOrigin) {
		travel = offset.Dot(p.Direction)
		shift = offset.Sub(p.Direction.Scale(travel)).Scale(scale)
	}
	margin := marginOf(norm1(offset)+math.Abs(p.OriginDepth), norm1(s.origin), scale, shift)
	own := (p.Radius + place.Radius) * scale
	most, least := own*(1+2*slack)+float64(t.most.radius), own*(1-2*slack)+roundedDown(t.least.radius)
	pad := margin + most
	if !(pad < huge*slack) {
		return false
	}
	q.measure, q.scale = p.Measure, scale

	if p.Measure == FromPoint {
		q.loop, q.base, q.ceiling = plainPoint, -pad/scale, maxKey
		q.rows[0].offset, q.rows[1].offset, q.rows[2].offset = float32(shift.X), float32(shift.Y), float32(shift.Z)
		q.near, q.sure, q.sureFrom = 0, float32(least-margin-pad), sureFrom(p, 0)
		return true
	}
	q.pad, q.sure = float32(pad), float32(least-margin)
	bound := 2 * (float64(t.reach) + norm1(shift) + pad)
	if p.Measure == Depth {
		q.loop = plainCast
		q.setSlab(0, p.Direction.X, shift.X, pad)
		q.setSlab(1, p.Direction.Y, shift.Y, pad)
		q.setSlab(2, p.Direction.Z, shift.Z, pad)
		q.setDepths(p, travel, bound)
		x, y := across(p.Direction)
		q.rows[0].set(x, x.Dot(shift))
		q.rows[1].set(y, y.Dot(shift))
		q.rows[2].set(p.Direction, p.Direction.Dot(shift))
		return true
	}

	q.loop = plainPick
	cosine := p.Direction.Dot(p.Forward)
	q.setDepths(p, p.OriginDepth+travel*cosine, bound)
	x, y, ok := q.setView(t, place, p, float64(t.most.halfWidth))
	step, pixel := narrow(p.Direction.Scale(1/cosine)), (p.Pixel+p.PixelSlope*q.base)*scale
	q.cone.step, q.cone.shift = [lanes]float32{step.x, step.y, step.z}, [lanes]float32{float32(shift.X), float32(shift.Y), float32(shift.Z)}
	q.cone.girth, q.cone.spread = roundUp(pixel), roundUp(p.PixelSlope)
	widest := float32(0)
	if p.Measure == Gap {
		widest = q.key(Limit{Gap: p.Reach})
	}
	if !ok || !(p.Reach < huge*slack) || !q.setCone(widest) {
		return false
	}
	q.rows[0].set(x, x.Dot(shift))
	q.rows[1].set(y, y.Dot(shift))
	q.rows[2].set(p.Forward, p.Forward.Dot(shift))
	return true
}

func sureFrom(p *Probe, near float64) float32 {
	if p.Best {
		return roundUp(near)
	}
	return infinity
}

// setDepths makes z count from the given depth. Nothing lies further than bound from it.
func (q *query) setDepths(p *Probe, base, bound float64) {
	near := clamp((p.Near-base)*q.scale, -bound, bound)
	q.base, q.near, q.sureFrom = base, -roundUp(-near), sureFrom(p, near)
	q.far = roundUp(clamp((p.Far-base)*q.scale, -2*bound, bound))
	q.ceiling = q.far
}

// setView prepares to measure in pixels, and returns the rows x and y in the world.
// treeHalfWidth is what the nodes will not supply.
func (q *query) setView(t *Tree, place *Placement, p *Probe, treeHalfWidth float64) (x, y geom.Vec3, ok bool) {
	shrink := 1 / lens.Gain(p.X, p.Y)
	slope, pixel := p.PixelSlope*shrink, (p.Pixel+p.PixelSlope*q.base)*q.scale*shrink
	q.pixel, q.pixelSlope = float32(pixel), float32(slope)
	q.leastPixel = float32(clamp(pixel+slope*float64(q.near), 0x1p-60, huge))
	q.ceiling = maxDepth // and not far, which a tube's surface may stand out beyond

	halfWidth := place.Width / 2
	if p.Measure == Front {
		halfWidth += p.Reach
	}
	q.halfWidth = roundUp(clamp(halfWidth+treeHalfWidth, 0, huge))
	q.sureHalfWidth = float32(clamp(halfWidth*(1-4*slack)+roundedDown(t.least.halfWidth), -1, huge))
	q.closestFrom, q.closestTo = infinity, q.far
	if p.Closest && t.most.radius == 0 && place.Radius == 0 && p.Radius == 0 {
		q.closestFrom, q.closestTo = q.near+abs(q.near)*(5*slack), q.far-abs(q.far)*(5*slack)
	}
	return p.X.Scale(shrink), p.Y.Scale(shrink), math.Abs(pixel) < huge && slope < 1<<8 && halfWidth+float64(t.most.halfWidth) < huge
}

// leastSpeed keeps a ray from being exactly parallel to a slab. What it bends the
// ray by is far inside a box's padding.
const leastSpeed = 0x1p-40

// sides returns the places in a node of the sides that a ray enters and leaves a slab by.
func sides(axis int, d float64) (in, out uint32) {
	const rowSize, hi = uint32(unsafe.Sizeof(node{}.lo[0])), uint32(unsafe.Offsetof(node{}.hi))
	flipped := hi & uint32(int64(math.Float64bits(d))>>63)
	return uint32(axis)*rowSize + flipped, uint32(axis)*rowSize + hi - flipped
}

// setSlab works out where a ray of the given girth passes the sides of boxes on one axis.
func (q *query) setSlab(axis int, d, shift, girth float64) {
	q.in.side[axis], q.out.side[axis] = sides(axis, d)
	slope := 1 / (d + math.Copysign(leastSpeed, d))
	middle, half := shift*slope, girth*math.Abs(slope)
	q.in.slope[axis], q.in.offset[axis] = float32(slope), float32(middle-half)
	q.out.slope[axis], q.out.offset[axis] = float32(slope), float32(middle+half)
}

// setCone sets the faces for the pixels within a limit. A cone that widens faster
// than it moves never leaves a slab on one side, and then setCone reports false.
func (q *query) setCone(limit float32) (ok bool) {
	c := &q.cone
	pixels := q.halfWidth + larger(limit, 0)*(1/gapScale)
	girth, spread := q.pad+pixels*c.girth, pixels*c.spread
	c.limit, ok = limit, abs(girth) < huge
	for axis, step := range c.step[:3] {
		q.in.side[axis], q.out.side[axis] = sides(axis, float64(step))
		speed, sign := abs(step)+leastSpeed, float32(math.Copysign(1, float64(step)))
		entering, leaving := 1/(speed+spread), 1/(speed-spread)
		q.in.slope[axis], q.in.offset[axis] = sign*entering, (sign*c.shift[axis]-girth)*entering
		q.out.slope[axis], q.out.offset[axis] = sign*leaving, (sign*c.shift[axis]+girth)*leaving
		ok = ok && speed-spread >= leastSpeed && speed < 1<<8
	}
	return ok
}

// key returns the greatest key within a limit.
func (q *query) key(l Limit) float32 {
	if q.measure == Gap && l.Gap > 0 {
		return roundUp(clamp(l.Gap*gapScale+maxDepth, 0, maxKey))
	}
	value := (l.Value - q.base) * q.scale
	if q.loop == plainPoint {
		value *= math.Abs(value)
	}
	return roundUp(clamp(value, -maxKey, float64(q.ceiling)))
}
