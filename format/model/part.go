package model

import "slices"

// A PartType is a type of geometry, as the OGC's Simple Features name them.
type PartType uint8

// The types of Part. Those up to CompoundCurve hold one line, Triangle and TIN
// one mesh, and the others parts. Any of them may also be empty.
const (
	NoGeometry PartType = iota
	Point
	LineString
	CircularString
	CompoundCurve
	Triangle
	TIN
	Polygon // its first part is the outer ring, and the others are holes
	CurvePolygon
	MultiPoint
	MultiLineString
	MultiCurve
	MultiPolygon
	MultiSurface
	PolyhedralSurface
	GeometryCollection
)

// String returns the name of the constant.
func (t PartType) String() string {
	return [...]string{
		"NoGeometry", "Point", "LineString", "CircularString", "CompoundCurve", "Triangle", "TIN", "Polygon", "CurvePolygon",
		"MultiPoint", "MultiLineString", "MultiCurve", "MultiPolygon", "MultiSurface", "PolyhedralSurface", "GeometryCollection",
	}[t]
}

// A Part is a record's geometry, or a piece of it.
type Part struct {
	Type PartType
	// Line is the part's line and Mesh its position in Meshes. Each is -1 if it has none.
	Line, Mesh int
	Parts      []Part
}

// A record's structure is stored as a string: a PartType opens a part, and these stand for the rest.
const (
	lineCode  = 'l'
	meshCode  = 'm'
	closeCode = ')'
)

// BeginPart starts a part of the current record, which takes the lines, meshes and
// parts that are added up to the matching [Builder.EndPart]. A line needs no part
// of its own to be a Point or a LineString. If there is no current record, it
// starts one without an id.
func (b *Builder) BeginPart(t PartType) {
	b.currentRecord()
	b.open, b.record.nested = false, true
	b.record.structure = append(b.record.structure, byte(t))
}

// EndPart ends the part that was opened last.
func (b *Builder) EndPart() {
	b.open = false
	b.note(closeCode)
}

func (b *Builder) note(code byte) {
	if b.record.isOpen {
		b.record.structure = append(b.record.structure, code)
	}
}

// Structure returns a record's geometry as a tree. Lines and meshes that the file
// does not nest are the parts of a MultiPoint, MultiLineString or GeometryCollection.
func (m *Model) Structure(record int) Part {
	d := structureDecoder{m: m, code: m.records.structures.At(record).text}
	d.line, d.endLine = m.RecordLines(record)
	d.mesh, d.endMesh = m.RecordMeshes(record)
	var parts []Part
	for d.code != "" {
		parts = d.parts(parts)
	}
	for d.line < d.endLine {
		parts = append(parts, d.nextLine())
	}
	for d.mesh < d.endMesh {
		parts = append(parts, d.nextMesh())
	}
	return gather(parts)
}

type structureDecoder struct {
	m                            *Model // nil if the lines' lengths are not known
	code                         string
	line, endLine, mesh, endMesh int
}

func (d *structureDecoder) nextLine() Part {
	part := Part{Type: LineString, Line: d.line, Mesh: -1}
	if d.m != nil && len(d.m.Line(d.line)) == 1 {
		part.Type = Point
	}
	d.line++
	return part
}

func (d *structureDecoder) nextMesh() Part {
	d.mesh++
	return Part{Type: TIN, Line: -1, Mesh: d.mesh - 1}
}

// parts appends the parts up to the end of the one that is open.
func (d *structureDecoder) parts(parts []Part) []Part {
	for d.code != "" {
		code := d.code[0]
		d.code = d.code[1:]
		switch code {
		case closeCode:
			return parts
		case lineCode:
			parts = append(parts, d.nextLine())
		case meshCode:
			if d.mesh < d.endMesh {
				parts = append(parts, d.nextMesh())
			}
		default:
			parts = append(parts, nest(PartType(code), d.parts(nil)))
		}
	}
	return parts
}

func nest(t PartType, parts []Part) Part {
	switch {
	case t >= Polygon || len(parts) == 0:
		return Part{Type: t, Line: -1, Mesh: -1, Parts: parts}
	case len(parts) == 1 && (parts[0].Mesh >= 0) == (t >= Triangle):
		parts[0].Type = t
	}
	return gather(parts)
}

