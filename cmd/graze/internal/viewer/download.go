package viewer

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/graze/graze/edit"
	"github.com/graze/graze/format"
	"github.com/graze/graze/format/model"
)

// serveDownload writes the scene or the selection. The viewer itself never writes a file.
func (s *Server) serveDownload(rw http.ResponseWriter, r *http.Request) error {
	formats, wanted := writableFormats(), r.URL.Query().Get("format")
	i := slices.IndexFunc(formats, func(f writableFormat) bool { return f.Name == wanted })
	if i < 0 {
		return fmt.Errorf("%q is not a format that can be written", wanted)
	}
	selectionOnly := r.URL.Query().Get("selection") == "true"
	var (
		source   *workspace
		revision int
		m        *model.Model
		err      error
	)
	s.with(func(w *workspace) {
		source, revision = w, w.history.current
		m, err = w.export(selectionOnly)
	})
	if err != nil {
		return err
	}
	name := downloadName(source.doc.Files[0].Name, selectionOnly) + formats[i].Extension
	var file bytes.Buffer // so that a failure is an error, and not half a file
	losses, err := format.Write(r.Context(), &file, name, m, format.WriteOptions{Format: wanted})
	if err != nil {
		return err
	}
	rw.Header().Set("Content-Type", "application/octet-stream")
	rw.Header().Set("Content-Length", strconv.Itoa(file.Len()))
	rw.Header().Set("Graze-Name", url.PathEscape(name))
	// Before the body, so that the page's next frame has it.
	s.with(func(*workspace) {
		if !selectionOnly {
			source.history.saved = revision
		}
		if len(losses) > 0 {
			source.notify("%s could not hold everything: %s.", name, strings.Join(losses, "; "))
		}
	})
	if _, err := file.WriteTo(rw); err != nil && !selectionOnly {
		s.with(func(*workspace) { source.history.saved = neverSaved })
	}
	return nil
}

// downloadName returns a name, without an extension, that is never the input's.
func downloadName(input string, selectionOnly bool) string {
	name := strings.TrimSuffix(filepath.Base(input), ".gz")
	name = strings.TrimSuffix(name, filepath.Ext(name))
	if selectionOnly {
		return name + "-selection"
	}
	return name + "-edited"
}

// export returns the whole scene, hidden lines included, or the selected lines.
// The pieces of a line take its place in the order.
func (w *workspace) export(selectionOnly bool) (*model.Model, error) {
	type entry struct {
		id edit.LineID
		lineage
	}
	var entries []entry
	for id := range w.mirror.all() {
		if !selectionOnly || w.mirror.selection[id] {
			entries = append(entries, entry{id, w.catalog.trace(id)})
		}
	}
	if len(entries) == 0 {
		return nil, errors.New("there is nothing to download")
	}
	slices.SortStableFunc(entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.id.Shape, b.id.Shape), cmp.Compare(a.line, b.line), cmp.Compare(a.from, b.from))
	})
	var b model.Builder
	crs := w.doc.Files[0].Model.CRS
	for _, file := range w.doc.Files {
		b.HasZ, b.Frame = b.HasZ || file.Model.HasZ, cmp.Or(b.Frame, file.Model.Frame)
		if file.Model.CRS != crs {
			crs = ""
		}
	}
	for _, e := range entries {
		if err := w.exportLine(&b, e.id, e.lineage); err != nil {
			return nil, fmt.Errorf("%s: %w", e.title(), err)
		}
	}
	m := b.Model()
	m.CRS = crs
	return m, nil
}

func (w *workspace) exportLine(b *model.Builder, id edit.LineID, l lineage) error {
	if l.part != nil && l.part.Mesh != nil {
		return b.Mesh(*l.part.Mesh)
	}
	shape, _ := w.scene.Shape(id.Shape)
	radii := shape.Geometry.AppendRadii(nil, id.Line)
	b.Begin(l.name, l.layer)
	for i, p := range shape.Geometry.AppendLine(nil, id.Line) {
		err := b.Vertex(p, l.source(max(i-1, 0)))
		if err == nil && len(radii) > 0 {
			err = b.Radius(radii[i])
		}
		if err != nil {
			return err
		}
	}
	return nil
}
