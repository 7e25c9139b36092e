package graze_test

import (
	"fmt"
	"log"

	"github.com/graze/graze"
	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
)

// sketch returns a scene of lines, and a camera that draws (x, y) at pixel (x, y).
func sketch(lines ...[]geom.Vec3) (*graze.Scene, *camera.Camera) {
	var scene graze.Scene
	if _, err := scene.Add(graze.Shape{Geometry: graze.Polylines(lines)}); err != nil {
		log.Fatal(err)
	}
	cam, err := camera.New(camera.Config{
		View:       geom.Identity(),
		Projection: camera.Orthographic(0, 100, 100, 0, -10, 10),
		Viewport:   camera.Viewport{Width: 100, Height: 100},
	})
	if err != nil {
		log.Fatal(err)
	}
	return &scene, cam
}

// An eraser swipes across a line between two pointer events.
func ExampleScene_Select() {
	scene, cam := sketch([]geom.Vec3{{X: 10, Y: 50}, {X: 50, Y: 50}, {X: 90, Y: 50}})
	swipe := graze.BrushRegion(cam, []camera.Pixel{{X: 50, Y: 0}, {X: 50, Y: 100}}, 10)
	for _, span := range scene.Select(nil, swipe, graze.SelectOptions{}) {
		fmt.Printf("line %d from %.2f to %.2f\n", span.Line, span.From, span.To)
	}
	// Output: line 0 from 0.75 to 1.25
}

// A box round a line takes the parts that a panel in front of it leaves visible.
func ExampleScene_Select_visible() {
	scene, cam := sketch([]geom.Vec3{{X: 0, Y: 50}, {X: 100, Y: 50}})
	panel := graze.Mesh([]geom.Vec3{{X: 20, Z: 1}, {X: 60, Z: 1}, {X: 60, Y: 99, Z: 1}, {X: 20, Y: 99, Z: 1}}, []int{0, 1, 2, 0, 2, 3})
	if _, err := scene.Add(graze.Shape{Geometry: panel}); err != nil {
		log.Fatal(err)
	}
	box := graze.RectangleRegion(cam, camera.Pixel{}, camera.Pixel{X: 100, Y: 100})
	spans := scene.Select(nil, box, graze.SelectOptions{VisibleFrom: cam})
	for _, span := range spans {
		fmt.Printf("from %.2f to %.2f\n", span.From, span.To)
	}
	// Output:
	// from 0.00 to 0.20
	// from 0.60 to 1.00
}

// Which lines run from one place to another, without passing through a third?
func ExampleScene_Select_regions() {
	scene, _ := sketch(
		[]geom.Vec3{{}, {X: 10}},
		[]geom.Vec3{{}, {X: 5, Y: 5}, {X: 10}},
		[]geom.Vec3{{}, {Y: 10}},
	)
	start, end := graze.SphereRegion(geom.Vec3{}, 1), graze.SphereRegion(geom.Vec3{X: 10}, 1)
	closed := graze.BoxRegion(geom.Box{Min: geom.Vec3{X: 4, Y: -1, Z: -1}, Max: geom.Vec3{X: 6, Y: 1, Z: 1}})
	spans := scene.Select(nil, start, graze.SelectOptions{And: []graze.Region{end}, Not: []graze.Region{closed}})
	for _, span := range spans {
		fmt.Printf("line %d from %.2f to %.2f\n", span.Line, span.From, span.To)
	}
	// Output:
	// line 1 from 0.00 to 0.14
	// line 1 from 1.86 to 2.00
}

func ExampleScene_Snap() {
	scene, cam := sketch(
		[]geom.Vec3{{X: 10, Y: 50}, {X: 90, Y: 50}},
		[]geom.Vec3{{X: 30, Y: 0}, {X: 30, Y: 80}},
	)
	for _, cursor := range []camera.Pixel{{X: 12, Y: 51}, {X: 32, Y: 52}, {X: 70, Y: 53}} {
		if hit, ok := scene.Snap(cam, cursor, graze.SnapOptions{Radius: 5}); ok {
			fmt.Printf("%v at (%.0f, %.0f)\n", hit.Kind, hit.Point.X, hit.Point.Y)
		}
	}
	// Output:
	// end at (10, 50)
	// crossing at (30, 50)
	// nearest at (70, 50)
}
