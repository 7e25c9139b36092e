package graze

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/testenv"
	"github.com/graze/graze/internal/workload"
)

func TestSweepAgreesWithScan(t *testing.T) { holdToScan(t, checkSweep) }

func (w *world) sweep(s *Scene) (geom.Capsule, geom.Vec3) {
	body := geom.Capsule{A: w.around(), Radius: oneOf(w, 0, 0.001, 0.03, 0.125) * w.unit}
	body.B = body.A.Add(w.direction().Scale(oneOf(w, 0, 0.03, 0.25, 1) * w.unit))
	if w.chance(0.3) {
		return body, w.direction()
	}
	return body, w.target(s).Sub(oneOf(w, body.A, body.B))
}

func shifted(body geom.Capsule, by geom.Vec3) geom.Capsule {
	return geom.Capsule{A: body.A.Add(by), B: body.B.Add(by), Radius: body.Radius}
}

func checkSweep(t *testing.T, w *world, s, reference *Scene) bool {
	body, direction := w.sweep(reference)
	o := SweepOptions{Filter: w.filter()}
	first, ok := reference.Sweep(body, direction, o)
	switch {
	case ok && w.chance(0.2):
		o.Within = &first.Distance // limits are inclusive
	case ok && w.chance(0.4):
		body = shifted(body, direction.Unit().Scale(first.Distance)) // in contact
		direction = oneOf(w, direction, w.direction(), first.Normal.Cross(w.direction()))
		fallthrough
	default:
		o.Within = oneOf(w, nil, nil, new(0.0), new(0.05*w.unit), new(0.5*w.unit))
	}
	what := fmt.Sprintf("sweep %v along %v with %+v", body, direction, o)
	hits := agree(t, s, reference, what, func(s *Scene) []SweepHit { return listOf(s.Sweep(body, direction, o)) })
	if text := fmt.Sprint(hits); strings.Contains(text, "NaN") || strings.Contains(text, "Inf") {
		t.Fatalf("%s: %s", what, text)
	}
	return len(hits) > 0
}

// The reference is conservative advancement: a body can always move by its
// distance from the scene, and those steps converge on the first contact.
func TestSweepAgreesWithAdvancing(t *testing.T) {
	hits := 0
	eachWorld(t, 10, func(t *testing.T, w *world) {
		if w.uneven {
			return // the kernels' error at an outlier is larger than the scene
		}
		s := w.scene(t)
		for range 10 {
			body, direction := w.sweep(s)
			body.Radius += 0.01 * w.unit
			f, length, slack := w.filter(), 4*w.unit, 1e-6*w.unit
			gap := func(travel float64) float64 {
				at := shifted(body, direction.Unit().Scale(travel))
				near, ok := s.NearestToSegment(geom.Segment{A: at.A, B: at.B}, NearestOptions{Filter: f})
				if !ok {
					return math.Inf(1)
				}
				return near.Distance - body.Radius
			}
			if gap(0) < slack || direction == (geom.Vec3{}) {
				continue
			}
			hit, ok := s.Sweep(body, direction, SweepOptions{Filter: f, Within: &length})
			if ok {
				hits++
				length = hit.Distance
				if math.Abs(gap(length)) > slack || hit.Depth != 0 {
					t.Fatalf("%v along %v: at %+v the gap is %g", body, direction, hit, gap(length))
				}
			}
			for travel := 0.0; travel < length; {
				clearance := gap(travel)
				if clearance < -slack {
					t.Fatalf("%v along %v: %g deep after %g, but the hit is %+v", body, direction, -clearance, travel, hit)
				}
				travel += max(clearance, 0.002*w.unit)
			}
		}
	})
	if hits < 30 {
		t.Errorf("only %d hits: the test has lost its teeth", hits)
	}
}

