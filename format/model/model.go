// Package model holds what a file contains: polylines, points and triangle
// meshes, each with the name, the layer and the source that lead back to the file.
// Lines and meshes may be grouped into records, which have an id, attributes and
// a structure ([Model.Records]). A [Column] holds a value for each record, vertex,
// segment or triangle.
//
// Package format reads and writes a [Model]; a [Builder] makes one.
package model

import "github.com/graze/graze/geom"

// A Model is the content of a file. Its lines are numbered from 0 in file
// order. A line of one vertex is a point, and a closed line repeats its first
// vertex. Every coordinate is finite, and in the file's own unit unless Frame is set.
//
// The zero Model is empty. A Model is safe for concurrent reading. Do not change
// the length of Vertices or Radii: make another Model with a [Builder].
type Model struct {
	// Format is the name of the format that was read, such as "obj". It is
	// empty in a Model that was built.
	Format string
	// Vertices holds all lines, one after another; see [Model.Span].
	Vertices []geom.Vec3
	// Radii is nil, or holds a radius of 0 or more for each of Vertices.
	Radii []float64
	// Meshes holds the file's faces.
	Meshes []Mesh
	// Skipped counts what the reader left out, by kind. It may be nil.
	Skipped map[string]int
	// Ignored is like Skipped, for what is no geometry and so changes no query,
	// such as materials. It matters only when the model is written.
	Ignored map[string]int
	// Warnings are sentences for the user, without the file's name.
	Warnings []string
	// HasZ is false when the data was two-dimensional, so that Z was set to 0.
	HasZ bool
	// Frame is set when degrees were converted to metres, and converts back.
	Frame *Frame
	// CRS is the coordinate system that the file declares, such as "EPSG:27700".
	// It is empty if there is none, or for WGS 84 in degrees.
	CRS string
	// Geographic is true if the file says that its coordinates are longitude and
	// latitude, whether or not they were converted.
	Geographic bool
	// Unit is the unit of the coordinates, or 0 if the file declares none.
	Unit Unit
	// RadiusField names the column that Radii were taken from, if any.
	RadiusField string
	// Metadata is what the file says of itself, such as the fields of a header.
	// Each name starts with that of the format which can hold it. The names and
	// their values may change from one release to the next.
	Metadata []Field

	ends    []uint32 // of each line, in Vertices
	labels  []labelRun
	sources []sourceRun
	texts   []string // names, layers and sources; see [Model.text]

	records      *records  // nil if there are none
	columns      []*Column // of vertices and segments
	curves       []storedCurve
	marks        packed
	junctions    packed
	lastJunction int
	degrees      []geom.Vec3 // as read, for the first of Vertices; see [Model.hasDegrees]
	identity     *identity
}

// A Mesh is a set of triangles. It is safe for concurrent reading.
type Mesh struct {
	// Name and Layer are empty where the file has none.
	Name, Layer string
	// Source is the record at which the mesh starts.
	Source Source
	// Vertices holds the corners. In a Model that was read or built, all are in use.
	Vertices []geom.Vec3
	// Triangles holds indices into Vertices, from 0.
	Triangles [][3]uint32
	// Columns holds values PerVertex and PerTriangle.
	Columns []*Column
	// Junctions is nil, or holds a number as [Model.Junction] gives for each of Vertices.
	Junctions []uint32
	// FaceSizes and FaceCorners hold the file's polygons, unless all are triangles:
	// the number of corners of each, and all their indices into Vertices, one face
	// after another. In the same order, a face of n corners is n − 2 of Triangles.
	FaceSizes, FaceCorners []uint32

	owner   *identity // of the model that the mesh is in
	records *records
	record  int
}

// Lines returns the number of lines, points included. The methods that take a
// line or a segment panic when it is out of range, as a slice does.
func (m *Model) Lines() int { return len(m.ends) }

// Span returns where a line lies in Vertices and Radii: [start:end], never empty.
func (m *Model) Span(line int) (start, end int) {
	if line > 0 {
		start = int(m.ends[line-1])
	}
	return start, int(m.ends[line])
}

// Line returns a line's vertices, without copying them.
func (m *Model) Line(line int) []geom.Vec3 {
	start, end := m.Span(line)
	return m.Vertices[start:end:end]
}

// Name returns a line's name, or "". Several lines may share one.
func (m *Model) Name(line int) string { return m.text(m.label(line).name) }

// Layer returns a line's layer, or "".
func (m *Model) Layer(line int) string { return m.text(m.label(line).layer) }

// Source returns the record that a segment came from. A point has segment 0.
func (m *Model) Source(line, segment int) Source {
	start, end := m.Span(line)
	if end-start > 1 {
		start++ // a segment is recorded at the vertex that ends it
	}
	_ = m.Vertices[start:end][segment]
	return m.vertexSource(start + segment)
}
