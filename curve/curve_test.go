package curve

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/graze/graze/geom"
)

func vec(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func random(r *rand.Rand) geom.Vec3 { return vec(r.NormFloat64(), r.NormFloat64(), r.NormFloat64()) }

func distanceTo(line []geom.Vec3, p geom.Vec3) float64 {
	least := math.Inf(1)
	for i, a := range line[:len(line)-1] {
		ab, t := line[i+1].Sub(a), 0.0
		if ab.Dot(ab) > 0 {
			t = max(0, min(1, p.Sub(a).Dot(ab)/ab.Dot(ab)))
		}
		least = min(least, p.Sub(a.Add(ab.Scale(t))).Len())
	}
	return least
}

// hold checks the tolerance both ways, against the curve at(0…1).
func hold(t *testing.T, line []geom.Vec3, err error, tolerance float64, at func(float64) geom.Vec3) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	dense := make([]geom.Vec3, 1001)
	for i := range dense {
		dense[i] = at(float64(i) / 1000)
		if d := distanceTo(line, dense[i]); d > tolerance {
			t.Fatalf("the curve is %g from the chords, over %g", d, tolerance)
		}
	}
	for i, a := range line[:len(line)-1] {
		if d := distanceTo(dense, a.Add(line[i+1]).Scale(0.5)); d > 1.1*tolerance {
			t.Fatalf("chord %d is %g from the curve, over %g", i, d, tolerance)
		}
	}
	if line[0].Sub(dense[0]).Len() > 1e-9 || line[len(line)-1].Sub(dense[1000]).Len() > 1e-9 {
		t.Fatalf("the ends are %v and %v, want %v and %v", line[0], line[len(line)-1], dense[0], dense[1000])
	}
}

// flatten also holds each vertex to At, and Derivative to a difference of At.
func flatten(t *testing.T, c Curve, tolerance float64) ([]geom.Vec3, error) {
	t.Helper()
	var path Path
	if err := path.Append(c, tolerance); err != nil {
		return nil, err
	}
	m := geom.Rotation(vec(1, 2, 3), 1).Mul(geom.Scaling(vec(2, -1, 0.5)))
	moved := path.Clone().Transformed(m)
	c, params := moved.Pieces[0].Curve, moved.Pieces[0].Params
	if start, end := c.Domain(); params[0] != start || params[len(params)-1] != end {
		t.Fatalf("the parameters are %v, want from %g to %g", params, start, end)
	}
	for i, p := range moved.Vertices {
		if c.At(params[i]).Sub(p).Len() > 1e-12 {
			t.Fatalf("vertex %d is %v, and At gives %v", i, p, c.At(params[i]))
		}
		if i > 0 {
			const h = 1e-6
			u := (params[i-1] + params[i]) / 2
			if want := c.At(u + h).Sub(c.At(u - h)).Scale(0.5 / h); c.Derivative(u).Sub(want).Len() > 1e-6 {
				t.Fatalf("the derivative at %g is %v, want %v", u, c.Derivative(u), want)
			}
		}
	}
	holdCuts(t, moved)
	return path.Vertices, moved.Check()
}

// holdCuts requires that each cut of a path of one piece is a part of its curve.
func holdCuts(t *testing.T, path Path) {
	t.Helper()
	end := float64(len(path.Vertices) - 1)
	for _, places := range [][2]float64{{0, end}, {0, 0.3}, {0.25, 0.5}, {0.7, end}, {math.Floor(end / 2), end - 0.1}} {
		cut := path.Cut(places[0], places[1])
		if err := cut.Check(); err != nil || len(cut.Pieces) != 1 || len(cut.Vertices) != int(math.Ceil(places[1])-math.Floor(places[0]))+1 {
			t.Fatalf("the cut at %v is %+v: %v", places, cut, err)
		}
		piece, whole := cut.Pieces[0], path.Pieces[0]
		if start, end := piece.Curve.Domain(); math.Abs(piece.Params[0]-start)+math.Abs(piece.Params[piece.Last]-end) > 1e-12 {
			t.Fatalf("the cut at %v has the parameters %v, want from %g to %g", places, piece.Params, start, end)
		}
		for i, p := range cut.Vertices {
			if piece.Curve.At(piece.Params[i]).Sub(p).Len() > 1e-11 {
				t.Fatalf("vertex %d of the cut at %v is off its curve", i, places)
			}
		}
		segment, share := math.Modf(places[0])
		want := geom.Segment{A: path.Vertices[int(segment)], B: path.Vertices[int(segment)+1]}.At(share)
		if cut.Vertices[0].Sub(want).Len() > whole.Tolerance {
			t.Fatalf("the cut at %v starts at %v, far from %v", places, cut.Vertices[0], want)
		}
	}
}

