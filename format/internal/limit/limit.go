// Package limit states the bounds beyond which a file is refused. They are
// listed for users in docs/formats.md.
package limit

import "fmt"

const (
	// Bytes bounds a file's content, after decompression.
	Bytes int64 = 16 << 30
	// Ratio bounds decompressed over compressed size, once RatioAfter bytes
	// have come out. Geometry packs about 3 to 1, and a bomb 1000 to 1.
	Ratio = 200
	// RatioAfter is in bytes.
	RatioAfter = 32 << 20
	// LineBytes bounds one line of a text format that is read line by line.
	LineBytes = 256 << 20
	// Vertices bounds one model.
	Vertices = 200_000_000
	// Triangles bounds one model.
	Triangles = 200_000_000
	// Expansion is how many vertices the curves, blocks, instances and loops of
	// any file may become.
	Expansion = 4_000_000
	// ExpansionPerByte raises that for a large file, with each byte that is read.
	ExpansionPerByte = 4
	// MeshCost is the memory that a mesh takes however small it is, counted in vertices.
	MeshCost = 16
	// Corners bounds one face: cutting it up can take quadratic time.
	Corners = 1 << 15
	// Depth bounds nesting: of blocks, nodes, collections and brackets.
	Depth = 256
	// Warnings bounds how many a model keeps.
	Warnings = 20
)

// The refusals that several packages give.
var (
	ErrBytes     = fmt.Errorf("the content is over the limit of %d GiB", Bytes>>30)
	ErrLine      = fmt.Errorf("longer than the limit of %d MiB", LineBytes>>20)
	ErrVertices  = fmt.Errorf("over the limit of %d vertices", Vertices)
	ErrTriangles = fmt.Errorf("over the limit of %d triangles", Triangles)
	ErrDepth     = fmt.Errorf("nested deeper than the limit of %d levels", Depth)
)
