package edit

import (
	"fmt"
	"math"
	"slices"

	"github.com/graze/graze"
	"github.com/graze/graze/geom"
)

// vertexTool drags a vertex with those that share its place, or a curve's handle.
// It changes the scene as it goes.
type vertexTool struct {
	grip
	inserting, inserted bool
	// One of these is what the pointer holds.
	vertex *Vertex
	held   *Handle
	lines  []heldLine // in order
	// authored counts the authored vertices before the held one, whose index may change.
	authored  int
	placed    geom.Vec3 // where the scene has the held point
	displaced bool      // which is not where it was
}

// A heldLine is a line that a drag reshapes.
type heldLine struct {
	LineID
	path               // as it was grabbed
	vertices []int     // those that move
	changing []int     // the numbers of the links that change
	moving   []stretch // where those links now are
	latest   version   // of the shape, as the drag last left it
}

func (t *vertexTool) handle(c *Controller, e Event) (phase, error) {
	if c.phase == idle {
		if e.Kind != Press {
			return idle, nil
		}
		return t.grab(c, e)
	}
	if e.Kind != Move && e.Kind != Release {
		return holding, nil
	}
	for _, l := range t.lines {
		if !c.doc.holds(l.Shape, l.latest) {
			return idle, conflict(l.Shape)
		}
	}
	if err := t.moveTo(c, t.pull(c, e.At, t.dragged)); err != nil || e.Kind == Move {
		return holding, err
	}
	if t.displaced || t.inserted {
		c.commit(c.draft...)
	}
	return idle, nil
}

// target returns what a press would take hold of, and the handles to show.
func (t *vertexTool) target(c *Controller, hover *graze.PickHit) (*Vertex, *Handle, []Handle) {
	vertex := hoveredVertex(c, hover)
	if t.inserting {
		return vertex, nil, nil
	}
	handles := c.handles()
	handle := c.hoveredHandle(handles, vertex)
	if handle == nil && editable(hover) && lineOf(hover.Element) != c.handleCache.focus {
		c.handleCache.focus = lineOf(hover.Element)
		return t.target(c, hover)
	}
	if handle != nil {
		vertex = nil
	}
	return vertex, handle, handles
}

func (t *vertexTool) grab(c *Controller, e Event) (phase, error) {
	hover := c.hovered()
	t.vertex, t.held, _ = t.target(c, hover)
	if t.inserting && t.vertex == nil && editable(hover) && hover.Kind == graze.KindLine {
		if err := t.insert(c, hover.Hit); err != nil {
			return idle, err
		}
	}
	switch {
	case t.held != nil:
		t.held, t.placed = new(*t.held), t.held.Point
		t.lines = []heldLine{c.hold(t.held.LineID, nil)}
		l := &t.lines[0]
		l.changeLinks(func(first, _ int) bool { return first == l.Pieces[t.held.Piece].First })
	case t.vertex != nil:
		t.placed = t.vertex.Point
		t.holdVertices(c, c.Options.Junctions && !e.Detach && !t.inserted)
	default:
		return idle, nil
	}
	t.grip = c.grip(t.placed, e.At)
	return holding, nil
}

// insert adds a vertex where a line is hovered, or where that snaps to on the line.
func (t *vertexTool) insert(c *Controller, at graze.Hit) error {
	l := lineOf(at.Element)
	if snap := c.snap(c.pointer.at, c.snapOptions()); snap != nil && snap.Kind != graze.SnapCenter {
		for _, on := range [...]graze.Hit{snap.Other, snap.Target} {
			if lineOf(on.Element) == l {
				at = on
			}
		}
	}
	r := c.doc.rewrite(l.Shape)
	world, _ := c.doc.scene.World(l.Shape)
	p := r.before.path(l.Line)
	place := float64(at.Segment) + at.T
	index := int(math.Ceil(place))
	if place != math.Floor(place) || p.Derived(int(place)) {
		straight := p.link(at.Segment).Curve == nil
		p = p.withVertexAt(place)
		if straight && c.Options.Surface != nil {
			p.Vertices[index] = localPoint(world, p.Vertices[index], c.onGround(at))
		}
		r.set(l.Line, p)
		t.inserted = true
	}
	t.vertex = &Vertex{l, index, world.Point(p.Vertices[index])}
	return c.redraft(r)
}

func (t *vertexTool) holdVertices(c *Controller, junction bool) {
	vertices := []Vertex{*t.vertex}
	if junction {
		// A section plane through the vertex could round it away.
		f := c.Options.Pick.Filter
		f.Planes = nil
		if met := c.verticesAt(t.vertex.Point, f); len(met) > 1 {
			vertices = met
		}
	}
	for len(vertices) > 0 {
		l := vertices[0].LineID
		var indices []int
		for ; len(vertices) > 0 && vertices[0].LineID == l; vertices = vertices[1:] {
			indices = append(indices, vertices[0].Index)
		}
		t.lines = append(t.lines, c.hold(l, indices))
		if l == t.vertex.LineID {
			t.authored = t.lines[len(t.lines)-1].authoredBefore(t.vertex.Index)
		}
	}
}

func (c *Controller) hold(id LineID, vertices []int) heldLine {
	l := heldLine{LineID: id, latest: c.doc.version(id.Shape), vertices: vertices}
	l.path = l.latest.path(id.Line)
	if l.latest.shape.Geometry.Closed(id.Line) && (slices.Contains(vertices, 0) || slices.Contains(vertices, l.last())) {
		l.vertices = append(vertices, 0, l.last())
	}
	l.changeLinks(func(first, last int) bool {
		return slices.Contains(l.vertices, first) || slices.Contains(l.vertices, last)
	})
	return l
}

