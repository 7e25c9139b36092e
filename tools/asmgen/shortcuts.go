package main

import "math"

// A shortcut is a function of a bvh.Shortcut. It sets up a plain loop as
// (*query).setPlain does, with x, y and z in the first three lanes of a vector.
type shortcut struct {
	name string
	// probe is the type of the third argument.
	probe string
	loop  variant
	setUp func(*generator)
}

var shortcuts = []shortcut{
	{"nearestShortcut", "geom.Vec3", variants[0], (*generator).setUpNearest},
	{"castShortcut", "geom.Ray", variants[1], (*generator).setUpCast},
	{"pickShortcut", "lens.Fan", variants[2], (*generator).setUpPick},
}

// The arguments, and the tree's site.
const (
	constants = lane
	list      = child
	probe     = group
	site      = t2
)

// frameSlack is what a frame needs beyond a walk, for a call and for alignment.
const frameSlack = 16 + cacheLine

func (g *generator) shortcut(s shortcut) {
	arguments := func() {
		g.enter([]string{"s", "l", "probe"}, constants, list, probe)
		g.frame(walk)
	}
	arguments()
	g.loadScalar(site, g.pointerIn("Shortcut.tree.sites"))
	s.setUp(g)
	g.storeScalar(g.own("site"), site)
	for _, pair := range [][2]address{
		{g.own("root"), g.field(constants, "Shortcut.tree.roots.0")},
		{g.own("shelves"), g.pointerIn("Shortcut.tree.shelves")},
		{g.own("mixed"), g.field(constants, "Shortcut.tree.mixed")},
		{g.own("contents"), g.field(constants, "Shortcut.tree.contents")},
	} {
		g.loadScalar(t0, pair[1])
		g.storeScalar(pair[0], t0)
	}
	g.move(t0, 0)
	for _, name := range []string{"finished", "height", "runs", "count"} {
		g.storeScalar(g.own("%s", name), t0)
	}
	g.move(t0, g.integer("bestRecords"))
	g.storeScalar(g.own("pause"), t0)

	// A pause prunes the records, which mostly makes room to go on.
	g.program.mark("again")
	g.call(s.loop.name + "Loop")
	arguments()
	g.loadScalar(set, g.own("count"))
	g.jumpIf(set, greater, g.size("Shortlist.finds")/g.size("finds"), "decline")
	g.loadScalar(t0, g.own("finished"))
	g.jumpIf(t0, equal, 0, "again")

	g.storeScalar(g.field(list, "Shortlist.count"), set)
	g.program.mark("copy")
	g.jumpIf(set, equal, 0, "done")
	for _, name := range []string{"packet", "set", "slot"} {
		g.loadScalar(t0, g.own("records.0.%s", name))
		g.storeScalar(g.field(list, "Shortlist.finds.0."+name), t0)
	}
	g.compute(walk, walk, add, g.size("record"))
	g.compute(list, list, add, g.size("finds"))
	g.compute(set, set, subtract, 1)
	g.jump("copy")

	g.program.mark("decline")
	g.move(set, -1)
	g.program.mark("missed")
	g.storeScalar(g.field(list, "Shortlist.count"), set)
	g.program.mark("done")
	g.leave()
}

// admit declines the probe unless all the masks hold in the first three lanes.
func (g *generator) admit(mask vector, more ...vector) {
	g.signs(set, g.all(mask, more...))
	g.compute(set, set, and, 0b111)
	g.jumpIf(set, unequal, 0b111, "decline")
}

// tryRoot ends the call if a ray misses all the root's boxes. In a sparse scene
// most do, and then half of the set-up is never needed.
func (g *generator) tryRoot() {
	g.loadScalar(node, g.field(constants, "Shortcut.tree.roots.0"))
	_, within := g.testBoxes()
	g.leaveUnless(within, "missed")
}

// pointerIn returns the address of the pointer in one of the Shortcut's slices.
func (g *generator) pointerIn(slice string) address {
	a := g.field(constants, slice)
	a.size = 8
	return a
}

func (g *generator) fixed(name string) vector {
	return g.broadcast(g.field(constants, "Shortcut."+name))
}

func (g *generator) put(name string, v vector) { g.storeFirst(g.own("%s", name), v) }

// total returns the sum of the first three lanes, in each of the first four.
func (g *generator) total(v vector) vector {
	return g.add(g.add(g.spread(v, 0), g.spread(v, 1)), g.spread(v, 2))
}

