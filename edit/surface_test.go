package edit_test

import (
	"math"
	"testing"

	"github.com/graze/graze"
	"github.com/graze/graze/curve"
	"github.com/graze/graze/edit"
	"github.com/graze/graze/geom"
)

// A globe has its top at the origin, and lines on it have a vertex in every unit.
type globe struct{ radius float64 }

func (g globe) Height(p geom.Vec3) (float64, geom.Vec3) {
	out := p.Add(up.Scale(g.radius))
	return out.Len() - g.radius, out.Unit()
}

func (g globe) Between(a, b geom.Vec3) (between line) {
	from, _ := g.Height(a)
	to, _ := g.Height(b)
	steps := min(math.Ceil(b.Sub(a).Len()), 20)
	for i := 1.0; i < steps; i++ {
		between = append(between, g.at(geom.Segment{A: a, B: b}.At(i/steps), from+(to-from)*i/steps))
	}
	return between
}

func (g globe) at(p geom.Vec3, height float64) geom.Vec3 {
	now, up := g.Height(p)
	return p.Add(up.Scale(height - now))
}

func (g globe) path(a, b geom.Vec3) curve.Path {
	vertices := append(append(line{a}, g.Between(a, b)...), b)
	return curve.Path{Vertices: vertices, Pieces: []curve.Piece{{Last: len(vertices) - 1}}}
}

// wantHeight requires that a line follows the globe at a height, in short segments.
func (h *host) wantHeight(g globe, id graze.ID, number int, want float64) {
	h.Helper()
	vertices := h.world(id)[number]
	for i, v := range vertices {
		if height, _ := g.Height(v); math.Abs(height-want) > 1e-9 || v.Sub(vertices[max(i-1, 0)]).Len() > 1.1 {
			h.Fatalf("vertex %d of %v is at height %g, want %g", i, vertices, height, want)
		}
	}
}

func TestLinesStayOnTheGround(t *testing.T) {
	g := globe{12}
	on := func(x, y float64) geom.Vec3 { return g.at(xy(x, y), 0) }
	eachCamera(t, edit.ToolVertex, func(h *host) {
		high := func(x, y float64) geom.Vec3 { return g.at(xy(x, y), 0.5) }
		roads := []curve.Path{g.path(on(-4, 0), on(-1, 0)), g.path(on(1, 1), on(4, 3)), g.path(high(-4, -3), high(0, -3))}
		id := h.addShape(graze.Shape{Geometry: graze.Paths(roads)})
		h.Options.Surface, h.Options.Snap.Radius = g, 10
		h.want(h.hold(roads[0].Vertices[1]).CameraFree, "no hold on a subdivision")

		before := shapesOf(h.scene)
		h.drag(on(-1, 0), on(0, 2), on(1.05, 1))
		h.want(authored(h.path(id, 0))[1] == on(1, 1), "identical numbers")
		h.wantHeight(g, id, 0, 0)
		h.wantUndoable(before)

		h.drag(high(0, -3), high(3, -2))
		h.wantAuthored(id, 2, high(-4, -3), high(3, -2))
		h.wantHeight(g, id, 2, 0.5)

		between := geom.Segment{A: roads[1].Vertices[0], B: roads[1].Vertices[1]}.At(0.6)
		h.use(edit.ToolPolyline)
		h.drag(on(-3, 3))
		h.want(len(h.at(edit.Move, on(1, 4)).Drawing) > 3, "a subdivided preview")
		h.drag(on(1, 4))
		h.want(h.drag(between).Snap != nil, "a snap between vertices")
		drawn := h.key(edit.Enter).Changes[0].ID
		h.want(len(authored(h.path(drawn, 0))) == 3, "three authored vertices")
		h.wantHeight(g, drawn, 0, 0)

		h.Options.Snap.Radius = 0
		for _, tool := range []edit.Tool{edit.ToolInsertVertex, edit.ToolMove, edit.ToolRotate, edit.ToolScale} {
			h.use(tool)
			vertices := h.world(id)[2]
			from := geom.Segment{A: vertices[0], B: vertices[1]}.At(0.5)
			h.want(h.drag(from, from.Add(xy(0.3, -0.4))).Outcome == edit.Committed, "an edit by "+tool.String())
			h.wantHeight(g, id, 2, 0.5)
		}
		h.use(edit.ToolDeleteVertex)
		h.drag(authored(h.path(id, 2))[1])
		h.want(len(authored(h.path(id, 2))) == 2, "the inserted vertex gone")
		h.wantHeight(g, id, 2, 0.5)
	})
}

func TestNothingIsDrawnPastTheHorizon(t *testing.T) {
	eachCamera(t, edit.ToolPolyline, func(h *host) {
		h.Options.Surface = globe{1}
		h.want(h.drag(xy(4, 0)).Drawing == nil && h.drag(xy(0.2, 0)).Drawing != nil, "a vertex only on the globe")
	})
}
