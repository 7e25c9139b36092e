package graze

import (
	"math"
	"testing"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/curve"
	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/testenv"
)

// curveFrom returns any sort of curve that starts at a point.
func (w *world) curveFrom(start geom.Vec3) curve.Curve {
	control := []geom.Vec3{start, w.point(), w.point(), w.point()}
	switch w.IntN(3) {
	case 0:
		return curve.Bezier(control[:3+w.IntN(2)])
	case 1:
		return curve.NURBS{Degree: 2, Control: control, Weights: []float64{1, 2, 0.5, 1}, Knots: []float64{3, 3, 3, 4, 7, 7, 7}}
	}
	arc := curve.ArcAbout(start.Add(w.direction().Scale(w.unit/4)), start, w.direction(), oneOf(w, 2*math.Pi, -1, 4))
	arc.Rise = w.direction().Scale(oneOf(w, 0, 0, w.unit/4))
	return arc
}

// path returns a chain of curves, straight segments and subdivided ones.
func (w *world) path() curve.Path {
	path := curve.Path{Vertices: []geom.Vec3{w.point()}}
	for range 3 {
		last := len(path.Vertices) - 1
		if w.chance(0.7) {
			if err := path.Append(w.curveFrom(path.Vertices[last]), oneOf(w, 0.1, 0.003)*w.unit); err != nil {
				panic(err)
			}
			continue
		}
		path.Vertices = append(path.Vertices, w.point(), w.point(), w.point())
		path.Pieces = append(path.Pieces, curve.Piece{First: last, Last: last + 2})
	}
	return path
}

func pathOf(t testing.TB, c curve.Curve, tolerance float64) (path curve.Path) {
	must(t, path.Append(c, tolerance))
	return path
}

