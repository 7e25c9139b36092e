package format

import (
	"github.com/graze/graze"
	"github.com/graze/graze/curve"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// Shapes returns a model as shapes to add to a scene. They hold copies of its
// coordinates, and have no width.
//
// The first shape has all the lines and points with their curves and radii, unless there
// are none. Its Tag is m, and a hit's Line and Segment are those that
// [model.Model.Name] and [model.Model.Source] take. A shape for each mesh
// follows, in order, with the *[model.Mesh] as its Tag.
func Shapes(m *model.Model) []graze.Shape {
	var shapes []graze.Shape
	if m.Lines() > 0 {
		shapes = append(shapes, graze.Shape{Geometry: lineGeometry(m), Tag: m})
	}
	for i := range m.Meshes {
		mesh := &m.Meshes[i]
		shapes = append(shapes, graze.Shape{Geometry: meshGeometry(mesh), Tag: mesh})
	}
	return shapes
}

func lineGeometry(m *model.Model) *graze.Geometry {
	var g *graze.Geometry
	switch {
	case m.Lines() == len(m.Vertices):
		g = graze.Points(m.Vertices)
	case m.Curves() > 0 || m.Frame != nil:
		paths := make([]curve.Path, m.Lines())
		for i := range paths {
			paths[i] = m.Path(i)
		}
		g = graze.Paths(paths)
	default:
		lines := make([][]geom.Vec3, m.Lines())
		for i := range lines {
			lines[i] = m.Line(i)
		}
		g = graze.Polylines(lines)
	}
	if m.Radii != nil {
		g = g.WithRadii(m.Radii)
	}
	return g
}

func meshGeometry(mesh *model.Mesh) *graze.Geometry {
	indices := make([]uint32, 0, 3*len(mesh.Triangles))
	for _, triangle := range mesh.Triangles {
		indices = append(indices, triangle[:]...)
	}
	if len(mesh.Vertices) <= len(indices) {
		return graze.Mesh(mesh.Vertices, indices)
	}
	// Thousands of small meshes may share one pool of vertices: copy only the corners.
	corners := make([]geom.Vec3, len(indices))
	for i, index := range indices {
		if int64(index) >= int64(len(mesh.Vertices)) {
			return graze.Mesh(mesh.Vertices, indices) // which reports the fault
		}
		corners[i], indices[i] = mesh.Vertices[index], uint32(i)
	}
	return graze.Mesh(corners, indices)
}
