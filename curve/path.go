package curve

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/graze/graze/geom"
)

// A Path is a polyline that may be partly curved. Outside its pieces, each
// segment is a straight one that its author drew.
type Path struct {
	Vertices []geom.Vec3
	// Pieces are in order, and share no segment.
	Pieces []Piece
}

// A Piece is a stretch of a path that its author drew as one thing. The vertices
// between its ends are derived: they only approximate that thing.
type Piece struct {
	// First and Last are the indices of its ends among the path's vertices.
	First, Last int
	// Curve is nil for a stretch that the host has subdivided in its own way,
	// such as a line that follows the Earth.
	Curve Curve
	// Params holds the curve's parameter at each vertex from First to Last, and
	// Tolerance how far the segments may stray from it. Both need a Curve.
	Params    []float64
	Tolerance float64
}

// Append flattens a curve onto the end of the path, as a new piece. The path's
// last vertex, if it has one, stands for the curve's start. A caller who knows
// the end more exactly than the curve does may set the last vertex afterwards.
//
// The new vertices lie on the curve. Apart from rounding, the curve and the
// segments are within the tolerance of each other. An error changes nothing.
func (p *Path) Append(c Curve, tolerance float64) error {
	if err := checkCurve(c, tolerance); err != nil {
		return err
	}
	f := flattener{vertices: p.Vertices, tolerance: tolerance}
	if err := c.flatten(&f); err != nil {
		return err
	}
	last := len(f.vertices) - 1
	p.Vertices = f.vertices
	p.Pieces = append(p.Pieces, Piece{First: last + 1 - len(f.params), Last: last, Curve: c, Params: f.params, Tolerance: tolerance})
	return nil
}

func checkCurve(c Curve, tolerance float64) error {
	if c == nil {
		return errors.New("there is no curve")
	}
	if err := c.check(); err != nil {
		return err
	}
	if !(tolerance > 0) || math.IsInf(tolerance, 0) {
		return fmt.Errorf("the tolerance must be positive and finite, not %g", tolerance)
	}
	return nil
}

// Check returns an error for a piece that is out of order, does not fit the
// vertices, or has a bad curve.
func (p Path) Check() error {
	free := 0
	for i, piece := range p.Pieces {
		if err := piece.check(free, len(p.Vertices)); err != nil {
			return fmt.Errorf("piece %d: %w", i, err)
		}
		free = piece.Last
	}
	return nil
}

func (p *Piece) check(free, vertices int) error {
	switch {
	case p.First < free || p.Last <= p.First || p.Last >= vertices:
		return fmt.Errorf("vertices %d to %d are not a stretch of those from %d to %d", p.First, p.Last, free, vertices-1)
	case p.Curve == nil:
		return nil
	case len(p.Params) != p.Last-p.First+1:
		return fmt.Errorf("%d parameters for %d vertices", len(p.Params), p.Last-p.First+1)
	}
	for _, t := range p.Params {
		if !(math.Abs(t) <= 2*maxCoordinate) {
			return errNotFinite
		}
	}
	return checkCurve(p.Curve, p.Tolerance)
}

// Clone returns a copy that shares nothing with p.
func (p Path) Clone() Path {
	p.Vertices, p.Pieces = slices.Clone(p.Vertices), slices.Clone(p.Pieces)
	for i := range p.Pieces {
		if piece := &p.Pieces[i]; piece.Curve != nil {
			piece.Curve, piece.Params = piece.Curve.clone(), slices.Clone(piece.Params)
		}
	}
	return p
}

// Transformed returns the path under an affine map.
func (p Path) Transformed(m geom.Mat4) Path {
	stretch := max(m.Direction(geom.Vec3{X: 1}).Len(), m.Direction(geom.Vec3{Y: 1}).Len(), m.Direction(geom.Vec3{Z: 1}).Len())
	p.Vertices, p.Pieces = transformedPoints(p.Vertices, m), slices.Clone(p.Pieces)
	for i := range p.Pieces {
		if piece := &p.Pieces[i]; piece.Curve != nil {
			piece.Curve = piece.Curve.Transformed(m)
			piece.Tolerance = max(piece.Tolerance*stretch, math.SmallestNonzeroFloat64)
		}
	}
	return p
}

// PieceAt returns the index of the piece that holds a segment, or false if none does.
func (p Path) PieceAt(segment int) (int, bool) {
	i, _ := slices.BinarySearchFunc(p.Pieces, segment+1, func(piece Piece, end int) int { return piece.Last - end })
	return i, i < len(p.Pieces) && p.Pieces[i].First <= segment
}

// Derived reports whether a vertex lies between the ends of a piece.
func (p Path) Derived(vertex int) bool {
	i, ok := p.PieceAt(vertex)
	return ok && p.Pieces[i].First < vertex
}
