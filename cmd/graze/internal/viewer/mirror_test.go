//go:build !wasm

package viewer

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/workload"
)

// matches fails unless the page would draw just the segments of a download that
// the settings keep, and mark those of the selected lines.
func (p *replica) matches(t testing.TB, w *workspace) {
	t.Helper()
	key := func(a, b geom.Vec3) string {
		return fmt.Sprintf("%.6f", []geom.Vec3{a.Add(geom.Vec3{X: 99, Y: 99, Z: 99}), b.Add(geom.Vec3{X: 99, Y: 99, Z: 99})})
	}
	for _, wanted := range []state{shown, shown | selected} {
		got, want := map[string]int{}, map[string]int{}
		for slot := p.View.MeshSlots; slot < p.View.Slots; slot++ {
			if s := p.stores[storeScene].states[slot]; s&wanted == wanted {
				end := slot + 1
				if s&point != 0 {
					end = slot
				}
				got[key(p.position(storeScene, slot), p.position(storeScene, end))]++
			}
		}
		m, _ := w.export(map[state]scope{shown: wholeScene, shown | selected: selectedLines}[wanted])
		for line := 0; m != nil && line < m.Lines(); line++ {
			vertices, layer := m.Line(line), slices.Index(p.Layers, m.Layer(line))
			for i := range max(len(vertices)-1, 1) {
				inRange := m.Layer(line) == document.DrawnLayer || p.Settings.sources().Contains(m.Source(line, i))
				if inRange && !slices.Contains(p.Settings.HiddenLayers, layer) {
					want[key(vertices[i].Sub(w.mirror.origin), vertices[min(i+1, len(vertices)-1)].Sub(w.mirror.origin))]++
				}
			}
		}
		if !maps.Equal(got, want) {
			t.Fatalf("in state %b the page has\n%v\nwant\n%v", wanted, got, want)
		}
	}
}

// randomGesture returns a setting, a key, or a stroke with any tool, which may be left unfinished.
func randomGesture(r *rand.Rand, w *workspace) []input {
	oneOf := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	somewhere := func() [2]float64 {
		at, _, _ := w.cam.Project(xy(float64(2*r.IntN(6)), float64(2*r.IntN(5)-4))) // often a vertex
		return [2]float64{at.X + r.NormFloat64(), at.Y + r.NormFloat64()}
	}
	switch r.IntN(8) {
	case 0:
		return []input{set(oneOf(`{"hiddenLayers": [1]}`, `{"hiddenLayers": []}`, `{"sourceFrom": "21", "sourceTo": "31"}`,
			`{"sourceFrom": "", "sourceTo": ""}`, `{"partial": false}`, `{"partial": true}`, `{"orthographic": true}`))}
	case 1, 2, 3:
		return []input{{Type: oneOf("undo", "undo", "undo", "redo", "redo", "delete", "enter", "escape", "cancel", "leave", "cycle")}}
	}
	inputs := []input{set(`{"tool": "` + oneOf(slices.Sorted(maps.Keys(tools))...) + `"}`), {Type: "press", At: somewhere()}}
	for range r.IntN(4) {
		inputs = append(inputs, input{Type: "drag", At: somewhere()})
	}
	return append(inputs, input{Type: oneOf("release", "release", "release", "drag"), At: inputs[len(inputs)-1].At})
}

func TestPageFollowsAnyEdits(t *testing.T) {
	edits := 0
	for seed := range uint64(50) {
		w, err := newWorkspace(documentOf(t, drawing(t)), Options{})
		check(t, err)
		var page replica
		step := func(inputs ...input) {
			w.handle(inputs)
			r, err := w.reply()
			check(t, err)
			page.apply(t, r)
			page.matches(t, w)
		}
		step(input{Type: "resize", At: [2]float64{800, 600}})
		r := rand.New(rand.NewPCG(seed, 0))
		for range 40 {
			step(append(randomGesture(r, w), randomGesture(r, w)...)...)
		}
		edits += w.history.last
		for step(input{Type: "cancel"}, input{Type: "escape"}); page.Status.CanUndo; {
			step(input{Type: "undo"})
		}
		m, err := w.export(wholeScene)
		check(t, err)
		if page.Status.Unsaved || !slices.Equal(m.Vertices, drawing(t).Vertices) {
			t.Fatalf("seed %d: after undoing everything the status is %+v and the vertices are %v", seed, page.Status, m.Vertices)
		}
	}
	if edits < 200 {
		t.Errorf("the gestures made only %d edits", edits)
	}
}

func strokes(t testing.TB, segments int) *model.Model {
	var b model.Builder
	for i, line := range workload.Strokes(segments) {
		check(t, b.Line("", "", model.Number(int64(i)), line...))
	}
	return b.Model()
}

func TestOnlyChangesTravel(t *testing.T) {
	m := strokes(t, 20_000)
	c := connect(t, serve(t, m))
	const oneLine = 32*(workload.StrokeSegments+1) + 100

	end := m.Line(7)[0]
	c.send(set(`{"tool": "vertex", "snap": false}`))
	c.send(c.at("hover", end))
	equal(t, "the sections for a hover", fmt.Sprint(slices.Sorted(maps.Keys(c.sections))), "[inspection overlay]")
	equal(t, "the bytes for a hover", c.bytes, 0)

	c.stroke(end, end.Add(xy(0.02, 0.02)), end.Add(xy(0.05, 0.05)))
	if !c.Status.Unsaved || c.bytes > oneLine {
		t.Errorf("a drag left the status %+v and sent %d bytes", c.Status, c.bytes)
	}
	c.send(set(`{"tool": "select"}`))
	c.stroke(m.Line(9)[50])
	c.send(input{Type: "delete"})
	if c.bytes == 0 || c.bytes > 100 {
		t.Errorf("deleting a line sent %d bytes", c.bytes)
	}
}

func TestVerticesKeepTheirDigits(t *testing.T) {
	var b model.Builder
	ends := []geom.Vec3{{X: 4e6 + 1e-4, Y: 5e6 + 2e-4}, {X: 4.9e6 + 3e-4, Y: 5.3e6, Z: 0.1}}
	check(t, b.Line("", "", model.Source{}, ends...))
	s := serve(t, b.Model())
	c := connect(t, s)
	for slot, p := range ends {
		near(t, "the vertex", c.position(storeScene, slot), p.Sub(s.work.mirror.origin), 1e-8)
	}
}

func TestSketchGrowsWithTheBrush(t *testing.T) {
	s := serve(t, drawing(t))
	c := connect(t, s)
	c.send(set(`{"tool": "erase"}`), c.at("press", xy(2, 0)))
	firstBytes := c.bytes
	c.send(c.at("drag", xy(5, 0)))
	equal(t, "the bytes for the second piece", c.bytes, firstBytes)
	equal(t, "the slots", c.Overlay.Sketch, 4)
	brush := 12 * math.Abs(3/(s.pixelOf(xy(5, 0)).X-s.pixelOf(xy(2, 0)).X))
	near(t, "the end of what is brushed", c.position(storeSketch, 3).Add(s.work.mirror.origin), xy(5+brush, 0), 1e-6)
	c.send(input{Type: "escape"})
	equal(t, "the slots after Escape", c.Overlay.Sketch, 0)
}
