package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/graze/graze"
	"github.com/graze/graze/cmd/graze/internal/document"
)

var kindNames = map[string]graze.Kind{
	"all": document.AllKinds, "line": graze.KindLine, "point": graze.KindPoint, "triangle": graze.KindTriangle,
}

// kindsFlag adds --kinds. Without it *p stays 0.
func kindsFlag(cmd *cobra.Command, p *graze.Kind, usage string) {
	funcFlag(cmd, "kinds", "LIST", usage+": all, or some of line,point,triangle", func(text string) error {
		for word := range strings.SplitSeq(strings.ToLower(text), ",") {
			kind, ok := kindNames[strings.TrimSuffix(strings.TrimSpace(word), "s")]
			if !ok {
				return fmt.Errorf("%q is no kind; write all, or some of line,point,triangle", word)
			}
			*p |= kind
		}
		return nil
	})
}

func hasMesh(file document.File) bool { return len(file.Model.Meshes) > 0 }

// warnIfNoMesh objects to --solid where it can change nothing.
func warnIfNoMesh(cmd *cobra.Command, files []document.File, flag string) {
	if !slices.ContainsFunc(files, hasMesh) {
		warn(cmd, "%s: there is no mesh for it to apply to", flag)
	}
}
