package vtk

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/indexed"
	"github.com/graze/graze/format/model"
)

// The arrays that the writer fills and the reader looks for. Where a column has
// one of the first three names, the writer's own array takes the prefix.
const (
	nameArray   = "name"
	layerArray  = "layer"
	sourceArray = "source"
	ownPrefix   = "graze_"
	// orderArray gives each cell's line, and segmentsArray names the point arrays
	// that hold the value of the segment which ends at each point.
	orderArray    = "graze_line"
	segmentsArray = "graze_segments"
)

// maxComponents bounds the columns that one array becomes.
const maxComponents = 4096

// labels are the arrays that give names, layers, sources and lines. Each may be nil.
type labels struct{ names, layers, pointSources, cellSources, lines *array }

func (d *dataset) build(in *codec.Input, b *model.Builder) error {
	l := d.takeLabels()
	segments := d.take(&d.fieldData, segmentsArray)
	d.addMetadata(b)
	set := &indexed.Set{Vertices: d.points, VertexColumns: columns(b, d.pointData), LineColumns: columns(b, d.cellData)}
	set.FaceColumns = set.LineColumns
	markSegments(set.VertexColumns, segments)
	if l.pointSources != nil {
		set.Source = func(vertex uint32, _ int64) model.Source { return sourceOf(l.pointSources.at(int(vertex))) }
	} else if l.cellSources != nil {
		set.Source = func(_ uint32, cell int64) model.Source { return sourceOf(l.cellSources.at(int(cell))) }
	}
	if d.cellCount() == 0 {
		b.Warn("the file has POINTS and no cells, so it is read as points")
		return set.Cloud(in, b)
	}
	if err := d.addCells(set, b, l); err != nil {
		return err
	}
	return set.Build(in, b)
}

func (d *dataset) takeLabels() (l labels) {
	l.lines = d.take(&d.cellData, orderArray)
	label := func(name string) *array {
		if own := d.take(&d.cellData, ownPrefix+name); own != nil {
			return own
		}
		return d.take(&d.cellData, name)
	}
	l.names, l.layers = label(nameArray), label(layerArray)
	for _, name := range []string{ownPrefix + sourceArray, sourceArray} {
		if l.pointSources == nil && l.cellSources == nil {
			l.pointSources = d.take(&d.pointData, name)
		}
		if l.pointSources == nil && l.cellSources == nil {
			l.cellSources = d.take(&d.cellData, name)
		}
	}
	return l
}

// take finds an array. One that is graze's own it also removes, as it is no column.
func (d *dataset) take(arrays *[]*array, name string) *array {
	found := find(*arrays, name)
	if d.title == ownTitle || strings.HasPrefix(name, ownPrefix) {
		*arrays = slices.DeleteFunc(*arrays, func(a *array) bool { return a == found })
	}
	return found
}

func columns(b *model.Builder, arrays []*array) (all []*model.Column) {
	for _, a := range arrays {
		if a.components > maxComponents {
			b.Ignore(fmt.Sprintf("arrays of over %d components", maxComponents), 1)
		} else if a.values.Count() > 0 {
			all = append(all, a.columns()...)
		}
	}
	indexed.Distinguish(all)
	return all
}

func markSegments(columns []*model.Column, names *array) {
	if names == nil {
		return
	}
	listed := map[string]bool{}
	for _, name := range names.values.All() {
		listed[name.String()] = true
	}
	for _, c := range columns {
		if listed[c.Name] {
			c.Scope = model.PerSegment
		}
	}
}

// labelOf returns a value as a name or a layer.
func labelOf(v model.Value) string {
	if v.Kind() == model.KindFloat {
		return strconv.FormatFloat(codec.Number(v), 'f', -1, 64)
	}
	return v.String()
}

func sourceOf(v model.Value) model.Source {
	if n, isWhole := v.Int(); isWhole {
		return model.Number(n)
	}
	return model.ParseSource(labelOf(v))
}

func (d *dataset) addCells(set *indexed.Set, b *model.Builder, l labels) error {
	var object [4]model.Value
	label := func(id int, kind uint32) {
		next := [...]model.Value{l.names.at(id), l.layers.at(id), l.lines.at(id), {}}
		if kind >= triangleCell && d.title == ownTitle {
			next[3] = l.cellSources.at(id) // each of graze's meshes has one
		}
		if next != object {
			object = next
			set.Begin(labelOf(next[0]), labelOf(next[1]))
		}
	}
	for _, cell := range d.cellOrder(l.lines) {
		id := int(cell)
		kind, indices := d.cell(id)
		if l != (labels{}) {
			label(id, kind)
		}
		if err := d.addCell(set, b, kind, indices, int64(id)); err != nil {
			return fmt.Errorf("cell %d: %w", id, err)
		}
	}
	return nil
}

// cellOrder undoes the writer's sorting of points before lines.
func (d *dataset) cellOrder(lines *array) []int32 {
	order := make([]int32, d.cellCount())
	for i := range order {
		order[i] = int32(i)
	}
	if lines != nil {
		line := func(cell int32) float64 { return codec.Number(lines.at(int(cell))) }
		slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(line(a), line(b)) })
	}
	return order
}

func (d *dataset) addCell(set *indexed.Set, b *model.Builder, kind uint32, indices []uint32, id int64) (err error) {
	switch {
	case kind == 0 || len(indices) == 0 || kind == stripCell && len(indices) < 3:
		b.Skip("empty cells", 1)
	case kind > quadCell:
		b.Skip("volume or higher-order cells", 1)
	case int(slices.Max(indices)) >= len(d.points):
		err = fmt.Errorf("it uses point %d, and the file has %d, counted from 0", slices.Max(indices), len(d.points))
	case kind == vertexCell || kind == polyVertexCell:
		for i := 0; i < len(indices) && err == nil; i++ {
			err = set.Line(indices[i:i+1], id)
		}
	case kind == lineCell || kind == polyLineCell:
		err = set.Line(indices, id)
	case kind == stripCell || kind == pixelCell: // a pixel's corners zigzag
		b.Ignore(indexed.Strips, 1)
		err = set.Strip(indices, id)
	default:
		err = set.Face(indices, id)
	}
	return err
}
