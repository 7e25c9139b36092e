package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/model"
)

// An output is the flags of a command that writes a file of lines, and the writing itself.
type output struct {
	path    string // "-" is standard output
	options format.WriteOptions
	force   bool
}

func (out *output) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&out.options.Format, "output-format", "", "write the file as `FORMAT`, whatever its extension")
	cmd.Flags().BoolVar(&out.force, "force", false, "let the output replace an input")
}

// check refuses, before any long load, an unknown format and an output that is an input.
func (out *output) check(cmd *cobra.Command, inputs []string) error {
	if out.path == "-" && out.options.Format == "" {
		return errors.New("standard output has no extension: give --output-format")
	}
	if _, err := format.Write(context.Background(), io.Discard, out.path, new(model.Model), out.options); err != nil {
		return err
	}
	if !out.force && isInput(cmd, out.path, inputs) {
		return fmt.Errorf("%s is also an input: name another file, or give --force to replace it", out.path)
	}
	return nil
}

// isInput reports whether a path leads to the same file as one of the inputs, of which "-" is standard input.
func isInput(cmd *cobra.Command, path string, inputs []string) bool {
	target, err := os.Stat(path)
	if err != nil || path == "-" || !target.Mode().IsRegular() {
		return false
	}
	for _, input := range inputs {
		source, err := os.Stat(input)
		if stdin, ok := cmd.InOrStdin().(fs.File); ok && input == "-" {
			source, err = stdin.Stat()
		}
		if err == nil && os.SameFile(source, target) {
			return true
		}
	}
	return false
}

// write writes a model, with tube added to its radii, and warns of what is lost.
func (out *output) write(cmd *cobra.Command, m *model.Model, tube float64) (losses []string, err error) {
	if tube > 0 {
		thick := *m
		thick.Radii = make([]float64, len(m.Vertices))
		copy(thick.Radii, m.Radii)
		for i := range thick.Radii {
			thick.Radii[i] += tube
		}
		m = &thick
	}
	name := out.path
	if name == "-" {
		name = "standard output"
		losses, err = format.Write(cmd.Context(), cmd.OutOrStdout(), name, m, out.options)
	} else {
		losses, err = format.WriteFile(cmd.Context(), name, m, out.options)
	}
	if err != nil {
		return nil, err
	}
	if m.Lines() == 0 && len(m.Meshes) == 0 {
		warn(cmd, "%s: there was nothing to write, so it is empty", name)
	}
	for _, loss := range losses {
		warn(cmd, "%s: %s", name, loss)
	}
	return losses, nil
}
