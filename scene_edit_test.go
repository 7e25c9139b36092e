package graze

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/graze/graze/geom"
)

var unitX = []geom.Vec3{{}, {X: 1}}

func TestBadShapesAreRefused(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	long := make([]geom.Vec3, 100_000)
	long[70_000].Z = -inf
	for want, shape := range map[string]Shape{
		"line 0: vertex 1 is (NaN, 0, 0)":    {Geometry: Polyline([]geom.Vec3{{}, {X: nan}})},
		"line 2: vertex 70000 is (0, 0, -In": {Geometry: Polylines([][]geom.Vec3{unitX, nil, long})},
		"vertex 0 is (1e+200":                {Geometry: Points([]geom.Vec3{{X: 1e200}})},
		"triangle 0: index 2 is not one of":  {Geometry: Mesh(unitX, []int{0, 1, 2})},
		"index -1":                           {Geometry: Mesh(unitX, []int32{0, 1, -1})},
		"2 indices":                          {Geometry: Mesh(unitX, []uint16{0, 1})},
		"1 radii for 2 vertices":             {Geometry: Polyline(unitX).WithRadii([]float64{1})},
		"vertex 1: the radius is -1":         {Geometry: Polyline(unitX).WithRadii([]float64{1, -1})},
		"a mesh cannot have radii":           {Geometry: Mesh(unitX, []int{0, 1, 1}).WithRadii([]float64{1, 1})},
		"tolerance":                          {Geometry: Bezier(unitX, 0)},
		"the radius is NaN":                  {Radius: nan},
		"the width is +Inf":                  {Width: inf},
		"row-major":                          {Transform: geom.RowMajor(geom.Translation(v3(1, 2, 3)))},
		"not finite":                         {Transform: geom.Translation(v3(nan, 0, 0))},
		"beyond":                             {Geometry: Polyline([]geom.Vec3{{X: 1e100}}), Transform: geom.Scaling(v3(1e100, 1, 1))},
		"parent 99: no such shape":           {Parent: 99},
	} {
		var s Scene
		id := mustAdd(t, &s, Shape{Geometry: Polyline(unitX)})
		before, _ := s.Shape(id)
		_, addError := s.Add(shape)
		for _, err := range []error{addError, s.Set(id, shape)} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got error %v, want one with %q", err, want)
			}
		}
		if after, _ := s.Shape(id); s.Len() != 1 || after != before {
			t.Errorf("%q changed the scene", want)
		}
	}
}

func TestFailureInADescendantChangesNothing(t *testing.T) {
	var s Scene
	parent := mustAdd(t, &s, Shape{Geometry: Polyline(unitX)})
	mustAdd(t, &s, Shape{Geometry: Polyline([]geom.Vec3{{Y: 1e100}}), Parent: parent})
	before := s.NearestAll(nil, v3(1, 1, 1), NearestOptions{})
	if err := s.SetTransform(parent, geom.Scaling(v3(2, 1e100, 2))); err == nil || !strings.Contains(err.Error(), "descendant 2") {
		t.Errorf("got error %v", err)
	}
	if after := s.NearestAll(nil, v3(1, 1, 1), NearestOptions{}); len(after) != 2 || !reflect.DeepEqual(before, after) {
		t.Errorf("the scene went from %v to %v", before, after)
	}
}

func TestBadEditsAreRefused(t *testing.T) {
	var s Scene
	line, group := mustAdd(t, &s, Shape{Geometry: Polyline(unitX)}), mustAdd(t, &s, Shape{})
	_, along := s.Along(Hit{Element: Element{Shape: line, Kind: KindLine, Segment: 1}})
	for want, err := range map[string]error{
		"shape 7: no such shape": s.Remove(7),
		"no line 1 among its 1":  s.MoveVertex(line, 1, 0, geom.Vec3{}),
		"no line 0 among its 0":  s.MoveVertex(group, 0, 0, geom.Vec3{}),
		"no vertex -1":           s.MoveVertex(line, 0, -1, geom.Vec3{}),
		"vertex 1 is (NaN":       s.MoveVertex(line, 0, 1, v3(math.NaN(), 0, 0)),
		"never issued":           s.Restore(7, Shape{}),
		"already":                s.Restore(line, Shape{}),
		"the shape itself":       s.SetParent(line, line),
		"segment 1":              along,
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want one with %q", err, want)
		}
	}
}

func TestDeepHierarchy(t *testing.T) {
	const depth = 100_000
	var s Scene
	var last ID
	for range depth {
		last = mustAdd(t, &s, Shape{Parent: last, Transform: geom.Translation(v3(0, 1, 0))})
	}
	must(t, s.SetGeometry(last, Polyline(unitX)))
	must(t, s.SetTransform(1, geom.Translation(v3(0, 2, 0))))
	if hit, _ := s.Nearest(geom.Vec3{}, NearestOptions{}); hit.Distance != depth+1 {
		t.Errorf("the line is %g away", hit.Distance)
	}
	if s.SetParent(1, last) == nil {
		t.Error("a cycle was accepted")
	}
	must(t, s.Remove(1))
	if s.Len() != 0 || s.shapes.root != nil || s.trees[lineTree].Len() != 0 {
		t.Errorf("%d shapes are left", s.Len())
	}
}

func TestLargeGeometryIsNotCopied(t *testing.T) {
	g := Polyline(make([]geom.Vec3, 100_000))
	var s Scene
	mustAdd(t, &s, Shape{Geometry: g})
	before := heapInUse()
	for i := range 100 {
		mustAdd(t, &s, Shape{Geometry: g, Transform: geom.Translation(v3(float64(i), 0, 0))})
	}
	if grown := heapInUse() - before; grown > 1e6 || s.Len() != 101 {
		t.Errorf("100 placements of 2.4 MB took %.0f bytes", grown)
	}
}

func TestMoveVertexLeavesOtherShapesAlone(t *testing.T) {
	square := Loop([]geom.Vec3{{}, {X: 1}, {X: 1, Y: 1}, {Y: 1}})
	var s Scene
	moved, other := mustAdd(t, &s, Shape{Geometry: square}), mustAdd(t, &s, Shape{Geometry: square})
	must(t, s.MoveVertex(moved, 0, 0, v3(-1, -1, 0)))
	for id, corner := range map[ID]geom.Vec3{moved: v3(-1, -1, 0), other: {}} {
		shape, _ := s.Shape(id)
		if line := shape.Geometry.AppendLine(nil, 0); len(line) != 5 || line[0] != corner || line[4] != corner {
			t.Errorf("shape %d is %v", id, line)
		}
	}
}

func TestBoundsAndAlong(t *testing.T) {
	var s Scene
	if !s.Bounds().IsEmpty() {
		t.Error("an empty scene has bounds")
	}
	mustAdd(t, &s, Shape{Geometry: Polyline([]geom.Vec3{{}, {X: 1}, {X: 1, Y: 4}}), Transform: geom.Scaling(v3(3, 1, 1)), Radius: 1})
	mustAdd(t, &s, Shape{Geometry: Points([]geom.Vec3{{X: 99}}), Hidden: true})
	if got, want := s.Bounds(), (geom.Box{Min: v3(-1, -1, -1), Max: v3(4, 5, 1)}); got != want {
		t.Errorf("the bounds are %v, want %v", got, want)
	}
	hit, _ := s.Nearest(v3(9, 1, 0), NearestOptions{})
	if along, err := s.Along(hit.Hit); along != 4 || err != nil || hit.Distance != 5 {
		t.Errorf("%+v is %g along (%v)", hit, along, err)
	}
}
