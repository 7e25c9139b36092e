package edit

import (
	"iter"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/geom"
)

// link returns the link that holds a segment. A link is what an author drew
// between two vertices: a piece, or else one segment.
func (p *path) link(segment int) curve.Piece {
	if i, ok := p.PieceAt(segment); ok {
		return p.Pieces[i]
	}
	return curve.Piece{First: segment, Last: segment + 1}
}

// links yields each link with its number. Link i runs from authored vertex i to i+1.
func (p *path) links() iter.Seq2[int, curve.Piece] {
	return func(yield func(int, curve.Piece) bool) {
		for i, vertex := 0, 0; vertex < p.last(); i++ {
			link := p.link(vertex)
			if !yield(i, link) {
				return
			}
			vertex = link.Last
		}
	}
}

// authoredBefore counts the authored vertices before one.
func (p *path) authoredBefore(vertex int) int {
	count := vertex
	for _, piece := range p.Pieces {
		if piece.Last <= vertex {
			count -= piece.Last - piece.First - 1
		}
	}
	return count
}

// authoredVertex is the inverse of authoredBefore.
func (p *path) authoredVertex(before int) int {
	vertex := before
	for _, piece := range p.Pieces {
		if piece.First < vertex {
			vertex += piece.Last - piece.First - 1
		}
	}
	return vertex
}

// withVertexAt returns the path with an authored vertex at a place.
func (p *path) withVertexAt(place float64) path {
	head := p.part(stretch{0, place})
	head.join(p.part(stretch{place, float64(p.last())}))
	return head
}

// withoutVertex returns the path without an authored vertex, whose neighbours are
// joined by a straight link. A path left without a link has no vertices.
func (p *path) withoutVertex(vertex int, closed bool, between subdivision) path {
	end := float64(p.last())
	if closed {
		// Opened at the vertex, a closed line has it at both ends.
		at := float64(vertex % p.last())
		opened := p.part(stretch{at, at + end})
		head, tail := opened.link(0), opened.link(opened.last()-1)
		if head.Last >= tail.First {
			return path{}
		}
		rest := opened.part(stretch{float64(head.Last), float64(tail.First)})
		if only := rest.link(0); only.Last == rest.last() && only.Curve == nil { // no room for a loop
			return rest
		}
		if at == 0 { // the line now starts at the next vertex
			around := p.part(stretch{float64(head.Last), float64(head.Last) + end})
			return around.withoutVertex(around.last()-head.Last, false, between)
		}
	}
	first, last := p.link(max(vertex-1, 0)), p.link(min(vertex, max(p.last()-1, 0)))
	switch {
	case p.link(0).Last >= p.last():
		return path{}
	case vertex == 0:
		return p.part(stretch{float64(last.Last), end})
	case vertex == p.last():
		return p.part(stretch{0, float64(first.First)})
	}
	shorter := p.part(stretch{0, float64(first.First)})
	shorter.lineTo(p.Vertices[last.Last], between)
	shorter.carryAlong(p, first.First, last.Last)
	shorter.join(p.part(stretch{float64(last.Last), end}))
	return shorter
}

// A subdivision returns the vertices to derive between two authored ones.
type subdivision func(a, b geom.Vec3) []geom.Vec3

// lineTo appends a straight link, but nothing that its vertices carry. between may be nil.
func (p *path) lineTo(to geom.Vec3, between subdivision) {
	first := p.last()
	if between != nil {
		p.Vertices = append(p.Vertices, between(p.Vertices[first], to)...)
	}
	p.Vertices = append(p.Vertices, to)
	if p.last() > first+1 {
		p.Pieces = append(p.Pieces, curve.Piece{First: first, Last: p.last()})
	}
}

// carryAlong gives the vertices of the link just appended what a stretch of
// another path carries, evenly.
func (p *path) carryAlong(from *path, first, last int) {
	count := len(p.Vertices) - len(p.trace.At)
	for i := 1; i <= count; i++ {
		p.carry(from, float64(first)+float64((last-first)*i)/float64(count))
	}
}

// A reshaping is a change to the vertices and curves that an author drew.
type reshaping struct {
	moved  map[int]geom.Vec3   // by vertex
	curves map[int]curve.Curve // by the first vertex of their piece
}

// reshaped derives anew the links that a change touches, and copies the others.
// A curve that the change does not give follows its ends.
func (p *path) reshaped(change reshaping, between subdivision) (path, error) {
	place := func(vertex int) (geom.Vec3, bool) {
		if to, moved := change.moved[vertex]; moved {
			return to, true
		}
		return p.Vertices[vertex], false
	}
	start, _ := place(0)
	out := path{Path: curve.Path{Vertices: []geom.Vec3{start}}, trace: Trace{Line: p.trace.Line}}
	out.carry(p, 0)
	copied := 0
	for _, link := range p.links() {
		a, movedA := place(link.First)
		b, movedB := place(link.Last)
		c := change.curves[link.First]
		if !movedA && !movedB && c == nil {
			continue
		}
		out.join(p.part(stretch{float64(copied), float64(link.First)}))
		if c == nil && link.Curve != nil {
			c = refitted(link.Curve, geom.Segment{A: p.Vertices[link.First], B: p.Vertices[link.Last]}, geom.Segment{A: a, B: b})
		}
		if c == nil {
			out.lineTo(b, between)
		} else {
			if err := out.Append(c, link.Tolerance); err != nil {
				return path{}, err
			}
			out.Vertices[out.last()] = b
		}
		out.carryAlong(p, link.First, link.Last)
		copied = link.Last
	}
	out.join(p.part(stretch{float64(copied), float64(p.last())}))
	return out, nil
}
