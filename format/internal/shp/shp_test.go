package shp_test

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/internal/formattest"
)

var pack = formattest.Pack

func big(n int) string { return string(binary.BigEndian.AppendUint32(nil, uint32(n))) }

func headed(body string) string {
	return pack(big(9994), [20]byte{}, big(50+len(body)/2), int32(1000), [68]byte{}, body)
}

func file(shapes ...string) string {
	var body strings.Builder
	for i, s := range shapes {
		body.WriteString(big(i+1) + big(len(s)/2) + s)
	}
	return headed(body.String())
}

func point(x, y float64) string { return pack(int32(1), x, y) }

// parted returns a shape whose parts are lists of X and Y. Patches come between its parts and its points.
func parted(kind int32, patches []int32, parts ...[]float64) string {
	var starts []int32
	var xy []float64
	for _, part := range parts {
		starts, xy = append(starts, int32(len(xy)/2)), append(xy, part...)
	}
	return pack(kind, [32]byte{}, int32(len(parts)), int32(len(xy)/2), starts, patches, xy)
}

func array(values ...float64) string { return pack([16]byte{}, values) }

func outer(low, high float64) []float64 { return []float64{low, low, low, high, high, low, low, low} }
func hole(low, high float64) []float64  { return []float64{low, low, high, low, low, high, low, low} }

var shapes = map[string]string{
	point(1, 2):                         "POINT (1 2)",
	pack(int32(11), 1.0, 2.0, 3.0):      "POINT Z (1 2 3)",
	pack(int32(11), 1.0, 2.0, 3.0, 4.0): "POINT ZM (1 2 3 4)",
	pack(int32(21), 1.0, 2.0, 4.0):      "POINT M (1 2 4)",
	pack(int32(21), 1.0, 2.0, -2e38):    "POINT (1 2)",
	pack(int32(18), [32]byte{}, int32(2), []float64{1, 2, 3, 4}, array(5, 6)): "MULTIPOINT Z ((1 2 5), (3 4 6))",
	parted(23, nil, []float64{0, 0, 1, 1}) + array(7, 8):                      "LINESTRING M (0 0 7, 1 1 8)",
	parted(3, nil, []float64{0, 0, 1, 1}, []float64{2, 2, 3, 3}):              "MULTILINESTRING ((0 0, 1 1), (2 2, 3 3))",
	parted(15, nil, outer(0, 1)[:6]) + array(1, 2, 3) + array(4, 5, 6):        "POLYGON ZM ((0 0 1 4, 0 1 2 5, 1 0 3 6, 0 0 1 4))",
	// A pond on an island in a lake, out of order, and a ring that is wound the wrong way.
	parted(5, nil, hole(3, 4), outer(0, 99), outer(2, 20), hole(1, 50), hole(-9, -8)): "MULTIPOLYGON (((0 0, 0 99, 99 0, 0 0), (1 1, 50 1, 1 50, 1 1)), " +
		"((2 2, 2 20, 20 2, 2 2), (3 3, 4 3, 3 4, 3 3)), ((-9 -9, -8 -9, -9 -8, -9 -9)))",
	// The hole is within the smaller ring's box, but not within that ring.
	parted(5, nil, outer(0, 99), outer(1, 9), hole(7, 8)): "MULTIPOLYGON (((0 0, 0 99, 99 0, 0 0), (7 7, 8 7, 7 8, 7 7)), ((1 1, 1 9, 9 1, 1 1)))",
	parted(31, []int32{0, 1}, []float64{0, 0, 1, 0, 0, 1, 1, 1}, []float64{5, 5, 6, 5, 6, 6}) + array(0, 0, 0, 0, 1, 1, 1): "TIN Z " +
		"(((0 0 0, 1 0 0, 0 1 0, 0 0 0)), ((0 1 0, 1 0 0, 1 1 0, 0 1 0)), ((5 5 1, 6 5 1, 6 6 1, 5 5 1)))",
	parted(31, []int32{2, 3}, outer(0, 9), hole(1, 2)) + array(1, 1, 1, 1, 1, 1, 1, 1): "POLYGON Z ((0 0 1, 0 9 1, 9 0 1, 0 0 1), (1 1 1, 2 1 1, 1 2 1, 1 1 1))",
}

