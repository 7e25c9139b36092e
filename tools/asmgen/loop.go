package main

import (
	"math"
	"math/bits"
)

// loop emits a whole function. It goes on until the stack is empty or it has
// enough records to pause.
func (g *generator) loop() {
	g.enter([]string{"w"}, walk)
	g.loadScalar(height, g.own("height"))
	g.loadScalar(pending, g.own("pending"))
	g.setStackLimit(g.given("limit"))
	if !g.plain {
		g.allowAll()
	}
	g.loadScalar(node, g.own("root"))
	g.jumpIf(node, equal, 0, "resume")
	g.move(t0, 0)
	g.storeScalar(g.own("root"), t0)
	if g.measure <= fromSegment {
		g.depthFirst()
	} else {
		g.inRounds()
	}

	g.program.mark("resume")
	g.loadScalar(child, g.own("packet"))
	g.jump("runs")
	g.packets()

	g.program.mark("finish")
	g.move(t0, 1)
	g.storeScalar(g.own("finished"), t0)
	g.program.mark("pause")
	g.storeScalar(g.own("height"), height)
	g.storeScalar(g.own("pending"), pending)
	g.pruneRecords()
	g.leave()
}

// depthFirst always takes the best child next. That suits a distance, whose limit
// is soon close to its final value.
func (g *generator) depthFirst() {
	g.program.mark("open")
	if !g.plain {
		g.selectBoxes("pop")
	}
	key, within := g.testBoxes()
	g.leaveUnless(within, "pop")
	g.compute(t0, set, subtract, 1)
	g.jumpIf(t0, misses, set, "single")
	// The best is found apart from the sort, so that the next node need not wait for it.
	entries := g.entries(key, within)
	g.bestLane(entries)
	g.push(entries)
	g.compute(height, height, subtract, 1)
	g.prefetchStacked(1)
	g.jump("descend")

	g.program.mark("single")
	g.lowestBit(lane, set)
	g.program.mark("descend")
	g.loadScalar(child, g.childIn(node, lane))
	g.jumpIf(child, meets, g.integer("packetTag"), "packet")
	g.move(node, child)
	g.jump("open")

	g.program.mark("tightened")
	g.program.mark("pop")
	g.popWithinLimit(0)
	g.jump("descend")
}

