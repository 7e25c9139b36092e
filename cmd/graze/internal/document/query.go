package document

import (
	"slices"

	"github.com/graze/graze"
	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
)

// In these queries the subset supplies the planes of the options' filter, and the rest of it narrows the subset.

// Nearest is [graze.Scene.NearestToSegment]. A point is a segment of no length.
func (s *Subset) Nearest(from geom.Segment, o graze.NearestOptions) (graze.NearestHit, bool) {
	scene := s.index(&o.Filter)
	hit, ok := scene.NearestToSegment(from, o)
	s.restore(&hit.Element)
	return hit, ok
}

// NearestAll is [graze.Scene.NearestAllToSegment].
func (s *Subset) NearestAll(dst []graze.NearestHit, from geom.Segment, o graze.NearestOptions) []graze.NearestHit {
	scene := s.index(&o.Filter)
	return list(s, dst, o.Count, func(h *graze.NearestHit) *graze.Element { return &h.Element },
		func(dst []graze.NearestHit, count int) []graze.NearestHit {
			o.Count = count
			return scene.NearestAllToSegment(dst, from, o)
		})
}

// Cast is [graze.Scene.Cast].
func (s *Subset) Cast(ray geom.Ray, o graze.CastOptions) (graze.CastHit, bool) {
	scene := s.index(&o.Filter)
	hit, ok := scene.Cast(ray, o)
	s.restore(&hit.Element)
	return hit, ok
}

// CastAll is [graze.Scene.CastAll].
func (s *Subset) CastAll(dst []graze.CastHit, ray geom.Ray, o graze.CastOptions) []graze.CastHit {
	scene := s.index(&o.Filter)
	return list(s, dst, o.Count, func(h *graze.CastHit) *graze.Element { return &h.Element },
		func(dst []graze.CastHit, count int) []graze.CastHit {
			o.Count = count
			return scene.CastAll(dst, ray, o)
		})
}

// Sweep is [graze.Scene.Sweep].
func (s *Subset) Sweep(body geom.Capsule, direction geom.Vec3, o graze.SweepOptions) (graze.SweepHit, bool) {
	scene := s.index(&o.Filter)
	hit, ok := scene.Sweep(body, direction, o)
	s.restore(&hit.Element)
	return hit, ok
}

// Pick is [graze.Scene.Pick].
func (s *Subset) Pick(cam *camera.Camera, at camera.Pixel, o graze.PickOptions) (graze.PickHit, bool) {
	indexed := o
	scene := s.index(&indexed.Filter)
	hit, ok := scene.Pick(cam, at, indexed)
	s.restore(&hit.Element)
	if ok && o.Vertices && s.isFalseVertex(hit) {
		return s.whole().Pick(cam, at, o)
	}
	return hit, ok
}

// PickAll is [graze.Scene.PickAll].
func (s *Subset) PickAll(dst []graze.PickHit, cam *camera.Camera, at camera.Pixel, o graze.PickOptions) []graze.PickHit {
	indexed := o
	scene := s.index(&indexed.Filter)
	hits := list(s, dst, o.Count, func(h *graze.PickHit) *graze.Element { return &h.Element },
		func(dst []graze.PickHit, count int) []graze.PickHit {
			indexed.Count = count
			return scene.PickAll(dst, cam, at, indexed)
		})
	if o.Vertices && slices.ContainsFunc(hits[len(dst):], s.isFalseVertex) {
		return s.whole().PickAll(dst, cam, at, o)
	}
	return hits
}

// isFalseVertex reports whether a picked vertex is a derived one. The compact
// index offers those where a run starts or ends inside a curve.
func (s *Subset) isFalseVertex(hit graze.PickHit) bool {
	return s.compact != nil && PartOf(hit.Element).isDerived(hit.Line, hit.Vertex())
}

// PickMesh is [graze.Scene.PickMesh], but the hit's vertices have the numbers, from 0,
// by which the file shares them, if it has such.
func (s *Subset) PickMesh(cam *camera.Camera, at camera.Pixel, o graze.PickOptions) (graze.MeshHit, bool) {
	scene := s.index(&o.Filter)
	hit, ok := scene.PickMesh(cam, at, o)
	s.restore(&hit.Element)
	if !ok || hit.Part == graze.MeshFace {
		return hit, ok
	}
	corners := [2]int{hit.Segment, hit.Segment + 1}
	if hit.Part == graze.MeshVertex {
		corners = [2]int{hit.Vertex(), hit.Vertex()}
	}
	mesh := PartOf(hit.Element).Mesh
	for i, corner := range corners {
		hit.Vertices[i] = int(mesh.Triangles[hit.Line][corner%3])
		if mesh.Junctions != nil && mesh.Junctions[hit.Vertices[i]] != 0 {
			hit.Vertices[i] = int(mesh.Junctions[hit.Vertices[i]]) - 1
		}
	}
	return hit, true
}

// Select is [graze.Scene.Select].
func (s *Subset) Select(region graze.Region, o graze.SelectOptions) []graze.Span {
	scene := s.whole().index(&o.Filter)
	return scene.Select(nil, region, o)
}

// list appends the best hit of each line, up to a count unless that is 0. The
// compact index gives one for each run, so it may have to be asked for more.
func list[H any](s *Subset, dst []H, count int, element func(*H) *graze.Element, search func(dst []H, count int) []H) []H {
	if s.compact == nil {
		return search(dst, count)
	}
	start := len(dst)
	for asked := count; ; asked *= 4 {
		hits := search(dst[:start], asked)
		exhausted := asked == 0 || len(hits)-start < asked
		seen := map[graze.Element]bool{}
		dst = hits[:start]
		for i := start; i < len(hits); i++ {
			e := element(&hits[i])
			s.restore(e)
			line := graze.Element{Shape: e.Shape, Line: e.Line}
			if !seen[line] {
				seen[line], dst = true, append(dst, hits[i])
			}
			if len(dst)-start == count {
				return dst
			}
		}
		if exhausted {
			return dst
		}
	}
}
