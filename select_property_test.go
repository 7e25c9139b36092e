package graze

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
)

func TestSelectAgreesWithScan(t *testing.T) { holdToScan(t, checkSelect) }

func checkSelect(t *testing.T, w *world, s, reference *Scene) bool {
	drawn := w.region(t, reference)
	o := SelectOptions{Filter: w.filter(), Mode: oneOf(w, SelectCrossing, SelectCrossing, SelectWindow), Triangles: w.chance(0.5)}
	if w.chance(0.2) {
		o.And = []Region{w.region(t, reference).Region}
	}
	if w.chance(0.2) {
		o.Not = []Region{w.region(t, reference).Region}
	}
	if w.chance(0.3) {
		o.VisibleFrom, o.Bias = w.camera(t), oneOf(w, 0, 0, 0.125*w.unit)
	}
	what := fmt.Sprintf("select in %s with %+v", drawn.name, o)
	spans := agree(t, s, reference, what, func(s *Scene) []Span { return s.Select(nil, drawn.Region, o) })
	for i, span := range spans {
		if !(span.From >= 0 && span.From <= span.To) {
			t.Fatalf("%s: span %+v", what, span)
		}
		if before := spans[max(i-1, 0)]; i > 0 &&
			cmp.Or(cmp.Compare(before.Shape, span.Shape), before.Line-span.Line, cmp.Compare(before.To, span.From)) >= 0 {
			t.Fatalf("%s: %+v comes before %+v", what, before, span)
		}
	}
	return len(spans) > 0
}

// A testRegion is a region, and the same by its definition.
type testRegion struct {
	Region
	name      string
	hasVolume bool // it is more than a point, a line or a surface
	// holds also reports whether the point is too near the boundary to tell.
	holds func(geom.Vec3) (inside, unsure bool)
}

func (w *world) region(t *testing.T, s *Scene) testRegion {
	if w.chance(0.25) {
		center, radius := w.target(s), oneOf(w, 0, 0.01, 0.125, 0.5, 3)*w.unit
		return testRegion{SphereRegion(center, radius), fmt.Sprint("sphere ", center, radius), radius > 0, func(p geom.Vec3) (bool, bool) {
			distance := p.Sub(center).Len()
			return distance <= radius, math.Abs(distance-radius) < 1e-7*w.unit
		}}
	}
	if w.chance(0.25) {
		a, b := w.target(s), oneOf(w, w.around(), w.around(), v3(math.Inf(1), math.Inf(-1), math.Inf(1)))
		box := geom.Box{Min: a.Min(b), Max: a.Max(b)}
		return testRegion{BoxRegion(box), fmt.Sprint("box ", box), a.X != b.X && a.Y != b.Y && a.Z != b.Z, func(p geom.Vec3) (bool, bool) {
			inwards := p.Sub(box.Min).Min(box.Max.Sub(p))
			depth := min(inwards.X, inwards.Y, inwards.Z)
			return depth >= 0, math.Abs(depth) < 1e-7*w.unit
		}}
	}
	cam := w.camera(t)
	path := w.scribble(w.cursor(s, cam))
	var region Region
	name, radius, filled := "lasso", 0.0, true
	switch a, b := path[0], path[len(path)-1]; w.IntN(3) {
	case 0:
		region, path = RectangleRegion(cam, a, b), []camera.Pixel{a, {X: a.X, Y: b.Y}, b, {X: b.X, Y: a.Y}, a}
	case 1:
		region, path = LassoRegion(cam, path), append(path, a)
	default:
		name, radius, filled = "brush", oneOf(w, 0, 0.5, 8, 60.0), false
		region, path = BrushRegion(cam, path, radius), append(path, b)
	}
	return testRegion{region, fmt.Sprint(name, path, radius), radius > 0 || filled && len(path) > 3 && !w.grid, func(p geom.Vec3) (bool, bool) {
		at, depth, seen := cam.Project(p)
		rows := rowsOf(cam)
		if onPlane := min(math.Abs(depth-rows.MinDepth), math.Abs(depth-rows.MaxDepth)) < 1e-7*w.unit; onPlane || !seen {
			return false, onPlane
		}
		distance, turns := aroundPath(path, at)
		return distance <= radius || filled && math.Abs(turns) > 0.5, math.Abs(distance-radius) < 1e-3
	}}
}

