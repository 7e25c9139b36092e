package graze

import (
	"errors"
	"fmt"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/geom"
)

// Paths is [Polylines] for lines that may be partly curved. Queries search and
// measure the vertices, as for any line. The pieces let [Scene.Snap] and
// [Scene.OnCurve] find the true curve, and mark the vertices that are derived.
func Paths(paths []curve.Path) *Geometry {
	lines := make([][]geom.Vec3, len(paths))
	for i, path := range paths {
		lines[i] = path.Vertices
	}
	g := Polylines(lines)
	if g.err != nil {
		return g
	}
	for i, path := range paths {
		if len(path.Pieces) == 0 {
			continue
		}
		if err := path.Check(); err != nil {
			return &Geometry{err: fmt.Errorf("line %d: %w", i, err)}
		}
		if !g.hasPieces {
			g.pieces.base, g.hasPieces = make([][]curve.Piece, len(paths)), true
		}
		g.pieces.base[i] = copyPieces(path)
	}
	return g
}

// Bezier returns the Bézier curve of the control points, of any degree, as one
// line that stays within tolerance of it. The tolerance must be positive, and
// is in the geometry's units: a transform scales it.
func Bezier(control []geom.Vec3, tolerance float64) *Geometry {
	return flattened(curve.Path{}, curve.Bezier(control), tolerance)
}

// Arc returns the path of start as it turns about an axis through center,
// anticlockwise seen from the axis's tip, as one line that stays within
// tolerance of it (see [Bezier]). A full turn is a closed line.
func Arc(center, start, axis geom.Vec3, radians, tolerance float64) *Geometry {
	if axis.Len() == 0 {
		return &Geometry{err: errors.New("the arc's axis has no length")}
	}
	return flattened(curve.Path{Vertices: []geom.Vec3{start}}, curve.ArcAbout(center, start, axis, radians), tolerance)
}

func flattened(path curve.Path, c curve.Curve, tolerance float64) *Geometry {
	if err := path.Append(c, tolerance); err != nil {
		return &Geometry{err: err}
	}
	return Paths([]curve.Path{path})
}

// Path returns a copy of a line with its pieces, in the geometry's own coordinates.
func (g *Geometry) Path(line int) curve.Path {
	return curve.Path{Vertices: g.AppendLine(nil, line), Pieces: copyPieces(curve.Path{Pieces: g.piecesOf(line)})}
}

func copyPieces(path curve.Path) []curve.Piece { return curve.Path{Pieces: path.Pieces}.Clone().Pieces }

func (g *Geometry) piecesOf(line int) []curve.Piece {
	if !g.hasPieces {
		return nil
	}
	return g.pieces.get(line)
}
