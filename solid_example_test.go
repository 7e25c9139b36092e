package graze_test

import (
	"context"
	"fmt"
	"log"

	"github.com/graze/graze"
	"github.com/graze/graze/geom"
)

// block returns a closed box from the origin to a corner.
func block(x, y, z float64) *graze.Geometry {
	corners := []geom.Vec3{{}, {X: x}, {Y: y}, {X: x, Y: y}, {Z: z}, {X: x, Z: z}, {Y: y, Z: z}, {X: x, Y: y, Z: z}}
	return graze.Mesh(corners, []int{
		0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
		2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5,
	})
}

func ExampleScene_CheckSolids() {
	var scene graze.Scene
	if _, err := scene.Add(graze.Shape{Geometry: block(100, 60, 20)}); err != nil {
		log.Fatal(err)
	}
	if err := scene.CheckSolids(graze.Filter{}); err != nil {
		log.Fatal(err)
	}
	inside, _ := scene.Nearest(geom.Vec3{X: 50, Y: 30, Z: 15}, graze.NearestOptions{Solid: true})
	outside, _ := scene.Nearest(geom.Vec3{X: 50, Y: 30, Z: 25}, graze.NearestOptions{Solid: true})
	fmt.Println(inside.Distance, outside.Distance)
	// Output: -5 5
}

func ExampleScene_Clash_solid() {
	var scene graze.Scene
	for _, shape := range []graze.Shape{
		{Tag: "stock", Geometry: block(100, 60, 20)},
		{Tag: "rapid move", Geometry: graze.Polyline([]geom.Vec3{{X: 20, Y: 30, Z: 15}, {X: 80, Y: 30, Z: 15}})},
	} {
		if _, err := scene.Add(shape); err != nil {
			log.Fatal(err)
		}
	}
	options := graze.ClashOptions{KindsB: graze.KindTriangle, Solid: true}
	_, err := scene.Clash(context.Background(), options, func(f graze.Finding) bool {
		fmt.Printf("the %v is %g mm deep in the %v\n", f.A.Tag, -f.Distance, f.B.Tag)
		return true
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output: the rapid move is 5 mm deep in the stock
}
