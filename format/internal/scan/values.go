package scan

import (
	"encoding/binary"
	"fmt"
	"math"
)

// A Type is a way to store a number in binary.
type Type uint8

// The types. The zero Type is none.
const (
	Int8 Type = iota + 1
	Uint8
	Int16
	Uint16
	Int32
	Uint32
	Int64
	Uint64
	Float32
	Float64
)

// Size returns the type's size in bytes.
func (t Type) Size() int { return [...]int{0, 1, 1, 2, 2, 4, 4, 8, 8, 4, 8}[t] }

// Decode returns the number at the start of data.
func (t Type) Decode(data []byte, order binary.ByteOrder) float64 {
	switch t {
	case Int8:
		return float64(int8(data[0]))
	case Uint8:
		return float64(data[0])
	case Int16:
		return float64(int16(order.Uint16(data)))
	case Uint16:
		return float64(order.Uint16(data))
	case Int32:
		return float64(int32(order.Uint32(data)))
	case Uint32:
		return float64(order.Uint32(data))
	case Int64:
		return float64(int64(order.Uint64(data)))
	case Uint64:
		return float64(order.Uint64(data))
	case Float32:
		return float64(math.Float32frombits(order.Uint32(data)))
	}
	return math.Float64frombits(order.Uint64(data))
}

// Values reads formats that mix lines of text with numbers, where the numbers
// are either text as well or binary. Errors give the line, and from the first
// binary data on, the offset.
type Values struct {
	// Order is nil while the numbers are text.
	Order binary.ByteOrder

	lines  *Lines
	rest   []byte  // of the current line
	binary *Binary // nil before the first binary data
	start  int64   // offset of what was read last
}

// NewValues returns a Values that carries on after the current line of lines.
func NewValues(lines *Lines) *Values { return &Values{lines: lines} }

// Line returns the next line, and drops the rest of the current one. After false, call [Values.Err].
func (v *Values) Line() ([]byte, bool) {
	v.rest, v.start = nil, v.lines.Offset
	ok := v.lines.Next()
	return v.lines.Bytes(), ok
}

// TakeRest returns what has not been read of the current line.
func (v *Values) TakeRest() (rest []byte) {
	rest, v.rest = v.rest, nil
	return rest
}

// Unread makes text the rest of the current line.
func (v *Values) Unread(text []byte) { v.rest = text }

// Err returns what stopped Line, or nil at the end of the file.
func (v *Values) Err() error {
	if v.lines.Err() == nil {
		return nil
	}
	return v.Wrap(v.lines.err)
}

// Short returns the error for Line having failed while more was needed.
func (v *Values) Short(what string) error {
	if err := v.Err(); err != nil {
		return err
	}
	return v.Errorf("the file ends inside %s", what)
}

// Wrap gives an error the place of what was read last. It returns nil for nil.
func (v *Values) Wrap(err error) error {
	if v.binary != nil {
		return AtOffset(v.start, err)
	}
	return v.lines.Wrap(err)
}

// Errorf returns an error at what was read last.
func (v *Values) Errorf(format string, args ...any) error {
	return v.Wrap(fmt.Errorf(format, args...))
}

// Bytes is [Binary.Take].
func (v *Values) Bytes(n int, what string) ([]byte, error) {
	if v.binary == nil {
		v.binary = NewBinary(v.lines.r, 0)
	}
	v.start, v.binary.Offset = v.lines.Offset, v.lines.Offset
	data, err := v.binary.Take(n, what)
	v.lines.Offset = v.binary.Offset
	return data, err
}

// Word returns the next field, on this line or a later one.
func (v *Values) Word(what string) (word []byte, err error) {
	for {
		word, v.rest = Field(v.rest)
		if len(word) > 0 {
			return word, nil
		}
		line, ok := v.Line()
		if !ok {
			return nil, v.Short(what)
		}
		v.rest = line
	}
}

// Number reads a number. One in text is finite, and keeps its digits whatever its type.
func (v *Values) Number(t Type, what string) (float64, error) {
	if v.Order != nil {
		data, err := v.Bytes(t.Size(), what)
		if err != nil {
			return 0, err
		}
		return t.Decode(data, v.Order), nil
	}
	word, err := v.Word(what)
	if err != nil {
		return 0, err
	}
	x, err := Float(word)
	if err != nil {
		return 0, v.Errorf("in %s, %w", what, err)
	}
	return x, nil
}

// Below reads a whole number from 0 to bound-1: an index or a count.
func (v *Values) Below(bound int64, t Type, what string) (int64, error) {
	x, err := v.Number(t, what)
	if err != nil {
		return 0, err
	}
	if err := CheckBelow(bound, x); err != nil {
		return 0, v.Errorf("in %s, %w", what, err)
	}
	return int64(x), nil
}

// CheckBelow returns an error unless x is a whole number from 0 to bound-1.
func CheckBelow(bound int64, x float64) error {
	if x >= 0 && x < float64(bound) && x == math.Trunc(x) {
		return nil
	}
	return fmt.Errorf("%.16g is not a whole number from 0 to %d", x, bound-1)
}

// Numbers is [Values.Number] for a few at once, which is faster in binary.
func (v *Values) Numbers(t Type, numbers []float64, what string) (err error) {
	if v.Order == nil {
		for i := 0; i < len(numbers) && err == nil; i++ {
			numbers[i], err = v.Number(t, what)
		}
		return err
	}
	size := t.Size()
	data, err := v.Bytes(len(numbers)*size, what)
	for i := 0; i < len(numbers) && err == nil; i++ {
		numbers[i] = t.Decode(data[i*size:], v.Order)
	}
	return err
}

// Skip passes over n numbers, which need not be finite.
func (v *Values) Skip(n int64, t Type, what string) (err error) {
	for n > 0 && err == nil {
		step := int64(1)
		if v.Order == nil {
			_, err = v.Word(what)
		} else {
			step = min(n, 512)
			_, err = v.Bytes(int(step)*t.Size(), what)
		}
		n -= step
	}
	return err
}
