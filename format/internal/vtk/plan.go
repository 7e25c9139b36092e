package vtk

import (
	"encoding/json"
	"iter"
	"slices"
	"sort"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/grow"
	"github.com/graze/graze/format/internal/indexed"
	"github.com/graze/graze/format/model"
)

// plan lists the points and the cells, and returns the arrays to write.
func (w *writer) plan() (pointData, cellData, fieldData []*outgoing) {
	m := w.m
	elements := indexed.Elements(m, false)
	ofVertices := indexed.WithRadii(w.Output, m, indexed.VertexFields(m))
	var ofSegments, ofCells []*indexed.Field
	for _, f := range indexed.ElementFields(m) {
		switch {
		case !f.Varies(elements):
			f.Take(w.Output)
			ofCells = append(ofCells, f)
		case !slices.Contains(indexed.Names(ofVertices), f.Name):
			w.TookColumn(f.OfLines())
			ofSegments = append(ofSegments, f)
		}
	}
	for _, f := range ofVertices {
		f.Take(w.Output)
	}
	w.sourcesVary = slices.ContainsFunc(elements, func(e indexed.Element) bool {
		return !e.Points && e.Size() > 2 && !codec.OneSource(m, int(e.Number))
	})
	w.listVertices(ofVertices, ofSegments)
	w.listCells(elements)

	ofPoints := slices.Concat(ofVertices, ofSegments)
	pointSources, cellSources := w.sourceArrays(ofPoints, ofCells)
	pointData = append(vectors(ofPoints, w.allPoints, func(f *indexed.Field, i int) model.Value { return f.AtVertex(w.vertices.Use(i)) }), pointSources...)
	cellData = slices.Concat(w.labelArrays(ofCells), cellSources, w.lineArray(), vectors(ofCells, w.allCells, (*indexed.Field).AtElement))
	return pointData, cellData, w.fieldArrays(ofSegments)
}

// listVertices shares a point between lines only where it can hold the values of both.
func (w *writer) listVertices(ofVertices, ofSegments []*indexed.Field) {
	w.vertices = indexed.ListVertices(w.m, func(a, b int) bool {
		if !indexed.SameValues(ofVertices, a, b) {
			return false
		}
		if !w.sourcesVary && len(ofSegments) == 0 {
			return true
		}
		sourceA, startsA := w.sourceAt(a)
		sourceB, startsB := w.sourceAt(b)
		return startsA || startsB || indexed.SameValues(ofSegments, a, b) && (sourceA == sourceB || !w.sourcesVary)
	})
}

// sourceAt returns the source of the segment that ends at a vertex, or else starts there.
func (w *writer) sourceAt(vertex int) (source model.Source, starts bool) {
	line := sort.Search(w.m.Lines(), func(line int) bool {
		_, end := w.m.Span(line)
		return end > vertex
	})
	start, end := w.m.Span(line)
	return w.m.Source(line, max(vertex-start-1, 0)), vertex == start && end > start+1
}

func (w *writer) listCells(elements []indexed.Element) {
	for _, e := range elements {
		if e.Points {
			w.points, w.numbered = grow.Append(w.points, e), w.numbered || len(w.lines) > 0
		} else {
			w.lines = grow.Append(w.lines, e)
		}
	}
	for range indexed.Faces(w.m, 0, len(w.m.Meshes)) {
		w.faces++
	}
	w.numbered = w.numbered || w.vertices.Rechained(elements, true) > 0
	if w.NoCells && w.vertices.IsCloud() && w.isPlainCloud() {
		w.points = nil
	}
}

// isPlainCloud reports whether points need no cells to hold their labels and attributes.
func (w *writer) isPlainCloud() bool {
	census := codec.Count(w.m)
	for line := range w.m.Lines() {
		if w.m.Source(line, 0) != model.Number(int64(line)) {
			return false
		}
	}
	return census.Names+census.Layers+len(indexed.ElementFields(w.m)) == 0
}

func (w *writer) allPoints(yield func(int) bool) {
	for i := 0; i < w.vertices.Count() && yield(i); {
		i++
	}
}

// vectors returns an array for each field, or for each run of them that are components.
func vectors[T any](fields []*indexed.Field, rows iter.Seq[T], value func(*indexed.Field, T) model.Value) (arrays []*outgoing) {
	names := indexed.Names(fields)
	for len(fields) > 0 {
		name, n := codec.Components(names)
		components := fields[:n]
		arrays = append(arrays, &outgoing{name: name, components: n, preferred: fields[0].Type, values: func(yield func(model.Value) bool) {
			for row := range rows {
				for _, f := range components {
					if !yield(value(f, row)) {
						return
					}
				}
			}
		}})
		fields, names = fields[n:], names[n:]
	}
	return arrays
}

// scalars returns an array with one value for each row.
func scalars[T any](name string, rows iter.Seq[T], value func(T) model.Value) []*outgoing {
	return vectors([]*indexed.Field{{Name: name}}, rows, func(_ *indexed.Field, row T) model.Value { return value(row) })
}

