package gltf

import (
	"errors"
	"fmt"
	"slices"

	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/geom"
)

// A deformation is how a node moves its mesh's vertices while no animation plays.
type deformation struct {
	weights []float64   // of the morph targets; nil if all are 0
	joints  []geom.Mat4 // from the mesh to the world; nil without a skin
}

// maxInfluences bounds the morph targets in use, and the sets of four joints.
// They may all share one accessor, so the file's size does not bound the work.
const maxInfluences = 256

var errInfluences = fmt.Errorf("its morph targets in use or its sets of joints are over the limit of %d", maxInfluences)

func (d deformation) skins(p *primitive) bool { return d.joints != nil && p.Attributes.has("JOINTS_0") }

func (s *scene) deformation(n *node, m *mesh) (d deformation, err error) {
	d.weights = m.Weights
	if n.Weights != nil {
		d.weights = n.Weights
	}
	if !slices.ContainsFunc(d.weights, func(weight float64) bool { return weight != 0 }) {
		d.weights = nil
	}
	if n.Skin == nil {
		return d, nil
	}
	s.b.Skip("skins", 1)
	if int64(*n.Skin) < int64(len(s.Skins)) {
		d.joints, err = s.jointMatrices(&s.Skins[*n.Skin])
	}
	return d, within("skins", *n.Skin, err)
}

func (s *scene) jointMatrices(k *skin) (_ []geom.Mat4, err error) {
	if k.matrices != nil {
		return k.matrices, nil
	}
	var inverseBinds *array
	if k.InverseBindMatrices != nil {
		inverseBinds, err = s.array(*k.InverseBindMatrices, "MAT4")
		if err != nil {
			return nil, err
		}
		if inverseBinds.count < len(k.Joints) {
			return nil, errors.New("it has fewer inverseBindMatrices than joints")
		}
	}
	for i, joint := range k.Joints {
		world, err := s.world(joint, 0)
		if err != nil {
			return nil, err
		}
		inverseBind := geom.Identity()
		if inverseBinds != nil {
			inverseBinds.read(i, inverseBind[:])
		}
		k.matrices = append(k.matrices, world.Mul(inverseBind))
	}
	return k.matrices, nil
}

// world returns a node's matrix with those of its ancestors.
func (s *scene) world(index whole, level int) (geom.Mat4, error) {
	world, known := s.worlds[index]
	if known {
		return world, nil
	}
	n, err := element(s.Nodes, "nodes", index)
	if err != nil {
		return world, err
	}
	if level > limit.Depth {
		return world, within("nodes", index, limit.ErrDepth)
	}
	world, err = n.transform()
	if err != nil {
		return world, within("nodes", index, err)
	}
	parent, isChild := s.parents[index]
	if isChild {
		outer, err := s.world(parent, level+1)
		if err != nil {
			return world, err
		}
		world = outer.Mul(world)
	}
	s.worlds[index] = world
	return world, nil
}

// deform returns where each of a primitive's vertices lies: morphed, then skinned.
func (f *file) deform(p *primitive, positions *array, d deformation) (func(vertex int) geom.Vec3, error) {
	targets, err := f.morphTargets(p, d.weights, positions.count)
	if err != nil {
		return nil, err
	}
	var sets []jointSet
	if d.skins(p) {
		sets, err = f.jointSets(p, positions.count)
	}
	return func(vertex int) geom.Vec3 {
		v := vec(positions.vector(vertex))
		for _, target := range targets {
			v = v.Add(vec(target.offsets.vector(vertex)).Scale(target.weight))
		}
		if sets == nil {
			return v
		}
		return d.blend(v, vertex, sets)
	}, err
}

type morphTarget struct {
	offsets *array
	weight  float64
}

func (f *file) morphTargets(p *primitive, weights []float64, vertices int) (targets []morphTarget, err error) {
	for i, weight := range weights[:min(len(weights), len(p.Targets))] {
		if weight == 0 || !p.Targets[i].has("POSITION") {
			continue
		}
		offsets, err := f.attribute(p.Targets[i], "POSITION", "VEC3", vertices)
		if err != nil {
			return nil, within("targets", i, err)
		}
		targets = append(targets, morphTarget{offsets, weight})
	}
	if len(targets) > maxInfluences {
		return nil, errInfluences
	}
	return targets, nil
}

// A jointSet gives each vertex four joints, and a weight for each.
type jointSet struct{ joints, weights *array }

func (f *file) jointSets(p *primitive, vertices int) (sets []jointSet, err error) {
	for i := 0; p.Attributes.has(fmt.Sprint("JOINTS_", i)); i++ {
		joints, err := f.attribute(p.Attributes, fmt.Sprint("JOINTS_", i), "VEC4", vertices)
		if err != nil {
			return nil, err
		}
		weights, err := f.attribute(p.Attributes, fmt.Sprint("WEIGHTS_", i), "VEC4", vertices)
		if err != nil {
			return nil, err
		}
		sets = append(sets, jointSet{joints, weights})
	}
	if len(sets) > maxInfluences {
		return nil, errInfluences
	}
	return sets, nil
}

// blend returns the weighted mean of where a vertex's joints take it. Dividing
// by the sum undoes the rounding of quantised weights.
func (d deformation) blend(v geom.Vec3, vertex int, sets []jointSet) geom.Vec3 {
	var sum geom.Vec3
	total := 0.0
	for _, set := range sets {
		weights := set.weights.vector(vertex)
		for i, joint := range set.joints.vector(vertex) {
			if weights[i] > 0 && joint >= 0 && joint < float64(len(d.joints)) {
				sum, total = sum.Add(d.joints[int(joint)].Point(v).Scale(weights[i])), total+weights[i]
			}
		}
	}
	if total == 0 {
		return v
	}
	return sum.Scale(1 / total)
}

// attribute returns an array that must have an element for each vertex.
func (f *file) attribute(all attributes, name, kind string, vertices int) (*array, error) {
	if !all.has(name) {
		return nil, fmt.Errorf("it has no %s", name)
	}
	a, err := f.array(all[name], kind)
	if err == nil && a.count < vertices {
		return nil, fmt.Errorf("%s has %d elements for %d positions", name, a.count, vertices)
	}
	return a, err
}
