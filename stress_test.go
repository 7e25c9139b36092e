package graze

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
)

// crowd is enough elements for a geometry to keep a tree of its own.
const crowd = 2500

// facingOrigin returns a camera on the Z axis, 10 units of the given size from
// the origin, and the pixel of the origin.
func facingOrigin(t *testing.T, unit float64) (*camera.Camera, camera.Pixel) {
	return configured(t, camera.Config{
		View:       camera.LookAt(v3(0, 0, 10*unit), geom.Vec3{}, v3(0, 1, 0)),
		Projection: camera.Perspective(1, 1, unit, 100*unit),
		Viewport:   camera.Viewport{Width: 100, Height: 100},
	}), camera.Pixel{X: 50, Y: 50}
}

// meetAtOrigin checks that every query finds all the lines of a scene in which
// they tie at the origin, and prefers the first.
func meetAtOrigin(t *testing.T, s *Scene, first ID, lines int) {
	t.Helper()
	cam, at := facingOrigin(t, 1)
	origin, ray := geom.Vec3{}, geom.Ray{Origin: v3(0, 0, 8), Direction: v3(0, 0, -1)}
	near, _ := s.Nearest(origin, NearestOptions{})
	cast, _ := s.Cast(ray, CastOptions{Radius: 1})
	pick, _ := s.Pick(cam, at, PickOptions{Radius: 5})
	snap, _ := s.Snap(cam, at, SnapOptions{Radius: 5})
	for query, hit := range map[string]Hit{"Nearest": near.Hit, "Cast": cast.Hit, "Pick": pick.Hit, "Snap": snap.Target} {
		if hit.Element != (Element{Shape: first, Kind: KindLine}) || hit.Point != origin {
			t.Errorf("%s gave %+v, want the first segment of shape %d at the origin", query, hit, first)
		}
	}
	for query, count := range map[string]int{
		"NearestAll": len(s.NearestAll(nil, origin, NearestOptions{Within: new(0.0)})),
		"CastAll":    len(s.CastAll(nil, ray, CastOptions{Radius: 5})),
		"PickAll":    len(s.PickAll(nil, cam, at, PickOptions{Radius: math.Inf(1)})),
		"Select":     len(s.Select(nil, SphereRegion(origin, 5), SelectOptions{})),
	} {
		if count != lines {
			t.Errorf("%s gave %d lines, want %d", query, count, lines)
		}
	}
}

func TestCoincidentLines(t *testing.T) {
	star := make([][]geom.Vec3, crowd)
	for i := range star {
		star[i] = inPlane(0, 0, float64(i+1)/crowd, 1)
	}
	flatten := geom.Scaling(geom.Vec3{})
	for name, shape := range map[string]Shape{
		"one line of no length": {Geometry: Polyline(make([]geom.Vec3, 16*crowd))},
		"to and fro":            {Geometry: Polyline(slices.Repeat(inPlane(0, 0, 1, 0), crowd))},
		"lines of no length":    {Geometry: Polylines(slices.Repeat([][]geom.Vec3{inPlane(0, 0, 0, 0)}, crowd))},
		"identical lines":       {Geometry: Polylines(slices.Repeat([][]geom.Vec3{inPlane(0, 0, 1, 1)}, crowd))},
		"from one point":        {Geometry: Polylines(star)},
		"scaled to nothing":     {Geometry: Polylines(star), Transform: flatten},
	} {
		t.Run(name, func(t *testing.T) {
			s, last := sceneOf(t, shape), shape.Geometry.Lines()-1
			meetAtOrigin(t, s, 1, last+1)
			must(t, s.SetTransform(1, geom.Identity()))
			must(t, s.MoveVertex(1, last, 1, v3(0, -7, 0)))
			if hit, _ := s.Nearest(v3(0, -8, 0), NearestOptions{}); hit.Line != last || hit.Distance != 1 {
				t.Errorf("the moved vertex was not found: got %+v", hit)
			}
		})
	}
}

