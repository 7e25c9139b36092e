package cli

import (
	"bytes"
	"iter"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// widest bounds a column, so that one long name does not pad every row.
const widest = 60

var spaces = bytes.Repeat([]byte{' '}, widest+2)

// An aligner pads chunks of tab-separated rows into a table. A column widens
// when a later chunk needs it to.
type aligner struct {
	widths []int // 0 for a column that is left out
	text   []byte
}

// align returns a chunk as text that is valid until the next call. The first
// gets the header and, if it is also the last, loses its empty columns.
func (a *aligner) align(chunk []byte, header *record, last bool) []byte {
	if a.widths == nil {
		chunk = append(a.chooseColumns(chunk, header, last), chunk...)
	}
	for column, cell := range cellsOf(chunk, len(a.widths)) {
		// No text is wider on the screen than in bytes.
		if now := a.widths[column]; now > 0 && len(cell) > now {
			a.widths[column] = max(now, min(screenWidth(cell), widest))
		}
	}
	text, padding := a.text[:0], 0
	for column, cell := range cellsOf(chunk, len(a.widths)) {
		if a.widths[column] > 0 {
			if len(cell) == 0 {
				cell = []byte{'-'}
			}
			text = append(append(text, spaces[:padding]...), cell...)
			padding = 2 + max(a.widths[column]-screenWidth(cell), 0)
		}
		if column == len(a.widths)-1 {
			text, padding = append(text, '\n'), 0
		}
	}
	a.text = text
	return text
}

// chooseColumns decides which columns to show, and returns the row of labels.
func (a *aligner) chooseColumns(chunk []byte, header *record, last bool) []byte {
	a.widths = make([]int, len(header.fields))
	for column, cell := range cellsOf(chunk, len(a.widths)) {
		if !header.fields[column].minor && (!last || len(cell) > 0) {
			a.widths[column] = 1
		}
	}
	var labels record
	for _, f := range header.fields {
		labels.text("", f.label())
	}
	return appendTabbed(nil, &labels)
}

// cellsOf yields each cell of a chunk with its column.
func cellsOf(chunk []byte, columns int) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		for column := 0; len(chunk) > 0; column++ {
			end := byte('\t')
			if column == columns {
				column = 0
			}
			if column == columns-1 {
				end = '\n'
			}
			i := bytes.IndexByte(chunk, end)
			if !yield(column, chunk[:i]) {
				return
			}
			chunk = chunk[i+1:]
		}
	}
}

// screenWidth returns the columns that text takes in a terminal.
func screenWidth(text []byte) int {
	if utf8.RuneCount(text) == len(text) { // numbers, for the most part
		return len(text)
	}
	return uniseg.StringWidth(string(text))
}
