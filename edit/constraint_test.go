package edit_test

import (
	"math"
	"testing"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/edit"
	"github.com/graze/graze/geom"
)

func TestPlaneGivesItsOwnCoordinates(t *testing.T) {
	eachProjection(t, func(t *testing.T, orthographic bool) {
		cam := look(t, oblique, orthographic)
		skew := edit.Plane{Origin: geom.Vec3{X: 1, Z: 1}, U: geom.Vec3{X: 2, Z: 0.5}, V: xy(0.3, 0.5)}
		for _, plane := range []edit.Plane{{}, skew, edit.ViewPlane(cam, up)} {
			want := plane.At(-1.5, 2.25)
			point, u, v, ok := plane.Locate(cam, pixelOf(cam, want))
			if !ok || !near(point, want) || !near(xy(u, v), xy(-1.5, 2.25)) {
				t.Errorf("%v: got %v at (%v, %v), %v; want %v", plane, point, u, v, ok, want)
			}
		}
	})
}

func TestViewPlaneRunsRightAndUp(t *testing.T) {
	for _, yDown := range []bool{false, true} {
		config := look(t, oblique, false).Config()
		config.YDown = yDown
		cam, err := camera.New(config)
		if err != nil {
			t.Fatal(err)
		}
		plane := edit.ViewPlane(cam, geom.Vec3{})
		step := 1 / cam.PixelSize(oblique.Len())
		if got := pixelOf(cam, plane.At(1, 2)); !near(xy(got.X, got.Y), xy(400+step, 300-2*step)) {
			t.Errorf("y down %v: (1, 2) is at %v", yDown, got)
		}
	}
}

func TestDragKeepsTheGrabOffset(t *testing.T) {
	eachProjection(t, func(t *testing.T, orthographic bool) {
		cam, start := look(t, oblique, orthographic), geom.Vec3{X: 1, Y: 1, Z: 1}
		beside := func(p geom.Vec3) camera.Pixel { at := pixelOf(cam, p); return camera.Pixel{X: at.X + 4, Y: at.Y - 3} }
		for _, c := range []struct {
			constraint edit.Constraint
			to         geom.Vec3
		}{
			{nil, edit.ViewPlane(cam, start).At(2, -1)},
			{edit.Plane{}, geom.Vec3{X: -2, Y: 3, Z: 1}},
			{edit.Axis{Direction: xy(0, -7)}, geom.Vec3{X: 1, Y: 4, Z: 1}},
		} {
			drag := edit.Grab(cam, start, beside(start), c.constraint)
			for _, want := range []geom.Vec3{start, c.to} {
				if got, ok := drag.To(cam, beside(want)); !ok || !near(got, want) {
					t.Errorf("%v: got %v, %v; want %v", c.constraint, got, ok, want)
				}
			}
		}
	})
}

func TestEdgeOnConstraintsHoldStill(t *testing.T) {
	eachProjection(t, func(t *testing.T, orthographic bool) {
		for _, height := range []float64{0, 1e-12, 0.01, 0.3} {
			cam := look(t, geom.Vec3{Y: -10, Z: height}, orthographic)
			for _, constraint := range []edit.Constraint{edit.Plane{}, edit.Axis{Direction: xy(0, 1)}} {
				drag := edit.Grab(cam, geom.Vec3{}, camera.Pixel{X: 400, Y: 300}, constraint)
				for y := -100.0; y < 700; y += 10 {
					if got, ok := drag.To(cam, camera.Pixel{X: 420, Y: y}); ok || got != (geom.Vec3{}) {
						t.Fatalf("%v from a height of %v: at y = %v it went to %v", constraint, height, y, got)
					}
				}
			}
		}
	})
}

func TestPastTheVanishingPoint(t *testing.T) {
	cam := look(t, geom.Vec3{Y: -10, Z: 2}, false)
	for _, constraint := range []edit.Constraint{edit.Plane{}, edit.Axis{Direction: xy(0, 1)}} {
		for _, x := range []float64{400, 430, 790} {
			drag := edit.Grab(cam, geom.Vec3{}, camera.Pixel{X: 400, Y: 300}, constraint)
			previous, followed := xy(0, -10), false
			for y := 600.0; y > -5000; y-- {
				var got geom.Vec3
				// At 2° from a height of 2, the ground is 57.3 away.
				got, followed = drag.To(cam, camera.Pixel{X: x, Y: y})
				if !(got.Y >= previous.Y && got.Y < 47.4) {
					t.Fatalf("%v: at (%v, %v) it went from %v to %v", constraint, x, y, previous, got)
				}
				previous = got
			}
			if followed || previous.Y < 35 {
				t.Errorf("%v: ended at %v, following: %v", constraint, previous, followed)
			}
			if got, ok := drag.To(cam, camera.Pixel{X: 400, Y: 300}); !ok || !near(got, geom.Vec3{}) {
				t.Errorf("%v: came back to %v, %v", constraint, got, ok)
			}
		}
	}
}

func TestDragAtSurveyCoordinates(t *testing.T) {
	site := geom.Vec3{X: 5e5, Y: 5e6, Z: 200}
	cam, err := camera.Orbit{Eye: site.Add(oblique), Target: site, Up: up}.Camera(camera.Viewport{Width: 800, Height: 600}, geom.EmptyBox())
	if err != nil {
		t.Fatal(err)
	}
	for _, constraint := range []edit.Constraint{edit.Plane{}, edit.Axis{Direction: xy(1, 1)}} {
		drag, want := edit.Grab(cam, site, pixelOf(cam, site), constraint), site.Add(xy(2, 2))
		if got, ok := drag.To(cam, pixelOf(cam, want)); !ok || got.Sub(want).Len() > 1e-8 || got.Z != site.Z {
			t.Errorf("%v: got %v, %v; want %v", constraint, got, ok, want)
		}
	}
}

func TestMeaninglessDragsHoldStill(t *testing.T) {
	cam, nan, at := look(t, oblique, false), math.NaN(), camera.Pixel{X: 100, Y: 100}
	check := func(cam *camera.Camera, constraint edit.Constraint, to camera.Pixel) {
		t.Helper()
		drag := edit.Grab(cam, up, at, constraint)
		if got, ok := drag.To(cam, to); ok || got != up {
			t.Errorf("%v to %v: got %v, %v", constraint, to, got, ok)
		}
	}
	for _, bad := range []edit.Constraint{
		edit.Axis{}, edit.Axis{Direction: xy(nan, 1)}, edit.Plane{U: up}, edit.Plane{U: up, V: up}, edit.Plane{U: up, V: xy(math.Inf(1), 0)},
	} {
		check(cam, bad, camera.Pixel{X: 200, Y: 200})
	}
	for _, good := range []edit.Constraint{nil, edit.Plane{}, edit.Axis{Direction: xy(1, 0)}} {
		check(cam, good, camera.Pixel{X: nan})
		check(cam, good, camera.Pixel{Y: math.Inf(1)})
		check(nil, good, at)
		check(new(camera.Camera), good, at)
	}
	if _, ok := new(edit.Drag).To(cam, at); ok {
		t.Error("the zero Drag followed")
	}
}
