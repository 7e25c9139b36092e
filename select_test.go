package graze

import (
	"math"
	"slices"
	"testing"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/workload"
)

func configured(t testing.TB, config camera.Config) *camera.Camera {
	t.Helper()
	cam, err := camera.New(config)
	if err != nil {
		t.Fatal(err)
	}
	return cam
}

// planView draws (x, y, z) at pixel (x, y), for z from 64 at the front to −64.
func planView(t testing.TB) *camera.Camera {
	return configured(t, camera.Config{
		View: geom.Identity(), Projection: camera.Orthographic(0, 128, 128, 0, -64, 64), Viewport: camera.Viewport{Width: 128, Height: 128},
	})
}

// wideView draws (x, y, −d) at pixel (100 + 100x/d, 100 − 100y/d), for d from 1 to 10.
func wideView(t testing.TB) *camera.Camera {
	return configured(t, camera.Config{
		View: geom.Identity(), Projection: camera.Perspective(math.Pi/2, 1, 1, 10), Viewport: camera.Viewport{Width: 200, Height: 200},
	})
}

func pixelPath(xy ...float64) (path []camera.Pixel) {
	for pair := range slices.Chunk(xy, 2) {
		path = append(path, camera.Pixel{X: pair[0], Y: pair[1]})
	}
	return path
}

func planLine(xy ...float64) (line []geom.Vec3) {
	for _, p := range pixelPath(xy...) {
		line = append(line, v3(p.X, p.Y, 0))
	}
	return line
}

