package render

import (
	"context"

	"github.com/graze/graze"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/geom"
)

// pointGrowth is how many pixels wider than a line a point is, to be seen at all.
const pointGrowth = 2

// lineWidth is at least a pixel: a thinner line would fall between the samples.
func (d *drawing) lineWidth() float64 { return max(d.doc.Style.Width, 1) }

// segmentOf returns a segment of a line, or a point as a segment of no length.
func segmentOf(part *document.Part, line, segment int) geom.Segment {
	vertices := part.Model.Line(line)
	return geom.Segment{A: vertices[segment], B: vertices[min(segment+1, len(vertices)-1)]}
}

// drawLines draws the centre lines of tubes too, so that none is too thin to see.
func (d *drawing) drawLines(ctx context.Context) {
	for _, part := range d.doc.Parts {
		if part.Mesh != nil {
			continue
		}
		for line := range part.Model.Lines() {
			d.drawSpan(ctx, wholeLine(part, line), d.lineWidth(), sceneLevel, func(segment int) colour {
				return d.colourOf(part, line, segment)
			})
		}
	}
}

func wholeLine(part *document.Part, line int) graze.Span {
	span := graze.Span{Shape: part.ID, Kind: graze.KindLine, Line: line, To: float64(len(part.Model.Line(line)) - 1), Tag: part}
	if span.To == 0 {
		span.Kind = graze.KindPoint
	}
	return span
}

// drawSpan draws what the filter leaves of a span.
func (d *drawing) drawSpan(ctx context.Context, span graze.Span, width float64, l level, colourOf func(segment int) colour) {
	element := graze.Element{Shape: span.Shape, Kind: span.Kind, Line: span.Line, Tag: span.Tag}
	part := document.PartOf(element)
	if span.Kind == graze.KindPoint {
		width += pointGrowth
	}
	last := max(len(part.Model.Line(span.Line))-2, 0)
	for i := min(int(span.From), last); i <= min(int(span.To), last) && ctx.Err() == nil; i++ {
		element.Segment = i
		if d.doc.Filter.Accept != nil && !d.doc.Filter.Accept(element) {
			continue
		}
		s := segmentOf(part, span.Line, i)
		s = geom.Segment{A: s.At(max(span.From-float64(i), 0)), B: s.At(min(span.To-float64(i), 1))}
		if a, b, seen := d.project(s, d.doc.Filter.Planes, width); seen {
			d.stroke(a, b, pen{colourOf(i), width, l})
		}
	}
}
