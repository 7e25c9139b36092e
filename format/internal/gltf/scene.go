package gltf

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// A scene adds a file's nodes to a model.
type scene struct {
	*file
	ctx context.Context
	b   *model.Builder
	// worlds holds the matrix of each node that a skin has needed, and parents each node's parent.
	worlds    map[whole]geom.Mat4
	parents   map[whole]whole
	junctions int // used so far
}

func drawScene(in *codec.Input, f *file, b *model.Builder) error {
	s := &scene{file: f, ctx: in.Context, b: b, worlds: map[whole]geom.Mat4{}, parents: map[whole]whole{}}
	for i, n := range s.Nodes {
		for _, child := range n.Children {
			s.parents[child] = whole(i)
		}
	}
	roots, err := s.roots()
	if err != nil {
		return err
	}
	var top node
	if err := s.measureChildren(&top, roots, 0); err != nil {
		return err
	}
	in.SideBytes = f.sideBytes
	if err := in.Expand(top.size); err != nil {
		return fmt.Errorf("nodes: %w", err)
	}
	return s.draw(roots, geom.Identity())
}

// roots returns the nodes of the default scene. A file without scenes is a
// library, of which all is shown.
func (s *scene) roots() (roots []whole, err error) {
	if len(s.Scenes) > 0 {
		scene, err := element(s.Scenes, "scenes", s.Scene)
		if err != nil {
			return nil, err
		}
		return scene.Nodes, nil
	}
	if len(s.Nodes) == 0 {
		for i := range whole(len(s.Meshes)) {
			s.Nodes = append(s.Nodes, node{Mesh: &i})
		}
	}
	for i := range whole(len(s.Nodes)) {
		// No root leads to a cycle, so each node is checked.
		if err := s.measureChildren(new(node), []whole{i}, 0); err != nil {
			return nil, err
		}
		_, isChild := s.parents[i]
		if !isChild {
			roots = append(roots, i)
		}
	}
	return roots, nil
}

// measureChildren adds to a node what its children expand to, without expanding
// them. It checks every reference that draw follows.
func (s *scene) measureChildren(parent *node, children []whole, level int) error {
	for _, index := range children {
		n, err := element(s.Nodes, "nodes", index)
		switch {
		case err != nil:
			return err
		case n.measuring:
			return within("nodes", index, errors.New("it contains itself"))
		case level+max(n.depth, 1) > limit.Depth:
			return within("nodes", index, limit.ErrDepth)
		case n.depth == 0:
			n.measuring, n.depth = true, 1
			n.size, err = s.measure(n)
			if err != nil {
				return within("nodes", index, err)
			}
			if err := s.measureChildren(n, n.Children, level+1); err != nil {
				return err
			}
			n.measuring = false
		}
		parent.size, parent.depth = parent.size+n.size, max(parent.depth, n.depth+1)
	}
	return nil
}

// measure returns what a node's own mesh expands to.
func (s *scene) measure(n *node) (float64, error) {
	if n.Mesh == nil || n.hidden() {
		return 1, nil
	}
	m, err := element(s.Meshes, "meshes", *n.Mesh)
	if err != nil {
		return 0, err
	}
	decoded := 0.0 // the copy that a mesh's nodes share
	if m.size == 0 {
		m.size = float64(1 + limit.MeshCost*len(m.Primitives))
		for i, p := range m.Primitives {
			m.size += float64(len(m.Extras) + len(p.Extras))
			if !p.Attributes.has("POSITION") {
				continue
			}
			positions, indices, err := s.arrays(&p)
			if err != nil {
				return 0, within("meshes", *n.Mesh, within("primitives", i, err))
			}
			count := float64(cmp.Or(indices, positions).count)
			m.size, decoded = m.size+count, decoded+count
		}
	}
	_, count, err := s.instances(n)
	return 1 + decoded + (m.size+float64(len(n.Extras))*float64(len(m.Primitives)))*float64(count), err
}

