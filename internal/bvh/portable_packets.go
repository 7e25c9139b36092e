package bvh

import "github.com/graze/graze/geom"

// These are the lower bounds of primitives that tools/asmgen emits in vector
// form, where the formulas are explained. Scalar code pays for every lane, so
// each first rules out what it can by a cheap test.

// A projection takes a packet's cells to probe space.
type projection [3]row

func (q *query) projection(origin vec, unit float32) (m projection) {
	for i := range m {
		m[i] = row{q.rows[i].along.scale(unit), q.rows[i].at(origin)}
	}
	return m
}

func (m *projection) at(p vec) vec { return vec{m[0].at(p), m[1].at(p), m[2].at(p)} }

// toProbe takes a point of the site to probe space.
func (q *query) toProbe(p vec) vec {
	if q.loop == plainPoint {
		return p.add(vec{q.rows[0].offset, q.rows[1].offset, q.rows[2].offset})
	}
	return (*projection)(&q.rows).at(p)
}

// packetKeys tests the eight slots from the given one.
func (w *Walker) packetKeys(p *packet, slot int, keys *[lanes]float32) (set laneSet) {
	count := lanes
	for *p.index(slot + count - 1) == vacant {
		count--
	}
	if w.loop == exhaustive {
		clear(keys[:])
		return 1<<count - 1
	}
	margin, first, second := packetMargin*p.unit, slot/lanes, 1
	if w.contents == Points {
		second = first
	}
	if w.loop == plainPoint && w.contents != Triangles {
		return w.nearChords(p, first, second, count, keys)
	}
	var m projection
	if w.loop == plainPoint {
		origin := w.toProbe(p.origin)
		m = projection{{vec{x: p.unit}, origin.x}, {vec{y: p.unit}, origin.y}, {vec{z: p.unit}, origin.z}}
	} else {
		m = w.projection(p.origin, p.unit)
	}
	reach := w.sideReach(m[2].offset + 2*gridSteps*p.unit + margin + w.packetPad)
	if w.contents == Triangles {
		for lane := range count {
			a, b, c := p.cell(0, lane), p.cell(1, lane), p.cell(2, lane)
			if beside(m[0].at(a), m[0].at(b), m[0].at(c), reach+margin) || beside(m[1].at(a), m[1].at(b), m[1].at(c), reach+margin) {
				continue
			}
			keys[lane] = w.triangleKey(m.at(a), m.at(b), m.at(c), margin)
			set |= laneUnless(keys[lane] > w.limit, lane)
		}
		return set
	}
	var deviationUnit float32 // points have more coordinates in that row
	if w.contents == Lines {
		deviationUnit = p.unit
	}
	for lane := range eachLane(m.chordsNearAxis(p, first, second, reach+margin, deviationUnit) & (1<<count - 1)) {
		grown := margin + p.deviation(lane)*deviationUnit
		keys[lane] = w.chordKey(m.at(p.cell(first, lane)), m.at(p.cell(second, lane)), grown, w.contents == Points || p.deviation(lane) <= 1)
		set |= laneUnless(keys[lane] > w.limit, lane)
	}
	return set
}

// chordsNearAxis returns the lanes whose chords, between two corners, may come
// within reach of the z axis. It is [beside] without a branch.
func (m *projection) chordsNearAxis(p *packet, first, second int, reach, deviationUnit float32) (set laneSet) {
	from, to := (*[3][lanes]int16)(p.rows[3*first:]), (*[3][lanes]int16)(p.rows[3*second:])
	x, y := m[0], m[1]
	for lane := range lanes {
		a := vec{float32(from[0][lane]), float32(from[1][lane]), float32(from[2][lane])}
		b := vec{float32(to[0][lane]), float32(to[1][lane]), float32(to[2][lane])}
		ax, ay := x.along.dot(a)+x.offset, y.along.dot(a)+y.offset
		bx, by := x.along.dot(b)+x.offset, y.along.dot(b)+y.offset
		most := reach + p.deviation(lane)*deviationUnit
		out := bit(ax > most)&bit(bx > most) | bit(ax < -most)&bit(bx < -most) |
			bit(ay > most)&bit(by > most) | bit(ay < -most)&bit(by < -most)
		set |= (out ^ 1) << lane
	}
	return set
}

