package viewer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/format"
	"github.com/graze/graze/format/model"
)

// uploadLimit is the most bytes that can be dropped at once.
const uploadLimit = 512 << 20

var errUnsaved = errors.New("there are unsaved edits: download them first")

// serveOpen replaces the scene with uploaded files. If any is bad, the scene stays.
func (s *Server) serveOpen(rw http.ResponseWriter, r *http.Request) error {
	tooLarge := refusal{http.StatusRequestEntityTooLarge,
		fmt.Errorf("uploads are limited to %d MiB; name larger files on the command line", s.uploadLimit>>20)}
	if r.ContentLength > s.uploadLimit {
		return tooLarge
	}
	r.Body = http.MaxBytesReader(rw, r.Body, s.uploadLimit)
	files, err := readUpload(r.Context(), r)
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return tooLarge
	}
	if err != nil {
		// A browser that is still sending reports a broken connection, and not the reason.
		_, _ = io.Copy(io.Discard, r.Body)
		return err
	}
	doc, err := document.New(files, document.Style{Width: s.width})
	if err != nil {
		return err
	}
	fresh, err := newWorkspace(doc, document.Criteria{})
	if err != nil {
		return err
	}
	for _, file := range files {
		fresh.notifyWarnings(file)
	}
	s.with(func(old *workspace) {
		if old.history.unsaved() && r.URL.Query().Get("discard") != "true" {
			err = refusal{http.StatusConflict, errUnsaved}
			return
		}
		fresh.handle([]input{{Type: "resize", At: [2]float64{old.nav.viewport.Width, old.nav.viewport.Height}}})
		s.work = fresh
	})
	if err == nil {
		rw.WriteHeader(http.StatusNoContent)
	}
	return err
}

func readUpload(ctx context.Context, r *http.Request) (files []document.File, err error) {
	parts, err := r.MultipartReader()
	if err != nil {
		return nil, err
	}
	options := format.ReadOptions{Frame: new(model.Frame)}
	for {
		part, err := parts.NextPart()
		switch {
		case errors.Is(err, io.EOF) && len(files) > 0:
			return files, nil
		case errors.Is(err, io.EOF):
			return nil, errors.New("no file was sent")
		case err != nil:
			return nil, err
		}
		m, err := format.Read(ctx, part, part.FileName(), options)
		if err != nil {
			return nil, err
		}
		files = append(files, document.File{Name: part.FileName(), Model: m})
	}
}

// notifyWarnings passes on what a file's reader warned of or left out.
func (w *workspace) notifyWarnings(file document.File) {
	remarks := slices.Clone(file.Model.Warnings)
	for _, kind := range slices.Sorted(maps.Keys(file.Model.Skipped)) {
		remarks = append(remarks, fmt.Sprintf("skipped %d %s", file.Model.Skipped[kind], kind))
	}
	if len(remarks) > 0 {
		w.notify("%s: %s", file.Name, strings.Join(remarks, "; "))
	}
}