// inRounds opens the two best nodes at a time, with no branch on what is in them,
// and then tests their packets. That suits a ray, which opens many nodes whatever
// their order: the processor overlaps the two, and guesses wrong less often.
func (g *generator) inRounds() {
	// The bottom entry is never within the limit, and is never taken off.
	g.move(t0, math.MaxInt32)
	g.storeScalar(g.own("stack.keys.0"), t0)
	g.symbol(t0, "padding")
	g.storeScalar(g.own("stack.parents.0"), t0)
	g.move(height, 1)
	g.storeScalar(g.own("opened.0"), t0)
	g.storeScalar(g.own("opened.1"), node)
	g.move(lane, 1)

	g.program.mark("open")
	g.loadScalar(node, g.own("opened.0").indexed(lane, 8))
	g.compute(pending, pending, shiftRight, g.integer("lanes"))
	if !g.plain {
		g.selectBoxes("opened")
	}
	key, within := g.testBoxes()
	isPacket := g.loadOdd(g.field(node, "node.children"))
	g.signs(t0, g.all(within, isPacket))
	g.compute(t0, t0, shiftLeft, g.integer("lanes"))
	g.compute(pending, pending, or, t0)
	g.compute(t0, lane, multiply, g.size("walk.openedKeys.0"))
	g.store(g.own("openedKeys.0").indexed(t0, 1), key)
	within = g.unless(within, isPacket)
	g.signs(set, within)
	g.store(g.own("entries"), g.entries(key, within))
	g.countBits(t2, set)
	g.jumpIf(t2, greater, 2, "many")
	g.pushTwo()
	g.jump("opened")
	g.program.mark("many")
	g.push(g.load(g.own("entries")))
	g.program.mark("opened")
	g.compute(lane, lane, add, 1)
	g.jumpIf(lane, equal, 1, "open")
	g.jumpIf(pending, equal, 0, "round")

	g.move(set, pending)
	for range 2 {
		g.takePacket(set)
		g.prefetchLines(child, 2)
	}
	g.prefetchStacked(1)
	g.jump("pop")

	g.program.mark("tightened")
	if g.plain && g.measure == pick {
		g.narrowCone()
	}
	g.signs(t0, g.withinLimit(g.load(g.own("openedKeys.0"))))
	g.signs(t1, g.withinLimit(g.load(g.own("openedKeys.1"))))
	g.compute(t1, t1, shiftLeft, g.integer("lanes"))
	g.compute(t0, t0, or, t1)
	g.compute(pending, pending, and, t0)
	g.program.mark("pop")
	g.jumpIf(pending, equal, 0, "round")
	g.takePacket(pending)
	g.jump("packet")

	g.program.mark("round")
	g.popWithinLimit(1)
	g.loadScalar(t0, g.childIn(node, lane))
	g.storeScalar(g.own("opened.1"), t0)
	g.prefetchLines(t0, 4)
	g.loadScalar(lane, g.stacked("keys", 1))
	g.loadScalar(node, g.stacked("parents", 1))
	g.symbol(t0, "padding")
	g.moveIf(node, t0, lane, greater, t1)
	g.compute(lane, lane, and, g.lastLane())
	g.loadScalar(t0, g.childIn(node, lane))
	g.storeScalar(g.own("opened.0"), t0)
	g.compute(t0, height, subtract, 1)
	g.moveIf(height, t0, height, greater, 1)
	g.move(lane, 0)
	g.jump("open")
}

// takePacket removes one from a round's set of packets, the nearer node's first, and
// sets node and child. From an empty set it takes any child.
func (g *generator) takePacket(from scalar) {
	g.compute(t0, from, or, 1)
	g.highestBit(lane, t0)
	g.move(t0, 1)
	g.compute(t0, t0, shiftLeft, lane)
	g.compute(from, from, andNot, t0)
	g.compute(t0, lane, shiftRight, bits.TrailingZeros(uint(g.integer("lanes"))))
	g.loadScalar(node, g.own("opened.0").indexed(t0, 8))
	g.compute(lane, lane, and, g.lastLane())
	g.loadScalar(child, g.childIn(node, lane))
}

func (g *generator) childIn(parent, lane scalar) address {
	return g.field(parent, "node.children.0").indexed(lane, 8)
}

// stacked returns the address of the key or the parent so many entries below the stack's height.
func (g *generator) stacked(array string, below int) address {
	a := g.own("stack.%s.0", array)
	return a.indexed(height, a.size).plus(-below * a.size)
}

// push stacks the entries of the lanes in set, the best on top.
func (g *generator) push(entries vector) {
	g.store(g.stacked("keys", 0), g.descending(entries))
	g.fill(g.stacked("parents", 0), node)
	g.countBits(t0, set)
	g.compute(height, height, add, t0)
}

// pushTwo is push for the t2 ≤ 2 lanes of the walk's entries that are in set. Without the
// sort it is several times shorter, and most nodes that a ray opens need no more.
func (g *generator) pushTwo() {
	entry := g.own("entries.0")
	g.compute(t1, set, or, 1)
	g.highestBit(t1, t1)
	g.compute(t0, set, or, 1<<g.lastLane())
	g.lowestBit(t0, t0)
	g.loadScalar(t0, entry.indexed(t0, entry.size))
	g.loadScalar(t1, entry.indexed(t1, entry.size))
	g.move(set, t0)
	g.moveIf(t0, t1, set, less, t1)
	g.moveIf(t1, set, set, less, t1)
	for i, entry := range []scalar{t0, t1} {
		g.storeScalar(g.stacked("keys", -i), entry)
		g.storeScalar(g.stacked("parents", -i), node)
	}
	g.compute(height, height, add, t2)
}

