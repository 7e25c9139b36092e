package model

import (
	"iter"
	"math"
	"sort"

	"github.com/graze/graze/geom"
)

// NoRecord stands for the record of a line or a mesh that has none. It has no
// id and no attributes.
const NoRecord = -1

// records holds a model's records, by column. Each owns a run of lines and a run of meshes.
type records struct {
	count              int
	ids                Column
	attributes, extras fieldTable
	structures         Column // see [Builder.BeginPart]
	digests            packed // of the coordinates that a record had when it got its extras

	firstLine, lines  packed
	firstMesh, meshes packed
}

// Records returns the number of records. A record is what the file's author
// would call one thing: a feature, an entity, a streamline, a group of rows. It
// has any number of lines and meshes, or none. Records count from 0 in file order.
func (m *Model) Records() int {
	if m.records == nil {
		return 0
	}
	return m.records.count
}

// Record returns the record that a line belongs to, or [NoRecord].
func (m *Model) Record(line int) int {
	_ = m.ends[line]
	r := m.records
	record := sort.Search(m.Records(), func(i int) bool { return r.firstLine.int(i) > line }) - 1
	if record < 0 || line >= r.firstLine.int(record)+r.lines.int(record) {
		return NoRecord
	}
	return record
}

// Record returns the record that a mesh belongs to in its model, or [NoRecord].
func (mesh *Mesh) Record() int {
	if mesh.records == nil {
		return NoRecord
	}
	return mesh.record
}

// RecordLines returns a record's lines: from first up to, but not including, end.
func (m *Model) RecordLines(record int) (first, end int) {
	first = m.records.firstLine.int(record)
	return first, first + m.records.lines.int(record)
}

// RecordMeshes returns a record's meshes, as Meshes[first:end].
func (m *Model) RecordMeshes(record int) (first, end int) {
	first = m.records.firstMesh.int(record)
	return min(first, len(m.Meshes)), min(first+m.records.meshes.int(record), len(m.Meshes))
}

// ID returns a record's id as the file typed it, or the zero Value.
func (m *Model) ID(record int) Value {
	if record == NoRecord {
		return Value{}
	}
	return m.records.ids.At(record)
}

// Attributes yields a record's attributes, in the file's order.
func (m *Model) Attributes(record int) iter.Seq2[string, Value] {
	if record == NoRecord {
		return func(func(string, Value) bool) {}
	}
	return m.records.attributes.all(record)
}

// extras yields what a record has that only its own format can hold, such as a
// GeoJSON feature's foreign members. Each name starts with the format's.
func (m *Model) extras(record int) iter.Seq2[string, Value] {
	if record == NoRecord {
		return func(func(string, Value) bool) {}
	}
	return m.records.extras.all(record)
}

// edited reports whether a record with extras has other coordinates than when
// it got them, so that those which describe its geometry no longer hold.
func (m *Model) edited(record int) bool {
	if record == NoRecord || m.records.extras.layoutOf.at(record) == 0 {
		return false
	}
	return m.records.digests.at(record) != m.digest(record)
}

// digest hashes a record's coordinates. Conversion from degrees leaves it as it was.
func (m *Model) digest(record int) (hash uint64) {
	add := func(x uint64) { hash = (hash ^ hash>>29 ^ x) * 0x9e3779b97f4a7c15 }
	addPoint := func(p geom.Vec3) {
		add(math.Float64bits(p.X))
		add(math.Float64bits(p.Y))
		add(math.Float64bits(p.Z))
	}
	for line, last := m.RecordLines(record); line < last; line++ {
		add(1)
		for vertex, end := m.Span(line); vertex < end; vertex++ {
			if m.Marks(vertex)&Subdivided == 0 {
				addPoint(m.FilePosition(vertex))
			}
		}
	}
	first, end := m.RecordMeshes(record)
	for _, mesh := range m.Meshes[first:end] {
		add(uint64(len(mesh.Triangles)))
		for i := 0; i < len(mesh.Vertices) && m.Frame == nil; i++ { // a mesh does not keep its degrees
			addPoint(mesh.Vertices[i])
		}
	}
	return hash
}

// An openRecord is what a Builder knows of the record that it is adding to.
type openRecord struct {
	isOpen    bool
	structure []byte
	nested    bool // BeginPart was called

	// A record that is a copy has these.
	from    *records
	number  int   // in from
	origins []int // for each line, its position among those of the original
}

func (b *Builder) records() *records {
	if b.m.records == nil {
		b.m.records = new(records)
	}
	return b.m.records
}

// BeginRecord ends the current record and starts another, whose id may be the zero
// Value. The lines and meshes that follow belong to it, copied ones too.
func (b *Builder) BeginRecord(id Value) {
	b.EndRecord()
	r := b.records()
	r.ids.Set(r.count, id)
	r.firstLine.set(r.count, uint64(b.m.Lines()))
	r.firstMesh.set(r.count, uint64(len(b.m.Meshes)))
	r.count++
	b.record.isOpen = true
}

// EndRecord ends the current line and record, so that what follows belongs to none.
func (b *Builder) EndRecord() {
	b.open = false
	open := &b.record
	if !open.isOpen {
		return
	}
	r := b.m.records
	record := r.count - 1
	r.lines.set(record, uint64(b.m.Lines()-r.firstLine.int(record)))
	r.meshes.set(record, uint64(len(b.m.Meshes)-r.firstMesh.int(record)))
	if open.from != nil {
		b.carryStructure()
	}
	if open.nested {
		if b.structure != string(open.structure) {
			b.structure = string(open.structure)
		}
		r.structures.Set(record, Text(b.structure))
	}
	if open.from != nil {
		r.digests.set(record, open.from.digests.at(open.number))
	} else if r.extras.layoutOf.at(record) != 0 {
		b.m.Frame = b.Frame
		r.digests.set(record, b.m.digest(record))
	}
	*open = openRecord{structure: open.structure[:0], origins: open.origins[:0]}
}

// Attribute gives the current record a value, in place of any with that name.
// If there is no current record, it starts one without an id.
func (b *Builder) Attribute(name string, v Value) {
	record := b.currentRecord()
	b.m.records.attributes.set(record, name, v)
}

// setExtra is [Builder.Attribute] for one of [Model.extras].
func (b *Builder) setExtra(name string, v Value) {
	record := b.currentRecord()
	b.m.records.extras.set(record, name, v)
}

func (b *Builder) currentRecord() int {
	if !b.record.isOpen {
		b.BeginRecord(Value{})
	}
	return b.m.records.count - 1
}

// follow makes what is added next part of a copy of another model's record, or of
// no record. A record that was started with [Builder.BeginRecord] stays open instead.
func (b *Builder) follow(from *records, record int) {
	open := &b.record
	switch {
	case open.isOpen && open.from == nil:
	case open.isOpen && open.from == from && open.number == record:
	case from == nil || record == NoRecord:
		if open.isOpen {
			b.EndRecord()
		}
	default:
		b.BeginRecord(from.ids.At(record))
		open.from, open.number = from, record
		for name, v := range from.attributes.all(record) {
			b.Attribute(name, v)
		}
		for name, v := range from.extras.all(record) {
			b.setExtra(name, v)
		}
	}
}

func (r *records) trim() {
	r.ids.trim()
	r.structures.trim()
	r.attributes.trim()
	r.extras.trim()
	for _, p := range []*packed{&r.digests, &r.firstLine, &r.lines, &r.firstMesh, &r.meshes} {
		p.trim()
	}
}