// basis is the Cox–de Boor recursion.
func basis(knots []float64, i, degree int, u float64) (sum float64) {
	if degree == 0 {
		if knots[i] <= u && u < knots[i+1] {
			return 1
		}
		return 0
	}
	if d := knots[i+degree] - knots[i]; d > 0 {
		sum += (u - knots[i]) / d * basis(knots, i, degree-1, u)
	}
	if d := knots[i+degree+1] - knots[i+1]; d > 0 {
		sum += (knots[i+degree+1] - u) / d * basis(knots, i+1, degree-1, u)
	}
	return sum
}

func TestBezierKeepsTolerance(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	curves := [][]geom.Vec3{
		{vec(0, 0, 0), vec(5, 0, 0), vec(-4, 0, 0), vec(1, 0, 0)}, // straight, but past its ends
		{vec(0, 0, 0), vec(1, 1, 0), vec(-1, 1, 0), vec(0, 0, 0)}, // no chord
	}
	for n := 2; n < 12; n++ {
		control := make([]geom.Vec3, n)
		for i := range control {
			control[i] = random(r)
		}
		curves = append(curves, control)
	}
	for _, control := range curves {
		line, err := flatten(t, Bezier(control), 0.003)
		hold(t, line, err, 0.003, func(u float64) (p geom.Vec3) {
			n, binomial := float64(len(control)-1), 1.0
			for i, c := range control {
				k := float64(i)
				p = p.Add(c.Scale(binomial * math.Pow(u, k) * math.Pow(1-u, n-k)))
				binomial *= (n - k) / (k + 1)
			}
			return p
		})
		if line[0] != control[0] || line[len(line)-1] != control[len(control)-1] {
			t.Errorf("the ends of %v are not exact", control)
		}
	}
}

func TestNURBSKeepsTolerance(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for round := range 16 {
		s, clamped := NURBS{Degree: 2 + round%4}, round >= 8
		for range s.Degree + 3 {
			s.Control, s.Weights = append(s.Control, random(r)), append(s.Weights, 0.5+r.Float64())
		}
		n, knot := len(s.Control), 0.0
		for i := range n + s.Degree + 1 {
			if !clamped || i > s.Degree && i <= n {
				knot += 0.5 + r.Float64()
			}
			s.Knots = append(s.Knots, knot)
		}
		line, err := flatten(t, s, 0.005)
		hold(t, line, err, 0.005, func(u float64) (p geom.Vec3) {
			u = s.Knots[s.Degree] + u*(1-1e-13)*(s.Knots[n]-s.Knots[s.Degree])
			total := 0.0
			for i, c := range s.Control {
				w := s.Weights[i] * basis(s.Knots, i, s.Degree, u)
				p, total = p.Add(c.Scale(w)), total+w
			}
			return p.Scale(1 / total)
		})
		if clamped && (line[0] != s.Control[0] || line[len(line)-1] != s.Control[n-1]) {
			t.Errorf("the ends of %v are not exact", s)
		}
	}
}

