package graze

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/workload"
)

type deviationOutcome struct {
	Deviation Deviation
	Strays    []Stray
	Err       error
}

func deviationOf(t testing.TB, s *Scene, o DeviationOptions, within float64) (out deviationOutcome) {
	out.Deviation, out.Err = s.Deviation(t.Context(), o)
	err := s.Strays(t.Context(), o, within, func(stray Stray) bool {
		out.Strays = append(out.Strays, stray)
		return true
	})
	if fmt.Sprint(err) != fmt.Sprint(out.Err) {
		t.Fatalf("Deviation gave %v, and Strays %v", out.Err, err)
	}
	return out
}

// recut returns the same line through other vertices: its own, and one more on each segment.
func recut(line []geom.Vec3, at float64) (cut []geom.Vec3) {
	for i, p := range line {
		if i > 0 {
			cut = append(cut, geom.Segment{A: line[i-1], B: p}.At(at))
		}
		cut = append(cut, p)
	}
	return cut
}

func TestDeviationAgreesWithSamples(t *testing.T) {
	strays := 0
	eachWorld(t, 24, func(t *testing.T, w *world) {
		w = w.tame()
		s, lines := new(Scene), [][]geom.Vec3{w.line(12), w.line(5), {w.point(), w.point()}, w.line(1)}
		a := Shape{Geometry: Polylines(lines), Radius: oneOf(w, 0, 0.1) * w.unit, Transform: oneOf(w, geom.Mat4{}, w.transform()), Layers: 4, Tag: 1}
		b := a
		lines[0], lines[w.IntN(4)] = recut(lines[0], w.Float64()), w.line(7)
		slices.Reverse(lines[1])
		b.Geometry, b.Layers = Polylines(lines), 2
		mustAdd(t, s, a)
		for _, shape := range oneOf(w, []Shape{b}, []Shape{b}, []Shape{w.strip()}, []Shape{b, w.strip()}) {
			mustAdd(t, s, shape)
		}
		o := DeviationOptions{A: w.filter(), B: w.filter(), Tolerance: oneOf(w, 1e-12, 1e-6, 1e-3) * w.unit}
		o.A.Layers, o.B.Layers = 4, 2
		within := oneOf(w, 0, 0.01, 0.125, 0.25) * w.unit
		what := fmt.Sprintf("deviation with %+v, within %g", o, within)
		got := agree(t, s, linear(s), what, func(s *Scene) deviationOutcome { return deviationOf(t, s, o, within) })
		if got.Err == nil {
			holdDirection(t, w, s, o, within, got, false)
			holdDirection(t, w, s, o, within, got, true)
		}
		strays += len(got.Strays)
	})
	if strays < 40 {
		t.Errorf("only %d strays", strays)
	}
}

// holdDirection holds what was found on one side to samples of the distance from the other.
func holdDirection(t *testing.T, w *world, s *Scene, o DeviationOptions, within float64, got deviationOutcome, onB bool) {
	t.Helper()
	from, to, furthest := o.A, o.B, got.Deviation.AToB
	// The profile looks for least values, on a pair's A.
	turned := func(p Pair) Pair { return Pair{p.A, p.B, -p.Distance} }
	if onB {
		from, to, furthest = o.B, o.A, got.Deviation.BToA
		turned = func(p Pair) Pair { return Pair{p.B, p.A, -p.Distance} }
	}
	side, _ := modelSide(s, from, KindLine|KindPoint)
	if (furthest == nil) != (len(side) == 0) {
		t.Fatalf("got %+v from %d segments", furthest, len(side))
	}
	targets, slack := elementsOf(s, to), w.rounding()
	distance := func(p geom.Vec3) float64 { return distanceTo(p, targets, &to) }
	if furthest != nil && (math.Abs(distance(turned(*furthest).A.Point)-furthest.Distance) > slack || furthest.Distance > got.Deviation.Distance) {
		t.Fatalf("got %+v, which is not the distance there", furthest)
	}
	eachLine(side, func(line []modelSegment) {
		var pairs []Pair
		var strays []Stray
		for _, stray := range got.Strays {
			if pair := turned(stray.Pair); stray.OnB == onB && (lineID{pair.A.Shape, pair.A.Line}) == line[0].lineID() {
				pairs, strays = append(pairs, pair), append(strays, stray)
			}
		}
		value := func(_ *modelSegment, p geom.Vec3) float64 { return -distance(p) }
		(&profile{line, value, -within, slack, o.Tolerance, false, false}).hold(t, "strays", pairs)
		for _, m := range line {
			for range 8 {
				u := m.kept.at(w.Float64())
				at, there := float64(m.segment)+u, distance(m.ends().At(u))
				listed := slices.ContainsFunc(strays, func(s Stray) bool { return m.kind == KindPoint || s.From <= at && at <= s.To })
				if there > furthest.Distance+o.Tolerance+slack || listed != (there > within) && math.Abs(there-within) > slack {
					t.Fatalf("the distance at %g is %g, but got %+v, and beyond %g %+v", at, there, furthest, within, strays)
				}
			}
		}
	})
}

