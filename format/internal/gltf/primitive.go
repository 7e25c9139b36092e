package gltf

import (
	"fmt"

	"github.com/graze/graze/format/internal/chain"
	"github.com/graze/graze/geom"
)

// The modes of a primitive.
const (
	points = iota
	lines
	lineLoop
	lineStrip
	triangles
	triangleStrip
	triangleFan
)

// A geometry is a primitive in its mesh's coordinates.
type geometry struct {
	vertices  []geom.Vec3
	lines     [][]uint32
	triangles [][3]uint32
	leftover  int // indices that make no whole line or triangle
}

// arrays returns a primitive's positions, which it must have, and its indices or nil.
func (f *file) arrays(p *primitive) (positions, indices *array, err error) {
	positions, err = f.array(p.Attributes["POSITION"], "VEC3")
	if err != nil || p.Indices == nil {
		return positions, nil, err
	}
	indices, err = f.array(*p.Indices, "SCALAR")
	if err != nil {
		return nil, nil, err
	}
	return positions, indices, indices.checkIndices()
}

// geometry decodes a primitive, with its vertices moved by d.
func (f *file) geometry(p *primitive, d deformation) (*geometry, error) {
	mode := whole(triangles)
	if p.Mode != nil {
		mode = *p.Mode
	}
	if mode > triangleFan {
		return nil, fmt.Errorf("%d is not a mode", mode)
	}
	positions, indices, err := f.arrays(p)
	if err != nil {
		return nil, err
	}
	runs, err := splitRuns(positions.count, indices, mode)
	if err != nil {
		return nil, err
	}
	position, err := f.deform(p, positions, d)
	if err != nil {
		return nil, err
	}
	g := &geometry{vertices: gather(position, positions.count, runs, mode == lines)}
	var edges [][2]uint32
	for _, run := range runs {
		edges = g.add(run, mode, edges)
	}
	for steps := range chain.Edges(edges) {
		line := make([]uint32, len(steps))
		for i, step := range steps {
			line[i] = step.Vertex
		}
		g.lines = append(g.lines, line)
	}
	return g, nil
}

// splitRuns returns the indices, cut at each primitive restart: the largest index
// of their type. Where the mode has nothing to restart, that may also be a vertex.
func splitRuns(vertices int, indices *array, mode whole) (runs [][]uint32, err error) {
	if indices == nil {
		all := make([]uint32, vertices)
		for i := range all {
			all[i] = uint32(i)
		}
		return [][]uint32{all}, nil
	}
	connected := mode != points && mode != lines && mode != triangles
	run := make([]uint32, 0, indices.count)
	for i := range indices.count {
		index := indices.index(i)
		isVertex := int64(index) < int64(vertices)
		switch {
		case float64(index) == largest[indices.kind] && (connected || !isVertex):
			runs, run = append(runs, run[:len(run):len(run)]), run[len(run):]
		case isVertex:
			run = append(run, index)
		default:
			return nil, fmt.Errorf("index %d is %d, and there are only %d positions", i, index, vertices)
		}
	}
	return append(runs, run), nil
}

// gather returns the vertices for the runs, and renumbers these to match. Many
// small primitives may share one large accessor, so each takes only what it uses.
// To weld is to merge equal positions, which is how separate edges come to meet.
func gather(position func(int) geom.Vec3, positions int, runs [][]uint32, weld bool) (vertices []geom.Vec3) {
	used := 0
	for _, run := range runs {
		used += len(run)
	}
	if !weld && used >= positions {
		vertices = make([]geom.Vec3, positions)
		for i := range vertices {
			vertices[i] = position(i)
		}
		return vertices
	}
	numbers := map[geom.Vec3]uint32{}
	for _, run := range runs {
		for i, index := range run {
			p := position(int(index))
			number, known := numbers[p]
			if !known {
				number = uint32(len(vertices))
				numbers[p], vertices = number, append(vertices, p)
			}
			run[i] = number
		}
	}
	return vertices
}

// add adds one run. Separate edges are appended to edges, to be chained later.
func (g *geometry) add(run []uint32, mode whole, edges [][2]uint32) [][2]uint32 {
	n := len(run)
	switch {
	case mode == points:
		for i := range run {
			g.lines = append(g.lines, run[i:i+1])
		}
	case n < 2, n < 3 && mode >= triangles:
		g.leftover += n
	case mode == lines:
		for i := 1; i < n; i += 2 {
			edges = append(edges, [2]uint32{run[i-1], run[i]})
		}
		g.leftover += n % 2
	case mode == lineLoop:
		g.lines = append(g.lines, append(run, run[0]))
	case mode == lineStrip:
		g.lines = append(g.lines, run)
	case mode == triangles:
		for i := 2; i < n; i += 3 {
			g.triangles = append(g.triangles, [3]uint32(run[i-2:]))
		}
		g.leftover += n % 3
	case mode == triangleStrip:
		for i := range n - 2 {
			g.triangles = append(g.triangles, [3]uint32{run[i], run[i+1+i%2], run[i+2-i%2]})
		}
	case mode == triangleFan:
		for i := range n - 2 {
			g.triangles = append(g.triangles, [3]uint32{run[i+1], run[i+2], run[0]})
		}
	}
	return edges
}
