package edit

import (
	"fmt"
	"math"
	"slices"

	"github.com/graze/graze"
	"github.com/graze/graze/camera"
	"github.com/graze/graze/curve"
	"github.com/graze/graze/geom"
)

// A pen is a line being drawn: the vertices laid so far, and a tip that follows the pointer.
type pen struct {
	laid []geom.Vec3
	tip  *geom.Vec3 // nil while the pointer is off the plane
	snap *graze.SnapHit
}

// aim puts the tip under the pointer. A snap may take it off the plane, so that
// lines really join, but not off a locked axis.
func (p *pen) aim(c *Controller, e Event, snapping bool) {
	p.tip, p.snap = nil, nil
	o := c.snapOptions()
	if len(p.laid) > 0 {
		o.Anchor = &p.laid[len(p.laid)-1]
	}
	if snapping {
		p.snap = c.snap(e.At, o)
	}
	switch {
	case e.Shift && len(p.laid) > 0:
		p.lock(c, *o.Anchor, e.At)
	case p.snap != nil:
		p.tip = &p.snap.Point
	case c.Options.Surface != nil:
		if point, ok := underPixel(c.Options.Surface, c.cam, e.At, 0); ok {
			p.tip = &point
		}
	default:
		if point, _, _, ok := c.Options.Plane.Locate(c.cam, e.At); ok {
			p.tip = &point
		}
	}
}

// lock puts the tip on whichever of the plane's axes through last passes nearer the pointer.
func (p *pen) lock(c *Controller, last geom.Vec3, at camera.Pixel) {
	u, v := c.Options.Plane.axes()
	least := math.Inf(1)
	for _, axis := range []Axis{{u}, {v}} {
		point, ok := axis.follow(c.cam, last, at)
		if miss := c.pixelsTo(point, at); ok && miss < least {
			if p.snap != nil {
				point = confined(axis, last, p.snap.Point)
			}
			if c.Options.Surface != nil {
				point = confined(overGround{c.Options.Surface}, last, point)
			}
			p.tip, least = &point, miss
		}
	}
}

// line returns the vertices and, if it adds anything, the tip.
func (p *pen) line() []geom.Vec3 {
	laid := slices.Clip(p.laid)
	if p.tip == nil || len(laid) > 0 && *p.tip == laid[len(laid)-1] {
		return laid
	}
	return append(laid, *p.tip)
}

// lay makes the tip a vertex.
func (p *pen) lay() { p.laid = p.line() }

// drawn returns the line through some authored vertices.
func drawn(vertices []geom.Vec3, between subdivision) curve.Path {
	if between == nil || len(vertices) == 0 {
		return curve.Path{Vertices: vertices}
	}
	p := path{Path: curve.Path{Vertices: vertices[:1:1]}}
	for _, v := range vertices[1:] {
		p.lineTo(v, between)
	}
	return p.Path
}

// finish adds the line to the scene, unless it is too short to be one.
func (p *pen) finish(c *Controller) error {
	if len(p.laid) < 2 {
		c.outcome = Cancelled
		return nil
	}
	shape, world := c.Options.Template, geom.Identity()
	if parent, ok := c.doc.scene.World(shape.Parent); ok {
		world = parent
	}
	if shape.Transform != (geom.Mat4{}) {
		world = world.Mul(shape.Transform)
	}
	vertices := make([]geom.Vec3, len(p.laid))
	for i, point := range p.laid {
		vertices[i] = c.joinedPoint(world, geom.Vec3{}, point)
	}
	shape.Geometry = graze.Paths([]curve.Path{drawn(vertices, c.subdivision(world))})
	id, err := c.doc.scene.Add(shape)
	if err != nil {
		return fmt.Errorf("edit: %w", err)
	}
	added := revision{id: id, after: c.doc.version(id), built: len(vertices)}
	c.doc.report(added)
	c.commit(added)
	return nil
}

func (p *pen) show(c *Controller, u *Update) {
	if c.phase != idle {
		u.Drawing, u.Snap = drawn(p.line(), c.subdivision(geom.Identity())).Vertices, p.snap
	} else if c.pointer.present {
		u.Snap = c.snap(c.pointer.at, c.snapOptions())
	}
}
