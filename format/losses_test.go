package format_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/format"
	"github.com/graze/graze/format/internal/formattest"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// hubX tells the one vertex that two lines share.
const hubX = 1001

// richModel returns a random model that has every kind of item. No two of its values are alike.
func richModel(t *testing.T, seed uint64) *model.Model {
	random := rand.New(rand.NewPCG(seed, 1))
	b := model.Builder{Unit: model.Millimetre}
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	serial := int64(hubX - 1)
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
		b.Record(model.Text("id" + name))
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
			b.Open(model.Polygon)
			line(name, p, point(), point(), p)
			line(name, q, point(), point(), q)
			b.Close()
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

// An inventory lists a model's items, by a phrase that a loss of them must hold.
type inventory map[string]map[string]bool

func (v inventory) add(kind string, item any) {
	if text := fmt.Sprint(item); text != "" {
		if v[kind] == nil {
			v[kind] = map[string]bool{}
		}
		v[kind][text] = true
	}
}

// addValue counts an array as each of its elements, as a format may spread it or gather them.
func (v inventory) addValue(name string, value model.Value) {
	x, isNumber := value.Float()
	if isNumber && math.IsNaN(x) {
		return
	}
	for text := range strings.SplitSeq(strings.Trim(value.String(), "[]"), ",") {
		v.add(`"`+name+`"`, strings.TrimSuffix(text, ".0"))
	}
}

// hasLines tells the records whose values count on their own from those that are lost whole.
func hasLines(m *model.Model, record int) bool {
	first, end := m.RecordLines(record)
	return first < end
}

func takeInventory(m *model.Model) inventory {
	v := inventory{}
	columns := m.Columns()
	for _, mesh := range m.Meshes {
		columns = append(columns, mesh.Columns...)
		v.add("triangles", "some")
		if slices.ContainsFunc(mesh.FaceSizes, func(size uint32) bool { return size > 3 }) {
			v.add("polygons", "some")
		}
	}
	for _, c := range columns {
		for row, value := range c.All() {
			if c.Scope != model.PerRecord || hasLines(m, row) {
				v.addValue(c.Name, value)
			}
		}
	}
	hub := map[int]int{} // the ends of lines at each junction there
	for line := range m.Lines() {
		v.add("names", m.Name(line))
		v.add("layers", m.Layer(line))
		start, end := m.Span(line)
		for vertex := start; vertex < end; vertex++ {
			v.add("sources", m.Source(line, max(vertex-start-1, 0)))
			if m.Vertices[vertex].X == hubX && vertex > start && vertex < end-1 {
				v.add("", "joined") // as one line, which no loss need name
			} else if m.Vertices[vertex].X == hubX && m.Junction(vertex) != 0 {
				hub[m.Junction(vertex)]++
			}
			if m.Marks(vertex)&model.Derived == 0 {
				v.add("points", fmt.Sprintf("%.2f", m.Vertices[vertex]))
			}
		}
	}
	for _, ends := range hub {
		if ends > 1 {
			v.add("junctions", "joined")
		}
	}
	for record := range m.Records() {
		if hasLines(m, record) {
			v.add("ids", m.ID(record))
		}
		if part := m.Structure(record); part.Type == model.NoGeometry {
			v.add("no geometry", "some")
		} else if part.Type >= model.Polygon {
			v.add("structure", fmt.Sprint(part.Type, len(part.Parts)))
		}
	}
	if m.Curves() > 0 {
		v.add("curves", "some")
	}
	for kind := range m.Skipped {
		if !strings.HasSuffix(kind, " geometries") {
			v.add(kind, "some")
		}
	}
	v.add("coordinate system", m.CRS)
	v.add("unit", m.Unit)
	return v
}

// convert writes m and reads it back. Each item of m must be in the result, or among the losses.
func convert(t *testing.T, m *model.Model, name string) *model.Model {
	t.Helper()
	written, losses := formattest.Write(t, name, m)
	if foreseen, err := format.Losses(t.Context(), name, m, format.WriteOptions{}); err != nil || !slices.Equal(foreseen, losses) {
		t.Errorf("%s: foresaw %q and %v, and then lost %q", name, foreseen, err, losses)
	}
	again := formattest.Read(t, name, written, format.ReadOptions{})
	after, lost := takeInventory(again), strings.Join(losses, "\n")
	kept := map[string]bool{} // a label may move to a column
	for _, items := range after {
		maps.Copy(kept, items)
	}
	for kind, items := range takeInventory(m) {
		isLabel := slices.Contains([]string{"names", "layers", "sources", "ids", "junctions", `"name"`, `"layer"`}, kind)
		for item := range items {
			found := after[kind][item] || isLabel && kept[item]
			if !found && !strings.Contains(lost, kind) && !isPositional(m, again, kind) {
				t.Errorf("%q to %s: %s %s is neither in the output nor in %q", m.Format, name, kind, item, losses)
				break
			}
		}
	}
	return again
}

// isPositional reports whether sources only count a file's own lines, which it may number anew.
func isPositional(from, to *model.Model, kind string) bool {
	return kind == "sources" && from.Format == to.Format
}

func TestEachItemIsWrittenOrLost(t *testing.T) {
	var names []string
	for _, f := range format.Formats() {
		if f.Writable {
			names = append(names, "a"+f.Extensions[0])
		}
	}
	names = append(names, "a.xyz", "a.ewkt", "a.geojsonl")
	for seed := range uint64(2) {
		original := richModel(t, seed)
		for _, first := range names {
			m := convert(t, original, first)
			for _, second := range names {
				convert(t, m, second)
			}
		}
	}
}