func TestSelectByHand(t *testing.T) {
	plan, wide, inf, nan := planView(t), wideView(t), math.Inf(1), math.NaN()
	rectangle := func(cam *camera.Camera, x0, y0, x1, y1 float64) Region {
		return RectangleRegion(cam, camera.Pixel{X: x0, Y: y0}, camera.Pixel{X: x1, Y: y1})
	}
	lasso := func(xy ...float64) Region { return LassoRegion(plan, pixelPath(xy...)) }
	brush := func(radius float64, xy ...float64) Region { return BrushRegion(plan, pixelPath(xy...), radius) }
	box := func(x0, y0, z0, x1, y1, z1 float64) Region {
		return BoxRegion(geom.Box{Min: v3(x0, y0, z0), Max: v3(x1, y1, z1)})
	}
	across, steps := planLine(0, 50, 100, 50), planLine(0, 50, 20, 50, 40, 50, 40, 50, 60, 50, 80, 50)
	for _, c := range []struct {
		name   string
		line   []geom.Vec3
		region Region
		want   []float64 // from, to, from, to…
	}{
		{"no vertex inside", across, rectangle(plan, 60, 60, 20, 40), []float64{0.2, 0.6}},
		{"only the boxes overlap", planLine(0, 0, 100, 100), rectangle(plan, 60, 10, 90, 40), nil},
		{"across vertices", steps, rectangle(plan, 10, 0, 65, 99), []float64{0.5, 4.25}},
		{"along the top edge", across, rectangle(plan, 20, 50, 60, 70), []float64{0.2, 0.6}},
		{"along the bottom edge", across, rectangle(plan, 20, 30, 60, 50), []float64{0.2, 0.6}},
		{"a rectangle without width", across, rectangle(plan, 25, 0, 25, 99), []float64{0.25, 0.25}},
		{"a rectangle without size", across, rectangle(plan, 25, 50, 25, 50), []float64{0.25, 0.25}},
		{"a half plane", across, rectangle(plan, 25, -inf, inf, inf), []float64{0.25, 1}},
		{"beyond the viewport", planLine(200, 0, 300, 0), rectangle(plan, 250, -9, 999, 9), []float64{0.5, 1}},
		{"a point", planLine(30, 30), rectangle(plan, 30, 30, 40, 40), []float64{0, 0}},
		{"a point outside", planLine(29, 30), rectangle(plan, 30, 30, 40, 40), nil},
		{"the seam of a loop", planLine(10, 10, 50, 10, 10, 50, 10, 10), rectangle(plan, 0, 0, 20, 20), []float64{0, 0.25, 2.75, 3}},
		{"end-on, through near and far", []geom.Vec3{v3(5, 5, 128), v3(5, 5, -128)}, rectangle(plan, 0, 0, 9, 9), []float64{0.25, 0.75}},

		{"concave", across, lasso(10, 0, 10, 90, 90, 90, 90, 0, 70, 0, 70, 70, 30, 70, 30, 0), []float64{0.1, 0.3, 0.7, 0.9}},
		{"a bow tie", planLine(0, 30, 100, 30), lasso(10, 10, 90, 90, 90, 10, 10, 90), []float64{0.1, 0.3, 0.7, 0.9}},
		{"through its knot", across, lasso(10, 10, 90, 90, 90, 10, 10, 90), []float64{0.1, 0.9}},
		{"circled twice", across, lasso(20, 0, 60, 0, 60, 99, 20, 99, 20, 0, 60, 0, 60, 99, 20, 99), []float64{0.2, 0.6}},
		{"touching corners", across, lasso(20, 50, 0, 0, 99, 0, 60, 50, 40, 10), []float64{0.2, 0.2, 0.6, 0.6}},

		{"a dab", across, brush(5, 40, 53), []float64{0.36, 0.44}},
		{"a fast stroke", across, brush(5, 40, -1000, 40, 1000), []float64{0.35, 0.45}},
		{"there and back", across, brush(5, 20, 0, 20, 99, 70, 99, 70, 0), []float64{0.15, 0.25, 0.65, 0.75}},
		{"brushed along", across, brush(5, 20, 53, 30, 53, 30, 53, 60, 53), []float64{0.16, 0.64}},
		{"a knife", across, brush(0, 10, 0, 50, 100), []float64{0.3, 0.3}},
		{"an infinite brush", steps, brush(inf, 0, 0), []float64{0, 5}},

		{"a sphere", across, SphereRegion(v3(40, 50, 3), 5), []float64{0.36, 0.44}},
		{"a tangent sphere", across, SphereRegion(v3(25, 53, 4), 5), []float64{0.25, 0.25}},
		{"a sphere past the end", across, SphereRegion(v3(106, 50, 0), 5), nil},
		{"an infinite sphere", steps, SphereRegion(v3(0, 0, 0), inf), []float64{0, 5}},

		{"a box", across, box(20, 0, -1, 60, 50, 0), []float64{0.2, 0.6}},
		{"a flat box", across, box(25, 0, -1, 25, 99, 1), []float64{0.25, 0.25}},
		{"an infinite box", steps, box(10, -inf, -inf, inf, inf, inf), []float64{0.5, 5}},
		{"past a box's corner", planLine(0, 0, 100, 100), box(60, 10, -1, 90, 40, 1), nil},
		{"an empty box", across, box(60, 0, -1, 20, 99, 1), nil},
		{"a NaN box", across, box(nan, 0, -1, 60, 99, 1), nil},

		// x/d is 0 half way along in the world, but three quarters of the way on the screen.
		{"perspective", []geom.Vec3{v3(-1, 0, -2), v3(1, 0, -6)}, rectangle(wide, 100, 0, 200, 200), []float64{0.5, 1}},
		{"from behind the eye", []geom.Vec3{v3(0.5, 0, 4), v3(0.5, 0, -16)}, rectangle(wide, 0, 0, 200, 200), []float64{0.25, 0.7}},
		{"and within a lasso", []geom.Vec3{v3(0.5, 0, 4), v3(0.5, 0, -16)}, LassoRegion(wide, pixelPath(110, 0, 110, 200, 125, 100)), []float64{0.3, 0.45}},
		{"wholly behind the eye", []geom.Vec3{v3(-1, 0, 2), v3(1, 0, 2)}, rectangle(wide, -inf, -inf, inf, inf), nil},

		{"the zero region", across, Region{}, nil},
		{"no camera", across, rectangle(nil, 0, 0, 99, 99), nil},
		{"the zero camera", across, rectangle(new(camera.Camera), 0, 0, 99, 99), nil},
		{"no path", across, lasso(), nil},
		{"a NaN corner", across, lasso(0, 0, 99, 0, 99, 99, nan, 99), nil},
		{"a NaN brush", across, brush(nan, 50, 50), nil},
		{"a negative brush", across, brush(-1, 50, 50), nil},
		{"a NaN centre", across, SphereRegion(v3(nan, 0, 0), inf), nil},
		{"a NaN sphere", across, SphereRegion(v3(50, 50, 0), nan), nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := asOneShape(t, [][]geom.Vec3{c.line})
			var got []float64
			for _, span := range agree(t, s, linear(s), c.name, func(s *Scene) []Span { return s.Select(nil, c.region, SelectOptions{}) }) {
				got = append(got, span.From, span.To)
			}
			if !slices.EqualFunc(got, c.want, func(a, b float64) bool { return math.Abs(a-b) < 1e-14 }) {
				t.Errorf("got %v, want %v", got, c.want)
			}
			whole := slices.Equal(c.want, []float64{0, float64(len(c.line) - 1)})
			if window := s.Select(nil, c.region, SelectOptions{Mode: SelectWindow}); (len(window) == 1) != whole {
				t.Errorf("in window mode, got %+v", window)
			}
		})
	}
}

