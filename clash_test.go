package graze

import (
	"context"
	"errors"
	"math"
	"reflect"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
	"github.com/graze/graze/internal/workload"
)

// inPlane returns the line through x, y, x, y… at z = 0.
func inPlane(xy ...float64) (line []geom.Vec3) {
	for p := range slices.Chunk(xy, 2) {
		line = append(line, v3(p[0], p[1], 0))
	}
	return line
}

// divided returns a straight line of n segments.
func divided(from, to geom.Vec3, n int) (line []geom.Vec3) {
	for i := range n + 1 {
		line = append(line, geom.Segment{A: from, B: to}.At(float64(i)/float64(n)))
	}
	return line
}

// lattice returns n sticks along x, and n along y a quarter above them.
func lattice(n int) (lines [][]geom.Vec3) {
	for i := range n {
		at, end := float64(i), float64(n)
		lines = append(lines, inPlane(-1, at, end, at), []geom.Vec3{v3(at, -1, 0.25), v3(at, end, 0.25)})
	}
	return lines
}

func TestClashByHand(t *testing.T) {
	rail, square := inPlane(0, 0, 4, 0, 8, 0), inPlane(0, 0, 4, 0, 4, 4, 0, 4, 0, 0)
	hairpin := inPlane(1, 1, 4, 5, 7, 0.5)
	for _, c := range []struct {
		name      string
		a, b      []geom.Vec3
		o         ClashOptions
		distances []float64
		joints    int
	}{
		{"crossing", rail, inPlane(2, -1, 2, 1), ClashOptions{}, []float64{0}, 0},
		{"crossing at a vertex of both", rail, inPlane(4, -1, 4, 0, 4, 1), ClashOptions{}, []float64{0}, 0},
		{"T joint", rail, inPlane(4, 0, 4, 3), ClashOptions{Within: 1}, nil, 1},
		{"end to end", rail, inPlane(9, 3, 8, 0), ClashOptions{Within: 1}, nil, 1},
		{"end on the middle of a segment", rail, inPlane(2, 0, 2, 3), ClashOptions{Within: 1}, []float64{0}, 0},
		{"joint, then a return", rail, inPlane(4, 0, 4, 3, 7, 0.5), ClashOptions{Within: 1}, []float64{0.5}, 1},
		{"beyond the join tolerance", rail, inPlane(4, 0.5, 4, 3), ClashOptions{Within: 1, Join: 0.25}, []float64{0.5}, 0},
		{"at the join tolerance", rail, inPlane(4, 0.5, 4, 3), ClashOptions{Within: 1, Join: 0.5}, nil, 1},
		{"parallel run", rail, divided(v3(0, 1, 0), v3(8, 1, 0), 32), ClashOptions{Within: 1}, []float64{1}, 0},
		{"just too far", rail, inPlane(0, 1, 8, 1), ClashOptions{Within: math.Nextafter(1, 0)}, nil, 0},
		{"two approaches", rail, hairpin, ClashOptions{Within: 1}, []float64{0.5, 1}, 0},
		{"two approaches in neighbouring cells", inPlane(0, 0, 8, 0), hairpin, ClashOptions{Within: 4}, []float64{0.5, 1}, 0},
		{"two approaches that merge", rail, hairpin, ClashOptions{Within: 5}, []float64{0.5}, 0},
		{"across a seam", square, inPlane(-1, 2, -1, -0.5, 2, -0.5), ClashOptions{Within: 1.25}, []float64{0.5}, 0},
		{"loop in a loop", square, inPlane(3, 3, 1, 3, 1, 1, 3, 1, 3, 3), ClashOptions{Within: 1.5}, []float64{1}, 0},
		{"a seam is no end", square, inPlane(-1, 1, 0, 0, 1, -1), ClashOptions{}, []float64{0}, 0},
		{"an end on a seam", square, inPlane(0, 0, -1, -1), ClashOptions{}, nil, 1},
		{"repeated vertices", inPlane(0, 0, 4, 0, 4, 0, 4, 0, 8, 0), inPlane(4, 1, 4, 1), ClashOptions{Within: 2}, []float64{1}, 0},
		{"a line that crosses itself", inPlane(0, 0, 2, 2, 2, 0, 0, 2), inPlane(9, 9, 9, 8), ClashOptions{Within: 1}, nil, 0},
	} {
		for _, lines := range [][][]geom.Vec3{{c.a, c.b}, {c.b, c.a}} {
			s := asManyShapes(t, lines)
			got := holdClash(t, s, linear(s), c.o, false)
			var distances []float64
			for _, f := range got.Findings {
				distances = append(distances, f.Distance)
			}
			slices.Sort(distances)
			if !slices.Equal(distances, c.distances) || got.Summary.Joints != c.joints {
				t.Errorf("%s: got %v and %d joints, want %v and %d", c.name, distances, got.Summary.Joints, c.distances, c.joints)
			}
		}
	}
}

