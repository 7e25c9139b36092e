package graze

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
)

// A Geometry is a set of polylines and points, or a triangle mesh. It is
// immutable: it holds a copy of what it was made from, and any number of
// shapes, scenes and goroutines can share it.
//
// Its constructors never fail. Bad input, such as a coordinate that is NaN or
// beyond ±1e145, is reported when the geometry is added to a scene.
//
// A nil Geometry is empty, and so is a bad one. The methods that take the number
// of a line or a triangle panic when it is out of range, as a slice does.
type Geometry struct {
	vertices vertexStore
	// spans says where each line's vertices are. A line that it lacks is the point
	// with the same number.
	spans               table[lineSpan]
	pieces              table[[]curve.Piece] // of each line
	hasRadii, hasPieces bool

	faces     [][3]uint32
	incidence *incidence

	lines, segments int
	abandoned       int // vertices that edits have left in the store
	largestRadius   float64
	err             error

	// tree is the geometry's own index, made when a shape first needs it.
	tree atomic.Pointer[bvh.Tree]
	// boundary is found when a mesh is first taken as a solid.
	boundary atomic.Pointer[meshBoundary]
}

// Polyline returns one line through the vertices; see [Polylines].
func Polyline(vertices []geom.Vec3) *Geometry { return Polylines([][]geom.Vec3{vertices}) }

// Loop returns one closed line: the vertices, then the first again unless it is
// there already. Fewer than three vertices make an open line.
func Loop(vertices []geom.Vec3) *Geometry {
	if n := len(vertices); n > 2 && vertices[0] != vertices[n-1] {
		vertices = append(vertices[:n:n], vertices[0])
	}
	return Polyline(vertices)
}

// Polylines returns the lines, numbered from 0 in order. A line of one vertex is
// a point, and one of none only holds its number. A line of four or more
// vertices that ends where it starts is closed: it has no ends, and its first
// and last vertex move together.
func Polylines(lines [][]geom.Vec3) *Geometry {
	g := &Geometry{lines: len(lines), spans: table[lineSpan]{base: make([]lineSpan, len(lines))}}
	starts := make([]uint32, len(lines)+1)
	count := 0
	for i, line := range lines {
		g.spans.base[i] = newLineSpan(count, line)
		count += len(line)
		if count > maxVertices {
			return &Geometry{err: errTooManyVertices}
		}
		starts[i+1] = uint32(count)
		g.segments += max(len(line)-1, 0)
	}
	if bad := g.vertices.gather(lines, starts); bad >= 0 {
		line, at := g.locate(bad)
		return &Geometry{err: fmt.Errorf("line %d: %w", line, checkVertex(at, lines[line][at]))}
	}
	return g
}

// Points returns a point for each vertex. Each is a line of its own, in order.
func Points(vertices []geom.Vec3) *Geometry {
	if len(vertices) > maxVertices {
		return &Geometry{err: errTooManyVertices}
	}
	g := &Geometry{lines: len(vertices)}
	if bad := g.vertices.gather([][]geom.Vec3{vertices}, []uint32{0, uint32(len(vertices))}); bad >= 0 {
		return &Geometry{err: checkVertex(bad, vertices[bad])}
	}
	g.vertices.separate()
	return g
}

// Mesh returns two-sided triangles, three indices into vertices for each. In
// results, a triangle's number takes the place of a line's.
func Mesh[Index ~int | ~int32 | ~uint16 | ~uint32](vertices []geom.Vec3, indices []Index) *Geometry {
	if len(indices)%3 != 0 {
		return &Geometry{err: fmt.Errorf("%d indices do not make whole triangles", len(indices))}
	}
	g := Points(vertices)
	if g.err != nil {
		return g
	}
	g.lines, g.faces, g.incidence = 0, make([][3]uint32, len(indices)/3), new(incidence)
	for i, index := range indices {
		if int64(index) < 0 || int64(index) >= int64(len(vertices)) {
			return &Geometry{err: fmt.Errorf("triangle %d: index %d is not one of the %d vertices", i/3, index, len(vertices))}
		}
		g.faces[i/3][i%3] = uint32(index)
	}
	return g
}

// WithRadii returns the same lines as tubes, given a world radius for every
// vertex, line after line. A segment takes the larger of its ends' radii, plus
// its shape's.
func (g *Geometry) WithRadii(radii []float64) *Geometry {
	switch {
	case g == nil:
		return new(Geometry).WithRadii(radii)
	case g.err != nil:
		return g
	case g.faces != nil:
		return &Geometry{err: errors.New("a mesh cannot have radii")}
	case g.vertices.pages.changed != nil || g.abandoned > 0: // its lines may be out of order
		return g.compacted().WithRadii(radii)
	}
	if err := checkRadii(radii, g.vertices.count); err != nil {
		return &Geometry{err: err}
	}
	tubes, radii := g.twin(), slices.Clone(radii)
	tubes.hasRadii, tubes.largestRadius = radii != nil, 0
	tubes.vertices.pages.base = slices.Clone(g.vertices.pages.base)
	for i := range tubes.vertices.pages.base {
		p := &tubes.vertices.pages.base[i]
		p.radii = pageOf(radii, i)
		tubes.largestRadius = max(tubes.largestRadius, slices.Max(p.radii))
	}
	return tubes
}