func TestDeviationOfAnySceneAgreesWithScan(t *testing.T) {
	eachWorld(t, 2, func(t *testing.T, w *world) {
		s := w.scene(t)
		o := DeviationOptions{A: w.few(s, w.filter(), 40), B: w.few(s, w.filter(), 40)}
		agree(t, s, linear(s), fmt.Sprintf("deviation with %+v", o), func(s *Scene) deviationOutcome { return deviationOf(t, s, o, 0.1*w.unit) })
		if same := deviationOf(t, s, DeviationOptions{A: Filter{Kinds: KindLine | KindPoint}}, 0); same.Err == nil &&
			(same.Deviation.Distance != 0 || same.Strays != nil) {
			t.Errorf("from itself: %+v, %+v", same.Deviation.AToB, same.Strays)
		}
	})
}

func TestDeviationByHand(t *testing.T) {
	// B lacks a cut of length 80 whose ends it has.
	s := asOneShape(t, [][]geom.Vec3{inPlane(0, 0, 10, 0, 90, 0, 100, 0)})
	other := asOneShape(t, [][]geom.Vec3{inPlane(0, 0, 10, 0), inPlane(90, 0, 100, 0), inPlane(5, 3)})
	got := deviationOf(t, s, DeviationOptions{Other: other}, 2)
	if d := got.Deviation; math.Abs(d.Distance-40)+d.AToB.A.Point.Sub(v3(50, 0, 0)).Len() > 1e-12 || d.BToA.Distance != 3 || d.BToA.B.Kind != KindPoint {
		t.Errorf("got %+v and %+v", d.AToB, d.BToA)
	}
	if s := got.Strays; len(s) != 2 || math.Abs(s[0].From-1.025)+math.Abs(s[0].To-1.975) > 1e-12 || s[0].OnB ||
		s[1] != (Stray{Pair: *got.Deviation.BToA, OnB: true}) {
		t.Errorf("got %+v", s)
	}
	if got := deviationOf(t, s, DeviationOptions{Other: other}, 40); got.Strays != nil {
		t.Errorf("the limit is inclusive, but got %+v", got.Strays)
	}
	calls := 0
	if err := s.Strays(t.Context(), DeviationOptions{Other: other}, 2, func(Stray) bool { calls++; return false }); err != nil || calls != 1 {
		t.Errorf("told to stop: %d calls, %v", calls, err)
	}
}

func TestDeviationSearchesLittle(t *testing.T) {
	const firstSearches = 6 // on the first segment
	strokes, floor := workload.Strokes(2000), new(Scene)
	mustAdd(t, floor, Shape{Geometry: terrain(20, 1, level)})
	changed := func(change func([]geom.Vec3) []geom.Vec3) *Scene {
		var lines [][]geom.Vec3
		for _, line := range strokes {
			lines = append(lines, change(slices.Clone(line)))
		}
		return asOneShape(t, lines)
	}
	rail := func(y float64, n int) *Scene {
		return asOneShape(t, [][]geom.Vec3{divided(v3(0, y, 1), v3(1, y, 1), n)})
	}
	for name, c := range map[string]struct {
		a, b     *Scene
		distance float64
		searches int
	}{
		"equal":         {asOneShape(t, strokes), asOneShape(t, strokes), 0, len(strokes)},
		"reversed":      {asOneShape(t, strokes), changed(func(l []geom.Vec3) []geom.Vec3 { slices.Reverse(l); return l }), 0, len(strokes)},
		"cut elsewhere": {changed(func(l []geom.Vec3) []geom.Vec3 { return recut(l, 0.3) }), changed(func(l []geom.Vec3) []geom.Vec3 { return recut(l, 0.6) }), 0, len(strokes)},
		"parallel":      {rail(0, 700), rail(0.5, 1100), 0.5, 0},
		"over a mesh":   {rail(0.33, 1), floor, 1, 80},
	} {
		poll := cancelPoll{ctx: t.Context()}
		directions, _ := c.a.directions(&poll, &DeviationOptions{Other: c.b}, 0)
		for _, d := range directions {
			if got := d.furthest(&poll); got.Distance != c.distance || d.search.searches > c.searches+firstSearches {
				t.Errorf("%s: got %g after %d searches, want %g after %d", name, got.Distance, d.search.searches, c.distance, c.searches)
			}
		}
	}
}

func TestDeviationErrors(t *testing.T) {
	s, triangles := asOneShape(t, lattice(2)), Filter{Kinds: KindTriangle}
	mustAdd(t, s, Shape{Geometry: terrain(1, 1, level)})
	for want, o := range map[string]DeviationOptions{
		"the tolerance is -1: it must be from 0 to 1e+145":           {Tolerance: -1},
		"a section plane of side B is out of range or has no normal": {B: Filter{Planes: []geom.Plane{{}}}},
		"side A has no lines to check, nor points or triangles":      {A: Filter{Layers: 2}},
		"side B has no lines to check, nor points or triangles":      {Other: new(Scene)},
		"both sides have only triangles, and no lines to check":      {A: triangles, B: triangles},
	} {
		if err := deviationOf(t, s, o, 0).Err; err == nil || err.Error() != "graze: "+want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	for _, within := range []float64{-1, math.NaN()} {
		if s.Strays(t.Context(), DeviationOptions{}, within, nil) == nil {
			t.Errorf("the distance %g was taken", within)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.Deviation(ctx, DeviationOptions{}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}
