// Graze asks what is under a cursor, near a point, in the way of a ray or too
// close to another line, in files of 3D lines. Run "graze help" for its commands.
package main

import (
	"os"

	"github.com/graze/graze/cmd/graze/internal/cli"
)

func main() { os.Exit(cli.Main()) }
