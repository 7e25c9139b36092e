package geom_test

import (
	"fmt"

	"github.com/graze/graze/geom"
)

// How far must a defender run to reach the runner's path, and on which side is it?
func ExamplePointSegment() {
	path := geom.Segment{B: geom.Vec3{X: 10}}
	defender := geom.Vec3{X: 4, Y: 3}

	closest := geom.PointSegment(defender, path)
	fmt.Println(closest.Distance, closest.T, closest.To)

	heading := geom.Line{Origin: path.A, Direction: path.B.Sub(path.A)}
	fmt.Println("on the left:", geom.Side(defender, heading, geom.Vec3{Z: 1}) > 0)
	// Output:
	// 3 0.4 {4 0 0}
	// on the left: true
}

// The nearest point of the path is not where a defender meets a moving runner.
func ExampleIntercept() {
	defender := geom.Vec3{X: 4, Y: 3}
	runner := geom.Ray{Direction: geom.Vec3{X: 5}} // 5 metres a second, from the origin

	seconds, place, ok := geom.Intercept(defender, 5, runner)
	fmt.Println(seconds, place, ok)
	// Output: 0.625 {3.125 0 0} true
}

// A mouse ray that passes far beyond the end of a stroke still meets the stroke's line.
func ExampleSegmentRay() {
	stroke := geom.Segment{B: geom.Vec3{X: 1}}
	mouse := geom.Ray{Origin: geom.Vec3{X: 9, Z: 5}, Direction: geom.Vec3{Z: -1}}

	unbounded := geom.Line{Origin: stroke.A, Direction: stroke.B.Sub(stroke.A)}
	fmt.Println("to the line:", geom.LineLine(unbounded, geom.Line(mouse)).Distance)
	fmt.Println("to the stroke:", geom.SegmentRay(stroke, mouse).Distance)
	// Output:
	// to the line: 0
	// to the stroke: 8
}

// Does the bullet hit the statue?
func ExampleRayCapsule() {
	statue := geom.Capsule{A: geom.Vec3{X: 20}, B: geom.Vec3{X: 20, Z: 2}, Radius: 0.5}
	bullet := geom.Ray{Origin: geom.Vec3{Z: 1.5}, Direction: geom.Vec3{X: 1}}

	if t, normal, ok := geom.RayCapsule(bullet, statue); ok {
		fmt.Println(bullet.At(t), "facing the gun:", normal.X < 0)
	}
	// Output: {19.5 0 1.5} facing the gun: true
}

// Two players run at each other. When do they collide?
func ExampleTimeOfImpact() {
	left := geom.Capsule{B: geom.Vec3{Z: 1}, Radius: 0.5}
	right := geom.Capsule{A: geom.Vec3{X: 11}, B: geom.Vec3{X: 11, Z: 1}, Radius: 0.5}

	impact, ok := geom.TimeOfImpact(left, geom.Vec3{X: 3}, right, geom.Vec3{X: -2})
	fmt.Println(impact.T, impact.Normal.X, ok)
	// Output: 2 -1 true
}

// Write a moved vertex back into a renderer's buffer.
func ExampleAppendFlat() {
	buffer := []float32{0, 0, 0, 1, 1, 1, 2, 2, 2}
	const vertex = 1
	geom.AppendFlat(buffer[:3*vertex], geom.Vec3{X: 0.1, Y: 5, Z: -1})
	fmt.Println(buffer)
	// Output: [0 0 0 0.1 5 -1 2 2 2]
}
