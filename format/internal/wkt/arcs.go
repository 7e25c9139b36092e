package wkt

import (
	"errors"
	"fmt"
	"math"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/geom"
)

const (
	// arcTolerance is how far a chord may stray from an arc, as a fraction of the radius.
	arcTolerance = 1e-4
	// verticesPerRadian is what arcTolerance comes to: 1/√(8 · arcTolerance).
	verticesPerRadian = 36
)

// addArcs adds the arcs through each three positions, which share their ends. They
// are circular in X and Y. Z and M are linear from each position to the next, so
// each of those stretches is a piece.
func (s *shape) addArcs(positions []position) error {
	if len(positions) < 3 || len(positions)%2 == 0 {
		return fmt.Errorf("a CIRCULARSTRING has %d positions; it needs 3, 5, 7 or so on", len(positions))
	}
	if n := len(s.path.Vertices); n == 0 || s.path.Vertices[n-1] != positions[0].point {
		s.add(positions[0])
	}
	arcs, vertices := make([]curve.Arc, len(positions)-1), 0.0
	for i := 0; i < len(arcs); i += 2 {
		center, direction := circleThrough(positions[i].point, positions[i+1].point, positions[i+2].point)
		for j := i; j < i+2 && direction != 0; j++ {
			arcs[j] = arcBetween(positions[j].point, positions[j+1].point, center, direction)
			vertices += 1 + arcs[j].Sweep*verticesPerRadian
		}
	}
	if positions[0].hasM { // measures take about as much memory again
		vertices *= 2
	}
	if math.IsNaN(vertices) {
		return errors.New("an arc is too large or too small to compute")
	}
	if err := s.in.Expand(vertices); err != nil {
		return err
	}
	for i, arc := range arcs {
		if arc != (curve.Arc{}) {
			if err := s.addArc(arc, positions[i], positions[i+1]); err != nil {
				return err
			}
		}
		s.add(positions[i+1])
	}
	return nil
}

func arcBetween(from, to, center geom.Vec3, direction float64) curve.Arc {
	center.Z = from.Z
	u, w := from.Sub(center), to.Sub(center)
	v := geom.Vec3{X: -u.Y, Y: u.X}.Scale(direction)
	arc := curve.Arc{Center: center, U: u, V: v, Rise: geom.Vec3{Z: w.Z}, Sweep: math.Atan2(w.Dot(v), w.Dot(u))}
	if arc.Sweep < 0 {
		arc.Sweep += 2 * math.Pi
	}
	return arc
}

// addArc adds a piece, and its vertices between the ends.
func (s *shape) addArc(arc curve.Arc, from, to position) error {
	var path curve.Path
	if err := path.Append(arc, arcTolerance*arc.U.Len()); err != nil {
		return err
	}
	piece := path.Pieces[0]
	for i := 1; i < piece.Last; i++ {
		measure := from.measure + float64((to.measure-from.measure)*(piece.Params[i]/arc.Sweep))
		s.add(position{path.Vertices[i], measure, from.hasZ || to.hasZ, from.hasM && to.hasM})
	}
	piece.First, piece.Last = len(s.path.Vertices)-piece.Last, len(s.path.Vertices)
	s.path.Pieces = append(s.path.Pieces, piece)
	return nil
}

// circleThrough returns the centre in X and Y of the circle through a, b and c.
// Its direction is 1 for anticlockwise, -1 for clockwise and 0 for a straight line.
func circleThrough(a, b, c geom.Vec3) (center geom.Vec3, direction float64) {
	u, v := b.Sub(a), c.Sub(a)
	u.Z, v.Z = 0, 0
	if v.Len() == 0 && u.Len() > 0 { // a whole circle, and b is opposite
		return a.Add(u.Scale(0.5)), 1
	}
	normal := u.Cross(v)
	if math.Abs(normal.Z) <= 1e-9*u.Len()*v.Len() {
		return center, 0
	}
	offset := v.Scale(u.Dot(u)).Sub(u.Scale(v.Dot(v))).Cross(geom.Vec3{Z: 0.5 / normal.Z})
	return a.Add(offset), math.Copysign(1, normal.Z)
}

// isLevelArc reports whether a curve is circular in X and Y, with Z linear along it.
func isLevelArc(c curve.Curve) bool {
	arc, ok := c.(curve.Arc)
	normal, isCircle := codec.CircleNormal(arc)
	return ok && isCircle && math.Hypot(normal.X, normal.Y) <= codec.Roundness && arc.Rise.X == 0 && arc.Rise.Y == 0
}

// isStraight reports whether the first three points are what a CIRCULARSTRING draws straight.
func isStraight(points []geom.Vec3) bool {
	_, direction := circleThrough(points[0], points[1], points[2])
	return direction == 0
}

// isOneArc reports whether two pieces are the arc through their three ends.
func isOneArc(first, second curve.Piece, vertices []geom.Vec3) bool {
	center, direction := circleThrough(vertices[first.First], vertices[first.Last], vertices[second.Last])
	sweep := 0.0
	for _, piece := range []curve.Piece{first, second} {
		arc, _ := piece.Curve.(curve.Arc)
		offset := math.Hypot(arc.Center.X-center.X, arc.Center.Y-center.Y)
		if direction*arc.U.Cross(arc.V).Z*arc.Sweep <= 0 || offset > codec.Roundness*arc.U.Len() {
			return false
		}
		sweep += math.Abs(arc.Sweep)
	}
	return first.Last == second.First && sweep <= 2*math.Pi*(1+codec.Roundness)
}

// arcPositions returns a middle and an end for each part of an arc, none of them near a whole turn.
func arcPositions(piece curve.Piece, from, to position) (positions []position) {
	arc, _ := piece.Curve.(curve.Arc)
	n := 2 * math.Ceil(math.Abs(arc.Sweep)/(1.5*math.Pi))
	for i := 1.0; i < n; i++ {
		positions = append(positions, position{
			point:   arc.At(arc.From + float64(arc.Sweep*(i/n))),
			measure: from.measure + float64((to.measure-from.measure)*(i/n)),
		})
	}
	return append(positions, to)
}
