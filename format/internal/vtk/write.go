package vtk

import (
	"fmt"
	"iter"
	"net/url"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

type writer struct {
	*codec.Output
	m      *model.Model
	census codec.Census
	points int // of lines and meshes
}

// write uses version 4.2 as text, which old and new programs read. Every line
// has points of its own, so that reading chains nothing.
func write(out *codec.Output, m *model.Model) error {
	w := writer{Output: out, m: m, census: codec.Count(m), points: len(m.Vertices)}
	for _, mesh := range m.Meshes {
		w.points += len(mesh.Vertices)
	}
	fmt.Fprintf(w, "%s 4.2\nwritten by graze\nASCII\nDATASET POLYDATA\nPOINTS %d double\n", signature, w.points)
	w.coordinates(m.Vertices)
	for _, mesh := range w.m.Meshes {
		w.coordinates(mesh.Vertices)
	}
	w.lines("VERTICES", w.census.Points, w.census.Points, true)
	w.lines("LINES", m.Lines()-w.census.Points, len(m.Vertices)-w.census.Points, false)
	w.polygons()
	w.cellData()
	w.pointData()
	out.Took(codec.Triangles | codec.Names | codec.Layers | codec.Sources | codec.Radii)
	return nil
}

func (w *writer) coordinates(points []geom.Vec3) {
	for i := 0; i < len(points) && w.Err() == nil; i++ {
		w.Point(points[i], " ")
		w.Text("\n")
	}
}

func (w *writer) isPoint(line int) bool { return len(w.m.Line(line)) == 1 }

func (w *writer) lines(keyword string, cells, indices int, points bool) {
	if cells == 0 {
		return
	}
	fmt.Fprintf(w, "%s %d %d\n", keyword, cells, cells+indices)
	for line := 0; line < w.m.Lines() && w.Err() == nil; line++ {
		if w.isPoint(line) != points {
			continue
		}
		start, end := w.m.Span(line)
		w.Int(end - start)
		for i := start; i < end; i++ {
			w.Text(" ")
			w.Int(i)
		}
		w.Text("\n")
	}
}

func (w *writer) polygons() {
	if n := w.census.Triangles; n > 0 {
		fmt.Fprintf(w, "POLYGONS %d %d\n", n, 4*n)
	}
	first := len(w.m.Vertices)
	for _, mesh := range w.m.Meshes {
		for _, triangle := range mesh.Triangles {
			w.Text("3")
			for _, corner := range triangle {
				w.Text(" ")
				w.Int(first + int(corner))
			}
			w.Text("\n")
		}
		first += len(mesh.Vertices)
	}
}

// A column is an array to write. Names and sources alike travel as a Source: a number or a text.
type column struct {
	name   string
	values iter.Seq[model.Source]
}

// perCell yields a value for each cell, in VTK's order: points, lines, triangles.
func (w *writer) perCell(ofLine func(int) model.Source, ofMesh func(model.Mesh) model.Source) iter.Seq[model.Source] {
	return func(yield func(model.Source) bool) {
		for _, points := range []bool{true, false} {
			for line := range w.m.Lines() {
				if w.isPoint(line) == points && !yield(ofLine(line)) {
					return
				}
			}
		}
		for _, mesh := range w.m.Meshes {
			for range mesh.Triangles {
				if !yield(ofMesh(mesh)) {
					return
				}
			}
		}
	}
}

func (w *writer) cellData() {
	m, text := w.m, model.ParseSource
	var columns []column
	add := func(name string, ofLine func(int) model.Source, ofMesh func(model.Mesh) model.Source) {
		values := w.perCell(ofLine, ofMesh)
		for v := range values {
			if v != (model.Source{}) {
				columns = append(columns, column{name, values})
				return
			}
		}
	}
	add(nameArray, func(i int) model.Source { return text(m.Name(i)) }, func(mesh model.Mesh) model.Source { return text(mesh.Name) })
	add(layerArray, func(i int) model.Source { return text(m.Layer(i)) }, func(mesh model.Mesh) model.Source { return text(mesh.Layer) })
	if w.census.SegmentSources == 0 {
		add(sourceArray, func(i int) model.Source { return m.Source(i, 0) }, func(mesh model.Mesh) model.Source { return mesh.Source })
	}
	if w.census.Points > 0 && w.census.Points < m.Lines() {
		add(orderArray, func(i int) model.Source { return model.Number(int64(i)) }, func(model.Mesh) model.Source { return model.Number(int64(m.Lines())) })
	}
	if len(columns) == 0 {
		return
	}
	cells := m.Lines() + w.census.Triangles
	fmt.Fprintf(w, "CELL_DATA %d\nFIELD FieldData %d\n", cells, len(columns))
	for _, c := range columns {
		w.column(c, cells)
	}
}

func (w *writer) pointData() {
	if w.m.Radii == nil && w.census.SegmentSources == 0 {
		return
	}
	fmt.Fprintf(w, "POINT_DATA %d\n", w.points)
	if w.m.Radii != nil {
		w.Text("SCALARS radius double\nLOOKUP_TABLE default\n")
		for _, radius := range w.m.Radii {
			w.Float(radius)
			w.Text("\n")
		}
		for range w.points - len(w.m.Radii) {
			w.Text("0\n")
		}
	}
	if w.census.SegmentSources > 0 {
		w.Text("FIELD FieldData 1\n")
		w.column(column{sourceArray, w.pointSources}, w.points)
	}
}

// pointSources yields, for each point, the source of the segment that ends there.
func (w *writer) pointSources(yield func(model.Source) bool) {
	for line := range w.m.Lines() {
		for i := range w.m.Line(line) {
			if !yield(w.m.Source(line, max(i-1, 0))) {
				return
			}
		}
	}
	for _, mesh := range w.m.Meshes {
		for range mesh.Vertices {
			if !yield(mesh.Source) {
				return
			}
		}
	}
}

// column writes whole numbers as such, so that viewers can colour by them.
func (w *writer) column(c column, n int) {
	typeName := "int"
	for v := range c.values {
		if number, ok := v.Int(); !ok || number != int64(int32(number)) {
			typeName = "string"
			break
		}
	}
	fmt.Fprintf(w, "%s 1 %d %s\n", c.name, n, typeName)
	for v := range c.values {
		if w.Err() != nil {
			return
		}
		w.Text(url.PathEscape(v.String()))
		w.Text("\n")
	}
}
