// Package las reads point clouds in the ASPRS's LAS, versions 1.0 to 1.4.
package las

import (
	"bytes"
	"fmt"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// Format is LAS.
var Format = &codec.Format{Name: "las", Extensions: []string{".las"}, Sniff: sniff, Read: read}

const signature = "LASF"

func sniff(head []byte) codec.Match {
	return codec.SureIf(bytes.HasPrefix(head, []byte(signature)) && bytes.IndexByte(head, 0) >= 0)
}

type reader struct {
	header
	in   *codec.Input
	b    *model.Builder
	data *scan.Binary

	records map[recordID][]byte // the variable-length records that are of use
	// extraBytes are those that follow each point's standard fields. They wait,
	// since the record that describes them may come after the points.
	extraBytes []byte
}

func read(in *codec.Input, b *model.Builder) error {
	r := reader{in: in, b: b, data: scan.NewBinary(in.Reader, 0), records: map[recordID][]byte{}}
	b.HasZ = true
	for _, step := range []func() error{r.readHeader, r.readRecords, r.readPoints, r.readExtendedRecords} {
		if err := step(); err != nil {
			return err
		}
	}
	r.addExtraBytes()
	r.system().Declare(in, b)
	return nil
}

func (r *reader) readPoints() error {
	fields, standardBytes := pointFields(r.PointFormat)
	addColumns(r.b, fields)
	size, what := int(r.PointBytes), fmt.Sprintf("its %d points", r.count)
	for done := 0; ; {
		n := r.nextBatch(done)
		if n == 0 {
			return nil
		}
		start := r.data.Offset
		batch, err := r.data.Take(n*size, what)
		if err != nil {
			return err
		}
		for i := range n {
			point := batch[i*size:][:size]
			r.b.Begin("", "")
			if err := r.b.Vertex(r.position(point), model.Number(int64(done+i))); err != nil {
				return scan.AtOffset(start+int64(i*size), err)
			}
			r.extraBytes = append(r.extraBytes, point[standardBytes:]...)
		}
		for i := range fields {
			fields[i].fill(done, batch, size)
		}
		done += n
	}
}

// nextBatch returns how many points to take at once, after so many are done.
func (r *reader) nextBatch(done int) int {
	size := int(r.PointBytes)
	most := codec.HeadBytes / size
	if done < r.count {
		return min(most, r.count-done)
	}
	left, _ := r.in.Peek(most * size) // a failure comes back at the next read
	n := int(min(int64(len(left)), r.pointsEnd-r.data.Offset)) / size
	// A program that writes to a pipe cannot go back to fill in the count, and leaves it 0.
	if r.count == 0 {
		return n
	}
	if n > 0 {
		r.b.Warn(fmt.Sprintf("the header counts %d points, and what follows them at offset %d is not read", r.count, r.data.Offset))
	}
	return 0
}

func (r *reader) position(point []byte) geom.Vec3 {
	coordinate := func(axis int) float64 { return r.axes[axis].apply(float64(int32(order.Uint32(point[4*axis:])))) }
	return geom.Vec3{X: coordinate(0), Y: coordinate(1), Z: coordinate(2)}
}
