package document

import (
	"context"
	"errors"
	"fmt"

	"github.com/graze/graze"
)

// Deviation is [graze.Scene.Deviation]. A tolerance of 0 is the default.
func (s Sides) Deviation(ctx context.Context, tolerance float64) (graze.Deviation, error) {
	scene, o := s.deviationOptions(tolerance)
	d, err := scene.Deviation(ctx, o)
	for _, pair := range []*graze.Pair{d.AToB, d.BToA} {
		if pair != nil {
			s.restore(pair)
		}
	}
	return d, s.explainEmpty(err)
}

// Strays is [graze.Scene.Strays].
func (s Sides) Strays(ctx context.Context, within, tolerance float64, report func(graze.Stray) bool) error {
	scene, o := s.deviationOptions(tolerance)
	err := scene.Strays(ctx, o, within, func(stray graze.Stray) bool {
		hit := &stray.A
		if stray.OnB {
			hit = &stray.B
		}
		inRun := hit.Segment
		s.restore(&stray.Pair)
		before := float64(hit.Segment - inRun) // the segments of the line before its run
		stray.From, stray.To = before+stray.From, before+stray.To
		return report(stray)
	})
	return s.explainEmpty(err)
}

func (s Sides) deviationOptions(tolerance float64) (*graze.Scene, graze.DeviationOptions) {
	o := graze.DeviationOptions{Tolerance: tolerance}
	scene := s.A.index(&o.A)
	o.Other = s.B.index(&o.B)
	o.A, o.B = s.A.limit(o.A), s.B.limit(o.B)
	return scene, o
}

func (s Sides) restore(pair *graze.Pair) {
	s.A.restore(&pair.A.Element)
	s.B.restore(&pair.B.Element)
}

func (s Sides) explainEmpty(err error) error {
	switch {
	case !errors.Is(err, graze.ErrNoLines):
		return err
	case !s.A.has(AllKinds):
		return &EmptySideError{s.A.Name()}
	case !s.B.has(AllKinds):
		return &EmptySideError{s.B.Name()}
	}
	return fmt.Errorf("%s and %s have only triangles, and one side must have lines or points to measure from", s.A.Name(), s.B.Name())
}