// instances returns the arrays for the parts of each instance's pose, and their
// count. A node without the extension has one instance, at rest.
func (s *scene) instances(n *node) (parts [3]*array, count int, err error) {
	count = 1
	for i, part := range [3][2]string{{"TRANSLATION", "VEC3"}, {"ROTATION", "VEC4"}, {"SCALE", "VEC3"}} {
		index, ok := n.Extensions.Instancing.Attributes[part[0]]
		if !ok {
			continue
		}
		parts[i], err = s.array(index, part[1])
		if err != nil {
			return parts, 0, err
		}
		count = cmp.Or(parts[:]...).count
		if parts[i].count != count {
			return parts, 0, errors.New("the attributes of its instances differ in count")
		}
	}
	return parts, count, nil
}

func (s *scene) draw(nodes []whole, parent geom.Mat4) error {
	for _, index := range nodes {
		if err := s.ctx.Err(); err != nil {
			return err
		}
		n := &s.Nodes[index]
		if n.hidden() {
			s.b.Skip("hidden nodes", 1)
			continue
		}
		local, err := n.transform()
		world := parent.Mul(local)
		if n.Mesh == nil {
			s.b.Ignore("extras of nodes without a mesh", len(n.Extras))
		} else if err == nil {
			err = s.drawInstances(n, model.Number(int64(index)), world)
		}
		if err != nil {
			return within("nodes", index, err)
		}
		if err := s.draw(n.Children, world); err != nil {
			return err
		}
	}
	return nil
}

func (s *scene) drawInstances(n *node, source model.Source, world geom.Mat4) error {
	parts, count, err := s.instances(n)
	if err != nil {
		return err
	}
	m := &s.Meshes[*n.Mesh]
	d, err := s.deformation(n, m)
	if err != nil {
		return err
	}
	for instance := range count {
		p := restingPose
		for i, part := range parts {
			if part != nil {
				p[i] = part.vector(instance)
			}
		}
		placed := world.Mul(p.matrix())
		for i := range m.Primitives {
			if i == 0 || len(m.Primitives[i-1].Extras)+len(m.Primitives[i].Extras) > 0 {
				s.beginRecord(m.Extras, n.Extras, m.Primitives[i].Extras)
			}
			if err := s.drawPrimitive(&m.Primitives[i], cmp.Or(n.Name, m.Name), source, placed, d); err != nil {
				return within("meshes", *n.Mesh, within("primitives", i, err))
			}
		}
	}
	return nil
}

// beginRecord starts a record if there are any extras, of which later ones win.
func (s *scene) beginRecord(all ...extras) {
	s.b.EndRecord()
	for _, fields := range all {
		for _, field := range fields {
			s.b.Attribute(field.Name, field.Value)
		}
	}
}

func (s *scene) drawPrimitive(p *primitive, name string, source model.Source, world geom.Mat4, d deformation) error {
	if !p.Attributes.has("POSITION") {
		s.b.Skip("primitives without positions", 1)
		return nil
	}
	g, err := s.decoded(p, d)
	if err != nil {
		return err
	}
	if d.skins(p) {
		world = geom.Identity() // the joints alone place it
	}
	layer := ""
	if p.Material != nil && int64(*p.Material) < int64(len(s.Materials)) {
		layer = s.Materials[*p.Material].Name
	}
	s.b.Skip("morph targets", len(p.Targets))
	s.b.Skip("indices that make no whole line or triangle", g.leftover)
	for _, line := range g.lines {
		s.b.Begin(name, layer)
		for _, vertex := range line {
			if err := s.b.Vertex(world.Point(g.vertices[vertex]), source); err != nil {
				return err
			}
			if len(line) > 1 {
				s.b.Junction(s.junctions + int(vertex) + 1)
			}
		}
	}
	if len(g.triangles) == 0 {
		s.junctions += len(g.vertices)
		return s.ctx.Err()
	}
	vertices := make([]geom.Vec3, len(g.vertices))
	for i, v := range g.vertices {
		vertices[i] = world.Point(v)
	}
	return cmp.Or(s.ctx.Err(), s.b.Mesh(model.Mesh{Name: name, Layer: layer, Source: source, Vertices: vertices, Triangles: g.triangles}))
}

// decoded returns a primitive's geometry, which all nodes share that do not deform it.
func (s *scene) decoded(p *primitive, d deformation) (_ *geometry, err error) {
	if d.skins(p) || d.weights != nil {
		return s.geometry(p, d)
	}
	if p.decoded == nil {
		p.decoded, err = s.geometry(p, d)
	}
	return p.decoded, err
}
