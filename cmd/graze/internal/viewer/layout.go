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
	// spans has, by shape, one for each line or one for the whole mesh.
	spans  map[graze.ID][]span
	states []state
	// meshSlots are the first slots. Meshes are never edited, so they never move.
	meshSlots int
	// free lists runs that were given up, by length. Undo asks for them again.
	free map[int][]int
}

// place gives a line a number of slots, which keep their states only if that is how many it had.
func (l *layout) place(id edit.LineID, count int) {
	spans := l.spans[id.Shape]
	for len(spans) <= id.Line {
		spans = append(spans, span{})
	}
	l.spans[id.Shape] = spans
	if old := spans[id.Line]; old.count != count {
		clear(l.states[old.first:old.end()])
		if old.count > 0 {
			l.free[old.count] = append(l.free[old.count], old.first)
		}
		spans[id.Line] = l.allocate(count)
	}
}

func (l *layout) allocate(count int) span {
	if free := l.free[count]; len(free) > 0 {
		l.free[count] = free[1:]
		return span{free[0], count}
	}
	l.states = append(l.states, make([]state, count)...)
	return span{len(l.states) - count, count}
}

// truncate gives up the slots of all but a shape's first lines.
func (l *layout) truncate(shape graze.ID, lines int) {
	for line := lines; line < len(l.spans[shape]); line++ {
		l.place(edit.LineID{Shape: shape, Line: line}, 0)
	}
}

// span returns a line's slots, or none if it has not been placed.
func (l *layout) span(id edit.LineID) span {
	if spans := l.spans[id.Shape]; id.Line < len(spans) {
		return spans[id.Line]
	}
	return span{}
}

func (l *layout) isMesh(s span) bool { return s.first < l.meshSlots }

// all yields every mesh and every line that has vertices, by shape and line.
func (l *layout) all() iter.Seq2[edit.LineID, span] {
	return func(yield func(edit.LineID, span) bool) {
		for _, shape := range slices.Sorted(maps.Keys(l.spans)) {
			for line, s := range l.spans[shape] {
				if s.count > 0 && !yield(edit.LineID{Shape: shape, Line: line}, s) {
					return
				}
			}
		}
	}
}

func lineOf(e graze.Element) edit.LineID { return edit.LineID{Shape: e.Shape, Line: e.Line} }

// shows is a [graze.Filter]'s Accept.
func (l *layout) shows(e graze.Element) bool {
	if e.Kind == graze.KindTriangle {
		e.Line = 0
	}
	s := l.span(lineOf(e))
	// The controller hovers after an edit and before it reports it, so a line may be new.
	return e.Segment >= s.count || l.states[s.first+e.Segment]&shown != 0
}

// clone returns a copy to read while the original changes.
func (l *layout) clone() *layout {
	spans := make(map[graze.ID][]span, len(l.spans))
	for shape, lines := range l.spans {
		spans[shape] = slices.Clone(lines)
	}
	return &layout{spans: spans, states: slices.Clone(l.states), meshSlots: l.meshSlots}
}
