package wkt

import (
	"cmp"
	"fmt"
	"math"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
)

// A parser reads geometries by recursive descent.
type parser struct {
	tokens
	shape
}

func read(in *codec.Input, b *model.Builder) error {
	p := parser{tokens: tokens{lines: scan.NewLines(in.Reader)}, shape: shape{in: in, b: b}}
	b.Metadata(sridHint, model.Int(0))
	for p.next(); p.token != nil; {
		if p.accept(",") || p.accept(";") {
			continue
		}
		b.BeginRecord(model.Value{})
		p.source = model.Number(int64(p.lines.Number))
		if err := p.outermost(); err != nil {
			return err
		}
	}
	return p.lines.Err()
}

// outermost reads a geometry, after EWKT's prefix if there is one.
func (p *parser) outermost() error {
	if p.accept("SRID") {
		if err := p.expect("="); err != nil {
			return err
		}
		id, err := scan.Int(p.token)
		if err != nil {
			return p.unexpected("the number of an SRID")
		}
		p.setSRID(id)
		p.next()
		if err := p.expect(";"); err != nil {
			return err
		}
	}
	return p.geometry(model.NoGeometry, "", 0)
}

// geometry reads a member of a type. It has that type's dimensions, and the type
// of its members, unless it names its own.
func (p *parser) geometry(parent model.PartType, dimensions string, depth int) error {
	isRing := p.is("LINEARRING")
	named, own := p.tag()
	t, dimensions := cmp.Or(named, memberTypes[parent]), cmp.Or(own, dimensions)
	switch {
	case depth > limit.Depth:
		return p.wrap(limit.ErrDepth)
	case t == model.NoGeometry:
		return p.unexpected("a geometry such as LINESTRING")
	}
	if err := p.open(t, parent); err != nil {
		return p.wrap(err)
	}
	var err error
	switch {
	case p.accept("EMPTY"):
		p.b.Skip(codec.EmptyGeometries, 1)
	case t == model.Point && depth > 0 && !p.is("("): // MULTIPOINT (1 2, 3 4)
		err = p.position(dimensions)
	case t == model.Triangle:
		err = p.list(func() error { return p.sequence(t, dimensions) })
	case t > model.CircularString:
		err = p.list(func() error { return p.geometry(t, dimensions, depth+1) })
	case isRing:
		err = p.sequence(ring, dimensions)
	default:
		err = p.sequence(sequenceType(t, parent), dimensions)
	}
	if err != nil {
		return err
	}
	return p.wrap(p.close(t, parent))
}

// tag reads a type and its dimensions, if one comes next.
func (p *parser) tag() (t model.PartType, dimensions string) {
	if p.token == nil || p.token[0] < 'A' {
		return model.NoGeometry, ""
	}
	t, dimensions = splitTag(p.token)
	if t == model.NoGeometry {
		return t, ""
	}
	p.next()
	for _, word := range []string{"ZM", "Z", "M"} {
		if p.accept(word) {
			dimensions += word
		}
	}
	return t, dimensions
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

// sequence reads a list of positions.
func (p *parser) sequence(t model.PartType, dimensions string) error {
	start, line := len(p.path.Vertices), p.line()
	if err := p.list(func() error { return p.position(dimensions) }); err != nil {
		return err
	}
	return p.wrapAt(line, p.endSequence(t, start))
}

// position reads one position. Without dimensions, a third number is Z and a fourth M.
// Either is NaN where it is not known.
func (p *parser) position(dimensions string) error {
	var numbers [4]float64
	n := 0
	for ; n < 2 || !p.is(",") && !p.is(")"); n++ {
		if p.token == nil || p.is(",") || p.is(")") {
			return p.unexpected("a number")
		}
		if n == len(numbers) {
			return p.unexpected(`"," or ")"`)
		}
		x, err := scan.Float(p.token)
		if err != nil && (n < 2 || !p.is("NaN")) {
			return p.wrap(err)
		} else if err != nil {
			x = math.NaN()
		}
		numbers[n] = x
		p.next()
	}
	if dimensions != "" && n != 2+len(dimensions) {
		return p.wrap(fmt.Errorf("a position of a %s geometry has %d numbers, not %d", dimensions, n, 2+len(dimensions)))
	}
	p.add(newPosition(&numbers, n > 2 && dimensions != "M", n == 4 || dimensions == "M"))
	return nil
}
