package edit

// strokeSpacing is the least distance, in pixels, between a stroke's vertices.
const strokeSpacing = 2

// strokeTool draws freehand. While an axis is locked it lays no vertices, so that
// stretch is one straight segment.
type strokeTool struct {
	pen
	locked bool
}

func (t *strokeTool) handle(c *Controller, e Event) (phase, error) {
	if c.phase == idle && e.Kind != Press {
		return idle, nil
	}
	if e.Kind != Press && e.Kind != Move && e.Kind != Release {
		return holding, nil
	}
	if t.locked && !e.Shift {
		t.lay()
	}
	t.locked = e.Shift

	// Only the ends snap, but the marker shows where a release would land.
	t.aim(c, e, true)
	if len(t.laid) == 0 {
		t.lay()
	}
	moved := len(t.laid) > 0 && !(c.pixelsTo(t.laid[len(t.laid)-1], e.At) <= strokeSpacing)
	switch {
	case e.Kind == Release:
		if moved || len(t.laid) > 1 {
			t.lay()
		}
		return idle, t.finish(c)
	case e.Kind == Move && moved && !t.locked:
		snap := t.snap
		t.aim(c, e, false)
		t.lay()
		t.snap = snap
	}
	return holding, nil
}
