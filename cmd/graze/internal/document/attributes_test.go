package document

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/graze/graze"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// streets has four records of two segments, at y = 0 to 3, and a mesh of two triangles.
// The height of a vertex and the speed of a segment both grow with x.
func streets() *model.Model {
	var b model.Builder
	height, speed := b.Column("v[0]", model.PerVertex), b.Column("speed", model.PerSegment)
	for y, attributes := range []map[string]model.Value{
		{"highway": model.Text("primary"), "lanes": model.Int(4), "addr:street": model.Text("Ring"), "width": model.Text("7.5")},
		{"highway": model.Text("path"), "lanes": model.Null(), "type": model.Bool(true), "width": model.Text("wide")},
		{"railway": model.Text("tram"), "lanes": model.Float(1.5), "tags": model.JSON(`{"gauge": 1435}`)},
		{},
	} {
		b.BeginRecord(model.Text(fmt.Sprint("way/", y)))
		for name, v := range attributes {
			b.Attribute(name, v)
		}
		b.Begin(fmt.Sprint("street ", y), "ground")
		for x := range 3 {
			must(0, b.Vertex(geom.Vec3{X: float64(x), Y: float64(y)}, model.Number(int64(10*y+x))))
			b.Set(height, model.Float(float64(10*x)))
			b.Set(speed, model.Int(int64(30*x)))
		}
	}
	b.BeginRecord(model.Int(9))
	b.Attribute("highway", model.Text("square"))
	zone, level := &model.Column{Name: "zone", Scope: model.PerTriangle}, &model.Column{Name: "level", Scope: model.PerVertex}
	corners := []geom.Vec3{{Y: 5}, {X: 4, Y: 5}, {X: 4, Y: 9}, {Y: 9}}
	for i, p := range corners {
		level.Set(i, model.Float(p.X))
	}
	zone.Set(0, model.Int(1))
	zone.Set(1, model.Int(2))
	must(0, b.Mesh(model.Mesh{Vertices: corners, Triangles: [][3]uint32{{0, 1, 2}, {0, 2, 3}}, Columns: []*model.Column{zone, level}}))
	return b.Model()
}

func resolveWhere(doc *Document, text string) (Criteria, error) {
	where, err := ParseWhere(text)
	if err != nil {
		return Criteria{}, err
	}
	return Criteria{Where: where}.Resolve(doc.Files)
}

func TestWhere(t *testing.T) {
	doc := open(streets())
	// The segments of each street, and then the triangles.
	for text, want := range map[string]string{
		`highway == "primary"`:                       "11 00 00 00 00",
		`HIGHWAY != "primary"`:                       "00 11 00 00 11",
		`not (highway == "primary")`:                 "00 11 00 00 11",
		`highway not in ["path", "square"]`:          "11 00 00 00 00",
		`railway == "tram" || highway == "primary"`:  "11 00 11 00 00",
		`!(railway == "bus" && highway == "path")`:   "11 00 11 00 11",
		`lanes > 1 and lanes < 2`:                    "00 00 11 00 00",
		`lanes == nil`:                               "00 11 00 11 11",
		`(lanes ?? 0) < 2`:                           "00 11 11 11 11",
		`type`:                                       "00 11 00 00 00",
		`tags.gauge == 1435`:                         "00 00 11 00 00",
		`$env["addr:street"] startsWith "R"`:         "11 00 00 00 00",
		`width matches "^[0-9]" && float(width) > 7`: "11 00 00 00 00",
		`speed == 60 && name != "street 1"`:          "01 00 01 01 00",
		`v[0] == 5`:                                  "10 10 10 10 00",
		`source in 11..21 && layer == "ground"`:      "00 11 10 00 00",
		`id == "way/3" || id == 9`:                   "00 00 00 11 11",
		`zone == 2`:                                  "00 00 00 00 01",
		`level > 2`:                                  "00 00 00 00 10",
	} {
		c, err := resolveWhere(doc, text)
		if err != nil {
			t.Errorf("%s: %v", text, err)
			continue
		}
		subset, got := doc.Subset(c), ""
		for i := range 10 {
			part, line, segment := doc.Parts[0], i/2, i%2
			if i >= 8 {
				part, line, segment = doc.Parts[1], i-8, 0
			}
			kept := subset.keeps(part, line, segment)
			if kept != c.Where.Keeps(part.provenance(line), segment) {
				t.Errorf("%s: the subset and the condition differ on %d", text, i)
			}
			got += map[bool]string{false: "0", true: "1"}[kept] + " "[:i%2]
		}
		stats := model.Summarize(must(c.Extract(doc.Files[0].Model)))
		if got != want+" " || stats.Segments+stats.Triangles != strings.Count(want, "1") {
			t.Errorf("%s keeps %s and extracts %+v, want %s", text, got, stats, want)
		}
	}
}

