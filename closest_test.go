package graze

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/testenv"
	"github.com/graze/graze/internal/workload"
)

func closestOf(t testing.TB, s, other *Scene, o ClosestOptions) []Pair {
	t.Helper()
	best, ok, err := s.ClosestTo(t.Context(), other, o)
	if err != nil {
		t.Fatal(err)
	}
	return listOf(best, ok)
}

// closestOfAllPairs meets the pairs in the order of ties.
func closestOfAllPairs(s *Scene, o ClosestOptions, oneScene bool) (best []Pair) {
	setB := elementsOf(s, o.B)
	for _, a := range elementsOf(s, o.A) {
		for _, b := range setB {
			if oneScene && a.lineID() == b.lineID() || o.AcceptPair != nil && !o.AcceptPair(a.element(), b.element()) {
				continue
			}
			near, _ := between(member{&a, &o.A}, member{&b, &o.B}, oneScene)
			if (o.Within == nil || near.Distance <= *o.Within) && (best == nil || near.Distance < best[0].Distance) {
				best = []Pair{pairAt(a.element(), b.element(), &near)}
			}
		}
	}
	return best
}

func checkClosest(t *testing.T, w *world, s, reference *Scene) bool {
	o, twoScenes := ClosestOptions{A: w.few(reference, w.filter(), 6), B: w.few(reference, w.filter(), 150)}, w.chance(0.3)
	if w.chance(0.5) {
		o.A, o.B = o.B, o.A
	}
	if w.chance(0.3) {
		o.AcceptPair = func(a, b Element) bool { return (a.Line+2*b.Line+b.Segment)%3 != 0 }
	}
	if w.chance(0.3) {
		o.Within = new(oneOf(w, -0.01, 0, 0.125, 0.5) * w.unit)
	}
	want := closestOfAllPairs(reference, o, !twoScenes)
	if want != nil && w.chance(0.2) {
		o.Within = &want[0].Distance // limits are inclusive
	}
	what := fmt.Sprintf("closest with %+v, two scenes: %t", o, twoScenes)
	got := agree(t, s, reference, what, func(s *Scene) []Pair { return closestOf(t, s, twinOf(s, twoScenes), o) })
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s:\n got %+v\nwant %+v", what, got, want)
	}
	return got != nil
}

func TestClosestAgreesWithAllPairs(t *testing.T) {
	hits, queries := 0, 0
	eachWorld(t, 5, func(t *testing.T, w *world) {
		s := w.scene(t)
		for range 8 {
			queries++
			if checkClosest(t, w, s, linear(s)) {
				hits++
			}
		}
	})
	if hits < queries/5 {
		t.Errorf("only %d of %d queries found a pair: the test has lost its teeth", hits, queries)
	}
}

func TestClosestByHand(t *testing.T) {
	triangle := func(a, b, c geom.Vec3) Shape { return Shape{Geometry: Mesh([]geom.Vec3{a, b, c}, []int{0, 1, 2})} }
	floor := triangle(v3(0, 0, 0), v3(8, 0, 0), v3(0, 8, 0))
	rail := Shape{Geometry: Polyline(inPlane(0, 0, 4, 0, 8, 0)), Radius: 0.5}
	spike := triangle(v3(1, 1, 2), v3(1, 1, 6), v3(5, 1, 6))
	for _, c := range []struct {
		name     string
		a, b     Shape
		planes   []geom.Plane // of b
		onA, onB geom.Vec3
		distance float64
	}{
		{"tubes that overlap", rail, Shape{Geometry: Polyline([]geom.Vec3{v3(6, -1, 1), v3(6, 1, 1)}), Radius: 1}, nil, v3(6, 0, 0), v3(6, 0, 1), -0.5},
		{"tube and ball", rail, Shape{Geometry: Points(inPlane(9, 9, 2, 3)), Radius: 1}, nil, v3(2, 0, 0), v3(2, 3, 0), 1.5},
		{"face and tube", floor, Shape{Geometry: Polyline([]geom.Vec3{v3(2, 2, 5), v3(2, 2, 3)}), Radius: 1}, nil, v3(2, 2, 0), v3(2, 2, 3), 2},
		{"face and corner", floor, spike, nil, v3(1, 1, 0), v3(1, 1, 2), 2},
		{"edge and edge", floor, triangle(v3(4, -1, -1), v3(4, -1, 1), v3(4, -5, 0)), nil, v3(4, 0, 0), v3(4, -1, 0), 1},
		{"face and cut triangle", floor, spike, []geom.Plane{{Point: v3(3, 0, 0), Normal: v3(1, 0, 0)}}, v3(3, 1, 0), v3(3, 1, 4), 4},
		{"triangles that cross", floor, triangle(v3(1, 1, -1), v3(1, 1, 1), v3(-9, 1, 1)), []geom.Plane{{Point: v3(1, 0, 0), Normal: v3(1, 0, 0)}}, v3(1, 1, 0), v3(1, 1, 0), 0},
	} {
		s := new(Scene)
		c.b.Layers = 2
		mustAdd(t, s, c.a)
		mustAdd(t, s, c.b)
		a, b := Filter{Layers: 1}, Filter{Layers: 2, Planes: c.planes}
		got := closestOf(t, s, nil, ClosestOptions{A: a, B: b})[0]
		if got.A.Point != c.onA || got.B.Point != c.onB || got.Distance != c.distance {
			t.Errorf("%s: got %+v", c.name, got)
		}
		if back := closestOf(t, s, nil, ClosestOptions{A: b, B: a})[0]; back != (Pair{got.B, got.A, got.Distance}) {
			t.Errorf("%s: got %+v, but the other way round %+v", c.name, got, back)
		}
	}
}

