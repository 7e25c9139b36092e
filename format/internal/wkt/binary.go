package wkt

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"regexp"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/format/model"
)

// binaryTypes finds a type by its code.
var binaryTypes = map[uint32]model.PartType{
	1: model.Point, 2: model.LineString, 3: model.Polygon, 4: model.MultiPoint, 5: model.MultiLineString, 6: model.MultiPolygon,
	7: model.GeometryCollection, 8: model.CircularString, 9: model.CompoundCurve, 10: model.CurvePolygon, 11: model.MultiCurve,
	12: model.MultiSurface, 15: model.PolyhedralSurface, 16: model.TIN, 17: model.Triangle,
}

// EWKB's flags. The ISO form adds 1000 to the code for Z, and 2000 for M.
const (
	flagZ    = 1 << 31
	flagM    = 1 << 30
	flagSRID = 1 << 29
)

// binaryPattern matches a byte order, a code and a count, behind the prefix of PostgreSQL or SQL Server.
var binaryPattern = regexp.MustCompile(`(?i)^(\\x|0x)?(01[0-9a-f]{2}0[0-9a-f]00[02468ace]0|00[02468ace]0000[0-9a-f]{3})[0-9a-f]{8}`)

func isBinary(cell []byte) bool {
	return len(cell) > 0 && (cell[0] == '0' || cell[0] == '\\') && binaryPattern.Match(cell[:min(len(cell), 20)])
}

var errShort = errors.New("the WKB ends before its geometry does")

// A binaryParser reads well-known binary. Once data has run out, all numbers read as 0.
type binaryParser struct {
	*shape
	data  []byte
	order binary.ByteOrder
	short bool
}

func readBinary(s *shape, cell []byte) error {
	if i := bytes.IndexAny(cell[:2], "xX"); i >= 0 {
		cell = cell[i+1:]
	}
	data, err := hex.AppendDecode(nil, cell)
	if err != nil {
		return errors.New("the WKB is not whole bytes in hex")
	}
	p := binaryParser{shape: s, data: data}
	err = p.geometry(model.NoGeometry, 0)
	switch {
	case p.short:
		return errShort
	case err == nil && len(p.data) > 0:
		return fmt.Errorf("the WKB has %d bytes after its geometry", len(p.data))
	}
	return err
}

func (p *binaryParser) bytes(n int) []byte {
	if len(p.data) < n {
		p.short, p.data = true, make([]byte, n)
	}
	taken := p.data[:n]
	p.data = p.data[n:]
	return taken
}

// list reads a count, and as many items.
func (p *binaryParser) list(item func() error) error {
	n := p.order.Uint32(p.bytes(4))
	if n == 0 {
		p.b.Skip(codec.EmptyGeometries, 1)
	}
	for ; n > 0 && !p.short; n-- {
		if err := item(); err != nil {
			return err
		}
	}
	return nil
}

func (p *binaryParser) geometry(parent model.PartType, depth int) error {
	p.order = binary.LittleEndian
	if p.bytes(1)[0] == 0 {
		p.order = binary.BigEndian
	}
	word := p.order.Uint32(p.bytes(4))
	code := word &^ (flagZ | flagM | flagSRID)
	t, hasZ, hasM := binaryTypes[code%1000], word&flagZ != 0 || code/1000&1 != 0, word&flagM != 0 || code/1000&2 != 0
	switch {
	case depth > limit.Depth:
		return limit.ErrDepth
	case t == model.NoGeometry || code >= 4000:
		return fmt.Errorf("the WKB has the unknown type %d", code)
	case word&flagSRID != 0:
		p.setSRID(int64(int32(p.order.Uint32(p.bytes(4)))))
	}
	if err := p.open(t, parent); err != nil {
		return err
	}
	var err error
	switch t {
	case model.Point:
		point := p.position(hasZ, hasM)
		if math.IsNaN(point.point.X) && math.IsNaN(point.point.Y) {
			p.b.Skip(codec.EmptyGeometries, 1)
		} else {
			p.add(point)
		}
	case model.LineString, model.CircularString:
		err = p.sequence(sequenceType(t, parent), hasZ, hasM)
	case model.Triangle:
		err = p.list(func() error { return p.sequence(t, hasZ, hasM) })
	case model.Polygon:
		err = p.list(func() error {
			if err := p.sequence(ring, hasZ, hasM); err != nil {
				return err
			}
			return p.endLine()
		})
	default:
		err = p.list(func() error { return p.geometry(t, depth+1) })
	}
	if err != nil {
		return err
	}
	return p.close(t, parent)
}

func (p *binaryParser) sequence(t model.PartType, hasZ, hasM bool) error {
	start := len(p.path.Vertices)
	_ = p.list(func() error { // the item cannot fail
		p.add(p.position(hasZ, hasM))
		return nil
	})
	return p.endSequence(t, start)
}

func (p *binaryParser) position(hasZ, hasM bool) position {
	var numbers [4]float64
	n := 0
	for _, present := range [...]bool{true, true, hasZ, hasM} {
		if present {
			numbers[n] = math.Float64frombits(p.order.Uint64(p.bytes(8)))
			n++
		}
	}
	return newPosition(&numbers, hasZ, hasM)
}
