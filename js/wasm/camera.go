//go:build wasip1

package main

import "github.com/graze/graze/camera"

// current is the camera of the queries that follow. JavaScript sends one only when it changes.
var current *camera.Camera

//go:wasmexport setCamera
func SetCamera() *float64 {
	var a arguments
	cam, err := camera.New(camera.Config{
		View: a.matrix(), Projection: a.matrix(),
		Viewport: camera.Viewport{X: a.number(), Y: a.number(), Width: a.number(), Height: a.number()},
		Depth:    camera.Depth(a.integer()), YDown: a.flag(), Scale: a.number(),
	})
	if err == nil {
		current = cam
	}
	return done(err)
}

// LookAt returns the view and projection of a camera file's second form. Reading the
// file with encoding/json would make the module a seventh larger.
//
//go:wasmexport lookAt
func LookAt() *float64 {
	var a arguments
	view := camera.LookAt(a.vector(), a.vector(), a.vector())
	projection := camera.Perspective(a.number(), a.number(), a.number(), a.number())
	begin(1)
	put(view[:]...)
	put(projection[:]...)
	return finish(nil)
}

func (a *arguments) pixel() camera.Pixel { return camera.Pixel{X: a.number(), Y: a.number()} }

func (a *arguments) pixels() []camera.Pixel {
	pixels := make([]camera.Pixel, a.integer()/2)
	for i := range pixels {
		pixels[i] = a.pixel()
	}
	return pixels
}
