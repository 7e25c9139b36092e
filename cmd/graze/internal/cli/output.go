package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/model"
)

// An output is the flags of a command that writes a file of lines, and the writing itself.
type output struct {
	path    string // "-" is standard output
	options format.WriteOptions
	force   bool
	// mayBeEmpty says that having nothing to write is no cause for a warning.
	mayBeEmpty bool
	// replacesInput is set by check.
	replacesInput bool
}

func (out *output) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&out.options.Format, "output-format", "", "write the file as `FORMAT`, whatever its extension")
	cmd.Flags().BoolVar(&out.force, "force", false, "let the output replace an input")
}

// check refuses, before any long load, an unknown format.
func (out *output) check(cmd *cobra.Command, inputs []string) error {
	if out.path == "-" && out.options.Format == "" {
		return errors.New("standard output has no extension: give --output-format")
	}
	_, err := format.Write(context.Background(), io.Discard, out.path, new(model.Model), out.options)
	if err != nil {
		return err
	}
	out.replacesInput = isInput(cmd, out.path, inputs)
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
		thick.RadiusField, thick.Radii = "", make([]float64, len(m.Vertices))
		copy(thick.Radii, m.Radii)
		for i := range thick.Radii {
			thick.Radii[i] += tube
		}
		m = &thick
	}
	if out.replacesInput || isStrict(cmd) {
		losses, err = out.announce(cmd, m)
		if err != nil {
			return nil, err
		}
		_, err = out.put(cmd, m)
		return losses, err
	}
	losses, err = out.put(cmd, m)
	if err == nil {
		out.warnOf(cmd, m, losses)
	}
	return losses, err
}

// announce says what would be lost before anything is written, and refuses to replace an input without --force.
func (out *output) announce(cmd *cobra.Command, m *model.Model) ([]string, error) {
	losses, err := format.Losses(cmd.Context(), out.name(), m, out.options)
	if err != nil {
		return nil, err
	}
	if out.replacesInput && !out.force {
		cost := ""
		if len(losses) > 0 {
			cost = ", and would not keep everything (" + strings.Join(losses, "; ") + ")"
		}
		return nil, fmt.Errorf("%s is also an input%s: name another file, or give --force to replace it", out.path, cost)
	}
	out.warnOf(cmd, m, losses)
	return losses, cmd.Context().Err()
}

func (out *output) name() string {
	if out.path == "-" {
		return "standard output"
	}
	return out.path
}

func (out *output) put(cmd *cobra.Command, m *model.Model) (losses []string, err error) {
	if out.path == "-" {
		return format.Write(cmd.Context(), cmd.OutOrStdout(), out.name(), m, out.options)
	}
	return format.WriteFile(cmd.Context(), out.path, m, out.options)
}

// warnOf warns of losses, and rewrites them to name flags.
func (out *output) warnOf(cmd *cobra.Command, m *model.Model, losses []string) {
	if m.Lines() == 0 && len(m.Meshes) == 0 && !out.mayBeEmpty {
		warn(cmd, "%s: there was nothing to write, so it is empty", out.name())
	}
	for i := range losses {
		losses[i] = nameFlags(losses[i])
		warn(cmd, "%s: %s", out.name(), losses[i])
	}
}
