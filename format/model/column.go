package model

import (
	"fmt"
	"iter"
	"math"
	"math/bits"
	"reflect"
	"slices"
	"sort"

	"github.com/graze/graze/format/internal/grow"
)

// A Scope says what the rows of a [Column] are.
type Scope uint8

const (
	// PerRecord has a row for each record. Such columns are the attributes.
	PerRecord Scope = iota
	// PerVertex has a row for each of the Vertices of a Model, or of a Mesh.
	// Between two vertices, numbers are interpolated.
	PerVertex
	// PerSegment has a segment's value in the row of the vertex that ends it. The
	// row of a line's first vertex counts only if the line is a point.
	PerSegment
	// PerTriangle has a row for each of the Triangles of a Mesh.
	PerTriangle
)

// A Column holds the values that share a name. Rows without a value take no
// memory, and a number takes only the bytes that the column's largest needs.
// It is safe for concurrent reading.
type Column struct {
	Name  string
	Scope Scope
	// Type is how the file stores the numbers, such as reflect.Uint8 or
	// reflect.Float32. It is reflect.Invalid where the format does not say.
	Type reflect.Kind

	spans  []span
	count  int
	kinds  packed // XOR first, so that a column of one kind stores none
	first  Kind
	cells  packed
	texts  []string
	shared map[string]uint64 // positions in texts
}

// A span is a run of rows with values, which are stored from an offset on.
type span struct{ row, offset uint32 }

// sharedTexts bounds the texts of a column that are stored once however often they occur.
const sharedTexts = 1 << 10

// Count returns how many rows have a value.
func (c *Column) Count() int { return c.count }

// Kind returns the kind of the values, nulls aside. Integers among real numbers
// give KindFloat, and any other mixture KindJSON.
func (c *Column) Kind() Kind {
	kind := c.first
	for i := range min(c.kinds.n+1, c.count) {
		switch next := c.first ^ Kind(c.kinds.at(i)); {
		case next == kind || next == KindNull:
		case kind == KindNull:
			kind = next
		case min(kind, next) == KindInt && max(kind, next) == KindFloat:
			kind = KindFloat
		default:
			return KindJSON
		}
	}
	return kind
}

// At returns the value in a row, which is the zero Value if it has none.
func (c *Column) At(row int) Value {
	i := sort.Search(len(c.spans), func(i int) bool { return int(c.spans[i].row) > row }) - 1
	if i < 0 {
		return Value{}
	}
	offset := int(c.spans[i].offset) + row - int(c.spans[i].row)
	if offset >= c.spanEnd(i) {
		return Value{}
	}
	return c.cell(offset)
}

// All yields the rows that have a value, in order.
func (c *Column) All() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		for i, s := range c.spans {
			for offset := int(s.offset); offset < c.spanEnd(i); offset++ {
				if !yield(int(s.row)+offset-int(s.offset), c.cell(offset)) {
					return
				}
			}
		}
	}
}

// Set gives a row its value. Rows are filled in order: Set panics on one before
// the last that has a value. The zero Value does nothing.
func (c *Column) Set(row int, v Value) {
	if v.kind == KindNone {
		return
	}
	switch last := c.lastRow(); {
	case row < max(last, 0):
		panic(fmt.Sprintf("model: row %d of column %q is set after row %d", row, c.Name, last))
	case row == last:
		c.count--
	case c.count == 0:
		c.first = v.kind
		fallthrough
	case row > last+1:
		c.spans = grow.Append(c.spans, span{uint32(row), uint32(c.count)})
	}
	c.kinds.set(c.count, uint64(v.kind^c.first))
	c.cells.set(c.count, c.encode(v))
	c.count++
}

// Fill is [Column.Set] for each of the rows [start:end], and much quicker.
func (c *Column) Fill(start, end int, v Value) {
	if start >= end || v.kind == KindNone {
		return
	}
	c.Set(start, v)
	if end == start+1 {
		return
	}
	c.kinds.repeat(c.count-1, end-start-1)
	c.cells.repeat(c.count-1, end-start-1)
	c.count += end - start - 1
}

// lastRow returns the last row with a value, or -1.
func (c *Column) lastRow() int {
	if len(c.spans) == 0 {
		return -1
	}
	s := c.spans[len(c.spans)-1]
	return int(s.row) + c.count - 1 - int(s.offset)
}

func (c *Column) spanEnd(i int) int {
	if i+1 < len(c.spans) {
		return int(c.spans[i+1].offset)
	}
	return c.count
}

