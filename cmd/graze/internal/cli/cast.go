package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/graze/graze"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/geom"
)

func newCastCommand() *cobra.Command {
	cmd := newCommand("cast [FILE...] --origin x,y,z --direction x,y,z", "Find what a ray meets first",
		`Cast finds the first tube, ball or triangle that a ray enters. A thin ray all
but never meets a thin line: give the ray a --radius, or the lines a --tube.`,
		`  graze cast pipes.obj --origin 2,0,5 --direction 0,0,-1 --tube 0.1
  graze cast pipes.obj --queries rays.csv --radius 0.1 --range 20 --all`)
	var origin, direction []float64
	var o graze.CastOptions
	tupleFlag(cmd, &origin, "origin", "x,y,z", "where the ray starts")
	tupleFlag(cmd, &direction, "direction", "x,y,z", "where it heads; the length does not matter")
	sizeFlag(cmd, &o.Radius, "radius", "R", "thicken the ray by this world radius")
	rangeFlag(cmd, &o.Within, "how far the ray goes (default: no limit)")
	all := cmd.Flags().Bool("all", false, "list everything that the ray meets, in order")
	rows := addQueryFlags(cmd, pointColumns("o", "d"), pointColumns("origin_", "direction_"), pointColumns("", "d"))
	fields := addFields(cmd, rows.format)
	in := addInput(cmd)
	cmd.MarkFlagsRequiredTogether("origin", "direction")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		end, err := rows.begin(cmd, paths, origin != nil, "--origin and --direction,")
		if err != nil {
			return err
		}
		defer end()
		doc, err := in.openFor(cmd, paths, fields)
		if err != nil {
			return err
		}
		if o.Radius == 0 && in.style.Tube == 0 && !slices.ContainsFunc(doc.Files, hasSurface) {
			warn(cmd, "neither the ray nor the lines have a radius, so only an exact crossing is a hit; see --radius and --tube")
		}
		rows.files = doc.Files
		return castQuery(doc, fields, o, *all).answer(cmd, rows, slices.Concat(origin, direction))
	}
	return cmd
}

// rangeFlag adds --range. Without it *p stays nil.
func rangeFlag(cmd *cobra.Command, p **float64, usage string) {
	funcFlag(cmd, "range", "D", usage, func(text string) error {
		limit, err := parsePositive(text)
		*p = &limit
		return err
	})
}

func hasSurface(file document.File) bool { return hasRadii(file) || hasMesh(file) }

func castQuery(doc *document.Subset, fields *hitFields, o graze.CastOptions, all bool) query[graze.CastHit] {
	return query[graze.CastHit]{
		list: all,
		find: func(dst []graze.CastHit, n []float64) ([]graze.CastHit, error) {
			ray := geom.Ray{Origin: vec(n), Direction: vec(n[3:])}
			switch {
			case ray.Direction == geom.Vec3{}:
				return nil, errNoDirection
			case all:
				return doc.CastAll(dst, ray, o), nil
			}
			hit, ok := doc.Cast(ray, o)
			return found(dst, hit, ok), nil
		},
		describe: func(r *record, hit graze.CastHit) {
			fields.add(r, hit.Hit)
			r.number("distance", hit.Distance)
			r.vector("entry", hit.Entry)
			r.last().minor = true
			r.vector("normal", hit.Normal)
		},
	}
}