func (g *generator) triple(x, y, z, w uint32) vector { return g.literal(x, y, z, w, 0, 0, 0, 0) }

// raised and lowered leave room for a relative error of slack.
func (g *generator) raised(v vector) vector  { return g.mul(v, g.float(1+2*g.number("slack"))) }
func (g *generator) lowered(v vector) vector { return g.mul(v, g.float(1-2*g.number("slack"))) }

// toScale returns a triple of lengths at the site's scale.
func (g *generator) toScale(triple address) vector {
	return g.loadTriple(term{triple, new(g.field(site, "site.scale"))})
}

// locate returns the site's origin as seen from a point, and the probe's margin.
func (g *generator) locate(from address, slack string) (shift, margin, admitted vector) {
	shift = g.loadTriple(term{triple: g.field(site, "site.scaled")}, term{from, new(g.field(constants, "Shortcut.negatedScale"))})
	distance := g.total(g.abs(shift))
	return shift, g.mulAdd(distance, g.constant(slack), g.fixed("margin")), g.below(distance, g.constant("shortcutReach"))
}

func (g *generator) setUpNearest() {
	shift, margin, admitted := g.locate(address{base: probe}, "pointSlack")
	for axis := range 3 {
		g.storeFirst(g.own("rows.%d.offset", axis), g.spread(shift, axis))
	}
	within, pad := g.spread(g.toScale(g.field(list, "Shortlist.numbers")), 1), g.add(margin, g.fixed("radius"))
	g.put("limit", g.min(g.raised(g.square(g.add(within, pad))), g.constant("maxKey")))
	g.put("sure", g.sub(g.sub(g.fixed("sureRadius"), margin), pad))
	g.put("near", g.float(0))
	g.put("sureFrom", g.float(0))
	g.admit(admitted, g.atMost(g.float(0), within))
}

func (g *generator) setUpCast() {
	shift, margin, admitted := g.locate(g.field(probe, "geom.Ray.Origin"), "slack")
	numbers := g.toScale(g.field(list, "Shortlist.numbers"))
	radius, far := g.spread(numbers, 0), g.min(g.raised(g.add(g.spread(numbers, 1), margin)), g.constant("maxDepth"))
	pad := g.add(margin, g.add(g.raised(radius), g.fixed("radius")))
	direction := g.loadTriple(term{triple: g.field(probe, "geom.Ray.Direction")})
	square := g.total(g.square(direction))
	length := g.sqrt(square)
	slope := g.div(length, g.mulAdd(length, g.constant("leastSpeed"), g.abs(direction)))
	g.admit(admitted, g.atMost(g.float(0), numbers), g.below(radius, g.constant("shortcutReach")),
		g.below(g.float(0x1p-60), square), g.below(square, g.float(0x1p60)))
	g.setFaces(direction, shift, pad, slope, slope)
	g.put("near", g.float(0))
	g.put("limit", far)
	g.tryRoot()

	// The rows x and y reflect the axes in the plane that takes ±z to the direction.
	one, z := math.Float32bits(1), g.div(direction, length)
	sign := g.all(g.spread(z, 2), g.triple(0, 0, signBit, 0))
	mirror := g.add(z, g.either(sign, g.triple(0, 0, one, 0)))
	step := g.div(mirror, g.abs(g.spread(mirror, 2)))
	g.setRows(shift, g.mulSub(step, g.spread(z, 0), g.triple(one, 0, 0, 0)), g.mulSub(step, g.spread(z, 1), g.triple(0, one, 0, 0)), z)

	g.put("pad", pad)
	g.put("sure", g.sub(g.add(g.lowered(radius), g.fixed("sureRadius")), margin))
	g.put("sureFrom", g.float(0))
	g.put("far", far)
}

