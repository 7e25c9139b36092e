package model

import (
	"fmt"

	"github.com/graze/graze/format/internal/grow"
	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/geom"
)

// Mesh adds a mesh, less the vertices that no triangle uses. It may keep the
// mesh's slices, and never changes them. A mesh with no triangle is dropped, and
// an index out of range is an error.
func (b *Builder) Mesh(mesh Mesh) error {
	if len(mesh.Triangles) == 0 {
		return nil
	}
	if len(mesh.Triangles) > limit.Triangles-b.triangles {
		return limit.ErrTriangles
	}
	// Many small meshes may share one long list of vertices, so the work must not depend on its length.
	if more := len(mesh.Vertices) - len(b.renumbered); more > 0 {
		b.renumbered = append(b.renumbered, make([]uint32, more)...)
	}
	var used []uint32
	defer func() {
		for _, corner := range used {
			b.renumbered[corner] = 0
		}
	}()
	for _, triangle := range mesh.Triangles {
		for _, corner := range triangle {
			switch {
			case uint64(corner) >= uint64(len(mesh.Vertices)):
				return fmt.Errorf("a triangle uses vertex %d, and there are only %d", corner, len(mesh.Vertices))
			case b.renumbered[corner] != 0:
			case !mesh.Vertices[corner].IsFinite():
				return notFinite(mesh.Vertices[corner])
			default:
				used = grow.Append(used, corner)
				b.renumbered[corner] = uint32(len(used))
				b.HasZ = b.HasZ || mesh.Vertices[corner].Z != 0
			}
		}
	}
	if len(used) < len(mesh.Vertices) {
		mesh = b.compact(mesh, used)
	}
	b.triangles += len(mesh.Triangles)
	b.m.Meshes = append(b.m.Meshes, mesh)
	return nil
}

// compact returns a mesh with only the used vertices, which b.renumbered counts from 1.
func (b *Builder) compact(mesh Mesh, used []uint32) Mesh {
	vertices, triangles := make([]geom.Vec3, len(used)), make([][3]uint32, len(mesh.Triangles))
	for i, corner := range used {
		vertices[i] = mesh.Vertices[corner]
	}
	for i, triangle := range mesh.Triangles {
		for j, corner := range triangle {
			triangles[i][j] = b.renumbered[corner] - 1
		}
	}
	mesh.Vertices, mesh.Triangles = vertices, triangles
	return mesh
}
