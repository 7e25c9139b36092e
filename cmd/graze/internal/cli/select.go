package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/graze/graze"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/format/model"
)

func newSelectCommand() *cobra.Command {
	cmd := newCommand("select [FILE...] --box x0,y0,x1,y1", "List or save the lines in a box, lasso, brush stroke or sphere",
		`Select lists each part of a line that is in a region. "from" and "to" count
segments: 2.5 is the middle of segment 2. It goes by centre lines, and selects
through triangles.`,
		`  graze select --box 900,500,1000,600
  graze select pipes.obj --lasso 0,0:1920,0:960,1080 --mode window
  graze select pipes.obj --sphere 2,0,0,1 -o near.obj --parts`)
	region := addRegion(cmd)
	cameraPath := addCamera(cmd)
	out := new(output)
	cmd.Flags().StringVarP(&out.path, "output", "o", "", "also write the selected lines to `FILE`")
	parts := cmd.Flags().Bool("parts", false, "write only the selected parts of the lines")
	out.addFlags(cmd)
	format := addFormat(cmd)
	in := addInput(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		switch {
		case !region.given():
			return errors.New("give one of --box, --lasso, --brush and --sphere (see graze select --help)")
		case out.path != "":
			if err := out.check(cmd, append(slices.Clone(paths), string(*cameraPath))); err != nil {
				return err
			}
		case *parts || cmd.Flags().Changed("output"):
			return errors.New("name a file to write with -o FILE")
		}
		doc, err := in.open(cmd, paths)
		if err != nil {
			return err
		}
		cam, err := cameraPath.camera(doc, document.Viewport())
		if err != nil {
			return err
		}
		spans := region.spans(doc.Scene, cam, doc.Filter(in.criteria))
		if out.path != "" {
			m, err := selection(doc, spans, in.criteria, *parts)
			if err != nil {
				return err
			}
			if _, err := out.write(cmd, m, in.style.Tube); err != nil || out.path == "-" {
				return err
			}
		}
		if len(spans) == 0 && *format == formatTable {
			note(cmd, "nothing is selected")
		}
		return printList(cmd, *format, spanFields(doc.Files), each(spans))
	}
	return cmd
}

func spanFields(files []document.File) func(*record, graze.Span) {
	return func(r *record, span graze.Span) {
		var from, to document.Place
		element := graze.Element{Shape: span.Shape, Kind: span.Kind, Line: span.Line, Tag: span.Tag}
		if !r.blank {
			from, to = locatePosition(element, span.From), locatePosition(element, span.To)
		}
		r.text("file", from.File)
		r.last().minor = len(files) == 1
		r.text("kind", span.Kind.String())
		r.integer("line", span.Line)
		r.text("name", from.Name)
		r.text("layer", from.Layer)
		r.number("from", span.From)
		r.number("to", span.To)
		r.number("length", to.Along-from.Along)
		r.source("source", from.Source, !r.blank && isDXF(element))
	}
}

// locatePosition locates a position, counted in segments, on an element's line. The place has no point.
func locatePosition(e graze.Element, position float64) document.Place {
	lastSegment := max(len(document.PartOf(e).Model.Line(e.Line))-2, 0)
	e.Segment = min(int(math.Floor(position)), lastSegment)
	return document.Locate(graze.Hit{Element: e, T: position - float64(e.Segment)})
}

// selection returns the spans as a model or, without parts, all that the criteria keep of their lines.
func selection(doc *document.Document, spans []graze.Span, criteria document.Criteria, parts bool) (*model.Model, error) {
	var b model.Builder
	b.HasZ = slices.ContainsFunc(doc.Files, func(f document.File) bool { return f.Model.HasZ })
	for i, span := range spans {
		part := span.Tag.(*document.Part)
		var pieces []document.Piece
		switch {
		case parts && (span.From < span.To || span.Kind == graze.KindPoint): // a mere touch is no part
			pieces = []document.Piece{{From: span.From, To: span.To}}
		case !parts && (i == 0 || span.Shape != spans[i-1].Shape || span.Line != spans[i-1].Line):
			pieces = criteria.Pieces(part.Model, span.Line)
		}
		for _, piece := range pieces {
			if err := b.Copy(part.Model, span.Line, piece.From, piece.To); err != nil {
				return nil, fmt.Errorf("%s: %w", part.Name, err)
			}
		}
	}
	return b.Model(), nil
}
