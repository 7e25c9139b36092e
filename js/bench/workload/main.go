// Workload writes the scene, camera and cursors of the Go benchmarks as JSON, for ../pick.js.
package main

import (
	"encoding/json"
	"log"
	"os"

	"github.com/graze/graze/internal/workload"
)

func main() {
	var positions, cursors []float32
	for _, stroke := range workload.Strokes(1_000_000) {
		for _, v := range stroke {
			positions = append(positions, float32(v.X), float32(v.Y), float32(v.Z))
		}
	}
	for _, cursor := range workload.Cursors() {
		cursors = append(cursors, float32(cursor.X), float32(cursor.Y))
	}
	err := json.NewEncoder(os.Stdout).Encode(map[string]any{
		"positions": positions, "strokeSegments": workload.StrokeSegments,
		"camera": workload.Camera().Config(), "cursors": cursors, "radius": workload.PickRadius,
	})
	if err != nil {
		log.Fatal(err)
	}
}
