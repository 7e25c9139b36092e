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

// A rank is all that orders one result among others.
type rank struct {
	score   score
	line    lineID
	segment int
}

func (a *rank) compare(b *rank) int {
	if order := a.score.compare(b.score); order != 0 {
		return order
	}
	return cmp.Or(a.line.compare(b.line), cmp.Compare(a.segment, b.segment))
}

// A ranking collects the best result of each line, for the best lines. Results
// are large, so they stay in their slots until the end and only ranks move.
type ranking[R any] struct {
	*ladder
	results []R
	start   int // results before it are the caller's
	count   int // how many lines to keep; 0 for all
}

func newRanking[R any](dst []R, count int) ranking[R] {
	return ranking[R]{ladders.Get().(*ladder), dst, len(dst), count}
}

func (r *ranking[R]) full() bool { return r.count > 0 && len(r.ranks) == r.count }

// wants reports whether a result for c with this score would be kept, and in
// which slot.
func (r *ranking[R]) wants(c *candidate, s score) (slot int, ok bool) {
	slot, known := r.slots[c.lineID()]
	if !known {
		if !r.full() {
			return len(r.ranks), true
		}
		slot = r.order[0]
	}
	return slot, (&rank{s, c.lineID(), c.segment}).compare(&r.ranks[slot]) < 0
}

// take gives the slot that wants has just named to c, and returns the result
// for the caller to fill.
func (r *ranking[R]) take(slot int, c *candidate, s score) *R {
	fresh, wasFull := rank{s, c.lineID(), c.segment}, r.full()
	if slot == len(r.ranks) {
		r.results, r.ranks = append(r.results, *new(R)), append(r.ranks, fresh)
		r.order, r.position = append(r.order, slot), append(r.position, slot)
		r.slots[fresh.line] = slot
	} else if old := r.ranks[slot].line; old != fresh.line {
		delete(r.slots, old)
		r.slots[fresh.line] = slot
	}
	r.ranks[slot] = fresh
	if wasFull {
		heap.Fix(r.ladder, r.position[slot])
	} else if r.full() {
		heap.Init(r.ladder)
	}
	return &r.results[r.start+slot]
}

// last returns the worst result of a full ranking: nothing after it matters.
func (r *ranking[R]) last() *R { return &r.results[r.start+r.order[0]] }

// finish returns the results in order, after the caller's.
func (r *ranking[R]) finish() []R {
	order, ranks, results := r.order, r.ranks, r.results[r.start:]
	slices.SortFunc(order, func(a, b int) int { return ranks[a].compare(&ranks[b]) })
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

// A ladder is a ranking's scratch space. Once the ranking is full, it is a heap
// with the worst rank on top.
type ladder struct {
	ranks    []rank // by slot
	slots    map[lineID]int
	order    []int // the heap, of slots
	position []int // of each slot in the heap
}

var ladders = sync.Pool{New: func() any { return &ladder{slots: map[lineID]int{}} }}

// release keeps only small ladders, since clearing a map costs its capacity.
func (l *ladder) release() {
	if len(l.ranks) <= 1024 {
		clear(l.slots)
		l.ranks, l.order, l.position = l.ranks[:0], l.order[:0], l.position[:0]
		ladders.Put(l)
	}
}

func (l *ladder) Len() int           { return len(l.order) }
func (l *ladder) Less(i, j int) bool { return l.ranks[l.order[i]].compare(&l.ranks[l.order[j]]) > 0 }

func (l *ladder) Swap(i, j int) {
	l.order[i], l.order[j] = l.order[j], l.order[i]
	l.position[l.order[i]], l.position[l.order[j]] = i, j
}

// Push and Pop only complete heap.Interface: a full ranking keeps its size.
func (*ladder) Push(any) {}
func (*ladder) Pop() any { return nil }
