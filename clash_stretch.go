package graze

import "cmp"

// A stretch is a set of connected cells: a node of a union-find forest, whose
// roots speak for their trees.
type stretch struct {
	parent *stretch
	best   cell
	row    segmentRef // of best
	joint  bool

	lastRow int32 // the latest that it has a cell in
	atSeam  bool  // it may go on in the last row of a closed line
	emitted bool
}

func (s *stretch) root() *stretch {
	for s.parent != nil {
		if s.parent.parent != nil {
			s.parent = s.parent.parent
		}
		s = s.parent
	}
	return s
}

// take adds a cell.
func (s *stretch) take(row segmentRef, c *cell) {
	order := cmp.Or(cmp.Compare(c.near.Distance, s.best.near.Distance), row.compare(s.row), c.compare(s.best.segmentRef))
	if order < 0 || order == 0 && c.near.S < s.best.near.S {
		s.row, s.best = row, *c
	}
	s.joint, s.lastRow = s.joint || c.joint, max(s.lastRow, row.segment)
}

// unite returns the root of both stretches. The first may be nil.
func unite(s, other *stretch) *stretch {
	other = other.root()
	if s == nil {
		return other
	}
	s = s.root()
	if s != other {
		s.take(other.row, &other.best)
		s.joint, s.atSeam, s.lastRow = s.joint || other.joint, s.atSeam || other.atSeam, max(s.lastRow, other.lastRow)
		other.parent = s
	}
	return s
}

// A label is what is remembered of a cell.
type label struct {
	segmentRef
	open    bool // the stretch may go on from it, in another row
	stretch *stretch
}

// labels are those of one row, in order.
type labels []label

// seek returns the open label in a column, or nil, and drops those before it.
func (l *labels) seek(column segmentRef) *label {
	for ; len(*l) > 0; *l = (*l)[1:] {
		order := (*l)[0].compare(column)
		if order > 0 {
			break
		}
		if order == 0 && (*l)[0].open {
			return &(*l)[0]
		}
	}
	return nil
}

// A labeler joins cells into stretches, by connected-component labelling. It
// remembers only the latest row and, of a closed line, the first, and emits each
// stretch as soon as it is whole.
type labeler struct {
	emit                 func(*stretch)
	row                  segmentRef
	latest, first, spare labels
}

// add takes the next row that is on side A.
func (w *labeler) add(row segmentRef, cells []cell) {
	if !row.sameLine(w.row) {
		w.endLine()
	}
	var above labels
	if row.segment == w.row.segment+1 {
		above = w.latest
	}
	current := labelRow(w.spare[:0], above, row, cells)
	if len(current) > 0 && row.closed() {
		w.joinSeam(row, cells, current)
	}
	for _, l := range w.latest {
		if s := l.stretch.root(); s.lastRow != row.segment && !s.atSeam {
			w.finish(s)
		}
	}
	w.row, w.latest, w.spare = row, current, w.latest
}

// labelRow appends a label for each cell of a row, given those of the row before.
func labelRow(current, above labels, row segmentRef, cells []cell) labels {
	lineStart := 0
	for i := range cells {
		c := &cells[i]
		var s *stretch
		if up := above.seek(c.segmentRef); up != nil && c.a.start {
			s = up.stretch.root()
		}
		if i == 0 || !c.sameLine(cells[i-1].segmentRef) {
			lineStart = i
		} else if left := &cells[i-1]; left.segment == c.segment-1 && left.b.end && c.b.start {
			s = unite(s, current[i-1].stretch)
		}
		if seam := &cells[lineStart]; seam.segment == 0 && seam.b.start && c.b.end && c.closed() && c.last() {
			s = unite(s, current[lineStart].stretch)
		}
		if s == nil {
			s = &stretch{row: row, best: *c}
		}
		s.take(row, c)
		current = append(current, label{c.segmentRef, c.a.end, s})
	}
	return current
}

// joinSeam joins the first row of a closed line to its last.
func (w *labeler) joinSeam(row segmentRef, cells []cell, current labels) {
	first := w.first
	for i, l := range current {
		if row.segment == 0 && cells[i].a.start {
			l.stretch.root().atSeam = true
			w.first = append(w.first, label{l.segmentRef, true, l.stretch})
		} else if row.last() && l.open {
			if across := first.seek(l.segmentRef); across != nil {
				unite(across.stretch, l.stretch)
			}
		}
	}
}

func (w *labeler) endLine() {
	for _, row := range [...]labels{w.first, w.latest} {
		for _, l := range row {
			w.finish(l.stretch.root())
		}
	}
	w.first, w.latest = w.first[:0], w.latest[:0]
}

func (w *labeler) finish(s *stretch) {
	if !s.emitted {
		s.emitted = true
		w.emit(s)
	}
}
