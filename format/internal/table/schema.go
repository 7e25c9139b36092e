package table

import (
	"math"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/wkt"
	"github.com/graze/graze/format/model"
)

// A schema is how a table held a model, so that it can be written with the same columns.
type schema struct {
	Extension          string
	Separator, Decimal byte
	Commented          bool
	Header, Units      []string
	Missing            string

	// Fields has the model's name for each column, or "" for one with geometry.
	Fields             []string
	Tracks             []track
	Shape, Name, Layer int // each may be absent
	Grouped, Points    bool
	Survey             bool
	Unit               model.Unit
}

const (
	schemaHint = "csv" + codec.Hint + "schema"
	// surveyHint is an extra of each well, since a model knows whether a record with one was edited.
	surveyHint = "csv" + codec.Hint + "survey"
)

// keepSchema stores the schema in the model, unless the rows cannot be made again from its lines.
func (r *reader) keepSchema() {
	rows := r.rows
	if r.own || r.ragged || r.breaks.count > 0 || r.breaks.name != "" || len(r.tracks) > 1 && (r.points || r.group != absent) {
		return
	}
	s := schema{
		Extension: r.in.Extension, Separator: rows.Separator, Decimal: rows.DecimalMark(), Commented: rows.Commented,
		Header: rows.Names, Units: rows.Units, Missing: r.missing, Fields: make([]string, rows.Width), Tracks: r.tracks,
		Shape: r.shape, Name: r.name, Layer: r.layer, Grouped: r.group != absent, Points: r.points, Survey: r.survey, Unit: r.b.Unit,
	}
	for _, f := range r.fields {
		s.Fields[f.position] = f.name
	}
	if text, err := json.Marshal(s); err == nil { // units may not be UTF-8
		r.b.Metadata(schemaHint, model.JSON(string(text)))
	}
}

// A rewriter writes a model with the columns of the table that it came from.
type rewriter struct {
	schema
	*cellWriter
	m       *model.Model
	columns []*model.Column // for each of Fields; nil if the model has none
}

// newRewriter returns nil unless the model has a schema that still holds all its lines.
func newRewriter(out *codec.Output, m *model.Model) *rewriter {
	w := &rewriter{m: m}
	if json.Unmarshal([]byte(codec.Metadata(m, schemaHint).String()), &w.schema) != nil {
		return nil
	}
	// Under another extension, the rows would not say that they are points, or what their columns are.
	isSameKind := w.Extension == out.Extension
	if !isSameKind && (len(w.Header) == 0 || w.Extension == ".xyz" || out.Extension == ".xyz") {
		return nil
	}
	w.columns = make([]*model.Column, len(w.Fields))
	for _, c := range m.Columns() {
		if i := slices.Index(w.Fields, c.Name); i >= 0 && w.columns[i] == nil && (w.Shape == absent || c.Scope == model.PerRecord) {
			w.columns[i] = c
		} else if w.Shape == absent {
			return nil
		}
	}
	if !w.fits() {
		return nil
	}
	w.cellWriter = newCellWriter(out)
	w.missing = w.Missing
	if isSameKind {
		w.separator, w.decimal = w.Separator, w.Decimal
	}
	w.Commented = w.Commented && isSameKind
	return w
}

// fits reports whether reading the rows again would give the model's lines, with their names and layers.
func (w *rewriter) fits() bool {
	m := w.m
	isFlat := len(w.Tracks) > 0 && w.Tracks[0].Columns[2] == absent
	if m.Frame == nil && (m.Unit != w.Unit || isFlat && m.HasZ) || w.Shape == absent && !w.Grouped && !w.Points && m.Lines() != len(w.Tracks) {
		return false
	}
	hasFields := slices.ContainsFunc(w.Fields, func(name string) bool { return name != "" })
	names := map[string]bool{}
	for line := range m.Lines() {
		name, vertices := w.label(w.Name, line), len(m.Line(line))
		if len(w.Tracks) > 1 {
			name = w.Tracks[line].name(w.Header)
		}
		switch {
		case name != m.Name(line), w.label(w.Layer, line) != m.Layer(line), names[name],
			w.Shape == absent && w.Points && vertices > 1,
			len(w.Tracks) > 1 && (m.Frame != nil || hasFields && vertices != len(m.Line(0))),
			w.Survey && (m.Record(line) == model.NoRecord || codec.Edited(m, m.Record(line)) || m.Frame != nil):
			return false
		case w.Shape == absent && w.Grouped && !w.Points:
			names[name] = true
		}
	}
	return true
}

