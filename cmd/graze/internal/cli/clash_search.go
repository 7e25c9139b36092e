package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/graze/graze"
	"github.com/graze/graze/cmd/graze/internal/document"
)

// A clashSearch is the flags that clash and render share, the search, and its summary.
type clashSearch struct {
	comparison
	within, join   float64
	kinds          graze.Kind
	solid, earlier bool
	baselinePath   string

	baseline *document.Baseline // nil for none
	summary  graze.ClashSummary
	known    int // of the summary's findings
}

func (c *clashSearch) addWithin(cmd *cobra.Command, usage string) {
	funcFlag(cmd, "within", "D", usage, func(text string) (err error) {
		c.within, err = parseNumber(text)
		return err
	})
}

func (c *clashSearch) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	kindsFlag(cmd, &c.kinds, "what to take")
	flags.BoolVar(&c.solid, "solid", false, "give closed meshes an inside, where distances are minus the depth")
	sizeFlag(cmd, &c.join, "join", "T", "how near an end and a vertex must be to make a joint")
	flags.BoolVar(&c.earlier, "earlier", false, "keep the findings whose B comes before their A in the file")
	flags.StringVar(&c.baselinePath, "baseline", "", "leave out the known findings in `FILE`, an earlier run's --format json")
	c.addSideFlags(cmd, true)
}

// open reads the baseline and the files, and warns of what could mislead.
func (c *clashSearch) open(cmd *cobra.Command, in *input, paths []string) error {
	switch {
	case c.earlier && len(paths) > 1:
		return errors.New("--earlier goes by the order in one file, and there are two")
	case c.solid && c.kinds != 0 && c.kinds&graze.KindTriangle == 0:
		return errors.New("--solid is for meshes, which --kinds leaves out")
	}
	var accepted []document.Accepted
	var err error
	hasBaseline := cmd.Flags().Changed("baseline")
	if hasBaseline {
		accepted, err = readBaseline(cmd.Context(), c.baselinePath)
		if err != nil {
			return fmt.Errorf("--baseline: %w", err)
		}
	}
	if err := c.comparison.open(cmd, in, paths); err != nil {
		return err
	}
	for _, file := range c.A.Files {
		if !file.Model.HasZ {
			warn(cmd, "%s has no Z, so lines that pass over each other count as crossing", file.Name)
		}
	}
	if c.solid {
		warnIfNoMesh(cmd, c.A.Files, "--solid")
	}
	if !hasBaseline {
		return nil
	}
	c.baseline, err = c.options().Baseline(accepted)
	if err != nil {
		return fmt.Errorf("--baseline: %s: %w", c.baselinePath, err)
	}
	return nil
}

func (c *clashSearch) options() document.Check {
	return document.Check{Sides: c.Sides, Within: c.within, Join: c.join, Kinds: c.kinds, Solid: c.solid, Earlier: c.earlier}
}

// search reports each finding that the baseline does not know.
func (c *clashSearch) search(cmd *cobra.Command, bar *progress, report func(graze.Pair) bool) (err error) {
	defer bar.clear()
	check := c.options()
	check.Progress = func(done, total int) { bar.set(int64(done), int64(total)) }
	c.summary, err = check.Clash(cmd.Context(), func(pair graze.Pair) bool {
		if c.baseline != nil && c.baseline.Knows(pair) {
			c.known++
			return true
		}
		return report(pair)
	})
	s := c.summary
	switch {
	case errors.Is(err, graze.ErrNoLines) && c.kinds != 0 && c.kinds != document.AllKinds:
		return fmt.Errorf("%w, nor anything else that --kinds names", err)
	case err == nil && c.oneSet() && s.LinesA == 0 && s.PointsA+s.MeshesA == 1:
		return fmt.Errorf("%s: there is only %s, and nothing to check it against", c.A.Name(), checked(0, s.PointsA, s.MeshesA))
	}
	return c.explain(err)
}

func (c *clashSearch) newFindings() int { return c.summary.Findings - c.known }

func (c *clashSearch) summarize(cmd *cobra.Command) {
	s := c.summary
	sideA, sideB := checked(s.LinesA, s.PointsA, s.MeshesA), checked(s.LinesB, s.PointsB, s.MeshesB)
	scope := fmt.Sprintf("between %s of %s and %s of %s", sideA, c.A.Name(), sideB, c.B.Name())
	if c.oneSet() {
		scope = fmt.Sprintf("among %s of %s", sideA, c.A.Name())
		if s.LinesA == 1 && s.PointsA+s.MeshesA == 0 {
			warn(cmd, "there is only one line, and no line is checked against itself; --group splits a table into lines")
		}
	}
	if c.filtered {
		scope += ", as far as the filters keep them"
	}
	if c.earlier {
		scope += ", each against what comes earlier"
	}
	if c.baseline == nil {
		note(cmd, "%s within %g %s", count(s.Findings, "finding"), c.within, scope)
	} else {
		note(cmd, "%s within %g %s", count(c.newFindings(), "new finding"), c.within, scope)
		note(cmd, "%s: %s left out, and %d no longer found", c.baselinePath, count(c.known, "known finding"), c.baseline.Gone())
	}
	leftOut := []string{count(s.Joints, "joint"), count(s.Points, "point"), count(s.Triangles, "triangle")}
	if s.Lines > 0 {
		leftOut = slices.Insert(leftOut, 1, count(s.Lines, "line"))
	}
	note(cmd, "%s; left out: %s", c.radii(cmd, s.HasRadii), strings.Join(leftOut, ", "))
}

// checked returns "2 lines" or "2 lines, 1 mesh".
func checked(lines, points, meshes int) string {
	return joinCounts(count(lines, "line"), count(points, "point"), count(meshes, "mesh"))
}

// joinCounts leaves out those that are 0.
func joinCounts(counts ...string) string {
	return strings.Join(slices.DeleteFunc(counts, func(text string) bool { return strings.HasPrefix(text, "0 ") }), ", ")
}

// explainOmissions says how to check what was left out. That is a warning unless --kinds asked for it.
func (c *clashSearch) explainOmissions(cmd *cobra.Command) {
	s, say := c.summary, warn
	if c.kinds != 0 {
		say = note
	}
	leftOut := joinCounts(count(s.Lines, "line"), count(s.Points, "point"), count(s.Triangles, "triangle"))
	if leftOut != "" {
		say(cmd, "not checked: %s; --kinds all includes them", leftOut)
	}
	if s.MeshesA+s.MeshesB > 0 && !c.solid {
		note(cmd, "only the surfaces of meshes were checked; --solid also finds what lies inside one")
	}
}

// radii says what distances were measured between, and warns if that differs by side.
func (c *clashSearch) radii(cmd *cobra.Command, used bool) string {
	if !used {
		return "no radii were used, so distances are between centre lines"
	}
	for i, s := range []document.Side{c.A, c.B} {
		// A tube for one side says that the other is meant to have none.
		meant := c.flags[1-i].tube != nil || c.flags[i].tube != nil
		if !sideHasRadii(s) && !meant && s.Files[s.File].Model.Lines() > 0 {
			warn(cmd, "%s has no radii, so it is measured from its centre lines", s.Name())
		}
	}
	return "radii were used, so distances are between surfaces"
}

func sideHasRadii(s document.Side) bool {
	m := s.Files[s.File].Model
	return m.Lines() > 0 && s.Radius() > 0 || slices.ContainsFunc(m.Radii, func(r float64) bool { return r > 0 })
}

// count returns "1 line" or "2 lines".
func count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "h"):
		noun += "es"
	default:
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
