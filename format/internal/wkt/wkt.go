// Package wkt reads well-known text: the OGC and SQL/MM geometries, and PostGIS's EWKT.
package wkt

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// Format is WKT.
var Format = &codec.Format{Name: "wkt", Extensions: []string{".wkt", ".ewkt"}, Sniff: sniff, Read: read}

// members gives, for each type that is a list, the type of a member that names none.
var members = map[string]string{
	"MULTIPOINT":         "POINT",
	"MULTILINESTRING":    "LINESTRING",
	"MULTICURVE":         "LINESTRING",
	"COMPOUNDCURVE":      "LINESTRING",
	"POLYGON":            "LINEARRING",
	"CURVEPOLYGON":       "LINEARRING",
	"MULTIPOLYGON":       "POLYGON",
	"MULTISURFACE":       "POLYGON",
	"POLYHEDRALSURFACE":  "POLYGON",
	"TIN":                "TRIANGLE",
	"TRIANGLE":           face,
	"GEOMETRYCOLLECTION": "",
	"GEOMCOLLECTION":     "",
}

// face is the ring of a TRIANGLE. No file can name it, as tags are put in upper case.
const face = "face"

// sequences are the types that hold coordinates.
var sequences = []string{"POINT", "LINESTRING", "LINEARRING", "CIRCULARSTRING", face}

// splitTag splits a word such as POINTZM into a type and its dimensions.
func splitTag(word []byte) (kind, dimensions string, ok bool) {
	tag := strings.ToUpper(string(word))
	kind = strings.TrimSuffix(strings.TrimSuffix(tag, "M"), "Z") // no type ends in either
	_, isList := members[kind]
	return kind, tag[len(kind):], isList || slices.Contains(sequences, kind)
}

var startPattern = regexp.MustCompile(`(?i)^["']?(?:SRID=\d+;\s*)?([A-Z]+)(?:\s+Z?M?)?\s*(\(\s*([-+.\d(]|[A-Z]{5}|$)|EMPTY|$)`)

func sniff(head []byte) codec.Match {
	for line := range scan.Head(head) {
		if isComment(line) {
			continue
		}
		if found := startPattern.FindSubmatch(line); found != nil {
			switch _, _, ok := splitTag(found[1]); {
			case ok && len(found[2]) > 0:
				return codec.Sure
			case ok: // a word alone may be a table's title
				return codec.Maybe
			}
		}
		break
	}
	return codec.No
}

// A parser reads geometries by recursive descent.
type parser struct {
	tokens
	in *codec.Input
	b  *model.Builder

	source model.Source // the line on which the outermost geometry starts
	points []geom.Vec3  // of the line being read
	mesh   model.Mesh   // of the outermost geometry
}

func read(in *codec.Input, b *model.Builder) error {
	p := parser{tokens: tokens{lines: scan.NewLines(in.Reader)}, in: in, b: b}
	for p.next(); p.token != nil; {
		if p.accept(",") || p.accept(";") {
			continue
		}
		if err := p.srid(); err != nil {
			return err
		}
		p.source = model.Number(int64(p.lines.Number))
		p.mesh = model.Mesh{Source: p.source}
		if err := p.geometry("", "", 0, false); err != nil {
			return err
		}
		if err := b.Mesh(p.mesh); err != nil {
			return p.lines.Wrap(err)
		}
	}
	return p.lines.Err()
}

// srid reads EWKT's prefix, if there is one.
func (p *parser) srid() error {
	if !p.accept("SRID") {
		return nil
	}
	if err := p.expect("="); err != nil {
		return err
	}
	id, err := scan.Int(p.token)
	switch {
	case err != nil:
		return p.unexpected("the number of an SRID")
	case id == 4326 || id == 4979:
		if !p.in.Degrees && !p.in.Raw {
			p.b.Warn("the SRID says that the coordinates are degrees; --degrees converts them to metres")
		}
	case id > 0:
		p.in.OtherCRS = "EPSG:" + string(p.token)
	}
	p.next()
	return p.expect(";")
}

// geometry reads one geometry, whose type and dimensions are the given ones
// unless it names its own. If joined, it continues the line in p.points.
func (p *parser) geometry(kind, dimensions string, depth int, joined bool) error {
	if depth > limit.Depth {
		return p.lines.Wrap(limit.ErrDepth)
	}
	if named, suffix, ok := p.tag(); ok {
		kind, dimensions = named, cmp.Or(suffix, dimensions)
	} else if kind == "" {
		return p.unexpected("a geometry such as LINESTRING")
	}
	if p.accept("EMPTY") {
		p.b.Skip("empty geometries", 1)
		return nil
	}
	var err error
	member, isList := members[kind]
	switch {
	case isList:
		err = p.list(func() error { return p.geometry(member, dimensions, depth+1, joined || kind == "COMPOUNDCURVE") })
	case kind == "POINT" && depth > 0 && !p.is("("): // MULTIPOINT (1 2, 3 4)
		err = p.position(dimensions)
	default:
		err = p.sequence(kind, dimensions)
	}
	if err != nil || joined {
		return err
	}
	err = p.b.Line("", "", p.source, p.points...)
	p.points = p.points[:0]
	return p.lines.Wrap(err)
}

// tag reads a type and its dimensions, if one comes next.
func (p *parser) tag() (kind, dimensions string, ok bool) {
	if p.token == nil || p.token[0] < 'A' {
		return "", "", false
	}
	kind, dimensions, ok = splitTag(p.token)
	if !ok {
		return "", "", false
	}
	p.next()
	for _, word := range []string{"ZM", "Z", "M"} {
		if p.accept(word) {
			dimensions += word
		}
	}
	return kind, dimensions, true
}

// list reads items between brackets and commas.
func (p *parser) list(item func() error) error {
	if err := p.expect("("); err != nil {
		return err
	}
	for more := true; more; more = p.accept(",") {
		if err := item(); err != nil {
			return err
		}
	}
	return p.expect(")")
}

func isComment(text []byte) bool {
	return bytes.HasPrefix(text, []byte("#")) || bytes.HasPrefix(text, []byte("--"))
}
