package shp

import (
	"cmp"
	"slices"

	"github.com/graze/graze/geom"
)

// A ring is a part of a polygon. The format has outer rings run clockwise and
// holes anticlockwise, in any order, and does not say which hole is whose.
type ring struct {
	span
	area float64 // twice that enclosed; positive for a hole
	box  geom.Box
}

// workPerPoint bounds the search for the holes' outer rings, which could take quadratic time.
const workPerPoint = 2000

// groupRings returns a shape's polygons: each outer ring, then its holes. A hole
// that lies in none is an outer ring. If the search is given up, isSure is false.
func groupRings(s *shape) (polygons [][]span, isSure bool) {
	if s.parts == 1 {
		return [][]span{{s.part(0)}}, true
	}
	var outers, holes []ring
	for i := range s.parts {
		part := s.part(i)
		if part.start == part.end {
			continue
		}
		r := s.ring(part)
		if r.area > 0 {
			holes = append(holes, r)
		} else {
			outers, polygons = append(outers, r), append(polygons, []span{part})
		}
	}
	work := workPerPoint * int64(s.points)
	for _, hole := range holes {
		owner, _ := slices.BinarySearchFunc(outers, hole.start, func(outer ring, start int) int { return outer.start - start })
		owner--
		if work >= 0 {
			owner = s.innermost(outers, hole, &work)
		}
		if owner < 0 {
			polygons = append(polygons, []span{hole.span})
		} else {
			polygons[owner] = append(polygons[owner], hole.span)
		}
	}
	return polygons, work >= 0
}

// innermost returns which of the outer rings is the smallest around a hole, or -1. It takes its steps from work.
func (s *shape) innermost(outers []ring, hole ring, work *int64) int {
	var around []int
	for i := range outers {
		box := &outers[i].box
		if box.Min.X <= hole.box.Min.X && box.Min.Y <= hole.box.Min.Y && box.Max.X >= hole.box.Max.X && box.Max.Y >= hole.box.Max.Y {
			around = append(around, i)
		}
	}
	*work -= int64(len(outers))
	if around == nil {
		return -1
	}
	slices.SortFunc(around, func(i, j int) int { return cmp.Compare(outers[j].area, outers[i].area) })
	// A hole may touch its outer ring at a vertex, but not along an edge.
	inner := s.flat(hole.start).Add(s.flat(hole.start + 1)).Scale(0.5)
	for _, i := range around[:len(around)-1] { // the largest, often a whole coast, needs no test
		*work -= int64(outers[i].end - outers[i].start)
		if s.encloses(outers[i].span, inner) {
			return i
		}
	}
	return around[len(around)-1]
}

func (s *shape) flat(i int) geom.Vec3 { return geom.Vec3{X: number(s.xy, 2*i), Y: number(s.xy, 2*i+1)} }

func (s *shape) ring(part span) ring {
	first := s.flat(part.start)
	r := ring{span: part, box: geom.Box{Min: first, Max: first}}
	for i := part.start + 1; i < part.end; i++ {
		p := s.flat(i)
		r.area += s.flat(i - 1).Sub(first).Cross(p.Sub(first)).Z
		r.box = geom.Box{Min: r.box.Min.Min(p), Max: r.box.Max.Max(p)}
	}
	return r
}

// encloses reports whether a ray from p towards +X crosses a ring an odd number of times.
func (s *shape) encloses(part span, p geom.Vec3) (inside bool) {
	a := s.flat(part.end - 1)
	for i := part.start; i < part.end; i++ {
		b := s.flat(i)
		if (a.Y > p.Y) != (b.Y > p.Y) && (b.Sub(a).Cross(p.Sub(a)).Z > 0) == (b.Y > a.Y) {
			inside = !inside
		}
		a = b
	}
	return inside
}
