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

// drawLines draws the centre lines of tubes too, so that none is too thin to see.
func (d *drawing) drawLines(ctx context.Context) {
	for _, part := range d.doc.Parts {
		if part.Mesh != nil {
			continue
		}
		for line := range part.Model.Lines() {
			d.drawSpan(ctx, wholeLine(part, line), d.lineWidth(), sceneLevel, d.colourOf)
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
func (d *drawing) drawSpan(ctx context.Context, span graze.Span, width float64, l level, colourOf func(graze.Hit) colour) {
	element := graze.Element{Shape: span.Shape, Kind: span.Kind, Line: span.Line, Tag: span.Tag}
	part := document.PartOf(element)
	if span.Kind == graze.KindTriangle {
		d.drawEdges(part.Triangle(span.Line), pen{colourOf(graze.Hit{Element: element}), 1, l})
		return
	}
	if span.Kind == graze.KindPoint {
		width += pointGrowth
	}
	last := max(len(part.Model.Line(span.Line))-2, 0)
	for i := min(int(span.From), last); i <= min(int(span.To), last) && ctx.Err() == nil; i++ {
		element.Segment = i
		if d.doc.Filter.Accept != nil && !d.doc.Filter.Accept(element) {
			continue
		}
		s := part.Segment(span.Line, i)
		s = geom.Segment{A: s.At(max(span.From-float64(i), 0)), B: s.At(min(span.To-float64(i), 1))}
		a, b, seen := d.project(s, d.doc.Filter.Planes, width)
		if seen {
			d.stroke(a, b, pen{colourOf(graze.Hit{Element: element, T: 0.5}), width, l})
		}
	}
}

// drawEdges outlines a triangle.
func (d *drawing) drawEdges(corners [3]geom.Vec3, p pen) {
	for i, corner := range corners {
		a, b, seen := d.project(geom.Segment{A: corner, B: corners[(i+1)%3]}, d.doc.Filter.Planes, p.width)
		if seen {
			d.stroke(a, b, p)
		}
	}
}