func TestSelectOptions(t *testing.T) {
	var s Scene
	wall := Mesh([]geom.Vec3{v3(0, 0, 9), v3(300, 0, 9), v3(0, 300, 9)}, []int{0, 1, 2})
	mesh := mustAdd(t, &s, Shape{Geometry: wall})
	mustAdd(t, &s, Shape{Geometry: Polyline(planLine(0, 52, 50, 52)), Width: 20, Radius: 10})
	lines := mustAdd(t, &s, Shape{Geometry: Polylines([][]geom.Vec3{nil, planLine(10, 10, 20, 10, 30, 10, 40, 10), planLine(5, 5)}), Tag: "a"})
	other := mustAdd(t, &s, Shape{Geometry: Polyline(planLine(0, 0, 20, 0)), Transform: geom.Translation(v3(40, 20, 0)), Layers: 2})
	region := RectangleRegion(planView(t), camera.Pixel{}, camera.Pixel{X: 50, Y: 50})

	line := func(from, to float64) Span { return Span{lines, KindLine, 1, from, to, "a"} }
	point, half := Span{lines, KindPoint, 2, 0, 0, "a"}, Span{other, KindLine, 0, 0, 0.5, nil}
	section := Filter{Planes: []geom.Plane{{Point: v3(25, 0, 0), Normal: v3(-1, 0, 0)}}}
	for name, c := range map[string]struct {
		SelectOptions
		want []Span
	}{
		"crossing":      {SelectOptions{}, []Span{line(0, 3), point, half}},
		"window":        {SelectOptions{Mode: SelectWindow}, []Span{line(0, 3), point}},
		"points":        {SelectOptions{Filter: Filter{Kinds: KindPoint | KindTriangle}}, []Span{point}},
		"triangles":     {SelectOptions{Triangles: true, Filter: Filter{Kinds: KindPoint | KindTriangle}}, []Span{{mesh, KindTriangle, 0, 0, 0, nil}, point}},
		"and":           {SelectOptions{And: []Region{SphereRegion(v3(60, 20, 0), 5)}}, []Span{half, {other, KindLine, 0, 0.75, 1, nil}}},
		"and nothing":   {SelectOptions{And: []Region{{}}}, nil},
		"not":           {SelectOptions{Not: []Region{SphereRegion(v3(60, 20, 0), 5)}}, []Span{line(0, 3), point}},
		"layers":        {SelectOptions{Filter: Filter{Layers: 2}}, []Span{half}},
		"accept":        {SelectOptions{Filter: Filter{Accept: func(e Element) bool { return e.Segment != 1 }}}, []Span{line(0, 1), line(2, 3), point, half}},
		"section":       {SelectOptions{Filter: section}, []Span{line(0, 1.5), point}},
		"window of one": {SelectOptions{Filter: section, Mode: SelectWindow}, []Span{point}},
		"a bad mode":    {SelectOptions{Mode: 2}, nil},
		"a bad plane":   {SelectOptions{Filter: Filter{Planes: []geom.Plane{{}}}}, nil},
	} {
		got := s.Select([]Span{line(0, 9)}, region, c.SelectOptions)
		if !slices.EqualFunc(got, append([]Span{line(0, 9)}, c.want...), func(a, b Span) bool {
			slip := math.Abs(a.To - b.To)
			a.To = b.To
			return a == b && slip < 1e-14
		}) {
			t.Errorf("%s: got %+v after the caller's, want %+v", name, got[1:], c.want)
		}
	}
}

// Short segments fill whole leaves and long ones are entered in pieces, both in
// the scene's tree and in a geometry's own.
func TestSelectWorkloadsAgreeWithScan(t *testing.T) {
	cam := workload.Camera()
	for _, lines := range [][][]geom.Vec3{workload.Strokes(30_000), workload.Sticks(3000)} {
		s := asManyShapes(t, lines[:100])
		mustAdd(t, s, Shape{Geometry: Polylines(lines), Transform: geom.Rotation(v3(1, 2, 3), 0.1)})
		outline := flower(camera.Pixel{X: 960, Y: 540}, 90_000)
		for _, region := range []Region{LassoRegion(cam, outline), BrushRegion(cam, outline, 30), SphereRegion(v3(0.5, 0.5, 0.5), 0.3)} {
			spans := agree(t, s, linear(s), "select", func(s *Scene) []Span { return s.Select(nil, region, SelectOptions{}) })
			if len(spans) < 20 {
				t.Errorf("only %d spans", len(spans))
			}
		}
	}
}

func TestSelectExtremeRegions(t *testing.T) {
	extremes := []float64{0, 5e-324, 1e-200, 1, 256, 256 + 0x1p-44, 1e9, 1e17, 1e30, math.MaxFloat64, math.Inf(1)}
	eachWorld(t, 8, func(t *testing.T, w *world) {
		s, cam := w.scene(t), w.camera(t)
		number := func() float64 { return oneOf(w, extremes...) * oneOf(w, 1, 1, -1.0) }
		path := make([]camera.Pixel, 1+w.IntN(4))
		for i := range path {
			path[i] = camera.Pixel{X: number(), Y: number()}
		}
		for _, region := range []Region{LassoRegion(cam, path), BrushRegion(cam, path, oneOf(w, extremes...)), SphereRegion(v3(number(), 0, 0), oneOf(w, extremes...))} {
			// A NaN would not equal itself.
			agree(t, s, linear(s), "select", func(s *Scene) []Span { return s.Select(nil, region, SelectOptions{}) })
		}
	})
}
