package graze

import (
	"fmt"
	"runtime"
	"sync"
	"testing"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
	"github.com/graze/graze/internal/testenv"
	"github.com/graze/graze/internal/workload"
)

const million = 1_000_000

var standardPoints, standardCursors, standardRays = sync.OnceValue(workload.Points), sync.OnceValue(workload.Cursors), sync.OnceValue(workload.Rays)

var millionStrokes = sync.OnceValue(func() [][]geom.Vec3 { return workload.Strokes(million) })

func asOneShape(b testing.TB, lines [][]geom.Vec3) *Scene {
	s := new(Scene)
	mustAdd(b, s, Shape{Geometry: Polylines(lines)})
	return s
}

func asManyShapes(b testing.TB, lines [][]geom.Vec3) *Scene {
	s := new(Scene)
	for _, line := range lines {
		mustAdd(b, s, Shape{Geometry: Polyline(line)})
	}
	return s
}

// A standardQuery asks the i-th of the workload's, and reports a hit.
type standardQuery struct {
	name string
	ask  func(i int) bool
}

func standardQueries(s *Scene, filter Filter, castRadius float64) []standardQuery {
	cam, points, cursors, rays := workload.Camera(), standardPoints(), standardCursors(), standardRays()
	pick := func(rank Rank) func(int) bool {
		return func(i int) bool {
			_, ok := s.Pick(cam, cursors[i], PickOptions{Filter: filter, Radius: workload.PickRadius, Rank: rank})
			return ok
		}
	}
	return []standardQuery{
		{"nearest", func(i int) bool {
			_, ok := s.Nearest(points[i], NearestOptions{Filter: filter})
			return ok
		}},
		{"cast", func(i int) bool {
			_, ok := s.Cast(rays[i], CastOptions{Filter: filter, Radius: castRadius})
			return ok
		}},
		{"pick-nearest", pick(RankNearest)},
		{"pick-front", pick(RankFront)},
	}
}

// benchmarkQueries runs the standard queries as sub-benchmarks.
func benchmarkQueries(b *testing.B, s *Scene, filter Filter) {
	for _, q := range standardQueries(s, filter, workload.CastRadius) {
		b.Run(q.name, func(b *testing.B) {
			b.ReportAllocs()
			i, hits := 0, 0
			for ; b.Loop(); i++ {
				if q.ask(i % workload.Queries) {
					hits++
				}
			}
			b.ReportMetric(float64(hits)/float64(i), "hits/op")
		})
	}
}

// benchmarkAgainst reports how many times longer the standard queries take on s
// than on a plain scene.
func benchmarkAgainst(b *testing.B, plain, s *Scene, filter Filter) {
	const turn = 5000
	// Each turn takes new queries, which the other side has not brought into the cache.
	inTurns := func(q standardQuery, next int) func() {
		return func() {
			for end := next + turn; next < end; next++ {
				q.ask(next % workload.Queries)
			}
		}
	}
	references := standardQueries(plain, Filter{}, workload.CastRadius)
	for i, q := range standardQueries(s, filter, workload.CastRadius) {
		b.Run(q.name, func(b *testing.B) {
			best := testenv.BestRounds(b, inTurns(q, 0), inTurns(references[i], workload.Queries/2))
			b.ReportMetric(best[0]*1e9/turn, "ns/op")
			b.ReportMetric(best[0]/best[1], "×plain")
		})
	}
}

// tenTimes makes a short job as long as the one it is compared with, so that
// noise treats both alike.
func tenTimes(job func()) func() {
	return func() {
		for range 10 {
			job()
		}
	}
}

// benchmarkGrowth reports how many times longer a job takes on 1M elements than on 100k.
func benchmarkGrowth(b *testing.B, job func(elements int) func()) {
	best := testenv.BestRounds(b, tenTimes(job(million/10)), job(million))
	b.ReportMetric(best[1]*1e9, "ns/op")
	b.ReportMetric(10*best[1]/best[0], "growth")
}

//go:noinline
func instructionMarker() {}

