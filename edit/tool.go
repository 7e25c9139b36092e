package edit

// A Tool decides what the pointer does.
type Tool uint8

// The tools.
const (
	// ToolSelect selects the line that is clicked, or with Shift toggles it. A
	// click on empty space clears the selection. The camera is always free.
	ToolSelect Tool = iota
	// ToolBox selects by dragging a rectangle, or with Shift adds to the
	// selection. A click is as for ToolSelect.
	ToolBox
	// ToolLasso is ToolBox with a freehand outline.
	ToolLasso
	// ToolVertex drags a vertex of the hovered line, or a [Handle] of a curve. The
	// scene changes as it goes. A press anywhere else leaves the camera free.
	ToolVertex
	// ToolMove drags the selection by one of its lines. A press on another line
	// selects it first, or with Shift adds it. One on empty space leaves the camera free.
	ToolMove
	// ToolStroke draws freehand, from press to release. The two ends snap.
	ToolStroke
	// ToolPolyline draws a vertex with each click. Enter or a second click on the
	// last vertex finishes the line, and a click on the first closes it. The camera
	// is free between clicks.
	ToolPolyline
	// ToolErase erases every line that the brush touches.
	ToolErase
	// ToolErasePart erases only what the brush covers, which splits lines.
	ToolErasePart
	// ToolRotate is ToolMove, but turns the selection about [Options.Pivot]: around
	// the Constraint's direction or normal, the Surface's vertical, or the line of
	// sight. With Shift it turns in steps of 15°.
	ToolRotate
	// ToolScale is ToolMove, but scales the selection about [Options.Pivot], in the
	// directions that the Constraint allows. With Shift it scales in eighths.
	ToolScale
	// ToolInsertVertex adds a vertex where a line is pressed, and drags it until the
	// release. A curve becomes two. A press on a vertex drags that one instead.
	ToolInsertVertex
	// ToolDeleteVertex deletes the vertex that is clicked, and joins its neighbours
	// straight. A line left with no length is erased. The camera is always free.
	ToolDeleteVertex
)

// String returns the name after Tool in lower case, such as "lasso" or "erase-part".
func (t Tool) String() string {
	return enumName(t, "Tool", "select", "box", "lasso", "vertex", "move", "stroke", "polyline", "erase", "erase-part",
		"rotate", "scale", "insert-vertex", "delete-vertex")
}

// A tool is the state of one gesture, from before it starts. The controller makes
// a new one when it ends.
type tool interface {
	// handle takes the next event. An error cancels the gesture.
	handle(c *Controller, e Event) (phase, error)
	// show fills in what the host should draw.
	show(c *Controller, u *Update)
}

// A phase is how far a gesture has come.
type phase uint8

const (
	idle    phase = iota // it has not begun, or is over
	waiting              // it has begun, but leaves the camera free
	holding              // it needs the pointer
)

// start returns the tool at rest. An unknown one selects.
func (t Tool) start() tool {
	switch t {
	case ToolBox, ToolLasso:
		return &regionTool{lasso: t == ToolLasso}
	case ToolVertex, ToolInsertVertex:
		return &vertexTool{inserting: t == ToolInsertVertex}
	case ToolDeleteVertex:
		return &deleteVertexTool{}
	case ToolMove, ToolRotate, ToolScale:
		return &transformTool{kind: t}
	case ToolStroke:
		return &strokeTool{}
	case ToolPolyline:
		return &polylineTool{}
	case ToolErase, ToolErasePart:
		return &eraseTool{partial: t == ToolErasePart}
	}
	return &selectTool{}
}
