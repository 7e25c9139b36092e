// Walk moves a character through a level by "collide and slide": it sweeps a
// capsule, stops at the first contact, and spends the rest of the move along it.
package main

import (
	"fmt"
	"log"
	"slices"

	"github.com/graze/graze"
	"github.com/graze/graze/geom"
)

// Lengths are in metres, times in seconds, and z is up.
const (
	radius, height = 0.3, 1.8
	tick           = 1.0 / 60
	gravity        = 9.8
	// steepest is the least z of the normal of ground that can be stood on.
	steepest = 0.7
)

// level is a room 10 m square. A ramp rises along its north wall, and a
// waist-high rail runs across its south half.
func level() (*graze.Scene, error) {
	quad := func(a, b, c, d geom.Vec3) *graze.Geometry {
		return graze.Mesh([]geom.Vec3{a, b, c, d}, []int{0, 1, 2, 0, 2, 3})
	}
	corners, up := []geom.Vec3{{}, {X: 10}, {X: 10, Y: 10}, {Y: 10}}, geom.Vec3{Z: 5}
	shapes := []graze.Shape{
		{Tag: "floor", Geometry: quad(corners[0], corners[1], corners[2], corners[3])},
		{Tag: "ramp", Geometry: quad(geom.Vec3{X: 4, Y: 7}, geom.Vec3{X: 10, Y: 7, Z: 2}, geom.Vec3{X: 10, Y: 10, Z: 2}, geom.Vec3{X: 4, Y: 10})},
		{Tag: "rail", Geometry: graze.Polyline([]geom.Vec3{{X: 5, Z: 1}, {X: 5, Y: 5, Z: 1}}), Radius: 0.05},
	}
	for i, side := range []string{"south", "east", "north", "west"} {
		from, to := corners[i], corners[(i+1)%4]
		shapes = append(shapes, graze.Shape{Tag: side + " wall", Geometry: quad(from, from.Add(up), to.Add(up), to)})
	}
	var scene graze.Scene
	for _, shape := range shapes {
		if _, err := scene.Add(shape); err != nil {
			return nil, err
		}
	}
	return &scene, nil
}

type character struct {
	feet    geom.Vec3
	rising  float64  // metres a second
	touched []string // the tags of what it has run into
}

func (c *character) body() geom.Capsule {
	return geom.Capsule{A: c.feet.Add(geom.Vec3{Z: radius}), B: c.feet.Add(geom.Vec3{Z: height - radius}), Radius: radius}
}

// advance moves until the first contact, and returns what is left of the move.
// It needs no gap between the body and the level, since sliding is no hit.
func (c *character) advance(scene *graze.Scene, move geom.Vec3) (left, normal geom.Vec3, blocked bool) {
	hit, blocked := scene.Sweep(c.body(), move, graze.SweepOptions{Within: new(move.Len())})
	if !blocked {
		c.feet = c.feet.Add(move)
		return geom.Vec3{}, geom.Vec3{}, false
	}
	if tag, ok := hit.Tag.(string); ok && !slices.Contains(c.touched, tag) {
		c.touched = append(c.touched, tag)
	}
	moved := move.Unit().Scale(hit.Distance)
	c.feet = c.feet.Add(moved).Add(hit.Normal.Scale(hit.Depth))
	return move.Sub(moved), hit.Normal, true
}

// slide moves as far as it can, along whatever is in the way.
func (c *character) slide(scene *graze.Scene, move geom.Vec3) {
	var previous geom.Vec3
	for range 4 {
		left, normal, blocked := c.advance(scene, move)
		if !blocked {
			return
		}
		move = left.Sub(normal.Scale(left.Dot(normal)))
		if move.Dot(previous) < 0 {
			// That leads back into the last surface, so follow the crease between them.
			crease := normal.Cross(previous).Unit()
			move = crease.Scale(left.Dot(crease))
		}
		previous = normal
	}
}

// step walks and falls for one tick.
func (c *character) step(scene *graze.Scene, velocity geom.Vec3) {
	c.slide(scene, velocity.Scale(tick))
	c.rising -= gravity * tick
	left, normal, blocked := c.advance(scene, geom.Vec3{Z: c.rising * tick})
	switch {
	case !blocked:
	case normal.Z >= steepest || normal.Z <= -steepest:
		c.rising = 0
	default:
		c.slide(scene, left)
	}
}

func main() {
	scene, err := level()
	if err != nil {
		log.Fatal(err)
	}
	c := character{feet: geom.Vec3{X: 2, Y: 2, Z: 1}}
	for _, order := range []struct {
		name     string
		velocity geom.Vec3
		ticks    int
	}{
		{"drop in", geom.Vec3{}, 60},
		{"east", geom.Vec3{X: 2}, 120},
		{"north-west", geom.Vec3{X: -2, Y: 2}, 180},
		{"north-east", geom.Vec3{X: 2, Y: 2}, 360},
		{"jump", geom.Vec3{Z: 4}, 24},
		{"south", geom.Vec3{Y: -2}, 180},
	} {
		c.touched, c.rising = nil, c.rising+order.velocity.Z
		for range order.ticks {
			c.step(scene, geom.Vec3{X: order.velocity.X, Y: order.velocity.Y})
		}
		// Rounding can leave the feet at a height of −1e-17, which would print as −0.00.
		fmt.Printf("%-10s to (%.2f, %.2f, %.2f), touching %q\n", order.name, c.feet.X, c.feet.Y, max(c.feet.Z, 0), c.touched)
	}
}
