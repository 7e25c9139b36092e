package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/graze/graze/format/model"
)

func newConvertCommand() *cobra.Command {
	cmd := newCommand("convert IN OUT", "Write a file in another format",
		`Convert writes the format that the extension of OUT names, and warns of what that
format cannot hold. It writes only what --layer, --source, --where and --clip keep.`,
		`  graze convert pipes.obj pipes.vtk
  graze convert part.gcode low.obj --clip 'z<0.3'
  graze convert pipes.obj - --output-format csv`)
	out := new(output)
	out.addFlags(cmd)
	format := addFormat(cmd)
	in := addInput(cmd)
	cmd.Args = func(_ *cobra.Command, args []string) error {
		if len(args) != 2 {
			return fmt.Errorf("convert takes two files, IN and OUT, not %d", len(args))
		}
		return nil
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		out.path = args[1]
		if err := out.check(cmd, args[:1]); err != nil {
			return err
		}
		files, err := in.readFiltered(cmd, args[:1])
		if err != nil {
			return err
		}
		m := files[0].Model
		losses, err := out.write(cmd, m, in.style.Tube)
		if err != nil || out.path == "-" {
			return err
		}
		var r record
		r.text("file", out.path)
		addCounts(&r, model.Summarize(m))
		addList(&r, "lost", losses, *format)
		return printOne(cmd, *format, &r)
	}
	return cmd
}
