package main

// loop emits a whole function. It goes depth first, best child first, until the
// stack is empty or it has enough records to pause.
func (g *generator) loop() {
	g.enter([]string{"w"}, walk)
	g.loadScalar(height, g.own("height"))
	g.setStackLimit(g.given("limit"))
	if !g.plain {
		g.allowAll()
	}
	g.loadScalar(child, g.own("root"))
	g.jumpIf(child, equal, 0, "resume")
	g.move(t0, 0)
	g.storeScalar(g.own("root"), t0)
	g.jump("open")

	g.program.mark("tightened")
	if g.plain && g.measure == pick {
		g.narrowCone()
	}
	g.program.mark("pop")
	g.loadScalar(t1, g.own("stackLimit"))
	g.program.mark("next")
	g.jumpIf(height, equal, 0, "finish")
	g.compute(height, height, subtract, 1)
	g.loadScalar(lane, g.stacked("keys", 0))
	g.jumpIf(lane, greater, t1, "next")
	g.loadScalar(node, g.stacked("parents", 0))
	g.compute(lane, lane, and, g.lastLane())

	g.program.mark("descend")
	g.loadScalar(child, g.childIn(node, lane))
	g.jumpIf(child, meets, g.integer("packetTag"), "packet")
	g.program.mark("open")
	g.move(node, child)
	g.prefetch(g.field(node, "node.children"))
	g.open()

	g.program.mark("resume")
	g.loadScalar(child, g.own("packet"))
	g.jump("runs")
	g.packets()

	g.program.mark("finish")
	g.move(t0, 1)
	g.storeScalar(g.own("finished"), t0)
	g.program.mark("pause")
	g.storeScalar(g.own("height"), height)
	g.pruneRecords()
	g.leave()
}

// open tests a node's boxes, stacks all that pass but the best, and descends to that.
func (g *generator) open() {
	if !g.plain {
		g.selectBoxes("pop")
	}
	key, within := g.testBoxes()
	g.leaveUnless(within, "pop")
	g.lowestBit(lane, set)
	g.countBits(t2, set)
	g.jumpIf(t2, equal, 1, "descend")
	g.store(g.own("entries"), g.fromNear(key))
	g.jumpIf(t2, equal, 2, "two")

	// The best is found apart from the sort, so that the next node need not wait for it.
	entries := g.entries(key, within)
	g.bestLane(entries)
	g.store(g.stacked("keys", 0), g.descending(entries))
	g.fill(g.stacked("parents", 0), node)
	g.compute(height, height, add, t2)
	g.compute(height, height, subtract, 1)
	for below := 1; below <= 2; below++ {
		g.loadScalar(t0, g.stacked("keys", below))
		g.prefetchChild(t0)
	}
	g.jump("descend")

	// Most nodes that pass more than one box pass two, which need no sort.
	g.program.mark("two")
	g.highestBit(set, set)
	for _, pair := range [][2]scalar{{t0, lane}, {lane, set}} {
		g.loadScalar(t1, g.own("entries.0").indexed(pair[1], 4))
		g.compute(t1, t1, and, ^g.lastLane())
		g.compute(pair[0], pair[1], or, t1)
	}
	g.move(t1, t0)
	g.moveIf(t0, lane, t1, less, lane)
	g.moveIf(lane, t1, t1, less, lane)
	g.storeScalar(g.stacked("keys", 0), t0)
	g.storeScalar(g.stacked("parents", 0), node)
	g.compute(height, height, add, 1)
	g.compute(lane, lane, and, g.lastLane())
	g.prefetchChild(t0)
	g.jump("descend")
}

func (g *generator) childIn(parent, lane scalar) address {
	return g.field(parent, "node.children.0").indexed(lane, 8)
}

// stacked returns the address of the key or the parent so many entries below the stack's height.
func (g *generator) stacked(array string, below int) address {
	a := g.own("stack.%s.0", array)
	return a.indexed(height, a.size).plus(-below * a.size)
}

// prefetchChild takes one of the node's entries, and overwrites it.
func (g *generator) prefetchChild(entry scalar) {
	g.compute(entry, entry, and, g.lastLane())
	g.loadScalar(entry, g.childIn(node, entry))
	g.prefetchLines(entry, g.field(node, "node.Traits").offset/cacheLine)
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
