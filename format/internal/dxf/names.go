package dxf

import (
	"encoding/hex"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/graze/graze/format/internal/scan"
)

// names decodes the names of layers and blocks.
type names struct {
	decoded  bool // the user has named the file's encoding
	unicode  bool // from AutoCAD 2007 on, whatever the code page says
	codePage string
	known    map[string]string
}

// escapedPages are the code pages of \M+1 to \M+5.
var escapedPages = map[byte]string{'1': "Shift_JIS", '2': "Big5", '3': "EUC-KR", '5': "GBK"}

func (n *names) setVariable(variable, value string) {
	switch variable {
	case "$ACADVER":
		n.unicode = strings.ToUpper(value) >= "AC1021"
	case "$DWGCODEPAGE":
		n.codePage = strings.ToUpper(value)
	}
}

var escapePattern = regexp.MustCompile(`(?i)(\\U\+[0-9A-F]{4})+|\\M\+[1235][0-9A-F]{4}`)

func (n *names) decode(raw []byte) string {
	if name, ok := n.known[string(raw)]; ok {
		return name
	}
	name := escapePattern.ReplaceAllStringFunc(n.text(raw), unescape)
	if n.known == nil {
		n.known = map[string]string{}
	}
	n.known[string(raw)] = name
	return name
}

// text decodes by the code page. Many writers put UTF-8 in old versions too.
func (n *names) text(raw []byte) string {
	page, multibyte := scan.CodePage(n.codePage)
	if multibyte && !n.unicode && !n.decoded {
		return decodeAsian(raw, page)
	}
	return scan.TextIn(raw, page)
}

func decodeAsian(raw []byte, page string) string {
	e, _ := scan.Encoding(page)          // all of those are known
	text, _ := e.NewDecoder().Bytes(raw) // what has no meaning is replaced
	return string(text)
}

// unescape decodes a match of escapePattern, whose digits are thus valid.
func unescape(escape string) string {
	if escape[1]|0x20 == 'm' {
		character, _ := hex.DecodeString(escape[4:])
		return decodeAsian(character, escapedPages[escape[3]])
	}
	var units []uint16
	for ; escape != ""; escape = escape[len(`\U+0000`):] {
		unit, _ := strconv.ParseUint(escape[3:7], 16, 16)
		units = append(units, uint16(unit))
	}
	return string(utf16.Decode(units))
}
