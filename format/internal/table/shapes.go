package table

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/graze/graze/format/internal/tabular"
	"github.com/graze/graze/format/internal/wkt"
	"github.com/graze/graze/format/model"
)

// shapeName matches what databases and GIS programs call a column of geometry.
var shapeName = regexp.MustCompile(`(^| )(e?wk[tb]|geom|geometry|geog|geography|shape)( |$)`)

// isShape reports whether a cell is a whole geometry, in WKT or hex WKB, and not
// what a wrong separator has cut from a row.
func isShape(cell string) bool {
	const enough = 200
	if cell == "" || cell[0] < 'A' && cell[0] != '0' || !wkt.IsCell([]byte(cell[:min(len(cell), enough)])) {
		return false
	}
	return strings.HasSuffix(cell, ")") || strings.HasSuffix(strings.ToUpper(cell), "EMPTY") || !strings.ContainsAny(cell, "(\t;|, ")
}

// shapeColumns returns the columns that have a geometry in any row of the sample.
func shapeColumns(l *tabular.Layout) (columns []int) {
	for i := range l.Width {
		if slices.ContainsFunc(l.Sample, func(row tabular.Row) bool { return isShape(row.Cell(i)) }) {
			columns = append(columns, i)
		}
	}
	return columns
}

// addShape makes a record of the current row. It has no geometry if that cell is empty.
func (r *reader) addShape() error {
	r.readFields()
	r.b.BeginRecord(model.Value{})
	r.addAttributes()
	cell := r.rows.Cell(r.shape)
	if cell == "" || cell == `\N` || len(cell) <= len("null") && tabular.IsMissing(cell) {
		r.b.Skip("null geometries", 1)
		return nil
	}
	name, layer := r.labels(0)
	if err := wkt.Cell(r.in, r.b, []byte(cell), name, layer, model.Number(int64(r.rows.Line))); err != nil {
		return fmt.Errorf("column %s: %w", r.rows.Name(r.shape), err)
	}
	return nil
}
