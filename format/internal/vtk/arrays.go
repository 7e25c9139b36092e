package vtk

import (
	"math"
	"net/url"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
)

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
	if i >= len(words) || types[strings.ToLower(words[i])] == 0 {
		return 0, r.values.Errorf("%s lacks a known type of number", scan.Quote(strings.Join(words, " ")))
	}
	return types[strings.ToLower(words[i])], nil
}

func (r *reader) beginSection(words []string, section *[]*array, want int) (err error) {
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

const colourRole = "color_scalars"

func (r *reader) attribute(words []string) (err error) {
	if r.section == nil || len(words) < 3 {
		return r.unexpected(words)
	}
	keyword, name, typeName := strings.ToLower(words[0]), words[1], words[2]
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
	case keyword == colourRole:
		typeName = "unsigned_char"
		width, err = r.count(words, 2)
	case keyword == "lookup_table":
		typeName, width = "unsigned_char", 4
		tuples, err = r.count(words, 2)
	default:
		return r.unexpected(words)
	}
	if err != nil {
		return err
	}
	return r.readArray(&array{name: name, typeName: typeName, role: keyword, components: int(width)}, tuples)
}

func (r *reader) unexpected(words []string) error {
	return r.values.Errorf("%s is not a section that can come here; a count before it may be wrong", scan.Quote(strings.Join(words, " ")))
}

func (r *reader) lookupTableName() error {
	words, err := r.needStatement("SCALARS")
	if err == nil && !strings.EqualFold(words[0], "lookup_table") {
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
		case len(words) == 1 && strings.EqualFold(words[0], "null_array"):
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
		if err := r.readArray(&array{name: words[0], typeName: words[3], components: int(width)}, tuples); err != nil {
			return err
		}
	}
	return nil
}

// readArray fills an array, and adds it to the current section. One that does
// not fit there belongs to the dataset as a whole.
func (r *reader) readArray(a *array, tuples int64) (err error) {
	a.name, a.typeName, r.components = unescape(a.name), strings.ToLower(a.typeName), int64(a.components)
	what, n := "the array "+scan.Quote(a.name), tuples*int64(a.components)
	switch {
	case a.typeName == "string" || a.typeName == "utf8_string" || a.typeName == "variant":
		err = r.readTexts(a, n, what)
	case a.typeName == "bit" && r.values.Order != nil:
		err = r.readBits(a, n, what)
	default:
		err = r.readNumbers(a, n, what)
	}
	switch {
	case a.role == "lookup_table":
		r.b.Ignore("lookup tables", 1)
	case a.typeName == "variant":
		r.b.Ignore("arrays of variants", 1)
	case r.section != nil && tuples == r.tuples:
		*r.section = append(*r.section, a)
	default:
		r.fieldData = append(r.fieldData, a)
	}
	return err
}

func (r *reader) readNumbers(a *array, n int64, what string) (err error) {
	t := scan.Uint8
	if a.typeName != "bit" {
		t, err = r.numberType([]string{a.name, a.typeName}, 1)
	}
	// Colours are bytes, which text gives as fractions of 255.
	fractions := r.values.Order == nil && a.role == colourRole
	for ; n > 0 && err == nil; n-- {
		var v model.Value
		v, err = codec.ReadValue(r.values, t, what)
		if fractions && v.Kind() != model.KindText {
			v = model.Int(int64(math.Round(255 * codec.Number(v))))
		}
		a.add(v)
	}
	return err
}

func (r *reader) readBits(a *array, n int64, what string) error {
	for ; n > 0; n -= 8 {
		data, err := r.values.Bytes(1, what)
		if err != nil {
			return err
		}
		for i := range min(n, 8) {
			a.add(bit(data, i))
		}
	}
	return nil
}

// bit counts from the highest of each byte down.
func bit(data []byte, i int64) model.Value { return model.Int(int64(data[i/8] >> (7 - i%8) & 1)) }

func (r *reader) readTexts(a *array, n int64, what string) error {
	for range n {
		text, err := r.readText(r.values.Order == nil || a.typeName == "variant", what)
		if err != nil {
			return err
		}
		a.add(model.Text(text))
	}
	return nil
}

// readText reads a line with %XX escapes or, in binary, a length and that many bytes.
func (r *reader) readText(asLine bool, what string) (string, error) {
	if asLine {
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
