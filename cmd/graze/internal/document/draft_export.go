package document

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/graze/graze/edit"
	"github.com/graze/graze/format/model"
)

// Export returns lines and meshes of the edited scene as a model. A mesh is its
// shape's line 0. The pieces of a line take its place in the order.
func (d *Draft) Export(lines []edit.LineID) (*model.Model, error) {
	type entry struct {
		id edit.LineID
		Provenance
	}
	entries := make([]entry, len(lines))
	for i, id := range lines {
		entries[i] = entry{id, d.Trace(id)}
	}
	slices.SortStableFunc(entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.id.Shape, b.id.Shape), cmp.Compare(a.Line, b.Line), cmp.Compare(a.From, b.From))
	})
	var b model.Builder
	crs := d.Files[0].Model.CRS
	for _, file := range d.Files {
		b.HasZ, b.Frame = b.HasZ || file.Model.HasZ, cmp.Or(b.Frame, file.Model.Frame)
		if file.Model.CRS != crs {
			crs = ""
		}
	}
	for _, e := range entries {
		if err := d.exportLine(&b, e.id, e.Provenance); err != nil {
			return nil, fmt.Errorf("%s: %w", e.Title(), err)
		}
	}
	m := b.Model()
	m.CRS = crs
	return m, nil
}

func (d *Draft) exportLine(b *model.Builder, id edit.LineID, origin Provenance) error {
	if origin.IsMesh() {
		return b.Mesh(*origin.Part.Mesh)
	}
	shape, _ := d.Scene.Shape(id.Shape)
	radii := shape.Geometry.AppendRadii(nil, id.Line)
	b.Begin(origin.Name, origin.Layer)
	for i, p := range shape.Geometry.AppendLine(nil, id.Line) {
		err := b.Vertex(p, origin.SourceOf(max(i-1, 0)))
		if err == nil && len(radii) > 0 {
			err = b.Radius(radii[i])
		}
		if err != nil {
			return err
		}
	}
	return nil
}
