// Package cli is the graze command. Each of its commands has a file.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/graze/graze/format"
)

// The exit statuses.
const (
	statusOK       = 0
	statusError    = 1
	statusFindings = 2
)

// errFindings ends a command that has reported its findings and was asked to fail on them.
var errFindings = errors.New("there are findings")

func commands() []*cobra.Command {
	return []*cobra.Command{
		newViewCommand(),
		newInfoCommand(),
		newDistanceCommand(),
		newPickCommand(),
		newNearestCommand(),
		newCastCommand(),
		newSweepCommand(),
		newClashCommand(),
		newDiffCommand(),
		newSelectCommand(),
		newConvertCommand(),
		newRenderCommand(),
	}
}

// Main runs the process's command line and returns the exit status.
func Main() int {
	const sigpipe = syscall.Signal(13) // package syscall does not name it everywhere
	signal.Ignore(sigpipe)             // so that a closed pipe cannot hide the status of a clash
	ctx, release := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer release()
	context.AfterFunc(ctx, release) // a second Ctrl-C ends the process at once
	return Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
}

// Run runs a command line, given without the program's name, and returns the exit status.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRoot()
	root.SetArgs(append([]string{}, args...)) // cobra takes nil for os.Args
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	ctx, cancel := withStop(ctx)
	defer cancel(nil)
	cmd, err := root.ExecuteContextC(ctx)
	err = stoppedBy(ctx, err)
	switch {
	case errors.Is(err, errFindings):
		return statusFindings
	case err == nil, isClosedPipe(err):
		return statusOK
	case cmd == root: // cobra's suggestion for a mistyped command has several lines
		err = errors.New(strings.Join(strings.Fields(strings.Replace(err.Error(), "\n\nDid", "; did", 1)), " "))
	case errors.Is(err, context.Canceled):
		err = errors.New(strings.Replace(err.Error(), context.Canceled.Error(), "interrupted", 1))
	}
	fmt.Fprintln(stderr, "graze:", printable(nameFlags(err.Error())))
	return statusError
}

// isClosedPipe reports whether whoever read the output has stopped, as head does.
func isClosedPipe(err error) bool {
	const brokenPipe, noData = syscall.Errno(109), syscall.Errno(232) // Windows has two codes for it
	return errors.Is(err, syscall.EPIPE) || runtime.GOOS == "windows" && (errors.Is(err, brokenPipe) || errors.Is(err, noData))
}

// newCommand returns a command whose help lists its flags in the order that they are added.
func newCommand(use, short, long, example string) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short, Long: long, Example: example}
	cmd.Flags().SortFlags = false
	return cmd
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "graze",
		Short: "Pick, measure and check 3D lines",
		Long: `Graze asks what is under a cursor, near a point, in the way of a ray, inside a
lasso or too close to another line, in files of 3D lines, points and meshes.

It reads these formats, also gzipped or zipped:
` + formatList() + `
With no file named, a command uses a built-in sample scene. "-" is standard input.
The exit status is 0, also for a miss; 1 for bad input or usage; and 2 for
"--fail" with findings.`,
		Example: `  graze view
  graze info part.gcode
  graze pick part.gcode --at 960,540`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w (see %s --help)", err, cmd.CommandPath())
	})
	addStrict(root)
	root.AddCommand(commands()...)
	return root
}

// version returns the module's version, which the go command takes from the tag or the commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// formatList returns a line for each format, with its extensions.
func formatList() string {
	var list strings.Builder
	for _, f := range format.Formats() {
		fmt.Fprintf(&list, "  %-8s %s\n", f.Name, strings.Join(f.Extensions, " "))
	}
	return list.String()
}
