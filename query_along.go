package graze

import (
	"fmt"
	"sync"
)

// Along returns the length in the world from the start of a hit's line to the
// hit. It is 0 for a point or a triangle. It is an error if the scene does not
// have the segment.
//
// The first call for a long line measures all of it. Later ones take constant
// time, until the shape changes.
func (s *Scene) Along(h Hit) (float64, error) {
	e := s.shapes.get(h.Shape)
	if e == nil {
		return 0, shapeError(h.Shape, ErrNoShape)
	}
	if h.Kind == KindPoint || h.Kind == KindTriangle {
		return 0, nil
	}
	count := 0
	if h.Line >= 0 && h.Line < e.geometry.Lines() {
		_, count = e.geometry.span(h.Line)
	}
	if h.Segment < 0 || h.Segment >= count-1 || !(h.T >= 0 && h.T <= 1) {
		return 0, shapeError(h.Shape, fmt.Errorf("it has no line %d, segment %d, t %g", h.Line, h.Segment, h.T))
	}
	return e.along(h.Line, h.Segment, h.T), nil
}

// markSpacing is the number of segments between two remembered lengths of a line.
const markSpacing = 16

// A lineLengths remembers, by line, the length up to every markSpacing-th vertex.
// These are the running sums that a walk from the line's start passes through,
// so using them changes no bit.
type lineLengths struct{ marks sync.Map }

func newLineLengths(g *Geometry) *lineLengths {
	if g == nil || g.segments <= markSpacing {
		return nil
	}
	return new(lineLengths)
}

// along returns the length from the start of a line to t on one of its segments.
func (e *entry) along(line, segment int, t float64) float64 {
	first, _ := e.geometry.span(line)
	length, mark := 0.0, segment/markSpacing
	if mark > 0 {
		length = e.marks(line)[mark]
	}
	length = e.addLengths(length, first+mark*markSpacing, first+segment)
	return length + float64(t*e.addLengths(0, first+segment, first+segment+1))
}

func (e *entry) marks(line int) []float64 {
	known, ok := e.lengths.marks.Load(line)
	if ok {
		return known.([]float64)
	}
	first, count := e.geometry.span(line)
	marks := make([]float64, 1+(count-1)/markSpacing)
	for i := 1; i < len(marks); i++ {
		marks[i] = e.addLengths(marks[i-1], first+(i-1)*markSpacing, first+i*markSpacing)
	}
	e.lengths.marks.Store(line, marks)
	return marks
}

// addLengths adds to a sum the segments between two vertices of the geometry.
func (e *entry) addLengths(sum float64, from, to int) float64 {
	a := e.vertex(from)
	for i := from; i < to; i++ {
		b := e.vertex(i + 1)
		sum, a = sum+b.Sub(a).Len(), b
	}
	return sum
}
