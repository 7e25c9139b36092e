package graze

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/testenv"
	"github.com/graze/graze/internal/workload"
)

// denseStrokes returns strokes packed as a million segments are in the unit cube.
func denseStrokes(segments int) [][]geom.Vec3 {
	lines, side := workload.Strokes(segments), math.Cbrt(float64(segments)/million)
	for _, line := range lines {
		shift := line[0].Scale(side - 1)
		for i := range line {
			line[i] = line[i].Add(shift)
		}
	}
	return lines
}

// BenchmarkClash shows that time follows the segments and the close pairs. Run
// it with -cpu 1,2 to see what cores add.
func BenchmarkClash(b *testing.B) {
	run := func(name string, segments int, within float64, lines func() [][]geom.Vec3) {
		b.Run(fmt.Sprintf("%s-%d", name, segments), func(b *testing.B) {
			s, findings := asOneShape(b, lines()), 0
			for b.Loop() {
				summary, err := s.Clash(b.Context(), ClashOptions{Within: within}, func(Finding) bool { return true })
				findings = summary.Findings
				if err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*segments), "ns/segment")
			b.ReportMetric(float64(findings), "findings")
		})
	}
	stick := inPlane(0, 0.5, 0, 9)
	for _, n := range []int{million / 10, million} {
		run("strokes", n, 0.001, func() [][]geom.Vec3 { return denseStrokes(n) })
		run("giant-line", n, 0.001, func() [][]geom.Vec3 {
			lines := denseStrokes(n)
			slices.SortFunc(lines[100:], func(x, y []geom.Vec3) int { return slices.Compare(coarse(x[0]), coarse(y[0])) })
			return append([][]geom.Vec3{slices.Concat(lines[100:]...)}, lines[:100]...)
		})
		run("fine-line", n, 0.6, func() [][]geom.Vec3 { return [][]geom.Vec3{divided(v3(0, 0, 0), v3(1, 0, 0), n), stick} })
		run("standing-still", n, 0.6, func() [][]geom.Vec3 { return [][]geom.Vec3{make([]geom.Vec3, n+1), stick} })
	}
}

