package codec

import (
	"encoding/binary"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// kinds gives the [model.Column.Type] for each way to store a number.
var kinds = [...]reflect.Kind{
	scan.Int8: reflect.Int8, scan.Uint8: reflect.Uint8, scan.Int16: reflect.Int16, scan.Uint16: reflect.Uint16,
	scan.Int32: reflect.Int32, scan.Uint32: reflect.Uint32, scan.Int64: reflect.Int64, scan.Uint64: reflect.Uint64,
	scan.Float32: reflect.Float32, scan.Float64: reflect.Float64,
}

// ColumnType returns the Type of a column whose numbers are stored as t.
func ColumnType(t scan.Type) reflect.Kind { return kinds[t] }

// StoredType is the inverse of [ColumnType]. It returns 0 where there is none.
func StoredType(kind reflect.Kind) scan.Type { return scan.Type(max(slices.Index(kinds[:], kind), 0)) }

// DecodeValue returns the number at the start of data, with all its digits.
func DecodeValue(t scan.Type, data []byte, order binary.ByteOrder) model.Value {
	switch {
	case t >= scan.Float32:
		return model.Float(t.Decode(data, order))
	case t < scan.Int64:
		return model.Int(int64(t.Decode(data, order)))
	}
	bits := order.Uint64(data)
	if t == scan.Uint64 && bits > math.MaxInt64 {
		return model.JSON(strconv.FormatUint(bits, 10))
	}
	return model.Int(int64(bits))
}

// ParseValue is [DecodeValue] for text. The number need not fit t, nor be finite.
func ParseValue(t scan.Type, word []byte) (model.Value, error) {
	if t < scan.Float32 {
		n, err := strconv.ParseInt(string(word), 10, 64)
		if err == nil {
			return model.Int(n), nil
		}
		large, err := strconv.ParseUint(string(word), 10, 64)
		if err == nil {
			return model.JSON(strconv.FormatUint(large, 10)), nil
		}
	}
	x, err := scan.AnyFloat(word)
	return model.Float(x), err
}

// ReadValue reads a number of an attribute, in text or binary. A word that is no
// number, such as Fortran's "*****", stays text: it is no reason to refuse the geometry.
func ReadValue(values *scan.Values, t scan.Type, what string) (model.Value, error) {
	if values.Order != nil {
		data, err := values.Bytes(t.Size(), what)
		if err != nil {
			return model.Value{}, err
		}
		return DecodeValue(t, data, values.Order), nil
	}
	word, err := values.Word(what)
	if err != nil {
		return model.Value{}, err
	}
	v, err := ParseValue(t, word)
	if err != nil {
		v = model.Text(scan.Text(word))
	}
	return v, nil
}

// ComponentName names the column for one of the n components of a vector.
func ComponentName(name string, component, n int) string {
	if n == 1 {
		return name
	}
	return name + "[" + strconv.Itoa(component) + "]"
}

// Components is the inverse of [ComponentName]. It returns the name and the
// length of the vector that starts a list of columns, whose names are given.
func Components(names []string) (name string, n int) {
	name, isComponent := strings.CutSuffix(names[0], "[0]")
	for n = 1; isComponent && n < len(names) && names[n] == ComponentName(name, n, 2); {
		n++
	}
	if n == 1 {
		return names[0], 1
	}
	return name, n
}

// Number returns a value as a number: 0 or 1 for a boolean, and NaN for what is none.
func Number(v model.Value) float64 {
	x, isNumber := v.Float()
	switch {
	case isNumber:
		return x
	case v == model.Bool(true):
		return 1
	case v == model.Bool(false):
		return 0
	}
	return math.NaN()
}

// IsNumeric reports whether [Number] does justice to all of a column's values.
func IsNumeric(c *model.Column) bool {
	kind := c.Kind()
	return kind >= model.KindBool && kind <= model.KindFloat
}

// A Range sums up values, to find a type that holds them all. The zero Range is empty.
type Range struct {
	// Text is set by a text or JSON, and NotFinite by what [Number] makes NaN or infinite.
	Text, NotFinite bool

	low, high int64
	fraction  bool // a value is not of a whole kind
	double    bool // a value is no float32
}

// Add takes in a value.
func (r *Range) Add(v model.Value) {
	kind, x := v.Kind(), Number(v)
	n, _ := v.Int()
	r.low, r.high = min(r.low, n), max(r.high, n)
	r.Text = r.Text || kind == model.KindText || kind == model.KindJSON
	r.fraction = r.fraction || kind != model.KindInt && kind != model.KindBool
	r.NotFinite = r.NotFinite || math.IsNaN(x) || math.IsInf(x, 0)
	r.double = r.double || float64(float32(x)) != x && !math.IsNaN(x)
}

// Type returns the preferred type if it holds the values, else one that does, or
// 0 if they need text. A text file keeps a number's digits, whatever type it declares.
func (r *Range) Type(preferred scan.Type, inText bool) scan.Type {
	const exact = 1 << 53
	isLarge := r.low < -exact || r.high > exact
	switch {
	case r.Text || r.fraction && isLarge:
		return 0
	case preferred == scan.Float32 && (!r.double || inText):
		return scan.Float32
	case r.fraction || preferred >= scan.Float32 && !isLarge:
		return scan.Float64
	case r.fits(preferred):
		return preferred
	case r.fits(scan.Int32):
		return scan.Int32
	}
	return scan.Int64
}

func (r *Range) fits(t scan.Type) bool {
	bits := 8 * t.Size()
	switch t {
	case scan.Int8, scan.Int16, scan.Int32, scan.Int64:
		return r.low>>(bits-1) >= -1 && r.high>>(bits-1) == 0
	case scan.Uint8, scan.Uint16, scan.Uint32, scan.Uint64:
		return r.low == 0 && r.high>>bits == 0
	default:
		return false
	}
}

// Rows writes numbers: in binary, or as text with spaces between them.
type Rows struct {
	*Output
	// Order is nil for text.
	Order binary.AppendByteOrder

	started bool // the row has a number
}

// Value writes a number that t holds.
func (r *Rows) Value(t scan.Type, v model.Value) {
	n, isWhole := v.Int()
	if isWhole && t < scan.Float32 {
		r.Whole(t, n)
	} else {
		r.Real(t, Number(v))
	}
}

// Whole is [Rows.Value] for a whole type.
func (r *Rows) Whole(t scan.Type, n int64) {
	data := r.separated()
	switch size := t.Size(); {
	case r.Order == nil:
		data = strconv.AppendInt(data, n, 10)
	case size == 1:
		data = append(data, byte(n))
	case size == 2:
		data = r.Order.AppendUint16(data, uint16(n))
	case size == 4:
		data = r.Order.AppendUint32(data, uint32(n))
	default:
		data = r.Order.AppendUint64(data, uint64(n))
	}
	_, _ = r.Write(data)
}

// Real is [Rows.Value] for a float64.
func (r *Rows) Real(t scan.Type, x float64) {
	switch {
	case t < scan.Float32:
		r.Whole(t, int64(x))
	case r.Order == nil:
		_, _ = r.Write(r.separated())
		r.Float(x)
	case t == scan.Float32:
		r.Whole(t, int64(math.Float32bits(float32(x))))
	default:
		r.Whole(t, int64(math.Float64bits(x)))
	}
}

// Vector writes three coordinates.
func (r *Rows) Vector(t scan.Type, p geom.Vec3) {
	r.Real(t, p.X)
	r.Real(t, p.Y)
	r.Real(t, p.Z)
}

// EndRow ends a line of text.
func (r *Rows) EndRow() {
	if r.Order == nil {
		r.Text("\n")
	}
	r.started = false
}

func (r *Rows) separated() []byte {
	data := r.AvailableBuffer()
	if r.started && r.Order == nil {
		data = append(data, ' ')
	}
	r.started = true
	return data
}
