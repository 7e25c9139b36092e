package document

import (
	"iter"
	"math"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
)

// fill is how much of the viewport's width or height a fit spans.
const fill = 0.92

// A Subject is what a view shows: points, each with its radius.
type Subject iter.Seq2[geom.Vec3, float64]

// Around returns the cube that reaches a distance each way from p.
func Around(p geom.Vec3, reach float64) geom.Box {
	half := geom.Vec3{X: reach, Y: reach, Z: reach}
	return geom.Box{Min: p.Sub(half), Max: p.Add(half)}
}

// Bounds returns the box around the subject.
func (s Subject) Bounds() geom.Box {
	box := geom.EmptyBox()
	for p, radius := range s {
		box = box.Union(Around(p, radius))
	}
	return box
}

// Within returns the part of the subject that is in a box.
func (s Subject) Within(box geom.Box) Subject {
	return func(yield func(geom.Vec3, float64) bool) {
		for p, radius := range s {
			if box.Extend(p) == box && !yield(p, radius) {
				return
			}
		}
	}
}

// Fit is [camera.Orbit.Fit] for the points themselves. Most scenes are far from
// filling the corners of their box, and would come out half the size. The
// middle of the box is still the middle of the view.
func (s Subject) Fit(o camera.Orbit, viewport camera.Viewport) camera.Orbit {
	box := s.Bounds()
	o = o.Fit(box, viewport)
	cam, err := o.Camera(viewport, box)
	if err != nil || box.Size() == (geom.Vec3{}) {
		return o
	}
	// In view space the eye is at the origin, and looks down −z.
	view, away := cam.Config().View, o.Eye.Sub(o.Target).Len()
	slope := fill / 2 * cam.PixelSize(away) / away
	across, up := slope*viewport.Width, slope*viewport.Height
	distance := 0.0
	for p, radius := range s {
		p = view.Point(p)
		before, room := p.Z+away+radius, max((math.Abs(p.X)+radius)/across, (math.Abs(p.Y)+radius)/up)
		if !o.Orthographic {
			room += before
		}
		distance = max(distance, room, 1.2*before)
	}
	return o.Zoom(away/distance, o.Target)
}

// PlaneNormal returns the normal of a subject that is all but flat, such as a
// town in Earth-centred coordinates. It is false for a solid or a straight one.
func (s Subject) PlaneNormal(centre geom.Vec3) (geom.Vec3, bool) {
	const flatness = 0.01
	farthest := func(distance func(geom.Vec3) float64) (at geom.Vec3, most float64) {
		for p := range s {
			d := distance(p)
			if d > most {
				at, most = p, d
			}
		}
		return at, most
	}
	a, _ := farthest(func(p geom.Vec3) float64 { return p.Sub(centre).Len() })
	b, size := farthest(func(p geom.Vec3) float64 { return p.Sub(a).Len() })
	along := b.Sub(a).Unit()
	c, width := farthest(func(p geom.Vec3) float64 { return along.Cross(p.Sub(a)).Len() })
	normal := along.Cross(c.Sub(a)).Unit()
	_, thickness := farthest(func(p geom.Vec3) float64 { return math.Abs(normal.Dot(p.Sub(a))) })
	return normal, width > flatness*size && thickness < flatness*width
}
