package trk

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/indexed"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

type writer struct {
	codec.Rows
	codec.Streamlines
	*header
	m          *model.Model
	rasToVoxel geom.Mat4
	rounded    int // values that are no float32
}

// write keeps the header of a TRK file that was read, and so its image's space.
func write(out *codec.Output, m *model.Model) error {
	lines := *m
	lines.Meshes = nil
	w := writer{Rows: codec.Rows{Output: out, Order: binary.LittleEndian}, Streamlines: codec.Streamlines{Format: "TRK"}, m: &lines}
	if err := w.chooseSpace(); err != nil {
		return err
	}
	scalars := indexed.WithRadii(out, w.m, indexed.VertexFields(w.m))
	var properties []*indexed.Field
	elements := make([]indexed.Element, m.Lines())
	for line := range elements {
		elements[line] = indexed.WholeLine(m, line)
	}
	for _, f := range indexed.ElementFields(w.m) {
		switch {
		case !f.Varies(elements):
			properties = append(properties, f)
		case !slices.Contains(indexed.Names(scalars), f.Name):
			scalars = append(scalars, f)
		}
	}
	scalars = w.ScalarNames.fill(out, scalars, w.scalars())
	properties = w.PropertyNames.fill(out, properties, w.properties())
	w.Scalars, w.Properties, w.Count = int16(len(scalars)), int16(len(properties)), int32(m.Lines())
	if err := binary.Write(out, binary.LittleEndian, &w.stored); err != nil {
		return err
	}
	for i := 0; i < len(elements) && w.Err() == nil; i++ {
		if err := w.streamline(elements[i], scalars, properties); err != nil {
			return fmt.Errorf("line %d: %w", i, err)
		}
	}
	w.Report(out, m)
	if w.rounded > 0 {
		out.Note(fmt.Sprintf("values rounded to 32 bits: %d", w.rounded))
	}
	return nil
}

func (w *writer) chooseSpace() error {
	record, _ := base64.StdEncoding.DecodeString(w.TookMetadata(w.m, headerField)) // what is faulty does not parse
	var err error
	w.header, err = parseHeader(record)
	if err != nil {
		w.header = enclosing(model.Summarize(w.m))
		err = w.interpret()
	}
	var rows [16]float32
	for i, row := range w.matrix[:3] {
		copy(rows[4*i:], row[:])
	}
	rows[15] = 1
	inverse, isInvertible := geom.RowMajor(rows).Inverse()
	if err != nil || !isInvertible {
		return errors.New("the lines lie beyond TRK's 32-bit numbers")
	}
	w.rasToVoxel = inverse
	return nil
}

// fromVoxels undoes the first step of [header.toRAS].
func (h *header) fromVoxels(p geom.Vec3) geom.Vec3 {
	var mm [3]float64
	for i, voxel := range [3]float64{p.X, p.Y, p.Z} {
		if h.flip[i] {
			voxel = float64(h.Dimensions[i]) - 1 - voxel
		}
		mm[h.from[i]] = (voxel + 0.5) * float64(h.VoxelSize[h.from[i]])
	}
	return geom.FromArray(mm)
}

// enclosing returns the header of an image that holds the lines, as some programs
// demand. Its voxels are 1 mm, or the least power of two that keeps their count in range.
func enclosing(s model.Stats) *header {
	h := &header{stored: stored{VoxelOrder: [4]byte{'R', 'A', 'S'}, Version: 2, Size: headerSize}}
	copy(h.Signature[:], signature)
	low, high := [3]float64{s.Min.X, s.Min.Y, s.Min.Z}, [3]float64{s.Max.X, s.Max.Y, s.Max.Z}
	const mostVoxels = 1 << 10
	_, exponent := math.Frexp(max(high[0]-low[0], high[1]-low[1], high[2]-low[2]) / mostVoxels)
	size := math.Ldexp(1, max(exponent, 0))
	for axis := range 3 {
		first := math.Floor(low[axis]/size) - 1
		h.Dimensions[axis] = int16(math.Ceil(high[axis]/size) + 1 - first)
		h.VoxelSize[axis], h.VoxelToRAS[axis][axis] = float32(size), float32(size)
		h.VoxelToRAS[axis][3] = float32((first + 0.5) * size) // the centre of the first voxel
	}
	h.VoxelToRAS[3][3] = 1
	return h
}

// fill names as many of the fields as it can, and returns those. If they are the
// columns that the table names already, it stays as it is.
func (t *nameTable) fill(out *codec.Output, fields []*indexed.Field, present []*model.Column) []*indexed.Field {
	fields = slices.DeleteFunc(fields, func(f *indexed.Field) bool { return !f.IsNumeric() })
	if !slices.EqualFunc(fields, present, func(f *indexed.Field, c *model.Column) bool { return f.Name == c.Name }) {
		fields = t.rename(fields)
	}
	for _, f := range fields {
		f.Take(out)
	}
	return fields
}

func (t *nameTable) rename(fields []*indexed.Field) (named []*indexed.Field) {
	*t = nameTable{}
	names := indexed.Names(fields)
	for slot := 0; slot < len(t) && len(fields) > 0; {
		entry, n := codec.Components(names)
		isPlain := entry != "" && !strings.Contains(entry, "\x00")
		if n > 1 {
			entry += "\x00" + strconv.Itoa(n)
		}
		if isPlain && len(entry) <= len(t[slot]) && len(named)+n <= maxValues {
			copy(t[slot][:], entry)
			named, slot = append(named, fields[:n]...), slot+1
		}
		fields, names = fields[n:], names[n:]
	}
	return named
}

func (w *writer) streamline(e indexed.Element, scalars, properties []*indexed.Field) error {
	w.Whole(scan.Int32, int64(e.Size()))
	for vertex := int(e.First); vertex <= int(e.Last); vertex++ {
		p, err := w.store(w.m.Vertices[vertex])
		if err != nil {
			return err
		}
		w.Vector(scan.Float32, p)
		for _, f := range scalars {
			w.value(f.AtVertex(indexed.Lines, vertex))
		}
	}
	for _, f := range properties {
		w.value(f.AtElement(e))
	}
	return nil
}

// store is the inverse of [header.toRAS]. A point that was read gets its very numbers back.
func (w *writer) store(p geom.Vec3) (geom.Vec3, error) {
	voxel := w.fromVoxels(w.rasToVoxel.Point(p))
	numbers, err := w.Round(voxel)
	stored := geom.FromArray(numbers)
	if err != nil || w.toRAS(stored) == p {
		return stored, err
	}
	// Rounding to 32 bits removes the error of the way there and back, except around 0.
	for i, x := range numbers {
		if math.Abs(float64(x)) < 0x1p-32*math.Abs(float64(w.VoxelSize[i])) {
			numbers[i] = 0
		}
	}
	stored = geom.FromArray(numbers)
	w.Moved(p, w.toRAS(stored))
	return stored, nil
}

func (w *writer) value(v model.Value) {
	x := codec.Number(v)
	if float64(float32(x)) != x && !math.IsNaN(x) {
		w.rounded++
	}
	w.Real(scan.Float32, x)
}