func TestSnapToCurvesByHand(t *testing.T) {
	// The circle's own axes are turned, and its segments stray by up to a pixel.
	circle := pathOf(t, curve.Arc{Center: v3(50, 50, 0), U: v3(24, 7, 0), V: v3(-7, 24, 0), Sweep: 2 * math.Pi}, 1)
	var s Scene
	mustAdd(t, &s, Shape{Geometry: Paths([]curve.Path{
		circle,
		{Vertices: planLine(0, 70, 45, 70)},
		{Vertices: planLine(65, 30, 80, 5)},
		pathOf(t, curve.Arc{Center: v3(90, 50, 0), U: v3(25, 0, 0), V: v3(0, 25, 0), From: 2, Sweep: 1}, 1),
		{Vertices: planLine(0, 120, 10, 120, 20, 120, 30, 120, 30, 100), Pieces: []curve.Piece{{First: 0, Last: 3}}},
		pathOf(t, curve.Bezier(planLine(90, 120, 100, 80, 110, 120)), 0.5),
		{Vertices: planLine(40, 25, 60, 25)},
	})})
	mustAdd(t, &s, Shape{Geometry: Arc(geom.Vec3{}, v3(0.6, 0.8, 0), v3(0, 0, 1), 6, 0.05), Transform: geom.Translation(v3(110, 20, 0)).Mul(geom.Scaling(v3(10, 15, 1)))})
	from := func(x, y float64, kind SnapKind) SnapOptions {
		return SnapOptions{Radius: 5, Priority: []SnapKind{kind}, Anchor: new(v3(x, y, 0))}
	}
	derived, none := circle.Vertices[3], v3(-1, -1, -1)
	for _, c := range []struct {
		name string
		x, y float64
		o    SnapOptions
		want geom.Vec3
	}{
		{"no derived vertex", derived.X, derived.Y, onlySnap(SnapEnd, SnapVertex, SnapMidpoint), none},
		{"a centre", 52, 51, onlySnap(SnapCenter), v3(50, 50, 0)},
		{"no centre by default", 52, 51, onlySnap(), none},
		{"a filtered centre", 52, 51, SnapOptions{Radius: 5, Priority: []SnapKind{SnapCenter}, Filter: Filter{Accept: func(e Element) bool { return e.Line != 0 }}}, none},
		{"a transformed centre", 111, 21, onlySnap(SnapCenter), v3(110, 20, 0)},
		{"a quadrant", 51, 76, onlySnap(SnapQuadrant), v3(50, 75, 0)},
		{"an ellipse's quadrant", 101, 21, onlySnap(SnapQuadrant), v3(100, 20, 0)},
		{"no quadrant beyond an arc", 66, 52, onlySnap(SnapQuadrant), none},
		{"a crossing with a line", 36, 71, onlySnap(), v3(35, 70, 0)},
		{"a line that ends on the curve", 66, 31, onlySnap(SnapCrossing), v3(65, 30, 0)},
		{"a crossing of two arcs", 71, 66, onlySnap(SnapCrossing), v3(70, 65, 0)},
		{"a tangent is no crossing", 50, 25, onlySnap(SnapCrossing), none},
		{"a perpendicular", 31, 36, from(10, 20, SnapPerpendicular), v3(30, 35, 0)},
		{"any radius is perpendicular", 26, 32, SnapOptions{Radius: 7, Priority: []SnapKind{SnapPerpendicular}, Anchor: new(v3(50, 50, 0))}, v3(30, 35, 0)},
		{"a tangent", 31, 36, from(60, -5, SnapTangent), v3(30, 35, 0)},
		{"no tangent from inside", 31, 36, from(45, 45, SnapTangent), none},
		{"no tangent without an anchor", 31, 36, onlySnap(SnapTangent), none},
		{"the nearest", 28, 33.5, onlySnap(SnapNearest), v3(30, 35, 0)},
		{"the nearest to a cut", 29, 36, SnapOptions{Radius: 5, Filter: Filter{Planes: []geom.Plane{{Point: v3(30, 0, 0), Normal: v3(1, 0, 0)}}}}, v3(30, 35, 0)},
		{"a curve's middle", 101, 101, onlySnap(), v3(100, 100, 0)},
		{"no vertex of a subdivision", 10, 121, onlySnap(SnapVertex), none},
		{"its middle", 17, 121, onlySnap(), v3(15, 120, 0)},
		{"no middle of its segments", 25, 121, onlySnap(SnapMidpoint), none},
		{"its end", 29, 121, onlySnap(), v3(30, 120, 0)},
	} {
		hit, ok := s.Snap(planView(t), camera.Pixel{X: c.x, Y: c.y}, c.o)
		if ok != (c.want != none) || ok && (hit.Point.Sub(c.want).Len() > 1e-12 || math.Abs(hit.Pixels-math.Hypot(c.x-c.want.X, c.y-c.want.Y)) > 1e-12) {
			t.Errorf("%s: got %+v, want %v", c.name, hit, c.want)
		}
		cam := planView(t)
		allocations := testing.AllocsPerRun(5, func() { s.Snap(cam, camera.Pixel{X: c.x, Y: c.y}, c.o) })
		if allocations > 0 && !testenv.Race {
			t.Errorf("%s: %v allocations", c.name, allocations)
		}
	}
	if hit, ok := s.Pick(planView(t), camera.Pixel{X: derived.X, Y: derived.Y}, PickOptions{Radius: 3, Vertices: true}); ok {
		t.Errorf("picked the derived vertex %+v", hit)
	}
}

