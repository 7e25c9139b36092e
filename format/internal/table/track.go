package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/internal/tabular"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// A track is three columns that give a point in each row.
type track struct {
	// Columns are those of x, y and z. That of z is absent if the track is flat.
	Columns [3]int
	// Scale turns their numbers into coordinates. It is negative for a depth.
	Scale [3]float64

	stem string // what the names of x and y share
}

func newTrack(x, y, z int, stem string) track {
	return track{Columns: [3]int{x, y, z}, Scale: [3]float64{1, 1, 1}, stem: stem}
}

func (t *track) inDegrees() bool { return strings.HasPrefix(t.stem, geographic) }

// unit returns the unit that the header gives x or y, or 0.
func (t *track) unit(l *tabular.Layout) model.Unit {
	return cmp.Or(unitOf(l, t.Columns[0]), unitOf(l, t.Columns[1]))
}

// convertTo makes the track give those columns that have a unit in another.
func (t *track) convertTo(unit model.Unit, l *tabular.Layout) {
	for axis, column := range t.Columns {
		t.Scale[axis] *= conversion(unitOf(l, column), unit)
	}
}

func (t *track) isEmpty(row *tabular.Row) bool {
	return row.Cell(t.Columns[0]) == "" && row.Cell(t.Columns[1]) == "" && row.Cell(t.Columns[2]) == ""
}

// point returns the track's point in the current row.
func (t *track) point(rows *tabular.Reader) (geom.Vec3, error) {
	var p [3]float64
	for axis, column := range t.Columns {
		if column == absent {
			continue
		}
		x, err := rows.Number(column)
		if err != nil {
			return geom.Vec3{}, err
		}
		if t.Scale[axis] != 1 {
			x = float64(x*t.Scale[axis]) + 0 // a depth of 0 is not −0
		}
		p[axis] = x
	}
	return geom.Vec3{X: p[0], Y: p[1], Z: p[2]}, nil
}

func columnsOf(tracks []track) (columns []int) {
	for _, t := range tracks {
		columns = append(columns, t.Columns[:]...)
	}
	return slices.DeleteFunc(columns, func(column int) bool { return column == absent })
}

func optionError(option, format string, args ...any) error {
	return &codec.OptionError{Option: option, Err: fmt.Errorf(format, args...)}
}

func noColumn(l *tabular.Layout, wanted, option string) error {
	return optionError(option, "there is no column %s; the columns are %s", scan.Quote(wanted), l.Labels())
}

// hasAll reports whether a header has all the names that the user chose, and there are some.
func hasAll(names, wanted []string) bool {
	return len(wanted) > 0 && !slices.ContainsFunc(wanted, func(name string) bool {
		return tabular.FindName(names, name) == absent && tabular.FindName(names, strings.TrimPrefix(name, "-")) == absent
	})
}

// chosenTrack returns the track of two or three columns, each by name or number, and negated after a minus.
func chosenTrack(rows *tabular.Reader, wanted []string) (track, error) {
	t := newTrack(absent, absent, absent, "")
	if len(wanted) != 2 && len(wanted) != 3 {
		return t, optionError("Columns", "a point needs 2 or 3 columns, not %d", len(wanted))
	}
	for axis, name := range wanted {
		t.Columns[axis] = rows.Column(name)
		if negated, ok := strings.CutPrefix(name, "-"); ok && t.Columns[axis] == absent {
			t.Columns[axis], t.Scale[axis] = rows.Column(negated), -1
		}
		if t.Columns[axis] == absent {
			return t, noColumn(&rows.Layout, name, "Columns")
		}
	}
	if len(wanted) == 3 && t.Scale[2] > 0 && isTrueDepth(rows.Name(t.Columns[2])) {
		rows.Warn(fmt.Sprintf("Z is the depth %s, so it points down; a minus before the name in ReadOptions.Columns turns it up", rows.Label(t.Columns[2])))
	}
	return t, nil
}

func isTrueDepth(name string) bool {
	return findWord([]string{name}, trueDepth) == 0 || findWord([]string{name}, datumDepth) == 0
}

// doubtAboutZ returns a warning if Z may have been missed, or taken from a column like "speed_z".
func (t *track) doubtAboutZ(l *tabular.Layout, numericColumns int) string {
	z := t.Columns[2]
	if z == absent {
		if numericColumns <= 2 {
			return ""
		}
		return "no column is named z, so Z is 0; the columns are " + l.Labels() + ", and ReadOptions.Columns picks others"
	}
	withoutUnit := func(stem string) string {
		return strings.Join(slices.DeleteFunc(strings.Fields(stem), isUnitWord), " ")
	}
	h := parseHeading(l.Names[z])
	if stem := withoutUnit(h.stem); isTrueDepth(l.Names[z]) || h.axis == 2 && (stem == "" || stem == withoutUnit(t.stem)) {
		return ""
	}
	return "Z is taken from the column " + l.Label(z) + "; ReadOptions.Columns picks another"
}
