package bvh

import (
	"math"
	"unsafe"
)

// These are the tests of boxes that tools/asmgen emits in vector form. Each
// returns the lanes that are within the limit, and sets their keys.

func (q *query) boxKeys(n *node, keys *[lanes]float32) laneSet {
	switch q.loop {
	case plainPoint:
		return q.pointKeys(n, keys)
	case plainCast, plainPick:
		return q.slabKeys(n, keys)
	case exhaustive:
		return 1<<n.count - 1
	}
	return q.generalKeys(n, keys)
}

// bit is 1 for true and 0 for false. It compiles without a branch.
func bit(holds bool) (b laneSet) {
	if holds {
		b = 1
	}
	return b
}

// laneUnless returns the set of one lane, or the empty set.
func laneUnless(out bool, lane int) laneSet { return bit(!out) << (lane & (lanes - 1)) }

// larger is max for numbers of which one is not negative. As integers, such
// floats keep their order and negative ones stay negative, and max is cheaper.
func larger(a, b float32) float32 {
	return math.Float32frombits(uint32(max(int32(math.Float32bits(a)), int32(math.Float32bits(b)))))
}

// positive is twice max(x, 0).
func positive(x float32) float32 { return x + abs(x) }

func (q *query) pointKeys(n *node, keys *[lanes]float32) (set laneSet) {
	x, y, z, limit := q.rows[0].offset, q.rows[1].offset, q.rows[2].offset, q.limit
	outside := func(lo, hi, offset float32) float32 {
		return math.Float32frombits(uint32(max(int32(math.Float32bits(lo+offset)), int32(math.Float32bits(-offset-hi)), 0)))
	}
	for lane := range min(n.count, lanes) {
		v := vec{outside(n.lo[0][lane], n.hi[0][lane], x), outside(n.lo[1][lane], n.hi[1][lane], y), outside(n.lo[2][lane], n.hi[2][lane], z)}
		keys[lane] = v.dot(v)
		set |= laneUnless(keys[lane] > limit, lane)
	}
	return set
}

// slabKeys bounds the depth at which the probe's cone enters each box.
func (q *query) slabKeys(n *node, keys *[lanes]float32) (set laneSet) {
	side := func(f *faces, axis int) *[lanes]float32 {
		return (*[lanes]float32)(unsafe.Add(unsafe.Pointer(n), f.side[axis]))
	}
	in, out := &q.in, &q.out
	x0, y0, z0, x1, y1, z1 := side(in, 0), side(in, 1), side(in, 2), side(out, 0), side(out, 1), side(out, 2)
	for lane := range min(n.count, lanes) {
		depth := func(side *[lanes]float32, f *faces, axis int) float32 {
			return side[lane]*f.slope[axis] + f.offset[axis]
		}
		// The greatest is minus the least of the negatives: min is the cheaper.
		entry := -lesser(lesser(-depth(x0, in, 0), -depth(y0, in, 1)), lesser(-depth(z0, in, 2), -q.near))
		keys[lane] = entry
		set |= laneUnless(entry > lesser(lesser(depth(x1, out, 0), depth(y1, out, 1)), lesser(depth(z1, out, 2), q.limit)), lane)
	}
	return set
}

// passesOver reports whether nothing below a node is wanted, wherever it lies.
func (q *query) passesOver(n *node) bool {
	return n.layers&q.layers == 0 || n.first >= q.skippedFirst && n.last <= q.skippedLast
}

func (q *query) generalKeys(n *node, keys *[lanes]float32) (set laneSet) {
	if q.selective && q.passesOver(n) {
		return 0
	}
	pad, halfWidth := q.pad+n.radius*q.radiusScale, q.halfWidth+n.halfWidth
	pixels := q.pixelsWithin(halfWidth)
	for lane := range min(n.count, lanes) {
		lo, hi := n.corners(lane)
		c, h := hi.add(lo), hi.sub(lo)
		if q.planeCount > 0 && q.cutAway(c, h) {
			continue
		}
		var key float32
		if q.loop <= generalSegment {
			outside := func(i int) float32 { return positive(abs(q.upright[i].at(c)) - q.upright[i].abs.dot(h) - q.half[i]) }
			v := vec{outside(0), outside(1), outside(2)}
			key = sqrt(v.dot(v))/2 - pad
			if key > q.limit {
				continue
			}
		}
		if q.loop != generalPoint {
			x, y, z := &q.outline[0], &q.outline[1], &q.outline[2]
			apart := -lesser(lesser(
				x.abs.y*h.y+x.abs.z*h.z-abs(x.along.y*c.y+x.along.z*c.z+x.offset),
				y.abs.z*h.z+y.abs.x*h.x-abs(y.along.z*c.z+y.along.x*c.x+y.offset)),
				z.abs.x*h.x+z.abs.y*h.y-abs(z.along.x*c.x+z.along.y*c.y+z.offset))
			depth, span := q.depth.at(c), q.depth.abs.dot(h)
			front, back := depth-span-pad, depth+span+pad
			switch {
			case q.loop == generalSegment:
				aside, along := positive(apart), positive(greater(depth-span-q.to, q.from-depth-span))
				key = greater(key, sqrt(aside*aside+along*along)/2-pad)
			case q.loop == generalCast && apart > pad, q.loop == generalPick && apart-pad > pixels*q.pixelAt(back), back < q.near, front > q.far:
				continue
			case q.loop == generalCast:
				key = front
			default:
				key = q.pickKey((apart-pad)/q.pixelAt(back)-halfWidth, front)
			}
		}
		keys[lane] = greater(key, q.near)
		set |= laneUnless(keys[lane] > q.limit, lane)
	}
	return set
}

// cutAway reports whether a box, of centre c/2 and size h, is behind a section plane.
func (q *query) cutAway(c, h vec) bool {
	for i := range q.planeCount {
		if p := &q.planes[i]; p.at(c)+p.abs.dot(h) < 0 {
			return true
		}
	}
	return false
}

func (q *query) pixelAt(depth float32) float32 {
	return larger(q.pixel+q.pixelSlope*depth, q.leastPixel)
}

// pixelsWithin returns how far from the ray something within the limit can be.
func (q *query) pixelsWithin(halfWidth float32) float32 {
	return halfWidth + larger(q.limit, 0)*(1/gapScale)
}

func (q *query) pickKey(gap, depth float32) float32 {
	if gap > 0 {
		return greater(depth, lesser(gap*gapScale+q.near, maxKey))
	}
	return depth
}
