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
	within, join  float64
	closest, fail bool
	filtered      bool // by --layer, --source or --clip
	format        *string
	// With one file, both sides have the same document.
	a, b side
}

// A side is one of the two sets that are checked against each other.
type side struct {
	layers []string
	doc    *document.Document
	filter graze.Filter
}

func (s *side) name() string { return s.doc.Files[0].Name }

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
	flags.StringArrayVar(&c.a.layers, "layer-a", nil, "keep only the layer `NAME` on side A (repeatable)")
	flags.StringArrayVar(&c.b.layers, "layer-b", nil, "keep only the layer `NAME` on side B (repeatable)")
	c.format = addFormat(cmd)
	in := addInput(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		switch {
		case len(paths) > 2:
			return fmt.Errorf("clash takes one or two files, not %d", len(paths))
		case len(paths) == 0 && c.fail:
			return errors.New("--fail needs a file to check") // an empty variable in a script must not pass
		case c.closest == flags.Changed("within"):
			return errors.New("give either --within D or --closest (see graze clash --help)")
		}
		if err := c.open(cmd, in, paths); err != nil {
			return err
		}
		if slices.ContainsFunc(c.files(), isConverted) && c.within+2*in.style.Tube < 2*degreesTolerance {
			warn(cmd, "lines converted from degrees are good to %g m, so two that cross may be up to %g m apart", degreesTolerance, 2*degreesTolerance)
		}
		if c.closest {
			return c.reportClosest(cmd)
		}
		return c.reportStretches(cmd)
	}
	return cmd
}

// open gives each file a scene of its own, so that lines of two files never make a joint.
func (c *clashRun) open(cmd *cobra.Command, in *input, paths []string) error {
	files, err := in.read(cmd, paths)
	if err != nil {
		return err
	}
	for i, s := range []*side{&c.a, &c.b} {
		s.doc = c.a.doc
		if i < len(files) {
			s.doc, err = document.New(files[i:i+1], in.style)
			if err != nil {
				return err
			}
			if !files[i].Model.HasZ {
				warn(cmd, "%s has no Z, so lines that pass over each other count as crossing", s.name())
			}
		}
		criteria := in.criteria
		if s.layers != nil {
			criteria.Layers = s.layers
			criteria, err = criteria.Resolve(s.doc.Files)
			if err != nil {
				return fmt.Errorf("%s: %w", s.name(), err)
			}
		}
		s.filter, c.filtered = s.doc.Filter(criteria), c.filtered || !criteria.All()
	}
	return nil
}

func (c *clashRun) oneFile() bool { return c.a.doc == c.b.doc }

// oneSet reports whether one set is checked against itself.
func (c *clashRun) oneSet() bool { return c.oneFile() && c.a.layers == nil && c.b.layers == nil }

func (c *clashRun) files() []document.File {
	return slices.Compact(slices.Concat(c.a.doc.Files, c.b.doc.Files))
}

func (c *clashRun) describe() func(*record, graze.Pair) {
	addHit := hitFields(c.files())
	return func(r *record, pair graze.Pair) {
		r.number("distance", pair.Distance)
		r.group = "a"
		addHit(r, pair.A)
		r.group = "b"
		addHit(r, pair.B)
	}
}

func (c *clashRun) reportStretches(cmd *cobra.Command) error {
	bar := newProgress(cmd, "checking")
	bar.giveWay(cmd)
	o := graze.ClashOptions{Within: c.within, Join: c.join, A: c.a.filter, B: c.b.filter,
		Progress: func(done, total int) { bar.set(int64(done), int64(total)) }}
	if !c.oneFile() {
		o.Other = c.b.doc.Scene
	}
	var summary graze.ClashSummary
	err := printList(cmd, *c.format, c.describe(), func(add func(graze.Pair) bool) (err error) {
		defer bar.clear()
		summary, err = c.a.doc.Scene.Clash(cmd.Context(), o, func(f graze.Finding) bool { return add(f.Pair) })
		if limit, ok := errors.AsType[*graze.JoinLimitError](err); ok {
			return fmt.Errorf("%s: %w", c.a.name(), limit)
		}
		return err
	})
	switch {
	case errors.Is(err, graze.ErrNoLines):
		empty := c.a.name()
		if summary.LinesA > 0 {
			empty = c.b.name()
		}
		return fmt.Errorf("%s: %w; --closest also measures points and triangles", empty, graze.ErrNoLines)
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
	checked := fmt.Sprintf("between %s of %s and %s of %s", count(s.LinesA, "line"), c.a.name(), count(s.LinesB, "line"), c.b.name())
	if c.oneSet() {
		checked = fmt.Sprintf("among %s of %s", count(s.LinesA, "line"), c.a.name())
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
	for _, s := range []*side{&c.a, &c.b} {
		if !s.hasRadii() {
			warn(cmd, "%s has no radii, so it is measured from its centre lines", s.name())
		}
	}
	return "radii were used, so distances are between surfaces"
}

func (s *side) hasRadii() bool {
	return s.doc.Style.Tube > 0 || slices.ContainsFunc(s.doc.Files[0].Model.Radii, func(r float64) bool { return r > 0 })
}

// count returns "1 line" or "2 lines".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
