package model

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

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
func (f *Frame) Convert(m *Model) (*Model, error) {
	if m.Frame != nil {
		return nil, errors.New("the model is in metres already")
	}
	if err := f.anchor(m); err != nil {
		return nil, err
	}
	b := Builder{Frame: f}
	for _, warning := range m.Warnings {
		b.Warn(warning)
	}
	tolerance := earthTolerance
	for addedVertices(m, tolerance) > maxAdded {
		tolerance *= 10
	}
	if tolerance != earthTolerance {
		b.Warn(fmt.Sprintf("there are so many long segments that they follow the Earth only to within %.3g m", tolerance))
	}
	for line := range m.Lines() {
		if err := f.convertLine(&b, m, line, tolerance); err != nil {
			return nil, err
		}
	}
	for _, mesh := range m.Meshes {
		mesh.Vertices = slices.Clone(mesh.Vertices)
		for i, p := range mesh.Vertices {
			mesh.Vertices[i] = f.ToMetres(p)
		}
		if err := b.Mesh(mesh); err != nil {
			return nil, err
		}
	}
	out := b.Model()
	out.Format, out.Skipped, out.HasZ = m.Format, maps.Clone(m.Skipped), m.HasZ
	return out, nil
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

func (f *Frame) convertLine(b *Builder, m *Model, line int, tolerance float64) error {
	b.Begin(m.Name(line), m.Layer(line))
	start, end := m.Span(line)
	for i := start; i < end; i++ {
		before := max(i-1, start)
		source := m.Source(line, before-start)
		step, pieces := route(m.Vertices[before], m.Vertices[i], tolerance)
		for left := pieces - 1; left >= 0; left-- {
			back := left / pieces
			err := b.Vertex(f.ToMetres(m.Vertices[i].Sub(step.Scale(back))), source)
			if err == nil && m.Radii != nil {
				err = b.Radius(m.Radii[i] + back*(m.Radii[before]-m.Radii[i]))
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}