// scribble returns a path that usually crosses itself.
func (w *world) scribble(around camera.Pixel) []camera.Pixel {
	path, size := make([]camera.Pixel, oneOf(w, 1, 2, 3, 5, 5, 24)), oneOf(w, 3, 40, 150, 150, 5000.0)
	for i := range path {
		path[i] = camera.Pixel{X: around.X + w.NormFloat64()*size, Y: around.Y + w.NormFloat64()*size}
		if w.grid {
			path[i] = camera.Pixel{X: math.Round(path[i].X/32) * 32, Y: math.Round(path[i].Y/32) * 32}
		}
	}
	return path
}

// aroundPath returns how far a path is from a pixel, and how often it goes round.
func aroundPath(path []camera.Pixel, at camera.Pixel) (distance, turns float64) {
	distance = math.Inf(1)
	for i, to := range path[1:] {
		a, b := v3(path[i].X-at.X, path[i].Y-at.Y, 0), v3(to.X-at.X, to.Y-at.Y, 0)
		distance = min(distance, geom.PointSegment(geom.Vec3{}, geom.Segment{A: a, B: b}).Distance)
		turns += math.Atan2(a.Cross(b).Z, a.Dot(b)) / (2 * math.Pi)
	}
	return distance, turns
}

// longLines returns a scene whose segments are long enough to pass the eye.
func (w *world) longLines(t *testing.T) (*Scene, [][]geom.Vec3) {
	lines := make([][]geom.Vec3, 5)
	for i := range lines {
		lines[i] = []geom.Vec3{w.around(), w.point(), w.around()}
	}
	return asOneShape(t, lines), lines
}

func crossesNearPlane(cam *camera.Camera, a, b geom.Vec3) bool {
	rows := rowsOf(cam)
	return (rows.Near.At(a.Sub(rows.Origin)) < 0) != (rows.Near.At(b.Sub(rows.Origin)) < 0)
}

func TestSelectAgreesWithSampling(t *testing.T) {
	const samples = 101
	inside := 0
	eachWorld(t, 60, func(t *testing.T, w *world) {
		s, lines := w.longLines(t)
		drawn, f := w.region(t, s), Filter{}
		if w.chance(0.3) {
			f.Planes = []geom.Plane{{Point: w.point(), Normal: w.direction()}}
		}
		spans := s.Select(nil, drawn.Region, SelectOptions{Filter: f})
		sample := func(line int, position float64) {
			segment := min(int(position), 1)
			p := geom.Segment{A: lines[line][segment], B: lines[line][segment+1]}.At(position - float64(segment))
			want, unsure := drawn.holds(p)
			for _, plane := range f.Planes {
				want, unsure = want && plane.Distance(p) >= 0, unsure || math.Abs(plane.Distance(p)) < 1e-7*w.unit
			}
			got := slices.ContainsFunc(spans, func(s Span) bool { return s.Line == line && s.From <= position && position <= s.To })
			if !unsure && got != want {
				t.Fatalf("%s: line %d at %v is inside: %v, but the spans are %+v", drawn.name, line, position, want, spans)
			}
			if !unsure && got {
				inside++
			}
		}
		for line := range lines {
			for i := range samples {
				sample(line, 2*float64(i)/(samples-1))
			}
		}
		for _, span := range spans {
			for _, position := range []float64{span.From - 1e-5, span.From + 1e-5, span.To - 1e-5, span.To + 1e-5} {
				sample(span.Line, min(max(position, 0), 2))
			}
		}
	})
	if inside < 2000 {
		t.Errorf("only %d samples were inside: the test has lost its teeth", inside)
	}
}

