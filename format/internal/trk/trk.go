// Package trk reads TrackVis streamlines, in RAS+ millimetres.
package trk

import (
	"bytes"
	"fmt"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/grow"
	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// Format is TrackVis TRK, versions 1 to 3.
var Format = &codec.Format{Name: "trk", Extensions: []string{".trk"}, Sniff: sniff, Read: read}

func sniff(head []byte) codec.Match {
	// Text may start with the same word, but has no zero byte.
	return codec.SureIf(bytes.HasPrefix(head, []byte(signature)) && bytes.IndexByte(head, 0) >= 0)
}

type reader struct {
	*header
	data *scan.Binary
	b    *model.Builder
	// The radius is one of the scalars or one of the properties; -1 if not.
	radiusScalar, radiusProperty int
	held                         []point // the current streamline
}

func read(in *codec.Input, b *model.Builder) error {
	data := scan.NewBinary(in.Reader, 0)
	h, err := readHeader(data, b)
	if err != nil {
		return err
	}
	r := reader{header: h, data: data, b: b}
	r.radiusScalar = find(in.TubeField, h.ScalarNames, h.Scalars)
	r.radiusProperty = find(in.TubeField, h.PropertyNames, h.Properties)
	b.HasZ = true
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

// streamline reads all the points before it adds any, since the properties come last.
func (r *reader) streamline(source model.Source) error {
	start := r.data.Offset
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
	r.held = r.held[:0]
	for range size {
		record, err = r.data.Take(4*(3+int(r.Scalars)), "a streamline")
		if err != nil {
			return err
		}
		if len(r.held) >= limit.Vertices {
			return r.data.Wrap(limit.ErrVertices)
		}
		p := point{position: geom.Vec3{X: r.float(record, 0), Y: r.float(record, 1), Z: r.float(record, 2)}}
		if r.radiusScalar >= 0 {
			p.radius = r.float(record, 3+r.radiusScalar)
		}
		r.held = grow.Append(r.held, p)
	}
	record, err = r.data.Take(4*int(r.Properties), "a streamline's properties")
	if err != nil {
		return err
	}
	r.b.Begin("", "")
	for i, p := range r.held {
		if r.radiusProperty >= 0 {
			p.radius = r.float(record, r.radiusProperty)
		}
		err := r.b.Vertex(r.toRAS(p.position), source)
		if err == nil && max(r.radiusScalar, r.radiusProperty) >= 0 {
			err = r.b.Radius(p.radius)
		}
		if err != nil {
			return scan.AtOffset(start+4+4*int64(i)*int64(3+r.Scalars), err)
		}
	}
	return nil
}

type point struct {
	position geom.Vec3
	radius   float64
}

func (r *reader) float(record []byte, i int) float64 {
	return scan.Float32.Decode(record[4*i:], r.order)
}
