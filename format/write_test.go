package format_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/internal/formattest"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// randomModel mixes points, edges that touch, rings and meshes, with awkward names and numbers.
func randomModel(t *testing.T, random *rand.Rand, narrow bool) *model.Model {
	texts := []string{"", "", "a", "12", "left arm", "=1+1", `"q", 'r'; #%20`, "Straße"}
	text := func() string { return texts[random.IntN(len(texts))] }
	number := func() float64 {
		x := random.NormFloat64() * math.Pow(10, float64(random.IntN(60)-30))
		if narrow {
			return float64(float32(x))
		}
		return x
	}
	point := func() geom.Vec3 { return geom.Vec3{X: number(), Y: number(), Z: number()} }
	var b model.Builder
	var err error
	var last geom.Vec3
	withRadii, perSegment := random.IntN(2) == 0, random.IntN(2) == 0
	for range 1 + random.IntN(6) {
		points := []geom.Vec3{last, point(), point(), last, point()}[:1+random.IntN(5)]
		last = points[len(points)-1]
		b.Begin(text(), text())
		source := model.ParseSource(text())
		for _, p := range points {
			if perSegment {
				source = model.Number(random.Int64N(1<<32) - 1<<30)
			}
			err = errors.Join(err, b.Vertex(p, source))
			if withRadii {
				err = errors.Join(err, b.Radius(random.Float64()))
			}
		}
	}
	for _, name := range texts[2 : 2+random.IntN(3)] {
		vertices := []geom.Vec3{point(), point(), point(), point(), point()}
		err = errors.Join(err, b.Mesh(model.Mesh{Name: name, Layer: text(), Source: model.Number(3), Vertices: vertices, Triangles: [][3]uint32{{4, 1, 2}, {2, 1, 0}}}))
	}
	if err != nil {
		t.Fatal(err)
	}
	return b.Model()
}

// kept says what a format holds besides lines.
type kept struct{ labels, sources, radii, meshes bool }

// only describes m without what is not kept.
func (k kept) only(m *model.Model) string {
	m = new(*m)
	if !k.radii {
		m.Radii = nil
	}
	if !k.meshes {
		m.Meshes = nil
	}
	text := formattest.Describe(m)
	if !k.sources {
		text = regexp.MustCompile(` @(".*?%20|[^,:\n]*)`).ReplaceAllString(text, "")
	}
	if !k.labels {
		text = regexp.MustCompile(`(?m)^.*: `).ReplaceAllString(text, "")
	}
	return text
}

func TestRoundTrips(t *testing.T) {
	for name, keeps := range map[string]kept{
		"a.vtk": {true, true, true, true}, "a.VTK.gz": {true, true, true, true},
		"a.csv": {true, true, true, false}, "a.tsv": {true, true, true, false},
		"a.obj": {true, false, false, true}, "a.tck": {},
	} {
		random := rand.New(rand.NewPCG(1, 2))
		for range 60 {
			m := randomModel(t, random, name == "a.tck")
			file, losses := formattest.Write(t, name, m)
			again := formattest.Read(t, "-", file, format.ReadOptions{TubeField: "radius"})
			if got, want := keeps.only(again), keeps.only(m); got != want {
				t.Fatalf("%s: got\n%s\nwant\n%s", name, got, want)
			}
			lost := strings.Join(losses, "\n")
			if strings.Contains(lost, "radii") != (m.Radii != nil && !keeps.radii) ||
				strings.Contains(lost, "triangles") != (m.Meshes != nil && !keeps.meshes) || strings.Contains(lost, "rounded") {
				t.Fatalf("%s: got losses %q", name, losses)
			}
		}
	}
}

