package viewer

import (
	"iter"
	"maps"
	"slices"

	"github.com/graze/graze"
	"github.com/graze/graze/edit"
)

// A layout gives each line a run of the page's slots, and each slot a state.
// Queries are filtered by the same states, so what is drawn is what is picked.
type layout struct {
	// rooms has, by shape, one for each line or one for the whole mesh.
	rooms  map[graze.ID][]room
	states []state
	// meshSlots are the first slots. Meshes are never edited, so they never move.
	meshSlots int
}

// A room is the slots that a line uses, and how many it may grow to where it is.
type room struct {
	span
	capacity int
}

// place gives a line a number of slots, which keep their states only if that is how many it had.
// A line that outgrows its room gets twice what it needs, as a drag may change its count at every step.
func (l *layout) place(id edit.LineID, count int) {
	for len(l.rooms[id.Shape]) <= id.Line {
		l.rooms[id.Shape] = append(l.rooms[id.Shape], room{})
	}
	r := &l.rooms[id.Shape][id.Line]
	if r.count != count {
		clear(l.states[r.first:r.end()])
	}
	if count > r.capacity {
		capacity := count
		if r.capacity > 0 {
			capacity *= 2
		}
		r.first, r.capacity = len(l.states), capacity
		l.states = append(l.states, make([]state, capacity)...)
	}
	r.count = count
}

// truncate gives up the slots of all but a shape's first lines.
func (l *layout) truncate(shape graze.ID, lines int) {
	for line := lines; line < len(l.rooms[shape]); line++ {
		l.place(edit.LineID{Shape: shape, Line: line}, 0)
	}
}

// span returns a line's slots, or none if it has not been placed.
func (l *layout) span(id edit.LineID) span {
	if rooms := l.rooms[id.Shape]; id.Line < len(rooms) {
		return rooms[id.Line].span
	}
	return span{}
}

func (l *layout) isMesh(s span) bool { return s.first < l.meshSlots }

// all yields every mesh and every line that has vertices, by shape and line.
func (l *layout) all() iter.Seq2[edit.LineID, span] {
	return func(yield func(edit.LineID, span) bool) {
		for _, shape := range slices.Sorted(maps.Keys(l.rooms)) {
			for line, r := range l.rooms[shape] {
				if r.count > 0 && !yield(edit.LineID{Shape: shape, Line: line}, r.span) {
					return
				}
			}
		}
	}
}

// ownerOf returns the line or the mesh that an element is part of.
func ownerOf(e graze.Element) edit.LineID {
	if e.Kind == graze.KindTriangle {
		return edit.LineID{Shape: e.Shape}
	}
	return edit.LineID{Shape: e.Shape, Line: e.Line}
}

// slotOf returns the slot that an element is drawn from.
func (l *layout) slotOf(e graze.Element) int {
	if e.Kind == graze.KindTriangle {
		return l.span(ownerOf(e)).first + 3*e.Line
	}
	return l.span(ownerOf(e)).first + e.Segment
}

// shows is a [graze.Filter]'s Accept.
func (l *layout) shows(e graze.Element) bool {
	// The controller hovers after an edit and before it reports it, so a line may be new.
	return e.Segment >= l.span(ownerOf(e)).count || l.states[l.slotOf(e)]&shown != 0
}

// clone returns a copy to read while the original changes.
func (l *layout) clone() *layout {
	rooms := make(map[graze.ID][]room, len(l.rooms))
	for shape, lines := range l.rooms {
		rooms[shape] = slices.Clone(lines)
	}
	return &layout{rooms: rooms, states: slices.Clone(l.states), meshSlots: l.meshSlots}
}
