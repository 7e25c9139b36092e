package graze

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/testenv"
	"github.com/graze/graze/internal/workload"
)

func onlySnap(kinds ...SnapKind) SnapOptions { return SnapOptions{Radius: 5, Priority: kinds} }

func TestSnapByHand(t *testing.T) {
	s := asOneShape(t, [][]geom.Vec3{
		planLine(10, 10, 50, 10, 50, 50),
		{v3(20, 0, 7), v3(20, 64, 7)},
		planLine(80, 80, 120, 80, 80, 120, 80, 80),
		planLine(100, 20),
		planLine(50, 18, 66, 18),
		planLine(36, 10, 44, 10),
		{v3(10, 100, 0), v3(14, 100, 128)},
		planLine(0, 70, 32, 70, 16, 62, 16, 94),
	})
	mustAdd(t, s, Shape{Geometry: Mesh([]geom.Vec3{v3(110, 70, 3), v3(130, 70, 3), v3(120, 90, 3)}, []int{0, 1, 2})})
	all, grid := onlySnap(), Grid{v3(1, 1, 2), v3(8, 0, 0), v3(4, 8, 0)}
	for _, c := range []struct {
		name string
		x, y float64
		o    SnapOptions
		kind SnapKind
		want geom.Vec3
		line int
	}{
		{"a first vertex", 13, 14, all, SnapEnd, v3(10, 10, 0), 0},
		{"a last vertex", 50, 47, all, SnapEnd, v3(50, 50, 0), 0},
		{"past the radius", 14, 14, all, SnapNearest, v3(14, 10, 0), 0},
		{"a corner", 51, 9, all, SnapVertex, v3(50, 10, 0), 0},
		{"a loop has no end", 81, 81, all, SnapVertex, v3(80, 80, 0), 2},
		{"a point", 101, 21, all, SnapEnd, v3(100, 20, 0), 3},
		{"a point has no middle", 101, 21, onlySnap(SnapMidpoint), 0, geom.Vec3{}, 0},
		{"a midpoint", 51, 33, all, SnapMidpoint, v3(50, 30, 0), 0},
		{"another order", 51, 33, onlySnap(SnapEnd, SnapNearest, SnapMidpoint), SnapNearest, v3(50, 33, 0), 0},
		{"a crossing, on the front line", 21, 11, all, SnapCrossing, v3(20, 10, 7), 1},
		{"a junction", 51, 19, onlySnap(SnapCrossing), SnapCrossing, v3(50, 18, 0), 0},
		{"a line that crosses itself", 17, 71, onlySnap(SnapCrossing), SnapCrossing, v3(16, 70, 0), 7},
		{"a corner is no crossing", 50, 10, onlySnap(SnapCrossing), 0, geom.Vec3{}, 0},
		{"nor is the seam of a loop", 80, 80, onlySnap(SnapCrossing), 0, geom.Vec3{}, 0},
		{"nor an overlap", 40, 10, onlySnap(SnapCrossing), 0, geom.Vec3{}, 0},
		{"a foot", 51, 41, SnapOptions{Radius: 5, Anchor: new(v3(0, 40, 30))}, SnapPerpendicular, v3(50, 40, 0), 0},
		{"no foot past the end", 50, 50, SnapOptions{Radius: 5, Anchor: new(v3(0, 51, 0)), Priority: []SnapKind{SnapPerpendicular}}, 0, geom.Vec3{}, 0},
		{"no end before the near plane", 15, 100, onlySnap(SnapEnd), SnapEnd, v3(10, 100, 0), 6},
		{"nearest on the near plane", 15, 100, onlySnap(SnapNearest), SnapNearest, v3(12, 100, 64), 6},
		{"a skewed grid", 92, 42, SnapOptions{Radius: 5, Grid: grid}, SnapGrid, v3(93, 41, 2), 0},
		{"a grid out of reach", 92, 42, SnapOptions{Radius: 1, Grid: grid}, 0, geom.Vec3{}, 0},
		{"a grid seen edge-on", 92, 42, SnapOptions{Radius: 50, Grid: Grid{U: v3(1, 0, 0), V: v3(0, 0, 1)}, Priority: []SnapKind{SnapGrid}}, 0, geom.Vec3{}, 0},
		{"a grid without area", 92, 42, SnapOptions{Radius: 5, Grid: Grid{U: v3(1, 1, 0), V: v3(3, 3, 0)}}, 0, geom.Vec3{}, 0},
		{"hidden", 120, 80, SnapOptions{Radius: 3, Grid: grid}, 0, geom.Vec3{}, 0},
		{"by x-ray", 120, 80, SnapOptions{Radius: 3, XRay: true}, SnapVertex, v3(120, 80, 0), 2},
		{"within the bias", 120, 80, SnapOptions{Radius: 3, Bias: 3}, SnapVertex, v3(120, 80, 0), 2},
		{"without what is dragged", 21, 11, SnapOptions{Radius: 5, Filter: Filter{Accept: func(e Element) bool { return e.Line != 1 }}}, SnapNearest, v3(21, 10, 0), 0},
		{"cut by a plane", 11, 10, SnapOptions{Radius: 5, Filter: Filter{Planes: []geom.Plane{{Point: v3(15, 0, 0), Normal: v3(1, 0, 0)}}}}, SnapNearest, v3(15, 10, 0), 0},
		{"outside the viewport", 20, -1, all, 0, geom.Vec3{}, 0},
		{"a NaN cursor", math.NaN(), 10, all, 0, geom.Vec3{}, 0},
		{"a NaN radius", 10, 10, SnapOptions{Radius: math.NaN()}, 0, geom.Vec3{}, 0},
		{"a NaN anchor and grid", 51, 41, SnapOptions{Radius: 5, Anchor: new(v3(math.NaN(), 40, 0)), Grid: Grid{U: v3(math.NaN(), 0, 0), V: grid.V}, Priority: []SnapKind{SnapPerpendicular, SnapGrid}}, 0, geom.Vec3{}, 0},
		{"an unknown kind", 10, 10, onlySnap(SnapEnd, 99), 0, geom.Vec3{}, 0},
	} {
		hit, ok := s.Snap(planView(t), camera.Pixel{X: c.x, Y: c.y}, c.o)
		if ok != (c.kind != 0) || hit.Kind != c.kind || hit.Point != c.want || hit.Target.Line != c.line {
			t.Errorf("%s: got %+v, want %v at %v on line %d", c.name, hit, c.kind, c.want, c.line)
		}
		if ok && (hit.Pixels != v3(c.want.X-c.x, c.want.Y-c.y, 0).Len() || hit.Depth != -c.want.Z) {
			t.Errorf("%s: %v pixels at depth %v", c.name, hit.Pixels, hit.Depth)
		}
	}
}

