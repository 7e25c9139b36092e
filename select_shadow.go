package graze

import (
	"cmp"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/lens"
)

// A shadow is the shadow volume of a triangle, with the eye as the light: the
// convex part of space that the triangle hides, by the rule of [Scene.occluded].
// It is relative to the lens's origin.
type shadow struct {
	// The planes have unit normals that point inwards. The first is the
	// triangle's own, moved back by the bias. The others lie along lines of sight.
	planes []geom.Plane
	// tolerance is the rounding of the scene's data, and noise that of float64.
	tolerance, noise float64
}

// A viewpoint is what shadows depend on, apart from their triangles.
type viewpoint struct {
	*lens.Rows
	back geom.Vec3 // towards the eye, in a parallel projection
	bias float64
	// What these planes cut from a triangle casts no shadow: they are the near
	// plane and the section planes, with unit normals.
	cuts []geom.Plane
}

func (v *viewpoint) set(rows *lens.Rows, bias float64, sections []geom.Plane) {
	v.Rows, v.bias, v.back = rows, bias, towardsEye(rows, geom.Vec3{})
	v.cuts = append(v.cuts[:0], planeOf(rows.Near))
	for _, p := range sections {
		v.cuts = append(v.cuts, geom.Plane{Point: p.Point.Sub(rows.Origin), Normal: p.Normal.Unit()})
	}
}

// planeOf returns the plane where a row that is not constant is zero.
func planeOf(row lens.Row) geom.Plane {
	normal := row.N.Unit()
	return geom.Plane{Point: normal.Scale(-row.D / row.N.Len()), Normal: normal}
}

// heightAbove is [geom.Plane.Distance] for a plane with a unit normal.
func heightAbove(plane *geom.Plane, p geom.Vec3) float64 { return p.Sub(plane.Point).Dot(plane.Normal) }

// movedOut returns a plane with a unit normal, moved so that it keeps more.
func movedOut(plane geom.Plane, by float64) geom.Plane {
	return geom.Plane{Point: plane.Point.Sub(plane.Normal.Scale(by)), Normal: plane.Normal}
}

func relativeTriangle(t geom.Triangle, origin geom.Vec3) geom.Triangle {
	return geom.Triangle{A: t.A.Sub(origin), B: t.B.Sub(origin), C: t.C.Sub(origin)}
}

// toEye returns a vector from p towards the eye, of the same scale for all p.
func (v *viewpoint) toEye(p geom.Vec3) geom.Vec3 {
	if v.Perspective {
		return p.Scale(-1)
	}
	return v.back
}

// cast makes s the shadow of a triangle of the world. It reports false if that
// surely hides nothing between the corners of a subject.
func (v *viewpoint) cast(s *shadow, world geom.Triangle, subject []geom.Vec3) bool {
	t := relativeTriangle(world, v.Origin)
	face, fromEye := geom.Plane{Point: t.A, Normal: world.Normal()}, 0.0
	eyeHeight := face.Normal.Dot(v.toEye(t.A))
	if eyeHeight == 0 {
		return false // edge-on, or without area
	}
	// The corners are put anticlockwise as the eye sees them.
	if eyeHeight < 0 {
		t.B, t.C, face.Normal = t.C, t.B, face.Normal.Scale(-1)
	}
	for _, p := range subject {
		fromEye = max(fromEye, magnitude(p))
	}
	s.tolerance, s.noise = defaultBias(world, fromEye), float64((magnitude(v.Origin)+fromEye)*0x1p-50)
	behind := movedOut(face, cmp.Or(v.bias, s.tolerance))
	behind.Normal = behind.Normal.Scale(-1)
	s.planes = s.planes[:0]
	if !s.bound(behind, subject, 0) {
		return false
	}

	var longest geom.Segment
	for _, edge := range edgesOf(t) {
		if !s.bound(v.edgePlane(edge), subject, -s.noise) {
			return false
		}
		if squaredLength(edge) > squaredLength(longest) {
			longest = edge
		}
	}
	// Rounding lengthens the tips of a sliver far more than it widens the sides.
	// Both tips are on the longest edge, so its ends cut them back.
	along := longest.B.Sub(longest.A).Unit()
	v.cutShadow(s, &face, geom.Plane{Point: longest.A, Normal: along})
	v.cutShadow(s, &face, geom.Plane{Point: longest.B, Normal: along.Scale(-1)})

	for i := range v.cuts {
		a, b, c := heightAbove(&v.cuts[i], t.A), heightAbove(&v.cuts[i], t.B), heightAbove(&v.cuts[i], t.C)
		switch {
		case a < 0 && b < 0 && c < 0:
			return false
		case a < 0 || b < 0 || c < 0:
			v.cutShadow(s, &face, v.cuts[i])
		}
	}
	return true
}

