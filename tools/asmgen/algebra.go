package main

import (
	"fmt"
	"math"
)

// own returns the address of a field of the walk.
func (g *generator) own(path string, indices ...any) address {
	return g.field(walk, "walk."+fmt.Sprintf(path, indices...))
}

// given returns a number from the walk, in every lane.
func (g *generator) given(path string, indices ...any) vector {
	return g.broadcast(g.own(path, indices...))
}

func (g *generator) float(x float64) vector { return g.literal(math.Float32bits(float32(x))) }

// constant returns one of package bvh's.
func (g *generator) constant(name string) vector { return g.float(g.number(name)) }

func (g *generator) fold(op operator, first vector, rest []vector) vector {
	for _, v := range rest {
		first = g.apply(first, op, v)
	}
	return first
}

func (g *generator) add(a, b vector) vector           { return g.apply(a, add, b) }
func (g *generator) sub(a, b vector) vector           { return g.apply(a, subtract, b) }
func (g *generator) mul(a, b vector) vector           { return g.apply(a, multiply, b) }
func (g *generator) div(a, b vector) vector           { return g.apply(a, divide, b) }
func (g *generator) atMost(a, b vector) vector        { return g.apply(a, atMost, b) }
func (g *generator) below(a, b vector) vector         { return g.apply(a, below, b) }
func (g *generator) min(a vector, b ...vector) vector { return g.fold(minimum, a, b) }
func (g *generator) max(a vector, b ...vector) vector { return g.fold(maximum, a, b) }
func (g *generator) all(a vector, b ...vector) vector { return g.fold(and, a, b) }
func (g *generator) either(a, b vector) vector        { return g.apply(a, or, b) }
func (g *generator) positive(v vector) vector         { return g.max(v, g.float(0)) }
func (g *generator) clamp(v, lo, hi vector) vector    { return g.min(g.max(v, lo), hi) }
func (g *generator) square(v vector) vector           { return g.mul(v, v) }
func (g *generator) unless(v, excluded vector) vector { return g.apply(v, andNot, excluded) }
func (g *generator) withinLimit(key vector) vector    { return g.atMost(key, g.given("limit")) }
func (g *generator) orNothing(sure, upper vector) vector {
	return g.choose(sure, upper, g.constant("maxKey"))
}

// A point is eight points or vectors, axis by axis. Its first two are a point of the xy plane.
type point []vector

func eachAxis(f func(axis int) vector) point { return point{f(0), f(1), f(2)} }

func (g *generator) sum(p, q point) point {
	return eachAxis(func(i int) vector { return g.add(p[i], q[i]) })
}
func (g *generator) difference(p, q point) point {
	return eachAxis(func(i int) vector { return g.sub(p[i], q[i]) })
}

func (g *generator) scaled(p point, k vector) point {
	return eachAxis(func(i int) vector { return g.mul(p[i], k) })
}

// along is a + t·e.
func (g *generator) along(a, e point, t vector) point {
	return eachAxis(func(i int) vector { return g.mulAdd(t, e[i], a[i]) })
}

func (g *generator) dot(p, q point) vector { return g.plusDot(g.mul(p[0], q[0]), p[1:], q[1:]) }

func (g *generator) plusDot(sum vector, p, q point) vector {
	for i := range p {
		sum = g.mulAdd(p[i], q[i], sum)
	}
	return sum
}

func (g *generator) minusDot(sum vector, p, q point) vector {
	for i := range p {
		sum = g.mulSub(p[i], q[i], sum)
	}
	return sum
}

// wedge is the z of the cross product.
func (g *generator) wedge(p, q point) vector { return g.mulSub(p[1], q[0], g.mul(p[0], q[1])) }

func (g *generator) cross(p, q point) point {
	return eachAxis(func(i int) vector {
		j, k := (i+1)%3, (i+2)%3
		return g.wedge(point{p[j], p[k]}, point{q[j], q[k]})
	})
}

// length is never zero.
func (g *generator) length(p point) vector { return g.sqrt(g.plusDot(g.constant("tinySquare"), p, p)) }

// broadcastPoint returns a vec from memory, in every lane.
func (g *generator) broadcastPoint(from address) point {
	return eachAxis(func(i int) vector { return g.broadcast(from.plus(4 * i)) })
}

// row applies one of the query's rows, by its path, to a point.
func (g *generator) row(path string, p point) vector {
	return g.plusDot(g.given("%s.offset", path), p, g.broadcastPoint(g.own("%s.along", path)))
}

// toProbe takes a point of the site to probe space, and turn takes a vector there.
func (g *generator) toProbe(p point) point {
	return eachAxis(func(i int) vector {
		if g.plain && g.measure == fromPoint {
			return g.add(p[i], g.given("rows.%d.offset", i))
		}
		return g.row(fmt.Sprint("rows.", i), p)
	})
}

func (g *generator) turn(v point) point {
	if g.plain && g.measure == fromPoint {
		return v
	}
	return eachAxis(func(i int) vector { return g.dot(v, g.broadcastPoint(g.own("rows.%d.along", i))) })
}

// pixelAt returns what a pixel spans at a depth.
func (g *generator) pixelAt(depth vector) vector {
	return g.max(g.mulAdd(depth, g.given("pixelSlope"), g.given("pixel")), g.given("leastPixel"))
}

// pixelsWithin returns how far from the ray something within the limit can be.
func (g *generator) pixelsWithin(halfWidth vector) vector {
	return g.mulAdd(g.positive(g.given("limit")), g.float(1/g.number("gapScale")), halfWidth)
}

// pickKey combines a gap in pixels with a depth. A gap below zero leaves the depth.
func (g *generator) pickKey(gap, depth vector) vector {
	return g.max(depth, g.min(g.mulAdd(gap, g.constant("gapScale"), g.given("near")), g.constant("maxKey")))
}
