package geojson_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/internal/formattest"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

const (
	point  = `{"type":"Point","coordinates":[1,2]}`
	sample = `{"features": [
{"geometry": {"coordinates": [[0, 0], [1, 0, 5, 99]], "type": "LineString"}, "id": "way/7", "properties": {"NAME": "Straße", "layer": 2, "r": "0.5"}, "type": "Feature"},
{"type": "Feature", "geometry": null, "properties": null},
{"type": "Feature", "properties": [], "geometry": {"type": "GeometryCollection", "geometries": [
  {"type": "MultiPoint", "coordinates": [[1, "1"], [2, 2, null]]}, {"type": "LineString", "coordinates": []}]}},
{"type": "Feature", "properties": {"id": 12, "R": [1, 2, 3, 4]}, "geometry": {"type": "MultiPolygon", "coordinates": [[[[0, 0], [1, 0], [0, 1]]]]}}
], "bbox": [0, 0, 2, 2], "type": "FeatureCollection"}`
)

func TestFeatures(t *testing.T) {
	m := formattest.Read(t, "-", sample, format.ReadOptions{Raw: true, TubeField: "r"})
	formattest.Expect(t, m, "Straße/2: 0 0 5 r0.5, 1 0 5 r0.5 @way/7", "/: 1 1 0 r0 @2", "/: 2 2 0 r0 @2",
		"/: 0 0 0 r1, 1 0 0 r2 @12, 0 1 0 r3 @12, 0 0 0 r4 @12")
	if m.Skipped["null geometries"] != 1 || m.Skipped["empty geometries"] != 1 || m.Frame != nil {
		t.Errorf("got skipped %v, frame %v", m.Skipped, m.Frame)
	}
}

func TestMultiPointKeepsEachPointsOwnValues(t *testing.T) {
	m := formattest.Read(t, "-", `{"type":"Feature","properties":{"radius":[1,2,3],"segment_sources":[7,8,9]},
		"geometry":{"type":"MultiPoint","coordinates":[[0,0,5,10],[1,0],[2,0,5,30]]}}`, format.ReadOptions{Raw: true, TubeField: "radius"})
	formattest.Expect(t, m, "/: 0 0 5 r1 @7", "/: 1 0 0 r2 @8", "/: 2 0 5 r3 @9")
	written, _ := formattest.Write(t, "a.geojson", m)
	if !strings.Contains(written, `"MultiPoint","coordinates":[[0,0,5,10],[1,0],[2,0,5,30]]`) {
		t.Errorf("got %s", written)
	}
}

func TestSequences(t *testing.T) {
	feature := `{"type":"Feature","geometry":` + point + `}`
	for _, text := range []string{
		point + "\r\n" + feature, "\x1e" + feature + "\n\x1e" + point + "\n", "[" + feature + "," + point + "]",
		`[{"type":"FeatureCollection","features":[` + feature + "," + feature + "]}]",
	} {
		formattest.Expect(t, formattest.Read(t, "-", text, format.ReadOptions{Raw: true}), "/: 1 2 0 @0", "/: 1 2 0 @1")
	}
}

func TestWhatIsConverted(t *testing.T) {
	named := func(name string) string { return `{"type":"name","properties":{"name":"` + name + `"}}` }
	for crs, degrees := range map[string]bool{
		"null": true, named("urn:ogc:def:crs:OGC:1.3:CRS84"): true, named("urn:ogc:def:crs:EPSG::4326"): true,
		named("http://www.opengis.net/def/crs/EPSG/0/4979"): true, `{"type":"EPSG","properties":{"code":4326}}`: true,
		named("EPSG:3857"): false, named("EPSG:24326"): false, `"EPSG:27700"`: false, `{"type":"link","properties":{"href":"a.prj"}}`: false,
	} {
		m := formattest.Read(t, "-", `{"features":[`+point+`],"crs":`+crs+`}`, format.ReadOptions{})
		isUnknown := strings.Contains(crs, "link")
		if (m.Frame != nil) != degrees || (len(m.Warnings) > 0) != isUnknown || (m.Vertices[0].Len() == 0) != degrees {
			t.Errorf("%s gives %v, with warnings %q", crs, m.Vertices, m.Warnings)
		}
	}
	m := formattest.Read(t, "-", `{"type":"Point","coordinates":[500000,5400000]}`, format.ReadOptions{})
	formattest.Expect(t, m, "/: 500000 5.4e+06 0 @0")
	if m.Frame != nil || len(m.Warnings) != 1 {
		t.Errorf("got frame %v, warnings %q", m.Frame, m.Warnings)
	}
}

func TestFilesShareAFrame(t *testing.T) {
	options := format.ReadOptions{Frame: new(model.Frame), Degrees: true}
	first := formattest.Read(t, "a.geojson", point, options)
	second := formattest.Read(t, "b.wkt", "POINT (1 2 30)", options)
	if up := second.Vertices[0].Sub(first.Vertices[0]); up.Sub(geom.Vec3{Z: 30}).Len() > 1e-8 || first.HasZ || !second.HasZ {
		t.Errorf("the second is %v from the first; HasZ is %v and %v", up, first.HasZ, second.HasZ)
	}
}

