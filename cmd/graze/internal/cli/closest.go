package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/graze/graze"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/geom"
)

// reportClosest is clash --closest.
func (c *clashRun) reportClosest(cmd *cobra.Command) error {
	o := graze.ClosestOptions{A: c.a.filter, B: c.b.filter}
	var omissions []string
	if c.filtered {
		omissions = append(omissions, "what the filters drop")
	}
	if c.oneSet() && len(c.a.doc.Files[0].Model.Meshes) > 0 {
		o.A.Kinds = graze.KindLine | graze.KindPoint // or any two neighbours in a mesh would win
		omissions = append(omissions, "gaps between triangles")
	}
	if c.oneFile() && cmd.Flags().Changed("join") {
		o.AcceptPair = unjoined(c.join)
		omissions = append(omissions, "gaps between lines that have a joint")
	}
	leftOut := cmp.Or(strings.Join(omissions, ", "), "nothing")
	pair, ok, err := c.a.doc.Scene.ClosestTo(cmd.Context(), c.b.doc.Scene, o)
	if err != nil {
		return err
	}
	if !ok {
		return fmt.Errorf("%s: there is no pair to measure; left out: %s", strings.Join(slices.Compact([]string{c.a.name(), c.b.name()}), " and "), leftOut)
	}
	var r record
	c.describe()(&r, pair)
	if err = printOne(cmd, *c.format, &r); err == nil {
		note(cmd, "%s; left out: %s", c.radii(cmd, c.a.hasRadii() || c.b.hasRadii()), leftOut)
		if c.oneFile() && o.AcceptPair == nil && joined(pair.A.Element, pair.B.Element, 0) {
			note(cmd, "these two lines have a joint; --join 0 leaves out such pairs")
		}
	}
	return c.verdict(pair.Distance <= 0, err)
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
			known[lines] = !joined(a, b, tolerance)
		}
		return known[lines]
	}
}

// joined reports whether either of two lines of a file ends on a vertex of the other.
func joined(a, b graze.Element, tolerance float64) bool {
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
	m := document.PartOf(a).Model
	return endsOn(m.Line(a.Line), m.Line(b.Line)) || endsOn(m.Line(b.Line), m.Line(a.Line))
}