// armInWorld returns strokes on layer 1, and six tubes on layer 2.
func armInWorld(t testing.TB, strokes [][]geom.Vec3, build func(testing.TB, [][]geom.Vec3) *Scene) *Scene {
	s := build(t, strokes)
	mustAdd(t, s, Shape{Geometry: Polyline(divided(v3(0.4, 0.5, 0.5), v3(0.6, 0.5, 0.5), 6)), Radius: 0.001, Layers: 2})
	return s
}

func TestClosestLooksAtLittleOfTheLargerSet(t *testing.T) {
	s, asked := armInWorld(t, workload.Strokes(50_000), asOneShape), 0
	mustAdd(t, s, Shape{Geometry: Polyline(divided(v3(0.4, 0.5, 0.5), v3(0.6, 0.5, 0.5), 20)), Layers: 4})
	arm, cable, rest := Filter{Layers: 2}, Filter{Layers: 4}, Filter{Layers: 1, Accept: func(Element) bool { asked++; return true }}
	for _, o := range []ClosestOptions{{A: arm, B: rest}, {A: rest, B: arm}, {A: cable, B: rest}, {A: rest, B: cable}} {
		asked = 0
		if closestOf(t, s, nil, o) == nil || asked > 1000 {
			t.Errorf("between layers %d and %d: no pair, or %d elements were looked at", o.A.Layers, o.B.Layers, asked)
		}
	}
}

func TestClosestAllocatesNothing(t *testing.T) {
	if testenv.Race {
		t.Skip("the race detector empties pools")
	}
	s, ctx := armInWorld(t, workload.Strokes(1000), asOneShape), t.Context()
	mustAdd(t, s, Shape{Geometry: Mesh(inPlane(0, 0, 1, 0, 0, 1), []int{0, 1, 2})})
	vertices, indices := workload.BumpySphere(600)
	for _, lift := range []float64{0, 0.001} {
		mustAdd(t, s, Shape{Geometry: Mesh(vertices, indices), Transform: geom.Translation(v3(0, 0, lift)), Layers: 4})
	}
	for _, c := range []struct {
		other *Scene
		a, b  uint64
		kinds Kind
	}{{nil, 1, 2, 0}, {s.Clone(), 1, 2, 0}, {nil, 1, 6, 0}, {s.Clone(), 4, 4, KindTriangle}} {
		if n := testing.AllocsPerRun(20, func() {
			calls := 0
			accept := func(Element) bool { calls++; return true }
			_, ok, _ := s.ClosestTo(ctx, c.other, ClosestOptions{
				A:      Filter{Layers: c.a, Kinds: c.kinds, Accept: accept, Planes: []geom.Plane{{Normal: v3(1, 0, 0)}}},
				B:      Filter{Layers: c.b, Kinds: c.kinds, Accept: accept},
				Within: new(5.0), AcceptPair: func(_, _ Element) bool { calls++; return true },
			})
			if !ok || calls == 0 {
				t.Error("no pair, or no filter was called")
			}
		}); n != 0 {
			t.Errorf("between layers %d and %d: %g allocations", c.a, c.b, n)
		}
	}
}

