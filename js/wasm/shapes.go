//go:build wasip1

package main

import (
	"fmt"

	"github.com/graze/graze"
	"github.com/graze/graze/geom"
)

// The forms of a geometry, in the order of FORMS in ../src/shapes.js.
const (
	lines = iota
	segments
	loops
	points
	mesh
	shared
	none
)

func (a *arguments) geometry() (*graze.Geometry, error) {
	form := a.integer()
	switch form {
	case none:
		return nil, nil
	case shared:
		id := a.id()
		shape, ok := scene.Shape(id)
		if !ok {
			return nil, fmt.Errorf("geometryOf %d: %w", id, graze.ErrNoShape)
		}
		return shape.Geometry, nil
	}
	vertices, numbers, radii := a.vectors(), a.list(), a.list()
	var g *graze.Geometry
	switch form {
	case points:
		g = graze.Points(vertices)
	case mesh:
		indices := make([]uint32, len(numbers))
		for i, index := range numbers {
			indices[i] = uint32(index)
		}
		g = graze.Mesh(vertices, indices)
	case segments:
		pairs := make([][]geom.Vec3, len(vertices)/2)
		for i := range pairs {
			pairs[i] = vertices[2*i : 2*i+2]
		}
		g = graze.Polylines(pairs)
	case lines:
		g = graze.Polylines(split(vertices, numbers))
	case loops:
		g, radii = closed(split(vertices, numbers), radii)
	}
	if len(radii) > 0 {
		g = g.WithRadii(radii)
	}
	return g, nil
}

// split cuts vertices into lines at the given starts.
func split(vertices []geom.Vec3, starts []float64) [][]geom.Vec3 {
	parts, end := make([][]geom.Vec3, len(starts)), len(vertices)
	for i := len(starts) - 1; i >= 0; i-- {
		start := int(starts[i])
		parts[i], end = vertices[start:end:end], start
	}
	return parts
}

// closed closes each line as [graze.Loop] does, and its radii with it.
func closed(parts [][]geom.Vec3, radii []float64) (*graze.Geometry, []float64) {
	var closedRadii []float64
	for i, line := range parts {
		n := len(line)
		if n > 2 && line[0] != line[n-1] {
			parts[i] = append(line, line[0])
		}
		if len(radii) > 0 {
			closedRadii = append(closedRadii, radii[:n]...)
			closedRadii = append(closedRadii, radii[:len(parts[i])-n]...)
			radii = radii[n:]
		}
	}
	return graze.Polylines(parts), closedRadii
}

//go:wasmexport add
func Add() *float64 {
	var a arguments
	shape := graze.Shape{
		Transform: a.matrix(), Parent: a.id(), Width: a.number(), Radius: a.number(),
		Layers: uint64(a.number()), Hidden: a.flag(),
	}
	g, err := a.geometry()
	if err != nil {
		return done(err)
	}
	shape.Geometry = g
	id, err := scene.Add(shape)
	begin(1)
	put(float64(id))
	return finish(err)
}

//go:wasmexport remove
func Remove() *float64 {
	var a arguments
	return done(scene.Remove(a.id()))
}

//go:wasmexport setGeometry
func SetGeometry() *float64 {
	var a arguments
	id := a.id()
	g, err := a.geometry()
	if err != nil {
		return done(err)
	}
	return done(scene.SetGeometry(id, g))
}

//go:wasmexport setTransform
func SetTransform() *float64 {
	var a arguments
	return done(scene.SetTransform(a.id(), a.matrix()))
}

//go:wasmexport setHidden
func SetHidden() *float64 {
	var a arguments
	return done(scene.SetHidden(a.id(), a.flag()))
}

//go:wasmexport moveVertex
func MoveVertex() *float64 {
	var a arguments
	return done(scene.MoveVertex(a.id(), a.integer(), a.integer(), a.vector()))
}

//go:wasmexport moveMeshVertex
func MoveMeshVertex() *float64 {
	var a arguments
	return done(scene.MoveMeshVertex(a.id(), a.integer(), a.vector()))
}

//go:wasmexport len
func Length() *float64 {
	begin(1)
	put(float64(scene.Len()))
	return finish(nil)
}

//go:wasmexport bounds
func Bounds() *float64 {
	box := scene.Bounds()
	return one(box, !box.IsEmpty(), func(b geom.Box) {
		putVector(b.Min)
		putVector(b.Max)
	})
}
