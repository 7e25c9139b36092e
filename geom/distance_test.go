package geom_test

import (
	"encoding/csv"
	"math"
	"os"
	"strconv"
	"testing"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/exact"
)

func TestSegmentPairVectors(t *testing.T) {
	file, err := os.Open("testdata/segment-pairs.csv")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil || len(rows) < 2 {
		t.Fatalf("%d rows: %v", len(rows), err)
	}
	for i, row := range rows[1:] {
		var x [14]float64
		for j := range x {
			x[j], err = strconv.ParseFloat(row[j+1], 64)
			if err != nil {
				t.Fatal(err)
			}
		}
		p, _ := geom.FromFlat(x[:12])
		a, b, name := segment(p[0], p[1]), segment(p[2], p[3]), row[0]+" on line "+strconv.Itoa(i+2)
		checkNear(t, name, geom.SegmentSegment(a, b).Distance, x[12], x[13])
		checkNear(t, name+", swapped", geom.SegmentSegment(b, a).Distance, x[12], x[13])
		if i%10 == 0 {
			checkNear(t, name+", by the oracle", exact.Distance(exact.Segment(a), exact.Segment(b)), x[12], 1e-15*x[12])
		}
	}
}

// operand is an argument of a kernel, as the checks see it.
type operand struct {
	set      exact.Set
	corners  []geom.Vec3
	at       func(float64) geom.Vec3 // nil for a triangle
	from, to float64                 // the range of its parameter
}

func ofPoint(p geom.Vec3) operand {
	return operand{exact.Point(p), []geom.Vec3{p}, segment(p, p).At, 0, 0}
}

func ofSegment(s geom.Segment) operand {
	return operand{exact.Segment(s), []geom.Vec3{s.A, s.B}, s.At, 0, 1}
}

func ofRay(r geom.Ray) operand {
	return operand{exact.Ray(r), []geom.Vec3{r.Origin}, r.At, 0, math.MaxFloat64}
}

func ofLine(l geom.Line) operand {
	return operand{exact.Line(l), []geom.Vec3{l.Origin}, l.At, -math.MaxFloat64, math.MaxFloat64}
}

func ofTriangle(tri geom.Triangle) operand {
	return operand{set: exact.Triangle(tri), corners: []geom.Vec3{tri.A, tri.B, tri.C}}
}

func checkApproach(t *testing.T, name string, got geom.Approach, a, b operand) {
	t.Helper()
	bound := tolerance(append(a.corners, b.corners...)...)
	checkNear(t, name+" distance", got.Distance, exact.Distance(a.set, b.set), bound)
	bound += 1e-15 * (got.From.Len() + got.To.Len()) // the points are rounded to their own size
	checkNear(t, name+" gap between the points", got.To.Sub(got.From).Len(), got.Distance, bound)
	a.checkHolds(t, name+" From", got.S, got.From, bound)
	b.checkHolds(t, name+" To", got.T, got.To, bound)
}

func (o operand) checkHolds(t *testing.T, name string, parameter float64, p geom.Vec3, bound float64) {
	t.Helper()
	if !(parameter >= o.from && parameter <= o.to) {
		t.Errorf("%s has parameter %g", name, parameter)
	}
	if o.at != nil {
		checkEqual(t, name, p, o.at(parameter))
	} else {
		checkNear(t, name+" off the triangle", exact.Distance(exact.Point(p), o.set), 0, bound)
	}
}

// anyLength rescales a direction, whose length must not matter.
func (s source) anyLength(r geom.Ray) geom.Ray {
	if s.IntN(3) == 0 {
		r.Direction = r.Direction.Unit().Scale(math.Pow(10, 100*s.signed()))
	}
	return r
}

