package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/graze/graze"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/geom"
)

func newNearestCommand() *cobra.Command {
	cmd := newCommand("nearest [FILE...] --point x,y,z", "Find what is closest to a point or a segment",
		`Nearest finds the line, point or triangle closest to a point or a segment.
Distances are to surfaces, so they are negative inside a tube. A table of
segments needs the header ax,ay,az,bx,by,bz.`,
		`  graze nearest pipes.obj --point 1,-2,0.5
  graze nearest pipes.obj --segment 0,0,3:4,0,3 --within 2.75
  graze nearest pipes.obj --queries points.csv -k 2 --format json`)
	var point, segment []float64
	var o graze.NearestOptions
	tupleFlag(cmd, &point, "point", "x,y,z", "measure from this point")
	tupleFlag(cmd, &segment, "segment", "x,y,z:x,y,z", "measure from this segment")
	countFlag(cmd, &o.Count, "list the N closest")
	funcFlag(cmd, "within", "D", "list all within this distance, or with -k the closest of them", func(text string) error {
		limit, err := parseNumber(text)
		o.Within = &limit
		return err
	})
	cmd.Flags().BoolVar(&o.Solid, "solid", false, "give closed meshes an inside, where distances are negative")
	rows := addQueryFlags(cmd, []string{"x", "y", "z"}, pointColumns("point_"), pointColumns("p"), pointColumns("a", "b"))
	fields := addFields(cmd, rows.format)
	in := addInput(cmd)
	cmd.MarkFlagsMutuallyExclusive("point", "segment")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		numbers := slices.Concat(point, segment)
		end, err := rows.begin(cmd, paths, len(numbers) > 0, "--point x,y,z, --segment x,y,z:x,y,z")
		if err != nil {
			return err
		}
		defer end()
		doc, err := in.openFor(cmd, paths, fields)
		if err != nil {
			return err
		}
		if o.Solid {
			warnIfNoMesh(cmd, doc.Files, "--solid")
			if err := doc.CheckSolids(); err != nil {
				return err
			}
		}
		rows.files = doc.Files
		return nearestQuery(doc, fields, o).answer(cmd, rows, numbers)
	}
	return cmd
}

func nearestQuery(doc *document.Subset, fields *hitFields, o graze.NearestOptions) query[graze.NearestHit] {
	list := o.Count > 1 || o.Count == 0 && o.Within != nil
	return query[graze.NearestHit]{
		list: list,
		find: func(dst []graze.NearestHit, n []float64) ([]graze.NearestHit, error) {
			from := geom.Segment{A: vec(n), B: vec(n[len(n)-3:])}
			if list {
				return doc.NearestAll(dst, from, o), nil
			}
			hit, ok := doc.Nearest(from, o)
			return found(dst, hit, ok), nil
		},
		describe: func(r *record, hit graze.NearestHit) {
			fields.add(r, hit.Hit)
			r.number("distance", hit.Distance)
			r.vector("from", hit.From)
			r.last().minor = true
		},
	}
}
