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
