package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/graze/graze"
	"github.com/graze/graze/cmd/graze/internal/document"
)

func newSelectCommand() *cobra.Command {
	cmd := newCommand("select [FILE...] --box x0,y0,x1,y1", "List or save the lines in a box, lasso, brush stroke or sphere",
		`Select lists each part of a line that is in a region. "from" and "to" count
segments: 2.5 is the middle of segment 2. It goes by centre lines, and without
--visible selects through triangles. Several regions take the lines that meet them all.`,
		`  graze select --box 900,500,1000,600
  graze select pipes.obj --lasso 0,0:1920,0:960,1080 --mode window
  graze select pipes.obj --sphere 2,0,0,1 -o near.obj --parts
  graze select pipes.obj --world-box 0,-1,-1:4,1,1 --not-sphere 3,0,0,0.5`)
	selection := addSelectFlags(cmd)
	var kinds graze.Kind
	kindsFlag(cmd, &kinds, "what to select (default: line,point)")
	cameraPath := addCamera(cmd)
	out := new(output)
	cmd.Flags().StringVarP(&out.path, "output", "o", "", "also write the selected lines to `FILE`")
	parts := cmd.Flags().Bool("parts", false, "write only the selected parts of the lines")
	out.addFlags(cmd)
	format := addFormat(cmd)
	fields := addFields(cmd, format)
	in := addInput(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		switch {
		case !selection.given():
			return errors.New("give one of --box, --lasso, --brush, --sphere and --world-box (see graze select --help)")
		case out.path != "":
			if err := out.check(cmd, append(slices.Clone(paths), string(*cameraPath))); err != nil {
				return err
			}
		case *parts || cmd.Flags().Changed("output"):
			return errors.New("name a file to write with -o FILE")
		}
		doc, err := in.openFor(cmd, paths, fields)
		if err != nil {
			return err
		}
		cam, err := cameraPath.camera(doc, document.Viewport())
		if err != nil {
			return err
		}
		spans := selection.spans(doc, cam, kinds)
		if out.path != "" {
			m, err := doc.Extract(spans, *parts)
			if err != nil {
				return err
			}
			_, err = out.write(cmd, m, in.style.Tube)
			if err != nil || out.path == "-" {
				return err
			}
		}
		if len(spans) == 0 && *format == formatTable {
			noteEmptySelection(cmd, doc.Files, kinds)
		}
		return printList(cmd, *format, spanFields(doc, fields), each(spans))
	}
	return cmd
}

func noteEmptySelection(cmd *cobra.Command, files []document.File, kinds graze.Kind) {
	if kinds == 0 && slices.ContainsFunc(files, hasMesh) {
		note(cmd, "nothing is selected; --kinds all takes triangles too")
		return
	}
	note(cmd, "nothing is selected")
}

func spanFields(doc *document.Subset, fields *hitFields) func(*record, graze.Span) {
	return func(r *record, span graze.Span) {
		var from, to document.Place
		if !r.blank {
			from, to = doc.LocatePosition(span, span.From), doc.LocatePosition(span, span.To)
		}
		r.text("file", from.File)
		r.last().minor = len(doc.Files) == 1
		r.text("kind", span.Kind.String())
		r.integer("line", from.Line)
		r.text("name", from.Name)
		r.text("layer", from.Layer)
		r.number("from", span.From)
		r.number("to", span.To)
		r.number("length", to.Along-from.Along)
		r.value("source", from.SourceValue())
		fields.addAttributes(r, from)
	}
}
