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

// BenchmarkClosestToMesh is for profiling what bench/run races against FCL.
func BenchmarkClosestToMesh(b *testing.B) {
	m, err := format.ReadFile(b.Context(), testenv.Shared(b, "corpus/ply/bench_horse_scan.ply"), format.ReadOptions{})
	if err != nil {
		b.Fatal(err)
	}
	var s graze.Scene
	mesh := format.Shapes(m)[0]
	if _, err := s.Add(mesh); err != nil {
		b.Fatal(err)
	}
	size := s.Bounds().Size().Y
	run := func(name string, moving graze.Shape, pose func(*rand.Rand) geom.Mat4) {
		b.Run(name, func(b *testing.B) {
			var other graze.Scene
			id, err := other.Add(moving)
			for r := rand.New(rand.NewPCG(1, 1)); err == nil && b.Loop(); {
				if err = other.SetTransform(id, pose(r)); err == nil {
					_, _, err = s.ClosestTo(b.Context(), &other, graze.ClosestOptions{})
				}
			}
			if err != nil {
				b.Fatal(err)
			}
		})
	}
	turned := func(distance float64) func(*rand.Rand) geom.Mat4 {
		return func(r *rand.Rand) geom.Mat4 {
			return geom.Translation(workload.Direction(r).Scale(distance * (1 + r.Float64()) / 2)).Mul(geom.Rotation(workload.Direction(r), 7*r.Float64()))
		}
	}
	run("capsule", graze.Shape{Geometry: graze.Polyline([]geom.Vec3{{}, {Z: size / 10}}), Radius: size / 100}, turned(size*0.6))
	run("turned", mesh, turned(size))
	run("nudged", mesh, func(r *rand.Rand) geom.Mat4 { return geom.Translation(geom.Vec3{Z: size * r.Float64() / 100}) })
}
