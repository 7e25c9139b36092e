package graze

import (
	"math"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
	"github.com/graze/graze/internal/lens"
	"github.com/graze/graze/internal/planar"
)

// A screenVolume is what a camera shows within a figure on the screen.
type screenVolume struct {
	cursorView // centred on pixel (0, 0)
	figure     *planar.Figure
	within     planar.Point // any point of the figure
	// These are the rows' normals without their signs.
	nearSlopes, farSlopes, wSlopes geom.Vec3
}

func onScreen(cam *camera.Camera, path []camera.Pixel, draw func([]planar.Point) *planar.Figure) Region {
	rows := rowsOf(cam)
	if len(path) == 0 || !rows.Contains(rows.Left, rows.Top) {
		return Region{}
	}
	const most = planar.MaxCoordinate
	points := make([]planar.Point, len(path))
	for i, p := range path {
		if math.IsNaN(p.X) || math.IsNaN(p.Y) {
			return Region{}
		}
		points[i] = planar.Point{X: min(max(p.X, -most), most), Y: min(max(p.Y, -most), most)}
	}
	return Region{&screenVolume{
		cursorView: cursorView{Rows: rows, x: rows.X, y: rows.Y}, figure: draw(points), within: points[0],
		nearSlopes: unsigned(rows.Near.N), farSlopes: unsigned(rows.Far.N), wSlopes: unsigned(rows.W.N),
	}}
}

func (v *screenVolume) overlap(center, half geom.Vec3) bvh.Overlap {
	center, half = relativeBox(v.Origin, center, half)
	inView := min(sideOf(v.Near.At(center), v.nearSlopes.Dot(half)), sideOf(v.Far.At(center), v.farSlopes.Dot(half)))
	if inView == bvh.Outside {
		return bvh.Outside
	}
	middle := v.image(center)
	leastW := middle.w - v.wSlopes.Dot(half)
	if !(leastW > middle.w*0x1p-8) {
		// The box comes about level with the eye, so its image has no useful bounds.
		return v.overlapSides(middle, half)
	}
	perW, mostPerW := 1/middle.w, 1/leastW
	x, y := middle.x*perW, middle.y*perW
	dx, dy := v.spread(&v.x, x, half)*mostPerW, v.spread(&v.y, y, half)*mostPerW
	if !(dx+dy+x*x+y*y <= math.MaxFloat64) {
		return bvh.Partly
	}
	some, all := v.figure.Covers(planar.Point{X: x - dx, Y: y - dy}, planar.Point{X: x + dx, Y: y + dy})
	overlap := bvh.Outside
	if some {
		overlap = bvh.Partly
	}
	if all {
		overlap = inView
	}
	return overlap
}

// spread is the most that a row less pixel·w differs from its value at the
// centre of a box.
func (v *screenVolume) spread(row *lens.Row, pixel float64, half geom.Vec3) float64 {
	return unsigned(row.N.Sub(v.W.N.Scale(pixel))).Dot(half)
}

// sides returns four linear functions of an image that are not negative where
// it is drawn within the figure's bounds.
func (v *screenVolume) sides(i image) (left, right, top, bottom float64) {
	box := v.figure.Bounds()
	return i.x - float64(box.Min.X*i.w), float64(box.Max.X*i.w) - i.x, i.y - float64(box.Min.Y*i.w), float64(box.Max.Y*i.w) - i.y
}

func (v *screenVolume) overlapSides(middle image, half geom.Vec3) bvh.Overlap {
	box := v.figure.Bounds()
	left, right, top, bottom := v.sides(middle)
	return min(sideOf(left, v.spread(&v.x, box.Min.X, half)), sideOf(right, v.spread(&v.x, box.Max.X, half)),
		sideOf(top, v.spread(&v.y, box.Min.Y, half)), sideOf(bottom, v.spread(&v.y, box.Max.Y, half)), bvh.Partly)
}

