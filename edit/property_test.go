package edit_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/graze/graze"
	"github.com/graze/graze/camera"
	"github.com/graze/graze/curve"
	"github.com/graze/graze/edit"
	"github.com/graze/graze/geom"
)

// A monkey is a host whose user acts at random.
type monkey struct {
	*host
	*rand.Rand
	// wild adds meaningless events and options, which may be refused.
	wild bool
	// states has the scene after each step of history; the one at now is current.
	states []map[graze.ID]graze.Shape
	now    int
	tally  map[edit.Tool]int
}

func choose[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func newMonkey(t *testing.T, seed uint64) *monkey {
	m := &monkey{host: newHost(t, look(t, oblique, seed%2 == 0)), Rand: rand.New(rand.NewPCG(seed, 1))}
	m.Options.History = 1000
	m.Options.Template.Parent = m.addShape(graze.Shape{Transform: geom.Rotation(up, 1)})
	m.nested(m.line(), m.line(), nil, square(), line{m.point()})
	m.addShape(graze.Shape{Geometry: graze.Polyline(m.line()), Transform: geom.Scaling(xy(1, 1))})
	m.addShape(graze.Shape{Geometry: graze.Polylines(rungs()).WithRadii([]float64{0, 0.1, 0.02, 0.05, 0, 0.1, 0.1})})
	m.addShape(graze.Shape{Geometry: graze.Points(m.line())})
	m.addShape(graze.Shape{Geometry: graze.Mesh(line{m.point(), m.point(), m.point()}, []int{0, 1, 2})})
	if seed%8 > 3 {
		m.nestedPaths(chain(t), flatten(t, wavy(), 0.02), flatten(t, curve.ArcAbout(m.point(), m.point(), up, 2*math.Pi), 0.05))
	}
	m.states = append(m.states, shapesOf(m.scene))
	return m
}

func (m *monkey) point() geom.Vec3 {
	return geom.Vec3{X: 8*m.Float64() - 4, Y: 8*m.Float64() - 4, Z: m.Float64()}
}

func (m *monkey) line() line { return line{m.point(), m.point(), m.point(), m.point()}[:2+m.IntN(3)] }

func (m *monkey) oddNumber() float64 {
	return choose(m.Rand, math.NaN(), math.Inf(1), math.Inf(-1), 1e300, -1e9, 1e-300, 0, -1, 400)
}

// pixel returns a place on the screen, as often as not on a vertex.
func (m *monkey) pixel() camera.Pixel {
	if m.wild && m.IntN(6) == 0 {
		return camera.Pixel{X: m.oddNumber(), Y: m.oddNumber()}
	}
	places := line{m.point()}
	if m.IntN(3) > 0 {
		for id := range m.scene.Shapes() {
			for _, l := range m.world(id) {
				places = append(places, l...)
			}
		}
	}
	if len(m.last.Handles) > 0 && m.IntN(2) == 0 {
		return pixelOf(m.cam, choose(m.Rand, m.last.Handles...).Point)
	}
	return pixelOf(look(m, oblique, m.IntN(2) == 0), choose(m.Rand, places...))
}

func (m *monkey) event(kind edit.EventKind) {
	u, err := m.try(kind, m.pixel())
	if err != nil && !m.wild {
		m.Fatal(err)
	}
	m.follow(u)
}

// follow checks that, whenever no gesture holds the pointer, the scene is the very
// one that the outcomes so far say.
func (m *monkey) follow(u edit.Update) {
	switch u.Outcome {
	case edit.Committed:
		m.now++
		m.states = append(m.states[:m.now], shapesOf(m.scene))
		m.tally[m.Tool()]++
	case edit.Undone:
		m.now--
	case edit.Redone:
		m.now++
	}
	m.want(!u.CameraFree || maps.Equal(shapesOf(m.scene), m.states[m.now]), "the scene that the history says")
	m.want(u.CanUndo == (m.now > 0) && u.CanRedo == (m.now < len(m.states)-1), "the history's ends reported")
	shown := append(line{u.Offset}, u.Drawing...)
	if u.Vertex != nil {
		shown = append(shown, u.Vertex.Point)
	}
	for _, handle := range u.Handles {
		shown = append(shown, handle.Point)
	}
	for _, change := range u.Changes {
		for _, line := range change.Lines {
			m.want(m.wild || onItsCurves(change.Shape.Geometry.Path(line)), "vertices that lie on their curves")
		}
	}
	for _, p := range shown {
		m.want(p.IsFinite(), "finite highlights")
	}
	for _, l := range u.Selection {
		m.want(len(m.mirror[l.Shape].lines[l.Line]) > 0, "only lines that exist selected")
	}
}

func (m *monkey) gesture(tool edit.Tool) {
	m.follow(m.use(tool))
	o := &m.Options
	o.Constraint = choose[edit.Constraint](m.Rand, nil, edit.Plane{}, edit.Axis{Direction: m.point()})
	o.Snap.Radius = choose(m.Rand, 0.0, 12)
	if m.wild {
		odd := func() geom.Vec3 { return choose(m.Rand, m.point(), xy(m.oddNumber(), m.oddNumber())) }
		o.Constraint = choose[edit.Constraint](m.Rand, nil, edit.Plane{U: odd(), V: odd()}, edit.Axis{Direction: odd()})
		o.Plane = edit.Plane{Origin: odd(), U: odd(), V: odd()}
		o.Brush, o.Pick.Radius, o.Snap.Radius = m.oddNumber(), m.oddNumber(), m.oddNumber()
		o.Template.Transform = choose(m.Rand, geom.Identity(), geom.Scaling(odd()))
		o.Pick.Filter.Kinds = graze.Kind(m.IntN(8))
	}
	if at := m.pixel(); tool == edit.ToolDeleteVertex && !m.wild { // which takes clicks only
		m.follow(m.send(edit.Press, at))
		m.follow(m.send(edit.Release, at))
	}
	for range 1 + m.IntN(3) {
		for _, kind := range []edit.EventKind{edit.Move, edit.Press, edit.Move, edit.Move, edit.Release} {
			m.shift = m.IntN(4) == 0
			if m.IntN(12) == 0 {
				m.event(edit.EventKind(m.IntN(int(edit.Redo) + 2)))
			}
			if m.wild && m.IntN(8) == 0 {
				m.cam = choose(m.Rand, nil, new(camera.Camera), look(m, xy(0, -9), false), look(m, oblique, true), look(m, m.point(), false))
			}
			m.event(kind)
		}
	}
	m.event(choose(m.Rand, edit.Enter, edit.Enter, edit.Delete, edit.Undo))
}

// vary sets the options that are off by default at random.
func (m *monkey) vary() {
	o, either := &m.Options, func() bool { return m.IntN(2) == 0 }
	o.Junctions, o.VisibleOnly, o.KeepHidden, o.KeepDrawing, m.detach = either(), either(), either(), either(), m.IntN(4) == 0
	o.Surface = choose[edit.Surface](m.Rand, nil, nil, globe{40})
	o.Pick.Filter.Planes = choose(m.Rand, nil, nil, []geom.Plane{{Point: m.point(), Normal: m.point()}})
}

// meddle records a few edits of the host's own as one step. Some are refused.
func (m *monkey) meddle() {
	m.event(edit.Escape)
	u, _ := m.Record(func() (err error) {
		for range 1 + m.IntN(3) {
			ids := slices.Sorted(maps.Keys(shapesOf(m.scene)))
			id, other := choose(m.Rand, ids...), choose(m.Rand, ids...)
			switch m.IntN(5) {
			case 0:
				err = m.scene.SetTransform(id, geom.Rotation(up, m.Float64()))
			case 1:
				err = m.scene.SetParent(id, other)
			case 2:
				_, err = m.scene.Add(graze.Shape{Geometry: graze.Polyline(m.line()), Parent: id})
			case 3:
				if id != m.Options.Template.Parent { // which could then be erased
					err = m.scene.SetGeometry(id, graze.Polylines(rungs()))
				}
			case 4:
				if id > m.Options.Template.Parent && !m.descends(m.Options.Template.Parent, id) {
					err = m.scene.Remove(id)
				}
			}
			if err != nil {
				break
			}
		}
		return err
	})
	m.follow(m.take(u))
}

func (m *monkey) descends(id, ancestor graze.ID) bool {
	shape, _ := m.scene.Shape(id)
	return id != 0 && (id == ancestor || m.descends(shape.Parent, ancestor))
}

func TestUndoRestoresAnyGestureSequence(t *testing.T) {
	tally := map[edit.Tool]int{}
	for seed := range uint64(40) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			m := newMonkey(t, seed)
			m.wild, m.tally = seed%4 > 1, tally
			for range 30 {
				m.vary()
				m.gesture(edit.Tool(m.IntN(int(edit.ToolDeleteVertex) + 2)))
				if m.IntN(8) == 0 {
					m.meddle()
				}
			}
			m.event(edit.Escape)
			end, steps := shapesOf(m.scene), m.now
			for range steps {
				m.event(edit.Undo)
			}
			m.want(maps.Equal(shapesOf(m.scene), m.states[0]), "the first scene")
			for range steps {
				m.event(edit.Redo)
			}
			m.want(maps.Equal(shapesOf(m.scene), end), "the last scene")
		})
	}
	for tool := edit.ToolVertex; tool <= edit.ToolDeleteVertex; tool++ {
		if tally[tool] < 10 {
			t.Errorf("tool %d committed only %d times", tool, tally[tool])
		}
	}
}

