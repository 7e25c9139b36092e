package edit

import (
	"cmp"

	"github.com/graze/graze"
	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
)

// A grip is a drag that snaps, and that does not start until the pointer has
// moved further than a click would.
type grip struct {
	drag      Drag
	free      bool // a snap may take the point off its plane
	pressedAt camera.Pixel
	moving    bool

	point geom.Vec3
	snap  *graze.SnapHit
}

func (c *Controller) grip(point geom.Vec3, at camera.Pixel) grip {
	constraint := c.Options.Constraint
	if constraint == nil && c.Options.Surface != nil {
		constraint = overGround{c.Options.Surface}
	}
	return grip{drag: Grab(c.cam, point, at, constraint), free: c.Options.Constraint == nil, pressedAt: at, point: point}
}

// pull moves the point and returns it. It does not snap to what is dragged.
func (g *grip) pull(c *Controller, at camera.Pixel, dragged func(graze.Element) bool) geom.Vec3 {
	g.moving = g.moving || apart(at, g.pressedAt)
	if !g.moving {
		return g.point
	}
	g.point, _ = g.drag.To(c.cam, at)
	o := c.snapOptions()
	o.Filter = narrowed(o.Filter, func(e graze.Element) bool { return !dragged(e) })
	g.snap = c.snap(g.drag.aim(at), o)
	switch {
	case g.snap == nil:
	case g.free:
		g.point = g.snap.Point
	default:
		g.point = confined(g.drag.constraint, g.drag.start, g.snap.Point)
	}
	return g.point
}

// snapOptions keeps snapping to what can be hovered, unless the host says otherwise.
func (c *Controller) snapOptions() graze.SnapOptions {
	o, pick := c.Options.Snap, &c.Options.Pick
	if f := &o.Filter; f.Layers == 0 && f.Kinds == 0 && f.Planes == nil && f.Accept == nil {
		o.Filter = pick.Filter
	}
	o.XRay, o.Bias = o.XRay || pick.XRay, cmp.Or(o.Bias, pick.Bias)
	return o
}

// snap returns the place that a pixel snaps to, or nil.
func (c *Controller) snap(at camera.Pixel, o graze.SnapOptions) *graze.SnapHit {
	if o.Radius == 0 {
		return nil
	}
	hit, ok := c.doc.scene.Snap(c.cam, at, o)
	if !ok {
		return nil
	}
	if s := c.Options.Surface; s != nil && hit.Kind == graze.SnapGrid {
		hit.Point = atHeight(s, hit.Point, 0)
	} else if hit.Point == hit.Target.Point {
		hit.Point = c.onGround(hit.Target)
	}
	return &hit
}

// confined returns the nearest that a point at from can come to a target: the
// target itself if only rounding parts them.
func confined(c Constraint, from, target geom.Vec3) geom.Vec3 {
	switch nearest := c.nearest(from, target); {
	case !nearest.IsFinite():
		return from
	case nearest.Sub(target).Len() > 0x1p-48*(from.Len()+target.Len()):
		return nearest
	}
	return target
}
