package las

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
)

// A descriptor says what some of a point's extra bytes hold.
type descriptor struct {
	_ uint16
	// Type counts through extraTypes from 1: for one number, for two, and for
	// three. With 0 the bytes have no type, and Options is how many there are.
	Type, Options uint8
	Name          [32]byte
	_             [4]byte
	NoData        [3][8]byte
	_             [6]float64
	Scale, Offset [3]float64
	_             [32]byte
}

// The bits of Options, which say which fields count.
const hasNoData, hasScale, hasOffset = 1 << 0, 1 << 3, 1 << 4

var extraTypes = [...]scan.Type{
	scan.Uint8, scan.Int8, scan.Uint16, scan.Int16, scan.Uint32, scan.Int32, scan.Uint64, scan.Int64, scan.Float32, scan.Float64,
}

// addExtraBytes makes a column of each number that the file describes in its points' extra bytes.
func (r *reader) addExtraBytes() {
	if len(r.extraBytes) == 0 {
		return
	}
	_, standardBytes := pointFields(r.PointFormat)
	size := int(r.PointBytes) - standardBytes
	fields, used := describe(r.records[extraFields])
	if used > size {
		r.b.Warn(fmt.Sprintf("the file describes %d extra bytes for each point, which has %d; they are not read", used, size))
		fields = nil
	}
	addColumns(r.b, fields)
	unread := size
	for _, f := range fields {
		f.fill(0, r.extraBytes, size)
		unread -= f.stored.Size()
	}
	r.b.Ignore("extra bytes of no known type", unread*(len(r.extraBytes)/size))
}

// describe returns the fields in a list of descriptors, and the bytes that the list covers.
func describe(list []byte) (fields []field, size int) {
	for entry := range slices.Chunk(list, binary.Size(descriptor{})) {
		var d descriptor
		_, err := binary.Decode(entry, order, &d)
		if err != nil || int(d.Type) > 3*len(extraTypes) {
			break // where the later ones start is not known
		}
		if d.Type == 0 {
			size += int(d.Options)
			continue
		}
		stored, components := extraTypes[int(d.Type-1)%len(extraTypes)], int(d.Type-1)/len(extraTypes)+1
		for i := range components {
			name := codec.ComponentName(cmp.Or(text(d.Name[:]), "extra"), i, components)
			fields = append(fields, field{name: name, stored: stored, start: 8 * size, scaling: d.scaling(i), noData: d.noData(stored, i)})
			size += stored.Size()
		}
	}
	return fields, size
}

func (d *descriptor) scaling(component int) *scaling {
	if d.Options&(hasScale|hasOffset) == 0 {
		return nil
	}
	scale, offset := 1.0, 0.0
	if d.Options&hasScale != 0 {
		scale = d.Scale[component]
	}
	if d.Options&hasOffset != 0 {
		offset = d.Offset[component]
	}
	return new(newScaling(scale, offset))
}

// noData returns the stored number that stands for none. The descriptor has it widened to 8 bytes.
func (d *descriptor) noData(stored scan.Type, component int) model.Value {
	if d.Options&hasNoData == 0 {
		return model.Value{}
	}
	if stored == scan.Float32 {
		return model.Float(float64(float32(scan.Float64.Decode(d.NoData[component][:], order))))
	}
	return codec.DecodeValue(stored, d.NoData[component][:], order)
}
