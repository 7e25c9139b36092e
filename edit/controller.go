package edit

import (
	"slices"

	"github.com/graze/graze"
	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
)

// Options are a controller's settings. They are a plain value, but share the
// slices and functions of their filters.
type Options struct {
	// Pick decides what is hovered; Vertices and Count are ignored. Its Filter
	// also holds for the box, the lasso and the brush, and is what KeepHidden goes by.
	Pick graze.PickOptions
	// Snap is for dragging and drawing, and is off while its Radius is 0. Its
	// Filter, XRay and Bias, where zero, are Pick's. While a line is drawn, the
	// Anchor is its last vertex.
	Snap graze.SnapOptions
	// Mode says how much of a line a box or a lasso must hold.
	Mode graze.SelectMode
	// Brush is the eraser's radius in pixels.
	Brush float64
	// Constraint is how vertices and selections are dragged; nil is the view plane.
	// Under any other, a snap only brings the point as near as the constraint allows.
	Constraint Constraint
	// Plane is where lines are drawn, in the world. A snap may leave it.
	Plane Plane
	// Template is the shape that each drawn line becomes, but for its Geometry.
	// The line lands where it is drawn, whatever the Parent and the Transform.
	Template graze.Shape
	// History is the most steps that can be undone: 0 means 100, and a negative
	// number none. Older steps also go once they hold over 2²⁵ vertices in all.
	History int

	// Junctions makes [ToolVertex] drag as one all the vertices at a place, of the
	// lines that Pick's Filter leaves. [Event.Detach] drags only the hovered one.
	Junctions bool
	// Surface, if not nil, is the ground. Lines are drawn on it instead of on Plane,
	// and are subdivided to follow it. Without a Constraint, what is dragged keeps
	// its height above it, unless it snaps.
	Surface Surface
	// Pivot is what [ToolRotate] and [ToolScale] keep in place; nil is the middle
	// of the box round the selection.
	Pivot *geom.Vec3
	// VisibleOnly stops the box, the lasso and the brush from reaching through triangles.
	VisibleOnly bool
	// KeepHidden makes [Delete] and [ToolErase] leave the parts of a line that
	// Pick's Filter hides.
	KeepHidden bool
	// KeepDrawing protects an unfinished polyline. [Undo] takes back only its last
	// vertex, [Leave] and a new selection keep it, and a change of tool finishes it.
	KeepDrawing bool
}

// A Controller edits a scene as the user's events ask. Make one with [New].
//
// It is not safe for concurrent use, and each call needs the scene to itself.
// Between calls the host may read and edit the scene as it likes.
type Controller struct {
	// Options may be changed between calls. Their effect shows at the next event.
	Options Options

	doc         document
	selection   selection
	handleCache handleCache

	chosen Tool
	tool   tool
	phase  phase
	// draft is what the gesture has already done to the scene, if anything.
	draft   []revision
	outcome Outcome

	cam     *camera.Camera
	pointer pointer
}

// New returns a controller for a scene, which must not be nil. It has [ToolSelect],
// a pick radius of 5 pixels, a brush of 10, and new lines 2 pixels wide.
func New(scene *graze.Scene) *Controller {
	return &Controller{
		Options: Options{Pick: graze.PickOptions{Radius: 5}, Brush: 10, Template: graze.Shape{Width: 2}},
		doc:     document{scene: scene, traced: map[graze.ID]version{}},
		tool:    ToolSelect.start(),
	}
}

// Handle acts on an event, seen through the camera that the scene is drawn with.
// A nil camera stands for the last one; before the first, nothing is seen.
//
// The Update is valid even with an error, which means that an edit was refused:
// a gesture is then cancelled, and a step of history stays where it was.
func (c *Controller) Handle(cam *camera.Camera, e Event) (Update, error) {
	if cam != nil {
		c.cam = cam
	}
	var err error
	if c.pointer.track(&e) {
		err = c.dispatch(e)
	}
	return c.update(), err
}

// Tool returns the tool in use.
func (c *Controller) Tool() Tool { return c.chosen }

