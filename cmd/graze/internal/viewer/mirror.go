package viewer

import (
	"cmp"
	"maps"
	"slices"

	"github.com/graze/graze"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/edit"
	"github.com/graze/graze/geom"
)

// A mirror keeps the page's slots in step with the scene.
type mirror struct {
	layout
	doc *document.Draft
	// origin is what the page's coordinates are measured from.
	origin geom.Vec3
	// bounds holds all that the scene has ever held.
	bounds geom.Box

	visible   visibility
	scheme    scheme
	selection map[edit.LineID]bool

	// What the page has, and has yet to be sent.
	loaded      bool
	sentStates  []state
	statesStale bool
	paintsStale bool
	staleLines  map[edit.LineID]bool
}

func newMirror(doc *document.Draft) *mirror {
	scene := doc.Scene
	m := &mirror{
		layout: layout{rooms: map[graze.ID][]room{}},
		doc:    doc, bounds: scene.Bounds(), staleLines: map[edit.LineID]bool{},
	}
	m.origin = m.bounds.Center()
	for id, shape := range scene.Shapes() {
		if triangles := shape.Geometry.Triangles(); triangles > 0 {
			m.place(edit.LineID{Shape: id}, 3*triangles)
		}
	}
	m.meshSlots, m.statesStale = len(m.states), true
	var vertices []geom.Vec3
	for id, shape := range scene.Shapes() {
		for line := range shape.Geometry.Lines() {
			vertices = shape.Geometry.AppendLine(vertices[:0], line)
			m.place(edit.LineID{Shape: id, Line: line}, len(vertices))
		}
	}
	return m
}

// follow takes note of an edit, which the draft has heard of. A new one is neither an undo nor a redo.
func (m *mirror) follow(change edit.Change, isNew bool) {
	g := change.Shape.Geometry
	if change.Kind == edit.Removed {
		g = nil
	}
	m.truncate(change.ID, g.Lines())
	var vertices []geom.Vec3
	for _, line := range change.Lines {
		id := edit.LineID{Shape: change.ID, Line: line}
		vertices = g.AppendLine(vertices[:0], line)
		for _, v := range vertices {
			m.bounds = m.bounds.Extend(v)
		}
		if m.visible.isolated != nil && isNew {
			m.visible.isolated[id] = true
		}
		m.place(id, len(vertices))
		m.updateStates(id)
		m.staleLines[id] = true
	}
	m.statesStale = true
}

func (m *mirror) show(v visibility) {
	m.visible = v
	for id := range m.all() {
		m.updateStates(id)
	}
}

func (m *mirror) choose(lines []edit.LineID) {
	old := m.selection
	m.selection = make(map[edit.LineID]bool, len(lines))
	for _, id := range lines {
		m.selection[id] = true
		m.updateStates(id)
	}
	for id := range old {
		m.updateStates(id)
	}
}

// updateStates works out the states of a line or a mesh.
func (m *mirror) updateStates(id edit.LineID) {
	s, v := m.span(id), m.visible
	if s.count == 0 {
		return
	}
	m.statesStale = true
	origin, states := m.doc.Trace(id), m.states[s.first:s.end()]
	clear(states)
	if v.hides(id, origin) {
		return
	}
	var chosen state
	if m.selection[id] {
		chosen = selected
	}
	for i := range states {
		switch {
		case !origin.IsMesh():
			if drawn := lineState(i, s.count); drawn != 0 && v.keeps(origin, i) {
				states[i] = drawn | chosen
			}
		case i%3 > 0:
			states[i] = states[i-1]
		case v.keeps(m.doc.Trace(edit.LineID{Shape: id.Shape, Line: i / 3}), 0):
			states[i] = shown
		}
	}
}

// A vertex is what a slot holds.
type vertex struct {
	geom.Vec3
	radius float64
}

// vertices returns one for each slot of a line or a mesh. The viewer's shapes have no transforms.
func (m *mirror) vertices(id edit.LineID) []vertex {
	shape, _ := m.doc.Scene.Shape(id.Shape)
	s, g := m.span(id), shape.Geometry
	vertices := make([]vertex, 0, s.count)
	switch {
	case s.count == 0:
	case m.isMesh(s):
		for i := range g.Triangles() {
			t := g.Triangle(i)
			vertices = append(vertices, vertex{Vec3: t.A}, vertex{Vec3: t.B}, vertex{Vec3: t.C})
		}
	default:
		for _, p := range g.AppendLine(make([]geom.Vec3, 0, s.count), id.Line) {
			vertices = append(vertices, vertex{p, shape.Radius})
		}
		for i, radius := range g.AppendRadii(nil, id.Line) {
			vertices[i].radius += radius
		}
	}
	return vertices
}

// forget makes the next flush send everything, as a new page needs.
func (m *mirror) forget() { m.loaded, m.sentStates, m.statesStale = false, nil, true }

// flush returns the messages that bring the page up to date.
func (m *mirror) flush() [][]byte {
	e := encoder{store: storeScene, origin: m.origin}
	if m.statesStale && !slices.Equal(m.states, m.sentStates) {
		e.states(m.states, m.sentStates)
		m.sentStates = append(m.sentStates[:0], m.states...)
	}
	if !m.loaded {
		for id := range m.all() {
			m.encode(&e, id)
		}
	} else if len(m.staleLines) > 0 {
		bySlot := func(a, b edit.LineID) int { return cmp.Compare(m.span(a).first, m.span(b).first) }
		for _, id := range slices.SortedFunc(maps.Keys(m.staleLines), bySlot) {
			m.encode(&e, id)
		}
	}
	if m.loaded && m.paintsStale {
		for id, s := range m.all() {
			for i, paint := range m.paints(id) {
				e.paint(s.first+i, paint)
			}
		}
	}
	m.loaded, m.statesStale, m.paintsStale = true, false, false
	clear(m.staleLines)
	return e.messages
}

func (m *mirror) encode(e *encoder, id edit.LineID) {
	s := m.span(id)
	if s.count == 0 {
		return
	}
	paints := m.paints(id)
	for i, v := range m.vertices(id) {
		e.vertex(s.first+i, v.Vec3, v.radius, paints[i])
	}
}