// Each case is built backwards from a place on the curve, which is then the
// reference: a line through it, an anchor on its normal, an anchor on its tangent.
func TestSnapFindsPlantedPlacesOnCurves(t *testing.T) {
	found := map[SnapKind]int{}
	eachWorld(t, 60, func(t *testing.T, w *world) {
		c, m, cam := w.curveFrom(w.point()), oneOf(w, geom.Identity(), w.transform()), w.camera(t)
		start, end := c.Domain()
		u, world := lerp(start, end, 0.05+0.9*w.Float64()), c.Transformed(m)
		want, tangent := world.At(u), world.Derivative(u).Unit()
		at, depth, seen := cam.Project(want)
		sight := cam.Ray(at).Direction
		across := tangent.Cross(sight)
		bend := world.Derivative(u + 0.01).Unit().Sub(tangent).Dot(across.Unit())
		if _, invertible := m.Inverse(); !invertible || !seen || !rowsOf(cam).Contains(at.X, at.Y) || across.Len() < 0.3 || math.Abs(bend) < 0.003 ||
			world.Derivative(u).Len() < w.unit/20 || depth < rowsOf(cam).MinDepth+w.unit/8 || depth > rowsOf(cam).MaxDepth-w.unit/8 {
			return
		}
		var s Scene
		tolerance := min(cam.PixelSize(depth), w.unit/200)
		id := mustAdd(t, &s, Shape{Geometry: Paths([]curve.Path{pathOf(t, c, tolerance)}), Transform: m})
		check := func(kind SnapKind, anchor geom.Vec3) {
			t.Helper()
			hit, _ := s.Snap(cam, at, SnapOptions{Radius: 50, Priority: []SnapKind{kind}, Anchor: &anchor})
			if hit.Other.Shape == id {
				hit.Target = hit.Other
			}
			on, curved := s.OnCurve(hit.Target)
			// The curve may pass the cursor again, nearer than its segment here does.
			if curved && math.Abs(on.Param-u) > 1e-3 && hit.Pixels < 3 && hit.Kind == kind {
				return
			}
			allowed := 1e-12 * (magnitude(want) + 100*w.unit)
			if hit.Target.Shape != id || !(hit.Point.Sub(want).Len() <= allowed && world.At(on.Param).Sub(want).Len() <= allowed) ||
				math.Abs(on.Tangent.Dot(tangent)*math.Copysign(1, end-start)-1) > 1e-6 {
				t.Fatalf("%v on %T, at %g units a pixel: got %+v and %+v, want %v at %v", kind, c, cam.PixelSize(depth)/w.unit, hit, on, want, u)
			}
			found[kind]++
		}
		check(SnapNearest, want)
		check(SnapPerpendicular, want.Add(across.Scale(w.unit/100)))
		check(SnapTangent, want.Add(tangent.Scale(w.unit/2)))
		arm := across.Unit().Add(tangent.Scale(w.NormFloat64())).Scale(w.unit / 32)
		other := Polyline([]geom.Vec3{want.Sub(arm.Scale(oneOf(w, 0, 1.0))), want.Add(arm)})
		if w.chance(0.5) {
			side := tangent.Scale(w.unit / 100) // a parabola has its middle halfway to its control point
			other = Bezier([]geom.Vec3{want.Sub(arm).Add(side), want.Sub(side), want.Add(arm).Add(side)}, tolerance)
		}
		mustAdd(t, &s, Shape{Geometry: other})
		check(SnapCrossing, want)
	})
	for _, kind := range []SnapKind{SnapNearest, SnapPerpendicular, SnapTangent, SnapCrossing} {
		if found[kind] < 20 {
			t.Errorf("only %d places of kind %v were found", found[kind], kind)
		}
	}
}

func TestOnCurve(t *testing.T) {
	var s Scene
	// The Bézier curve is one straight segment, along which its speed varies.
	arc := mustAdd(t, &s, Shape{Geometry: Arc(geom.Vec3{}, v3(1, 0, 0), v3(0, 0, 1), -2, 0.1), Transform: geom.Scaling(v3(5, 5, 5))})
	mustAdd(t, &s, Shape{Geometry: Bezier([]geom.Vec3{v3(0, 9, 0), v3(0, 9, 0), v3(4, 9, 0)}, 0.1)})
	mustAdd(t, &s, Shape{Geometry: Polyline(planLine(20, 0, 30, 0))})
	hit, _ := s.Nearest(v3(3, -5, 0), NearestOptions{})
	on, ok := s.OnCurve(hit.Hit)
	want := hit.Point.Unit()
	if !ok || math.Abs(on.Param-math.Atan2(want.Y, want.X)) > 1e-14 || on.Point.Sub(want.Scale(5)).Len() > 1e-14 || on.Tangent.Sub(v3(want.Y, -want.X, 0)).Len() > 1e-14 {
		t.Errorf("%+v is at %+v", hit, on)
	}
	hit, _ = s.Nearest(v3(1, 10, 0), NearestOptions{})
	if on, _ := s.OnCurve(hit.Hit); on.Param != 0.5 {
		t.Errorf("%+v is at %+v", hit, on)
	}
	straight, _ := s.Nearest(v3(25, 0, 0), NearestOptions{})
	for _, h := range []Hit{straight.Hit, {}, {Element: Element{Shape: arc, Kind: KindLine, Segment: 99}}, {Element: Element{Shape: arc, Kind: KindLine, Segment: -1}}} {
		if on, ok := s.OnCurve(h); ok {
			t.Errorf("%+v is at %+v", h, on)
		}
	}
	must(t, s.MoveVertex(arc, 0, 1, geom.Vec3{}))
	if pieces := geometryOf(&s, arc).Path(0).Pieces; len(pieces) > 0 {
		t.Errorf("a bent arc still has %+v", pieces)
	}
}
