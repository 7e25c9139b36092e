package obj

import (
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

type writer struct {
	*codec.Output
	name, layer string // in force
	hasObjects  bool
	vertices    int // written so far
	renamed     int
}

// write gives every line vertices of its own, so that reading chains nothing.
func write(out *codec.Output, m *model.Model) error {
	w := writer{Output: out}
	w.Text("# Wavefront OBJ, written by graze\n")
	for i := 0; i < m.Lines() && w.Err() == nil; i++ {
		w.label(m.Name(i), m.Layer(i))
		w.line(m.Line(i))
	}
	for i := 0; i < len(m.Meshes) && w.Err() == nil; i++ {
		w.label(m.Meshes[i].Name, m.Meshes[i].Layer)
		w.mesh(m.Meshes[i])
	}
	out.Took(codec.Triangles | codec.Names | codec.Layers)
	out.Lose("control characters, outer spaces or a final backslash of names", w.renamed)
	return nil
}

func (w *writer) label(name, layer string) {
	// A group names what follows, unless an object has been seen: even one with no name.
	if name != w.name || layer != w.layer && !w.hasObjects {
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

// points writes vertices, and returns the number of the first.
func (w *writer) points(points []geom.Vec3) int {
	for i := 0; i < len(points) && w.Err() == nil; i++ {
		w.Text("v ")
		w.Point(points[i], " ")
		w.Text("\n")
	}
	first := w.vertices + 1
	w.vertices += len(points)
	return first
}

func (w *writer) line(points []geom.Vec3) {
	n := len(points)
	if n > 3 && points[0] == points[n-1] {
		points = points[:n-1] // a ring returns to its first index
	}
	first := w.points(points)
	if n == 1 {
		w.Text("p")
	} else {
		w.Text("l")
	}
	for i := range n {
		w.Text(" ")
		w.Int(first + i%len(points))
	}
	w.Text("\n")
}

func (w *writer) mesh(mesh model.Mesh) {
	first := w.points(mesh.Vertices)
	for _, triangle := range mesh.Triangles {
		w.Text("f")
		for _, corner := range triangle {
			w.Text(" ")
			w.Int(first + int(corner))
		}
		w.Text("\n")
	}
}
