package main

import (
	"fmt"
	"math/bits"
)

// A verdict is what a test says of eight primitives.
type verdict struct {
	lower vector // the key
	// upper is a key that the primitive is sure to be within, or else maxKey. It is
	// unset for a measure that has none.
	upper vector
	// possible is the mask of lanes that the test has not ruled out.
	possible vector
}

// packets emits all that follows the choice of a child that is not a node. It
// goes on at "pop", at "tightened" if the limit may have fallen, or at "pause".
// It has the entry "runs".
func (g *generator) packets() {
	g.program.mark("packet")
	g.jumpIf(child, meets, g.integer("bareTag"), "bare")
	g.compute(child, child, subtract, g.integer("packetTag"))
	g.prefetch(g.field(child, "packet.indices"))
	g.loadScalar(t0, g.own("mixed"))
	g.jumpIf(t0, equal, 0, "unmixed")
	g.prefetch(g.field(child, "mixedPacket.owners"))
	g.prefetch(g.field(child, "mixedPacket.vertices"))
	g.program.mark("unmixed")
	g.storeScalar(g.own("packet"), child)
	if !g.plain {
		g.storeFirst(g.own("packetPad"), g.nodePad())
		g.storeFirst(g.own("packetHalfWidth"), g.nodeHalfWidth())
	}
	g.loadScalar(t0, g.own("contents"))
	g.jumpIf(t0, equal, g.integer("Triangles"), "triangles")
	g.jumpIf(t0, equal, g.integer("Points"), "points")
	g.lines()
	g.runs()
	g.triangles()
	g.points()

	// The caller searches what is in a bare leaf, and so will have a new limit.
	g.program.mark("bare")
	g.compute(child, child, subtract, g.integer("packetTag")+g.integer("bareTag"))
	g.move(set, 1)
	g.move(lane, 0)
	g.record(g.given("near"))
	g.jump("pause")
}

// pad and halfWidth are the query's, with the traits of the packet's parent.
func (g *generator) pad() vector {
	if g.plain {
		return g.given("pad")
	}
	return g.given("packetPad")
}

func (g *generator) halfWidth() vector {
	if g.plain {
		return g.given("halfWidth")
	}
	return g.given("packetHalfWidth")
}

func (g *generator) unit() vector { return g.broadcast(g.field(child, "packet.unit")) }

func (g *generator) packetRow(base scalar, row int) address {
	return g.field(base, fmt.Sprint("packet.rows.", row))
}

// cells returns one corner of each leaf, in units from the packet's origin.
func (g *generator) cells(base scalar, corner int) point {
	return eachAxis(func(i int) vector { return g.loadShorts(g.packetRow(base, 3*corner+i), true) })
}

// inSite takes cells to the site's coordinates, and inProbe to probe space.
func (g *generator) inSite(cells point) point {
	return g.along(g.broadcastPoint(g.field(child, "packet.origin")), cells, g.unit())
}

func (g *generator) inProbe(cells point) point {
	if g.plain && g.measure == fromPoint {
		return g.along(g.toProbe(g.broadcastPoint(g.field(child, "packet.origin"))), cells, g.unit())
	}
	return g.toProbe(g.inSite(cells))
}

func (g *generator) deviation() vector {
	return g.loadShorts(g.packetRow(child, g.integer("deviationRow")), false)
}

// margin is that of the packet's leaves, given their deviations if they have any.
func (g *generator) margin(deviation ...vector) vector {
	return g.mul(g.fold(add, g.constant("packetMargin"), deviation), g.unit())
}

// allowedLeaves returns the mask of the leaves that no section plane cuts away,
// or nothing for a plain loop.
func (g *generator) allowedLeaves(name label, corners int, margin func() vector) (mask []vector) {
	if g.plain {
		return nil
	}
	g.allowByPlanes(name, name+"Done", func(along, _ point, offset vector) vector {
		highest := g.dot(g.inSite(g.cells(child, 0)), along)
		for corner := 1; corner < corners; corner++ {
			highest = g.max(highest, g.dot(g.inSite(g.cells(child, corner)), along))
		}
		// A gauge takes twice a point.
		return g.mulAdd(highest, g.float(2), g.add(offset, margin()))
	})
	return []vector{g.load(g.own("allowed"))}
}

