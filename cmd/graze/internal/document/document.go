// Package document ties the files of one command to a scene, and leads from a
// hit back to the file. The command, the viewer and the renderer share it, and
// with it their defaults.
package document

import (
	"fmt"

	"github.com/graze/graze"
	"github.com/graze/graze/format"
	"github.com/graze/graze/format/model"
)

// A File is a model and the name that it goes by in results.
type File struct {
	Name  string
	Model *model.Model
}

// A Style is how all lines and points of a document are drawn.
type Style struct {
	Width float64 // in pixels
	Tube  float64 // a world radius, added to any that the file gives
}

// A Document is a set of files and their scene. It is safe for concurrent use.
// Edit a clone of the scene, not the scene itself.
type Document struct {
	Files []File
	Style Style
	// Scene has the shapes of [format.Shapes], file after file. Each one's Tag is its *Part.
	Scene *graze.Scene
	// Parts are in the order of the shapes.
	Parts []*Part
}

// A Part is what one shape holds: all lines and points of a file, or one mesh.
type Part struct {
	File
	ID graze.ID
	// Mesh is nil for the lines.
	Mesh *model.Mesh

	index         int // in Document.Parts
	firstTriangle int // the number of triangles in the file's earlier meshes
	lengths       func() []float64
}

// New indexes the files.
func New(files []File, style Style) (*Document, error) {
	d := &Document{Files: files, Style: style, Scene: new(graze.Scene)}
	for _, file := range files {
		triangles := 0
		for _, shape := range format.Shapes(file.Model) {
			part := &Part{File: file, index: len(d.Parts), firstTriangle: triangles}
			if mesh, ok := shape.Tag.(*model.Mesh); ok {
				part.Mesh = mesh
				triangles += len(mesh.Triangles)
			} else {
				part.lengths = lazyLengths(file.Model)
				shape.Width, shape.Radius = style.Width, style.Tube
			}
			shape.Tag = part
			var err error
			part.ID, err = d.Scene.Add(shape)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", file.Name, err)
			}
			d.Parts = append(d.Parts, part)
		}
	}
	return d, nil
}

// PartOf returns the part that an element of a document's scene belongs to.
func PartOf(e graze.Element) *Part { return e.Tag.(*Part) }

// Models returns the files' models.
func Models(files []File) []*model.Model {
	models := make([]*model.Model, len(files))
	for i, file := range files {
		models[i] = file.Model
	}
	return models
}

// Summarize returns the totals over the files.
func Summarize(files []File) model.Stats { return model.Summarize(Models(files)...) }
