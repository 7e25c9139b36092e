package tabular

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Layout is what the head of a table, its first lines, shows of its shape.
type Layout struct {
	// Names is nil if there is no header.
	Names []string
	// Units is the row under the header, if that gives units or is a rule.
	Units []string
	// Width is in columns.
	Width int
	// HeaderLine is that of the first row, if there is no header.
	HeaderLine int
	// Known says that Options.IsHeader accepted the header, and Commented that it is in a comment.
	Known, Commented bool
	// Titles are the rows above the data that are not the header, a comment or empty.
	Titles []Row
	// Sample is the rows of data in the head. It is empty if none has two numbers or a shape.
	Sample []Row

	// Separator parts the cells. A space stands for any run of spaces and tabs.
	Separator byte

	header      []string // Names, without one for a column of row names
	countedRows bool     // only their counting from 1 shows that there are row names
}

// The head ends at the first of these limits.
const (
	headRows       = 200 // that have a digit
	streamHeadRows = 50
	headBytes      = 64 << 10 // once there are two such rows
	headLines      = 10_000
)

const maxColumns = 4096

// readHead sets the layout, and returns the line of the head at which the data starts.
func (r *Reader) readHead() (start int, err error) {
	most := headRows
	if r.options.Stream {
		most = streamHeadRows
	}
	for rows := 0; rows < most && len(r.head) < headLines && (rows < 2 || r.lines.Offset < headBytes) && r.lines.Next(); {
		text := bytes.Clone(r.lines.Bytes())
		r.head = append(r.head, line{r.lines.Number, text, r.lines.Unended})
		rest, comment := uncomment(text)
		if comment && !isAttached(rest) || !bytes.ContainsAny(text, "0123456789") {
			continue
		}
		rows++
		if r.options.Stream {
			start = r.findLayout()
			if r.isSettled() {
				return start, nil
			}
		}
	}
	if err := r.lines.Err(); err != nil {
		return 0, err
	}
	return r.findLayout(), nil
}

// isSettled reports whether the head has reached the data: a row under a known header, or one of numbers alone.
func (l *Layout) isSettled() bool {
	if l.Known && len(l.Sample) == 1 && Filled(l.Sample[0].Cells) == l.Width+1 && l.Sample[0].Cells[0] == "1" {
		return false // the next row shows whether they are counted
	}
	return slices.ContainsFunc(l.Sample, func(row Row) bool { return l.Known || CountNumbers(row.Cells) == Filled(row.Cells) })
}

// A headRow is a row of the head under one separator. It is not blank.
type headRow struct {
	Row
	index   int    // of its first line, in the head
	text    []byte // of that line, without the marks of a comment
	comment bool
	numbers int // how many of its cells are
	shape   bool
}

func (h headRow) hasData() bool { return h.numbers >= 2 || h.shape }
func (h headRow) isData() bool  { return !h.comment && h.hasData() }

// mayBeData also accepts a row whose name starts like a comment.
func (h headRow) mayBeData() bool { return h.hasData() && (!h.comment || isAttached(h.text)) }

// A reading is the head as one separator would have it.
type reading struct {
	separator byte
	rows      []headRow
	score     float64
}

// read splits the head. The score counts rows of data. Commas and spaces also occur inside cells,
// so they must give clearly more than the others; between them, the share of cells that are numbers decides.
func (r *Reader) read(separator byte) reading {
	result, s, next := reading{separator: separator}, newSplitter(separator), 0
	more := func() ([]byte, bool) {
		if next == len(r.head) {
			return nil, false
		}
		next++
		return r.head[next-1].text, true
	}
	for next < len(r.head) {
		row := headRow{Row: Row{Line: r.head[next].number}, index: next}
		row.text, row.comment = uncomment(r.head[next].text)
		next++
		cells, err := s.split(row.text, more)
		if err != nil || row.comment && next > row.index+1 {
			cells, next = splitLoosely(string(row.text), separator), row.index+1
		}
		if Filled(cells) == 0 {
			continue
		}
		row.Cells, row.numbers, row.shape = slices.Clone(cells), CountNumbers(cells), slices.ContainsFunc(cells, r.isShape)
		result.rows = append(result.rows, row)
		switch {
		case !row.mayBeData():
		case row.shape:
			result.score += 1 - 0.1/float64(len(cells))
		case separator == ',' || separator == ' ':
			result.score += 0.5 + 0.25*float64(row.numbers)/float64(len(cells))
		default:
			result.score++
		}
	}
	return result
}

// findLayout sets the layout from the head so far, and returns the line of it at which the data starts.
func (r *Reader) findLayout() (start int) {
	var readings []reading
	for _, separator := range []byte(separators) {
		readings = append(readings, r.read(separator))
	}
	slices.SortStableFunc(readings, func(a, b reading) int { return cmp.Compare(b.score, a.score) })
	best := readings[0]
	// A header that was typed by hand may not have the separator of the rows.
	for _, handTyped := range []bool{false, true} {
		for _, reading := range readings {
			if reading.score == 0 && best.score > 0 {
				break
			}
			if header, names := r.findHeader(reading, handTyped); names != nil {
				return r.useHeader(reading, header, names)
			}
		}
	}
	return r.useNoHeader(best)
}

// findHeader returns the last row with known names before the data, if there is one.
func (r *Reader) findHeader(head reading, handTyped bool) (header int, names []string) {
	rows, data := head.rows, 0 // the next row of it
	for i, row := range rows {
		for data < len(rows) && (data <= i || !rows[data].mayBeData()) {
			data++
		}
		if names != nil && (row.mayBeData() || data == len(rows)) {
			break
		}
		var below []string
		if data < len(rows) {
			below = rows[data].Cells
		}
		if found := r.namesAbove(row, below, head, handTyped); found != nil && (below != nil || head.score == 0) {
			header, names = i, found
		}
	}
	return header, names
}

