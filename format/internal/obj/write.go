package obj

import (
	"math"
	"slices"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/indexed"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
)

const banner = "# Wavefront OBJ, written by graze"

type writer struct {
	*codec.Output
	m        *model.Model
	vertices *indexed.Vertices
	indices  []uint32 // of the current element

	name, layer string // in force
	hasObjects  bool
	renamed     int
}

func write(out *codec.Output, m *model.Model) error {
	m = indexed.WithUnused(out, m)
	extras := extraFields(out, m)
	w := writer{Output: out, m: m, vertices: indexed.ListVertices(m, func(a, b int) bool { return indexed.SameValues(extras, a, b) })}
	w.Text(banner + "\n")
	w.Comments(out.KeepUnit(m, out.TookMetadata(m, commentsField), codec.DeclaredUnit))
	w.writeVertices(extras)
	out.Took(codec.Triangles | codec.Faces | codec.Names | codec.Layers | codec.Junctions)
	out.Lose("junctions", w.vertices.Parted)
	census := codec.Count(m)
	wasCloud := codec.Metadata(m, cloudField) == model.Bool(true)
	if !wasCloud || !w.vertices.IsCloud() || census.Names+census.Layers > 0 {
		w.writeElements()
	}
	out.Lose("control characters, outer spaces or a final backslash of names", w.renamed)
	return nil
}

// extraFields returns the fields that can follow a vertex's coordinates: a colour, or else a weight.
func extraFields(out *codec.Output, m *model.Model) (extras []*indexed.Field) {
	fields := slices.DeleteFunc(indexed.VertexFields(m), func(f *indexed.Field) bool {
		return f.Type != 0 && f.Type < scan.Float32 || !f.IsNumeric() // colours in bytes have another scale
	})
	names := indexed.Names(fields)
	for _, wanted := range [][]string{extraNames[:3], extraNames[3:]} {
		extras = nil
		for _, name := range wanted {
			if i := slices.Index(names, name); i >= 0 {
				extras = append(extras, fields[i])
			}
		}
		if len(extras) == len(wanted) {
			break
		}
	}
	for _, f := range extras {
		f.Take(out)
	}
	return extras
}

func (w *writer) writeVertices(extras []*indexed.Field) {
	numbers := make([]float64, len(extras))
	for i := 0; i < w.vertices.Count() && w.Err() == nil; i++ {
		w.Text("v ")
		w.Point(w.vertices.Position(i), " ")
		sum := 0.0
		for j, f := range extras {
			numbers[j] = codec.Number(f.AtVertex(w.vertices.Use(i)))
			sum += numbers[j]
		}
		for j := 0; j < len(extras) && !math.IsNaN(sum) && !math.IsInf(sum, 0); j++ {
			w.Text(" ")
			w.Float(numbers[j])
		}
		w.Text("\n")
	}
}

// writeElements puts each mesh among the lines where its source says, so that an object with both stays one.
func (w *writer) writeElements() {
	m, written := w.m, 0
	meshesBefore := func(holds func(mesh *model.Mesh) bool) {
		for ; written < len(m.Meshes) && holds(&m.Meshes[written]) && w.Err() == nil; written++ {
			for face := range indexed.Faces(m, written, written+1) {
				w.label(face.Labels(m))
				w.element("f", face)
			}
		}
	}
	elements := indexed.Elements(m, false)
	for i := 0; i < len(elements) && w.Err() == nil; i++ {
		e := elements[i]
		name, layer := e.Labels(m)
		if name != w.name || layer != w.layer { // a mesh within an object's edges would part them
			meshesBefore(func(mesh *model.Mesh) bool { return mesh.Source.Compare(e.Source(m)) < 0 })
		}
		w.label(name, layer)
		if e.Points {
			w.element("p", e)
		} else {
			w.element("l", e)
		}
	}
	meshesBefore(func(*model.Mesh) bool { return true })
	w.Lose(indexed.LineEnds, w.vertices.Rechained(elements, true))
}

func (w *writer) element(keyword string, e indexed.Element) {
	w.Text(keyword)
	w.indices = w.vertices.Indices(w.indices[:0], e)
	for _, index := range w.indices {
		w.Text(" ")
		w.Int(int(index) + 1)
	}
	w.Text("\n")
}

func (w *writer) label(name, layer string) {
	// A group names what follows, unless an object has been seen: even one with no name.
	if w.hasObjects && name != w.name || !w.hasObjects && name != layer {
		w.statement("o", name)
		w.hasObjects = true
	}
	if layer != w.layer {
		w.statement("g", layer)
	}
	w.name, w.layer = name, layer
}

func (w *writer) statement(keyword, name string) {
	safe := strings.TrimSpace(strings.TrimRight(codec.OneLine(name), `\ `))
	if safe != name {
		w.renamed++
	}
	w.Text(keyword + " " + safe + "\n")
}
