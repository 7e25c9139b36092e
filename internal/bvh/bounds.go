package bvh

import (
	"math"
	"unsafe"

	"github.com/graze/graze/geom"
)

// These are the bounds that tools/asmgen emits in vector form. Scalar code pays
// for every lane, so each first rules out what it can by a cheap test, and
// returns the lanes that are left and have a key. Comparisons are written so
// that a NaN never prunes.

// boxKeys bounds the measure over the children of n.
func (a *aim) boxKeys(n *node, limit key, keys *[fanout]key) (left laneSet) {
	pad, halfWidth := a.pad+n.radius*a.radiusScale, a.halfWidth+n.halfWidth
	switch {
	case a.measure == slabs:
		return a.slabKeys(n, keys)
	case a.measure == FromPoint && !a.placed && a.planeCount == 0:
		return a.pointKeys(n, pad, limit, keys)
	}
	distance, pixels := a.leeway(limit, halfWidth)
	for lane := range min(int(n.count), fanout) {
		lo, hi := n.corners(lane)
		c, h := hi.add(lo), hi.sub(lo)
		if a.placed {
			c, h = a.turn(c), vec{a.rows[0].abs.dot(h), a.rows[1].abs.dot(h), a.rows[2].abs.dot(h)}
		}
		c = c.add(a.shift)
		if a.planeCount > 0 && a.cutAway(c, h) {
			continue
		}
		if a.measure == FromPoint {
			keys[lane], left = keyOf(distanceToBox(c, h)-pad), left|1<<lane
			continue
		}
		// A normal has no component along its own axis.
		x, y, z := &a.silhouettes[0], &a.silhouettes[1], &a.silhouettes[2]
		apart := -min(
			x.abs.y*h.y+x.abs.z*h.z-abs(x.along.y*c.y+x.along.z*c.z),
			y.abs.z*h.z+y.abs.x*h.x-abs(y.along.z*c.z+y.along.x*c.x),
			z.abs.x*h.x+z.abs.y*h.y-abs(z.along.x*c.x+z.along.y*c.y)) - pad
		depth, span := a.forward.along.dot(c), a.forward.abs.dot(h)+pad
		if apart > distance+pixels*a.pixelAt(depth+span) {
			continue
		}
		keys[lane], left = a.rayKey(apart, depth-span, depth+span, halfWidth), left|1<<lane
		if a.measure == FromSegment { // exact for a short probe, as the other is for a long one
			keys[lane] = max(keys[lane], keyOf(distanceToBox(c.sub(a.middle), h.add(a.half))-pad))
		}
	}
	return left
}

// leeway returns how far from the probe something within the limit can be, as
// a distance plus a number of pixels.
func (a *aim) leeway(limit key, halfWidth float32) (distance, pixels float32) {
	switch {
	case a.measure <= FromSegment:
		return boundOf(limit), 0
	case a.measure != Gap:
		return 0, halfWidth + a.reach
	case limit < gapClass:
		return 0, halfWidth
	}
	return 0, halfWidth + boundOf(limit-gapClass)
}

func (a *aim) pixelAt(depth float32) float32 { return a.pixel + a.pixelSlope*depth }

// pointKeys bounds the distance from the probe to each child of n.
func (a *aim) pointKeys(n *node, pad float32, limit key, keys *[fanout]key) (left laneSet) {
	// This works in the tree's frame, at half the aim's scale.
	var squares [fanout]float32
	p, reach := a.shift.scale(-0.5), (boundOf(limit)+pad)/2
	reach *= reach
	for lane := range min(int(n.count), fanout) {
		lo, hi := n.corners(lane)
		outside := vec{beyond(lo.x, p.x, hi.x), beyond(lo.y, p.y, hi.y), beyond(lo.z, p.z, hi.z)}
		squares[lane] = outside.dot(outside)
		left |= laneUnless(squares[lane] > reach, lane)
	}
	for lane := range eachLane(left) {
		keys[lane] = keyOf(2*sqrt(squares[lane]) - pad)
	}
	return left
}

// beyond is how far x lies outside an interval. As integers, positive floats
// keep their order and negative ones stay negative, and max is cheaper.
func beyond(lo, x, hi float32) float32 {
	return math.Float32frombits(uint32(max(int32(math.Float32bits(lo-x)), int32(math.Float32bits(x-hi)), 0)))
}

// distanceToBox is from the origin to the box of centre c and half size h.
func distanceToBox(c, h vec) float32 {
	outside := c.abs().sub(h)
	outside = outside.add(outside.abs()) // twice the positive part
	return sqrt(outside.dot(outside)) / 2
}

