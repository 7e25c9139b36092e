package graze_test

import (
	"fmt"
	"log"
	"math"

	"github.com/graze/graze"
	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
)

// rails returns two tubes along X, named in their tags: "near" at z = 0 and
// "far" at z = −4, a little higher.
func rails() *graze.Scene {
	scene := new(graze.Scene)
	rail := graze.Polyline([]geom.Vec3{{X: -5}, {}, {X: 5}})
	for _, shape := range []graze.Shape{
		{Geometry: rail, Radius: 0.01, Tag: "near"},
		{Geometry: rail, Radius: 0.01, Tag: "far", Transform: geom.Translation(geom.Vec3{Y: 0.1, Z: -4})},
	} {
		if _, err := scene.Add(shape); err != nil {
			log.Fatal(err)
		}
	}
	return scene
}

// lookingDownZ returns a camera at z = 10 for a window of 800 × 600.
func lookingDownZ() *camera.Camera {
	cam, err := camera.New(camera.Config{
		View:       camera.LookAt(geom.Vec3{Z: 10}, geom.Vec3{}, geom.Vec3{Y: 1}),
		Projection: camera.Perspective(math.Pi/3, 800.0/600, 0.1, 100),
		Viewport:   camera.Viewport{Width: 800, Height: 600},
	})
	if err != nil {
		log.Fatal(err)
	}
	return cam
}

func ExampleScene_Pick() {
	scene, cam, cursor := rails(), lookingDownZ(), camera.Pixel{X: 500, Y: 297}

	nearest, _ := scene.Pick(cam, cursor, graze.PickOptions{Radius: 5})
	front, _ := scene.Pick(cam, cursor, graze.PickOptions{Radius: 5, Rank: graze.RankFront})
	fmt.Printf("%s: %.1f pixels away, at depth %.0f\n", nearest.Tag, nearest.Pixels, nearest.Depth)
	fmt.Printf("%s: %.1f pixels away, at depth %.0f\n", front.Tag, front.Pixels, front.Depth)
	// Output:
	// far: 0.7 pixels away, at depth 14
	// near: 3.0 pixels away, at depth 10
}

func ExampleScene_Pick_vertices() {
	scene, cam := rails(), lookingDownZ()

	hit, ok := scene.Pick(cam, camera.Pixel{X: 656, Y: 302}, graze.PickOptions{Radius: 8, Vertices: true})
	fmt.Println(ok, hit.Tag, "vertex", hit.Vertex(), hit.Point)
	// Output: true near vertex 2 {5 0 0}
}

func ExampleScene_PickAll() {
	scene, cam := rails(), lookingDownZ()

	for _, hit := range scene.PickAll(nil, cam, camera.Pixel{X: 500, Y: 297}, graze.PickOptions{Radius: 5}) {
		fmt.Printf("%s, segment %d, t = %.2f\n", hit.Tag, hit.Segment, hit.T)
	}
	// Output:
	// far, segment 1, t = 0.54
	// near, segment 1, t = 0.38
}

func ExampleScene_Nearest() {
	scene := rails()

	hit, _ := scene.Nearest(geom.Vec3{X: 2, Y: 3}, graze.NearestOptions{})
	along, _ := scene.Along(hit.Hit)
	fmt.Printf("%s rail, %.2f away, %.0f along it\n", hit.Tag, hit.Distance, along)
	// Output: near rail, 2.99 away, 7 along it
}

func ExampleScene_NearestAll() {
	scene := rails()

	for _, hit := range scene.NearestAll(nil, geom.Vec3{Z: -3}, graze.NearestOptions{Within: new(3.0)}) {
		fmt.Printf("%s %.2f\n", hit.Tag, hit.Distance)
	}
	// Output:
	// far 0.99
	// near 2.99
}

func ExampleScene_NearestToSegment() {
	scene := rails()

	cable := geom.Segment{A: geom.Vec3{X: 1, Y: 2, Z: -1}, B: geom.Vec3{X: 1, Y: 2, Z: 1}}
	hit, _ := scene.NearestToSegment(cable, graze.NearestOptions{})
	fmt.Println(hit.From, "to", hit.Point)
	// Output: {1 2 0} to {1 0 0}
}

func ExampleScene_Cast() {
	scene := rails()

	caster := geom.Ray{Origin: geom.Vec3{X: 1, Z: 10}, Direction: geom.Vec3{Z: -1}}
	hit, _ := scene.Cast(caster, graze.CastOptions{})
	fmt.Printf("%s after %.2f, normal %.0f\n", hit.Tag, hit.Distance, hit.Normal.Z)
	// Output: near after 9.99, normal 1
}

func ExampleScene_CastAll() {
	scene := rails()

	ball := geom.Ray{Origin: geom.Vec3{X: 1, Z: 10}, Direction: geom.Vec3{Z: -1}}
	for _, hit := range scene.CastAll(nil, ball, graze.CastOptions{Radius: 0.5}) {
		fmt.Printf("%s after %.1f\n", hit.Tag, hit.Distance)
	}
	// Output:
	// near after 9.5
	// far after 13.5
}

func ExampleFilter() {
	scene := rails()

	filter := graze.Filter{
		Planes: []geom.Plane{{Point: geom.Vec3{X: 3}, Normal: geom.Vec3{X: 1}}}, // keeps x ≥ 3
		Accept: func(e graze.Element) bool { return e.Tag != "near" },
	}
	hit, _ := scene.Nearest(geom.Vec3{}, graze.NearestOptions{Filter: filter})
	fmt.Println(hit.Tag, hit.Point)
	// Output: far {3 0.1 -4}
}

func ExampleScene_Clone() {
	var scene graze.Scene
	id, _ := scene.Add(graze.Shape{Geometry: graze.Polyline([]geom.Vec3{{Y: 1}, {X: 1, Y: 1}})})

	before := scene.Clone()
	if err := scene.MoveVertex(id, 0, 0, geom.Vec3{Y: 0.25}); err != nil {
		log.Fatal(err)
	}
	now, _ := scene.Nearest(geom.Vec3{}, graze.NearestOptions{})
	then, _ := before.Nearest(geom.Vec3{}, graze.NearestOptions{})
	fmt.Println(then.Distance, now.Distance)
	// Output: 1 0.25
}

func ExampleShape() {
	var scene graze.Scene
	arm, _ := scene.Add(graze.Shape{Transform: geom.Translation(geom.Vec3{X: 10})})
	ring := graze.Arc(geom.Vec3{}, geom.Vec3{X: 1}, geom.Vec3{Z: 1}, 2*math.Pi, 1e-4)
	_, err := scene.Add(graze.Shape{Geometry: ring, Parent: arm, Transform: geom.Scaling(geom.Vec3{X: 3, Y: 1, Z: 1})})
	if err != nil {
		log.Fatal(err)
	}
	hit, _ := scene.Nearest(geom.Vec3{}, graze.NearestOptions{})
	fmt.Printf("%.3f\n", hit.Distance)
	// Output: 7.000
}
