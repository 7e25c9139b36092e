package graze

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/exact"
)

// A profile is a function along one line that changes no faster than the line is
// long. Sampling it bounds the stretches where it is within a limit, by no means
// that the library shares.
type profile struct {
	line             []modelSegment
	value            func(*modelSegment, geom.Vec3) float64
	limit            float64
	slack, tolerance float64 // of any value, and of a least one
	cyclic           bool
	// jumps is set if the value also jumps, as at a plane that cuts a solid.
	jumps bool
}

// A reading is a sample of a profile, or the least place of a stretch that was reported.
type reading struct {
	at, value, step float64
	reported        bool
}

func (p *profile) readings(t *testing.T, hits []Pair) (all []reading) {
	const steps = 12
	for i := range p.line {
		m := &p.line[i]
		if i > 0 && (p.line[i-1].segment != m.segment-1 || p.line[i-1].kept.to < 1 || m.kept.from > 0) {
			all = append(all, reading{value: math.Inf(1)})
		}
		start, step := len(all), m.axis.B.Sub(m.axis.A).Len()/steps
		for j := range steps + 1 {
			u := float64(j) / steps
			all = append(all, reading{at: m.kept.at(u), value: p.value(m, m.axis.At(u)), step: step})
		}
		for _, hit := range hits {
			if hit.A.Segment != m.segment {
				continue
			}
			there := p.value(m, m.ends().At(hit.A.T))
			wrong := math.Abs(there-hit.Distance) > p.slack && !p.jumps
			if wrong || hit.Distance > p.limit || hit.A.Point.Sub(m.ends().At(hit.A.T)).Len() > p.slack {
				t.Fatalf("got %+v within %g, but the value there is %g", hit, p.limit, there)
			}
			all = append(all, reading{hit.A.T, hit.Distance, step, true})
		}
		slices.SortStableFunc(all[start:], func(x, y reading) int { return cmp.Compare(x.at, y.at) })
	}
	// A closed line is read from its greatest value on.
	if last := p.line[len(p.line)-1]; p.cyclic && last.closed && last.next >= 0 {
		top := 0
		for i := range all {
			if all[i].value > all[top].value {
				top = i
			}
		}
		all = slices.Concat(all[top:], all[:top])
	}
	return all
}

// hold requires one hit for each stretch, at its least. A hit's A is on the line.
func (p *profile) hold(t *testing.T, what string, hits []Pair) {
	t.Helper()
	sampled, reported, mayHaveEnded := math.Inf(1), math.Inf(1), true
	for _, r := range append(p.readings(t, hits), reading{value: math.Inf(1)}) {
		switch {
		case r.reported && !mayHaveEnded && !p.jumps && r.value+r.step < p.limit-p.slack:
			t.Fatalf("%s: one stretch is reported twice in %+v", what, hits)
		case r.reported:
			reported, mayHaveEnded = min(reported, r.value), false
		case r.value > p.limit+p.slack:
			if sampled < p.limit-p.slack && reported > sampled+p.slack+p.tolerance {
				t.Fatalf("%s: a stretch reaches %g, but %g is reported in %+v", what, sampled, reported, hits)
			}
			sampled, reported = math.Inf(1), math.Inf(1)
		default:
			sampled = min(sampled, r.value)
		}
		mayHaveEnded = mayHaveEnded || r.value+r.step >= p.limit-p.slack
	}
}

// eachLine calls visit with the segments of each line or point of a side.
func eachLine(side []modelSegment, visit func([]modelSegment)) {
	for len(side) > 0 {
		n := 1
		for n < len(side) && side[n].lineID() == side[0].lineID() {
			n++
		}
		visit(side[:n])
		side = side[n:]
	}
}

func onLine(pairs []Pair, line lineID) []Pair {
	return slices.DeleteFunc(slices.Clone(pairs), func(p Pair) bool { return lineID{p.A.Shape, p.A.Line} != line })
}