func TestArcKeepsToleranceAndBox(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 20 {
		e := Arc{Center: random(r), U: random(r), V: random(r), Rise: vec(0, 0, r.NormFloat64()), From: 9 * r.NormFloat64(), Sweep: 5 * r.NormFloat64()}
		line, err := flatten(t, e, 0.01)
		low, high := math.Inf(1), math.Inf(-1)
		for _, p := range line {
			low, high = min(low, p.X), max(high, p.X)
		}
		hold(t, line, err, 0.01, func(u float64) geom.Vec3 {
			sin, cos := math.Sincos(e.From + u*e.Sweep)
			p := e.Center.Add(e.U.Scale(cos)).Add(e.V.Scale(sin)).Add(e.Rise.Scale(u))
			if p.X < low-1e-12 || p.X > high+1e-12 {
				t.Fatalf("x = %g is outside the polyline's %g to %g", p.X, low, high)
			}
			return p
		})
	}
}

func TestTurn(t *testing.T) {
	before, start := vec(7, 7, 7), vec(3, 1, 5)
	path := Path{Vertices: []geom.Vec3{before, start}}
	err := path.Append(ArcAbout(vec(1, 1, 0), start, vec(0, 0, 9), -math.Pi/2), 0.001)
	line := path.Vertices
	for i := range line {
		if _, curved := path.PieceAt(i); curved != (i > 0 && i < len(line)-1) || path.Derived(i) != (curved && i > 1) {
			t.Errorf("vertex %d of %d: curved %v, derived %v", i, len(line), curved, path.Derived(i))
		}
	}
	hold(t, line[1:], err, 0.001, func(u float64) geom.Vec3 {
		return vec(1+2*math.Cos(u*math.Pi/2), 1-2*math.Sin(u*math.Pi/2), 5)
	})
	if line[0] != before || line[1] != start || len(line) > 28 {
		t.Errorf("got %d vertices, from %v", len(line), line[:2])
	}
	for _, turns := range []float64{1, -1, 3, 11} {
		line, _ = flatten(t, ArcAbout(vec(0.1, 0.2, 0.3), start, vec(1, 2, 3), turns*2*math.Pi), 1e6)
		if len(line) < 5 || line[0] != line[len(line)-1] {
			t.Errorf("%g turns give %v", turns, line)
		}
	}
}

func TestRefusals(t *testing.T) {
	var zero geom.Vec3
	x, z, nan := vec(1, 0, 0), vec(0, 0, 1), math.NaN()
	bend := []geom.Vec3{x, zero, z}
	fails := func(c Curve, tolerance float64) error { return new(Path).Append(c, tolerance) }
	piece := func(p Piece) error { return Path{bend, []Piece{{First: 0, Last: 1}, p}}.Check() }
	for name, err := range map[string]error{
		"no curve":         fails(nil, 1),
		"overlap":          piece(Piece{First: 0, Last: 2}),
		"past the end":     piece(Piece{First: 1, Last: 3}),
		"no parameters":    piece(Piece{First: 1, Last: 2, Curve: Bezier(bend), Tolerance: 1}),
		"NaN angle":        fails(ArcAbout(zero, x, z, nan), 1),
		"no tolerance":     fails(ArcAbout(zero, x, z, 1), 0),
		"endless turns":    fails(ArcAbout(zero, zero, z, 1e30), 1),
		"one point":        fails(Bezier(bend[:1]), 1),
		"NaN point":        fails(Bezier([]geom.Vec3{x, vec(nan, 0, 0)}), 1),
		"NaN tolerance":    fails(Bezier(bend), nan),
		"few knots":        fails(NURBS{Degree: 2, Control: bend, Knots: []float64{0, 1}}, 1),
		"equal knots":      fails(NURBS{Degree: 2, Control: bend, Knots: make([]float64, 6)}, 1),
		"decreasing knots": fails(NURBS{Degree: 1, Control: bend, Knots: []float64{0, 0, 2, 1, 1}}, 1),
		"zero weight":      fails(NURBS{Degree: 1, Control: bend, Weights: []float64{1, 0, 1}, Knots: []float64{0, 0, 1, 2, 2}}, 1),
	} {
		if err == nil {
			t.Errorf("%s is accepted", name)
		}
	}
	for _, err := range []error{fails(ArcAbout(zero, x, z, 1), 1e-20), fails(Bezier(bend), 1e-15)} {
		if !errors.Is(err, errTooFine) {
			t.Errorf("a tiny tolerance gives %v", err)
		}
	}
}
