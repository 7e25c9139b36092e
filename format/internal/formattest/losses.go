package formattest

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/model"
)

// HubX is the X of a vertex at which [Convert] looks for a junction.
const HubX = 1001

// WritableNames returns a file name for each way to write.
func WritableNames() []string {
	names := []string{"a.xyz", "a.ewkt", "a.geojsonl"}
	for _, f := range format.Formats() {
		if f.Writable {
			names = append(names, "a"+f.Extensions[0])
		}
	}
	return names
}

// KeepsOrLoses is [Convert] to every format.
func KeepsOrLoses(t *testing.T, m *model.Model) {
	t.Helper()
	for _, name := range WritableNames() {
		Convert(t, m, name)
	}
}

// An inventory lists a model's items, by a phrase that a loss of them must hold.
type inventory map[string]map[string]bool

func (v inventory) add(kind string, item any) {
	if text := fmt.Sprint(item); text != "" {
		if v[kind] == nil {
			v[kind] = map[string]bool{}
		}
		v[kind][text] = true
	}
}

// addValue counts an array as each of its elements, as a format may spread it or gather them.
func (v inventory) addValue(name string, value model.Value) {
	if value.Kind() == model.KindBool { // formats without booleans hold 0 and 1
		value = model.Float(codec.Number(value))
	}
	x, isNumber := value.Float()
	if isNumber && math.IsNaN(x) {
		return
	}
	for text := range strings.SplitSeq(strings.Trim(value.String(), "[]"), ",") {
		v.add(`"`+name+`"`, strings.TrimSuffix(strings.Trim(text, `"`), ".0"))
	}
}

// hasLines tells the records whose values count on their own from those that are lost whole.
func hasLines(m *model.Model, record int) bool {
	first, end := m.RecordLines(record)
	return first < end
}

func takeInventory(m *model.Model) inventory {
	v := inventory{}
	columns := m.Columns()
	for _, mesh := range m.Meshes {
		columns = append(columns, mesh.Columns...)
		v.add("triangles", "some")
		if slices.ContainsFunc(mesh.FaceSizes, func(size uint32) bool { return size > 3 }) {
			v.add("polygons", "some")
		}
	}
	for _, c := range columns {
		for row, value := range c.All() {
			if c.Scope != model.PerRecord || hasLines(m, row) {
				v.addValue(c.Name, value)
			}
		}
	}
	hub := map[int]int{} // the ends of lines at each junction there
	for line := range m.Lines() {
		v.add("names", m.Name(line))
		v.add("layers", m.Layer(line))
		start, end := m.Span(line)
		for vertex := start; vertex < end; vertex++ {
			v.add("sources", m.Source(line, max(vertex-start-1, 0)))
			if m.Vertices[vertex].X == HubX && vertex > start && vertex < end-1 {
				v.add("", "joined") // as one line, which no loss need name
			} else if m.Vertices[vertex].X == HubX && m.Junction(vertex) != 0 {
				hub[m.Junction(vertex)]++
			}
			if m.Marks(vertex)&model.Derived == 0 {
				v.add("points", fmt.Sprintf("%.2f", m.Vertices[vertex]))
			}
		}
	}
	for _, ends := range hub {
		if ends > 1 {
			v.add("junctions", "joined")
		}
	}
	for record := range m.Records() {
		if hasLines(m, record) {
			v.add("ids", m.ID(record))
		}
		if part := m.Structure(record); part.Type == model.NoGeometry {
			v.add("no geometry", "some")
		} else if part.Type >= model.Polygon {
			v.add("structure", fmt.Sprint(part.Type, len(part.Parts)))
		}
	}
	if m.Curves() > 0 {
		v.add("curves", "some")
	}
	for kind := range m.Skipped {
		if !strings.HasSuffix(kind, " geometries") {
			v.add(kind, "some")
		}
	}
	v.add("coordinate system", m.CRS)
	v.add("unit", m.Unit)
	return v
}

// Convert writes m and reads it back. Each item of m must be in the result, or among the losses.
func Convert(t *testing.T, m *model.Model, name string) *model.Model {
	t.Helper()
	written, losses := Write(t, name, m)
	if foreseen, err := format.Losses(t.Context(), name, m, format.WriteOptions{}); err != nil || !slices.Equal(foreseen, losses) {
		t.Errorf("%s: foresaw %q and %v, and then lost %q", name, foreseen, err, losses)
	}
	again := Read(t, name, written, format.ReadOptions{Raw: m.Frame == nil})
	after, lost := takeInventory(again), strings.Join(losses, "\n")
	kept := map[string]bool{} // a label may move to a column
	for _, items := range after {
		maps.Copy(kept, items)
	}
	for kind, items := range takeInventory(m) {
		isLabel := slices.Contains([]string{"names", "layers", "sources", "ids", "junctions", `"name"`, `"layer"`}, kind)
		for item := range items {
			found := after[kind][item] || isLabel && kept[item]
			if !found && !strings.Contains(lost, kind) && !isPositional(m, again, kind) {
				t.Errorf("%q to %s: %s %s is neither in the output nor in %q", m.Format, name, kind, item, losses)
				break
			}
		}
	}
	return again
}

// isPositional reports whether sources only count a file's own lines, which it may number anew.
func isPositional(from, to *model.Model, kind string) bool {
	return kind == "sources" && from.Format == to.Format
}
