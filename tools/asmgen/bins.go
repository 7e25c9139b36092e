package main

import (
	"fmt"
	"math"
)

// The arguments of fillBins besides the binning, which is in walk, and the item being read.
const (
	firstItem = node
	lastItem  = child
	item      = group
	stride    = height
)

// fillBins is (*binning).fillPortable. An extent is one vector: the least
// coordinates in its lower half and those of the negatives in its upper, so a
// union is one minimum.
func (g *generator) fillBins() {
	g.enter([]string{"b", "first", "last"}, walk, firstItem, lastItem)
	g.loadScalar(stride, g.binning("stride"))
	g.compute(stride, stride, multiply, g.size("item"))
	empty := g.float(math.Inf(1))
	g.store(g.binning("positions"), empty)
	g.move(t0, 0)
	for axis := range 3 {
		for i := range g.integer("bins") {
			g.store(g.bin(axis, i, "extent"), empty)
			g.storeScalar(g.bin(axis, i, "count"), t0)
		}
	}
	g.boundPositions()
	g.sortIntoBins()
	g.measureSides()
	g.leave()
}

func (g *generator) binning(name string) address { return g.field(walk, "binning."+name) }

func (g *generator) bin(axis, i int, name string) address {
	a := g.binning(fmt.Sprintf("bins.%d.0.%s", axis, name)).plus(i * g.size("bin"))
	a.name = fmt.Sprintf("bins.%d.%d.%s", axis, i, name)
	return a
}

// loadItem returns an item's extent without the numbers in its spare lanes, and its position as an extent.
func (g *generator) loadItem(from scalar) (extent, position vector) {
	extent = g.all(g.load(address{base: from}), g.literal(allBits, allBits, allBits, 0, allBits, allBits, allBits, 0))
	return extent, g.sub(extent, g.otherHalf(extent))
}

// sizeOf returns the sides of an extent, each with something added.
func (g *generator) sizeOf(extent, added vector) vector {
	return g.sub(g.sub(added, extent), g.otherHalf(extent))
}

// boundPositions takes several items a round, since each round waits for the last one's store.
func (g *generator) boundPositions() {
	g.move(item, firstItem)
	g.program.mark("bound")
	positions := make([]vector, 4)
	for i := range positions {
		g.move(t0, item)
		g.moveIf(t0, firstItem, item, over, lastItem)
		_, positions[i] = g.loadItem(t0)
		g.compute(item, item, add, stride)
	}
	g.store(g.binning("positions"), g.min(g.min(positions[0], positions[1:]...), g.load(g.binning("positions"))))
	g.jumpIf(item, over, lastItem, "bounded")
	g.jump("bound")
	g.program.mark("bounded")
}

func (g *generator) sortIntoBins() {
	size := g.sizeOf(g.load(g.binning("positions")), g.constant("tinySquare"))
	g.store(g.binning("perSize"), g.div(g.constant("binnedSpan"), size))
	g.program.mark("sort")
	extent, position := g.loadItem(firstItem)
	// With this added, a number's low bits count in fractions of a bin: as many as a bin has bytes.
	toBytes := g.float(0x1p23 / float64(g.size("bin")))
	g.storeFour(g.binning("places"), g.mulAdd(g.sub(position, g.load(g.binning("positions"))), g.load(g.binning("perSize")), toBytes))
	for axis := range 3 {
		g.loadScalar(t0, g.binning(fmt.Sprint("places.", axis)))
		g.compute(t0, t0, and, (g.integer("bins")-1)*g.size("bin"))
		union, count := g.bin(axis, 0, "extent").indexed(t0, 1), g.bin(axis, 0, "count").indexed(t0, 1)
		g.store(union, g.min(g.load(union), extent))
		g.loadScalar(t1, count)
		g.compute(t1, t1, add, 1)
		g.storeScalar(count, t1)
	}
	g.compute(firstItem, firstItem, add, stride)
	g.jumpIf(firstItem, over, lastItem, "sorted")
	g.jump("sort")
	g.program.mark("sorted")
}

// measureSides stores the areas on each side of the plane at which a bin starts.
func (g *generator) measureSides() {
	size := g.sizeOf(g.load(g.binning("positions")), g.float(0))
	pad := g.mul(g.max(g.spread(size, 0), g.spread(size, 1), g.spread(size, 2)), g.constant("splitPad"))
	area := func(extent vector) vector {
		size := g.sizeOf(extent, pad)
		x, y, z := g.spread(size, 0), g.spread(size, 1), g.spread(size, 2)
		return g.mulAdd(g.add(x, y), z, g.mul(x, y))
	}
	last := g.integer("bins") - 1
	for axis := range 3 {
		below, above := g.float(math.Inf(1)), g.float(math.Inf(1))
		for i := range last {
			below, above = g.min(below, g.load(g.bin(axis, i, "extent"))), g.min(above, g.load(g.bin(axis, last-i, "extent")))
			g.storeFirst(g.bin(axis, i+1, "areaBelow"), area(below))
			g.storeFirst(g.bin(axis, last-i, "areaAbove"), area(above))
		}
	}
}
