package main

import "fmt"

// testBoxes returns a key for each box of the node, and the mask of those within the limit.
func (g *generator) testBoxes() (key, within vector) {
	switch {
	case !g.plain:
		return g.testAnyBoxes()
	case g.measure == fromPoint:
		outside := eachAxis(func(i int) vector {
			offset := g.given("rows.%d.offset", i)
			return g.min(g.positive(g.add(g.side("lo", i), offset)), g.add(g.side("hi", i), offset))
		})
		key = g.dot(outside, outside)
		return key, g.withinLimit(key)
	}
	// The probe is in a box from the last slab that it enters to the first that it leaves.
	passes := func(way string, axis int) vector {
		g.loadScalar(t0, g.own("%s.side.%d", way, axis))
		return g.mulAdd(g.load(address{base: node, index: t0, scale: 1}), g.given("%s.slope.%d", way, axis), g.given("%s.offset.%d", way, axis))
	}
	key = g.max(g.max(passes("in", 0), passes("in", 1)), g.max(passes("in", 2), g.given("near")))
	return key, g.atMost(key, g.min(g.min(passes("out", 0), passes("out", 1)), g.min(passes("out", 2), g.given("limit"))))
}

func (g *generator) side(which string, axis int) vector {
	return g.load(g.field(node, fmt.Sprintf("node.%s.%d", which, axis)))
}

// boxes returns twice the centres and the sizes, and the mask of lanes that are not empty.
func (g *generator) boxes() (center, size point, used vector) {
	lo := eachAxis(func(i int) vector { return g.side("lo", i) })
	hi := eachAxis(func(i int) vector { return g.side("hi", i) })
	return g.sum(hi, lo), g.difference(hi, lo), g.atMost(lo[0], hi[0])
}

// nodePad returns the query's pad with the radius of what is below the node.
func (g *generator) nodePad() vector {
	return g.mulAdd(g.broadcast(g.field(node, "node.radius")), g.given("radiusScale"), g.given("pad"))
}

func (g *generator) nodeHalfWidth() vector {
	return g.add(g.broadcast(g.field(node, "node.halfWidth")), g.given("halfWidth"))
}

// testAnyBoxes takes the boxes to the probe through the query's gauges, and so holds under any placement.
func (g *generator) testAnyBoxes() (key, within vector) {
	center, size, within := g.boxes()
	within = g.all(within, g.load(g.own("allowed")))
	// beyond is how far a box lies to one side of a gauge's zero, on the given axes.
	beyond := func(gauge string, axes ...int) vector {
		middle := g.given("%s.offset", gauge)
		for _, i := range axes {
			middle = g.mulAdd(center[i], g.broadcast(g.own("%s.along", gauge).plus(4*i)), middle)
		}
		middle = g.abs(middle)
		for _, i := range axes {
			middle = g.mulSub(size[i], g.broadcast(g.own("%s.abs", gauge).plus(4*i)), middle)
		}
		return middle
	}
	var distance, apart, front, back vector
	if g.measure <= fromSegment {
		outside := eachAxis(func(i int) vector {
			gap := beyond(fmt.Sprint("upright.", i), 0, 1, 2)
			if g.measure == fromSegment {
				gap = g.sub(gap, g.given("half.%d", i))
			}
			return g.positive(gap)
		})
		distance = g.dot(outside, outside)
	}
	if g.measure != fromPoint {
		apart = g.max(beyond("outline.0", 1, 2), beyond("outline.1", 2, 0), beyond("outline.2", 0, 1))
		depth, span := g.row("depth", center), g.dot(size, g.broadcastPoint(g.own("depth.abs")))
		front, back = g.sub(depth, span), g.add(depth, span)
	}
	pad := g.nodePad()
	if g.measure == fromSegment {
		// The distance between two boxes is exact for a short probe, and this for a long one.
		gap := point{g.positive(apart), g.positive(g.max(g.sub(front, g.given("to")), g.sub(g.given("from"), back)))}
		distance = g.max(distance, g.dot(gap, gap))
	}
	if g.measure <= fromSegment {
		key = g.max(g.sub(g.sqrt(distance), pad), g.given("near"))
		return key, g.all(within, g.withinLimit(key))
	}

	near := g.given("near")
	apart, front, back = g.sub(apart, pad), g.sub(front, pad), g.add(back, pad)
	key, within = g.max(front, near), g.all(within, g.atMost(near, back))
	if g.measure == cast {
		within = g.all(within, g.atMost(apart, g.float(0)))
	} else {
		within = g.all(within, g.atMost(front, g.given("far")))
		key = g.pickKey(g.sub(g.div(apart, g.pixelAt(back)), g.nodeHalfWidth()), key)
	}
	return key, g.all(within, g.withinLimit(key))
}

// selectBoxes leaves for skip if nothing below the node is wanted. Otherwise it
// allows the lanes that no section plane cuts away.
func (g *generator) selectBoxes(skip label) {
	g.loadScalar(t0, g.own("selective"))
	g.jumpIf(t0, equal, 0, "selected")
	g.loadScalar(t0, g.own("layers"))
	g.loadScalar(t1, g.field(node, "node.layers"))
	g.jumpIf(t0, misses, t1, skip)
	g.loadScalar(t0, g.own("skippedFirst"))
	g.loadScalar(t1, g.field(node, "node.first"))
	g.jumpIf(t0, over, t1, "wanted")
	g.loadScalar(t0, g.own("skippedLast"))
	g.loadScalar(t1, g.field(node, "node.last"))
	g.jumpIf(t1, over, t0, "wanted")
	g.jump(skip)
	g.program.mark("wanted")
	g.allowByPlanes("boxPlanes", "selected", func(along, abs point, offset vector) vector {
		center, size, _ := g.boxes()
		return g.plusDot(g.plusDot(offset, center, along), size, abs)
	})
}

// allowByPlanes allows the lanes whose greatest height above every plane is not
// negative. It ends by marking done.
func (g *generator) allowByPlanes(again, done label, height func(along, abs point, offset vector) vector) {
	g.loadScalar(t2, g.own("planeCount"))
	g.jumpIf(t2, equal, 0, done)
	g.allowAll()
	g.move(group, walk)
	g.program.mark(again)
	plane := func(name string) address { return g.field(group, "walk.planes.0."+name) }
	highest := height(g.broadcastPoint(plane("along")), g.broadcastPoint(plane("abs")), g.broadcast(plane("offset")))
	g.store(g.own("allowed"), g.all(g.load(g.own("allowed")), g.atMost(g.float(0), highest)))
	g.compute(group, group, add, g.size("gauge"))
	g.compute(t2, t2, subtract, 1)
	g.jumpIf(t2, unequal, 0, again)
	g.program.mark(done)
}

func (g *generator) allowAll() { g.store(g.own("allowed"), g.literal(allBits)) }

const allBits = 1<<32 - 1
