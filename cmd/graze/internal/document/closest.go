package document

import (
	"cmp"
	"context"
	"slices"

	"github.com/graze/graze"
	"github.com/graze/graze/geom"
)

// ClosestOptions narrow [Sides.Closest].
type ClosestOptions struct {
	// Kinds keeps these kinds, or all if it is zero.
	Kinds graze.Kind
	// NoTrianglePairs leaves the triangles of side A out.
	NoTrianglePairs bool
	// Join, if not nil, leaves out the lines of one file that are [Joined] to within it.
	Join *float64
	// Earlier and Solid are as in a [Check].
	Earlier, Solid bool
}

// Closest is [graze.Scene.Closest].
func (s Sides) Closest(ctx context.Context, options ClosestOptions) (graze.Pair, bool, error) {
	a, b := s.A.Subset, s.B.Subset
	if s.shareLines() {
		a, b = a.whole(), b.whole()
	}
	kinds := cmp.Or(options.Kinds, AllKinds)
	o := graze.ClosestOptions{A: graze.Filter{Kinds: kinds}, B: graze.Filter{Kinds: kinds}}
	if options.NoTrianglePairs {
		o.A.Kinds &^= graze.KindTriangle
	}
	if o.A.Kinds == 0 {
		return graze.Pair{}, false, nil
	}
	sceneA, sceneB := a.index(&o.A), b.index(&o.B)
	o.A, o.B = s.A.limit(o.A), s.B.limit(o.B)
	var scenes pairing
	var err error
	if sceneA == sceneB {
		scenes, err = s.pair(o.A.Kinds, o.B.Kinds)
	} else {
		scenes, err = s.apart(sceneA, sceneB)
	}
	if err != nil {
		return graze.Pair{}, false, err
	}
	if s.OneFile() && (options.Join != nil || options.Earlier) {
		apart := unjoined(options.Join)
		o.AcceptPair = func(x, y graze.Element) bool {
			a.restore(&x)
			b.restore(&y)
			return (!options.Earlier || comesAfter(x, y)) && apart(x, y)
		}
	}
	pair, found, err := scenes.a.ClosestTo(ctx, scenes.b, o)
	a.restore(&pair.A.Element)
	b.restore(&pair.B.Element)
	pair.Distance -= scenes.excess
	if err != nil || !found || !options.Solid {
		return pair, found, err
	}
	return s.deepen(ctx, pair, options)
}

// deepen returns the deepest place in a solid, if there is one that beats the least gap between surfaces.
func (s Sides) deepen(ctx context.Context, best graze.Pair, o ClosestOptions) (graze.Pair, bool, error) {
	check := Check{Sides: s, Within: min(best.Distance, 0), Kinds: cmp.Or(o.Kinds, AllKinds), Earlier: o.Earlier, Solid: true}
	_, err := check.Clash(ctx, func(pair graze.Pair) bool {
		if pair.Distance < best.Distance && (pair.A.Kind|pair.B.Kind)&graze.KindTriangle != 0 {
			best = pair
		}
		return true
	})
	return best, err == nil, err
}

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

// unjoined returns a test for pairs whose lines have no joint, or without a tolerance for all. It remembers its answers.
func unjoined(tolerance *float64) func(a, b graze.Element) bool {
	known := map[[2]int]bool{}
	return func(a, b graze.Element) bool {
		if tolerance == nil || a.Kind != graze.KindLine || b.Kind != graze.KindLine {
			return true
		}
		lines := [2]int{a.Line, b.Line}
		if _, ok := known[lines]; !ok {
			known[lines] = !Joined(a, b, *tolerance)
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
