package graze

import (
	"math"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
	"github.com/graze/graze/internal/planar"
)

type ball struct {
	center geom.Vec3
	radius float64
}

func (b *ball) overlap(center, half geom.Vec3) bvh.Overlap {
	center, half = relativeBox(b.center, center, half)
	center = unsigned(center)
	switch {
	case center.Sub(half).Max(geom.Vec3{}).Len() > b.radius:
		return bvh.Outside
	case center.Add(half).Len() < b.radius:
		return bvh.Inside
	}
	return bvh.Partly
}

func (b *ball) holds(p geom.Vec3) bool { return p.Sub(b.center).Len() <= b.radius }

func (b *ball) classify(run []geom.Vec3) (inside, unsure uint32) {
	return classifyConvex(run, b.holds)
}

func (b *ball) cut(dst []interval, seg geom.Segment, kept interval, _ *planar.Cutter) []interval {
	holdsA, holdsB := b.holds(seg.A), b.holds(seg.B)
	if holdsA && holdsB {
		return append(dst, kept)
	}
	nearest := geom.PointSegment(b.center, seg)
	if seg.A == seg.B || !holdsA && !holdsB && nearest.Distance > b.radius {
		return dst
	}
	along := seg.B.Sub(seg.A)
	foot := geom.PointLine(b.center, geom.Line{Origin: seg.A, Direction: along})
	half := math.Sqrt(max(b.radius-foot.Distance, 0)) * math.Sqrt(b.radius+foot.Distance) / along.Len()
	// Whatever the rounding, the nearest point is in.
	if from := foot.T - half; !holdsA && from > kept.from {
		kept.from = max(kept.from, min(from, nearest.T))
	}
	if to := foot.T + half; !holdsB && to < kept.to {
		kept.to = min(kept.to, max(to, nearest.T))
	}
	if kept.empty() {
		return dst
	}
	return append(dst, kept)
}

func (b *ball) meets(t geom.Triangle, _ *planar.Cutter) bool {
	return geom.PointTriangle(b.center, t).Distance <= b.radius
}

type boxVolume struct{ geom.Box }

func (b *boxVolume) overlap(center, half geom.Vec3) bvh.Overlap {
	center, half = relativeBox(geom.Vec3{}, center, half)
	above, below := center.Sub(b.Min), b.Max.Sub(center)
	depth := above.Min(below)
	return min(sideOf(depth.X, half.X), sideOf(depth.Y, half.Y), sideOf(depth.Z, half.Z))
}

func (b *boxVolume) holds(p geom.Vec3) bool {
	return p.X >= b.Min.X && p.X <= b.Max.X && p.Y >= b.Min.Y && p.Y <= b.Max.Y && p.Z >= b.Min.Z && p.Z <= b.Max.Z
}

func (b *boxVolume) classify(run []geom.Vec3) (inside, unsure uint32) {
	return classifyConvex(run, b.holds)
}

func (b *boxVolume) cut(dst []interval, seg geom.Segment, kept interval, _ *planar.Cutter) []interval {
	kept = b.clip(seg, kept)
	if kept.empty() {
		return dst
	}
	return append(dst, kept)
}

func (b *boxVolume) clip(seg geom.Segment, kept interval) interval {
	for _, gap := range [...][2]geom.Vec3{{seg.A.Sub(b.Min), seg.B.Sub(b.Min)}, {b.Max.Sub(seg.A), b.Max.Sub(seg.B)}} {
		kept = kept.cut(gap[0].X, gap[1].X).cut(gap[0].Y, gap[1].Y).cut(gap[0].Z, gap[1].Z)
	}
	return kept
}

func (b *boxVolume) meets(t geom.Triangle, _ *planar.Cutter) bool {
	// Only what the triangle's own box shares matters, and that is finite.
	lo, hi := b.Min.Max(t.A.Min(t.B).Min(t.C)), b.Max.Min(t.A.Max(t.B).Max(t.C))
	if (geom.Box{Min: lo, Max: hi}).IsEmpty() {
		return false
	}
	for _, edge := range edgesOf(t) {
		if !b.clip(edge, whole).empty() {
			return true
		}
	}
	// If no edge enters, the triangle can only cut right through the box. Then
	// it crosses the diagonal that runs most nearly along its normal.
	normal := t.Normal()
	if normal.X < 0 {
		lo.X, hi.X = hi.X, lo.X
	}
	if normal.Y < 0 {
		lo.Y, hi.Y = hi.Y, lo.Y
	}
	if normal.Z < 0 {
		lo.Z, hi.Z = hi.Z, lo.Z
	}
	return geom.SegmentTriangle(geom.Segment{A: lo, B: hi}, t).Distance == 0
}
