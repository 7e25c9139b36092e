package graze

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/workload"
)

// BenchmarkDeviation measures strokes against versions of themselves and against a
// mesh. Its yardstick, "nearest", is one Nearest query for each segment.
func BenchmarkDeviation(b *testing.B) {
	for _, n := range []int{million / 10, million} {
		b.Run(fmt.Sprint(n), func(b *testing.B) { benchmarkDeviation(b, n) })
	}
}

func benchmarkDeviation(b *testing.B, n int) {
	lines := denseStrokes(n)
	s := asOneShape(b, lines)
	b.Run("nearest", func(b *testing.B) {
		points, side := workload.Points(), math.Cbrt(float64(n)/million)
		for b.Loop() {
			for i := range n {
				s.Nearest(points[i%len(points)].Scale(side), NearestOptions{})
			}
		}
	})
	run := func(b *testing.B, s, other *Scene) {
		o := DeviationOptions{Other: other}
		b.Run("greatest", func(b *testing.B) {
			for b.Loop() {
				if _, err := s.Deviation(b.Context(), o); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run("strays", func(b *testing.B) {
			for b.Loop() {
				if err := s.Strays(b.Context(), o, 0.002, func(Stray) bool { return true }); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	version := func(name string, change func(i int, line []geom.Vec3) []geom.Vec3) {
		b.Run(name, func(b *testing.B) {
			changed := slices.Clone(lines)
			for i, line := range lines {
				changed[i] = change(i, slices.Clone(line))
			}
			run(b, s, asOneShape(b, changed))
		})
	}
	moved := func(line []geom.Vec3, by float64) []geom.Vec3 {
		for i := range line {
			line[i].Z += by
		}
		return line
	}
	version("itself", func(_ int, line []geom.Vec3) []geom.Vec3 { return line })
	version("one-changed", func(i int, line []geom.Vec3) []geom.Vec3 {
		if i == len(lines)/2 {
			return moved(line, 0.01)
		}
		return line
	})
	version("cut-elsewhere", func(_ int, line []geom.Vec3) []geom.Vec3 { return recut(line, 0.3) })
	version("all-moved", func(_ int, line []geom.Vec3) []geom.Vec3 { return moved(line, 0.001) })
	b.Run("mesh", func(b *testing.B) {
		strokes, hills := strokesOverHills(n / 2)
		s, other := new(Scene), new(Scene)
		mustAdd(b, s, Shape{Geometry: strokes})
		mustAdd(b, other, Shape{Geometry: hills})
		run(b, s, other)
	})
}
