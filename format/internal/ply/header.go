package ply

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/graze/graze/format/internal/scan"
)

type header struct {
	order    binary.ByteOrder // nil for text
	elements []element
}

// An element is a table: count rows of properties.
type element struct {
	name       string
	count      int64
	properties []property
}

type property struct {
	name  string
	value scan.Type
	size  scan.Type // of a list's length; 0 for a single value
}

const maxHeaderLines = 10_000

var types = map[string]scan.Type{
	"char": scan.Int8, "uchar": scan.Uint8, "short": scan.Int16, "ushort": scan.Uint16,
	"int": scan.Int32, "uint": scan.Uint32, "float": scan.Float32, "double": scan.Float64,
	"int8": scan.Int8, "uint8": scan.Uint8, "int16": scan.Int16, "uint16": scan.Uint16,
	"int32": scan.Int32, "uint32": scan.Uint32, "int64": scan.Int64, "uint64": scan.Uint64,
	"float32": scan.Float32, "float64": scan.Float64,
}

var orders = map[string]binary.ByteOrder{
	"ascii": nil, "binary_little_endian": binary.LittleEndian, "binary_big_endian": binary.BigEndian,
}

func readHeader(lines *scan.Lines) (h header, err error) {
	signed, hasFormat := false, false
	for lines.Next() {
		words := strings.Fields(strings.ToLower(string(lines.Bytes())))
		switch {
		case lines.Number > maxHeaderLines:
			err = fmt.Errorf("the header is over the limit of %d lines", maxHeaderLines)
		case len(words) == 0:
		case !signed:
			signed = words[0] == "ply"
			if !signed {
				err = errors.New(`a PLY file starts with "ply"`)
			}
		case words[0] == "format" && len(words) > 1:
			h.order, hasFormat = orders[words[1]]
			if !hasFormat {
				err = fmt.Errorf("%s is not one of PLY's formats", scan.Quote(words[1]))
			}
		case words[0] == "element":
			err = h.addElement(words[1:])
		case words[0] == "property":
			err = h.addProperty(words[1:])
		case words[0] == "end_header" && !hasFormat:
			err = errors.New("the header has no format")
		case words[0] == "end_header":
			return h, nil
		} // The rest are comments, which some programs write with no keyword.
		if err != nil {
			return h, lines.Wrap(err)
		}
	}
	return h, lines.Short("end_header")
}

func (h *header) addElement(words []string) error {
	if len(words) != 2 {
		return errors.New("an element needs a name and a count")
	}
	count, err := scan.Int([]byte(words[1]))
	switch {
	case err != nil:
		return err
	case count < 0:
		return fmt.Errorf("the count %d is negative", count)
	case slices.ContainsFunc(h.elements, func(e element) bool { return e.name == words[0] }):
		return fmt.Errorf("the element %s is declared twice", scan.Quote(words[0]))
	}
	h.elements = append(h.elements, element{name: words[0], count: count})
	return nil
}

func (h *header) addProperty(words []string) error {
	var p property
	switch {
	case len(h.elements) == 0:
		return errors.New("a property comes before any element")
	case len(words) == 4 && words[0] == "list" && types[words[1]] != 0:
		p = property{name: words[3], value: types[words[2]], size: types[words[1]]}
	case len(words) == 2:
		p = property{name: words[1], value: types[words[0]]}
	}
	if p.value == 0 {
		return fmt.Errorf("the property %s is not a known type and a name", scan.Quote(strings.Join(words, " ")))
	}
	last := &h.elements[len(h.elements)-1]
	last.properties = append(last.properties, p)
	return nil
}

// find returns the position of the first property with one of the names that is a list or not, or -1.
func (e *element) find(list bool, names ...string) int {
	return slices.IndexFunc(e.properties, func(p property) bool {
		return (p.size != 0) == list && slices.Contains(names, p.name)
	})
}
