//go:build !wasm

package viewer

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"io"
	"math"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/format"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// patience is how long a test waits for anything. Only a failing one waits it out.
const patience = time.Minute

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}

func near(t testing.TB, what string, got, want geom.Vec3, tolerance float64) {
	t.Helper()
	if got.Sub(want).Len() > tolerance {
		t.Fatalf("%s = %v, want within %g of %v", what, got, tolerance, want)
	}
}

func contains(t testing.TB, what, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Fatalf("%s = %q, want %q in it", what, got, want)
	}
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("timed out waiting until %s", what)
		}
	}
}

func xy(x, y float64) geom.Vec3 { return geom.Vec3{X: x, Y: y} }

// markup is a name that would run a script if it were not kept as text.
const markup = `<img src=x onerror="document.title='run'">`

// drawing is a flat scene: a long rail, a zigzag above it, a closed box below, and a short line.
// The segments' sources count from 10, 20, 30 and 40.
func drawing(t testing.TB) *model.Model {
	var b model.Builder
	for i, line := range []struct {
		name, layer string
		points      []geom.Vec3
	}{
		{"rail", "steel", []geom.Vec3{xy(0, 0), xy(8, 0)}},
		{"zigzag", "wire", []geom.Vec3{xy(0, 2), xy(2, 4), xy(4, 2), xy(6, 4), xy(10, 2)}},
		{"box", "wire", []geom.Vec3{xy(0, -2), xy(4, -2), xy(4, -4), xy(0, -4), xy(0, -2)}},
		{markup, markup, []geom.Vec3{xy(7, -3), xy(9, -0.5)}},
	} {
		b.Begin(line.name, line.layer)
		for k, p := range line.points {
			check(t, b.Vertex(p, model.Number(int64(10*(i+1)+max(k-1, 0)))))
		}
	}
	return b.Model()
}

func documentOf(t testing.TB, m *model.Model) *document.Document {
	doc, err := document.New([]document.File{{Name: "plans/drawing.obj", Model: m}}, document.Style{Width: document.LineWidth})
	check(t, err)
	return doc
}

// serve runs a viewer until the test ends.
func serve(t testing.TB, m *model.Model) *Server {
	return serveDocument(t, documentOf(t, m), Options{})
}

// parse reads a file's content.
func parse(t testing.TB, name, content string, o format.ReadOptions) *model.Model {
	t.Helper()
	m, err := format.Read(t.Context(), strings.NewReader(content), name, o)
	check(t, err)
	return m
}

// serveFiles serves names and contents.
func serveFiles(t testing.TB, files ...string) *Server {
	o := Options{Read: format.ReadOptions{Frame: new(model.Frame)}}
	var read []document.File
	for i := 0; i < len(files); i += 2 {
		read, o.Paths = append(read, document.File{Name: files[i], Model: parse(t, files[i], files[i+1], o.Read)}), append(o.Paths, files[i])
	}
	doc, err := document.New(read, document.Style{Width: document.LineWidth})
	check(t, err)
	return serveDocument(t, doc, o)
}

func serveDocument(t testing.TB, doc *document.Document, o Options) *Server {
	s, err := Listen(0, doc, o)
	check(t, err)
	s.uploadLimit = 1 << 20
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- s.Serve(ctx) }()
	t.Cleanup(func() {
		stop()
		check(t, <-done)
	})
	return s
}

func (s *Server) pixelOf(p geom.Vec3) (at camera.Pixel) {
	s.with(func(w *workspace) { at, _, _ = w.cam.Project(p) })
	return at
}

// edited returns the scene as a download would have it.
func (s *Server) edited(t testing.TB) (m *model.Model) {
	var err error
	s.with(func(w *workspace) { m, err = w.export(wholeScene) })
	check(t, err)
	return m
}

// request sends a request to a path below the token, and returns the answer with its body.
func (s *Server) request(t testing.TB, method, path string, body io.Reader, change func(*http.Request)) (*http.Response, []byte) {
	t.Helper()
	r, err := http.NewRequestWithContext(t.Context(), method, s.URL()+path, body)
	check(t, err)
	if change != nil {
		change(r)
	}
	response, err := http.DefaultClient.Do(r)
	check(t, err)
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	check(t, err)
	return response, content
}

// downloadText returns the content of a download.
func (s *Server) downloadText(t testing.TB, query string) string {
	t.Helper()
	response, content := s.request(t, "POST", "download?"+query, nil, nil)
	equal(t, "the status of a download: "+string(content[:min(len(content), 200)]), response.StatusCode, http.StatusOK)
	return string(content)
}

func (s *Server) download(t testing.TB, query string) *model.Model {
	t.Helper()
	response, content := s.request(t, "POST", "download?"+query, nil, nil)
	name, err := url.PathUnescape(response.Header.Get("Graze-Name"))
	check(t, err)
	equal(t, "the status of a download", response.StatusCode, http.StatusOK)
	m, err := format.Read(t.Context(), bytes.NewReader(content), name, format.ReadOptions{})
	check(t, err)
	return m
}

