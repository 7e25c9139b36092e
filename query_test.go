package graze

import (
	"math"
	"testing"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
	"github.com/graze/graze/internal/testenv"
	"github.com/graze/graze/internal/workload"
)

func TestNearestByHand(t *testing.T) {
	s := sceneOf(t,
		Shape{Geometry: Polyline([]geom.Vec3{v3(-1, 2, 0), v3(0, 2, 0), v3(1, 2, 0)})},
		Shape{Geometry: Polyline([]geom.Vec3{v3(-1, 0, 3), v3(3, 0, 3)}).WithRadii([]float64{0, 1}), Radius: 3},
		Shape{Geometry: Points([]geom.Vec3{v3(3, 4, 0)})},
		Shape{Geometry: wall(3, 9)})
	want := []NearestHit{
		{Hit: Hit{Element{Shape: 2, Kind: KindLine}, 0.25, v3(0, 0, 3)}, Distance: -1},
		{Hit: Hit{Element{Shape: 1, Kind: KindLine}, 1, v3(0, 2, 0)}, Distance: 2},
		{Hit: Hit{Element{Shape: 4, Kind: KindTriangle}, 0, v3(0, 0, -3)}, Distance: 3},
		{Hit: Hit{Element{Shape: 4, Kind: KindTriangle, Line: 1}, 0, v3(0, 0, -3)}, Distance: 3},
		{Hit: Hit{Element{Shape: 3, Kind: KindPoint}, 0, v3(3, 4, 0)}, Distance: 5},
	}
	for count, o := range map[int]NearestOptions{5: {}, 4: {Within: new(3.0)}, 3: {Count: 3}, 1: {Within: new(0.0)}, 0: {Within: new(-1.5)}} {
		got := s.NearestAll([]NearestHit{{Distance: 42}}, geom.Vec3{}, o)
		if len(got) != 1+count || got[0].Distance != 42 {
			t.Fatalf("%+v: got %+v", o, got)
		}
		for i, hit := range got[1:] {
			if hit != want[i] {
				t.Errorf("%+v: result %d is %+v, want %+v", o, i, hit, want[i])
			}
		}
	}
	cut := Filter{Kinds: KindTriangle, Planes: []geom.Plane{{Point: v3(4, 0, 0), Normal: v3(2, 0, 0)}}}
	if hit, _ := s.NearestToSegment(geom.Segment{A: v3(-5, 0, 5)}, NearestOptions{Filter: cut}); !nearly(hit.Distance, 5) || hit.From != (geom.Vec3{}) {
		t.Errorf("to the cut wall: %+v", hit)
	}
}

func TestCastByHand(t *testing.T) {
	tube, down := Shape{Geometry: across(6, 10), Radius: 1}, geom.Ray{Direction: v3(0, 0, -7)}
	for _, c := range []struct {
		name          string
		shape         Shape
		ray           geom.Ray
		options       CastOptions
		distance      float64 // −1 for a miss
		normal, point geom.Vec3
	}{
		{"a tube", tube, down, CastOptions{}, 9.2, v3(0, -0.6, 0.8), v3(0, 0.6, -10)},
		{"a thick ray", Shape{Geometry: tube.Geometry, Radius: 0.25}, down, CastOptions{Radius: 0.75}, 9.2, v3(0, -0.6, 0.8), v3(0, 0.6, -10)},
		{"no way to go", tube, down, CastOptions{Within: new(0.0)}, -1, geom.Vec3{}, geom.Vec3{}},
		{"out of range", tube, down, CastOptions{Within: new(9.0)}, -1, geom.Vec3{}, geom.Vec3{}},
		{"behind", tube, geom.Ray{Direction: v3(0, 0, 1)}, CastOptions{}, -1, geom.Vec3{}, geom.Vec3{}},
		{"from inside", tube, geom.Ray{Origin: v3(0, 0, -10), Direction: down.Direction}, CastOptions{}, 0, v3(0, 0, 1), v3(0, 0.6, -10)},
		{"a face", Shape{Geometry: wall(5, 9)}, down, CastOptions{Within: new(5.5)}, 5, v3(0, 0, 1), v3(0, 0, -5)},
		{"a ball on a face", Shape{Geometry: wall(5, 1)}, down, CastOptions{Radius: 0.5}, 4.5, v3(0, 0, 1), v3(0, 0, -5)},
		{"a ball on an edge", Shape{Geometry: wall(5, -0.6)}, down, CastOptions{Radius: 1}, 4.2, v3(0, 0.6, 0.8), v3(0, -0.6, -5)},
	} {
		hit, ok := sceneOf(t, c.shape).Cast(c.ray, c.options)
		if ok != (c.distance >= 0) || ok && !nearly(math.Abs(hit.Distance-c.distance)+hit.Normal.Sub(c.normal).Len()+hit.Point.Sub(c.point).Len(), 0) {
			t.Errorf("%s: got %+v, %t", c.name, hit, ok)
		}
	}
}

