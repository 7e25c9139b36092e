package document

import (
	"cmp"
	"math"

	"github.com/graze/graze"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// An Accepted is a finding of an earlier check. Of each place it needs only Name,
// Layer, Line, Source, Point and, for a map, Degrees.
type Accepted struct {
	Distance float64
	A, B     Place
}

// A Baseline tells known findings from new ones. It is not safe for concurrent use.
type Baseline struct {
	check    Check
	accepted []Accepted
	// places has a point for each of accepted.
	places graze.Scene
	met    map[int]bool
}

// earthRadius is, in metres, the size of the numbers behind a position that was converted from degrees.
const earthRadius = 6.4e6

// Baseline returns the baseline in which some findings of the check are accepted.
func (c Check) Baseline(accepted []Accepted) (*Baseline, error) {
	b := &Baseline{check: c, accepted: accepted, met: map[int]bool{}}
	var frame *model.Frame
	for _, file := range c.A.Files {
		frame = cmp.Or(frame, file.Model.Frame)
	}
	// A map's origin moves when the map grows, so its places go by their degrees.
	point := func(p Place) geom.Vec3 {
		if p.Geographic && frame != nil {
			return frame.ToMetres(p.Degrees)
		}
		return p.Point
	}
	middles := make([]geom.Vec3, len(accepted))
	for i, old := range accepted {
		middles[i] = geom.Segment{A: point(old.A), B: point(old.B)}.At(0.5)
	}
	_, err := b.places.Add(graze.Shape{Geometry: graze.Points(middles)})
	return b, err
}

// Knows reports whether the same two records met before, within the check's
// distance of the same place, and were no further apart.
func (b *Baseline) Knows(pair graze.Pair) (known bool) {
	x, y := b.check.A.Locate(pair.A), b.check.B.Locate(pair.B)
	middle := geom.Segment{A: x.Point, B: y.Point}.At(0.5)
	size := middle.Len() + math.Abs(pair.Distance)
	if x.Geographic || y.Geographic {
		size += earthRadius
	}
	rounding := 1e-13 * size
	reach := math.Abs(b.check.Within) + rounding
	for _, near := range b.places.NearestAll(nil, middle, graze.NearestOptions{Within: &reach}) {
		old := b.accepted[near.Line]
		same := sameRecord(x, old.A) && sameRecord(y, old.B) || b.check.OneFile() && sameRecord(x, old.B) && sameRecord(y, old.A)
		if same {
			b.met[near.Line], known = true, known || pair.Distance >= old.Distance-rounding
		}
	}
	return known
}

// Gone returns how many accepted findings no call of Knows has met again.
func (b *Baseline) Gone() int { return len(b.accepted) - len(b.met) }

// sameRecord goes by what best survives an edit elsewhere in the file: the
// record's id, else its name, else its place in the file.
func sameRecord(now, old Place) bool {
	record := model.NoRecord
	if now.Part != nil {
		record = now.Part.record(now.Line - now.Part.firstTriangle)
	}
	switch {
	case record != model.NoRecord && now.Source != (model.Source{}) && now.Part.Model.ID(record).String() == now.Source.String():
		return now.Source == old.Source
	case now.Name != old.Name || now.Layer != old.Layer:
		return false
	}
	return now.Name != "" || now.Source == old.Source || now.Line == old.Line
}
