package graze

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
)

// ClashOptions are the options of [Scene.Clash].
type ClashOptions struct {
	// Within is the greatest distance to report, between surfaces. Zero finds
	// what touches, and a negative distance only tubes that overlap as deeply.
	Within float64
	// Join is how far the end of one line may be from a vertex of another, centre
	// to centre, for the two to share it. It must not be negative.
	Join float64
	// A and B choose the two sides, which may overlap.
	A, B Filter
	// KindsA and KindsB are the kinds to check on each side, joined by |. Zero
	// means only lines. What else a side's filter passes is counted and left out.
	KindsA, KindsB Kind
	// AcceptPair, if not nil, keeps the pairs of elements for which it returns true,
	// as to check a toolpath only against what was laid down before. Stretches are
	// made of those pairs alone. Like a filter, it must be pure.
	AcceptPair func(a, b Element) bool
	// Solid gives the meshes that are checked an inside, where distances are minus
	// the depth. Each must be closed; see [Scene.CheckSolids].
	Solid bool
	// Other is the scene of side B. If it is nil, both sides are in one scene.
	Other *Scene
	// Progress, if not nil, is told now and then how many of side A's elements
	// are done, on the goroutine that called Clash. If side A has meshes, the
	// segments and points of side B may count too.
	Progress func(done, total int)
}

// A Finding is the closest place of one stretch where two lines, points or
// meshes are too close. In a solid it is the deepest place.
type Finding struct {
	Pair
	// AlongA and AlongB are what [Scene.Along] gives for the two hits.
	AlongA, AlongB float64
}

// A ClashSummary says what [Scene.Clash] found, and what it did not look at.
type ClashSummary struct {
	// Findings counts the stretches that were reported, and Joints those that
	// were left out as joints.
	Findings, Joints int
	// LinesA and LinesB count the lines that were checked: those of which each
	// side's filter leaves something. A line may be on both sides.
	LinesA, LinesB int
	// PointsA and PointsB count the points that were checked.
	PointsA, PointsB int
	// MeshesA and MeshesB count the meshes that were checked.
	MeshesA, MeshesB int
	// Lines, Points and Triangles count those that a filter passes, but that were
	// left out as not among the kinds to check.
	Lines, Points, Triangles int
	// HasRadii is whether anything checked has a radius. If not, the distances are
	// between centre lines.
	HasRadii bool
}

// ErrNoLines is wrapped in the error of a [Scene.Clash] or [Scene.Deviation] with
// an empty side, which would otherwise pass without having checked anything.
var ErrNoLines = errors.New("no lines to check")

// Clash reports every stretch where a line of side A and another of side B are
// within a distance of each other. A stretch is a connected set of pairs of
// places, one on each line: a long parallel run is one finding, also across the
// seam of a closed line, and two separate approaches are two.
//
// Within one scene, a line is never checked against itself, and a place that
// both filters pass either way round is reported once, with the earlier line as
// A. A stretch there is a joint, counted but not reported, if it holds a vertex
// that ends one line and is also a vertex of the other, to within Join. An end
// that meets the middle of a segment is a finding, and a closed line has no ends.
//
// Points and meshes are checked if KindsA or KindsB asks for them. A point is a
// line of no length, and a mesh is the triangles of one shape. A line and a mesh
// have a finding for each connected stretch of the line that is close enough, at
// its closest place, the earliest of equals. A point and a mesh have one, and so
// do two meshes. No mesh is checked against itself, or makes a joint. Where the
// sides allow both, the line or point is A and the mesh is B.
//
// With Solid, what is inside a mesh is too close to it, however far from its
// surface. The depth of two meshes is the greatest that any edge of one reaches
// in the other. A depth is right to about 1e-13 of the largest coordinate.
//
// Clash uses every core, but calls report, which may be nil, only on the calling
// goroutine. Findings come in order of A's shape and line, and within a line in
// an order that depends on nothing but the scenes and options. Those whose A is a
// mesh come last, in order of B's line or point, and then of both meshes. They are
// not kept, so there may be any number. Report and Progress may edit the scenes:
// Clash goes on with them as they were. A panic in a filter is raised in the caller.
//
// If report returns false, Clash stops without an error. It fails with the
// context's error, with [ErrNoLines], or with an error that wraps a
// [JoinLimitError] or an [OpenMeshError]. In each case the summary holds what was
// counted so far.
func (s *Scene) Clash(ctx context.Context, o ClashOptions, report func(Finding) bool) (ClashSummary, error) {
	if err := checkSets(&o.A, &o.B, o.Within); err != nil {
		return ClashSummary{}, err
	}
	if !(o.Join >= 0) {
		return ClashSummary{}, fmt.Errorf("graze: the join tolerance is %g: it must be 0 or more", o.Join)
	}
	o.KindsA, o.KindsB = cmp.Or(o.KindsA, KindLine)&o.A.kinds(), cmp.Or(o.KindsB, KindLine)&o.B.kinds()
	c := &clash{
		ClashOptions: o, poll: cancelPoll{ctx: ctx}, report: report, oneScene: o.Other == nil || o.Other == s,
		layersDecide: o.A.Accept == nil && o.B.Accept == nil && o.AcceptPair == nil && slices.Equal(o.A.Planes, o.B.Planes),
	}
	c.scene = s.Clone()
	c.sceneB = c.scene
	if !c.oneScene {
		c.sceneB = o.Other.Clone()
	}
	c.countSides()
	if err := cmp.Or(c.poll.err, c.checkSides()); err != nil {
		return c.summary, err
	}
	sameSides := c.oneScene && c.layersDecide && o.A.layers() == o.B.layers() && o.KindsA == o.KindsB
	bothWays := c.a.triangles > 0 && !sameSides
	c.total = c.a.rows + c.a.triangles
	if bothWays {
		c.total += c.b.rows
	}
	c.checkRows()
	if bothWays {
		c.exchangeSides()
		c.checkRows()
		c.exchangeSides()
	}
	if c.a.triangles > 0 {
		c.checkMeshes()
	}
	return c.summary, c.poll.err
}

