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
	// slots is a hash table, whose length is a power of two. It misses the cache
	// once for a new vertex, where a map does so several times.
	slots []slot
}

type slot struct {
	hash   uint32
	vertex uint32 // from 1, or 0 if the slot is empty
}

func (s *solid) add(corners *[3]geom.Vec3) error {
	if len(s.Triangles) >= limit.Triangles {
		return limit.ErrTriangles
	}
	s.Triangles = grow.Append(s.Triangles, [3]uint32{s.number(corners[0]), s.number(corners[1]), s.number(corners[2])})
	return nil
}

var seed = maphash.MakeSeed()

// number returns the position of a vertex, which it adds if it is new.
func (s *solid) number(p geom.Vec3) uint32 {
	if 3*len(s.Vertices) >= 2*len(s.slots) {
		s.doubleSlots()
	}
	bits := [3]uint64{math.Float64bits(p.X + 0), math.Float64bits(p.Y + 0), math.Float64bits(p.Z + 0)} // adding 0 makes -0 the same as 0
	hash, mask := uint32(maphash.Comparable(seed, bits)), uint32(len(s.slots)-1)
	for i := hash; ; i++ {
		at := &s.slots[i&mask]
		if at.vertex == 0 {
			s.Vertices = grow.Append(s.Vertices, p)
			*at = slot{hash, uint32(len(s.Vertices))}
			return at.vertex - 1
		}
		if at.hash == hash && s.Vertices[at.vertex-1] == p {
			return at.vertex - 1
		}
	}
}

// doubleSlots goes through the slots in order, and so fills the new ones nearly in order.
func (s *solid) doubleSlots() {
	old := s.slots
	s.slots = make([]slot, max(2*len(old), 16))
	mask := uint32(len(s.slots) - 1)
	for _, known := range old {
		if known.vertex == 0 {
			continue
		}
		i := known.hash
		for s.slots[i&mask].vertex != 0 {
			i++
		}
		s.slots[i&mask] = known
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
