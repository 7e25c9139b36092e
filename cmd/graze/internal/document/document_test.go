package document

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/graze/graze"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func randomPoint(rng *rand.Rand) geom.Vec3 {
	return geom.Vec3{X: rng.Float64(), Y: rng.Float64(), Z: rng.Float64()}
}

// randomModel has points, lines and triangles on 100 layers, more than a mask holds.
func randomModel(t *testing.T, rng *rand.Rand) *model.Model {
	var b model.Builder
	record := int64(0)
	for i := range 200 {
		layer := strconv.Itoa(i % 100)
		b.Begin("", layer)
		for range 1 + i%5 {
			record++
			if err := b.Vertex(randomPoint(rng), model.Number(record)); err != nil {
				t.Fatal(err)
			}
		}
		if i%7 == 0 {
			corners := []geom.Vec3{randomPoint(rng), randomPoint(rng), randomPoint(rng)}
			if err := b.Mesh(model.Mesh{Layer: layer, Source: model.Number(record), Vertices: corners, Triangles: [][3]uint32{{0, 1, 2}}}); err != nil {
				t.Fatal(err)
			}
		}
	}
	return b.Model()
}

func open(m *model.Model) *Document { return must(New([]File{{"f", m}}, Style{})) }

// Queries filter a scene, and info and convert cut a model: the two must keep the same.
func TestFilterAndExtractAgree(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	m := randomModel(t, rng)
	doc := open(m)
	for round := range 32 {
		var c Criteria
		for range 70 * (round & 1) {
			c.Layers = append(c.Layers, strconv.Itoa(rng.IntN(100)))
		}
		if round&2 != 0 {
			c.Sources = SourceRange{model.Number(rng.Int64N(100)), model.Number(400 + rng.Int64N(100))}
		}
		for range round / 4 % 3 {
			middle := geom.Vec3{X: 0.5, Y: 0.5, Z: 0.5}
			c.Planes = append(c.Planes, geom.Plane{Point: middle, Normal: randomPoint(rng).Sub(middle)})
		}
		cut := open(must(c.Extract(m)))
		for range 50 {
			p := randomPoint(rng)
			got, _ := doc.Subset(c).Nearest(geom.Segment{A: p, B: p}, graze.NearestOptions{})
			want, ok := cut.Scene.Nearest(p, graze.NearestOptions{})
			if !ok || math.Abs(got.Distance-want.Distance) > 1e-12 || doc.Locate(got.Hit).Layer != cut.Locate(want.Hit).Layer {
				t.Fatalf("round %d: filtered %+v, extracted %+v", round, got, want)
			}
		}
	}
}

func TestSubsetHasACallbackOnlyIfNeeded(t *testing.T) {
	doc := open(randomModel(t, rand.New(rand.NewPCG(3, 4))))
	all := Layers(doc.Files)
	if doc.Subset(Criteria{Layers: all, Planes: []geom.Plane{{Normal: geom.Vec3{X: 1}}}}).Filter.Accept != nil {
		t.Error("there is a callback that keeps everything")
	}
	if doc.Subset(Criteria{Layers: all[1:]}).Filter.Accept == nil {
		t.Error("there is no callback to drop a layer")
	}
}

func TestTrianglesAreNumberedThroughTheFile(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	doc := open(randomModel(t, rng))
	draft := doc.Edit()
	var triangles []int
	for _, hit := range doc.Scene.NearestAll(nil, randomPoint(rng), graze.NearestOptions{}) {
		place := doc.Locate(hit.Hit)
		if edited := draft.Locate(hit.Hit); !reflect.DeepEqual(edited, place) {
			t.Errorf("the document has %+v, and its draft %+v", place, edited)
		}
		if hit.Kind == graze.KindTriangle {
			triangles = append(triangles, place.Line)
		}
	}
	slices.Sort(triangles)
	if len(slices.Compact(triangles)) != 29 || triangles[28] != 28 {
		t.Errorf("the triangles are numbered %v", triangles)
	}
}

func TestDefaultView(t *testing.T) {
	y, z, oblique := geom.Vec3{Y: 1}, geom.Vec3{Z: 1}, geom.Vec3{}
	for _, c := range []struct {
		format         string
		size, up, from geom.Vec3
		rank           graze.Rank
	}{
		{"obj", geom.Vec3{X: 1, Y: 1, Z: 1}, y, oblique, graze.RankNearest},
		{"obj", geom.Vec3{X: 1, Y: 1}, y, z, graze.RankNearest},
		{"gltf", geom.Vec3{X: 1, Z: 1}, y, y, graze.RankNearest},
		{"dxf", geom.Vec3{X: 1, Y: 1}, z, z, graze.RankNearest},
		{"gcode", geom.Vec3{X: 1, Y: 1, Z: 1}, z, oblique, graze.RankFront},
	} {
		var b model.Builder
		if err := b.Line("", "", model.Source{}, geom.Vec3{}, c.size); err != nil {
			t.Fatal(err)
		}
		m := b.Model()
		m.Format = c.format
		doc := open(m)
		orbit := doc.Orbit(Viewport())
		from := orbit.Eye.Sub(orbit.Target).Unit()
		if from.X != 0 && from.Y != 0 && from.Z != 0 {
			from = oblique
		}
		if orbit.Up != c.up || from.Sub(c.from).Len() > 1e-15 || doc.Rank() != c.rank {
			t.Errorf("%+v: got %+v and rank %v", c, orbit, doc.Rank())
		}
	}
}