func TestPiecesLieWhereTheirOriginsSay(t *testing.T) {
	pieces := 0
	for seed := range uint64(10) {
		m := newMonkey(t, seed*8+seed%2) // without curves
		m.tally = map[edit.Tool]int{}
		whole := map[graze.ID][]line{}
		for id, shape := range m.scene.Shapes() {
			whole[id] = copyOf(shape).lines
		}
		for range 6 {
			m.gesture(edit.ToolErasePart)
			for id, c := range m.mirror {
				for i, got := range c.lines {
					want := line(nil)
					if origin, ok := c.origins[i]; ok {
						want = between(whole[id][origin.Line], origin.From, origin.To)
						pieces++
					} else if got != nil {
						want = whole[id][i]
					}
					if !nearLine(got, want) {
						t.Fatalf("seed %d: line %d of shape %d is %v, but %v gives %v", seed, i, id, got, c.origins[i], want)
					}
				}
			}
		}
	}
	if pieces < 100 {
		t.Errorf("only %d pieces", pieces)
	}
}

func between(l line, from, to float64) (part line) {
	segments := len(l) - 1
	on := func(k int, place float64) geom.Vec3 {
		return geom.Segment{A: l[k%segments], B: l[k%segments+1]}.At(place - float64(k))
	}
	part = append(part, on(int(from), from))
	for k := int(from); float64(k) < to; k++ {
		part = append(part, on(k, min(float64(k+1), to)))
	}
	return part
}
