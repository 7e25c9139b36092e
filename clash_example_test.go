package graze_test

import (
	"context"
	"fmt"
	"log"

	"github.com/graze/graze"
	"github.com/graze/graze/geom"
)

func ExampleScene_Clash() {
	var scene graze.Scene
	for _, pipe := range []graze.Shape{
		{Tag: "main", Radius: 0.1, Geometry: graze.Polyline([]geom.Vec3{{}, {X: 4}, {X: 10}})},
		{Tag: "branch", Radius: 0.05, Geometry: graze.Polyline([]geom.Vec3{{X: 4}, {X: 4, Y: 5}})},
		{Tag: "cable", Radius: 0.02, Geometry: graze.Polyline([]geom.Vec3{{X: 7, Y: -3, Z: 0.3}, {X: 7, Y: 3, Z: 0.3}})},
	} {
		if _, err := scene.Add(pipe); err != nil {
			log.Fatal(err)
		}
	}
	summary, err := scene.Clash(context.Background(), graze.ClashOptions{Within: 0.25}, func(f graze.Finding) bool {
		fmt.Printf("%v at %.1f m is %.2f m from %v at %.1f m\n", f.A.Tag, f.AlongA, f.Distance, f.B.Tag, f.AlongB)
		return true
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("findings:", summary.Findings, "joints:", summary.Joints)
	// Output:
	// main at 7.0 m is 0.18 m from cable at 3.0 m
	// findings: 1 joints: 1
}

func ExampleScene_Closest() {
	const arm, cell = 1, 2 // layers
	table := graze.Mesh([]geom.Vec3{{X: -2, Y: -2}, {X: 2, Y: -2}, {X: 2, Y: 2}, {X: -2, Y: 2}}, []int{0, 1, 2, 0, 2, 3})
	var scene graze.Scene
	for _, shape := range []graze.Shape{
		{Tag: "table", Layers: cell, Geometry: table},
		{Tag: "base", Layers: arm, Radius: 0.1, Geometry: graze.Polyline([]geom.Vec3{{}, {Z: 1}})},
		{Tag: "forearm", Layers: arm, Radius: 0.05, Geometry: graze.Polyline([]geom.Vec3{{Z: 1}, {X: 0.8, Z: 0.3}})},
	} {
		if _, err := scene.Add(shape); err != nil {
			log.Fatal(err)
		}
	}
	gap, ok, err := scene.Closest(context.Background(), graze.ClosestOptions{
		A: graze.Filter{Layers: arm}, B: graze.Filter{Layers: cell},
		// The base is bolted to the table.
		AcceptPair: func(a, b graze.Element) bool { return a.Tag != "base" || b.Tag != "table" },
	})
	if err != nil {
		log.Fatal(err)
	}
	if ok {
		fmt.Printf("%v is %.2f m from %v\n", gap.A.Tag, gap.Distance, gap.B.Tag)
	}
	// Output: forearm is 0.25 m from table
}

func ExampleScene_Clash_pointCloud() {
	var wires, survey graze.Scene
	if _, err := wires.Add(graze.Shape{Geometry: graze.Polyline([]geom.Vec3{{Z: 20}, {X: 50, Z: 14}, {X: 100, Z: 20}})}); err != nil {
		log.Fatal(err)
	}
	if _, err := survey.Add(graze.Shape{Geometry: graze.Points([]geom.Vec3{{X: 20, Z: 3}, {X: 50, Z: 11.5}})}); err != nil {
		log.Fatal(err)
	}
	options := graze.ClashOptions{Within: 4, Other: &survey, KindsB: graze.KindPoint | graze.KindTriangle}
	_, err := wires.Clash(context.Background(), options, func(f graze.Finding) bool {
		fmt.Printf("%v %d is %.1f m from the wire\n", f.B.Kind, f.B.Line, f.Distance)
		return true
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output: point 1 is 2.5 m from the wire
}