// tame returns the world without its outliers, whose rounding would hide any fault.
func (w *world) tame() *world {
	tame := *w
	tame.roam()
	tame.uneven, tame.sites = false, nil
	return &tame
}

func (w *world) strip() Shape {
	vertices, indices := w.line(oneOf(w, 3, 12, 30)), []int{}
	for i := 2; i < len(vertices); i++ {
		indices = append(indices, i-2, i-1, i)
	}
	return Shape{Geometry: Mesh(vertices, indices), Transform: oneOf(w, geom.Mat4{}, w.transform()), Layers: 3, Tag: w.IntN(100)}
}

func (w *world) meshes(t *testing.T, s *Scene, n int, closed bool) map[ID]*voxelSolid {
	meshes := map[ID]*voxelSolid{}
	for range n {
		if closed {
			solid := w.voxels(oneOf(w, 1, 2, 2, 3))
			meshes[mustAdd(t, s, solid.shape)] = solid
		} else {
			meshes[mustAdd(t, s, w.strip())] = nil
		}
	}
	return meshes
}

func TestClashWithMeshesAgreesWithSamples(t *testing.T) {
	findings, inside := 0, 0
	eachWorld(t, 24, func(t *testing.T, w *world) {
		w = w.tame()
		s := new(Scene)
		o := ClashOptions{
			Within: oneOf(w, -0.03125, 0, 0.01, 0.125, 0.5) * w.unit, A: w.filter(), B: w.filter(),
			KindsA: KindLine | KindPoint, KindsB: KindTriangle, Solid: w.chance(0.5), AcceptPair: w.acceptPair(),
		}
		o.A.Kinds, o.B.Kinds, o.A.Layers, o.B.Layers = 0, 0, 0, oneOf[uint64](w, 0, 0, 2)
		meshes := w.meshes(t, s, oneOf(w, 1, 2), o.Solid)
		loop := []geom.Vec3{w.point(), w.point(), w.point()}
		lines := [][]geom.Vec3{w.line(6), append(loop, loop[0]), {w.point(), w.point()}, {w.point()}, {w.point()}}
		mustAdd(t, s, Shape{Geometry: Polylines(lines), Radius: oneOf(w, 0, 0, 0.0625) * w.unit, Transform: oneOf(w, geom.Mat4{}, w.transform()), Tag: 0})

		what := fmt.Sprintf("clash with %+v", o)
		got := agree(t, s, linear(s), what, func(s *Scene) clashOutcome { return clashOf(t, s, o) })
		holdExchanged(t, s, o, got.Findings)
		side, _ := modelSide(s, o.A, o.KindsA)
		for id, solid := range meshes {
			var pairs []Pair
			for _, f := range got.Findings {
				if f.B.Shape == id {
					pairs, findings = append(pairs, f.Pair), findings+1
				}
				if f.B.Shape == id && f.Distance < -0.07*w.unit {
					inside++
				}
			}
			triangles, partners := ofShape(elementsOf(s, o.B), id), map[*modelSegment][]candidate{}
			value := func(m *modelSegment, p geom.Vec3) float64 {
				if partners[m] == nil {
					partners[m] = slices.DeleteFunc(slices.Clone(triangles), func(c candidate) bool {
						return o.AcceptPair != nil && !o.AcceptPair(m.element(), c.element())
					})
				}
				return solid.signedDistance(p, partners[m], &o.B) - m.radius
			}
			// With triangles left out, the sign changes where the distance is not 0.
			jumps := o.Solid && (o.B.Planes != nil || o.B.Accept != nil || o.AcceptPair != nil)
			eachLine(side, func(line []modelSegment) {
				p := profile{line, value, o.Within, w.rounding(), 0, true, jumps}
				if !jumps || !w.grid && !w.flat {
					p.hold(t, what, onLine(pairs, line[0].lineID()))
				}
			})
		}
	})
	if findings < 40 || inside < 2 {
		t.Errorf("only %d findings, %d of them inside", findings, inside)
	}
}

