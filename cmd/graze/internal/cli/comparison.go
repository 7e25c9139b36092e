package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/graze/graze"
	"github.com/graze/graze/cmd/graze/internal/document"
)

// sideFlags replace the reading flags for one side of a comparison. Nil is not given.
type sideFlags struct {
	layers  []string
	sources *document.SourceRange
	where   *document.Where
	tube    *float64
}

// addSideFlags gives a command the flags that end in -a and -b, and --ignore-crs.
func (c *comparison) addSideFlags(cmd *cobra.Command, tubes bool) {
	for i, letter := range []string{"a", "b"} {
		s, only := &c.flags[i], " for side "+[]string{"A", "B"}[i]+" only"
		cmd.Flags().StringArrayVar(&s.layers, "layer-"+letter, nil, "--layer `NAME`"+only)
		funcFlag(cmd, "source-"+letter, "A:B", "--source"+only, func(text string) error {
			sources, err := parseSources(text)
			s.sources = &sources
			return err
		})
		whereFlag(cmd, &s.where, "where-"+letter, "--where"+only)
		if tubes {
			funcFlag(cmd, "tube-"+letter, "R", "--tube"+only, func(text string) error {
				tube, err := parseSize(text)
				s.tube = &tube
				return err
			})
		}
	}
	cmd.Flags().BoolVar(&c.ignoreCRS, "ignore-crs", false, "compare files that are in different coordinate systems")
}

// filters reports whether the side has criteria of its own.
func (s *sideFlags) filters() bool { return s.layers != nil || s.sources != nil || s.where != nil }

// criteria returns the common criteria with the side's own in their place.
func (s *sideFlags) criteria(c document.Criteria, file document.File) (document.Criteria, error) {
	if s.sources != nil {
		c.Sources = *s.sources
	}
	own, err := document.Criteria{Layers: s.layers, Where: s.where}.Resolve([]document.File{file})
	if err != nil {
		return c, fmt.Errorf("%s: %w", file.Name, err)
	}
	if s.layers != nil {
		c.Layers = own.Layers
	}
	c.Where = cmp.Or(own.Where, c.Where)
	return c, nil
}

// A comparison is the two sides of clash or diff: two files, or one file twice.
type comparison struct {
	document.Sides
	flags     [2]sideFlags
	ignoreCRS bool
	// all is what the flags for both sides keep.
	all      *document.Subset
	filtered bool // by any criteria
}

// open reads one or two files, and chooses the sides.
func (c *comparison) open(cmd *cobra.Command, in *input, paths []string) (err error) {
	in.compares, in.ignoreCRS = true, c.ignoreCRS
	c.all, err = in.open(cmd, paths)
	if err != nil {
		return err
	}
	for i, side := range []*document.Side{&c.A, &c.B} {
		*side = document.Side{Subset: c.all, File: min(i, len(c.all.Files)-1), Tube: c.flags[i].tube}
		criteria, err := c.flags[i].criteria(in.criteria, c.all.Files[side.File])
		if err != nil {
			return err
		}
		if c.flags[i].filters() {
			side.Subset = c.all.Subset(criteria)
		}
		c.filtered = c.filtered || !criteria.All()
	}
	return nil
}

// explain adds to an error what flags have to do with it.
func (c *comparison) explain(err error) error {
	switch {
	case errors.Is(err, graze.ErrNoLines) && c.filtered:
		return fmt.Errorf("%w: the filters keep nothing of it (those ending in -a and -b apply to one side)", err)
	case errors.Is(err, document.ErrTwoRadii):
		return fmt.Errorf("%w; use --tube, or leave the triangles of one side out", err)
	}
	return err
}

// oneSet reports whether one set is checked against itself.
func (c *comparison) oneSet() bool {
	return c.OneFile() && !c.flags[0].filters() && !c.flags[1].filters()
}
