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
	o, leftOut := c.closestOptions(cmd)
	pair, ok, err := c.Closest(cmd.Context(), o)
	if err != nil {
		return c.explain(err)
	}
	if !ok {
		return fmt.Errorf("%s: there is no pair to measure; left out: %s", strings.Join(slices.Compact([]string{c.A.Name(), c.B.Name()}), " and "), leftOut)
	}
	err = c.write(cmd, []graze.Pair{pair})
	if err == nil && c.out.path != "-" {
		var r record
		c.describe(&r, pair)
		err = printOne(cmd, *c.format, &r)
	}
	if err == nil {
		note(cmd, "%s; left out: %s", c.radii(cmd, sideHasRadii(c.A) || sideHasRadii(c.B)), leftOut)
		if c.OneFile() && o.Join == nil && document.Joined(pair.A.Element, pair.B.Element, 0) {
			note(cmd, "these two lines have a joint; --join 0 leaves out such pairs")
		}
	}
	return verdict(c.fail, pair.Distance <= 0, err)
}

// closestOptions returns the options, and what they leave out.
func (c *clashRun) closestOptions(cmd *cobra.Command) (o document.ClosestOptions, leftOut string) {
	o = document.ClosestOptions{Kinds: c.kinds, Earlier: c.earlier, Solid: c.solid}
	kinds := cmp.Or(c.kinds, document.AllKinds)
	var omissions []string
	if c.filtered || kinds != document.AllKinds {
		omissions = append(omissions, "what the filters drop")
	}
	if c.oneSet() && hasMesh(c.A.Files[0]) && kinds&graze.KindTriangle != 0 {
		// Any two neighbours in a mesh would win.
		o.NoTrianglePairs, omissions = true, append(omissions, "gaps between triangles")
	}
	if c.OneFile() && cmd.Flags().Changed("join") {
		o.Join, omissions = &c.join, append(omissions, "gaps between lines that have a joint")
	}
	return o, cmp.Or(strings.Join(omissions, ", "), "nothing")
}