func TestLosses(t *testing.T) {
	m := formattest.Read(t, "a.obj", "o a\ng b\nv 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2 3\nf 1 2 3\n", format.ReadOptions{})
	const triangles, names, layers, sources = "triangles left out: 1", "names of lines left out: 1", "layers of lines left out: 1", "sources of lines left out: 1"
	const junctions = "junctions left out: 3"
	for name, want := range map[string][]string{
		"a.vtk": nil,
		"a.obj": {sources},
		"a.csv": {triangles, junctions},
		"a.tck": {triangles, names, layers, junctions, sources},
		"a.xyz": {triangles, names, layers, sources, junctions, "segments between the points left out: 2"},
	} {
		if _, losses := formattest.Write(t, name, m); !slices.Equal(losses, want) {
			t.Errorf("%s: got %q, want %q", name, losses, want)
		}
	}
}

func TestFailedWritesLeaveTheOldFile(t *testing.T) {
	huge := formattest.Read(t, "a.obj", "v 1e300 0 0\np 1\n", format.ReadOptions{})
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for name, c := range map[string]struct {
		ctx  context.Context
		want string
	}{
		"a.obj":  {cancelled, "context canceled"},
		"a.tck":  {t.Context(), "beyond TCK's 32-bit numbers"},
		"a.stl":  {t.Context(), "stl can only be read"},
		"a.step": {t.Context(), `".step" names no format`},
	} {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := format.WriteFile(c.ctx, path, huge, format.WriteOptions{}); err == nil || !strings.HasPrefix(err.Error(), path) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got error %v", name, err)
		}
		content, _ := os.ReadFile(path)
		if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 1 || string(content) != "old" {
			t.Errorf("%s: left %v, with %q", name, files, content)
		}
	}
}

func TestWriteKeepsPermissionsAndLinks(t *testing.T) {
	if runtime.GOOS == "windows" || runtime.GOARCH == "wasm" {
		t.Skip("needs Unix permissions")
	}
	folder := t.TempDir()
	path, link := filepath.Join(folder, "real"), filepath.Join(folder, "link")
	if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Chmod(path, 0o662), os.Symlink("real", link)); err != nil {
		t.Fatal(err)
	}
	m := formattest.Read(t, "-", oneSegment["obj"], format.ReadOptions{})
	if _, err := format.WriteFile(t.Context(), link, m, format.WriteOptions{Format: "vtk"}); err != nil {
		t.Fatal(err)
	}
	again, err := format.ReadFile(t.Context(), path, format.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	formattest.Expect(t, again, formattest.Describe(m))
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o662 {
		t.Errorf("got %v, %v", info, err)
	}
}

func TestADeclaredSystemIsWrittenBack(t *testing.T) {
	grid := formattest.Read(t, "-", `{"type":"Point","coordinates":[1,2],"crs":"EPSG:27700"}`, format.ReadOptions{})
	utm := formattest.Read(t, "-", "SRID=25832;POINT (1 2)", format.ReadOptions{})
	plain := formattest.Read(t, "-", "POINT (1 2)", format.ReadOptions{})
	for _, c := range []struct {
		models []*model.Model
		want   string
	}{
		{[]*model.Model{grid, grid}, "EPSG:27700"},
		{[]*model.Model{utm}, "EPSG:25832"},
		{[]*model.Model{grid, utm, grid}, ""},
		{[]*model.Model{plain, grid}, ""},
	} {
		var b model.Builder
		for _, m := range c.models {
			if err := b.Append(m); err != nil {
				t.Fatal(err)
			}
		}
		m := b.Model()
		for _, name := range []string{"a.geojson", "a.geojsonl"} {
			content, losses := formattest.Write(t, name, m)
			again := formattest.Read(t, name, content, format.ReadOptions{})
			if again.CRS != c.want || again.Vertices[0] != m.Vertices[0] || (len(losses) == 0) != (c.want != "") {
				t.Errorf("want %q, got %s with the losses %q", c.want, content, losses)
			}
		}
	}
	if _, losses := formattest.Write(t, "a.csv", grid); len(losses) != 1 || !strings.Contains(losses[0], "EPSG:27700") {
		t.Errorf("a table reports the losses %q", losses)
	}
}
