// Intercept works out how far, and where to, each defender must run: to stand
// on the runner's route, and to catch the runner on it.
package main

import (
	"fmt"
	"log"

	"github.com/graze/graze"
	"github.com/graze/graze/geom"
)

// Lengths are in metres and speeds in metres a second.
const runnerSpeed = 8

var route = []geom.Vec3{{}, {X: 24}, {X: 48, Y: 18}}

var defenders = []struct {
	name  string
	at    geom.Vec3
	speed float64
}{
	{"winger", geom.Vec3{X: 16, Y: 12}, 6},
	{"sweeper", geom.Vec3{X: 45, Y: -3}, 5},
	{"striker", geom.Vec3{X: -6, Y: -8}, 7},
}

func main() {
	var pitch graze.Scene
	if _, err := pitch.Add(graze.Shape{Geometry: graze.Polyline(route)}); err != nil {
		log.Fatal(err)
	}
	for _, d := range defenders {
		if hit, ok := pitch.Nearest(d.at, graze.NearestOptions{}); ok {
			fmt.Printf("%s: the route is %.1f m away, at (%.1f, %.1f)\n", d.name, hit.Distance, hit.Point.X, hit.Point.Y)
		}
		if seconds, at, ok := catch(d.at, d.speed); ok {
			fmt.Printf("  catches the runner at (%.1f, %.1f), after %.1f m and %.1f s\n", at.X, at.Y, seconds*d.speed, seconds)
		} else {
			fmt.Println("  cannot catch the runner")
		}
	}
}

// catch returns the first time and place at which a defender who knows the
// route can meet the runner.
func catch(defender geom.Vec3, speed float64) (seconds float64, at geom.Vec3, ok bool) {
	start := 0.0 // when the runner begins the leg
	for i, to := range route[1:] {
		leg := to.Sub(route[i])
		velocity, end := leg.Unit().Scale(runnerSpeed), start+leg.Len()/runnerSpeed
		// A runner who had always been on this leg's course would have set off from here.
		runner := geom.Ray{Origin: route[i].Sub(velocity.Scale(start)), Direction: velocity}
		seconds, at, ok = geom.Intercept(defender, speed, runner)
		if ok && start <= seconds && seconds <= end {
			return seconds, at, true
		}
		start = end
	}
	return 0, geom.Vec3{}, false
}
