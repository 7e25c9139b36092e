//go:build !wasm

package cli

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"net/url"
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
