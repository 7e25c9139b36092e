package edit

import (
	"slices"

	"github.com/graze/graze/camera"
)

// polylineTool lays a vertex at each release, so that a press can still be adjusted.
type polylineTool struct {
	pen
	// lingering is where the last vertex was clicked, until the pointer goes elsewhere.
	// A snap or a lock may have put the vertex itself far from there.
	lingering *camera.Pixel
	closing   bool // a click would close the line
}

func (t *polylineTool) handle(c *Controller, e Event) (phase, error) {
	if c.phase == idle && e.Kind != Press {
		return idle, nil
	}
	if t.lingering != nil && apart(*t.lingering, e.At) {
		t.lingering = nil
	}
	switch e.Kind {
	case Move:
		t.follow(c, e)
	case Press:
		t.follow(c, e)
		return holding, nil
	case Release:
		if c.phase == holding {
			return t.click(c, e)
		}
	case Enter:
		return idle, t.finish(c)
	case Leave:
		t.tip, t.snap, t.closing = nil, nil, false
		if len(t.laid) == 0 {
			c.outcome = Cancelled
			return idle, nil
		}
		return waiting, nil
	case Delete, Undo:
		if len(t.laid) <= 1 {
			c.outcome = Cancelled
			return idle, nil
		}
		t.laid, t.lingering = slices.Clip(t.laid[:len(t.laid)-1]), nil
		t.closing = t.closing && t.canClose()
	}
	return c.phase, nil
}

func (t *polylineTool) canClose() bool { return len(t.laid) > 2 }

// follow aims the pen.
func (t *polylineTool) follow(c *Controller, e Event) {
	t.closing = t.canClose() && c.pixelsTo(t.laid[0], e.At) <= max(c.Options.Pick.Radius, slop)
	if t.closing {
		t.tip, t.snap = &t.laid[0], nil
	} else {
		t.aim(c, e, true)
	}
}

func (t *polylineTool) show(c *Controller, u *Update) {
	t.pen.show(c, u)
	u.CanClose, u.Closing = t.canClose(), t.closing
}

func (t *polylineTool) click(c *Controller, e Event) (phase, error) {
	t.follow(c, e)
	count := len(t.laid)
	again := t.lingering != nil || count > 0 && c.pixelsTo(t.laid[count-1], e.At) <= slop
	switch {
	case t.closing:
		t.lay()
		return idle, t.finish(c)
	case again && count > 1:
		return idle, t.finish(c)
	case !again && t.tip != nil:
		t.lay()
		t.lingering = &e.At
	case count == 0: // the click missed the plane
		return idle, nil
	}
	return waiting, nil
}
