package document

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/graze/graze"
	"github.com/graze/graze/camera"
	"github.com/graze/graze/curve"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// tangle has long lines whose sources are random, so that a range cuts each into many runs.
func tangle(rng *rand.Rand) *model.Model {
	var b model.Builder
	for line := range 12 {
		b.Begin("", fmt.Sprint(line%3))
		p := randomPoint(rng)
		for range 1 + line*line/3 {
			p = p.Add(randomPoint(rng).Sub(p).Scale(0.3))
			must(0, b.Vertex(p, model.Number(1+rng.Int64N(10))))
			must(0, b.Radius(0.01*rng.Float64()))
		}
	}
	for source := range int64(6) {
		corners := []geom.Vec3{randomPoint(rng), randomPoint(rng), randomPoint(rng), randomPoint(rng)}
		must(0, b.Mesh(model.Mesh{Layer: "0", Source: model.Number(1 + source), Vertices: corners, Triangles: [][3]uint32{{0, 1, 2}, {2, 1, 3}}}))
	}
	return b.Model()
}

func same[H comparable](t *testing.T, query string, got, want []H) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Fatalf("%s:\n got %+v\nwant %+v", query, got, want)
	}
}

func one[H any](hit H, found bool) []H {
	if !found {
		return nil
	}
	return []H{hit}
}

// The compact index must give, bit for bit, what the filter gives on the whole scene.
func TestCompactIndexEqualsTheFilter(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	doc := must(New([]File{{"a", tangle(rng)}, {"b", tangle(rng)}}, Style{Width: 2}))
	cam := must(doc.Camera(camera.Viewport{Width: 100, Height: 100}))
	for round := range 40 {
		c := Criteria{Sources: SourceRange{To: model.Number(1 + rng.Int64N(8))}}
		if round%2 == 0 {
			c.Layers, c.Planes = []string{"0", "2"}, []geom.Plane{{Point: randomPoint(rng).Scale(0.5), Normal: randomPoint(rng)}}
		}
		s := doc.Subset(c)
		plain := doc.Filtered(s.Filter)
		for count := range 8 {
			from := geom.Segment{A: randomPoint(rng), B: randomPoint(rng)}
			near := graze.NearestOptions{Count: count}
			same(t, "nearest", one(s.Nearest(from, near)), one(plain.Nearest(from, near)))
			same(t, "all nearest", s.NearestAll(nil, from, near), plain.NearestAll(nil, from, near))

			ray, cast := geom.Ray{Origin: from.A, Direction: from.B.Sub(from.A)}, graze.CastOptions{Radius: 0.05, Count: count}
			same(t, "cast", one(s.Cast(ray, cast)), one(plain.Cast(ray, cast)))
			same(t, "all cast", s.CastAll(nil, ray, cast), plain.CastAll(nil, ray, cast))

			at := camera.Pixel{X: 30 + 40*rng.Float64(), Y: 30 + 40*rng.Float64()}
			pick := graze.PickOptions{Radius: 8, Count: count, Rank: graze.Rank(count % 2), Vertices: count%3 == 0}
			same(t, "pick", one(s.Pick(cam, at, pick)), one(plain.Pick(cam, at, pick)))
			same(t, "all picked", s.PickAll(nil, cam, at, pick), plain.PickAll(nil, cam, at, pick))
			same(t, "mesh", one(s.PickMesh(cam, at, pick)), one(plain.PickMesh(cam, at, pick)))
		}
		other := doc.Subset(Criteria{Layers: []string{"1"}})
		for file := range 2 {
			got, _, _ := Sides{Side{Subset: s}, Side{Subset: other, File: file}}.Closest(t.Context(), ClosestOptions{})
			want, _, _ := Sides{Side{Subset: plain}, Side{Subset: doc.Filtered(other.Filter), File: file}}.Closest(t.Context(), ClosestOptions{})
			// Within one scene a pair is measured from its earlier element, which may round differently.
			if got.A.Element != want.A.Element || got.B.Element != want.B.Element || math.Abs(got.Distance-want.Distance) > 1e-15 {
				t.Fatalf("closest: got %+v, want %+v", got, want)
			}
		}
	}
}

