package graze

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/lens"
)

// fragments is the scratch space for subtracting shadows from a convex polygon.
// Each list is a stack, which grows and shrinks with the recursion.
type fragments struct {
	planes    []geom.Plane
	occluders []occluder
	corners   []geom.Vec3
}

// An occluder is a triangle's widened shadow, as a range of fragments.planes.
type occluder struct {
	lineID
	first, end int
}

// rank puts occluders in an order that is fixed but as good as random. In a
// mesh's own order, subtracting n of them would take time n², not about n log n.
func (o *occluder) rank() uint64 {
	const odd = 0x9e3779b97f4a7c15
	return bits.RotateLeft64((uint64(o.line)+uint64(o.shape)<<32)*odd, 32) * odd
}

// showsTriangle reports whether a visible part of a triangle is wanted.
func (v *visibility) showsTriangle(s *Scene, f *Filter, world geom.Triangle, wanted func(geom.Triangle) bool) bool {
	r := &v.fragments
	r.planes, r.occluders, r.corners = r.planes[:0], r.occluders[:0], r.corners[:0]
	var buffers [2][5]geom.Vec3
	polygon := clipToDepths(v.Rows, buffers[0][:0], buffers[1][:0], relativeTriangle(world, v.Origin))
	for _, section := range v.cuts[1:] {
		polygon = r.clip(polygon, section)
	}
	if len(polygon) == 0 {
		return false
	}
	v.eachOccluder(s, f, polygon, func(id lineID, shadow *shadow) bool {
		if r.overlaps(polygon, shadow.planes) {
			r.occluders = append(r.occluders, occluder{id, len(r.planes), len(r.planes) + len(shadow.planes)})
			for i := range shadow.planes {
				r.planes = append(r.planes, shadow.widened(i))
			}
		}
		return true
	})
	slices.SortFunc(r.occluders, func(a, b occluder) int { return cmp.Or(cmp.Compare(a.rank(), b.rank()), a.compare(b.lineID)) })
	r.occluders = slices.CompactFunc(r.occluders, func(a, b occluder) bool { return a.lineID == b.lineID })
	return r.shows(polygon, r.occluders, v.Origin, wanted)
}

// clipToDepths returns the part of a triangle between the near and far planes,
// in one of two empty buffers. It is relative to the lens's origin.
func clipToDepths(rows *lens.Rows, polygon, spare []geom.Vec3, t geom.Triangle) []geom.Vec3 {
	polygon = append(polygon, t.A, t.B, t.C)
	for _, row := range [...]*lens.Row{&rows.Near, &rows.Far} {
		if row.At(t.A) < 0 || row.At(t.B) < 0 || row.At(t.C) < 0 {
			polygon, spare = planeOf(*row).ClipPolygon(spare, polygon), polygon[:0]
		}
	}
	return polygon
}

// clip returns what a plane keeps of a polygon, on top of r.corners.
func (r *fragments) clip(polygon []geom.Vec3, plane geom.Plane) []geom.Vec3 {
	start := len(r.corners)
	r.corners = plane.ClipPolygon(r.corners, polygon)
	return r.corners[start:]
}

// overlaps reports whether planes keep any of a polygon.
func (r *fragments) overlaps(polygon []geom.Vec3, planes []geom.Plane) bool {
	start := len(r.corners)
	for i := 0; i < len(planes) && len(polygon) > 0; i++ {
		if cutsOff(polygon, &planes[i]) {
			polygon = r.clip(polygon, planes[i])
		}
	}
	r.corners = r.corners[:start]
	return len(polygon) > 0
}

// cutsOff reports whether a plane with a unit normal cuts anything from a polygon.
func cutsOff(polygon []geom.Vec3, plane *geom.Plane) bool {
	for _, p := range polygon {
		if heightAbove(plane, p) < 0 {
			return true
		}
	}
	return false
}

// shows reports whether a part of a polygon that is in none of the shadows is
// wanted. It splits the polygon round the first shadow, and asks the same of each
// piece and the other shadows that overlap it.
func (r *fragments) shows(polygon []geom.Vec3, occluders []occluder, origin geom.Vec3, wanted func(geom.Triangle) bool) bool {
	// With few shadows left, it is quicker to go on than to ask.
	const few = 16
	if len(occluders) == 0 || len(occluders) > few {
		isWanted := anyOfFan(polygon, origin, wanted)
		if !isWanted || len(occluders) == 0 {
			return isWanted
		}
	}
	for _, plane := range r.planes[occluders[0].first:occluders[0].end] {
		if !cutsOff(polygon, &plane) {
			continue
		}
		corners, others := len(r.corners), len(r.occluders)
		outside := r.clip(polygon, geom.Plane{Point: plane.Point, Normal: plane.Normal.Scale(-1)})
		for _, other := range occluders[1:] {
			if r.overlaps(outside, r.planes[other.first:other.end]) {
				r.occluders = append(r.occluders, other)
			}
		}
		if r.shows(outside, r.occluders[others:], origin, wanted) {
			return true
		}
		r.corners, r.occluders = r.corners[:corners], r.occluders[:others]
		polygon = r.clip(polygon, plane)
	}
	return false
}

// anyOfFan reports whether any of the triangles that cover a convex polygon is
// wanted, once it is moved to an origin.
func anyOfFan(polygon []geom.Vec3, origin geom.Vec3, wanted func(geom.Triangle) bool) bool {
	last := len(polygon) - 1
	for i := min(2, last); i >= 0 && i <= last; i++ {
		if wanted(geom.Triangle{A: polygon[0].Add(origin), B: polygon[max(i-1, 0)].Add(origin), C: polygon[i].Add(origin)}) {
			return true
		}
	}
	return false
}
