// Package dxf reads the model space of AutoCAD's Drawing Exchange Format, text
// and binary, from R12 to 2018, and writes it as text.
//
// The model keeps the text of the whole file, so that a drawing is saved with all
// that is not read, and only its edited entities are written anew.
package dxf

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
)

// Format is DXF.
var Format = &codec.Format{Name: "dxf", Extensions: []string{".dxf"}, Sniff: sniff, Read: read, Write: write}

// The names under which a model keeps the file's text.
const (
	headField   = "dxf.tables"  // up to the first entity
	entityField = "dxf.groups"  // of each entity
	tailField   = "dxf.objects" // after the last
	unitHint    = "dxf" + codec.Hint + "unit"
	versionHint = "dxf" + codec.Hint + "version"
)

// units holds the unit for each value of $INSUNITS.
var units = []model.Unit{
	0, model.Inch, model.Foot, 1609.344, model.Millimetre, model.Centimetre, model.Metre, model.Kilometre, 2.54e-8, 2.54e-5, 0.9144,
	1e-10, 1e-9, model.Micrometre, 0.1, 10, 100, 1e9, 149597870700, 9460730472580800, 3.0856775814913673e16,
	model.SurveyFoot, model.SurveyFoot / 12, 3 * model.SurveyFoot, 5280 * model.SurveyFoot,
}

var textPattern = regexp.MustCompile(`(?i)^\s*(999[ \t]*(\r\n|\r|\n)[^\r\n]*\s+)*0+[ \t]*[\r\n]\s*SECTION\s`)

func sniff(head []byte) codec.Match {
	return codec.SureIf(bytes.HasPrefix(head, []byte(binarySignature)) || textPattern.Match(head))
}

// A reader walks the sections of a file.
type reader struct {
	records
	drawing drawing

	haveBlocks, haveEntities bool
	blocksMayClip            bool
	// waiting holds the entities from the first INSERT on that needs a later section: its block, or a clip.
	waiting []entity

	unit       model.Unit
	version    string
	head, tail string
}

func read(in *codec.Input, b *model.Builder) error {
	groups, err := newGroups(in.Reader)
	if err != nil {
		return err
	}
	r := reader{drawing: newDrawing(in, b)}
	r.records = records{groups: groups, expand: in.Expand, names: names{decoded: in.Encoding != ""}, layers: map[string]string{}}
	if err := r.sections(); err != nil {
		return err
	}
	for i := range r.waiting {
		if err := r.draw(&r.waiting[i]); err != nil {
			return err
		}
	}
	b.Unit = r.unit
	b.Metadata(headField, model.Text(r.head))
	b.Metadata(tailField, model.Text(r.tail+r.inCodePage(string(groups.kept))))
	b.Metadata(unitHint, model.Float(float64(r.unit)))
	b.Metadata(versionHint, model.Text(r.version))
	return nil
}

func (r *reader) sections() error {
	for {
		more, err := r.groups.advance()
		switch {
		case err != nil:
			return err
		case !more && r.haveEntities:
			r.drawing.b.Warn("the file has no EOF mark, and may be cut short")
			return nil
		case !more:
			return r.groups.short()
		case r.groups.code != 0:
		case r.groups.is("EOF"):
			return nil
		case r.groups.is("SECTION"):
			if err := r.section(); err != nil {
				return err
			}
		}
	}
}

// section reads from after SECTION up to ENDSEC.
func (r *reader) section() error {
	g := r.groups
	if err := g.next(); err != nil {
		return err
	}
	name := strings.ToUpper(string(g.value))
	// Only a header has groups before its first record, and some have stray records.
	for variable := ""; g.code != 0 || name == "HEADER" && !r.atEnd(); {
		if g.code == 9 {
			variable = strings.ToUpper(string(g.value))
		} else if name == "HEADER" {
			r.setVariable(variable)
		}
		if err := g.next(); err != nil {
			return err
		}
	}
	switch name {
	case "BLOCKS":
		r.haveBlocks = true
		return r.blocks()
	case "ENTITIES":
		if r.haveEntities {
			r.tail += r.inCodePage(g.take())
		} else {
			r.head, r.haveEntities = r.inCodePage(g.take()), true
		}
		return r.modelSpace()
	}
	return r.objects()
}

// setVariable notes the current group as the value of a header's variable.
func (r *reader) setVariable(variable string) {
	g := r.groups
	switch {
	case variable == "$INSUNITS" && g.code == 70:
		if n, err := scan.Int(g.textValue()); err == nil && n >= 0 && n < int64(len(units)) {
			r.unit = units[n]
		}
	case g.code < 10:
		if variable == "$ACADVER" {
			r.version = strings.ToUpper(string(g.value))
		}
		r.names.setVariable(variable, string(g.value))
	}
}

// objects reads a section of tables or objects, for the spelling of layers and for clips.
func (r *reader) objects() error {
	owners, filters := map[string]string{}, map[string]*filter{}
	for !r.atEnd() {
		if err := r.record(); err != nil {
			return err
		}
		switch r.kind {
		case "LAYER":
			r.layerName(r.name)
		case "DICTIONARY":
			owners[r.handle] = r.owner
		case "SPATIAL_FILTER":
			filters[r.owner] = r.filter()
		}
	}
	// An insert's extension dictionary owns the dictionary that owns its filter.
	for owner, f := range filters {
		if owners[owner] != "" {
			r.drawing.filters[owners[owner]] = f
		}
	}
	return nil
}

// inCodePage returns the file's text in a form that holds under the code page
// which it declares, even if it was decoded from another encoding.
func (r *reader) inCodePage(text string) string {
	if r.names.decoded && r.version < newVersion {
		return escape(text)
	}
	return text
}

// atEnd reports whether the section ends here. Some writers leave out its last ENDSEC.
func (r *reader) atEnd() bool { return r.groups.is("ENDSEC") || r.groups.is("EOF") }

func (r *reader) blocks() error {
	var current *block
	for !r.atEnd() {
		e, err := r.entity()
		switch {
		case err != nil:
			return err
		case e.kind == "BLOCK":
			const external = 4
			current = &block{base: r.point(10), external: r.integer(70)&external != 0}
			r.drawing.blocks[strings.ToUpper(r.name)] = current
		case e.kind == "ENDBLK":
			current = nil
		case current != nil:
			current.entities = append(current.entities, e)
			r.blocksMayClip = r.blocksMayClip || e.dictionary != ""
		}
	}
	return nil
}

func (r *reader) modelSpace() error {
	for !r.atEnd() {
		e, err := r.entity()
		if err != nil {
			return err
		}
		e.groups = r.inCodePage(r.groups.take())
		if len(r.waiting) > 0 || e.insert != nil && (!r.haveBlocks || r.blocksMayClip || e.dictionary != "") {
			r.waiting = append(r.waiting, e)
		} else if err := r.draw(&e); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) draw(e *entity) error { return r.groups.at(e.place, r.drawing.add(e)) }
