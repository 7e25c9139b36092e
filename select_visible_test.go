package graze

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/workload"
)

var everywhere = SphereRegion(geom.Vec3{}, math.Inf(1))

// cubeWithEdges returns the unit cube's faces and its 12 edges. Each is given
// its own copies of the corners, by way of place.
func cubeWithEdges(place func(geom.Vec3) geom.Vec3) (faces, edges *Geometry) {
	corner := func(i int) geom.Vec3 { return place(v3(float64(i&1), float64(i>>1&1), float64(i>>2))) }
	var vertices []geom.Vec3
	var lines [][]geom.Vec3
	for i := range 8 {
		vertices = append(vertices, corner(i))
		for _, axis := range []int{1, 2, 4} {
			if i&axis == 0 {
				lines = append(lines, []geom.Vec3{corner(i), corner(i | axis)})
			}
		}
	}
	return Mesh(vertices, []int{0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5}), Polylines(lines)
}

func TestVisibleCube(t *testing.T) {
	eachWorld(t, 40, func(t *testing.T, w *world) {
		turn := geom.Rotation(w.direction(), oneOf(w, 0, 7*w.Float64()))
		place := func(p geom.Vec3) geom.Vec3 { return turn.Point(p).Scale(w.unit).Add(w.offset) }
		noise := oneOf(w, 0, 1e-7)
		faces, edges := cubeWithEdges(func(p geom.Vec3) geom.Vec3 { return place(p.Add(workload.Direction(w.Rand).Scale(noise))) })
		var s Scene
		mustAdd(t, &s, Shape{Geometry: faces})
		mustAdd(t, &s, Shape{Geometry: edges})

		// From (1, 1, 1), hidden edges lie straight behind the faces' diagonals.
		back, lines, triangles := oneOf(w, v3(1, 1, 1), workload.InCube(w.Rand).Add(v3(0.3, 0.3, 0.3))), 9, 6
		projection := oneOf(w, camera.Perspective(1, 1, 0.1*w.unit, 50*w.unit), camera.Orthographic(-w.unit, w.unit, -w.unit, w.unit, 0, 50*w.unit))
		if noise == 0 && projection[15] == 0 && w.chance(0.3) {
			back, lines, triangles = v3(0, 0, 1), 4, 2
		}
		middle := v3(0.5, 0.5, 0.5)
		cam := configured(t, camera.Config{
			View:       camera.LookAt(place(middle.Add(back.Scale(4))), place(middle), turn.Point(v3(0, 1, 0))),
			Projection: projection, Viewport: camera.Viewport{Width: 500, Height: 500},
		})
		region := oneOf(w, everywhere, RectangleRegion(cam, camera.Pixel{}, camera.Pixel{X: 500, Y: 500}))
		o := SelectOptions{VisibleFrom: cam, Triangles: true, Mode: oneOf(w, SelectCrossing, SelectWindow)}
		spans := agree(t, &s, linear(&s), "cube", func(s *Scene) []Span { return s.Select(nil, region, o) })
		for _, span := range spans {
			if span.Kind == KindTriangle {
				triangles--
			} else {
				lines--
			}
			if span.Kind == KindLine && (span.From != 0 || span.To != 1) {
				t.Errorf("an edge is cut: %+v", span)
			}
		}
		if lines != 0 || triangles != 0 {
			t.Errorf("from %v with noise %g, %d edges and %d triangles too few: %+v", back, noise, lines, triangles, spans)
		}
	})
}

