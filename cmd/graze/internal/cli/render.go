package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/graze/graze"
	"github.com/graze/graze/camera"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/cmd/graze/internal/render"
)

// mostRings is how many findings a picture marks. More would only cover it.
const mostRings = 10_000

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
	region     *region
	clash      *clashRun // nil without --within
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
	r.region = addRegion(cmd)
	r.in = addInput(cmd)
	r.addClash(cmd)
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

func (r *renderRun) addClash(cmd *cobra.Command) {
	c := new(clashRun)
	funcFlag(cmd, "within", "D", "mark where lines clash within this distance", func(text string) (err error) {
		r.clash = c
		c.within, err = parseNumber(text)
		return err
	})
	sizeFlag(cmd, &c.join, "join", "T", "as for clash")
	c.addFlags(cmd, r.in)
}

// check refuses, before any long load, what cannot work.
func (r *renderRun) check(cmd *cobra.Command, paths []string) error {
	given, needsWithin := cmd.Flags().Changed, ""
	cmd.Flags().Visit(func(f *pflag.Flag) {
		if f.Name == "join" || strings.HasSuffix(f.Name, "-a") || strings.HasSuffix(f.Name, "-b") {
			needsWithin = f.Name
		}
	})
	switch {
	case given("size") && *r.cameraPath != "":
		return errors.New("give either --size or --camera, whose viewport is the size")
	case r.style.Width > render.MaxWidth:
		return fmt.Errorf("--width: lines can be drawn at most %d pixels wide", render.MaxWidth)
	case r.clash == nil && needsWithin != "":
		return fmt.Errorf("--%s needs --within D", needsWithin)
	case r.clash != nil && len(paths) > 2:
		return fmt.Errorf("--within takes one or two files, not %d", len(paths))
	}
	return r.out.check(cmd, append(slices.Clone(paths), string(*r.cameraPath)))
}

func (r *renderRun) run(cmd *cobra.Command, paths []string) error {
	if err := r.check(cmd, paths); err != nil {
		return err
	}
	r.in.style.Width, r.in.compares = r.style.Width, r.clash != nil
	doc, err := r.in.open(cmd, paths)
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
	r.markRegion(cmd, doc, cam, &o)
	if err := r.markClashes(cmd, doc, &o.Marks); err != nil {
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

func (r *renderRun) markRegion(cmd *cobra.Command, doc *document.Subset, cam *camera.Camera, o *render.Options) {
	if !r.region.given() {
		return
	}
	o.Marks.Selected = r.region.spans(doc, cam)
	if len(o.Marks.Selected) == 0 {
		note(cmd, "nothing is selected")
	}
	o.Marks.Paths = append(o.Marks.Paths, r.region.outlines(cam)...)
}

// outlines returns paths that show the region on the screen.
func (r *region) outlines(cam *camera.Camera) [][]camera.Pixel {
	switch {
	case r.box != nil:
		x0, y0, x1, y1 := r.box[0], r.box[1], r.box[2], r.box[3]
		return [][]camera.Pixel{pixels([]float64{x0, y0, x1, y0, x1, y1, x0, y1, x0, y0})}
	case r.lasso != nil:
		return [][]camera.Pixel{pixels(slices.Concat(r.lasso, r.lasso[:2]))}
	case r.brush != nil:
		path := pixels(r.brush)
		return [][]camera.Pixel{path, render.Circle(path[0], r.brushRadius), render.Circle(path[len(path)-1], r.brushRadius)}
	}
	return [][]camera.Pixel{render.Silhouette(cam, vec(r.sphere), r.sphere[3])}
}

func (r *renderRun) markClashes(cmd *cobra.Command, doc *document.Subset, marks *render.Marks) error {
	c := r.clash
	if c == nil {
		return nil
	}
	if err := c.begin(cmd, doc, r.in.criteria); err != nil {
		return err
	}
	summary, err := c.search(cmd, newProgress(cmd, "checking"), func(pair graze.Pair) bool {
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
		c.summarize(cmd, summary)
	}
	return nil
}
