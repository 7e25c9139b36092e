package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"
)

// A strictError is a warning under --strict.
type strictError struct{ warning string }

func (e *strictError) Error() string { return e.warning + " (a warning, and --strict is given)" }

// addStrict gives all commands --strict.
func addStrict(root *cobra.Command) {
	root.PersistentFlags().Bool("strict", false, "make every warning an error")
}

func isStrict(cmd *cobra.Command) bool {
	strict, _ := cmd.Flags().GetBool("strict") // every command has it
	return strict
}

type stopKey struct{}

// withStop returns a context that stop can end.
func withStop(ctx context.Context) (context.Context, context.CancelCauseFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	return context.WithValue(ctx, stopKey{}, cancel), cancel
}

// stop ends a command as Ctrl-C would, so that it prints and writes no more, with a warning as the error.
func stop(cmd *cobra.Command, warning string) {
	cmd.Context().Value(stopKey{}).(context.CancelCauseFunc)(&strictError{warning})
}

// stoppedBy returns the warning that ended a command, or else its own error.
func stoppedBy(ctx context.Context, err error) error {
	if warning, ok := errors.AsType[*strictError](context.Cause(ctx)); ok {
		return warning
	}
	return err
}