// changeLinks chooses the links that the drag changes, by their ends.
func (l *heldLine) changeLinks(changes func(first, last int) bool) {
	for number, link := range l.links() {
		if changes(link.First, link.Last) {
			l.changing = append(l.changing, number)
		}
	}
	l.findMoving(&l.path)
}

func (l *heldLine) findMoving(now *path) {
	l.moving = l.moving[:0]
	for number, link := range now.links() {
		if slices.Contains(l.changing, number) {
			l.moving = append(l.moving, stretch{float64(link.First), float64(link.Last)})
		}
	}
}

// dragged reports whether an element moves with the drag.
func (t *vertexTool) dragged(e graze.Element) bool {
	i, held := slices.BinarySearchFunc(t.lines, lineOf(e), func(l heldLine, id LineID) int { return compareLines(l.LineID, id) })
	holds := func(s stretch) bool { return s.from <= float64(e.Segment) && float64(e.Segment) < s.to }
	return held && (e.Kind == graze.KindPoint || slices.ContainsFunc(t.lines[i].moving, holds))
}

func (t *vertexTool) moveTo(c *Controller, point geom.Vec3) error {
	if point == t.placed {
		return nil
	}
	var rewrites []*rewrite
	locals := map[geom.Mat4]geom.Vec3{} // what shares a transform gets the same numbers
	for i := range t.lines {
		l := &t.lines[i]
		if i == 0 || l.Shape != t.lines[i-1].Shape {
			rewrites = append(rewrites, c.doc.rewrite(l.Shape))
		}
		world, _ := c.doc.scene.World(l.Shape)
		if _, known := locals[world]; !known {
			locals[world] = t.localOf(c, l, world, point)
		}
		possible, err := t.reshape(c, rewrites[len(rewrites)-1], l, world, locals[world])
		if !possible || err != nil {
			return err
		}
	}
	if err := c.redraft(rewrites...); err != nil {
		return err
	}
	for i := range t.lines {
		t.lines[i].latest = c.doc.version(t.lines[i].Shape)
	}
	world, _ := c.doc.scene.World(t.lines[0].Shape)
	reached := world.Point(locals[world]) // short of the point, under a transform that flattens
	t.placed, t.displaced = point, point != t.drag.start && reached != t.drag.start
	if t.held != nil {
		t.held.Point = reached
	} else {
		t.vertex.Point = reached
	}
	return nil
}

// localOf returns where the held point goes in a line's own coordinates.
func (t *vertexTool) localOf(c *Controller, l *heldLine, world geom.Mat4, point geom.Vec3) geom.Vec3 {
	if t.held != nil {
		return localPoint(world, l.Vertices[l.Pieces[t.held.Piece].First], point)
	}
	home := l.Vertices[l.vertices[0]]
	switch {
	case point == t.drag.start:
		return home
	case t.snap != nil:
		return c.joinedPoint(world, home, point)
	}
	return localPoint(world, home, point)
}

// reshape notes what a line becomes with the held point at local. It reports false
// if there is no such line, and then the drag waits where it is.
func (t *vertexTool) reshape(c *Controller, r *rewrite, l *heldLine, world geom.Mat4, local geom.Vec3) (bool, error) {
	if len(l.Pieces) == 0 && c.Options.Surface == nil {
		for _, vertex := range l.vertices {
			r.moves = append(r.moves, vertexMove{l.Line, vertex, local})
		}
		return true, nil
	}
	change, possible := reshaping{moved: map[int]geom.Vec3{}}, true
	for _, vertex := range l.vertices {
		change.moved[vertex] = local
	}
	if t.held != nil {
		change, possible = t.held.dragged(&l.path, local)
	}
	if !possible {
		return false, nil
	}
	p, err := l.reshaped(change, c.subdivision(world))
	if err != nil {
		return false, fmt.Errorf("edit: shape %d: line %d: %w", l.Shape, l.Line, err)
	}
	r.set(l.Line, p)
	l.findMoving(&p)
	if t.vertex != nil && l.LineID == t.vertex.LineID {
		t.vertex.Index = p.authoredVertex(t.authored)
	}
	return true, nil
}

func (t *vertexTool) show(c *Controller, u *Update) {
	if c.phase == idle {
		u.Hover = c.hovered()
		u.Vertex, u.Handle, u.Handles = t.target(c, u.Hover)
		if t.inserting && u.Vertex == nil && editable(u.Hover) {
			u.Snap = c.snap(c.pointer.at, c.snapOptions())
		}
		return
	}
	u.Snap = t.snap
	if t.held != nil {
		u.Handle = new(*t.held)
	} else {
		u.Vertex = new(*t.vertex)
	}
	if !t.inserting {
		u.Handles = c.handles()
	}
}

// hoveredVertex returns the vertex of a hovered line that is in reach, or nil.
func hoveredVertex(c *Controller, hover *graze.PickHit) *Vertex {
	if !editable(hover) {
		return nil
	}
	line, o := lineOf(hover.Element), c.Options.Pick
	o.Vertices, o.Rank = true, graze.RankNearest
	o.Filter = narrowed(withoutTriangles(o.Filter), func(e graze.Element) bool { return lineOf(e) == line })
	hit, ok := c.doc.scene.Pick(c.cam, c.pointer.at, o)
	if !ok {
		return nil
	}
	return &Vertex{line, hit.Vertex(), hit.Point}
}
