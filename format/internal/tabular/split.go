// Package tabular splits, parses and quotes the cells of tables as people save them.
package tabular

import (
	"bytes"
	"cmp"
	"errors"
	"regexp"
	"slices"

	"github.com/graze/graze/format/internal/scan"
)

// A Separator parts the cells of a row. A space stands for any run of white space.
type Separator byte

// Separators is in the order of preference.
var Separators = []Separator{'\t', ';', '|', ',', ' '}

// Split appends a row's cells to cells[:0], trimmed and unquoted. It also says
// whether a quoted cell is still open, and so goes on in the next line.
func (s Separator) Split(cells [][]byte, row []byte) (_ [][]byte, open bool) {
	cells = cells[:0]
	for more := true; more; {
		for len(row) > 0 && row[0] <= ' ' && (s == ' ' || row[0] != byte(s)) {
			row = row[1:]
		}
		if s == ' ' && len(row) == 0 {
			break
		}
		var quoted, plain []byte
		if len(row) > 0 && row[0] == '"' {
			quoted, row, open = unquote(row[1:])
		}
		if s != ' ' {
			plain, row, more = bytes.Cut(row, []byte{byte(s)})
		} else if len(row) > 0 && row[0] > ' ' {
			plain, row = scan.Field(row)
		}
		plain = bytes.TrimSpace(plain)
		if quoted != nil {
			plain = append(quoted[:len(quoted):len(quoted)], plain...)
		}
		cells = append(cells, plain)
	}
	return cells, open
}

// maxQuoted bounds, in bytes, a row that spans lines.
const maxQuoted = 32 << 10

// Complete returns a row together with the further lines that its quoted cells run over.
func (s Separator) Complete(row []byte, lines *scan.Lines) ([]byte, error) {
	for cells, open := s.Split(nil, row); open; cells, open = s.Split(cells, row) {
		row = append(slices.Clip(row), '\n') // a copy, since reading on may move the buffer
		if len(row) > maxQuoted || !lines.Next() {
			return nil, cmp.Or(lines.Err(), errors.New("a quote is not closed"))
		}
		row = append(row, lines.Bytes()...)
	}
	return row, nil
}

// unquote reads up to the closing quote. A doubled quote stands for one.
func unquote(text []byte) (cell, rest []byte, open bool) {
	for end := 0; end < len(text); end++ {
		if text[end] != '"' {
			continue
		}
		if end+1 < len(text) && text[end+1] == '"' {
			end++
			continue
		}
		cell = text[:end]
		if bytes.IndexByte(cell, '"') >= 0 {
			cell = bytes.ReplaceAll(cell, []byte(`""`), []byte(`"`))
		}
		return cell, text[end+1:], false
	}
	return text, nil, true
}

// sheetError matches what a spreadsheet saves for a formula that failed, such as #DIV/0!.
var sheetError = regexp.MustCompile(`^#(N/A|[A-Z/0]+[!?])`)

// Uncomment returns a row without the marks that make it a comment, and whether it had any.
func Uncomment(row []byte) ([]byte, bool) {
	text := bytes.TrimLeft(row, " ")
	if len(text) > 0 && (text[0] == '#' || text[0] == '%' || bytes.HasPrefix(text, []byte("//"))) && !sheetError.Match(text) {
		return bytes.TrimLeft(text, "#%/"), true
	}
	return row, false
}

// Filled returns the number of cells up to the last that is not empty.
func Filled(cells [][]byte) int {
	n := len(cells)
	for n > 0 && len(cells[n-1]) == 0 {
		n--
	}
	return n
}