// gather returns the simplest part that holds all the given ones.
func gather(parts []Part) Part {
	switch len(parts) {
	case 0:
		return Part{Line: -1, Mesh: -1}
	case 1:
		return parts[0]
	}
	for _, t := range []PartType{MultiPoint, MultiLineString, MultiCurve, MultiPolygon} {
		if t.holds(parts) {
			return nest(t, parts)
		}
	}
	return nest(GeometryCollection, parts)
}

// holds reports whether parts can be the members of a collection of this type.
func (t PartType) holds(parts []Part) bool {
	low, high := NoGeometry, GeometryCollection
	switch t {
	case MultiPoint:
		low, high = Point, Point
	case MultiLineString:
		low, high = LineString, LineString
	case MultiCurve:
		low, high = LineString, CompoundCurve
	case MultiPolygon, PolyhedralSurface:
		low, high = Polygon, Polygon
	case MultiSurface:
		low, high = Polygon, CurvePolygon
	default:
	}
	return !slices.ContainsFunc(parts, func(p Part) bool { return p.Type < low || p.Type > high })
}

// carryStructure gives the current record, a copy, as much of its original's
// structure as its lines still fit. An open ring makes its polygon plain lines.
func (b *Builder) carryStructure() {
	open := &b.record
	code := open.from.structures.At(open.number).text
	if code == "" || !slices.IsSorted(open.origins) {
		return
	}
	c := structureCarrier{origins: open.origins}
	c.now.m = &b.m
	c.now.line, c.now.endLine = b.m.RecordLines(b.m.records.count - 1)
	c.now.mesh, c.now.endMesh = b.m.RecordMeshes(b.m.records.count - 1)
	original := structureDecoder{code: code, endMesh: open.from.meshes.int(open.number)}
	open.structure, open.nested = open.structure[:0], true
	for _, part := range c.carryAll(original.parts(nil)) {
		open.structure = part.appendCode(open.structure)
	}
}

// A structureCarrier walks a record's original structure and its present lines together.
type structureCarrier struct {
	now     structureDecoder
	origins []int
}

func (c *structureCarrier) carryAll(originals []Part) (parts []Part) {
	for _, original := range originals {
		parts = append(parts, c.carry(original)...)
	}
	return parts
}

// carry returns what has become of a part.
func (c *structureCarrier) carry(original Part) (parts []Part) {
	switch {
	case original.Line >= 0:
		for ; len(c.origins) > 0 && c.origins[0] == original.Line; c.origins = c.origins[1:] {
			piece := c.now.nextLine()
			if piece.Type == LineString && original.Type != Point {
				piece.Type = original.Type
			}
			parts = append(parts, piece)
		}
		return parts
	case original.Mesh >= 0:
		if c.now.mesh == c.now.endMesh {
			return nil
		}
		piece := c.now.nextMesh()
		if len(c.now.m.Meshes[piece.Mesh].Triangles) == 1 {
			piece.Type = original.Type
		}
		return []Part{piece}
	case len(original.Parts) == 0:
		return []Part{original}
	case original.Type == Polygon || original.Type == CurvePolygon:
		outer := c.carry(original.Parts[0])
		parts = slices.Concat(outer, c.carryAll(original.Parts[1:]))
		if len(outer) != 1 || slices.ContainsFunc(parts, c.isOpen) {
			return parts
		}
	default:
		parts = c.carryAll(original.Parts)
		if len(parts) == 0 || !original.Type.holds(parts) {
			return parts
		}
	}
	return []Part{nest(original.Type, parts)}
}

func (c *structureCarrier) isOpen(ring Part) bool {
	if ring.Line < 0 {
		return false
	}
	line := c.now.m.Line(ring.Line)
	return line[0] != line[len(line)-1]
}

func (p Part) appendCode(code []byte) []byte {
	code = append(code, byte(p.Type))
	if p.Line >= 0 {
		code = append(code, lineCode)
	} else if p.Mesh >= 0 {
		code = append(code, meshCode)
	}
	for _, part := range p.Parts {
		code = part.appendCode(code)
	}
	return append(code, closeCode)
}
