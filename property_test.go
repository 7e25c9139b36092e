package graze

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/graze/graze/geom"
)

// A check holds one random query on s to the reference, and reports a hit.
type check func(t *testing.T, w *world, s, reference *Scene) bool

func TestPickAgreesWithScan(t *testing.T)    { holdToScan(t, checkPick) }
func TestNearestAgreesWithScan(t *testing.T) { holdToScan(t, checkNearest) }
func TestCastAgreesWithScan(t *testing.T)    { holdToScan(t, checkCast) }

func holdToScan(t *testing.T, check check) {
	hits, queries := 0, 0
	eachWorld(t, 12, func(t *testing.T, w *world) {
		s := w.scene(t)
		for range 25 {
			w.roam()
			queries++
			if check(t, w, s, linear(s)) {
				hits++
			}
		}
	})
	if hits < queries/5 {
		t.Errorf("only %d of %d queries hit anything: the test has lost its teeth", hits, queries)
	}
}

// checkBoth also requires that a list begins with the single result.
func checkBoth[R any](t *testing.T, s, reference *Scene, what string, one func(*Scene) (R, bool), all func(*Scene) []R) bool {
	t.Helper()
	best := agree(t, s, reference, what, func(s *Scene) []R { return listOf(one(s)) })
	list := agree(t, s, reference, what+", all", all)
	if len(best) != min(len(list), 1) || len(best) > 0 && !reflect.DeepEqual(best[0], list[0]) {
		t.Fatalf("%s: the best is %+v, but the list is %+v", what, best, list)
	}
	if text := fmt.Sprint(best); strings.Contains(text, "NaN") || strings.Contains(text, "Inf") {
		t.Fatalf("%s: %s", what, text)
	}
	return len(best) > 0
}

func checkPick(t *testing.T, w *world, s, reference *Scene) bool {
	cam := w.camera(t)
	at := w.cursor(reference, cam)
	o := PickOptions{
		Filter: w.filter(), Radius: oneOf(w, 0, 1, 5, 5, 40, math.Inf(1)), Rank: oneOf(w, RankNearest, RankFront),
		Vertices: w.chance(0.15), XRay: w.chance(0.3), Count: oneOf(w, 0, 1, 4),
	}
	if o.Radius > 5 {
		o.XRay = o.XRay || w.chance(0.8) // or the scan takes quadratic time
	}
	return checkBoth(t, s, reference, fmt.Sprintf("pick at %v with %+v", at, o),
		func(s *Scene) (PickHit, bool) { return s.Pick(cam, at, o) },
		func(s *Scene) []PickHit { return s.PickAll(nil, cam, at, o) })
}

func checkNearest(t *testing.T, w *world, s, reference *Scene) bool {
	from := geom.Segment{A: w.around()}
	from.B = oneOf(w, from.A, from.A, w.around(), from.A.Add(w.direction().Scale(0.01*w.unit)))
	o := NearestOptions{Filter: w.filter(), Count: oneOf(w, 0, 1, 3, 20)}
	if w.chance(0.5) {
		o.Within = new(oneOf(w, -0.01, 0, 0.125, 0.5) * w.unit)
	}
	if best, ok := reference.NearestToSegment(from, o); ok && w.chance(0.2) {
		o.Within = &best.Distance // limits are inclusive
	}
	return checkBoth(t, s, reference, fmt.Sprintf("nearest to %v with %+v", from, o),
		func(s *Scene) (NearestHit, bool) { return s.NearestToSegment(from, o) },
		func(s *Scene) []NearestHit { return s.NearestAllToSegment(nil, from, o) })
}

func checkCast(t *testing.T, w *world, s, reference *Scene) bool {
	ray := geom.Ray{Origin: w.around(), Direction: w.direction()}
	if w.chance(0.1) {
		ray.Origin = ray.Origin.Sub(ray.Direction.Scale(1e4 * w.unit))
	} else if w.chance(0.7) {
		ray.Direction = w.target(reference).Sub(ray.Origin)
	}
	o := CastOptions{
		Filter: w.filter(), Radius: oneOf(w, 0, 0, 0.001, 0.125) * w.unit,
		Within: oneOf(w, nil, nil, nil, new(0.0), new(0.5*w.unit), new(0.5*w.unit)), Count: oneOf(w, 0, 0, 2),
	}
	if best, ok := reference.Cast(ray, o); ok && w.chance(0.2) {
		o.Within = &best.Distance
	}
	return checkBoth(t, s, reference, fmt.Sprintf("cast %v with %+v", ray, o),
		func(s *Scene) (CastHit, bool) { return s.Cast(ray, o) },
		func(s *Scene) []CastHit { return s.CastAll(nil, ray, o) })
}
