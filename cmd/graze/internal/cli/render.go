package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/graze/graze"
	"github.com/graze/graze/camera"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/cmd/graze/internal/render"
)

// mostRings is how many findings a picture marks. More would only cover it.
const mostRings = 10_000

// clashFlags are those that need --within.
var clashFlags = strings.Fields("join solid earlier baseline ignore-crs layer-a layer-b source-a source-b where-a where-b tube-a tube-b")

// A renderRun is a run of the render command.
type renderRun struct {
	out        pictureOutput
	viewport   camera.Viewport
	cameraPath *cameraFile
	colorBy    string
	coloring   string
	style      document.Style
	at         []float64
	picking    *pickFlags
	selection  *selectFlags
	clash      clashSearch
	in         *input
}

func newRenderCommand() *cobra.Command {
	cmd := newCommand("render [FILE...] -o OUT.png", "Draw a picture, with a pick, a selection or clashes marked",
		`Render draws a PNG. With the same files and camera, a pixel of the picture is the
pixel to give to pick and select. It takes their flags, and those of clash, to
mark what they find.`,
		`  graze render -o sample.png --at 960,540
  graze render part.gcode -o part.png --size 800x600 --save-camera part.json
  graze render pipes.obj cables.csv -o clashes.png --tube 0.05 --within 0.6`)
	r, flags := &renderRun{viewport: document.Viewport(), style: document.Style{Width: document.LineWidth}}, cmd.Flags()
	flags.StringVarP(&r.out.picture, "output", "o", "", "the PNG `FILE` to write, or - for standard output")
	funcFlag(cmd, "size", "WxH", fmt.Sprintf("the picture's size, at most %d a side (default %dx%d)",
		render.MaxSide, document.ImageWidth, document.ImageHeight), r.parseSize)
	r.cameraPath = addCamera(cmd)
	flags.StringVar(&r.out.camera, "save-camera", "", "also write the camera to `FILE`, for --camera")
	choiceFlag(cmd, &r.coloring, "color", "what the colour of a line shows",
		string(render.ByLayer), string(render.ByLine), string(render.ByDirection))
	flags.StringVar(&r.colorBy, "color-by", "", "colour by the attribute `NAME`, with a legend")
	cmd.MarkFlagsMutuallyExclusive("color", "color-by")
	tupleFlag(cmd, &r.at, "at", "x,y", "mark what a cursor here picks")
	r.picking = addPickFlags(cmd, &r.style)
	r.selection = addSelectFlags(cmd)
	r.clash.addWithin(cmd, "mark the clashes within this distance")
	r.clash.addFlags(cmd)
	r.in = addInput(cmd)
	cmd.RunE = r.run
	return cmd
}

func (r *renderRun) parseSize(text string) error {
	n, err := parseTuple(strings.NewReplacer("x", ",", "X", ",", "×", ",").Replace(text), "W,H")
	if err != nil || slices.ContainsFunc(n, func(side float64) bool { return side < 1 || side > render.MaxSide || side != math.Trunc(side) }) {
		return fmt.Errorf("want two whole numbers from 1 to %d, such as 800x600", render.MaxSide)
	}
	r.viewport = camera.Viewport{Width: n[0], Height: n[1]}
	return nil
}

// open reads the files, as the two sides of a clash if there is to be one.
func (r *renderRun) open(cmd *cobra.Command, paths []string) (*document.Subset, error) {
	r.in.style.Width = r.style.Width
	if !cmd.Flags().Changed("within") {
		return r.in.open(cmd, paths)
	}
	err := r.clash.open(cmd, r.in, paths)
	return r.clash.all, err
}

// check refuses, before any long load, what cannot work.
func (r *renderRun) check(cmd *cobra.Command, paths []string) error {
	given := cmd.Flags().Changed
	needsWithin := slices.IndexFunc(clashFlags, given)
	switch {
	case given("size") && *r.cameraPath != "":
		return errors.New("give either --size or --camera, whose viewport is the size")
	case r.style.Width > render.MaxWidth:
		return fmt.Errorf("--width: lines can be drawn at most %d pixels wide", render.MaxWidth)
	case !given("within") && needsWithin >= 0:
		return fmt.Errorf("--%s needs --within D", clashFlags[needsWithin])
	case given("within") && len(paths) > 2:
		return fmt.Errorf("--within takes one or two files, not %d", len(paths))
	}
	return r.out.check(cmd, append(slices.Clone(paths), string(*r.cameraPath), r.clash.baselinePath))
}

func (r *renderRun) run(cmd *cobra.Command, paths []string) error {
	if err := r.check(cmd, paths); err != nil {
		return err
	}
	doc, err := r.open(cmd, paths)
	if err != nil {
		return err
	}
	cam, err := r.cameraPath.camera(doc, r.viewport)
	if err != nil {
		return err
	}
	o := render.Options{Coloring: render.Coloring(r.coloring), XRay: r.picking.xray}
	if cmd.Flags().Changed("color-by") {
		o.ColorBy, err = doc.ColorBy(r.colorBy)
		if err != nil {
			return fmt.Errorf("--color-by: %w", err)
		}
	}
	r.markPick(cmd, doc, cam, &o)
	r.markRegion(cmd, doc, cam, &o.Marks)
	if err := r.markClashes(cmd, &o.Marks); err != nil {
		return err
	}
	bar := newProgress(cmd, "drawing")
	o.Progress = bar.set
	picture, err := render.Draw(cmd.Context(), doc, cam, o)
	bar.clear()
	if err != nil {
		return err
	}
	if render.Blank(picture) {
		warn(cmd, "nothing is in view, so the picture is blank")
	}
	if o.ColorBy != nil {
		if err := render.DrawLegend(picture, o.ColorBy.Legend); err != nil {
			return err
		}
	}
	return r.out.write(cmd, picture, cam)
}

func (r *renderRun) markPick(cmd *cobra.Command, doc *document.Subset, cam *camera.Camera, o *render.Options) {
	if r.at == nil {
		return
	}
	cursor, options := pixels(r.at)[0], r.picking.options(doc)
	o.Marks.Paths = append(o.Marks.Paths, render.Circle(cursor, options.Radius))
	if hit, ok := doc.Pick(cam, cursor, options); ok {
		o.Marks.Picked = &hit.Hit
	} else {
		note(cmd, "the cursor hits nothing")
	}
}

func (r *renderRun) markRegion(cmd *cobra.Command, doc *document.Subset, cam *camera.Camera, marks *render.Marks) {
	if !r.selection.given() {
		return
	}
	marks.Selected = r.selection.spans(doc, cam, r.clash.kinds)
	if len(marks.Selected) == 0 {
		noteEmptySelection(cmd, doc.Files, r.clash.kinds)
	}
	r.selection.outline(cam, marks)
}

func (r *renderRun) markClashes(cmd *cobra.Command, marks *render.Marks) error {
	if !cmd.Flags().Changed("within") {
		return nil
	}
	err := r.clash.search(cmd, newProgress(cmd, "checking"), func(pair graze.Pair) bool {
		marks.Clashes = append(marks.Clashes, pair)
		return len(marks.Clashes) <= mostRings
	})
	switch {
	case err != nil:
		return fmt.Errorf("--within: %w", err)
	case len(marks.Clashes) > mostRings:
		marks.Clashes = marks.Clashes[:mostRings]
		warn(cmd, "only the first %d findings are marked; graze clash lists them all", mostRings)
	default:
		r.clash.summarize(cmd)
	}
	return nil
}
