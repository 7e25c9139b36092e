package document

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/graze/graze"
	"github.com/graze/graze/curve"
	"github.com/graze/graze/edit"
	"github.com/graze/graze/format/model"
)

// Export returns the edited scene as a model: the files in order, and then what was
// drawn. The pieces of a line take its place. If keep is not nil, only the lines and
// meshes that pass it are there; a mesh is its shape's line 0.
func (d *Draft) Export(keep func(edit.LineID) bool) (*model.Model, error) {
	e := exporter{Draft: d, keep: keep}
	for i := range d.Files {
		if err := e.addFile(i); err != nil {
			return nil, err
		}
	}
	e.b.EndRecord()
	for _, shape := range slices.Sorted(maps.Keys(d.shapes)) {
		if d.shapes[shape].part != nil {
			continue
		}
		if err := e.addDrawn(shape); err != nil {
			return nil, err
		}
	}
	hasZ := e.b.HasZ
	m := finish(&e.b, d.Files)
	m.HasZ = m.HasZ || hasZ
	if len(d.Files) == 1 {
		m.Format = d.Files[0].Model.Format
	}
	return m, nil
}

// An exporter builds a model from a draft.
type exporter struct {
	*Draft
	keep func(edit.LineID) bool
	b    model.Builder
}

func (e *exporter) keeps(id edit.LineID) bool { return e.keep == nil || e.keep(id) }

// An editedLine is a line of the scene, with what it came from.
type editedLine struct {
	Provenance
	path curve.Path
}

// linesOf returns the lines of a shape that are kept, in the order of their originals.
func (e *exporter) linesOf(id graze.ID) (lines []editedLine) {
	shape, _ := e.Scene.Shape(id)
	for line := range shape.Geometry.Lines() {
		id := edit.LineID{Shape: id, Line: line}
		if !e.keeps(id) {
			continue
		}
		if path := shape.Geometry.Path(line); len(path.Vertices) > 0 {
			lines = append(lines, editedLine{e.Trace(id), path})
		}
	}
	slices.SortStableFunc(lines, func(a, b editedLine) int {
		return cmp.Or(a.Line-b.Line, slices.Compare(a.trace, b.trace))
	})
	return lines
}

func (e *exporter) addFile(file int) error {
	m := e.Files[file].Model
	var lines []editedLine
	var meshes []*Part
	for _, part := range e.Parts {
		switch {
		case part.file != file:
		case part.Mesh == nil:
			lines = e.linesOf(part.ID)
		default:
			meshes = append(meshes, part)
		}
	}
	addLine := func(line int) error {
		for ; len(lines) > 0 && lines[0].Line == line; lines = lines[1:] {
			if err := e.addLine(m, lines[0]); err != nil {
				return fmt.Errorf("%s: %w", lines[0].Title(), err)
			}
		}
		return nil
	}
	addMesh := func(i int) error {
		if !e.keeps(edit.LineID{Shape: meshes[i].ID}) {
			return nil
		}
		return e.b.Mesh(m.Meshes[i])
	}
	if e.keep == nil {
		return e.b.Rewrite(m, addLine, addMesh)
	}
	// Records without geometry are no part of a selection.
	var err error
	for line := range m.Lines() {
		err = cmp.Or(err, addLine(line))
	}
	for i := range meshes {
		err = cmp.Or(err, addMesh(i))
	}
	return err
}

func (e *exporter) addLine(m *model.Model, l editedLine) error {
	at := l.trace
	if at == nil && slices.Equal(l.path.Vertices, m.Line(l.Line)) {
		return e.b.Copy(m, l.Line, 0, math.Inf(1))
	}
	for i := len(at); i < len(l.path.Vertices); i++ {
		at = append(at, float64(i))
	}
	return e.b.Reshape(m, l.Line, l.path, at)
}

// addDrawn adds the lines of a shape that was drawn. On a map without heights they get none.
func (e *exporter) addDrawn(shape graze.ID) error {
	flatMap := e.IsMap() && !slices.ContainsFunc(e.Files, func(f File) bool { return f.Model.HasZ })
	for _, l := range e.linesOf(shape) {
		if err := e.b.Path(l.Name, l.Layer, model.Source{}, l.path); err != nil {
			return fmt.Errorf("%s: %w", l.Title(), err)
		}
	}
	e.b.HasZ = e.b.HasZ && !flatMap
	return nil
}