func TestIdenticalShapesLeaveOneByOne(t *testing.T) {
	const shapes = 500
	s := sceneOf(t, slices.Repeat([]Shape{{Geometry: Polyline(inPlane(0, 0, 1, 1))}}, shapes)...)
	meetAtOrigin(t, s, 1, shapes)
	order := rand.New(rand.NewPCG(1, 1)).Perm(shapes)
	for done, i := range order {
		if done%100 == 99 {
			meetAtOrigin(t, s, ID(slices.Min(order[done:])+1), shapes-done)
		}
		must(t, s.SetTransform(ID(i+1), geom.Translation(v3(0, 0, 20))))
	}
	for done, i := range order {
		if hit, _ := s.Nearest(geom.Vec3{}, NearestOptions{}); hit.Shape != ID(slices.Min(order[done:])+1) || hit.Distance != 20 {
			t.Fatalf("after %d removals, got %+v", done, hit)
		}
		must(t, s.Remove(ID(i+1)))
	}
	if hit, found := s.Nearest(geom.Vec3{}, NearestOptions{}); found {
		t.Errorf("the empty scene gave %+v", hit)
	}
}

func TestExtremeUnits(t *testing.T) {
	for _, unit := range []float64{1e-140, 1, 1e140} {
		s := sceneOf(t,
			Shape{Geometry: Polyline([]geom.Vec3{{X: -unit}, {X: unit}}), Radius: unit / 2},
			Shape{Geometry: Polyline([]geom.Vec3{{Y: -unit, Z: -2 * unit}, {Y: unit, Z: -2 * unit}})})
		cam, at := facingOrigin(t, unit)
		pick, _ := s.Pick(cam, at, PickOptions{})
		cast, _ := s.Cast(geom.Ray{Origin: cam.Eye(), Direction: v3(0, 0, -unit)}, CastOptions{})
		near, _ := s.Nearest(cam.Eye(), NearestOptions{})
		pair, _, err := s.Closest(t.Context(), ClosestOptions{})
		must(t, err)
		got := []float64{pick.Depth / unit, cast.Distance / unit, near.Distance / unit, pair.Distance / unit}
		if want := []float64{9.5, 9.5, 9.5, 1.5}; !slices.EqualFunc(got, want, nearly) {
			t.Errorf("in units of %g, Pick, Cast, Nearest and Closest gave %v, want %v", unit, got, want)
		}
	}
}

// The scene has 1e8 findings, so neither call could end if it gathered them first.
func TestEndlessClashStops(t *testing.T) {
	const side = 10_000
	lines := make([][]geom.Vec3, 2*side)
	for i := range side {
		at := float64(i)
		lines[i], lines[side+i] = inPlane(at, -1, at, side), inPlane(-1, at, side, at)
	}
	s := sceneOf(t, Shape{Geometry: Polylines(lines)})
	summary, err := s.Clash(t.Context(), ClashOptions{Within: 0.1}, func(Finding) bool { return false })
	if err != nil || summary.Findings != 1 {
		t.Errorf("stopping at the first finding gave %+v, %v", summary, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	summary, err = s.Clash(ctx, ClashOptions{Within: 0.1}, func(Finding) bool { cancel(); return true })
	if !errors.Is(err, context.Canceled) || summary.Findings > side {
		t.Errorf("cancelling at the first finding gave %+v, %v", summary, err)
	}
}

func TestClashRefusesEndlessJoints(t *testing.T) {
	lines := slices.Repeat([][]geom.Vec3{inPlane(1, 2, 1, 2)}, maxJoined+2)
	s := sceneOf(t, Shape{Geometry: Polyline(inPlane(1, 2, 5, 5)), Layers: 2}, Shape{Geometry: Polylines(lines), Layers: 1})
	if _, err := s.Clash(t.Context(), ClashOptions{}, nil); err == nil || !strings.Contains(err.Error(), "32770 lines are joined to the segment at (1, 2, 0)") {
		t.Errorf("among all the lines, got %v", err)
	}
	if summary, err := s.Clash(t.Context(), ClashOptions{A: Filter{Layers: 2}}, nil); err != nil || summary.Joints != len(lines) {
		t.Errorf("from one line, got %+v, %v", summary, err)
	}
}
