// Package table reads and writes rows of coordinates: CSV, TSV, XYZ and their kin.
package table

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/internal/tabular"
	"github.com/graze/graze/format/model"
)

// Format is a table with any separator.
var Format = &codec.Format{Name: "csv", Extensions: []string{".csv", ".tsv", ".xyz", ".txt"}, Sniff: sniff, Read: read, Write: write}

// sniff is sure of a header with x and y over a row that fits it, unless the
// header might be another format's comment, or that of a damaged SWC file.
func sniff(head []byte) codec.Match {
	if bytes.IndexByte(head, 0) >= 0 {
		return codec.No
	}
	l, err := survey(head, nil)
	if err != nil {
		return codec.No
	}
	if tracks, _ := findTracks(l.names); len(tracks) > 0 && !l.commented && tabular.FindName(l.names, "parent") == absent {
		if first := l.sample[0]; len(first) == l.width && tabular.IsNumber(first[tracks[0][0]]) && tabular.IsNumber(first[tracks[0][1]]) {
			return codec.Sure
		}
	}
	// Prose and other formats have numbers too, but not mostly, and not in every row.
	for _, cells := range l.sample {
		if numbers := countNumbers(cells); numbers < 2 || l.names == nil && 2*numbers <= tabular.Filled(cells) {
			return codec.No
		}
	}
	return codec.Maybe
}

type reader struct {
	*layout
	b        *model.Builder
	in       *codec.Input
	lines    *scan.Lines
	notation tabular.Notation
	tracks   []track
	// The columns with other meanings, each of which may be absent.
	group, name, layer, source, radius int

	points bool // each row is a point
	own    bool // the header is the writer's
	begun  bool
	held   held

	line     int // where the current row starts
	cells    [][]byte
	totalled bool // a row has started with a word like Total
	previous int  // the number of cells in the row before
}

func read(in *codec.Input, b *model.Builder) error {
	head, err := in.Peek(codec.HeadBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return scan.AtOffset(int64(len(head)), err)
	}
	l, err := survey(head, slices.Concat(in.Columns...))
	if err != nil {
		return err
	}
	r := reader{layout: l, b: b, in: in, lines: scan.NewLines(in.Reader)}
	if err := r.plan(); err != nil {
		return scan.AtLine(l.headerLine, err)
	}
	b.Skip("title rows", l.titles)
	for r.lines.Next() {
		r.line = r.lines.Number
		if r.line < l.firstLine {
			continue
		}
		if err := r.row(); err != nil {
			return scan.AtLine(r.line, err)
		}
	}
	if err := r.lines.Err(); err != nil {
		return err
	}
	return r.held.flush(in.Context, r.emit, b)
}

// plan gives the columns their meanings.
func (r *reader) plan() (err error) {
	in := r.in
	r.own = len(r.names) >= len(ownHeader) && slices.Equal(r.names[:len(ownHeader)], ownHeader)
	r.points = in.Points || in.Extension == ".xyz" && in.Group == "" && !r.own
	r.group, r.radius = r.column(in.Group), r.column(in.TubeField)
	r.name, r.layer, r.source = tabular.FindName(r.names, "name"), tabular.FindName(r.names, "layer"), absent
	if r.group == absent && in.Group != "" {
		return r.noColumn(in.Group, "--group")
	}
	switch {
	case r.own && (r.group == absent || r.group == ownLine):
		r.group, r.source = ownLine, tabular.FindName(r.names, "source")
	case r.group != absent:
		r.name = r.group
	case !r.points: // such a column describes each row, not the line
		r.name, r.layer = absent, absent
	}
	if len(in.Columns) > 0 {
		r.tracks, err = r.chosenTracks(in.Columns)
	} else {
		var warning string
		r.tracks, warning, err = r.guessTracks([]int{r.group, r.radius}, in.Extension == ".xyz")
		r.b.Warn(warning)
	}
	if r.inDegrees && !in.Degrees && !in.Raw {
		r.b.Warn("longitude and latitude are read as plain X and Y; --degrees converts them to metres")
	}
	r.notation.CommaSeparated = r.separator == ','
	for _, t := range r.tracks {
		r.b.HasZ = r.b.HasZ || t[2] != absent
		for _, r.cells = range r.sample {
			for _, column := range append(t[:], r.radius) {
				r.notation.Learn(r.cell(column))
			}
		}
	}
	r.b.Warn(r.notation.Doubt())
	r.cells = nil
	return err
}
