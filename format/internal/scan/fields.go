package scan

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Field returns the first run of characters other than spaces and controls,
// which is empty if there is none, and what follows it.
func Field(text []byte) (field, rest []byte) {
	start := 0
	for start < len(text) && text[start] <= ' ' {
		start++
	}
	end := start
	for end < len(text) && text[end] > ' ' {
		end++
	}
	return text[start:end], text[end:]
}

// ErrNoNumber is the error for an empty field.
var ErrNoNumber = errors.New("a number is missing")

// Float parses a finite decimal number, correctly rounded.
func Float[T ~string | ~[]byte](field T) (float64, error) {
	if x, ok := shortDecimal(field); ok {
		return x, nil
	}
	if len(field) == 0 {
		return 0, ErrNoNumber
	}
	text := string(field)
	x, err := strconv.ParseFloat(text, 64)
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return 0, fmt.Errorf("%s is not a finite number", Quote(field))
	}
	if err != nil || strings.IndexByte(text, '_') >= 0 || isHex(text) { // Go's own notations
		return 0, fmt.Errorf("%s is not a number", Quote(field))
	}
	return x, nil
}

// isHex reports whether a number starts with 0x, after any sign.
func isHex(field string) bool {
	return len(field) > 2 && (field[1]|0x20 == 'x' || field[2]|0x20 == 'x')
}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// shortDecimal parses up to 15 digits with no exponent. The digits and the power
// of ten are then both exact, so their quotient is correctly rounded. It takes
// under a third of the time of strconv, on which most readers would spend most of theirs.
func shortDecimal[T ~string | ~[]byte](field T) (float64, bool) {
	negative := len(field) > 0 && field[0] == '-'
	if negative {
		field = field[1:]
	}
	if len(field) > 16 {
		return 0, false
	}
	var mantissa int64
	digits, decimals := len(field), 0
	for i := range len(field) {
		switch c := field[i]; {
		case c-'0' < 10:
			mantissa = mantissa*10 + int64(c-'0')
		case c == '.' && digits == len(field):
			digits, decimals = digits-1, len(field)-1-i
		default:
			return 0, false
		}
	}
	x := float64(mantissa) / powersOfTen[decimals]
	if negative {
		x = -x
	}
	return x, digits > 0 && digits <= 15
}

// Int parses a decimal integer of up to 18 digits, with an optional sign.
func Int(field []byte) (int64, error) {
	n, err := strconv.Atoi(string(field))
	switch {
	case err == nil && -1e18 < int64(n) && int64(n) < 1e18:
		return int64(n), nil
	case len(field) == 0:
		return 0, ErrNoNumber
	case errors.Is(err, strconv.ErrSyntax):
		return 0, fmt.Errorf("%s is not a whole number", Quote(field))
	}
	return 0, fmt.Errorf("%s is too large", Quote(field))
}
