package geojson

import (
	"bytes"
	"cmp"
	"math"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/graze/graze/format/model"
)

// An encoder makes one JSON value at a time. The zero encoder is ready to use, and its first error sticks.
type encoder struct {
	json   *jsontext.Encoder
	buffer bytes.Buffer
	err    error
	// notFinite counts the numbers that became null.
	notFinite int
}

func (e *encoder) encoder() *jsontext.Encoder {
	if e.json == nil {
		e.json = jsontext.NewEncoder(&e.buffer, lenient)
	}
	return e.json
}

func (e *encoder) token(tokens ...jsontext.Token) {
	for _, t := range tokens {
		e.err = cmp.Or(e.err, e.encoder().WriteToken(t))
	}
}

func (e *encoder) name(name string) { e.token(jsontext.String(name)) }

func (e *encoder) value(v model.Value) {
	if v.Kind() == model.KindText {
		e.name(v.String())
		return
	}
	if x, _ := v.Float(); math.IsNaN(x) || math.IsInf(x, 0) {
		e.notFinite++
	}
	raw, _ := v.MarshalJSON() // it never fails
	e.err = cmp.Or(e.err, e.encoder().WriteValue(raw))
}

func (e *encoder) members(fields ...model.Field) {
	for _, field := range fields {
		e.name(field.Name)
		e.value(field.Value)
	}
}

func (e *encoder) object(fields []model.Field) {
	e.token(jsontext.BeginObject)
	e.members(fields...)
	e.token(jsontext.EndObject)
}

func (e *encoder) array(values []model.Value) {
	e.token(jsontext.BeginArray)
	for _, v := range values {
		e.value(v)
	}
	e.token(jsontext.EndArray)
}

// take returns the value that was finished last. It is valid until the next is begun.
func (e *encoder) take() []byte { return bytes.TrimSpace(e.buffer.Next(e.buffer.Len())) }
