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
	// ToolVertex drags a vertex of the hovered line. The scene changes as it goes.
	// A press anywhere else leaves the camera free.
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
)

// String returns the name after Tool in lower case, such as "lasso" or "erase-part".
func (t Tool) String() string {
	return enumName(t, "Tool", "select", "box", "lasso", "vertex", "move", "stroke", "polyline", "erase", "erase-part")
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
	case ToolVertex:
		return &vertexTool{}
	case ToolMove:
		return &moveTool{}
	case ToolStroke:
		return &strokeTool{}
	case ToolPolyline:
		return &polylineTool{}
	case ToolErase, ToolErasePart:
		return &eraseTool{partial: t == ToolErasePart}
	}
	return &selectTool{}
}
