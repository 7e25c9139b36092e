package document

import (
	"sync"

	"github.com/graze/graze"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// A Place is a hit in the terms of its file.
type Place struct {
	File string
	Kind graze.Kind
	// Line counts the file's lines and points from 0, or for a triangle its triangles.
	Line        int
	Name, Layer string
	Segment     int
	T           float64
	Point       geom.Vec3
	// Along is the length from the start of the line.
	Along  float64
	Source model.Source
	// Degrees is Point as longitude, latitude and altitude, if Geographic is set.
	Degrees    geom.Vec3
	Geographic bool
}

// Locate leads from a hit in a document's scene back to the file. The first call
// for a file measures all its lines; later ones take constant time.
func Locate(h graze.Hit) Place {
	part := PartOf(h.Element)
	m := part.Model
	p := Place{File: part.Name, Kind: h.Kind, Line: h.Line, Segment: h.Segment, T: h.T, Point: h.Point}
	if m.Frame != nil {
		p.Degrees, p.Geographic = m.Frame.ToDegrees(h.Point), true
	}
	if mesh := part.Mesh; mesh != nil {
		p.Line += part.firstTriangle
		p.Name, p.Layer, p.Source = mesh.Name, mesh.Layer, mesh.Source
		return p
	}
	p.Name, p.Layer, p.Source = m.Name(h.Line), m.Layer(h.Line), m.Source(h.Line, h.Segment)
	p.Along = part.Along(h.Line, h.Segment, h.T)
	return p
}

// Along returns the length from the start of a line to t on one of its segments.
// The part must not be a mesh.
func (p *Part) Along(line, segment int, t float64) float64 {
	start, end := p.Model.Span(line)
	i := start + segment
	if i+1 >= end {
		return p.lengths()[end-1]
	}
	// The conversion keeps the product from being fused, so that all processors agree.
	return p.lengths()[i] + float64(t*p.Model.Vertices[i+1].Sub(p.Model.Vertices[i]).Len())
}

// lazyLengths returns a function that gives each vertex's length along its line.
func lazyLengths(m *model.Model) func() []float64 {
	return sync.OnceValue(func() []float64 {
		lengths := make([]float64, len(m.Vertices))
		for line := range m.Lines() {
			start, end := m.Span(line)
			for i := start + 1; i < end; i++ {
				lengths[i] = lengths[i-1] + m.Vertices[i].Sub(m.Vertices[i-1]).Len()
			}
		}
		return lengths
	})
}
