//go:build wasip1

package main

import (
	"slices"

	"github.com/graze/graze"
	"github.com/graze/graze/geom"
)

//go:wasmimport graze accept
func acceptedByCaller(shape, kind, line, segment float64) bool

func accept(e graze.Element) bool {
	return acceptedByCaller(float64(e.Shape), float64(e.Kind), float64(e.Line), float64(e.Segment))
}

func (a *arguments) filter() (f graze.Filter) {
	f.Layers, f.Kinds = uint64(a.number()), graze.Kind(a.integer())
	for range a.integer() {
		f.Planes = append(f.Planes, geom.Plane{Point: a.vector(), Normal: a.vector()})
	}
	if a.flag() {
		f.Accept = accept
	}
	return f
}

// within points into the request, or is nil.
func (a *arguments) within() *float64 {
	if !a.flag() {
		return nil
	}
	return &a.numbers(1)[0]
}

func putHit(h *graze.Hit) {
	put(float64(h.Shape), float64(h.Kind), float64(h.Line), float64(h.Segment), h.T, h.Point.X, h.Point.Y, h.Point.Z)
}

// A count of single asks for the query with one result.
const single = -1

//go:wasmexport pick
func Pick() *float64 {
	var a arguments
	at := a.pixel()
	o := graze.PickOptions{
		Filter: a.filter(), Radius: a.number(), Rank: graze.Rank(a.integer()),
		Vertices: a.flag(), XRay: a.flag(), Bias: a.number(),
	}
	count := a.integer()
	if count == single {
		hit, found := scene.Pick(current, at, o)
		return one(hit, found, putPickHit)
	}
	o.Count = count
	return all(scene.PickAll(nil, current, at, o), putPickHit)
}

func putPickHit(h graze.PickHit) {
	putHit(&h.Hit)
	put(h.Pixels, h.Gap, h.Depth)
}

//go:wasmexport nearest
func Nearest() *float64 {
	var a arguments
	point, o, count := a.vector(), graze.NearestOptions{Filter: a.filter(), Within: a.within()}, a.integer()
	if count == single {
		hit, found := scene.Nearest(point, o)
		return one(hit, found, putNearestHit)
	}
	o.Count = count
	return all(scene.NearestAll(nil, point, o), putNearestHit)
}

func putNearestHit(h graze.NearestHit) {
	putHit(&h.Hit)
	put(h.Distance)
}

//go:wasmexport cast
func Cast() *float64 {
	var a arguments
	ray := geom.Ray{Origin: a.vector(), Direction: a.vector()}
	o, count := graze.CastOptions{Filter: a.filter(), Radius: a.number(), Within: a.within()}, a.integer()
	if count == single {
		hit, found := scene.Cast(ray, o)
		return one(hit, found, putCastHit)
	}
	o.Count = count
	return all(scene.CastAll(nil, ray, o), putCastHit)
}

func putCastHit(h graze.CastHit) {
	putHit(&h.Hit)
	put(h.Distance)
	putVector(h.Entry)
	putVector(h.Normal)
}

// The kinds of region, in the order of REGIONS in ../src/queries.js.
const (
	rectangle = iota
	lasso
	brush
	sphere
)

func (a *arguments) region() graze.Region {
	switch a.integer() {
	case rectangle:
		return graze.RectangleRegion(current, a.pixel(), a.pixel())
	case lasso:
		return graze.LassoRegion(current, a.pixels())
	case brush:
		return graze.BrushRegion(current, a.pixels(), a.number())
	case sphere:
		return graze.SphereRegion(a.vector(), a.number())
	}
	return graze.BoxRegion(geom.Box{Min: a.vector(), Max: a.vector()})
}

//go:wasmexport select
func SelectSpans() *float64 {
	var a arguments
	region := a.region()
	o := graze.SelectOptions{Filter: a.filter(), Mode: graze.SelectMode(a.integer()), Triangles: a.flag(), Bias: a.number()}
	if a.flag() {
		o.VisibleFrom = current
	}
	return all(scene.Select(nil, region, o), func(s graze.Span) {
		put(float64(s.Shape), float64(s.Kind), float64(s.Line), s.From, s.To)
	})
}

// snapKinds leaves out those of curves, which JavaScript cannot add.
var snapKinds = []graze.SnapKind{
	graze.SnapEnd, graze.SnapVertex, graze.SnapMidpoint, graze.SnapCrossing,
	graze.SnapPerpendicular, graze.SnapNearest, graze.SnapGrid, graze.SnapFace,
}

//go:wasmexport snap
func Snap() *float64 {
	var a arguments
	at := a.pixel()
	o := graze.SnapOptions{Filter: a.filter(), Radius: a.number(), XRay: a.flag(), Bias: a.number(), Meshes: a.flag()}
	for _, kind := range a.list() {
		o.Priority = append(o.Priority, snapKinds[int(kind)])
	}
	if a.flag() {
		o.Anchor = new(a.vector())
	}
	if a.flag() {
		o.Grid = graze.Grid{Origin: a.vector(), U: a.vector(), V: a.vector()}
	}
	hit, found := scene.Snap(current, at, o)
	return one(hit, found, func(h graze.SnapHit) {
		put(float64(slices.Index(snapKinds, h.Kind)))
		putVector(h.Point)
		put(h.Pixels, h.Depth)
		putHit(&h.Target)
		putHit(&h.Other)
	})
}