// nearChords is packetKeys for plainPoint.
func (w *Walker) nearChords(p *packet, first, second, count int, keys *[lanes]float32) (set laneSet) {
	origin, reach := w.toProbe(p.origin), sqrt(larger(w.limit, 0))
	for lane := range count {
		a, margin := p.cell(first, lane).scale(p.unit).add(origin), packetMargin*p.unit
		square := a.dot(a)
		if first != second {
			v := nearestOn(a, p.cell(second, lane).scale(p.unit).add(origin))
			square, margin = v.dot(v), margin+p.deviation(lane)*p.unit
		}
		if most := (reach + margin) * (1 + slack); square <= most*most {
			distance := larger(sqrt(square)-margin, 0)
			keys[lane] = distance * distance
			set |= 1 << lane
		}
	}
	return set
}

// sideReach returns how far from the z axis something within the limit can be,
// up to the given depth.
func (w *Walker) sideReach(depth float32) float32 {
	switch w.loop {
	case plainPoint:
		return sqrt(larger(w.limit, 0)) * (1 + slack)
	case generalPoint, generalSegment:
		return (larger(w.limit, 0) + w.packetPad) * (1 + slack)
	case plainCast, generalCast:
		return w.packetPad
	}
	return w.packetPad + w.pixelAt(depth)*w.pixelsWithin(w.packetHalfWidth)
}

// beside reports whether three coordinates are all beyond reach on one side.
func beside(a, b, c, reach float32) bool {
	return a > reach && b > reach && c > reach || a < -reach && b < -reach && c < -reach
}

// segmentKeys tests the segments of a run from a packet with the given unit.
func (w *Walker) segmentKeys(vertices []geom.Vec3, unit float32, keys *[lanes]float32) (set laneSet) {
	if w.loop == exhaustive {
		clear(keys[:])
		return 1<<(len(vertices)-1) - 1
	}
	// A tight loop over the vertices overlaps their cache misses.
	var buffer [lanes]vec
	points, s := buffer[:len(vertices)], w.site.site()
	for i := range points {
		points[i] = w.toProbe(narrow(vertices[i].Sub(s.origin).Scale(s.scale)))
	}
	for i, b := range points[1:] {
		keys[i] = w.chordKey(points[i], b, runMargin*unit, true)
		set |= laneUnless(keys[i] > w.limit, i)
	}
	return set
}

// foot returns the t from 0 to 1 that is nearest to −along/square.
func foot(along, square float32) float32 {
	switch {
	case along >= 0:
		return 0
	case -along >= square:
		return 1
	}
	return -along / square
}

// nearestOn returns the point of a segment that is nearest the origin.
func nearestOn(a, b vec) vec {
	e := b.sub(a)
	return a.add(e.scale(foot(a.dot(e), e.dot(e))))
}

// offsetTo returns the shortest vector from a point or segment probe to a chord.
func (q *query) offsetTo(a, b vec) vec {
	if q.measure == FromPoint {
		return nearestOn(a, b)
	}
	e := b.sub(a)
	depth := vec{z: clamp(a.z+e.z*foot(a.x*e.x+a.y*e.y, e.x*e.x+e.y*e.y), q.from, q.to)}
	v := nearestOn(a.sub(depth), b.sub(depth)).add(depth)
	v.z -= clamp(v.z, q.from, q.to)
	return v
}

// distanceKey is the key of something at the given distance, less a margin.
func (w *Walker) distanceKey(distance, margin float32) float32 {
	if w.loop == plainPoint {
		distance = larger(distance-margin, 0)
		return distance * distance
	}
	return max(distance-margin-w.packetPad, w.near)
}

