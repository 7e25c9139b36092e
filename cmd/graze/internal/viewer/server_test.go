//go:build !wasm

package viewer

import (
	"bytes"
	"io"
	"mime/multipart"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"
)

func TestGuard(t *testing.T) {
	s := serve(t, drawing(t))
	address := s.listener.Addr().(*net.TCPAddr)
	equal(t, "listening on loopback", address.IP.IsLoopback(), true)
	equal(t, "two runs share a token", serve(t, drawing(t)).token == s.token, false)

	origin := func(value string) func(*http.Request) { return func(r *http.Request) { r.Header.Set("Origin", value) } }
	host := func(value string) func(*http.Request) { return func(r *http.Request) { r.Host = value } }
	token := func(value string) func(*http.Request) {
		return func(r *http.Request) { r.URL.Path = strings.Replace(r.URL.Path, "/"+s.token, value, 1) }
	}
	for name, change := range map[string]func(*http.Request){
		"no token":          token(""),
		"half the token":    token("/" + s.token[:13]),
		"a longer token":    token("/" + s.token + "A"),
		"another host":      host("viewer.example"),
		"a host that leads": host("127.0.0.1.example"),
		"another origin":    origin("http://viewer.example"),
		"another port":      origin("http://127.0.0.1:1"),
		"a null origin":     origin("null"),
	} {
		for _, route := range []string{"GET ", "GET main.js", "GET socket", "POST open", "POST download?format=obj", "POST clashes?within=1", "POST differences?within=1"} {
			method, path, _ := strings.Cut(route, " ")
			response, body := s.request(t, method, path, nil, change)
			equal(t, name+", "+route, response.StatusCode, http.StatusForbidden)
			equal(t, "the refusal gives the token away", bytes.Contains(body, []byte(s.token)), false)
		}
	}
	for name, change := range map[string]func(*http.Request){
		"its own origin": origin("http://" + address.String()),
		"a tunnel":       host("localhost:9000"),
		"no last slash":  func(r *http.Request) { r.URL.Path = "/" + s.token },
	} {
		response, _ := s.request(t, "GET", "", nil, change)
		equal(t, name, response.StatusCode, http.StatusOK)
		equal(t, "the policy", response.Header.Get("Content-Security-Policy"), policy)
	}
}

// upload posts names and contents. A reader of unknown length leaves the size to be found by reading.
func upload(t *testing.T, s *Server, query string, sized bool, files ...string) (int, string) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for i := 0; i < len(files); i += 2 {
		part, err := form.CreateFormFile("file", files[i])
		check(t, err)
		_, err = io.WriteString(part, files[i+1])
		check(t, err)
	}
	check(t, form.Close())
	var reader io.Reader = &body
	if !sized {
		reader = io.MultiReader(reader)
	}
	response, text := s.request(t, "POST", "open?"+query, reader, func(r *http.Request) {
		r.Header.Set("Content-Type", form.FormDataContentType())
	})
	return response.StatusCode, string(text)
}

const oneLine = "o wire\nv 0 0 0\nv 1 1 0\nl 1 2\n"

func TestRefusedUploadKeepsTheScene(t *testing.T) {
	s := serve(t, drawing(t))
	c := connect(t, s)
	c.stroke(xy(4, 0))
	c.send(input{Type: "delete"})
	large := oneLine + strings.Repeat("# padding\n", int(s.uploadLimit)/10)
	for _, test := range []struct {
		query  string
		sized  bool
		files  []string
		status int
		says   string
	}{
		{"discard=true", true, []string{"large.obj", large}, http.StatusRequestEntityTooLarge, "limited to 1 MiB"},
		{"discard=true", false, []string{"large.obj", large}, http.StatusRequestEntityTooLarge, "limited to 1 MiB"},
		{"discard=true", true, []string{"good.obj", oneLine, "bad.obj", "v 0 0 0\nl 1 7\n"}, http.StatusBadRequest, "bad.obj"},
		{"discard=true", true, []string{"vast.obj", "v 0 0 0\nv 1e100 0 0\nl 1 2\n"}, http.StatusBadRequest, "1e+100 across"},
		{"discard=true", true, nil, http.StatusBadRequest, "no file"},
		{"", true, []string{"good.obj", oneLine}, http.StatusConflict, "unsaved"},
	} {
		status, text := upload(t, s, test.query, test.sized, test.files...)
		if status != test.status || !strings.Contains(text, test.says) {
			t.Errorf("got %d %q, want %d with %q", status, text, test.status, test.says)
		}
		equal(t, "lines", s.edited(t).Lines(), 3)
	}

	code, _ := upload(t, s, "discard=true", true, "a.obj", oneLine, "b.obj", oneLine)
	equal(t, "the answer", code, http.StatusNoContent)
	c.send(c.at("hover", xy(0.5, 0.5)))
	equal(t, "the files", strings.Join(c.Contents.Files, " "), "a.obj b.obj")
	equal(t, "the hovered file", c.fact("File"), "a.obj")
	equal(t, "the status", c.Status, status{})
	s.with(func(w *workspace) { c.matches(t, w) })
}

