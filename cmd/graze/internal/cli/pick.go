package cli

import (
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/graze/graze"
	"github.com/graze/graze/camera"
	"github.com/graze/graze/cmd/graze/internal/document"
)

func newPickCommand() *cobra.Command {
	cmd := newCommand("pick [FILE...] --at x,y", "Say what is under a cursor",
		`Pick says what is under or near a pixel, counted from the top left. Triangles
hide what is behind them, and are hit only where no line or point is in reach.`,
		`  graze pick --at 960,540
  graze pick part.gcode --at 960,540 --radius 10 --all
  graze pick stock.obj --at 960,540 --mesh
  graze pick pipes.obj --camera camera.json --queries cursors.csv --format csv`)
	var at []float64
	tupleFlag(cmd, &at, "at", "x,y", "the cursor, in pixels")
	all := cmd.Flags().Bool("all", false, "list everything in reach, best first")
	mesh := cmd.Flags().Bool("mesh", false, "pick a mesh's vertex, else its edge, else its face, and no lines")
	cmd.MarkFlagsMutuallyExclusive("all", "mesh")
	cameraPath := addCamera(cmd)
	style := document.Style{Width: document.LineWidth}
	picking := addPickFlags(cmd, &style)
	rows := addQueryFlags(cmd, []string{"x", "y"})
	fields := addFields(cmd, rows.format)
	in := addInput(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		end, err := rows.begin(cmd, paths, at != nil, "--at x,y")
		if err != nil {
			return err
		}
		defer end()
		in.style.Width = style.Width
		doc, err := in.openFor(cmd, paths, fields)
		if err != nil {
			return err
		}
		cam, err := cameraPath.camera(doc, document.Viewport())
		if err != nil {
			return err
		}
		if *mesh {
			warnIfNoMesh(cmd, doc.Files, "--mesh")
			return meshQuery(doc, fields, cam, picking.options(doc)).answer(cmd, rows, at)
		}
		return pickQuery(doc, fields, cam, picking.options(doc), *all).answer(cmd, rows, at)
	}
	return cmd
}

func pickQuery(doc *document.Subset, fields *hitFields, cam *camera.Camera, o graze.PickOptions, all bool) query[graze.PickHit] {
	return query[graze.PickHit]{
		list: all,
		find: func(dst []graze.PickHit, n []float64) ([]graze.PickHit, error) {
			at := camera.Pixel{X: n[0], Y: n[1]}
			if all {
				return doc.PickAll(dst, cam, at, o), nil
			}
			hit, ok := doc.Pick(cam, at, o)
			return found(dst, hit, ok), nil
		},
		describe: func(r *record, hit graze.PickHit) {
			describePick(r, fields, hit)
			if o.Vertices {
				r.integer("vertex", hit.Vertex())
			}
		},
		closest: func(n []float64) string { return explainMiss(doc, cam, camera.Pixel{X: n[0], Y: n[1]}, o) },
	}
}

func describePick(r *record, fields *hitFields, hit graze.PickHit) {
	fields.add(r, hit.Hit)
	r.number("pixels", hit.Pixels)
	r.number("gap", hit.Gap)
	r.last().minor = true
	r.number("depth", hit.Depth)
}

func meshQuery(doc *document.Subset, fields *hitFields, cam *camera.Camera, o graze.PickOptions) query[graze.MeshHit] {
	return query[graze.MeshHit]{
		find: func(dst []graze.MeshHit, n []float64) ([]graze.MeshHit, error) {
			hit, ok := doc.PickMesh(cam, camera.Pixel{X: n[0], Y: n[1]}, o)
			return found(dst, hit, ok), nil
		},
		describe: func(r *record, hit graze.MeshHit) {
			describePick(r, fields, hit.PickHit)
			r.text("part", hit.Part.String())
			r.integer("vertex", hit.Vertices[0])
			r.last().absent = r.blank || hit.Part == graze.MeshFace
			r.integer("other_vertex", hit.Vertices[1])
			r.last().absent = hit.Part != graze.MeshEdge
		},
	}
}

// explainMiss says what is closest to a cursor that hit nothing.
func explainMiss(doc *document.Subset, cam *camera.Camera, at camera.Pixel, o graze.PickOptions) string {
	o.Radius, o.Rank = math.Inf(1), graze.RankNearest
	hit, ok := doc.Pick(cam, at, o)
	if !ok {
		config := cam.Config()
		v, scale := config.Viewport, config.Scale
		if scale == 0 {
			scale = 1
		}
		x, y := at.X*scale, at.Y*scale
		if x < v.X || y < v.Y || x >= v.X+v.Width || y >= v.Y+v.Height {
			return fmt.Sprintf("nothing: the cursor is outside the viewport of %g×%g", v.Width/scale, v.Height/scale)
		}
		if o.Vertices && slices.ContainsFunc(doc.Files, hasMesh) {
			return "nothing: no line or point is in view; --mesh picks the vertices of meshes"
		}
		return "nothing: no line or point is in view"
	}
	p := doc.Locate(hit.Hit)
	what := fmt.Sprintf("%v %d", p.Kind, p.Line)
	if p.Name != "" {
		what += " (" + p.Name + ")"
	}
	if len(doc.Files) > 1 {
		what += " of " + p.File
	}
	pixel, _, _ := cam.Project(hit.Point)
	return fmt.Sprintf("%s, %.1f pixels away at %.1f,%.1f", what, hit.Pixels, pixel.X, pixel.Y)
}
