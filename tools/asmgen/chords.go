package main

// chords are eight segments from a to a + e in probe space, each of which stands
// for what lies within margin of it. Points have no e.
type chords struct {
	a, e   point
	margin vector
	// deviation is the packet's row. It is unset if all are whole segments or points.
	deviation vector
	valid     []vector // a mask, absent if it would have every lane
}

// testChords leaves for miss if it soon finds that none can be within the limit.
func (g *generator) testChords(c chords, miss label) verdict {
	if c.e == nil && g.measure != fromPoint {
		zero := g.float(0)
		c.e = point{zero, zero, zero}
	}
	switch g.measure {
	case cast:
		return g.castAtChords(c, miss)
	case pick:
		return g.pickChords(c, miss)
	case fromPoint:
		distance := g.length(g.offsetTo(c.a, c.e))
		return g.byDistance(distance, distance, c.margin, c.valid, miss)
	}
	// The distance from the probe's whole line is exact for a long probe, where the
	// direction that separation relies on is at its least accurate.
	aside := g.along(c.a, c.e, g.foot(c.a[:2], c.e[:2]))[:2]
	distance := g.max(g.length(aside), g.separation(g.offsetTo(c.a, c.e), c.a, g.sum(c.a, c.e)))
	return g.byDistance(distance, vector{}, c.margin, c.valid, miss)
}

// foot returns the t from 0 to 1 at which a + t·e is nearest the origin.
func (g *generator) foot(a, e point) vector {
	t := g.div(g.dot(a, e), g.minusDot(g.float(-g.number("tinySquare")), e, e))
	return g.clamp(t, g.float(0), g.float(1))
}

// offsetTo returns the shortest vector from a point or segment probe to a chord.
func (g *generator) offsetTo(a, e point) point {
	switch {
	case e == nil:
		return a
	case g.measure == fromPoint:
		return g.along(a, e, g.foot(a, e))
	}
	// From the probe's line to the chord, back to the probe, and once more each way.
	onProbe := func(depth vector) vector { return g.clamp(depth, g.given("from"), g.given("to")) }
	depth := onProbe(g.mulAdd(g.foot(a[:2], e[:2]), e[2], a[2]))
	v := g.along(a, e, g.foot(point{a[0], a[1], g.sub(a[2], depth)}, e))
	return point{v[0], v[1], g.sub(v[2], onProbe(v[2]))}
}

// separation returns the gap, along a vector, from the probe to the hull of some
// corners. It never exceeds their distance, however the vector was found, and
// equals it for the shortest.
func (g *generator) separation(v point, corners ...point) vector {
	gap := g.dot(v, corners[0])
	for _, corner := range corners[1:] {
		gap = g.min(gap, g.dot(v, corner))
	}
	if g.measure == fromSegment {
		gap = g.sub(gap, g.max(g.mul(v[2], g.given("from")), g.mul(v[2], g.given("to"))))
	}
	return g.div(gap, g.length(v))
}

// byDistance is the verdict on stand-ins that lie between two distances. The
// second may be unset.
func (g *generator) byDistance(least, most, margin vector, valid []vector, miss label) (v verdict) {
	if g.plain {
		v.lower = g.square(g.positive(g.sub(least, margin)))
	} else {
		v.lower = g.max(g.sub(least, g.add(margin, g.pad())), g.given("near"))
	}
	v.possible = g.all(g.withinLimit(v.lower), valid...)
	g.leaveUnless(v.possible, miss)
	if most.lo != nil {
		v.upper = g.add(most, g.sub(margin, g.given("sure")))
		if g.plain {
			v.upper = g.square(v.upper)
		}
		v.upper = g.orNothing(v.possible, v.upper)
	}
	return v
}

// A crossing is where chords pass the z axis most closely.
type crossing struct {
	t, square vector // the square of the distance
	perFlat   vector // the inverse square of a chord's length in the xy plane
}

func (g *generator) crossingOf(c chords) (x crossing) {
	a, e := c.a[:2], c.e[:2]
	x.perFlat = g.div(g.float(1), g.plusDot(g.constant("tinySquare"), e, e))
	x.t = g.clamp(g.mul(g.minusDot(g.float(0), a, e), x.perFlat), g.float(0), g.float(1))
	aside := g.along(c.a, c.e, x.t)[:2]
	x.square = g.dot(aside, aside)
	return x
}

// depths returns those of the nearer and the further end of each chord.
func (g *generator) depths(c chords) (front, back vector) {
	other := g.add(c.a[2], c.e[2])
	return g.min(c.a[2], other), g.max(c.a[2], other)
}

