package table

import (
	"bufio"
	"fmt"
	"slices"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/internal/tabular"
	"github.com/graze/graze/format/model"
)

// Numbers reads a table row by row, as lists of numbers. Its columns mean what they would as geometry.
type Numbers struct {
	*tabular.Reader
	// Others are the columns that hold none of the numbers.
	Others []int
	// Unit is that of the numbers, or 0.
	Unit model.Unit

	tracks []track // each gives three numbers, or the last what remains
	count  int
	well   *well        // if the table is a survey
	frame  *model.Frame // for the tracks in degrees
}

// OpenNumbers reads as far as the first row. It is format.OpenTable.
func OpenNumbers(text *bufio.Reader, layouts [][]string, options codec.Options) (*Numbers, error) {
	decimal, err := tabular.ParseDecimal(options.Decimal)
	if err != nil {
		return nil, err
	}
	chosen := slices.Concat(options.Columns...)
	rows, err := tabular.Open(text, tabular.Options{Stream: true, Decimal: decimal, IsHeader: func(names, _ []string) bool {
		tracks, _ := matchLayout(layouts, names)
		_, isSurvey := findSurvey(names)
		return tracks != nil || isSurvey || hasAll(names, chosen)
	}})
	if err != nil {
		return nil, err
	}
	n := &Numbers{Reader: rows}
	if rows.Width == 0 && len(rows.Titles) == 0 {
		return n, nil
	}
	if err := n.checkTitles(layouts[0]); err != nil {
		return nil, err
	}
	if err := n.findColumns(layouts, chosen); err != nil {
		return nil, scan.AtLine(rows.HeaderLine, err)
	}
	n.planUnits(options)
	rows.Coordinates = columnsOf(n.tracks)
	for column := range rows.Width {
		isPadding := rows.Names != nil && column >= tabular.Filled(rows.Names) && (len(rows.Sample) == 0 || rows.Sample[0].Cell(column) == "")
		if !slices.Contains(rows.Coordinates, column) && !isPadding {
			n.Others = append(n.Others, column)
		}
	}
	return n, nil
}

// checkTitles refuses a first row that is damaged: were it skipped, the others would get the wrong numbers.
func (n *Numbers) checkTitles(layout []string) error {
	suspects := n.Titles
	if !n.Known && n.Names != nil {
		suspects = append(slices.Clip(suspects), tabular.Row{Line: n.HeaderLine, Cells: n.Names})
	}
	for _, title := range suspects {
		numbers := tabular.CountNumbers(title.Cells)
		if n.Width == 0 || !n.Known && numbers > 0 && (n.Separator != ' ' || 2*numbers > len(title.Cells) || tabular.IsNumber(title.Cells[0])) {
			return scan.AtLine(title.Line, fmt.Errorf("%s is neither a header with the columns %s nor a row of their numbers",
				scan.Quote(strings.Join(title.Cells, string(n.Separator))), strings.Join(layout, ",")))
		}
	}
	if len(n.Titles) > 0 {
		n.Warn(fmt.Sprintf("title rows skipped: %d, from line %d", len(n.Titles), n.Titles[0].Line))
	}
	return nil
}

// tracksOf parts columns into threes.
func tracksOf(columns []int) (tracks []track) {
	for three := range slices.Chunk(columns, 3) {
		t := newTrack(absent, absent, absent, "")
		copy(t.Columns[:], three)
		tracks = append(tracks, t)
	}
	return tracks
}

// matchLayout returns the columns of the first layout that a header has, and how many numbers they give.
// Failing that, what would be the coordinates of geometry stands for x, y and z.
func matchLayout(layouts [][]string, names []string) (tracks []track, count int) {
	find := func(layout []string) (columns []int) {
		for _, name := range layout {
			columns = append(columns, tabular.FindName(names, name))
		}
		return columns
	}
	for _, layout := range layouts {
		if columns := find(layout); !slices.Contains(columns, absent) {
			return tracksOf(columns), len(layout)
		}
	}
	points := findTracks(names)
	for _, layout := range layouts {
		lead := min(len(layout), 3)
		if len(points) != 1 || !slices.Equal(layout[:lead], ownHeader[:lead]) {
			continue
		}
		if lead < 3 {
			points[0].Columns[2] = absent
		}
		if rest := find(layout[lead:]); !slices.Contains(rest, absent) {
			return append(points, tracksOf(rest)...), len(layout)
		}
	}
	return nil, 0
}

func (n *Numbers) findColumns(layouts [][]string, chosen []string) error {
	if len(chosen) > 0 {
		return n.chooseColumns(layouts, chosen)
	}
	n.tracks, n.count = matchLayout(layouts, n.Names)
	survey, isSurvey := findSurvey(n.Names)
	switch {
	case n.tracks != nil:
		return n.checkNames()
	case isSurvey && len(layouts[0]) == 3:
		n.tracks, n.count, n.well = []track{survey}, 3, new(well)
		n.tracks[0].convertAngles(&n.Layout)
		return nil
	}
	return n.takeInOrder(layouts)
}

