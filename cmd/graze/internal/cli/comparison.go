package cli

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/graze/graze/cmd/graze/internal/document"
)

// sideFlags replace the reading flags for one side of a comparison. Nil is not given.
type sideFlags struct {
	layers  []string
	sources *document.SourceRange
	where   *document.Where
	tube    *float64
}

// addFlags gives a command the flags that end in -a and -b, and --ignore-crs.
func (c *comparison) addFlags(cmd *cobra.Command, in *input) {
	in.compares = true
	cmd.Flags().BoolVar(&in.ignoreCRS, "ignore-crs", false, "compare files that are in different coordinate systems")
	for i, letter := range []string{"a", "b"} {
		s, only := &c.flags[i], " for side "+[]string{"A", "B"}[i]+" only"
		cmd.Flags().StringArrayVar(&s.layers, "layer-"+letter, nil, "--layer `NAME`"+only)
		funcFlag(cmd, "source-"+letter, "A:B", "--source"+only, func(text string) error {
			sources, err := parseSources(text)
			s.sources = &sources
			return err
		})
		whereFlag(cmd, &s.where, "where-"+letter, "--where"+only)
		funcFlag(cmd, "tube-"+letter, "R", "--tube"+only, func(text string) error {
			tube, err := parseSize(text)
			s.tube = &tube
			return err
		})
	}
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
	flags    [2]sideFlags
	filtered bool // by any criteria
}

// choose sets the sides, in a document of one or two files.
func (c *comparison) choose(doc *document.Document, common document.Criteria) error {
	for i, side := range []*document.Side{&c.A, &c.B} {
		side.File, side.Tube = min(i, len(doc.Files)-1), c.flags[i].tube
		criteria, err := c.flags[i].criteria(common, doc.Files[side.File])
		if err != nil {
			return err
		}
		side.Subset, c.filtered = doc.Subset(criteria), c.filtered || !criteria.All()
	}
	return nil
}

// oneSet reports whether one set is checked against itself.
func (c *comparison) oneSet() bool {
	return c.OneFile() && !c.flags[0].filters() && !c.flags[1].filters()
}

func sideHasRadii(s document.Side) bool {
	return s.Radius() > 0 || slices.ContainsFunc(s.Files[s.File].Model.Radii, func(r float64) bool { return r > 0 })
}