func TestClashBetweenScenesHasNoJoints(t *testing.T) {
	s, other := asOneShape(t, [][]geom.Vec3{inPlane(0, 0, 4, 0, 8, 0)}), asOneShape(t, [][]geom.Vec3{inPlane(4, 3, 4, 0)})
	line := Element{Shape: 1, Kind: KindLine}
	want := clashOutcome{
		Findings: []Finding{{Pair{Hit{line, 1, v3(4, 0, 0)}, Hit{line, 1, v3(4, 0, 0)}, 0}, 4, 3}},
		Summary:  ClashSummary{Findings: 1, LinesA: 1, LinesB: 1},
	}
	if got := clashOf(t, s, ClashOptions{Within: 1, Other: other}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
	if got := clashOf(t, s, ClashOptions{Within: 1, Other: s}); got.Findings != nil {
		t.Errorf("a line clashed with itself: %+v", got)
	}
}

func TestClashSidesThatOverlap(t *testing.T) {
	// The lines cross at x = 2 and x = 6, in their first and second segments.
	s := asOneShape(t, [][]geom.Vec3{inPlane(0, 0, 4, 0, 8, 0), inPlane(0, -1, 4, 1, 8, -1)})
	left := Filter{Planes: []geom.Plane{{Point: v3(3, 0, 0), Normal: v3(-1, 0, 0)}}}
	only := func(line int) Filter { return Filter{Accept: func(e Element) bool { return e.Line == line }} }
	diagonal := func(on bool) Filter { return Filter{Accept: func(e Element) bool { return e.Line == e.Segment == on }} }
	for name, c := range map[string]struct {
		a, b  Filter
		lineA []int
	}{
		"all against all":     {Filter{}, Filter{}, []int{0, 0}},
		"later against all":   {only(1), Filter{}, []int{1, 1}},
		"cut against uncut":   {left, Filter{}, []int{0}},
		"each line each role": {diagonal(true), diagonal(false), []int{0, 1}},
	} {
		var lineA []int
		for _, f := range clashOf(t, s, ClashOptions{Within: 0.1, A: c.a, B: c.b}).Findings {
			lineA = append(lineA, f.A.Line)
		}
		if !slices.Equal(lineA, c.lineA) {
			t.Errorf("%s: side A's lines are %v, want %v", name, lineA, c.lineA)
		}
	}
}

func TestClashSummary(t *testing.T) {
	s := asOneShape(t, [][]geom.Vec3{inPlane(0, 0, 1, 0, 2, 0), inPlane(0, 1, 2, 1), inPlane(5, 5)})
	mustAdd(t, s, Shape{Geometry: Mesh(inPlane(0, 0, 1, 0, 0, 1), []int{0, 1, 2, 2, 1, 0}), Radius: 1})
	mustAdd(t, s, Shape{Geometry: Polyline(inPlane(0, 2, 2, 2)), Radius: 0.5, Layers: 2})
	plain := Filter{Layers: 1}
	for _, c := range []struct {
		o    ClashOptions
		want ClashSummary
	}{
		{ClashOptions{Within: 0.5}, ClashSummary{Findings: 1, LinesA: 3, LinesB: 3, Points: 1, Triangles: 2, HasRadii: true}},
		{ClashOptions{A: plain, B: plain}, ClashSummary{LinesA: 2, LinesB: 2, Points: 1, Triangles: 2}},
		{ClashOptions{A: Filter{Layers: 2}, B: plain}, ClashSummary{LinesA: 1, LinesB: 2, Points: 1, Triangles: 2, HasRadii: true}},
		{ClashOptions{A: plain, B: plain, Other: s.Clone()}, ClashSummary{Findings: 2, LinesA: 2, LinesB: 2, Points: 2, Triangles: 4}},
	} {
		if got, err := s.Clash(t.Context(), c.o, nil); got != c.want || err != nil {
			t.Errorf("%+v:\n got %+v, %v\nwant %+v", c.o, got, err, c.want)
		}
	}
}

func TestClashErrors(t *testing.T) {
	s := asOneShape(t, lattice(2))
	for want, o := range map[string]ClashOptions{
		"the distance to look within is NaN":                         {Within: math.NaN()},
		"the join tolerance is NaN: it must be 0 or more":            {Join: math.NaN()},
		"the join tolerance is -1: it must be 0 or more":             {Join: -1},
		"a section plane of side B is out of range or has no normal": {B: Filter{Planes: []geom.Plane{{}}}},
		"side A has no lines to check":                               {A: Filter{Planes: []geom.Plane{{Point: v3(9, 0, 0), Normal: v3(1, 0, 0)}}}},
		"side B has no lines to check":                               {Other: new(Scene)},
	} {
		if err := clashOf(t, s, o).Err; err == nil || err.Error() != "graze: "+want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if err := clashOf(t, new(Scene), ClashOptions{}).Err; !errors.Is(err, ErrNoLines) {
		t.Errorf("an empty scene gave %v", err)
	}
}

func TestClashIsTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	// The lattice fills a worker with cells, and the rail takes several rounds of rows.
	const n, railSegments = 190, 3 * workerRows
	s := asOneShape(t, append(lattice(n), divided(v3(-1, 0.5, 0.25), v3(n, 0.5, 0.25), railSegments)))
	var want clashOutcome
	for _, cores := range []int{1, 2, 5} {
		runtime.GOMAXPROCS(cores)
		last := 0
		got := clashOf(t, s, ClashOptions{Within: 0.25, Progress: func(done, total int) {
			if done <= last || total != 2*n+railSegments {
				t.Errorf("progress went from %d to %d of %d", last, done, total)
			}
			last = done
		}})
		if cores == 1 {
			want = got
		}
		if len(got.Findings) != n*n+n || last != 2*n+railSegments || got.Summary != want.Summary || !slices.Equal(got.Findings, want.Findings) {
			t.Errorf("on %d cores: %+v after %d segments, or other findings than on one", cores, got.Summary, last)
		}
	}
}

func TestClashStops(t *testing.T) {
	s, o := asOneShape(t, lattice(30)), ClashOptions{Within: 0.5}
	if got, err := s.Clash(t.Context(), o, func(Finding) bool { return false }); got.Findings != 1 || err != nil {
		t.Errorf("stopped at once: %+v, %v", got, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if got, err := s.Clash(ctx, o, func(Finding) bool { cancel(); return true }); got.Findings > 256 || !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled at the first of 900 findings: %+v, %v", got, err)
	}
	if got, err := s.Clash(ctx, o, nil); got.Findings > 0 || !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled beforehand: %+v, %v", got, err)
	}
}

func TestClashIsCancelledInTheMiddleOfARound(t *testing.T) {
	const n = 300
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var calls atomic.Int64
	got, err := asOneShape(t, lattice(n)).Clash(ctx, ClashOptions{Within: 0.5, B: Filter{Accept: func(Element) bool {
		if calls.Add(1) == 10*n {
			cancel()
		}
		return true
	}}}, nil)
	if got.Findings > 0 || !errors.Is(err, context.Canceled) || calls.Load() > int64(10*n+512*runtime.GOMAXPROCS(0)) {
		t.Errorf("got %+v, %v after %d calls of the filter", got, err, calls.Load())
	}
}

func TestClashOfALongLinePlacedTwice(t *testing.T) {
	s, rod := new(Scene), Polyline(divided(v3(0, 0, 0), v3(8, 0, 0), 2048))
	mustAdd(t, s, Shape{Geometry: rod, Transform: geom.Translation(v3(-2, 0, 1)), Radius: 0.25})
	mustAdd(t, s, Shape{Geometry: rod, Transform: geom.RowMajor([16]float64{0, 1, 0, 0, 2, 0, 0, -5, 0, 0, 1, 0, 0, 0, 0, 1})})
	got := clashOf(t, s, ClashOptions{Within: 0.76}).Findings
	if len(got) != 1 || got[0].Distance != 0.75 || got[0].AlongA != 2 || got[0].AlongB != 5 {
		t.Errorf("got %+v", got)
	}
}

func TestClashLetsItsCallerEdit(t *testing.T) {
	s := asManyShapes(t, lattice(5))
	got, err := s.Clash(t.Context(), ClashOptions{Within: 0.5}, func(f Finding) bool { return s.SetHidden(f.B.Shape, true) == nil })
	if got.Findings != 25 || err != nil {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestClashPassesOnHowAFilterEnds(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	s := asOneShape(t, workload.Strokes(10_000))
	for want, end := range map[any]func(){"a panic": func() { panic("a panic") }, nil: runtime.Goexit} {
		// The second round is the first that is sure to follow the count.
		var armed atomic.Bool
		ended := make(chan any, 2)
		go func() {
			defer func() { ended <- recover() }()
			clashOf(t, s, ClashOptions{Within: 0.05, Progress: func(int, int) { armed.Store(true) }, B: Filter{Accept: func(Element) bool {
				if armed.Load() {
					end()
				}
				return true
			}}})
			ended <- "a return"
		}()
		if got := <-ended; got != want {
			t.Errorf("ended with %v, want %v", got, want)
		}
	}
}

func TestALongLineIsNotSearchedFromItself(t *testing.T) {
	const n = 20_000
	for name, line := range map[string][]geom.Vec3{
		"fine": divided(v3(0, 0, 0), v3(1, 1, 1), n), "standing still": make([]geom.Vec3, n+1),
	} {
		s := asOneShape(t, [][]geom.Vec3{line, inPlane(0, 0.5, 0, 9)})
		from, own, others := elementsOf(s, Filter{})[n/2], 0, 0
		s.searchPartners(&from, true, bvh.Limit{Value: 2}, &Filter{}, KindLine, func(c *candidate) bvh.Limit {
			own, others = own+1-c.line, others+c.line
			return bvh.Limit{Value: 2}
		})
		if own > n/20 || others == 0 {
			t.Errorf("%s: visited %d of its own segments and %d others", name, own, others)
		}
		for _, b := range []Filter{{}, {Accept: func(e Element) bool { return e.Line == 1 }}} {
			o := ClashOptions{Within: 2, B: b}
			if got := clashOf(t, s, o); len(got.Findings) != 1 {
				t.Errorf("%s: got %+v", name, got)
			}
		}
	}
}