func TestSnapToApparentCrossing(t *testing.T) {
	// The second line starts behind the eye, and is drawn along y = 100.
	s := asOneShape(t, [][]geom.Vec3{{v3(2, -1, -8), v3(2, 3, -8)}, {v3(1, 0, 2), v3(1, 0, -6)}})
	at := camera.Pixel{X: 122, Y: 104}
	hit, _ := s.Snap(wideView(t), at, SnapOptions{Radius: 6, Priority: []SnapKind{SnapCrossing}})
	got := []float64{float64(hit.Target.Line), hit.Target.T, float64(hit.Other.Line), hit.Other.T, hit.Point.Z, hit.Pixels, hit.Depth}
	if want := []float64{1, 0.75, 0, 0.25, -4, 5, 4}; !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-12 }) {
		t.Errorf("got %v, want %v", got, want)
	}
	mustAdd(t, s, Shape{Geometry: Mesh([]geom.Vec3{v3(-9, -9, -7), v3(9, -9, -7), v3(0, 9, -7)}, []int{0, 1, 2})})
	if hit, ok := s.Snap(wideView(t), at, SnapOptions{Radius: 6, Priority: []SnapKind{SnapCrossing}}); ok {
		t.Errorf("the line behind is hidden, but got %+v", hit)
	}
}

