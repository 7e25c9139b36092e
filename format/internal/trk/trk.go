// Package trk reads and writes TrackVis streamlines, in RAS+ millimetres.
package trk

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"reflect"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// Format is TrackVis TRK, versions 1 to 3.
var Format = &codec.Format{Name: "trk", Extensions: []string{".trk"}, Sniff: sniff, Read: read, Write: write}

func sniff(head []byte) codec.Match {
	// Text may start with the same word, but has no zero byte.
	return codec.SureIf(bytes.HasPrefix(head, []byte(signature)) && bytes.IndexByte(head, 0) >= 0)
}

type reader struct {
	*header
	data                *scan.Binary
	b                   *model.Builder
	scalars, properties []*model.Column // the model's
}

func read(in *codec.Input, b *model.Builder) error {
	data := scan.NewBinary(in.Reader, 0)
	record, err := data.Take(headerSize, "the header")
	if err != nil {
		return err
	}
	h, err := parseHeader(record)
	if err != nil {
		return data.Wrap(err)
	}
	for _, warning := range h.warnings {
		b.Warn(warning)
	}
	b.Metadata(headerField, model.Text(base64.StdEncoding.EncodeToString(record)))
	b.HasZ, b.Unit = true, model.Millimetre
	r := reader{header: h, data: data, b: b}
	r.scalars, r.properties = adopt(in, b, h.scalars(), model.PerVertex), adopt(in, b, h.properties(), model.PerRecord)
	var count int64
	for ; !data.AtEnd(); count++ {
		if err := r.streamline(model.Number(count)); err != nil {
			return err
		}
	}
	if declared := int64(h.Count); count < declared {
		return scan.AtOffset(data.Offset, fmt.Errorf("the file ends after %d of its %d streamlines", count, declared))
	} else if declared != 0 && declared != count {
		b.Warn(fmt.Sprintf("the header counts %d streamlines, and the file has %d", declared, count))
	}
	return nil
}

// adopt returns the model's own columns. The name of several values gives radii by its first.
func adopt(in *codec.Input, b *model.Builder, columns []*model.Column, scope model.Scope) []*model.Column {
	for i, c := range columns {
		columns[i] = b.Column(c.Name, scope)
		columns[i].Type = reflect.Float32
		if in.TubeField != "" && strings.EqualFold(c.Name, in.TubeField+"[0]") {
			in.TubeField = c.Name
		}
	}
	return columns
}

func (r *reader) streamline(source model.Source) error {
	record, err := r.data.Take(4, "a streamline")
	if err != nil {
		return err
	}
	size := int(scan.Int32.Decode(record, r.order))
	switch {
	case size < 0:
		return r.data.Errorf("streamline %v has %d points", source, size)
	case size == 0:
		r.b.Skip("empty streamlines", 1)
	}
	if size > 0 && len(r.properties) > 0 {
		r.b.BeginRecord(model.Value{})
	}
	r.b.Begin("", "")
	for range size {
		record, err = r.data.Take(4*(3+len(r.scalars)), "a streamline")
		if err != nil {
			return err
		}
		p := geom.Vec3{X: r.float(record, 0), Y: r.float(record, 1), Z: r.float(record, 2)}
		if err := r.b.Vertex(r.toRAS(p), source); err != nil {
			return r.data.Wrap(err)
		}
		for i, c := range r.scalars {
			r.b.Set(c, model.Float(r.float(record, 3+i)))
		}
	}
	record, err = r.data.Take(4*len(r.properties), "a streamline's properties")
	for i := 0; i < len(r.properties) && size > 0 && err == nil; i++ {
		r.b.Attribute(r.properties[i].Name, model.Float(r.float(record, i)))
	}
	return err
}

func (r *reader) float(record []byte, i int) float64 {
	return scan.Float32.Decode(record[4*i:], r.order)
}