func (g *generator) lines() {
	allowed := g.allowedLeaves("linePlanes", 2, func() vector { return g.margin(g.deviation()) })
	start := g.cells(child, 0)
	c := chords{a: g.inProbe(start), e: g.turn(g.scaled(g.difference(g.cells(child, 1), start), g.unit())), valid: allowed}
	c.deviation = g.deviation()
	c.margin = g.margin(c.deviation)
	v := g.testChords(c, "pop")
	g.settle(v, g.field(child, "packet.indices"))
	g.signs(t0, g.below(g.float(1), g.deviation()))
	g.compute(t0, t0, and, set)
	g.storeScalar(g.own("runs"), t0)
	g.store(g.own("runKeys"), v.lower)
	g.compute(set, set, andNot, t0)
	g.move(lane, 0)
	g.record(v.lower)

	// The vertices of a run are read next, and those of a segment by the caller.
	g.loadScalar(t0, g.own("runs"))
	g.compute(group, set, or, t0)
	g.program.mark("fetch")
	g.jumpIf(group, equal, 0, "runs")
	g.lowestBit(lane, group)
	g.compute(t0, group, subtract, 1)
	g.compute(group, group, and, t0)
	g.findVertices("fetching")
	g.prefetchLines(t0, g.integer("lanes")*g.size("geom.Vec3")/cacheLine)
	g.jump("fetch")
}

// runs tests the segments of the packet's runs, the best run first.
func (g *generator) runs() {
	g.program.mark("runs")
	g.loadScalar(t0, g.own("count"))
	g.loadScalar(t1, g.own("pause"))
	g.jumpIf(t0, less, t1, "moreRuns")
	g.jump("pause")

	g.program.mark("moreRuns")
	g.loadScalar(set, g.own("runs"))
	g.jumpIf(set, equal, 0, "tightened")
	keys := g.load(g.own("runKeys"))
	within := g.all(g.maskOf(set), g.withinLimit(keys))
	g.signs(set, within)
	g.storeScalar(g.own("runs"), set)
	g.jumpIf(set, equal, 0, "tightened")
	g.bestLane(g.entries(keys, within))
	g.move(t0, 1)
	g.compute(t0, t0, shiftLeft, lane)
	g.compute(set, set, andNot, t0)
	g.storeScalar(g.own("runs"), set)

	g.findVertices("opening")
	g.loadScalar(t1, g.own("site"))
	var vertices point
	for _, v := range g.loadVertices(address{base: t0}, g.field(t1, "site.scale"), g.field(t1, "site.scaled")) {
		vertices = append(vertices, v)
	}
	margin := "runMargin"
	if g.plain && g.measure == fromPoint {
		margin = "pointRunMargin"
	}
	c := chords{a: g.toProbe(vertices), margin: g.mul(g.constant(margin), g.unit())}
	c.e = eachAxis(func(i int) vector { return g.sub(g.following(c.a[i]), c.a[i]) })
	segments := g.field(child, fmt.Sprintf("packet.rows.%d.0", g.integer("segmentsRow")))
	g.loadScalar(t1, segments.indexed(lane, 2))
	g.move(t0, 1)
	g.compute(t0, t0, shiftLeft, t1)
	g.compute(t0, t0, subtract, 1)
	c.valid = []vector{g.maskOf(t0)}
	v := g.testChords(c, "moreRuns")
	g.settle(v)
	g.compute(lane, lane, add, g.integer("inRun"))
	g.record(v.lower)
	g.jump("runs")
}

