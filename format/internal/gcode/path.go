package gcode

import (
	"math"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// The layers.
const (
	travel  = "travel"
	cut     = "cut"
	extrude = "extrude"
)

// A stroke is all that a move has besides its shape. A number that does not apply is NaN.
type stroke struct {
	name, layer string
	line        int // in the file
	level       int // or -1

	feed, tool, power, extrusion float64
	perLength                    bool // feed is the inverse of the move's time
}

// A path joins moves into lines. It breaks them where the layer or the name
// changes, and where a move does not start at the end of the last.
type path struct {
	b    *model.Builder
	next stroke // filled in place for each move

	name, layer string // of the line being drawn
	end         geom.Vec3
	flattened   curve.Path // scratch

	feed, tool, power, extrusion, feature, level *model.Column
}

func (p *path) line(start, end geom.Vec3, s *stroke) error {
	if err := p.start(start, s); err != nil {
		return err
	}
	if s.perLength {
		s.feed *= end.Sub(start).Len()
	}
	return p.segment(end, s, s.extrusion)
}

func (p *path) curve(c curve.Curve, start, end geom.Vec3, tolerance float64, s *stroke) error {
	f := &p.flattened
	f.Vertices, f.Pieces = append(f.Vertices[:0], start), f.Pieces[:0]
	if err := f.Append(c, tolerance); err != nil {
		return err
	}
	f.Vertices[len(f.Vertices)-1] = end
	length := 0.0
	for i, v := range f.Vertices[1:] {
		length += v.Sub(f.Vertices[i]).Len()
	}
	if s.perLength {
		s.feed *= length
	}
	if err := p.start(start, s); err != nil {
		return err
	}
	for _, v := range f.Vertices[1:] {
		if err := p.segment(v, s, s.extrusion*v.Sub(p.end).Len()/length); err != nil {
			return err
		}
	}
	return p.b.Curve(f.Pieces[0])
}

// start begins a line, unless the move continues one.
func (p *path) start(at geom.Vec3, s *stroke) error {
	if at == p.end && s.layer == p.layer && s.name == p.name {
		return nil
	}
	p.name, p.layer, p.end = s.name, s.layer, at
	p.b.Begin(s.name, s.layer)
	return p.b.Vertex(at, model.Number(int64(s.line)))
}

func (p *path) segment(end geom.Vec3, s *stroke, extrusion float64) error {
	if err := p.b.Vertex(end, model.Number(int64(s.line))); err != nil {
		return err
	}
	p.end = end
	p.setNumber(&p.feed, "feed", s.feed)
	if !math.IsNaN(s.tool) {
		p.set(&p.tool, "tool", model.Int(int64(s.tool)))
	}
	p.setNumber(&p.power, "power", s.power)
	p.setNumber(&p.extrusion, "extrusion", extrusion)
	if s.name != "" {
		p.set(&p.feature, "feature", model.Text(s.name))
	}
	if s.level >= 0 {
		p.set(&p.level, "level", model.Int(int64(s.level)))
	}
	return nil
}

func (p *path) setNumber(column **model.Column, name string, x float64) {
	if !math.IsNaN(x) && !math.IsInf(x, 0) {
		p.set(column, name, model.Float(x))
	}
}

// set gives the last segment a value. A column is added with its first one.
func (p *path) set(column **model.Column, name string, v model.Value) {
	if *column == nil {
		*column = p.b.Column(name, model.PerSegment)
	}
	p.b.Set(*column, v)
}