// castAtChords bounds where a ray enters capsules. Let d be a chord's distance
// from the ray, z the depth there, r the radius, and h² = r² − d². The ball at
// that point is entered at z − h, which is the upper bound. One that lies s further
// along the xy plane is at least √(d² + s²) from the ray, and the best s gives
// the lower bound z − h·√(1 + slope²).
func (g *generator) castAtChords(c chords, miss label) (v verdict) {
	x, radius := g.crossingOf(c), g.add(g.pad(), c.margin)
	inside := g.sub(g.square(radius), x.square)
	v.possible = g.all(g.atMost(g.float(0), inside), c.valid...)
	g.leaveUnless(v.possible, miss)

	near, depth := g.given("near"), g.mulAdd(x.t, c.e[2], c.a[2])
	front, back := g.depths(c)
	slant := g.mulAdd(g.square(c.e[2]), x.perFlat, g.float(1))
	inside = g.max(inside, g.constant("tinySquare"))
	v.lower = g.max(g.sub(depth, g.sqrt(g.mul(inside, slant))), g.max(g.sub(front, g.sqrt(inside)), near))
	v.possible = g.all(v.possible, g.atMost(near, g.add(back, radius)))

	surelyInside := g.sub(g.square(g.positive(g.sub(g.given("sure"), c.margin))), x.square)
	sure := g.all(v.possible, g.below(g.float(0), surelyInside), g.atMost(g.given("sureFrom"), depth))
	v.upper = g.orNothing(sure, g.sub(depth, g.sqrt(surelyInside)))
	return v
}

// pickChords bounds the gap in pixels, and the depth where the gap is 0.
//
// That depth belongs to a point within reach of the ray, and so at most h/|e|
// from the crossing in t, with h as for a cast and |e| in the xy plane. A
// segment is judged at its point nearest the ray in pixels, which is closer yet:
// setting that distance's derivative to zero leaves a difference in t of at most
//
//	(reach·(2m + tilt·(|e.z| + 2m)) + 2m·|e|) / |e|²
//
// for a margin m, where tilt is the growth of the reach with depth.
func (g *generator) pickChords(c chords, miss label) (v verdict) {
	x, pad, halfWidth := g.crossingOf(c), g.add(g.pad(), c.margin), g.halfWidth()
	front, back := g.depths(c)
	front, back = g.sub(front, pad), g.add(back, pad)
	pixel := g.pixelAt(back)
	v.possible = g.all(g.atMost(x.square, g.square(g.mulAdd(pixel, g.pixelsWithin(halfWidth), pad))), c.valid...)
	g.leaveUnless(v.possible, miss)
	v.possible = g.all(v.possible, g.atMost(g.given("near"), back), g.atMost(front, g.given("far")))

	reach, perLength, rise, twice := g.mulAdd(pixel, halfWidth, pad), g.sqrt(x.perFlat), g.abs(c.e[2]), g.add(pad, pad)
	anywhere := g.mul(g.sqrt(g.positive(g.sub(g.square(reach), x.square))), perLength)
	tilted := g.mulAdd(g.mul(halfWidth, g.given("pixelSlope")), g.add(rise, twice), twice)
	nearest := g.mulAdd(g.mul(reach, tilted), x.perFlat, g.mul(twice, perLength))
	between := g.all(g.atMost(g.given("closestFrom"), front), g.atMost(back, g.given("closestTo")))
	straight, judged := between, between
	if c.deviation.lo != nil {
		// A piece speaks for its segment only if that point is surely inside it.
		straight = g.all(between, g.below(c.deviation, g.float(2)))
		inside := g.below(nearest, g.min(x.t, g.sub(g.float(1), x.t)))
		judged = g.all(straight, g.either(g.below(c.deviation, g.float(1)), inside))
	}
	doubt := g.mulAdd(rise, g.min(g.choose(straight, nearest, anywhere), g.float(1)), pad)
	depth, distance := g.mulAdd(x.t, c.e[2], c.a[2]), g.sqrt(x.square)
	v.lower = g.pickKey(g.sub(g.div(g.sub(distance, pad), pixel), halfWidth), g.max(g.sub(depth, doubt), g.max(front, g.given("near"))))

	// The crossing itself bounds the gap from above, for any chord.
	furthest := g.mul(g.add(distance, pad), g.float(1+8*g.number("slack")))
	gap := g.sub(g.div(furthest, g.pixelAt(g.sub(depth, pad))), g.given("sureHalfWidth"))
	byGap := g.mulAdd(g.positive(gap), g.constant("gapScale"), g.float(2*g.number("maxDepth")))
	v.upper = g.orNothing(g.all(v.possible, between), g.choose(g.all(judged, g.atMost(gap, g.float(0))), g.add(depth, doubt), byGap))
	return v
}
