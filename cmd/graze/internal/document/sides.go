package document

import (
	"errors"
	"fmt"

	"github.com/graze/graze"
	"github.com/graze/graze/geom"
)

// A Side is one of the two sets that a query compares: what a subset keeps of one file.
type Side struct {
	*Subset
	// File is an index into the document's files. Lines drawn in a [Draft] go with the first.
	File int
	// Tube, if not nil, replaces the style's for this side.
	Tube *float64
	// Kinds, if not zero, replaces those of a [Check] for this side.
	Kinds graze.Kind
}

// Name returns the name of the side's file.
func (s Side) Name() string { return s.Files[s.File].Name }

// Radius returns what is added to the radii that the side's file gives.
func (s Side) Radius() float64 {
	if s.Tube != nil {
		return *s.Tube
	}
	return s.Style.Tube
}

// limit narrows a filter to the side's file.
func (s Side) limit(f graze.Filter) graze.Filter {
	f.Layers = fileBit(s.File)
	if s.File >= lastBit {
		f.Accept = both(f.Accept, func(e graze.Element) bool { return PartOf(e).file == s.File })
	}
	return f
}

// sized returns a clone of a scene in which the lines of the side's file have a radius.
func (s Side) sized(scene *graze.Scene, radius float64) (*graze.Scene, error) {
	clone := scene.Clone()
	if radius == s.Style.Tube {
		return clone, nil
	}
	for id, shape := range scene.Shapes() {
		if shape.Layers != fileBit(s.File) || shape.Geometry.Lines() == 0 {
			continue
		}
		shape.Radius = radius
		if err := clone.Set(id, shape); err != nil {
			return nil, fmt.Errorf("%s: %w", s.Name(), err)
		}
	}
	return clone, nil
}

// has reports whether the side has anything of some kinds.
func (s Side) has(kinds graze.Kind) bool {
	o := graze.NearestOptions{Filter: s.limit(graze.Filter{Kinds: kinds})}
	_, found := s.Nearest(geom.Segment{}, o)
	return found
}

// checksMesh reports whether the side has triangles among some kinds.
func (s Side) checksMesh(kinds graze.Kind) bool {
	return kinds&graze.KindTriangle != 0 && s.has(graze.KindTriangle)
}

// Sides are what a query compares. They must be of one document.
type Sides struct{ A, B Side }

// OneFile reports whether a file is compared with itself.
func (s Sides) OneFile() bool { return s.A.File == s.B.File }

// ErrTwoRadii is the error of sides that one scene cannot give their radii.
var ErrTwoRadii = errors.New("the two sides of one file cannot have different radii if both have triangles")

// A pairing is the scenes in which two sides are compared.
type pairing struct {
	a, b *graze.Scene
	// excess is how much greater distances in the scenes are than the true ones.
	excess float64
}

// apart pairs two scenes, whose lines therefore never make a joint.
func (s Sides) apart(a, b *graze.Scene) (p pairing, err error) {
	p.a, err = s.A.sized(a, s.A.Radius())
	if err != nil {
		return p, err
	}
	p.b, err = s.B.sized(b, s.B.Radius())
	return p, err
}

// pair pairs the sides in the document's scene, given the kinds to check.
func (s Sides) pair(kindsA, kindsB graze.Kind) (pairing, error) {
	if !s.OneFile() {
		return s.apart(s.A.Scene, s.B.Scene)
	}
	// A line has one radius in a scene, and the difference is taken off each distance.
	// Triangles have none, so the scene gets the radius of the side that has them.
	a, b := s.A.Radius(), s.B.Radius()
	if a != b && s.B.checksMesh(kindsB) {
		if s.A.checksMesh(kindsA) {
			return pairing{}, ErrTwoRadii
		}
		a, b = b, a
	}
	scene, err := s.A.sized(s.A.Scene, a)
	return pairing{scene, scene, b - a}, err
}

// An EmptySideError says that one side of a comparison has nothing to compare.
type EmptySideError struct{ File string }

func (e *EmptySideError) Error() string { return e.File + ": " + graze.ErrNoLines.Error() }

// Unwrap returns [graze.ErrNoLines].
func (e *EmptySideError) Unwrap() error { return graze.ErrNoLines }

// Narrowed returns what a test, which may be nil, keeps of the subset.
func (s *Subset) Narrowed(accept func(graze.Element) bool) *Subset {
	filter := s.Filter
	filter.Accept = both(accept, filter.Accept)
	return s.Filtered(filter)
}

// Between returns the comparisons that check what one test keeps of a subset against
// what another does, each pair once. A nil test keeps all. Two of those check it as the
// command checks files: one file against itself, or each of several against each later one.
func (s *Subset) Between(onA, onB func(graze.Element) bool) (all []Sides) {
	not := func(test func(graze.Element) bool) func(graze.Element) bool {
		return func(e graze.Element) bool { return test != nil && !test(e) }
	}
	whole := onA == nil && onB == nil
	a, b := s.Narrowed(onA), s.Narrowed(onB)
	compare := func(a *Subset, i int, b *Subset, j int) {
		all = append(all, Sides{Side{Subset: a, File: i}, Side{Subset: b, File: j}})
	}
	for i := range s.Files {
		if !whole || len(s.Files) == 1 {
			compare(a, i, b, i)
		}
		for j := i + 1; j < len(s.Files); j++ {
			compare(a, i, b, j)
			if !whole { // the other way round, less the pairs that are on both sides
				compare(a.Narrowed(not(onB)), j, b, i)
				compare(a.Narrowed(onB), j, b.Narrowed(not(onA)), i)
			}
		}
	}
	return all
}
