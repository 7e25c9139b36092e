package stl

import (
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

const (
	headerBytes = 84 // free text, then the count of facets
	facetBytes  = 50 // a normal, three corners, and two bytes that may hold a colour
)

func facetCount(header []byte) int64 {
	return int64(binary.LittleEndian.Uint32(header[headerBytes-4:]))
}

// vector returns a facet's normal for 0, and its corners for 1 to 3.
func vector(facet []byte, i int) geom.Vec3 {
	var xyz [3]float32
	for axis := range xyz {
		xyz[axis] = math.Float32frombits(binary.LittleEndian.Uint32(facet[12*i+4*axis:]))
	}
	return geom.FromArray(xyz)
}

// isBinary has no signature to go by. A short file must have the size that its
// count gives, and in a long one nearly all normals have the length 0 or 1.
func isBinary(head []byte) bool {
	if len(head) < headerBytes+facetBytes || facetCount(head) > limit.Triangles {
		return false
	}
	size := headerBytes + facetCount(head)*facetBytes
	if len(head) < codec.HeadBytes || size < codec.HeadBytes {
		return size == int64(len(head))
	}
	odd := 0
	for rest := head[headerBytes:]; len(rest) >= facetBytes; rest = rest[facetBytes:] {
		length := vector(rest, 0).Len()
		if length != 0 && !(math.Abs(length-1) < 0.01) || vector(rest, 1) == vector(rest, 2) {
			odd++
		}
	}
	return odd < len(head)/facetBytes/10
}

func readBinary(in *codec.Input, b *model.Builder) error {
	data := scan.NewBinary(in.Reader, 0)
	header, err := data.Take(headerBytes, "the header")
	if err != nil {
		return err
	}
	count := facetCount(header)
	if title := strings.Trim(scan.Text(header[:headerBytes-4]), " \x00"); title != "" {
		b.Metadata("stl.header", model.Text(codec.OneLine(title)))
		b.Unit = codec.DeclaredUnit(title)
	}
	words := &model.Column{Name: "attribute", Scope: model.PerTriangle, Type: reflect.Uint16}
	what := fmt.Sprintf("its %d facets", count)
	s := solid{Mesh: model.Mesh{Source: model.Number(0)}}
	// A program that writes to a pipe cannot go back to fill in the count, and leaves it 0.
	for i := int64(0); i < count || count == 0 && !data.AtEnd(); i++ {
		facet, err := data.Take(facetBytes, what)
		if err != nil {
			return err
		}
		corners := [3]geom.Vec3{vector(facet, 1), vector(facet, 2), vector(facet, 3)}
		if !corners[0].IsFinite() || !corners[1].IsFinite() || !corners[2].IsFinite() {
			return data.Errorf("facet %d has a corner that is not finite", i)
		}
		if word := binary.LittleEndian.Uint16(facet[facetBytes-2:]); word != 0 {
			words.Set(len(s.Triangles), model.Int(int64(word)))
		}
		if err := s.add(&corners); err != nil {
			return data.Wrap(err)
		}
	}
	if words.Count() > 0 {
		s.Columns = []*model.Column{words}
	}
	more, _ := in.Peek(facetBytes) // a failure comes back at the next read
	if len(more) == facetBytes {
		b.Warn(fmt.Sprintf("the header counts %d facets, and what follows them at offset %d is not read", count, data.Offset))
	}
	return s.finish(b)
}
