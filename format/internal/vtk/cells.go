package vtk

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/graze/graze/format/internal/grow"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
)

// cells is one section of cells. A nil one is empty.
type cells struct {
	offsets []uint32 // into indices: 0, then where each cell ends
	indices []uint32
}

func (c *cells) count() int {
	if c == nil {
		return 0
	}
	return max(len(c.offsets)-1, 0)
}

// VTK's numbers for the types of cell that are read.
const (
	vertexCell = iota + 1
	polyVertexCell
	lineCell
	polyLineCell
	triangleCell
	stripCell
	polygonCell
	pixelCell
	quadCell
)

// sections is in the order in which VTK numbers cells, whatever the order in the file.
var sections = []struct {
	keyword string
	kind    uint8 // 0 where CELL_TYPES says
}{{"vertices", polyVertexCell}, {"lines", polyLineCell}, {"polygons", polygonCell}, {"triangle_strips", stripCell}, {"cells", 0}}

func (r *reader) cellCount() (n int) {
	for _, c := range r.cells {
		n += c.count()
	}
	return n
}

func (r *reader) readCells(words []string) error {
	what := strings.ToUpper(words[0])
	n, err := r.count(words, 1)
	if err != nil {
		return err
	}
	size, err := r.count(words, 2)
	switch {
	case err != nil:
		return err
	case r.cells[words[0]] != nil:
		return r.values.Errorf("%s is given twice", what)
	case len(r.cellData) > 0:
		return r.values.Errorf("%s comes after CELL_DATA", what)
	}
	c := &cells{}
	r.cells[words[0]], r.section = c, nil // an open section has the wrong count now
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
	if words[0] != keyword {
		return 0, r.values.Errorf("from version 5 on, %s needs %s here", what, strings.ToUpper(keyword))
	}
	r.components = 1
	return r.numberType(words, 1)
}

func (r *reader) readIndices(c *cells, n int64, t scan.Type, what string) error {
	for range n {
		index, err := r.values.Below(int64(len(r.set.Vertices)), t, what)
		if err != nil {
			return err
		}
		c.indices = grow.Append(c.indices, uint32(index))
	}
	return nil
}

// cell returns a cell by VTK's number for it.
func (r *reader) cell(id int, all []*cells) (kind uint8, indices []uint32) {
	i := 0
	for ; id >= all[i].count(); i++ {
		id -= all[i].count()
	}
	kind = sections[i].kind
	if kind == 0 {
		kind = r.cellTypes[id]
	}
	return kind, all[i].indices[all[i].offsets[id]:all[i].offsets[id+1]]
}

func (r *reader) build(ctx context.Context, b *model.Builder) error {
	if radii := r.pointData[r.tubeField]; radii.numeric() {
		r.set.Radius = func(vertex uint32, _ int64) float64 { return radii.numbers[vertex] }
	} else if radii := r.cellData[r.tubeField]; radii.numeric() {
		r.set.Radius = func(_ uint32, cell int64) float64 { return radii.numbers[cell] }
	}
	if sources := r.pointData[sourceArray]; sources != nil {
		r.set.Source = func(vertex uint32, _ int64) model.Source { return sources.source(int(vertex)) }
	} else if sources := r.cellData[sourceArray]; sources != nil {
		r.set.Source = func(_ uint32, cell int64) model.Source { return sources.source(int(cell)) }
	}
	if r.cellCount() == 0 {
		b.Warn("the file has POINTS and no cells, so it is read as points")
		return r.set.Cloud(ctx, b)
	}
	var all []*cells
	for _, section := range sections {
		all = append(all, r.cells[section.keyword])
	}
	names, layers := r.cellData[nameArray], r.cellData[layerArray]
	var name, layer string
	for _, id := range r.cellOrder() {
		if n, l := names.text(int(id)), layers.text(int(id)); n != name || l != layer {
			name, layer = n, l
			r.set.Begin(name, layer)
		}
		kind, indices := r.cell(int(id), all)
		if err := r.addCell(b, kind, indices, int64(id)); err != nil {
			return fmt.Errorf("cell %d: %w", id, err)
		}
	}
	return r.set.Build(ctx, b)
}

// cellOrder undoes the writer's sorting of points before lines.
func (r *reader) cellOrder() []int32 {
	order := make([]int32, r.cellCount())
	for i := range order {
		order[i] = int32(i)
	}
	if places := r.cellData[orderArray]; places.numeric() {
		slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(places.numbers[a], places.numbers[b]) })
	}
	return order
}

func (r *reader) addCell(b *model.Builder, kind uint8, indices []uint32, id int64) (err error) {
	switch {
	case kind == 0 || len(indices) == 0 || kind == stripCell && len(indices) < 3:
		b.Skip("empty cells", 1)
	case kind == vertexCell || kind == polyVertexCell:
		for i := 0; i < len(indices) && err == nil; i++ {
			err = r.set.Line(indices[i:i+1], id)
		}
	case kind == lineCell || kind == polyLineCell:
		err = r.set.Line(indices, id)
	case kind == triangleCell || kind == polygonCell || kind == quadCell:
		err = r.set.Face(indices, id)
	case kind == stripCell || kind == pixelCell: // a pixel's corners zigzag
		err = r.set.Strip(indices, id)
	default:
		b.Skip("volume or higher-order cells", 1)
	}
	return err
}
