package graze

import (
	"slices"
	"testing"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/testenv"
	"github.com/graze/graze/internal/workload"
)

// BenchmarkDeviation measures strokes against versions of themselves and against a
// mesh. Its yardstick is 1M Nearest queries among 1M strokes.
func BenchmarkDeviation(b *testing.B) {
	points, strokes := workload.Points(), asOneShape(b, denseStrokes(million))
	nearest := func() {
		for i := range million {
			strokes.Nearest(points[i%len(points)], NearestOptions{})
		}
	}
	run := func(name string, sides func(b *testing.B, n int) (s, other *Scene)) {
		b.Run(name, func(b *testing.B) {
			large, largeOther := sides(b, million)
			small, smallOther := sides(b, million/10)
			best := testenv.BestRounds(b, nearest,
				deviating(b, large, largeOther), tenTimes(deviating(b, small, smallOther)),
				straying(b, large, largeOther), tenTimes(straying(b, small, smallOther)))
			b.ReportMetric(best[1]*1e9, "ns/op")
			for i, query := range []string{"greatest", "strays"} {
				b.ReportMetric(best[1+2*i]/best[0], query+"/nearest")
				b.ReportMetric(10*best[1+2*i]/best[2+2*i], query+"-growth")
			}
		})
	}
	version := func(name string, change func(line []geom.Vec3, middle bool) []geom.Vec3) {
		run(name, func(b *testing.B, n int) (s, other *Scene) {
			lines := denseStrokes(n)
			changed := slices.Clone(lines)
			for i, line := range lines {
				changed[i] = change(slices.Clone(line), i == len(lines)/2)
			}
			return asOneShape(b, lines), asOneShape(b, changed)
		})
	}
	moved := func(line []geom.Vec3, by float64) []geom.Vec3 {
		for i := range line {
			line[i].Z += by
		}
		return line
	}
	version("itself", func(line []geom.Vec3, _ bool) []geom.Vec3 { return line })
	version("one-changed", func(line []geom.Vec3, middle bool) []geom.Vec3 {
		if middle {
			return moved(line, 0.01)
		}
		return line
	})
	version("cut-elsewhere", func(line []geom.Vec3, _ bool) []geom.Vec3 { return recut(line, 0.3) })
	version("all-moved", func(line []geom.Vec3, _ bool) []geom.Vec3 { return moved(line, 0.001) })
	run("mesh", func(b *testing.B, n int) (s, other *Scene) {
		lines, hills := strokesOverHills(n / 2)
		return sceneOf(b, Shape{Geometry: lines}), sceneOf(b, Shape{Geometry: hills})
	})
}

func deviating(b *testing.B, s, other *Scene) func() {
	return func() {
		_, err := s.Deviation(b.Context(), DeviationOptions{Other: other})
		must(b, err)
	}
}

func straying(b *testing.B, s, other *Scene) func() {
	return func() { must(b, s.Strays(b.Context(), DeviationOptions{Other: other}, 0.002, nil)) }
}
