package graze

import (
	"math"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/geom"
)

// A CurveHit is a place on a true curve. It is a plain value.
type CurveHit struct {
	// Piece is the curve's index among the pieces of its line; see [Geometry.Path].
	Piece int
	// Param is the curve's own parameter, which no transform changes.
	Param float64
	// Point is the place in the world, and Tangent the unit direction in which
	// the line runs there.
	Point, Tangent geom.Vec3
}

// OnCurve takes the hit of any query from a segment to the curve that the segment
// stands for: to the place nearest the hit, in the world, between the segment's
// ends. It reports false if the scene has no such segment, or it is not curved.
func (s *Scene) OnCurve(h Hit) (CurveHit, bool) {
	e := s.shapes.get(h.Shape)
	if e == nil || h.Kind != KindLine || h.Line < 0 || h.Line >= e.geometry.Lines() || !inRange(h.Point) {
		return CurveHit{}, false
	}
	part, curved := e.curvePart(h.Line, h.Segment)
	if !curved {
		return CurveHit{}, false
	}
	best, least := part.from, math.Inf(1)
	consider := func(u float64) {
		if distance := part.at(u).Sub(h.Point).Len(); distance < least {
			best, least = u, distance
		}
	}
	consider(part.from)
	consider(part.to)
	part.eachFoot(h.Point, consider)
	return CurveHit{part.piece, best, part.point(best), part.tangent(best)}, true
}

// pieceAt returns the piece that holds a segment, or nil, and its index.
func (g *Geometry) pieceAt(line, segment int) (*curve.Piece, int) {
	pieces := g.piecesOf(line)
	if i, ok := (curve.Path{Pieces: pieces}).PieceAt(segment); ok {
		return &pieces[i], i
	}
	return nil, 0
}

// derived reports whether the start (0) or the end (1) of c is a derived vertex.
func (c *candidate) derived(end int) bool {
	return curve.Path{Pieces: c.shape.geometry.piecesOf(c.line)}.Derived(c.segment + end)
}

// A curvePart is the part of a curve that one segment stands for, in the world.
// Here u is the curve's parameter, and t the segment's.
type curvePart struct {
	shape *entry
	curve curve.Curve
	piece int
	chord geom.Segment
	// start and end are the parameters at the chord's ends. The search for places
	// keeps between from and to, which planes may have drawn in from those.
	start, end, from, to float64
	// noise bounds the rounding error of a point.
	noise float64
}

func (e *entry) curvePart(line, segment int) (curvePart, bool) {
	piece, index := e.geometry.pieceAt(line, segment)
	if piece == nil || piece.Curve == nil {
		return curvePart{}, false
	}
	first, _ := e.geometry.span(line)
	start, end := piece.Params[segment-piece.First], piece.Params[segment-piece.First+1]
	c := curvePart{
		shape: e, curve: piece.Curve, piece: index, start: start, end: end, from: start, to: end,
		chord: geom.Segment{A: e.vertex(first + segment), B: e.vertex(first + segment + 1)},
	}
	// The derivative stands for an arc's radius, and for the rounding of u.
	size := norm(e.geometry.vertices.at(first+segment)) + float64(norm(c.curve.Derivative((start+end)/2))*(1+math.Abs(start)))
	if m := e.world; m != nil {
		size *= max(norm(m.Direction(geom.Vec3{X: 1})), norm(m.Direction(geom.Vec3{Y: 1})), norm(m.Direction(geom.Vec3{Z: 1})))
	}
	c.noise = (size + norm(c.chord.A)) * 0x1p-51
	return c, true
}

func (c *curvePart) at(u float64) geom.Vec3 { return c.shape.toWorld(c.curve.At(u)) }

// point is at, but gives the chord's ends exactly.
func (c *curvePart) point(u float64) geom.Vec3 {
	switch u {
	case c.start:
		return c.chord.A
	case c.end:
		return c.chord.B
	}
	return c.at(u)
}

