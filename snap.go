package graze

import (
	"math"
	"slices"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
)

// A SnapKind is a kind of place to snap to. Zero is none.
type SnapKind uint8

// The kinds of snap. Those up to SnapGrid are the default, in this order of priority.
//
// On a curved piece of a line (see [Paths]) each place is on the true curve, and
// counts only if the segment that stands for the curve there is in reach too.
const (
	// SnapEnd is the first or last vertex of a line that is not closed, or a point.
	SnapEnd SnapKind = iota + 1
	// SnapVertex is a point, or any vertex of a line that is not derived.
	SnapVertex
	// SnapMidpoint is the middle, in the world, of a segment that has a length. A
	// piece has one middle, halfway through its curve's parameter or else its
	// segments, and none if it ends where it starts.
	SnapMidpoint
	// SnapCrossing is where two segments cross or touch on the screen, taken on
	// the one in front. If they meet in the world, it is where they meet, whatever
	// the camera. Segments that run along each other do not cross, nor do those of
	// one line at a vertex that they share, nor a curve and its tangent.
	//
	// Only the 512 segments that pass nearest the cursor are paired, hidden ones
	// included. Segments with the same ends in the same order count as one.
	SnapCrossing
	// SnapPerpendicular is the foot of a perpendicular, in the world, from
	// [SnapOptions.Anchor] to a segment.
	SnapPerpendicular
	// SnapNearest is the place on a line or point that is nearest the cursor in pixels.
	SnapNearest
	// SnapGrid is a corner of the cell of [SnapOptions.Grid] under the cursor.
	SnapGrid
	// SnapCenter is the centre of an arc. Its Target is the start of one of the
	// arc's segments. It takes time in proportion to the number of shapes, and of
	// the lines and pieces of those that have curves.
	SnapCenter
	// SnapQuadrant is, on an arc, an end of an axis of its ellipse in the world.
	// A circle's axes run along X and Y if it is level, and otherwise one is level.
	SnapQuadrant
	// SnapTangent is where a line from [SnapOptions.Anchor] touches a curve on the
	// screen. If both lie in one plane, it is the true tangent, whatever the camera.
	SnapTangent
	// SnapFace is the place on a triangle that is under the cursor.
	SnapFace
)

var (
	defaultPriority = []SnapKind{SnapEnd, SnapVertex, SnapMidpoint, SnapCrossing, SnapPerpendicular, SnapNearest, SnapGrid}
	meshPriority    = []SnapKind{SnapEnd, SnapVertex, SnapMidpoint, SnapCrossing, SnapPerpendicular, SnapNearest, SnapFace, SnapGrid}
)

func (k SnapKind) unknown() bool { return k < SnapEnd || k > SnapFace }

// String returns the name after Snap in lower case, such as "midpoint", and "none" for zero.
func (k SnapKind) String() string {
	return enumName(k, "SnapKind", "none", "end", "vertex", "midpoint", "crossing", "perpendicular", "nearest", "grid",
		"center", "quadrant", "tangent", "face")
}

// A Grid is the points Origin + i·U + j·V in the world, for all whole i and j.
// It has none if U and V are parallel or zero, as in the zero Grid. It is a
// plain value.
type Grid struct{ Origin, U, V geom.Vec3 }

// SnapOptions are the options of [Scene.Snap].
type SnapOptions struct {
	// Filter leaves out what must not be snapped to, such as what is being
	// dragged. A vertex is left out only if both its segments are. The filter
	// does not apply to the grid.
	Filter Filter
	// Radius is the greatest distance in pixels from the cursor to the place
	// snapped to. It may be infinite.
	Radius float64
	// Priority lists the kinds to try, in order. If it is empty, they are
	// SnapEnd to SnapGrid, with SnapFace before SnapGrid under Meshes.
	Priority []SnapKind
	// Anchor is where a perpendicular or a tangent starts. If it is nil, there is none.
	Anchor *geom.Vec3
	// Grid is for SnapGrid.
	Grid Grid
	// XRay and Bias are as in [PickOptions].
	XRay bool
	Bias float64
	// Meshes makes the corners of triangles vertices, and their edges segments.
	// A Target on one names the edge as a [MeshHit] does.
	Meshes bool
}

// A SnapHit is a place snapped to. It is a plain value.
type SnapHit struct {
	Kind SnapKind
	// Point is the place in the world. A vertex is given exactly.
	Point geom.Vec3
	// Pixels is the distance from the cursor to Point on the screen, and Depth
	// is Point's, along the viewing direction in view-space units.
	Pixels, Depth float64
	// Target is the same place as one on an element. It is zero for the grid.
	Target Hit
	// Other is, for a crossing, the place on the second segment: the one behind
	// or, if they meet, the later. It is zero for the other kinds.
	Other Hit
}

// Snap returns a place near a cursor for a point to jump to. The first kind that
// has a visible place within the radius wins, and of its places the one with the
// fewest pixels, then the least depth. A cursor outside the viewport snaps to
// nothing.
//
// Snap goes by centre lines, whatever their width or radius. Triangles hide what
// is behind them, as in [Scene.Pick], and are snapped to only on request.
func (s *Scene) Snap(cam *camera.Camera, at camera.Pixel, o SnapOptions) (SnapHit, bool) {
	var p snapper
	if slices.ContainsFunc(o.Priority, SnapKind.unknown) || !p.set(cam, at, &o) {
		return SnapHit{}, false
	}
	priority := o.Priority
	if len(priority) == 0 {
		priority = defaultPriority
		if o.Meshes {
			priority = meshPriority
		}
	}
	for _, p.kind = range priority {
		switch {
		case p.kind == SnapGrid:
			p.toGrid(s, &o.Grid, &o.Filter)
		case p.kind == SnapCenter:
			p.toCenter(s, &o.Filter)
		case p.kind == SnapFace:
			p.toFace(s, cam, at, o.Filter)
		case p.deserted:
		case p.kind == SnapCrossing:
			p.toCrossing(s, &o.Filter)
		case p.kind != SnapPerpendicular && p.kind != SnapTangent || p.anchored:
			p.toSegment(s, &o.Filter)
		}
		if p.found() {
			break
		}
	}
	if math.IsInf(p.best.Depth, 1) {
		p.best.Pixels, p.best.Depth = p.actual.first, p.actual.second
	}
	return p.best, p.found()
}
