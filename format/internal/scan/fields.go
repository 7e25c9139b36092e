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
func Field[T ~string | ~[]byte](text T) (field, rest T) {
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
	if x, length, ok := Decimal(field); ok && length == len(field) {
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

// Decimal parses the start of text as up to 15 digits with no exponent, and returns
// how many bytes that is. The digits and the power of ten are then both exact, so
// their quotient is correctly rounded. It takes under a third of the time of
// strconv, on which most readers would spend most of theirs.
func Decimal[T ~string | ~[]byte](text T) (x float64, length int, ok bool) {
	start := 0
	if len(text) > 0 && text[0] == '-' {
		start = 1
	}
	var mantissa int64
	end := start
	for ; end < len(text) && text[end]-'0' < 10; end++ {
		mantissa = mantissa*10 + int64(text[end]-'0')
	}
	digits, decimals := end-start, 0
	if end < len(text) && text[end] == '.' {
		for end++; end < len(text) && text[end]-'0' < 10; end++ {
			mantissa = mantissa*10 + int64(text[end]-'0')
			decimals++
		}
	}
	digits += decimals
	if digits == 0 || digits > 15 {
		return 0, 0, false
	}
	x = float64(mantissa) / powersOfTen[decimals]
	if start == 1 {
		x = -x
	}
	return x, end, true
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
