package graze

import (
	"fmt"
	"math"
	"testing"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
	"github.com/graze/graze/internal/workload"
)

// plainShapes make what the shortcut serves, each in the scene's tree or in one of its own.
var plainShapes = map[string]func(w *world, size int) *Geometry{
	"scattered": func(w *world, size int) *Geometry {
		lines := make([][]geom.Vec3, size/4)
		for i := range lines {
			lines[i] = w.smoothLine(workload.InCube(w.Rand), workload.Direction(w.Rand), 1+w.IntN(45), 0.004)
		}
		return Polylines(lines)
	},
	"bundle": func(w *world, size int) *Geometry {
		lines, heading := make([][]geom.Vec3, size/4), workload.Direction(w.Rand)
		for i := range lines {
			start := v3(0.5, 0.5, 0.5).Add(workload.Direction(w.Rand).Scale(0.02))
			lines[i] = w.smoothLine(start, heading, 25, oneOf(w, 0.01, 0.01, 0.01, 0.05))
		}
		return Polylines(lines)
	},
	"cloud": func(w *world, size int) *Geometry {
		points := make([]geom.Vec3, size)
		for i := range points {
			points[i] = w.point()
		}
		return Points(points)
	},
	"mesh": func(w *world, size int) *Geometry {
		vertices, indices := workload.BumpySphere(size)
		squash := oneOf(w, 1, 1e-3) // for slivers
		for i, p := range vertices {
			vertices[i] = w.snap(v3(p.X, p.Y, 0.5+(p.Z-0.5)*squash))
		}
		return Mesh(vertices, indices)
	},
}

func (w *world) smoothLine(p, heading geom.Vec3, vertices int, step float64) []geom.Vec3 {
	line := make([]geom.Vec3, vertices)
	for i := range line {
		line[i], heading = w.snap(p), heading.Add(workload.Direction(w.Rand).Scale(0.1)).Unit()
		p = p.Add(heading.Scale(step))
	}
	return line
}

// checkAtTheLimit asks queries whose winner only just counts, so that any margin
// which is too small loses it.
func checkAtTheLimit(t *testing.T, w *world, s *Scene) {
	reference, p := linear(s), w.around()
	nearest := func(o NearestOptions) []NearestHit {
		return agree(t, s, reference, fmt.Sprintf("nearest to %v", p), func(s *Scene) []NearestHit { return listOf(s.Nearest(p, o)) })
	}
	near := nearest(NearestOptions{})[0]
	nearest(NearestOptions{Within: &near.Distance})

	// This ray passes the nearest place at about that distance.
	along := near.Point.Sub(p).Unit().Cross(w.direction())
	if w.chance(0.5) || along == (geom.Vec3{}) {
		p, along, near.Distance = near.Point, w.direction(), oneOf(w, 0, 0.001)*w.unit
	}
	ray := geom.Ray{Origin: p.Sub(along.Scale(oneOf(w, 0, 0.01, 3) * w.unit)), Direction: along}
	cast := func(o CastOptions) []CastHit {
		o.Radius = max(near.Distance, 0) * (1 + 1e-9)
		return agree(t, s, reference, fmt.Sprintf("cast %v with %+v", ray, o), func(s *Scene) []CastHit { return listOf(s.Cast(ray, o)) })
	}
	for _, hit := range cast(CastOptions{}) {
		cast(CastOptions{Within: &hit.Distance})
	}

	cam := w.camera(t)
	at := w.cursor(reference, cam)
	pick := func(o PickOptions) []PickHit {
		return agree(t, s, reference, fmt.Sprintf("pick at %v with %+v", at, o), func(s *Scene) []PickHit { return listOf(s.Pick(cam, at, o)) })
	}
	pick(PickOptions{Radius: 5, Rank: RankFront})
	for _, hit := range pick(PickOptions{Radius: 8}) {
		pick(PickOptions{Radius: hit.Gap, Rank: oneOf(w, RankNearest, RankFront)})
	}
}

func TestPlainScenesAgreeWithScan(t *testing.T) {
	shortcuts, scenes := 0, 0
	eachWorld(t, 2, func(t *testing.T, w *world) {
		for _, name := range []string{"scattered", "bundle", "cloud", "mesh"} {
			shape := Shape{Geometry: plainShapes[name](w, oneOf(w, 300, 2400)), Width: oneOf(w, 0, 2.0)}
			if w.chance(0.2) {
				shape.Radius = 0.002 * w.unit
			}
			s := sceneOf(t, shape)
			for i := range 8 {
				if i == 4 && name != "mesh" {
					must(t, s.MoveVertex(1, w.IntN(shape.Geometry.Lines()), 0, w.around()))
				}
				checkAtTheLimit(t, w, s)
			}
			scenes++
			if s.shortcut.Nearest(new(bvh.Shortlist), new(w.point()), 0) {
				shortcuts++
			}
		}
	})
	if bvh.Paths()[0] != bvh.Portable && shortcuts < scenes/2 {
		t.Errorf("the shortcut served only %d of %d scenes", shortcuts, scenes)
	}
}

func TestSitesFarApartOrSlanting(t *testing.T) {
	eachWorld(t, 1, func(t *testing.T, w *world) {
		if w.grid || w.uneven {
			return
		}
		slant, home := v3(1, 0.7, 0.4), w.offset
		defer func() { w.offset = home }()
		// The first lie in two places far apart, and the second all slant one way.
		for kind, line := range []func(i int) []geom.Vec3{
			func(i int) []geom.Vec3 {
				w.offset = home.Add(v3(float64(i%2)*5e6*w.unit, 0, 0))
				return w.smoothLine(workload.InCube(w.Rand), slant, 3, 0.001)
			},
			func(int) []geom.Vec3 {
				p := workload.InCube(w.Rand)
				return []geom.Vec3{w.snap(p), w.snap(p.Add(slant).Add(workload.Direction(w.Rand).Scale(0.01)))}
			},
		} {
			w.offset = home
			lines := make([][]geom.Vec3, 2100)
			for i := range lines {
				lines[i] = line(i)
			}
			w.offset = home
			s := sceneOf(t, Shape{Geometry: Polylines(lines), Tag: 0})
			if sites := s.shapes.get(1).geometry.ownTree().Sites(); sites < 2 {
				t.Fatalf("kind %d: %d site", kind, sites)
			}
			for i := range 6 {
				switch i {
				case 2:
					must(t, s.MoveVertex(1, w.IntN(len(lines)), 0, w.point()))
				case 4:
					must(t, s.SetTransform(1, w.transform()))
				}
				checkAtTheLimit(t, w, s)
				checkNearest(t, w, s, linear(s))
			}
			all := s.Select(nil, SphereRegion(home, math.Inf(1)), SelectOptions{})
			if len(all) != len(lines) {
				t.Errorf("kind %d: selected %d of %d lines", kind, len(all), len(lines))
			}
		}
	})
}
