package viewer

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/coder/websocket"
)

const (
	// statusTaken tells a page that another has the view. There is one camera
	// and one gesture, so the newest page gets them, with all edits so far.
	statusTaken websocket.StatusCode = 4000
	// batchLimit is the most bytes in a batch of inputs.
	batchLimit = 4 << 20
)

func (s *Server) serveSocket(rw http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(rw, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = conn.CloseNow() }()
	conn.SetReadLimit(batchLimit)
	s.with(func(w *workspace) {
		if s.tab != nil {
			go s.tab.Close(statusTaken, "another page has the view")
		}
		s.tab = conn
		w.detach()
	})
	defer s.with(func(w *workspace) {
		if s.tab == conn {
			s.tab = nil
			w.detach()
		}
	})
	for s.answer(r.Context(), conn) == nil {
	}
}

// answer reads a batch of inputs and replies to it. An error ends the connection.
func (s *Server) answer(ctx context.Context, conn *websocket.Conn) error {
	_, text, err := conn.Read(ctx)
	if err != nil {
		return err
	}
	var inputs []input
	if err := json.Unmarshal(text, &inputs); err != nil {
		_ = conn.Close(websocket.StatusInvalidFramePayloadData, "not a batch of inputs")
		return err
	}
	var r reply
	s.with(func(w *workspace) {
		if s.tab == conn {
			w.handle(inputs)
			r, err = w.reply()
		}
	})
	if err != nil || r.frame == nil {
		return err // without an error, the view was taken and the socket is closing
	}
	for _, message := range r.geometry {
		if err := conn.Write(ctx, websocket.MessageBinary, message); err != nil {
			return err
		}
	}
	return conn.Write(ctx, websocket.MessageText, r.frame)
}
