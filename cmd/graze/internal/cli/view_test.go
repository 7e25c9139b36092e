//go:build !wasm

package cli

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/coder/websocket"
)

// startView runs the command until interrupt is called, which returns how it ended.
func startView(t *testing.T, args ...string) (address string, interrupt func() (status int, stderr string)) {
	ctx, cancel := context.WithCancel(t.Context())
	output, stdout := io.Pipe()
	var stderr strings.Builder
	ended := make(chan int, 1)
	go func() {
		ended <- Run(ctx, append([]string{"view", "--no-browser"}, args...), nil, stdout, &stderr)
		stdout.Close()
	}()
	line, _ := bufio.NewReader(output).ReadString('\n') // empty if the command failed
	return strings.TrimSpace(line), func() (int, string) {
		cancel()
		return <-ended, stderr.String()
	}
}

func TestViewServesUntilInterrupted(t *testing.T) {
	address, interrupt := startView(t)
	response := must(http.Get(address))
	defer response.Body.Close()
	if page := string(must(io.ReadAll(response.Body))); !strings.Contains(page, "<canvas") {
		t.Errorf("%s serves %q", address, page)
	}

	port := must(url.Parse(address)).Port()
	_, second := startView(t, "--port", port)
	if status, stderr := second(); status != statusError || !strings.Contains(stderr, port) {
		t.Errorf("on a port that is taken: status %d, %q", status, stderr)
	}
	if status, stderr := interrupt(); status != statusOK || strings.Contains(stderr, "warning") {
		t.Errorf("after Ctrl-C: status %d, %q", status, stderr)
	}
}

func TestViewWarnsOfLostEdits(t *testing.T) {
	address, interrupt := startView(t)
	conn, _, err := websocket.Dial(t.Context(), address+"socket", nil)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.CloseNow() }()
	conn.SetReadLimit(-1)
	err = conn.Write(t.Context(), websocket.MessageText, []byte(`[
		{"type": "settings", "settings": {"tool": "stroke"}},
		{"type": "press", "at": [10, 10]}, {"type": "drag", "at": [90, 10]}, {"type": "release", "at": [90, 10]}]`))
	if err == nil {
		_, _, err = conn.Read(t.Context())
	}
	if status, stderr := interrupt(); err != nil || status != statusOK || !strings.Contains(stderr, "edits that had not been downloaded") {
		t.Errorf("status %d, %q, %v", status, stderr, err)
	}
}

// The second file repeats a route of the first, and ends on another of its lines.
// Each file also has a clash of its own, which neither list may hold.
func TestViewerListsTheFindingsOfClash(t *testing.T) {
	paths := []string{fixture("pipes.obj"), writeTemp(t, "routes.obj",
		"v 0 0 0\nv 4 0 0\nv 4 0.1 0.2\nv 9 0.1 0.2\nv 6 -1 0.3\nv 6 1 0.3\no copy\nl 1 2\no spur\nl 3 4\no cross\nl 5 6\n")}
	type finding struct{ A, B, Distance string }
	var want []finding
	for _, r := range runJSON(t, "", "clash", paths[0], paths[1], "--within", "0.5") {
		want = append(want, finding{r.A.Name, r.B.Name, strconv.FormatFloat(r.Distance, 'g', 3, 64)})
	}
	if len(want) < 3 || !slices.Contains(want, finding{"main", "copy", "0"}) {
		t.Fatalf("clash finds %v", want)
	}

	address, interrupt := startView(t, paths...)
	defer interrupt()
	must(http.Post(address+"clashes?within=0.5", "", nil)).Body.Close()
	var frame struct{ Clashes struct{ Findings []finding } }
	exchange(t, address, "[]", &frame)
	order := func(a, b finding) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) }
	slices.SortFunc(want, order)
	slices.SortFunc(frame.Clashes.Findings, order)
	if !slices.Equal(frame.Clashes.Findings, want) {
		t.Errorf("the viewer lists %v, and clash %v", frame.Clashes.Findings, want)
	}
}

func TestViewersPickCommandFindsItsHover(t *testing.T) {
	shell, err := exec.LookPath("sh")
	if err != nil {
		t.Skip("there is no shell to split the command")
	}
	path := writeTemp(t, "it's a table.csv", "pipe,a,b,size\ngas,0,0,1\ngas,9,9,1\nwater,0,9,2\nwater,9,0,2\n")
	address, interrupt := startView(t, path, "--columns", "a,b", "--group", "pipe", "--where", `size > 1 || name == "oil"`, "--clip", "x<6", "--color-by", "SIZE")
	defer interrupt()
	var frame struct {
		Inspection struct{ Title, Command string }
		Legend     struct{ Title string }
	}
	exchange(t, address, `[{"type": "resize", "at": [600, 600]}, {"type": "hover", "at": [300, 301]}]`, &frame)
	words := string(must(exec.Command(shell, "-c", `graze() { printf '%s\n' "$@"; }; `+frame.Inspection.Command).Output()))
	hits := runJSON(t, "", strings.Split(strings.TrimSpace(words), "\n")...)
	if frame.Inspection.Title != "water" || frame.Legend.Title != "size" || len(hits) != 1 || hits[0].Name != "water" {
		t.Errorf("the viewer has %+v, and its command finds %+v", frame, hits)
	}
}

// exchange sends a batch of inputs as the page would, and decodes the frame that answers it.
func exchange(t *testing.T, address, inputs string, frame any) {
	conn, _, err := websocket.Dial(t.Context(), address+"socket", nil)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.CloseNow() }()
	var message []byte
	err = conn.Write(t.Context(), websocket.MessageText, []byte(inputs))
	for kind := websocket.MessageBinary; err == nil && kind != websocket.MessageText; {
		kind, message, err = conn.Read(t.Context())
	}
	must(0, cmp.Or(err, json.Unmarshal(message, frame)))
}