// A replica is what a page has learnt from its replies.
type replica struct {
	stores [2]struct {
		vertices map[int][8]uint32
		states   map[int]state
	}
	Contents   contents
	Layers     []string
	Settings   settings
	View       view
	Status     status
	Inspection inspection
	Overlay    overlay
	Clashes    clashSection
	Legend     document.Legend
	// Notices, sections and bytes are those of the last reply.
	Notices  []notice
	sections map[string]json.RawMessage
	bytes    int
}

func (p *replica) apply(t testing.TB, r reply) {
	p.Notices, p.sections, p.bytes = nil, nil, 0
	check(t, json.Unmarshal(r.frame, p))
	check(t, json.Unmarshal(r.frame, &p.sections))
	for _, message := range r.geometry {
		p.bytes += len(message)
		words := make([]uint32, len(message)/4)
		_, err := binary.Decode(message, binary.LittleEndian, words)
		check(t, err)
		store, body := &p.stores[words[0]], words[3:]
		if store.states == nil {
			store.vertices, store.states = map[int][8]uint32{}, map[int]state{}
		}
		for i := 0; words[1] == kindVertices && i < len(body); i += 8 {
			store.vertices[int(words[2])+i/8] = [8]uint32(body[i:])
		}
		for i := 0; words[1] == kindPaints && i < len(body); i++ {
			v := store.vertices[int(words[2])+i]
			v[7] = body[i]
			store.vertices[int(words[2])+i] = v
		}
		for i := 0; words[1] == kindStates && i < len(body); i += 3 {
			for slot := range body[i+1] {
				store.states[int(body[i]+slot)] = state(body[i+2])
			}
		}
	}
}

// position returns a slot's vertex, from the local origin.
func (p *replica) position(store, slot int) geom.Vec3 {
	words := p.stores[store].vertices[slot]
	sum := func(axis int) float64 {
		return float64(math.Float32frombits(words[axis])) + float64(math.Float32frombits(words[4+axis]))
	}
	return geom.Vec3{X: sum(0), Y: sum(1), Z: sum(2)}
}

func (p *replica) fact(name string) string {
	for _, fact := range p.Inspection.Facts {
		if fact[0] == name {
			return fact[1]
		}
	}
	return ""
}

// A client speaks the page's side of the socket.
type client struct {
	replica
	t      testing.TB
	server *Server
	conn   *websocket.Conn
}

func dial(t testing.TB, s *Server) *client {
	conn, _, err := websocket.Dial(t.Context(), strings.Replace(s.URL(), "http", "ws", 1)+"socket", nil)
	check(t, err)
	conn.SetReadLimit(-1)
	t.Cleanup(func() { _ = conn.CloseNow() })
	return &client{t: t, server: s, conn: conn}
}

func connect(t testing.TB, s *Server) *client {
	c := dial(t, s)
	c.send(input{Type: "resize", At: [2]float64{800, 600}})
	return c
}

func (c *client) exchange(batch []byte) (r reply, err error) {
	ctx := c.t.Context()
	for err = c.conn.Write(ctx, websocket.MessageText, batch); err == nil; {
		var kind websocket.MessageType
		kind, r.frame, err = c.conn.Read(ctx)
		if kind == websocket.MessageText {
			break
		}
		r.geometry = append(r.geometry, r.frame)
	}
	return r, err
}

func (c *client) send(inputs ...input) {
	c.t.Helper()
	batch, err := json.Marshal(inputs)
	check(c.t, err)
	r, err := c.exchange(batch)
	check(c.t, err)
	c.apply(c.t, r)
}

func (c *client) at(kind string, p geom.Vec3) input {
	return input{Type: kind, At: pair(c.server.pixelOf(p))}
}

// stroke presses at the first point, drags through the others, and releases at the last.
func (c *client) stroke(points ...geom.Vec3) {
	c.t.Helper()
	inputs := []input{c.at("hover", points[0]), c.at("press", points[0])}
	for _, p := range points[1:] {
		inputs = append(inputs, c.at("drag", p))
	}
	c.send(append(inputs, c.at("release", points[len(points)-1]))...)
}

// clicks clicks each point in turn.
func (c *client) clicks(points ...geom.Vec3) {
	c.t.Helper()
	for _, p := range points {
		c.stroke(p)
	}
}

// told returns the notices of the last reply.
func (p *replica) told() (text string) {
	for _, n := range p.Notices {
		text += n.Text + "\n"
	}
	return text
}

// marks returns the kinds of the overlay's markers.
func (p *replica) marks() (kinds string) {
	for _, m := range p.Overlay.Marks {
		kinds += "(" + m.Kind + ")"
	}
	return kinds
}

func set(changes string) input { return input{Type: "settings", Settings: json.RawMessage(changes)} }