// Rounding on the screen must neither move a meeting, nor lose a junction, nor
// make lines that overlap cross.
func TestSnapToMeetingFromAnyCamera(t *testing.T) {
	seen := 0
	eachWorld(t, 40, func(t *testing.T, w *world) {
		cam, meeting := w.camera(t), w.point()
		at, _, _ := cam.Project(meeting)
		arm := func(x, y, z float64) geom.Vec3 { return meeting.Add(v3(x, y, z).Scale(w.unit / 64)) }
		line := []geom.Vec3{arm(-1, -3, -2), arm(1, 3, 2)}
		if hit, ok := asOneShape(t, [][]geom.Vec3{line}).Snap(cam, at, onlySnap(SnapMidpoint)); !ok || hit.Depth < rowsOf(cam).MinDepth+w.unit/8 || hit.Depth > rowsOf(cam).MaxDepth-w.unit/8 {
			return
		}
		seen++
		for _, other := range [][]geom.Vec3{{arm(-5, 1, 3), arm(5, -1, -3)}, {meeting, arm(5, -1, -3)}} {
			hit, _ := asOneShape(t, [][]geom.Vec3{line, other}).Snap(cam, at, onlySnap(SnapCrossing))
			if allowed := 1e-15 * (magnitude(meeting) + w.unit); hit.Other.Line != 1 || hit.Point.Sub(meeting).Len() > allowed || w.grid && hit.Point != meeting {
				t.Fatalf("got %+v, want %v", hit, meeting)
			}
		}
		if hit, ok := asOneShape(t, [][]geom.Vec3{line, {arm(-0.25, -0.75, -0.5), arm(2, 6, 4)}}).Snap(cam, at, onlySnap(SnapCrossing)); ok {
			t.Fatalf("lines that overlap cross at %+v", hit)
		}
	})
	if seen < 20 {
		t.Errorf("only %d meetings were in view", seen)
	}
}

func TestSnapToCrossingInCrowds(t *testing.T) {
	const crowd, most = 20_000, 512
	crossing := func(count int, line func(i float64) []geom.Vec3) (SnapHit, bool) {
		lines := [][]geom.Vec3{planLine(67, 0, 67, 128)}
		for i := range count {
			lines = append(lines, line(float64(i)))
		}
		return asOneShape(t, lines).Snap(planView(t), camera.Pixel{X: 64, Y: 64}, onlySnap(SnapCrossing))
	}
	if hit, _ := crossing(crowd, func(float64) []geom.Vec3 { return planLine(0, 64, 128, 64) }); hit.Point != v3(67, 64, 0) || hit.Other.Line != 1 {
		t.Errorf("among copies, got %+v", hit)
	}
	if hit, _ := crossing(crowd, func(i float64) []geom.Vec3 { return planLine(0, 64-i, 128, 64+i) }); hit.Point != v3(64, 64, 0) {
		t.Errorf("in a star, got %+v", hit)
	}
	parallel := func(i float64) []geom.Vec3 { return planLine(0, 64+i/1024, 128, 64+i/1024) }
	if hit, _ := crossing(most-1, parallel); hit.Point != v3(67, 64, 0) {
		t.Errorf("at the limit, got %+v", hit)
	}
	if hit, ok := crossing(most, parallel); ok {
		t.Errorf("past the limit, got %+v", hit)
	}
}

func TestSnapAllocatesNothing(t *testing.T) {
	if testenv.Race {
		t.Skip("the race detector empties pools")
	}
	s, cam, dragged := asOneShape(t, workload.Strokes(10_000)), workload.Camera(), 3
	for _, kind := range defaultPriority {
		allocations := testing.AllocsPerRun(20, func() {
			_, ok := s.Snap(cam, camera.Pixel{X: 960, Y: 540}, SnapOptions{
				Filter: Filter{Accept: func(e Element) bool { return e.Line != dragged }}, Radius: 500,
				Priority: []SnapKind{kind}, Anchor: new(v3(0.5, 0.5, 0.5)), Grid: Grid{U: v3(0.1, 0, 0), V: v3(0, 0, 0.1)},
			})
			if !ok {
				t.Fatalf("no %v", kind)
			}
		})
		if allocations > 0 {
			t.Errorf("%v: %v allocations", kind, allocations)
		}
	}
}

func TestNames(t *testing.T) {
	got := fmt.Sprint(Kind(0), KindLine, KindPoint|KindTriangle, anyKind+1, RankNearest, RankFront, RankFront+1, SelectCrossing, SelectWindow)
	if want := "none line point|triangle Kind(8) nearest front Rank(2) crossing window"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSnapKindString(t *testing.T) {
	for kind, want := range map[SnapKind]string{0: "none", SnapEnd: "end", SnapCrossing: "crossing", SnapGrid: "grid", SnapTangent: "tangent", 12: "SnapKind(12)"} {
		if kind.String() != want {
			t.Errorf("got %q, want %q", kind, want)
		}
	}
}
