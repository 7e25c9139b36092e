package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/graze/graze"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/geom"
)

func newSweepCommand() *cobra.Command {
	cmd := newCommand("sweep [FILE...] --segment x,y,z:x,y,z --radius R --direction x,y,z", "Find what a moving capsule runs into",
		`Sweep moves a capsule, which is a segment with a radius, without turning it, and
finds its first contact. A contact that the motion does not deepen is no hit, so
a resting body can slide or leave. A body that starts embedded and moves further
in gets distance 0, its depth, and the normal that leads out.`,
		`  graze sweep pipes.obj --segment 2,0,3:2,0,5 --radius 0.3 --direction 0,0,-1
  graze sweep pipes.obj --segment 2,-3,-1:2,-3,1 --radius 0.3 --direction 0,1,0 --range 2`)
	var segment, direction []float64
	var radius float64
	var o graze.SweepOptions
	endsFlag(cmd, &segment, "segment", "the capsule's axis; one point makes a ball")
	sizeFlag(cmd, &radius, "radius", "R", "the capsule's radius")
	tupleFlag(cmd, &direction, "direction", "x,y,z", "where it heads; the length does not matter")
	rangeFlag(cmd, &o.Within, "how far it goes (default: no limit)")
	rows := addQueryFlags(cmd, pointColumns("a", "b", "d"), pointColumns("a", "b", "direction_"))
	fields := addFields(cmd, rows.format)
	in := addInput(cmd)
	cmd.MarkFlagsRequiredTogether("segment", "direction")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		end, err := rows.begin(cmd, paths, segment != nil, "--segment and --direction,")
		if err != nil {
			return err
		}
		defer end()
		doc, err := in.openFor(cmd, paths, fields)
		if err != nil {
			return err
		}
		rows.files = doc.Files
		return sweepQuery(doc, fields, radius, o).answer(cmd, rows, slices.Concat(segment, direction))
	}
	return cmd
}

var errNoDirection = errors.New("the direction is zero")

func sweepQuery(doc *document.Subset, fields *hitFields, radius float64, o graze.SweepOptions) query[graze.SweepHit] {
	return query[graze.SweepHit]{
		find: func(dst []graze.SweepHit, n []float64) ([]graze.SweepHit, error) {
			direction := vec(n[6:])
			if direction == (geom.Vec3{}) {
				return nil, errNoDirection
			}
			hit, ok := doc.Sweep(geom.Capsule{A: vec(n), B: vec(n[3:]), Radius: radius}, direction, o)
			return found(dst, hit, ok), nil
		},
		describe: func(r *record, hit graze.SweepHit) {
			fields.add(r, hit.Hit)
			r.number("distance", hit.Distance)
			r.vector("normal", hit.Normal)
			r.number("depth", hit.Depth)
		},
	}
}
