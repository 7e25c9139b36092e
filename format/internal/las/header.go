package las

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/crs"
	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
)

var order = binary.LittleEndian

// basicHeader is the part of the header that all versions have.
type basicHeader struct {
	Signature        [4]byte
	_                uint16
	Encoding         uint16
	_                [16]byte
	Major, Minor     uint8
	System, Software [32]byte
	_                [2]uint16
	HeaderBytes      uint16
	PointsStart      uint32
	Records          uint32
	PointFormat      uint8
	PointBytes       uint16
	ShortCount       uint32
	_                [5]uint32
	Scale, Offset    [3]float64
	_                [6]float64
}

// laterHeader follows it: the first field from version 1.3, the others from 1.4.
type laterHeader struct {
	WaveformsStart  uint64
	ExtendedStart   uint64
	ExtendedRecords uint32
	Count           uint64
}

// textSystemBit is set in Encoding if the coordinate system is given as text.
const textSystemBit = 1 << 4

type header struct {
	basicHeader
	laterHeader
	axes      [3]scaling
	count     int
	pointsEnd int64 // where something else starts, if anything does
}

func (r *reader) readHeader() error {
	if head, _ := r.in.Peek(len(signature)); !strings.HasPrefix(signature, string(head)) {
		return r.data.Errorf("a LAS file starts with %q; the well logs that share its extension are not read", signature)
	}
	basic, err := r.data.Take(binary.Size(r.basicHeader), "the header")
	if err != nil {
		return err
	}
	_, _ = binary.Decode(basic, order, &r.basicHeader) // the size is right
	if int(r.HeaderBytes) < len(basic) || r.PointsStart < uint32(r.HeaderBytes) {
		return r.data.Errorf("the header has %d bytes and the points start at offset %d, which cannot be", r.HeaderBytes, r.PointsStart)
	}
	rest, err := r.data.Take(int(r.HeaderBytes)-len(basic), "the header")
	if err != nil {
		return err
	}
	later := make([]byte, binary.Size(r.laterHeader))
	if r.Minor == 3 {
		copy(later[:8], rest)
	} else if r.Minor > 3 {
		copy(later, rest)
	}
	_, _ = binary.Decode(later, order, &r.laterHeader) // the size is right
	if maker := strings.TrimSpace(text(r.System[:]) + " " + text(r.Software[:])); maker != "" {
		r.b.Metadata("las.header", model.Text(maker))
	}
	return scan.AtOffset(0, r.check())
}

// check refuses a header that contradicts itself, and derives the fields that are not in the file.
func (h *header) check() error {
	if h.Major != 1 || h.Minor > 4 {
		return fmt.Errorf("LAS %d.%d is not read, only 1.0 to 1.4", h.Major, h.Minor)
	}
	if int(h.PointFormat) >= len(pointFormats) {
		return fmt.Errorf("there is no point format %d", h.PointFormat)
	}
	if _, needed := pointFields(h.PointFormat); int(h.PointBytes) < needed {
		return fmt.Errorf("a point of format %d needs %d bytes, and has %d", h.PointFormat, needed, h.PointBytes)
	}
	for axis, scale := range h.Scale {
		if scale == 0 {
			return errors.New("the scale of a coordinate is 0")
		}
		h.axes[axis] = newScaling(scale, h.Offset[axis])
	}
	count := cmp.Or(uint64(h.ShortCount), h.Count) // the standard says that the older field wins
	if count > limit.Vertices {
		return fmt.Errorf("the header counts %d points: %w", count, limit.ErrVertices)
	}
	h.count, h.pointsEnd = int(count), math.MaxInt64
	if h.ExtendedRecords > 0 {
		h.pointsEnd = int64(h.ExtendedStart)
	}
	if h.pointsEnd < int64(h.PointsStart)+int64(count)*int64(h.PointBytes) {
		return fmt.Errorf("the header counts %d points, which do not fit before the records at offset %d", count, h.ExtendedStart)
	}
	if start := int64(h.WaveformsStart); start > int64(h.PointsStart) {
		h.pointsEnd = min(h.pointsEnd, start)
	}
	return nil
}

// A recordID says what a variable-length record holds.
type recordID struct {
	user   string
	number uint16
}

var (
	systemText    = recordID{"LASF_Projection", 2112}
	systemKeys    = recordID{"LASF_Projection", crs.KeysTag}
	systemNumbers = recordID{"LASF_Projection", crs.NumbersTag}
	systemTexts   = recordID{"LASF_Projection", crs.TextsTag}
	extraFields   = recordID{"LASF_Spec", 4}
)

// The sizes of the header of a variable-length record, and of an extended one.
const recordBytes, extendedRecordBytes = 54, 60

// readRecords reads the variable-length records, up to the points. Some writers count too many.
func (r *reader) readRecords() error {
	for i := uint32(0); i < r.Records && r.data.Offset+recordBytes <= int64(r.PointsStart); i++ {
		if err := r.readRecord(recordBytes); err != nil {
			return err
		}
	}
	if r.data.Offset > int64(r.PointsStart) {
		return r.data.Errorf("a variable-length record runs into the points, which start at offset %d", r.PointsStart)
	}
	return r.data.Skip(int64(r.PointsStart)-r.data.Offset, "the header")
}

func (r *reader) readExtendedRecords() error {
	if r.ExtendedRecords == 0 {
		return nil
	}
	err := r.data.Skip(int64(r.ExtendedStart)-r.data.Offset, "the space after its points")
	for i := uint32(0); i < r.ExtendedRecords && err == nil; i++ {
		err = r.readRecord(extendedRecordBytes)
	}
	return err
}

func (r *reader) readRecord(headerBytes int) error {
	const what = "a variable-length record"
	head, err := r.data.Take(headerBytes, what)
	if err != nil {
		return err
	}
	id, size := recordID{text(head[2:18]), order.Uint16(head[18:])}, uint64(order.Uint16(head[20:]))
	if headerBytes == extendedRecordBytes {
		size = min(order.Uint64(head[20:]), math.MaxInt64)
	}
	if id.user != systemText.user && id != extraFields || size > codec.HeadBytes {
		r.b.Ignore("variable-length records", 1)
		return r.data.Skip(int64(size), what)
	}
	content, err := r.data.Take(int(size), what)
	r.records[id] = bytes.Clone(content)
	return err
}

// system returns the coordinate system. A file may give it twice, as text and as keys.
func (r *reader) system() crs.System {
	first := crs.FromText(r.records[systemText])
	second := crs.FromKeys(r.records[systemKeys], r.records[systemNumbers], r.records[systemTexts])
	if first.Name == "" || r.Encoding&textSystemBit == 0 && codec.EPSG(second.Name) != 0 {
		first, second = second, first
	}
	if first.Unit == 0 {
		first.Unit = second.Unit
	}
	if first.HeightUnit == 0 {
		first.HeightUnit, first.Vertical = second.HeightUnit, cmp.Or(first.Vertical, second.Vertical)
	}
	return first
}

// text returns a field that is padded with NULs.
func text(field []byte) string {
	field, _, _ = bytes.Cut(field, []byte{0})
	return strings.TrimSpace(codec.OneLine(scan.Text(field)))
}
