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
	comparison
	within, join  float64
	closest, fail bool
	format        *string
	fields        *hitFields
}

func newClashCommand() *cobra.Command {
	cmd := newCommand("clash A [B] --within D|--closest", "Find where lines come too close",
		`Clash reports each stretch where a line of A comes within a distance of a line of
B or, with one file, of another of its own. Distances are between surfaces.

In one file, a stretch where a line ends on a vertex of the other is a joint, and
is only counted. A summary on standard error says what was checked and what was not.`,
		`  graze clash pipes.obj cables.csv --within 0.25 --tube 0.05 --fail
  graze clash pipes.obj --within 0.5 --join 0.001 --format csv
  graze clash pipes.obj cables.csv --closest`)
	c, flags := new(clashRun), cmd.Flags()
	funcFlag(cmd, "within", "D", "report stretches within this distance", func(text string) (err error) {
		c.within, err = parseNumber(text)
		return err
	})
	flags.BoolVar(&c.closest, "closest", false, "report only the least gap, points and triangles included")
	sizeFlag(cmd, &c.join, "join", "T", "how near an end and a vertex must be to make a joint")
	flags.BoolVar(&c.fail, "fail", false, "exit with status 2 on a finding; with --closest, on a gap of 0 or less")
	c.format = addFormat(cmd)
	c.fields = addFields(cmd, c.format)
	in := addInput(cmd)
	c.addFlags(cmd, in)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		switch {
		case len(paths) > 2:
			return fmt.Errorf("clash takes one or two files, not %d", len(paths))
		case len(paths) == 0 && c.fail:
			return errors.New("--fail needs a file to check") // an empty variable in a script must not pass
		case c.closest == flags.Changed("within"):
			return errors.New("give either --within D or --closest (see graze clash --help)")
		}
		doc, err := in.openFor(cmd, paths, c.fields)
		if err != nil {
			return err
		}
		if err := c.begin(cmd, doc, in.criteria); err != nil {
			return err
		}
		if slices.ContainsFunc(doc.Files, document.File.FromDegrees) && c.within+c.A.Radius()+c.B.Radius() < 2*degreesTolerance {
			warn(cmd, "lines converted from degrees are good to %g m, so two that cross may be up to %g m apart", degreesTolerance, 2*degreesTolerance)
		}
		if c.closest {
			return c.reportClosest(cmd)
		}
		return c.reportStretches(cmd)
	}
	return cmd
}

// begin chooses the sides, and warns of files that could mislead.
func (c *clashRun) begin(cmd *cobra.Command, doc *document.Subset, criteria document.Criteria) error {
	for _, file := range doc.Files {
		if !file.Model.HasZ {
			warn(cmd, "%s has no Z, so lines that pass over each other count as crossing", file.Name)
		}
	}
	return c.choose(doc.Document, criteria)
}

// search reports each finding, with a progress bar.
func (c *clashRun) search(cmd *cobra.Command, bar *progress, report func(graze.Pair) bool) (graze.ClashSummary, error) {
	defer bar.clear()
	check := document.Check{Sides: c.Sides, Within: c.within, Join: c.join}
	check.Progress = func(done, total int) { bar.set(int64(done), int64(total)) }
	return check.Clash(cmd.Context(), report)
}

func (c *clashRun) describe() func(*record, graze.Pair) {
	return func(r *record, pair graze.Pair) {
		r.number("distance", pair.Distance)
		r.group = "a"
		c.fields.add(r, pair.A)
		r.group = "b"
		c.fields.add(r, pair.B)
	}
}

func (c *clashRun) reportStretches(cmd *cobra.Command) error {
	bar := newProgress(cmd, "checking")
	bar.giveWay(cmd)
	var summary graze.ClashSummary
	err := printList(cmd, *c.format, c.describe(), func(add func(graze.Pair) bool) (err error) {
		summary, err = c.search(cmd, bar, add)
		return err
	})
	switch {
	case errors.Is(err, graze.ErrNoLines):
		return fmt.Errorf("%w; --closest also measures points and triangles", err)
	case err == nil:
		c.summarize(cmd, summary)
	}
	return c.verdict(summary.Findings > 0, err)
}

// verdict returns the error that gives the exit status. A closed pipe does not change it.
func (c *clashRun) verdict(findings bool, err error) error {
	if c.fail && findings && (err == nil || isClosedPipe(err)) {
		return errFindings
	}
	return err
}

func (c *clashRun) summarize(cmd *cobra.Command, s graze.ClashSummary) {
	checked := fmt.Sprintf("between %s of %s and %s of %s", count(s.LinesA, "line"), c.A.Name(), count(s.LinesB, "line"), c.B.Name())
	if c.oneSet() {
		checked = fmt.Sprintf("among %s of %s", count(s.LinesA, "line"), c.A.Name())
		if s.LinesA == 1 {
			warn(cmd, "there is only one line, and no line is checked against itself; --group splits a table into lines")
		}
	}
	if c.filtered {
		checked += ", as far as the filters keep them"
	}
	note(cmd, "%s within %g %s", count(s.Findings, "finding"), c.within, checked)
	note(cmd, "%s; left out: %s, %s, %s", c.radii(cmd, s.HasRadii), count(s.Joints, "joint"), count(s.Points, "point"), count(s.Triangles, "triangle"))
}

// radii says what distances were measured between, and warns if that differs by side.
func (c *clashRun) radii(cmd *cobra.Command, used bool) string {
	if !used {
		return "no radii were used, so distances are between centre lines"
	}
	for _, s := range []document.Side{c.A, c.B} {
		if !sideHasRadii(s) {
			warn(cmd, "%s has no radii, so it is measured from its centre lines", s.Name())
		}
	}
	return "radii were used, so distances are between surfaces"
}

// count returns "1 line" or "2 lines".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