func (n *Numbers) chooseColumns(layouts [][]string, chosen []string) error {
	n.count = len(chosen)
	if !slices.ContainsFunc(layouts, func(layout []string) bool { return len(layout) == n.count }) {
		return optionError("Columns", "%d columns are chosen for the %d numbers %s", n.count, len(layouts[0]), strings.Join(layouts[0], ","))
	}
	for three := range slices.Chunk(chosen, 3) {
		t, err := chosenTrack(n.Reader, three)
		if err != nil {
			return err
		}
		t.stem = parseHeading(n.Name(t.Columns[0])).stem
		n.tracks = append(n.tracks, t)
	}
	return nil
}

// checkNames looks for what could be misread in a header that has a layout.
func (n *Numbers) checkNames() error {
	for _, column := range columnsOf(n.tracks) {
		if name := n.Names[column]; tabular.FindName(slices.Delete(slices.Clone(n.Names), column, column+1), name) != absent {
			return optionError("Columns", "two columns are named %s", scan.Quote(name))
		}
	}
	first := &n.tracks[0]
	switch {
	case n.count < 3:
	case first.Columns[2] == absent && n.Width == 3 && first.stem != "" && !slices.Contains(first.Columns[:], 2) && slices.Contains(n.NumericColumns(), 2):
		return optionError("Columns", "it is not clear whether the column %s is z", n.Label(2))
	case first.Columns[2] == absent || parseHeading(n.Names[first.Columns[0]]).axis == 0:
		n.Warn(first.doubtAboutZ(&n.Layout, max(n.Width, 3)))
	}
	return nil
}

// takeInOrder gives the first layout the columns of a table with no header, or with none of the layouts' names.
func (n *Numbers) takeInOrder(layouts [][]string) error {
	layout, columns := layouts[0], n.NumericColumns()
	if n.Names != nil || n.Width == len(layout) {
		columns = make([]int, n.Width)
		for i := range columns {
			columns[i] = i
		}
	}
	isKnown := slices.ContainsFunc(slices.Concat(layouts...), func(name string) bool { return tabular.FindName(n.Names, name) != absent })
	if isKnown || len(columns) != len(layout) {
		return optionError("Columns", "it is not clear which of the columns %s are the %d numbers %s", n.Labels(), len(layout), strings.Join(layout, ","))
	}
	n.tracks, n.count = tracksOf(columns), len(layout)
	if n.Names == nil {
		return nil
	}
	// Within each three, names like "from_northing" still say which axis is which.
	for i := range n.count / 3 {
		if found := findTracks(n.Names[3*i : 3*i+3]); len(found) == 1 && found[0].Columns[2] != absent {
			n.tracks[i] = found[0]
			for axis := range 3 {
				n.tracks[i].Columns[axis] += 3 * i
			}
		}
	}
	var names []string
	for _, column := range columnsOf(n.tracks) {
		names = append(names, n.Name(column))
	}
	n.Warn(fmt.Sprintf("line %d: the columns %s are taken as %s, in that order", n.HeaderLine, scan.Quote(strings.Join(names, ",")), strings.Join(layout, ",")))
	return nil
}

func (n *Numbers) planUnits(options codec.Options) {
	n.Unit = n.tracks[0].unit(&n.Layout)
	if n.count >= 3 && n.tracks[0].inDegrees() && !options.Raw {
		if options.Frame != nil {
			n.frame, n.Unit = options.Frame, model.Metre
		} else {
			n.Warn("longitude and latitude are read as plain X and Y, since no file was converted from degrees")
		}
	}
	for i := range n.tracks {
		n.tracks[i].convertTo(n.Unit, &n.Layout)
	}
}

// Append appends the numbers of the current row.
func (n *Numbers) Append(numbers []float64) ([]float64, error) {
	if err := n.CheckWidth(); err != nil {
		return nil, err
	}
	end := len(numbers) + n.count
	for i := range n.tracks {
		p, err := n.tracks[i].point(n.Reader)
		switch {
		case err != nil:
		case n.well != nil:
			_, err = n.well.advance(p)
			p = n.well.position
		case n.frame != nil && n.tracks[i].inDegrees():
			if p.X < -360 || p.X > 360 || p.Y < -90 || p.Y > 90 {
				err = fmt.Errorf("%v and %v cannot be a longitude and a latitude", p.X, p.Y)
			}
			p = n.frame.ToMetres(p)
		}
		if err == nil && !p.IsFinite() {
			err = fmt.Errorf("the point (%v, %v, %v) is not finite", p.X, p.Y, p.Z)
		}
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, p.X, p.Y, p.Z)
	}
	return numbers[:end], nil
}
