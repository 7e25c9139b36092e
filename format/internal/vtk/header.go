package vtk

import (
	"encoding/json"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/indexed"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
)

// The names of metadata. All but the last are written back.
const (
	headerField = "vtk" + codec.Hint + "header"
	titleField  = "vtk.title"
	arrayField  = "vtk.field data"
	gridField   = "vtk.unstructured grid"
)

// ownTitle marks the files whose arrays name, layer and source are only that.
// VTK itself writes usualTitle.
const ownTitle, usualTitle = "written by graze", "vtk output"

// A header is what the writer needs, besides the model, to give a file back as it was.
// The zero header stands for what the writer does by itself.
type header struct {
	Foreign      bool `json:"foreign,omitempty"`
	SinglePoints bool `json:"float32,omitempty"`
	NoCells      bool `json:"no_cells,omitempty"`
	// The arrays that have more to them than their columns tell, by name.
	PointArrays map[string]declaration `json:"point_arrays,omitempty"`
	CellArrays  map[string]declaration `json:"cell_arrays,omitempty"`
}

type declaration struct {
	Role string `json:"role,omitempty"`
	Type string `json:"type,omitempty"`
}

// A fieldArray is an array of the dataset as a whole. JSON has no NaN, so all values are text.
type fieldArray struct {
	Name       string   `json:"name"`
	Type       string   `json:"type"`
	Components int      `json:"components"`
	Values     []string `json:"values"`
}

// typeNames are the names that the writer gives types.
var typeNames = [...]string{
	"string", scan.Int8: "signed_char", scan.Uint8: "unsigned_char", scan.Int16: "short", scan.Uint16: "unsigned_short", scan.Int32: "int",
	scan.Uint32: "unsigned_int", scan.Int64: "vtktypeint64", scan.Uint64: "vtktypeuint64", scan.Float32: "float", scan.Float64: "double",
}

// addMetadata notes all of the dataset that is no geometry and no column.
func (d *dataset) addMetadata(b *model.Builder) {
	h := header{Foreign: d.title != ownTitle, SinglePoints: d.pointType == scan.Float32, NoCells: d.cellCount() == 0}
	if h.Foreign && d.title != "" && d.title != usualTitle {
		b.Metadata(titleField, model.Text(d.title))
	}
	h.PointArrays, h.CellArrays = h.declarations(d.pointData), h.declarations(d.cellData)
	if text := asJSON(h); text != "{}" {
		b.Metadata(headerField, model.JSON(text))
	}
	for _, a := range d.fieldData {
		field := fieldArray{Name: a.name, Type: a.typeName, Components: a.components}
		for _, v := range a.values.All() {
			field.Values = append(field.Values, labelOf(v))
		}
		b.Metadata(arrayField, model.JSON(asJSON(field)))
	}
	if d.cells[gridSection].count() > 0 {
		b.Metadata(gridField, model.Bool(true))
	}
}

func (h *header) declarations(arrays []*array) map[string]declaration {
	all := map[string]declaration{}
	for _, a := range arrays {
		d := declaration{Role: a.role}
		if a.typeName != typeNames[types[a.typeName]] {
			d.Type = a.typeName
		}
		if d != h.usual(a.name) {
			all[a.name] = d
		}
	}
	return all
}

// usual returns the declaration of an array that the header does not list.
func (h *header) usual(name string) declaration {
	if name == indexed.RadiusName && !h.Foreign {
		return declaration{Role: "scalars"} // which VTK's tube filter looks for
	}
	return declaration{}
}

func asJSON(v any) string {
	text, _ := json.Marshal(v) //nolint:errchkjson // it holds only texts, integers and booleans
	return string(text)
}
