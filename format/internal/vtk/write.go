package vtk

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"iter"
	"net/url"
	"slices"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/indexed"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
)

type writer struct {
	codec.Rows
	header
	m        *model.Model
	vertices *indexed.Vertices

	// The cells, in VTK's order; then come the faces.
	points, lines []indexed.Element
	faces         int
	// numbered is set if a reader needs the array of lines to put these together again.
	numbered bool
	// sourcesVary is set if they do along one cell, so that the points must hold them.
	sourcesVary bool
}

// write uses version 4.2, which old and new programs read. It is text unless a
// value is not finite, which VTK reads only in binary.
func write(out *codec.Output, m *model.Model) error {
	m = indexed.WithUnused(out, m)
	w := &writer{Rows: codec.Rows{Output: out}, m: m}
	_ = json.Unmarshal([]byte(codec.Metadata(m, headerField).String()), &w.header) // if there is none, the zero header serves
	pointData, cellData, fieldData := w.plan()
	encoding := "ASCII"
	for _, a := range slices.Concat(pointData, cellData, fieldData) {
		a.measure()
		if a.limits.NotFinite && a.limits.Type(a.preferred, false) != 0 {
			w.Order, encoding = binary.BigEndian, "BINARY"
		}
	}
	title := ownTitle
	if w.Foreign {
		title = codec.OneLine(cmp.Or(out.TookMetadata(m, titleField), usualTitle))
	}
	fmt.Fprintf(w, "%s 4.2\n%s\n%s\nDATASET POLYDATA\n", signature, title, encoding)
	w.arrays(fieldData, nil, false)
	w.coordinates()
	w.cells("VERTICES", slices.Values(w.points))
	w.cells("LINES", slices.Values(w.lines))
	w.cells("POLYGONS", indexed.Faces(m, 0, len(m.Meshes)))
	if len(cellData) > 0 {
		fmt.Fprintf(w, "CELL_DATA %d\n", w.cellCount())
		w.arrays(cellData, w.CellArrays, true)
	}
	if len(pointData) > 0 {
		fmt.Fprintf(w, "POINT_DATA %d\n", w.vertices.Count())
		w.arrays(pointData, w.PointArrays, true)
	}
	out.Took(codec.Triangles | codec.Faces | codec.Names | codec.Layers | codec.Sources | codec.Junctions)
	if holdsStructure(m) {
		out.Took(codec.Structure)
	}
	out.Lose("junctions", w.vertices.Parted)
	return nil
}

// holdsStructure reports whether the only records with several parts are the points of one cell.
func holdsStructure(m *model.Model) bool {
	for record := range m.Records() {
		part := m.Structure(record)
		if part.Type < model.Polygon {
			continue
		}
		line, end := m.RecordLines(record)
		if part.Type != model.MultiPoint || end-line < 2 || !indexed.ContinuesPoints(m, line+1) {
			return false
		}
	}
	return true
}

func (w *writer) cellCount() int { return len(w.points) + len(w.lines) + w.faces }

// allCells yields the cells in VTK's order.
func (w *writer) allCells(yield func(indexed.Element) bool) {
	for _, section := range []iter.Seq[indexed.Element]{slices.Values(w.points), slices.Values(w.lines), indexed.Faces(w.m, 0, len(w.m.Meshes))} {
		for e := range section {
			if !yield(e) {
				return
			}
		}
	}
}

func (w *writer) coordinates() {
	t := scan.Float64
	if w.SinglePoints && w.vertices.FitFloat32(w.Order == nil) {
		t = scan.Float32
	}
	fmt.Fprintf(w, "POINTS %d %s\n", w.vertices.Count(), typeNames[t])
	for i := 0; i < w.vertices.Count() && w.Err() == nil; i++ {
		w.Vector(t, w.vertices.Position(i))
		w.EndRow()
	}
	w.endData()
}

// endData ends the line that binary data stands on.
func (w *writer) endData() {
	if w.Order != nil {
		w.Text("\n")
	}
}

func (w *writer) cells(keyword string, elements iter.Seq[indexed.Element]) {
	count, size := 0, 0
	for e := range elements {
		count, size = count+1, size+1+e.Size()
	}
	if count == 0 {
		return
	}
	fmt.Fprintf(w, "%s %d %d\n", keyword, count, size)
	var indices []uint32
	for e := range elements {
		if w.Err() != nil {
			return
		}
		indices = w.vertices.Indices(indices[:0], e)
		w.Whole(scan.Int32, int64(len(indices)))
		for _, index := range indices {
			w.Whole(scan.Int32, int64(index))
		}
		w.EndRow()
	}
	w.endData()
}

