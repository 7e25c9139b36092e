// Package table reads and writes rows of coordinates: CSV, TSV, XYZ and their kin.
// Package tabular finds the rows and cells; this one says what the columns mean.
package table

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/internal/tabular"
	"github.com/graze/graze/format/model"
)

// Format is a table with any separator.
var Format = &codec.Format{Name: "csv", Extensions: []string{".csv", ".tsv", ".xyz", ".txt"}, Sniff: sniff, Read: read, Write: write}

// open finds a table's layout. Its header has the wanted names, or names that give geometry.
func open(text *bufio.Reader, wanted []string, decimal byte) (*tabular.Reader, error) {
	rows, err := tabular.Open(text, tabular.Options{Decimal: decimal, IsShape: isShape, IsHeader: func(names, below []string) bool {
		_, isSurvey := findSurvey(names)
		return hasAll(names, wanted) || len(findTracks(names)) > 0 || isSurvey ||
			findWord(names, shapeName) != absent && slices.ContainsFunc(below, isShape)
	}})
	if err == nil && len(rows.Sample) == 0 {
		err = scan.AtLine(1, errors.New("the start of the table has no row with two numbers or a geometry"))
	}
	return rows, err
}

// sniff is sure of a known header over a row that fits it, unless the header
// might be another format's comment, or that of a damaged SWC file.
func sniff(head []byte) codec.Match {
	if bytes.IndexByte(head, 0) >= 0 {
		return codec.No
	}
	if end := bytes.LastIndexAny(head, "\r\n"); len(head) == codec.HeadBytes && end > 0 {
		head = head[:end] // its last line is cut short
	}
	rows, err := open(bufio.NewReader(bytes.NewReader(head)), nil, 0)
	if err != nil {
		return codec.No
	}
	if first := &rows.Sample[0]; rows.Known && !rows.Commented && tabular.FindName(rows.Names, "parent") == absent {
		tracks := findTracks(rows.Names)
		hasPoint := len(tracks) > 0 && tabular.IsNumber(first.Cell(tracks[0].Columns[0])) && tabular.IsNumber(first.Cell(tracks[0].Columns[1]))
		if hasPoint && len(first.Cells) == rows.Width || isShape(first.Cell(findWord(rows.Names, shapeName))) {
			return codec.Sure
		}
	}
	// Prose and other formats have numbers too, but not mostly, and not in every row.
	for _, row := range rows.Sample {
		numbers := tabular.CountNumbers(row.Cells)
		_, isName := wellName(row.Cells)
		if (numbers < 2 || rows.Names == nil && 2*numbers <= tabular.Filled(row.Cells)) &&
			!isName && !isEndRow(row.Cells) && !slices.ContainsFunc(row.Cells, isShape) {
			return codec.No
		}
	}
	return codec.Maybe
}

// A reader makes records of a table's rows.
type reader struct {
	rows *tabular.Reader
	b    *model.Builder
	in   *codec.Input

	tracks []track
	survey bool // the one track gives the stations of a well
	// The columns with other meanings, each of which may be absent.
	shape, group, name, layer, source, radius int
	radiusScale                               float64

	points bool // each row is a point
	own    bool // the header is the writer's
	fields []field
	groups groups
	line   openLine
	breaks breaks
	// missing is the word that stands for no number, once one has been met.
	missing string
	// ragged says that tracks side by side do not run in step.
	ragged bool
	ended  []bool // for each track, that a row has lacked it
}

func read(in *codec.Input, b *model.Builder) error {
	decimal, err := tabular.ParseDecimal(in.Decimal)
	if err != nil {
		return err
	}
	rows, err := open(in.Reader, slices.Concat(in.Columns...), decimal)
	if err != nil {
		return err
	}
	r := reader{rows: rows, b: b, in: in}
	if err := r.plan(); err != nil {
		return scan.AtLine(rows.HeaderLine, err)
	}
	for rows.Next() {
		if err := r.row(); err != nil {
			return scan.AtLine(rows.Line, err)
		}
	}
	if err := rows.Err(); err != nil {
		return err
	}
	if err := r.addGroups(); err != nil {
		return err
	}
	r.suggestGroup()
	r.keepSchema()
	b.Skip("title rows", len(rows.Titles))
	for kind, n := range rows.Skipped {
		b.Skip(kind, n)
	}
	for _, warning := range rows.Warnings {
		b.Warn(warning)
	}
	return nil
}

