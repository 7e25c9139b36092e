package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/graze/graze/format"
	"github.com/graze/graze/geom"
)

func newDistanceCommand() *cobra.Command {
	cmd := newCommand("distance --from x,y,z[:x,y,z] --to x,y,z[:x,y,z]", "Measure between two points, segments, rays or lines",
		`Distance gives the least distance, the closest points, and their parameters: s
on the first object and t on the second, which are 0 at the first point given
and 1 at the second. A ray starts at its first point and runs through its second.`,
		`  graze distance --from 1,2,0 --to 0,0,0:4,0,0
  graze distance --from 9,0,5:9,1,-5 --to 0,0,0:1,0,0 --as line
  graze distance --queries pairs.csv --format csv`)
	var from, to []float64
	endsFlag(cmd, &from, "from", "a point, or two")
	endsFlag(cmd, &to, "to", "another point, or two")
	var as [2]extent
	funcFlag(cmd, "as", "WORD", "what two points make: segment|ray|line, or one for each, as in segment:ray (default segment)",
		func(text string) error {
			first, second, both := strings.Cut(strings.ToLower(text), ":")
			if !both {
				second = first
			}
			as = [2]extent{parseExtent(first), parseExtent(second)}
			if min(as[0], as[1]) < 0 {
				return errors.New("the choices are segment, ray, line")
			}
			return nil
		})
	rows := addQueryFlags(cmd, pointColumns("a", "b", "c", "d"))
	addTextFlags(cmd, new(format.ReadOptions))
	cmd.MarkFlagsRequiredTogether("from", "to")
	cmd.Args = func(_ *cobra.Command, args []string) error {
		if len(args) > 0 {
			return fmt.Errorf("distance takes no argument such as %q; a table goes after --queries", args[0])
		}
		return nil
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		end, err := rows.begin(cmd, nil, from != nil, "--from and --to,")
		if err != nil {
			return err
		}
		defer end()
		return distanceQuery(as).answer(cmd, rows, slices.Concat(from, to))
	}
	return cmd
}

// endsFlag adds a flag for one point or two, which gives six numbers either way.
func endsFlag(cmd *cobra.Command, p *[]float64, name, usage string) {
	funcFlag(cmd, name, "x,y,z[:x,y,z]", usage, func(text string) (err error) {
		if strings.Count(text, ",") > 2 || strings.Contains(text, ":") {
			*p, err = parseTuple(text, "x,y,z:x,y,z")
			return err
		}
		point, err := parseTuple(text, "x,y,z")
		*p = slices.Repeat(point, 2)
		return err
	})
}

func distanceQuery(as [2]extent) query[geom.Approach] {
	return query[geom.Approach]{
		find: func(dst []geom.Approach, n []float64) ([]geom.Approach, error) {
			a, b := geom.Segment{A: vec(n), B: vec(n[3:])}, geom.Segment{A: vec(n[6:]), B: vec(n[9:])}
			closest := approach(a, b, as[0], as[1])
			if !closest.From.IsFinite() || !closest.To.IsFinite() || !(geom.Vec3{X: closest.S, Y: closest.T}).IsFinite() {
				return nil, errors.New("the closest points are too far off to be written as numbers")
			}
			return append(dst, closest), nil
		},
		describe: func(r *record, closest geom.Approach) {
			r.number("distance", closest.Distance)
			r.number("s", closest.S)
			r.number("t", closest.T)
			r.vector("from", closest.From)
			r.vector("to", closest.To)
		},
	}
}

// An extent is how far an object goes beyond the two points that give it.
type extent int

const (
	asSegment extent = iota
	asRay
	asLine
)

// parseExtent returns -1 for an unknown word.
func parseExtent(word string) extent {
	return extent(slices.Index([]string{"segment", "ray", "line"}, word))
}

// approach returns where two objects come closest.
func approach(a, b geom.Segment, extentA, extentB extent) geom.Approach {
	if a.A == a.B {
		extentA = asSegment
	}
	if b.A == b.B {
		extentB = asSegment
	}
	lineA, lineB := geom.Line{Origin: a.A, Direction: a.B.Sub(a.A)}, geom.Line{Origin: b.A, Direction: b.B.Sub(b.A)}
	switch {
	case extentA > extentB:
		return swapped(approach(b, a, extentB, extentA))
	case extentB == asSegment:
		return geom.SegmentSegment(a, b)
	case extentA == asSegment && extentB == asRay:
		return geom.SegmentRay(a, geom.Ray(lineB))
	case extentA == asSegment:
		return geom.SegmentLine(a, lineB)
	}
	best := geom.LineLine(lineA, lineB)
	if extentA == asLine || best.S >= 0 && (extentB == asLine || best.T >= 0) {
		return best
	}
	// The distance is convex, so if its least is behind a ray, the answer is at a ray's start.
	best = approach(geom.Segment{A: a.A, B: a.A}, b, asSegment, extentB)
	other := swapped(geom.PointRay(b.A, geom.Ray(lineA)))
	if extentB == asRay && other.Distance < best.Distance {
		return other
	}
	return best
}

func swapped(a geom.Approach) geom.Approach {
	return geom.Approach{S: a.T, T: a.S, From: a.To, To: a.From, Distance: a.Distance}
}
