package graze

import (
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/workload"
)

// An editor makes random edits to 1M strokes, each a shape.
type editor struct {
	*rand.Rand
	scene *Scene
	ids   []ID
	spare [][]geom.Vec3
}

func newEditor(b *testing.B) *editor {
	e := &editor{Rand: rand.New(rand.NewPCG(4, 4)), scene: asManyShapes(b, millionStrokes())}
	for id := range e.scene.Shapes() {
		e.ids, e.spare = append(e.ids, id), append(e.spare, workload.Stroke(e.Rand))
	}
	return e
}

func (e *editor) add(b *testing.B) {
	e.ids = append(e.ids, mustAdd(b, e.scene, Shape{Geometry: Polyline(e.spare[e.IntN(len(e.spare))])}))
}

func (e *editor) remove(b *testing.B) {
	i, last := e.IntN(len(e.ids)), len(e.ids)-1
	must(b, e.scene.Remove(e.ids[i]))
	e.ids[i], e.ids = e.ids[last], e.ids[:last]
}

func (e *editor) move(b *testing.B) {
	must(b, e.scene.SetTransform(e.ids[e.IntN(len(e.ids))], geom.Translation(workload.Direction(e.Rand).Scale(0.05))))
}

// BenchmarkEdit times an edit and the next query on 1M strokes. It reports how
// many times cheaper that is than the fastest full build, and the worst case.
func BenchmarkEdit(b *testing.B) {
	strokes, points := millionStrokes(), workload.Points()
	build := time.Hour
	for range 10 {
		start := time.Now()
		asOneShape(b, strokes)
		build = min(build, time.Since(start))
	}
	// between runs untimed after each edit, to keep the scene's size.
	measure := func(b *testing.B, s *Scene, edit, between func(*testing.B)) {
		var total, worst time.Duration
		for i := 0; b.Loop(); i++ {
			start := time.Now()
			edit(b)
			s.Nearest(points[i%len(points)], NearestOptions{})
			took := time.Since(start)
			total, worst = total+took, max(worst, took)
			between(b)
		}
		b.ReportMetric(float64(total)/float64(b.N), "ns/op")
		b.ReportMetric(float64(build)*float64(b.N)/float64(total), "×cheaper")
		b.ReportMetric(worst.Seconds()*1000, "worst-ms")
	}
	nothing := func(*testing.B) {}
	b.Run("add", func(b *testing.B) { e := newEditor(b); measure(b, e.scene, e.add, e.remove) })
	b.Run("remove", func(b *testing.B) { e := newEditor(b); measure(b, e.scene, e.remove, e.add) })
	b.Run("move", func(b *testing.B) { e := newEditor(b); measure(b, e.scene, e.move, nothing) })
	b.Run("clone-and-move", func(b *testing.B) {
		e := newEditor(b)
		measure(b, e.scene, func(b *testing.B) { e.scene.Clone(); e.move(b) }, nothing)
	})
	b.Run("line", func(b *testing.B) {
		s, r := asOneShape(b, strokes), rand.New(rand.NewPCG(5, 5))
		measure(b, s, func(b *testing.B) {
			line := r.IntN(len(strokes))
			must(b, s.SetLines(1, LineEdit{Line: line, Path: curve.Path{Vertices: strokes[line][r.IntN(10):]}}))
		}, nothing)
	})
	for _, name := range []string{"vertex", "clone-and-vertex"} {
		b.Run(name, func(b *testing.B) {
			s, r := asOneShape(b, strokes), rand.New(rand.NewPCG(5, 5))
			measure(b, s, func(b *testing.B) {
				if name != "vertex" {
					s.Clone()
				}
				line, vertex := r.IntN(len(strokes)), r.IntN(workload.StrokeSegments)
				must(b, s.MoveVertex(1, line, vertex, strokes[line][vertex].Add(workload.Direction(r).Scale(0.01))))
			}, nothing)
		})
	}
}

// BenchmarkAfterEdits runs the queries after 100,000 edits, and after 100,000
// more, beside a fresh build of the same shapes.
func BenchmarkAfterEdits(b *testing.B) {
	millionStrokes()
	e := newEditor(b)
	run := func(name string) {
		heap := heapInUse()
		b.Run(name, func(b *testing.B) {
			b.Logf("%.1f MB of heap", heap/1e6)
			benchmarkQueries(b, e.scene, Filter{})
		})
	}
	for _, name := range []string{"100k", "200k"} {
		for range 100_000 / 3 {
			e.add(b)
			e.move(b)
			e.remove(b)
		}
		run(name)
	}
	e.scene.rebuild(lineTree)
	run("rebuilt")
}

// BenchmarkTick moves 10,000 capsules and keeps the last 64 ticks, beside
// building the same scenes afresh.
func BenchmarkTick(b *testing.B) {
	const capsules = 10_000
	body := Polyline([]geom.Vec3{{}, {Z: 1.2}})
	for _, name := range []string{"afresh", "afresh-and-keep", "move-and-keep"} {
		b.Run(name, func(b *testing.B) {
			r := rand.New(rand.NewPCG(6, 6))
			places, velocities := make([]geom.Vec3, capsules), make([]geom.Vec3, capsules)
			for i := range places {
				places[i], velocities[i] = workload.InCube(r).Scale(200), workload.Direction(r).Scale(0.1)
			}
			build := func() *Scene {
				s := new(Scene)
				for _, p := range places {
					mustAdd(b, s, Shape{Geometry: body, Radius: 0.3, Transform: geom.Translation(p)})
				}
				return s
			}
			var history [64]*Scene
			s := build()
			for tick := 0; b.Loop(); tick++ {
				for i := range places {
					places[i] = places[i].Add(velocities[i])
				}
				if name == "move-and-keep" {
					for i, p := range places {
						must(b, s.SetTransform(ID(i+1), geom.Translation(p)))
					}
				} else {
					s = build()
				}
				if name != "afresh" {
					history[tick%len(history)] = s.Clone()
				}
			}
			runtime.KeepAlive(history)
		})
	}
}
