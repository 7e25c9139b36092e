package edit_test

import (
	"math"
	"strings"
	"testing"

	"github.com/graze/graze"
	"github.com/graze/graze/camera"
	"github.com/graze/graze/edit"
	"github.com/graze/graze/format"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// open reads a file whose lines become the scene's one shape.
func (h *host) open(name, text string) (*model.Model, graze.ID) {
	h.Helper()
	m, err := format.Read(h.Context(), strings.NewReader(text), name, format.ReadOptions{})
	if err != nil {
		h.Fatal(err)
	}
	return m, h.addShape(graze.Shape{Geometry: format.Shapes(m)[0].Geometry})
}

// saved returns the model with the shape's lines, from the traces alone.
func (h *host) saved(m *model.Model, id graze.ID) *model.Model {
	h.Helper()
	var b model.Builder
	err := b.Rewrite(m, func(line int) error {
		path, at := h.path(id, line), h.mirror[id].traces[line].At
		for i := len(at); i < len(path.Vertices); i++ {
			at = append(at, float64(i))
		}
		return b.Reshape(m, line, path, at)
	}, nil)
	if err != nil {
		h.Fatal(err)
	}
	return b.Model()
}

type earth struct{ *model.Frame }

func (e earth) Height(p geom.Vec3) (float64, geom.Vec3) {
	degrees := e.ToDegrees(p)
	return degrees.Z, e.ToMetres(degrees.Add(up.Scale(1e4))).Sub(p).Unit()
}

func (e earth) Between(a, b geom.Vec3) (between line) {
	for i := 1.0; i < 64; i++ {
		between = append(between, e.ToMetres(geom.Segment{A: e.ToDegrees(a), B: e.ToDegrees(b)}.At(i/64)))
	}
	return between
}

func TestASnapOnAMapIsSavedExactly(t *testing.T) {
	eachProjection(t, func(t *testing.T, orthographic bool) {
		reach := geom.Vec3{X: 1e6, Y: 1e6, Z: 1e6}
		cam, err := camera.Orbit{Eye: oblique.Scale(1e5), Up: up, Orthographic: orthographic}.
			Camera(camera.Viewport{Width: 800, Height: 600}, geom.Box{Min: reach.Scale(-1), Max: reach})
		if err != nil {
			t.Fatal(err)
		}
		h := newHost(t, cam)
		m, id := h.open("roads.geojson", `{"type": "FeatureCollection", "features": [
			{"type": "Feature", "properties": {"ref": "A1"}, "geometry": {"type": "LineString", "coordinates": [[0, 46], [2, 47]]}},
			{"type": "Feature", "properties": {"ref": "A2"}, "geometry": {"type": "LineString", "coordinates": [[3.123456789012345, 48.1], [6, 49]]}}]}`)
		ground := earth{m.Frame}
		h.Options.Surface, h.Options.Snap.Radius = ground, 10
		h.use(edit.ToolVertex)
		h.drag(ground.ToMetres(xy(2, 47)), ground.ToMetres(xy(3.1, 48.1)))
		h.drag(ground.ToMetres(xy(0, 46)), ground.ToMetres(xy(0.5, 48)))
		if at := ground.ToDegrees(h.world(id)[0][0]); at.Z != 0 || at.Sub(xy(0.5, 48)).Len() > 1e-9 {
			t.Errorf("the dragged end is at %v", at)
		}

		var file strings.Builder
		if _, err := format.Write(t.Context(), &file, "roads.geojson", h.saved(m, id), format.WriteOptions{}); err != nil {
			t.Fatal(err)
		}
		text := strings.Join(strings.Fields(file.String()), "")
		if strings.Count(text, "[3.123456789012345,48.1]") != 2 || strings.Count(text, "],[") != 2 || !strings.Contains(text, `"ref":"A1"`) {
			t.Errorf("saved as %s", text)
		}
	})
}

func TestADraggedArcIsSavedAsAnArc(t *testing.T) {
	eachCamera(t, edit.ToolVertex, func(h *host) {
		m, id := h.open("arc.dxf", strings.ReplaceAll("0 SECTION 2 ENTITIES 0 ARC 8 walls 10 0 20 0 40 2 50 0 51 180 0 ENDSEC 0 EOF ", " ", "\n"))
		h.Options.Constraint = edit.Plane{}
		h.drag(xy(0, 2), xy(0, 1))
		var file strings.Builder
		if _, err := format.Write(h.Context(), &file, "arc.dxf", h.saved(m, id), format.WriteOptions{}); err != nil {
			h.Fatal(err)
		}
		m, id = h.open("arc.dxf", file.String())
		h.wantArc(id, 0, xy(0, -1.5), 2.5, 2*math.Asin(0.8)*180/math.Pi)
		h.want(m.Layer(0) == "walls", "the arc on its layer")
	})
}

func TestTracesLeadRoundALoop(t *testing.T) {
	eachCamera(t, edit.ToolErasePart, func(h *host) {
		m, id := h.open("square.gcode", "G1 X2 F1\nG1 Y2\nG1 X0\nG1 Y0\n")
		h.drag(xy(2, 1))
		saved := h.saved(m, id)
		for segment, want := range []int64{2, 3, 4, 1, 2} {
			h.want(saved.Source(0, segment) == model.Number(want), "each segment's own source")
		}
	})
}
