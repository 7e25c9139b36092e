// Package tck reads and writes MRtrix streamlines.
package tck

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// Format is MRtrix TCK.
var Format = &codec.Format{Name: "tck", Extensions: []string{".tck"}, Sniff: sniff, Read: read, Write: write}

const signature = "mrtrix tracks"

func sniff(head []byte) codec.Match { return codec.SureIf(bytes.HasPrefix(head, []byte(signature))) }

type header struct {
	number scan.Type
	order  binary.ByteOrder
	offset int64 // of the data
	count  int64 // of streamlines, or -1
	// entries holds all the other lines.
	entries []byte
}

// The names of metadata: the header's entries, and whether the numbers have 64 bits.
const (
	headerField  = "tck.header"
	doublesField = "tck" + codec.Hint + "float64"
)

func readHeader(lines *scan.Lines) (header, error) {
	h := header{count: -1}
	if !lines.Next() || sniff(lines.Bytes()) != codec.Sure {
		return h, scan.AtLine(1, fmt.Errorf("a TCK file starts with %q", signature))
	}
	for lines.Next() {
		key, value, _ := strings.Cut(string(lines.Bytes()), ":")
		key = strings.TrimSpace(key)
		if key != "END" {
			if err := h.set(strings.ToLower(key), strings.TrimSpace(value), lines.Bytes()); err != nil {
				return h, lines.Wrap(err)
			}
			continue
		}
		switch {
		case h.order == nil:
			return h, lines.Errorf("the header has no datatype")
		case h.offset < lines.Offset:
			return h, lines.Errorf(`the header has no entry "file: . OFFSET" that points past its end`)
		}
		return h, nil
	}
	return h, lines.Short("the header's END")
}

func (h *header) set(key, value string, line []byte) (err error) {
	switch key {
	case "datatype":
		name := strings.ToLower(value)
		h.order = binary.LittleEndian
		if strings.HasSuffix(name, "be") {
			h.order = binary.BigEndian
		}
		switch name {
		case "float32", "float32le", "float32be":
			h.number = scan.Float32
		case "float64", "float64le", "float64be":
			h.number = scan.Float64
		default:
			return fmt.Errorf("the datatype %s is not Float32 or Float64", scan.Quote(value))
		}
	case "file":
		file, offset := scan.Field([]byte(value))
		if string(file) != "." {
			return fmt.Errorf("the data is in another file, %s, which is not supported", scan.Quote(file))
		}
		h.offset, err = scan.Int(bytes.TrimSpace(offset))
	case "count":
		h.count, err = scan.Int([]byte(value))
	default:
		h.entries = append(append(h.entries, line...), '\n')
	}
	return err
}

// read takes triples: one of NaN ends a streamline, and one of infinity the file.
func read(in *codec.Input, b *model.Builder) error {
	lines := scan.NewLines(in.Reader)
	h, err := readHeader(lines)
	if err != nil {
		return err
	}
	data := scan.NewBinary(in.Reader, lines.Offset)
	if err := data.Skip(h.offset-lines.Offset, "the header's padding"); err != nil {
		return err
	}
	b.HasZ, b.Unit = true, model.Millimetre
	if len(h.entries) > 0 {
		b.Metadata(headerField, model.Text(scan.Text(h.entries)))
	}
	if h.number == scan.Float64 {
		b.Metadata(doublesField, model.Bool(true))
	}
	size, count, open := h.number.Size(), int64(0), false
	for {
		record, err := data.Take(3*size, "the streamlines, before their end mark")
		if err != nil {
			return err
		}
		p := geom.Vec3{X: h.number.Decode(record, h.order), Y: h.number.Decode(record[size:], h.order), Z: h.number.Decode(record[2*size:], h.order)}
		switch {
		case math.IsNaN(p.X) && math.IsNaN(p.Y) && math.IsNaN(p.Z):
			if !open {
				b.Skip("empty streamlines", 1)
			}
			b.Begin("", "")
			count, open = count+1, false
		case math.IsInf(p.X, 0) && math.IsInf(p.Y, 0) && math.IsInf(p.Z, 0):
			if open {
				count++
			}
			if h.count >= 0 && h.count != count {
				b.Warn(fmt.Sprintf("the header counts %d streamlines, and the file has %d", h.count, count))
			}
			return nil
		default:
			if err := b.Vertex(p, model.Number(count)); err != nil {
				return data.Wrap(err)
			}
			open = true
		}
	}
}
