package model

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/geom"
)

const (
	// earthTolerance is how far, in metres, a chord may stray from its segment's path.
	earthTolerance = 0.01
	// maxAdded bounds the vertices that subdivision adds to one model.
	maxAdded = 5_000_000
)

// Convert returns a copy of m, which is in degrees, in the frame's metres. A
// Frame with no origin takes the middle of m's longitudes and latitudes.
//
// A segment runs straight in longitude, latitude and altitude, as in GeoJSON,
// but the short way across the antimeridian. It is subdivided until it is within
// 1 cm of that path. If that would add over five million vertices, the tolerance
// grows tenfold until it does not, and a warning says so. Triangles stay whole.
//
// It is an error if m has a Frame already, or a longitude beyond ±360 or a
// latitude beyond ±90; the Frame is then unchanged.
func (f *Frame) Convert(m *Model) (*Model, error) { return f.convertWithin(m, maxAdded) }

// convertWithin is [Frame.Convert] with another bound on the vertices that are added.
func (f *Frame) convertWithin(m *Model, most int) (*Model, error) {
	if m.Frame != nil {
		return nil, errors.New("the model is in metres already")
	}
	if err := f.anchor(m); err != nil {
		return nil, err
	}
	tolerance := earthTolerance
	added := addedVertices(m, tolerance)
	for added > float64(max(most, 0)) {
		tolerance *= 10
		added = addedVertices(m, tolerance)
	}
	out := *m
	if added == 0 && len(m.curves) == 0 {
		out.degrees = slices.Clone(m.Vertices)
		out.Vertices, out.Radii = mapped(m.Vertices, f.ToMetres), slices.Clone(m.Radii)
	} else {
		lines, err := f.subdivide(m, tolerance, len(m.Vertices)+int(added))
		if err != nil {
			return nil, err
		}
		// The lines keep their numbers, and so their labels and records.
		out = *lines
		out.records, out.identity, out.lastJunction = m.records, m.identity, m.lastJunction
	}
	out.Meshes = slices.Clone(m.Meshes)
	for i, mesh := range m.Meshes {
		out.Meshes[i].Vertices = mapped(mesh.Vertices, f.ToMetres)
	}
	out.Format, out.HasZ, out.Frame, out.CRS, out.Unit = m.Format, m.HasZ, f, m.CRS, Metre
	out.Ignored = maps.Clone(m.Ignored)
	out.Skipped, out.Warnings, out.Metadata = maps.Clone(m.Skipped), slices.Clone(m.Warnings), slices.Clone(m.Metadata)
	if tolerance != earthTolerance {
		out.Warnings = append(out.Warnings, fmt.Sprintf("there are so many long segments that they follow the Earth only to within %.3g m", tolerance))
	}
	return &out, nil
}

// anchor checks that m is in degrees, and gives the frame an origin if it has none.
func (f *Frame) anchor(m *Model) error {
	// X is the longitude from -180 to 180, and Z the same from 0 to 360: data
	// that crosses the antimeridian is narrower in Z.
	low := geom.Vec3{X: 360, Y: 360, Z: 360}
	high := low.Scale(-1)
	lists := [][]geom.Vec3{m.Vertices}
	for _, mesh := range m.Meshes {
		lists = append(lists, mesh.Vertices)
	}
	for _, list := range lists {
		for _, p := range list {
			if err := checkDegrees(p); err != nil {
				return err
			}
			p.X = math.Remainder(p.X, 360)
			p.Z = p.X
			if p.Z < 0 {
				p.Z += 360
			}
			low, high = low.Min(p), high.Max(p)
		}
	}
	if low.X > high.X {
		return nil
	}
	middle := low.Add(high).Scale(0.5)
	if width := high.Sub(low); width.X > 180 && width.Z < width.X {
		middle.X = math.Remainder(middle.Z, 360)
	}
	f.fixed.CompareAndSwap(nil, newTangentPlane(middle.X, middle.Y))
	return nil
}

// route returns the step from a to b in degrees, and how many equal pieces keep
// it within the tolerance.
func route(a, b geom.Vec3, tolerance float64) (step geom.Vec3, pieces float64) {
	step = b.Sub(a)
	if math.Abs(step.X) != 360 { // from -180 to 180 is a whole parallel
		step.X = math.Remainder(step.X, 360)
	}
	// A chord over 1/n of a path is within max|p″| / 8n² of it. No second
	// derivative by the two angles exceeds radius, nor 1 by an angle and the altitude.
	radius := 6.41e6 + max(math.Abs(a.Z), math.Abs(b.Z))
	angle := (math.Abs(step.X) + math.Abs(step.Y)) * degree
	bend := angle * (radius*angle + 2*math.Abs(step.Z))
	return step, max(1, math.Ceil(math.Sqrt(bend/(8*tolerance))))
}

func addedVertices(m *Model, tolerance float64) (added float64) {
	for line := range m.Lines() {
		points := m.Line(line)
		for i, p := range points[1:] {
			_, pieces := route(points[i], p, tolerance)
			added += pieces - 1
		}
	}
	return added
}

// subdivide returns the lines of m in metres, without their records. They get so many vertices.
func (f *Frame) subdivide(m *Model, tolerance float64, vertices int) (*Model, error) {
	var b Builder
	vertices = min(vertices, limit.Vertices)
	b.m.Vertices, b.m.degrees = make([]geom.Vec3, 0, vertices), make([]geom.Vec3, 0, vertices)
	var moved []int // where each vertex of a line has gone
	b.inherit(m)
	for line := range m.Lines() {
		b.Begin(m.Name(line), m.Layer(line))
		points := m.Line(line)
		moved = moved[:0]
		for i, p := range points {
			step, pieces := route(points[max(i-1, 0)], p, tolerance)
			for left := pieces - 1; left >= 0; left-- {
				back := left / pieces
				at, degrees := m.place(line, float64(i)-back), p
				marks := at.marks()
				if left > 0 {
					degrees, marks = p.Sub(step.Scale(back)), marks|Subdivided
				}
				if err := b.copyVertex(at, f.ToMetres(degrees), at.at, marks); err != nil {
					return nil, err
				}
				b.setDegrees(degrees)
			}
			moved = append(moved, len(b.m.Vertices)-1)
		}
		for _, piece := range m.Path(line).Pieces {
			piece.First, piece.Last = moved[piece.First], moved[piece.Last]
			b.addPiece(piece, 0)
		}
	}
	return b.Model(), nil
}
