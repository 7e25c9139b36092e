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
	"github.com/graze/graze/format"
)

//go:embed page
var page embed.FS

// A Server is the viewer of one user. It is safe for concurrent use.
type Server struct {
	listener net.Listener
	token    string
	// style and read are for the files that are dropped on the page.
	style       document.Style
	read        format.ReadOptions
	nameFlags   func(string) string
	uploadLimit int64

	mutex sync.Mutex
	work  *workspace
	// turns counts the requests to replace the scene, so that the last one wins.
	turns int
	// tab is the socket of the one page that has the view, or nil.
	tab *websocket.Conn
}

// Options say how a document was read, and where the page's controls start.
type Options struct {
	// Criteria must have their layers spelled exactly.
	Criteria document.Criteria
	// ColorBy names an attribute, or is empty.
	ColorBy string
	// Paths has each file as a command would name it, or "" for the sample.
	Paths []string
	// Read is how the files were read. Dropped files take from it what is not about one file's layout.
	Read format.ReadOptions
	// NameFlags, if not nil, rewrites the options that a reader's message names.
	NameFlags func(message string) string
}

// Listen opens a port on 127.0.0.1, or any free one for 0. The document is never changed.
func Listen(port int, doc *document.Document, o Options) (*Server, error) {
	work, err := newWorkspace(doc, o)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return nil, err
	}
	s := &Server{listener: listener, token: rand.Text(), style: doc.Style, read: o.Read, nameFlags: o.NameFlags, uploadLimit: uploadLimit, work: work}
	s.read.Format, s.read.Columns = "", nil
	return s, nil
}

// reword puts a reader's message in terms of the page's form for tables, and of the command's flags.
func (s *Server) reword(message string) string {
	message = tableFields.Replace(message)
	if s.nameFlags == nil {
		return message
	}
	return s.nameFlags(message)
}

// URL returns the page's address. Whoever knows it can read the scene.
func (s *Server) URL() string { return fmt.Sprintf("http://%s/%s/", s.listener.Addr(), s.token) }

// Unsaved reports whether there are edits that have not been downloaded.
func (s *Server) Unsaved() (unsaved bool) {
	s.with(func(w *workspace) { unsaved = w.unsaved() })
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
	routes.Handle("POST /clashes", s.serveComparison(comparison.clashes))
	routes.Handle("POST /differences", s.serveComparison(comparison.differences))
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
