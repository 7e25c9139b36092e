package graze

import (
	"math"
	"slices"
	"testing"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/workload"
)

// flower returns a concave outline of 200 vertices and the given area.
func flower(center camera.Pixel, area float64) []camera.Pixel {
	const wave = 0.2
	outline, radius := make([]camera.Pixel, 200), math.Sqrt(area/math.Pi/(1+wave*wave/2))
	for i := range outline {
		angle := 2 * math.Pi * float64(i) / float64(len(outline))
		r := radius * (1 + wave*math.Sin(5*angle))
		outline[i] = camera.Pixel{X: center.X + r*math.Cos(angle), Y: center.Y + r*math.Sin(angle)}
	}
	return outline
}

// BenchmarkSelect selects from 1M strokes, and includes making the region. Each
// region on the screen covers 1% of the image.
func BenchmarkSelect(b *testing.B) {
	const area = 1920 * 1080 / 100
	s, cam, cursors, points := asOneShape(b, millionStrokes()), workload.Camera(), workload.Cursors(), workload.Points()
	run := func(name string, region func(i int) Region) {
		for _, scene := range []*Scene{s, linear(s)} {
			b.Run(name+map[bool]string{false: "/index", true: "/scan"}[scene.linear], func(b *testing.B) {
				b.ReportAllocs()
				var spans []Span
				i, total := 0, 0
				for ; b.Loop(); i++ {
					spans = scene.Select(spans[:0], region(i%16), SelectOptions{})
					total += len(spans)
				}
				b.ReportMetric(float64(total)/float64(i), "spans/op")
			})
		}
	}
	run("lasso", func(i int) Region { return LassoRegion(cam, flower(cursors[i], area)) })
	run("lasso-densest", func(int) Region { return LassoRegion(cam, flower(camera.Pixel{X: 960, Y: 540}, area)) })
	run("rectangle", func(i int) Region {
		at := cursors[i]
		return RectangleRegion(cam, camera.Pixel{X: at.X - 96, Y: at.Y - 54}, camera.Pixel{X: at.X + 96, Y: at.Y + 54})
	})
	run("brush", func(i int) Region { return BrushRegion(cam, flower(cursors[i], area), 16) })
	run("sphere", func(i int) Region { return SphereRegion(points[i], 0.15) })
}

// BenchmarkSelectVisible selects all that is visible of a hilly mesh and the
// lines of its grid, at 100k and at 1M elements, half of them triangles.
func BenchmarkSelectVisible(b *testing.B) {
	hills := func(elements int) *Scene {
		cells := int(math.Sqrt(float64(elements) / 4))
		vertices, indices := heightField(cells, func(x, y float64) float64 { return 0.5 + 0.2*math.Sin(12*x)*math.Cos(9*y) })
		lines := slices.Collect(slices.Chunk(vertices, cells+1))
		lines = append(lines, make([][]geom.Vec3, cells+1)...)
		for i, vertex := range vertices {
			column := &lines[cells+1+i%(cells+1)]
			*column = append(*column, vertex)
		}
		s := asOneShape(b, lines)
		mustAdd(b, s, Shape{Geometry: Mesh(vertices, indices)})
		return s
	}
	cam := workload.Camera()
	region := RectangleRegion(cam, camera.Pixel{}, camera.Pixel{X: 1920, Y: 1080})
	for _, kind := range []Kind{KindLine, KindTriangle} {
		b.Run(kind.String(), func(b *testing.B) {
			o := SelectOptions{VisibleFrom: cam, Triangles: true, Filter: Filter{Kinds: kind}}
			benchmarkGrowth(b, func(elements int) func() {
				s, spans := hills(elements), []Span(nil)
				return func() { spans = s.Select(spans[:0], region, o) }
			})
		})
	}
}
