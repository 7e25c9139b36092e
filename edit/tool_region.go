package edit

import (
	"slices"

	"github.com/graze/graze"
	"github.com/graze/graze/camera"
)

// regionTool selects by a box or a lasso, on release.
type regionTool struct {
	lasso     bool
	pressedAt camera.Pixel
	outline   []camera.Pixel // nil while the gesture may still be a click
}

func (t *regionTool) handle(c *Controller, e Event) (phase, error) {
	switch {
	case e.Kind == Press:
		t.pressedAt = e.At
		return holding, nil
	case c.phase == idle || e.Kind != Move && e.Kind != Release:
		return c.phase, nil
	}
	t.extend(e.At)
	switch {
	case e.Kind == Move:
		return holding, nil
	case t.outline == nil:
		c.selection.click(c.hovered(), e.Shift)
	default:
		c.selection.choose(t.enclosed(c), e.Shift)
	}
	return idle, nil
}

func (t *regionTool) extend(to camera.Pixel) {
	from := t.pressedAt
	switch {
	case t.outline == nil && !apart(from, to):
	case !t.lasso:
		t.outline = []camera.Pixel{from, {X: to.X, Y: from.Y}, to, {X: from.X, Y: to.Y}}
	case t.outline == nil:
		t.outline = []camera.Pixel{from, to}
	case to != t.outline[len(t.outline)-1]:
		t.outline = append(t.outline, to)
	}
}

func (t *regionTool) enclosed(c *Controller) []LineID {
	o := c.selectOptions()
	o.Mode = c.Options.Mode
	spans := c.doc.scene.Select(nil, graze.LassoRegion(c.cam, t.outline), o)
	lines := make([]LineID, len(spans))
	for i, span := range spans {
		lines[i] = LineID{span.Shape, span.Line}
	}
	return lines
}

func (t *regionTool) show(c *Controller, u *Update) {
	u.Outline = slices.Clip(t.outline)
	if t.outline == nil {
		u.Hover = c.hovered()
	}
}
