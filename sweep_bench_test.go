package graze_test

import (
	"math/rand/v2"
	"testing"

	"github.com/graze/graze"
	"github.com/graze/graze/format"
	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/testenv"
	"github.com/graze/graze/internal/workload"
)

// BenchmarkSweep compares a short sweep with the cast of a ball of the same
// radius from the body's middle. The body is twice as tall as it is wide, starts
// within two radii of the scene, and moves two radii.
func BenchmarkSweep(b *testing.B) {
	b.Run("strokes", func(b *testing.B) {
		benchmarkSweep(b, []graze.Shape{{Geometry: graze.Polylines(workload.Strokes(1_000_000))}}, 0.002)
	})
	for _, mesh := range []struct {
		name, file string
		radius     float64
	}{
		{"horse-small", "ply/bench_horse_scan.ply", 0.001},
		{"horse-large", "ply/bench_horse_scan.ply", 0.005},
		{"counter", "stl/bench_counter_cad.STL", 3},
	} {
		b.Run(mesh.name, func(b *testing.B) {
			m, err := format.ReadFile(b.Context(), testenv.Shared(b, "corpus/"+mesh.file), format.ReadOptions{})
			if err != nil {
				b.Fatal(err)
			}
			benchmarkSweep(b, format.Shapes(m), mesh.radius)
		})
	}
}

type move struct {
	body geom.Capsule
	ray  geom.Ray
}

func movesNear(s *graze.Scene, radius float64) (moves []move) {
	r, bounds := rand.New(rand.NewPCG(1, 1)), s.Bounds()
	for size := bounds.Size(); len(moves) < 1024; {
		at, half := workload.InCube(r), workload.Direction(r).Scale(radius)
		near, _ := s.Nearest(bounds.Min.Add(geom.Vec3{X: at.X * size.X, Y: at.Y * size.Y, Z: at.Z * size.Z}), graze.NearestOptions{})
		middle := near.Point.Add(workload.Direction(r).Scale(3 * radius))
		body := geom.Capsule{A: middle.Sub(half), B: middle.Add(half), Radius: radius}
		_, embedded := s.NearestToSegment(geom.Segment{A: body.A, B: body.B}, graze.NearestOptions{Within: &radius})
		if !embedded {
			moves = append(moves, move{body, geom.Ray{Origin: middle, Direction: workload.Direction(r)}})
		}
	}
	return moves
}

func benchmarkSweep(b *testing.B, shapes []graze.Shape, radius float64) {
	var s graze.Scene
	for _, shape := range shapes {
		if _, err := s.Add(shape); err != nil {
			b.Fatal(err)
		}
	}
	moves, length, hits := movesNear(&s, radius), 2*radius, 0
	sweep := func() {
		hits = 0
		for _, m := range moves {
			_, ok := s.Sweep(m.body, m.ray.Direction, graze.SweepOptions{Within: &length})
			if ok {
				hits++
			}
		}
	}
	cast := func() {
		for _, m := range moves {
			s.Cast(m.ray, graze.CastOptions{Radius: radius, Within: &length})
		}
	}
	best, count := testenv.BestRounds(b, sweep, cast), float64(len(moves))
	b.ReportMetric(best[0]*1e9/count, "ns/op")
	b.ReportMetric(best[0]/best[1], "×cast")
	b.ReportMetric(float64(hits)/count, "hits/op")
}
