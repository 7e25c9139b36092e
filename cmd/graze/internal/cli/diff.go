package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/graze/graze"
)

// A diffRun is a run of the diff command.
type diffRun struct {
	comparison
	within, tolerance float64
	fail              bool
	format            *string
	fields            *hitFields
}

func newDiffCommand() *cobra.Command {
	cmd := newCommand("diff A B [--within D]", "Measure how far two files are from being the same",
		`Diff gives the greatest distance from any point on the lines and points of each
file to the other file, wherever their vertices are. With --within it lists the
stretches that lie further away than that. It goes by centre lines. A file with
only triangles is measured to, and not from.`,
		`  graze diff pipes.obj cables.csv
  graze diff pipes.obj cables.csv --within 1.5 --format csv
  graze diff part.gcode part.gcode --within 0.01 --fail`)
	d := new(diffRun)
	sizeFlag(cmd, &d.within, "within", "D", "list the stretches that are further than this from the other side")
	cmd.Flags().BoolVar(&d.fail, "fail", false, "exit with status 2 if --within lists any")
	funcFlag(cmd, "tolerance", "T", "how far a distance may fall short (default: a millionth of the diagonal)", func(text string) (err error) {
		d.tolerance, err = parsePositive(text)
		return err
	})
	d.addSideFlags(cmd, false)
	d.format = addFormat(cmd)
	d.fields = addFields(cmd, d.format)
	in := addInput(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		lists := cmd.Flags().Changed("within")
		switch {
		case len(paths) != 2:
			return fmt.Errorf("diff takes two files, A and B, not %d", len(paths))
		case d.fail && !lists:
			return errors.New("--fail needs --within D, the distance to allow")
		case cmd.Flags().Changed("tube") || cmd.Flags().Changed("tube-field"):
			warn(cmd, "diff goes by centre lines, so radii change nothing")
		}
		if err := d.open(cmd, in, paths); err != nil {
			return err
		}
		if err := d.fields.bind(d.A.Document); err != nil {
			return err
		}
		if lists {
			return d.reportStrays(cmd)
		}
		return d.reportDeviation(cmd)
	}
	return cmd
}

func (d *diffRun) reportDeviation(cmd *cobra.Command) error {
	deviation, err := d.Deviation(cmd.Context(), d.tolerance)
	if err != nil {
		return d.explain(err)
	}
	var r record
	var furthest graze.Pair
	for i, pair := range []*graze.Pair{deviation.AToB, deviation.BToA} {
		name := []string{"a_to_b", "b_to_a"}[i]
		if pair == nil {
			r.add(name, kindNull)
			continue
		}
		r.number(name, pair.Distance)
		if furthest.A.Tag == nil || pair.Distance > furthest.Distance {
			furthest = *pair
		}
	}
	r.number("distance", deviation.Distance)
	d.fields.addPair(&r, furthest)
	return printOne(cmd, *d.format, &r)
}

func (d *diffRun) reportStrays(cmd *cobra.Command) error {
	var onA, onB int
	err := printList(cmd, *d.format, d.describe, func(add func(graze.Stray) bool) error {
		return d.Strays(cmd.Context(), d.within, d.tolerance, func(stray graze.Stray) bool {
			if stray.OnB {
				onB++
			} else {
				onA++
			}
			return add(stray)
		})
	})
	if err == nil {
		note(cmd, "%s of %s and %d of %s further than %g from the other file", count(onA, "stretch"), d.A.Name(), onB, d.B.Name(), d.within)
	}
	return verdict(d.fail, onA+onB > 0, d.explain(err))
}

func (d *diffRun) describe(r *record, stray graze.Stray) {
	side, hit := "a", stray.A
	if stray.OnB {
		side, hit = "b", stray.B
	}
	r.text("side", side)
	r.number("from", stray.From)
	r.number("to", stray.To)
	r.number("distance", stray.Distance)
	d.fields.add(r, hit)
}
