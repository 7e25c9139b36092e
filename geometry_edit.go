package graze

import (
	"fmt"
	"maps"
	"slices"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
)

// A draft is a new geometry being made from an old one, with which it shares all
// pages but those that it writes. A line that changes its length is written after
// the last vertex, and its old vertices stay behind until they are worth dropping.
type draft struct {
	*Geometry
	edit *bvh.Edit
	// stale holds the pages whose leaves change: true once the page is a copy.
	stale map[int]bool
}

func (g *Geometry) draft() draft { return draft{g.twin(), new(bvh.Edit), map[int]bool{}} }

// stalePages lists the pages whose leaves differ from the old geometry's. It is
// never nil, which to the index would mean all pages.
func (d draft) stalePages() []int {
	pages := slices.AppendSeq([]int{}, maps.Keys(d.stale))
	slices.Sort(pages)
	return pages
}

// ownPage returns a page, perhaps a new one, that may be written.
func (d draft) ownPage(number int) *page {
	p := d.vertices.pages.own(d.edit, number)
	if !d.stale[number] {
		p.vertices = append(newVertices(len(p.vertices))[:0], p.vertices...)
		p.lines, p.radii = slices.Clone(p.lines), slices.Clone(p.radii)
		d.stale[number] = true
	}
	return p
}

// write puts vertices in the store from an index, at most its count, onwards.
// Without radii, they keep the ones they have.
func (d draft) write(first int, vertices []geom.Vec3, radii []float64) {
	end := first + len(vertices)
	for number := max(first-1, 0) / pageSize; number*pageSize < end; number++ {
		p, start := d.ownPage(number), number*pageSize
		from, to := max(first, start), min(end, start+pageSize+1)
		p.vertices = slices.Grow(padded(p.vertices, to-start), bvh.Overread)
		copy(p.vertices[from-start:], vertices[from-first:to-first])
		if radii != nil || p.radii != nil {
			p.radii = padded(p.radii, len(p.vertices))
		}
		if radii != nil {
			copy(p.radii[from-start:], radii[from-first:to-first])
		}
	}
	d.vertices.count = max(d.vertices.count, end)
	for _, p := range vertices {
		d.vertices.largest = max(d.vertices.largest, magnitude(p))
	}
	for _, radius := range radii {
		d.largestRadius = max(d.largestRadius, radius)
	}
}

// padded returns s with zeros appended up to a length.
func padded[T any](s []T, length int) []T { return append(s, make([]T, max(length-len(s), 0))...) }

// setLine replaces a line, or appends the one after the last.
func (d draft) setLine(l *LineEdit) error {
	if l.Line < 0 || l.Line > d.lines {
		return fmt.Errorf("no line %d among its %d, and a new one would be line %[2]d", l.Line, d.lines)
	}
	if err := l.check(); err != nil {
		return fmt.Errorf("line %d: %w", l.Line, err)
	}
	vertices, radii := l.Path.Vertices, l.Radii
	if d.vertices.count+len(vertices) > maxVertices {
		return errTooManyVertices
	}
	d.hasRadii = d.hasRadii || len(radii) > 0
	if len(radii) == 0 {
		radii = nil
		if d.hasRadii {
			radii = make([]float64, len(vertices))
		}
	}

	first, count := 0, 0
	if l.Line < d.lines {
		first, count = d.span(l.Line)
	} else {
		d.lines++
	}
	if count != len(vertices) {
		d.abandon(first, count)
		first = d.vertices.count
		d.claim(first, len(vertices), l.Line)
	}
	if len(vertices) > 0 {
		d.write(first, vertices, radii)
	}
	d.segments += max(len(vertices)-1, 0) - max(count-1, 0)
	*d.spans.own(d.edit, l.Line) = newLineSpan(first, vertices)
	d.setPieces(l.Line, copyPieces(l.Path))
	return nil
}

func (l *LineEdit) check() error {
	for i, p := range l.Path.Vertices {
		if err := checkVertex(i, p); err != nil {
			return err
		}
	}
	if len(l.Radii) > 0 {
		if err := checkRadii(l.Radii, len(l.Path.Vertices)); err != nil {
			return err
		}
	}
	return l.Path.Check()
}

// abandon leaves some vertices behind.
func (d draft) abandon(first, count int) {
	d.abandoned += count
	for at := first; at < first+count; at += pageSize - at%pageSize {
		if _, known := d.stale[at/pageSize]; !known {
			d.stale[at/pageSize] = false
		}
	}
}

// claim gives a line the indices after the last vertex.
func (d draft) claim(first, count, line int) {
	for at, end := first, first+count; at < end; at += pageSize - at%pageSize {
		slot := at % pageSize
		d.ownPage(at/pageSize).claim(slot, min(slot+end-at, pageSize), line, at-first)
	}
}

func (d draft) setPieces(line int, pieces []curve.Piece) {
	if len(pieces) > 0 || len(d.piecesOf(line)) > 0 {
		*d.pieces.own(d.edit, line), d.hasPieces = pieces, true
	}
}

// moveVertex moves a vertex of a line, and gives up the pieces that hold it.
func (d draft) moveVertex(line, vertex int, to geom.Vec3) {
	first, _ := d.span(line)
	d.write(first+vertex, []geom.Vec3{to}, nil)
	holds := func(p curve.Piece) bool { return p.First <= vertex && vertex <= p.Last }
	if pieces := d.piecesOf(line); slices.ContainsFunc(pieces, holds) {
		d.setPieces(line, slices.DeleteFunc(slices.Clone(pieces), holds))
	}
}

// wasteful reports whether so many vertices are abandoned that copying the rest
// costs no more than the edits that abandoned them did.
func (g *Geometry) wasteful() bool {
	return g.abandoned > 0 && (g.abandoned == g.vertices.count || g.abandoned > g.used()+g.lines+pageSize)
}

// used counts the vertices that are not abandoned.
func (g *Geometry) used() int { return g.vertices.count - g.abandoned }

// compacted returns the same lines in order, with no abandoned vertices.
func (g *Geometry) compacted() *Geometry {
	lines, vertices := make([][]geom.Vec3, g.lines), make([]geom.Vec3, 0, g.used())
	var radii []float64
	for line := range lines {
		start := len(vertices)
		vertices, radii = g.AppendLine(vertices, line), g.AppendRadii(radii, line)
		lines[line] = vertices[start:]
	}
	fresh := Polylines(lines)
	fresh.pieces, fresh.hasPieces = g.pieces, g.hasPieces
	for line := range lines {
		if !g.isClosed(line) { // though its ends may have been moved together
			fresh.spans.base[line] &^= spanClosed
		}
	}
	if g.hasRadii {
		return fresh.WithRadii(radii)
	}
	return fresh
}
