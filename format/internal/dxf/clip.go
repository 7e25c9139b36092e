package dxf

import (
	"math"
	"slices"

	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// A filter is what XCLIP stores: a polygon in X and Y, outside which an insert is hidden.
type filter struct {
	boundary    []geom.Vec3
	front, back float64 // in Z; infinite if the filter has no such plane
	fromBlock   geom.Mat4
}

// filter returns the current SPATIAL_FILTER, or nil if it hides nothing.
func (r *records) filter() *filter {
	f := &filter{front: math.Inf(1), back: math.Inf(-1)}
	f.boundary, _ = r.points(10)
	numbers := r.reals(40)
	if len(f.boundary) < 2 || r.real(71, 1) == 0 {
		return nil
	}
	if len(f.boundary) == 2 {
		a, b := f.boundary[0], f.boundary[1]
		f.boundary = []geom.Vec3{a, {X: b.X, Y: a.Y}, b, {X: a.X, Y: b.Y}}
	}
	if r.integer(72) != 0 && len(numbers)%12 == 1 {
		f.front, numbers = numbers[0], numbers[1:]
	}
	if r.integer(73) != 0 {
		f.back = r.real(41, f.back)
	}
	// The first matrix takes the world, as it was when the clip was made, to the
	// block. The second takes it to the boundary's plane.
	matrices := [2]geom.Mat4{geom.Identity(), geom.Identity()}
	for i := range min(len(numbers)/12, 2) {
		rows := [16]float64{15: 1}
		copy(rows[:12], numbers[12*i:])
		matrices[i] = geom.RowMajor(rows)
	}
	toWorld, ok := inverse(matrices[0])
	f.fromBlock = matrices[1].Mul(toWorld)
	if !ok {
		return nil
	}
	return f
}

// inverse is Mat4.Inverse, which also allows a map that flattens Z.
func inverse(m geom.Mat4) (geom.Mat4, bool) {
	if m.Direction(geom.Vec3{Z: 1}) == (geom.Vec3{}) {
		m[10] = 1
	}
	return m.Inverse()
}

// A clip is a filter in the place of one insert.
type clip struct {
	*filter
	fromWorld geom.Mat4
}

func (f *filter) placed(blockToWorld geom.Mat4) clip {
	toBlock, _ := inverse(blockToWorld) // no scale is 0
	return clip{f, f.fromBlock.Mul(toBlock)}
}

// shows reports whether a point of the world is inside the clip, or on its boundary.
func (c clip) shows(p geom.Vec3) bool {
	p = c.fromWorld.Point(p)
	if p.Z > c.front || p.Z < c.back {
		return false
	}
	inside, a := false, c.boundary[len(c.boundary)-1]
	for _, b := range c.boundary {
		side := cross(b.Sub(a), p.Sub(a))
		if side == 0 && min(a.X, b.X) <= p.X && p.X <= max(a.X, b.X) && min(a.Y, b.Y) <= p.Y && p.Y <= max(a.Y, b.Y) {
			return true
		}
		if (a.Y > p.Y) != (b.Y > p.Y) && (side > 0) == (b.Y > a.Y) {
			inside = !inside
		}
		a = b
	}
	return inside
}

func cross(u, v geom.Vec3) float64 { return float64(u.X*v.Y) - float64(u.Y*v.X) }

// appendCrossings appends the fractions of a segment of the world at which it meets the clip's boundary.
func (c clip) appendCrossings(fractions []float64, s geom.Segment) []float64 {
	add := func(t float64) {
		if t > 0 && t < 1 {
			fractions = append(fractions, t)
		}
	}
	p := c.fromWorld.Point(s.A)
	step := c.fromWorld.Point(s.B).Sub(p)
	add((c.front - p.Z) / step.Z)
	add((c.back - p.Z) / step.Z)
	a := c.boundary[len(c.boundary)-1]
	for _, b := range c.boundary {
		if cross(step, a.Sub(p))*cross(step, b.Sub(p)) <= 0 {
			add(cross(a.Sub(p), b.Sub(a)) / cross(step, b.Sub(a)))
		}
		a = b
	}
	return fractions
}

func (d *drawing) shows(p geom.Vec3) bool {
	return !slices.ContainsFunc(d.clips, func(c clip) bool { return !c.shows(p) })
}

// edgesPerVertex is how many tests against an edge of a clip take as much of the budget as a vertex.
const edgesPerVertex = 64

// spendOnClips draws on the budget for testing n points against the clips.
func (d *drawing) spendOnClips(n int) error {
	edges := 0
	for _, c := range d.clips {
		edges += len(c.boundary)
	}
	return d.spend(float64(n) * float64(edges) / edgesPerVertex)
}

// addClipped adds the parts of d.path that the clips show.
func (d *drawing) addClipped(layer string) error {
	var parts [][2]float64
	var cuts []float64
	vertices := d.path.Vertices
	last := len(vertices) - 1
	for i := range max(last, 1) {
		s := geom.Segment{A: vertices[i], B: vertices[min(i+1, last)]}
		cuts = append(cuts[:0], 0, 1)
		for _, c := range d.clips {
			cuts = c.appendCrossings(cuts, s)
		}
		if err := d.spendOnClips(len(cuts)); err != nil {
			return err
		}
		slices.Sort(cuts)
		cuts = slices.Compact(cuts)
		for j, t := range cuts[1:] {
			from, to := float64(i)+cuts[j], float64(i)+t
			switch n := len(parts); {
			case !d.shows(s.At((cuts[j] + t) / 2)):
			case n > 0 && parts[n-1][1] == from:
				parts[n-1][1] = to
			default:
				parts = append(parts, [2]float64{from, to})
			}
		}
	}
	d.drawn = d.drawn || len(parts) > 0
	if len(parts) == 1 && parts[0][1]-parts[0][0] == float64(max(last, 1)) {
		return d.b.Path(d.name, layer, d.source, d.path)
	}
	d.skipped["lines that XCLIP hides or cuts"]++
	var b model.Builder
	if err := b.Path(d.name, layer, d.source, d.path); err != nil {
		return err
	}
	whole := b.Model()
	for _, part := range parts {
		if err := d.b.Copy(whole, 0, part[0], part[1]); err != nil {
			return err
		}
	}
	return nil
}

// clipTriangles returns the triangles of which the clips show a corner or the middle.
func (d *drawing) clipTriangles(vertices []geom.Vec3, triangles [][3]uint32) [][3]uint32 {
	if len(d.clips) == 0 {
		return triangles
	}
	return slices.DeleteFunc(slices.Clone(triangles), func(triangle [3]uint32) bool {
		a, b, c := vertices[triangle[0]], vertices[triangle[1]], vertices[triangle[2]]
		shown := slices.DeleteFunc([]geom.Vec3{a, b, c, a.Add(b).Add(c).Scale(1.0 / 3)}, func(p geom.Vec3) bool { return !d.shows(p) })
		if len(shown) == 0 {
			d.skipped["triangles that XCLIP hides"]++
		} else if len(shown) < 4 {
			d.b.Warn("faces that cross the boundary of an XCLIP are drawn whole")
		}
		return len(shown) == 0
	})
}
