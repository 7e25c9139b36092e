package gltf

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/graze/graze/format/internal/scan"
)

var (
	componentTypes = map[whole]scan.Type{5120: scan.Int8, 5121: scan.Uint8, 5122: scan.Int16, 5123: scan.Uint16, 5125: scan.Uint32, 5126: scan.Float32}
	componentsOf   = map[string]int{"SCALAR": 1, "VEC3": 3, "VEC2": 2, "VEC4": 4, "MAT4": 16}
	// largest gives the value that stands for 1 when normalised, and as an index for a restart.
	largest = [scan.Float64]float64{scan.Int8: math.MaxInt8, scan.Uint8: math.MaxUint8, scan.Int16: math.MaxInt16, scan.Uint16: math.MaxUint16, scan.Uint32: math.MaxUint32}
)

// maxUnpacked bounds the bytes of all accessors that are sparse or have no
// view. No data in the file has to back their counts.
const maxUnpacked = 128 << 20

// An array is an accessor whose elements are all known to be there.
type array struct {
	data                      []byte
	count, stride, components int
	kind                      scan.Type
	normalized                bool
}

// array returns an accessor, which must have a type such as "VEC3".
func (f *file) array(index whole, kind string) (*array, error) {
	a, err := element(f.Accessors, "accessors", index)
	if err != nil {
		return nil, err
	}
	if a.Type != kind {
		err = fmt.Errorf("its type is %s, where %s is needed", scan.Quote(a.Type), kind)
	} else if a.decoded == nil {
		a.decoded, err = f.decode(a)
	}
	return a.decoded, within("accessors", index, err)
}

func (f *file) decode(a *accessor) (*array, error) {
	base, err := f.locate(a.span, a.Count, componentsOf[a.Type])
	if err != nil {
		return nil, err
	}
	base.normalized = a.Normalized && base.kind != scan.Float32
	if a.Sparse == nil && a.BufferView != nil {
		return base, nil
	}
	size := len(base.element(0))
	f.unpacked += int64(a.Count) * int64(size)
	if f.unpacked > maxUnpacked {
		return nil, fmt.Errorf("the sparse and empty accessors are over the limit of %d MiB", maxUnpacked>>20)
	}
	dense := *base
	dense.data, dense.stride = make([]byte, base.count*size), size
	for i := range base.count {
		copy(dense.element(i), base.element(i))
	}
	if a.Sparse != nil {
		if err := f.substitute(&dense, a); err != nil {
			return nil, fmt.Errorf("sparse: %w", err)
		}
	}
	return &dense, nil
}

// substitute writes an accessor's sparse values into its elements.
func (f *file) substitute(dense *array, a *accessor) error {
	s := a.Sparse
	if s.Count > a.Count || s.Indices.BufferView == nil || s.Values.BufferView == nil {
		return errors.New("it lacks a bufferView, or has more elements than its accessor")
	}
	s.Values.ComponentType = a.ComponentType
	indices, err := f.locate(s.Indices, s.Count, 1)
	if err != nil {
		return err
	}
	if err := indices.checkIndices(); err != nil {
		return err
	}
	values, err := f.locate(s.Values, s.Count, dense.components)
	if err != nil {
		return err
	}
	for i := range indices.count {
		at := indices.index(i)
		if at >= uint32(a.Count) {
			return fmt.Errorf("it sets element %d, and there are only %d", at, a.Count)
		}
		copy(dense.element(int(at)), values.element(i))
	}
	return nil
}

// locate finds the elements of a span. Without a view, they are all zero.
func (f *file) locate(s span, count whole, components int) (*array, error) {
	a := &array{count: int(count), components: components, kind: componentTypes[s.ComponentType]}
	size := int64(components * a.kind.Size())
	if size == 0 {
		return nil, fmt.Errorf("%d is not a componentType", s.ComponentType)
	}
	if s.BufferView == nil || count == 0 {
		a.data = make([]byte, size)
		return a, nil
	}
	data, stride, err := f.view(*s.BufferView)
	if err != nil {
		return nil, err
	}
	if stride == 0 {
		stride = size
	}
	if stride < size || stride > math.MaxUint16 {
		return nil, fmt.Errorf("a byteStride of %d does not suit elements of %d bytes", stride, size)
	}
	if end := int64(s.ByteOffset) + int64(count-1)*stride + size; end > int64(len(data)) {
		return nil, fmt.Errorf("its %d elements end at offset %d of a bufferView of %d bytes", count, end, len(data))
	}
	a.data, a.stride = data[s.ByteOffset:], int(stride)
	return a, nil
}

func (a *array) element(i int) []byte { return a.data[i*a.stride:][:a.components*a.kind.Size()] }

func (a *array) checkIndices() error {
	if a.kind != scan.Uint8 && a.kind != scan.Uint16 && a.kind != scan.Uint32 {
		return errors.New("the componentType of indices must be an unsigned integer")
	}
	return nil
}

// index returns an element of an array of indices.
func (a *array) index(i int) uint32 { return uint32(a.kind.Decode(a.element(i), binary.LittleEndian)) }

// vector returns an element of up to four components.
func (a *array) vector(i int) (v [4]float64) {
	a.read(i, v[:a.components])
	return v
}

// read fills v with an element's components.
func (a *array) read(i int, v []float64) {
	element := a.element(i)
	for c := range v {
		v[c] = a.kind.Decode(element[c*a.kind.Size():], binary.LittleEndian)
		if a.normalized {
			v[c] = max(v[c]/largest[a.kind], -1)
		}
	}
}