func TestClosestAmongLongLines(t *testing.T) {
	// Each line is nearer to all of itself than to the rest, and the gap is at its far end.
	const n = 8192
	s := asOneShape(t, [][]geom.Vec3{divided(v3(0, 0, 0), v3(1, 0, 0), n), divided(v3(5, 0, 0), v3(4, 0, 0), n)})
	if got := closestOf(t, s, nil, ClosestOptions{})[0]; got.Distance != 3 || got.A.Line != 0 || got.A.Segment != n-1 || got.B.Segment != n-1 {
		t.Errorf("got %+v", got)
	}
	wall := mustAdd(t, s, Shape{Geometry: Mesh([]geom.Vec3{v3(2, -1, -1), v3(2, 1, -1), v3(2, 0, 1)}, []int{0, 1, 2}), Layers: 4})
	if got := closestOf(t, s, nil, ClosestOptions{A: Filter{Kinds: KindLine}, B: Filter{Layers: 5}})[0]; got.Distance != 1 || got.B.Shape != wall {
		t.Errorf("with a wall: got %+v", got)
	}
	if got := closestOf(t, asOneShape(t, [][]geom.Vec3{make([]geom.Vec3, n)}), nil, ClosestOptions{}); got != nil {
		t.Errorf("a line was its own partner: %+v", got)
	}
}

func TestClosestAmongLinesThatAllMeet(t *testing.T) {
	const n = 2000
	lines := func(count int) *Scene {
		meeting := slices.Repeat([][]geom.Vec3{inPlane(0, 0, 1, 1)}, count)
		return sceneOf(t, Shape{Geometry: Polylines(append([][]geom.Vec3{inPlane(8, 8, 9, 9)}, meeting...)), Radius: 0.25})
	}
	s := lines(n)
	for name, other := range map[string]*Scene{"itself": s, "fewer": lines(n / 2), "more": lines(2 * n)} {
		pairs := 0
		got := closestOf(t, s, other, ClosestOptions{AcceptPair: func(a, b Element) bool {
			pairs++
			// The first line of A to count has only a late partner.
			return a.Line > 7 && b.Line > 0 || a.Line == 7 && b.Line == n/4
		}})[0]
		if got.Distance != -0.5 || got.A.Line != 7 || got.B.Line != n/4 || pairs > n*n/4 {
			t.Errorf("against %s: got %+v after %d pairs", name, got, pairs)
		}
	}
}

func TestClosestErrors(t *testing.T) {
	s := asOneShape(t, slices.Repeat(lattice(1), 500))
	for _, o := range []ClosestOptions{{Within: new(math.NaN())}, {A: Filter{Planes: []geom.Plane{{}}}}} {
		if _, ok, err := s.Closest(t.Context(), o); ok || err == nil {
			t.Errorf("%+v: got %t, %v", o, ok, err)
		}
	}
	for name, other := range map[string]*Scene{"itself": s, "a few segments": asOneShape(t, lattice(1))} {
		ctx, cancel := context.WithCancel(t.Context())
		pairs := 0
		_, ok, err := s.ClosestTo(ctx, other, ClosestOptions{AcceptPair: func(_, _ Element) bool { pairs++; cancel(); return true }})
		cancel()
		if ok || !errors.Is(err, context.Canceled) || pairs > 256 {
			t.Errorf("against %s, cancelled at the first pair: got %t, %v after %d", name, ok, err, pairs)
		}
	}
}

// hillsAndCopy returns a mesh with a tree of its own, and a scene with a copy placed by m.
func hillsAndCopy(t *testing.T, w *world, m geom.Mat4) (s, other *Scene) {
	vertices, indices := heightField(9, func(x, y float64) float64 { return 0.5 + 0.2*math.Sin(5*x)*math.Cos(4*y) })
	for i, v := range vertices {
		vertices[i] = w.snap(v)
	}
	hills := Mesh(vertices, indices)
	return sceneOf(t, Shape{Geometry: hills}), sceneOf(t, Shape{Geometry: hills, Transform: m})
}

func TestClosestBetweenMeshes(t *testing.T) {
	eachWorld(t, 1, func(t *testing.T, w *world) {
		for _, m := range []geom.Mat4{w.transform(), geom.Translation(v3(0, 0, w.unit/16))} {
			s, other := hillsAndCopy(t, w, m)
			got, want := closestOf(t, s, other, ClosestOptions{}), closestOf(t, linear(s), other, ClosestOptions{})
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("with %v:\n got %+v\nwant %+v", m, got, want)
			}
		}
	})
}

