package document

import (
	"slices"

	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// clipTriangle returns the corners of what planes keep of a triangle.
func clipTriangle(triangle [3]geom.Vec3, planes []geom.Plane) []geom.Vec3 {
	polygon := triangle[:]
	for _, plane := range planes {
		polygon = plane.ClipPolygon(nil, polygon)
	}
	return polygon
}

// cutMesh returns what planes keep of some of the part's triangles, with the mesh's columns.
func (p *Part) cutMesh(triangles []piece, planes []geom.Plane) model.Mesh {
	mesh := *p.Mesh
	mesh.Vertices, mesh.Triangles = slices.Clip(mesh.Vertices), nil
	var parents []int    // of each new triangle
	var added []position // where each new vertex is
	for _, t := range triangles {
		whole := p.Triangle(t.line)
		polygon := clipTriangle(whole, planes)
		if slices.Equal(polygon, whole[:]) {
			mesh.Triangles, parents = append(mesh.Triangles, p.Mesh.Triangles[t.line]), append(parents, t.line)
			continue
		}
		corners := make([]uint32, len(polygon))
		for i, point := range polygon {
			old := slices.Index(whole[:], point)
			if old >= 0 {
				corners[i] = p.Mesh.Triangles[t.line][old]
			} else {
				corners[i] = uint32(len(mesh.Vertices))
				mesh.Vertices, added = append(mesh.Vertices, point), append(added, position{line: t.line, point: point})
			}
			if i >= 2 {
				mesh.Triangles, parents = append(mesh.Triangles, [3]uint32{corners[0], corners[i-1], corners[i]}), append(parents, t.line)
			}
		}
	}
	if slices.Equal(mesh.Triangles, p.Mesh.Triangles) {
		return *p.Mesh
	}
	mesh.FaceSizes, mesh.FaceCorners, mesh.Columns = nil, nil, nil
	if mesh.Junctions != nil {
		mesh.Junctions = slices.Concat(mesh.Junctions, make([]uint32, len(added)))
	}
	for _, c := range p.Mesh.Columns {
		mesh.Columns = append(mesh.Columns, p.cutColumn(c, parents, added))
	}
	return mesh
}

func (p *Part) cutColumn(c *model.Column, parents []int, added []position) *model.Column {
	cut := &model.Column{Name: c.Name, Scope: c.Scope, Type: c.Type}
	if c.Scope == model.PerTriangle {
		for row, parent := range parents {
			cut.Set(row, c.At(parent))
		}
		return cut
	}
	for row, v := range c.All() {
		cut.Set(row, v)
	}
	for i, at := range added {
		cut.Set(len(p.Mesh.Vertices)+i, p.cell(c, at))
	}
	return cut
}
