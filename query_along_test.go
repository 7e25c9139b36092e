package graze

import (
	"math/rand/v2"
	"testing"

	"github.com/graze/graze/geom"
)

// The remembered lengths must give the bits of a plain walk, also after each kind of edit.
func TestAlongEqualsAWalk(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var lines [][]geom.Vec3
	for _, count := range []int{2, markSpacing + 1, markSpacing + 2, 2*markSpacing + 1, 600} {
		line := make([]geom.Vec3, count)
		for i := range line {
			line[i] = geom.Vec3{X: rng.Float64(), Y: rng.Float64(), Z: rng.Float64()}
		}
		lines = append(lines, line)
	}
	var s Scene
	parent, _ := s.Add(Shape{})
	id, _ := s.Add(Shape{Geometry: Polylines(lines), Parent: parent})
	for _, edit := range []func() error{
		func() error { return nil },
		func() error { return s.MoveVertex(id, 4, 3, geom.Vec3{X: 9}) },
		func() error { return s.SetTransform(parent, geom.Scaling(geom.Vec3{X: 2, Y: 3, Z: 5})) },
	} {
		if err := edit(); err != nil {
			t.Fatal(err)
		}
		shape, _ := s.Shape(id)
		world, _ := s.World(id)
		for line := range lines {
			walked, vertices := 0.0, shape.Geometry.AppendLine(nil, line)
			for segment := range len(vertices) - 1 {
				length := world.Point(vertices[segment+1]).Sub(world.Point(vertices[segment])).Len()
				got, err := s.Along(Hit{Element: Element{Shape: id, Kind: KindLine, Line: line, Segment: segment}, T: 0.25})
				if want := walked + float64(0.25*length); got != want || err != nil {
					t.Fatalf("line %d, segment %d: got %v and %v, want %v", line, segment, got, err, want)
				}
				walked += length
			}
		}
	}
}