// namesAbove returns a row's names if it is a known header for the cells below, else nil.
func (r *Reader) namesAbove(row headRow, below []string, head reading, handTyped bool) []string {
	if row.numbers == len(row.Cells) || row.shape {
		return nil
	}
	choices := []byte{head.separator}
	if handTyped || row.comment || head.separator == '\t' && below != nil {
		choices = append(choices, separators...)
	}
	for _, separator := range choices {
		cells := row.Cells
		if row.comment || separator != head.separator {
			cells = splitLoosely(caption.ReplaceAllString(strings.TrimSpace(string(row.text)), ""), separator)
		}
		names := toNames(cells, separator)
		// A comment may just mention x and y, and spaces may part one name in two.
		if (row.comment || separator != head.separator) && (len(names) < Filled(below) || Filled(names) > len(below)) {
			continue
		}
		if len(names) <= maxColumns && r.options.IsHeader(names, below) {
			return names
		}
	}
	return nil
}

func (r *Reader) useHeader(head reading, header int, names []string) (start int) {
	rows := head.rows
	r.Layout = Layout{Names: names, header: names, Width: len(names), HeaderLine: rows[header].Line,
		Known: true, Commented: rows[header].comment, Separator: head.separator}
	first, end := header+1, len(r.head)
	// Only one row of text, such as units, may come between: anything else there is bad data, and must get its error.
	if data := slices.IndexFunc(rows[first:], headRow.mayBeData); data > 0 && !rows[first+data].shape && rows[first].isText() {
		first++
		if slices.ContainsFunc(rows[first-1].Cells, unitLike.MatchString) {
			r.Units = rows[first-1].Cells
		}
	}
	if first < len(rows) {
		end = rows[first].index
	}
	r.sortRows(rows, header, first)
	if r.Units != nil {
		r.Titles = r.Titles[:len(r.Titles)-1]
	}
	if len(r.Sample) > 0 {
		r.findRowNames(rows[first:])
	}
	return end
}

// unitLike matches a cell of a row of units, or of the rule under a header.
var unitLike = regexp.MustCompile(`(?i)^(:?-+:?|=+|\(.*\)|\[.*\]|[µμumck]?m|met(er|re)s?|in|inch|inches|ft|feet|px|pixels?|deg|degrees|rad|°)$`)

func (h headRow) isText() bool {
	return !h.comment && h.numbers == 0 && !slices.ContainsFunc(h.Cells, IsMissing)
}

// findRowNames adds a column where the header is one name short, as R writes it.
// R quotes the names of rows but not numbers, or else they count from 1.
func (l *Layout) findRowNames(rows []headRow) {
	quoted, counted := true, len(rows) > 1 && l.Separator != ',' // a decimal comma gives a cell too many as well
	for i, row := range rows {
		if row.comment || Filled(row.Cells) != l.Width+1 {
			return
		}
		quoted = quoted && row.text[0] == '"' && bytes.Count(row.text, []byte{'"'}) < 2*len(row.Cells)
		counted = counted && row.Cells[0] == strconv.Itoa(i+1)
	}
	if quoted || counted {
		l.Names, l.Width, l.countedRows = append([]string{""}, l.Names...), l.Width+1, !quoted
	}
}

func (r *Reader) useNoHeader(head reading) (start int) {
	rows := head.rows
	r.Layout = Layout{Separator: head.separator, HeaderLine: 1}
	first, header := firstData(rows), -1
	if first < 0 {
		r.sortRows(rows, header, len(rows))
		return len(r.head)
	}
	r.Width, r.HeaderLine = Filled(rows[first].Cells), rows[first].Line
	for first > 0 && rows[first-1].comment && rows[first-1].mayBeData() {
		first--
	}
	// Names that say nothing are still a header: the user has to choose among them.
	if above := first - 1; above >= 0 && !rows[above].comment && rows[above].mayName(rows[first]) {
		header, r.HeaderLine, r.Names = above, rows[above].Line, toNames(rows[above].Cells[:Filled(rows[above].Cells)], head.separator)
		r.header, r.Width = r.Names, len(r.Names)
	}
	r.sortRows(rows, header, first)
	if header < 0 && head.separator != ' ' {
		for _, row := range r.Sample {
			r.Width = max(r.Width, Filled(row.Cells))
		}
	}
	return rows[first].index
}

// mayName reports whether a row has a cell for each of another's, whose last ones may be empty.
func (h headRow) mayName(below headRow) bool {
	return Filled(below.Cells) <= Filled(h.Cells) && Filled(h.Cells) <= len(below.Cells)
}

// sortRows fills Titles and Sample.
func (l *Layout) sortRows(rows []headRow, header, first int) {
	hasData := slices.ContainsFunc(rows[first:], headRow.mayBeData)
	for i, row := range rows {
		switch {
		case i == header, row.comment && (i < first || !row.mayBeData() || l.Names == nil):
		case i < first:
			l.Titles = append(l.Titles, row.Row)
		case hasData:
			l.Sample = append(l.Sample, row.Row)
		}
	}
}

// firstData returns the first row of a table with no header, or -1. A title may
// hold two numbers as well, but among words, and not in the shape of the data.
func firstData(rows []headRow) int {
	widths := map[int]int{}
	usual := 0
	for _, row := range rows {
		if width := Filled(row.Cells); row.isData() {
			widths[width]++
			if widths[width] >= widths[usual] {
				usual = width
			}
		}
	}
	return slices.IndexFunc(rows, func(row headRow) bool {
		return row.isData() && (Filled(row.Cells) == usual || row.numbers == Filled(row.Cells))
	})
}
