// Package stl reads triangle meshes in STL, as text or binary.
package stl

import (
	"bytes"
	"hash/maphash"
	"math"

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
	// slots is a hash table of one more than each position in Vertices. It takes
	// a fraction of the memory of a map, whose cache misses would take most of the time.
	slots []uint32
}

func (s *solid) add(corners *[3]geom.Vec3) error {
	if len(s.Triangles) >= limit.Triangles {
		return limit.ErrTriangles
	}
	s.Triangles = grow.Append(s.Triangles, [3]uint32{s.number(corners[0]), s.number(corners[1]), s.number(corners[2])})
	return nil
}

// number returns the position of a vertex, which it adds if it is new.
func (s *solid) number(p geom.Vec3) uint32 {
	if 2*len(s.Vertices) >= len(s.slots) {
		s.slots = make([]uint32, max(2*len(s.slots), 16))
		for i, known := range s.Vertices {
			*s.slot(known) = uint32(i + 1)
		}
	}
	slot := s.slot(p)
	if *slot == 0 {
		s.Vertices = grow.Append(s.Vertices, p)
		*slot = uint32(len(s.Vertices))
	}
	return *slot - 1
}

var seed = maphash.MakeSeed()

// slot returns the slot that holds p, or else the empty one where it belongs.
func (s *solid) slot(p geom.Vec3) *uint32 {
	mask := uint64(len(s.slots) - 1)
	bits := [3]uint64{math.Float64bits(p.X + 0), math.Float64bits(p.Y + 0), math.Float64bits(p.Z + 0)} // adding 0 makes -0 the same as 0
	for i := maphash.Comparable(seed, bits); ; i++ {
		slot := &s.slots[i&mask]
		if *slot == 0 || s.Vertices[*slot-1] == p {
			return slot
		}
	}
}

// finish adds the solid to b, and leaves it empty.
func (s *solid) finish(b *model.Builder) error {
	mesh := s.Mesh
	mesh.Vertices, mesh.Triangles = grow.Trim(mesh.Vertices), grow.Trim(mesh.Triangles)
	*s = solid{}
	b.Ignore("normals", len(mesh.Triangles))
	return b.Mesh(mesh)
}
