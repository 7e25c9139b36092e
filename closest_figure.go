package graze

import (
	"math"

	"github.com/graze/graze/geom"
)

// A figure is an element's centre line or face, for the tests that spare a kernel.
// Each looks for a gap along some direction. Any direction gives a true bound, so
// how it is chosen needs no care for rounding.
type figure struct {
	a, b, c geom.Vec3 // a segment has c = b
	margin  float64
	shape   *entry
	kind    Kind
}

// set makes g the figure of c, along the axes.
func (g *figure) set(c *candidate, axes *[3]geom.Vec3) {
	g.shape, g.kind, g.a, g.b = c.shape, c.kind, alongAxes(axes, c.a), alongAxes(axes, c.b)
	g.c = g.b
	if c.kind == KindTriangle {
		g.c = alongAxes(axes, c.c)
	}
	g.margin = 2*(norm(g.a)+norm(g.b)+norm(g.c))*boundMargin + leastMargin
}

// alongAxes returns a vector's components along some axes, or along the world's for nil.
func alongAxes(axes *[3]geom.Vec3, v geom.Vec3) geom.Vec3 {
	if axes == nil {
		return v
	}
	return geom.Vec3{X: axes[0].Dot(v), Y: axes[1].Dot(v), Z: axes[2].Dot(v)}
}

// keepsFrom reports whether two figures are surely more than a gap apart.
func (g *figure) keepsFrom(other *figure, gap float64) bool {
	if g.kind != KindTriangle && other.kind != KindTriangle {
		return false // the kernel for two segments costs little more
	}
	separates := func(direction geom.Vec3) bool {
		direction = roughUnit(direction)
		return -g.support(direction)-other.support(direction.Scale(-1)) > gap
	}
	eitherWay := func(normal, towards geom.Vec3) bool {
		return separates(normal.Scale(math.Copysign(1, normal.Dot(towards))))
	}
	from := g.nearest(other.a.Add(other.b).Add(other.c).Scale(1.0 / 3))
	to := other.nearest(from)
	if separates(to.Sub(from)) {
		return true
	}
	towards := to.Sub(g.nearest(to))
	return separates(towards) || eitherWay(g.normal(), towards) || eitherWay(other.normal(), towards)
}

// support returns how far the figure may reach along a unit vector.
func (g *figure) support(direction geom.Vec3) float64 {
	return greater(greater(direction.Dot(g.a), direction.Dot(g.b)), direction.Dot(g.c)) + g.margin
}

// normal has any length, and is zero for a segment.
func (g *figure) normal() geom.Vec3 { return g.b.Sub(g.a).Cross(g.c.Sub(g.a)) }

// nearest returns about the nearest point of the figure.
func (g *figure) nearest(p geom.Vec3) geom.Vec3 {
	if g.kind != KindTriangle {
		return nearestBetween(p, g.a, g.b)
	}
	normal := g.normal()
	// Beyond an edge the answer is on it or, at a blunt corner, close by.
	switch {
	case g.b.Sub(g.a).Cross(p.Sub(g.a)).Dot(normal) <= 0:
		return nearestBetween(p, g.a, g.b)
	case g.c.Sub(g.b).Cross(p.Sub(g.b)).Dot(normal) <= 0:
		return nearestBetween(p, g.b, g.c)
	case g.a.Sub(g.c).Cross(p.Sub(g.c)).Dot(normal) <= 0:
		return nearestBetween(p, g.c, g.a)
	}
	return p.Sub(normal.Scale(p.Sub(g.a).Dot(normal) / normal.Dot(normal)))
}

func nearestBetween(p, a, b geom.Vec3) geom.Vec3 {
	span := b.Sub(a)
	return a.Add(span.Scale(clamp(p.Sub(a).Dot(span)/span.Dot(span), 1)))
}

// roughUnit is a quick [geom.Vec3.Unit] that gives zero for what is out of range or NaN.
func roughUnit(v geom.Vec3) geom.Vec3 {
	if square := v.Dot(v); square > 0x1p-1000 && square < 0x1p1000 {
		return v.Scale(1 / math.Sqrt(square))
	}
	return geom.Vec3{}
}

// lesser and greater are min and max without the cost of their care for NaN.
func lesser(x, y float64) float64 {
	if x < y {
		return x
	}
	return y
}

func greater(x, y float64) float64 {
	if x > y {
		return x
	}
	return y
}

func lesserEach(v, w geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: lesser(v.X, w.X), Y: lesser(v.Y, w.Y), Z: lesser(v.Z, w.Z)}
}

func greaterEach(v, w geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: greater(v.X, w.X), Y: greater(v.Y, w.Y), Z: greater(v.Z, w.Z)}
}
