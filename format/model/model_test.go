package model_test

import (
	"cmp"
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/graze/graze/format/internal/formattest"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestRunsKeepEveryLabelAndSource(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	texts := []string{"", "a", "1F"}
	type line struct {
		name, layer string
		sources     []model.Source
	}
	var lines []line
	var b model.Builder
	number := int64(0)
	for range 5000 {
		l := line{name: texts[random.IntN(3)], layer: texts[random.IntN(2)]}
		b.Begin("dropped", "")
		b.Begin(l.name, l.layer)
		for range 1 + random.IntN(5) {
			number += []int64{0, 0, 1, 1, 1, -1, 1 << 31, -1 << 31, math.MaxInt64}[random.IntN(9)]
			source := model.Number(number)
			if random.IntN(4) == 0 {
				source = model.ParseSource(texts[random.IntN(3)])
			}
			must(t, b.Vertex(geom.Vec3{}, source))
			l.sources = append(l.sources, source)
		}
		lines = append(lines, l)
	}
	m := b.Model()
	if m.Lines() != len(lines) {
		t.Fatalf("got %d lines", m.Lines())
	}
	for i, l := range lines {
		if m.Name(i) != l.name || m.Layer(i) != l.layer || len(m.Line(i)) != len(l.sources) {
			t.Fatalf("line %d is %q on %q, want %+v", i, m.Name(i), m.Layer(i), l)
		}
		for segment, want := range l.sources[min(1, len(l.sources)-1):] {
			if got := m.Source(i, segment); got != want {
				t.Fatalf("line %d, segment %d: got %v, want %v", i, segment, got, want)
			}
		}
	}
}

func TestSourcesOrderAndParse(t *testing.T) {
	for _, texts := range [][]string{{"", "-20", "-3", "0", "9", "10"}, {"9", "a", "F", "10", "1f", "99", "A0", "100"}, {"007", "way/7", "way/12"}} {
		for i, a := range texts {
			if got := model.ParseSource(a).String(); got != a {
				t.Errorf("%q came back as %q", a, got)
			}
			for j, b := range texts {
				if got := model.ParseSource(a).Compare(model.ParseSource(b)); got != cmp.Compare(i, j) {
					t.Errorf("%q against %q gives %d", a, b, got)
				}
			}
		}
	}
	if n, ok := model.ParseSource("-12").Int(); n != -12 || !ok {
		t.Errorf("got %d, %v", n, ok)
	}
}

func pipe(t *testing.T) *model.Model {
	var b model.Builder
	b.Begin("pipe", "gas")
	for i, p := range []geom.Vec3{{}, {X: 4}, {X: 4, Y: 8}} {
		must(t, b.Vertex(p, model.Number(int64(10+i))), b.Radius(float64(2*i)))
	}
	b.Skip("text", 2)
	b.Warn("careful")
	return b.Model()
}

func TestCopyParts(t *testing.T) {
	m := pipe(t)
	var b model.Builder
	must(t, b.Copy(m, 0, math.Inf(-1), math.Inf(1)), b.Copy(m, 0, 0.25, 1.5), b.Copy(m, 0, 1, 2), b.Copy(m, 0, 1.5, 1.5))
	if b.Copy(m, 0, 1, 0) == nil || b.Copy(m, 0, math.NaN(), 1) == nil {
		t.Error("a part that does not exist was copied")
	}
	formattest.Expect(t, b.Model(),
		"pipe/gas: 0 0 0 r0, 4 0 0 r2 @11, 4 8 0 r4 @12",
		"pipe/gas: 1 0 0 r0.5, 4 0 0 r2 @11, 4 4 0 r3 @12",
		"pipe/gas: 4 0 0 r2, 4 8 0 r4 @12",
		"pipe/gas: 4 4 0 r3 @12")
}

func TestAppendAndSummarize(t *testing.T) {
	var b model.Builder
	mesh := model.Mesh{Vertices: []geom.Vec3{{X: 1}, {X: 99}, {Y: 1}, {Z: -1}}, Triangles: [][3]uint32{{0, 2, 3}}}
	must(t, b.Line("", "", model.Source{}, geom.Vec3{X: -2}), b.Append(pipe(t)), b.Append(pipe(t)), b.Mesh(mesh))
	m := b.Model()
	want := model.Stats{Lines: 2, Points: 1, Segments: 4, Triangles: 1, Length: 24, Min: geom.Vec3{X: -2, Z: -1}, Max: geom.Vec3{X: 4, Y: 8}}
	if got := model.Summarize(new(model.Model), m); got != want {
		t.Errorf("got %+v", got)
	}
	if !slices.Equal(m.Radii, []float64{0, 0, 2, 4, 0, 2, 4}) || m.Skipped["text"] != 4 || len(m.Warnings) != 1 || !m.HasZ || len(m.Meshes[0].Vertices) != 3 {
		t.Errorf("got %+v", m)
	}
}

func TestBuilderRefusesWhatIsUnsound(t *testing.T) {
	var b model.Builder
	early := b.Radius(1)
	must(t, b.Vertex(geom.Vec3{}, model.Source{}))
	for name, err := range map[string]error{
		"radius before any vertex": early,
		"negative radius":          b.Radius(-1),
		"infinite radius":          b.Radius(math.Inf(1)),
		"NaN vertex":               b.Vertex(geom.Vec3{Y: math.NaN()}, model.Source{}),
		"index out of range":       b.Mesh(model.Mesh{Vertices: make([]geom.Vec3, 2), Triangles: [][3]uint32{{0, 1, 2}}}),
		"infinite corner":          b.Mesh(model.Mesh{Vertices: []geom.Vec3{{Z: math.Inf(1)}}, Triangles: [][3]uint32{{}}}),
	} {
		if err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
	formattest.Expect(t, b.Model(), "/: 0 0 0 @")
}

func TestSourcesSurviveJSON(t *testing.T) {
	sources := [3]model.Source{model.Number(-7), model.ParseSource("1F")}
	text, err := json.Marshal(sources)
	if err != nil || string(text) != `["-7","1F",""]` {
		t.Fatalf("got %s, %v", text, err)
	}
	var again [3]model.Source
	if err := json.Unmarshal(text, &again); err != nil || again != sources {
		t.Errorf("got %v, %v", again, err)
	}
}

func TestFillIsSetForEachRow(t *testing.T) {
	var filled, set model.Column
	for _, run := range []struct {
		start, end int
		value      model.Value
	}{{1, 4, model.Int(0)}, {4, 9, model.Int(300)}, {12, 13, model.Text("a")}, {13, 40, model.Float(0.1)}, {40, 45, model.Int(0)}} {
		filled.Fill(run.start, run.end, run.value)
		for row := run.start; row < run.end; row++ {
			set.Set(row, run.value)
		}
	}
	for row := range 50 {
		if filled.At(row) != set.At(row) {
			t.Errorf("row %d is %v, want %v", row, filled.At(row), set.At(row))
		}
	}
}
