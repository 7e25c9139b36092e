package document

import (
	"context"
	"slices"

	"github.com/graze/graze"
	"github.com/graze/graze/geom"
)

// ClosestOptions narrow [Sides.Closest].
type ClosestOptions struct {
	// KindsA and KindsB keep these kinds on each side, or all if they are zero.
	KindsA, KindsB graze.Kind
	// Join, if not nil, leaves out the lines of one file that are [Joined] to within it.
	Join *float64
}

// Closest is [graze.Scene.Closest].
func (s Sides) Closest(ctx context.Context, options ClosestOptions) (graze.Pair, bool, error) {
	a, b := s.A.Subset, s.B.Subset
	if s.shareLines() {
		// Only one scene knows that a line is not its own partner.
		a, b = a.Filtered(a.Filter), b.Filtered(b.Filter)
	}
	o := graze.ClosestOptions{A: graze.Filter{Kinds: options.KindsA}, B: graze.Filter{Kinds: options.KindsB}}
	sceneA, sceneB := a.index(&o.A), b.index(&o.B)
	o.A, o.B = s.A.limit(o.A), s.B.limit(o.B)
	var scenes pairing
	var err error
	if sceneA == sceneB {
		scenes, err = s.pair(s.A.hasMesh() && includes(options.KindsA, graze.KindTriangle), s.B.hasMesh() && includes(options.KindsB, graze.KindTriangle))
	} else {
		scenes, err = s.apart(sceneA, sceneB)
	}
	if err != nil {
		return graze.Pair{}, false, err
	}
	if options.Join != nil && s.OneFile() {
		apart := unjoined(*options.Join)
		o.AcceptPair = func(x, y graze.Element) bool {
			a.restore(&x)
			b.restore(&y)
			return apart(x, y)
		}
	}
	pair, found, err := scenes.a.ClosestTo(ctx, scenes.b, o)
	a.restore(&pair.A.Element)
	b.restore(&pair.B.Element)
	pair.Distance -= scenes.excess
	return pair, found, err
}

// includes reports whether a set of kinds, of which zero is all, has one.
func includes(kinds, kind graze.Kind) bool { return kinds == 0 || kinds&kind != 0 }

// shareLines reports whether a line or a mesh may be on both sides.
func (s Sides) shareLines() bool {
	if !s.OneFile() || s.A.runs == nil || s.B.runs == nil {
		return s.OneFile()
	}
	for i, part := range s.A.Parts {
		onB := func(r run) bool {
			_, found := slices.BinarySearchFunc(s.B.runs[i], r.line, func(r run, line int) int { return r.line - line })
			return found
		}
		if part.file == s.A.File && slices.ContainsFunc(s.A.runs[i], onB) {
			return true
		}
	}
	return false
}

// unjoined returns a test for pairs whose lines have no joint. It remembers its answers.
func unjoined(tolerance float64) func(a, b graze.Element) bool {
	known := map[[2]int]bool{}
	return func(a, b graze.Element) bool {
		if a.Kind != graze.KindLine || b.Kind != graze.KindLine {
			return true
		}
		lines := [2]int{a.Line, b.Line}
		if _, ok := known[lines]; !ok {
			known[lines] = !Joined(a, b, tolerance)
		}
		return known[lines]
	}
}

// Joined reports whether either of two lines of a file ends on a vertex of the other.
func Joined(a, b graze.Element, tolerance float64) bool {
	if a.Kind != graze.KindLine || b.Kind != graze.KindLine {
		return false
	}
	endsOn := func(line, other []geom.Vec3) bool {
		first, last := line[0], line[len(line)-1]
		closed := len(line) > 3 && first == last
		return !closed && slices.ContainsFunc(other, func(v geom.Vec3) bool {
			return min(v.Sub(first).Len(), v.Sub(last).Len()) <= tolerance
		})
	}
	m := PartOf(a).Model
	return endsOn(m.Line(a.Line), m.Line(b.Line)) || endsOn(m.Line(b.Line), m.Line(a.Line))
}