func TestDegreesAreWrittenBack(t *testing.T) {
	for _, coordinates := range []string{"[[16.4128982,48.2197625],[16.4139828,48.2189437]]", "[[179.9999,-16.5,12.25],[-179.9999,-16.5,0]]"} {
		m := formattest.Read(t, "-", `{"type":"LineString","coordinates":`+coordinates+`}`, format.ReadOptions{})
		if written, losses := formattest.Write(t, "a.geojson", m); !strings.Contains(written, coordinates) || len(losses) > 0 {
			t.Errorf("got %s, losses %q", written, losses)
		}
	}
}

func TestASystemCarriesItsUnit(t *testing.T) {
	var b model.Builder
	if b.Line("", "", model.Number(0), geom.Vec3{X: 1000}) != nil {
		t.Fatal("the point is refused")
	}
	m := b.Model()
	m.CRS = `PROJCS["site",GEOGCS["g",UNIT["degree",0.0174532925199433]],UNIT["foot",0.3048]]`
	for unit, lost := range map[model.Unit]int{model.Foot: 0, model.Inch: 1} {
		m.Unit = unit
		written, losses := formattest.Write(t, "a.geojson", m)
		if back := formattest.Read(t, "a.geojson", written, format.ReadOptions{}); back.Unit != model.Foot || len(losses) != lost {
			t.Errorf("in %v: read back in %v, with the losses %q", unit, back.Unit, losses)
		}
	}
}

func TestRoundTrip(t *testing.T) {
	var b model.Builder
	b.Begin("a \"pipe\"\n", "gas")
	for i, source := range []string{"1F", "1F", "7", ""} {
		x := float64(i)
		if b.Vertex(geom.Vec3{X: x / 3, Y: 1e-9 * x, Z: math.Sqrt(x)}, model.ParseSource(source)) != nil || b.Radius(x) != nil {
			t.Fatal("the line is refused")
		}
	}
	if b.Line("", "", model.Number(-4), geom.Vec3{X: 1}) != nil {
		t.Fatal("the point is refused")
	}
	original := b.Model()
	for _, name := range []string{"a.geojson", "a.geojsonl", "a.geojsons"} {
		m := original
		for range 2 { // the second time it comes from GeoJSON
			written, _ := formattest.Write(t, name, m)
			m = formattest.Read(t, name, written, format.ReadOptions{TubeField: "radius"})
			formattest.Expect(t, m, formattest.Describe(original))
		}
	}
}

func TestRefusals(t *testing.T) {
	broken := `{"features": [` + point + `, {"type": "Point", "coordinates": [1, NaN]}]}`
	for text, want := range map[string]string{
		broken:                fmt.Sprintf("offset %d: the JSON is not valid", strings.Index(broken, "NaN")),
		`{"type":"Topology"}`: "TopoJSON",
		`{"type":"Point","coordinates":["1,5","2"]}`: "not a number",
		`{"a":1}`:                                  `no "type"`,
		`{"type":"Circle"}`:                        `"Circle" is not a GeoJSON geometry`,
		`{"type":"Point"}`:                         `no "coordinates"`,
		`{"features":[1]}`:                         `a feature is "1", not an object`,
		`{"features":{}}`:                          "not an array",
		`{"type":"Point","coordinates":[1]}`:       "only one number",
		`{"type":"Point","coordinates":[1,1e999]}`: "not a finite number",
		`{"type":"Point","coordinates":[[1,2]]}`:   "not nested",
		`[` + point + `,{"type":"Polygon","coordinates":[[1,2]]}]`:                                     "feature 1: Polygon: the arrays are not nested",
		`{"type":"Point","coordinates":[1,2],"properties":{"r":"big"}}`:                                `"big" is not a number`,
		`{"type":"Point","coordinates":[1,2],"properties":{"r":[1,2]}}`:                                "2 radii for 1 positions",
		strings.Repeat(`{"type":"GeometryCollection","geometries":[`, 300) + strings.Repeat("]}", 300): "nested deeper",
		`{"coordinates":` + strings.Repeat("[", 1e6):                                                   "nested deeper",
	} {
		formattest.Refuse(t, "a.geojson", text, format.ReadOptions{TubeField: "r"}, want)
	}
}

func TestTruncation(t *testing.T) { formattest.Truncate(t, "a.geojson", sample, len(sample)-1) }

func FuzzRead(f *testing.F) {
	formattest.Fuzz(f, format.ReadOptions{Format: "geojson", TubeField: "r"}, sample, "\x1e"+point,
		`{"crs":{"type":"EPSG","properties":{"code":1}},"properties":{"segment_sources":[1]},"type":"LineString","coordinates":[[0,0],[0,1]]}`)
}