// slabKeys bounds the depth at which the probe's cone enters each child of n.
func (a *aim) slabKeys(n *node, keys *[fanout]key) (left laneSet) {
	var rows [6]*[fanout]float32
	for i := range rows {
		rows[i] = (*[fanout]float32)(unsafe.Add(unsafe.Pointer(&n.lo), a.faces[i].row))
	}
	var entries [fanout]float32
	for lane := range min(int(n.count), fanout) {
		depth := func(i int) float32 { return rows[i][lane]*a.faces[i].slope + a.faces[i].offset }
		entries[lane] = -min(-depth(0), -depth(1), -depth(2), -a.near) // min is the cheaper
		left |= laneUnless(entries[lane] > min(depth(3), depth(4), depth(5), a.far), lane)
	}
	for lane := range eachLane(left) {
		keys[lane] = keyOf(entries[lane] - a.zeroDepth)
	}
	return left
}

func (a *aim) turn(v vec) vec {
	return vec{a.rows[0].along.dot(v), a.rows[1].along.dot(v), a.rows[2].along.dot(v)}
}

func (a *aim) cutAway(c, h vec) bool {
	for i := range a.planeCount {
		if p := &a.planes[i]; p.normal.along.dot(c)+p.normal.abs.dot(h)+p.offset < 0 {
			return true
		}
	}
	return false
}

// rayKey bounds the measure over something within the leeway that stays apart
// from the ray's line by at least the given distance, at depths from front to back.
func (a *aim) rayKey(apart, front, back, halfWidth float32) key {
	if a.measure == FromSegment {
		across, along := max(apart, 0), min(max(front-a.far, a.near-back, 0), huge)
		return keyOf(sqrt(across*across+along*along) * (1 - slack))
	}
	if a.near > back || front > a.far {
		return dead
	}
	if gap := apart/a.pixelAt(back) - halfWidth; a.measure == Gap && gap > 0 {
		return keyOf(gap) | gapClass
	}
	return keyOf(front - a.zeroDepth)
}

// segmentKeys bounds the measure over the segments of a leaf of n.
func (a *aim) segmentKeys(n *node, lane int, limit key, keys *[fanout]key) (left laneSet) {
	// A tight loop over the vertices overlaps their cache misses.
	var buffer [fanout]vec
	points := buffer[:n.run[lane]+1]
	for i, vertex := range unsafe.Slice((*geom.Vec3)(n.child[lane]), len(points)) {
		points[i] = narrow(vertex.Sub(a.origin).Scale(a.vertexScale))
	}
	// Only a piece of one long segment has vertices outside its box.
	size := max(2*n.box(lane).magnitude(), box{points[0].min(points[1]), points[0].max(points[1])}.magnitude())
	if !(size < huge) {
		clear(keys[:])
		return 1<<n.run[lane] - 1
	}
	margin, halfWidth := a.pad+n.radius*a.radiusScale+size*slack, a.halfWidth+n.halfWidth
	for i := 0; a.placed && i < len(points); i++ {
		points[i] = a.turn(points[i])
	}
	distance, pixels := a.leeway(limit, halfWidth)

	if a.measure == FromPoint {
		from, reach := points[0].add(a.shift), (distance+margin)*(distance+margin)
		for i, to := range points[1:] {
			to = to.add(a.shift)
			if square := squareToOrigin(from, to); !(square > reach) {
				keys[i], left = keyOf(sqrt(square)-margin), left|1<<i
			}
			from = to
		}
		return left
	}
	var from vec
	var fromDepth float32
	for i, p := range points {
		p = p.add(a.shift)
		to, toDepth := vec{x: a.across[0].dot(p), y: a.across[1].dot(p)}, a.forward.along.dot(p)
		if i > 0 {
			back := max(fromDepth, toDepth) + margin
			if apart := sqrt(squareToOrigin(from, to)) - margin; !(apart > distance+pixels*a.pixelAt(back)) {
				keys[i-1], left = a.rayKey(apart, min(fromDepth, toDepth)-margin, back, halfWidth), left|1<<(i-1)
			}
		}
		from, fromDepth = to, toDepth
	}
	return left
}

// squareToOrigin is the square of the distance from a segment.
func squareToOrigin(a, b vec) float32 {
	back := a.sub(b)
	if along, length := a.dot(back), back.dot(back); along >= length {
		a = b
	} else if along > 0 {
		a = a.sub(back.scale(along / length))
	}
	return a.dot(a)
}
