package vtk

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// A dataset is the content of a file, whether legacy or XML.
type dataset struct {
	title                          string
	pointType                      scan.Type
	points                         []geom.Vec3
	cells                          [len(sections)]cells
	pointData, cellData, fieldData []*array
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
var sections = [...]struct {
	keyword string
	kind    uint32 // 0 where each cell has its own
}{{"vertices", polyVertexCell}, {"lines", polyLineCell}, {"polygons", polygonCell}, {"triangle_strips", stripCell}, {"cells", 0}}

const gridSection = len(sections) - 1

// cells is one section of cells.
type cells struct {
	offsets []uint32 // into indices: 0, then where each cell ends
	indices []uint32
	kinds   []uint32 // only in a grid
}

func (c *cells) count() int { return max(len(c.offsets)-1, 0) }

func (d *dataset) cellCount() (n int) {
	for i := range d.cells {
		n += d.cells[i].count()
	}
	return n
}

// cell returns a cell by VTK's number for it.
func (d *dataset) cell(id int) (kind uint32, indices []uint32) {
	i := 0
	for ; id >= d.cells[i].count(); i++ {
		id -= d.cells[i].count()
	}
	c := &d.cells[i]
	kind = sections[i].kind
	if kind == 0 {
		kind = c.kinds[id]
	}
	return kind, c.indices[c.offsets[id]:c.offsets[id+1]]
}

// An array holds numbers or texts: a tuple of components for each point or cell.
type array struct {
	name       string
	typeName   string // as the legacy format has it
	role       string // such as "normals"; empty for an array of a FIELD
	components int
	values     model.Column
}

func (a *array) add(v model.Value) { a.values.Set(a.values.Count(), v) }

// find returns the last array of one component that has a name in any case, or nil.
func find(arrays []*array, name string) *array {
	for _, a := range slices.Backward(arrays) {
		if strings.EqualFold(a.name, name) && a.components == 1 && a.values.Count() > 0 {
			return a
		}
	}
	return nil
}

// at returns a value, or none for a nil array.
func (a *array) at(i int) model.Value {
	if a == nil {
		return model.Value{}
	}
	return a.values.At(i)
}

// columns returns a column for each component.
func (a *array) columns() []*model.Column {
	columns := []*model.Column{&a.values}
	if a.components != 1 {
		columns = make([]*model.Column, a.components)
		for i := range columns {
			columns[i] = new(model.Column)
		}
		for i, v := range a.values.All() {
			columns[i%a.components].Set(i/a.components, v)
		}
	}
	for i, c := range columns {
		c.Name, c.Type = codec.ComponentName(cmp.Or(a.name, "unnamed"), i, a.components), codec.ColumnType(types[a.typeName])
	}
	return columns
}

// join makes one dataset of a file's pieces. As in VTK, the cells go section by section.
func join(pieces []*dataset) (*dataset, error) {
	if len(pieces) == 1 {
		return pieces[0], nil
	}
	whole := &dataset{}
	firstPoints, firstCells := make([]uint32, len(pieces)), make([]int, len(pieces))
	for i, piece := range pieces {
		whole.pointType = max(whole.pointType, piece.pointType)
		firstPoints[i] = uint32(len(whole.points))
		whole.points = append(whole.points, piece.points...)
		if len(whole.points) > limit.Vertices {
			return nil, limit.ErrVertices
		}
		if err := appendTuples(&whole.pointData, piece.pointData, 0, len(piece.points), int(firstPoints[i])); err != nil {
			return nil, err
		}
	}
	for section := range sections {
		for i, piece := range pieces {
			c := &piece.cells[section]
			if err := appendTuples(&whole.cellData, piece.cellData, firstCells[i], c.count(), whole.cellCount()); err != nil {
				return nil, err
			}
			whole.cells[section].extend(c, firstPoints[i])
			firstCells[i] += c.count()
		}
	}
	return whole, nil
}

func (c *cells) extend(more *cells, firstPoint uint32) {
	if more.count() == 0 {
		return
	}
	if c.offsets == nil {
		c.offsets = []uint32{0}
	}
	for _, offset := range more.offsets[1:] {
		c.offsets = append(c.offsets, uint32(len(c.indices))+offset)
	}
	for _, index := range more.indices {
		c.indices = append(c.indices, firstPoint+index)
	}
	c.kinds = append(c.kinds, more.kinds...)
}

// appendTuples adds n tuples of a piece's arrays, from first on, to arrays that hold some already.
func appendTuples(whole *[]*array, piece []*array, first, n, held int) error {
	if n == 0 {
		return nil
	}
	if held == 0 {
		for _, a := range piece {
			*whole = append(*whole, &array{name: a.name, typeName: a.typeName, role: a.role, components: a.components})
		}
	}
	alike := func(a, b *array) bool {
		return a.name == b.name && a.typeName == b.typeName && a.components == b.components
	}
	if !slices.EqualFunc(*whole, piece, alike) {
		return errors.New("the pieces do not have the same arrays")
	}
	for i, a := range piece {
		for at := first * a.components; at < (first+n)*a.components; at++ {
			(*whole)[i].add(a.at(at))
		}
	}
	return nil
}
