package curve

import (
	"math"
	"slices"

	"github.com/graze/graze/geom"
)

// Cut returns the part of the path between two places, each a segment's number
// plus a fraction of that segment, with 0 ≤ from ≤ to ≤ the number of segments.
// The vertices between them keep their bits. A curve that is cut is trimmed, and
// the new end lies on it.
func (p Path) Cut(from, to float64) Path {
	if from == to {
		point, _ := p.at(from)
		return Path{Vertices: []geom.Vec3{point}}
	}
	first, last := int(from), int(math.Ceil(to))
	cut := Path{Vertices: slices.Clone(p.Vertices[first : last+1])}
	var start, end float64
	cut.Vertices[0], start = p.at(from)
	cut.Vertices[last-first], end = p.at(to)
	i, _ := p.PieceAt(first)
	for ; i < len(p.Pieces) && p.Pieces[i].First < last; i++ {
		whole := p.Pieces[i]
		piece := whole
		piece.First, piece.Last = max(whole.First, first)-first, min(whole.Last, last)-first
		cutsStart, cutsEnd := from > float64(whole.First), to < float64(whole.Last)
		if whole.Curve != nil && (cutsStart || cutsEnd) {
			params := slices.Clone(whole.Params[piece.First+first-whole.First:][:piece.Last-piece.First+1])
			if cutsStart {
				params[0] = start
			}
			if cutsEnd {
				params[len(params)-1] = end
			}
			piece.Curve, piece.Params = trim(whole.Curve, params)
		}
		if piece.Curve != nil || piece.Last-piece.First > 1 {
			cut.Pieces = append(cut.Pieces, piece)
		}
	}
	return cut
}

// trim returns the part of a curve that some parameters span, or nil if they span
// nothing, and rewrites them as the part's own.
func trim(c Curve, params []float64) (Curve, []float64) {
	start, end := params[0], params[len(params)-1]
	low, high := c.Domain()
	if _, isArc := c.(Arc); start == end || !isArc && !(low <= start && start < end && end <= high) {
		return nil, nil
	}
	if _, isBezier := c.(Bezier); isBezier {
		for i, t := range params {
			params[i] = (t - start) / (end - start)
		}
	}
	return c.Trimmed(start, end), params
}

// at returns the point at a place on the path. On a curve it is the point abreast
// of that place on the segment, and comes with its parameter.
func (p Path) at(place float64) (point geom.Vec3, t float64) {
	segment, share := int(place), place-math.Floor(place)
	if segment == len(p.Vertices)-1 {
		return p.Vertices[segment], 0
	}
	a, b := p.Vertices[segment], p.Vertices[segment+1]
	point = geom.Segment{A: a, B: b}.At(share)
	i, inPiece := p.PieceAt(segment)
	if !inPiece || p.Pieces[i].Curve == nil {
		return point, 0
	}
	piece := &p.Pieces[i]
	before, after := piece.Params[segment-piece.First], piece.Params[segment-piece.First+1]
	if share == 0 {
		return point, before
	}
	for range 60 {
		t = (before + after) / 2
		if piece.Curve.At(t).Sub(point).Dot(b.Sub(a)) < 0 {
			before = t
		} else {
			after = t
		}
	}
	return piece.Curve.At(after), after
}
