package document

import (
	"cmp"
	"fmt"
	"math"

	"github.com/graze/graze"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// A Provenance is a line, a piece of one, or a mesh, as its file knows it.
type Provenance struct {
	// Part is nil for a line that was drawn.
	Part        *Part
	Name, Layer string
	// Line counts the file's lines and points from 0, or for a triangle its triangles.
	Line int
	// trace has, for each vertex of a line that an edit has renumbered, its position on the file's line.
	trace []float64
}

func (p *Part) provenance(line int) Provenance {
	return Provenance{Part: p, Name: p.name(line), Layer: p.layer(line), Line: p.firstTriangle + line}
}

// IsMesh reports whether it is a mesh, and not a line or a point.
func (p Provenance) IsMesh() bool { return p.Part != nil && p.Part.Mesh != nil }

// FileIndex returns the file's place among the document's. A line that was drawn goes with the first.
func (p Provenance) FileIndex() int {
	if p.Part == nil {
		return 0
	}
	return p.Part.file
}

// SourceOf returns the record that a segment came from.
func (p Provenance) SourceOf(segment int) model.Source {
	if p.Part == nil {
		return model.Source{}
	}
	at := p.position(segment, 0, geom.Vec3{})
	return p.Part.source(at.line, at.segment)
}

// position takes a place on an edited line to the file's line. A segment goes with
// the one that holds its middle, and a piece of a closed line may run on through its start.
func (p Provenance) position(segment int, t float64, point geom.Vec3) position {
	line := p.Line - p.Part.firstTriangle
	if last := len(p.trace) - 1; last >= 0 {
		from, to := p.trace[min(segment, last)], p.trace[min(segment+1, last)]
		start := max(math.Ceil((from+to)/2)-1, 0)
		segment, t = int(start), min(max(from+float64(t*(to-from))-start, 0), 1)
	}
	return position{line, segment % p.Part.segments(line), t, point}
}

// describe names a segment in a message.
func (p Provenance) describe(segment int) string {
	source := p.SourceOf(segment)
	if source == (model.Source{}) {
		return p.Title()
	}
	return "record " + source.String()
}

// Title returns the name, or something to call it by.
func (p Provenance) Title() string {
	if p.IsMesh() {
		return cmp.Or(p.Name, "mesh")
	}
	kind := graze.KindLine
	if p.Part != nil {
		kind = p.Part.element(p.Line, 0).Kind
	}
	return cmp.Or(p.Name, fmt.Sprint(kind, " ", p.Line))
}

// A Place is a hit in the terms of its file.
type Place struct {
	Provenance
	// File is empty for a line that was drawn.
	File    string
	Kind    graze.Kind
	Segment int
	T       float64
	Point   geom.Vec3
	// Along is the length from the start of the line.
	Along  float64
	Source model.Source
	// Degrees is Point as longitude, latitude and altitude, if Geographic is set.
	Degrees    geom.Vec3
	Geographic bool
}

// Locate leads from a hit in the document's scene back to the file.
func (d *Document) Locate(h graze.Hit) Place {
	return d.place(h, PartOf(h.Element).provenance(h.Line))
}

// LocatePosition locates a position on a span's line, counted in segments. The place has no point.
func (d *Document) LocatePosition(span graze.Span, position float64) Place {
	e := graze.Element{Shape: span.Shape, Kind: span.Kind, Line: span.Line, Tag: span.Tag}
	if span.Kind == graze.KindLine {
		e.Segment = min(int(position), PartOf(e).segments(e.Line)-1)
	}
	return d.Locate(graze.Hit{Element: e, T: position - float64(e.Segment)})
}

func (d *Document) place(h graze.Hit, origin Provenance) Place {
	p := Place{Provenance: origin, Kind: h.Kind, Segment: h.Segment, T: h.T, Point: h.Point, Source: origin.SourceOf(h.Segment)}
	p.Along, _ = d.Scene.Along(h) // 0 for a hit that an edit has outdated
	if origin.Part == nil {
		return p
	}
	p.File = origin.Part.Name
	frame := origin.Part.Model.Frame
	if frame != nil {
		p.Degrees, p.Geographic = frame.ToDegrees(h.Point), true
	}
	return p
}