func (v *screenVolume) classify(run []geom.Vec3) (inside, unsure uint32) {
	var pixels [runLength]planar.Point
	firstW := v.W.At(run[0].Sub(v.Origin))
	leastW, mostW := firstW/128, firstW*128
	for i, vertex := range run {
		vertex = vertex.Sub(v.Origin)
		w := v.W.At(vertex)
		x, y := v.x.At(vertex)/w, v.y.At(vertex)/w
		// Within these limits, cut's rounding is well inside the figure's margin.
		if !(v.Near.At(vertex) >= 0 && v.Far.At(vertex) >= 0 && w > leastW && w < mostW && x*x+y*y < 0x1p48) {
			return 0, everySegment(run)
		}
		pixels[i] = planar.Point{X: x, Y: y}
	}
	return v.figure.Classify(pixels[:len(run)])
}

func (v *screenVolume) cut(dst []interval, seg geom.Segment, kept interval, scratch *planar.Cutter) []interval {
	seg = v.relative(seg)
	return v.cutToFigure(dst, seg, v.inDepth(seg.A, seg.B, kept), scratch)
}

// cutToFigure is cut for a segment that is relative to the lens's origin, and kept
// between the near and far planes.
func (v *screenVolume) cutToFigure(dst []interval, seg geom.Segment, kept interval, scratch *planar.Cutter) []interval {
	start, end := v.image(seg.A), v.image(seg.B)
	// The sides come first, since an end on the near plane may be drawn so far
	// away that the screen's arithmetic would lose the rest.
	leftA, rightA, topA, bottomA := v.sides(start)
	leftB, rightB, topB, bottomB := v.sides(end)
	kept = kept.cut(leftA, leftB).cut(rightA, rightB).cut(topA, topB).cut(bottomA, bottomB)
	if kept.empty() {
		return dst
	}
	from, fromW := v.pixel(start.towards(end, kept.from))
	to, toW := v.pixel(start.towards(end, kept.to))
	// A fraction of the way on the screen is one in the world, weighted by 1/w.
	inWorld := func(s float64) float64 {
		if s > 0 && s < 1 {
			s = s * fromW / (float64(s*fromW) + float64((1-s)*toW))
		}
		return min(kept.at(s), kept.to)
	}
	for _, span := range scratch.Cut(v.figure, from, to) {
		first := inWorld(span.From)
		dst = append(dst, interval{first, max(first, inWorld(span.To))})
	}
	return dst
}

func (v *screenVolume) meets(t geom.Triangle, scratch *planar.Cutter) bool {
	t = relativeTriangle(t, v.Origin)
	var corners [2][5]geom.Vec3
	var parts [4]interval
	polygon := clipToDepths(v.Rows, corners[0][:0], corners[1][:0], t)
	for i, corner := range polygon {
		edge := geom.Segment{A: corner, B: polygon[(i+1)%len(polygon)]}
		if len(v.cutToFigure(parts[:0], edge, whole, scratch)) > 0 {
			return true
		}
	}
	// The figure is connected, so one that no edge meets is inside or outside as a whole.
	origin, step := v.Sight(v.within.X, v.within.Y)
	for _, ray := range [...]geom.Ray{{Origin: origin, Direction: step}, {Origin: origin, Direction: step.Scale(-1)}} {
		at, crosses := geom.RayTriangle(ray, t)
		if crosses && v.Near.At(ray.At(at)) >= 0 && v.Far.At(ray.At(at)) >= 0 {
			return true
		}
	}
	return false
}

// pixel returns where an image within the sides is drawn, and its w. Rounding
// may have taken it just outside them, or behind the eye.
func (v *screenVolume) pixel(i image) (planar.Point, float64) {
	if v.Perspective {
		i.w = max(i.w, v.MinDepth, 0x1p-900)
	}
	box := v.figure.Bounds()
	return planar.Point{X: min(max(i.x/i.w, box.Min.X), box.Max.X), Y: min(max(i.y/i.w, box.Min.Y), box.Max.Y)}, i.w
}
