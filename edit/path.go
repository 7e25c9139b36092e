package edit

import (
	"math"

	"github.com/graze/graze/curve"
)

// A path is a line with all that its vertices carry. Its slices are never written
// once it is complete.
type path struct {
	curve.Path
	radii []float64 // nil if the geometry has none
	trace Trace
}

// path reads a line of a version of a shape.
func (v *version) path(line int) path {
	g := v.shape.Geometry
	p := path{Path: g.Path(line), radii: g.AppendRadii(nil, line)}
	trace, traced := v.traces[line]
	if !traced {
		trace = Trace{line, make([]float64, len(p.Vertices))}
		for i := range trace.At {
			trace.At[i] = float64(i)
		}
	}
	p.trace = trace
	return p
}

func (p *path) last() int { return len(p.Vertices) - 1 }

func (p *path) whole() stretch { return stretch{0, float64(p.last())} }

// A stretch runs between two places on a line, each a segment's number plus a
// fraction. On a closed line, to may be past the end.
type stretch struct{ from, to float64 }

// subtract returns the parts of some stretches outside a cut, and those inside.
func subtract(stretches []stretch, cut stretch) (outside, inside []stretch) {
	for _, s := range stretches {
		common := stretch{max(s.from, cut.from), min(s.to, cut.to)}
		if common.from >= common.to {
			outside = append(outside, s)
			continue
		}
		inside = append(inside, common)
		if s.from < common.from {
			outside = append(outside, stretch{s.from, common.from})
		}
		if common.to < s.to {
			outside = append(outside, stretch{common.to, s.to})
		}
	}
	return outside, inside
}

// part returns a stretch of the path. The vertices within it keep their bits.
func (p *path) part(s stretch) path {
	if end := float64(p.last()); s.to > end {
		part, rest := p.part(stretch{s.from, end}), p.part(stretch{0, s.to - end})
		for i := range rest.trace.At {
			rest.trace.At[i] += p.trace.At[p.last()] - p.trace.At[0]
		}
		part.join(rest)
		return part
	}
	part := path{Path: p.Cut(s.from, s.to), trace: Trace{Line: p.trace.Line}}
	for i := range part.Vertices {
		part.carry(p, min(max(math.Floor(s.from)+float64(i), s.from), s.to))
	}
	return part
}

// carry gives p's next vertex the radius and the trace of a place on another path.
func (p *path) carry(from *path, place float64) {
	p.trace.At = append(p.trace.At, valueAt(from.trace.At, place))
	if from.radii != nil {
		p.radii = append(p.radii, valueAt(from.radii, place))
	}
}

// valueAt interpolates a value that is given at each vertex.
func valueAt(values []float64, place float64) float64 {
	whole, t := math.Modf(place)
	i := int(whole)
	return values[i] + float64(t*(values[min(i+1, len(values)-1)]-values[i]))
}

// join appends a path that starts where p ends.
func (p *path) join(rest path) {
	for _, piece := range rest.Pieces {
		piece.First, piece.Last = piece.First+p.last(), piece.Last+p.last()
		p.Pieces = append(p.Pieces, piece)
	}
	p.Vertices, p.trace.At = append(p.Vertices, rest.Vertices[1:]...), append(p.trace.At, rest.trace.At[1:]...)
	if rest.radii != nil {
		p.radii = append(p.radii, rest.radii[1:]...)
	}
}

// renumbers reports whether a trace says more than that a line is itself.
func (t Trace) renumbers(line int) bool {
	for i, at := range t.At {
		if at != float64(i) {
			return true
		}
	}
	return t.Line != line
}
