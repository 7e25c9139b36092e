//go:build !wasm

package viewer

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
)

// find runs a search, and returns its refusal or its summary.
func (c *client) find(path string) string {
	response, text := c.server.request(c.t, "POST", path, nil, nil)
	c.send()
	if response.StatusCode != http.StatusNoContent {
		return string(text)
	}
	return c.Clashes.Summary
}

// pairs lists the findings in alphabetical order.
func (p *replica) pairs() string {
	var pairs []string
	for _, f := range p.Clashes.Findings {
		pairs = append(pairs, f.A+"×"+f.B)
	}
	slices.Sort(pairs)
	return strings.Join(pairs, " ")
}

func TestClashes(t *testing.T) {
	c := connect(t, serve(t, drawing(t)))
	contains(t, "the answer for NaN", c.find("clashes?within=NaN"), "not a number")
	equal(t, "the summary", c.find("clashes?within=1,5"), "1 finding within 1.5 among 4 lines.")
	want := []shownFinding{{A: "rail", B: markup, Places: "drawing.obj:10 · drawing.obj:40", Distance: "1.09"}}
	if !slices.Equal(c.Clashes.Findings, want) {
		t.Fatalf("the findings are %v, want %v", c.Clashes.Findings, want)
	}
	c.stroke(xy(1, 3))
	equal(t, "for the zigzag", c.find("clashes?within=2"), "2 findings within 2 between the 1 selected and all that is shown.")

	c.send(input{Type: "leave"}, input{Type: "finding", Amount: 1})
	near(t, "the middle of the view", c.land(), xy(4, 1), 1e-9)
	equal(t, "the distance", c.fact("Distance"), "2")
	c.send(input{Type: "delete"}, input{Type: "finding"})
	if len(c.Clashes.Findings) > 0 || len(c.Notices) != 1 {
		t.Errorf("after an edit the list is %v and the notices are %v", c.Clashes, c.Notices)
	}
}

func TestClashListGoesStale(t *testing.T) {
	for _, change := range []string{`{"hiddenLayers": [1]}`, `{"section": "x"}`, `{"sourceTo": "30"}`, `{"where": "source > 1"}`} {
		c := connect(t, serve(t, drawing(t)))
		c.find("clashes?within=0")
		c.send(set(`{"colour": "line", "tool": "box"}`))
		contains(t, "the summary", c.Clashes.Summary, "0 findings")
		c.send(set(change))
		contains(t, "the summary after "+change, c.Clashes.Summary, "Search again")
	}
}

func TestClashesBetweenChosenSides(t *testing.T) {
	// All pass through the origin.
	c := connect(t, serveFiles(t,
		"first.obj", "v -1 0 0\nv 1 0 0\nv 0 -1 0\nv 0 1 0\nv 0 0 0\no a\nl 1 2\no b\nl 3 4\no dot\np 5\n",
		"second.obj", "v -1 -1 -1\nv 1 1 1\nv -1 2 0\nv 0 -1 1\nv 1 -1 -1\no c\nl 1 2\no face\nf 3 4 5\n"))
	for query, want := range map[string]string{
		"":                                  "a×c b×c",
		"a=file:1&b=file:0":                 "c×a c×b",
		"a=file:0&b=file:0":                 "a×b",
		"a=file:1":                          "c×a c×b",
		"a=file:0&b=file:1&kindsB=meshes":   "a×face b×face",
		"a=file:0&kindsA=points&b=file:1":   "dot×c",
		"a=file:0&kindsA=points&kindsB=all": "dot×a dot×b dot×c dot×face",
	} {
		contains(t, query, c.find("clashes?within=0.01&"+query), "finding")
		equal(t, query, c.pairs(), want)
	}
	for query, want := range map[string]string{"a=file:2": "no side", "a=selection": "nothing is selected", "a=file:0&kindsA=meshes": "nothing to check"} {
		contains(t, query, c.find("clashes?within=0&"+query), want)
	}
}

func TestClashesOfOneLayerAcrossFilesAreListedOnce(t *testing.T) {
	const header = "name,layer,wkt\n"
	c := connect(t, serveFiles(t,
		"first.csv", header+`a,gas,"LINESTRING (-1 0, 1 0)"`+"\n"+`b,water,"LINESTRING (0 -1, 0 1)"`,
		"second.csv", header+`c,gas,"LINESTRING (-1 -1, 1 1)"`+"\n"+`d,water,"LINESTRING (-1 1, 1 -1)"`))
	c.find("clashes?within=0&a=layer:0&b=layer:1")
	equal(t, "gas against water", c.pairs(), "a×b a×d c×b c×d")
	c.find("clashes?within=0&a=layer:0")
	equal(t, "gas against all", c.pairs(), "a×b a×c a×d c×b c×d")
}

func TestDifferencesOfTwoFiles(t *testing.T) {
	const before = "v 0 0 0\nv 4 0 0\nv 5 0 0\nv 6 0 0\nv 9 0 0\no route\nl 1 2 3 4 5\n"
	c := connect(t, serveFiles(t, "old.obj", before, "new.obj", strings.Replace(before, "v 5 0 0", "v 5 2 0", 1)))
	equal(t, "the summary", c.find("differences?within=0.5"), "2 differences beyond 0.5. The sides are at most 2 apart.")
	equal(t, "the furthest", c.Clashes.Findings[0].Side+c.Clashes.Findings[0].Distance, "b2")
	equal(t, "the slots that are marked", fmt.Sprint(c.Overlay.Strays), "[[[1 2]] [[6 2]]]")
	contains(t, "one file with itself", c.find("differences?within=0&a=file:0&b=file:0"), "two different sides")
}

func TestClashesAreRingedAndGiveTheUnit(t *testing.T) {
	const cloud = "ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nproperty float y\nproperty float z\nend_header\n4 1 0\n4 6 1\n"
	c := connect(t, serveFiles(t, "wire.csv", "x (ft),y (ft),z (ft)\n0,0,0\n9,0,0\n", "cloud.ply", cloud))
	equal(t, "the summary", c.find("clashes?within=2"), "1 finding within 2 ft between 2 files.")
	equal(t, "the pair", c.pairs(), "line 0×point 0")
	equal(t, "the marks", fmt.Sprint(c.Overlay.Marks), fmt.Sprint([]mark{{Kind: "clash", At: pair(c.server.pixelOf(xy(4, 0.5)))}}))
	c.send(set(`{"section": "x"}`))
	equal(t, "marks of a stale list", len(c.Overlay.Marks), 0)
}

func TestComparingDifferentSystemsSaysSo(t *testing.T) {
	const line = `{"type":"LineString","crs":{"type":"name","properties":{"name":"EPSG:%d"}},"coordinates":[[500000,0],[500009,0]]}`
	c := connect(t, serveFiles(t, "a.geojson", fmt.Sprintf(line, 32632), "b.geojson", fmt.Sprintf(line, 32633)))
	contains(t, "the summary", c.find("clashes?within=0"), "But a.geojson is in EPSG:32632 and b.geojson in EPSG:32633")
}