func TestShapes(t *testing.T) {
	for shape, want := range shapes {
		got, _ := formattest.Write(t, "a.wkt", formattest.Read(t, "-", file(shape), format.ReadOptions{}))
		if strings.ReplaceAll(got, " ", "") != strings.ReplaceAll(want, " ", "")+"\n" {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func table(language byte, rows ...string) string {
	header := pack(int32(3), int32(len(rows)), int16(32*7+1), int16(len(rows[0])), [17]byte{}, language, [2]byte{})
	for _, f := range []struct {
		name           string
		kind           byte
		size, decimals uint8
	}{{"NAME", 'C', 4, 0}, {"n", 'N', 3, 0}, {"n", 'N', 4, 1}, {"ok", 'L', 1, 0}, {"day", 'D', 8, 0}, {"memo", 'M', 1, 0}} {
		header += pack((f.name + strings.Repeat("\x00", 11))[:11], f.kind, [4]byte{}, f.size, f.decimals, [14]byte{})
	}
	return header + "\r" + strings.Join(rows, "")
}

var (
	three = file(point(1, 2), point(3, 4), pack(int32(0)))
	rows  = []string{" \xdf     7 2.0T202405031", "*gone  8 1.0F        1", "     ***1,25?000000001"}
)

const utm = `PROJCS["WGS_1984_UTM_Zone_32N",GEOGCS["GCS_WGS_1984"],UNIT["Meter",1.0]]`

func TestSideFiles(t *testing.T) {
	files := []string{"a.b.shp", three, "A.B.DBF", table(0, rows...), "a.b.CPG", "ANSI 1251\r\n", "a.b.Prj", utm}
	folder := t.TempDir()
	for pair := range slices.Chunk(files, 2) {
		if err := os.WriteFile(filepath.Join(folder, pair[0]), []byte(pair[1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for name, content := range map[string]string{"a.b.shp": three, "-": formattest.Zip(t, append(files, "__MACOSX/._a.b.shp", "", "readme.txt", "")...)} {
		m := formattest.Read(t, name, content, format.ReadOptions{Folder: folder})
		formattest.Expect(t, m, "Я/: 1 2 0 @0")
		formattest.ExpectColumns(t, m, `record NAME: "Я" null`, "record n: 7 null", "record n_2: 2.0 1.25", "record ok: true null", `record day: "2024-05-03" null`)
		if got := fmt.Sprintf("%s %v %v %v", m.CRS, m.Unit, m.ID(1), m.Warnings); got != "EPSG:32632 m 2 []" {
			t.Errorf("got %s", got)
		}
		formattest.KeepsOrLoses(t, m)
	}
}

func TestCodePages(t *testing.T) {
	for _, c := range []struct {
		language           byte
		page, option, want string
	}{{0, "", "", "ß"}, {0xc9, "", "", "Я"}, {0xc9, "88597", "", "ί"}, {0, "866", "", "▀"}, {0, "932", "", "ﾟ"}, {0, "1252", "koi8-r", "ъ"}} {
		content := formattest.Zip(t, "a.shp", three, "a.dbf", table(c.language, rows...), "a.cpg", c.page)
		if got := formattest.Read(t, "-", content, format.ReadOptions{Encoding: c.option}).Name(0); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

// An editor that cannot fit a changed shape in its place appends it, and says so only in the index.
func TestIndexLeadsToEditedShapes(t *testing.T) {
	content := formattest.Zip(t, "a.shp", file(point(0, 0), point(1, 1), point(2, 2)), "a.shx", headed(big(78)+big(10)+big(64)+big(10)))
	formattest.Expect(t, formattest.Read(t, "-", content, format.ReadOptions{}), "/: 2 2 0 @0", "/: 1 1 0 @1")
}

func TestWarnings(t *testing.T) {
	for content, want := range map[string]string{
		three: "no .dbf",
		formattest.Zip(t, "a.shp", three, "a.dbf", table(0, rows[0])):                   "3 shapes and 1 rows",
		formattest.Zip(t, "a.shp", three, "a.dbf", table(0, rows...), "a.cpg", "Runic"): `code page "Runic"`,
	} {
		if got := formattest.Read(t, "-", content, format.ReadOptions{}).Warnings; len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for content, want := range map[string]string{
		file(pack(int32(8), [32]byte{}, int32(-1))):                                            "offset 100: shape 0: it is too short for its points",
		file(pack(int32(7), 1.0, 2.0)):                                                         "no type of shape 7",
		file(pack(int32(3), [32]byte{}, int32(1), int32(1), int32(5), 1.0, 2.0)):               "part 0 runs from point 5",
		headed(big(1) + big(1<<30)):                                                            "no room for the 2147483648 bytes of shape 0",
		formattest.Zip(t, "a.shp", three, "a.dbf", table(0, rows...)[:250]):                    "its .dbf file: offset 250: the file ends inside its rows",
		formattest.Zip(t, "a.shp", three, "a.shx", headed(strings.Repeat(big(50)+big(10), 9))): "no room",
	} {
		formattest.Refuse(t, "a.shp", content, format.ReadOptions{}, want)
	}
}

func TestTruncated(t *testing.T) { formattest.Truncate(t, "a.shp", three, len(three)-1) }

// FuzzRead packs the files after they are changed, since an archive's checksums would refuse each change.
func FuzzRead(f *testing.F) {
	for shape := range shapes {
		f.Add(file(shape), "", table(0, rows...), "1251", utm)
	}
	f.Add(three, headed(big(64)+big(10)), table(0x13, rows...), "", utm+`,VERTCS["a",UNIT["Foot",0.3048]]`)
	f.Fuzz(func(t *testing.T, shapes, index, attributes, page, system string) {
		content := formattest.Zip(t, "a.shp", shapes, "a.shx", index, "a.dbf", attributes, "a.cpg", page, "a.prj", system)
		formattest.Probe(t, []byte(content), format.ReadOptions{Format: "shp", Raw: true})
	})
}

func BenchmarkRead(b *testing.B) {
	formattest.Scaling(b, "a.shp", func(n int) []byte {
		return []byte(file(slices.Repeat([]string{parted(5, nil, outer(0, 9), hole(1, 2))}, n/8)...))
	})
}
