package planar

import (
	"math"
	"math/bits"
)

// Classify sorts the segments of a path of up to 32 points, far faster than cutting
// them. Bit i of inside is set if segment i is well inside the figure, and of
// unsure if it is not well outside either.
func (f *Figure) Classify(points []Point) (inside, unsure uint32) {
	r := &f.raster
	column, row := r.column(points[0].X), r.row(points[0].Y)
	for i, p := range points[1:] {
		nextColumn, nextRow := r.column(p.X), r.row(p.Y)
		left, right := ordered(column, nextColumn)
		top, bottom := ordered(row, nextRow)
		sum := r.sum(left, top, right, bottom)
		inside |= uint32(bit(sum == fullSum(left, top, right, bottom))) << (i & 31)
		unsure |= uint32(bit(sum > 0)) << (i & 31)
		column, row = nextColumn, nextRow
	}
	unsure &^= inside
	if !f.filled {
		return inside, unsure
	}
	for left := unsure; left != 0; left &= left - 1 {
		i := bits.TrailingZeros32(left)
		if f.nearOutline(points[i], points[i+1]) {
			continue
		}
		unsure &^= 1 << i
		// A segment that is clear of the outline is on the side of its neighbour.
		if i > 0 && unsure>>(i-1)&1 == 0 {
			inside |= inside << 1 & (1 << i)
		} else if i+2 < len(points) && unsure>>(i+1)&1 == 0 {
			inside |= inside >> 1 & (1 << i)
		} else if f.winding(points[i]) != 0 {
			inside |= 1 << i
		}
	}
	return inside, unsure
}

// nearOutline reports whether the segment from a to b may come within the margin
// of the outline. It does not look into one that is many rows high.
func (f *Figure) nearOutline(a, b Point) bool {
	// A row's edges include those up to a fifth of a cell beyond it.
	own, boxes := boxOf(a, b), f.path.levels[0]
	height := max(own.half.Y-f.raster.cell/5, 0)
	top, bottom := f.raster.row(own.center.Y-height), f.raster.row(own.center.Y+height)
	if bottom-top > 2 {
		return true
	}
	for _, i := range f.raster.edgesIn(top, bottom) {
		// The axes that can part them are x, y and the edge's normal.
		box := &boxes[i]
		if math.Abs(box.center.X-own.center.X) > box.half.X+own.half.X || math.Abs(box.center.Y-own.center.Y) > box.half.Y+own.half.Y {
			continue
		}
		edge := f.path.points[i+1].sub(f.path.points[i])
		if math.Abs(edge.cross(own.center.sub(box.center))) <= math.Abs(edge.cross(b.sub(a)))/2+2*f.margin*(box.half.X+box.half.Y) {
			return true
		}
	}
	return false
}

// winding counts the outline's turns round a point that is well clear of it.
func (f *Figure) winding(p Point) (turns int) {
	row := f.raster.row(p.Y)
	for _, i := range f.raster.edgesIn(row, row) {
		a, b := f.path.points[i], f.path.points[i+1]
		turn := bit(b.Y > p.Y) - bit(a.Y > p.Y)
		turns += turn * bit(float64(turn)*b.sub(a).cross(p.sub(a)) > 0)
	}
	return turns
}
