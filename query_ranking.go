package graze

import (
	"cmp"
	"container/heap"
	"slices"
	"sync"
)

// A score ranks a result: by its first number, then its second, then its third.
type score struct{ first, second, third float64 }

func (a score) compare(b score) int {
	switch {
	case a.first != b.first:
		return cmp.Compare(a.first, b.first)
	case a.second != b.second:
		return cmp.Compare(a.second, b.second)
	}
	return cmp.Compare(a.third, b.third)
}

// A sortKey is all that orders one result among others.
type sortKey struct {
	score   score
	line    lineID
	segment int
}

func (a *sortKey) compare(b *sortKey) int {
	if order := a.score.compare(b.score); order != 0 {
		return order
	}
	return cmp.Or(a.line.compare(b.line), cmp.Compare(a.segment, b.segment))
}

// A ranking collects the best result of each line, for the best lines. Results
// are large, so they stay in their slots until the end and only keys move.
type ranking[R any] struct {
	*resultHeap
	results []R
	start   int // results before it are the caller's
	count   int // how many lines to keep; 0 for all
}

func newRanking[R any](dst []R, count int) ranking[R] {
	return ranking[R]{resultHeaps.Get().(*resultHeap), dst, len(dst), count}
}

func (r *ranking[R]) full() bool { return r.count > 0 && len(r.keys) == r.count }

// wants reports whether a result for c with this score would be kept, and in
// which slot.
func (r *ranking[R]) wants(c *candidate, s score) (slot int, ok bool) {
	slot, known := r.slots[c.lineID()]
	if !known {
		if !r.full() {
			return len(r.keys), true
		}
		slot = r.order[0]
	}
	return slot, (&sortKey{s, c.lineID(), c.segment}).compare(&r.keys[slot]) < 0
}

// take gives the slot that wants has just named to c, and returns the result
// for the caller to fill.
func (r *ranking[R]) take(slot int, c *candidate, s score) *R {
	fresh, wasFull := sortKey{s, c.lineID(), c.segment}, r.full()
	if slot == len(r.keys) {
		r.results, r.keys = append(r.results, *new(R)), append(r.keys, fresh)
		r.order, r.position = append(r.order, slot), append(r.position, slot)
		r.slots[fresh.line] = slot
	} else if old := r.keys[slot].line; old != fresh.line {
		delete(r.slots, old)
		r.slots[fresh.line] = slot
	}
	r.keys[slot] = fresh
	if wasFull {
		heap.Fix(r.resultHeap, r.position[slot])
	} else if r.full() {
		heap.Init(r.resultHeap)
	}
	return &r.results[r.start+slot]
}

// last returns the worst result of a full ranking: nothing after it matters.
func (r *ranking[R]) last() *R { return &r.results[r.start+r.order[0]] }

// finish returns the results in order, after the caller's.
func (r *ranking[R]) finish() []R {
	order, keys, results := r.order, r.keys, r.results[r.start:]
	slices.SortFunc(order, func(a, b int) int { return keys[a].compare(&keys[b]) })
	for first := range order {
		// Follow one cycle of the permutation, marking each place as it is filled.
		for to := first; order[to] != to; {
			from := order[to]
			order[to] = to
			if from != first {
				results[to], results[from] = results[from], results[to]
				to = from
			}
		}
	}
	r.release()
	return r.results
}

// A resultHeap is a ranking's scratch space. Once the ranking is full, it is a heap
// with the worst key on top.
type resultHeap struct {
	keys     []sortKey // by slot
	slots    map[lineID]int
	order    []int // the heap, of slots
	position []int // of each slot in the heap
}

var resultHeaps = sync.Pool{New: func() any { return &resultHeap{slots: map[lineID]int{}} }}

// release keeps only small heaps, since clearing a map costs its capacity.
func (h *resultHeap) release() {
	if len(h.keys) <= 1024 {
		clear(h.slots)
		h.keys, h.order, h.position = h.keys[:0], h.order[:0], h.position[:0]
		resultHeaps.Put(h)
	}
}

func (h *resultHeap) Len() int           { return len(h.order) }
func (h *resultHeap) Less(i, j int) bool { return h.keys[h.order[i]].compare(&h.keys[h.order[j]]) > 0 }

func (h *resultHeap) Swap(i, j int) {
	h.order[i], h.order[j] = h.order[j], h.order[i]
	h.position[h.order[i]], h.position[h.order[j]] = i, j
}

// Push and Pop only complete heap.Interface: a full ranking keeps its size.
func (*resultHeap) Push(any) {}
func (*resultHeap) Pop() any { return nil }
