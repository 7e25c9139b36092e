package vtk

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/indexed"
	"github.com/graze/graze/format/model"
)

// The arrays that the writer fills and the reader looks for.
const (
	nameArray   = "name"
	layerArray  = "layer"
	sourceArray = "source"
	orderArray  = "graze_line"
)

func (d *dataset) build(in *codec.Input, b *model.Builder) error {
	set := &indexed.Set{Vertices: d.points}
	if radii := find(d.pointData, in.TubeField); radii.numeric() {
		set.Radius = func(vertex uint32, _ int64) float64 { return radii.numbers[vertex] }
	} else if radii := find(d.cellData, in.TubeField); radii.numeric() {
		set.Radius = func(_ uint32, cell int64) float64 { return radii.numbers[cell] }
	}
	if sources := find(d.pointData, sourceArray); sources != nil {
		set.Source = func(vertex uint32, _ int64) model.Source { return sources.source(int(vertex)) }
	} else if sources := find(d.cellData, sourceArray); sources != nil {
		set.Source = func(_ uint32, cell int64) model.Source { return sources.source(int(cell)) }
	}
	if d.cellCount() == 0 {
		b.Warn("the file has POINTS and no cells, so it is read as points")
		return set.Cloud(in.Context, b)
	}
	names, layers := find(d.cellData, nameArray), find(d.cellData, layerArray)
	var name, layer string
	for _, id := range d.cellOrder() {
		nextName, nextLayer := names.text(int(id)), layers.text(int(id))
		if nextName != name || nextLayer != layer {
			name, layer = nextName, nextLayer
			set.Begin(name, layer)
		}
		if err := d.addCell(set, b, int64(id)); err != nil {
			return fmt.Errorf("cell %d: %w", id, err)
		}
	}
	return set.Build(in.Context, b)
}

// cellOrder undoes the writer's sorting of points before lines.
func (d *dataset) cellOrder() []int32 {
	order := make([]int32, d.cellCount())
	for i := range order {
		order[i] = int32(i)
	}
	if places := find(d.cellData, orderArray); places.numeric() {
		slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(places.numbers[a], places.numbers[b]) })
	}
	return order
}

func (d *dataset) addCell(set *indexed.Set, b *model.Builder, id int64) (err error) {
	kind, indices := d.cell(int(id))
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
		err = set.Strip(indices, id)
	default:
		err = set.Face(indices, id)
	}
	return err
}
