package model

import (
	"fmt"
	"slices"

	"github.com/graze/graze/format/internal/grow"
	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/geom"
)

// Mesh adds a mesh, less the vertices that no triangle uses. It may keep the
// mesh's slices, and never changes them. A mesh with no triangle is dropped, and
// an index out of range is an error.
//
// A mesh from another model gets a copy of its record, as a line does in
// [Builder.Copy]. Faces that do not add up to the triangles are dropped.
func (b *Builder) Mesh(mesh Mesh) error {
	if len(mesh.Triangles) == 0 {
		return nil
	}
	if len(mesh.Triangles) > limit.Triangles-b.triangles {
		return limit.ErrTriangles
	}
	if mesh.Junctions != nil && len(mesh.Junctions) != len(mesh.Vertices) {
		return fmt.Errorf("there are %d junctions for %d vertices", len(mesh.Junctions), len(mesh.Vertices))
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
	if !b.facesFit(&mesh) {
		mesh.FaceSizes, mesh.FaceCorners = nil, nil
	}
	if len(used) < len(mesh.Vertices) {
		mesh = b.compact(mesh, used)
	}
	b.adopt(&mesh)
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
	mesh.FaceCorners = slices.Clone(mesh.FaceCorners)
	for i, corner := range mesh.FaceCorners {
		mesh.FaceCorners[i] = b.renumbered[corner] - 1
	}
	if all := mesh.Junctions; all != nil {
		mesh.Junctions = make([]uint32, len(used))
		for i, corner := range used {
			mesh.Junctions[i] = all[corner]
		}
	}
	mesh.Columns = slices.Clone(mesh.Columns)
	for i, c := range mesh.Columns {
		if c.Scope == PerVertex {
			mesh.Columns[i] = c.empty()
			for row, corner := range used {
				mesh.Columns[i].Set(row, c.At(int(corner)))
			}
		}
	}
	return mesh
}

// facesFit reports whether a mesh's faces can be those of its triangles, whose
// corners are in b.renumbered.
func (b *Builder) facesFit(mesh *Mesh) bool {
	corners := 0
	for _, size := range mesh.FaceSizes {
		if size < 3 {
			return false
		}
		corners += int(size)
	}
	unused := func(corner uint32) bool {
		return uint64(corner) >= uint64(len(mesh.Vertices)) || b.renumbered[corner] == 0
	}
	return corners == len(mesh.FaceCorners) && corners-2*len(mesh.FaceSizes) == len(mesh.Triangles) &&
		!slices.ContainsFunc(mesh.FaceCorners, unused)
}

// adopt gives a mesh its record and its junctions in the model that is being built.
func (b *Builder) adopt(mesh *Mesh) {
	b.follow(mesh.records, mesh.record)
	b.note(meshCode)
	mesh.records = nil
	if b.record.isOpen {
		mesh.records, mesh.record = b.m.records, b.m.records.count-1
	}
	if base := b.junctionBase(mesh.owner); base > 0 {
		mesh.Junctions = slices.Clone(mesh.Junctions)
		for i, junction := range mesh.Junctions {
			if junction != 0 {
				mesh.Junctions[i] += uint32(base)
			}
		}
	}
	if len(mesh.Junctions) > 0 {
		b.m.lastJunction = max(b.m.lastJunction, int(slices.Max(mesh.Junctions)))
	}
}

// Value returns the value that one of a mesh's Columns, or an attribute of its
// model, has at a point of a triangle. Numbers PerVertex are interpolated, and
// all else PerVertex is that of the nearest corner.
func (mesh *Mesh) Value(c *Column, triangle int, p geom.Vec3) Value {
	switch c.Scope {
	case PerRecord:
		return c.At(mesh.Record())
	case PerTriangle:
		return c.At(triangle)
	default:
	}
	corners := mesh.Triangles[triangle]
	var sum, total, heaviest float64
	var nearest Value
	numbers, same := true, true
	for i, corner := range corners {
		// A corner's weight is the area of the triangle opposite it.
		weight := mesh.Vertices[corners[(i+1)%3]].Sub(p).Cross(mesh.Vertices[corners[(i+2)%3]].Sub(p)).Len()
		v := c.At(int(corner))
		x, isNumber := v.Float()
		numbers, same = numbers && isNumber, same && (i == 0 || v == nearest)
		sum, total = sum+float64(weight*x), total+weight
		if i == 0 || weight > heaviest {
			nearest, heaviest = v, weight
		}
	}
	if !numbers || same || heaviest == total {
		return nearest
	}
	return Float(sum / total)
}
