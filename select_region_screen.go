package graze

import (
	"math"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
	"github.com/graze/graze/internal/lens"
	"github.com/graze/graze/internal/planar"
)

// A beam is what a camera shows within a figure on the screen.
type beam struct {
	cursorView // centred on pixel (0, 0)
	figure     *planar.Figure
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
	return Region{&beam{
		cursorView: cursorView{Rows: rows, x: rows.X, y: rows.Y}, figure: draw(points),
		nearSlopes: unsigned(rows.Near.N), farSlopes: unsigned(rows.Far.N), wSlopes: unsigned(rows.W.N),
	}}
}

func (b *beam) overlap(center, half geom.Vec3) bvh.Overlap {
	center, half = seenFrom(b.Origin, center, half)
	inView := min(sideOf(b.Near.At(center), b.nearSlopes.Dot(half)), sideOf(b.Far.At(center), b.farSlopes.Dot(half)))
	if inView == bvh.Outside {
		return bvh.Outside
	}
	middle := b.image(center)
	leastW := middle.w - b.wSlopes.Dot(half)
	if !(leastW > middle.w*0x1p-8) {
		// The box comes about level with the eye, so its image has no useful bounds.
		return b.overlapWalls(middle, half)
	}
	perW, mostPerW := 1/middle.w, 1/leastW
	x, y := middle.x*perW, middle.y*perW
	dx, dy := b.spread(&b.x, x, half)*mostPerW, b.spread(&b.y, y, half)*mostPerW
	if !(dx+dy+x*x+y*y <= math.MaxFloat64) {
		return bvh.Partly
	}
	some, all := b.figure.Covers(planar.Point{X: x - dx, Y: y - dy}, planar.Point{X: x + dx, Y: y + dy})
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
func (b *beam) spread(row *lens.Row, pixel float64, half geom.Vec3) float64 {
	return unsigned(row.N.Sub(b.W.N.Scale(pixel))).Dot(half)
}

// walls returns four linear functions of an image that are not negative where
// it is drawn within the figure's bounds.
func (b *beam) walls(i image) (left, right, top, bottom float64) {
	box := b.figure.Bounds()
	return i.x - float64(box.Min.X*i.w), float64(box.Max.X*i.w) - i.x, i.y - float64(box.Min.Y*i.w), float64(box.Max.Y*i.w) - i.y
}

func (b *beam) overlapWalls(middle image, half geom.Vec3) bvh.Overlap {
	box := b.figure.Bounds()
	left, right, top, bottom := b.walls(middle)
	return min(sideOf(left, b.spread(&b.x, box.Min.X, half)), sideOf(right, b.spread(&b.x, box.Max.X, half)),
		sideOf(top, b.spread(&b.y, box.Min.Y, half)), sideOf(bottom, b.spread(&b.y, box.Max.Y, half)), bvh.Partly)
}

func (b *beam) sift(run []geom.Vec3) (inside, unsure uint32) {
	var pixels [runLength]planar.Point
	firstW := b.W.At(run[0].Sub(b.Origin))
	leastW, mostW := firstW/128, firstW*128
	for i, vertex := range run {
		vertex = vertex.Sub(b.Origin)
		w := b.W.At(vertex)
		x, y := b.x.At(vertex)/w, b.y.At(vertex)/w
		// Within these limits, cut's rounding is well inside the figure's margin.
		if !(b.Near.At(vertex) >= 0 && b.Far.At(vertex) >= 0 && w > leastW && w < mostW && x*x+y*y < 0x1p48) {
			return 0, everySegment(run)
		}
		pixels[i] = planar.Point{X: x, Y: y}
	}
	return b.figure.Sift(pixels[:len(run)])
}

func (b *beam) cut(dst []interval, seg geom.Segment, kept interval, scratch *planar.Cutter) []interval {
	seg = b.relative(seg)
	start, end := b.image(seg.A), b.image(seg.B)
	// The walls come first, since an end on the near plane may be drawn so far
	// away that the screen's arithmetic would lose the rest.
	leftA, rightA, topA, bottomA := b.walls(start)
	leftB, rightB, topB, bottomB := b.walls(end)
	kept = kept.cut(leftA, leftB).cut(rightA, rightB).cut(topA, topB).cut(bottomA, bottomB)
	if kept.empty() {
		return dst
	}
	kept = b.inDepth(seg.A, seg.B, kept)
	if kept.empty() {
		return dst
	}
	from, fromW := b.pixel(start.towards(end, kept.from))
	to, toW := b.pixel(start.towards(end, kept.to))
	// A fraction of the way on the screen is one in the world, weighted by 1/w.
	inWorld := func(s float64) float64 {
		if s > 0 && s < 1 {
			s = s * fromW / (float64(s*fromW) + float64((1-s)*toW))
		}
		return min(kept.at(s), kept.to)
	}
	for _, span := range scratch.Cut(b.figure, from, to) {
		first := inWorld(span.From)
		dst = append(dst, interval{first, max(first, inWorld(span.To))})
	}
	return dst
}

// pixel returns where an image within the walls is drawn, and its w. Rounding
// may have taken it just outside them, or behind the eye.
func (b *beam) pixel(i image) (planar.Point, float64) {
	if b.Perspective {
		i.w = max(i.w, b.MinDepth, 0x1p-900)
	}
	box := b.figure.Bounds()
	return planar.Point{X: min(max(i.x/i.w, box.Min.X), box.Max.X), Y: min(max(i.y/i.w, box.Min.Y), box.Max.Y)}, i.w
}
