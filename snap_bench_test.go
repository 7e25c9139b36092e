package graze

import (
	"math/rand/v2"
	"testing"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/curve"
	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/workload"
)

// BenchmarkSnap compares snaps with a pick on 1M strokes.
func BenchmarkSnap(b *testing.B) {
	s, cam, cursors := asOneShape(b, millionStrokes()), workload.Camera(), workload.Cursors()
	run := func(name string, query func(camera.Pixel) bool) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			i, hits := 0, 0
			for ; b.Loop(); i++ {
				if query(cursors[i%workload.Queries]) {
					hits++
				}
			}
			b.ReportMetric(float64(hits)/float64(i), "hits/op")
		})
	}
	run("pick", func(at camera.Pixel) bool {
		_, ok := s.Pick(cam, at, PickOptions{Radius: workload.PickRadius})
		return ok
	})
	o := SnapOptions{Radius: workload.PickRadius, Anchor: new(v3(0.5, 0.5, 0.5)), Grid: Grid{U: v3(0.01, 0, 0), V: v3(0, 0, 0.01)}}
	snap := func(at camera.Pixel) bool {
		_, ok := s.Snap(cam, at, o)
		return ok
	}
	run("all", snap)
	for _, kind := range defaultPriority {
		o.Priority = []SnapKind{kind}
		run(kind.String(), snap)
	}
}

// BenchmarkSnapCurves snaps among 100,000 arcs of about ten segments.
func BenchmarkSnapCurves(b *testing.B) {
	r, paths := rand.New(rand.NewPCG(7, 7)), make([]curve.Path, 100_000)
	for i := range paths {
		center := workload.InCube(r)
		paths[i] = pathOf(b, curve.ArcAbout(center, center.Add(workload.Direction(r).Scale(0.01)), workload.Direction(r), 3), 1e-4)
	}
	s, cam, cursors := new(Scene), workload.Camera(), workload.Cursors()
	mustAdd(b, s, Shape{Geometry: Paths(paths)})
	for _, kind := range []SnapKind{SnapCrossing, SnapPerpendicular, SnapNearest, SnapCenter, SnapQuadrant, SnapTangent} {
		b.Run(kind.String(), func(b *testing.B) {
			o := SnapOptions{Radius: workload.PickRadius, Priority: []SnapKind{kind}, Anchor: new(v3(0.5, 0.5, 0.5))}
			for i := 0; b.Loop(); i++ {
				s.Snap(cam, cursors[i%workload.Queries], o)
			}
		})
	}
}

// BenchmarkSnapDegenerate seeks a crossing where a million segments meet.
func BenchmarkSnapDegenerate(b *testing.B) {
	cam, middle, points := workload.Camera(), v3(0.5, 0.5, 0.5), workload.Points()
	at, _, _ := cam.Project(middle)
	run := func(name string, arm func(i int) geom.Vec3) {
		lines := make([][]geom.Vec3, million)
		for i := range lines {
			lines[i] = []geom.Vec3{middle.Sub(arm(i)), middle.Add(arm(i))}
		}
		s := asOneShape(b, lines)
		b.Run(name+"/pick", func(b *testing.B) {
			for b.Loop() {
				s.Pick(cam, at, PickOptions{Radius: workload.PickRadius})
			}
		})
		b.Run(name+"/crossing", func(b *testing.B) {
			for b.Loop() {
				s.Snap(cam, at, SnapOptions{Radius: workload.PickRadius, Priority: []SnapKind{SnapCrossing}})
			}
		})
	}
	run("identical", func(int) geom.Vec3 { return v3(0.25, 0.125, 0) })
	run("star", func(i int) geom.Vec3 { return points[i%len(points)].Sub(middle).Scale(1 - float64(i)/million/2) })
}
