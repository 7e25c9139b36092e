//go:build !unix

package cli

import "os/exec"

// detach has nothing to do where a browser does not share the terminal.
func detach(*exec.Cmd) {}
