package document

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/graze/graze"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// Extract returns what resolved criteria keep of a model, cut at the planes. A
// line may come out in several pieces.
func (c Criteria) Extract(m *model.Model) (*model.Model, error) {
	if c.All() {
		return m, nil
	}
	var pieces []piece
	test := c.matcher()
	for _, part := range (File{Model: m}).parts() {
		pieces = part.appendPieces(pieces, test.runs(part), c.Planes)
	}
	kept, err := assemble([]File{{Model: m}}, pieces, c.Planes)
	if err != nil {
		return nil, err
	}
	kept.Format, kept.Metadata = m.Format, m.Metadata
	kept.Skipped, kept.Ignored, kept.Warnings = m.Skipped, m.Ignored, m.Warnings
	return kept, nil
}

// Extract returns a selection as a model: the spans themselves or, without
// parts, all that the subset keeps of their lines.
func (s *Subset) Extract(spans []graze.Span, parts bool) (*model.Model, error) {
	var pieces []piece
	test := s.criteria.matcher()
	for i, span := range spans {
		part := span.Tag.(*Part)
		switch {
		case parts && (span.From < span.To || span.Kind != graze.KindLine): // a mere touch is no part
			pieces = append(pieces, piece{part, span.Line, span.From, span.To})
		case !parts && (i == 0 || span.Shape != spans[i-1].Shape || span.Line != spans[i-1].Line):
			pieces = part.appendPieces(pieces, test.appendRuns(nil, part, span.Line), s.Filter.Planes)
		}
	}
	return assemble(s.Files, pieces, s.Filter.Planes)
}

// A piece is a triangle, or a line between two positions, which count segments.
type piece struct {
	part     *Part
	line     int
	from, to float64
}

// appendPieces appends what planes keep of runs. Where a line only touches a
// plane from outside, that is nothing. Triangles are cut later.
func (p *Part) appendPieces(pieces []piece, runs []run, planes []geom.Plane) []piece {
	for _, r := range runs {
		if p.Mesh != nil {
			pieces = append(pieces, piece{part: p, line: r.line})
			continue
		}
		first := len(pieces)
		for i := r.first; i < r.end; i++ {
			from, to := clipSegment(p.Segment(r.line, i), planes)
			if from >= to {
				continue
			}
			from, to = float64(i)+from, float64(i)+to
			last := len(pieces) - 1
			if last >= first && pieces[last].to == from {
				pieces[last].to = to
			} else {
				pieces = append(pieces, piece{p, r.line, from, to})
			}
		}
	}
	return pieces
}

// clipSegment returns the parameters between which a segment is inside all planes.
func clipSegment(s geom.Segment, planes []geom.Plane) (from, to float64) {
	from, to = 0, 1
	for _, plane := range planes {
		from, to = geom.ClipInterval(from, to, plane.Distance(s.A), plane.Distance(s.B))
	}
	return from, to
}

// assemble returns pieces of files as one model. The pieces of a record stay together.
func assemble(files []File, pieces []piece, planes []geom.Plane) (*model.Model, error) {
	slices.SortStableFunc(pieces, func(a, b piece) int {
		if a.part.file != b.part.file {
			return a.part.file - b.part.file
		}
		return a.part.record(a.line) - b.part.record(b.line)
	})
	var b model.Builder
	for len(pieces) > 0 {
		first, count := pieces[0], 1
		var err error
		if first.part.Mesh == nil {
			err = b.Copy(first.part.Model, first.line, first.from, first.to)
		} else {
			for count < len(pieces) && pieces[count].part == first.part {
				count++
			}
			err = b.Mesh(first.part.cutMesh(pieces[:count], planes))
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", first.part.provenance(first.line).Title(), err)
		}
		pieces = pieces[count:]
	}
	return finish(&b, files), nil
}

// finish returns what has been built from files, in their coordinates.
func finish(b *model.Builder, files []File) *model.Model {
	m := b.Model()
	m.HasZ, m.CRS = false, ""
	for _, file := range files {
		from := file.Model
		m.HasZ, m.Geographic = m.HasZ || from.HasZ, m.Geographic || from.Geographic
		m.Frame, m.CRS, m.Unit = cmp.Or(m.Frame, from.Frame), cmp.Or(m.CRS, from.CRS), cmp.Or(m.Unit, from.Unit)
	}
	if CheckSystems(files) != nil {
		m.CRS = ""
	}
	return m
}