func TestWhereErrors(t *testing.T) {
	doc := open(streets())
	for text, want := range map[string]string{
		`hihgway == "primary"`: `there is no attribute "hihgway"; there are `,
		`highway == primary`:   `as a text, primary needs quotes: 'highway == "primary"'`,
		`lanes = 2`:            "equality is ==",
		`lanes >`:              "column 7",
		``:                     "column",
		`width == 7.5`:         `width holds text, so write "7.5"`,
		`7.5 == width`:         `width holds text, so write "7.5"`,
		`width in [7.5, 8]`:    `width holds text, so write "7.5"`,
		`speed != "30"`:        "speed holds no text",
		`width > 7`:            "f: record 1: width > 7: invalid operation: string > int; float(x)",
		`float(width) > 7`:     "f: record 11: ",
		`lanes + 1`:            "neither true nor false",
	} {
		_, err := resolveWhere(doc, text)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func placeNear(s *Subset, x, y float64) Place {
	p := geom.Vec3{X: x, Y: y}
	hit, _ := s.Nearest(geom.Segment{A: p, B: p}, graze.NearestOptions{})
	return s.Locate(hit.Hit)
}

func TestAttributesOfAPlace(t *testing.T) {
	doc := open(streets())
	for _, c := range []struct {
		x, y float64
		want string
	}{
		{1.25, 3, "v[0]=12.5 speed=60 "},
		{1, 8, "highway=square zone=2 level=1 "},
	} {
		place, got := placeNear(doc.Subset(Criteria{}), c.x, c.y), ""
		for _, f := range place.Attributes() {
			got += fmt.Sprint(f.Name, "=", place.Value(f.Name), " ")
			if f.Value != place.Value(f.Name) {
				t.Errorf("%s is listed as %v", f.Name, f.Value)
			}
		}
		if got != c.want {
			t.Errorf("at %v, %v: got %q, want %q", c.x, c.y, got, c.want)
		}
	}
}

func TestACutMeshKeepsItsValues(t *testing.T) {
	cut := must(Criteria{Planes: []geom.Plane{{Point: geom.Vec3{X: 1}, Normal: geom.Vec3{X: 1}}}}.Extract(streets()))
	place := placeNear(open(cut).Subset(Criteria{}), 0, 8)
	level, _ := place.Value("level").Float()
	if place.Point != (geom.Vec3{X: 1, Y: 8}) || math.Abs(level-1) > 1e-15 || place.Value("zone") != model.Int(2) || place.Value("id") != model.Int(9) {
		t.Errorf("at %v there is %v", place.Point, place.Attributes())
	}
}

func TestColorBy(t *testing.T) {
	doc := open(streets())
	all := doc.Subset(Criteria{})
	colorAt := func(c *Coloring, x, y float64) Color {
		p := placeNear(all, x, y)
		return c.At(p.Provenance, p.Segment, p.T, p.Point)
	}
	scale := must(all.ColorBy("v[0]"))
	same(t, "ticks", scale.Legend.Ticks, []string{"0", "5", "10", "15", "20"})
	same(t, "scale", []Color{colorAt(scale, 0, 0), colorAt(scale, 0.5, 0), colorAt(scale, 2, 0), colorAt(scale, 1, 8)},
		[]Color{ramp[0], ramp[1], ramp[4], missingColor})

	// The scale spans what the filter keeps.
	narrow := must(doc.Subset(must(resolveWhere(doc, "speed == 60"))).ColorBy("v[0]"))
	same(t, "narrow ticks", narrow.Legend.Ticks, []string{"10", "12.5", "15", "17.5", "20"})
	same(t, "narrow swatches", narrow.Legend.Swatches, nil)

	clipped := must(all.Clipped(geom.Plane{Point: geom.Vec3{X: 0.5}, Normal: geom.Vec3{X: -1}}).ColorBy("v[0]"))
	same(t, "clipped ticks", clipped.Legend.Ticks, []string{"0", "2.5", "5", "7.5", "10"})

	texts := must(all.ColorBy("highway"))
	for label, y := range map[string]float64{"primary": 0, "path": 1, "no value": 2, "square": 8} {
		if !slices.Contains(texts.Legend.Swatches, Swatch{label, colorAt(texts, 1, y)}) || len(texts.Legend.Swatches) != 4 {
			t.Errorf("%s is %v, and the legend has %v", label, colorAt(texts, 1, y), texts.Legend.Swatches)
		}
	}
}

func TestWholeTicks(t *testing.T) {
	same(t, "two classes", wholeTicks(1, 2), []string{"1", "2"})
	same(t, "a few", wholeTicks(-1, 4), []string{"-1", "0", "1", "2", "3", "4"})
	same(t, "many", wholeTicks(0, 159), []string{"0", "40", "80", "119", "159"})
}

func TestTicksDiffer(t *testing.T) {
	for _, ends := range [][2]float64{{0, 10800}, {5e6, 5e6 + 0.01}, {-1e-9, 1e-9}, {-math.MaxFloat64, math.MaxFloat64}} {
		labels := ticks(ends[0], ends[1])
		if len(slices.Compact(slices.Clone(labels))) != 5 || strings.Contains(fmt.Sprint(labels), "Inf") {
			t.Errorf("%v: %v", ends, labels)
		}
	}
}
