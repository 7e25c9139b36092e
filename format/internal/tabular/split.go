package tabular

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"regexp"
	"strings"
	"sync"

	"github.com/graze/graze/format/internal/scan"
)

// separators is in the order of preference.
const separators = "\t;|, "

// maxQuoted bounds, in bytes, what a row may have after its first line.
const maxQuoted = 1 << 20

var errOpenQuote = errors.New("a quote is not closed")

// A splitter cuts rows into cells with encoding/csv. It hands that one line at a
// time, so that comments never reach it, and nothing is read beyond the row.
type splitter struct {
	separator byte
	csv       *csv.Reader
	buffer    *bufio.Reader
	more      func() ([]byte, bool)
	text      []byte // the lines of the row so far
	given     int    // how much of text csv has
	limit     int

	block strings.Builder // holds many plain lines, to spare an allocation for each
	cells []string
}

func newSplitter(separator byte) *splitter {
	s := &splitter{separator: separator}
	s.buffer = bufio.NewReader(s)
	s.csv = csv.NewReader(s.buffer)
	s.csv.Comma, s.csv.FieldsPerRecord, s.csv.ReuseRecord = rune(separator), -1, true
	s.csv.TrimLeadingSpace = separator != '\t' // it would take empty cells for space
	return s
}

// Read is for csv, which asks for a further line only inside quotes.
func (s *splitter) Read(p []byte) (int, error) {
	if s.given == len(s.text) {
		line, ok := s.more()
		if !ok || len(s.text) > s.limit {
			return 0, errOpenQuote
		}
		s.add(line)
	}
	n := copy(p, s.text[s.given:])
	s.given += n
	return n, nil
}

func (s *splitter) add(line []byte) {
	if s.separator == ' ' {
		line = bytes.TrimRight(line, " \t")
		if bytes.IndexByte(line, '\t') >= 0 {
			line = bytes.ReplaceAll(line, []byte{'\t'}, []byte{' '})
		}
	}
	s.text = append(append(s.text, line...), '\n')
}

// split returns the cells of the row that starts with line, in a slice that is valid until
// the next call. It calls more for each further line. Space outside quotes is dropped.
func (s *splitter) split(line []byte, more func() ([]byte, bool)) ([]string, error) {
	if bytes.IndexByte(line, '"') < 0 {
		return s.splitPlain(line), nil
	}
	s.text, s.given, s.more, s.limit = s.text[:0], 0, more, len(line)+maxQuoted
	s.add(line)
	cells, err := s.csv.Read()
	if err != nil {
		s.buffer.Reset(s)
		fault, ok := errors.AsType[*csv.ParseError](err)
		if !ok || errors.Is(err, csv.ErrQuote) && fault.Line > fault.StartLine {
			return nil, errOpenQuote
		}
		return splitLoosely(string(s.text[:len(s.text)-1]), s.separator), nil
	}
	for i, cell := range cells {
		if isPadded(cell) && !s.isQuoted(i) {
			cells[i] = strings.TrimSpace(cell)
		}
	}
	return cells, nil
}

// splitPlain is the short way for a line with no quote. Through encoding/csv, a
// table of numbers takes twice as long to read.
func (s *splitter) splitPlain(line []byte) []string {
	if s.block.Cap()-s.block.Len() < len(line) {
		s.block.Reset()
		s.block.Grow(max(len(line), 4<<10))
	}
	s.block.Write(line)
	text, cells := s.block.String()[s.block.Len()-len(line):], s.cells[:0]
	if s.separator == ' ' {
		for field, rest := scan.Field(text); field != ""; field, rest = scan.Field(rest) {
			cells = append(cells, field)
		}
	} else {
		for end := strings.IndexByte(text, s.separator); end >= 0; end = strings.IndexByte(text, s.separator) {
			cells, text = append(cells, trim(text[:end])), text[end+1:]
		}
		cells = append(cells, trim(text))
	}
	s.cells = cells
	return cells
}

func isPadded(cell string) bool { return cell != "" && min(cell[0], cell[len(cell)-1]) <= ' ' }

func trim(cell string) string {
	if isPadded(cell) {
		return strings.TrimSpace(cell)
	}
	return cell
}

func (s *splitter) isQuoted(cell int) bool {
	first, _ := s.csv.FieldPos(0)
	line, column := s.csv.FieldPos(cell)
	text := s.text
	for range line - first {
		_, text, _ = bytes.Cut(text, []byte{'\n'})
	}
	return text[column-1] == '"'
}

func noMore() ([]byte, bool) { return nil, false }

// looseCells has, for each separator, the pattern of a cell: a quoted part, a plain part and its end.
var looseCells = sync.OnceValue(func() map[byte]*regexp.Regexp {
	patterns := map[byte]*regexp.Regexp{}
	for _, s := range separators {
		patterns[byte(s)] = regexp.MustCompile(` *(?:"((?:[^"]|"")*)")?([^` + string(s) + `]*)([` + string(s) + `]|$)`)
	}
	return patterns
})

// splitLoosely is for a row with stray quotes, such as 2" pipe or "a" , "b". The
// LazyQuotes of encoding/csv would let the second run on and swallow other rows.
func splitLoosely(row string, separator byte) (cells []string) {
	for _, part := range looseCells()[separator].FindAllStringSubmatch(row, -1) {
		cells = append(cells, strings.ReplaceAll(part[1], `""`, `"`)+strings.TrimRight(part[2], " \t"))
	}
	return cells
}

// sheetError matches what a spreadsheet saves for a formula that failed, such as #DIV/0!.
var sheetError = regexp.MustCompile(`^#(N/A|[A-Z/0]+[!?])`)

// uncomment returns a line without the marks that make it a comment, and whether it had any.
func uncomment(line []byte) ([]byte, bool) {
	if len(line) > 0 && line[0] > '/' {
		return line, false
	}
	text := bytes.TrimLeft(line, " ")
	if len(text) > 0 && (text[0] == '#' || text[0] == '%' || bytes.HasPrefix(text, []byte("//"))) && !sheetError.Match(text) {
		return bytes.TrimLeft(text, "#%/"), true
	}
	return line, false
}

// Filled returns the number of cells up to the last that is not empty.
func Filled(cells []string) int {
	n := len(cells)
	for n > 0 && (cells[n-1] == "" || cells[n-1] == "\x1a") { // DOS ends a file with Ctrl-Z
		n--
	}
	return n
}
