package graze_test

import (
	"fmt"
	"log"

	"github.com/graze/graze"
	"github.com/graze/graze/geom"
)

// A character who stands on a floor slides over it, until a waist-high rail.
func ExampleScene_Sweep() {
	var scene graze.Scene
	for _, shape := range []graze.Shape{
		{Tag: "floor", Geometry: graze.Mesh([]geom.Vec3{{X: -9, Y: -9}, {X: 9, Y: -9}, {Y: 9}}, []int{0, 1, 2})},
		{Tag: "rail", Geometry: graze.Polyline([]geom.Vec3{{X: 3, Y: -1, Z: 1}, {X: 3, Y: 1, Z: 1}})},
	} {
		if _, err := scene.Add(shape); err != nil {
			log.Fatal(err)
		}
	}
	body := geom.Capsule{A: geom.Vec3{Z: 0.25}, B: geom.Vec3{Z: 1.5}, Radius: 0.25}
	if hit, ok := scene.Sweep(body, geom.Vec3{X: 1}, graze.SweepOptions{Within: new(5.0)}); ok {
		fmt.Println(hit.Tag, "after", hit.Distance, "with normal", hit.Normal)
	}
	// Output: rail after 2.75 with normal {-1 0 0}
}
