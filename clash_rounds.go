package graze

import (
	"runtime"
	"sync/atomic"

	"github.com/graze/graze/internal/parallel"
)

// Rows are searched in rounds, between which the calling goroutine joins them
// in order. A round ends early once a worker is full, which bounds the memory.
const (
	workerRows  = 4096
	workerCells = 1 << 15
	// claimRows is how many rows a worker takes at a time, once one has not filled it.
	claimRows = 4
)

// A row is a segment or point of side A and, once searched, its cells.
type row struct {
	candidate
	cells []cell
}

// A worker is what one goroutine of a round has to itself.
type worker struct {
	cells    []cell
	parts    []meshCell // scratch
	poll     cancelPoll
	returned bool
	panicked any
}

// checkRows reports the stretches of side A's lines and points.
func (c *clash) checkRows() {
	if c.a.rows == 0 || c.over() {
		return
	}
	workers := make([]worker, min(runtime.GOMAXPROCS(0), parallel.Chunks(c.a.rows, claimRows)))
	rows := make([]row, 0, min(c.a.rows, len(workers)*workerRows))
	stretches := labeler{emit: c.emit}
	flush := func() {
		for left := rows; len(left) > 0 && !c.over(); {
			n := c.round(workers, left)
			for i := 0; i < n && !c.over(); i++ {
				c.poll.err = c.checkJoined(&left[i])
				if c.poll.err != nil {
					return
				}
				stretches.add(left[i].ref(), left[i].cells)
				left[i].cells = nil
			}
			left = left[n:]
			c.advance(n)
		}
		rows = rows[:0]
	}
	c.scene.members(&c.poll, &c.A, func(a *candidate) bool {
		if a.kind&c.KindsA&^KindTriangle != 0 {
			rows = append(rows, row{candidate: *a})
			if len(rows) == cap(rows) {
				flush()
			}
		}
		return !c.stopped
	})
	flush()
	stretches.endLine()
}

// round searches the first few rows, and returns how many.
func (c *clash) round(workers []worker, rows []row) int {
	var claimed atomic.Int64
	var full atomic.Bool
	parallel.For(len(workers), func(i int) {
		// A copy, or the workers would write to each other's cache lines.
		w := worker{cells: workers[i].cells[:0], parts: workers[i].parts, poll: cancelPoll{ctx: c.poll.ctx}}
		defer func() {
			w.panicked = recover()
			workers[i] = w
			full.Store(true)
		}()
		for claim := 1; !full.Load() && len(w.cells) < workerCells && !w.poll.cancelled(); claim = claimRows {
			first := int(claimed.Add(int64(claim))) - claim
			if first >= len(rows) {
				break
			}
			for j := first; j < min(first+claim, len(rows)); j++ {
				start := len(w.cells)
				c.appendRow(&w, &rows[j].candidate)
				rows[j].cells = w.cells[start:]
			}
		}
		w.returned = true
	})
	for _, w := range workers {
		switch {
		case w.panicked != nil:
			panic(w.panicked)
		case !w.returned:
			runtime.Goexit() // as a filter did
		case w.poll.err != nil:
			c.poll.err = w.poll.err
		}
	}
	return min(int(claimed.Load()), len(rows))
}
