package edit

import (
	"slices"

	"github.com/graze/graze"
	"github.com/graze/graze/geom"
)

// withoutTriangles returns a filter under which triangles only hide things.
func withoutTriangles(f graze.Filter) graze.Filter {
	switch f.Kinds {
	case 0:
		f.Kinds = graze.KindLine | graze.KindPoint
	case graze.KindTriangle: // no kinds at all would mean every kind
		f.Accept = func(graze.Element) bool { return false }
	default:
		f.Kinds &^= graze.KindTriangle
	}
	return f
}

// narrowed returns a filter that also asks keep about lines and points.
func narrowed(f graze.Filter, keep func(graze.Element) bool) graze.Filter {
	accept := f.Accept
	f.Accept = func(e graze.Element) bool {
		return (e.Kind == graze.KindTriangle || keep(e)) && (accept == nil || accept(e))
	}
	return f
}

// selectOptions are those of the box, the lasso and the brush.
func (c *Controller) selectOptions() graze.SelectOptions {
	o := graze.SelectOptions{Filter: c.Options.Pick.Filter}
	if c.Options.VisibleOnly {
		o.VisibleFrom, o.Bias = c.cam, c.Options.Pick.Bias
	}
	return o
}

// shows reports whether a shape is on a layer that can be picked, and not hidden.
func (c *Controller) shows(id graze.ID) bool {
	shape, _ := c.doc.scene.Shape(id)
	if layers := c.Options.Pick.Filter.Layers; layers != 0 && layers&shape.Layers == 0 {
		return false
	}
	for !shape.Hidden && shape.Parent != 0 {
		shape, _ = c.doc.scene.Shape(shape.Parent)
	}
	return !shape.Hidden
}

// leaves returns the part, from 0 to 1, that a filter leaves of an element with
// these ends in the world, or false if it leaves none. It does not look at layers.
func leaves(f *graze.Filter, e graze.Element, a, b geom.Vec3) (stretch, bool) {
	kept := stretch{0, 1}
	for _, plane := range f.Planes {
		if kept.from <= kept.to {
			kept.from, kept.to = geom.ClipInterval(kept.from, kept.to, plane.Distance(a), plane.Distance(b))
		}
	}
	return kept, kept.from <= kept.to && (f.Kinds == 0 || f.Kinds&e.Kind != 0) && (f.Accept == nil || f.Accept(e))
}

// hiddenParts returns the stretches of a line that Pick's Filter hides, in order.
func (c *Controller) hiddenParts(l LineID, p *path) []stretch {
	if !c.shows(l.Shape) {
		return []stretch{p.whole()}
	}
	shape, _ := c.doc.scene.Shape(l.Shape)
	world, _ := c.doc.scene.World(l.Shape)
	element := graze.Element{Shape: l.Shape, Kind: graze.KindLine, Line: l.Line, Tag: shape.Tag}
	if p.last() == 0 {
		element.Kind = graze.KindPoint
	}
	hidden := []stretch{p.whole()}
	for element.Segment = range max(p.last(), 1) {
		at := element.Segment
		seen, shown := leaves(&c.Options.Pick.Filter, element, world.Point(p.Vertices[at]), world.Point(p.Vertices[min(at+1, p.last())]))
		if shown && p.last() == 0 {
			return nil
		}
		if shown { // only the last stretch reaches this far
			rest, _ := subtract(hidden[len(hidden)-1:], stretch{float64(at) + seen.from, float64(at) + seen.to})
			hidden = slices.Replace(hidden, len(hidden)-1, len(hidden), rest...)
		}
	}
	return hidden
}