// SetTool cancels any gesture and takes up a tool. An unknown one acts as [ToolSelect].
func (c *Controller) SetTool(t Tool) Update {
	if c.keepsDrawing() {
		// A line that is refused is cancelled, which the outcome tells.
		_ = c.dispatch(Event{Kind: Enter, At: c.pointer.at})
	}
	c.chosen = t
	c.cancel()
	return c.update()
}

// keepsDrawing reports whether a polyline is under way that must not be lost.
func (c *Controller) keepsDrawing() bool {
	return c.Options.KeepDrawing && c.chosen == ToolPolyline && c.phase != idle
}

// ClearHistory forgets every step that could be undone or redone.
func (c *Controller) ClearHistory() { c.doc.undo, c.doc.redo = nil, nil }

func (c *Controller) dispatch(e Event) (err error) {
	if e.Kind != Move { // too dear for every motion, with millions selected
		c.selection.prune(c.doc.scene)
	}
	busy, keeps := c.phase != idle, c.keepsDrawing()
	switch {
	case busy && e.Kind == Escape, !keeps && (e.Kind == Leave || busy && e.Kind == Undo):
		c.cancel()
	case e.Kind == Escape:
		c.selection.set(nil)
	case e.Kind == Undo && !busy:
		return c.travel(&c.doc.undo, &c.doc.redo, Undone)
	case e.Kind == Redo && !busy:
		return c.travel(&c.doc.redo, &c.doc.undo, Redone)
	case e.Kind == Delete && !busy:
		return c.deleteSelection()
	default:
		if e.Kind == Press && c.phase == holding && !keeps { // the release was lost
			c.cancel()
		}
		c.phase, err = c.tool.handle(c, e)
		if err != nil {
			c.outcome = Cancelled
		}
		if err != nil || c.phase == idle {
			c.reset()
		}
	}
	return err
}

func (c *Controller) cancel() {
	if c.phase != idle {
		c.outcome = Cancelled
	}
	c.reset()
}

// reset takes back any draft, and puts the tool at rest.
func (c *Controller) reset() {
	for _, r := range reversed(c.draft) {
		// This fails only if the host has since changed the shape, and then its edit stands.
		_ = c.doc.apply([]revision{r})
		c.outcome = Cancelled
	}
	c.draft = nil
	c.tool, c.phase = c.chosen.start(), idle
}

func (c *Controller) travel(from, to *[][]revision, outcome Outcome) error {
	if len(*from) == 0 {
		return nil
	}
	if err := c.doc.travel(from, to); err != nil {
		return err
	}
	c.settle(outcome)
	return nil
}

// perform makes an edit and commits it.
func (c *Controller) perform(rewrites ...*rewrite) error {
	step, err := c.doc.write(rewrites)
	if len(step) > 0 {
		c.commit(step...)
	}
	return err
}

// redraft makes an edit that the gesture may yet take back. It must be to the
// same lines as the gesture's earlier ones.
func (c *Controller) redraft(rewrites ...*rewrite) error {
	step, err := c.doc.write(rewrites)
	for _, r := range step {
		i := slices.IndexFunc(c.draft, func(drafted revision) bool { return drafted.id == r.id })
		if i < 0 {
			c.draft = append(c.draft, r)
		} else {
			c.draft[i].after = r.after
		}
	}
	return err
}

// commit puts an edit that has been made into the history.
func (c *Controller) commit(step ...revision) {
	c.doc.record(step, c.Options.History)
	c.draft = nil
	c.settle(Committed)
}

func (c *Controller) settle(outcome Outcome) {
	c.outcome = outcome
	c.selection.prune(c.doc.scene)
}

// update gathers what the host has yet to hear.
func (c *Controller) update() Update {
	u := Update{
		Changes: c.doc.changes, Outcome: c.outcome, CameraFree: c.phase != holding,
		CanUndo: len(c.doc.undo) > 0, CanRedo: len(c.doc.redo) > 0, DroppedSteps: c.doc.dropped,
		Selection: c.selection.lines, SelectionChanged: c.selection.changed,
	}
	c.doc.changes, c.doc.dropped, c.outcome, c.selection.changed = nil, 0, 0, false
	c.tool.show(c, &u)
	return u
}