// holdExchanged requires the same findings with the sides exchanged.
func holdExchanged(t *testing.T, s *Scene, o ClashOptions, want []Finding) {
	t.Helper()
	o.A, o.B, o.KindsA, o.KindsB = o.B, o.A, o.KindsB, o.KindsA
	if accept := o.AcceptPair; accept != nil {
		o.AcceptPair = func(a, b Element) bool { return accept(b, a) }
	}
	got := clashOf(t, s, o).Findings
	for i, f := range got {
		got[i] = Finding{Pair{f.B, f.A, f.Distance}, f.AlongB, f.AlongA}
	}
	if !slices.Equal(got, want) {
		t.Fatalf("exchanged:\n got %+v\nwant %+v", got, want)
	}
}

func TestClashOfAllKindsAgreesWithScan(t *testing.T) {
	eachWorld(t, 2, func(t *testing.T, w *world) {
		s, o := w.scene(t), w.clashOptions()
		w.meshes(t, s, 2, false)
		o.KindsA, o.KindsB, o.A = anyKind, anyKind, w.few(s, o.A, 60)
		agree(t, s, linear(s), fmt.Sprintf("clash with %+v", o), func(s *Scene) clashOutcome { return clashOf(t, s, o) })
	})
}

func TestClashOfMeshPairs(t *testing.T) {
	deep := 0
	eachWorld(t, 2, func(t *testing.T, w *world) {
		w = w.tame()
		s := new(Scene)
		o := ClashOptions{Within: oneOf(w, 0, 0.125, 0.5) * w.unit, KindsA: KindTriangle, KindsB: KindTriangle, Solid: w.chance(0.6)}
		o.B.Accept = oneOf(w, nil, func(Element) bool { return true })
		meshes, all := w.meshes(t, s, 3, o.Solid), elementsOf(s, Filter{})
		got := agree(t, s, linear(s), "mesh pairs", func(s *Scene) clashOutcome { return clashOf(t, s, o) }).Findings
		for _, ids := range [][2]ID{{1, 2}, {1, 3}, {2, 3}} {
			want := math.Inf(1)
			for _, from := range []int{0, 1} {
				others := ofShape(all, ids[1-from])
				for _, c := range ofShape(all, ids[from]) {
					for _, edge := range edgesOf(c.corners()) {
						want = min(want, meshes[ids[1-from]].signedDistance(edge.At(oneOf(w, 0, w.Float64())), others, &Filter{}))
					}
				}
			}
			if len(got) == 0 || got[0].A.Shape != ids[0] || got[0].B.Shape != ids[1] {
				if want < o.Within-w.rounding() {
					t.Fatalf("meshes %v come within %g, but are not next in %+v", ids, want, got)
				}
				continue
			}
			f := got[0]
			a, b := ofShape(all, ids[0]), ofShape(all, ids[1])
			there := exact.Distance(exact.Triangle(a[f.A.Line].corners()), exact.Triangle(b[f.B.Line].corners()))
			if f.Distance < 0 {
				deep++
				there = min(meshes[ids[1]].signedDistance(f.A.Point, b, &Filter{}), meshes[ids[0]].signedDistance(f.B.Point, a, &Filter{}))
			}
			if f.Distance > min(o.Within, want+w.rounding()) || there > f.Distance+w.rounding() || f.Distance >= 0 && there < f.Distance-w.rounding() ||
				math.Abs(f.A.Point.Sub(f.B.Point).Len()-math.Abs(f.Distance)) > w.rounding() {
				t.Fatalf("got %+v, where the distance is %g; samples reach %g", f, there, want)
			}
			got = got[1:]
		}
		if len(got) > 0 {
			t.Fatalf("also got %+v", got)
		}
	})
	if deep == 0 {
		t.Error("no mesh entered another")
	}
}

