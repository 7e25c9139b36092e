package geom_test

import (
	"testing"

	"github.com/graze/graze/geom"
)

// kernels call each kernel on five points. Rays run from the first through the second.
var kernels = []struct {
	name string
	call func(p *[5]geom.Vec3) float64
}{
	{"PointSegment", func(p *[5]geom.Vec3) float64 { return geom.PointSegment(p[0], geom.Segment{A: p[2], B: p[3]}).Distance }},
	{"PointRay", func(p *[5]geom.Vec3) float64 { return geom.PointRay(p[2], rayThrough(p[0], p[1])).Distance }},
	{"PointTriangle", func(p *[5]geom.Vec3) float64 {
		return geom.PointTriangle(p[0], geom.Triangle{A: p[2], B: p[3], C: p[4]}).Distance
	}},
	{"SegmentSegment", func(p *[5]geom.Vec3) float64 {
		return geom.SegmentSegment(segment(p[0], p[4]), segment(p[2], p[3])).Distance
	}},
	{"SegmentRay", func(p *[5]geom.Vec3) float64 {
		return geom.SegmentRay(segment(p[2], p[3]), rayThrough(p[0], p[1])).Distance
	}},
	{"SegmentTriangle", func(p *[5]geom.Vec3) float64 {
		return geom.SegmentTriangle(segment(p[0], p[1]), geom.Triangle{A: p[2], B: p[3], C: p[4]}).Distance
	}},
	{"LineLine", func(p *[5]geom.Vec3) float64 {
		return geom.LineLine(geom.Line(rayThrough(p[0], p[1])), geom.Line(rayThrough(p[2], p[3]))).Distance
	}},
	{"RayCapsule", func(p *[5]geom.Vec3) float64 {
		t, _, _ := geom.RayCapsule(rayThrough(p[0], p[1]), geom.Capsule{A: p[2], B: p[3], Radius: 0.05})
		return t
	}},
	{"RayTriangle", func(p *[5]geom.Vec3) float64 {
		t, _ := geom.RayTriangle(rayThrough(p[0], p[1]), geom.Triangle{A: p[2], B: p[3], C: p[4]})
		return t
	}},
	{"TimeOfImpact", func(p *[5]geom.Vec3) float64 {
		body, target := geom.Capsule{A: p[0], B: p[4], Radius: 0.05}, geom.Capsule{A: p[2], B: p[3]}
		impact, _ := geom.TimeOfImpact(body, p[1].Sub(p[0]), target, geom.Vec3{})
		return impact.T + impact.Normal.X + impact.Depth
	}},
	{"SweepTriangle", func(p *[5]geom.Vec3) float64 {
		body := geom.Capsule{A: p[0], B: p[0].Add(p[3].Scale(0.2)), Radius: 0.05}
		impact, _ := geom.SweepTriangle(body, p[1].Sub(p[0]), geom.Triangle{A: p[2], B: p[3], C: p[4]})
		return impact.T + impact.Normal.X + impact.Depth
	}},
	{"Intercept", func(p *[5]geom.Vec3) float64 {
		t, _, _ := geom.Intercept(p[2], 2, rayThrough(p[0], p[1]))
		return t
	}},
}

func TestKernelsDoNotAllocate(t *testing.T) {
	var inputs [200][5]geom.Vec3
	for i := range inputs {
		inputs[i] = newSource(i).points()
	}
	for _, kernel := range kernels {
		checkEqual(t, kernel.name+" allocations", testing.AllocsPerRun(3, func() {
			for i := range inputs {
				kernel.call(&inputs[i])
			}
		}), 0)
	}
}

func BenchmarkKernels(b *testing.B) {
	s := newSource(0)
	var inputs [256][5]geom.Vec3
	for i := range inputs {
		inputs[i] = s.aimedPoints()
	}
	for _, kernel := range kernels {
		b.Run(kernel.name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				kernel.call(&inputs[i%len(inputs)])
			}
		})
	}
}