// plan gives the columns their meanings.
func (r *reader) plan() error {
	in, rows := r.in, r.rows
	r.own = !slices.ContainsFunc(ownHeader, func(name string) bool { return !slices.Contains(rows.Names, name) })
	r.points = in.Points || in.Extension == ".xyz" && in.Group == "" && !r.own
	r.group, r.radius = rows.Column(in.Group), rows.Column(in.TubeField)
	r.name, r.layer = tabular.FindName(rows.Names, "name"), tabular.FindName(rows.Names, "layer")
	r.source, r.shape = absent, absent
	if r.group == absent && in.Group != "" {
		return noColumn(&rows.Layout, in.Group, "Group")
	}
	if err := r.findGeometry(); err != nil {
		return err
	}
	switch line := tabular.FindName(rows.Names, "line"); {
	case r.own && (r.group == absent || r.group == line):
		r.group, r.source = line, tabular.FindName(rows.Names, "source")
	case r.group != absent:
		r.name = r.group
	case !r.points && r.shape == absent: // such a column describes each row, not the line
		r.name, r.layer = absent, absent
	}
	if r.shape != absent {
		rows.Coordinates = []int{r.shape}
	} else {
		r.planTracks()
	}
	r.planFields()
	return nil
}

// findGeometry sets the tracks or the shape: by the options, by the header or, if
// there is none, as the only two or three columns of numbers.
func (r *reader) findGeometry() error {
	rows := r.rows
	shapes := shapeColumns(&rows.Layout)
	if len(r.in.Columns) > 0 {
		return r.chooseGeometry(shapes)
	}
	numeric := slices.DeleteFunc(rows.NumericColumns(), func(i int) bool { return i == r.group || i == r.radius })
	tracks := findTracks(rows.Names)
	survey, isSurvey := findSurvey(rows.Names)
	isXYZ := r.in.Extension == ".xyz"
	switch {
	case len(tracks) == 1:
		r.tracks = tracks
		rows.Warn(tracks[0].doubtAboutZ(&rows.Layout, len(numeric)))
		if len(shapes) > 0 {
			rows.Warn(fmt.Sprintf("the geometry in column %s is not used, since there are coordinates; ReadOptions.Columns picks it", rows.Label(shapes[0])))
		}
	case sideBySide(tracks):
		r.tracks = tracks
		rows.Warn(fmt.Sprintf("the columns %s are read as %d tracks side by side; ReadOptions.Columns picks others", rows.Labels(), len(tracks)))
	case len(shapes) == 1:
		r.shape = shapes[0]
	case len(shapes) > 1:
		return optionError("Columns", "the columns %s and %s both hold geometry", rows.Label(shapes[0]), rows.Label(shapes[1]))
	case len(tracks) == 0 && isSurvey:
		r.tracks, r.survey = []track{survey}, true
	case len(tracks) > 0, rows.Names != nil && !isXYZ:
	case len(numeric) == 2:
		r.tracks = []track{newTrack(numeric[0], numeric[1], absent, "")}
	case len(numeric) == 4 && r.firstWellName() != "": // ResInsight's x, y, true vertical and measured depth
		r.tracks = []track{newTrack(numeric[0], numeric[1], numeric[2], "")}
		r.tracks[0].Scale[2] = -1
	case len(numeric) == 3, len(numeric) > 3 && isXYZ:
		r.tracks = []track{newTrack(numeric[0], numeric[1], numeric[2], "")}
	}
	if r.tracks == nil && r.shape == absent {
		return optionError("Columns", "it is not clear which of the columns %s are x, y and z", rows.Labels())
	}
	return nil
}

func (r *reader) chooseGeometry(shapes []int) error {
	if chosen := r.in.Columns; len(chosen) == 1 && len(chosen[0]) == 1 && slices.Contains(shapes, r.rows.Column(chosen[0][0])) {
		r.shape = r.rows.Column(chosen[0][0])
		return nil
	}
	for _, wanted := range r.in.Columns {
		t, err := chosenTrack(r.rows, wanted)
		if err != nil {
			return err
		}
		r.tracks = append(r.tracks, t)
	}
	return nil
}

// planTracks brings all lengths to one unit: that of the first x, or metres beside degrees.
func (r *reader) planTracks() {
	layout, first := &r.rows.Layout, &r.tracks[0]
	r.b.Unit = first.unit(layout)
	unit := r.b.Unit
	switch {
	case r.in.Raw:
	case r.in.Degrees:
		unit = cmp.Or(unit, model.Metre)
	case first.inDegrees():
		r.rows.Warn("longitude and latitude are read as plain X and Y; ReadOptions.Degrees converts them to metres")
	}
	for i := range r.tracks {
		r.tracks[i].convertTo(unit, layout)
		r.b.HasZ = r.b.HasZ || r.tracks[i].Columns[2] != absent
	}
	if r.survey {
		first.convertAngles(layout)
	}
	r.radiusScale = conversion(unitOf(layout, r.radius), unit)
	r.rows.Coordinates, r.ended = columnsOf(r.tracks), make([]bool, len(r.tracks))
	if r.radius != absent {
		r.rows.Coordinates = append(r.rows.Coordinates, r.radius)
	}
	r.breaks.name = r.firstWellName()
}
