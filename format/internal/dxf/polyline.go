package dxf

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/geom"
)

// The flags of a polyline.
const (
	closed      = 1
	spatial     = 8
	polygonMesh = 16
	polyface    = 64
)

// The flags of a vertex.
const (
	framePoint     = 16
	meshVertex     = 64
	polyfaceRecord = 128
)

// A polyline is an LWPOLYLINE, or a POLYLINE with its vertices.
type polyline struct {
	flags  int
	plane  geom.Mat4
	points []geom.Vec3
	bulges []float64
	faces  [][4]int // from 1, negative for a hidden edge, 0 for none
}

func buildLightPolyline(r *records, e *entity) error {
	p := polyline{flags: r.integer(70) & closed, plane: r.plane()}
	p.points, p.bulges = r.points(10)
	elevation := r.real(38, 0)
	for i := range p.points {
		p.points[i].Z = elevation
	}
	return p.build(e)
}

// polyline reads the vertices that follow the current POLYLINE record.
func (r *records) polyline() (*polyline, error) {
	p := &polyline{flags: r.integer(70), plane: r.plane()}
	planar, elevation := p.flags&(spatial|polygonMesh|polyface) == 0, r.real(30, 0)
	if !planar {
		p.plane = geom.Identity()
	}
	var frame []geom.Vec3
	for r.groups.is("VERTEX") {
		if err := r.record(); err != nil {
			return nil, err
		}
		point, bulge := r.point(10), 0.0
		if planar {
			point.Z, bulge = cmp.Or(elevation, point.Z), r.real(42, 0)
		}
		switch flags := r.integer(70); {
		case p.flags&polyface != 0 && flags&(meshVertex|polyfaceRecord) == polyfaceRecord && r.has(71):
			p.faces = append(p.faces, [4]int{r.integer(71), r.integer(72), r.integer(73), r.integer(74)})
		case flags&framePoint != 0:
			frame = append(frame, point)
		default:
			p.points, p.bulges = append(p.points, point), append(p.bulges, bulge)
		}
	}
	if len(p.points) == 0 { // no fitted curve was saved
		p.points, p.bulges = frame, make([]float64, len(frame))
	}
	return p, nil
}

func (p *polyline) build(e *entity) error {
	e.points = p.points
	switch {
	case len(p.points) == 0:
		return errors.New("it has no vertices")
	case p.flags&polyface != 0:
		return p.buildFaces(e)
	case p.flags&polygonMesh != 0:
		e.points, e.skipped = nil, "POLYLINE mesh"
		return nil
	case p.flags&closed != 0 && len(p.points) > 1:
		e.points = append(e.points, p.points[0])
	}
	for i, to := range e.points[1:] {
		// A bulge this small is rounding noise, and its centre would be lost in more.
		if from, bulge := e.points[i], p.bulges[i]; math.Abs(bulge) > 1e-7 && from != to {
			e.arcs = append(e.arcs, arc{i + 1, transformed(bulgeArc(from, to, bulge), p.plane)})
		}
	}
	for i, point := range e.points {
		e.points[i] = p.plane.Point(point)
	}
	return nil
}

// bulgeArc returns the arc between two points whose angle is 4 atan(bulge).
func bulgeArc(from, to geom.Vec3, bulge float64) curve.Arc {
	left := func(v geom.Vec3) geom.Vec3 { return geom.Vec3{X: -v.Y, Y: v.X} }
	chord := geom.Vec3{X: to.X - from.X, Y: to.Y - from.Y}
	u := chord.Scale(-0.5).Add(left(chord).Scale((bulge - 1/bulge) / 4))
	return curve.Arc{Center: from.Sub(u), U: u, V: left(u), Sweep: 4 * math.Atan(bulge)}
}

func (p *polyline) buildFaces(e *entity) error {
	for _, face := range p.faces {
		corners := make([]uint32, 0, len(face))
		for _, index := range face {
			index = max(index, -index)
			if index > len(p.points) {
				return fmt.Errorf("a face uses vertex %d, and there are only %d", index, len(p.points))
			} else if index > 0 {
				corners = append(corners, uint32(index-1))
			}
		}
		if len(corners) < 3 {
			e.skipped = "polyface meshes with faces of under three corners"
			continue
		}
		e.addQuad(corners[0], corners[1], corners[2], corners[len(corners)-1])
	}
	if len(e.triangles) == 0 {
		return errors.New("it has no faces")
	}
	return nil
}
