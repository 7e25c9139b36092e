package model_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

func succeed(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestColumnHoldsWhatAMapDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 200 {
		var c model.Column
		want, row := map[int]model.Value{}, 0
		for range random.IntN(1500) {
			n := int64(random.Uint64()) >> random.IntN(64)
			values := []model.Value{
				model.Int(n), model.Float(float64(n) / 3), model.Text(fmt.Sprint(n)), model.Bool(n > 0), model.Null(), model.JSON("[]"), model.Int(0),
			}
			row += random.IntN(1 + round%3*2)
			want[row] = values[random.IntN(1+round%len(values))]
			c.Set(row, want[row])
		}
		for i := -1; i < row+3; i++ {
			if c.At(i) != want[i] {
				t.Fatalf("row %d has %v, want %v", i, c.At(i), want[i])
			}
		}
		for i, v := range c.All() {
			if want[i] != v {
				t.Fatalf("row %d yields %v, want %v", i, v, want[i])
			}
		}
		if c.Count() != len(want) {
			t.Fatalf("counts %d of %d", c.Count(), len(want))
		}
	}
}

// describeRecords spells out each record's id, attributes and structure.
func describeRecords(m *model.Model) (rows []string) {
	var tree func(model.Part) string
	tree = func(p model.Part) string {
		text := p.Type.String()
		for _, member := range p.Parts {
			text += "(" + tree(member) + ")"
		}
		return text
	}
	for record := range m.Records() {
		row := m.ID(record).String()
		for name, v := range m.Attributes(record) {
			row += fmt.Sprint(" ", name, "=", v)
		}
		rows = append(rows, row+" "+tree(m.Structure(record)))
	}
	return rows
}

func TestRewrite(t *testing.T) {
	ring := []geom.Vec3{{}, {X: 4}, {Y: 4}, {}}
	var b model.Builder
	b.BeginRecord(model.Text("park"))
	b.Attribute("a", model.Int(1))
	b.Attribute("b", model.Text("x"))
	b.BeginPart(model.MultiPolygon)
	b.BeginPart(model.Polygon)
	succeed(t, b.Line("", "", model.Source{}, ring...), b.Line("", "", model.Source{}, ring...))
	b.EndPart()
	b.EndPart()
	b.BeginRecord(model.Int(2))
	b.BeginRecord(model.Value{})
	b.Attribute("b", model.Null())
	b.Attribute("a", model.Bool(true))
	succeed(t, b.Line("", "", model.Source{}, ring...))
	m := b.Model()

	const park, empty, road = "park a=1 b=x ", "2 NoGeometry", " b= a=true "
	for _, c := range []struct {
		line  int
		parts [][2]float64
		want  []string
	}{
		{0, [][2]float64{{0, 3}}, []string{park + "MultiPolygon(Polygon(LineString)(LineString))", empty, road + "LineString"}},
		{0, nil, []string{park + "LineString", empty, road + "LineString"}},
		{1, nil, []string{park + "MultiPolygon(Polygon(LineString))", empty, road + "LineString"}},
		{1, [][2]float64{{0, 2}}, []string{park + "MultiLineString(LineString)(LineString)", empty, road + "LineString"}},
		{2, [][2]float64{{0, 1}, {1.5, 3}}, []string{park + "MultiPolygon(Polygon(LineString)(LineString))", empty, road + "MultiLineString(LineString)(LineString)"}},
		{2, nil, []string{park + "MultiPolygon(Polygon(LineString)(LineString))", empty}},
	} {
		succeed(t, b.Rewrite(m, func(line int) error {
			if line != c.line {
				return b.Copy(m, line, 0, math.Inf(1))
			}
			for _, part := range c.parts {
				succeed(t, b.Copy(m, line, part[0], part[1]))
			}
			return nil
		}, nil), b.Line("drawn", "", model.Source{}, ring...))
		edited := b.Model()
		if got := describeRecords(edited); !slices.Equal(got, c.want) || edited.Record(edited.Lines()-1) != model.NoRecord {
			t.Errorf("line %d as %v: got %q, want %q", c.line, c.parts, got, c.want)
		}
	}
}

func TestCutsCarryColumnsAndJunctions(t *testing.T) {
	var b model.Builder
	heat, red, feed := b.Column("heat", model.PerVertex), b.Column("red", model.PerVertex), b.Column("feed", model.PerSegment)
	red.Type = reflect.Uint8
	for i := range int64(3) {
		succeed(t, b.Vertex(geom.Vec3{X: float64(i)}, model.Number(i)))
		b.Junction(int(i) + 1)
		for _, c := range []*model.Column{heat, red, feed} {
			b.Set(c, model.Int(10*i))
		}
	}
	m := b.Model()
	twin := *m
	succeed(t, b.Append(&twin))
	other := b.Model()
	succeed(t, b.Copy(m, 0, 1.25, 2), b.Copy(other, 0, 1.25, 2))
	cut := b.Model()
	var got []string
	for _, c := range cut.Columns() {
		got = append(got, cut.Value(c, 0, 0, 0).String())
	}
	if want := []string{"12.5", "13", "20"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if cut.Junction(0) != 0 || cut.Junction(1) != 3 || cut.Junction(3) <= 3 {
		t.Errorf("got the junctions %d, %d and %d", cut.Junction(0), cut.Junction(1), cut.Junction(3))
	}
}

func TestCutsTrimCurves(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	path := curve.Path{Vertices: []geom.Vec3{{X: 5}, {X: 1}}}
	succeed(t, path.Append(curve.Arc{U: geom.Vec3{X: 1}, V: geom.Vec3{Y: 1}, Sweep: math.Pi}, 0.01),
		path.Append(curve.Bezier{{X: -1}, {X: -2, Y: -3}, {X: 2, Y: -1}}, 0.01))
	b := model.Builder{Unit: model.Metre}
	succeed(t, b.Path("", "", model.Source{}, path))
	m, err := b.Model().InUnit(model.Millimetre)
	succeed(t, err)
	for range 300 {
		from := float64(random.IntN(4*len(path.Vertices)-4)) / 4
		succeed(t, b.Copy(m, 0, from, from+float64(1+random.IntN(60))/4))
		cut := b.Model()
		got := cut.Path(0)
		succeed(t, got.Check())
		for _, piece := range got.Pieces {
			start, end := piece.Curve.Domain()
			if off := piece.Curve.At(start).Sub(got.Vertices[piece.First]).Len() + piece.Curve.At(end).Sub(got.Vertices[piece.Last]).Len(); off > 20 {
				t.Fatalf("from %v: the curve's ends are %v mm from the line's", from, off)
			}
		}
		for i := range got.Vertices {
			if got.Derived(i) != (cut.Marks(i)&model.Derived != 0) || from >= 1 && got.Pieces == nil {
				t.Fatalf("from %v: vertex %d has the marks %v, among the pieces %v", from, i, cut.Marks(i), got.Pieces)
			}
		}
	}
}
