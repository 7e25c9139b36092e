package document

import (
	"slices"

	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// All reports whether the criteria keep everything.
func (c Criteria) All() bool { return len(c.Layers) == 0 && len(c.Planes) == 0 && c.Sources.All() }

// Extract returns what the criteria keep of a model, cut at the planes. A line
// may come out in several pieces. Layers must be spelled exactly.
func (c Criteria) Extract(m *model.Model) (*model.Model, error) {
	if c.All() {
		return m, nil
	}
	b := model.Builder{HasZ: m.HasZ, Frame: m.Frame}
	keeps := c.keepsLayer()
	for line := range m.Lines() {
		if !keeps(m.Layer(line)) {
			continue
		}
		for _, piece := range c.Pieces(m, line) {
			if err := b.Copy(m, line, piece.From, piece.To); err != nil {
				return nil, err
			}
		}
	}
	for _, mesh := range m.Meshes {
		if keeps(mesh.Layer) && c.Sources.Contains(mesh.Source) {
			if err := b.Mesh(clipMesh(mesh, c.Planes)); err != nil {
				return nil, err
			}
		}
	}
	kept := b.Model()
	kept.Format, kept.Skipped, kept.Warnings = m.Format, m.Skipped, m.Warnings
	return kept, nil
}

// A Piece is part of a line. Positions count segments: 2.5 is the middle of segment 2.
type Piece struct{ From, To float64 }

// Pieces returns what the planes and the sources keep of a line. Where a line
// only touches a plane from outside, nothing is kept.
func (c Criteria) Pieces(m *model.Model, line int) (pieces []Piece) {
	vertices := m.Line(line)
	last := len(vertices) - 1
	for i := range max(last, 1) {
		from, to := clipSegment(vertices[i], vertices[min(i+1, last)], c.Planes)
		if from >= to || !c.Sources.Contains(m.Source(line, i)) {
			continue
		}
		piece := Piece{float64(i) + from, float64(i) + to}
		if n := len(pieces); n > 0 && pieces[n-1].To == piece.From {
			pieces[n-1].To = piece.To
		} else {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

// clipSegment returns the parameters between which a segment is inside all planes.
func clipSegment(a, b geom.Vec3, planes []geom.Plane) (from, to float64) {
	from, to = 0, 1
	for _, plane := range planes {
		switch da, db := plane.Distance(a), plane.Distance(b); {
		case da < 0 && db < 0:
			return 0, 0
		case da < 0:
			from = max(from, da/(da-db))
		case db < 0:
			to = min(to, da/(da-db))
		}
	}
	return from, to
}

// clipMesh cuts each triangle to each plane in turn, which leaves none, one or two.
func clipMesh(mesh model.Mesh, planes []geom.Plane) model.Mesh {
	for _, plane := range planes {
		vertices, triangles := slices.Clip(mesh.Vertices), mesh.Triangles
		mesh.Triangles = nil
		var corners []uint32
		for _, triangle := range triangles {
			corners = corners[:0]
			for i, index := range triangle {
				edge := geom.Segment{A: vertices[index], B: vertices[triangle[(i+1)%3]]}
				da, db := plane.Distance(edge.A), plane.Distance(edge.B)
				if da >= 0 {
					corners = append(corners, index)
				}
				if da < 0 && db > 0 || da > 0 && db < 0 {
					corners = append(corners, uint32(len(vertices)))
					vertices = append(vertices, edge.At(da/(da-db)))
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