// A clash is a call of Clash under way. Picture a grid for each pair of lines,
// with a row for each segment on side A and a column for each on side B. A mesh
// is one column.
//
//	clash_sides.go      counts what is on each side
//	clash_cell.go       finds the cells of a row that are close enough
//	clash_triangles.go  finds those in the columns of meshes
//	clash_rounds.go     does so for many rows at once, on all cores
//	clash_stretch.go    joins the cells into stretches, row after row
//	clash_meshes.go     measures the pairs of meshes, which need no grid
type clash struct {
	ClashOptions
	scene    *Scene
	sceneB   *Scene
	a, b     clashSide
	oneScene bool
	// layersDecide is set if the two filters differ in nothing but their layers.
	layersDecide bool
	// exchanged is set while side B's lines and points are the rows, against side
	// A's meshes. All that is named A or B here has then changed places.
	exchanged bool

	// The rest belongs to the calling goroutine.
	poll        cancelPoll
	report      func(Finding) bool
	stopped     bool // by report
	summary     ClashSummary
	done, total int // elements
}

func (c *clash) over() bool { return c.stopped || c.poll.cancelled() }

func (c *clash) exchangeSides() {
	c.A, c.B, c.KindsA, c.KindsB, c.a, c.b = c.B, c.A, c.KindsB, c.KindsA, c.b, c.a
	c.scene, c.sceneB, c.exchanged = c.sceneB, c.scene, !c.exchanged
}

// accepts applies AcceptPair.
func (c *clash) accepts(a, b *candidate) bool {
	return c.AcceptPair == nil || c.acceptsElements(a.element(), b.element())
}

func (c *clash) acceptsElements(a, b Element) bool {
	if c.exchanged {
		return c.AcceptPair(b, a)
	}
	return c.AcceptPair(a, b)
}

// passesExchanged reports whether a pair is also one with a on side B and b on
// side A, the planes aside.
func (c *clash) passesExchanged(a, b *candidate) bool {
	return c.oneScene && c.A.passes(b, c.KindsA) && c.B.passes(a, c.KindsB) && c.accepts(b, a)
}

func (c *clash) advance(elements int) {
	c.done += elements
	if c.Progress != nil && !c.over() {
		c.Progress(c.done, c.total)
	}
}

// emit counts or reports a stretch that can grow no further.
func (c *clash) emit(s *stretch) {
	near := &s.best.near
	switch {
	case s.best.mirrored || c.over():
	case s.joint:
		c.summary.Joints++
	case c.report == nil:
		c.summary.Findings++
	default:
		b := s.best.element()
		if b.Kind == KindTriangle {
			b.Line = int(s.best.triangle)
		}
		c.send(Finding{pairAt(s.row.element(), b, near), s.row.along(near.S), s.best.along(near.T)})
	}
}

func (c *clash) send(f Finding) {
	if c.exchanged {
		f.A, f.B, f.AlongA, f.AlongB = f.B, f.A, f.AlongB, f.AlongA
	}
	c.summary.Findings++
	c.stopped = c.report != nil && !c.report(f)
}
