package vtk

import (
	"math"
	"strings"

	"github.com/graze/graze/format/internal/grow"
	"github.com/graze/graze/format/internal/scan"
)

func (r *reader) readCells(section int, words []string) error {
	what, c := strings.ToUpper(words[0]), &r.cells[section]
	n, err := r.count(words, 1)
	if err != nil {
		return err
	}
	size, err := r.count(words, 2)
	switch {
	case err != nil:
		return err
	case c.offsets != nil:
		return r.values.Errorf("%s is given twice", what)
	case len(r.cellData) > 0:
		return r.values.Errorf("%s comes after CELL_DATA", what)
	}
	r.section = nil // an open section has the wrong count now
	r.indexBound = int64(len(r.points))
	if section == gridSection {
		r.indexBound = math.MaxInt32 // a polyhedron has counts among its points, and the types come later
	}
	if r.offsets {
		return r.offsetCells(c, n, size, what)
	}
	// Each cell is its length, then its points. That makes size redundant, and scripts often get it wrong.
	c.offsets = []uint32{0}
	for range n {
		length, err := r.values.Below(math.MaxInt32-int64(len(c.indices)), scan.Int32, what)
		if err != nil {
			return err
		}
		if err := r.readIndices(c, length, scan.Int32, what); err != nil {
			return err
		}
		c.offsets = grow.Append(c.offsets, uint32(len(c.indices)))
	}
	return nil
}

func (r *reader) offsetCells(c *cells, n, size int64, what string) error {
	if n == 0 {
		return nil
	}
	t, err := r.beginCellArray("offsets", what)
	if err != nil {
		return err
	}
	previous := int64(0)
	for i := range n {
		offset, err := r.values.Below(size+1, t, "OFFSETS")
		if err != nil {
			return err
		}
		if offset < previous || i == 0 && offset != 0 || i == n-1 && offset != size {
			return r.values.Errorf("OFFSETS must rise from 0 to %d", size)
		}
		c.offsets, previous = grow.Append(c.offsets, uint32(offset)), offset
	}
	t, err = r.beginCellArray("connectivity", what)
	if err != nil {
		return err
	}
	return r.readIndices(c, size, t, "CONNECTIVITY")
}

func (r *reader) beginCellArray(keyword, what string) (scan.Type, error) {
	words, err := r.needStatement(what)
	if err != nil {
		return 0, err
	}
	if !strings.EqualFold(words[0], keyword) {
		return 0, r.values.Errorf("from version 5 on, %s needs %s here", what, strings.ToUpper(keyword))
	}
	r.components = 1
	return r.numberType(words, 1)
}

func (r *reader) readIndices(c *cells, n int64, t scan.Type, what string) error {
	var buffer [16]float64
	step := int64(len(buffer))
	if r.values.Order == nil {
		step = 1 // so that an error has its line
	}
	for ; n > 0; n -= step {
		numbers := buffer[:min(n, step)]
		if err := r.values.Numbers(t, numbers, what); err != nil {
			return err
		}
		for _, x := range numbers {
			if err := scan.CheckBelow(r.indexBound, x); err != nil {
				return r.values.Errorf("in %s, %w", what, err)
			}
			c.indices = grow.Append(c.indices, uint32(x))
		}
	}
	return nil
}