// heightField returns a mesh of cells × cells squares over the unit square.
func heightField(cells int, height func(x, y float64) float64) (vertices []geom.Vec3, indices []int) {
	for i := range (cells + 1) * (cells + 1) {
		row, column := i/(cells+1), i%(cells+1)
		x, y := float64(column)/float64(cells), float64(row)/float64(cells)
		vertices = append(vertices, v3(x, y, height(x, y)))
		if row < cells && column < cells {
			indices = append(indices, i, i+1, i+cells+2, i, i+cells+2, i+cells+1)
		}
	}
	return vertices, indices
}

// Among triangles much smaller than the body, a short sweep tests boxes itself.
func TestSweepOnAFineMesh(t *testing.T) {
	hills := Mesh(heightField(40, func(x, y float64) float64 { return 0.5 + 0.1*math.Sin(9*x)*math.Cos(7*y) }))
	eachWorld(t, 2, func(t *testing.T, w *world) {
		var s Scene
		mustAdd(t, &s, Shape{Geometry: hills, Tag: 0, Transform: geom.Translation(w.offset).Mul(geom.Scaling(v3(w.unit, w.unit, w.unit)))})
		for range 15 {
			checkSweep(t, w, &s, linear(&s))
		}
		body := geom.Capsule{A: w.offset.Add(v3(0.4, 0.5, 0.8).Scale(w.unit)), B: w.offset.Add(v3(0.6, 0.5, 0.8).Scale(w.unit)), Radius: 0.1 * w.unit}
		allocations := testing.AllocsPerRun(5, func() { s.Sweep(body, v3(0, 0, -1), SweepOptions{Within: new(0.2 * w.unit)}) })
		if allocations != 0 && !testenv.Race {
			t.Errorf("%g allocations", allocations)
		}
	})
}

func TestRestingBodySlidesAndJumps(t *testing.T) {
	floor := Mesh(heightField(12, func(_, _ float64) float64 { return 0 }))
	eachWorld(t, 40, func(t *testing.T, w *world) {
		turn := geom.Rotation(w.direction(), oneOf(w, 0, 1e-9, 7*w.Float64(), 7*w.Float64()))
		place := geom.Translation(w.offset).Mul(turn).Mul(geom.Scaling(v3(w.unit, w.unit, w.unit)))
		var s Scene
		mustAdd(t, &s, Shape{Geometry: floor, Transform: place})
		up, radius := turn.Point(v3(0, 0, 1)), oneOf(w, 0.001, 0.05, 0.2)*w.unit
		body := geom.Capsule{A: place.Point(v3(0.5, oneOf(w, 0.5, 0.47), 0.7)), Radius: radius}
		body.B = body.A.Add(turn.Point(oneOf(w, v3(0, 0, 0), v3(0, 0, 0.2), v3(0.2, 0, 0), workload.Direction(w.Rand).Scale(0.2))).Scale(w.unit))

		landing, ok := s.Sweep(body, up.Scale(-1), SweepOptions{})
		if !ok || landing.Normal.Sub(up).Len() > 1e-6 {
			t.Fatalf("%v lands at %+v, %v", body, landing, ok)
		}
		sunk := oneOf(w, 0, 0, 1e-14, 1e-7, 0.3) * radius
		body = shifted(body, up.Scale(-landing.Distance-sunk))
		for range 20 {
			angle := oneOf(w, 0, math.Pi/4, math.Pi, 7*w.Float64())
			along := turn.Point(v3(math.Cos(angle), math.Sin(angle), 0))
			for _, free := range []geom.Vec3{along, up, along.Add(up.Scale(0.01))} {
				if hit, stuck := s.Sweep(body, free, SweepOptions{}); stuck {
					t.Fatalf("%v, sunk by %g, catches along %v on %+v", body, sunk, free, hit)
				}
			}
			hit, held := s.Sweep(body, along.Sub(up), SweepOptions{})
			if !held || hit.Distance > 1e-7*w.unit || math.Abs(hit.Depth-sunk) > 1e-7*w.unit || hit.Normal.Sub(up).Len() > 1e-6 {
				t.Fatalf("%v, sunk by %g, is held by %+v, %v", body, sunk, hit, held)
			}
			body = shifted(body, along.Scale(0.01*w.unit))
		}
	})
}

