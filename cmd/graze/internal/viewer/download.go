package viewer

import (
	"bytes"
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
func (w *workspace) export(selectionOnly bool) (*model.Model, error) {
	var lines []edit.LineID
	for id := range w.mirror.all() {
		if !selectionOnly || w.mirror.selection[id] {
			lines = append(lines, id)
		}
	}
	if len(lines) == 0 {
		return nil, errors.New("there is nothing to download")
	}
	return w.doc.Export(lines)
}