// BenchmarkMarkedQueries is for tools/armcount, which counts the instructions between markers.
func BenchmarkMarkedQueries(b *testing.B) {
	const queries = 500
	vertices, indices := workload.BumpySphere(20_000)
	run := func(name string, radius float64, kinds int, shape Shape) {
		s := new(Scene)
		mustAdd(b, s, shape)
		for _, q := range standardQueries(s, Filter{}, radius)[:kinds] {
			fmt.Printf("\nmarked %s/%s %d\n", name, q.name, queries)
			for _, path := range bvh.Paths() {
				restore := bvh.Force(path)
				instructionMarker()
				for i := range queries {
					q.ask(i)
				}
				instructionMarker()
				restore()
			}
		}
	}
	for b.Loop() {
		run("strokes-100k", workload.CastRadius, 4, Shape{Geometry: Polylines(workload.Strokes(100_000)), Width: 2})
		run("triangles-20k", 0, 2, Shape{Geometry: Mesh(vertices, indices)})
	}
}

// BenchmarkPaths compares the traversal loops and the linear scan on 1M strokes.
func BenchmarkPaths(b *testing.B) {
	s := asOneShape(b, millionStrokes())
	for _, path := range bvh.Paths() {
		b.Run(string(path), func(b *testing.B) {
			defer bvh.Force(path)()
			benchmarkQueries(b, s, Filter{})
		})
	}
	b.Run("scan", func(b *testing.B) { benchmarkQueries(b, linear(s), Filter{}) })
}

// BenchmarkScenes shows what other data, and other ways to hold it, cost.
func BenchmarkScenes(b *testing.B) {
	strokes := millionStrokes()
	plain := func() *Scene { return asOneShape(b, strokes) }
	reference := plain()
	run := func(name string, filter Filter, scene func() *Scene) {
		b.Run(name, func(b *testing.B) { benchmarkAgainst(b, reference, scene(), filter) })
	}
	with := func(more ...[]geom.Vec3) func() *Scene {
		return func() *Scene { return asOneShape(b, append(more, strokes...)) }
	}
	run("one-shape", Filter{}, plain)
	run("10000-shapes", Filter{}, func() *Scene { return asManyShapes(b, strokes) })
	run("outlier", Filter{}, with([]geom.Vec3{{X: 1e12}, {X: 1e12, Y: 1}}))
	cluster := workload.Strokes(million / 2)
	for _, line := range cluster {
		for i := range line {
			line[i] = line[i].Scale(1e-4).Add(v3(0.3, 0.3, 0.3))
		}
	}
	run("cluster", Filter{}, with(cluster...))
	run("rotated", Filter{}, func() *Scene {
		s, middle := new(Scene), v3(0.5, 0.5, 0.5)
		turn := geom.Translation(middle).Mul(geom.Rotation(v3(1, 2, 3), 1)).Mul(geom.Translation(middle.Scale(-1)))
		mustAdd(b, s, Shape{Geometry: Polylines(strokes), Transform: turn})
		return s
	})
	run("half-accepted", Filter{Accept: func(e Element) bool { return e.Line%2 == 0 }}, plain)
	run("half-on-layer", Filter{Layers: 1}, func() *Scene {
		s := asOneShape(b, strokes[:len(strokes)/2])
		mustAdd(b, s, Shape{Geometry: Polylines(strokes[len(strokes)/2:]), Layers: 2})
		return s
	})
	run("half-cut", Filter{Planes: []geom.Plane{{Point: v3(0.5, 0.5, 0.5), Normal: v3(-1, -1, -1)}}}, plain)
	run("occluder", Filter{}, func() *Scene {
		s := plain()
		mustAdd(b, s, Shape{Geometry: Mesh([]geom.Vec3{{Z: 0.5}, {X: 1, Z: 0.5}, {X: 1, Y: 1, Z: 0.5}, {Y: 1, Z: 0.5}}, []int{0, 1, 2, 0, 2, 3})})
		return s
	})
}

func heapInUse() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// BenchmarkBuild includes copying and checking the vertices, and so does its
// figure for memory.
func BenchmarkBuild(b *testing.B) {
	run := func(name string, lines [][]geom.Vec3, build func(testing.TB, [][]geom.Vec3) *Scene) {
		segments := len(lines) * (len(lines[0]) - 1)
		b.Run(fmt.Sprintf("%s-%d", name, segments), func(b *testing.B) {
			before := heapInUse()
			var s *Scene
			for b.Loop() {
				s = build(b, lines)
			}
			b.ReportMetric((heapInUse()-before)/float64(segments), "B/segment")
			runtime.KeepAlive(s)
		})
	}
	run("one-shape", millionStrokes(), asOneShape)
	run("many-shapes", millionStrokes(), asManyShapes)
	run("sticks", workload.Sticks(100_000), asOneShape)
}
