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
	text     []byte // all of it
	format   string
	comments []string // whole lines
	elements []element
}

// An element is a table: count rows of properties.
type element struct {
	name       string
	count      int64
	properties []property
}

type property struct {
	name  string // as it is spelt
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

type byteOrder interface {
	binary.ByteOrder
	binary.AppendByteOrder
}

// orders has nil for text.
var orders = map[string]byteOrder{
	"ascii": nil, "binary_little_endian": binary.LittleEndian, "binary_big_endian": binary.BigEndian,
}

func readHeader(lines *scan.Lines) (h header, err error) {
	signed, hasFormat := false, false
	for lines.Next() {
		line := scan.Text(lines.Bytes())
		words := strings.Fields(strings.ToLower(line))
		h.text = append(append(h.text, line...), '\n')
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
			h.format = words[1]
			_, hasFormat = orders[h.format]
			if !hasFormat {
				err = fmt.Errorf("%s is not one of PLY's formats", scan.Quote(words[1]))
			}
		case words[0] == "element":
			err = h.addElement(words[1:])
		case words[0] == "property":
			err = h.addProperty(words[1:], line)
		case words[0] == "end_header" && !hasFormat:
			err = errors.New("the header has no format")
		case words[0] == "end_header":
			return h, nil
		case words[0] == "comment" || words[0] == "obj_info":
			h.comments = append(h.comments, line)
		default: // some programs write a comment with no keyword
			h.comments = append(h.comments, "comment "+line)
		}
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

func (h *header) addProperty(words []string, line string) error {
	var p property
	switch {
	case len(h.elements) == 0:
		return errors.New("a property comes before any element")
	case len(words) == 4 && words[0] == "list" && types[words[1]] != 0:
		p = property{value: types[words[2]], size: types[words[1]]}
	case len(words) == 2:
		p = property{value: types[words[0]]}
	}
	if p.value == 0 {
		return fmt.Errorf("the property %s is not a known type and a name", scan.Quote(strings.Join(words, " ")))
	}
	p.name = strings.Fields(line)[len(words)]
	last := &h.elements[len(h.elements)-1]
	last.properties = append(last.properties, p)
	return nil
}

// find returns the position of the first property with one of the names that is a list or not, or -1.
func (e *element) find(list bool, names ...string) int {
	return slices.IndexFunc(e.properties, func(p property) bool {
		return (p.size != 0) == list && slices.Contains(names, strings.ToLower(p.name))
	})
}

// element returns the first element that has one of the names, or an empty one.
func (h *header) element(names ...string) *element {
	i := slices.IndexFunc(h.elements, func(e element) bool { return slices.Contains(names, e.name) })
	if i < 0 {
		return &element{name: names[0]}
	}
	return &h.elements[i]
}

// indexList returns the position of the element's list of vertices, or -1.
func (e *element) indexList() int { return e.find(true, "vertex_indices", "vertex_index") }

// ends returns the positions of the properties that give an edge's ends. Each may be -1.
func (e *element) ends() (first, second int) {
	return e.find(false, "vertex1", "v1", "source"), e.find(false, "vertex2", "v2", "target")
}
