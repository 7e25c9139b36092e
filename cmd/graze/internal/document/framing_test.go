package document

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/workload"
)

// ball is points on a unit sphere at a survey offset, times a matrix.
func ball(m geom.Mat4) Subject {
	return func(yield func(geom.Vec3, float64) bool) {
		r := rand.New(rand.NewPCG(1, 1))
		for range 500 {
			if !yield(m.Point(workload.Direction(r)).Add(geom.Vec3{X: 5e6}), 0) {
				return
			}
		}
	}
}

func TestFitFillsTheViewportAboutItsMiddle(t *testing.T) {
	s := ball(geom.Identity())
	for _, viewport := range []camera.Viewport{{Width: 800, Height: 600}, {Width: 200, Height: 900}} {
		for _, orthographic := range []bool{false, true} {
			o := s.Fit(camera.Orbit{Orthographic: orthographic}, viewport)
			cam, err := o.Camera(viewport, s.Bounds())
			if err != nil {
				t.Fatal(err)
			}
			spanned := 0.0
			for p := range s {
				at, _, visible := cam.Project(p)
				if !visible {
					t.Fatalf("%v is out of view", p)
				}
				spanned = max(spanned, math.Abs(2*at.X/viewport.Width-1), math.Abs(2*at.Y/viewport.Height-1))
			}
			if math.Abs(spanned-fill) > 1e-6 || o.Target != s.Bounds().Center() {
				t.Errorf("%+v in %+v spans %g", o, viewport, spanned)
			}
		}
	}
}

func TestPlaneNormal(t *testing.T) {
	tilt, centre := geom.Rotation(geom.Vec3{X: 1, Y: 2}, 1), geom.Vec3{X: 5e6}
	normal, flat := ball(tilt.Mul(geom.Scaling(geom.Vec3{X: 1, Y: 1, Z: 1e-4}))).PlaneNormal(centre)
	if !flat || normal.Cross(tilt.Point(geom.Vec3{Z: 1})).Len() > 1e-3 {
		t.Errorf("a tilted disc gave %v, %v", normal, flat)
	}
	for _, size := range []geom.Vec3{{X: 1, Y: 1, Z: 1}, {X: 1}, {}} {
		if _, flat := ball(geom.Scaling(size)).PlaneNormal(centre); flat {
			t.Errorf("an ellipsoid of radii %v is flat", size)
		}
	}
}
