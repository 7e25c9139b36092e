package vtk

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/indexed"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
)

// An xmlArray is the element DataArray or Array.
type xmlArray struct {
	Type       string `xml:"type,attr"`
	Name       string `xml:",attr"`
	Components uint16 `xml:"NumberOfComponents,attr"`
	Tuples     uint32 `xml:"NumberOfTuples,attr"`
	Format     string `xml:"format,attr"`
	Offset     uint64 `xml:"offset,attr"`
	Text       []byte `xml:",chardata"`

	line int
}

// UnmarshalXML notes the line, for errors.
func (a *xmlArray) UnmarshalXML(decoder *xml.Decoder, start xml.StartElement) error {
	type plain xmlArray
	a.line, _ = decoder.InputPos()
	return decoder.DecodeElement((*plain)(a), &start)
}

func (a *xmlArray) wrap(err error) error {
	if err == nil {
		return nil
	}
	return scan.AtLine(a.line, fmt.Errorf("in the array %s, %w", scan.Quote(a.Name), err))
}

var errShortArray = errors.New("the data ends before all its values")

// An arrayDecoder knows how a file stores its arrays.
type arrayDecoder struct {
	in         *codec.Input
	order      binary.ByteOrder
	header     scan.Type // of the sizes that precede binary data
	compressed bool
	appended   source
}

func newArrayDecoder(in *codec.Input, file *xmlFile, appended []byte) (*arrayDecoder, error) {
	x := &arrayDecoder{in: in, order: binary.LittleEndian, header: scan.Uint32, compressed: file.Compressor != ""}
	x.appended = source{rest: appended, encoded: file.AppendedData.Encoding != "raw"}
	if file.ByteOrder == "BigEndian" {
		x.order = binary.BigEndian
	}
	if file.HeaderType == "UInt64" {
		x.header = scan.Uint64
	}
	if x.compressed && file.Compressor != "vtkZLibDataCompressor" {
		return nil, fmt.Errorf("the compressor %s is not supported; save the file with zlib or with none", scan.Quote(file.Compressor))
	}
	return x, nil
}

// each passes on an array's first n values. As in VTK, more may follow.
func (x *arrayDecoder) each(a *xmlArray, n int64, take func(model.Value)) (err error) {
	t := types[legacyTypes[a.Type]]
	switch {
	case legacyTypes[a.Type] == "":
		err = fmt.Errorf("%s is not a known type", scan.Quote(a.Type))
	case n == 0:
	case a.Format == "ascii" && a.Type != "String":
		err = parse(a.Text, t, n, take)
	default:
		err = x.decode(a, t, n, take)
	}
	return a.wrap(err)
}

// parse passes on the first n numbers of a text, or all if n is negative.
func parse(text []byte, t scan.Type, n int64, take func(model.Value)) error {
	for field, rest := scan.Field(text); len(field) > 0 && n != 0; field, rest = scan.Field(rest) {
		v, err := codec.ParseValue(t, field)
		if err != nil {
			return err
		}
		take(v)
		n--
	}
	if n > 0 {
		return errShortArray
	}
	return nil
}

func (x *arrayDecoder) decode(a *xmlArray, t scan.Type, n int64, take func(model.Value)) error {
	// Arrays may be compressed or share their data, so the file's size does not bound n.
	if err := x.in.Expand(float64(n) / indexed.ValuesPerVertex); err != nil {
		return err
	}
	data, err := x.bytes(a)
	if err != nil {
		return err
	}
	size, isBits, isText := int64(t.Size()), a.Type == "Bit", a.Type == "String"
	if int64(len(data)) < max(n*size, (n+7)/8) || isText && int64(bytes.Count(data, []byte{0})) < n {
		return errShortArray
	}
	for i := range n {
		switch {
		case isBits:
			take(bit(data, i))
		case isText:
			var text []byte
			text, data, _ = bytes.Cut(data, []byte{0})
			take(model.Text(scan.Text(text)))
		default:
			take(codec.DecodeValue(t, data[i*size:], x.order))
		}
	}
	return nil
}

