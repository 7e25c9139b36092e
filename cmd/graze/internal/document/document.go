// Package document is the one query layer of the command, the renderer and the
// viewer, which only present its results. It ties files to a scene, filters
// them, runs the queries, and leads from each hit back to its file.
//
//	document.go   the files and their scene, whose shapes are in part.go
//	systems.go    units and coordinate systems
//	attributes.go values by name, for where*.go and colors.go
//	criteria.go   what a filter keeps
//	subset.go     the part of a document that criteria keep, and its index
//	query.go      nearest, cast, sweep, pick and select, with solid.go
//	sides.go      the two sides that clash.go, closest.go and diff.go compare
//	findings.go   findings as a model, and baseline.go those that are known
//	place.go      from a hit to its file
//	extract*.go   from a filter or a selection to a model
//	draft*.go     a document that is being edited
//	view.go       the default camera, fitted by framing.go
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
// To edit it, make a [Draft].
type Document struct {
	Files []File
	Style Style
	// Scene has the shapes of [format.Shapes], file after file. Each one's Tag is
	// its *Part, and its layer bit is its file's.
	Scene *graze.Scene
	// Parts are in the order of the shapes.
	Parts []*Part
}

// New indexes the files.
func New(files []File, style Style) (*Document, error) {
	d := &Document{Style: style, Scene: new(graze.Scene)}
	for _, file := range files {
		if err := d.add(file); err != nil {
			return nil, err
		}
	}
	return d, nil
}

func (d *Document) add(file File) error {
	shapes, index := format.Shapes(file.Model), len(d.Files)
	d.Files = append(d.Files, file)
	for k, part := range file.parts() {
		shape := shapes[k]
		shape.Tag, shape.Layers = part, fileBit(index)
		if part.Mesh == nil {
			shape.Width, shape.Radius = d.Style.Width, d.Style.Tube
		}
		id, err := d.Scene.Add(shape)
		if err != nil {
			return fmt.Errorf("%s: %w", file.Name, err)
		}
		part.ID, part.index, part.file = id, len(d.Parts), index
		d.Parts = append(d.Parts, part)
	}
	return nil
}

// lastBit is the layer bit that the files beyond the first 63 share.
const lastBit = 63

func fileBit(file int) uint64 { return 1 << min(file, lastBit) }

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
