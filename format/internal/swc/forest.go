package swc

import (
	"slices"

	"github.com/graze/graze/format/internal/grow"
	"github.com/graze/graze/format/internal/indexed"
	"github.com/graze/graze/format/model"
)

// A forest is a model's lines as trees. Its nodes are numbered as the vertices
// are listed; after them come those that open loops.
type forest struct {
	nodes []treeNode
	order []int32 // has each parent before its children
	loops int
}

type treeNode struct {
	vertex int32 // in the model's Vertices
	parent int32
	// The segment that leads to the parent; for a root, one that it is part of.
	line, segment int32
}

// A span is a segment of a line, between two nodes.
type span struct{ from, to, line, segment int32 }

// plant joins the segments into trees. Each runs in the direction of its lines if they all agree.
func plant(m *model.Model, vertices *indexed.Vertices) *forest {
	f := &forest{nodes: make([]treeNode, vertices.Count())}
	spans := f.spans(m, vertices)
	// The spans at node n are neighbours[starts[n]:starts[n+1]].
	starts, isEnd := make([]int32, len(f.nodes)+2), make([]bool, len(f.nodes))
	for _, s := range spans {
		starts[s.from+2]++
		starts[s.to+2]++
		isEnd[s.to] = true
	}
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	neighbours := make([]int32, 2*len(spans))
	for i, s := range spans {
		for _, n := range [...]int32{s.from, s.to} {
			neighbours[starts[n+1]] = int32(i)
			starts[n+1]++
		}
	}
	reached := make([]bool, len(f.nodes))
	for root := range int32(len(f.nodes)) {
		if reached[root] || isEnd[root] { // a tree has a node more than it has spans, so one ends none
			continue
		}
		f.nodes[root].parent = none
		for stack := []int32{root}; len(stack) > 0; {
			at := stack[len(stack)-1]
			stack, reached[at], f.order = stack[:len(stack)-1], true, append(f.order, at)
			for _, i := range slices.Backward(neighbours[starts[at]:starts[at+1]]) {
				s := spans[i]
				if next := s.from + s.to - at; !reached[next] {
					f.nodes[next].parent, f.nodes[next].line, f.nodes[next].segment = at, s.line, s.segment
					stack = append(stack, next)
				}
			}
		}
	}
	return f
}

// spans returns the segments. One that would close a loop gets a node of its own to end at.
func (f *forest) spans(m *model.Model, vertices *indexed.Vertices) (spans []span) {
	trees := make(disjointSets, len(f.nodes))
	for i := range trees {
		trees[i] = int32(i)
	}
	for line := m.Lines() - 1; line >= 0; line-- { // so that a root ends up with its first line
		for vertex, end := m.Span(line); vertex < end; vertex++ {
			f.nodes[vertices.Index(vertex)] = treeNode{vertex: int32(vertex), line: int32(line)}
		}
	}
	for line := range m.Lines() {
		start, end := m.Span(line)
		for vertex := start + 1; vertex < end; vertex++ {
			s := span{int32(vertices.Index(vertex - 1)), int32(vertices.Index(vertex)), int32(line), int32(vertex - start - 1)}
			if !trees.join(s.from, s.to) {
				s.to, f.nodes = int32(len(f.nodes)), append(f.nodes, treeNode{vertex: int32(vertex)})
				f.loops++
			}
			spans = grow.Append(spans, s)
		}
	}
	return spans
}

// disjointSets holds for each member another of its set, and for one in each set itself.
type disjointSets []int32

// join unites the sets of a and b, and reports whether they were two.
func (d disjointSets) join(a, b int32) bool {
	a, b = d.find(a), d.find(b)
	d[b] = a
	return a != b
}

func (d disjointSets) find(a int32) int32 {
	for d[a] != a {
		d[a] = d[d[a]]
		a = d[a]
	}
	return a
}
