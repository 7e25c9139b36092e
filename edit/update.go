package edit

import (
	"github.com/graze/graze"
	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
)

// An Update is what an event did, and everything to draw over the scene after it.
// The host must not write to what it refers to. The controller does not either,
// so an Update may be kept, and read from any goroutine.
type Update struct {
	// Changes are what happened to the scene, in order.
	Changes []Change
	// Outcome says whether they are now settled.
	Outcome Outcome
	// CameraFree is false while a gesture needs the pointer's motion for itself.
	CameraFree bool
	// CanUndo and CanRedo say whether the history has a step in that direction.
	CanUndo, CanRedo bool
	// DroppedSteps is how many old steps the history has just dropped, to keep
	// within [Options.History].
	DroppedSteps int

	// Selection is the selected lines, ordered by shape and line.
	Selection []LineID
	// SelectionChanged says that Selection is not that of the last Update.
	SelectionChanged bool

	// Hover, if not nil, is the line, point or triangle under the pointer.
	Hover *graze.PickHit
	// Vertex, if not nil, is the vertex that a tool for vertices hovers or drags.
	Vertex *Vertex
	// Handles are, for [ToolVertex], those of the line last hovered, and of the
	// selection if it has at most 64 lines.
	Handles []Handle
	// Handle, if not nil, is the handle that is hovered or dragged.
	Handle *Handle
	// Snap, if not nil, is what the pointer has snapped to, or would on a press.
	Snap *graze.SnapHit
	// Outline is the four corners of a box, the path of a lasso, which is closed,
	// or the path of the brush, which is [Options.Brush] in radius. A brush that
	// only hovers has a path of one point.
	Outline []camera.Pixel
	// Drawing is the line being drawn, in the world, up to the pointer.
	Drawing []geom.Vec3
	// CanClose says that a click on Drawing's first vertex would close the
	// polyline, and Closing that the pointer is there.
	CanClose, Closing bool
	// Offset is how far [ToolMove] has dragged the selection, in the world. The
	// scene changes on release: until then, draw the selection shifted by this.
	Offset geom.Vec3
	// Transform, if not nil, is the same for [ToolRotate] and [ToolScale]: a map of
	// the world, which keeps Pivot in place.
	Transform *geom.Mat4
	Pivot     *geom.Vec3
	// Erasing is what the brush has touched, as polylines and points in the
	// world. The scene changes on release: until then this list only grows.
	Erasing [][]geom.Vec3
}

// An Outcome says how an event settled the changes to the scene. It is zero if
// it settled none, as in the middle of a drag or after selecting.
type Outcome uint8

// The outcomes.
const (
	Committed Outcome = iota + 1 // the changes since the last outcome are one step of history
	Cancelled                    // a gesture was given up, and its changes taken back
	Undone                       // a step of history was taken back
	Redone                       // it was made again
)

// String returns the constant's name in lower case, or "none" for zero.
func (o Outcome) String() string {
	return enumName(o, "Outcome", "none", "committed", "cancelled", "undone", "redone")
}

// A LineID names a line or a point of a scene. It is a plain value.
type LineID struct {
	Shape graze.ID
	Line  int
}

// A Vertex is one vertex of a line. It is a plain value.
type Vertex struct {
	LineID
	// Index counts from 0 along the line.
	Index int
	// Point is in the world.
	Point geom.Vec3
}

// A Change is what happened to one shape. Like its [Update], it is read-only.
type Change struct {
	Kind ChangeKind
	ID   graze.ID
	// Shape is as it is now or, if it was removed, as it last was. Of a changed
	// shape, only the geometry differs, unless the step came from [Controller.Record].
	Shape graze.Shape
	// Lines are the lines to read again from Shape.Geometry, in order: all of an
	// added shape's, and none of a removed one's. An erased line has no vertices.
	// Undoing a split lowers Shape.Geometry.Lines; the lines that this drops from
	// the end are not listed.
	Lines []int
	// Origins has an entry for every line of the shape that is a piece left by
	// erasing, whether or not it is in Lines.
	Origins map[int]Origin
	// Traces has an entry for every line of the shape whose vertices have been
	// renumbered, whether or not it is in Lines. A line without one is the original
	// line of that number, and each vertex the original one, though it may have moved.
	Traces map[int]Trace
}

// A ChangeKind says whether a shape came, changed or went.
type ChangeKind uint8

// The kinds of change.
const (
	Added ChangeKind = iota + 1
	Changed
	Removed
)

// String returns the constant's name in lower case, or "none" for zero.
func (k ChangeKind) String() string {
	return enumName(k, "ChangeKind", "none", "added", "changed", "removed")
}

// An Origin says where a piece of a line came from. However often the piece has
// been cut, it refers to the whole line, as it was drawn or as the host last set
// the shape's geometry. It is a plain value.
type Origin struct {
	// Line is the number of that line in the same shape.
	Line int
	// From and To are places along it: a segment's number plus the fraction of that
	// segment. So the piece's segment k is part of segment int(From)+k. Once vertices
	// have come or gone, only the line's [Trace] tells that. Where a
	// piece runs through the start of a closed line, the count carries on past the
	// last segment: take it modulo the number of segments.
	From, To float64
}

// A Trace leads each vertex of an edited line back to the original line, as it was
// drawn or as the host last set the shape's geometry. With it, a host can give the
// line the original's attributes. Like its [Update], it is read-only.
type Trace struct {
	// Line is the number of the original line in the same shape.
	Line int
	// At has, for each vertex, a place on that line, counted as in an [Origin].
	At []float64
}