// label returns what a line's first row has in a column.
func (w *rewriter) label(column, line int) string {
	if column == absent || w.columns[column] == nil {
		return ""
	}
	return w.m.Value(w.columns[column], line, 0, 0).String()
}

func (w *rewriter) write() {
	out, m := w.out, w.m
	out.Took(codec.Names | codec.Layers | codec.Sources | codec.Degrees | codec.Unit)
	for _, c := range w.columns {
		out.TookColumn(c)
	}
	if w.Commented {
		out.Text("# ")
	}
	w.textRow(w.Header)
	w.textRow(w.Units)
	out.TookSkipped("title rows", min(len(w.Units), 1))
	switch {
	case w.Shape != absent:
		w.writeShapes()
	case len(w.Tracks) > 1:
		longest := 0
		for line := range m.Lines() {
			longest = max(longest, len(m.Line(line)))
		}
		for i := 0; i < longest && out.Err() == nil; i++ {
			w.row(0, i)
		}
	default:
		w.writeLines()
	}
	w.close()
}

func (w *rewriter) writeLines() {
	derived := model.Subdivided
	if w.Survey {
		derived = model.Derived
		w.out.Took(codec.Curves)
	}
	for line := range w.m.Lines() {
		start, end := w.m.Span(line)
		for i := 0; i < end-start && w.out.Err() == nil; i++ {
			if w.m.Marks(start+i)&derived == 0 {
				w.row(line, i)
			}
		}
	}
}

// row writes the i-th vertex of a line, and of those after it that are side by side with it.
func (w *rewriter) row(line, i int) {
	for position, c := range w.columns {
		if c != nil {
			w.value(valueAt(w.m, c, line, i))
		} else {
			w.coordinate(position, line, i)
		}
	}
	w.endRow()
}

func (w *rewriter) coordinate(position, firstLine, i int) {
	for n, t := range w.Tracks {
		start, end := w.m.Span(firstLine + n)
		if axis := slices.Index(t.Columns[:], position); axis >= 0 && start+i < end {
			p := w.m.FilePosition(start + i)
			w.number(unscale([...]float64{p.X, p.Y, p.Z}[axis], t.Scale[axis]))
			return
		}
	}
	w.text("")
}

// unscale undoes a change of unit, and drops the digit that its rounding may have added.
func unscale(x, scale float64) float64 {
	switch {
	case scale == 1:
		return x
	case math.Abs(scale) == 1:
		return 0 - x
	}
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x/scale, 'g', 15, 64), 64)
	return x
}

func (w *rewriter) writeShapes() {
	shapes := wkt.NewWriter(w.out, w.m)
	w.out.Took(codec.EmptyRecords)
	for record, part := range codec.Features(w.m) {
		for position, c := range w.columns {
			switch {
			case position == w.Shape:
				w.shape(shapes, part)
			case c != nil && record != model.NoRecord:
				w.value(c.At(record))
			default:
				w.text("")
			}
		}
		w.endRow()
		if w.out.Err() != nil {
			return
		}
	}
	shapes.Close()
}

func (w *rewriter) shape(shapes *wkt.Writer, part model.Part) {
	if part.Type == model.NoGeometry {
		w.out.TookSkipped("null geometries", 1)
	}
	w.raw(`"`)
	if srid := codec.EPSG(w.m.CRS); srid != 0 && part.Type != model.NoGeometry {
		w.out.Text("SRID=" + strconv.Itoa(srid) + ";")
		w.out.Took(codec.CRS)
	}
	shapes.Geometry(part)
	w.out.Text(`"`)
}
