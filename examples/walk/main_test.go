package main

import (
	"math/rand/v2"
	"testing"

	"github.com/graze/graze"
	"github.com/graze/graze/geom"
)

func TestNeverSinksIntoTheLevel(t *testing.T) {
	scene, err := level()
	if err != nil {
		t.Fatal(err)
	}
	r, c, travelled := rand.New(rand.NewPCG(1, 1)), character{feet: geom.Vec3{X: 2, Y: 2}}, 0.0
	for range 300 {
		velocity := geom.Vec3{X: r.NormFloat64(), Y: r.NormFloat64()}.Scale([]float64{2, 5, 500}[r.IntN(3)])
		for range 40 {
			before := c.feet
			c.step(scene, velocity)
			if c.feet.Z > 3 {
				c.feet = before // or a fast run up the ramp clears the walls
			}
			travelled += c.feet.Sub(before).Len()
			body := c.body()
			near, _ := scene.NearestToSegment(geom.Segment{A: body.A, B: body.B}, graze.NearestOptions{})
			if near.Distance < radius-1e-9 || min(c.feet.X, c.feet.Y) < 0 || max(c.feet.X, c.feet.Y) > 10 || c.feet.Z < -1e-9 {
				t.Fatalf("from %v at %v, the character is at %v, %g from the %v", before, velocity, c.feet, near.Distance, near.Tag)
			}
		}
	}
	if travelled < 500 {
		t.Errorf("the character is stuck, after %g m", travelled)
	}
}

func Example() {
	main()
	// Output:
	// drop in    to (2.00, 2.00, 0.00), touching ["floor"]
	// east       to (4.65, 2.00, 0.00), touching ["floor" "rail"]
	// north-west to (0.30, 8.00, 0.00), touching ["floor" "west wall"]
	// north-east to (9.70, 9.70, 1.92), touching ["floor" "north wall" "ramp" "east wall"]
	// jump       to (9.70, 9.70, 2.57), touching []
	// south      to (9.70, 3.70, 0.00), touching ["ramp" "floor"]
}