// terrain returns a mesh of n × n squares, from the origin to (side, side).
func terrain(n int, side float64, height func(x, y float64) float64) *Geometry {
	var vertices []geom.Vec3
	var indices []int
	for i := range (n + 1) * (n + 1) {
		column, row := i%(n+1), i/(n+1)
		x, y := side*float64(column)/float64(n), side*float64(row)/float64(n)
		vertices = append(vertices, v3(x, y, height(x, y)))
		if column < n && row < n {
			indices = append(indices, i, i+1, i+n+2, i, i+n+2, i+n+1)
		}
	}
	return Mesh(vertices, indices)
}

func level(_, _ float64) float64 { return 0 }

func TestClashWithMeshesByHand(t *testing.T) {
	floor := Shape{Geometry: terrain(7, 1, level), Transform: geom.Scaling(v3(8, 8, 1))}
	stock := cuboid(v3(0, 0, 0), v3(20, 10, 10))
	line := func(vertices ...geom.Vec3) Shape { return Shape{Geometry: Polyline(vertices)} }
	type found struct{ distance, along float64 }
	for _, c := range []struct {
		name string
		a, b Shape
		o    ClashOptions
		want []found
	}{
		{"level above a floor", line(v3(-2, 3, 1), v3(0.5, 3, 1), v3(9, 3, 1)), floor, ClashOptions{Within: 1}, []found{{1, 2}}},
		{"in a floor", line(v3(-2, 3, 0), v3(9, 3, 0)), floor, ClashOptions{}, []found{{0, 2}}},
		{"two dips", line(v3(1, 1, 0.5), v3(1, 1, 3.5), v3(1, 5, 0.5)), floor, ClashOptions{Within: 1}, []found{{0.5, 0}, {0.5, 8}}},
		{"across a seam", line(v3(1, 1, 0.5), v3(1, 1, 3.5), v3(1, 5, 3.5), v3(1, 1, 0.5)), floor, ClashOptions{Within: 1}, []found{{0.5, 0}}},
		{"a point", line(v3(4, 4, 0.5)), floor, ClashOptions{Within: 3}, []found{{0.5, 0}}},
		{"in and out of a shell", line(v3(-4, 5, 5), v3(28, 5, 5)), stock, ClashOptions{Within: 1}, []found{{0, 4}, {0, 24}}},
		{"through a solid", line(v3(10, 5, -3), v3(10, 5, 13)), stock, ClashOptions{Solid: true}, []found{{-5, 8}}},
		{"within a shell", line(v3(10, 5, 2), v3(10, 5, 4)), stock, ClashOptions{}, nil},
		{"within a solid", line(v3(10, 5, 2), v3(10, 5, 4)), stock, ClashOptions{Solid: true}, []found{{-4, 2}}},
		{"just deep enough", line(v3(10, 5, 2), v3(10, 5, 4)), stock, ClashOptions{Solid: true, Within: -4}, []found{{-4, 2}}},
		{"deep twice", line(v3(10, 5, 4), v3(10, 5, 1), v3(10, 5, 3)), stock, ClashOptions{Solid: true, Within: -2}, []found{{-4, 0}, {-3, 5}}},
		{"on a solid", line(v3(1, 5, 10), v3(9, 5, 10)), stock, ClashOptions{Solid: true}, []found{{0, 0}}},
		{"a solid within a solid", cuboid(v3(5, 4, 1), v3(6, 5, 2)), stock, ClashOptions{Solid: true}, []found{{-2, 0}}},
		{"a solid around a solid", stock, cuboid(v3(5, 4, 1), v3(6, 5, 2)), ClashOptions{Solid: true}, []found{{-2, 0}}},
		{"a shell within a shell", cuboid(v3(5, 4, 1), v3(6, 5, 2)), stock, ClashOptions{Within: 3}, []found{{1, 0}}},
		{"a solid on a solid", cuboid(v3(5, 4, 10), v3(6, 5, 12)), stock, ClashOptions{Solid: true, Within: -0.01}, nil},
	} {
		s, done, total := new(Scene), 0, -1
		mustAdd(t, s, c.a)
		mustAdd(t, s, c.b)
		c.o.KindsA, c.o.KindsB, c.o.Progress = anyKind, anyKind, func(d, t int) { done, total = d, t }
		// Each pair is then met both ways round, and must still be reported once.
		for _, c.o.B.Accept = range []func(Element) bool{nil, func(Element) bool { return true }} {
			var got []found
			for _, f := range clashOf(t, s, c.o).Findings {
				got = append(got, found{f.Distance, f.AlongA})
			}
			same := func(x, y found) bool { return math.Abs(x.distance-y.distance)+math.Abs(x.along-y.along) < 1e-12 }
			if !slices.EqualFunc(got, c.want, same) || done != total {
				t.Errorf("%s: got %v after %d of %d, want %v", c.name, got, done, total, c.want)
			}
		}
	}
}