func TestLinearKernelsMatchOracle(t *testing.T) {
	forEachCase(t, func(s source, p [5]geom.Vec3) {
		a, b, ray := segment(p[0], p[1]), segment(p[2], p[3]), s.anyLength(rayThrough(p[2], p[3]))
		line, other := geom.Line(ray), geom.Line(s.anyLength(rayThrough(p[0], p[1])))
		checkApproach(t, "PointSegment", geom.PointSegment(p[0], b), ofPoint(p[0]), ofSegment(b))
		checkApproach(t, "PointRay", geom.PointRay(p[0], ray), ofPoint(p[0]), ofRay(ray))
		checkApproach(t, "PointLine", geom.PointLine(p[0], line), ofPoint(p[0]), ofLine(line))
		checkApproach(t, "SegmentSegment", geom.SegmentSegment(a, b), ofSegment(a), ofSegment(b))
		checkApproach(t, "SegmentRay", geom.SegmentRay(a, ray), ofSegment(a), ofRay(ray))
		checkApproach(t, "SegmentLine", geom.SegmentLine(a, line), ofSegment(a), ofLine(line))
		checkApproach(t, "LineLine", geom.LineLine(other, line), ofLine(other), ofLine(line))
	})
}

func TestTriangleKernelsMatchOracle(t *testing.T) {
	forEachCase(t, func(_ source, p [5]geom.Vec3) {
		s, tri := segment(p[0], p[1]), geom.Triangle{A: p[2], B: p[3], C: p[4]}
		checkApproach(t, "PointTriangle", geom.PointTriangle(p[0], tri), ofPoint(p[0]), ofTriangle(tri))
		checkApproach(t, "SegmentTriangle", geom.SegmentTriangle(s, tri), ofSegment(s), ofTriangle(tri))
	})
}

func TestEndsDependOnTheVertexAlone(t *testing.T) {
	forEachCase(t, func(_ source, p [5]geom.Vec3) {
		a, b := segment(p[0], p[1]), segment(p[2], p[3])
		if c := geom.PointSegment(p[0], b); c.T == 0 || c.T == 1 {
			checkEqual(t, "PointSegment", c.Distance, b.At(c.T).Sub(p[0]).Len())
		}
		switch c := geom.SegmentSegment(a, b); {
		case c.T == 0 || c.T == 1:
			checkEqual(t, "at an end of b", c.Distance, geom.PointSegment(b.At(c.T), a).Distance)
		case c.S == 0 || c.S == 1:
			checkEqual(t, "at an end of a", c.Distance, geom.PointSegment(a.At(c.S), b).Distance)
		}
	})
}

func TestTouchingIsExactlyZero(t *testing.T) {
	forEachCase(t, func(s source, p [5]geom.Vec3) {
		for _, a := range []geom.Segment{segment(p[0], p[1]), segment(p[1], p[0])} {
			checkEqual(t, "shared start", geom.SegmentSegment(a, segment(p[0], p[2])).Distance, 0)
			checkEqual(t, "shared end", geom.SegmentSegment(a, segment(p[2], p[0])).Distance, 0)
		}
		across := segment(vec(-1, s.signed(), 0.1), vec(1, s.signed(), 0.1))
		checkEqual(t, "level crossing", geom.SegmentSegment(across, segment(vec(s.signed(), -1, 0.1), vec(s.signed(), 1, 0.1))).Distance, 0)
		rail, x := segment(vec(-1.1, 0.3, 0.7), vec(1.3, 0.3, 0.7)), s.signed()
		checkEqual(t, "point on a rail", geom.PointSegment(vec(x, 0.3, 0.7), rail).Distance, 0)
		checkEqual(t, "tee", geom.SegmentSegment(segment(s.vec(), vec(x, 0.3, 0.7)), rail).Distance, 0)
	})
}

func TestCollinearSegmentsTouchAtASharedEnd(t *testing.T) {
	// So nearly collinear that rounding alone picks the first guess at S.
	joint := vec(0.9909453763367659, 0.635036669710582, 0.3889029724779769)
	a := segment(vec(0.2524674232972586, 0.7359780145396781, -0.8303384862252847), joint)
	b := segment(vec(0.07142127942736531, 0.7607249161406409, -1.1292491898366626), joint)
	checkEqual(t, "distance", geom.SegmentSegment(a, b).Distance, 0)
}

func TestParallelSegmentsGiveLeastS(t *testing.T) {
	got := geom.SegmentSegment(segment(vec(0, 0, 0), vec(8, 0, 0)), segment(vec(6, 1, 0), vec(2, 1, 0)))
	checkEqual(t, "approach", got, geom.Approach{S: 0.25, T: 1, From: vec(2, 0, 0), To: vec(2, 1, 0), Distance: 1})
}
