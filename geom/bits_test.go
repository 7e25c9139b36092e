package geom_test

import (
	"encoding/binary"
	"hash/fnv"
	"math"
	"testing"

	"github.com/graze/graze/geom"
)

// The hash has no meaning of its own, and changes with any kernel's rounding. What
// matters is that every platform agrees on it: an unwrapped product breaks that on arm64.
func TestSameBitsOnEveryPlatform(t *testing.T) {
	s, hash := newSource(0), fnv.New64a()
	for range 1000 {
		p := s.aimedPoints()
		for _, kernel := range kernels {
			hash.Write(binary.LittleEndian.AppendUint64(nil, math.Float64bits(kernel.call(&p))))
		}
	}
	checkEqual(t, "hash", hash.Sum64(), 0xccff85b14f3d91d2)
}

// aimedPoints returns points for which most rays hit, like those that an index lets through.
func (s source) aimedPoints() [5]geom.Vec3 {
	p := [5]geom.Vec3{s.vec(), {}, s.vec(), s.vec(), s.vec()}
	p[1] = segment(segment(p[2], p[3]).At(s.Float64()), p[4]).At(0.02)
	return p
}
