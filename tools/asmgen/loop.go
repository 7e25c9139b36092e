package main

// loop emits a whole function. It goes depth first, best child first, until the
// stack is empty or it has enough records to pause.
func (g *generator) loop() {
	g.enter()
	g.loadScalar(height, g.own("height"))
	g.setStackLimit(g.given("limit"))
	if !g.plain {
		g.allowAll()
	}
	g.loadScalar(node, g.own("root"))
	g.jumpIf(node, equal, 0, "resume")
	g.move(t0, 0)
	g.storeScalar(g.own("root"), t0)

	g.program.mark("open")
	if !g.plain {
		g.selectBoxes("pop")
	}
	key, within := g.testBoxes()
	g.signs(set, within)
	g.jumpIf(set, equal, 0, "pop")
	g.compute(t0, set, subtract, 1)
	g.jumpIf(t0, misses, set, "single")
	g.push(key, within)
	g.jump("descend")

	g.program.mark("single")
	g.lowestBit(lane, set)

	g.program.mark("descend")
	g.loadScalar(child, g.field(node, "node.children.0").indexed(lane, 8))
	g.jumpIf(child, meets, g.integer("packetTag"), "packet")
	g.move(node, child)
	g.jump("open")

	g.program.mark("resume")
	g.loadScalar(child, g.own("packet"))
	g.jump("runs")
	g.packets()

	g.program.mark("pop")
	g.loadScalar(t1, g.own("stackLimit"))
	g.program.mark("next")
	g.jumpIf(height, equal, 0, "finish")
	g.compute(height, height, subtract, 1)
	g.loadScalar(lane, g.own("stack.keys.0").indexed(height, 4))
	g.jumpIf(lane, greater, t1, "next")
	g.loadScalar(node, g.own("stack.parents.0").indexed(height, 8))
	g.compute(lane, lane, and, g.lastLane())
	g.jump("descend")

	g.program.mark("finish")
	g.move(t0, 1)
	g.storeScalar(g.own("finished"), t0)
	g.program.mark("pause")
	g.storeScalar(g.own("height"), height)
	g.pruneRecords()
	g.leave()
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

// push stacks all the lanes in set but the best, which it leaves in lane. That one
// is found apart from the sort, so that the next node need not wait for it.
func (g *generator) push(key, within vector) {
	entries := g.entries(key, within)
	g.bestLane(entries)
	g.store(g.own("stack.keys.0").indexed(height, 4), g.descending(entries))
	g.fill(g.own("stack.parents.0").indexed(height, 8), node)
	g.countBits(t0, set)
	g.compute(height, height, add, t0)
	g.compute(height, height, subtract, 1)

	g.loadScalar(t0, g.own("stack.keys.0").indexed(height, 4).plus(-4))
	g.compute(t0, t0, and, g.lastLane())
	g.loadScalar(t0, g.field(node, "node.children.0").indexed(t0, 8))
	for line := 0; line < g.size("packet"); line += cacheLine {
		g.prefetch(address{base: t0, offset: line})
	}
}

const cacheLine = 64

// pruneRecords drops what the limit has overtaken, which is most of what a walk
// for the best has recorded. It has no branch on a key.
func (g *generator) pruneRecords() {
	record := func(base scalar, name string) address { return g.field(base, "Walker.records.0."+name) }
	g.loadScalar(t2, g.own("count"))
	g.jumpIf(t2, less, 2, "pruned")
	g.move(node, walker)  // reads
	g.move(child, walker) // writes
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