// chordKey bounds the measure over what lies within margin of the chord from a to
// b. straight says that it is a segment or a piece of one. A miss is infinite.
func (w *Walker) chordKey(a, b vec, margin float32, straight bool) float32 {
	if w.measure == FromPoint {
		v := nearestOn(a, b)
		return w.distanceKey(sqrt(v.dot(v)), margin)
	}
	e := b.sub(a)
	flat := e.x*e.x + e.y*e.y + tinySquare
	t := foot(a.x*e.x+a.y*e.y, flat)
	v := a.add(e.scale(t))
	aside := v.x*v.x + v.y*v.y
	if w.measure == FromSegment {
		return w.distanceKey(max(sqrt(aside), w.separation(w.offsetTo(a, b), a, b, b)), margin)
	}

	pad, front, back := w.packetPad+margin, a.z, b.z
	if e.z < 0 {
		front, back = back, front
	}
	if w.measure == Depth {
		inside := pad*pad - aside
		if inside < 0 || back+pad < w.near {
			return infinity
		}
		return greater(v.z-sqrt((inside+tinySquare)*(1+e.z*e.z/flat)), greater(front-sqrt(inside), w.near))
	}

	front, back = front-pad, back+pad
	pixel := w.pixelAt(back)
	if most := pad + pixel*w.pixelsWithin(w.packetHalfWidth); aside > most*most || back < w.near || front > w.far {
		return infinity
	}
	reach, length := pad+pixel*w.packetHalfWidth, sqrt(flat)
	spread := sqrt(larger(reach*reach-aside, 0)) / length
	if straight && front >= w.closestFrom && back <= w.closestTo {
		spread = (reach*(2*pad+w.packetHalfWidth*w.pixelSlope*(abs(e.z)+2*pad))/length + 2*pad) / length
	}
	depth := greater(v.z-abs(e.z)*lesser(spread, 1)-pad, greater(front, w.near))
	if w.measure == Front {
		return depth
	}
	return w.pickKey((sqrt(aside)-pad)/pixel-w.packetHalfWidth, depth)
}

// separation returns the gap along v between the probe and the hull of three points.
func (q *query) separation(v, a, b, c vec) float32 {
	v = v.scale(1 / sqrt(v.dot(v)+tinySquare))
	gap := min(v.dot(a), v.dot(b), v.dot(c))
	if q.measure == FromSegment {
		gap -= max(v.z*q.from, v.z*q.to)
	}
	return gap
}

// distanceToTriangle is the greater of the separations along the normal and along
// the shortest way to an edge.
func (q *query) distanceToTriangle(a, b, c vec) float32 {
	toEdge := q.offsetTo(a, b)
	for _, other := range [...]vec{q.offsetTo(b, c), q.offsetTo(c, a)} {
		if other.dot(other) < toEdge.dot(toEdge) {
			toEdge = other
		}
	}
	edge := b.sub(a)
	normal := edge.scale(1 / (abs(edge.x) + abs(edge.y) + abs(edge.z) + leastMargin)).cross(c.sub(a))
	if normal.dot(toEdge) < 0 {
		normal = normal.negated()
	}
	return max(q.separation(toEdge, a, b, c), q.separation(normal, a, b, c))
}

// triangleKey is chordKey for a triangle.
func (w *Walker) triangleKey(a, b, c vec, margin float32) float32 {
	if w.measure <= FromSegment {
		return w.distanceKey(w.distanceToTriangle(a, b, c), margin)
	}
	pad := w.packetPad + margin
	front, back := lesser(lesser(a.z, b.z), c.z)-pad, greater(greater(a.z, b.z), c.z)+pad
	reach := w.sideReach(back) + margin
	left, right := true, true
	for _, edge := range [...][2]vec{{a, b}, {b, c}, {c, a}} {
		p, e := edge[0], edge[1].sub(edge[0])
		side, allowance := p.x*e.y-p.y*e.x, reach*(abs(e.x)+abs(e.y)+leastMargin)
		left, right = left && side >= -allowance, right && side <= allowance
	}
	if !left && !right || back < w.near || front > w.far {
		return infinity
	}
	return greater(front, w.near)
}
