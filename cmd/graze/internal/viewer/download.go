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

// A scope is what a download holds, and the end of its name.
type scope string

const (
	wholeScene    scope = "edited"
	shownLines    scope = "shown"
	selectedLines scope = "selection"
)

// serveDownload writes the scene or a part of it. The viewer itself never writes a file.
// No page can tell whether its browser has saved one, so with "confirm" the user is asked.
func (s *Server) serveDownload(rw http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	formats, wanted := writableFormats(), query.Get("format")
	i := slices.IndexFunc(formats, func(f writableFormat) bool { return f.Name == wanted })
	if i < 0 {
		return fmt.Errorf("%q is not a format that can be written", wanted)
	}
	part := wholeScene
	if query.Get("selection") == "true" {
		part = selectedLines
	} else if query.Get("shown") == "true" {
		part = shownLines
	}
	var (
		source   *workspace
		revision int
		name     string
		m        *model.Model
		err      error
	)
	s.with(func(w *workspace) {
		w.finishDrawing()
		source, revision, name = w, w.history.current, downloadName(w.doc.Files[0].Name, part, formats[i])
		m, err = w.export(part)
	})
	if err != nil {
		return err
	}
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
		if len(losses) > 0 {
			// A list of hundreds of attributes must not push the rest out of sight.
			slices.SortStableFunc(losses, func(a, b string) int { return len(a) - len(b) })
			text := name + " could not hold everything:\n• " + strings.Join(losses, "\n• ")
			source.notices = append(source.notices, notice{Text: text, Stays: true})
		}
		if part == wholeScene {
			source.offer(name, revision, query.Get("confirm") == "true")
		}
	})
	if _, err := file.WriteTo(rw); err != nil && part == wholeScene {
		s.with(func(*workspace) { source.history.saved, source.history.offered = neverReached, neverReached })
	}
	return nil
}

// offer notes that a state of the whole scene has been sent as a file.
func (w *workspace) offer(name string, revision int, confirm bool) {
	w.history.offered = revision
	if !confirm {
		w.history.saved = revision
	} else if w.history.saved != revision {
		w.notices = append(w.notices, notice{Text: fmt.Sprintf("Did your browser save %s?", name), Stays: true, AsksSaved: true})
	}
}

// downloadName returns a name that is never the input's.
func downloadName(input string, part scope, f writableFormat) string {
	name := strings.TrimSuffix(filepath.Base(input), ".gz")
	return strings.TrimSuffix(name, filepath.Ext(name)) + "-" + string(part) + f.Extension
}

// export returns a part of the scene. A line that is partly shown is there whole.
func (w *workspace) export(part scope) (*model.Model, error) {
	keep := map[scope]func(edit.LineID) bool{
		shownLines:    w.isShown,
		selectedLines: func(id edit.LineID) bool { return w.mirror.selection[id] },
	}[part]
	m, err := w.doc.Export(keep)
	if err == nil && m.Lines()+len(m.Meshes) == 0 {
		return nil, errors.New("there is nothing to download")
	}
	return m, err
}
