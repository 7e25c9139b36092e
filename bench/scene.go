package main

import (
	"cmp"
	"math/rand/v2"

	"github.com/graze/graze"
	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/workload"
)

// A scene is what every side is given: something in the unit cube, and queries.
type scene struct {
	name string
	// It has lines, or else vertices: with indices a mesh, and without them a cloud.
	lines    [][]geom.Vec3
	vertices []geom.Vec3
	indices  []uint32

	camera *camera.Camera
	points []geom.Vec3
	// scattered looks at the points, and aimed at places on the scene itself.
	scattered, aimed looks
}

// looks are cursors and the rays under them.
type looks struct {
	cursors []camera.Pixel
	rays    []geom.Ray
}

func (l *looks) add(cam *camera.Camera, at geom.Vec3) {
	cursor, _, _ := cam.Project(at)
	l.cursors, l.rays = append(l.cursors, cursor), append(l.rays, cam.Ray(cursor))
}

func (s *scene) setQueries(points []geom.Vec3) {
	s.camera, s.points = workload.Camera(), points
	vertices, segments := s.flatten()
	r := rand.New(rand.NewPCG(8, 8))
	for _, p := range points {
		s.scattered.add(s.camera, p)
		switch {
		case len(segments) > 0:
			ends := vertices[segments[r.IntN(len(segments))].first:]
			p = geom.Segment{A: ends[0], B: ends[1]}.At(r.Float64())
		case len(s.indices) > 0:
			corners := s.indices[3*r.IntN(len(s.indices)/3):]
			p = vertices[corners[0]].Add(vertices[corners[1]]).Add(vertices[corners[2]]).Scale(1.0 / 3)
		}
		s.aimed.add(s.camera, p)
	}
}

// elements counts the segments, triangles or points.
func (s *scene) elements() (count int) {
	for _, line := range s.lines {
		count += len(line) - 1
	}
	return cmp.Or(count, len(s.indices)/3, len(s.vertices))
}

// index is graze's whole build: it copies, checks and indexes the vertices.
func (s *scene) index(width float64) (*graze.Scene, error) {
	index, shape := new(graze.Scene), graze.Shape{Width: width}
	switch {
	case s.lines != nil:
		shape.Geometry = graze.Polylines(s.lines)
	case s.indices != nil:
		shape.Geometry = graze.Mesh(s.vertices, s.indices)
	default:
		shape.Geometry = graze.Points(s.vertices)
	}
	_, err := index.Add(shape)
	return index, err
}

// A segment joins the vertex first to the next one.
type segment struct{ first, line uint32 }

func (s *scene) flatten() (vertices []geom.Vec3, segments []segment) {
	vertices = s.vertices
	for number, line := range s.lines {
		for i := range len(line) - 1 {
			segments = append(segments, segment{uint32(len(vertices) + i), uint32(number)})
		}
		vertices = append(vertices, line...)
	}
	return vertices, segments
}

func (s *scene) longestSegment() (length float64) {
	for _, line := range s.lines {
		for i := range len(line) - 1 {
			length = max(length, line[i+1].Sub(line[i]).Len())
		}
	}
	return length
}

// toWindow takes the world to homogeneous pixels and GL depth.
func (s *scene) toWindow() geom.Mat4 {
	c := s.camera.Config()
	x, y := c.Viewport.Width/2, c.Viewport.Height/2
	return geom.Translation(geom.Vec3{X: x, Y: y}).Mul(geom.Scaling(geom.Vec3{X: x, Y: -y, Z: 1})).Mul(c.Projection).Mul(c.View)
}
