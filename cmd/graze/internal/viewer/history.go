package viewer

import "github.com/graze/graze/edit"

// A history names each state that undo and redo can reach, to know whether it is the saved one.
type history struct {
	past, future         []int
	current, last, saved int
	// offered is the state of the last whole download, which the browser may yet refuse to save.
	offered int
	// truncated says that the controller has dropped old steps.
	truncated bool
}

func (h *history) follow(outcome edit.Outcome) {
	step := func(from, to *[]int) {
		*to = append(*to, h.current)
		h.current, *from = (*from)[len(*from)-1], (*from)[:len(*from)-1]
	}
	switch outcome {
	case edit.Committed:
		h.last++
		h.past, h.future, h.current = append(h.past, h.current), nil, h.last
	case edit.Undone:
		step(&h.past, &h.future)
	case edit.Redone:
		step(&h.future, &h.past)
	}
}

func (h *history) unsaved() bool { return h.current != h.saved }

// neverReached is the name of no state.
const neverReached = -1