func TestLeavingMidDragCancels(t *testing.T) {
	s := serve(t, drawing(t))
	c := connect(t, s)
	c.send(set(`{"tool": "vertex"}`), c.at("press", xy(8, 0)), c.at("drag", xy(8, 1)))
	near(t, "the dragged vertex", s.edited(t).Line(0)[1], xy(8, 1), 1e-9)
	check(t, c.conn.CloseNow())
	eventually(t, "the vertex is back", func() bool { return s.edited(t).Line(0)[1] == xy(8, 0) })
	equal(t, "unsaved", s.Unsaved(), false)
}

func TestNewestTabTakesTheView(t *testing.T) {
	s := serve(t, drawing(t))
	first := connect(t, s)
	first.send(set(`{"tool": "vertex"}`))
	first.stroke(xy(2, 4), xy(2, 3))
	first.send(first.at("press", xy(8, 0)), first.at("drag", xy(8, 1)))

	second := connect(t, s)
	_, err := first.exchange([]byte(`[{"type": "release"}, {"type": "undo"}]`))
	equal(t, "the first tab's close status", websocket.CloseStatus(err), statusTaken)
	second.send()
	near(t, "the committed vertex", s.edited(t).Line(1)[1], xy(2, 3), 1e-9)
	equal(t, "the vertex that was dragged", s.edited(t).Line(0)[1], xy(8, 0))
	equal(t, "the second tab's status", second.Status, status{CanUndo: true, Unsaved: true})
	equal(t, "the second tab's tool", second.Settings.Tool, "vertex")
	s.with(func(w *workspace) { second.matches(t, w) })
}

func TestBadInputs(t *testing.T) {
	s := serve(t, drawing(t))
	c := connect(t, s)
	for _, in := range []input{
		{Type: "teleport"}, {Type: "finding", Amount: 3}, {Type: "jump"}, {Type: "jump", Text: "99"}, {Type: "isolate"},
		set(`{"tool": "hammer"}`), set(`{"radius": -1}`), set(`{"hiddenLayers": [3]}`), set(`[]`),
		set(`{"section": "x", "sectionTo": "far"}`), set(`{"where": "depth > 3"}`), set(`{"colour": "attribute:depth"}`), set(`{"hiddenFiles": [1]}`),
	} {
		c.send(in)
		if len(c.Notices) != 1 || !c.Notices[0].Error {
			t.Errorf("%s %s gave the notices %v, want an error", in.Type, in.Settings, c.Notices)
		}
	}
	far := [2]float64{1e308, -1e308}
	c.send(input{Type: "resize", At: far}, input{Type: "press", At: far, Button: rightButton}, input{Type: "drag"}, input{Type: "release"})
	for range 400 {
		c.send(input{Type: "wheel", At: far, Amount: 1e308}, input{Type: "wheel", Amount: 1e308}, input{Type: "wheel", Amount: 1e308})
	}
	c.send(input{Type: "resize", At: [2]float64{800, 600}}, input{Type: "fit"}, input{Type: "land"}, input{Type: "look", Text: "z"})
	c.send(c.at("hover", xy(4, 0)))
	equal(t, "the hover afterwards", c.Inspection.Title, "rail")

	_, err := c.exchange([]byte("{"))
	equal(t, "the close status", websocket.CloseStatus(err), websocket.StatusInvalidFramePayloadData)
}