// A condition on a vertex column cuts curves and meshes anywhere.
func TestCompactIndexPicksOnlyAuthoredVertices(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	var b model.Builder
	for range 8 {
		path := curve.Path{Vertices: []geom.Vec3{randomPoint(rng), randomPoint(rng)}}
		for range 3 {
			must(0, path.Append(curve.Bezier{path.Vertices[len(path.Vertices)-1], randomPoint(rng), randomPoint(rng)}, 0.01))
		}
		must(0, b.Path("", "", model.Source{}, path))
	}
	mesh := model.Mesh{Columns: []*model.Column{{Name: "luck", Scope: model.PerTriangle}}}
	for i := range uint32(6) {
		mesh.Vertices = append(mesh.Vertices, randomPoint(rng), randomPoint(rng), randomPoint(rng))
		mesh.Triangles = append(mesh.Triangles, [3]uint32{3 * i, 3*i + 1, 3*i + 2})
		mesh.Columns[0].Set(int(i), model.Float(rng.Float64()))
	}
	must(0, b.Mesh(mesh))
	luck := b.Column("luck", model.PerVertex)
	m := b.Model()
	for i := range m.Vertices {
		luck.Set(i, model.Float(rng.Float64()))
	}
	doc := open(m)
	cam := must(doc.Camera(camera.Viewport{Width: 100, Height: 100}))
	s := doc.Subset(must(Criteria{Where: must(ParseWhere("luck > 0.4"))}.Resolve(doc.Files)))
	plain, hits := doc.Filtered(s.Filter), 0
	for round := range 300 {
		at := camera.Pixel{X: 30 + 40*rng.Float64(), Y: 30 + 40*rng.Float64()}
		pick := graze.PickOptions{Radius: 8, Count: round % 4, Vertices: true}
		want := one(plain.Pick(cam, at, pick))
		same(t, "pick", one(s.Pick(cam, at, pick)), want)
		same(t, "all picked", s.PickAll(nil, cam, at, pick), plain.PickAll(nil, cam, at, pick))
		pick.Vertices = round%2 == 0
		same(t, "mesh", one(s.PickMesh(cam, at, pick)), one(plain.PickMesh(cam, at, pick)))
		hits += len(want)
	}
	if hits < 50 {
		t.Errorf("only %d picks hit anything", hits)
	}
}

// spiral is a toolpath of one line, with a record for each segment.
func spiral(segments int) *model.Model {
	var b model.Builder
	for i := range segments + 1 {
		sin, cos := math.Sincos(float64(i) / 50)
		must(0, b.Vertex(geom.Vec3{X: 40 * cos, Y: 40 * sin, Z: float64(i) / 1500}, model.Number(int64(i))))
	}
	return b.Model()
}

func BenchmarkNearestFiltered(b *testing.B) {
	doc := open(spiral(100_000))
	narrow := doc.Subset(Criteria{Sources: SourceRange{model.Number(50_000), model.Number(50_100)}})
	for _, c := range []struct {
		name   string
		subset *Subset
	}{
		{"none", doc.Subset(Criteria{})},
		{"source=50000:50100", narrow},
		{"source=50000:50100,callback", doc.Filtered(narrow.Filter)},
		{"source=40000:", doc.Subset(Criteria{Sources: SourceRange{From: model.Number(40_000)}})},
		{"clip=z<1", doc.Subset(Criteria{Planes: []geom.Plane{{Point: geom.Vec3{Z: 1}, Normal: geom.Vec3{Z: -1}}}})},
	} {
		b.Run(c.name, func(b *testing.B) {
			rng := rand.New(rand.NewPCG(1, 1))
			for b.Loop() {
				p := doc.Files[0].Model.Vertices[rng.IntN(100_000)].Add(randomPoint(rng))
				c.subset.Nearest(geom.Segment{A: p, B: p}, graze.NearestOptions{})
			}
		})
	}
}

// BenchmarkFiltered times the other queries on coils of a thousand segments, of which a filter keeps a few.
func BenchmarkFiltered(b *testing.B) {
	var coils model.Builder
	for i, p := range spiral(100_000).Vertices {
		if i%1000 == 0 {
			coils.Begin("", "")
		}
		must(0, coils.Vertex(p, model.Number(int64(i))))
	}
	doc := open(coils.Model())
	cam := must(doc.Camera(Viewport()))
	for _, c := range []struct {
		name    string
		sources SourceRange
	}{{"none", SourceRange{}}, {"source=50500:51500", SourceRange{model.Number(50_500), model.Number(51_500)}}} {
		s := doc.Subset(Criteria{Sources: c.sources})
		b.Run("vertex/"+c.name, func(b *testing.B) {
			rng := rand.New(rand.NewPCG(1, 1))
			for b.Loop() {
				at, _, _ := cam.Project(doc.Files[0].Model.Vertices[rng.IntN(100_000)])
				s.Pick(cam, at, graze.PickOptions{Radius: 50, Vertices: true})
			}
		})
		b.Run("closest/"+c.name, func(b *testing.B) {
			for b.Loop() {
				_, _, _ = Sides{Side{Subset: s}, Side{Subset: s}}.Closest(b.Context(), ClosestOptions{})
			}
		})
	}
}