func checkRadii(radii []float64, vertices int) error {
	if len(radii) != vertices {
		return fmt.Errorf("%d radii for %d vertices", len(radii), vertices)
	}
	for i, radius := range radii {
		if !isLength(radius) {
			return fmt.Errorf("vertex %d: %w", i, notLength("radius", radius))
		}
	}
	return nil
}

// twin returns a copy that shares everything but the index.
func (g *Geometry) twin() *Geometry {
	return &Geometry{
		vertices: g.vertices, spans: g.spans, pieces: g.pieces, hasRadii: g.hasRadii, hasPieces: g.hasPieces,
		faces: g.faces, incidence: g.incidence,
		lines: g.lines, segments: g.segments, abandoned: g.abandoned, largestRadius: g.largestRadius,
	}
}

// Lines returns the number of lines, points included.
func (g *Geometry) Lines() int {
	if g == nil {
		return 0
	}
	return g.lines
}

// Triangles returns the number of triangles.
func (g *Geometry) Triangles() int {
	if g == nil {
		return 0
	}
	return len(g.faces)
}

// AppendLine appends the vertices of a line, in the geometry's own coordinates.
// A closed line's first vertex comes again at its end.
func (g *Geometry) AppendLine(dst []geom.Vec3, line int) []geom.Vec3 {
	checkIndex("line", line, g.Lines())
	first, count := g.span(line)
	dst = slices.Grow(dst, count)
	for at, end := first, first+count; at < end; at += pageSize - at%pageSize {
		dst = append(dst, g.vertices.page(at / pageSize).vertices[at%pageSize:][:min(end-at, pageSize-at%pageSize)]...)
	}
	return dst
}

// AppendRadii appends a world radius for each vertex of a line, or nothing if
// the geometry has no radii.
func (g *Geometry) AppendRadii(dst []float64, line int) []float64 {
	checkIndex("line", line, g.Lines())
	if !g.hasRadii {
		return dst
	}
	_, count := g.span(line)
	for vertex := range count {
		dst = append(dst, g.radius(line, vertex, 0))
	}
	return dst
}

// Closed reports whether a line is closed; see [Polylines].
func (g *Geometry) Closed(line int) bool {
	checkIndex("line", line, g.Lines())
	return g.isClosed(line)
}

// Triangle returns a triangle, in the geometry's own coordinates.
func (g *Geometry) Triangle(i int) geom.Triangle {
	checkIndex("triangle", i, g.Triangles())
	return g.triangle(i)
}

func (g *Geometry) triangle(i int) geom.Triangle {
	f := &g.faces[i]
	return geom.Triangle{A: g.vertices.at(int(f[0])), B: g.vertices.at(int(f[1])), C: g.vertices.at(int(f[2]))}
}

func checkIndex(kind string, i, count int) {
	if i < 0 || i >= count {
		panic(fmt.Sprintf("graze: the geometry has no %s %d among its %d", kind, i, count))
	}
}

// A lineSpan packs the index of a line's first vertex, above its count of
// vertices and two flags.
type lineSpan uint64

const (
	spanSet    lineSpan = 1 << 63
	spanClosed lineSpan = 1 << 31
)

func newLineSpan(first int, vertices []geom.Vec3) lineSpan {
	span := spanSet | lineSpan(first)<<32 | lineSpan(len(vertices))
	if len(vertices) > 3 && vertices[0] == vertices[len(vertices)-1] {
		span |= spanClosed
	}
	return span
}

func (g *Geometry) isClosed(line int) bool { return g.spans.get(line)&spanClosed != 0 }

// span returns the index of a line's first vertex, and how many it has.
func (g *Geometry) span(line int) (first, count int) {
	if g.lines == 1 && g.abandoned == 0 { // saves a cache miss
		return 0, g.vertices.count
	}
	span := g.spans.get(line)
	if span&spanSet == 0 {
		return line, 1
	}
	return int(span >> 32 & maxVertices), int(span & maxVertices)
}

// radius returns the largest radius on a run of segments in one page, or at a vertex.
func (g *Geometry) radius(line, segment, segments int) float64 {
	first, _ := g.span(line)
	at := uint(first + segment)
	radii := g.vertices.page(int(at / pageSize)).radii
	if radii == nil {
		return 0
	}
	return slices.Max(radii[at%pageSize:][:segments+1])
}

const maxVertices = math.MaxInt32

var errTooManyVertices = fmt.Errorf("a geometry holds at most %d vertices", maxVertices)
