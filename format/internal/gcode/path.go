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

	feed, tool, power, extrusion, level float64
	perLength                           bool // feed is the inverse of the move's time
}

// A path joins moves into lines. It breaks them where the layer or the name
// changes, and where a move does not start at the end of the last.
type path struct {
	b    *model.Builder
	next stroke // filled in place for each move

	name, layer string // of the line being drawn
	end         geom.Vec3
	vertices    int
	flattened   curve.Path // scratch

	feed, tool, power, extrusion, feature, level run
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
	if s.name != p.name {
		var feature model.Value
		if s.name != "" {
			feature = model.Text(s.name)
		}
		p.restart(&p.feature, "feature", 0, feature)
	}
	p.vertices++
	p.name, p.layer, p.end = s.name, s.layer, at
	p.b.Begin(s.name, s.layer)
	return p.b.Vertex(at, model.Number(int64(s.line)))
}

func (p *path) segment(end geom.Vec3, s *stroke, extrusion float64) error {
	if err := p.b.Vertex(end, model.Number(int64(s.line))); err != nil {
		return err
	}
	p.end = end
	if !p.feed.holds(s.feed) {
		p.restart(&p.feed, "feed", s.feed, number(s.feed))
	}
	if !p.tool.holds(s.tool) {
		p.restart(&p.tool, "tool", s.tool, integer(s.tool))
	}
	if !p.power.holds(s.power) {
		p.restart(&p.power, "power", s.power, number(s.power))
	}
	if !p.extrusion.holds(extrusion) {
		p.restart(&p.extrusion, "extrusion", extrusion, number(extrusion))
	}
	if !p.level.holds(s.level) {
		p.restart(&p.level, "level", s.level, integer(s.level))
	}
	p.vertices++
	return nil
}

// A run is the last segments that have one value in a column. Most values change
// seldom, and a run is stored much faster than its segments one by one.
type run struct {
	column *model.Column // nil until there is a value
	start  int           // among the vertices
	value  model.Value
	bits   uint64 // of the number that the value was made from, inverted so that the zero run holds none
}

func (r *run) holds(x float64) bool { return r.bits == ^math.Float64bits(x) }

// restart ends a run, and starts another at the vertex that is being added.
func (p *path) restart(r *run, name string, x float64, v model.Value) {
	p.store(r)
	if r.column == nil && v.Kind() != model.KindNone {
		r.column = p.b.Column(name, model.PerSegment)
	}
	r.start, r.value, r.bits = p.vertices, v, ^math.Float64bits(x)
}

func (p *path) store(r *run) {
	if r.column != nil {
		r.column.Fill(r.start, p.vertices, r.value)
	}
}

func (p *path) finish() {
	for _, r := range []*run{&p.feed, &p.tool, &p.power, &p.extrusion, &p.feature, &p.level} {
		p.store(r)
	}
}

func number(x float64) model.Value {
	if !(math.Abs(x) <= math.MaxFloat64) {
		return model.Value{}
	}
	return model.Float(x)
}

func integer(x float64) model.Value {
	if !(math.Abs(x) <= math.MaxInt32) {
		return model.Value{}
	}
	return model.Int(int64(x))
}
