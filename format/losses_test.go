package format_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/format/internal/formattest"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// richModel returns a random model that has every kind of item. No two of its values are alike.
func richModel(t *testing.T, seed uint64) *model.Model {
	random := rand.New(rand.NewPCG(seed, 1))
	b := model.Builder{Unit: model.Millimetre}
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	serial := int64(formattest.HubX - 1)
	next := func() int64 { serial++; return serial }
	point := func() geom.Vec3 {
		return geom.Vec3{X: float64(next()), Y: float64(random.IntN(99)), Z: float64(1 + random.IntN(9))}
	}
	hub := point()
	line := func(name string, points ...geom.Vec3) {
		b.Begin(name, "layer_"+name)
		source := model.Number(next())
		for _, p := range points {
			check(b.Vertex(p, source))
			b.Set(b.Column("heat", model.PerVertex), model.Float(float64(serial)+p.X/1024))
			b.Set(b.Column("feed", model.PerSegment), model.Int(serial+5000))
			if p == hub {
				b.Junction(1)
			}
		}
	}
	for _, kind := range random.Perm(7) {
		name := fmt.Sprint("n", next())
		b.BeginRecord(model.Text("id" + name))
		b.Attribute("owner", model.Text("o"+name))
		b.Attribute("width", model.Float(float64(next())+0.5))
		switch p, q := point(), point(); kind {
		case 0:
			line(name, hub, p, q)
			line(name, point(), point())
		case 1:
			line(name, p, q, hub)
			b.Attribute("tags", model.JSON(`["a",1]`))
		case 2:
			b.BeginPart(model.Polygon)
			line(name, p, point(), point(), p)
			line(name, q, point(), point(), q)
			b.EndPart()
		case 3:
			line(name, p)
		case 4:
			var path curve.Path
			check(path.Append(curve.Arc{Center: p, U: geom.Vec3{X: 4}, V: geom.Vec3{Y: 4}, Sweep: 1}, 0.01))
			check(b.Path(name, "", model.Source{}, path))
		case 5:
			stress := &model.Column{Name: "stress", Scope: model.PerTriangle}
			stress.Set(0, model.Int(next()))
			stress.Set(1, stress.At(0))
			check(b.Mesh(model.Mesh{
				Vertices: []geom.Vec3{p, p.Add(geom.Vec3{X: 1}), p.Add(geom.Vec3{X: 1, Y: 1}), p.Add(geom.Vec3{Y: 1})}, Columns: []*model.Column{stress},
				Triangles: [][3]uint32{{0, 1, 2}, {0, 2, 3}}, FaceSizes: []uint32{4}, FaceCorners: []uint32{0, 1, 2, 3},
			}))
		}
	}
	b.Skip("SQUIGGLE", 2)
	m := b.Model()
	m.CRS = "EPSG:27700"
	return m
}

func TestEachItemIsWrittenOrLost(t *testing.T) {
	names := formattest.WritableNames()
	for seed := range uint64(2) {
		original := richModel(t, seed)
		for _, first := range names {
			m := formattest.Convert(t, original, first)
			for _, second := range names {
				formattest.Convert(t, m, second)
			}
		}
	}
}
