package edit

import "github.com/graze/graze/camera"

// deleteVertexTool deletes the vertex that is clicked. Like selectTool, it leaves
// the camera free.
type deleteVertexTool struct{ pressedAt camera.Pixel }

func (t *deleteVertexTool) handle(c *Controller, e Event) (phase, error) {
	switch {
	case e.Kind == Press:
		t.pressedAt = e.At
		return waiting, nil
	case c.phase == idle, apart(e.At, t.pressedAt):
		return idle, nil
	case e.Kind == Release:
		return idle, t.delete(c)
	}
	return waiting, nil
}

func (t *deleteVertexTool) delete(c *Controller) error {
	vertex := hoveredVertex(c, c.hovered())
	if vertex == nil {
		return nil
	}
	r := c.doc.rewrite(vertex.Shape)
	world, _ := c.doc.scene.World(vertex.Shape)
	p := r.before.path(vertex.Line)
	r.set(vertex.Line, p.withoutVertex(vertex.Index, r.before.shape.Geometry.Closed(vertex.Line), c.subdivision(world)))
	return c.perform(r)
}

func (t *deleteVertexTool) show(c *Controller, u *Update) {
	u.Hover = c.hovered()
	u.Vertex = hoveredVertex(c, u.Hover)
}
