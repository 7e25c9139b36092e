//go:build unix

package cli

import (
	"os/exec"
	"syscall"
)

// detach keeps the terminal's Ctrl-C from reaching a browser that cmd starts.
func detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }
