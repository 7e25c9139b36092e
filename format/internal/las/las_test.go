package las_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/internal/formattest"
	"github.com/graze/graze/format/model"
)

var pack = formattest.Pack

func padded(text string, n int) string { return text + strings.Repeat("\x00", n-len(text)) }

func patch(file string, offset int, values ...any) string {
	data := pack(values...)
	return file[:offset] + data + file[offset+len(data):]
}

func record(user string, id uint16, content string) string {
	return pack(uint16(0), padded(user, 16), id, uint16(len(content)), padded("", 32), content)
}

// file returns LAS 1.2, or 1.4 if it has a newer point format or an extended record.
func file(pointFormat uint8, before, after string, points ...string) string {
	minor, size, count := uint8(2), 227, uint32(len(points))
	if pointFormat > 5 || after != "" {
		minor, size, count = 4, 375, 0
	}
	start, body := size+len(before), strings.Join(points, "")
	header := pack(padded("LASF", 24), uint8(1), minor, padded("", 68), uint16(size), uint32(start), uint32(strings.Count(before, "LASF_")),
		pointFormat, uint16(len(points[0])), count, padded("", 20), []float64{0.01, 0.01, 0.001, 635000, 0, -1}, padded("", 48+8),
		uint64(start+len(body)), uint32(min(len(after), 1)), uint64(len(points)), padded("", 120))
	if after != "" {
		after = after[:22] + padded("", 6) + after[22:]
	}
	return header[:size] + before + body + after
}

var (
	xyz   = pack([]int32{61985, -250, 1500})
	plain = padded(xyz, 20)
	two   = file(0, "", "", plain, padded("", 20))
)

func keys(pairs ...uint16) string {
	content := pack([]uint16{1, 1, 0, uint16(len(pairs) / 2)})
	for i := 0; i < len(pairs); i += 2 {
		content += pack([]uint16{pairs[i], 0, 1, pairs[i+1]})
	}
	return record("LASF_Projection", 34735, content)
}

func values(m *model.Model, row int) string {
	var list []string
	for _, c := range m.Columns() {
		if v := c.At(row).String(); v != "0" && v != "" {
			list = append(list, c.Name+"="+v)
		}
	}
	return strings.Join(list, " ")
}

func TestPointFormats(t *testing.T) {
	type group struct{ data, want string }
	var (
		old = group{pack(uint16(300), uint8(0b10_011_010), uint8(0b100_01110), int8(-12), uint8(7), uint16(9)),
			"intensity=300 return_number=2 number_of_returns=3 edge_of_flight_line=1 classification=14 withheld=1 scan_angle=-12 user_data=7 point_source_id=9"}
		recent = group{pack(uint16(300), uint8(0xa9), uint8(0b01_10_1001), uint8(200), uint8(7), int16(-500), uint16(9)),
			"intensity=300 return_number=9 number_of_returns=10 synthetic=1 overlap=1 scanner_channel=2 scan_direction_flag=1 classification=200 user_data=7 scan_angle=-3 point_source_id=9"}
		time = group{pack(1.5), " gps_time=1.5"}
		rgb  = group{pack([]uint16{1, 2, 65535}), " red=1 green=2 blue=65535"}
		nir  = group{pack(uint16(4)), " nir=4"}
		wave = group{pack(uint8(1), uint64(1<<40), uint32(3), []float32{4, 5, 6, 7}),
			" wavepacket_index=1 wavepacket_offset=1099511627776 wavepacket_size=3 return_point_wave_location=4 x_t=5 y_t=6 z_t=7"}
	)
	for number, groups := range [][]group{
		{old}, {old, time}, {old, rgb}, {old, time, rgb}, {old, time, wave}, {old, time, rgb, wave},
		{recent, time}, {recent, time, rgb}, {recent, time, rgb, nir}, {recent, time, wave}, {recent, time, rgb, nir, wave},
	} {
		point, want := xyz, ""
		for _, g := range groups {
			point, want = point+g.data, want+g.want
		}
		m := formattest.Read(t, "-", file(uint8(number), "", "", padded("", len(point)), point), format.ReadOptions{})
		formattest.Expect(t, m, "/: 635000 0 -1 @0", "/: 635619.85 -2.5 0.5 @1")
		if got := values(m, 0) + "|" + values(m, 1); got != "|"+want {
			t.Errorf("format %d: got %s, want |%s", number, got, want)
		}
	}
}

func TestRunsAcrossBatches(t *testing.T) {
	points := make([]string, 10_000)
	for i := range points {
		points[i] = patch(plain, 12, uint16(i/7))
	}
	intensity := formattest.Read(t, "a.las", file(0, "", "", points...), format.ReadOptions{}).Columns()[0]
	for i := range points {
		if got := intensity.At(i); got != model.Int(int64(i/7)) {
			t.Fatalf("point %d has the intensity %v", i, got)
		}
	}
}

func descriptor(kind, options uint8, name string) string {
	return pack(uint16(0), kind, options, padded(name, 36), []int64{-1, 0, 0}, padded("", 48), []float64{0.1, 0, 0, 100, 0, 0}, padded("", 32))
}