func TestClosestAmongMeshesThatCrossAllOver(t *testing.T) {
	vertices, indices := workload.BumpySphere(600)
	ball := Mesh(vertices, indices)
	s, other := sceneOf(t, Shape{Geometry: ball}), sceneOf(t, Shape{Geometry: ball, Transform: geom.Translation(v3(0.001, 0.002, 0.003))})
	for name, o := range map[string]ClosestOptions{
		"whole":    {},
		"filtered": {A: Filter{Accept: func(e Element) bool { return e.Line > 40 }}, B: Filter{Accept: func(e Element) bool { return e.Line%3 == 0 }}},
		"cut":      {A: Filter{Planes: []geom.Plane{{Point: v3(0.5, 0.5, 0.5), Normal: v3(1, 1, 0)}}}},
		"by pairs": {AcceptPair: func(a, b Element) bool { return a.Line > b.Line+1 }},
	} {
		got := agree(t, s, linear(s), name, func(s *Scene) []Pair { return closestOf(t, s, other, o) })
		if got[0].Distance != 0 {
			t.Errorf("%s: the meshes do not cross: %+v", name, got)
		}
	}
}

// Whole sets, with no Accept to thin them, leave all the pruning to the bounds.
func TestClosestBetweenWholeScenes(t *testing.T) {
	eachWorld(t, 4, func(t *testing.T, w *world) {
		scene := func() *Scene {
			name := oneOf(w, "scattered", "bundle", "cloud", "mesh")
			size := oneOf(w, 24, 160)
			if name == "scattered" || name == "bundle" {
				size /= 4
			}
			shape := Shape{Geometry: plainShapes[name](w, size), Radius: oneOf(w, 0, 0, 0.01) * w.unit, Tag: 0}
			s := sceneOf(t, shape)
			shape.Transform = w.transform()
			mustAdd(t, s, shape)
			if w.chance(0.5) {
				must(t, s.Remove(1))
			}
			return s
		}
		s, other := scene(), oneOf(w, nil, scene(), scene())
		o := ClosestOptions{A: Filter{Planes: w.filter().Planes}, B: Filter{Planes: w.filter().Planes}}
		want := closestOf(t, linear(s), other, o)
		if want != nil && w.chance(0.3) {
			o.Within = &want[0].Distance
		}
		got := closestOf(t, s, other, o)
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("with %+v:\n got %+v\nwant %+v", o, got, want)
		}
	})
}

// A set of a few segments is searched from each in turn.
func TestClosestFromFewSegments(t *testing.T) {
	const armLayer = 1 << 20
	eachWorld(t, 4, func(t *testing.T, w *world) {
		s := w.scene(t)
		holder, withArm, withRest := s, (*Scene)(nil), (*Scene)(nil)
		if w.chance(0.5) {
			holder = new(Scene)
			withArm, withRest = holder, s
		}
		mustAdd(t, holder, Shape{
			Geometry: Polylines([][]geom.Vec3{w.line(4), w.line(2), w.line(1)}), Radius: oneOf(w, 0, 0.0625) * w.unit, Layers: armLayer,
		})
		arm, rest := w.filter(), w.filter()
		arm.Layers, arm.Accept, rest.Accept = armLayer, nil, nil
		if w.chance(0.5) {
			rest.Accept = func(e Element) bool { return (e.Line+e.Segment)%3 != 0 }
		}
		if !holder.hasFewSegments(&arm) {
			t.Fatal("the arm is too large for this test")
		}
		agree(t, s, linear(s), "to the arm", func(s *Scene) []Pair {
			return closestOf(t, s, withArm, ClosestOptions{A: rest, B: arm})
		})
		agree(t, holder, linear(holder), "from the arm", func(s *Scene) []Pair {
			return closestOf(t, s, withRest, ClosestOptions{A: arm, B: rest})
		})
	})
}

func TestClosestAmongLongDiagonalLines(t *testing.T) {
	const n = 5000
	s, pairs := asOneShape(t, parallelLines(n, v3(1, 2, 3))), 0
	closestOf(t, s, nil, ClosestOptions{AcceptPair: func(_, _ Element) bool { pairs++; return true }})
	if pairs > 100*n {
		t.Errorf("%d pairs were measured", pairs)
	}
	few := ClosestOptions{A: Filter{Accept: func(e Element) bool { return e.Line%500 == 77 }}}
	agree(t, s, linear(s), "closest", func(s *Scene) []Pair { return closestOf(t, s, nil, few) })
}
