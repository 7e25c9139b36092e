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
}

func readHeader(lines *scan.Lines) (header, error) {
	h := header{count: -1}
	if !lines.Next() || sniff(lines.Bytes()) != codec.Sure {
		return h, scan.AtLine(1, fmt.Errorf("a TCK file starts with %q", signature))
	}
	for lines.Next() {
		key, value, _ := strings.Cut(string(lines.Bytes()), ":")
		key = strings.TrimSpace(key)
		if key != "END" {
			if err := h.set(strings.ToLower(key), strings.TrimSpace(value)); err != nil {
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

func (h *header) set(key, value string) (err error) {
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
	b.HasZ = true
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

// write uses Float32LE, the one type that all the field's programs read.
func write(out *codec.Output, m *model.Model) error {
	const offset = 80 // room for the longest header
	text := fmt.Sprintf("%s\ncount: %010d\ndatatype: Float32LE\nfile: . %d\nEND\n", signature, m.Lines(), offset)
	out.Text(text + strings.Repeat("\x00", offset-len(text)))
	triple := func(x, y, z float32) {
		record := out.AvailableBuffer()
		for _, v := range [...]float32{x, y, z} {
			record = binary.LittleEndian.AppendUint32(record, math.Float32bits(v))
		}
		_, _ = out.Write(record)
	}
	nan, infinity := float32(math.NaN()), float32(math.Inf(1))
	moved, renumbered := 0.0, 0
	for i := 0; i < m.Lines() && out.Err() == nil; i++ {
		for _, p := range m.Line(i) {
			if max(math.Abs(p.X), math.Abs(p.Y), math.Abs(p.Z)) > math.MaxFloat32 {
				return fmt.Errorf("line %d has the point (%v, %v, %v), which is beyond TCK's 32-bit numbers", i, p.X, p.Y, p.Z)
			}
			x, y, z := float32(p.X), float32(p.Y), float32(p.Z)
			moved = max(moved, math.Abs(float64(x)-p.X), math.Abs(float64(y)-p.Y), math.Abs(float64(z)-p.Z))
			triple(x, y, z)
		}
		triple(nan, nan, nan)
		if s := m.Source(i, 0); s != model.Number(int64(i)) && s != (model.Source{}) || !codec.OneSource(m, i) {
			renumbered++
		}
	}
	triple(infinity, infinity, infinity)
	out.Took(codec.Sources)
	out.Lose("sources of lines", renumbered)
	if moved > 0 {
		out.Note(fmt.Sprintf("coordinates rounded to 32 bits, by up to %.2g", moved))
	}
	return nil
}