// Sampling proves that a triangle meets a region, or leaves it, but not the reverse.
func TestSelectTrianglesAgreesWithSampling(t *testing.T) {
	met, unproven, enclosed := 0, 0, 0
	eachWorld(t, 100, func(t *testing.T, w *world) {
		var s Scene
		tri := geom.Triangle{A: w.point(), B: w.around(), C: w.point()}
		tri.B = oneOf(w, tri.B, tri.B, tri.B, tri.A, geom.Segment{A: tri.A, B: tri.C}.At(0.5))
		mustAdd(t, &s, Shape{Geometry: Mesh([]geom.Vec3{tri.A, tri.B, tri.C}, []int{0, 1, 2})})
		drawn := w.region(t, &s)
		crossing := len(s.Select(nil, drawn.Region, SelectOptions{Triangles: true})) > 0
		window := len(s.Select(nil, drawn.Region, SelectOptions{Triangles: true, Mode: SelectWindow})) > 0

		outline := asOneShape(t, [][]geom.Vec3{{tri.A, tri.B, tri.C, tri.A}})
		if want := len(outline.Select(nil, drawn.Region, SelectOptions{Mode: SelectWindow})) > 0; window != want {
			t.Fatalf("%s encloses %v: %v, but its outline: %v", drawn.name, tri, window, want)
		}
		// A line across the triangle finds a thin region, such as a brush stroke.
		var hatching [][]geom.Vec3
		for i := range 201 {
			hatching = append(hatching, []geom.Vec3{tri.A, geom.Segment{A: tri.B, B: tri.C}.At(float64(i) / 200)})
		}
		surely := slices.ContainsFunc(samplesOf(tri, 12), func(p geom.Vec3) bool {
			inside, unsure := drawn.holds(p)
			return inside && !unsure
		})
		switch {
		case surely && !crossing:
			t.Fatalf("%s misses %v", drawn.name, tri)
		case window:
			enclosed++
		case crossing && (surely || len(asOneShape(t, hatching).Select(nil, drawn.Region, SelectOptions{})) > 0):
			met++
		case crossing && drawn.hasVolume:
			unproven++
		}
	})
	if met < 50 || enclosed < 5 || unproven > met/30 {
		t.Errorf("%d triangles enclosed, %d met, and %d selected but not met", enclosed, met, unproven)
	}
}

func TestBoxMeetsTriangleExactly(t *testing.T) {
	met, w := 0, world{Rand: rand.New(rand.NewPCG(1, 1)), unit: 1, grid: true}
	for range 3000 {
		w.offset = oneOf(&w, geom.Vec3{}, v3(5e6, 5e6, 5e6))
		a, b, tri := w.point(), w.point(), geom.Triangle{A: w.point(), B: w.point(), C: w.point()}
		box := geom.Box{Min: a.Min(b), Max: a.Max(b)}
		// They meet unless an axis separates them. On the grid, this is exact.
		axes := []geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}, tri.B.Sub(tri.A).Cross(tri.C.Sub(tri.A))}
		for _, edge := range edgesOf(tri) {
			for _, axis := range axes[:3] {
				axes = append(axes, axis.Cross(edge.B.Sub(edge.A)))
			}
		}
		local := relativeTriangle(tri, box.Center())
		want := !slices.ContainsFunc(axes, func(axis geom.Vec3) bool {
			p, q, r, reach := axis.Dot(local.A), axis.Dot(local.B), axis.Dot(local.C), unsigned(axis).Dot(box.Size())/2
			return min(p, q, r) > reach || max(p, q, r) < -reach
		})
		if got := BoxRegion(box).volume.meets(tri, nil); got != want {
			t.Fatalf("%v meets %v: got %v", box, tri, got)
		}
		if want {
			met++
		}
	}
	if met < 500 {
		t.Errorf("only %d met", met)
	}
}

func TestCombinedRegionsAgreeWithSets(t *testing.T) {
	kept := 0
	eachWorld(t, 20, func(t *testing.T, w *world) {
		s := w.scene(t)
		first, second, third := SphereRegion(w.point(), 0.6*w.unit), w.region(t, s).Region, w.region(t, s).Region
		o := SelectOptions{Filter: w.filter(), Triangles: true}
		excluded := s.Select(nil, third, o)
		o.Mode = oneOf(w, SelectCrossing, SelectCrossing, SelectWindow)
		inFirst, inSecond := s.Select(nil, first, o), s.Select(nil, second, o)
		o.And, o.Not = []Region{second, first}, []Region{{}, third}
		got := s.Select(nil, first, o)
		kept += len(got)

		onLineOf := func(a Span) func(Span) bool {
			return func(b Span) bool { return a.Shape == b.Shape && a.Line == b.Line }
		}
		parts := slices.Concat(inFirst, inSecond)
		for _, part := range parts {
			same := onLineOf(part)
			want := slices.ContainsFunc(inFirst, same) && slices.ContainsFunc(inSecond, same) && !slices.ContainsFunc(excluded, same)
			if covered := slices.ContainsFunc(got, func(s Span) bool { return same(s) && s.From <= part.From && part.To <= s.To }); covered != want {
				t.Fatalf("%+v is selected: %v", part, covered)
			}
		}
		for _, span := range got {
			same := onLineOf(span)
			if !slices.ContainsFunc(parts, func(s Span) bool { return same(s) && s.From == span.From }) ||
				!slices.ContainsFunc(parts, func(s Span) bool { return same(s) && s.To == span.To }) {
				t.Fatalf("%+v is in neither region", span)
			}
		}
	})
	if kept < 100 {
		t.Errorf("only %d spans: the test has lost its teeth", kept)
	}
}
