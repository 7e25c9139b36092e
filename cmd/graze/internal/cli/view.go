package cli

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/cmd/graze/internal/viewer"
)

func newViewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "view [FILE...]",
		Short: "See, hover and edit lines in the browser",
		Long: `View serves a page on this machine that shows the files, or the sample, and prints
its address. Press ? there for the keys. Edits are saved by downloading them: the
files themselves are never written.`,
		Example: `  graze view
  graze view part.gcode --source 1200:5000
  graze view streets.geojson --color-by highway --where 'name != ""'
  graze view neuron.swc --tube-field radius --port 8080 --no-browser`,
	}
	port := cmd.Flags().Uint16("port", 0, "listen on port `N` of 127.0.0.1 (default: any free one)")
	noBrowser := cmd.Flags().Bool("no-browser", false, "only print the address")
	colorBy := cmd.Flags().String("color-by", "", "colour by the attribute `NAME`, with a legend")
	in := addInput(cmd)
	sizeFlag(cmd, &in.style.Width, "width", "PIXELS", "how wide lines are drawn")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		doc, err := in.open(cmd, paths)
		if err != nil {
			return err
		}
		o := viewer.Options{Criteria: in.criteria, Paths: paths, Read: in.options, NameFlags: nameFlags}
		if cmd.Flags().Changed("color-by") {
			attribute, err := document.FindAttribute(document.Attributes(doc.Files), *colorBy)
			if err != nil {
				return fmt.Errorf("--color-by: %w", err)
			}
			o.ColorBy = attribute.Name
		}
		server, err := viewer.Listen(int(*port), doc.Document, o)
		if err != nil {
			return err
		}
		fmt.Fprintln(cmd.OutOrStdout(), server.URL())
		if *noBrowser || !openBrowser(server.URL()) {
			note(cmd, "open that address in a browser; Ctrl-C stops the viewer")
		} else {
			note(cmd, "opening that address in your browser; Ctrl-C stops the viewer")
		}
		return serveUntilInterrupted(cmd, server)
	}
	return cmd
}

// serveUntilInterrupted stops at Ctrl-C, but gives someone at a terminal a chance to save first.
func serveUntilInterrupted(cmd *cobra.Command, server *viewer.Server) error {
	ctx, stop := context.WithCancel(context.WithoutCancel(cmd.Context()))
	defer stop()
	defer context.AfterFunc(cmd.Context(), func() {
		defer stop()
		if server.Unsaved() && isTerminal(cmd.ErrOrStderr()) {
			again, release := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
			defer release()
			warn(cmd, "there are unsaved edits: download them in the page, or press Ctrl-C again to lose them")
			<-again.Done()
		}
	})()
	err := server.Serve(ctx)
	if server.Unsaved() {
		warn(cmd, "stopped with edits that had not been downloaded")
	}
	return err
}

// openBrowser reports whether it could ask the desktop to open an address.
func openBrowser(url string) bool {
	var opener *exec.Cmd
	switch {
	case runtime.GOOS == "darwin":
		opener = exec.Command("open", url)
	case runtime.GOOS == "windows":
		opener = exec.Command("rundll32", "url.dll,FileProtocolHandler", url)
	case os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != "":
		opener = exec.Command("xdg-open", url)
	default: // a text browser would take over the terminal
		return false
	}
	detach(opener)
	if opener.Start() != nil {
		return false
	}
	go opener.Wait() //nolint:errcheck // the address has been printed in any case
	return true
}
