package shp

import (
	"errors"
	"fmt"
	"math"

	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// The types of shape. Adding 10 gives the type with Z and M, and adding 20 that with M.
const (
	null       = 0
	point      = 1
	polyLine   = 3
	polygon    = 5
	multiPoint = 8
	multiPatch = 31
)

// A shape is the arrays of a record, as they are stored.
type shape struct {
	kind              uint32
	points, parts     int
	starts, partTypes []byte
	xy, z, m          []byte // z and m may be nil
}

var errShort = errors.New("it is too short for its points")

func decode(content []byte) (s shape, err error) {
	take := func(n int64) (part []byte) {
		if n > int64(len(content)) {
			err = errShort
			return nil
		}
		part, content = content[:n], content[n:]
		return part
	}
	count := func() int64 {
		if field := take(4); field != nil {
			return int64(order.Uint32(field))
		}
		return 0
	}
	code := uint32(count())
	s.kind = code % 10
	switch {
	case code == null:
		return s, err
	case code == multiPatch:
		s.kind = multiPatch
	case code > 28 || s.kind != point && s.kind != polyLine && s.kind != polygon && s.kind != multiPoint:
		return s, fmt.Errorf("there is no type of shape %d", code)
	}
	var parts, points, rangeBytes int64 = 0, 1, 0
	if s.kind != point {
		take(32) // the bounding box
		if s.kind != multiPoint {
			parts = count()
		}
		points, rangeBytes = count(), 16
	}
	s.starts = take(4 * parts)
	if s.kind == multiPatch {
		s.partTypes = take(4 * parts)
	}
	s.xy = take(16 * points)
	if code/10 == 1 || code == multiPatch {
		take(rangeBytes)
		s.z = take(8 * points)
	}
	if code > 10 && int64(len(content)) >= rangeBytes+8*points { // measures are optional
		take(rangeBytes)
		s.m = take(8 * points)
	}
	if err != nil {
		return s, err
	}
	s.parts, s.points = int(parts), int(points)
	return s, s.checkParts()
}

func (s *shape) checkParts() error {
	if s.parts == 0 && s.points > 0 && s.kind != point && s.kind != multiPoint {
		return errors.New("it has points, and no part to hold them")
	}
	for i := range s.parts {
		if p := s.part(i); p.start < 0 || p.start > p.end || p.end > s.points || i == 0 && p.start != 0 {
			return fmt.Errorf("part %d runs from point %d to %d, of %d", i, p.start, p.end, s.points)
		}
	}
	return nil
}

// A span is the points from start up to, but not including, end.
type span struct{ start, end int }

func (s *shape) part(i int) span {
	p := span{int(order.Uint32(s.starts[4*i:])), s.points}
	if i+1 < s.parts {
		p.end = int(order.Uint32(s.starts[4*i+4:]))
	}
	return p
}

func number(array []byte, i int) float64 { return math.Float64frombits(order.Uint64(array[8*i:])) }

// isData is false for what the format takes as no value, and for the NaN that some programs write instead.
func isData(x float64) bool { return x >= -1e38 }

func (s *shape) position(i int) (p geom.Vec3, hasHeight bool) {
	p = geom.Vec3{X: number(s.xy, 2*i), Y: number(s.xy, 2*i+1)}
	if s.z == nil || !isData(number(s.z, i)) {
		return p, false
	}
	p.Z = number(s.z, i)
	return p, true
}

// measure returns a point's M, or the zero Value.
func (s *shape) measure(i int) model.Value {
	if s.m == nil || !isData(number(s.m, i)) {
		return model.Value{}
	}
	return model.Float(number(s.m, i))
}