func TestVisibleByHand(t *testing.T) {
	plan, wide := planView(t), wideView(t)
	square := func(left, right, z float64) *Geometry {
		return Mesh([]geom.Vec3{v3(left, -90, z), v3(right, -90, z), v3(right, 90, z), v3(left, 90, z)}, []int{0, 1, 2, 0, 2, 3})
	}
	across, screen := planLine(0, 50, 100, 50), []*Geometry{square(20, 60, 8)}
	section := Filter{Planes: []geom.Plane{{Point: v3(40, 0, 8), Normal: v3(-1, 0, -8)}}}
	ramp := Mesh([]geom.Vec3{v3(0, -90, 14), v3(0, 190, 14), v3(100, 50, 114)}, []int{0, 1, 2})
	for _, c := range []struct {
		name      string
		line      []geom.Vec3
		occluders []*Geometry
		SelectOptions
		want []float64
	}{
		{"behind a screen", across, screen, SelectOptions{VisibleFrom: plan}, []float64{0, 0.2, 0.6, 1}},
		{"as a window", across, screen, SelectOptions{VisibleFrom: plan, Mode: SelectWindow}, []float64{0, 0.2, 0.6, 1}},
		{"across vertices", planLine(0, 50, 10, 50, 30, 50, 40, 50, 80, 50, 90, 50), screen, SelectOptions{VisibleFrom: plan}, []float64{0, 1.5, 3.5, 5}},
		{"in front of it", across, []*Geometry{square(20, 60, -8)}, SelectOptions{VisibleFrom: plan}, []float64{0, 1}},
		{"on it", across, []*Geometry{square(20, 60, 1e-6)}, SelectOptions{VisibleFrom: plan}, []float64{0, 1}},
		{"at the bias", across, screen, SelectOptions{VisibleFrom: plan, Bias: 8}, []float64{0, 1}},
		{"through it", []geom.Vec3{v3(30, 0, 16), v3(30, 0, 0)}, screen, SelectOptions{VisibleFrom: plan, Bias: 4}, []float64{0, 0.75}},
		{"straight behind its edge", planLine(20, 0, 20, 50), screen, SelectOptions{VisibleFrom: plan}, nil},
		{"a hidden point", planLine(30, 50), screen, SelectOptions{VisibleFrom: plan}, nil},
		{"a visible point", planLine(19, 50), screen, SelectOptions{VisibleFrom: plan}, []float64{0, 0}},
		{"a rounded seam", across, []*Geometry{square(20, 40, 8), square(40.00001, 60, 8)}, SelectOptions{VisibleFrom: plan}, []float64{0, 0.2, 0.6, 1}},
		{"a slit", across, []*Geometry{square(0, 40, 8), square(40.01, 100, 8)}, SelectOptions{VisibleFrom: plan}, []float64{0.4, 0.4001}},
		{"no area", across, []*Geometry{square(20, 20, 8)}, SelectOptions{VisibleFrom: plan}, []float64{0, 1}},
		{"a screen before the near plane", across, []*Geometry{square(20, 60, 65)}, SelectOptions{VisibleFrom: plan}, []float64{0, 1}},
		{"a ramp through the near plane", across, []*Geometry{ramp}, SelectOptions{VisibleFrom: plan}, []float64{0.5, 1}},
		{"a screen cut by a section", across, screen, SelectOptions{VisibleFrom: plan, Filter: section}, []float64{0, 0.2, 0.4, 1}},
		{"a screen filtered out", across, screen, SelectOptions{VisibleFrom: plan, Filter: Filter{Layers: 1}}, []float64{0, 1}},
		{"a screen of another kind", across, screen, SelectOptions{VisibleFrom: plan, Filter: Filter{Kinds: KindLine}}, []float64{0, 0.2, 0.6, 1}},
		{"perspective", []geom.Vec3{v3(-4, 0, -4), v3(4, 0, -4)}, []*Geometry{square(0, 1, -2)}, SelectOptions{VisibleFrom: wide}, []float64{0, 0.5, 0.75, 1}},
		{"from behind the eye", []geom.Vec3{v3(0.5, 0, 4), v3(0.5, 0, -16)}, nil, SelectOptions{VisibleFrom: wide}, []float64{0.25, 0.7}},
		{"the zero camera", across, screen, SelectOptions{VisibleFrom: new(camera.Camera)}, nil},
		{"a NaN bias", across, screen, SelectOptions{VisibleFrom: plan, Bias: math.NaN()}, nil},
	} {
		s := asOneShape(t, [][]geom.Vec3{c.line})
		for _, g := range c.occluders {
			mustAdd(t, s, Shape{Geometry: g, Layers: 2})
		}
		var got []float64
		for _, span := range agree(t, s, linear(s), c.name, func(s *Scene) []Span { return s.Select(nil, everywhere, c.SelectOptions) }) {
			got = append(got, span.From, span.To)
		}
		if !slices.EqualFunc(got, c.want, func(a, b float64) bool { return math.Abs(a-b) < 1e-14 }) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

// occludedScene returns long lines among triangles: loose ones, or a fine mesh.
func (w *world) occludedScene(t *testing.T) (s *Scene, lines [][]geom.Vec3, mesh *entry) {
	s, lines = w.longLines(t)
	cells := oneOf(w, 1, 3, 12)
	vertices, indices := heightField(cells, func(x, y float64) float64 { return 0.5 + 0.3*math.Sin(7*x)*math.Cos(5*y) })
	for i := range vertices {
		vertices[i] = w.snap(vertices[i])
		if cells < 12 {
			vertices[i] = w.around()
		}
	}
	return s, lines, s.shapes.get(mustAdd(t, s, Shape{Geometry: Mesh(vertices, indices)}))
}

func (w *world) visibleOptions(t *testing.T) SelectOptions {
	o := SelectOptions{VisibleFrom: w.camera(t), Bias: oneOf(w, 0, 0, 0.01*w.unit), Triangles: true}
	if w.chance(0.3) {
		o.Filter.Planes = []geom.Plane{{Point: w.point(), Normal: w.direction()}}
	}
	return o
}

// pickSees reports whether Pick would see a point, and whether it says the same
// a step away in each direction.
func pickSees(s *Scene, o *SelectOptions, p geom.Vec3, step float64) (seen, sure bool) {
	rows := rowsOf(o.VisibleFrom)
	sees := func(p geom.Vec3) bool {
		offset := p.Sub(rows.Origin)
		return rows.Near.At(offset) >= 0 && rows.Far.At(offset) >= 0 && o.Filter.keeps(p) && !s.occluded(rows, offset, o.Bias, &o.Filter)
	}
	seen = sees(p)
	steps := []geom.Vec3{{X: step}, {Y: step}, {Z: step}}
	return seen, !slices.ContainsFunc(steps, func(step geom.Vec3) bool { return sees(p.Add(step)) != seen || sees(p.Sub(step)) != seen })
}

// shadowSlack is how near the edge of a shadow Select may differ from Pick. It drops
// slivers within the default bias, and adds only what float64 cannot decide.
func (w *world) shadowSlack(selected bool) float64 {
	if selected {
		return 1e-7 * w.unit
	}
	return 4 * defaultBias(geom.Triangle{A: w.offset, B: w.offset.Add(v3(7*w.unit, 0, 0)), C: w.offset}, 0)
}

func TestVisibleLinesAgreeWithPick(t *testing.T) {
	const samples = 60
	counts := map[bool]int{}
	eachWorld(t, 25, func(t *testing.T, w *world) {
		s, lines, _ := w.occludedScene(t)
		o := w.visibleOptions(t)
		o.Triangles = false
		spans := agree(t, s, linear(s), "visible", func(s *Scene) []Span { return s.Select(nil, everywhere, o) })
		through := s.Select(nil, everywhere, SelectOptions{VisibleFrom: o.VisibleFrom, Bias: math.MaxFloat32 * w.unit, Filter: o.Filter})
		sample := func(line int, position float64) {
			segment := min(int(position), 1)
			seg := geom.Segment{A: lines[line][segment], B: lines[line][segment+1]}
			holds := func(s Span) bool { return s.Line == line && s.From <= position && position <= s.To }
			got := slices.ContainsFunc(spans, holds)
			want, sure := pickSees(s, &o, seg.At(position-float64(segment)), w.shadowSlack(got))
			if sure && got != want {
				t.Fatalf("Pick sees line %d at %v: %v, but the spans are %+v", line, position, want, spans)
			}
			if sure && slices.ContainsFunc(through, holds) {
				counts[got]++
			}
		}
		for i := range samples * len(lines) {
			sample(i/samples, 2*w.Float64())
		}
		for _, span := range spans {
			for _, position := range []float64{span.From - 1e-5, span.From + 1e-5, span.To - 1e-5, span.To + 1e-5} {
				sample(span.Line, min(max(position, 0), 2))
			}
		}
	})
	if min(counts[true], counts[false]) < 500 {
		t.Errorf("%d samples visible and %d hidden: the test has lost its teeth", counts[true], counts[false])
	}
}

// samplesOf returns points spread over a triangle, with n + 1 along each edge.
func samplesOf(t geom.Triangle, n int) (points []geom.Vec3) {
	for i := range n + 1 {
		for j := range n + 1 - i {
			points = append(points, t.A.Add(t.B.Sub(t.A).Scale(float64(i)/float64(n))).Add(t.C.Sub(t.A).Scale(float64(j)/float64(n))))
		}
	}
	return points
}

// Sampling proves a triangle visible, but can miss a small visible part.
func TestVisibleTrianglesAgreeWithPick(t *testing.T) {
	selected, unproven, hidden := 0, 0, 0
	eachWorld(t, 6, func(t *testing.T, w *world) {
		s, _, mesh := w.occludedScene(t)
		o := w.visibleOptions(t)
		o.Filter.Kinds = KindTriangle
		region := oneOf(w, everywhere, SphereRegion(w.point(), 0.5*w.unit))
		spans := agree(t, s, linear(s), "visible", func(s *Scene) []Span { return s.Select(nil, region, o) })
		for _, span := range s.Select(nil, region, SelectOptions{Triangles: true, Filter: o.Filter}) {
			tri := mesh.triangle(span.Line)
			got := slices.Contains(spans, span)
			seen := slices.ContainsFunc(samplesOf(tri, 7), func(p geom.Vec3) bool {
				// A visible edge does not count.
				p = pointAt(p, pointAt(tri.A, pointAt(tri.B, tri.C, 0.5), 0.6), 0.01)
				seen, sure := pickSees(s, &o, p, w.shadowSlack(got))
				return seen && sure && region.volume.(*ball).holds(p)
			})
			switch {
			case got && seen:
				selected++
			case got:
				unproven++
			case seen && tri.Normal() != geom.Vec3{}:
				t.Fatalf("Pick sees triangle %d, %v", span.Line, tri)
			default:
				hidden++
			}
		}
	})
	if min(selected, hidden) < 50 || unproven > selected/15 {
		t.Errorf("%d triangles seen, %d hidden, and %d selected but not seen", selected, hidden, unproven)
	}
}

// A fine mesh hides a floor, but for a hole of one triangle.
func TestVisibleThroughAHole(t *testing.T) {
	vertices, indices := heightField(60, func(x, y float64) float64 { return 0.1 * x * y })
	for hole, want := range map[int]string{0: "[]", 1: "[triangle line]"} {
		var s Scene
		floor := []geom.Vec3{v3(1, 1, -9), v3(127, 1, -9), v3(1, 127, -9)}
		mustAdd(t, &s, Shape{Geometry: Mesh(floor, []int{0, 1, 2})})
		mustAdd(t, &s, Shape{Geometry: Polyline([]geom.Vec3{v3(0, 43, -9), v3(128, 43, -9)})})
		cover := slices.Delete(slices.Clone(indices), 6*1220, 6*1220+3*hole)
		id := mustAdd(t, &s, Shape{Geometry: Mesh(vertices, cover), Transform: geom.Scaling(v3(128, 128, 128))})
		kinds := []Kind{}
		for _, span := range s.Select(nil, everywhere, SelectOptions{VisibleFrom: planView(t), Triangles: true}) {
			if span.Shape != id {
				kinds = append(kinds, span.Kind)
			}
		}
		got := fmt.Sprintf("%v", kinds)
		if got != want {
			t.Errorf("with %d holes, got %s", hole, got)
		}
	}
}
