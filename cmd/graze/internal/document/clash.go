package document

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/graze/graze"
	"github.com/graze/graze/format/model"
)

// AllKinds is lines, points and triangles.
const AllKinds = graze.KindLine | graze.KindPoint | graze.KindTriangle

// A Check is a search for clashes; see [graze.ClashOptions].
type Check struct {
	Sides
	Within, Join float64
	// Kinds are the kinds to check. Zero is lines, and triangles too with Solid,
	// except that a side with no lines is checked with what it has.
	Kinds graze.Kind
	Solid bool
	// Earlier keeps the findings whose B comes before their A in the file.
	Earlier  bool
	Progress func(done, total int)
}

// Clash is [graze.Scene.Clash]. Lines of two files never make a joint.
func (c Check) Clash(ctx context.Context, report func(graze.Pair) bool) (graze.ClashSummary, error) {
	kindsA, kindsB := c.kindsOf(c.A), c.kindsOf(c.B)
	scenes, err := c.pair(kindsA, kindsB)
	if err != nil {
		return graze.ClashSummary{}, err
	}
	o := graze.ClashOptions{
		Within: c.Within + scenes.excess, Join: c.Join, Solid: c.Solid, Progress: c.Progress,
		A: c.A.limit(c.A.Filter), B: c.B.limit(c.B.Filter), KindsA: kindsA, KindsB: kindsB, Other: scenes.b,
	}
	if c.Earlier {
		o.AcceptPair = comesAfter
	}
	summary, err := scenes.a.Clash(ctx, o, func(f graze.Finding) bool {
		f.Distance -= scenes.excess
		return report(f.Pair)
	})
	summary.HasRadii = summary.HasRadii || scenes.excess != 0
	crowded, isCrowded := errors.AsType[*graze.JoinLimitError](err)
	switch {
	case errors.Is(err, graze.ErrNoLines) && summary.LinesA+summary.PointsA+summary.MeshesA == 0:
		err = &EmptySideError{c.A.Name()}
	case errors.Is(err, graze.ErrNoLines):
		err = &EmptySideError{c.B.Name()}
	case isCrowded:
		err = fmt.Errorf("%s: %w", c.A.Name(), crowded)
	}
	return summary, placeOpenMesh(err)
}

func (c Check) kindsOf(s Side) graze.Kind {
	switch {
	case s.Kinds|c.Kinds != 0:
		return cmp.Or(s.Kinds, c.Kinds)
	case !s.has(graze.KindLine):
		return AllKinds
	case c.Solid:
		return graze.KindLine | graze.KindTriangle
	}
	return graze.KindLine
}

// comesAfter reports whether a is later in their file than b. A line that was drawn comes last.
func comesAfter(a, b graze.Element) bool {
	partA, partB := PartOf(a), PartOf(b)
	order := cmp.Or(cmp.Compare(a.Shape, b.Shape), a.Line-b.Line, a.Segment-b.Segment)
	if partA == nil || partB == nil || partA == partB {
		return order > 0
	}
	recordA, recordB := partA.record(a.Line), partB.record(b.Line)
	if recordA != recordB && recordA != model.NoRecord && recordB != model.NoRecord {
		return recordA > recordB
	}
	return cmp.Or(partA.source(a.Line, a.Segment).Compare(partB.source(b.Line, b.Segment)), order) > 0
}
