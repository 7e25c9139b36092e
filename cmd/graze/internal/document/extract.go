package document

import (
	"fmt"
	"slices"

	"github.com/graze/graze"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// Extract returns what the criteria keep of a model, cut at the planes. A line
// may come out in several pieces. Layers must be spelled exactly.
func (c Criteria) Extract(m *model.Model) (*model.Model, error) {
	if c.All() {
		return m, nil
	}
	b, test := model.Builder{HasZ: m.HasZ, Frame: m.Frame}, c.matcher(m)
	for line := range m.Lines() {
		if err := test.copyLine(&b, line); err != nil {
			return nil, err
		}
	}
	for i, mesh := range m.Meshes {
		if !test.keepsMesh(&m.Meshes[i]) {
			continue
		}
		if err := b.Mesh(clipMesh(mesh, c.Planes)); err != nil {
			return nil, err
		}
	}
	kept := b.Model()
	kept.Format, kept.Skipped, kept.Warnings = m.Format, m.Skipped, m.Warnings
	return kept, nil
}

// Extract returns a selection as a model: the spans themselves or, without
// parts, all that the subset keeps of their lines.
func (s *Subset) Extract(spans []graze.Span, parts bool) (*model.Model, error) {
	b := model.Builder{HasZ: slices.ContainsFunc(s.Files, func(f File) bool { return f.Model.HasZ })}
	for ofPart := range groups(spans, func(a, b graze.Span) bool { return a.Shape == b.Shape }) {
		part := ofPart[0].Tag.(*Part)
		if err := s.copySpans(&b, part, ofPart, parts); err != nil {
			return nil, fmt.Errorf("%s: %w", part.Name, err)
		}
	}
	return b.Model(), nil
}

func (s *Subset) copySpans(b *model.Builder, part *Part, spans []graze.Span, parts bool) error {
	if part.Mesh != nil {
		mesh := *part.Mesh
		mesh.Triangles = nil
		for _, span := range spans {
			mesh.Triangles = append(mesh.Triangles, part.Mesh.Triangles[span.Line])
		}
		return b.Mesh(clipMesh(mesh, s.Filter.Planes))
	}
	test := s.criteria.matcher(part.Model)
	for i, span := range spans {
		var err error
		switch {
		case parts && (span.From < span.To || span.Kind == graze.KindPoint): // a mere touch is no part
			err = b.Copy(part.Model, span.Line, span.From, span.To)
		case !parts && (i == 0 || span.Line != spans[i-1].Line):
			err = test.copyLine(b, span.Line)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// groups yields each longest stretch of items that are alike.
func groups[T any](items []T, alike func(a, b T) bool) func(func([]T) bool) {
	return func(yield func([]T) bool) {
		for start, end := 0, 1; start < len(items); end++ {
			if end < len(items) && alike(items[start], items[end]) {
				continue
			}
			if !yield(items[start:end]) {
				return
			}
			start = end
		}
	}
}

// copyLine adds what the criteria keep of a line. Where it only touches a plane
// from outside, that is nothing.
func (t *matcher) copyLine(b *model.Builder, line int) error {
	vertices := t.m.Line(line)
	var pieces [][2]float64 // from and to, in segments
	for _, r := range t.appendRuns(nil, line) {
		for i := r.first; i < r.end; i++ {
			from, to := 0.0, 1.0
			for _, plane := range t.Planes {
				from, to = geom.ClipInterval(from, to, plane.Distance(vertices[i]), plane.Distance(vertices[min(i+1, len(vertices)-1)]))
			}
			if from >= to {
				continue
			}
			from, to = float64(i)+from, float64(i)+to
			if n := len(pieces); n > 0 && pieces[n-1][1] == from {
				pieces[n-1][1] = to
			} else {
				pieces = append(pieces, [2]float64{from, to})
			}
		}
	}
	for _, piece := range pieces {
		if err := b.Copy(t.m, line, piece[0], piece[1]); err != nil {
			return err
		}
	}
	return nil
}

// clipMesh cuts each triangle to each plane in turn, which leaves none, one or two.
func clipMesh(mesh model.Mesh, planes []geom.Plane) model.Mesh {
	for _, plane := range planes {
		vertices, triangles := slices.Clip(mesh.Vertices), mesh.Triangles
		mesh.Triangles = nil
		var polygon []geom.Vec3
		var corners []uint32
		for _, triangle := range triangles {
			whole := [3]geom.Vec3{vertices[triangle[0]], vertices[triangle[1]], vertices[triangle[2]]}
			polygon, corners = plane.ClipPolygon(polygon[:0], whole[:]), corners[:0]
			for _, p := range polygon {
				if old := slices.Index(whole[:], p); old >= 0 {
					corners = append(corners, triangle[old])
				} else {
					corners, vertices = append(corners, uint32(len(vertices))), append(vertices, p)
				}
			}
			for i := 2; i < len(corners); i++ {
				mesh.Triangles = append(mesh.Triangles, [3]uint32{corners[0], corners[i-1], corners[i]})
			}
		}
		mesh.Vertices = vertices
	}
	return mesh
}
