package graze

import (
	"math"
	"slices"
	"testing"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
)

func TestPickMeshByHand(t *testing.T) {
	var s Scene
	// A square in front of a small triangle, and a line over both.
	vertices := append(planLine(10, 10, 90, 10, 90, 90, 10, 90), v3(60, 30, -5), v3(70, 30, -5), v3(70, 40, -5))
	mustAdd(t, &s, Shape{Geometry: Mesh(vertices, []int{0, 1, 2, 0, 2, 3, 4, 5, 6})})
	mustAdd(t, &s, Shape{Geometry: Polyline([]geom.Vec3{v3(30, 0, 1), v3(30, 128, 1)})})
	for _, c := range []struct {
		x, y     float64
		o        PickOptions
		part     MeshPart
		want     geom.Vec3
		vertices [2]int
	}{
		{87, 10, PickOptions{Radius: 5}, MeshVertex, v3(90, 10, 0), [2]int{1, 1}},
		{8, 92, PickOptions{Radius: 5}, MeshVertex, v3(10, 90, 0), [2]int{3, 3}},
		{30, 8, PickOptions{Radius: 5}, MeshEdge, v3(30, 10, 0), [2]int{0, 1}},
		{12, 50, PickOptions{Radius: 5}, MeshEdge, v3(10, 50, 0), [2]int{3, 0}},
		{61, 30, PickOptions{Radius: 5}, MeshFace, v3(61, 30, 0), [2]int{-1, -1}},
		{61, 30, PickOptions{Radius: 5, XRay: true}, MeshVertex, v3(60, 30, -5), [2]int{4, 4}},
		{30, 8, PickOptions{Radius: 5, Vertices: true}, 0, geom.Vec3{}, [2]int{}},
		{87, 10, PickOptions{Radius: 5, Filter: Filter{Kinds: KindLine}}, 0, geom.Vec3{}, [2]int{}},
		{30, 110, PickOptions{Radius: 5}, 0, geom.Vec3{}, [2]int{}},
	} {
		hit, ok := s.PickMesh(planView(t), camera.Pixel{X: c.x, Y: c.y}, c.o)
		if ok != (c.part != 0) || hit.Part != c.part || hit.Point != c.want || hit.Vertices != c.vertices {
			t.Errorf("at %v, %v: got %+v, want the %v at %v", c.x, c.y, hit, c.part, c.want)
		}
	}
	for at, want := range map[camera.Pixel]SnapKind{{X: 88, Y: 11}: SnapVertex, {X: 51, Y: 9}: SnapMidpoint, {X: 31, Y: 11}: SnapCrossing, {X: 70, Y: 11}: SnapNearest, {X: 70, Y: 20}: SnapFace} {
		if hit, _ := s.Snap(planView(t), at, SnapOptions{Radius: 5, Meshes: true}); hit.Kind != want {
			t.Errorf("at %v: got %+v, want a %v", at, hit, want)
		}
		if hit, _ := s.Snap(planView(t), at, SnapOptions{Radius: 5}); hit.Target.Kind == KindTriangle {
			t.Errorf("at %v: got %+v unasked", at, hit)
		}
	}
}

// The reference is the same edges as lines, beside the mesh that hides them.
func TestPickMeshAgreesWithItsWireframe(t *testing.T) {
	parts := map[MeshPart]int{}
	eachWorld(t, 40, func(t *testing.T, w *world) {
		vertices, indices, outlines := w.line(12), []int{}, [][]geom.Vec3{}
		for range 10 {
			a, b, c := w.IntN(12), w.IntN(12), w.IntN(12)
			indices, outlines = append(indices, a, b, c), append(outlines, []geom.Vec3{vertices[a], vertices[b], vertices[c], vertices[a]})
		}
		var s Scene
		m, cam := w.transform(), w.camera(t)
		mustAdd(t, &s, Shape{Geometry: Mesh(vertices, indices), Transform: m})
		mustAdd(t, &s, Shape{Geometry: Polylines(outlines), Transform: m})
		at, radius := w.cursor(&s, cam), oneOf(w, 0.1, 2, 10)
		got, _ := s.PickMesh(cam, at, PickOptions{Radius: radius})
		want, _ := s.Snap(cam, at, SnapOptions{Radius: radius, Priority: []SnapKind{SnapVertex, SnapNearest, SnapFace}})
		if got.Point != want.Point || got.Line != want.Target.Line || got.Segment != want.Target.Segment ||
			got.Part != map[SnapKind]MeshPart{SnapVertex: MeshVertex, SnapNearest: MeshEdge, SnapFace: MeshFace}[want.Kind] {
			t.Fatalf("got %+v, want %+v", got, want)
		}
		if got.Part == MeshVertex && m.Point(vertices[got.Vertices[0]]) != got.Point {
			t.Fatalf("%+v names another vertex", got)
		}
		parts[got.Part]++
	})
	if min(parts[MeshVertex], parts[MeshEdge], parts[MeshFace]) == 0 {
		t.Errorf("the parts found were %v", parts)
	}
}

func TestFeatureEdges(t *testing.T) {
	// Each triangle of this cube has vertices of its own, and half are wound inwards.
	var corners []geom.Vec3
	for axis := range 3 {
		for side := range 2 {
			for _, uv := range [][2]float64{{0, 0}, {1, 0}, {1, 1}, {0, 0}, {0, 1}, {1, 1}} {
				var p [3]float64
				p[axis], p[(axis+1)%3], p[(axis+2)%3] = float64(side), uv[0], uv[1]
				corners = append(corners, geom.FromArray(p))
			}
		}
	}
	indices := make([]int, len(corners))
	for i := range indices {
		indices[i] = i
	}
	for name, c := range map[string]struct {
		indices []int
		radians float64
		want    int
	}{
		"a cube":                      {indices, 0.5, 12},
		"nothing sharp enough":        {indices, 2, 0},
		"an open box's rim":           {indices[6:], 2, 4},
		"repeats and empty triangles": {slices.Concat(indices, []int{2, 1, 0, 0, 3, 2}), 0.5, 12},
	} {
		edges := Mesh(corners, c.indices).FeatureEdges(c.radians)
		if edges.Lines() != c.want {
			t.Errorf("%s: %d edges, want %d", name, edges.Lines(), c.want)
		}
		for i := range edges.Lines() {
			if ends := edges.AppendLine(nil, i); ends[0].Sub(ends[1]).Len() != 1 {
				t.Errorf("%s: %v is no edge of the cube", name, ends)
			}
		}
	}
	for _, bad := range []*Geometry{Polyline(unitX).FeatureEdges(1), Mesh(corners, indices).FeatureEdges(math.NaN())} {
		if _, err := new(Scene).Add(Shape{Geometry: bad}); err == nil {
			t.Error("a bad request for feature edges was accepted")
		}
	}
}