func TestMeaninglessQueriesFindNothing(t *testing.T) {
	s, cam := sceneOf(t, Shape{Geometry: across(0, 10), Radius: 1}, Shape{Geometry: wall(20, 9)}), frontView(t, false)
	middle, down := camera.Pixel{X: 100, Y: 100}, geom.Ray{Direction: v3(0, 0, -1)}
	pick := func(cam *camera.Camera, at camera.Pixel, o PickOptions) int { return len(s.PickAll(nil, cam, at, o)) }
	cast := func(ray geom.Ray, o CastOptions) int { return len(s.CastAll(nil, ray, o)) }
	nearest := func(p geom.Vec3, o NearestOptions) int { return len(s.NearestAll(nil, p, o)) }
	if pick(cam, middle, PickOptions{})*cast(down, CastOptions{})*nearest(geom.Vec3{}, NearestOptions{}) == 0 {
		t.Fatal("the sound queries must hit")
	}
	nan := math.NaN()
	for _, bad := range []geom.Vec3{{X: nan}, {Y: math.Inf(1)}, {Z: -1e300}} {
		plane := Filter{Planes: []geom.Plane{{Point: bad, Normal: v3(0, 0, -1)}}}
		for i, found := range []int{
			pick(nil, middle, PickOptions{}), pick(new(camera.Camera), middle, PickOptions{}),
			pick(cam, camera.Pixel{X: nan}, PickOptions{Radius: 1e9}), pick(cam, camera.Pixel{X: -1}, PickOptions{Radius: 1e9}),
			pick(cam, middle, PickOptions{Radius: nan}), pick(cam, middle, PickOptions{Radius: -1}),
			pick(cam, middle, PickOptions{Bias: nan}), pick(cam, middle, PickOptions{Rank: 9}), pick(cam, middle, PickOptions{Filter: plane}),
			cast(geom.Ray{}, CastOptions{Radius: 99}), cast(geom.Ray{Direction: bad}, CastOptions{}),
			cast(geom.Ray{Origin: bad, Direction: down.Direction}, CastOptions{}),
			cast(down, CastOptions{Radius: nan}), cast(down, CastOptions{Within: new(nan)}), cast(down, CastOptions{Filter: plane}),
			nearest(bad, NearestOptions{}), nearest(geom.Vec3{}, NearestOptions{Within: &nan}), nearest(geom.Vec3{}, NearestOptions{Count: -1}),
			nearest(geom.Vec3{}, NearestOptions{Filter: Filter{Planes: []geom.Plane{{}}}}),
		} {
			if found != 0 {
				t.Errorf("query %d with %v found %d", i, bad, found)
			}
		}
	}
}

func TestSingleResultsDoNotAllocate(t *testing.T) {
	if testenv.Race {
		t.Skip("the race detector allocates")
	}
	strokes := workload.Strokes(50_000)
	s := asManyShapes(t, strokes[:100])
	mustAdd(t, s, Shape{Geometry: Polylines(strokes), Transform: geom.Rotation(v3(0, 1, 0), 0.1), Radius: 0.001})
	mustAdd(t, s, Shape{Geometry: wall(-0.5, 0.5)})
	cam, cursors, rays := workload.Camera(), workload.Cursors(), workload.Rays()
	for _, path := range bvh.Paths() {
		restore := bvh.Force(path)
		i, calls := 0, 0
		allocations := testing.AllocsPerRun(200, func() {
			i++
			skip := i % 7
			f := Filter{Planes: []geom.Plane{{Normal: v3(1, 1, 1)}}, Accept: func(e Element) bool { calls++; return e.Line%7 != skip }}
			s.Pick(cam, cursors[i], PickOptions{Filter: f, Radius: 5})
			s.Cast(rays[i], CastOptions{Filter: f, Radius: 0.01})
			s.Sweep(geom.Capsule{A: rays[i].At(1), B: rays[i].At(1.1), Radius: 0.01}, rays[i].Direction, SweepOptions{Filter: f})
			s.Nearest(rays[i].At(2), NearestOptions{Filter: f, Within: new(9.0)})
			s.NearestToSegment(geom.Segment{A: rays[i].At(2), B: rays[i].At(3)}, NearestOptions{Filter: f})
		})
		restore()
		if allocations != 0 || calls == 0 {
			t.Errorf("%s: %g allocations, %d calls of the filter", path, allocations, calls)
		}
	}
}
