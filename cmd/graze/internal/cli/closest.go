package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/graze/graze"
	"github.com/graze/graze/cmd/graze/internal/document"
)

// reportClosest is clash --closest.
func (c *clashRun) reportClosest(cmd *cobra.Command) error {
	var o document.ClosestOptions
	var omissions []string
	if c.filtered {
		omissions = append(omissions, "what the filters drop")
	}
	if c.oneSet() && len(c.A.Files[0].Model.Meshes) > 0 {
		o.KindsA = graze.KindLine | graze.KindPoint // or any two neighbours in a mesh would win
		omissions = append(omissions, "gaps between triangles")
	}
	if c.OneFile() && cmd.Flags().Changed("join") {
		o.Join = &c.join
		omissions = append(omissions, "gaps between lines that have a joint")
	}
	leftOut := cmp.Or(strings.Join(omissions, ", "), "nothing")
	pair, ok, err := c.Closest(cmd.Context(), o)
	if err != nil {
		return err
	}
	if !ok {
		return fmt.Errorf("%s: there is no pair to measure; left out: %s", strings.Join(slices.Compact([]string{c.A.Name(), c.B.Name()}), " and "), leftOut)
	}
	var r record
	c.describe()(&r, pair)
	err = printOne(cmd, *c.format, &r)
	if err == nil {
		note(cmd, "%s; left out: %s", c.radii(cmd, sideHasRadii(c.A) || sideHasRadii(c.B)), leftOut)
		if c.OneFile() && o.Join == nil && document.Joined(pair.A.Element, pair.B.Element, 0) {
			note(cmd, "these two lines have a joint; --join 0 leaves out such pairs")
		}
	}
	return c.verdict(pair.Distance <= 0, err)
}
