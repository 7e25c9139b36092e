package planar

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// A drawing is a random figure, and what it was made from.
type drawing struct {
	*Figure
	points []Point
	random func() Point
}

// eachDrawing draws half its figures on a lattice, where segments run through
// corners and along edges.
func eachDrawing(test func(*drawing)) {
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 0))
		size := []float64{4, 64, 4096}[r.IntN(3)]
		d := drawing{random: func() Point { return Point{r.Float64() * size, r.Float64() * size} }}
		if seed%2 == 0 {
			d.random = func() Point { return Point{float64(r.IntN(5)) * size / 4, float64(r.IntN(5)) * size / 4} }
		}
		for range []int{1, 2, 3, 5, 9, 70}[r.IntN(6)] {
			d.points = append(d.points, d.random())
		}
		if r.IntN(3) == 0 {
			d.Figure = Stroke(d.points, float64(r.IntN(3))*size/16)
		} else {
			d.Figure, d.points = Polygon(d.points), append(d.points, d.points[0])
		}
		test(&d)
	}
}

func along(a, b Point, t float64) Point { return Point{a.X + t*(b.X-a.X), a.Y + t*(b.Y-a.Y)} }

func (d *drawing) inBounds(p Point) Point {
	box := around(d.points).grown(d.radius)
	return Point{min(max(p.X, box.Min.X), box.Max.X), min(max(p.Y, box.Min.Y), box.Max.Y)}
}

// holds goes by distances and angles, and is unsure close to the boundary.
func (d *drawing) holds(p Point) (inside, unsure bool) {
	distance, angle := math.Inf(1), 0.0
	for i, corner := range d.points {
		a, b := d.points[max(i-1, 0)].sub(p), corner.sub(p)
		nearest := a
		if edge := b.sub(a); a != b {
			nearest = along(a, b, min(max(-a.dot(edge)/edge.dot(edge), 0), 1))
		}
		distance, angle = min(distance, math.Hypot(nearest.X, nearest.Y)), angle+math.Atan2(a.cross(b), a.dot(b))
	}
	return distance <= d.radius || d.filled && math.Abs(angle) > math.Pi, distance != 0 && math.Abs(distance-d.radius) < 1e-9
}

func TestCutAgreesWithSampling(t *testing.T) {
	var c Cutter
	eachDrawing(func(d *drawing) {
		for range 10 {
			a, b := d.inBounds(d.random()), d.inBounds(d.random())
			spans := c.Cut(d.Figure, a, b)
			for i := range 33 {
				at := float64(i) / 32
				got := slices.ContainsFunc(spans, func(s Span) bool { return s.From-1e-12 <= at && at <= s.To+1e-12 })
				if want, unsure := d.holds(along(a, b, at)); !unsure && got != want {
					t.Fatalf("%v, radius %v: %v to %v at %v is inside: %v, but the spans are %v", d.points, d.radius, a, b, at, want, spans)
				}
			}
		}
	})
}

func TestClassifyAgreesWithSampling(t *testing.T) {
	var sure [2]int
	eachDrawing(func(d *drawing) {
		for _, corner := range d.points[:min(len(d.points), 5)] {
			// Steps of about a cell, past a corner.
			run, aim := make([]Point, 16), d.random().sub(d.random())
			for i := range run {
				run[i] = along(corner, Point{corner.X + aim.X, corner.Y + aim.Y + d.raster.cell}, (float64(i)-7.5)/64)
			}
			inside, unsure := d.Classify(run)
			for i := range run[1:] {
				if unsure>>i&1 != 0 {
					continue
				}
				sure[inside>>i&1]++
				for _, at := range []float64{0, 0.25, 0.5, 0.75, 1} {
					if want, _ := d.holds(along(run[i], run[i+1], at)); want != (inside>>i&1 != 0) {
						t.Fatalf("%v, radius %v: %v to %v at %v is inside: %v", d.points, d.radius, run[i], run[i+1], at, want)
					}
				}
			}
		}
	})
	if min(sure[0], sure[1]) < 1000 {
		t.Errorf("only %d segments were surely outside, and %d inside", sure[0], sure[1])
	}
}

func TestCutFindsEveryToothOfAComb(t *testing.T) {
	const teeth = 2000
	var outline []Point
	for i := range teeth {
		outline = append(outline, Point{float64(i), 0}, Point{float64(i) + 0.5, 8})
	}
	var c Cutter
	spans := c.Cut(Polygon(append(outline, Point{teeth, 0})), Point{0, 4}, Point{teeth, 4})
	if len(spans) != teeth {
		t.Fatalf("got %d spans, want %d", len(spans), teeth)
	}
	for i, s := range spans {
		if math.Abs(s.From*teeth-float64(i)-0.25)+math.Abs(s.To*teeth-float64(i)-0.75) > 1e-9 {
			t.Fatalf("tooth %d is %v", i, s)
		}
	}
}
