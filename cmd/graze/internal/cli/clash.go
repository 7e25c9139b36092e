package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/graze/graze"
	"github.com/graze/graze/cmd/graze/internal/document"
)

// degreesTolerance is how far, in metres, a line converted from degrees may be from its true path.
const degreesTolerance = 0.01

// A clashRun is a run of the clash command.
type clashRun struct {
	clashSearch
	closest, fail bool
	out           output
	format        *string
	fields        *hitFields
}

func newClashCommand() *cobra.Command {
	cmd := newCommand("clash A [B] --within D|--closest", "Find where lines, points and meshes come too close",
		`Clash reports each stretch where a line of A comes within a distance of a line of
B or, with one file, of another of its own. Distances are between surfaces.
--kinds adds points and meshes. A side with no lines is checked with what it has.

In one file, a stretch where a line ends on a vertex of the other is a joint, and
is only counted. A summary on standard error says what was checked and what was not.`,
		`  graze clash pipes.obj cables.csv --within 0.25 --tube 0.05 --fail
  graze clash pipes.obj --within 0.5 --join 0.001 -o findings.geojson
  graze clash part.gcode stock.obj --within 0 --solid --layer-a travel
  graze clash pipes.obj cables.csv --closest`)
	c, flags := new(clashRun), cmd.Flags()
	c.addWithin(cmd, "report stretches within this distance")
	flags.BoolVar(&c.closest, "closest", false, "report only the least gap, points and triangles included")
	flags.BoolVar(&c.fail, "fail", false, "exit with status 2 on a finding; with --closest, on a gap of 0 or less")
	c.addFlags(cmd)
	flags.StringVarP(&c.out.path, "output", "o", "", "also write the findings to `FILE`, as lines")
	c.out.addFlags(cmd)
	c.format = addFormat(cmd)
	c.fields = addFields(cmd, c.format)
	in := addInput(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if err := c.check(cmd, paths); err != nil {
			return err
		}
		if err := c.open(cmd, in, paths); err != nil {
			return err
		}
		if err := c.fields.bind(c.A.Document); err != nil {
			return err
		}
		if slices.ContainsFunc(c.A.Files, document.File.FromDegrees) && c.within+c.A.Radius()+c.B.Radius() < 2*degreesTolerance {
			warn(cmd, "lines converted from degrees are good to %g m, so two that cross may be up to %g m apart", degreesTolerance, 2*degreesTolerance)
		}
		if c.closest {
			return c.reportClosest(cmd)
		}
		return c.reportStretches(cmd)
	}
	return cmd
}

// check refuses, before any long load, what cannot work.
func (c *clashRun) check(cmd *cobra.Command, paths []string) error {
	given := cmd.Flags().Changed
	switch {
	case len(paths) > 2:
		return fmt.Errorf("clash takes one or two files, not %d", len(paths))
	case len(paths) == 0 && c.fail:
		return errors.New("--fail needs a file to check") // an empty variable in a script must not pass
	case c.closest == given("within"):
		return errors.New("give either --within D or --closest (see graze clash --help)")
	case c.closest && given("baseline"):
		return errors.New("--baseline needs --within D")
	case c.out.path == "" && given("output"):
		return errors.New("name a file to write with -o FILE")
	case c.out.path == "":
		return nil
	}
	c.out.mayBeEmpty = true
	return c.out.check(cmd, append(slices.Clone(paths), c.baselinePath))
}

func (c *clashRun) describe(r *record, pair graze.Pair) {
	r.number("distance", pair.Distance)
	c.fields.addPair(r, pair)
}

func (c *clashRun) reportStretches(cmd *cobra.Command) error {
	bar := newProgress(cmd, "checking")
	bar.giveWay(cmd)
	produce := func(add func(graze.Pair) bool) error { return c.search(cmd, bar, add) }
	if c.out.path != "" { // the file must be whole, also if the reader of a pipe stops early
		var pairs []graze.Pair
		err := produce(func(pair graze.Pair) bool {
			pairs = append(pairs, pair)
			return true
		})
		if err != nil {
			return err
		}
		if err := c.write(cmd, pairs); err != nil {
			return verdict(c.fail, len(pairs) > 0, err)
		}
		produce = each(pairs)
	}
	var err error
	if c.out.path != "-" {
		err = printList(cmd, *c.format, c.describe, produce)
	}
	if err == nil {
		c.summarize(cmd)
	}
	if err == nil && c.fail {
		c.explainOmissions(cmd)
	}
	return verdict(c.fail, c.newFindings() > 0, err)
}

// write writes the file of -o, if there is one.
func (c *clashRun) write(cmd *cobra.Command, pairs []graze.Pair) error {
	if c.out.path == "" {
		return nil
	}
	m, err := c.A.Findings(pairs)
	if err != nil {
		return err
	}
	_, err = c.out.write(cmd, m, 0)
	return err
}

// verdict returns the error that gives the exit status. A closed pipe does not change it.
func verdict(fail, findings bool, err error) error {
	if fail && findings && (err == nil || isClosedPipe(err)) {
		return errFindings
	}
	return err
}
