package vtk

import (
	"math"
	"net/url"
	"strconv"
	"strings"

	"github.com/graze/graze/format/internal/grow"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
)

// The arrays that the writer fills and the reader looks for.
const (
	nameArray   = "name"
	layerArray  = "layer"
	sourceArray = "source"
	orderArray  = "graze_line"
)

// An array holds a number or a text for each point or cell. A nil one holds "".
type array struct {
	numbers []float64
	texts   []string
}

func (a *array) numeric() bool { return a != nil && a.numbers != nil }

func (a *array) text(i int) string {
	switch {
	case a == nil:
		return ""
	case a.numeric():
		return strconv.FormatFloat(a.numbers[i], 'f', -1, 64)
	}
	return a.texts[i]
}

func (a *array) source(i int) model.Source {
	if a.numeric() && a.numbers[i] == math.Trunc(a.numbers[i]) && math.Abs(a.numbers[i]) < 1<<53 {
		return model.Number(int64(a.numbers[i]))
	}
	return model.ParseSource(a.text(i))
}

// types takes long as 64 bits, as all but Windows write it. VTK writes its id type as 32.
var types = map[string]scan.Type{
	"char": scan.Int8, "signed_char": scan.Int8, "unsigned_char": scan.Uint8, "short": scan.Int16, "unsigned_short": scan.Uint16,
	"int": scan.Int32, "unsigned_int": scan.Uint32, "long": scan.Int64, "unsigned_long": scan.Uint64,
	"float": scan.Float32, "double": scan.Float64, "vtkidtype": scan.Int32,
	"vtktypeint8": scan.Int8, "vtktypeuint8": scan.Uint8, "vtktypeint16": scan.Int16, "vtktypeuint16": scan.Uint16,
	"vtktypeint32": scan.Int32, "vtktypeuint32": scan.Uint32, "vtktypeint64": scan.Int64, "vtktypeuint64": scan.Uint64,
	"vtktypefloat32": scan.Float32, "vtktypefloat64": scan.Float64,
}

func (r *reader) numberType(words []string, i int) (scan.Type, error) {
	if i >= len(words) || types[words[i]] == 0 {
		return 0, r.values.Errorf("%s lacks a known type of number", scan.Quote(strings.Join(words, " ")))
	}
	return types[words[i]], nil
}

func (r *reader) beginSection(words []string, section map[string]*array, want int) (err error) {
	r.tuples, err = r.count(words, 1)
	if err == nil && r.tuples != int64(want) {
		return r.values.Errorf("%s counts %d, and the file has %d", strings.ToUpper(words[0]), r.tuples, want)
	}
	r.section = section
	return err
}

// fixedWidths holds the attributes of the form "KEYWORD name type".
var fixedWidths = map[string]int64{
	"vectors": 3, "normals": 3, "tensors": 9, "tensors6": 6, "global_ids": 1, "pedigree_ids": 1, "edge_flags": 1,
}

func (r *reader) attribute(words []string) (err error) {
	if r.section == nil || len(words) < 3 {
		return r.unexpected(words)
	}
	keyword, name, typeName := words[0], words[1], words[2]
	tuples, width := r.tuples, fixedWidths[keyword]
	switch {
	case width > 0:
	case keyword == "scalars":
		width = 1
		if len(words) > 3 {
			width, err = r.count(words, 3)
		}
		if err == nil {
			err = r.lookupTableName()
		}
	case keyword == "texture_coordinates" && len(words) > 3:
		typeName = words[3]
		width, err = r.count(words, 2)
	case keyword == "color_scalars": // colours are bytes in binary; in text, an unused array's type does not matter
		name, typeName = "", "unsigned_char"
		width, err = r.count(words, 2)
	case keyword == "lookup_table":
		name, typeName, width = "", "unsigned_char", 4
		tuples, err = r.count(words, 2)
	default:
		return r.unexpected(words)
	}
	if err != nil {
		return err
	}
	return r.readArray(name, typeName, tuples, width)
}

func (r *reader) unexpected(words []string) error {
	return r.values.Errorf("%s is not a section that can come here; a count before it may be wrong", scan.Quote(strings.Join(words, " ")))
}

func (r *reader) lookupTableName() error {
	words, err := r.needStatement("SCALARS")
	if err == nil && words[0] != "lookup_table" {
		return r.values.Errorf("SCALARS needs a line LOOKUP_TABLE after it")
	}
	return err
}

func (r *reader) field(words []string) error {
	arrays, err := r.count(words, 2)
	if err != nil {
		return err
	}
	for range arrays {
		words, err := r.needStatement("FIELD")
		switch {
		case err != nil:
			return err
		case words[0] == "null_array":
			continue
		case len(words) < 4:
			return r.values.Errorf("an array of a FIELD needs a name, two counts and a type")
		}
		width, err := r.count(words, 1)
		if err != nil {
			return err
		}
		tuples, err := r.count(words, 2)
		if err != nil {
			return err
		}
		if err := r.readArray(words[0], words[3], tuples, width); err != nil {
			return err
		}
	}
	return nil
}

// readArray keeps an array that has a meaning, and passes over any other.
func (r *reader) readArray(name, typeName string, tuples, width int64) error {
	name = strings.ToLower(unescape(name))
	what, n := "the array "+scan.Quote(name), tuples*width
	r.components = width
	var a *array
	if r.section != nil && tuples == r.tuples && tuples > 0 && width == 1 && name != "" {
		switch name {
		case nameArray, layerArray, sourceArray, orderArray, r.tubeField:
			a = &array{}
			r.section[name] = a
		}
	}
	switch typeName {
	case "string", "utf8_string":
		return r.readTexts(a, n, what)
	case "variant": // a line each, even in a binary file
		delete(r.section, name)
		for range n {
			if _, ok := r.values.Line(); !ok {
				return r.values.Short(what)
			}
		}
		return nil
	case "bit":
		delete(r.section, name)
		if r.values.Order != nil {
			n = (n + 7) / 8
		}
		return r.values.Skip(n, scan.Uint8, what)
	}
	t, err := r.numberType([]string{name, typeName}, 1)
	if err != nil {
		return err
	}
	if a == nil {
		return r.values.Skip(n, t, what)
	}
	for range n {
		v, err := r.values.Number(t, what)
		if err != nil {
			return err
		}
		a.numbers = grow.Append(a.numbers, v)
	}
	return nil
}

func (r *reader) readTexts(a *array, n int64, what string) error {
	previous := ""
	for range n {
		text, err := r.readText(what)
		if err != nil {
			return err
		}
		if a != nil {
			if text != previous { // else share its memory
				previous = text
			}
			a.texts = grow.Append(a.texts, previous)
		}
	}
	return nil
}

// readText reads a line with %XX escapes or, in binary, a length and that many bytes.
func (r *reader) readText(what string) (string, error) {
	if r.values.Order == nil {
		line, ok := r.values.Line()
		if !ok {
			return "", r.values.Short(what)
		}
		return unescape(strings.TrimSpace(string(line))), nil
	}
	first, err := r.values.Bytes(1, what)
	if err != nil {
		return "", err
	}
	// The top two bits say how many more bytes the length has.
	length := int64(first[0] & 0x3f)
	more, err := r.values.Bytes([...]int{7, 3, 1, 0}[first[0]>>6], what)
	for _, c := range more {
		length = length<<8 | int64(c)
	}
	var text []byte
	for ; length > 0 && err == nil; length -= int64(len(more)) {
		more, err = r.values.Bytes(int(min(length, 4096)), what)
		text = append(text, more...)
	}
	return scan.Text(text), err
}

func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		text = plain
	}
	return scan.Text([]byte(text))
}
