package main

// testTriangles is testChords for triangles, given their corners in probe space.
func (g *generator) testTriangles(corners [3]point, valid []vector, miss label) verdict {
	var edges [3]point
	for i := range edges {
		edges[i] = g.difference(corners[(i+1)%3], corners[i])
	}
	if g.measure <= fromSegment {
		return g.measureToTriangles(corners, edges, valid, miss)
	}
	return g.castAtTriangles(corners, edges, valid, miss)
}

// norm1 is no less than a vector's length, and is never zero.
func (g *generator) norm1(v point) vector {
	sum := g.constant("leastMargin")
	for _, coordinate := range v {
		sum = g.add(sum, g.abs(coordinate))
	}
	return sum
}

// sides tells how an axis through the origin passes three edges. Each edge has a
// signed area, which is its length times its distance from the axis. The axis is
// inside if all have one sign; least and most are the extremes once each has been
// raised, or lowered, by its allowance.
func (g *generator) sides(areas, lengths [3]vector, allowance vector) (least, most vector) {
	raised := eachAxis(func(i int) vector { return g.mulAdd(allowance, lengths[i], areas[i]) })
	lowered := eachAxis(func(i int) vector { return g.mulSub(allowance, lengths[i], areas[i]) })
	return g.min(raised[0], raised[1:]...), g.max(lowered[0], lowered[1:]...)
}

// nearlyInside is the mask of triangles that the axis may pass within a distance of.
func (g *generator) nearlyInside(areas, lengths [3]vector, distance vector) vector {
	least, most := g.sides(areas, lengths, distance)
	return g.either(g.atMost(g.float(0), least), g.atMost(most, g.float(0)))
}

// wellInside is the mask of triangles that the axis crosses, with a margin to spare.
func (g *generator) wellInside(areas, lengths [3]vector, margin vector) vector {
	return g.nearlyInside(areas, lengths, g.sub(g.float(0), margin))
}

// castAtTriangles serves picks too. For Gap its key is only the depth, which is
// still a lower bound.
func (g *generator) castAtTriangles(corners, edges [3]point, valid []vector, miss label) (v verdict) {
	var areas, lengths [3]vector
	for i, edge := range edges {
		areas[i], lengths[i] = g.wedge(corners[i], edge), g.norm1(edge[:2])
	}
	pad := g.add(g.pad(), g.margin())
	reach, back := pad, g.add(g.max(corners[0][2], corners[1][2], corners[2][2]), pad)
	if g.measure == pick {
		reach = g.mulAdd(g.pixelAt(back), g.pixelsWithin(g.halfWidth()), pad)
	}
	v.possible = g.all(g.nearlyInside(areas, lengths, reach), valid...)
	g.leaveUnless(v.possible, miss)

	front := g.sub(g.min(corners[0][2], corners[1][2], corners[2][2]), pad)
	v.lower = g.max(front, g.given("near"))
	v.possible = g.all(v.possible, g.atMost(g.given("near"), back), g.atMost(front, g.given("far")))
	sure := g.all(v.possible, g.wellInside(areas, lengths, pad), g.atMost(g.given("sureFrom"), front), g.atMost(back, g.given("far")))
	v.upper = g.orNothing(sure, back)
	return v
}

// measureToTriangles uses that the shortest way to a triangle ends on an edge or
// follows the normal. The separation along either is a lower bound, so no case
// has to be told from the other, and the greater is exact.
func (g *generator) measureToTriangles(corners, edges [3]point, valid []vector, miss label) verdict {
	toEdge := g.offsetTo(corners[0], edges[0])
	square := g.dot(toEdge, toEdge)
	for i := 1; i < len(edges); i++ {
		other := g.offsetTo(corners[i], edges[i])
		otherSquare := g.dot(other, other)
		nearer := g.below(otherSquare, square)
		toEdge = eachAxis(func(axis int) vector { return g.choose(nearer, other[axis], toEdge[axis]) })
		square = g.min(square, otherSquare)
	}
	least := g.separation(toEdge, corners[:]...)

	// One edge is taken in units, so that the normal's square cannot overflow.
	normal := g.cross(g.scaled(edges[0], g.div(g.float(0x1p-16), g.unit())), edges[1])
	normal = g.scaled(normal, g.div(g.float(1), g.length(normal)))
	heights := eachAxis(func(i int) vector { return g.dot(normal, corners[i]) })
	lowest, highest := g.min(heights[0], heights[1:]...), g.max(heights[0], heights[1:]...)
	if g.measure == fromSegment {
		from, to := g.mul(normal[2], g.given("from")), g.mul(normal[2], g.given("to"))
		least = g.max(least, g.sub(lowest, g.max(from, to)), g.sub(g.min(from, to), highest))
		return g.byDistance(least, vector{}, g.margin(), valid, miss)
	}
	least = g.max(least, lowest, g.sub(g.float(0), highest))
	g.byDistance(least, vector{}, g.margin(), valid, miss) // to leave before the rest

	// If the line along the normal crosses the triangle, it does so between the heights.
	var areas, lengths [3]vector
	for i, edge := range edges {
		areas[i], lengths[i] = g.dot(normal, g.cross(corners[i], edge)), g.norm1(edge)
	}
	toEdgeDistance := g.sqrt(square)
	rounding := g.mulAdd(toEdgeDistance, g.constant("slack"), g.margin())
	crossed := g.all(g.wellInside(areas, lengths, rounding), g.below(g.float(1-g.number("slack")), g.dot(normal, normal)))
	most := g.choose(crossed, g.max(highest, g.sub(g.float(0), lowest)), toEdgeDistance)
	return g.byDistance(least, g.min(most, toEdgeDistance), g.margin(), valid, miss)
}
