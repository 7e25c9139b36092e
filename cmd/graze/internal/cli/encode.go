package cli

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/graze/graze/format"
)

// appendJSON appends a record as one object on one line. A jsontext.Encoder would take nearly twice as long.
func appendJSON(b []byte, r *record) []byte {
	b = append(b, '{')
	group := ""
	for i := range r.fields {
		f := &r.fields[i]
		if f.absent {
			continue
		}
		if f.group != group {
			if group != "" {
				b = append(b, '}')
			}
			group = f.group
			if group != "" {
				b = append(appendKey(b, group), '{')
			}
		}
		b = appendJSONValue(appendKey(b, f.name), f)
	}
	if group != "" {
		b = append(b, '}')
	}
	return append(b, "}\n"...)
}

func appendKey(b []byte, key string) []byte {
	if b[len(b)-1] != '{' {
		b = append(b, ',')
	}
	return append(appendJSONString(b, key), ':')
}

func appendJSONValue(b []byte, f *field) []byte {
	switch f.kind {
	case kindText:
		return appendJSONString(b, f.text)
	case kindCompound:
		return appendHarmless(b, f.json)
	case kindVector:
		return append(appendPlain(append(b, '['), f, appendExact), ']')
	case kindNull:
		return append(b, "null"...)
	}
	return appendPlain(b, f, appendExact)
}

func appendJSONString(b []byte, text string) []byte {
	start := len(b)
	b, _ = jsontext.AppendQuote(b, text) // bytes that are not UTF-8 are replaced
	if slices.Max(b[start:]) > '~' {
		return appendHarmless(b[:start], string(b[start:]))
	}
	return b
}

// appendHarmless appends JSON, with escapes for all else that a terminal would obey.
func appendHarmless(b []byte, json string) []byte {
	for _, r := range json {
		if obeyed(r) {
			b = fmt.Appendf(b, `\u%04x`, r)
		} else {
			b = utf8.AppendRune(b, r)
		}
	}
	return b
}

// appendPlain appends a field that is not text. A vector's numbers get commas between them.
func appendPlain(b []byte, f *field, number func(b []byte, x float64, decimals int) []byte) []byte {
	switch f.kind {
	case kindFlag:
		return strconv.AppendBool(b, f.integer != 0)
	case kindInteger:
		return strconv.AppendInt(b, f.integer, 10)
	case kindDegrees:
		return number(b, f.numbers[0], 8)
	case kindVector:
		b = append(number(b, f.numbers[0], 3), ',')
		b = append(number(b, f.numbers[1], 3), ',')
		return number(b, f.numbers[2], 3)
	}
	return number(b, f.numbers[0], 3)
}

// appendExact appends the fewest digits that read back as x.
func appendExact(b []byte, x float64, _ int) []byte {
	size := math.Abs(x)
	if size != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.AppendFloat(b, x, 'e', -1, 64) // 1e-07, as scripts have always seen it
	}
	return strconv.AppendFloat(b, x+0, 'f', -1, 64) // adding 0 turns −0 into 0
}

// appendRounded appends six digits, or more if that leaves too few decimals, as at survey coordinates.
func appendRounded(b []byte, x float64, decimals int) []byte {
	digits := 6
	if size := math.Abs(x); size > 0 && size < 1e12 {
		digits = max(digits, int(math.Floor(math.Log10(size)))+1+decimals)
	}
	return strconv.AppendFloat(b, x+0, 'g', digits, 64)
}

// appendCSV appends a record as a row. A vector takes three columns.
func appendCSV(b []byte, r *record) []byte {
	for i := range r.fields {
		if i > 0 {
			b = append(b, ',')
		}
		switch f := &r.fields[i]; {
		case f.absent && f.kind == kindVector:
			b = append(b, ",,"...)
		case f.absent, f.kind == kindNull:
		case f.kind == kindText, f.kind == kindCompound:
			b = append(b, csvCell(f.text)...)
		default:
			b = appendPlain(b, f, appendExact)
		}
	}
	return append(b, '\n')
}

// csvCell returns text that is harmless in a terminal and in a spreadsheet. A number stays one.
func csvCell(text string) string { return format.CSVCell(printable(text)) }

// columns returns the names of a record's columns in CSV.
func columns(r *record) (names []string) {
	for _, f := range r.fields {
		if label := f.label(); f.kind == kindVector {
			names = append(names, label+"_x", label+"_y", label+"_z")
		} else {
			names = append(names, label)
		}
	}
	return names
}

func csvHeader(r *record) string {
	names := columns(r)
	for i, name := range names {
		names[i] = csvCell(name)
	}
	return strings.Join(names, ",") + "\n"
}

// appendTabbed appends a record's cells for a table, with tabs between them.
func appendTabbed(b []byte, r *record) []byte {
	for i := range r.fields {
		if i > 0 {
			b = append(b, '\t')
		}
		switch f := &r.fields[i]; {
		case f.absent, f.kind == kindNull:
		case f.kind == kindText, f.kind == kindCompound:
			b = append(b, printable(f.text)...)
		default:
			b = appendPlain(b, f, appendRounded)
		}
	}
	return append(b, '\n')
}