func squaredLength(s geom.Segment) float64 {
	span := s.B.Sub(s.A)
	return span.Dot(span)
}

// bound adds a plane, and reports whether any corner is more than a height above it.
func (s *shadow) bound(plane geom.Plane, corners []geom.Vec3, height float64) bool {
	s.planes = append(s.planes, plane)
	for _, p := range corners {
		if heightAbove(&plane, p) > height {
			return true
		}
	}
	return false
}

// edgePlane returns the plane through an edge and the eye that keeps the edge's
// left. The reversed edge gets exactly the opposite plane, so shadows leave no gap.
func (v *viewpoint) edgePlane(edge geom.Segment) geom.Plane {
	a, b := edge.A, edge.B
	anchor := a
	if b.X < a.X || b.X == a.X && (b.Y < a.Y || b.Y == a.Y && b.Z < a.Z) {
		anchor = b
	}
	return geom.Plane{Point: anchor, Normal: geom.Triangle{B: v.toEye(anchor), C: b.Sub(a)}.Normal()}
}

// cutShadow takes from a shadow what a plane cuts from its face. The new bound
// passes through the eye, and the line where the two planes meet.
func (v *viewpoint) cutShadow(s *shadow, face *geom.Plane, cut geom.Plane) {
	// It is the mix of the two planes' heights that is zero at the eye.
	ofCut, ofFace := face.Normal.Dot(v.toEye(face.Point)), cut.Normal.Dot(v.toEye(cut.Point))
	normal := cut.Normal.Scale(ofCut).Sub(face.Normal.Scale(ofFace))
	if normal == (geom.Vec3{}) {
		return
	}
	bound := geom.Plane{Point: cut.Point, Normal: normal.Unit()}
	s.planes = append(s.planes, movedOut(bound, -ofFace/normal.Len()*heightAbove(face, cut.Point)))
}

// widened returns the i-th plane, moved out by the tolerance. The first moves by
// two, which by default takes it in front of the face as far as it was behind.
func (s *shadow) widened(i int) geom.Plane {
	if i == 0 {
		return movedOut(s.planes[0], 2*s.tolerance)
	}
	return movedOut(s.planes[i], s.tolerance)
}

// hides returns the part of a segment that is in the shadow.
func (s *shadow) hides(a, b geom.Vec3) interval {
	hidden := whole.cut(heightAbove(&s.planes[0], a), heightAbove(&s.planes[0], b))
	for i := 1; i < len(s.planes); i++ {
		atA, atB := heightAbove(&s.planes[i], a), heightAbove(&s.planes[i], b)
		// A segment straight behind an edge is hidden, whichever way it was rounded.
		if atA < -s.noise || atB < -s.noise || atA > s.noise || atB > s.noise {
			hidden = hidden.cut(atA, atB)
		}
	}
	return hidden
}

// nearlyHides returns the part of a segment that is in the widened shadow.
func (s *shadow) nearlyHides(a, b geom.Vec3) interval {
	hidden := whole
	for i := range s.planes {
		plane := s.widened(i)
		hidden = hidden.cut(heightAbove(&plane, a), heightAbove(&plane, b))
	}
	return hidden
}
