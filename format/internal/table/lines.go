package table

import (
	"fmt"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/internal/tabular"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// A vertex is what one track has in one row.
type vertex struct {
	position geom.Vec3 // or, in a survey, the station
	radius   float64
	source   model.Source
}

// An openLine is the line that vertices are being added to.
type openLine struct {
	begun bool
	// For a survey: the way so far, and the station before.
	well   well
	radius float64
	values []model.Value
}

// row adds the current row.
func (r *reader) row() error {
	rows := r.rows
	if r.takeBreak() {
		return nil
	}
	if err := rows.CheckWidth(); err != nil {
		return err
	}
	if r.shape != absent {
		return r.addShape()
	}
	found := false
	for i := range r.tracks {
		if r.tracks[i].isEmpty(&rows.Row) {
			r.ended[i] = len(r.tracks) > 1 // tracks side by side need not be equally long
			continue
		}
		found, r.ragged = true, r.ragged || r.ended[i]
		if err := r.addPoint(i); err != nil {
			return err
		}
	}
	if !found {
		r.b.Skip("rows with no coordinates", 1)
	}
	return nil
}

// addPoint takes one track's vertex from the current row.
func (r *reader) addPoint(track int) error {
	v, err := r.readVertex(&r.tracks[track])
	if err != nil {
		return err
	}
	if r.takeEndPoint(v.position) {
		return nil
	}
	r.readFields()
	if r.isGrouped() {
		return r.addToGroup(track, v)
	}
	if r.points || !r.line.begun {
		r.begin(r.labels(track))
	}
	return r.emit(v)
}

// isGrouped reports whether rows make several lines, whose rows may be interleaved.
func (r *reader) isGrouped() bool { return !r.points && (r.group != absent || len(r.tracks) > 1) }

func (r *reader) readVertex(t *track) (v vertex, err error) {
	v.position, err = t.point(r.rows)
	if err != nil {
		return v, err
	}
	v.source = model.Number(int64(r.rows.Line))
	if r.source != absent {
		v.source = model.ParseSource(r.text(r.source))
	}
	if r.radius == absent {
		return v, nil
	}
	v.radius, err = r.rows.Number(r.radius)
	if v.radius < 0 {
		return v, fmt.Errorf("column %s: the radius %v is negative", r.rows.Name(r.radius), v.radius)
	}
	v.radius *= r.radiusScale
	return v, err
}

func (r *reader) labels(track int) (name, layer string) {
	name = r.text(r.name)
	if len(r.tracks) > 1 {
		name = strings.TrimSpace(name + " " + r.tracks[track].name(r.rows.Names))
	}
	if name == "" {
		name = r.breaks.name
	}
	return strings.Clone(name), strings.Clone(r.text(r.layer))
}

// name returns "x1,y1,z1".
func (t *track) name(names []string) string {
	var columns []string
	for _, column := range t.Columns {
		if column != absent && column < len(names) {
			columns = append(columns, names[column])
		}
	}
	return strings.Join(columns, ",")
}

// text returns a cell of the current row. It shares the memory of the whole row.
func (r *reader) text(column int) string {
	if column == absent {
		return ""
	}
	text := scan.Text(r.rows.Cell(column))
	if r.own {
		return strings.TrimPrefix(text, tabular.TextMark)
	}
	return text
}

// begin starts a line, and a record with the fields that are attributes.
func (r *reader) begin(name, layer string) {
	if len(r.fields) > 0 {
		r.b.BeginRecord(model.Value{})
		r.addAttributes()
	}
	if r.survey {
		codec.SetExtra(r.b, surveyHint, model.Bool(true))
	}
	r.b.Begin(name, layer)
	if !r.points { // the points of a survey still follow from one another
		r.line = openLine{}
	}
	r.line.begun = true
}

// emit adds a vertex, with the fields that are vertex columns.
func (r *reader) emit(v vertex) error {
	if r.survey {
		return r.emitStation(v)
	}
	return r.emitVertex(v)
}

func (r *reader) emitVertex(v vertex) error {
	if err := r.b.Vertex(v.position, v.source); err != nil {
		return err
	}
	for i := range r.fields {
		if f := &r.fields[i]; f.column.Scope == model.PerVertex {
			r.b.Set(f.column, f.value)
		}
	}
	if r.radius != absent {
		return r.b.Radius(v.radius)
	}
	return nil
}
