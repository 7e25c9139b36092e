package gpx_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/internal/formattest"
)

var raw = format.ReadOptions{Raw: true}

const sample = `<?xml version="1.0"?><!-- a walk -->
<gpx version="1.1" xmlns="http://www.topografix.com/GPX/1/1">
<metadata><name>not a record</name></metadata>
<wpt lat="2" lon=" 1 "><ele>3</ele><name>007</name><link href="a.jpg"><text>R&D</text></link></wpt>
<rte><name><![CDATA[<way>]]></name><number>4</number>
 <rtept lat="0" lon="0"><name>start</name><extensions><g:RoutePointExtension><g:rpt lat="5" lon="5"/></g:RoutePointExtension></extensions></rtept>
 <rtept lat="0" lon="1"/>
</rte>
<trk>
 <trkseg>
  <trkpt lat="0" lon="0"><ele>10</ele><time>2024-05-03T10:00:00Z</time><extensions><x:all><x:hr>120</x:hr></x:all></extensions></trkpt>
  <trkpt lat="0" lon="1"><ele/></trkpt>
  <trkpt lat="0" lon="4"><ele>50</ele><hdop>1.5</hdop></trkpt>
 </trkseg>
 <trkseg/>
 <trkseg><trkpt lat="1" lon="0"><ele>1</ele></trkpt><trkpt lat="1" lon="1"><ele>1</ele><x:hr>130</x:hr></trkpt></trkseg>
 <name>late</name><extensions><line><color>123456</color><dash mark="1"/><dash mark="2"/></line></extensions>
</trk>
<trk><name>empty</name></trk>
</gpx>`

func TestRead(t *testing.T) {
	m := formattest.Read(t, "-", sample, raw)
	formattest.Expect(t, m, "007/waypoints: 1 2 3 @0", "<way>/routes: 0 0 0, 1 0 0 @1",
		"late/tracks: 0 0 10, 1 0 20 @2, 4 0 50 @2", "late/tracks: 0 1 1, 1 1 1 @2")
	formattest.ExpectColumns(t, m, `record name: "007" "<way>" "late" "empty"`, `record link: "a.jpg"`, `record link_text: "R&D"`, "record number: 4",
		`record color: "123456"`, "record dash.mark: 1", "record dash.mark_2: 2",
		`vertex point_name: "start"`, `vertex time: "2024-05-03T10:00:00Z"`, "vertex x:hr: 120 130", "vertex hdop: 1.5")
	if got := fmt.Sprint(m.Columns()[9].At(7), m.Structure(2).Type, m.Skipped); got != "130 MultiLineString map[Garmin's points between those of a route:1 empty geometries:1]" {
		t.Errorf("got %s", got)
	}
	formattest.KeepsOrLoses(t, m)
	if formattest.Read(t, "a.gpx", sample, format.ReadOptions{}).Frame == nil {
		t.Error("the degrees are not converted")
	}
}

func named(prolog, name string) string {
	return prolog + `<gpx><wpt lat="0" lon="0"><name>` + name + `</name></wpt></gpx>`
}

func TestEncodings(t *testing.T) {
	declare := func(name string) string { return `<?xml version="1.0" encoding="` + name + `"?>` }
	for content, encoding := range map[string]string{
		named(declare("windows-1251"), "\xff"): "",
		named(declare("ISO-8859-1"), "\xff"):   "windows-1251",
		named(declare("UTF-16"), "я"):          "",
		named("\ufeff\n", "&#x44f;"):           "",
	} {
		formattest.Expect(t, formattest.Read(t, "-", content, format.ReadOptions{Raw: true, Encoding: encoding}), "я/waypoints: 0 0 0 @0")
	}
}

func TestEntitiesStayText(t *testing.T) {
	formattest.Expect(t, formattest.Read(t, "-", named(`<!DOCTYPE gpx [<!ENTITY a "long">]>`, "&a;"), raw), "&a;/waypoints: 0 0 0 @0")
}

func TestRefusals(t *testing.T) {
	for content, want := range map[string]string{
		"<gpx>\n<wpt lat='1,5' lon='0'/></gpx>":          `line 2: in a point's lat, "1,5" is not a number`,
		"<gpx><wpt lat='1'/></gpx>":                      "in a point's lon, a number is missing",
		"<gpx><wpt lat='1' lon='1'><ele>3 m</ele></wpt>": "in a point's ele",
		"<gpx><trk></gpx>":                               `the element "trk" is ended by "/gpx"`,
		"<html></html>":                                  `the outermost element is "html"`,
		named("", "\xff"):                                "ReadOptions.Encoding",
		"<gpx>" + strings.Repeat("<trk>", 300):           "nested deeper",
	} {
		formattest.Refuse(t, "a.gpx", content, raw, want)
	}
}

func TestTruncated(t *testing.T) {
	content := sample[strings.Index(sample, "<gpx"):]
	formattest.Truncate(t, "a.gpx", content, len(content)-1)
}

func FuzzRead(f *testing.F) {
	formattest.Fuzz(f, format.ReadOptions{Format: "gpx", Raw: true}, sample, named(`<?xml encoding="latin1"?>`, "a"))
}

func BenchmarkRead(b *testing.B) {
	formattest.Scaling(b, "a.gpx", func(n int) []byte {
		point := `<trkpt lat="48.123456" lon="9.123456"><ele>312.5</ele></trkpt>` + "\n"
		return []byte("<gpx>" + strings.Repeat("<trk><trkseg>"+strings.Repeat(point, 1000)+"</trkseg></trk>", n/1000) + "</gpx>")
	})
}