// encode puts a value's zeros in its high bytes, which are not stored.
func (c *Column) encode(v Value) uint64 {
	switch v.kind {
	case KindInt:
		return v.bits<<1 ^ uint64(int64(v.bits)>>63)
	case KindFloat:
		return bits.ReverseBytes64(v.bits)
	case KindText, KindJSON:
		return c.store(v.text)
	default:
		return v.bits
	}
}

func (c *Column) cell(offset int) Value {
	x := c.cells.at(offset)
	switch kind := c.first ^ Kind(c.kinds.at(offset)); kind {
	case KindInt:
		return Value{kind: kind, bits: x>>1 ^ -(x & 1)}
	case KindFloat:
		return Value{kind: kind, bits: bits.ReverseBytes64(x)}
	case KindText, KindJSON:
		return Value{kind: kind, text: c.texts[x]}
	default:
		return Value{kind: kind, bits: x}
	}
}

func (c *Column) store(text string) uint64 {
	n := uint64(len(c.texts))
	if n > 0 && c.texts[n-1] == text {
		return n - 1
	}
	if n < sharedTexts {
		if known, ok := c.shared[text]; ok {
			return known
		}
		if c.shared == nil {
			c.shared = map[string]uint64{}
		}
		c.shared[text] = n
	}
	c.texts = grow.Append(c.texts, text)
	return n
}

// between returns the value a fraction t of the way from one row to another.
// What is not a number is that of the nearer row.
func (c *Column) between(from, to int, t float64) Value {
	a := c.At(from)
	if t == 0 {
		return a
	}
	b := c.At(to)
	x, isNumber := a.Float()
	y, isAlso := b.Float()
	switch {
	case a == b || t == 1:
		return b
	case isNumber && isAlso && c.Type >= reflect.Int && c.Type <= reflect.Uint64:
		return Int(int64(math.Round(mix(x, y, t))))
	case isNumber && isAlso:
		return Float(mix(x, y, t))
	case t < 0.5:
		return a
	}
	return b
}

func mix(a, b, t float64) float64 {
	if t == 0 || a == b {
		return a
	}
	return float64(a*(1-t)) + float64(b*t)
}

// empty returns a column like c, without values.
func (c *Column) empty() *Column { return &Column{Name: c.Name, Scope: c.Scope, Type: c.Type} }

// mapped returns a column with f of each of c's numbers.
func (c *Column) mapped(f func(float64) float64) *Column {
	out := &Column{Name: c.Name, Scope: c.Scope}
	for row, v := range c.All() {
		if x, isNumber := v.Float(); isNumber {
			v = Float(f(x))
		}
		out.Set(row, v)
	}
	out.trim()
	return out
}

func (c *Column) trim() {
	c.kinds.trim()
	c.cells.trim()
	c.spans, c.texts, c.shared = grow.Trim(c.spans), grow.Trim(c.texts), nil
}

// Columns returns the attributes, then the columns of the lines' vertices and
// segments, each in the file's order. Those of a mesh are in [Mesh.Columns].
func (m *Model) Columns() []*Column {
	if m.records == nil {
		return slices.Clone(m.columns)
	}
	return slices.Concat(m.records.attributes.columns, m.columns)
}

// Value returns the value that one of [Model.Columns] has at the fraction t of
// a line's segment. A point has segment 0.
func (m *Model) Value(c *Column, line, segment int, t float64) Value {
	if c.Scope == PerRecord {
		return c.At(m.Record(line))
	}
	start, end := m.Span(line)
	from, to := start+segment, min(start+segment+1, end-1)
	if c.Scope == PerSegment {
		return c.At(to)
	}
	return c.between(from, to, t)
}

// Column returns the column with a name and a scope, and adds it if it is new.
// A PerRecord column is filled with [Builder.Attribute], and a PerVertex or
// PerSegment one with [Builder.Set].
func (b *Builder) Column(name string, scope Scope) *Column {
	if scope == PerRecord {
		return b.records().attributes.column(name)
	}
	key := columnKey{name, scope}
	if b.columns[key] == nil {
		if b.columns == nil {
			b.columns = map[columnKey]*Column{}
		}
		b.columns[key] = &Column{Name: name, Scope: scope}
		b.m.columns = append(b.m.columns, b.columns[key])
	}
	return b.columns[key]
}

type columnKey struct {
	name  string
	scope Scope
}

// Set gives the vertex added last, or the segment that ends there, its value in a column.
func (b *Builder) Set(c *Column, v Value) { c.Set(len(b.m.Vertices)-1, v) }