// popWithinLimit sets node and lane to the next entry within the limit, which it
// leaves in t1. It finishes the walk if the stack falls to the given height.
func (g *generator) popWithinLimit(bottom int) {
	g.loadScalar(t1, g.own("stackLimit"))
	g.program.mark("next")
	g.jumpIf(height, equal, bottom, "finish")
	g.compute(height, height, subtract, 1)
	g.loadScalar(lane, g.stacked("keys", 0))
	g.jumpIf(lane, greater, t1, "next")
	g.loadScalar(node, g.stacked("parents", 0))
	g.compute(lane, lane, and, g.lastLane())
}

func (g *generator) prefetchStacked(below int) {
	g.loadScalar(t0, g.stacked("keys", below))
	g.compute(t0, t0, and, g.lastLane())
	g.loadScalar(t1, g.stacked("parents", below))
	g.loadScalar(t0, g.childIn(t1, t0))
	g.prefetchLines(t0, 4)
}

func (g *generator) prefetchLines(from scalar, lines int) {
	for line := range lines {
		g.prefetch(address{base: from, offset: line * cacheLine})
	}
}

func (g *generator) lastLane() int { return g.integer("lanes") - 1 }

// entries returns keys as the stack has them, and all bits set for the lanes not within.
func (g *generator) entries(key, within vector) vector {
	numbered := g.either(g.unless(g.fromNear(key), g.literal(uint32(g.lastLane()))), g.literal(0, 1, 2, 3, 4, 5, 6, 7))
	return g.either(numbered, g.unless(g.literal(allBits), within))
}

// fromNear makes keys positive, so that they order as their bits.
func (g *generator) fromNear(key vector) vector {
	if g.plain && g.measure == fromPoint {
		return key
	}
	return g.sub(key, g.given("near"))
}

func (g *generator) setStackLimit(limit vector) {
	g.storeFirst(g.own("stackLimit"), g.either(g.fromNear(limit), g.literal(uint32(g.lastLane()))))
}

// bestLane sets lane to that of the least entry.
func (g *generator) bestLane(entries vector) {
	g.firstLane(lane, g.leastBits(entries))
	g.compute(lane, lane, and, g.lastLane())
}

const cacheLine = 64

// pruneRecords drops what the limit has overtaken, which is most of what a walk
// for the best has recorded. It has no branch on a key.
func (g *generator) pruneRecords() {
	record := func(base scalar, name string) address { return g.field(base, "walk.records.0."+name) }
	g.loadScalar(t2, g.own("count"))
	g.jumpIf(t2, less, 2, "pruned")
	g.move(node, walk)  // reads
	g.move(child, walk) // writes
	g.move(height, 0)
	g.program.mark("prune")
	keys := g.load(record(node, "keys"))
	g.signs(set, g.withinLimit(keys))
	g.loadScalar(t0, record(node, "set"))
	g.compute(set, set, and, t0)
	g.loadScalar(t0, record(node, "packet"))
	g.loadScalar(t1, record(node, "slot"))
	g.store(record(child, "keys"), keys)
	g.storeScalar(record(child, "packet"), t0)
	g.storeScalar(record(child, "slot"), t1)
	g.storeScalar(record(child, "set"), set)
	g.oneUnlessEmpty(t0)
	g.compute(height, height, add, t0)
	g.compute(t0, t0, multiply, g.size("record"))
	g.compute(child, child, add, t0)
	g.compute(node, node, add, g.size("record"))
	g.compute(t2, t2, subtract, 1)
	g.jumpIf(t2, unequal, 0, "prune")
	g.storeScalar(g.own("count"), height)
	g.program.mark("pruned")
}

// oneUnlessEmpty sets dst to 1, or to 0 if set is empty.
func (g *generator) oneUnlessEmpty(dst scalar) {
	g.compute(dst, set, add, 1<<g.integer("lanes")-1)
	g.compute(dst, dst, shiftRight, g.integer("lanes"))
}