// An outgoing array is one to write.
type outgoing struct {
	name       string
	components int
	preferred  scan.Type
	values     iter.Seq[model.Value] // tuple by tuple

	count  int
	limits codec.Range
}

func (a *outgoing) measure() {
	for v := range a.values {
		a.count++
		a.limits.Add(v)
	}
}

// arrays writes each array in its role, and each run of those without one as a FIELD.
func (w *writer) arrays(arrays []*outgoing, declarations map[string]declaration, inSection bool) {
	stored, roles, statements := make([]scan.Type, len(arrays)), make([]string, len(arrays)), make([]string, len(arrays))
	for i, a := range arrays {
		d, isListed := declarations[a.name]
		if !isListed && inSection {
			d = w.usual(a.name)
		}
		stored[i] = a.limits.Type(a.preferred, w.Order == nil)
		statements[i], roles[i] = a.statement(d, stored[i])
	}
	for i, a := range arrays {
		if roles[i] == "" && (i == 0 || roles[i-1] != "") {
			run := 1
			for i+run < len(arrays) && roles[i+run] == "" {
				run++
			}
			fmt.Fprintf(w, "FIELD FieldData %d\n", run)
		}
		w.Text(statements[i])
		w.values(a, stored[i], roles[i] == colourRole && w.Order == nil)
	}
}

// statement returns the text that precedes an array's values, and its role if it still suits it.
func (a *outgoing) statement(d declaration, t scan.Type) (text, role string) {
	name, typeName, keyword := escapeName(cmp.Or(a.name, "unnamed")), typeNames[t], strings.ToUpper(d.Role)
	if t != 0 && types[d.Type] == t {
		typeName = strings.Replace(d.Type, "vtkidtype", "vtkIdType", 1)
	}
	switch {
	case t == 0 && d.Role != "pedigree_ids":
	case fixedWidths[d.Role] == int64(a.components):
		return fmt.Sprintf("%s %s %s\n", keyword, name, typeName), d.Role
	case d.Role == "scalars" && a.components == 1:
		return fmt.Sprintf("SCALARS %s %s\nLOOKUP_TABLE default\n", name, typeName), d.Role
	case d.Role == "scalars" && a.components <= 4:
		return fmt.Sprintf("SCALARS %s %s %d\nLOOKUP_TABLE default\n", name, typeName, a.components), d.Role
	case d.Role == "texture_coordinates" && a.components <= 3:
		return fmt.Sprintf("%s %s %d %s\n", keyword, name, a.components, typeName), d.Role
	case d.Role == colourRole && t == scan.Uint8:
		return fmt.Sprintf("%s %s %d\n", keyword, name, a.components), d.Role
	}
	return fmt.Sprintf("%s %d %d %s\n", name, a.components, a.count/a.components, typeName), ""
}

// escapeName also hides the first letter of a name that VTK would take for a keyword.
func escapeName(name string) string {
	name = url.PathEscape(name)
	if lower := strings.ToLower(name); strings.HasPrefix(lower, "metadata") || lower == "null_array" {
		return fmt.Sprintf("%%%02X%s", name[0], name[1:])
	}
	return name
}

func (w *writer) values(a *outgoing, t scan.Type, asFractions bool) {
	written := 0
	for v := range a.values {
		switch {
		case w.Err() != nil:
			return
		case t == 0:
			w.text(v.String())
		case asFractions:
			w.Real(scan.Float64, codec.Number(v)/255)
		default:
			w.Value(t, v)
		}
		written++
		if t != 0 && written%a.components == 0 {
			w.EndRow()
		}
	}
	w.endData()
}

// text is the inverse of [reader.readText].
func (w *writer) text(text string) {
	switch n := int64(len(text)); {
	case w.Order == nil:
		text = url.PathEscape(text) + "\n"
	case n < 1<<6:
		w.Whole(scan.Uint8, 3<<6|n)
	case n < 1<<30:
		w.Whole(scan.Uint32, 1<<30|n)
	default:
		w.Whole(scan.Uint64, n)
	}
	w.Text(text)
}
