package las

import (
	"math"
	"reflect"
	"slices"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
)

// A scaling turns a stored number into the one that it stands for.
type scaling struct {
	scale, offset float64
	// divisor is 1/scale if that is whole, and so is shift, the offset in steps of
	// the scale. Dividing then gives 635619.85, where multiplying adds a last digit.
	divisor, shift float64
}

func newScaling(scale, offset float64) scaling {
	s := scaling{scale: scale, offset: offset}
	divisor := math.Round(1 / scale)
	shift := math.Round(offset * divisor)
	if 1/divisor == scale && shift/divisor == offset && math.Abs(shift) < 1<<52 {
		s.divisor, s.shift = divisor, shift
	}
	return s
}

func (s *scaling) apply(x float64) float64 {
	if s.divisor != 0 {
		return (x + s.shift) / s.divisor
	}
	return float64(x*s.scale) + s.offset
}

// A field is one of the values that each point has.
type field struct {
	name    string
	stored  scan.Type
	bits    uint8    // how many it takes of a byte that it shares, or 0
	scaling *scaling // or nil
	noData  model.Value

	start  int // in bits
	column *model.Column
}

func packed(name string, bits uint8) field { return field{name: name, stored: scan.Uint8, bits: bits} }
func whole(name string, t scan.Type) field { return field{name: name, stored: t} }

// The groups of fields that follow the coordinates, in their order.
var (
	legacyCore = []field{
		whole("intensity", scan.Uint16),
		packed("return_number", 3), packed("number_of_returns", 3), packed("scan_direction_flag", 1), packed("edge_of_flight_line", 1),
		packed("classification", 5), packed("synthetic", 1), packed("key_point", 1), packed("withheld", 1),
		whole("scan_angle", scan.Int8), whole("user_data", scan.Uint8), whole("point_source_id", scan.Uint16),
	}
	core = []field{
		whole("intensity", scan.Uint16), packed("return_number", 4), packed("number_of_returns", 4),
		packed("synthetic", 1), packed("key_point", 1), packed("withheld", 1), packed("overlap", 1),
		packed("scanner_channel", 2), packed("scan_direction_flag", 1), packed("edge_of_flight_line", 1),
		whole("classification", scan.Uint8), whole("user_data", scan.Uint8),
		{name: "scan_angle", stored: scan.Int16, scaling: &scaling{scale: 0.006}}, whole("point_source_id", scan.Uint16),
	}
	gpsTime  = []field{whole("gps_time", scan.Float64)}
	color    = []field{whole("red", scan.Uint16), whole("green", scan.Uint16), whole("blue", scan.Uint16)}
	infrared = []field{whole("nir", scan.Uint16)}
	waveform = []field{
		whole("wavepacket_index", scan.Uint8), whole("wavepacket_offset", scan.Uint64), whole("wavepacket_size", scan.Uint32),
		whole("return_point_wave_location", scan.Float32), whole("x_t", scan.Float32), whole("y_t", scan.Float32), whole("z_t", scan.Float32),
	}
)

var pointFormats = [...][][]field{
	0:  {legacyCore},
	1:  {legacyCore, gpsTime},
	2:  {legacyCore, color},
	3:  {legacyCore, gpsTime, color},
	4:  {legacyCore, gpsTime, waveform},
	5:  {legacyCore, gpsTime, color, waveform},
	6:  {core, gpsTime},
	7:  {core, gpsTime, color},
	8:  {core, gpsTime, color, infrared},
	9:  {core, gpsTime, waveform},
	10: {core, gpsTime, color, infrared, waveform},
}

// pointFields returns the fields of a point format, and the bytes that a point needs.
func pointFields(format uint8) (fields []field, size int) {
	fields = slices.Concat(pointFormats[format]...)
	start := 3 * 32
	for i := range fields {
		f := &fields[i]
		f.start = start
		start += int(f.bits)
		if f.bits == 0 {
			start += 8 * f.stored.Size()
		}
	}
	return fields, start / 8
}

func addColumns(b *model.Builder, fields []field) {
	for i := range fields {
		f := &fields[i]
		f.column = b.Column(f.name, model.PerVertex)
		for f.column.Type != reflect.Invalid { // another field has the name
			f.column = b.Column(f.column.Name+"_", model.PerVertex)
		}
		f.column.Type = codec.ColumnType(f.stored)
		if f.scaling != nil {
			f.column.Type = reflect.Float64
		}
	}
}

// fill gives the rows from first on their values, from points of so many bytes
// each. Most fields seldom change, so it decodes and stores a run at a time.
func (f *field) fill(first int, points []byte, size int) {
	points = points[f.start/8:]
	width, mask := f.stored.Size(), uint64(math.MaxUint64)
	if f.bits > 0 {
		mask = 1<<f.bits - 1
	}
	load := func(i int) uint64 { return loadBytes(points[i*size:], width) >> (f.start % 8) & mask }
	n := (len(points) + size - 1) / size
	for start, end := 0, 0; start < n; start = end {
		bits := load(start)
		for end = start + 1; end < n && load(end) == bits; {
			end++
		}
		f.column.Fill(first+start, first+end, f.value(bits))
	}
}

func loadBytes(data []byte, width int) uint64 {
	switch width {
	case 1:
		return uint64(data[0])
	case 2:
		return uint64(order.Uint16(data))
	case 4:
		return uint64(order.Uint32(data))
	}
	return order.Uint64(data)
}

func (f *field) value(bits uint64) (v model.Value) {
	switch f.stored {
	case scan.Uint8, scan.Uint16, scan.Uint32:
		v = model.Int(int64(bits))
	case scan.Float64:
		v = model.Float(math.Float64frombits(bits))
	default:
		v = codec.DecodeValue(f.stored, order.AppendUint64(nil, bits), order)
	}
	switch {
	case v == f.noData:
		return model.Value{}
	case f.scaling != nil:
		return model.Float(f.scaling.apply(codec.Number(v)))
	}
	return v
}
