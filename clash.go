package graze

import (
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
	// A and B choose the lines of the two sides, which may overlap.
	A, B Filter
	// Other is the scene of side B. If it is nil, both sides are in one scene.
	Other *Scene
	// Progress, if not nil, is told now and then how many of side A's segments
	// are done, on the goroutine that called Clash.
	Progress func(done, total int)
}

// A Finding is the closest place of one stretch where two lines are too close.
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
	// LinesA and LinesB count the lines of which each side's filter leaves
	// something. A line may be on both sides.
	LinesA, LinesB int
	// Points and Triangles count those that a filter passes. They are left out:
	// [Scene.Closest] measures them.
	Points, Triangles int
	// HasRadii is whether any of the lines has a radius. If not, the distances are
	// between centre lines.
	HasRadii bool
}

// ErrNoLines is wrapped in the error of a [Scene.Clash] with an empty side,
// which would otherwise pass without having checked anything.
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
// Clash uses every core, but calls report, which may be nil, only on the calling
// goroutine. Findings come in order of A's shape and line, and within a line in
// an order that depends on nothing but the scenes and options. They are not
// kept, so there may be any number. Both callbacks may edit the scenes: Clash
// goes on with them as they were. A panic in a filter is raised in the caller.
//
// If report returns false, Clash stops without an error. It fails with the
// context's error, with [ErrNoLines], or with a [JoinLimitError].
// In each case the summary holds what was counted so far.
func (s *Scene) Clash(ctx context.Context, o ClashOptions, report func(Finding) bool) (ClashSummary, error) {
	if err := checkSets(&o.A, &o.B, o.Within); err != nil {
		return ClashSummary{}, err
	}
	if !(o.Join >= 0) {
		return ClashSummary{}, fmt.Errorf("graze: the join tolerance is %g: it must be 0 or more", o.Join)
	}
	c := &clash{
		ClashOptions: o, poll: cancelPoll{ctx: ctx}, report: report, oneScene: o.Other == nil || o.Other == s,
		layersDecide: o.A.Accept == nil && o.B.Accept == nil && slices.Equal(o.A.Planes, o.B.Planes),
		lengths:      [2]arcLengths{{}, {}},
	}
	c.scene = s.Clone()
	c.partners.scene = c.scene
	if !c.oneScene {
		c.partners.scene = o.Other.Clone()
	}
	switch meetsItself := c.countSides(); {
	case c.poll.err != nil:
	case c.summary.LinesA == 0:
		return c.summary, fmt.Errorf("graze: side A has %w", ErrNoLines)
	case c.summary.LinesB == 0:
		return c.summary, fmt.Errorf("graze: side B has %w", ErrNoLines)
	default:
		if meetsItself {
			c.partners.codeLongLines(c.B.layers())
		}
		c.checkRows()
	}
	return c.summary, c.poll.err
}

// A clash is a call of Clash under way. Picture a grid for each pair of lines,
// with a row for each segment on side A and a column for each on side B:
//
//	clash_cell.go     finds the cells of a row that are close enough
//	clash_rounds.go   does so for many rows at once, on all cores
//	clash_stretch.go  joins the cells into stretches, row after row
type clash struct {
	ClashOptions
	scene    *Scene
	partners partners
	oneScene bool
	// layersDecide is set if the two filters differ in nothing but their layers.
	layersDecide bool

	// The rest belongs to the calling goroutine.
	poll        cancelPoll
	report      func(Finding) bool
	stopped     bool // by report
	summary     ClashSummary
	done, total int // segments of side A
	lengths     [2]arcLengths
}

func (c *clash) over() bool { return c.stopped || c.poll.cancelled() }

// countSides fills in what the summary says of the two sides. It also reports
// whether a long line of side A would be in the way of its own searches.
func (c *clash) countSides() (meetsItself bool) {
	var last lineID
	c.scene.members(&c.poll, &c.A, func(e *candidate) bool {
		c.count(e, &c.summary.LinesA, &last)
		if e.kind == KindLine {
			c.total++
		}
		meetsItself = meetsItself || c.oneScene && e.segment >= longLine && e.shape.layers&c.B.layers() != 0
		return true
	})
	last = lineID{}
	c.partners.scene.members(&c.poll, &c.B, func(e *candidate) bool {
		counted := c.oneScene && e.kind != KindLine && c.A.passes(e, c.A.kinds()) && member{e, &c.A}.remains()
		if !counted {
			c.count(e, &c.summary.LinesB, &last)
		}
		return true
	})
	return meetsItself
}

func (c *clash) count(e *candidate, lines *int, last *lineID) {
	switch {
	case e.kind == KindPoint:
		c.summary.Points++
	case e.kind == KindTriangle:
		c.summary.Triangles++
	case e.lineID() != *last:
		*last = e.lineID()
		*lines++
	}
	c.summary.HasRadii = c.summary.HasRadii || e.kind == KindLine && e.radius > 0
}

// emit counts or reports a stretch that can grow no further.
func (c *clash) emit(s *stretch) {
	switch {
	case s.best.mirrored || c.over():
	case s.joint:
		c.summary.Joints++
	default:
		c.summary.Findings++
		if c.report != nil {
			near := &s.best.near
			c.stopped = !c.report(Finding{
				pairAt(s.row.element(), s.best.element(), near),
				c.lengths[0].along(s.row, near.S), c.lengths[1].along(s.best.segmentRef, near.T),
			})
		}
	}
}
