package geom

// Segment is the stretch from A to B, ends included. A may equal B.
type Segment struct{ A, B Vec3 }

// At returns the point a fraction t of the way from A to B: exactly A at 0 and exactly B at 1.
func (s Segment) At(t float64) Vec3 {
	if t == 1 {
		return s.B
	}
	return s.A.Add(s.B.Sub(s.A).Scale(t))
}

// Line is unbounded both ways. Direction may have any length, and parameters
// along the line count multiples of it. With a zero Direction it is a point.
type Line struct{ Origin, Direction Vec3 }

// At returns Origin + t·Direction.
func (l Line) At(t float64) Vec3 { return l.Origin.Add(l.Direction.Scale(t)) }

// Ray is the half of a Line with parameters t ≥ 0.
type Ray struct{ Origin, Direction Vec3 }

// At returns Origin + t·Direction.
func (r Ray) At(t float64) Vec3 { return r.Origin.Add(r.Direction.Scale(t)) }

// Plane passes through Point, square to Normal, which may have any length.
type Plane struct{ Point, Normal Vec3 }

// Distance returns the distance of p from the plane in world units, positive on
// the side that Normal points to. It is 0 if Normal is zero.
func (pl Plane) Distance(p Vec3) float64 { return p.Sub(pl.Point).Dot(pl.Normal.Unit()) }

// Capsule is every point within Radius of the segment from A to B. It is a ball
// when A equals B. Radius is in world units and must not be negative.
type Capsule struct {
	A, B   Vec3
	Radius float64
}

// Triangle is a filled triangle, edges included. It may be degenerate: a segment or a point.
type Triangle struct{ A, B, C Vec3 }

// Normal returns the unit normal on the side from which A, B, C run
// anticlockwise, or zero if the triangle is degenerate.
func (t Triangle) Normal() Vec3 { return unitNormal(t.B.Sub(t.A), t.C.Sub(t.A)) }

func unitNormal(ab, ac Vec3) Vec3 {
	if !isSafeSquare(ab.Dot(ab)) || !isSafeSquare(ac.Dot(ac)) {
		ab, _ = ab.rescaled()
		ac, _ = ac.rescaled()
	}
	return preciseCross(ab, ac).Unit()
}
