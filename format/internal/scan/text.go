package scan

import (
	"fmt"
	"io"
	"strconv"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Encoding returns the encoding of a name that browsers or IANA know. For "", it changes nothing.
func Encoding(name string) (encoding.Encoding, error) {
	if name == "" {
		return encoding.Nop, nil
	}
	if e, err := htmlindex.Get(name); err == nil {
		return e, nil
	}
	if e, _ := ianaindex.IANA.Encoding(name); e != nil { // it has the code pages of DOS
		return e, nil
	}
	return nil, fmt.Errorf("there is no encoding %s; some are utf-16le, windows-1251, shift_jis and gbk", Quote(name))
}

// UTF8 returns the text of r in UTF-8. A byte order mark overrides e, and is dropped.
func UTF8(r io.Reader, e encoding.Encoding) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(e.NewDecoder()))
}

// Text returns a name as valid UTF-8. What is not that already is Windows-1252, which
// spreadsheets and older CAD programs write. Each name is judged on its own, since
// charset.DetermineEncoding sees only a file's first kilobyte.
func Text[T ~string | ~[]byte](name T) string { return TextIn(name, "") }

// TextIn is [Text] for a file that declares the encoding of what is not UTF-8.
func TextIn[T ~string | ~[]byte](name T, declared string) string {
	text := string(name)
	if utf8.ValidString(text) {
		return text
	}
	e, err := Encoding(declared)
	if err != nil || e == encoding.Nop {
		e = charmap.Windows1252
	}
	text, _ = e.NewDecoder().String(text) // what has no meaning is replaced
	return text
}

// Quote returns a piece of a file for a message: short, quoted, and without control characters.
func Quote[T ~string | ~[]byte](text T) string {
	const most = 40
	if len(text) > most {
		return strconv.Quote(string(text[:most])) + "..."
	}
	return strconv.Quote(string(text))
}