// valueOf gives whole numbers as such, so that viewers can colour by them.
func valueOf(s model.Source) model.Value {
	if n, isWhole := s.Int(); isWhole {
		return model.Int(n)
	}
	return model.Text(s.String())
}

// findField is [find] among what is to be written.
func findField(fields []*indexed.Field, name string) *indexed.Field {
	for _, f := range slices.Backward(fields) {
		if strings.EqualFold(f.Name, name) {
			return f
		}
	}
	return nil
}

// labelArrays returns the names and the layers, unless a reader would find them without.
func (w *writer) labelArrays(ofCells []*indexed.Field) (arrays []*outgoing) {
	for i, name := range []string{nameArray, layerArray} {
		label := func(e indexed.Element) string {
			name, layer := e.Labels(w.m)
			return [...]string{name, layer}[i]
		}
		field := findField(ofCells, name)
		isKnown := func(e indexed.Element) bool { return label(e) == "" }
		if field != nil {
			name = ownPrefix + name
			isKnown = func(e indexed.Element) bool { return w.Foreign && label(e) == labelOf(field.AtElement(e)) }
		}
		if !every(w.allCells, isKnown) {
			arrays = append(arrays, scalars(name, w.allCells, func(e indexed.Element) model.Value { return valueOf(model.ParseSource(label(e))) })...)
		}
	}
	return arrays
}

// sourceArrays returns the sources for the points or for the cells, unless a reader would find them without.
func (w *writer) sourceArrays(ofPoints, ofCells []*indexed.Field) (pointData, cellData []*outgoing) {
	name, pointField, cellField := sourceArray, findField(ofPoints, sourceArray), findField(ofCells, sourceArray)
	if pointField != nil || cellField != nil {
		name = ownPrefix + name
	}
	pointSource := func(i int) model.Source {
		mesh, vertex := w.vertices.Use(i)
		if mesh != indexed.Lines {
			return w.m.Meshes[mesh].Source
		}
		source, _ := w.sourceAt(vertex)
		return source
	}
	isKnown := w.Foreign && w.knownSources(pointField, cellField)
	switch {
	case isKnown:
	case w.sourcesVary:
		pointData = scalars(name, w.allPoints, func(i int) model.Value { return valueOf(pointSource(i)) })
	case name != sourceArray || !every(w.allCells, func(e indexed.Element) bool { return e.Source(w.m) == model.Source{} }):
		cellData = scalars(name, w.allCells, func(e indexed.Element) model.Value { return valueOf(e.Source(w.m)) })
	}
	return pointData, cellData
}

// knownSources reports whether the sources are what a field holds, or else the cells' numbers.
func (w *writer) knownSources(pointField, cellField *indexed.Field) bool {
	if pointField != nil {
		for vertex := range w.m.Vertices {
			source, starts := w.sourceAt(vertex)
			if !starts && source != sourceOf(pointField.AtVertex(indexed.Lines, vertex)) {
				return false
			}
		}
		return true
	}
	cell := int64(-1)
	return !w.sourcesVary && every(w.allCells, func(e indexed.Element) bool {
		cell++
		switch {
		case e.Mesh != indexed.Lines && e.Number > 0: // a mesh has that of its first face
			return true
		case cellField != nil:
			return e.Source(w.m) == sourceOf(cellField.AtElement(e))
		}
		return e.Source(w.m) == model.Number(cell)
	})
}

func every[T any](values iter.Seq[T], holds func(T) bool) bool {
	for v := range values {
		if !holds(v) {
			return false
		}
	}
	return true
}

func (w *writer) lineArray() []*outgoing {
	if !w.numbered {
		return nil
	}
	return scalars(orderArray, w.allCells, func(e indexed.Element) model.Value {
		if e.Mesh != indexed.Lines {
			return model.Int(int64(w.m.Lines()))
		}
		return model.Int(int64(e.Number))
	})
}

// fieldArrays returns the arrays of the dataset as a whole.
func (w *writer) fieldArrays(ofSegments []*indexed.Field) (arrays []*outgoing) {
	w.TookField(arrayField)
	for _, metadata := range w.m.Metadata {
		if metadata.Name != arrayField {
			continue
		}
		var field fieldArray
		err := json.Unmarshal([]byte(metadata.Value.String()), &field)
		if err != nil || field.Components < 1 || len(field.Values)%field.Components != 0 {
			w.Lose("faulty field data", 1)
			continue
		}
		a := scalars(field.Name, slices.Values(field.Values), field.parse)[0]
		a.components, a.preferred = field.Components, types[field.Type]
		arrays = append(arrays, a)
	}
	if len(ofSegments) > 0 {
		arrays = append(arrays, scalars(segmentsArray, slices.Values(indexed.Names(ofSegments)), model.Text)...)
	}
	return arrays
}

func (a *fieldArray) parse(text string) model.Value {
	v, err := codec.ParseValue(types[a.Type], []byte(text))
	if err != nil || strings.HasSuffix(a.Type, "string") {
		return model.Text(text)
	}
	return v
}
