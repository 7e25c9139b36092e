package viewer

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/format"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// The contents describe the files as they were read.
type contents struct {
	Files   []string `json:"files"`
	Summary string   `json:"summary"`
	// Sources are the first and the last record.
	Sources [2]string `json:"sources"`
	// SourceName is what a record is called.
	SourceName string   `json:"sourceName"`
	Attributes []string `json:"attributes"`
	// Box has the least and the greatest corner.
	Box    [2][3]float64 `json:"box"`
	Levels int           `json:"levels"`
	// Traits has those that hold of "map", "height", "meshes" and "toolpath".
	Traits     []string         `json:"traits"`
	Palette    []document.Color `json:"palette"`
	ClipPlanes int              `json:"clipPlanes"`
	Formats    []writableFormat `json:"formats"`
	// Format is the first file's.
	Format string `json:"format"`

	curved bool
}

type writableFormat struct {
	Name      string `json:"name"`
	Extension string `json:"extension"`
}

func writableFormats() (formats []writableFormat) {
	for _, f := range format.Formats() {
		if f.Writable {
			formats = append(formats, writableFormat{f.Name, f.Extensions[0]})
		}
	}
	return formats
}

func describe(doc *document.Document, box geom.Box, clipPlanes int) contents {
	c := contents{
		ClipPlanes: clipPlanes, Formats: writableFormats(), Format: doc.Files[0].Model.Format, Sources: sourceRange(doc.Files),
		SourceName: "record", Attributes: []string{}, Box: [2][3]float64{array(box.Min), array(box.Max)}, Palette: document.Palette,
	}
	hasZ, toolpaths := false, true
	for _, file := range doc.Files {
		c.Files, c.Levels = append(c.Files, filepath.Base(file.Name)), max(c.Levels, printLevels(file))
		c.curved, hasZ, toolpaths = c.curved || file.Model.Curves() > 0, hasZ || file.Model.HasZ, toolpaths && isToolpath(file)
	}
	if toolpaths {
		c.SourceName = gcodeLine
	}
	for _, attribute := range document.Attributes(doc.Files) {
		c.Attributes = append(c.Attributes, attribute.Name)
	}
	stats := document.Summarize(doc.Files)
	traits := map[string]bool{
		"map": doc.IsMap(), "height": hasZ || !doc.IsMap(), "meshes": stats.Triangles > 0,
		"toolpath": slices.ContainsFunc(doc.Files, isToolpath),
	}
	maps.DeleteFunc(traits, func(_ string, holds bool) bool { return !holds })
	c.Traits = append([]string{}, slices.Sorted(maps.Keys(traits))...)
	var counts []string
	for i, n := range []int{stats.Lines, stats.Segments, stats.Points, stats.Triangles} {
		if n > 0 {
			counts = append(counts, count(n, []string{"line", "segment", "point", "triangle"}[i]))
		}
	}
	c.Summary = strings.Join(counts, " · ")
	return c
}

func sourceRange(files []document.File) [2]string {
	var none, first, last model.Source
	include := func(s model.Source) {
		if s != none && (first == none || s.Compare(first) < 0) {
			first = s
		}
		if s.Compare(last) > 0 {
			last = s
		}
	}
	for _, m := range document.Models(files) {
		for line := range m.Lines() {
			for segment := range max(len(m.Line(line))-1, 1) {
				include(m.Source(line, segment))
			}
		}
		for _, mesh := range m.Meshes {
			include(mesh.Source)
		}
	}
	return [2]string{first.String(), last.String()}
}