// derivative is taken on the part's own side of a corner, and just beside a place
// where the curve stands still.
func (c *curvePart) derivative(u float64) geom.Vec3 {
	if u == c.end {
		u = math.Nextafter(u, c.start)
	}
	d := c.curve.Derivative(u)
	if d == (geom.Vec3{}) {
		d = c.curve.Derivative(lerp(u, (c.start+c.end)/2, 0x1p-20))
	}
	return c.shape.directionToWorld(d)
}

func (e *entry) directionToWorld(d geom.Vec3) geom.Vec3 {
	if e.world == nil {
		return d
	}
	return e.world.Direction(d)
}

func (c *curvePart) tangent(u float64) geom.Vec3 {
	return c.derivative(u).Unit().Scale(math.Copysign(1, c.end-c.start))
}

// holds reports whether a parameter is in the part, or out by no more than slack.
func (c *curvePart) holds(u, slack float64) bool {
	return u >= min(c.from, c.to)-slack && u <= max(c.from, c.to)+slack
}

func (c *curvePart) clamp(u float64) float64 {
	return min(max(u, min(c.from, c.to)), max(c.from, c.to))
}

// keep narrows the part to where a function of the point is not negative, and
// reports false if that is at neither end.
func (c *curvePart) keep(height func(geom.Vec3) float64) bool {
	f := func(u float64) float64 { return height(c.point(u)) }
	switch from, to := f(c.from), f(c.to); {
	case from < 0 && to < 0:
		return false
	case from < 0:
		c.from = bisect(f, c.from, c.to)
	case to < 0:
		c.to = bisect(f, c.to, c.from)
	}
	return true
}

// bisect closes in on a root of f, from a parameter where it is negative and one
// where it is not. It returns one of the second sort.
func bisect(f func(float64) float64, negative, other float64) float64 {
	for range 64 {
		middle := (negative + other) / 2
		if middle == negative || middle == other {
			break
		}
		value := f(middle)
		if value == 0 {
			return middle
		}
		if value < 0 {
			negative = middle
		} else {
			other = middle
		}
	}
	return other
}

// rootSteps is how many steps a part is searched for roots in. A part is nearly
// straight, so a step holds two roots only if they nearly coincide.
const rootSteps = 8

// eachRoot calls visit where f changes sign, or is within noise of 0 at the end of
// a step. If it is that throughout, no place stands out, and it reports false.
func (c *curvePart) eachRoot(f func(u float64) float64, noise float64, visit func(u float64)) bool {
	var at, values [rootSteps + 1]float64
	for i := range at {
		at[i] = lerp(c.from, c.to, float64(i)/rootSteps)
		if value := f(at[i]); math.Abs(value) > noise {
			values[i] = value
		}
	}
	if values == [rootSteps + 1]float64{} {
		return false
	}
	for i, value := range values {
		switch {
		case value == 0:
			visit(at[i])
		case i == 0:
		case value < 0 && values[i-1] > 0:
			visit(bisect(f, at[i], at[i-1]))
		case value > 0 && values[i-1] < 0:
			visit(bisect(f, at[i-1], at[i]))
		}
	}
	return true
}

// eachFoot visits the feet of the perpendiculars from p. It reports false if
// every place is one, as from the centre of a circle.
func (c *curvePart) eachFoot(p geom.Vec3, visit func(u float64)) bool {
	along := func(u float64) float64 { return c.at(u).Sub(p).Dot(c.tangent(u)) }
	return c.eachRoot(along, c.noiseFrom(p), visit)
}

// noiseFrom bounds the error in a component of the way from p to the part.
func (c *curvePart) noiseFrom(p geom.Vec3) float64 {
	return c.noise + float64(norm(c.chord.A.Sub(p))*0x1p-49)
}

// hit returns a place on the curve as one on its segment.
func (c *curvePart) hit(e Element, u float64) Hit {
	point := c.point(u)
	return Hit{e, geom.PointSegment(point, c.chord).T, point}
}
