package codec

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// Items is a set of the kinds of thing that a model has besides its coordinates.
// A writer says which it took, and [Output.Losses] names all the others.
type Items uint32

// The kinds of item.
const (
	Triangles Items = 1 << iota
	Faces           // polygons of over three corners, as such
	Names           // of lines
	Layers          // of lines
	Sources         // of lines
	Radii
	Degrees // longitude and latitude, in a model with a Frame
	CRS
	Unit
	IDs           // of records
	Attributes    // all of them; for some, see [Output.TookColumn]
	VertexColumns // all of those of lines, PerVertex and PerSegment
	MeshColumns   // all of those of meshes
	Structure     // which lines are one record, and which are rings and holes
	EmptyRecords  // records with no geometry
	Junctions
	Curves // their definitions
)

// taken is what a writer has said.
type taken struct {
	items   Items
	columns map[*model.Column]bool
	fields  map[string]bool
	skipped map[string]int
	notes   []string
}

// Took says that the output holds all the items of these kinds.
func (out *Output) Took(items Items) { out.taken.items |= items }

// TookColumn says that the output holds a column of the model, or of one of its meshes.
func (out *Output) TookColumn(c *model.Column) {
	if out.taken.columns == nil {
		out.taken.columns = map[*model.Column]bool{}
	}
	out.taken.columns[c] = true
}

// TookField says that the output holds the metadata, or the extras of records, with a name.
func (out *Output) TookField(name string) {
	if out.taken.fields == nil {
		out.taken.fields = map[string]bool{}
	}
	out.taken.fields[name] = true
}

// TookSkipped says that the output holds n of the things that the reader counted as skipped.
func (out *Output) TookSkipped(kind string, n int) {
	if out.taken.skipped == nil {
		out.taken.skipped = map[string]int{}
	}
	out.taken.skipped[kind] += n
}

// Lose reports that n things of a kind that was taken did not fit after all, such
// as "control characters of names". It does nothing if n is 0.
func (out *Output) Lose(kind string, n int) {
	if n > 0 {
		out.Note(leftOut(kind, n))
	}
}

// Note adds a sentence to the losses.
func (out *Output) Note(sentence string) { out.taken.notes = append(out.taken.notes, sentence) }

func leftOut(kind string, what any) string { return fmt.Sprintf("%s left out: %v", kind, what) }

// Losses returns a sentence for each kind of thing that m has, or that its reader
// skipped, and that the writer did not take.
func (out *Output) Losses(m *model.Model) (losses []string) {
	t := &out.taken
	count := func(item Items, kind string, n func() int) {
		if t.items&item != 0 {
			return
		}
		if lost := n(); lost > 0 {
			losses = append(losses, leftOut(kind, lost))
		}
	}
	list := func(kind string, names []string) {
		if len(names) > 0 {
			losses = append(losses, leftOut(kind, strings.Join(names, ", ")))
		}
	}
	census, records := Count(m), countRecords(m)
	count(Triangles, "triangles", func() int { return census.Triangles })
	count(Faces, "polygons of over three corners", func() int { return countFaces(m) })
	count(Names, "names of lines", func() int { return census.Names })
	count(Layers, "layers of lines", func() int { return census.Layers })
	count(Sources, "sources of lines", func() int { return census.Sources })
	if !t.tookRadiusField(m) {
		count(Radii, "radii", func() int { return len(m.Radii) })
	}
	count(IDs, "ids of records", func() int { return records.ids })
	count(Structure, "the structure of polygons and of records with several parts", func() int { return records.structured })
	count(EmptyRecords, "records with no geometry", func() int { return records.empty })
	count(Junctions, "junctions", func() int { return countJunctions(m) })
	count(Curves, "definitions of curves", m.Curves)
	attributes, others := t.lostColumns(m)
	list("attributes", attributes)
	list("values of vertices, segments or faces", others)
	list("data that only its own format holds", t.lostFields(m))
	if m.Frame != nil && t.items&Degrees == 0 {
		losses = append(losses, leftOut("longitude and latitude", "the coordinates are local metres"))
	}
	if m.CRS != "" && t.items&CRS == 0 {
		losses = append(losses, leftOut("the coordinate system", scan.Quote(m.CRS)))
	} else if m.Geographic && t.items&CRS == 0 && (m.Frame == nil || t.items&Degrees != 0) {
		losses = append(losses, leftOut("the coordinate system", "WGS 84"))
	}
	if m.Unit != 0 && m.Frame == nil && t.items&Unit == 0 {
		losses = append(losses, leftOut("the unit", m.Unit))
	}
	for _, kind := range slices.Sorted(maps.Keys(m.Skipped)) {
		if kind == NullGeometries || kind == EmptyGeometries {
			continue
		}
		count(0, OneLine(kind)+" (not read)", func() int { return m.Skipped[kind] - t.skipped[kind] })
	}
	for _, kind := range slices.Sorted(maps.Keys(m.Ignored)) {
		losses = append(losses, leftOut(OneLine(kind)+" (not read)", m.Ignored[kind]))
	}
	return append(losses, t.notes...)
}

