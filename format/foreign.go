package format

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/graze/graze/format/internal/markup"
	"github.com/graze/graze/format/internal/scan"
)

// A foreign format is one that people have, and that is not read.
type foreign struct {
	name       string
	extensions []string
	matches    func(head []byte) bool // or nil
	advice     string
}

func (f *foreign) Error() string { return "this is " + f.name + "; " + f.advice }

const (
	tracePicture = "trace its outlines with: magick IN pgm:- | potrace -b dxf -o OUT.dxf"
	nameShapes   = "name the .shp file, and those beside it are read too"
)

var threeMF = &foreign{"3MF", []string{".3mf"}, nil, "convert it with: assimp export IN.3mf OUT.stl"}

var foreignFormats = []*foreign{
	{"LAZ (compressed LAS)", []string{".laz"}, isLAZ, "unpack it with: laszip -i IN.laz -o OUT.las"},
	{"a GeoPackage", []string{".gpkg"}, isGeoPackage, "convert a layer with: ogr2ogr OUT.geojson IN.gpkg LAYER"},
	{"DWG", []string{".dwg"}, isDWG, "save it as DXF, or convert it with LibreDWG: dwg2dxf IN.dwg"},
	{"binary G-code", []string{".bgcode"}, startsWith("GCDE\x01\x00"), "export it as text, or convert it with Prusa's libbgcode: bgcode IN.bgcode"},
	threeMF,
	{"a PNG picture", []string{".png"}, startsWith("\x89PNG\r\n"), tracePicture},
	{"a JPEG picture", []string{".jpg", ".jpeg"}, startsWith("\xff\xd8\xff"), tracePicture},
	{"a GIF picture", []string{".gif"}, startsWith("GIF87a", "GIF89a"), tracePicture},
	{"a BMP picture", []string{".bmp"}, isBMP, tracePicture},
	{"a WebP picture", []string{".webp"}, isWebP, tracePicture},
	{"a TIFF picture", []string{".tif", ".tiff"}, startsWith("II*\x00", "MM\x00*", "II+\x00", "MM\x00+"),
		"if it holds heights, draw contours with: gdal_contour -3d -i STEP IN.tif OUT.shp; else " + tracePicture},
	{"an SVG picture", []string{".svg"}, isSVG, "convert it with: inkscape IN.svg -o OUT.dxf"},
	{"the index of a shapefile", []string{".shx"}, isShapeIndex, nameShapes},
	{"a side file of a shapefile", []string{".dbf", ".prj", ".cpg"}, nil, nameShapes},
}

func startsWith(signatures ...string) func([]byte) bool {
	return func(head []byte) bool {
		return slices.ContainsFunc(signatures, func(s string) bool { return hasAt(head, 0, s) })
	}
}

func hasAt(head []byte, offset int, text string) bool {
	return bytes.HasPrefix(head[min(offset, len(head)):], []byte(text))
}

// isLAZ looks at the top bits of the point format.
func isLAZ(head []byte) bool { return hasAt(head, 0, "LASF") && len(head) > 104 && head[104] >= 0x80 }

func isGeoPackage(head []byte) bool {
	return hasAt(head, 0, "SQLite format 3\x00") && hasAt(head, 68, "GP")
}
func isDWG(head []byte) bool  { return hasAt(head, 0, "AC10") && hasAt(head, 6, "\x00") }
func isWebP(head []byte) bool { return hasAt(head, 0, "RIFF") && hasAt(head, 8, "WEBP") }
func isSVG(head []byte) bool  { return markup.RootName(head) == "svg" }

// isBMP also asks for a size of the second header, since a binary STL may start with any letters.
func isBMP(head []byte) bool {
	return hasAt(head, 0, "BM") && hasAt(head, 15, "\x00\x00\x00") && strings.IndexByte("\x0c\x28\x34\x38\x6c\x7c", head[14]) >= 0
}

// isShapeIndex tells .shx, which has the header of .shp, by the offset of its first shape in place of that shape's number.
func isShapeIndex(head []byte) bool {
	return hasAt(head, 0, "\x00\x00\x27\x0a") && hasAt(head, 100, "\x00\x00\x00\x32")
}

// refuseContent returns an error if a file starts as a foreign format does.
func refuseContent(head []byte) error {
	for _, f := range foreignFormats {
		if f.matches != nil && f.matches(head) {
			return f
		}
	}
	return nil
}

// refuseExtension returns an error if an extension is that of a foreign format.
func refuseExtension(ext string) error {
	for _, f := range foreignFormats {
		if slices.Contains(f.extensions, ext) {
			return f
		}
	}
	return nil
}

// isForeign reports whether content is surely in no loose text format, though one might parse it.
func isForeign(head []byte, ext string) bool {
	return markup.RootName(head) != "" && bytes.Contains(head, []byte("</")) || isRaw(head) && refuseExtension(ext) != nil
}

// unknownFormat returns the error for content that no format claims.
func unknownFormat(head []byte, ext string) error {
	if err := refuseExtension(ext); err != nil {
		return err
	}
	seen := "the file starts with " + scan.Quote(head)
	if root := markup.RootName(head); root != "" {
		seen = "it is XML whose outermost element is " + scan.Quote(root)
	} else if isRaw(head) {
		seen = "the file is not text"
	}
	return fmt.Errorf("the format is not recognised: %s; the formats are %s", seen, names(false))
}

// isRaw reports whether content has control characters that no text has.
func isRaw(head []byte) bool { return slices.ContainsFunc(head, func(c byte) bool { return c < '\t' }) }
