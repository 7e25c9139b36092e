package geom

import "math"

// PointTriangle returns the closest approach of p and tri. S and T are 0.
func PointTriangle(p Vec3, tri Triangle) (closest Approach) {
	closest.From = p
	closest.To, closest.Distance = pointTriangle(p, tri.A, tri.B, tri.C)
	return
}

// pointTriangle keeps to registers, as pointSegment does.
func pointTriangle(p, a, b, c Vec3) (to Vec3, distance float64) {
	var f face
	f.set(a, b, c)
	return f.approach(p)
}

// SegmentTriangle returns the closest approach of s and tri, which is at distance 0
// where s passes through it. T is 0.
func SegmentTriangle(s Segment, tri Triangle) Approach {
	var f face
	f.set(tri.A, tri.B, tri.C)
	start := s.A.Sub(f.A)
	above, below := start.Dot(f.normal), s.B.Sub(f.A).Dot(f.normal)
	if min(above, below) < 0 && max(above, below) > 0 {
		along := above / (above - below)
		if f.covers(start.Add(s.B.Sub(s.A).Scale(along))) {
			p := s.At(along)
			return Approach{S: along, From: p, To: p}
		}
	}
	closest := Approach{From: s.A}
	closest.To, closest.Distance = f.approach(s.A)
	if to, distance := f.approach(s.B); distance < closest.Distance {
		closest = Approach{S: 1, From: s.B, To: to, Distance: distance}
	}
	for _, edge := range [3]Segment{{tri.A, tri.B}, {tri.B, tri.C}, {tri.C, tri.A}} {
		if c := SegmentSegment(s, edge); c.Distance < closest.Distance {
			closest = c
		}
	}
	closest.T = 0
	return closest
}

// face is a triangle turned so that AB is its longest edge, with its unit normal.
type face struct {
	Triangle
	normal Vec3
	scale  float64 // a power of two that brings AB near length 1
}

func (f *face) set(a, b, c Vec3) {
	ab, bc, ca := b.Sub(a).Len(), c.Sub(b).Len(), a.Sub(c).Len()
	switch {
	case bc > ab && bc >= ca:
		a, b, c, ab = b, c, a, bc
	case ca > ab:
		a, b, c, ab = c, a, b, ca
	}
	f.A, f.B, f.C, f.scale = a, b, c, unitScale(ab)
	f.normal = unitNormal(b.Sub(a), c.Sub(a))
}

// covers reports whether the point at offset w from A lies over the face's interior.
// A degenerate face, whose normal is zero, covers nothing.
func (f *face) covers(w Vec3) bool {
	ab, ac := f.B.Sub(f.A), f.C.Sub(f.A)
	left := func(w, edge Vec3) float64 { return f.normal.Cross(edge.Scale(f.scale)).Dot(w) }
	// One branch in place of three, none of which could be predicted.
	if !(min(left(w, ab), left(w.Sub(ab), ac.Sub(ab)), left(w, ac.Scale(-1))) > 0) {
		return false
	}
	// Rounding lengthens the tips of a sliver far more than it widens the sides.
	// Both tips are on the longest edge, so its ends cut them back.
	t := foot(w, ab)
	return t > 0 && t < 1
}

func (f *face) approach(p Vec3) (to Vec3, least float64) {
	if w := p.Sub(f.A); f.covers(w) {
		above := w.Dot(f.normal)
		return p.Sub(f.normal.Scale(above)), math.Abs(above)
	}
	_, to, least = pointSegment(p, f.A, f.B)
	if _, q, distance := pointSegment(p, f.A, f.C); distance < least {
		to, least = q, distance
	}
	if _, q, distance := pointSegment(p, f.B, f.C); distance < least {
		to, least = q, distance
	}
	return to, least
}
