package kml_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/internal/formattest"
)

var raw = format.ReadOptions{Raw: true}

const sample = `<kml><Document><name>all</name><Style id="s"/>
<Schema id="pipes"><SimpleField name="code" type="string"/><SimpleField name="bore" type="double"/><SimpleField name="live" type="bool"/></Schema>
<Folder><name>ponds</name>
 <Placemark id="p1"><MultiGeometry><Polygon>
  <innerBoundaryIs><LinearRing><coordinates>1,1 2,1 1,2 1,1</coordinates></LinearRing></innerBoundaryIs>
  <outerBoundaryIs><LinearRing><coordinates>0,0 9,0 0,9</coordinates></LinearRing></outerBoundaryIs>
 </Polygon></MultiGeometry><name>late</name></Placemark>
</Folder>
<Placemark><TimeSpan><begin>1959</begin></TimeSpan><ExtendedData>
 <Data name="volts"><value>110</value></Data><Data name="zip"><value>02134</value></Data>
 <SchemaData schemaUrl="#pipes"><SimpleData name="code">12</SimpleData><SimpleData name="bore">3</SimpleData><SimpleData name="live">1</SimpleData></SchemaData>
 </ExtendedData>
 <MultiGeometry><Point><coordinates>1,2,3</coordinates></Point><LineString><coordinates>0,0,1 1,0,2</coordinates></LineString><Model/></MultiGeometry>
</Placemark>
<Placemark><gx:Track><when>a</when><when>b</when><when>c</when><gx:coord>0 0 5</gx:coord><gx:coord/><gx:coord>1 1 6</gx:coord>
 <ExtendedData><SchemaData><gx:SimpleArrayData name="hr"><gx:value>90</gx:value><gx:value>91</gx:value><gx:value>92</gx:value></gx:SimpleArrayData></SchemaData></ExtendedData>
</gx:Track></Placemark>
<Placemark><name>nowhere</name></Placemark>
<NetworkLink><Link><href>other.kml</href></Link></NetworkLink>
</Document></kml>`

func TestRead(t *testing.T) {
	m := formattest.Read(t, "-", sample, raw)
	formattest.Expect(t, m, "late/ponds: 0 0 0, 9 0 0 @p1, 0 9 0 @p1, 0 0 0 @p1", "late/ponds: 1 1 0, 2 1 0 @p1, 1 2 0 @p1, 1 1 0 @p1",
		"/all: 1 2 3 @1", "/all: 0 0 1, 1 0 2 @1", "/all: 0 0 5, 1 1 6 @2")
	formattest.ExpectColumns(t, m, `record name: "late" "nowhere"`, `record begin: "1959"`, "record volts: 110", `record zip: "02134"`,
		`record code: "12"`, "record bore: 3.0", "record live: true", `vertex when: "a" "c"`, "vertex hr: 90 92")
	got := fmt.Sprint(m.ID(0), m.Structure(0).Type, m.Structure(1).Type, m.Value(m.Columns()[8], 4, 0, 0.5), m.Skipped)
	if got != "p1 MultiPolygon GeometryCollection 91 map[3D models:1 network links:1 null geometries:1]" {
		t.Errorf("got %s", got)
	}
	formattest.KeepsOrLoses(t, m)
}

func line(coordinates string) string {
	return "<Placemark><LineString><coordinates>" + coordinates + "</coordinates></LineString></Placemark>"
}

func TestCoordinatesAsPeopleTypeThem(t *testing.T) {
	for _, text := range []string{"1,2,3 4,5,6", "\r\n\t1, 2, 3\r\n4 , 5 , 6\n", "1,2,3, 4,5,6,", "<![CDATA[1,2,3]]> <!-- then --> 4,5e0,+6"} {
		formattest.Expect(t, formattest.Read(t, "-", line(text), raw), "/: 1 2 3, 4 5 6 @0")
	}
}

func TestLongLineIsNoTable(t *testing.T) {
	m := formattest.Read(t, "-", "<kml>\n"+line(strings.Repeat("\n9.1,48.7,300", 6000))+"</kml>", raw)
	if m.Format != "kml" || m.Lines() != 1 || len(m.Vertices) != 6000 {
		t.Errorf("got %d lines of %s", m.Lines(), m.Format)
	}
}

func link(name, target string) string {
	return "<NetworkLink><name>" + name + "</name><Link><href>" + target + "</href></Link></NetworkLink>"
}

func TestLinksStayInTheArchive(t *testing.T) {
	m := formattest.Read(t, "-", formattest.Zip(t,
		"layers/A b.kml", "<kml>"+line("1,1 2,2")+link("", "../doc.kml")+link("", "../../doc.kml")+"</kml>",
		"unlinked.kml", line("7,7 8,8"),
		"doc.kml", "<kml>"+link("roads", "layers/a%20b.kml")+link("again", "layers/A b.kml")+"</kml>"), raw)
	formattest.Expect(t, m, "/roads: 1 1 0, 2 2 0 @0")
	if m.Skipped["network links"] != 1 {
		t.Errorf("skipped %v", m.Skipped)
	}
}

func TestRefusals(t *testing.T) {
	for content, want := range map[string]string{
		line("\n1,2\n9,1,48,7,0\n3,4\n\n"):     `line 3: in the position "9,1,48,7,0": a position needs`,
		line("1 2 3"):                          "a position needs",
		line("1,2 3,nan"):                      `in the position "3,nan"`,
		"<html></html>":                        `the outermost element is "html"`,
		"<kml>" + link("", "a.kml") + "</kml>": `the link to "a.kml" is not followed`,
	} {
		formattest.Refuse(t, "a.kml", content, raw, want)
	}
}

func TestTruncated(t *testing.T) { formattest.Truncate(t, "a.kml", sample, len(sample)-1) }

func FuzzRead(f *testing.F) {
	formattest.Fuzz(f, format.ReadOptions{Format: "kml", Raw: true}, sample, line("1, 2 3,4,5,"),
		formattest.Zip(f, "doc.kml", "<kml>"+link("a", "b.kml")+"</kml>", "b.kml", line("1,1 2,2")))
}

func BenchmarkRead(b *testing.B) {
	formattest.Scaling(b, "a.kml", func(n int) []byte {
		return []byte("<kml>" + strings.Repeat(line(strings.Repeat("9.123456,48.123456,312.5 ", 100)), n/100) + "</kml>")
	})
}
