// Package dxf reads the model space of AutoCAD's Drawing Exchange Format, text
// and binary, from R12 to 2018.
package dxf

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/model"
)

// Format is DXF.
var Format = &codec.Format{Name: "dxf", Extensions: []string{".dxf", ".dwg"}, Sniff: sniff, Read: read}

var (
	textPattern = regexp.MustCompile(`(?i)^\s*(999[ \t]*(\r\n|\r|\n)[^\r\n]*\s+)*0+[ \t]*[\r\n]\s*SECTION\s`)
	dwgPattern  = regexp.MustCompile(`^AC10\d\d\x00`)
)

func sniff(head []byte) codec.Match {
	return codec.SureIf(bytes.HasPrefix(head, []byte(binarySignature)) || textPattern.Match(head) || dwgPattern.Match(head))
}

// A reader walks the sections of a file.
type reader struct {
	records
	drawing drawing

	haveBlocks, haveEntities bool
	// waiting holds the entities from the first INSERT on, while no block is known.
	waiting []entity
}

func read(in *codec.Input, b *model.Builder) error {
	groups, err := newGroups(in.Reader)
	if err != nil {
		return err
	}
	r := reader{records: records{groups: groups, expand: in.Expand, names: names{decoded: in.Encoding != ""}}, drawing: newDrawing(in, b)}
	if err := r.sections(); err != nil {
		return err
	}
	for i := range r.waiting {
		if err := r.draw(&r.waiting[i]); err != nil {
			return err
		}
	}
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
	header, blocks, entities := g.is("HEADER"), g.is("BLOCKS"), g.is("ENTITIES")
	for variable := ""; g.code != 0 || !blocks && !entities && !r.atEnd(); {
		if header && g.code == 9 {
			variable = string(g.value)
		} else if header && g.code < 10 {
			r.names.setVariable(variable, string(g.value))
		}
		if err := g.next(); err != nil {
			return err
		}
	}
	switch {
	case blocks:
		r.haveBlocks = true
		return r.blocks()
	case entities:
		r.haveEntities = true
		return r.modelSpace()
	}
	return nil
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
		}
	}
	return nil
}

func (r *reader) modelSpace() error {
	for !r.atEnd() {
		e, err := r.entity()
		switch {
		case err != nil:
			return err
		case e.onPaper:
			r.drawing.b.Skip("paper space entities", 1)
		case len(r.waiting) > 0 || e.insert != nil && !r.haveBlocks:
			r.waiting = append(r.waiting, e)
		default:
			if err := r.draw(&e); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *reader) draw(e *entity) error { return r.groups.at(e.place, r.drawing.add(e)) }