func (g *generator) setUpPick() {
	fan := func(name string) address { return g.field(probe, "lens.Fan."+name) }
	x, y := g.field(list, "Shortlist.cursor.0"), g.field(list, "Shortlist.cursor.1")
	shift, margin, admitted := g.locate(fan("Eye"), "slack")
	numbers := g.loadTriple(term{triple: g.field(list, "Shortlist.numbers")})
	reach, gap := g.spread(numbers, 0), g.spread(numbers, 1)
	halfWidth := g.add(g.raised(reach), g.fixed("halfWidth"))
	step, spread := g.loadTriple(term{triple: fan("Step")}, term{fan("StepX"), &x}, term{fan("StepY"), &y}), g.broadcast(fan("Spread"))
	leaves := g.setCone(step, shift, margin, g.mul(g.add(halfWidth, g.raised(gap)), spread))
	g.admit(admitted, g.atMost(g.float(0), numbers), leaves)
	depths := g.min(g.toScale(fan("Depths")), g.constant("maxDepth"))
	near, far, limit := g.spread(depths, 0), g.spread(depths, 1), g.mulAdd(g.raised(gap), g.constant("gapScale"), g.constant("maxDepth"))
	g.put("near", g.lowered(near))
	g.put("limit", limit)
	g.tryRoot()

	g.setRows(shift, g.loadTriple(term{triple: fan("X")}, term{fan("PerCursor"), &x}),
		g.loadTriple(term{triple: fan("Y")}, term{fan("PerCursor"), &y}), g.loadTriple(term{triple: fan("Forward")}))

	slope := g.broadcast(fan("Slope"))
	g.put("sureFrom", g.raised(near))
	g.put("far", g.raised(g.add(far, margin)))
	g.store(g.own("cone.step"), step)
	g.store(g.own("cone.shift"), shift)
	g.put("cone.girth", g.float(0))
	g.put("cone.spread", spread)
	g.put("cone.limit", limit)
	g.put("closestFrom", g.raised(near))
	g.put("closestTo", g.lowered(far))
	g.put("pad", margin)
	g.put("pixel", g.float(0))
	g.put("pixelSlope", slope)
	g.put("leastPixel", g.max(g.mul(slope, near), g.float(0x1p-60)))
	g.put("halfWidth", halfWidth)
	g.put("sureHalfWidth", g.add(g.lowered(reach), g.fixed("sureHalfWidth")))
}

// setCone is (*query).setCone. It returns the mask of axes whose slabs the cone leaves.
func (g *generator) setCone(step, shift, girth, spread vector) vector {
	speed := g.add(g.abs(step), g.constant("leastSpeed"))
	slower := g.sub(speed, spread)
	g.setFaces(step, shift, girth, g.div(g.float(1), g.add(speed, spread)), g.div(g.float(1), slower))
	return g.atMost(g.constant("leastSpeed"), slower)
}

// narrowCone follows the limit down, for as long as that is a gap.
func (g *generator) narrowCone() {
	g.loadScalar(t0, g.own("cone.limit"))
	g.jumpIf(t0, less, int(math.Float32bits(float32(g.number("maxDepth"))))+1, "narrowed")
	pixels := g.pixelsWithin(g.given("halfWidth"))
	g.setCone(g.load(g.own("cone.step")), g.load(g.own("cone.shift")),
		g.mulAdd(pixels, g.given("cone.girth"), g.given("pad")), g.mul(pixels, g.given("cone.spread")))
	g.put("cone.limit", g.given("limit"))
	g.program.mark("narrowed")
}

const signBit = 1 << 31

// setFaces takes the depth for each unit of distance at which the probe enters and leaves slabs.
func (g *generator) setFaces(direction, shift, girth, entering, leaving vector) {
	places := func(which string) vector {
		at := func(axis string) uint32 { return uint32(g.field(node, "node."+which+"."+axis).offset) }
		return g.triple(at("0"), at("1"), at("2"), 0)
	}
	backwards, sign, lo, hi := g.negative(direction), g.all(direction, g.literal(signBit)), places("lo"), places("hi")
	g.storeFour(g.own("in.side"), g.choose(backwards, hi, lo))
	g.storeFour(g.own("out.side"), g.choose(backwards, lo, hi))
	in, out := g.either(entering, sign), g.either(leaving, sign)
	g.storeFour(g.own("in.slope"), in)
	g.storeFour(g.own("out.slope"), out)
	g.storeFour(g.own("in.offset"), g.mulSub(girth, entering, g.mul(shift, in)))
	g.storeFour(g.own("out.offset"), g.mulAdd(girth, leaving, g.mul(shift, out)))
}

func (g *generator) setRows(shift vector, rows ...vector) {
	for i, along := range rows {
		g.storeFour(g.own("rows.%d", i), g.choose(g.triple(0, 0, 0, allBits), g.total(g.mul(along, shift)), along))
	}
}
