package model

import (
	"math"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
)

// A Kind is the type of a [Value].
type Kind uint8

// The kinds of Value. KindNone is no value at all, where KindNull is one that the file spells out.
const (
	KindNone Kind = iota
	KindNull
	KindBool
	KindInt
	KindFloat
	KindText
	KindJSON
)

// String returns "none", "null", "boolean", "integer", "number", "text" or "json".
func (k Kind) String() string {
	return [...]string{"none", "null", "boolean", "integer", "number", "text", "json"}[k]
}

// A Value is an id, an attribute or one cell of a [Column], as the file typed
// it. The zero Value is no value. It is a plain value, and equal ones are ==.
type Value struct {
	text string
	bits uint64
	kind Kind
}

// Null returns the Value for JSON's null.
func Null() Value { return Value{kind: KindNull} }

// Bool returns the Value for true or false.
func Bool(b bool) Value {
	if b {
		return Value{kind: KindBool, bits: 1}
	}
	return Value{kind: KindBool}
}

// Int returns the Value for a whole number.
func Int(n int64) Value { return Value{kind: KindInt, bits: uint64(n)} }

// Float returns the Value for a real number, which may be NaN or infinite.
func Float(x float64) Value { return Value{kind: KindFloat, bits: math.Float64bits(x)} }

// Text returns the Value for a text, which may be empty.
func Text(s string) Value { return Value{kind: KindText, text: s} }

// JSON returns the Value for valid JSON that is kept as it is: an array, an
// object, or a number with more digits than an Int or a Float holds.
func JSON(text string) Value { return Value{kind: KindJSON, text: text} }

// Kind returns the value's type.
func (v Value) Kind() Kind { return v.kind }

// Int returns the number in a KindInt, and false for other kinds.
func (v Value) Int() (int64, bool) {
	if v.kind != KindInt {
		return 0, false
	}
	return int64(v.bits), true
}

// Float returns the number in a KindInt or a KindFloat, and false for other kinds.
func (v Value) Float() (float64, bool) {
	switch v.kind {
	case KindInt:
		return float64(int64(v.bits)), true
	case KindFloat:
		return math.Float64frombits(v.bits), true
	default:
		return 0, false
	}
}

// Any returns the value as a bool, an int64, a float64 or a string, which for
// KindJSON is its text. It returns nil for KindNone and KindNull.
func (v Value) Any() any {
	switch v.kind {
	case KindBool:
		return v.bits != 0
	case KindInt:
		return int64(v.bits)
	case KindFloat:
		return math.Float64frombits(v.bits)
	case KindText, KindJSON:
		return v.text
	default:
		return nil
	}
}

// String returns the value as a table would hold it: a text without quotes, a
// number in the shortest decimal that reads back, and "" for none or null.
func (v Value) String() string {
	switch v.kind {
	case KindBool:
		return strconv.FormatBool(v.bits != 0)
	case KindInt:
		return strconv.FormatInt(int64(v.bits), 10)
	case KindFloat:
		return jsontext.Float(math.Float64frombits(v.bits)).String()
	default:
		return v.text
	}
}

// MarshalJSON returns the value as JSON. A whole KindFloat ends in ".0", so that
// it keeps its type. No value, NaN and the infinities become null.
func (v Value) MarshalJSON() ([]byte, error) {
	x, _ := v.Float()
	switch {
	case v.kind == KindText:
		quoted, _ := jsontext.AppendQuote(nil, v.text) // bytes that are not UTF-8 are replaced
		return quoted, nil
	case v.kind <= KindNull || math.IsNaN(x) || math.IsInf(x, 0):
		return []byte("null"), nil
	case v.kind == KindFloat && x == math.Trunc(x) && math.Abs(x) < 1e21:
		return append(strconv.AppendFloat(nil, x, 'f', -1, 64), ".0"...), nil
	}
	return []byte(v.String()), nil
}

// A Field is a Value with its name. It is a plain value.
type Field struct {
	Name  string
	Value Value
}
