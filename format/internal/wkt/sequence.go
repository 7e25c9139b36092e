package wkt

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/format/internal/grow"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/geom"
)

// arcTolerance is how far a chord may stray from an arc, as a fraction of the radius.
const arcTolerance = 1e-4

// sequence reads a list of positions, and appends the line that they mean to p.points.
func (p *parser) sequence(kind, dimensions string) error {
	start, line := len(p.points), p.lines.Number
	if err := p.list(func() error { return p.position(dimensions) }); err != nil {
		return err
	}
	var err error
	switch read := p.points[start:]; kind {
	case "POINT":
		if len(read) > 1 {
			err = fmt.Errorf("a POINT has %d positions", len(read))
		}
	case "LINEARRING":
		if read[0] != read[len(read)-1] {
			p.points = append(p.points, read[0])
		}
	case "CIRCULARSTRING":
		p.points, err = appendArcs(p.points[:start], slices.Clone(read), p.in.Expand)
	case face:
		if len(read) != 3 && (len(read) != 4 || read[0] != read[3]) {
			return scan.AtLine(line, errors.New("a TRIANGLE does not have three corners"))
		}
		n := uint32(len(p.mesh.Vertices))
		p.mesh.Vertices = append(p.mesh.Vertices, read[:3]...)
		p.mesh.Triangles = append(p.mesh.Triangles, [3]uint32{n, n + 1, n + 2})
		p.points = p.points[:start]
	}
	if start > 0 && start < len(p.points) && p.points[start] == p.points[start-1] {
		p.points = slices.Delete(p.points, start, start+1) // the parts of a compound curve share their ends
	}
	return scan.AtLine(line, err)
}

// position appends one position. Without dimensions, a third number is Z and a fourth M.
func (p *parser) position(dimensions string) error {
	var numbers [4]float64
	n := 0
	for ; n < 2 || !p.is(",") && !p.is(")"); n++ {
		if p.token == nil || p.is(",") || p.is(")") {
			return p.unexpected("a number")
		}
		if n == len(numbers) {
			return p.unexpected(`"," or ")"`)
		}
		// M is not used, and may be NaN.
		if measure := n == 3 || n == 2 && dimensions == "M"; !measure || !p.is("NaN") {
			var err error
			numbers[n], err = scan.Float(p.token)
			if err != nil {
				return p.lines.Wrap(err)
			}
		}
		p.next()
	}
	if dimensions != "" && n != 2+len(dimensions) {
		return p.lines.Errorf("a position of a %s geometry has %d numbers, not %d", dimensions, n, 2+len(dimensions))
	}
	point := geom.Vec3{X: numbers[0], Y: numbers[1]}
	if n > 2 && dimensions != "M" {
		point.Z, p.b.HasZ = numbers[2], true
	}
	p.points = grow.Append(p.points, point)
	return nil
}

// appendArcs appends the arcs through each three points, which share their ends.
// They are circular in X and Y, and Z is linear from each point to the next.
func appendArcs(dst, points []geom.Vec3, expand func(vertices float64) error) ([]geom.Vec3, error) {
	if len(points) < 3 || len(points)%2 == 0 {
		return dst, fmt.Errorf("a CIRCULARSTRING has %d positions; it needs 3, 5, 7 or so on", len(points))
	}
	dst = append(dst, points[0])
	for ; len(points) > 1; points = points[2:] {
		center, direction := circleThrough(points[0], points[1], points[2])
		if direction == 0 {
			dst = append(dst, points[1], points[2])
			continue
		}
		for i, to := range points[1:3] {
			from := points[i]
			center.Z = from.Z
			u, w := from.Sub(center), to.Sub(center)
			v := geom.Vec3{X: -u.Y, Y: u.X}.Scale(direction)
			arc := curve.Arc{Center: center, U: u, V: v, Rise: geom.Vec3{Z: w.Z}, Sweep: math.Atan2(w.Dot(v), w.Dot(u))}
			if arc.Sweep < 0 {
				arc.Sweep += 2 * math.Pi
			}
			path := curve.Path{Vertices: dst}
			if err := path.Append(arc, arcTolerance*u.Len()); err != nil {
				return dst, err
			}
			if err := expand(float64(len(path.Vertices) - len(dst))); err != nil {
				return dst, err
			}
			dst = path.Vertices
			dst[len(dst)-1] = to
		}
	}
	return dst, nil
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
