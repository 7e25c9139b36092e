package format_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/graze/graze"
	"github.com/graze/graze/camera"
	"github.com/graze/graze/format"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

func ExampleRead() {
	const pipes = "Pipe;X;Y;Z\nP1;0;0;0\nP1;2,5;0;0\nP2;0;1;0\nP2;0;1;4\n"
	m, err := format.Read(context.Background(), strings.NewReader(pipes), "pipes.csv", format.ReadOptions{Group: "pipe"})
	if err != nil {
		log.Fatal(err)
	}
	for line := range m.Lines() {
		fmt.Println(m.Name(line), m.Line(line), "ends on row", m.Source(line, 0))
	}
	// Output:
	// P1 [{0 0 0} {2.5 0 0}] ends on row 3
	// P2 [{0 1 0} {0 1 4}] ends on row 5
}

func ExampleWrite() {
	ctx := context.Background()
	m, err := format.Read(ctx, strings.NewReader("o sail\nv 0 0 0\nv 1 0 0\nv 0 0 3\nl 1 3\nf 1 2 3\n"), "boat.obj", format.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	losses, err := format.Write(ctx, os.Stdout, "boat.csv", m, format.WriteOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(losses)
	// Output:
	// x,y,z,line,name,layer,source
	// 0,0,0,0,sail,,5
	// 0,0,3,0,sail,,5
	// [triangles left out: 1 junctions left out: 2]
}

// Find the line of G-code under a pixel.
func ExampleShapes_pick() {
	const program = "G0 X0 Y10\nG1 X10\nG1 Y0\n"
	m, err := format.Read(context.Background(), strings.NewReader(program), "part.gcode", format.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	var scene graze.Scene
	for _, shape := range format.Shapes(m) {
		if _, err := scene.Add(shape); err != nil {
			log.Fatal(err)
		}
	}
	above := camera.Orbit{Eye: geom.Vec3{X: 10, Y: 5, Z: 30}, Target: geom.Vec3{X: 10, Y: 5}}
	cam, err := above.Camera(camera.Viewport{Width: 800, Height: 600}, scene.Bounds())
	if err != nil {
		log.Fatal(err)
	}
	hit, _ := scene.Pick(cam, camera.Pixel{X: 402, Y: 300}, graze.PickOptions{Radius: 5, Rank: graze.RankFront})
	if file, ok := hit.Tag.(*model.Model); ok {
		fmt.Println(file.Layer(hit.Line), "on line", file.Source(hit.Line, hit.Segment))
	}
	// Output: cut on line 3
}
