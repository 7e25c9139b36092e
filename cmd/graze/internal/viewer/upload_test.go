//go:build !wasm

package viewer

import (
	"io"
	"mime/multipart"
	"net/http"
	"strings"
	"testing"

	"github.com/graze/graze/cmd/graze/internal/document"
)

const pipeTable = "pipe,x,y,z\ngas,0,2,0\ngas,1,2,0\nwater,0,3,0\nwater,1,3,0\n"

func TestDroppedTableIsAskedAbout(t *testing.T) {
	doc, err := document.New(documentOf(t, drawing(t)).Files, document.Style{Width: 3, Tube: 0.25})
	check(t, err)
	s := serveDocument(t, doc, Options{})
	unnamed := strings.Replace(pipeTable, "x,y,z", "p,q,r", 1)
	for _, test := range []struct {
		query, table string
		status       int
		says         string
	}{
		{"ask=groups", pipeTable, http.StatusUnprocessableEntity, `"group":"pipe"`},
		{"ask=groups", unnamed, http.StatusUnprocessableEntity, "“Columns”"},
		{"ask=errors&group=kind", pipeTable, http.StatusUnprocessableEntity, "kind"},
		{"", unnamed, http.StatusBadRequest, "pipes.csv"},
		{"", pipeTable, http.StatusNoContent, ""},
		{"ask=errors&columns=p,+q,+r&group=pipe", unnamed, http.StatusNoContent, ""},
	} {
		status, text := upload(t, s, test.query, true, "pipes.csv", test.table)
		equal(t, test.query+" "+text, status, test.status)
		contains(t, test.query, text, test.says)
	}
	c := connect(t, s)
	equal(t, "the line", c.hovered(xy(0.5, 3)), "water")
	contains(t, "the command", c.Inspection.Command, "--width 3 --tube 0.25 --columns p,q,r --group pipe")
}

func TestAddingKeepsEditsAndTheirHistory(t *testing.T) {
	s := serve(t, drawing(t))
	c := connect(t, s)
	c.send(set(`{"tool": "stroke", "where": "source != 40"}`))
	c.stroke(xy(5, -2), xy(6, -3))
	c.send(set(`{"tool": "erase"}`))
	c.stroke(xy(4, 0))
	c.send(input{Type: "undo"}, input{Type: "undo"})
	status, text := upload(t, s, "add=true", true, "more.obj", oneLine+"v 1 0 0\nf 1 2 3\n")
	equal(t, text, status, http.StatusNoContent)
	c.send(input{Type: "land"}, input{Type: "redo"}, input{Type: "redo"}, set(`{"tool": "select"}`))
	equal(t, "the lines", labels(s.edited(t)),
		"rail steel 10; rail steel 10; zigzag wire 20 21 22 23; box wire 30 31 32 33; markup markup 40; wire  4; drawn 1 drawn")
	equal(t, "the new line", c.hovered(xy(0.5, 0.5))+" "+c.fact("File"), "wire more.obj")
	equal(t, "the line that the condition hides", c.hovered(xy(8, -1.75)), "")
	c.send(set(`{"hiddenFiles": [1], "where": ""}`))
	equal(t, "the hidden file", c.hovered(xy(0.7, 0.5)), "")
	c.send(set(`{"hiddenFiles": []}`))
	s.with(func(w *workspace) { c.matches(t, w) })
}

func TestLastFileOpenedWins(t *testing.T) {
	s := serve(t, drawing(t))
	body, feed := io.Pipe()
	form := multipart.NewWriter(feed)
	slow := make(chan int)
	go func() {
		defer close(slow)
		response, err := http.Post(s.URL()+"open", form.FormDataContentType(), body)
		if err == nil {
			response.Body.Close()
			slow <- response.StatusCode
		}
	}()
	part, err := form.CreateFormFile("file", "slow.obj")
	check(t, err)
	eventually(t, "the slow file has begun", func() (begun bool) {
		s.with(func(*workspace) { begun = s.turns > 0 })
		return begun
	})
	upload(t, s, "", true, "quick.obj", oneLine)
	_, err = io.WriteString(part, oneLine)
	check(t, err)
	check(t, form.Close())
	check(t, feed.Close())
	equal(t, "the answer for the slow file", <-slow, http.StatusConflict)
	equal(t, "the file", connect(t, s).Contents.Files[0], "quick.obj")
}

func TestShapefileIsDroppedAsItsParts(t *testing.T) {
	var parts []string
	for _, name := range []string{"streets_polyline.dbf", "streets_polyline.prj", "streets_polyline.shp", "streets_polyline.shx"} {
		parts = append(parts, name, corpusFile(t, "shp/"+name))
	}
	s := serve(t, drawing(t))
	s.uploadLimit = uploadLimit
	_, text := upload(t, s, "", true, parts[:4]...)
	contains(t, "the answer without the .shp", text, "streets_polyline.shp is missing")
	status, text := upload(t, s, "", true, parts...)
	equal(t, text, status, http.StatusNoContent)
	c := connect(t, s)
	equal(t, "the file", c.Contents.Files[0], "streets_polyline.shp")
	equal(t, "it has attributes and a coordinate system", len(c.Contents.Attributes) > 0 && s.edited(t).CRS != "", true)
}
