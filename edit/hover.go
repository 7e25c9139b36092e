package edit

import (
	"math"

	"github.com/graze/graze"
	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
)

// A pointer is what the events so far say of where the user points.
type pointer struct {
	at      camera.Pixel
	present bool
	// cycled counts the candidates passed over since the pointer came to cycledAt.
	cycled   int
	cycledAt camera.Pixel
}

// track follows an event and gives it a usable position. It reports false for one to ignore.
func (p *pointer) track(e *Event) bool {
	switch e.Kind {
	case Move, Press, Release:
		if usable(e.At) {
			p.at, p.present = e.At, true
		} else if e.Kind == Press {
			return false
		}
		if apart(p.at, p.cycledAt) {
			p.cycled = 0
		}
	case Leave:
		p.present, p.cycled = false, 0
	case Cycle:
		p.cycled, p.cycledAt = p.cycled+1, p.at
	}
	e.At = p.at
	return true
}

// hovered returns what is under the pointer, or nil.
func (c *Controller) hovered() *graze.PickHit {
	if !c.pointer.present {
		return nil
	}
	o := c.Options.Pick
	o.Vertices, o.Count = false, 0
	if c.pointer.cycled > 0 {
		lines := o
		lines.Filter = withoutTriangles(o.Filter)
		if hits := c.doc.scene.PickAll(nil, c.cam, c.pointer.at, lines); len(hits) > 0 {
			return &hits[c.pointer.cycled%len(hits)]
		}
	}
	if hit, ok := c.doc.scene.Pick(c.cam, c.pointer.at, o); ok {
		return &hit
	}
	return nil
}

// editable reports whether a hit, which may be nil, is on a line or a point.
func editable(hit *graze.PickHit) bool { return hit != nil && hit.Kind != graze.KindTriangle }

func lineOf(e graze.Element) LineID { return LineID{e.Shape, e.Line} }

// pixelsTo returns how far from a pixel a world point is drawn.
func (c *Controller) pixelsTo(point geom.Vec3, at camera.Pixel) float64 {
	pixel, _, _ := c.cam.Project(point)
	return math.Hypot(pixel.X-at.X, pixel.Y-at.Y)
}