// findVertices sets t0 to the address of the first vertex of the leaf in lane.
func (g *generator) findVertices(name label) {
	g.loadScalar(t2, g.own("shelves"))
	g.jumpIf(t2, unequal, 0, name+"Paged")
	g.loadScalar(t0, g.field(child, "mixedPacket.vertices.0").indexed(lane, 8))
	g.jump(name + "Found")

	g.program.mark(name + "Paged")
	// An index is under 2³¹, so this reciprocal, rounded up, divides it exactly.
	const shift = 39
	pageSize, shelfPages := g.integer("PageSize"), g.integer("shelfPages")
	g.loadScalar(t0, g.field(child, "packet.indices.0").indexed(lane, 4))
	g.move(t1, 1<<shift/pageSize+1)
	g.compute(t1, t1, multiply, t0)
	g.compute(t1, t1, shiftRight, shift)
	g.compute(set, t1, shiftRight, bits.TrailingZeros(uint(shelfPages)))
	g.loadScalar(t2, address{base: t2, index: set, scale: 8, size: 8, name: "the shelf"})
	g.compute(set, t1, and, shelfPages-1)
	g.loadScalar(t2, address{base: t2, index: set, scale: 8, size: 8, name: "the page"})
	g.compute(t1, t1, multiply, pageSize)
	g.compute(t0, t0, subtract, t1)
	g.compute(t0, t0, multiply, g.size("geom.Vec3"))
	g.compute(t0, t0, add, t2)
	g.program.mark(name + "Found")
}

func (g *generator) triangles() {
	g.program.mark("triangles")
	allowed := g.allowedLeaves("trianglePlanes", 3, func() vector { return g.margin() })
	corners := [3]point{g.inProbe(g.cells(child, 0)), g.inProbe(g.cells(child, 1)), g.inProbe(g.cells(child, 2))}
	v := g.testTriangles(corners, allowed, "pop")
	g.settle(v, g.field(child, "packet.indices"))
	g.move(lane, 0)
	g.record(v.lower)
	g.jump("runs")
}

// points tests a packet's three groups of eight as chords of no length.
func (g *generator) points() {
	g.program.mark("points")
	g.move(lane, 0)
	g.move(group, child)
	g.program.mark("group")
	v := g.testChords(chords{a: g.inProbe(g.cells(group, 0)), margin: g.margin()}, "nextGroup")
	g.settle(v, g.field(child, "packet.indices").indexed(lane, 4))
	g.record(v.lower)
	g.program.mark("nextGroup")
	g.compute(group, group, add, 3*g.size("packet.rows.0"))
	g.compute(lane, lane, add, g.integer("lanes"))
	g.jumpIf(lane, less, g.integer("pointsInPacket"), "group")
	g.jump("runs")
}

// leaveUnless goes to miss if no lane of the mask is set.
func (g *generator) leaveUnless(mask vector, miss label) {
	g.signs(set, mask)
	g.jumpIf(set, equal, 0, miss)
}

// settle tightens the limit by a verdict's upper bounds, and leaves in set the
// lanes that are still within it. Given their indices, it leaves out the vacant.
func (g *generator) settle(v verdict, indices ...address) {
	limit := g.given("limit")
	if v.upper.lo != nil {
		limit = g.min(limit, g.max(g.least(v.upper), g.given("sureFrom")))
		g.storeFirst(g.own("limit"), limit)
		g.setStackLimit(limit)
	}
	within := g.all(v.possible, g.atMost(v.lower, limit))
	for _, from := range indices {
		within = g.unless(within, g.negative(g.load(from)))
	}
	g.signs(set, within)
}

// record appends the lanes in set to the records, if there are any. lane holds their slot.
func (g *generator) record(keys vector) {
	field := func(name string) address { return g.field(t0, "walk.records.0."+name) }
	g.loadScalar(t1, g.own("count"))
	g.compute(t0, t1, multiply, g.size("record"))
	g.compute(t0, t0, add, walk)
	g.store(field("keys"), keys)
	g.storeScalar(field("packet"), child)
	g.storeScalar(field("set"), set)
	g.storeScalar(field("slot"), lane)
	g.oneUnlessEmpty(t0)
	g.compute(t1, t1, add, t0)
	g.storeScalar(g.own("count"), t1)
}