func clashing(b *testing.B, s *Scene, o ClashOptions) func() {
	return func() {
		if _, err := s.Clash(b.Context(), o, func(Finding) bool { return true }); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkClashGrowth checks strokes against themselves, a cloud among them and
// a mesh under them. All are as dense at either size.
func BenchmarkClashGrowth(b *testing.B) {
	run := func(name string, job func(b *testing.B, n int) func()) {
		b.Run(name, func(b *testing.B) { benchmarkGrowth(b, func(n int) func() { return job(b, n) }) })
	}
	against := func(b *testing.B, lines, other *Geometry) func() {
		return clashing(b, sceneOf(b, Shape{Geometry: lines}), ClashOptions{Within: 0.003, KindsB: anyKind, Other: sceneOf(b, Shape{Geometry: other})})
	}
	run("strokes", func(b *testing.B, n int) func() {
		return clashing(b, asOneShape(b, denseStrokes(n)), ClashOptions{Within: 0.001})
	})
	run("cloud", func(b *testing.B, n int) func() {
		r, cloud := rand.New(rand.NewPCG(1, 2)), make([]geom.Vec3, n/2)
		for i := range cloud {
			cloud[i] = workload.InCube(r).Scale(math.Cbrt(float64(n/2) / million))
		}
		return against(b, Polylines(denseStrokes(n/2)), Points(cloud))
	})
	run("mesh", func(b *testing.B, n int) func() {
		strokes, hills := strokesOverHills(n / 2)
		return against(b, strokes, hills)
	})
}

// parallelLines returns segments 1,000 long on a square grid of pitch 1 across them.
func parallelLines(n int, direction geom.Vec3) (lines [][]geom.Vec3) {
	x := direction.Cross(v3(0, 1, 0)).Unit()
	y, side := direction.Cross(x).Unit(), int(math.Sqrt(float64(n)))
	for i := range n {
		start := x.Scale(float64(i % side)).Add(y.Scale(float64(i / side)))
		lines = append(lines, []geom.Vec3{start, start.Add(direction.Unit().Scale(1000))})
	}
	return lines
}

// lineBundles returns n long lines in bundles of parallel ones, a bundle for each
// direction. They all pass close to one place, as pipes do in a plant, but none meet.
func lineBundles(n int, directions ...geom.Vec3) (lines [][]geom.Vec3) {
	each := n / len(directions)
	for i, direction := range directions {
		// Every direction is square to (1, -1, 0).
		shift := v3(1, -1, 0).Scale(2 * math.Sqrt(float64(each)) * float64(i)).Sub(direction.Unit().Scale(500))
		for _, line := range parallelLines(each, direction) {
			lines = append(lines, []geom.Vec3{line[0].Add(shift), line[1].Add(shift)})
		}
	}
	return lines
}

// BenchmarkClashDiagonal compares 5,000 long slanting lines that have no finding
// with as many upright ones. Growth is from there to 50,000 slanting ones.
func BenchmarkClashDiagonal(b *testing.B) {
	for _, count := range []int{1, 3, 6, 12} {
		b.Run(fmt.Sprintf("%d-bundles", count), func(b *testing.B) {
			directions := make([]geom.Vec3, count)
			for i := range directions {
				directions[i] = geom.Rotation(v3(1, -1, 0), math.Pi*float64(i)/float64(count)).Point(v3(1, 1, 1))
			}
			job := func(lines [][]geom.Vec3) func() { return clashing(b, asOneShape(b, lines), ClashOptions{Within: 0.5}) }
			best := testenv.BestRounds(b,
				tenTimes(job(parallelLines(5000, v3(0, 0, 1)))), tenTimes(job(lineBundles(5000, directions...))), job(lineBundles(50_000, directions...)))
			b.ReportMetric(best[1]*1e8, "ns/op")
			b.ReportMetric(best[1]/best[0], "×upright")
			b.ReportMetric(10*best[2]/best[1], "growth")
		})
	}
}

// strokesOverHills returns n segments that wander through n triangles, at one density for any n.
func strokesOverHills(n int) (strokes, hills *Geometry) {
	squares := int(math.Sqrt(float64(n / 2)))
	side, lines := 0.01*float64(squares), workload.Strokes(n)
	for _, line := range lines {
		shift := v3(line[0].X*(side-1), line[0].Y*(side-1), -line[0].Z)
		for i := range line {
			line[i] = line[i].Add(shift)
		}
	}
	return Polylines(lines), terrain(squares, side, func(x, y float64) float64 { return 0.05 * math.Sin(9*x) * math.Cos(7*y) })
}

// coarse is a key that puts nearby points together.
func coarse(p geom.Vec3) []float64 { return []float64{math.Floor(p.X * 20), math.Floor(p.Y * 20), p.Z} }

// BenchmarkClashFindings shows that memory does not follow the findings.
func BenchmarkClashFindings(b *testing.B) {
	for _, n := range []int{1000, 3000} {
		b.Run(fmt.Sprint(n*n), func(b *testing.B) {
			s, seen, peak := asOneShape(b, lattice(n)), 0, uint64(0)
			var stats runtime.MemStats
			runtime.GC()
			for b.Loop() {
				if _, err := s.Clash(b.Context(), ClashOptions{Within: 0.5}, func(Finding) bool {
					seen++
					if seen%100_000 == 0 {
						runtime.ReadMemStats(&stats)
						peak = max(peak, stats.HeapAlloc)
					}
					return true
				}); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(seen), "ns/finding")
			b.ReportMetric(float64(peak)/1e6, "peak-MB")
		})
	}
}

// BenchmarkClosest measures an arm of six tubes against 1M strokes, either way round.
func BenchmarkClosest(b *testing.B) {
	run := func(name string, s *Scene, o ClosestOptions) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, ok, err := s.Closest(b.Context(), o); !ok {
					b.Fatal("no pair:", err)
				}
			}
		})
	}
	s, arm, rest := armInWorld(b, millionStrokes(), asOneShape), Filter{Layers: 2}, Filter{Layers: 1}
	run("arm-world", s, ClosestOptions{A: arm, B: rest})
	run("world-arm", s, ClosestOptions{A: rest, B: arm})
	run("arm-10000-shapes", armInWorld(b, millionStrokes(), asManyShapes), ClosestOptions{A: arm, B: rest})
	run("world-world", s, ClosestOptions{A: rest, B: rest})
	run("two-long-lines", asOneShape(b, [][]geom.Vec3{
		divided(v3(0, 0, 0), v3(1, 0, 0), million/2), divided(v3(5, 0, 0), v3(4, 0, 0), million/2),
	}), ClosestOptions{})
}
