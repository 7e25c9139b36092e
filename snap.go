package graze

import (
	"slices"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
)

// A SnapKind is a kind of place to snap to. Zero is none.
type SnapKind uint8

// The kinds of snap, in their default order of priority.
const (
	// SnapEnd is the first or last vertex of a line that is not closed, or a point.
	SnapEnd SnapKind = iota + 1
	// SnapVertex is any vertex of a line, or a point.
	SnapVertex
	// SnapMidpoint is the middle, in the world, of a segment that has a length.
	SnapMidpoint
	// SnapCrossing is where two segments cross or touch on the screen, taken on
	// the one in front. If they meet in the world, it is where they meet, whatever
	// the camera. Segments that run along each other do not cross, nor do those of
	// one line at a vertex that they share.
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
)

var defaultPriority = []SnapKind{SnapEnd, SnapVertex, SnapMidpoint, SnapCrossing, SnapPerpendicular, SnapNearest, SnapGrid}

func (k SnapKind) unknown() bool { return k < SnapEnd || k > SnapGrid }

// String returns "end", "vertex", "midpoint", "crossing", "perpendicular",
// "nearest" or "grid", and "none" for zero.
func (k SnapKind) String() string {
	return enumName(k, "SnapKind", "none", "end", "vertex", "midpoint", "crossing", "perpendicular", "nearest", "grid")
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
	// Priority lists the kinds to try, in order. If it is empty, all are tried.
	Priority []SnapKind
	// Anchor is where a perpendicular starts. If it is nil, there is none.
	Anchor *geom.Vec3
	// Grid is for SnapGrid.
	Grid Grid
	// XRay and Bias are as in [PickOptions].
	XRay bool
	Bias float64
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
// is behind them, as in [Scene.Pick], and are never snapped to.
func (s *Scene) Snap(cam *camera.Camera, at camera.Pixel, o SnapOptions) (SnapHit, bool) {
	var p snapper
	if slices.ContainsFunc(o.Priority, SnapKind.unknown) || !p.set(cam, at, &o) {
		return SnapHit{}, false
	}
	priority := o.Priority
	if len(priority) == 0 {
		priority = defaultPriority
	}
	for _, p.kind = range priority {
		switch {
		case p.kind == SnapGrid:
			p.toGrid(s, &o.Grid, &o.Filter)
		case p.deserted:
		case p.kind == SnapCrossing:
			p.toCrossing(s, &o.Filter)
		case p.kind != SnapPerpendicular || p.anchored:
			p.toSegment(s, &o.Filter)
		}
		if p.found() {
			break
		}
	}
	return p.best, p.found()
}
