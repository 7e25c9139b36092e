// Package viewer serves a page that shows and edits a document.
//
// The page only draws and forwards events. The camera, the settings, the
// selection and the edits are all here, and every pick, snap and edit is made
// through the library's public API. Inputs (input.go) come over a socket in
// batches, and each is answered by the geometry that changed (wire.go) and a
// frame (frame.go).
package viewer

import (
	"context"
	"crypto/rand"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"path"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/graze/graze/cmd/graze/internal/document"
)

//go:embed page
var page embed.FS

// A Server is the viewer of one user. It is safe for concurrent use.
type Server struct {
	listener    net.Listener
	token       string
	width       float64 // of lines, in pixels
	uploadLimit int64

	mutex sync.Mutex
	work  *workspace
	// tab is the socket of the one page that has the view, or nil.
	tab *websocket.Conn
}

// Listen opens a port on 127.0.0.1, or any free one for 0. The criteria, whose
// layers must be spelled exactly, are where the page's controls start.
// The document is never changed.
func Listen(port int, doc *document.Document, criteria document.Criteria) (*Server, error) {
	work, err := newWorkspace(doc, criteria)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return nil, err
	}
	return &Server{listener: listener, token: rand.Text(), width: doc.Style.Width, uploadLimit: uploadLimit, work: work}, nil
}

// URL returns the page's address. Whoever knows it can read the scene.
func (s *Server) URL() string { return fmt.Sprintf("http://%s/%s/", s.listener.Addr(), s.token) }

// Unsaved reports whether there are edits that have not been downloaded.
func (s *Server) Unsaved() (unsaved bool) {
	s.with(func(w *workspace) { unsaved = w.history.unsaved() })
	return unsaved
}

// Serve answers requests until ctx ends, and then closes the port and returns nil.
func (s *Server) Serve(ctx context.Context) error {
	files, err := fs.Sub(page, "page")
	if err != nil {
		return err
	}
	routes := http.NewServeMux()
	routes.Handle("GET /", typed(http.FileServerFS(files)))
	routes.HandleFunc("GET /socket", s.serveSocket)
	routes.Handle("POST /open", action(s.serveOpen))
	routes.Handle("POST /download", action(s.serveDownload))
	routes.Handle("POST /clashes", action(s.serveClashes))
	server := &http.Server{
		Handler:           s.guard(routes),
		ReadHeaderTimeout: time.Minute,
		BaseContext:       func(net.Listener) context.Context { return ctx },
	}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// with gives f the workspace to itself.
func (s *Server) with(f func(*workspace)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	f(s.work)
}

// typed names the types of the page's files itself. Windows's registry may call
// a script plain text, which no browser runs as a module.
func typed(files http.Handler) http.Handler {
	types := map[string]string{".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml"}
	return http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		if kind, ok := types[path.Ext(r.URL.Path)]; ok {
			rw.Header().Set("Content-Type", kind)
		}
		files.ServeHTTP(rw, r)
	})
}

// An action is a handler whose error goes to the page, which shows it.
type action func(http.ResponseWriter, *http.Request) error

// A refusal is an error with a status other than 400.
type refusal struct {
	status int
	error
}

func (a action) ServeHTTP(rw http.ResponseWriter, r *http.Request) {
	err := a(rw, r)
	if refused, ok := errors.AsType[refusal](err); ok {
		http.Error(rw, err.Error(), refused.status)
	} else if err != nil {
		http.Error(rw, err.Error(), http.StatusBadRequest)
	}
}
