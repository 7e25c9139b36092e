package geom

import (
	"slices"
	"testing"
)

func TestClipInterval(t *testing.T) {
	for _, c := range [][6]float64{ // from, to, a, b, and the result
		{0, 1, 1, 2, 0, 1},
		{0, 1, -1, 3, 0.25, 1},
		{0.5, 1, -1, 3, 0.5, 1},
		{0, 1, 3, -1, 0, 0.75},
		{0, 1, 0, -1, 0, 0},
		{0.8, 1, 3, -1, 0.8, 0.75},
		{0, 1, -1, -1, 1, 0},
	} {
		from, to := ClipInterval(c[0], c[1], c[2], c[3])
		if from != c[4] || to != c[5] {
			t.Errorf("%v: got %v to %v", c, from, to)
		}
	}
}

func TestClipPolygon(t *testing.T) {
	triangle := []Vec3{{}, {X: 4}, {Y: 4}}
	for x, want := range map[float64][]Vec3{
		-1: triangle,
		0:  triangle,
		1:  {{X: 1}, {X: 4}, {X: 1, Y: 3}},
		4:  {{X: 4}},
		5:  nil,
	} {
		got := Plane{Point: Vec3{X: x}, Normal: Vec3{X: 2}}.ClipPolygon(nil, triangle)
		if !slices.Equal(got, want) {
			t.Errorf("x ≥ %v: got %v, want %v", x, got, want)
		}
	}
}