func (t *taken) took(c *model.Column, kind Items) bool { return t.items&kind != 0 || t.columns[c] }

func kindOf(c *model.Column) Items {
	if c.Scope == model.PerRecord {
		return Attributes
	}
	return VertexColumns
}

func (t *taken) tookRadiusField(m *model.Model) bool {
	return slices.ContainsFunc(m.Columns(), func(c *model.Column) bool {
		return m.RadiusField != "" && c.Name == m.RadiusField && t.took(c, kindOf(c))
	})
}

// nameList collects names for a message, each once.
type nameList struct {
	names []string
	seen  map[string]bool
}

func (l *nameList) add(name string) {
	if l.seen[name] {
		return
	}
	if l.seen == nil {
		l.seen = map[string]bool{}
	}
	l.seen[name], l.names = true, append(l.names, scan.Quote(name))
}

func (t *taken) lostColumns(m *model.Model) (attributes, others []string) {
	var ofRecords, rest nameList
	for _, c := range m.Columns() {
		switch {
		case c.Count() == 0 || t.took(c, kindOf(c)):
		case c.Scope == model.PerRecord:
			ofRecords.add(c.Name)
		default:
			rest.add(c.Name)
		}
	}
	for _, mesh := range m.Meshes {
		for _, c := range mesh.Columns {
			if c.Count() > 0 && !t.took(c, MeshColumns) {
				rest.add(c.Name)
			}
		}
	}
	return ofRecords.names, rest.names
}

func (t *taken) tookField(name string) bool { return t.fields[name] || strings.Contains(name, Hint) }

func (t *taken) lostFields(m *model.Model) []string {
	var lost nameList
	for _, field := range m.Metadata {
		if !t.tookField(field.Name) {
			lost.add(field.Name)
		}
	}
	for record := range m.Records() {
		for name := range Extras(m, record) {
			if !t.tookField(name) {
				lost.add(name)
			}
		}
	}
	return lost.names
}

type recordCensus struct{ ids, structured, empty int }

func countRecords(m *model.Model) (c recordCensus) {
	for record := range m.Records() {
		if isUnread(m, record) {
			continue
		}
		if m.ID(record).Kind() != model.KindNone {
			c.ids++
		}
		firstLine, endLine := m.RecordLines(record)
		firstMesh, endMesh := m.RecordMeshes(record)
		if firstLine == endLine && firstMesh == endMesh {
			c.empty++
		} else if m.Structure(record).Type >= model.Polygon {
			c.structured++
		}
	}
	return c
}

func countFaces(m *model.Model) (n int) {
	for _, mesh := range m.Meshes {
		for _, size := range mesh.FaceSizes {
			if size > 3 {
				n++
			}
		}
	}
	return n
}

// countJunctions counts the vertices that several lines or meshes share.
func countJunctions(m *model.Model) (n int) {
	type junction struct {
		number int
		at     geom.Vec3
	}
	const counted = -1
	firstUser := map[junction]int{}
	use := func(j junction, user int) {
		if j.number == 0 {
			return
		}
		if first, seen := firstUser[j]; !seen {
			firstUser[j] = user
		} else if first != user && first != counted {
			firstUser[j] = counted
			n++
		}
	}
	for line := range m.Lines() {
		for vertex, end := m.Span(line); vertex < end; vertex++ {
			use(junction{m.Junction(vertex), m.Vertices[vertex]}, line)
		}
	}
	for i, mesh := range m.Meshes {
		for vertex, number := range mesh.Junctions {
			use(junction{int(number), mesh.Vertices[vertex]}, m.Lines()+i)
		}
	}
	return n
}

// skippedHint holds, as JSON, what was skipped of a record that keeps its text as an extra.
const skippedHint = "graze" + Hint + "skipped"

// SkipInRecord counts things as skipped, and notes that they belong to the current
// record. If that gets no geometry, it is only there for its own format to write back.
func SkipInRecord(b *model.Builder, skipped map[string]int) {
	for kind, n := range skipped {
		b.Skip(kind, n)
	}
	text, _ := json.Marshal(skipped, json.Deterministic(true), jsontext.AllowInvalidUTF8(true)) // such a map has an encoding
	SetExtra(b, skippedHint, model.JSON(string(text)))
}

// TookSkippedIn says that the output holds what the reader skipped of a record.
func (out *Output) TookSkippedIn(m *model.Model, record int) {
	hint := Extra(m, record, skippedHint)
	if hint == (model.Value{}) {
		return
	}
	var skipped map[string]int
	_ = json.Unmarshal([]byte(hint.String()), &skipped) // at worst, a loss is reported that is none
	for kind, n := range skipped {
		out.TookSkipped(kind, n)
	}
}

func isUnread(m *model.Model, record int) bool {
	firstLine, endLine := m.RecordLines(record)
	firstMesh, endMesh := m.RecordMeshes(record)
	return firstLine == endLine && firstMesh == endMesh && Extra(m, record, skippedHint) != model.Value{}
}
