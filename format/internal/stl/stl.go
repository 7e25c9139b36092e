// Package stl reads triangle meshes in STL, as text or binary.
package stl

import (
	"bytes"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/grow"
	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// Format is STL.
var Format = &codec.Format{Name: "stl", Extensions: []string{".stl"}, Sniff: sniff, Read: read}

func sniff(head []byte) codec.Match {
	if !isText(head) {
		return codec.SureIf(isBinary(head))
	}
	first, _ := scan.Field(head)
	return codec.SureIf(bytes.EqualFold(first, []byte("solid")) && bytes.Contains(bytes.ToLower(head), []byte("outer loop")))
}

// isText looks for the zero bytes of a binary file's count and first facets. The
// word "solid" tells nothing: many binary headers start with it too.
func isText(head []byte) bool {
	return bytes.IndexByte(head[:min(len(head), headerBytes+2*facetBytes)], 0) < 0
}

func read(in *codec.Input, b *model.Builder) error {
	b.HasZ = true
	head, _ := in.Peek(codec.HeadBytes) // a failure comes back at the next read
	if isText(head) {
		return readText(in, b)
	}
	return readBinary(in, b)
}

// A solid is a mesh in the making. STL repeats a corner for each facet that
// touches it, so equal positions become one vertex.
type solid struct {
	model.Mesh
	numbers map[geom.Vec3]uint32
}

func (s *solid) add(corners *[3]geom.Vec3) error {
	if len(s.Triangles) >= limit.Triangles {
		return limit.ErrTriangles
	}
	if s.numbers == nil {
		s.numbers = map[geom.Vec3]uint32{}
	}
	var triangle [3]uint32
	for i, p := range corners {
		number, known := s.numbers[p]
		if !known {
			number = uint32(len(s.Vertices))
			s.numbers[p], s.Vertices = number, grow.Append(s.Vertices, p)
		}
		triangle[i] = number
	}
	s.Triangles = grow.Append(s.Triangles, triangle)
	return nil
}

// finish adds the solid to b, and leaves it empty.
func (s *solid) finish(b *model.Builder) error {
	mesh := s.Mesh
	mesh.Vertices, mesh.Triangles = grow.Trim(mesh.Vertices), grow.Trim(mesh.Triangles)
	*s = solid{}
	b.Ignore("normals", len(mesh.Triangles))
	return b.Mesh(mesh)
}
