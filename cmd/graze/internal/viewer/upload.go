package viewer

import (
	"encoding/json"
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

var (
	errUnsaved   = refusal{http.StatusConflict, errors.New("there are unsaved edits: download them first")}
	errOvertaken = refusal{http.StatusConflict, errors.New("another file has been opened since")}
)

// A delivery is files that were dropped on the page.
type delivery struct {
	files []document.File
	read  format.ReadOptions
	// turn is the number of the last request to replace the scene, when this one began.
	turn int
}

// serveOpen replaces the scene with uploaded files, or adds them to it. If any is bad, the scene stays.
func (s *Server) serveOpen(rw http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	adding := query.Get("add") == "true"
	u := delivery{read: withTable(s.read, query)}
	u.read.Frame = new(model.Frame)
	s.with(func(w *workspace) {
		if !adding {
			s.turns++
		} else if w.doc.IsMap() {
			u.read.Frame = w.doc.Frame()
		}
		u.turn = s.turns
	})
	err := s.receive(rw, r, &u)
	if question, ok := errors.AsType[*tableQuestion](err); ok && query.Has("ask") {
		rw.Header().Set("Content-Type", "application/json")
		rw.WriteHeader(http.StatusUnprocessableEntity)
		return json.NewEncoder(rw).Encode(question)
	}
	switch {
	case err != nil:
	case adding:
		err = s.add(u)
	default:
		err = s.replace(u, query.Get("discard") == "true")
	}
	if err == nil {
		rw.WriteHeader(http.StatusNoContent)
	}
	return err
}

// receive reads the files of a request.
func (s *Server) receive(rw http.ResponseWriter, r *http.Request, u *delivery) error {
	tooLarge := refusal{http.StatusRequestEntityTooLarge,
		fmt.Errorf("uploads are limited to %d MiB; name larger files on the command line", s.uploadLimit>>20)}
	if r.ContentLength > s.uploadLimit {
		return tooLarge
	}
	r.Body = http.MaxBytesReader(rw, r.Body, s.uploadLimit)
	err := u.readParts(r)
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return tooLarge
	}
	// A browser that is still sending reports a broken connection, and not the reason.
	_, _ = io.Copy(io.Discard, r.Body)
	if _, asks := errors.AsType[*tableQuestion](err); err != nil && !asks {
		return errors.New(s.reword(err.Error()))
	}
	return err
}

func (u *delivery) readParts(r *http.Request) error {
	parts, err := r.MultipartReader()
	if err != nil {
		return err
	}
	var shapefiles []*looseShapefile
	for {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		if isShapefilePart(part.FileName()) {
			shapefiles, err = addPart(shapefiles, part.FileName(), part)
		} else {
			err = u.readFile(r, part.FileName(), part)
		}
		if err != nil {
			return err
		}
	}
	for _, s := range shapefiles {
		if err := s.close(); err != nil {
			return err
		}
		if err := u.readFile(r, s.name, &s.zipped); err != nil {
			return err
		}
	}
	if len(u.files) == 0 {
		return errors.New("no file was sent")
	}
	return nil
}

func (u *delivery) readFile(r *http.Request, name string, content io.Reader) error {
	m, err := format.Read(r.Context(), content, name, u.read)
	if err != nil {
		return questionOf(name, err)
	}
	u.files = append(u.files, document.File{Name: name, Model: m})
	if r.URL.Query().Get("ask") != "groups" {
		return nil
	}
	return askAboutGroups(u.files[len(u.files)-1])
}

func (u *delivery) names() (names []string) {
	for _, file := range u.files {
		names = append(names, file.Name)
	}
	return names
}

func (s *Server) replace(u delivery, discard bool) error {
	notes, err := document.UnifyUnits(u.files)
	if err != nil {
		return err
	}
	doc, err := document.New(u.files, s.style)
	if err != nil {
		return err
	}
	fresh, err := newWorkspace(doc, Options{Paths: u.names(), Read: u.read})
	if err != nil {
		return err
	}
	s.passOn(fresh, u.files, notes)
	s.with(func(old *workspace) {
		switch {
		case u.turn != s.turns:
			err = errOvertaken
		case old.unsaved() && !discard:
			err = errUnsaved
		default:
			fresh.handle([]input{{Type: "resize", At: [2]float64{old.nav.viewport.Width, old.nav.viewport.Height}}})
			s.work = fresh
		}
	})
	return err
}

func (s *Server) add(u delivery) (err error) {
	s.with(func(w *workspace) {
		if u.turn != s.turns {
			err = errOvertaken
			return
		}
		var notes []string
		notes, err = w.add(u)
		if err == nil {
			s.passOn(w, u.files, notes)
		}
	})
	return err
}

// add brings files into the scene, in its unit. The edits and their history stay.
func (w *workspace) add(u delivery) (notes []string, err error) {
	old := len(w.doc.Files)
	all := slices.Concat(w.doc.Files, u.files)
	notes, err = document.UnifyUnits(all)
	if err != nil {
		return nil, err
	}
	if !slices.Equal(all[:old], w.doc.Files) {
		return nil, fmt.Errorf("%s would change the scene's unit: open all the files together", u.files[0].Name)
	}
	stats := document.Summarize(all)
	if err := checkSize(stats.Max.Sub(stats.Min).Len()); err != nil {
		return nil, err
	}
	w.finishDrawing()
	if err := w.doc.Add(all[old:]); err != nil {
		return nil, err
	}
	w.paths = append(w.paths, u.names()...)
	if u.read.Columns != nil || u.read.Group != "" || u.read.Points {
		w.read = u.read
	}
	s := w.settings
	if old == 1 && (s.Colour == "line" || s.Colour == "layer") {
		s.Colour = "file"
	}
	w.load()
	if err := w.configure(s, true); err != nil { // the condition does not suit the new files
		notes, s.Where, s.Levels = append(notes, err.Error()), "", "all"
		w.notifyError(w.configure(s, true))
	}
	w.pointer.stale = true
	w.nav.fly(w.everything().Fit(w.nav.orbit, w.nav.viewport))
	return notes, nil
}

// passOn shows what the readers of new files warned of or left out, and whether the files line up.
func (s *Server) passOn(w *workspace, files []document.File, notes []string) {
	for _, file := range files {
		remarks := slices.Clone(file.Model.Warnings)
		for _, kind := range slices.Sorted(maps.Keys(file.Model.Skipped)) {
			remarks = append(remarks, fmt.Sprintf("skipped %d %s", file.Model.Skipped[kind], kind))
		}
		if len(remarks) > 0 {
			notes = append(notes, file.Name+": "+s.reword(strings.Join(remarks, "; ")))
		}
	}
	if mixed := document.CheckSystems(w.doc.Files); mixed != nil {
		notes = append(notes, mixed.Error())
	}
	for _, text := range notes {
		w.notices = append(w.notices, notice{Text: text, Stays: true})
	}
}