func TestNoLineSlipsBetweenTriangles(t *testing.T) {
	eachWorld(t, 1, func(t *testing.T, w *world) {
		w = w.tame()
		s, tilt := new(Scene), geom.Rotation(w.direction(), w.Float64()).Mul(geom.Scaling(v3(w.unit, w.unit, w.unit)))
		place, lines := geom.Translation(w.offset).Mul(tilt), [][]geom.Vec3{}
		for range 300 {
			along := oneOf(w, 0.5, 0.1+0.8*w.Float64())
			at, across := v3(along, oneOf(w, along, 0.5), 0), v3(w.Float64(), w.Float64(), 0.1+w.Float64())
			lines = append(lines, []geom.Vec3{at.Sub(across), at.Add(across)})
		}
		mustAdd(t, s, Shape{Geometry: terrain(2, 1, level), Transform: place})
		mustAdd(t, s, Shape{Geometry: Polylines(lines), Transform: place})
		for i, f := range append(clashOf(t, s, ClashOptions{KindsB: KindTriangle}).Findings, Finding{Pair: Pair{A: Hit{Element: Element{Line: 300}}}}) {
			if f.A.Line != i {
				t.Fatalf("finding %d is on line %d: each should have one", i, f.A.Line)
			}
		}
	})
}

func TestClashAgainstWhatCameEarlier(t *testing.T) {
	// The second line passes the travel at 1 before it, and at 0.25 after it.
	s := asOneShape(t, [][]geom.Vec3{inPlane(0, 0, 8, 0), inPlane(0, 2, 4, 1, 8, 0.25)})
	when := map[[2]int]int{{1, 0}: 1, {0, 0}: 2, {1, 1}: 3}
	got := clashOf(t, s, ClashOptions{
		Within: 1.5, A: Filter{Accept: func(e Element) bool { return e.Line == 0 }},
		AcceptPair: func(a, b Element) bool { return when[[2]int{b.Line, b.Segment}] < when[[2]int{a.Line, a.Segment}] },
	}).Findings
	if len(got) != 1 || got[0].Distance != 1 || got[0].B.Segment != 0 {
		t.Errorf("got %+v", got)
	}
}

func TestClashSummaryOfKinds(t *testing.T) {
	s := asOneShape(t, [][]geom.Vec3{inPlane(0, 3, 1, 3, 2, 3), inPlane(5, 5), inPlane(6, 6)})
	mustAdd(t, s, Shape{Geometry: terrain(1, 1, level)})
	for _, c := range []struct {
		a, b Kind
		want ClashSummary
	}{
		{anyKind, anyKind, ClashSummary{LinesA: 1, LinesB: 1, PointsA: 2, PointsB: 2, MeshesA: 1, MeshesB: 1}},
		{KindPoint, KindTriangle, ClashSummary{PointsA: 2, MeshesB: 1, Lines: 1, Points: 2, Triangles: 2}},
		{0, anyKind, ClashSummary{LinesA: 1, LinesB: 1, PointsB: 2, MeshesB: 1, Points: 2, Triangles: 2}},
	} {
		if got, err := s.Clash(t.Context(), ClashOptions{KindsA: c.a, KindsB: c.b}, nil); got != c.want || err != nil {
			t.Errorf("%v against %v:\n got %+v, %v\nwant %+v", c.a, c.b, got, err, c.want)
		}
	}
}
