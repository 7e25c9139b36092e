package cli

import (
	"encoding/json"

	"github.com/graze/graze/geom"
)

type fieldKind uint8

const (
	kindFlag fieldKind = iota
	kindInteger
	kindNumber
	kindDegrees // a number that needs more digits in a table
	kindVector
	kindText
	kindNull
	kindCompound // has one form for JSON and another for the rest
)

// A field is a named value of a result.
type field struct {
	group, name string
	kind        fieldKind
	absent      bool // it keeps its column, and is left out of JSON
	minor       bool // it is left out of tables, for width
	integer     int64
	numbers     [3]float64
	text, json  string
}

// label returns the field's name in a header.
func (f *field) label() string {
	if f.group == "" {
		return f.name
	}
	return f.group + "_" + f.name
}

// A record is one result. All records of a command have the same fields in the same order.
type record struct {
	fields []field
	// group nests the fields that are added next under a name.
	group string
	// blank makes them absent: for a miss, and to learn the header.
	blank bool
}

func (r *record) reset() { *r = record{fields: r.fields[:0]} }

// add returns a new field, which is valid until the next is added.
func (r *record) add(name string, kind fieldKind) *field {
	r.fields = append(r.fields, field{group: r.group, name: name, kind: kind, absent: r.blank})
	return &r.fields[len(r.fields)-1]
}

func (r *record) last() *field { return &r.fields[len(r.fields)-1] }

func (r *record) flag(name string, value bool) {
	f := r.add(name, kindFlag)
	if value {
		f.integer = 1
	}
}

func (r *record) integer(name string, n int)    { r.add(name, kindInteger).integer = int64(n) }
func (r *record) number(name string, x float64) { r.add(name, kindNumber).numbers[0] = x }
func (r *record) text(name, text string)        { r.add(name, kindText).text = text }

func (r *record) vector(name string, v geom.Vec3) {
	r.add(name, kindVector).numbers = [3]float64{v.X, v.Y, v.Z}
}

// compound adds a list or a map of strings and integers, with its text for tables and CSV.
func (r *record) compound(name string, value any, text string) {
	encoded, _ := json.Marshal(value) // such values cannot fail
	f := r.add(name, kindCompound)
	f.json, f.text = string(encoded), text
}
