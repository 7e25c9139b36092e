package graze_test

import (
	"context"
	"fmt"
	"log"

	"github.com/graze/graze"
	"github.com/graze/graze/geom"
)

// twoToolpaths returns a plan, and a result that has all its vertices but lacks a cut of 80 mm.
func twoToolpaths() (planned, cut *graze.Scene) {
	planned, cut = new(graze.Scene), new(graze.Scene)
	path := []geom.Vec3{{}, {X: 10}, {X: 90}, {X: 100}}
	if _, err := planned.Add(graze.Shape{Geometry: graze.Polyline(path)}); err != nil {
		log.Fatal(err)
	}
	if _, err := cut.Add(graze.Shape{Geometry: graze.Polylines([][]geom.Vec3{path[:2], path[2:]})}); err != nil {
		log.Fatal(err)
	}
	return planned, cut
}

func ExampleScene_Deviation() {
	planned, cut := twoToolpaths()
	deviation, err := planned.Deviation(context.Background(), graze.DeviationOptions{Other: cut})
	if err != nil {
		log.Fatal(err)
	}
	there, back := deviation.AToB, deviation.BToA
	fmt.Printf("%.1f mm at x = %.1f, and %.1f mm the other way\n", there.Distance, there.A.Point.X, back.Distance)
	// Output: 40.0 mm at x = 50.0, and 0.0 mm the other way
}

func ExampleScene_Strays() {
	planned, cut := twoToolpaths()
	err := planned.Strays(context.Background(), graze.DeviationOptions{Other: cut}, 2, func(s graze.Stray) bool {
		fmt.Printf("from %.3f to %.3f, by up to %.1f mm\n", s.From, s.To, s.Distance)
		return true
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output: from 1.025 to 1.975, by up to 40.0 mm
}