func TestSweepByHand(t *testing.T) {
	var s Scene
	floor := mustAdd(t, &s, Shape{Geometry: Mesh([]geom.Vec3{v3(-9, -9, 0), v3(9, -9, 0), v3(9, 9, 0), v3(-9, 9, 0)}, []int{0, 1, 2, 0, 2, 3})})
	rail := mustAdd(t, &s, Shape{Geometry: Polyline([]geom.Vec3{v3(4, -2, 1), v3(4, 6, 1)}), Radius: 0.25, Layers: 2, Tag: "rail"})
	ball := mustAdd(t, &s, Shape{Geometry: Points([]geom.Vec3{v3(8, 0, 1)}), Radius: 1})
	standing, east, west := geom.Capsule{A: v3(0, 0, 0.5), B: v3(0, 0, 1.5), Radius: 0.5}, v3(1, 0, 0), v3(-1, 0, 0)
	onRail := []SweepHit{{Hit{Element{rail, KindLine, 0, 0, "rail"}, 0.25, v3(4, 0, 1)}, 3.25, west, 0}}
	onBall := []SweepHit{{Hit{Element{ball, KindPoint, 0, 0, nil}, 0, v3(8, 0, 1)}, 6.5, west, 0}}
	for name, c := range map[string]struct {
		body      geom.Capsule
		direction geom.Vec3
		SweepOptions
		want []SweepHit
	}{
		"a waist-high rail":  {standing, east.Scale(8), SweepOptions{}, onRail},
		"a tiny direction":   {standing, east.Scale(5e-324), SweepOptions{}, onRail},
		"just in range":      {standing, east, SweepOptions{Within: new(3.25)}, onRail},
		"out of range":       {standing, east, SweepOptions{Within: new(3.2)}, nil},
		"sunk, to the rail":  {shifted(standing, v3(0, 0, -0.125)), east, SweepOptions{}, onRail},
		"layers":             {standing, east, SweepOptions{Filter: Filter{Layers: 1}}, onBall},
		"kinds":              {standing, east, SweepOptions{Filter: Filter{Kinds: KindPoint}}, onBall},
		"the rail cut away":  {standing, east, SweepOptions{Filter: Filter{Planes: []geom.Plane{{Point: v3(5, 0, 0), Normal: east}}}}, onBall},
		"embedded, leaving":  {shifted(standing, v3(3.5, 0, 0)), west, SweepOptions{}, nil},
		"embedded, going in": {shifted(standing, v3(3.5, 0, 0)), east, SweepOptions{}, []SweepHit{{onRail[0].Hit, 0, west, 0.25}}},
		"through the floor's diagonal": {shifted(standing, v3(0, 0, -0.75)), v3(0, 0, -1), SweepOptions{},
			[]SweepHit{{Hit{Element: Element{Shape: floor, Kind: KindTriangle}}, 0, v3(0, 0, 1), 0.75}}},
		"no direction":      {standing, geom.Vec3{}, SweepOptions{}, nil},
		"a NaN direction":   {standing, v3(1, math.NaN(), 0), SweepOptions{}, nil},
		"a NaN range":       {standing, east, SweepOptions{Within: new(math.NaN())}, nil},
		"a negative radius": {geom.Capsule{A: standing.A, B: standing.B, Radius: -0.1}, east, SweepOptions{}, nil},
		"an infinite body":  {geom.Capsule{B: v3(0, 0, math.Inf(1)), Radius: 1}, east, SweepOptions{}, nil},
	} {
		got := listOf(s.Sweep(c.body, c.direction, c.SweepOptions))
		if len(got) != len(c.want) || len(got) == 1 && got[0] != c.want[0] {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}
