package graze

import (
	"math"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
	"github.com/graze/graze/internal/planar"
)

// A Region is a part of space for [Scene.Select], its boundary included. It is
// immutable: any number of scenes and goroutines can share it.
//
// A region drawn on the screen holds what a camera shows there, between its near
// and far planes. It may reach beyond the viewport; its pixel coordinates and
// radius are clamped to ±1e30.
//
// The zero Region is empty. So is one made from a nil camera, an empty path, a
// negative radius or a NaN.
//
// To combine regions, see [SelectOptions].
type Region struct{ volume volume }

// A volume is a region that is not empty.
type volume interface {
	// overlap tells how a box lies, given its centre and half its size. Inside
	// promises that cut keeps all of any segment in the box, and Outside none.
	overlap(center, half geom.Vec3) bvh.Overlap
	// classify makes the same promises for each segment of a run: bit i of inside is
	// set if segment i is Inside, and of unsure if it is Partly.
	classify(run []geom.Vec3) (inside, unsure uint32)
	// cut appends, in order, the parts of kept that are in the volume.
	cut(dst []interval, seg geom.Segment, kept interval, scratch *planar.Cutter) []interval
	// meets reports whether any of a triangle is in the volume.
	meets(t geom.Triangle, scratch *planar.Cutter) bool
}

// RectangleRegion returns the rectangle on the screen that has two opposite corners.
func RectangleRegion(cam *camera.Camera, a, b camera.Pixel) Region {
	return LassoRegion(cam, []camera.Pixel{a, {X: b.X, Y: a.Y}, b, {X: a.X, Y: b.Y}})
}

// LassoRegion returns what an outline on the screen encloses, once its last
// point is joined to its first. It may be concave and cross itself. The fill
// rule is non-zero winding, so what is circled twice stays inside.
func LassoRegion(cam *camera.Camera, outline []camera.Pixel) Region {
	return onScreen(cam, outline, planar.Polygon)
}

// BrushRegion returns what a circle covers as its centre follows a path on the
// screen. The radius is in pixels. A path of one point gives a disc.
func BrushRegion(cam *camera.Camera, path []camera.Pixel, radius float64) Region {
	if !(radius >= 0) {
		return Region{}
	}
	return onScreen(cam, path, func(points []planar.Point) *planar.Figure {
		return planar.Stroke(points, min(radius, planar.MaxCoordinate))
	})
}

// SphereRegion returns a ball in the world. The radius is in world units and may
// be infinite. A centre beyond ±1e145 gives the empty region.
func SphereRegion(center geom.Vec3, radius float64) Region {
	if !inRange(center) || !(radius >= 0) {
		return Region{}
	}
	return Region{&ball{center, radius}}
}

// BoxRegion returns a box in the world, with its sides along the axes. It may be
// flat or infinite. An empty box gives the empty region.
func BoxRegion(box geom.Box) Region {
	const most = 2 * maxCoordinate
	corner := geom.Vec3{X: most, Y: most, Z: most}
	box.Min, box.Max = box.Min.Max(corner.Scale(-1)), box.Max.Min(corner)
	if box.IsEmpty() || !box.Min.IsFinite() || !box.Max.IsFinite() {
		return Region{}
	}
	return Region{&boxVolume{box}}
}

// boxMargin, times the distance from the origin of a kernel's arithmetic, covers
// the kernel's rounding many times over.
const boxMargin = 0x1p-42

// relativeBox returns a box relative to an origin, grown by a kernel's error there.
func relativeBox(origin, center, half geom.Vec3) (geom.Vec3, geom.Vec3) {
	center = center.Sub(origin)
	margin := (math.Abs(center.X) + math.Abs(center.Y) + math.Abs(center.Z) + half.X + half.Y + half.Z) * boxMargin
	return center, geom.Vec3{X: half.X + margin, Y: half.Y + margin, Z: half.Z + margin}
}

func unsigned(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: math.Abs(v.X), Y: math.Abs(v.Y), Z: math.Abs(v.Z)}
}

// sideOf tells how a box lies to where a linear function is not negative, given
// the function's value at the centre and the most that it differs elsewhere.
func sideOf(value, spread float64) bvh.Overlap {
	switch {
	case value < -spread:
		return bvh.Outside
	case value > spread:
		return bvh.Inside
	}
	return bvh.Partly
}

// runLength is the most vertices in a run.
const runLength = 16

// everySegment has a bit for each segment of a run.
func everySegment(run []geom.Vec3) uint32 { return 1<<(len(run)-1) - 1 }

// classifyConvex is classify for a convex volume, which holds a segment if it
// holds the ends.
func classifyConvex(run []geom.Vec3, holds func(geom.Vec3) bool) (inside, unsure uint32) {
	var enclosed uint32
	for i, vertex := range run {
		if holds(vertex) {
			enclosed |= 1 << i
		}
	}
	inside = enclosed & (enclosed >> 1)
	return inside, everySegment(run) &^ inside
}
