package viewer

import (
	"cmp"
	"iter"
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
	selection map[edit.LineID]bool

	// What the page has, and has yet to be sent.
	loaded      bool
	sentStates  []state
	statesStale bool
	staleLines  map[edit.LineID]bool
}

// A visibility says what is shown. The zero value shows everything.
type visibility struct {
	hiddenLayers map[string]bool
	sources      document.SourceRange
	// isolated, if not nil, has the only lines that are shown. What an edit makes joins them.
	isolated map[edit.LineID]bool
}

func (v visibility) all() bool {
	return len(v.hiddenLayers) == 0 && v.sources.All() && v.isolated == nil
}

func newMirror(doc *document.Draft) *mirror {
	scene := doc.Scene
	m := &mirror{
		layout: layout{spans: map[graze.ID][]span{}, free: map[int][]int{}},
		doc:    doc, bounds: scene.Bounds(), staleLines: map[edit.LineID]bool{},
	}
	m.origin = m.bounds.Center()
	for id, shape := range scene.Shapes() {
		if triangles := shape.Geometry.Triangles(); triangles > 0 {
			m.place(edit.LineID{Shape: id}, 3*triangles)
		}
	}
	m.meshSlots = len(m.states)
	var vertices []geom.Vec3
	for id, shape := range scene.Shapes() {
		for line := range shape.Geometry.Lines() {
			vertices = shape.Geometry.AppendLine(vertices[:0], line)
			m.place(edit.LineID{Shape: id, Line: line}, len(vertices))
		}
	}
	m.show(visibility{})
	return m
}

// follow takes note of an edit, which the draft has heard of.
func (m *mirror) follow(change edit.Change) {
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
		if m.visible.isolated != nil {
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
	l, states := m.doc.Trace(id), m.states[s.first:s.end()]
	if v.hiddenLayers[l.Layer] || v.isolated != nil && !v.isolated[id] {
		clear(states)
		return
	}
	var chosen state
	if m.selection[id] {
		chosen = selected
	}
	for i := range states {
		states[i] = lineState(i, s.count)
		if states[i] != 0 && (v.sources.All() || l.Part == nil || v.sources.Contains(l.SourceOf(i))) {
			states[i] |= chosen
		} else {
			states[i] = 0
		}
	}
}

// A vertex is what a slot holds.
type vertex struct {
	geom.Vec3
	radius float64
}

// vertices yields each slot of a line or a mesh. The viewer's shapes have no transforms.
func (m *mirror) vertices(id edit.LineID) iter.Seq2[int, vertex] {
	return func(yield func(int, vertex) bool) {
		shape, _ := m.doc.Scene.Shape(id.Shape)
		s, g := m.span(id), shape.Geometry
		var points []geom.Vec3
		var radii []float64
		switch {
		case s.count == 0:
		case m.isMesh(s):
			points = make([]geom.Vec3, 0, s.count)
			for i := range g.Triangles() {
				t := g.Triangle(i)
				points = append(points, t.A, t.B, t.C)
			}
		default:
			points, radii = g.AppendLine(make([]geom.Vec3, 0, s.count), id.Line), g.AppendRadii(nil, id.Line)
		}
		for i, p := range points {
			v := vertex{p, shape.Radius}
			if len(radii) > 0 {
				v.radius += radii[i]
			}
			if !yield(s.first+i, v) {
				return
			}
		}
	}
}

// subject returns the vertices of what is drawn in all of the wanted states.
func (m *mirror) subject(wanted state) document.Subject {
	return func(yield func(geom.Vec3, float64) bool) {
		for id, s := range m.all() {
			for slot, v := range m.vertices(id) {
				drawn := m.states[slot]&wanted == wanted || slot > s.first && m.states[slot-1]&wanted == wanted
				if drawn && !yield(v.Vec3, v.radius) {
					return
				}
			}
		}
	}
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
	m.loaded, m.statesStale = true, false
	clear(m.staleLines)
	return e.messages
}

func (m *mirror) encode(e *encoder, id edit.LineID) {
	if m.span(id).count == 0 {
		return
	}
	l := m.doc.Trace(id)
	colour := paintOf(m.doc.LayerIndex(l.Layer), int(id.Shape)+l.Line)
	for slot, v := range m.vertices(id) {
		e.vertex(slot, v.Vec3, v.radius, colour)
	}
}
