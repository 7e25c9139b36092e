package viewer

import (
	"path/filepath"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/format"
	"github.com/graze/graze/format/model"
)

// The contents describe the files as they were read.
type contents struct {
	Files   []string `json:"files"`
	Summary string   `json:"summary"`
	// Sources are the first and the last record.
	Sources    [2]string        `json:"sources"`
	ClipPlanes int              `json:"clipPlanes"`
	Formats    []writableFormat `json:"formats"`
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

func describe(doc *document.Document, clipPlanes int) contents {
	c := contents{ClipPlanes: clipPlanes, Formats: writableFormats(), Sources: sourceRange(doc.Files)}
	for _, file := range doc.Files {
		c.Files = append(c.Files, filepath.Base(file.Name))
	}
	stats := document.Summarize(doc.Files)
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

// count returns "1 line" or "1,200 lines".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return message.NewPrinter(language.English).Sprintf("%d %s", n, noun)
}
