package scan

import (
	"bytes"
	"math"
	"strconv"
)

// AnyFloat is [Float] for an attribute, which may be NaN or infinite, as C prints them.
func AnyFloat(field []byte) (float64, error) {
	x, err := Float(field)
	if err == nil {
		return x, nil
	}
	word := bytes.ToLower(bytes.TrimLeft(field, "+-"))
	if bytes.HasPrefix(word, []byte("nan")) || bytes.HasPrefix(word, []byte("1.#")) {
		return math.NaN(), nil
	}
	x, _ = strconv.ParseFloat(string(field), 64)
	if math.IsInf(x, 0) {
		return x, nil
	}
	return 0, err
}

// AnyNumber is [Values.Number] for an attribute, which may be NaN or infinite.
func (v *Values) AnyNumber(t Type, what string) (float64, error) {
	if v.Order != nil {
		return v.Number(t, what)
	}
	word, err := v.Word(what)
	if err != nil {
		return 0, err
	}
	x, err := AnyFloat(word)
	if err != nil {
		return 0, v.Errorf("in %s, %w", what, err)
	}
	return x, nil
}