// bytes returns the content of an array. Texts end in a zero byte, and in ascii their bytes are written as numbers.
func (x *arrayDecoder) bytes(a *xmlArray) (data []byte, err error) {
	s := x.appended
	switch a.Format {
	case "ascii":
		err = parse(a.Text, scan.Int8, -1, func(v model.Value) {
			code, _ := v.Int()
			data = append(data, byte(code))
		})
		return data, err
	case "binary":
		s = source{rest: bytes.Join(bytes.Fields(a.Text), nil), encoded: true}
	case "appended":
		s.rest = s.rest[min(a.Offset, uint64(len(s.rest))):]
	default:
		return nil, fmt.Errorf("the format %s is not ascii, binary or appended", scan.Quote(a.Format))
	}
	first, err := x.sizes(&s, 1)
	if err != nil {
		return nil, err
	}
	if x.compressed {
		return x.inflate(&s, first[0])
	}
	data, err = s.take(first[0])
	if err != nil {
		return nil, err
	}
	return data, x.payFor(float64(len(data)))
}

// payFor bounds the bytes that arrays hold beyond their values, which are paid for apart.
func (x *arrayDecoder) payFor(size float64) error {
	const bytesPerVertex = 256
	return x.in.Expand(size / bytesPerVertex)
}

// inflate reads on after the count of blocks: the size of a block and of the
// last before compression, the size of each after it, and then the blocks.
func (x *arrayDecoder) inflate(s *source, blocks int64) ([]byte, error) {
	sizes, err := x.sizes(s, 2+blocks)
	if err != nil {
		return nil, err
	}
	total := float64(blocks) * float64(sizes[0])
	if sizes[1] > 0 && blocks > 0 {
		total += float64(sizes[1] - sizes[0])
	}
	if err := x.payFor(total); err != nil {
		return nil, err
	}
	var content bytes.Buffer
	var unpacker io.ReadCloser
	for _, size := range sizes[2:] {
		packed, err := s.take(size)
		if err != nil {
			return nil, err
		}
		if unpacker == nil {
			unpacker, err = zlib.NewReader(bytes.NewReader(packed))
		} else {
			err = unpacker.(zlib.Resetter).Reset(bytes.NewReader(packed), nil)
		}
		if err == nil {
			_, err = content.ReadFrom(io.LimitReader(unpacker, int64(total)-int64(content.Len())+1))
		}
		if err == nil && float64(content.Len()) > total {
			err = errors.New("it is larger than its header says")
		}
		if err != nil {
			return nil, fmt.Errorf("the compressed data is damaged: %w", err)
		}
	}
	return content.Bytes(), x.in.Context.Err()
}

// sizes reads n numbers of a header.
func (x *arrayDecoder) sizes(s *source, n int64) ([]int64, error) {
	data, err := s.take(n * int64(x.header.Size()))
	if err != nil {
		return nil, err
	}
	sizes := make([]int64, n)
	for i := range sizes {
		sizes[i] = int64(min(x.header.Decode(data[i*x.header.Size():], x.order), math.MaxInt64>>16))
	}
	return sizes, nil
}

// A source hands out bytes that are raw or in base64. Some programs encode a
// header and its data apart and others together, so it decodes no more than is asked for.
type source struct {
	rest    []byte
	encoded bool
	spare   []byte // decoded, and not yet taken
}

func (s *source) take(n int64) (data []byte, err error) {
	size := n
	if s.encoded {
		size = (n - int64(len(s.spare)) + 2) / 3 * 4
	}
	if size > int64(len(s.rest)) {
		return nil, errShortArray
	}
	data, s.rest = s.rest[:size], s.rest[size:]
	if !s.encoded {
		return data, nil
	}
	data, err = base64.StdEncoding.AppendDecode(bytes.Clone(s.spare), data)
	if err != nil || int64(len(data)) < n {
		return nil, errors.New("the base64 data is damaged or cut short")
	}
	s.spare = data[n:]
	return data[:n], nil
}
