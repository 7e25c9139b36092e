package graze_test

import (
	"fmt"
	"log"
	"math"

	"github.com/graze/graze"
	"github.com/graze/graze/curve"
	"github.com/graze/graze/geom"
)

func ExampleScene_OnCurve() {
	// A straight segment, and then a half circle around (4, 0).
	slot := curve.Path{Vertices: []geom.Vec3{{Y: -1}, {X: 4, Y: -1}}}
	if err := slot.Append(curve.ArcAbout(geom.Vec3{X: 4}, geom.Vec3{X: 4, Y: -1}, geom.Vec3{Z: 1}, math.Pi), 0.01); err != nil {
		log.Fatal(err)
	}
	var scene graze.Scene
	if _, err := scene.Add(graze.Shape{Geometry: graze.Paths([]curve.Path{slot})}); err != nil {
		log.Fatal(err)
	}

	hit, _ := scene.Nearest(geom.Vec3{X: 6, Y: 0.8}, graze.NearestOptions{})
	on, _ := scene.OnCurve(hit.Hit) // on.Param is an angle, and on.Point is on the circle
	center := geom.Vec3{X: 4}
	fmt.Printf("the hit is %.3f from the centre, and the curve %.3f\n", hit.Point.Sub(center).Len(), on.Point.Sub(center).Len())
	// Output: the hit is 0.992 from the centre, and the curve 1.000
}
