// Package wkt reads and writes well-known text: the OGC and SQL/MM geometries, and
// PostGIS's EWKT. In the cell of a table it also reads well-known binary, as hex.
package wkt

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
)

// Format is WKT.
var Format = &codec.Format{Name: "wkt", Extensions: []string{".wkt", ".ewkt"}, Sniff: sniff, Read: read, Write: write}

// types finds a type by its name in upper case.
var types = func() map[string]model.PartType {
	types := map[string]model.PartType{"GEOMCOLLECTION": model.GeometryCollection, "LINEARRING": model.LineString}
	for t := model.Point; t <= model.GeometryCollection; t++ {
		types[strings.ToUpper(t.String())] = t
	}
	return types
}()

// memberTypes gives, for each type that is a list, the type of a member that names none.
var memberTypes = [model.GeometryCollection + 1]model.PartType{
	model.CompoundCurve:     model.LineString,
	model.TIN:               model.Triangle,
	model.Polygon:           model.LineString,
	model.CurvePolygon:      model.LineString,
	model.MultiPoint:        model.Point,
	model.MultiLineString:   model.LineString,
	model.MultiCurve:        model.LineString,
	model.MultiPolygon:      model.Polygon,
	model.MultiSurface:      model.Polygon,
	model.PolyhedralSurface: model.Polygon,
}

// splitTag splits a word such as POINTZM into a type, which is NoGeometry if it is none, and its dimensions.
func splitTag(word []byte) (t model.PartType, dimensions string) {
	if t, plain := types[string(word)]; plain {
		return t, ""
	}
	tag := strings.ToUpper(string(word))
	name := strings.TrimSuffix(strings.TrimSuffix(tag, "M"), "Z") // no type ends in either
	return types[name], tag[len(name):]
}

var startPattern = regexp.MustCompile(`(?i)^["']?(?:SRID=\d+;\s*)?([A-Z]+)(?:\s+Z?M?)?\s*(\(\s*([-+.\d(]|[A-Z]{5}|$)|EMPTY|$)`)

// match judges the start of a geometry.
func match(text []byte) codec.Match {
	found := startPattern.FindSubmatch(text[:min(len(text), 200)])
	if found == nil {
		return codec.No
	}
	t, _ := splitTag(found[1])
	switch {
	case t == model.NoGeometry:
		return codec.No
	case len(found[2]) == 0: // a word alone may be a table's title
		return codec.Maybe
	}
	return codec.Sure
}

func sniff(head []byte) codec.Match {
	for line := range scan.Head(head) {
		if !isComment(line) {
			return match(line)
		}
	}
	return codec.No
}

// IsCell reports whether the cell of a table starts like a geometry: WKT, EWKT, or either's binary form in hex.
func IsCell(cell []byte) bool {
	cell = bytes.TrimSpace(cell)
	return isBinary(cell) || match(cell) == codec.Sure
}

// Cell adds the geometry in the cell of a table to b's current record. Its errors have no place.
func Cell(in *codec.Input, b *model.Builder, cell []byte, name, layer string, source model.Source) error {
	s := shape{in: in, b: b, name: name, layer: layer, source: source}
	cell = bytes.TrimSpace(cell)
	if isBinary(cell) {
		return readBinary(&s, cell)
	}
	p := parser{tokens: tokens{rest: cell}, shape: s}
	p.next()
	if err := p.outermost(); err != nil || p.token == nil {
		return err
	}
	return p.unexpected("the cell's end")
}

func isComment(text []byte) bool {
	return bytes.HasPrefix(text, []byte("#")) || bytes.HasPrefix(text, []byte("--"))
}