const whole = `{"type":"FeatureCollection","name":"roads","bbox":[16,48,17,49],"features":[
{"type":"Feature","id":"7","title":{"a":[1.50]},"properties":{"n":1,"x":1.0,"big":123456789012345678901,"no":null,"ok":true,"name":"ü"},"geometry":{"type":"LineString","coordinates":[[16.1,48.21976249999997],[16.9,48.3]]}},
{"type":"Feature","id":7,"properties":null,"geometry":null},
{"type":"Feature","properties":{"ok":false,"n":"1"},"geometry":{"type":"MultiPolygon","coordinates":[[[[16,48],[16.001,48],[16,48.001],[16,48]],[]]]}},
{"type":"Feature","properties":{},"geometry":{"type":"GeometryCollection","note":1,"geometries":[{"type":"MultiPoint","coordinates":[[16,48,5,99]]},{"type":"LineString","coordinates":[[16,48,1],[16,48.0001],[16,48.0002,3]]}]}}
]}
`

func TestUntouchedFeaturesComeBack(t *testing.T) {
	for _, options := range []format.ReadOptions{{}, {Raw: true}} {
		m := formattest.Read(t, "-", whole, options)
		var b model.Builder
		if err := b.Append(m); err != nil {
			t.Fatal(err)
		}
		for _, m := range []*model.Model{m, b.Model()} {
			if written, losses := formattest.Write(t, "a.geojson", m); written != whole || losses != nil {
				t.Errorf("got %s, losses %q", written, losses)
			}
		}
	}
}

func TestASnappedEndGetsTheSameNumbers(t *testing.T) {
	m := formattest.Read(t, "-", `{"type":"MultiLineString","coordinates":[[[16,48],[16.001,48]],[[16.1,48.21976249999997],[16.2,48]]]}`, format.ReadOptions{})
	var b model.Builder
	path := m.Path(0).Clone()
	path.Vertices[1] = m.Line(1)[0]
	if b.Reshape(m, 0, path, []float64{0, 1}) != nil || b.Copy(m, 1, 0, math.Inf(1)) != nil {
		t.Fatal("the edit is refused")
	}
	written, _ := formattest.Write(t, "a.geojson", b.Model())
	if !strings.Contains(written, "[[[16,48],[16.1,48.21976249999997]],[[16.1,48.21976249999997],[16.2,48]]]") {
		t.Errorf("got %s", written)
	}
}

func TestMissingHeightsAreInterpolated(t *testing.T) {
	m := formattest.Read(t, "-", `{"type":"LineString","coordinates":[[0,0],[1,0,8],[2,0],[5,0,4],[6,0,null]]}`, format.ReadOptions{Raw: true})
	formattest.Expect(t, m, "/: 0 0 8, 1 0 8 @0, 2 0 7 @0, 5 0 4 @0, 6 0 4 @0")
	if len(m.Warnings) != 1 {
		t.Errorf("got the warnings %q", m.Warnings)
	}
}

func TestDegreesConvertsAnyGeographicSystem(t *testing.T) {
	for crs, geographic := range map[string]bool{
		"urn:ogc:def:crs:EPSG::4283": true, "EPSG:4269": true, "http://www.opengis.net/def/crs/EPSG/0/7844": true, "EPSG:4258+5783": true,
		"urn:ogc:def:crs:EPSG:6.6:4612": true, "urn:ogc:def:crs:OGC:1.3:CRS83": true, `GEOGCS[\"x\",UNIT[\"Degree\",0.0174]]`: true,
		"EPSG:4807": false, "EPSG:4978": false, "EPSG:4647": false, "EPSG:32632": false, `PROJCS[\"x\",GEOGCS[\"y\"]]`: false,
	} {
		text := `{"crs":"` + crs + `","type":"LineString","coordinates":[[151.2,-33.8,12],[151.201,-33.8,12]]}`
		m := formattest.Read(t, "-", text, format.ReadOptions{Degrees: true})
		if length := model.Summarize(m).Length; (math.Abs(length-92.601) < 1e-3) != geographic || (m.Warnings == nil) != geographic || m.CRS == "" {
			t.Errorf("%s gives the length %v, and the warnings %q", crs, length, m.Warnings)
		}
	}
}

func BenchmarkSmallFeatures(b *testing.B) {
	var text strings.Builder
	for i := range 100_000 {
		fmt.Fprintf(&text, `,{"type":"Feature","id":%d,"properties":{"name":"n%[1]d","lanes":%d,"highway":"primary"},`+
			`"geometry":{"type":"LineString","coordinates":[[16.%06[1]d,48.2197],[16.%06[1]d,48.2189]]}}`, i, i%7)
	}
	file := `{"type":"FeatureCollection","features":[` + text.String()[1:] + "]}"
	b.SetBytes(int64(len(file)))
	for b.Loop() {
		formattest.Read(b, "a.geojson", file, format.ReadOptions{})
	}
}

func FuzzWrite(f *testing.F) { formattest.FuzzWrite(f, "geojson", sample, whole) }