var (
	extras = record("LASF_Spec", 4, descriptor(4, 0b11001, "height")+descriptor(0, 1, "")+descriptor(11, 0, "pair")+descriptor(1, 0, "intensity"))
	longer = []string{plain + pack(int16(25), "?\x01\x02\x03"), plain + pack(int16(-1), "?\x00\x00\x00")}
)

func TestExtraBytes(t *testing.T) {
	for _, content := range []string{file(0, extras, "", longer...), file(0, "", extras, longer...)} {
		m := formattest.Read(t, "a.las", content, format.ReadOptions{})
		if got := values(m, 0) + "|" + values(m, 1); got != "height=102.5 pair[0]=1 pair[1]=2 intensity_=3|" || m.Ignored["extra bytes of no known type"] != 2 {
			t.Errorf("got %s, and ignored %v", got, m.Ignored)
		}
	}
}

const compound = `COMPD_CS["",PROJCS["a",GEOGCS["b",UNIT["degree",0.017],AUTHORITY["EPSG","4269"]],UNIT["metre",1],AUTHORITY["EPSG","26910"]],VERT_CS["c",UNIT["foot",0.3048]]]`

func TestSystems(t *testing.T) {
	text := record("LASF_Projection", 2112, compound+"\x00")
	for content, want := range map[string]string{
		file(0, keys(1024, 1, 3072, 2903, 3076, 9003), "", plain):          "EPSG:2903 US ft 0.5",
		file(0, keys(3072, 26910, 3076, 9001, 4099, 9002), "", plain):      "EPSG:26910 m 0.1524",
		file(0, keys(1024, 1, 2048, 4269, 3072, 32767), "", plain):         "  0.5",
		file(0, "", text, plain):                                           "EPSG:26910 m 0.1524",
		patch(file(0, keys(3072, 2903), text, plain), 6, uint16(1<<4)):     "EPSG:26910 m 0.1524",
		patch(file(0, keys(1024, 2, 2048, 4326), "", plain), 155, -600.25): " m 0.5",
	} {
		m := formattest.Read(t, "a.las", content, format.ReadOptions{})
		if got := fmt.Sprintf("%s %v %v", m.CRS, m.Unit, m.FilePosition(0).Z); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWrongCounts(t *testing.T) {
	if m := formattest.Read(t, "a.las", patch(two, 107, uint32(0)), format.ReadOptions{}); m.Lines() != 2 {
		t.Errorf("got %d points", m.Lines())
	}
	m := formattest.Read(t, "a.las", patch(two, 107, uint32(1)), format.ReadOptions{})
	if len(m.Warnings) != 1 || !strings.Contains(m.Warnings[0], "offset 247 is not read") {
		t.Errorf("got the warnings %q", m.Warnings)
	}
}

func TestRefusals(t *testing.T) {
	for content, want := range map[string]string{
		patch(two, 107, uint32(100_000_000)):                    "offset 267: the file ends inside its 100000000 points",
		patch(two, 107, uint32(math.MaxUint32)):                 "over the limit",
		patch(two, 104, uint8(1)):                               "needs 28 bytes, and has 20",
		patch(two, 104, uint8(11)):                              "no point format 11",
		patch(two, 104, uint8(0x80)):                            "laszip",
		patch(two, 24, uint8(2)):                                "LAS 2.2 is not read",
		patch(two, 131, 0.0):                                    "scale of a coordinate is 0",
		patch(two, 131, math.NaN()):                             "offset 227: the point (NaN",
		patch(file(0, "", keys(), plain), 247, uint64(2)):       "do not fit before the records",
		patch(file(0, keys(), "", plain), 227+20, uint16(9)):    "runs into the points",
		"~VERSION INFORMATION\n VERS. 2.0 : CWLS LOG ASCII\n~A": "well logs",
	} {
		formattest.Refuse(t, "a.las", content, format.ReadOptions{}, want)
	}
}

func TestTruncated(t *testing.T) {
	content := file(0, keys(3072, 2903), extras, longer...)
	formattest.Truncate(t, "a.las", content, len(content)-1)
}

func TestLosses(t *testing.T) {
	content := patch(file(0, keys(3072, 2903), extras, longer...), 155, 0.0) // near the origin, where float32 holds it
	formattest.KeepsOrLoses(t, formattest.Read(t, "a.las", content, format.ReadOptions{}))
}

func FuzzRead(f *testing.F) {
	formattest.Fuzz(f, format.ReadOptions{Format: "las", Raw: true}, two, file(0, keys(3072, 2903, 4099, 9002), extras, longer...),
		file(10, record("LASF_Projection", 2112, compound), "", padded(xyz, 67)))
}

func BenchmarkRead(b *testing.B) {
	formattest.Scaling(b, "a.las", func(n int) []byte {
		content := []byte(patch(file(1, "", "", padded("", 28)), 107, uint32(n))[:227])
		for i := range uint64(n) {
			content = binary.LittleEndian.AppendUint64(content, i*0x9e3779b97f4a7c15)
			content = binary.LittleEndian.AppendUint64(content, i*0x9e3779b97f4a7c15&0x0309_ffff_0000_ffff)
			content = binary.LittleEndian.AppendUint64(append(content, 0, 0, 1, 0), math.Float64bits(float64(i)/1e5))
		}
		return content
	})
}
