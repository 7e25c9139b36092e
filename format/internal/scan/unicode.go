package scan

import (
	"bufio"
	"bytes"

	"golang.org/x/text/encoding/unicode"
)

// UTF8 returns the text of r in UTF-8, without a byte order mark. Of plain text it
// waits for only four bytes, so that a short line from a pipe gets through.
func UTF8(r *bufio.Reader) *bufio.Reader {
	head, _ := r.Peek(4) // a failure comes back at the next read
	if bytes.IndexByte(head, 0) >= 0 {
		head, _ = r.Peek(8)
	}
	if order, ok := utf16Order(head); ok {
		return bufio.NewReaderSize(unicode.UTF16(order, unicode.UseBOM).NewDecoder().Reader(r), r.Size())
	}
	if bom := "\uFEFF"; bytes.HasPrefix(head, []byte(bom)) {
		_, _ = r.Discard(len(bom)) // it is buffered
	}
	return r
}

// utf16Order recognises UTF-16 by its mark, or by four Latin characters.
func utf16Order(head []byte) (unicode.Endianness, bool) {
	zeros := 0
	for i, c := range head {
		if c == 0 {
			zeros |= 1 << i
		}
	}
	switch {
	case bytes.HasPrefix(head, []byte{0xff, 0xfe}), zeros == 0b10101010:
		return unicode.LittleEndian, true
	case bytes.HasPrefix(head, []byte{0xfe, 0xff}), zeros == 0b01010101:
		return unicode.BigEndian, true
	}
	return unicode.LittleEndian, false
}
