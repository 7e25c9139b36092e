package format_test

import (
	"archive/zip"
	"strings"
	"testing"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/internal/formattest"
)

func TestForeignFormatsAreNamed(t *testing.T) {
	zeros := func(n int) string { return strings.Repeat("\x00", n) }
	for _, c := range []struct{ name, content, format, command string }{
		{"a.laz", "LASF" + zeros(100) + "\x83", "LAZ", "laszip"},
		{"a.gpkg", "SQLite format 3" + zeros(53) + "GPKG", "GeoPackage", "ogr2ogr"},
		{"a.dwg", "AC1032" + zeros(5), "DWG", "dwg2dxf"},
		{"a.3mf", formattest.Zip(t, "Metadata/a.json", "{}", "3D/3dmodel.model", "<model/>"), "3MF", "assimp"},
		{"a.bgcode", "GCDE\x01" + zeros(3), "binary G-code", "bgcode IN"},
		{"a.PNG", "\x89PNG\r\n\x1a\n", "PNG", "potrace"},
		{"a.jpg", "\xff\xd8\xff\xe0", "JPEG", "potrace"},
		{"a.gif", "GIF89a", "GIF", "potrace"},
		{"a.bmp", "BM" + zeros(12) + "\x28" + zeros(3), "BMP", "potrace"},
		{"a.webp", "RIFF" + zeros(4) + "WEBP", "WebP", "potrace"},
		{"a.tif", "II*\x00", "TIFF", "gdal_contour"},
		{"a.svg", `<?xml version="1.0"?><svg/>`, "SVG", "inkscape"},
		{"a.shx", "\x00\x00\x27\x0a" + zeros(99) + "\x32", "shapefile", "name the .shp"},
	} {
		for _, file := range [][2]string{{"-", c.content}, {"misnamed.csv", c.content}, {c.name, "\x01\x02\xfe"}} {
			_, err := format.Read(t.Context(), strings.NewReader(file[1]), file[0], format.ReadOptions{})
			if err == nil || !strings.Contains(err.Error(), c.format) || !strings.Contains(err.Error(), c.command) || strings.Contains(err.Error(), `\`) {
				t.Errorf("%s as %s: got error %v", c.format, file[0], err)
			}
		}
	}
	formattest.Expect(t, formattest.Read(t, "a.bgcode", "G1 X1 Y0\nG1 X2 Y0\n", format.ReadOptions{}), "/cut: 0 0 0, 1 0 0 @1, 2 0 0 @2")
	formattest.Refuse(t, "a.tcx", "<Course>\n"+strings.Repeat("1,2,3\n", 50)+"</Course>", format.ReadOptions{}, `XML whose outermost element is "Course"`)
}

// claiming returns an archive whose one file claims a size.
func claiming(t *testing.T, size uint64, content string) string {
	var archive strings.Builder
	w := zip.NewWriter(&archive)
	member, err := w.CreateRaw(&zip.FileHeader{Name: "doc.kml", UncompressedSize64: size, CompressedSize64: uint64(len(content))})
	if err == nil {
		_, err = member.Write([]byte(content))
	}
	if err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	return archive.String()
}

func TestArchives(t *testing.T) {
	const wkt = "POINT (1 2)"
	both := formattest.Zip(t, "a.wkt", wkt, "b.csv", "x,y\n3,4\n", "c.pdf", "")
	formattest.Expect(t, formattest.Read(t, "a.zip", both, format.ReadOptions{Format: "wkt"}), "/: 1 2 0 @1")
	formattest.Expect(t, formattest.Read(t, "a.zip", formattest.Zip(t, "in/a", wkt), format.ReadOptions{}), "/: 1 2 0 @1")
	for content, want := range map[string]string{
		both:                                   `2 files to choose from, such as "a.wkt" and "b.csv"`,
		both[:len(both)-9]:                     "cut short or damaged",
		formattest.Zip(t, "a", "", "b", ""):    "no file of a format that is read",
		formattest.Zip(t, "a.wkt", "POINT (1"): `"a.wkt": line 1`,
		claiming(t, 1<<30, "<kml/>"):           "over the limit of 200 to 1",
		claiming(t, 1<<40, "<kml/>"):           "over the limit of 16 GiB",
		claiming(t, 3, "<kml>and more</kml>"):  "not a valid zip file",
	} {
		formattest.Refuse(t, "a.zip", content, format.ReadOptions{}, want)
	}
}
