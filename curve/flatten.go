package curve

import (
	"fmt"
	"slices"

	"github.com/graze/graze/geom"
)

const (
	// maxSegments is the most segments that one curve may become.
	maxSegments = 1 << 20
	// maxDepth is where halving a parameter interval stops making progress.
	maxDepth = 64
)

var errTooFine = fmt.Errorf("the curve needs more than %d segments at this tolerance", maxSegments)

// A flattener collects the vertices of one curve, with their parameters.
type flattener struct {
	vertices  []geom.Vec3
	params    []float64
	tolerance float64
	halves    [][]weighted // scratch for the first half at each depth
}

// add appends a vertex. The first is left out if the path has one to stand for it.
func (f *flattener) add(p geom.Vec3, t float64) {
	if len(f.params) > 0 || len(f.vertices) == 0 {
		f.vertices = append(f.vertices, p)
	}
	f.params = append(f.params, t)
}

// halve splits a rational Bézier curve, whose parameter runs from start to end,
// until it is flat. It adds the vertices after the first, and overwrites control.
func (f *flattener) halve(control []weighted, start, end float64, depth int) error {
	for ; !f.flat(control); depth++ {
		if depth == maxDepth {
			return errTooFine
		}
		if depth == len(f.halves) {
			f.halves = append(f.halves, nil)
		}
		// De Casteljau's algorithm leaves the second half in control.
		half := slices.Grow(f.halves[depth][:0], len(control))
		for n := len(control); n > 0; n-- {
			half = append(half, control[0])
			reduce(control[:n], 0.5)
		}
		f.halves[depth] = half
		middle := (start + end) / 2
		if err := f.halve(half, start, middle, depth+1); err != nil {
			return err
		}
		start = middle
	}
	if len(f.params) > maxSegments {
		return errTooFine
	}
	f.add(control[len(control)-1].point, end)
	return nil
}

// flat reports whether all control points are within the tolerance of the
// chord. Then so is the curve, which stays in their convex hull.
func (f *flattener) flat(control []weighted) bool {
	start := control[0].point
	chord := control[len(control)-1].point.Sub(start)
	squared := chord.Dot(chord)
	for _, c := range control[1 : len(control)-1] {
		offset := c.point.Sub(start)
		if along := offset.Dot(chord); along > 0 {
			offset = offset.Sub(chord.Scale(min(1, along/squared)))
		}
		if !(offset.Len() <= f.tolerance) {
			return false
		}
	}
	return true
}
