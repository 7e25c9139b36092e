package graze

import (
	"github.com/graze/graze/camera"
)

// A MeshPart is a part of a triangle. Zero is none.
type MeshPart uint8

// The parts of a triangle, in their order of priority.
const (
	MeshVertex MeshPart = iota + 1
	MeshEdge
	MeshFace
)

// String returns "vertex", "edge" or "face", and "none" for zero.
func (p MeshPart) String() string { return enumName(p, "MeshPart", "none", "vertex", "edge", "face") }

// A MeshHit is a place on a vertex, an edge or a face of a mesh. It is a plain value.
type MeshHit struct {
	// PickHit names a triangle that has the part. For a vertex or an edge, Segment
	// and T give the place on the triangle's edges: edge 0 runs from A to B, 1 from
	// B to C, and 2 from C to A.
	PickHit
	Part MeshPart
	// Vertices are indices among the mesh's vertices, as [Scene.MoveMeshVertex]
	// takes them: an edge's two ends, or a vertex twice. For a face they are -1.
	Vertices [2]int
}

// PickMesh returns the visible vertex of a mesh that is nearest a cursor, within
// the radius. If there is none it returns the nearest edge, and failing that the
// face under the cursor. With o.Vertices it returns only a vertex. It ignores
// lines and points, and o.Rank and o.Count.
func (s *Scene) PickMesh(cam *camera.Camera, at camera.Pixel, o PickOptions) (MeshHit, bool) {
	if o.Filter.kinds()&KindTriangle == 0 {
		return MeshHit{}, false
	}
	o.Filter.Kinds = KindTriangle
	priority := []SnapKind{SnapVertex, SnapNearest, SnapFace}
	if o.Vertices {
		priority = priority[:1]
	}
	snap, found := s.Snap(cam, at, SnapOptions{Filter: o.Filter, Radius: o.Radius, Priority: priority, XRay: o.XRay, Bias: o.Bias, Meshes: true})
	if !found {
		return MeshHit{}, false
	}
	hit := MeshHit{PickHit{snap.Target, snap.Pixels, snap.Pixels, snap.Depth}, MeshFace, [2]int{-1, -1}}
	corners := s.shapes.get(hit.Shape).geometry.Corners(hit.Line)
	switch snap.Kind {
	case SnapVertex:
		hit.Part, hit.Vertices = MeshVertex, [2]int{corners[hit.Vertex()], corners[hit.Vertex()]}
	case SnapNearest:
		hit.Part, hit.Vertices = MeshEdge, [2]int{corners[hit.Segment], corners[(hit.Segment+1)%3]}
	}
	return hit, true
}

// edges returns how many segments c has: a triangle's three edges, or itself.
func (c *candidate) edges() int {
	if c.kind == KindTriangle {
		return 3
	}
	return 1
}

// edge returns one of them. A triangle's keeps its kind.
func (c *candidate) edge(i int) candidate {
	edge := *c
	for range i {
		edge.a, edge.b, edge.c = edge.b, edge.c, edge.a
		edge.segment++
	}
	return edge
}

func (p *snapper) toFace(s *Scene, cam *camera.Camera, at camera.Pixel, f Filter) {
	if f.kinds()&KindTriangle == 0 {
		return
	}
	f.Kinds = KindTriangle
	if hit, ok := s.Pick(cam, at, PickOptions{Filter: f, XRay: p.xray, Bias: p.bias}); ok {
		p.best = SnapHit{Kind: SnapFace, Point: hit.Point, Depth: hit.Depth, Target: hit.Hit}
	}
}
