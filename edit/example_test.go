package edit_test

import (
	"fmt"
	"log"

	"github.com/graze/graze"
	"github.com/graze/graze/camera"
	"github.com/graze/graze/edit"
	"github.com/graze/graze/geom"
)

// fromAbove shows the XY plane at 100 pixels to the unit, with the origin at (400, 300).
func fromAbove() *camera.Camera {
	cam, err := camera.New(camera.Config{
		View:       camera.LookAt(geom.Vec3{Z: 10}, geom.Vec3{}, geom.Vec3{Y: 1}),
		Projection: camera.Orthographic(-4, 4, -3, 3, 1, 20),
		Viewport:   camera.Viewport{Width: 800, Height: 600},
	})
	if err != nil {
		log.Fatal(err)
	}
	return cam
}

// Draw a stroke, erase its middle and undo that, while keeping a renderer's
// buffers up to date from the changes alone.
func Example() {
	cam := fromAbove()

	var scene graze.Scene
	editor := edit.New(&scene)
	buffers := map[graze.ID][][]geom.Vec3{}

	upload := func(update edit.Update) {
		for _, change := range update.Changes {
			if change.Kind == edit.Removed {
				delete(buffers, change.ID)
				continue
			}
			geometry := change.Shape.Geometry
			lines := make([][]geom.Vec3, geometry.Lines())
			copy(lines, buffers[change.ID])
			for _, line := range change.Lines {
				lines[line] = geometry.AppendLine(nil, line)
			}
			buffers[change.ID] = lines
		}
	}
	send := func(kind edit.EventKind, x, y float64) {
		update, err := editor.Handle(cam, edit.Event{Kind: kind, At: camera.Pixel{X: x, Y: y}})
		if err != nil {
			log.Print(err) // the edit was refused, but the update still holds
		}
		upload(update)
	}

	upload(editor.SetTool(edit.ToolStroke))
	send(edit.Press, 200, 200)
	send(edit.Release, 600, 200)
	upload(editor.SetTool(edit.ToolErasePart))
	send(edit.Press, 500, 200)
	send(edit.Release, 500, 200)
	fmt.Printf("%.1f\n", buffers[1])
	send(edit.Undo, 0, 0)
	fmt.Printf("%.1f\n", buffers[1])
	// Output:
	// [[{-2.0 1.0 0.0} {0.9 1.0 0.0}] [{1.1 1.0 0.0} {2.0 1.0 0.0}]]
	// [[{-2.0 1.0 0.0} {2.0 1.0 0.0}]]
}

func ExampleOrigin() {
	var scene graze.Scene
	names := []string{"north road", "high street"}
	roads := graze.Polylines([][]geom.Vec3{{{Y: 2}, {X: 2, Y: 2}}, {{}, {X: 1}, {X: 2}}})
	if _, err := scene.Add(graze.Shape{Geometry: roads}); err != nil {
		log.Fatal(err)
	}
	editor := edit.New(&scene)
	editor.SetTool(edit.ToolErasePart)

	for _, kind := range []edit.EventKind{edit.Press, edit.Release} {
		update, err := editor.Handle(fromAbove(), edit.Event{Kind: kind, At: camera.Pixel{X: 550, Y: 300}})
		if err != nil {
			log.Fatal(err)
		}
		for _, change := range update.Changes {
			for _, line := range change.Lines {
				origin := change.Origins[line]
				fmt.Printf("line %d is %s from %.1f to %.1f\n", line, names[origin.Line], origin.From, origin.To)
			}
		}
	}
	// Output:
	// line 1 is high street from 0.0 to 1.4
	// line 2 is high street from 1.6 to 2.0
}

func ExampleGrab() {
	cam := fromAbove()

	point := geom.Vec3{X: 1, Y: 1} // drawn at (500, 200)
	drag := edit.Grab(cam, point, camera.Pixel{X: 503, Y: 198}, edit.Axis{Direction: geom.Vec3{X: 1}})
	point, followed := drag.To(cam, camera.Pixel{X: 653, Y: 260})
	fmt.Printf("%.1f %v\n", point, followed)
	// Output: {2.5 1.0 0.0} true
}

func ExamplePlane_Locate() {
	cam := fromAbove()

	ramp := edit.Plane{U: geom.Vec3{X: 2, Z: 1}, V: geom.Vec3{Y: 1}}
	point, u, v, ok := ramp.Locate(cam, camera.Pixel{X: 500, Y: 100})
	fmt.Printf("%.1f at u=%.1f v=%.1f %v\n", point, u, v, ok)
	// Output: {1.0 2.0 0.5} at u=0.5 v=2.0 true
}

// Make an edit of the host's own a step that the user can undo.
func ExampleController_Record() {
	var scene graze.Scene
	id, _ := scene.Add(graze.Shape{Geometry: graze.Polyline([]geom.Vec3{{}, {X: 1}})})
	editor := edit.New(&scene)
	report := func(update edit.Update, err error) {
		if err != nil {
			log.Fatal(err)
		}
		hit, _ := scene.Nearest(geom.Vec3{}, graze.NearestOptions{})
		fmt.Println(update.Outcome, "at distance", hit.Distance)
	}

	shift := geom.Vec3{Y: 2}
	update, err := editor.Record(func() error { return scene.SetTransform(id, geom.Translation(shift)) })
	report(update, err)
	report(editor.Handle(fromAbove(), edit.Event{Kind: edit.Undo}))
	// Output:
	// committed at distance 2
	// undone at distance 0
}
